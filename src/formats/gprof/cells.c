/* Puts the cells of a row in their columns, by their spacing or else by their kinds. */
#include "formats/gprof/items.h"

#include <math.h>

enum {
    TOUCHING_DIGITS = 8 /* of a count that fills its column */
};

/* Of percent, cumulative and self, two are left. The row above tells which. */
static void place_two(const struct report *report, const struct cell *cells, struct figure *values)
{
    double above = report->rows.count ? figure_value(LAST(report->rows).cumulative) : 0;
    double first = figure_value(cells[0].value), second = figure_value(cells[1].value);
    bool lacks_percent = fabs(first - above - second) < 0.016;
    values[lacks_percent ? ROLE_CUMULATIVE : ROLE_PERCENT] = cells[0].value;
    values[!lacks_percent && above > 0 && second >= above ? ROLE_CUMULATIVE : ROLE_COST] =
        cells[1].value;
}

/* With a cell short and the spacing gone, the count among the decimals shows which it is. */
static bool place_by_kind(const struct report *report, const struct item *item,
                          struct figure *values)
{
    const struct cell *cells = item->run.cells;
    unsigned count = item->run.count, before = 0;
    while (before < count && cell_is_decimal(&cells[before]))
        before++;
    /* No self time is above the running sum, so in each row such a whole number is the calls. */
    if (count == 3 && before == 2 && report->short_rows == report->rows.count &&
        cells[2].value.decimals == 0 &&
        figure_value(cells[2].value) > figure_value(cells[1].value) + 1) {
        place_two(report, cells, values);
        values[ROLE_CALLS] = cells[2].value;
        return true;
    }
    bool is_short = item->kind == ITEM_NUMBERS && count != 3 && count != MOST_CELLS;
    bool has_calls = count == MOST_CELLS && figure_is_positive(figure_as_count(cells[3].value));
    if (item->kind == ITEM_NUMBERS && before >= 4 && count != 5 && !has_calls)
        return false;
    bool lacks_time = is_short && before == 2, lacks_calls = is_short && count == 5 && !lacks_time;
    for (unsigned i = lacks_time ? 2 : 0; i < count; i++)
        values[gprof_flat_schema.columns[i + (lacks_time || (lacks_calls && i >= 3))].role] =
            cells[i].value;
    if (lacks_time)
        place_two(report, cells, values);
    return true;
}

/* With no blank before the calls, a count that fills its column touches the self time. */
void gprof_part_touching_calls(struct item *item)
{
    struct cell *cells = item->run.cells;
    if (item->run.count != MOST_CELLS - 1 || cells[1].value.decimals != 2 ||
        cells[2].value.decimals < 2 + TOUCHING_DIGITS)
        return;
    int64_t scale = 1;
    for (unsigned i = 2; i < cells[2].value.decimals; i++)
        scale *= 10;
    memmove(cells + 3, cells + 2, 3 * sizeof *cells);
    cells[3].value = figure_count(cells[2].value.units % scale);
    cells[2].value = (struct figure){cells[2].value.units / scale, 2, FIGURE_KNOWN};
    item->run.count++;
    item->kind = ITEM_FLAT_ROW;
}

bool gprof_place_flat_cells(struct report *report, const struct item *item, const struct cursor *at,
                            struct figure *values)
{
    const struct cell_run *run = &item->run;
    for (size_t i = 0; i < VALUE_ROLES; i++)
        values[i] = figure_unknown(2);
    bool is_spaced = cells_place_by_spacing(&gprof_flat_schema, run, run->count, *at, values);
    report->has_other_spacing |= !is_spaced;
    if (!is_spaced && !place_by_kind(report, item, values))
        return false;
    bool has_calls = run->count > 3 ? !run->cells[3].is_blank : figure_known(values[ROLE_CALLS]);
    bool is_whole = (run->count == 3 && !has_calls) || run->count == MOST_CELLS;
    report->short_rows += !is_whole;
    for (unsigned i = 0; i < run->count; i++)
        report->lost_roles |= (unsigned)run->cells[i].is_masked
                              << gprof_flat_schema.columns[i].role;
    if (!has_calls)
        values[ROLE_CALLS] = (struct figure){0};
    return true;
}

void gprof_place_graph_cells(const struct item *item, const struct cursor *at,
                             struct graph_line *line, struct figure *percent)
{
    bool is_primary = item->kind == ITEM_PRIMARY;
    const struct schema *schema = is_primary ? &gprof_primary_schema : &gprof_arc_schema;
    const struct cell *cells = item->run.cells, *last = &cells[item->run.count - 1];
    bool has_count = !is_primary || item->run.count == 4 || last->joiner ||
                     (last->value.decimals == 0 && last->value.units > 0);
    unsigned count = item->run.count - has_count;
    struct figure values[VALUE_ROLES] = {[ROLE_PERCENT] = figure_unknown(1),
                                         [ROLE_COST] = figure_unknown(2),
                                         [ROLE_CHILDREN] = figure_unknown(2)};
    if (count == schema->column_count) {
        for (unsigned i = 0; i < count; i++)
            if (figure_known(cells[i].value))
                values[schema->columns[i].role] = cells[i].value;
    } else if (!cells_place_by_spacing(schema, &item->run, count, *at, values) && is_primary) {
        values[ROLE_PERCENT] = cells[0].value;
    }
    *percent = values[ROLE_PERCENT];
    if (item->kind != ITEM_BARE_ARC) {
        line->self = values[ROLE_COST];
        line->children = values[ROLE_CHILDREN];
    }
    if (has_count && !last->is_blank) {
        line->count = figure_as_count(last->value);
        line->joiner = last->joiner;
        line->second = last->joiner ? last->second : line->second;
    }
}
