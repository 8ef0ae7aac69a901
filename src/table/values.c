/* The value of a cell in an author's table, in the unit that the profiler prints. */
#include "table/layout.h"

struct span layout_second_value(const struct row *row, const struct field *first)
{
    if (!first || first->kind != FIELD_NUMBER || first == &LAST(row->fields) ||
        first[1].slot != first->slot)
        return SPAN("");
    struct span rest = first[1].text, arrow = span_next_word(&rest);
    rest = span_trim_left(rest);
    return span_in_list(arrow, "-> --> => \u2192") && is_digit(span_at(rest, 0)) ? rest : SPAN("");
}

/* The cell's own unit, else its title's, else one that is given for all the table's times. */
static struct span unit_of_time(const struct layout *layout, const struct field *field,
                                size_t column)
{
    if (field->unit.length || !layout->has_titles)
        return field->unit;
    if (title_has_unit(layout_title(layout, column)))
        return layout_title(layout, column);
    if (title_has_unit(layout->titles.above[column]))
        return layout->titles.above[column];
    const char *all = span_find(layout->introduction, "ll times in ");
    struct span rest = all ? span_between(all, span_end(layout->introduction)) : SPAN("");
    bool is_word = all && !is_letter(span_at(layout->introduction,
                                             (size_t)(all - layout->introduction.text) - 2));
    return is_word && span_count_words(rest) == 4 ? rest : SPAN("");
}

struct figure layout_value(const struct layout *layout, const struct row *row, size_t column)
{
    const struct field *field = column < MOST_FIELDS ? row->cells[column] : NULL;
    if (!field || field->cell.is_blank)
        return column < MOST_FIELDS ? (struct figure){0} : figure_unknown(2);
    enum role role = layout->roles[column];
    const struct column *printed = schema_column(layout->schema, role);
    struct figure value = field->kind == FIELD_NUMBER ? field->cell.value : figure_unknown(2);
    if (role == ROLE_PERCENT && cell_has_share(&field->cell) && value.units > LARGE_COUNT &&
        !field->cell.is_percent)
        value = field->cell.second;
    /* It may yet be filled in, and then with the profiler's own precision. */
    if (printed && printed->decimals && value.state == FIGURE_UNKNOWN)
        return figure_unknown(printed->decimals);
    if (!printed || !figure_known(value))
        return value;
    /* Where decimals cannot be, a point parts the thousands. */
    if (printed->decimals == 0 && value.decimals == 3 && field->text.text[0] != '0')
        value.decimals = 0;
    if (layout->is_padded[column] && !field->cell.is_percent)
        value = figure_add(value, (struct figure){0, printed->decimals, FIGURE_KNOWN});
    bool is_time = printed->decimals && (role == ROLE_COST || role == ROLE_CUMULATIVE);
    unsigned shift =
        title_unit_decimals(is_time ? unit_of_time(layout, field, column) : field->unit);
    unsigned decimals = value.decimals + shift;
    /* "200 ms" was printed as 0.20, and is no more precise. */
    for (; is_time && shift && decimals > printed->decimals && value.units % 10 == 0; decimals--)
        value.units /= 10;
    value.decimals = (uint8_t)decimals;
    return decimals <= FIGURE_MOST_DECIMALS ? value : figure_unknown(2);
}
