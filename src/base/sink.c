/* Buffered output. */
#include "base/sink.h"

void sink_open(struct sink *sink, profmend_write_fn *write, void *context)
{
    sink->write = write;
    sink->context = context;
    sink->failed = false;
    sink->used = 0;
}

bool sink_flush(struct sink *sink)
{
    if (sink->used && !sink->failed)
        sink->failed = !sink->write(sink->context, sink->buffer, sink->used);
    sink->used = 0;
    return !sink->failed;
}

/* Claims up to *count bytes of the buffer, and says how many it got. */
static char *claim(struct sink *sink, size_t *count)
{
    if (sink->used == sizeof sink->buffer)
        sink_flush(sink);
    *count = MIN(*count, sizeof sink->buffer - sink->used);
    sink->used += *count;
    return sink->buffer + sink->used - *count;
}

void sink_span(struct sink *sink, struct span text)
{
    if (text.length && text.length <= sizeof sink->buffer - sink->used) {
        memcpy(sink->buffer + sink->used, text.text, text.length);
        sink->used += text.length;
        return;
    }
    while (text.length) {
        size_t piece = text.length;
        char *to = claim(sink, &piece);
        memcpy(to, text.text, piece);
        text = span_from(text, piece);
    }
}

void sink_repeat(struct sink *sink, char byte, size_t count)
{
    while (count) {
        size_t piece = count;
        char *to = claim(sink, &piece);
        memset(to, byte, piece);
        count -= piece;
    }
}

void sink_integer(struct sink *sink, int64_t value)
{
    char digits[24], *start = digits + sizeof digits;
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--start = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0)
        *--start = '-';
    sink_span(sink, span_between(start, digits + sizeof digits));
}

void sink_right(struct sink *sink, struct span text, size_t width)
{
    sink_repeat(sink, ' ', width - MIN(width, text.length));
    sink_span(sink, text);
}

void sink_left(struct sink *sink, struct span text, size_t width)
{
    sink_span(sink, text);
    sink_repeat(sink, ' ', width - MIN(width, text.length));
}

void sink_line(struct sink *sink, struct span text)
{
    sink_span(sink, text);
    sink_byte(sink, '\n');
}
