/* Adds up a column, and judges what kind of costs it holds. */
#include "annotate/tally.h"

struct cost *annotate_totals(const struct listing *listing, const struct section *section)
{
    const struct section *totals = listing->sections.items;
    bool fits = listing->sections.count && totals->kind == SECTION_TOTALS && totals->rows.count &&
                totals->column_count == section->column_count;
    return fits ? totals->costs.items : NULL;
}

/* The share of the total at which callgrind_annotate stops; 0 if the threshold is of another kind.
 */
static double cumulative_threshold(const struct listing *listing)
{
    struct span values = annotate_setting(listing, "Thresholds:");
    struct figure threshold;
    unsigned style = 0;
    if (!figure_parse(span_next_word(&values), &threshold, &style) || listing->is_cachegrinds)
        return 0;
    return MIN(figure_value(threshold) / 100, 1);
}

struct tally tally_column(struct listing *listing, struct section *section, size_t column)
{
    struct cost *totals = annotate_totals(listing, section);
    struct tally tally = {listing, section, column,
                          .total = totals && figure_known(totals[column].count) ? &totals[column]
                                                                                : NULL};
    FOR_EACH (const struct row, row, section->rows)
        tally.lost += row_has_costs(row) && tally_cost(&tally, row)->count.state == FIGURE_UNKNOWN;
    if (section->kind != SECTION_FUNCTIONS)
        return tally;
    struct span order = annotate_setting(listing, "Event sort order:"),
                title = annotate_setting(listing, "Profile data file");
    tally.is_sorted = order.length
                          ? span_equal(span_next_word(&order), section->columns[column].name)
                          : section->column_count == 1;
    double shares = 0;
    FOR_EACH (const struct row, row, section->rows) {
        const struct cost *cost = tally_cost(&tally, row);
        tally.has_negatives |= cost->count.units < 0;
        tally.sum += tally_counts_row(&tally, row) ? count_of(cost) : 0;
        shares += tally_counts_row(&tally, row) ? percent_of(cost) / 100 + 0.00005 : 0;
    }
    /* Other writers' totals are measured apart from their rows, and may be larger. */
    bool is_valgrinds = span_find(title, "creator: callgrind") != NULL;
    if (!tally.is_sorted || !is_valgrinds || !tally.total || count_of(tally.total) <= 0)
        return tally;
    tally.threshold = cumulative_threshold(listing);
    /* The simulators leave a few events to no function. */
    tally.is_whole =
        tally.threshold == 1 && span_is(annotate_setting(listing, "Events recorded:"), "Ir");
    tally.reaches_end =
        tally.threshold > 0 && (tally.threshold < 1 || tally.is_whole) &&
        (shares >= tally.threshold || tally.sum >= tally.threshold * count_of(tally.total));
    return tally;
}

const struct row *tally_neighbour(const struct tally *tally, const struct row *row, int step)
{
    const struct row *rows = tally->section->rows.items;
    for (size_t at = (size_t)(row - rows + step); at < tally->section->rows.count;
         at += (size_t)step)
        if (tally_counts_row(tally, &rows[at]))
            return figure_known(tally_cost(tally, &rows[at])->count) ? &rows[at] : NULL;
    return NULL;
}

/* In a tree, a function's figure is inclusive if it is what its callers spent in it. */
static enum costs costs_by_arcs(const struct tally *tally)
{
    size_t own = 0, inclusive = 0;
    double callers = 0;
    const struct row *end = tally->section->rows.items + tally->section->rows.count;
    FOR_EACH (const struct row, row, tally->section->rows) {
        double count = count_of(tally_cost(tally, row)), callees = 0;
        if (row->kind != ROW_FUNCTION) {
            callers = row->kind == ROW_CALLER ? callers + count : 0;
            continue;
        }
        for (const struct row *callee = row + 1; callee < end && callee->kind == ROW_CALLEE;
             callee++)
            callees += count_of(tally_cost(tally, callee));
        own += count < callers || count < callees;
        inclusive += callees > 0 && count == callers;
        callers = 0;
    }
    return own > inclusive ? COSTS_SELF : inclusive > own ? COSTS_INCLUSIVE : COSTS_UNKNOWN;
}

enum costs tally_judge_costs(const struct tally *tally)
{
    /* Each row counts for the less of its count and its percentage, in case one of them is wrong.
     */
    double total = tally->total ? count_of(tally->total) : 0, shares = 0, smallest = 1;
    size_t rows = 0, large = 0;
    FOR_EACH (const struct row, row, tally->section->rows) {
        const struct cost *cost = tally_cost(tally, row);
        if (!tally_counts_row(tally, row))
            continue;
        smallest = total > 0 ? count_of(cost) / total : 1e9;
        if (figure_known(cost->percent.value) && smallest > percent_of(cost) / 100 + 0.0005)
            smallest = percent_of(cost) / 100 - 0.0005;
        shares += smallest < 1e9 ? MAX(smallest, 0) : 0;
        large += smallest > 1 - tally->threshold;
        rows++;
    }
    /* An inclusive table ends with its first row below what the threshold leaves over. */
    bool ends_as_inclusive = tally->threshold > 0 && tally->threshold < 1 && large + 1 >= rows;
    if (shares > 1.2 || (shares > 1 + 1e-9 && (ends_as_inclusive || tally->listing->has_percents)))
        return COSTS_INCLUSIVE;
    bool is_calculated =
        tally->total && span_ends(tally->listing->sections.items->rows.items->text, "(calculated)");
    bool starts_at_top = tally->section->has_header || tally->total;
    if (shares > 0 && shares <= 1 + 1e-9 && starts_at_top && !is_calculated)
        return COSTS_SELF;
    return tally->section->is_tree ? costs_by_arcs(tally) : COSTS_UNKNOWN;
}
