/* Judges the text that no grammar read: a remark, the page's own, or something that was lost. */
#include "table/find.h"

#include "table/resemblance.h"

enum {
    LONGEST_REMARK = 200,
    NARROWEST_CUT = 72, /* of a terminal or a mailer */
    MOST_QUOTABLE = 60, /* lines from the top of a profile */
    FARTHEST_STRAY = 8, /* lines from a profile to cells that may have been its row */
};

struct judge {
    struct findings *findings;
    struct journal *journal;
    bool keeps_context;
};

/* One word of code after a line that is wide enough to have been cut, or any after a full one. */
static bool may_end_name(const struct line *last, const struct ledger_entry *entry)
{
    return entry->line == last + 1 && last->length >= NARROWEST_CUT &&
           !is_one_of(span_last(line_text(last)), "]-.") && !span_has_any(entry->text, " `") &&
           !is_fence(entry->text) &&
           ((span_has_any(entry->text, "_()") && span_run(entry->text, "_") < entry->text.length) ||
            (last->length == TERMINAL &&
             span_run(entry->text, "abcdefghijklmnopqrstuvwxyz") == entry->text.length));
}

/* A word or two after a bare name could as well be the rest of it. */
static bool may_belong_to_name(const struct ledger_entry *entry)
{
    const char *start = entry->text.text;
    char first = *start;
    return start - entry->line->text >= 2 && start[-1] == ' ' && !is_one_of(start[-2], " \t)]") &&
           (is_alphanumeric(first) || first == '_') &&
           (entry->in_table || (first >= '_' && span_count_words(entry->text) < 3));
}

/* Does the text start with all the cells of this line? Those of idle rows are much alike. */
static bool starts_with_cells_of(struct span text, struct span line)
{
    size_t cells = 0;
    struct span word = span_next_word(&line);
    if (!is_one_of(span_at(word, 0), "123456789"))
        return false;
    for (; is_digit(span_at(word, 0)) || span_at(word, 0) == '('; word = span_next_word(&line)) {
        if (!span_equal(word, span_next_word(&text)))
            return false;
        cells++;
    }
    return cells > 1;
}

/* A sentence may repeat a row's numbers, and then nothing is lost. */
static bool quotes_row(const struct profile *profile, struct span text)
{
    if (!is_letter(span_at(text, 0)))
        return false;
    while (text.length && !is_digit(text.text[0]))
        text = span_from(text, 1);
    for (const struct line *line = profile->first;
         line <= profile->last && line - profile->first < MOST_QUOTABLE; line++)
        if (starts_with_cells_of(text, line_text(line)))
            return true;
    return false;
}

static void drop_row(struct judge *judge, struct ledger_entry *entry)
{
    entry->fate = FATE_BROKEN_ROW;
    journal_drop_row(judge->journal, entry->line->number, entry->text);
}

static void leave_unread(struct judge *judge, struct ledger_entry *entry, const char *why)
{
    entry->fate = FATE_UNREAD;
    journal_warn(judge->journal, CODE_UNREAD, entry->line->number, why, entry->text);
}

/* As in "60% in  solve" and "0.60 s  solve", where the name is rather the remark. */
static bool follows_unit_or_link(const struct ledger_entry *entry)
{
    struct span before = span_trim_right(span_between(entry->line->text, entry->text.text));
    return span_in_list(span_last_word(before),
                        "in at s ms us sec instr instrs instructions total");
}

static void take_remark(struct judge *judge, const struct profile *profile,
                        struct ledger_entry *entry)
{
    if (entry->fate != FATE_REMARK && (may_belong_to_name(entry) || follows_unit_or_link(entry)))
        journal_warn(judge->journal, CODE_NAME_DOUBTFUL, entry->line->number,
                     "may be part of the name before it; kept as a remark", entry->text);
    entry->fate = FATE_REMARK;
    ledger_add_remark(profile->arena, profile->ledger, entry->row,
                      span_from(entry->text, span_starts(entry->text, ", ") ? 2 : 0));
    journal_note(judge->journal, CODE_REMARK, entry->line->number);
}

/* The end of the sentence or comment that quoted a row says nothing about it, nor does the sentence
 * or the heading that a whole table ran into. */
static bool ends_quotation(const struct profile *profile, struct span text)
{
    bool is_capital = text.text[0] >= 'A' && text.text[0] <= 'Z';
    bool is_sentence = is_capital || (is_letter(text.text[0]) && span_count_words(text) > 3);
    bool is_pages = (is_sentence && (resembles_prose(text) || span_last(text) == ':')) ||
                    is_fence(text) || symbol_is_east_asian(text);
    return span_run(text, ".,;\"") == text.length || span_in_list(text, "*/ --> \u3002 \uFF0C") ||
           (profile->is_flowed && profile->shares_lines && is_pages);
}

