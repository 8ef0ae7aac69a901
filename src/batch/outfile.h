/* An output that appears whole or not at all: written under a temporary name, then renamed. */
#ifndef BATCH_OUTFILE_H
#define BATCH_OUTFILE_H

#include <stdbool.h>
#include <stddef.h>

/* All zero is closed. A function that returns false leaves the cause in errno. */
struct outfile {
    bool is_open;
    int descriptor;
    int folder;         /* holds the temporary file */
    char temporary[40]; /* empty for a pipe or a device, which is written directly */
    char *path;         /* where outfile_commit puts it */
    struct archive *compressor;
};

/* Has the signals that end the process remove the temporary files first. */
void outfile_catch_signals(void);

bool outfile_open_standard(struct outfile *file);
/* `tag` makes the temporary name. A file that a killed run left under that name is replaced. */
bool outfile_open_path(struct outfile *file, const char *path, unsigned long tag);
bool outfile_open_in(struct outfile *file, int folder, const char *temporary);
/* Takes a libarchive filter code, before any write. */
bool outfile_compress(struct outfile *file, int compression);

bool outfile_write(struct outfile *file, const char *bytes, size_t length);

/* These close the file, and remove it unless they succeed. */
bool outfile_commit(struct outfile *file);
bool outfile_commit_as(struct outfile *file, int folder, const char *name);
/* Accepts a closed file. */
void outfile_discard(struct outfile *file);

#endif
