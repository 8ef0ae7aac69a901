/* Decides whether a heading or a row belongs to the flat profile being read. */
#include "formats/gprof/step.h"
#include "model/interval.h"

enum {
    ROWS_AHEAD = 20 /* on each side of repeated titles, among which a name is looked for */
};

bool gprof_enter_flat(struct report *report, const struct cursor *at)
{
    if (report->section == IN_FLAT)
        return true;
    if (report->has_index || (report->has_graph && report->has_flat))
        return false;
    report->flat_line = at->line->number;
    report->flat_start = position_of(at);
    report->tables_are_apart = report->profile->after_text;
    report->has_flat = true;
    report->section = IN_FLAT;
    return true;
}

static bool names_listed_row(const struct report *report, struct cursor at)
{
    struct item item;
    for (unsigned rows = 0; rows < ROWS_AHEAD; rows++) {
        struct span name = span_trim(cursor_rest(&at));
        for (size_t i = 0; i < MIN(report->rows.count, ROWS_AHEAD); i++)
            if (span_equal(name, report->rows.items[report->rows.count - 1 - i].name))
                return true;
        if (!cursor_next_line(&at, 0) || gprof_item(&at, &item) != ITEM_FLAT_ROW)
            break;
    }
    return false;
}

/* Under titles that are typed again, is the next row one from further down the same table? */
static bool table_goes_on(const struct step *step)
{
    struct cursor at = step->at;
    struct item item = step->item;
    for (unsigned lines = 0; lines < 2 && item.kind == ITEM_FLAT_HEADER && cursor_advance(&at);
         lines++)
        gprof_item(&at, &item);
    if (step->report->section != IN_FLAT || item.kind != ITEM_FLAT_ROW)
        return false;
    const struct flat_row *above = &LAST(step->report->rows);
    struct figure cumulative = item.run.cells[1].value, self = item.run.cells[2].value;
    return figure_is_positive(self) && figure_is_positive(above->cumulative) &&
           figure_value(self) <= figure_value(above->self) && !figure_same(self, cumulative) &&
           !names_listed_row(step->report, at) &&
           interval_of(cumulative).high >=
               interval_sum(interval_of(above->cumulative), interval_of(self)).low &&
           intervals_meet(interval_of_total(self, item.run.cells[0].value),
                          interval_of_total(above->self, above->percent));
}

enum reading step_take_flat_heading(struct step *step)
{
    struct report *report = step->report;
    const struct item *item = &step->item;
    unsigned heading = item->kind == ITEM_FLAT_TITLE    ? SAW_FLAT_TITLE
                       : item->kind == ITEM_FLAT_HEADER ? SAW_FLAT_HEADER
                       : item->kind == ITEM_PERIOD      ? SAW_PERIOD
                                                        : 0;
    if (heading == SAW_FLAT_TITLE &&
        !step_announces(step->at, ITEM_FLAT_ROW, ITEM_PERIOD, ITEM_FLAT_HEADER))
        return READ_NOTHING;
    if (!heading && (report->section != IN_FLAT || report->rows.count))
        return step_announces(step->at, ITEM_FLAT_ROW, ITEM_FLAT_HEADER, ITEM_FLAT_HEADER) &&
                       report->rows.count
                   ? READ_ANOTHER
                   : READ_NOTHING;
    if (heading == SAW_FLAT_HEADER && report->rows.count && table_goes_on(step))
        return READ_OPENING;
    /* The header has two lines, which other text may have come between. */
    bool is_repeated = heading && heading != SAW_FLAT_HEADER &&
                       (report->headings & (SAW_GRAPH_TITLE - 1)) >= heading;
    if (report->rows.count || is_repeated || !gprof_enter_flat(report, &step->start))
        return READ_ANOTHER;
    report->headings |= heading;
    report->has_no_time |= !heading;
    report->unit = heading == SAW_FLAT_HEADER && item->unit ? item->unit : report->unit;
    report->dimension = item->dimension.length ? item->dimension : report->dimension;
    report->unit_text = heading == SAW_FLAT_HEADER ? item->word : report->unit_text;
    if (heading == SAW_PERIOD) {
        struct figure_text text;
        report->period = item->run.cells[0].value;
        report->period_text = item->run.style && !span_find(item->word, "e-")
                                  ? arena_copy(report->arena, figure_format(report->period, &text))
                                  : item->word;
    }
    return READ_OPENING;
}

