/* Tells a report from which gprof's -n or -N took time, so that it is not "repaired". */
#include "formats/gprof/report.h"

#include <math.h>

static bool has_no_time(const struct graph_line *line)
{
    return figure_known(line->self) && figure_known(line->children) && line->self.units == 0 &&
           line->children.units == 0;
}

/* Is a caller's share of this time too much to be printed as 0.00? */
static bool share_would_show(const struct graph_line *parent, struct figure time)
{
    return figure_known(time) && figure_known(parent->count) && figure_known(parent->second) &&
           (figure_value(time) - 0.005) * (double)parent->count.units >
               0.005 * (double)parent->second.units;
}

/* A typo in an entry's time would make its callers look uncharged too. */
static bool percent_confirms_time(const struct report *report, const struct graph_line *primary)
{
    struct figure percent = report->entries.items[primary->entry].percent;
    double total = figure_value(report->granularity.total),
           time = figure_value(primary->self) + figure_value(primary->children);
    return percent.units > 0 &&
           (!(report->headings & SAW_GRANULARITY) ||
            fabs(figure_value(percent) / 100 * total - time) <= GPROF_ROUNDING + 0.0005 * total);
}

/* An entry that was only lost lies among the others, and the index lists it. */
static bool was_never_printed(const struct report *report, const struct graph_line *line)
{
    const struct function *function = gprof_function(report, line->function);
    return line->tag > report->entries.count ||
           (report->cells.count && function && function->cell == NONE);
}

/* Under -Nmain, "0.00 0.00 1/1 main [9]" calls a function with time, though main shows none. */
static bool has_uncharged_caller(const struct report *report)
{
    FOR_EACH (const struct entry, entry, report->entries) {
        const struct graph_line *callee =
            entry->primary ? gprof_charged_to(report, entry->primary) : NULL;
        if (!callee || !percent_confirms_time(report, callee))
            continue;
        FOR_EACH (const struct graph_line, parent, entry->parents) {
            if (parent->joiner != '/' || !has_no_time(parent) ||
                !(share_would_show(parent, callee->self) ||
                  share_would_show(parent, callee->children)))
                continue;
            const struct graph_line *caller = gprof_primary(report, parent->function);
            if (caller ? has_no_time(caller) : was_never_printed(report, parent))
                return true;
        }
    }
    return false;
}

/* There, a whole cycle has neither time nor a percentage, though a member has both. */
static bool has_uncharged_cycle(const struct report *report)
{
    FOR_EACH (const struct entry, entry, report->entries) {
        const struct graph_line *member = entry->primary;
        const struct graph_line *whole =
            member && member->cycle ? gprof_charged_to(report, member) : NULL;
        if (whole && has_no_time(whole) && !has_no_time(member) &&
            figure_known(report->entries.items[whole->entry].percent) &&
            report->entries.items[whole->entry].percent.units == 0 &&
            percent_confirms_time(report, member))
            return true;
    }
    return false;
}

/*
 * gprof -n and -N count only some functions' time in the call graph, and show it in no tag. The
 * graph is then whole and adds up, but to less than the flat profile, and nowhere to more.
 */
static bool graph_has_less_time(const struct report *report)
{
    if (report->rows.count == 0 || !(report->headings & SAW_GRANULARITY))
        return false;
    double total = figure_value(report->granularity.total), in_graph = 0, slack = 0.0101;
    double in_flat = figure_value(LAST(report->rows).cumulative);
    if (total >= in_flat - GPROF_SLACK)
        return false;
    bool has_less = false;
    FOR_EACH (const struct flat_row, row, report->rows) {
        const struct graph_line *primary = gprof_primary(report, row->function);
        double own = primary ? figure_value(primary->self) : 0;
        if (own > figure_value(row->self) + 0.0101)
            return false;
        in_graph += own;
        slack += primary && row->percent.units ? 0.005 : 0;
        has_less |= row->function != NONE && own < figure_value(row->self) - GPROF_SLACK;
        /* mcount and its kin are in no call graph. */
        in_flat -= row->function == NONE ? figure_value(row->self) : 0;
    }
    return has_less && total < in_flat - GPROF_SLACK && fabs(in_graph - total) <= slack;
}

void gprof_detect_filter(struct report *report)
{
    if (report->is_filtered)
        return;
    report->is_filtered =
        graph_has_less_time(report) || has_uncharged_caller(report) || has_uncharged_cycle(report);
    if (report->is_filtered)
        journal_say(report->journal, CODE_FILTERED, report->graph_line,
                    "the call graph counts only some functions' time");
}
