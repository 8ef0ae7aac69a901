/* Enters in the ledger the text that no format reads, parted from a row that it may touch. */
#include "table/finder.h"
#include "table/scan.h"

enum {
    LONGEST_LABEL = 80 /* bytes */
};

/* As "^^^^ should be 1" does the row above it. A line of nothing but tildes is a fence. */
static bool underlines(const struct profile *profile, const struct cursor *at)
{
    struct span text = span_trim(line_text(at->line)), first = span_first_word(text);
    return at->line == profile->last + 1 &&
           (span_run(first, "^") || span_starts(first, "\u2191") ||
            (span_run(first, "~^") > 2 && text.text > at->line->text + 4));
}

/* A currency or a sign of arithmetic would be part of the number. These bytes start their UTF-8. */
static bool may_be_mark(struct span text)
{
    static const char *const signs[] = {"\xC2", "\xE2\x82", "\xE2\x88", "\xE2\x89", "\xEF\xBF"};
    char last = span_last(text);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (span_find(text, signs[i]))
            return false;
    return is_one_of(last, "*!#>)]\"") ||
           ((last == ':' || !is_ascii(last)) && !span_has_digit(text));
}

static bool row_follows(const struct finder *finder, struct cursor at)
{
    return cursor_next_line(&at, 0) && grammar_recognise(finder->findings->grammar, &at);
}

/*
 * The widest count of a table has no blank before it, so a mark touches it: "!!6,000". A colon or a
 * label in another script touches the top row where a scraper dropped the line end, and so does the
 * quote that opens a string.
 */
static size_t glued_mark_length(const struct finder *finder)
{
    struct span word = cursor_peek(finder->at);
    for (size_t length = 1; length < MIN(word.length, LONGEST_LABEL); length++) {
        struct cursor row = finder->at;
        row.at += length;
        struct span mark = span_first(word, length);
        if (!is_digit(*row.at) || !may_be_mark(mark))
            continue;
        /* A count after a colon is rather the label's own, or a line number. */
        bool leads_to_decimal =
            span_last(mark) == ':' && span_find_byte(span_from(word, length), '.');
        bool is_placed =
            (length <= LONGEST_MARK && cursor_starts_line(&finder->at)) ||
            ((span_characters(mark) < length || span_is(mark, "\"") || leads_to_decimal) &&
             row_follows(finder, row));
        return is_placed && grammar_recognise(finder->findings->grammar, &row) ? length : 0;
    }
    return 0;
}

/* The word, or all but the last of a run such as "> > >", where only the last can mark a row. */
static struct span word_with_repeats(struct cursor at)
{
    struct span word = cursor_word(&at), passed = word;
    if (word.length > 1 || is_alphanumeric(word.text[0]))
        return word;
    for (struct span last = word, next; span_equal(next = cursor_word(&at), word); last = next)
        passed = span_between(word.text, span_end(last));
    return passed;
}

void finder_pass_text(struct finder *finder)
{
    const struct profile *profile = finder->current ? &finder->current->profile : NULL;
    if (cursor_starts_line(&finder->at) && finder_pass_rival_table(finder))
        return;
    bool is_near = profile && finder->at.line - profile->last <= PATIENCE;
    bool is_prose = !is_near && cursor_starts_line(&finder->at) &&
                    !scan_for_heading(finder->findings->grammar, cursor_rest(&finder->at));
    struct span text =
        is_prose ? span_trim(cursor_rest(&finder->at)) : word_with_repeats(finder->at);
    size_t mark = glued_mark_length(finder);
    text.length = mark ? mark : text.length;
    finder->at.at = span_end(text);
    bool is_beside =
        profile && (profile->last == finder->at.line || underlines(profile, &finder->at));
    ledger_pass(finder->arena, &finder->findings->ledger, finder->at.line, text,
                is_beside ? profile_open_row(profile) : 0);
}

void finder_pass_line(struct finder *finder)
{
    ledger_pass(finder->arena, &finder->findings->ledger, finder->at.line,
                span_trim(cursor_rest(&finder->at)), 0);
    finder->at.at = finder->at.end;
}
