/* Gives the flat profile back the rows that it has lost between others, from the call graph. */
#include "formats/gprof/report.h"

struct lost_row {
    struct flat_row row;
    size_t rank;
};

bool gprof_is_listed(const struct report *report, const struct function *function)
{
    const struct graph_line *primary = function->primary;
    /* A self time that no call, row or index cell vouches for is more likely wrong. */
    bool is_vouched_for =
        function->row != NONE || function->cell != NONE || report->cells.count == 0;
    return primary && (figure_is_positive(primary->count) ||
                       (figure_is_positive(primary->self) && is_vouched_for));
}

/* The flat profile's order, as far as printed values show it. */
static int by_order(const void *left, const void *right)
{
    const struct lost_row *a = left, *b = right;
    if (a->row.self.units != b->row.self.units)
        return COMPARE(b->row.self.units, a->row.self.units);
    if (a->row.calls.units != b->row.calls.units)
        return COMPARE(b->row.calls.units, a->row.calls.units);
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : span_compare(a->row.name, b->row.name);
}

static struct lost_row make_row(const struct report *report, uint32_t index)
{
    const struct function *function = gprof_function(report, index);
    const struct graph_line *primary = gprof_primary(report, index);
    struct flat_row row = {.name = function->name,
                           .percent = figure_unknown(2),
                           .cumulative = figure_unknown(2),
                           .self = primary->self,
                           .function = index,
                           .is_restored = true};
    if (figure_is_positive(primary->count)) {
        row.calls = primary->count;
        row.self_per_call = row.total_per_call = figure_unknown(2);
    }
    return (struct lost_row){row, gprof_index_rank(report, function)};
}

/* The time that the cumulative column has gained before this row, and that no row shows. */
static double time_unaccounted(const struct flat_row *rows, size_t at)
{
    double above = at ? figure_value(rows[at - 1].cumulative) : 0;
    return figure_value(rows[at].cumulative) - figure_value(rows[at].self) - above;
}

static bool comes_before(const struct report *report, const struct lost_row *lost, size_t at,
                         double placed)
{
    const struct flat_row *row = &report->rows.items[at];
    /* Equal printed times are sorted by the unrounded ones, which only the running sum shows. */
    if (lost->row.self.units == row->self.units && row->self.units > 0)
        return time_unaccounted(report->rows.items, at) - placed > figure_value(row->self) / 2;
    if (lost->row.self.units == row->self.units && row->percent.units > 0)
        return false;
    struct lost_row other = {*row,
                             row->function == NONE
                                 ? SIZE_MAX
                                 : gprof_index_rank(report, gprof_function(report, row->function))};
    return by_order(lost, &other) < 0;
}

static void add_restored(struct report *report, struct lost_row *lost, uint32_t line)
{
    lost->row.line = line;
    journal_say(report->journal, CODE_ROW_RESTORED, line,
                "the flat row of '%s' was lost; restored from the call graph",
                journal_quote(report->journal, lost->row.name));
}

/* With the time of other rows in it too, nothing shows where in a gap these lie. */
static bool fills_gap(const struct report *report, const struct lost_row *lost, size_t count,
                      size_t at)
{
    double placed = 0;
    size_t rows = 0;
    for (; rows < count && comes_before(report, &lost[rows], at, placed); rows++)
        placed += figure_value(lost[rows].row.self);
    return time_unaccounted(report->rows.items, at) - placed < GPROF_SLACK * (double)(rows + 2) ||
           !figure_known(report->rows.items[at].cumulative);
}

/* Returns how many are left over because they would extend an excerpt. */
static size_t merge(struct report *report, struct lost_row *lost, size_t count)
{
    VECTOR(struct flat_row) merged = {0};
    /* One row short of a report that has its index is a gap, even at the table's edge. */
    bool fills_edges = count == 1 && gprof_function(report, lost->row.function)->cell != NONE;
    size_t next = 0, left_over = 0;
    for (size_t at = 0; at <= report->rows.count; at++) {
        bool is_end = at == report->rows.count;
        bool is_filled = is_end || fills_gap(report, lost + next, count - next, at);
        for (double placed = 0;
             next < count && (is_end || comes_before(report, &lost[next], at, placed)); next++) {
            double time = figure_value(lost[next].row.self);
            bool has_room =
                is_end ||
                time_unaccounted(report->rows.items, at) - placed + GPROF_ROUNDING >= time;
            if (((at == 0 || is_end) && !fills_edges) || !has_room || !is_filled) {
                left_over++;
                continue;
            }
            add_restored(report, &lost[next],
                         at ? report->rows.items[at - 1].line : report->flat_line);
            placed += time;
            PUSH(report->arena, merged, lost[next].row);
        }
        if (!is_end)
            PUSH(report->arena, merged, report->rows.items[at]);
    }
    RELEASE(report->arena, report->rows);
    memcpy(&report->rows, &merged, sizeof merged);
    for (uint32_t i = 0; i < report->rows.count; i++)
        if (report->rows.items[i].function != NONE)
            gprof_function(report, report->rows.items[i].function)->row = i;
    return left_over;
}

/* A row that has no calls where its entry has some has lost its last three cells. */
static bool reopen_blank_cells(struct report *report)
{
    bool all_linked = true;
    FOR_EACH (struct flat_row, row, report->rows) {
        bool is_blank = row->calls.state == FIGURE_ABSENT;
        const struct graph_line *primary = is_blank ? gprof_primary(report, row->function) : NULL;
        all_linked &= row->function != NONE || is_blank;
        if (primary && figure_is_positive(primary->count)) {
            row->calls = figure_unknown(0);
            row->self_per_call = row->total_per_call = figure_unknown(2);
        }
    }
    return all_linked;
}

void gprof_restore_rows(struct report *report)
{
    bool all_linked = reopen_blank_cells(report);
    VECTOR(struct lost_row) lost = {0};
    for (uint32_t i = 0; report->has_flat && i < report->functions.count; i++) {
        const struct function *function = &report->functions.items[i];
        bool is_indexed = function->cell != NONE && function->primary;
        if (function->row == NONE && !function->is_whole &&
            (is_indexed || gprof_is_listed(report, function)))
            PUSH(report->arena, lost, make_row(report, i));
    }
    SORT(lost, by_order);
    /* gprof -p and -P leave functions out, and take their time from the call graph too. */
    bool are_idle =
        lost.count && lost.items->row.self.units == 0 && all_linked && gprof_rows_cover_all(report);
    report->idle_rows = are_idle ? lost.count : 0;
    report->lost_rows = lost.count -= report->idle_rows;
    /* A row that the graph does not know may be the lost one, under a damaged name. */
    if (lost.count && all_linked && !report->is_filtered &&
        !report->journal->policy->keep_numbers &&
        journal_allows(report->journal, CODE_ROW_RESTORED))
        report->lost_rows = merge(report, lost.items, lost.count);
    report->flat_is_complete =
        report->lost_rows == 0 && (report->entries.count > 0 || gprof_rows_cover_all(report));
    RELEASE(report->arena, lost);
}

void gprof_report_lost_rows(struct report *report)
{
    if (report->idle_rows)
        journal_say(report->journal, CODE_FILTERED, report->flat_line,
                    "the flat profile leaves out %zu function%s with no time", report->idle_rows,
                    report->idle_rows == 1 ? "" : "s");
    if (report->lost_rows && !report->is_filtered)
        journal_say(report->journal, CODE_MISSING,
                    report->rows.count ? LAST(report->rows).line : report->flat_line,
                    "the flat profile lacks %zu of the call graph's functions", report->lost_rows);
}
