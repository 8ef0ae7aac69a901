/* Parts the lines on the two sides of the author's words, unless they are one entry's. */
#include "formats/gprof/report.h"

#include <math.h>

enum {
    MOST_CHILDREN = 100 /* that are looked through */
};

static double time_of(const struct graph_line *line)
{
    return figure_value(line->self) + figure_value(line->children);
}

static bool has_share(struct figure part, struct figure whole, double share)
{
    return !figure_known(part) || !figure_known(whole) ||
           fabs(figure_value(part) - share * figure_value(whole)) <= GPROF_ROUNDING;
}

bool gprof_is_no_caller(const struct graph_line *line, const struct graph_line *primary)
{
    if (line->joiner != '/' || gprof_calls_itself(line, primary))
        return line->joiner == '/';
    if (primary->cycle || !figure_same(line->second, primary->count))
        return !primary->cycle;
    double share = figure_value(line->count) / MAX(figure_value(line->second), 1);
    if (figure_same(line->count, line->second) && figure_known(line->self) &&
        figure_known(primary->self) && !figure_same(line->self, primary->self))
        return true;
    /* One time could have a wrong digit, but a seam is the likelier cause. */
    int misfits = !has_share(line->self, primary->self, share) +
                  !has_share(line->children, primary->children, share);
    return figure_known(line->count) && misfits + primary->after_seam > 1;
}

/* The children that an entry has so far. */
struct family {
    const struct graph_line *primary;
    double time;
    size_t count;
};

/* The time of the entry's children that these lack; 0 if it is within their rounding. */
static double time_left(const struct family *family)
{
    double left = figure_value(family->primary->children) - family->time;
    return fabs(left) <= GPROF_ROUNDING * (double)family->count ? 0 : left;
}

static void adopt(struct family *family, const struct graph_line *line)
{
    family->time += time_of(line);
    family->count++;
}

static bool is_child_already(const struct graph_line *primary, const struct graph_line *line)
{
    for (const struct graph_line *above = line - 1;
         above > primary && line - above <= MOST_CHILDREN; above--)
        if (line->tag && above->tag == line->tag && figure_same(above->count, line->count))
            return true;
    return false;
}

/*
 * Lines under an aside are children if the entry has room for them. Under a paragraph they must
 * also make up its time, be of its cycle, or lead on to its hyphens.
 */
static bool are_children(const struct report *report, struct family family,
                         const struct graph_line *first)
{
    const struct graph_line *end = report->lines.items + report->lines.count, *line = first;
    bool has_times = !family.primary->cycle && figure_known(family.primary->children);
    bool was_whole = time_left(&family) == 0;
    adopt(&family, line);
    bool is_member = figure_known(first->self) && !first->joiner && figure_known(first->count);
    if ((is_member && !family.primary->is_whole) || (has_times && time_left(&family) < 0) ||
        is_child_already(family.primary, first))
        return false;
    if (!first->after_blank || (first->cycle && first->cycle == family.primary->cycle))
        return true;
    for (line++; line < end && !line->after_rule && line->role != LINE_PRIMARY; line++) {
        if (line - first > MOST_CHILDREN)
            return true;
        adopt(&family, line);
    }
    return line < end || report->after_rule || (has_times && !was_whole && time_left(&family) == 0);
}

static bool starts_another_entry(const struct report *report, const struct family *family,
                                 const struct graph_line *line)
{
    if (line->role == LINE_PRIMARY)
        return !family->primary && line->after_seam && gprof_is_no_caller(line - 1, line);
    return family->primary && line->gap == GAP_TEXT && !are_children(report, *family, line);
}

void gprof_part_at_seams(struct report *report)
{
    struct family family = {0};
    for (size_t i = 0; report->has_seam_in_graph && i < report->lines.count; i++) {
        struct graph_line *line = &report->lines.items[i];
        if (i > 0 && !line->after_rule && starts_another_entry(report, &family, line)) {
            line->after_rule = report->has_split_entry = true;
            journal_note(report->journal, CODE_SEPARATOR, line->line);
        }
        if (line->after_rule || line->role == LINE_PRIMARY)
            family = (struct family){.primary = line->role == LINE_PRIMARY ? line : NULL};
        else
            adopt(&family, line);
    }
}
