/* Completes the journal, so that it tells every change and only those that bear on the output. */
#include "pipeline/document.h"

/* The first profile that does not end before this line. */
static size_t first_from(const profmend_document *document, size_t line)
{
    size_t low = 0, high = document->findings.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (document->findings.items[middle]->profile.last_line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct finding *overlapped(const profmend_document *document,
                                  const struct profmend_entry *entry, size_t index)
{
    bool overlaps = index < document->findings.count &&
                    document->findings.items[index]->profile.first_line <= entry->last_line;
    return overlaps ? document->findings.items[index] : NULL;
}

void review_layers(profmend_document *document)
{
    FOR_EACH (const struct journal_entry, entry, document->journal.entries) {
        struct finding *finding;
        for (size_t i = first_from(document, entry->shown.line);
             entry->shown.profile == PROFMEND_NO_PROFILE &&
             (finding = overlapped(document, &entry->shown, i));
             i++) {
            finding->was_stripped = true;
            finding->is_copy |= entry->code == CODE_QUOTE || entry->code == CODE_DIFF;
        }
    }
}

/* Notes each run of lines before, between and after the profiles. */
static void note_page_text(profmend_document *document)
{
    size_t from = 0;
    document->journal.profile = PROFMEND_NO_PROFILE;
    for (size_t i = 0; i <= document->findings.count && !document->options->keep_context; i++) {
        const struct profile *next =
            i < document->findings.count ? &document->findings.items[i]->profile : NULL;
        size_t to = next ? next->first_stray : document->strays.count;
        if (from < to) {
            struct profmend_entry *entry = journal_add(&document->journal, CODE_PAGE_TEXT,
                                                       document->strays.items[from].line->number);
            entry->last_line =
                MAX(entry->line, (size_t)document->strays.items[to - 1].line->number);
            entry->count = to - from;
        }
        from = next ? next->end_stray : to;
    }
}

/* Gives an entry its profile's index. False if it bears on no profile that is written. */
static bool place_entry(const profmend_document *document, struct journal_entry *entry,
                        const size_t *indexes)
{
    struct profmend_entry *shown = &entry->shown;
    if (shown->profile != PROFMEND_NO_PROFILE) {
        shown->profile = indexes[shown->profile] - 1;
        return shown->profile != PROFMEND_NO_PROFILE;
    }
    if (entry->code == CODE_PAGE_TEXT || entry->code == CODE_DUPLICATE)
        return document->profiles.count > 0;
    const struct finding *finding;
    for (size_t i = first_from(document, shown->line);
         shown->profile == PROFMEND_NO_PROFILE && (finding = overlapped(document, shown, i)); i++)
        shown->profile = indexes[finding->serial] - 1;
    return shown->profile != PROFMEND_NO_PROFILE || entry->code == CODE_LIMIT ||
           (document->profiles.count > 0 && !shown->is_warning);
}

static void settle_journal(profmend_document *document)
{
    struct journal *journal = &document->journal;
    /* One more than each profile's index, so that zero is none. */
    size_t *indexes = arena_array(&document->scratch, document->serials, sizeof *indexes),
           count = 0, kept = 0;
    FOR_EACH (struct finding *, finding, document->findings)
        indexes[(*finding)->serial] = (*finding)->is_left_out ? 0 : ++count;
    FOR_EACH (struct journal_entry, entry, journal->entries) {
        if (!place_entry(document, entry, indexes))
            continue;
        struct profile *profile = entry->shown.profile == PROFMEND_NO_PROFILE
                                      ? NULL
                                      : document->profiles.items[entry->shown.profile];
        if (profile && code_means_loss(entry->code))
            profile->status = PROFMEND_PARTIAL;
        if (count > 0 && code_means_loss(entry->code))
            document->status = PROFMEND_PARTIAL;
        journal->entries.items[kept++] = *entry;
    }
    journal->entries.count = kept;
    journal->profile = PROFMEND_NO_PROFILE;
    journal_sort(journal);
    arena_clear(&document->scratch);
}

void review_document(profmend_document *document)
{
    if (document->profiles.count) {
        document->differs = compare_differs(document);
        document->status = document->differs ? PROFMEND_REPAIRED : PROFMEND_CLEAN;
    } else {
        document->differs = document->options->keep_context ? compare_differs(document)
                                                            : document->bytes.length > 0;
    }
    FOR_EACH (struct finding *, each, document->findings) {
        struct finding *finding = *each;
        if (finding->is_left_out || !document->differs)
            continue;
        bool is_relaid = !compare_keeps_layout(document, &finding->profile);
        document->journal.profile = finding->serial;
        if (is_relaid)
            journal_add(&document->journal, CODE_LAYOUT, finding->profile.first_line)->last_line =
                finding->profile.last_line;
        finding->profile.status =
            is_relaid || finding->was_stripped ? PROFMEND_REPAIRED : PROFMEND_CLEAN;
    }
    if (document->differs)
        note_page_text(document);
    settle_journal(document);
    if (document->status == PROFMEND_REPAIRED && document->journal.entries.count == 0)
        journal_add(&document->journal, CODE_LAYOUT, 1);
}
