/* Checks a report's rows against their order, their total, their threshold and their twins. */
#include "annotate/tally.h"
#include "base/map.h"

static void check_order(const struct tally *tally)
{
    if (!tally->is_sorted || !tally->section->has_header || tally->has_negatives)
        return;
    FOR_EACH (const struct row, row, tally->section->rows) {
        const struct row *above =
            tally_counts_row(tally, row) ? tally_neighbour(tally, row, -1) : NULL;
        if (above && figure_known(tally_cost(tally, row)->count) &&
            tally_cost(tally, row)->count.units > tally_cost(tally, above)->count.units)
            journal_say(tally->listing->journal, CODE_DISAGREE, row->line,
                        "the row is larger than the one above it; both are kept");
    }
}

static void check_sum(const struct tally *tally)
{
    struct journal *journal = tally->listing->journal;
    const struct section *table = tally->section;
    if (tally->threshold == 0 || tally->listing->costs == COSTS_INCLUSIVE || tally->has_negatives)
        return;
    uint32_t line = table->rows.count ? LAST(table->rows).line : table->line;
    double total = count_of(tally->total),
           slack = tally->threshold == 1 && !tally->is_whole ? 16 : 0.001;
    struct span thresholds = annotate_setting(tally->listing, "Thresholds:");
    if (tally->sum < total * tally->threshold - slack && !tally->lost)
        journal_say(journal, CODE_THRESHOLD, line,
                    "the rows stop short of the report's own %s%% threshold",
                    journal_quote(journal, span_next_word(&thresholds)));
    else if (tally->sum > total)
        journal_say(journal, CODE_DISAGREE, line,
                    "the rows add up to more than the total; all are kept");
}

static void report_lost_counts(const struct listing *listing, const struct section *section)
{
    FOR_EACH (const struct row, row, section->rows) {
        bool has_lost = false;
        for (size_t column = 0; row_has_costs(row) && column < section->column_count; column++)
            has_lost |= row_costs(section, row)[column].count.state == FIGURE_UNKNOWN;
        if (has_lost)
            journal_add(listing->journal, CODE_CELL_UNKNOWN, row->line);
    }
}

static bool twins_agree(const struct section *table, const struct row *row, const struct row *twin)
{
    bool agrees =
        figure_same(annotate_split(row->text, true).calls, annotate_split(twin->text, true).calls);
    for (size_t column = 0; column < table->column_count; column++)
        agrees &=
            figure_same(row_costs(table, row)[column].count, row_costs(table, twin)[column].count);
    return agrees;
}

static uint64_t function_key(const struct row *row)
{
    struct location location = annotate_split(row->text, row_is_arc(row));
    return records_function_key(location.file, location.name);
}

/* An arc that is printed under both its ends has the same costs in both places. */
static void check_arcs(struct listing *listing, const struct section *table)
{
    const struct row *rows = table->rows.items;
    struct map seen = {0};
    for (size_t i = 0, function = 0; i < table->rows.count; i++) {
        if (rows[i].kind != ROW_CALLEE && function <= i)
            for (function = i;
                 function + 1 < table->rows.count && rows[function].kind == ROW_CALLER;)
                function++;
        if (!row_is_arc(&rows[i]) || rows[function].kind != ROW_FUNCTION)
            continue;
        uint64_t own = function_key(&rows[function]), other = function_key(&rows[i]);
        uint32_t *first =
            map_slot(listing->arena, &seen,
                     rows[i].kind == ROW_CALLER ? map_key(other, own) : map_key(own, other));
        const struct row *twin = *first == NONE ? NULL : &rows[*first];
        *first = (uint32_t)i;
        if (twin && twin->kind != rows[i].kind && !twins_agree(table, &rows[i], twin))
            journal_say(listing->journal, CODE_DISAGREE, rows[i].line,
                        "the call differs from its twin on line %u; both are kept", twin->line);
    }
    map_release(listing->arena, &seen);
}

void annotate_check_numbers(struct listing *listing)
{
    struct section *table = annotate_section(listing, SECTION_FUNCTIONS);
    listing->costs = listing->is_cachegrinds ? COSTS_SELF : COSTS_UNKNOWN;
    /* Any event may show it: the first can be one that only a few functions have. */
    for (size_t column = 0; table && !listing->is_cachegrinds && column < table->column_count;
         column++) {
        struct tally tally = tally_column(listing, table, column);
        enum costs costs = tally_judge_costs(&tally);
        listing->costs = MAX(listing->costs, costs);
    }
    if (table && table->is_tree)
        check_arcs(listing, table);
    FOR_EACH (struct section, section, listing->sections) {
        for (size_t column = 0; column < section->column_count; column++) {
            struct tally tally = tally_column(listing, section, column);
            tally_check_percentages(&tally);
            check_order(&tally);
            check_sum(&tally);
        }
        report_lost_counts(listing, section);
    }
}
