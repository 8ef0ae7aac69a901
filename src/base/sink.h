/* Buffered output to a caller's function. After a failure it discards, and long loops may stop. */
#ifndef BASE_SINK_H
#define BASE_SINK_H

#include "base/span.h"
#include "profmend.h"

struct sink {
    profmend_write_fn *write;
    void *context;
    bool failed;
    size_t used;
    char buffer[16384];
};

void sink_open(struct sink *sink, profmend_write_fn *write, void *context);
/* Returns whether all the output so far was taken. */
bool sink_flush(struct sink *sink);

void sink_span(struct sink *sink, struct span text);
void sink_repeat(struct sink *sink, char byte, size_t count);
void sink_integer(struct sink *sink, int64_t value);
/* Pads with spaces to at least `width` bytes. */
void sink_right(struct sink *sink, struct span text, size_t width);
void sink_left(struct sink *sink, struct span text, size_t width);
/* The text, and a line end. */
void sink_line(struct sink *sink, struct span text);

static inline void sink_byte(struct sink *sink, char byte)
{
    if (sink->used == sizeof sink->buffer)
        sink_flush(sink);
    sink->buffer[sink->used++] = byte;
}

/* Room for up to a few hundred bytes, to be written in place. sink_commit says where they end. */
static inline char *sink_reserve(struct sink *sink, size_t count)
{
    if (sizeof sink->buffer - sink->used < count)
        sink_flush(sink);
    return sink->buffer + sink->used;
}

static inline void sink_commit(struct sink *sink, const char *end)
{
    sink->used = (size_t)(end - sink->buffer);
}

static inline void sink_text(struct sink *sink, const char *text)
{
    sink_span(sink, span_of(text));
}

#endif
