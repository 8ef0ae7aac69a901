/*
 * Finds the profiles among prose and code. Each line is tried as the start of an author's table.
 * Otherwise each word is offered to the profile being read, and then to the other formats. Rows
 * that turn out to be a lookalike, or several runs, are gone over once more with that knowledge.
 */
#include "table/finder.h"

/* Another format interrupts a profile only with something that is a profile too. */
static bool proves_itself(struct finder *finder, struct finding *trial, struct cursor *at)
{
    for (struct cursor next = *at; (cursor_on_word(&next) || cursor_next_line(&next, 8)) &&
                                   !finder_starts_listing(finder, &next) &&
                                   has_read(finder_read_item(finder, trial, &next));)
        *at = next;
    return trial->profile.format->judge(&trial->profile) != VERDICT_LOOKALIKE;
}

static bool open_profile(struct finder *finder, size_t index, bool is_at_cut)
{
    struct cursor at = finder->at, head = at;
    struct ledger *ledger = &finder->findings->ledger;
    size_t entries = ledger->count, notes = finder->findings->journal->entries.count;
    bool may_be_cut_row = (is_digit(span_at(cursor_rest(&at), *at.at == '-')) || *at.at == '?') &&
                          cursor_starts_line(&at);
    if ((finder->current && finder->format == index) || !is_untried(finder, index) ||
        !(is_at_cut || may_be_cut_row || format_at(finder, index)->recognise(&head)))
        return false;
    struct finding *trial = finder_blank_finding(finder, index, is_at_cut);
    if (!has_read(finder_read_item(finder, trial, &at))) {
        /* Its number is free again, unless the journal has used it. */
        finder->findings->serials -= finder->findings->journal->entries.count == notes;
        return false;
    }
    if (finder->current && finding_is_sure(finder->current) && !proves_itself(finder, trial, &at)) {
        finder->candidates[index].tried = position_of(&at);
        ledger->count = entries;
        return false;
    }
    if (!finder_close(finder)) {
        finder_open(finder, index);
        advance(finder, at, READ_OPENING);
    }
    return true;
}

static bool reaches_cut(struct finder *finder)
{
    size_t before = finder->next_cut;
    while (finder->next_cut < finder->cuts.count &&
           !position_is_before(position_of(&finder->at), finder->cuts.items[finder->next_cut]))
        finder->next_cut++;
    return finder->next_cut > before;
}

static bool is_second_word(struct cursor at)
{
    struct cursor first = cursor_at(at.line, at.line);
    cursor_word(&first);
    return cursor_on_word(&first) && first.at == at.at;
}

/* Offers what is here to the profile being read, and then to the other formats. */
static bool read_printed_item(struct finder *finder, bool is_at_cut)
{
    struct cursor at = finder->at;
    bool follows_cell = finder_follows_cell(&at);
    if ((follows_cell && is_second_word(at)) || finder_is_among_cells(&at))
        return false;
    enum reading reading =
        finder->current ? finder_read_item(finder, finder->current, &at) : READ_NOTHING;
    if (has_read(reading))
        advance(finder, at, reading);
    if (has_read(reading) || (reading == READ_ANOTHER && finder_close(finder)) ||
        (is_at_cut && open_profile(finder, finder->format, true)))
        return true;
    size_t formats = follows_cell ? 0 : finder->findings->grammar->count;
    for (size_t i = 0; i < formats; i++)
        if (open_profile(finder, i, false))
            return true;
    return false;
}

/* Straight under one of the profiler's own rows, no other table can start but at a cut. */
static bool is_under_row(const struct finder *finder)
{
    return finder->current && finder->in_rows && !finder->layout &&
           finder->current->profile.last + 1 == finder->at.line &&
           finder->current->profile.end_entry == finder->findings->ledger.count &&
           finder->next_cut == finder->cuts.count;
}

/* Returns false if nothing here is part of a profile. */
static bool read_here(struct finder *finder)
{
    struct finding *current = finder->current;
    bool is_at_cut = reaches_cut(finder);
    bool is_given_up = current && ((!is_close_to(&current->profile) && !finding_is_sure(current)) ||
                                   finder_is_in_other_table(finder));
    if ((is_at_cut || is_given_up) && finder_close(finder)) {
        finder->next_cut -= is_at_cut;
        return true;
    }
    if (finder->layout && finder->at.line > finder->layout->last_row)
        finder->layout = NULL;
    if (finder->layout)
        return cursor_starts_line(&finder->at) && is_untried(finder, finder->layout_format) &&
               finder_read_retyped_row(finder);
    uint32_t titled = finder_find_layout(finder, AT_TITLES);
    /* With no titles to say otherwise, the profiler's own form comes first. */
    if (titled != NONE && !finder->scratch->is_native)
        return finder_read_titles(finder, titled);
    bool is_listing = finder_starts_listing(finder, &finder->at);
    if (!is_listing && read_printed_item(finder, is_at_cut))
        return true;
    /* An author's ranks count up as line numbers do. */
    titled = titled == NONE ? finder_find_layout(finder, AT_FIRST_ROW) : titled;
    if (titled != NONE)
        return finder_read_titles(finder, titled);
    if (is_listing)
        finder_pass_listing(finder);
    return is_listing;
}

static bool is_far(const struct finder *finder)
{
    const struct line *line = finder->at.line, *last = finder->current
                                                           ? finder->current->profile.last
                                                       : finder->sibling ? finder->sibling->last
                                                                         : NULL;
    return !(last && line - last <= REGION_REACH) && !finder->layout &&
           !regions_hold(&finder->findings->regions, line);
}

static void find_all(struct finder *finder)
{
    const struct lines *lines = &finder->findings->lines;
    finder->at = cursor_at(lines->items, &LAST(*lines));
    finder->titles_end = lines->items;
    while (finder->findings->count <= MOST_PROFILES) {
        if (cursor_on_word(&finder->at)) {
            bool is_next_row = is_under_row(finder);
            if (!is_next_row && is_far(finder))
                finder_pass_line(finder);
            else if (!(is_next_row ? read_printed_item(finder, false) : read_here(finder)))
                finder_pass_text(finder);
            continue;
        }
        const struct line *next = finder->at.line < finder->at.last ? finder->at.line + 1 : NULL;
        if ((!next || (next->boundary && !finder_resumes_after(finder, next))) &&
            finder_close(finder))
            continue;
        if (!next)
            return;
        finder->at = cursor_at(next, finder->at.last);
    }
}

void find_profiles(struct findings *findings)
{
    if (findings->lines.count == 0)
        return;
    struct arena *arena = findings->journal->arena;
    struct finder finder = {findings, arena, .scratch = NEW(arena, struct layout)}, again = finder;
    find_all(&finder);
    /* A lone row under "Before" is a profile if a whole one follows under "After". */
    bool has_late_witness = false;
    for (size_t i = 0; i < findings->grammar->count; i++) {
        again.candidates[i].is_vouched_for = finder.candidates[i].is_vouched_for;
        has_late_witness |= finder.candidates[i].is_vouched_for && finder.candidates[i].was_doubted;
    }
    if (has_late_witness) {
        findings->count = findings->ledger.count = 0;
        again.scratch = finder.scratch;
        find_all(&again);
    }
    findings->journal->profile = PROFMEND_NO_PROFILE;
}
