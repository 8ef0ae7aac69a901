/* Knows the rows that an author adds to sum the others up, or to stand for those left out. */
#include "table/layout.h"

#include <math.h>

enum {
    LONGEST_REMAINDER = 500 /* bytes of an author's words for the rows left out */
};

/* For a total or a remainder. */
static const char foreign_sums[] =
    "合计 总计 总和 小计 其他 其它 其余 合計 總計 その他 합계 기타 "
    "Итого ИТОГО Всего Прочее Прочие Остальное Остальные Другие "
    "Gesamt Insgesamt Sonstige Übrige Restliche Totale Totaal Altri Autres "
    "Otros Otras Outros Outras Demais Restantes Razem";

bool layout_names_remainder(struct span text)
{
    /* Where rows share a line, the text runs on over all the later ones. */
    if (text.length > LONGEST_REMAINDER)
        return false;
    bool is_plain = !span_has_any(text, ":_<");
    const char *aside = span_find(text, "\uFF08");
    if ((is_plain && span_in_list(span_first_word(text), foreign_sums)) ||
        (aside && span_in_list(span_between(text.text, aside), foreign_sums)) ||
        span_is_folded(text, "others") ||
        (is_plain && span_find_byte(text, ' ') &&
         title_has(text,
                   "long tail|more functions|more rows|more entries|other functions|all else")) ||
        (span_digits(text) && span_in_list(span_from(text, span_digits(text) + 1), "more others")))
        return true;
    bool is_bracketed = is_one_of(span_at(text, 0), "([") && is_one_of(span_last(text), ")]");
    struct span rest = span_from(text, is_bracketed), first = span_next_word(&rest);
    if (!is_bracketed && rest.length == 0)
        return false;
    first.length -= is_bracketed && rest.length == 0;
    if (!symbol_is_plain(first))
        return false;
    return is_letter(span_at(rest, 1))
               ? title_has(first, "other|rest|remaining|everything") ||
                     (title_has(first, "all|the") && title_has(rest, "other*|rest|remaining"))
               : is_bracketed && title_has(first, "other|others|rest|unattributed|unaccounted");
}

/* Whatever its words, as in "Whole program" or "Top 4 combined", if they are no function's. */
static bool has_sum_for_cost(const struct layout *layout, const struct row *row,
                             struct running_sum above)
{
    struct figure cost = layout_value(layout, row, layout_column(layout, ROLE_COST));
    struct figure share = layout_value(layout, row, layout_column(layout, ROLE_PERCENT));
    struct span first = span_first_word(row->name);
    bool is_title = span_at(first, 0) <= 'Z' || title_has(first, "all|top|both");
    bool is_phrase = first.length < row->name.length || span_is(first, "\u03A3");
    bool is_sum = above.rows > 1 && above.cost > 0 &&
                  fabs(figure_value(cost) - above.cost) < figure_step(cost) / 2;
    if (!symbol_is_plain(row->name) ||
        span_has_any(row->name, is_sum && cost.units > LARGE_COUNT ? "[" : "[+") ||
        row->file.length)
        return false;
    if (!is_phrase)
        return is_sum && title_has(first, "all|both|combined|together");
    bool is_no_accident = is_sum && cost.units > LARGE_COUNT && !symbol_is_whole(row->name);
    /* Where the author rounded the counts, only the shares add up. */
    bool sums_shares = !figure_known(cost) && above.rows > 2 && figure_is_positive(share) &&
                       fabs(figure_value(share) - above.share) <= figure_step(share) &&
                       !symbol_is_whole(row->name);
    return is_no_accident || sums_shares || title_has(first, "whole|entire") ||
           (is_title && (is_sum || figure_value(share) == 100));
}

static bool has_all(const struct row *row)
{
    FOR_EACH (const struct field, field, row->fields)
        if (field->kind == FIELD_NUMBER && field->cell.is_percent &&
            figure_value(field->cell.value) == 100)
            return true;
    return false;
}

/* Where no costs stand above it to compare: it is the first row, or the counts were rounded. */
static bool is_total_by_itself(const struct layout *layout, const struct row *row,
                               size_t rows_above, bool has_calls)
{
    bool is_plain_total = !has_calls && span_is(row->name, "total");
    if (rows_above == 0)
        return is_plain_total &&
               figure_value(layout_value(layout, row, layout_column(layout, ROLE_PERCENT))) == 100;
    return rows_above > 1 && (is_plain_total || has_all(row));
}

/* A function of that name would have its share too. */
static bool is_mean(const struct layout *layout, const struct row *row, struct running_sum above)
{
    struct figure cost = layout_value(layout, row, layout_column(layout, ROLE_COST));
    return above.rows > 1 && span_in_list(row->name, "Average Mean") &&
           !figure_known(layout_value(layout, row, layout_column(layout, ROLE_PERCENT))) &&
           fabs(figure_value(cost) - above.cost / (double)above.rows) <= figure_step(cost) / 2;
}

/*
 * A function can be called "Sum" too, so a total must be as large as the rows above it, and a
 * remainder must have no calls of its own or a name that no function has.
 */
bool layout_is_summing_row(const struct layout *layout, const struct row *row,
                           struct running_sum above)
{
    struct span first = span_first_word(row->name);
    bool is_phrase = first.length < row->name.length,
         is_title = first.length && first.text[0] <= 'Z';
    bool has_calls = figure_known(layout_value(layout, row, layout_column(layout, ROLE_CALLS)));
    struct figure cost = layout_value(layout, row, layout_column(layout, ROLE_COST));
    bool sums_above = above.cost > 0 && figure_value(cost) >= NEARLY_ALL * above.cost;
    if (has_calls && span_in_list(row->name, foreign_sums))
        return above.cost > 0 ? sums_above : above.rows > 1;
    if (layout_names_remainder(row->name) || (!has_calls && has_sum_for_cost(layout, row, above)))
        return true;
    if (!symbol_is_plain(first))
        return false;
    if (title_has(first, "total|totals|sum|subtotal|overall") ||
        (is_phrase && (title_has(row->name, "grand total|program total*") ||
                       (!has_calls && (sums_above || !figure_known(cost)) &&
                        span_in_list(span_last_word(row->name), "total subtotal") &&
                        !symbol_has_code(row->name)))))
        return is_phrase || (is_title && !has_calls) ||
               (above.cost > 0
                    ? sums_above
                    : is_title || is_total_by_itself(layout, row, above.rows, has_calls));
    return title_has(first, "others") ||
           (is_title && !has_calls &&
            (title_has(
                 first,
                 "other|rest|remaining|remainder|misc|miscellaneous|unaccounted|unattributed") ||
             is_mean(layout, row, above)));
}
