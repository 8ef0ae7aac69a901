/* Text as a pointer and a length, and tests on ASCII bytes that no locale can change. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <endian.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct span {
    const char *text;
    size_t length;
};

#define SPAN(literal) ((struct span){"" literal, sizeof(literal) - 1})
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define EVERY_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))
/* No index, in the 32 bits that the models give one. */
#define NONE UINT32_MAX

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool is_alphanumeric(char c)
{
    return is_letter(c) || is_digit(c);
}

static inline bool is_ascii(char c)
{
    return (unsigned char)c < 0x80;
}

static inline bool is_one_of(char c, const char *set)
{
    for (; *set; set++)
        if (*set == c)
            return true;
    return false;
}

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static inline const char *span_end(struct span span)
{
    return span.length ? span.text + span.length : span.text;
}

/* What follows the first `count` bytes. */
static inline struct span span_from(struct span span, size_t count)
{
    count = MIN(count, span.length);
    return count ? (struct span){span.text + count, span.length - count} : span;
}

static inline struct span span_first(struct span span, size_t count)
{
    return (struct span){span.text, MIN(count, span.length)};
}

/* The byte at an index, or NUL past either end. */
static inline char span_at(struct span span, size_t index)
{
    return (char)(index < span.length ? span.text[index] : 0);
}

static inline char span_last(struct span span)
{
    return span_at(span, span.length - 1);
}

static inline size_t span_count_byte(struct span span, char byte)
{
    size_t count = 0;
    for (size_t i = 0; i < span.length; i++)
        count += span.text[i] == byte;
    return count;
}

static inline bool span_equal(struct span a, struct span b)
{
    return a.length == b.length &&
           (a.length == 0 || (*a.text == *b.text && memcmp(a.text, b.text, a.length) == 0));
}

static inline bool span_is(struct span span, const char *string)
{
    return span_equal(span, span_of(string));
}

static inline bool span_has_prefix(struct span span, struct span prefix)
{
    return span_equal(span_first(span, prefix.length), prefix);
}

static inline bool span_starts(struct span span, const char *prefix)
{
    return span_has_prefix(span, span_of(prefix));
}

static inline bool span_ends(struct span span, const char *suffix)
{
    size_t length = strlen(suffix);
    return span.length >= length && span_is(span_from(span, span.length - length), suffix);
}

static inline struct span span_trim_left(struct span span)
{
    size_t blanks = 0;
    while (blanks < span.length && is_blank(span.text[blanks]))
        blanks++;
    return span_from(span, blanks);
}

static inline struct span span_trim_right(struct span span)
{
    while (is_blank(span_last(span)))
        span.length--;
    return span;
}

static inline struct span span_trim(struct span span)
{
    return span_trim_right(span_trim_left(span));
}

/* Takes the next blank-separated word off *rest; empty when there is none. */
static inline __attribute__((always_inline)) struct span span_next_word(struct span *rest)
{
    struct span word = span_trim_left(*rest);
    size_t length = 0;
    /* Eight bytes at a time, up to the first that is as low as a blank. */
    for (uint64_t bytes; word.length - length >= 8; length += 8) {
        memcpy(&bytes, word.text + length, sizeof bytes);
        bytes = le64toh(bytes);
        uint64_t low = (bytes - EVERY_BYTE('!')) & ~bytes & EVERY_BYTE(0x80);
        if (low) {
            length += (size_t)__builtin_ctzll(low) / 8;
            break;
        }
    }
    while (length < word.length && !is_blank(word.text[length]))
        length++;
    *rest = span_from(word, length);
    return span_first(word, length);
}

static inline struct span span_first_word(struct span text)
{
    return span_next_word(&text);
}

/* These give the first occurrence, or NULL. */
const char *span_find(struct span span, const char *needle);
const char *span_find_byte(struct span span, char byte);
/* The last occurrence, or NULL. */
const char *span_find_last(struct span span, const char *needle);

bool span_has_digit(struct span span);
bool span_has_any(struct span span, const char *set);

/* The length of the opening run of bytes from a set. */
static inline size_t span_run(struct span span, const char *set)
{
    size_t length = 0;
    while (is_one_of(span_at(span, length), set))
        length++;
    return length;
}

static inline size_t span_digits(struct span span)
{
    size_t length = 0;
    while (is_digit(span_at(span, length)))
        length++;
    return length;
}

/* Is it one of the words of a list that has single spaces between them? */
bool span_in_list(struct span word, const char *list);

/* Are they equal but for the case of ASCII letters? */
bool span_equal_folded(struct span a, struct span b);
/* The same, with a lower-case word. One that has a capital matches nothing, which keeps an anchor
 * such as "Ir" from matching "ir". */
bool span_is_folded(struct span span, const char *lower);

/* Without the round brackets at its ends, unless it has others. */
struct span span_unbracketed(struct span text);
int span_compare(struct span a, struct span b);
size_t span_common_prefix(struct span a, struct span b);
/* All after the last space. */
struct span span_last_word(struct span text);
size_t span_count_words(struct span span);
/* Takes the next line off *rest, without its LF. */
struct span span_next_line(struct span *rest);
size_t span_characters(struct span span);
/* At most `most` bytes, cut between characters. */
struct span span_clip(struct span span, size_t most);
/* Reads a whole span of at most ten digits, up to INT32_MAX. */
bool span_to_index(struct span span, uint32_t *value);
/* Reads up to `most` opening digits of a base, and returns how many there were. */
size_t span_to_number(struct span text, unsigned base, size_t most, uint32_t *value);
uint64_t span_hash(struct span span, uint64_t seed);

#endif
