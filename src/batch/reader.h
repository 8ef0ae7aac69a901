/* An input seen through libarchive: plain bytes, compressed bytes, or an archive of members. */
#ifndef BATCH_READER_H
#define BATCH_READER_H

#include "blob.h"

#include <stdint.h>
#include <sys/types.h>

struct reader;

/* These give NULL without memory; otherwise look at reader_error. The content decides the kind. */
/* Takes over the descriptor. */
struct reader *reader_new(int descriptor);
/* Reads the current member of an archive, which must outlive it. */
struct reader *reader_new_member(struct reader *archive);
/* Accepts NULL. */
void reader_free(struct reader *reader);

/* Why the last call failed, or NULL. Borrowed. */
const char *reader_error(const struct reader *reader);
bool reader_is_archive(const struct reader *reader);
/* A libarchive filter code. */
int reader_compression(const struct reader *reader);
/* How many bytes there are to read, or -1 if that is not known yet. */
int64_t reader_size(const struct reader *reader);
/* How far it has come in its file. */
size_t reader_position(const struct reader *reader);

/* Moves to the next regular file of an archive. Its name is borrowed; NULL at the end or an error.
 */
const char *reader_next_member(struct reader *reader);
/* Appends `count` bytes, or fewer at the end. Returns how many, or -1 on failure. */
ssize_t reader_read(struct reader *reader, struct blob *into, size_t count);

#endif
