/*
 * Checks each percentage against its count and the total. A count and its percentage contradict
 * each other equally, so a third fact has to say which of them is wrong.
 */
#include "annotate/tally.h"

#include <math.h>
#include <stdio.h>

struct bounds {
    double low, high;
};

static double half_step(const struct cost *cost)
{
    return figure_step(cost->percent.value) * 0.500001;
}

static double true_percent(const struct tally *tally, const struct cost *cost)
{
    return count_of(tally->total) != 0 ? count_of(cost) * 100 / count_of(tally->total) : 0;
}

static bool is_lost(const struct tally *tally, const struct row *row)
{
    return row_has_costs(row) && tally_cost(tally, row)->count.state == FIGURE_UNKNOWN;
}

static bool contradicts_total(const struct tally *tally, const struct row *row)
{
    const struct cost *cost = row_has_costs(row) ? tally_cost(tally, row) : NULL;
    return cost && !is_lost(tally, row) && figure_known(cost->percent.value) &&
           fabs(percent_of(cost) - true_percent(tally, cost)) > half_step(cost);
}

static bool change(const struct tally *tally, const struct row *row, enum code code,
                   struct figure *figure, struct figure proper)
{
    struct journal *journal = tally->listing->journal;
    char what[300];
    snprintf(what, sizeof what, "the %s of '%s'", code == CODE_RECOMPUTED ? "percentage" : "count",
             journal_quote(journal, span_trim(row->text)));
    bool allowed = journal_change(journal, figure_known(*figure) ? code : CODE_FILLED, row->line,
                                  what, *figure, proper);
    *figure = allowed ? proper : *figure;
    return allowed;
}

static void recompute_percent(const struct tally *tally, const struct row *row)
{
    struct cost *cost = tally_cost(tally, row);
    double percent = true_percent(tally, cost);
    bool is_short =
        tally->listing->layout == LAYOUT_PYTHON || percent <= -9.995 || percent >= 99.995;
    struct figure proper = figure_round(fabs(percent), is_short ? 1 : 2);
    if (figure_known(proper) && change(tally, row, CODE_RECOMPUTED, &cost->percent.value, proper))
        cost->percent.is_negative = percent < 0;
}

/* The counts that the row's place in the order, the total and the threshold allow. */
static struct bounds allowed_counts(const struct tally *tally, const struct row *row)
{
    struct bounds bounds = {-INFINITY, INFINITY};
    if (tally->section->kind != SECTION_FUNCTIONS || !tally_counts_row(tally, row) ||
        tally->has_negatives)
        return bounds;
    const struct row *above = tally_neighbour(tally, row, -1),
                     *below = tally_neighbour(tally, row, 1);
    if (tally->is_sorted)
        bounds = (struct bounds){below ? count_of(tally_cost(tally, below)) : 0,
                                 above ? count_of(tally_cost(tally, above)) : INFINITY};
    if (tally->listing->costs == COSTS_SELF) {
        double left = count_of(tally->total) - (tally->sum - count_of(tally_cost(tally, row)));
        bounds.high = MIN(bounds.high, left);
        /* In a table that was cut short, this would blame a count for the rows that are gone. */
        if (tally->reaches_end && tally->lost == is_lost(tally, row))
            bounds.low = MAX(bounds.low, left - count_of(tally->total) * (1 - tally->threshold));
    }
    return bounds;
}

static void mend_cost(struct tally *tally, const struct row *row, bool is_alone)
{
    struct cost *cost = tally_cost(tally, row);
    struct bounds allowed = allowed_counts(tally, row), implied = allowed;
    double total = count_of(tally->total), count = count_of(cost);
    if (figure_known(cost->percent.value) && total > 0) {
        implied.low = MAX(allowed.low, (percent_of(cost) - half_step(cost)) * total / 100);
        implied.high = MIN(allowed.high, (percent_of(cost) + half_step(cost)) * total / 100);
    }
    implied = (struct bounds){ceil(implied.low), floor(implied.high)};
    bool is_known = figure_known(cost->count),
         count_fits = is_known && count >= allowed.low && count <= allowed.high;
    if (is_alone && count_fits && implied.low > implied.high) {
        recompute_percent(tally, row);
    } else if (is_alone && !count_fits && implied.low == implied.high && fabs(implied.low) < 9e15) {
        if (change(tally, row, CODE_CORRECTED, &cost->count, figure_round(implied.low, 0))) {
            tally->sum += tally_counts_row(tally, row) ? implied.low - count : 0;
            tally->lost -= !is_known;
        }
    } else if (is_known) {
        journal_say(tally->listing->journal, CODE_DISAGREE, row->line,
                    "the percentage does not follow from the count and the total; both are kept");
    }
}

/* The totals that all the percentages allow. */
static struct bounds implied_total(const struct tally *tally)
{
    struct bounds total = {0, INFINITY};
    FOR_EACH (const struct row, row, tally->section->rows) {
        const struct cost *cost = row_has_costs(row) ? tally_cost(tally, row) : NULL;
        if (!cost || !figure_known(cost->percent.value) || !figure_is_positive(cost->count) ||
            cost->percent.is_negative)
            continue;
        total.low = MAX(total.low, count_of(cost) * 100 / (percent_of(cost) + half_step(cost)));
        if (percent_of(cost) > half_step(cost))
            total.high =
                MIN(total.high, count_of(cost) * 100 / (percent_of(cost) - half_step(cost)));
    }
    return (struct bounds){ceil(total.low), floor(total.high)};
}

/* Several rows that disagree with the total but agree with each other put the blame on it. */
static bool mend_total(struct tally *tally)
{
    struct bounds total = implied_total(tally);
    if (total.low > total.high || tally->section->kind != SECTION_FUNCTIONS)
        return false;
    const struct row *row = tally->listing->sections.items->rows.items;
    if (tally->is_whole && !tally->lost && tally->listing->costs == COSTS_SELF &&
        tally->sum >= total.low && tally->sum <= total.high)
        total.low = total.high = tally->sum;
    if (total.low == total.high && total.low < 9e15)
        change(tally, row, CODE_CORRECTED, &tally->total->count, figure_round(total.low, 0));
    else
        journal_say(tally->listing->journal, CODE_DISAGREE, row->line,
                    "the percentages are of another total than this one; all are kept");
    return true;
}

void tally_check_percentages(struct tally *tally)
{
    if (!tally->total) {
        struct bounds total = implied_total(tally);
        if (total.low > total.high)
            journal_say(tally->listing->journal, CODE_DISAGREE, tally->section->line,
                        "no one total gives all these percentages; all are kept");
        return;
    }
    size_t failing = 0;
    FOR_EACH (const struct row, row, tally->section->rows)
        failing += contradicts_total(tally, row);
    if (failing > 1 && mend_total(tally))
        return;
    FOR_EACH (const struct row, row, tally->section->rows) {
        if (is_lost(tally, row))
            mend_cost(tally, row, failing == 0);
        else if (contradicts_total(tally, row) && tally->section->kind == SECTION_TOTALS)
            recompute_percent(tally, row);
        else if (contradicts_total(tally, row))
            mend_cost(tally, row, failing == 1 && !tally->lost);
    }
}