static bool flat_row_follows(struct cursor at)
{
    struct item item;
    return cursor_next_line(&at, 0) && gprof_item(&at, &item) == ITEM_FLAT_ROW;
}

/* Of this table, or of the next run's, which a sentence leads into. */
static bool may_be_top_row(const struct step *step)
{
    return step->report->section != IN_FLAT || step->report->rows.count == 0 ||
           (step_is_glued(step) && flat_row_follows(step->at));
}

/* An author's row for the rest, or for the sum of all above, which no one function's could be. */
static bool sums_other_rows(const struct step *step)
{
    const struct report *report = step->report;
    const struct cell *cells = step->item.run.cells;
    struct span text = span_trim(cursor_rest(&step->at));
    /* The count of "12 other functions" passes for calls. */
    if (step->item.run.count == 4)
        return report->short_rows == 0 && span_count_words(text) > 1 &&
               layout_names_remainder(text);
    return step->item.run.count == 3 &&
           (layout_names_remainder(text) ||
            (report->rows.count > 1 && (span_is_folded(text, "total") || span_is(text, "Sum")) &&
             figure_same(cells[1].value, cells[2].value) && cells[2].value.units > 0 &&
             figure_value(cells[2].value) >= figure_value(LAST(report->rows).cumulative) &&
             figure_value(cells[2].value) > figure_value(report->rows.items->self) &&
             (profile_gap(report->profile) != GAP_TEXT ||
              figure_same(cells[2].value, LAST(report->rows).cumulative)) &&
             figure_value(cells[0].value) >= 99));
}

/* Under times such as "0.30", whole numbers need titles to vouch for them, and a percentage. */
static bool has_other_numbers(const struct step *step)
{
    const struct report *report = step->report;
    if (report->rows.count == 0 || (report->profile->has_heading &&
                                    figure_value(step->item.run.cells[0].value) <= LARGEST_PERCENT))
        return false;
    for (unsigned i = 0; i < step->item.run.count; i++)
        if (figure_known(step->item.run.cells[i].value) &&
            step->item.run.cells[i].value.decimals == LAST(report->rows).self.decimals)
            return false;
    return true;
}

/* A few numbers from several lines, far below the table, have to prove themselves alone. */
static bool is_scattered(const struct step *step)
{
    const struct profile *profile = step->report->profile;
    return step->report->rows.count && profile->after_text && step->at.line != step->start.line &&
           step->item.run.count < MOST_CELLS && !profile_is_near(profile, step->start.line);
}

enum reading step_take_flat_row(struct step *step)
{
    struct report *report = step->report;
    const struct profile *profile = report->profile;
    struct figure values[VALUE_ROLES];
    struct flat_row row;
    /* The titles vouch for a row whose decimals the author changed, wherever it stands. */
    bool is_whole = step->item.run.count == MOST_CELLS || step->item.run.count == 3;
    bool is_in_table = (report->section == IN_FLAT &&
                        (!profile->after_text || (is_whole && profile->has_heading &&
                                                  profile_is_near(profile, step->start.line)))) ||
                       (profile->sibling && report->section != IN_GRAPH);
    if (step->item.kind != ITEM_FLAT_ROW &&
        !(step->starts_line && !has_other_numbers(step) &&
          (is_in_table || (step->item.run.count > 2 && step->at.line == step->start.line &&
                           flat_row_follows(step->at)))))
        return READ_NOTHING;
    if (is_scattered(step))
        return READ_ANOTHER;
    if (is_in_table && sums_other_rows(step)) {
        step->at.at = step->at.end;
        journal_note(report->journal, CODE_PAGE_TEXT, step->line);
        return READ_ROW;
    }
    if (!gprof_read_flat_row(report, &step->item, &step->at, values, &row) ||
        !step_stands_as_row(step, may_be_top_row(step)))
        return READ_NOTHING;
    if (report->rows.count && profile_table_has_ended(profile, step->start.line))
        return READ_ANOTHER;
    bool is_apart = profile_gap(profile) != GAP_NONE;
    if ((report->section == IN_GRAPH && !is_apart && !report->is_bsd) ||
        !gprof_enter_flat(report, &step->start))
        return is_apart ? READ_ANOTHER : READ_NOTHING;
    gprof_add_flat_row(report, values, row, &step->start);
    return report->rows.count > 1 ? READ_ROW : READ_OPENING;
}
