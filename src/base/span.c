/* Searching, comparing and splitting spans. */
#include "base/span.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

const char *span_find(struct span span, const char *needle)
{
    /* memmem fills a table first, which takes longer than most lines do to search. */
    const char *first = span_find_byte(span, needle[0]);
    return first ? memmem(first, (size_t)(span_end(span) - first), needle, strlen(needle)) : NULL;
}

const char *span_find_byte(struct span span, char byte)
{
    return span.length ? memchr(span.text, byte, span.length) : NULL;
}

const char *span_find_last(struct span span, const char *needle)
{
    struct span wanted = span_of(needle);
    for (size_t at = span.length; at-- > 0;)
        if (span.text[at] == needle[0] && span_has_prefix(span_from(span, at), wanted))
            return span.text + at;
    return NULL;
}

bool span_has_digit(struct span span)
{
    for (size_t i = 0; i < span.length; i++)
        if (is_digit(span.text[i]))
            return true;
    return false;
}

bool span_has_any(struct span span, const char *set)
{
    for (; *set; set++)
        if (span_find_byte(span, *set))
            return true;
    return false;
}

bool span_in_list(struct span word, const char *list)
{
    for (const char *end; word.length; list = end + 1) {
        end = strchrnul(list, ' ');
        if (*list == word.text[0] && span_equal(span_between(list, end), word))
            return true;
        if (*end == '\0')
            break;
    }
    return false;
}

bool span_equal_folded(struct span a, struct span b)
{
    /* Not strncasecmp: under a Turkish locale of the caller's, "Ir" would not be "ir". */
    size_t same = 0;
    while (a.length == b.length && same < a.length &&
           (a.text[same] == b.text[same] ||
            (is_letter(a.text[same]) && (a.text[same] ^ 0x20) == b.text[same])))
        same++;
    return same == a.length && same == b.length;
}

bool span_is_folded(struct span span, const char *lower)
{
    for (size_t i = 0; i < span.length; i++) {
        char c = span.text[i];
        if (lower[i] == '\0' || (is_letter(c) ? (c | 0x20) : c) != lower[i])
            return false;
    }
    return lower[span.length] == '\0';
}

struct span span_last_word(struct span text)
{
    const char *blank = span_find_last(text, " ");
    return blank ? span_between(blank + 1, span_end(text)) : text;
}

struct span span_unbracketed(struct span text)
{
    bool opens = span_at(text, 0) == '(', closes = span_last(text) == ')';
    struct span inside = span_from(span_first(text, text.length - closes), opens);
    return span_has_any(inside, "()") ? text : inside;
}

int span_compare(struct span a, struct span b)
{
    size_t shorter = MIN(a.length, b.length);
    int order = shorter ? memcmp(a.text, b.text, shorter) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

size_t span_common_prefix(struct span a, struct span b)
{
    size_t length = 0;
    while (length < a.length && length < b.length && a.text[length] == b.text[length])
        length++;
    return length;
}

size_t span_count_words(struct span span)
{
    size_t count = 0;
    while (span_next_word(&span).length)
        count++;
    return count;
}

struct span span_next_line(struct span *rest)
{
    const char *end = span_find_byte(*rest, '\n');
    struct span line = end ? span_between(rest->text, end) : *rest;
    *rest = span_from(*rest, line.length + 1);
    return line;
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t span_characters(struct span span)
{
    size_t count = 0;
    for (size_t i = 0; i < span.length; i++)
        count += !is_continuation(span.text[i]);
    return count;
}

struct span span_clip(struct span span, size_t most)
{
    while (most > 0 && is_continuation(span_at(span, most)))
        most--;
    return span_first(span, most);
}

bool span_to_index(struct span span, uint32_t *value)
{
    uint64_t index = 0;
    if (span.length == 0 || span.length > 10)
        return false;
    for (size_t i = 0; i < span.length; i++) {
        if (!is_digit(span.text[i]))
            return false;
        index = index * 10 + (uint32_t)(span.text[i] - '0');
    }
    if (index > INT32_MAX)
        return false;
    *value = (uint32_t)index;
    return true;
}

size_t span_to_number(struct span text, unsigned base, size_t most, uint32_t *value)
{
    size_t count = 0;
    for (*value = 0; count < most; count++) {
        char c = span_at(text, count);
        int digit = is_digit(c) ? c - '0' : is_letter(c) ? (c | 0x20) - 'a' + 10 : 99;
        if ((unsigned)digit >= base)
            break;
        *value = *value * base + (unsigned)digit;
    }
    return count;
}

uint64_t span_hash(struct span span, uint64_t seed)
{
    return XXH3_64bits_withSeed(span.text, span.length, seed);
}
