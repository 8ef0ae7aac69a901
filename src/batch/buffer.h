/* Bytes that grow. All zero is empty. A failed allocation is remembered, so check once. */
#ifndef BATCH_BUFFER_H
#define BATCH_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

struct buffer {
    char *bytes;
    size_t length, capacity;
    bool failed;
};

/* Makes room for `more` bytes past the length. */
bool buffer_reserve(struct buffer *buffer, size_t more);
/* Has the shape of a profmend_write_fn. */
bool buffer_add(void *context, const char *bytes, size_t length);
void buffer_text(struct buffer *buffer, const char *text);
void buffer_number(struct buffer *buffer, size_t number);
/* Ends the bytes with a NUL that the length leaves out. Borrowed; NULL after a failure. */
const char *buffer_string(struct buffer *buffer);
/* Empties it, and keeps its memory unless that is large. */
void buffer_clear(struct buffer *buffer);
void buffer_release(struct buffer *buffer);

#endif
