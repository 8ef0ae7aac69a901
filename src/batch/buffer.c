/* Bytes that grow. */
#include "buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_KEPT = 1 << 20
};

bool buffer_reserve(struct buffer *buffer, size_t more)
{
    if (buffer->failed)
        return false;
    if (buffer->bytes && more <= buffer->capacity - buffer->length)
        return true;
    size_t capacity = buffer->capacity + buffer->capacity / 2 + 64;
    if (capacity < buffer->length + more)
        capacity = buffer->length + more;
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

bool buffer_add(void *context, const char *bytes, size_t length)
{
    struct buffer *buffer = context;
    if (!buffer_reserve(buffer, length))
        return false;
    if (length)
        memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    return true;
}

void buffer_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_number(struct buffer *buffer, size_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", number);
    buffer_text(buffer, digits);
}

const char *buffer_string(struct buffer *buffer)
{
    if (!buffer_reserve(buffer, 1))
        return NULL;
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes;
}

void buffer_clear(struct buffer *buffer)
{
    if (buffer->capacity > LARGEST_KEPT)
        buffer_release(buffer);
    buffer->length = 0;
    buffer->failed = false;
}

void buffer_release(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
