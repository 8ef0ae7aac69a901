/* Keeps other tools' tables and listings out of a profile, though they may read as its rows. */
#include "table/finder.h"

enum {
    FEWEST_NUMBERED = 3, /* lines that count up by one, as costs hardly ever do */
    LISTING_SAMPLE = 12, /* lines */
    LONGEST_CELLS = 60,  /* bytes before the last cell of a row */
    LINES_PER_ROW = 3,   /* with a row on one line in so many, it is a table */
};

bool finder_follows_cell(const struct cursor *at)
{
    struct span before = span_trim_right(span_between(at->line->text, at->at));
    size_t length = 0;
    while (length < MIN(before.length, LONGEST_MARK) &&
           is_one_of(before.text[before.length - length - 1], "0123456789."))
        length++;
    return is_digit(*at->at) && is_digit(span_last(before)) &&
           span_find_byte(span_from(before, before.length - length), '.') &&
           is_blank(span_at(before, before.length - length - 1));
}

bool finder_is_among_cells(const struct cursor *at)
{
    struct span before = span_trim(span_between(at->line->text, at->at));
    if (!is_digit(*at->at) || before.length > LONGEST_CELLS || span_last(before) == ':' ||
        span_count_words(before) < 2 || !cell_starts_figure(before))
        return false;
    bool has_sign = false;
    for (struct span word; (word = span_next_word(&before)).length;) {
        bool is_sign = span_in_list(word, "x \u00D7 to \u00B1 +/-");
        if (!is_sign && !is_digit(word.text[0]) && !is_one_of(word.text[0], "(<>"))
            return false;
        has_sign |= is_sign || (is_digit(word.text[0]) && !is_digit(span_last(word)) &&
                                !is_one_of(span_last(word), "):%"));
    }
    return has_sign;
}

bool finder_is_in_other_table(const struct finder *finder)
{
    const struct profile *profile = &finder->current->profile;
    const struct line *line = finder->at.line;
    struct cursor at = finder->at;
    if (line < profile->last + 3 || profile->ledger->count == profile->end_entry ||
        !is_digit(*at.at) || !profile->format->schema || !profile->format->recognise(&at))
        return false;
    return is_close_to(profile)
               ? line_is_blank(line - 2) && table_has_titles_above(profile->lines, line)
               : table_has_titles_above(profile->lines, line) ||
                     table_has_row_above(profile->lines, line);
}

bool finder_pass_rival_table(struct finder *finder)
{
    const struct grammar *grammar = finder->findings->grammar;
    bool is_rivals = false;
    FOR_EACH (const struct format *const, format, *grammar)
        is_rivals |= (*format)->schema &&
                     table_is_rivals((*format)->schema, &finder->findings->lines, finder->at.line);
    /* Under a ruler, some lines of source may have no numbers. */
    bool is_ruled = is_rivals && !span_has_digit(line_text(finder->at.line + 1));
    for (bool is_row = is_rivals; is_row;) {
        finder_pass_line(finder);
        struct cursor next = finder->at;
        is_row =
            cursor_next_line(&next, 0) && !next.line->boundary &&
            (is_ruled || span_has_digit(cursor_rest(&next))) &&
            !grammar_recognise(grammar, &(struct cursor){next.line, next.last, next.at, next.end});
        finder->at = is_row ? next : finder->at;
    }
    return is_rivals;
}

static bool read_line_number(const struct line *line, uint32_t *number)
{
    return !line->boundary && span_to_index(span_first_word(line_text(line)), number);
}

/* Before a row, the number is a rank or a gutter that has stayed; before a cost, a position. */
static bool holds_row(const struct grammar *grammar, const struct line *line)
{
    struct cursor at = cursor_at(line, line), start = at;
    cursor_word(&at);
    return (cursor_on_word(&start) && grammar_recognise(grammar, &start)) ||
           (cursor_on_word(&at) && (is_digit(*at.at) || grammar_recognise(grammar, &at)));
}

static bool counts_on(const struct line *line)
{
    uint32_t number, next;
    return read_line_number(line, &number) && read_line_number(line + 1, &next) &&
           next == number + 1;
}

bool finder_starts_listing(const struct finder *finder, const struct cursor *at)
{
    const struct line *first = at->line, *last = first;
    if (!cursor_starts_line(at))
        return false;
    while (last < at->last && last - first < LISTING_SAMPLE && counts_on(last))
        last++;
    if (last - first + 1 < FEWEST_NUMBERED)
        return false;
    /* Annotated source goes on with other counts, or with dots. */
    struct span next = last < at->last ? span_first_word(line_text(last + 1)) : SPAN("");
    if ((span_digits(next) && !counts_on(last)) || span_is(next, "."))
        return false;
    ptrdiff_t rows = 0;
    for (const struct line *line = first; line <= last; line++)
        rows += holds_row(finder->findings->grammar, line);
    return LINES_PER_ROW * rows <= last - first;
}

void finder_pass_listing(struct finder *finder)
{
    struct cursor *at = &finder->at;
    for (finder_pass_line(finder); at->line < at->last && counts_on(at->line);
         finder_pass_line(finder))
        *at = cursor_at(at->line + 1, at->last);
}
