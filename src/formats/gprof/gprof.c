/* gprof's row in the table of formats. */

#include "formats/gprof/items.h"

static void reconcile(struct profile *profile)
{
    struct report *report = profile->body;
    gprof_find_absent_columns(report);
    gprof_drop_quoted_lines(report);
    gprof_part_at_seams(report);
    gprof_form_entries(report);
    gprof_name_functions(report);
    gprof_link_rows(report);
    RELEASE(report->arena, report->name);
    gprof_settle_names(report);
    gprof_detect_filter(report);
    gprof_restore_primaries(report);
    gprof_restore_arcs(report);
    gprof_settle_leading_tags(report);
    gprof_restore_rows(report);
    gprof_check_numbers(report);
    gprof_mend_index(report);
    gprof_report_losses(report);
    profile->ends_in_blank = report->has_index && report->cells.count == 0;
}

static struct fingerprint fingerprint_of(struct span name, struct figure self, struct figure b,
                                         struct figure c)
{
    uint64_t facts = map_key(map_key((uint64_t)self.units, (uint64_t)b.units), (uint64_t)c.units);
    return (struct fingerprint){facts, name, .has_cost = self.units != 0};
}

static void add_with(struct arena *arena, struct fingerprints *rows, struct fingerprint print,
                     uint64_t fact)
{
    print.facts = map_key(print.facts, fact);
    PUSH(arena, *rows, print);
}

/* The same time with another share is of another run, unless the share is only rounded. */
static void add_flat_prints(struct arena *arena, struct fingerprints *rows,
                            struct fingerprint print, struct figure percent, bool is_near_top)
{
    uint64_t whole = (uint64_t)figure_value(percent);
    PUSH(arena, *rows, print);
    if (!figure_known(percent))
        return;
    add_with(arena, rows, print, percent.decimals == 2 ? (uint64_t)percent.units : ~whole);
    print.is_abridged = true;
    for (uint64_t up = 0; up <= 1 && is_near_top; up++)
        add_with(arena, rows, print, ~(whole + up));
}

static void fingerprint(const struct profile *profile, struct fingerprints *rows)
{
    const struct report *report = profile->body;
    FOR_EACH (const struct flat_row, row, report->rows) {
        bool is_near_top = row < report->rows.items + MOST_SUMMARIZED;
        const struct figure none = {0};
        struct fingerprint prints[] = {
            fingerprint_of(row->name, row->self, row->cumulative, row->calls),
            fingerprint_of(row->name, row->self, none, row->calls),
            fingerprint_of(row->name, row->self, none, none),
            fingerprint_of(row->name, none, none, row->calls),
            fingerprint_of(row->name, none, none, none)};
        for (size_t i = 0; i < (is_near_top && row->self.units ? COUNT_OF(prints) : 1); i++) {
            prints[i].is_abridged = i > 0;
            prints[i].has_cost =
                row->self.units || (!figure_known(row->self) && row->percent.units);
            prints[i].is_telling = i == 0 && row->self.units && figure_known(row->cumulative);
            add_flat_prints(profile->arena, rows, prints[i], row->percent, is_near_top);
        }
    }
    FOR_EACH (const struct graph_line, line, report->lines) {
        PUSH(profile->arena, *rows,
             fingerprint_of(line->name, line->self, line->children, line->count));
        LAST(*rows).facts = ~LAST(*rows).facts;
    }
}

static bool stands_apart(const struct profile *profile, const struct profile *previous)
{
    const struct report *report = profile->body, *before = previous ? previous->body : NULL;
    /* A flat profile and a call graph join in either order, if their facts agree. */
    if (report->has_flat)
        return !before || before->has_flat || before->has_index;
    return before && (before->has_graph || before->has_index);
}

static const char *explain_binary(struct span bytes)
{
    return span_has_prefix(bytes, SPAN("gmon\x01\0\0\0")) ||
                   span_has_prefix(bytes, SPAN("gmon\0\0\0\x01"))
               ? "this is a binary gmon.out, not a report; run 'gprof PROGRAM gmon.out' and give "
                 "profmend what that prints"
               : NULL;
}

static const char *const keys[] = {"Flat profile:", "ularity:", NULL};

const struct format gprof_format = {
    .body_size = sizeof(struct report),
    .schema = &gprof_flat_schema,
    .anchor_words = gprof_anchor_words,
    .anchor_row = gprof_anchor_row,
    .keys = keys,
    .puts_space = gprof_puts_space,
    .explain_binary = explain_binary,
    .recognise = gprof_recognise,
    .continues_table = gprof_continues_table,
    .resembles_row = gprof_resembles_row,
    .read = gprof_read,
    .resumes = gprof_resumes,
    .take_layout = gprof_take_layout,
    .take_row = gprof_take_row,
    .judge = gprof_judge,
    .find_cuts = gprof_find_cuts,
    .reconcile = reconcile,
    .fingerprint = fingerprint,
    .write = gprof_write,
    .stands_apart = stands_apart,
    .describe = gprof_describe,
    .describe_arcs = gprof_describe_arcs,
    .write_details = gprof_write_details,
};
