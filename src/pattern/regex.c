/* PCRE2, compiled just in time and with its limits set. */
#include "pattern/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    MATCH_LIMIT = 100000,
    HEAP_LIMIT_KB = 8192,
};

struct regex {
    pcre2_code *code;
};

struct matcher {
    struct arena *arena;
    pcre2_match_data *data;
    pcre2_match_context *context;
    struct span subject;
    unsigned groups;
};

static void free_code(void *code)
{
    pcre2_code_free(code);
}

static void free_data(void *data)
{
    pcre2_match_data_free(data);
}

static void free_context(void *context)
{
    pcre2_match_context_free(context);
}

const struct regex *regex_compile(struct arena *arena, struct span source, const char **error)
{
    struct regex *regex = NEW(arena, struct regex);
    void **slot = arena_adopt(arena, free_code);
    int problem;
    PCRE2_SIZE offset;
    *slot = regex->code =
        pcre2_compile((PCRE2_SPTR)source.text, source.length, PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C,
                      &problem, &offset, NULL);
    if (!regex->code) {
        if (problem == PCRE2_ERROR_HEAP_FAILED)
            arena_fail(arena);
        PCRE2_UCHAR message[160];
        pcre2_get_error_message(problem, message, sizeof message);
        *error = arena_format(arena, "%s, at offset %zu", (const char *)message, offset);
        return NULL;
    }
    /* Where this is not possible, pcre2_match interprets the pattern. */
    pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE);
    return regex;
}

static uint32_t number_info(const struct regex *regex, uint32_t what)
{
    uint32_t value = 0;
    pcre2_pattern_info(regex->code, what, &value);
    return value;
}

bool regex_needs(const struct regex *regex, bool bytes[256])
{
    const uint8_t *bitmap = NULL;
    pcre2_pattern_info(regex->code, PCRE2_INFO_FIRSTBITMAP, &bitmap);
    for (unsigned byte = 0; byte < 256; byte++)
        bytes[byte] = bitmap && (bitmap[byte / 8] >> (byte % 8) & 1);
    if (bitmap || number_info(regex, PCRE2_INFO_FIRSTCODETYPE) != 1)
        return bitmap != NULL;
    /* PCRE2 does not say whether this one ignores case. */
    uint32_t first = number_info(regex, PCRE2_INFO_FIRSTCODEUNIT) & 0xFF;
    bytes[first] = true;
    bytes[first ^ 0x20] |= is_letter((char)first);
    return true;
}

struct matcher *matcher_new(struct arena *arena)
{
    struct matcher *matcher = NEW(arena, struct matcher);
    void **data = arena_adopt(arena, free_data), **context = arena_adopt(arena, free_context);
    matcher->arena = arena;
    *data = matcher->data = pcre2_match_data_create(REGEX_GROUPS, NULL);
    *context = matcher->context = pcre2_match_context_create(NULL);
    if (!matcher->data || !matcher->context)
        arena_fail(arena);
    pcre2_set_match_limit(matcher->context, MATCH_LIMIT);
    pcre2_set_heap_limit(matcher->context, HEAP_LIMIT_KB);
    return matcher;
}

enum regex_outcome regex_match(struct matcher *matcher, const struct regex *regex,
                               struct span subject, size_t from)
{
    int result = pcre2_match(regex->code, (PCRE2_SPTR)subject.text, subject.length, from,
                             PCRE2_NO_UTF_CHECK, matcher->data, matcher->context);
    if (result == PCRE2_ERROR_NOMEMORY)
        arena_fail(matcher->arena);
    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH ? REGEX_NO_MATCH : REGEX_GAVE_UP;
    matcher->subject = subject;
    matcher->groups = result ? (unsigned)result : REGEX_GROUPS;
    return REGEX_MATCH;
}

struct span matcher_group(const struct matcher *matcher, unsigned group)
{
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(matcher->data) + 2 * (size_t)group;
    if (group >= matcher->groups || offsets[0] == PCRE2_UNSET || offsets[1] < offsets[0])
        return span_first(matcher->subject, 0);
    return (struct span){matcher->subject.text + offsets[0], offsets[1] - offsets[0]};
}