/* `profile` is the nearest one. Unless `is_touching`, other text lies between the two. */
static void judge_entry(struct judge *judge, const struct profile *profile,
                        struct ledger_entry *entry, bool is_touching)
{
    const struct grammar *grammar = judge->findings->grammar;
    if (entry->fate == FATE_READ || entry->fate == FATE_CONTINUATION ||
        (!is_touching && !regions_hold(&judge->findings->regions, entry->line)))
        return;
    /* Between two rows on one line, other text could be about either. */
    bool points_back = span_starts(entry->text, "<-") || span_starts(entry->text, "\u2190") ||
                       span_starts(entry->text, "// ") || span_at(entry->text, 0) == '(';
    bool is_beside = is_touching && entry->row && span_characters(entry->text) <= LONGEST_REMARK &&
                     (points_back || !(profile->is_flowed && entry->in_table));
    bool is_close =
        is_touching || (profile->first - entry->line <= 2 && entry->line - profile->last <= 2);
    if (is_beside && ends_quotation(profile, entry->text))
        return;
    if (entry->fate != FATE_REMARK &&
        (resembles_row(grammar, entry->text) ||
         (entry->line > profile->last && entry->line - profile->last <= FARTHEST_STRAY &&
          resembles_nameless_row(grammar, entry->text)) ||
         (is_close && resembles_glued_row(grammar, entry->text)) ||
         (is_close && !is_beside && resembles_marked_row(grammar, entry->text)) ||
         (is_touching && !(is_beside && symbol_starts_remark(span_first_word(entry->text))) &&
          resembles_next_row(grammar, profile, entry))) &&
        (is_touching || !quotes_row(profile, entry->text)))
        drop_row(judge, entry);
    else if (entry->fate == FATE_REMARK || is_beside)
        take_remark(judge, profile, entry);
    else if (is_touching && may_end_name(profile->last, entry))
        leave_unread(judge, entry, "may be the end of the last row's name; left out");
    else if (entry->in_table &&
             (!resembles_prose(entry->text) || resembles_row_of_words(profile, entry->text)))
        leave_unread(judge, entry, "is inside a table but is no row; left out of it");
}

static void note_context(struct judge *judge, size_t from, size_t to, size_t profile)
{
    struct profmend_entry *note = NULL;
    judge->journal->profile = profile;
    for (size_t i = from; i < to && !judge->keeps_context; i++) {
        const struct ledger_entry *entry = &judge->findings->ledger.items[i];
        if (entry->fate != FATE_CONTEXT)
            continue;
        if (note)
            note->count++;
        else
            note = journal_add(judge->journal, CODE_PAGE_TEXT, entry->line->number);
        note->last_line = MAX(note->last_line, (size_t)entry->line->number);
    }
}

/* A table's extent grows over the neighbours that look like its rows. Returns where that ends. */
static size_t judge_neighbours(struct judge *judge, const struct profile *profile, size_t at,
                               int step, size_t limit)
{
    for (const struct line *edge = step > 0 ? profile->last : profile->first; at != limit;
         at += (size_t)step) {
        struct ledger_entry *entry = &judge->findings->ledger.items[step > 0 ? at : at - 1];
        if ((entry->line - edge) * step > 1)
            break;
        judge_entry(judge, profile, entry, true);
        edge = entry->fate >= FATE_UNREAD ? entry->line : edge;
    }
    return at;
}

void find_fates(struct findings *findings, bool keeps_context)
{
    struct judge judge = {findings, findings->journal, keeps_context};
    struct ledger_entry *entries = findings->ledger.items;
    size_t from = 0, judged = 0;
    for (size_t i = 0; i < findings->count; i++) {
        const struct profile *profile = &findings->items[i]->profile;
        bool is_last = i + 1 == findings->count;
        size_t next =
            is_last ? findings->ledger.count : findings->items[i + 1]->profile.first_entry;
        judge.journal->profile = findings->items[i]->serial;
        size_t start = judge_neighbours(&judge, profile, profile->first_entry, -1, judged);
        for (size_t at = profile->first_entry; at < profile->end_entry; at++)
            judge_entry(&judge, profile, &entries[at], entries[at].in_table || entries[at].row);
        size_t end = judge_neighbours(&judge, profile, profile->end_entry, 1, next);
        judge.journal->profile = PROFMEND_NO_PROFILE;
        for (size_t at = judged; at < start; at++)
            judge_entry(&judge, profile, &entries[at], false);
        for (size_t at = end; is_last && at < next; at++)
            judge_entry(&judge, profile, &entries[at], false);
        note_context(&judge, from, profile->first_entry, PROFMEND_NO_PROFILE);
        note_context(&judge, profile->first_entry, profile->end_entry, findings->items[i]->serial);
        from = profile->end_entry;
        judged = end;
    }
    note_context(&judge, from, findings->count ? findings->ledger.count : 0, PROFMEND_NO_PROFILE);
}
