/* Groups the call graph's lines into entries. Only a line's side of the primary tells its role. */
#include "formats/gprof/report.h"

static struct graph_lines slice(struct graph_line *first, const struct graph_line *end)
{
    return (struct graph_lines){first, (size_t)(end - first)};
}

/* Where hyphens were, an author may leave an empty line. NULL unless there is just one. */
static struct graph_line *only_line_after_gap(struct graph_line *first, struct graph_line *last)
{
    struct graph_line *found = NULL;
    for (struct graph_line *line = first; line <= last; line++) {
        if (line->gap != GAP_NONE && found)
            return NULL;
        found = line->gap != GAP_NONE ? line : found;
    }
    return first < last ? found : NULL;
}

/*
 * With the hyphens between two entries lost, finds the first parent of the second: its parents'
 * counts add up to its calls.
 */
static struct graph_line *find_first_parent(struct report *report, struct graph_line *earliest,
                                            struct graph_line *primary)
{
    struct graph_line *first = only_line_after_gap(earliest, primary);
    if (first) {
        journal_note(report->journal, CODE_SEPARATOR, first->line);
        return first;
    }
    first = primary;
    double wanted = primary->is_whole ? 0 : figure_value(primary->count), found = 0;
    bool recurs = primary->joiner == '+' && !primary->is_whole;
    for (; first > earliest && !first->after_spontaneous && found < wanted; first--) {
        const struct graph_line *line = first - 1;
        if (gprof_is_no_caller(line, primary))
            break;
        found += gprof_calls_itself(line, primary) ? 0 : figure_value(line->count);
    }
    if (recurs && first > earliest && !first->after_spontaneous &&
        gprof_calls_itself(first - 1, primary))
        first--;
    if (found != wanted && earliest < primary && !first->after_seam) {
        journal_say(report->journal, CODE_JOIN_GUESSED, primary->line,
                    "the hyphens before this entry are lost, and where it starts is a guess");
        /* What is left to the entry above may not be its own. */
        earliest->after_cut |= earliest < first;
    }
    journal_note(report->journal, CODE_SEPARATOR, first->line);
    return first;
}

bool entry_is_spliced(const struct entry *entry)
{
    for (size_t i = 1; i < entry_length(entry); i++)
        if (entry_line(entry, i)->after_cut)
            return true;
    return false;
}

/* gprof itself skips the numbers of mcount and its kin, but then names them nowhere. */
static bool skips_entry(const struct report *report, const struct entry *upper)
{
    uint32_t above = upper->primary ? upper->primary->tag : 0,
             below = upper[1].primary ? upper[1].primary->tag : 0;
    return above && below > above + 1 &&
           (map_get(&report->by_tag, above + 1) != NONE ||
            map_get(&report->by_tag, below - 1) != NONE);
}

bool gprof_may_be_astray(const struct report *report, const struct graph_line *line)
{
    const struct entry *entry = &report->entries.items[line->entry];
    return (line->role != LINE_CHILD && entry > report->entries.items &&
            skips_entry(report, entry - 1)) ||
           (line->role != LINE_PARENT && entry < &LAST(report->entries) &&
            skips_entry(report, entry));
}

static void assign_roles(struct entry *entry, uint32_t index)
{
    for (size_t i = 0; i < entry_length(entry); i++) {
        struct graph_line *line = entry_line(entry, i);
        line->entry = index;
        if (i > entry->parents.count)
            line->role = LINE_CHILD;
        entry->is_spontaneous |= line->after_spontaneous && i <= entry->parents.count;
    }
}

/* Where the lines that start at `first` end: at hyphens, or where the next entry must begin. */
static struct graph_line *find_end(struct report *report, struct graph_line *first,
                                   struct graph_line **primary)
{
    struct graph_line *end = report->lines.items + report->lines.count, *line = first;
    for (*primary = NULL; line < end && (line == first || !line->after_rule); line++) {
        if (line->role == LINE_PRIMARY && *primary)
            return find_first_parent(report, *primary + 1, line);
        if (line->role == LINE_PRIMARY)
            *primary = line;
    }
    return line;
}

static bool has_its_callers(const struct entry *entry)
{
    const struct graph_line *own = entry->primary;
    double calls = 0;
    FOR_EACH (const struct graph_line, parent, entry->parents) {
        if (!figure_known(parent->count))
            return true;
        calls += gprof_calls_itself(parent, own) ? 0 : figure_value(parent->count);
    }
    return own->is_whole || own->count.state == FIGURE_UNKNOWN || calls == figure_value(own->count);
}

/* grep leaves out hyphens and callers alike, so lines land beside another primary line. */
static void mark_grepped_entries(struct report *report)
{
    FOR_EACH (struct entry, entry, report->entries)
        if (entry->children.count && !has_its_callers(entry))
            entry->children.items->after_cut = true;
}

void gprof_form_entries(struct report *report)
{
    /* The reader made one entry for each primary line. Those that have lost theirs go between. */
    size_t lost = report->groups_without_primary + !report->group_has_primary, read = lost;
    if (report->lines.count == 0)
        return;
    RESERVE(report->arena, report->entries, report->entries.count + lost + 1);
    struct entry *entries = report->entries.items;
    memmove(entries + lost, entries, report->entries.count * sizeof *entries);
    report->entries.count = 0;
    bool lacks_hyphens = false;
    for (size_t done = 0; done < report->lines.count;) {
        struct graph_line *first = &report->lines.items[done], *primary;
        struct graph_line *end = find_end(report, first, &primary);
        struct entry *entry = &entries[report->entries.count];
        *entry = primary ? entries[read++] : (struct entry){.percent = figure_unknown(1)};
        entry->primary = primary;
        entry->parents = slice(first, primary ? primary : end);
        entry->children = slice(primary ? primary + 1 : end, end);
        done += (size_t)(end - first);
        lacks_hyphens |= done < report->lines.count && !end->after_rule;
        entry->is_closed = done < report->lines.count || report->after_rule;
        assign_roles(entry, (uint32_t)report->entries.count++);
    }
    if (lacks_hyphens || report->has_split_entry)
        mark_grepped_entries(report);
}
