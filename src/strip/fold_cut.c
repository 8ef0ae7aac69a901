/* Judges one line end: did a fold make it, or the profiler or the author? */
#include "strip/fold_cut.h"

#include "strip/layer.h"
#include "table/scan.h"

bool fold_ends_in_rule(struct span text)
{
    return span_ends(text, "--------");
}

bool fold_is_only_cells(struct span text)
{
    return span_find(text, "%) ") && span_run(text, "0123456789,.%() ") == text.length;
}

/* As in "**12.50" or "<b>12.50", where the mark hides the first cell. */
static bool is_marked_row(const struct grammar *grammar, struct span text)
{
    char first = span_at(text, 0);
    const char *close = is_one_of(first, "<[") && is_letter(span_at(text, 1))
                            ? span_find_byte(span_first(text, 9), (char)(first + 2))
                            : NULL;
    size_t mark = close ? (size_t)(close - text.text) + 1 : span_run(text, "*_`+");
    return mark && score_start(grammar, span_from(text, mark)) > WEAK;
}

bool fold_starts_with_costs(struct span text)
{
    size_t length = span_run(text, "0123456789,. ");
    struct span cells = span_first(text, length);
    return length < text.length && span_ends(cells, "  ") && span_trim(cells).length;
}

/* Does a row end and another start, though other damage or a cut keeps them from being read? */
static bool meets_row(struct span line, struct span next)
{
    struct span cell = span_trim_left(next);
    size_t digits = span_digits(cell);
    return digits &&
           (span_last(line) == ']' || (cell_starts_grouped(cell) && is_letter(span_last(line))));
}

/* A table that fills the width ends each row in a number, with its point in one column. */
static bool end_in_one_column(struct span line, struct span next)
{
    const char *point = span_find_last(line, ".");
    if (!point || line.length != next.length)
        return false;
    size_t at = (size_t)(point - line.text), places = line.length - at - 1;
    return places && next.text[at] == '.' && span_digits(span_from(line, at + 1)) == places &&
           span_digits(span_from(next, at + 1)) == places &&
           is_letter(span_at(span_trim_left(line), 0)) &&
           is_letter(span_at(span_trim_left(next), 0));
}

static bool is_own_line_end(const struct grammar *grammar, struct span line, struct span next)
{
    FOR_EACH (const struct format *const, format, *grammar)
        if ((*format)->ends_line_between && (*format)->ends_line_between(line, next))
            return true;
    return false;
}

bool fold_continues(const struct grammar *grammar, struct span line, struct span next)
{
    if (span_trim(next).length == 0 || is_fence(next) || span_is(span_trim(next), "...") ||
        is_marked_row(grammar, next) ||
        (fold_starts_with_costs(line) && fold_starts_with_costs(next)) ||
        (is_one_of(span_last(line), "|\t") && span_last(line) == span_at(line, 0) &&
         span_last(line) == next.text[0]))
        return false;
    if (fold_ends_in_rule(line))
        return span_run(next, "-") == next.length;
    if (fold_is_only_cells(line))
        return true;
    if (meets_row(line, next) || end_in_one_column(line, next) ||
        is_own_line_end(grammar, line, next))
        return false;
    if (score_heaviest(grammar, line) == 0 && !is_marked_row(grammar, line))
        return scan_for_hint(grammar, line) || score_heaviest(grammar, next) <= WEAK;
    return score_heaviest(grammar, next) <= WEAK;
}

/* Could this be the author's own line, rather than the rest of a name? */
static bool may_be_prose(struct span text)
{
    struct span rest = text, first = span_next_word(&rest);
    if (span_starts(first, "##") || span_starts(first, "#+"))
        return true;
    /* The end of some parameters, unless it starts as "1) why" does. */
    if (span_find_byte(span_from(text, 2), ')') && !span_find_byte(text, '(') &&
        span_has_any(text, "&*<>"))
        return false;
    bool is_label =
        span_last(first) == ':' && !span_ends(first, "::") && !span_has_any(first, "./?");
    bool is_phrase =
        span_trim(rest).length && !span_has_any(first, ":,<>()") && !span_has_any(rest, ")>]");
    const char *point = span_find_byte(text, '.');
    is_phrase &= !point || span_count_words(text) > 2;
    return is_label || is_phrase || span_find(first, "://") ||
           (!span_has_any(text, ":/]_") &&
            !(point && is_alphanumeric(span_at(span_between(point, span_end(text)), 1))));
}

/* As a command does under a row that just fits. The rest of a name has a tag or a remark at most.
 */
static bool leaves_residue(struct span line, struct span next)
{
    const char *gap = span_find_last(line, "  ");
    struct span after = span_from(next, symbol_extent(next).length);
    return gap && symbol_is_whole(span_between(gap + 2, span_end(line))) &&
           is_letter(next.text[0]) && is_letter(span_at(after, 1)) && after.text[0] == ' ' &&
           !is_one_of(span_last(next), "];{,)");
}

struct span fold_word_cut_by(struct span line, struct span next)
{
    const char *blank = span_find_last(line, " ");
    bool may_be_cut = blank && (is_alphanumeric(span_last(line)) || span_last(line) == '_') &&
                      span_run(next, "abcdefghijklmnopqrstuvwxyz_0123456789") == next.length;
    return may_be_cut ? span_between(blank, span_end(line)) : SPAN("");
}

bool fold_may_cut_name(struct span line, struct span next)
{
    return span_find_byte(line, ' ') && span_last(line) != ']' && span_find_byte(next, ':') &&
           !span_find_byte(next, ' ') && !may_be_prose(next);
}

bool fold_may_be_at_word(struct span line, struct span next)
{
    /* A word wrap never starts the next line with the space that it broke at. */
    bool keeps_space = span_last(line) == ',' && span_run(next, " ") == 1;
    return !keeps_space && (is_one_of(span_last(line), ",]") || next.text[0] == '[' ||
                            may_be_prose(next) || leaves_residue(line, next));
}
