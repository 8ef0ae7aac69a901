/* Has a format read one item, and enters it in the ledger with the marks around it. */
#include "table/finder.h"

/* The ledger's last entry, if it is an author's mark just before the cursor. */
static struct ledger_entry *mark_before(const struct finder *finder, const struct cursor *at)
{
    const struct ledger *ledger = &finder->findings->ledger;
    struct ledger_entry *entry = ledger->count ? &LAST(*ledger) : NULL;
    if (!entry || entry->line != at->line || entry->fate == FATE_READ ||
        entry->text.length > LONGEST_MARK ||
        entry->text.text != span_trim_left(line_text(at->line)).text)
        return NULL;
    bool is_word = is_letter(span_last(entry->text)) && span_last(entry->text) >= 'a';
    return is_word || span_find(entry->text, "::") || finder_follows_cell(at) ? NULL : entry;
}

void finder_prepare(struct finder *finder, struct finding *finding, const struct cursor *at)
{
    struct profile *profile = &finding->profile;
    const struct ledger *ledger = profile->ledger;
    size_t between = profile->last ? ledger->count - profile->end_entry : 0;
    bool is_marked = (between || !profile->last) && !profile->is_flowed && mark_before(finder, at);
    bool has_remark = between && ledger->items[profile->end_entry].row &&
                      ledger->items[profile->end_entry].line != at->line;
    profile->after_text = between > (size_t)is_marked + has_remark;
    profile->starts_line = is_marked || cursor_starts_line(at);
    profile->after_blank = profile->last && at->line > profile->last + 1 &&
                           line_is_blank(at->line - 1) && profile->starts_line;
    profile->ends_in_row = false;
    profile->journal->profile = finding->serial;
}

void finder_record(struct finder *finder, struct profile *profile, const struct cursor *start,
                   const struct cursor *end, enum reading reading)
{
    struct ledger *ledger = profile->ledger;
    if (!profile->last) {
        profile->first = start->line;
        profile->first_line = start->line->number;
        profile->first_entry = profile->end_entry = ledger->count;
    }
    if (!profile->last || profile->end_entry < ledger->count) {
        struct ledger_entry *mark = profile->starts_line ? mark_before(finder, start) : NULL;
        if (mark)
            mark->row = profile_open_row(profile);
        for (size_t i = profile->end_entry; i < ledger->count; i++)
            ledger->items[i].in_table = reading == READ_ROW;
        ledger_read(finder->arena, ledger, start);
        profile->end_entry = ledger->count;
    }
    if (profile->ends_in_row && !profile->starts_line) {
        profile->is_flowed = true;
        journal_note(profile->journal, CODE_SPLIT, profile->row_line);
    }
    profile->last = end->line;
    profile->first_line = MIN(profile->first_line, (size_t)start->line->number);
    profile->last_line = MAX(profile->last_line, (size_t)end->line->number);
}

enum reading finder_read_item(struct finder *finder, struct finding *finding, struct cursor *at)
{
    struct cursor start = *at;
    bool ends_in_row = finding->profile.ends_in_row;
    finder_prepare(finder, finding, at);
    enum reading reading = finding->profile.format->read(&finding->profile, at);
    if (has_read(reading))
        finder_record(finder, &finding->profile, &start, at, reading);
    else
        finding->profile.ends_in_row = ends_in_row;
    return reading;
}
