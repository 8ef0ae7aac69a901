/*
 * A second pass must change nothing. Where damage is heavy, one repair can open the way to the
 * next, or the text can read otherwise once it is laid out. So the output is read again until it
 * stays as it is.
 */
#include "pipeline/document.h"

enum {
    LARGEST_TEXT = 1 << 20,
    MOST_READINGS = 8,
};

static void release(void *document)
{
    profmend_document_free(document);
}

static profmend_document *read_output(profmend_document *owner, profmend_document *earlier,
                                      const profmend_options *options)
{
    struct span text = text_of(earlier, &owner->arena);
    void **slot = arena_adopt(&owner->arena, release);
    profmend_document *later = *slot = document_new(options, text);
    if (!later)
        arena_fail(&owner->arena);
    later->arena.escape = later->scratch.escape = &owner->escape;
    document_run(later);
    return later;
}

static bool was_said(const struct journal *journal, const struct journal_entry *entry)
{
    for (size_t i = 0; i < MIN(journal->entries.count, 1000); i++)
        if (journal->entries.items[i].code == entry->code &&
            strcmp(journal->entries.items[i].shown.message, entry->shown.message) == 0)
            return true;
    return false;
}

/* A later reading knows only the output's lines, so it is placed where the profiles were. */
static void take_warnings(profmend_document *document, const profmend_document *later, size_t first,
                          size_t last)
{
    FOR_EACH (const struct journal_entry, entry, later->journal.entries) {
        if (!entry->shown.is_warning || was_said(&document->journal, entry))
            continue;
        struct profmend_entry *copy = journal_add(&document->journal, entry->code, first);
        *copy = entry->shown;
        copy->line = first;
        copy->last_line = last;
    }
}

static void adopt(profmend_document *document, profmend_document *settled, size_t first,
                  size_t last)
{
    bool corresponds = settled->profiles.count == document->profiles.count;
    for (size_t i = 0; i < settled->profiles.count; i++) {
        struct profile *profile = settled->profiles.items[i];
        const struct profile *before = corresponds ? document->profiles.items[i] : NULL;
        profile->first_line = before ? before->first_line : first;
        profile->last_line = before ? before->last_line : last;
        profile->was_reread = true;
        profile->status = PROFMEND_PARTIAL;
    }
    journal_add(&document->journal, CODE_READ_AGAIN, first)->last_line = last;
    FOR_EACH (struct journal_entry, entry, document->journal.entries)
        if (!corresponds || entry->shown.profile >= settled->profiles.count)
            entry->shown.profile = PROFMEND_NO_PROFILE;
    journal_sort(&document->journal);
    document->profiles.items = settled->profiles.items;
    document->profiles.count = settled->profiles.count;
    document->settled = settled;
    document->status = settled->profiles.count ? PROFMEND_PARTIAL : PROFMEND_NONE;
    document->error = settled->error;
}

void reread_until_settled(profmend_document *document)
{
    if (document->profiles.count == 0 || !document->differs ||
        document->input.length > LARGEST_TEXT)
        return;
    profmend_options *options = NEW(&document->arena, profmend_options);
    *options = *document->options;
    options->encoding = NULL;
    options->profile = 0;
    size_t first = SIZE_MAX, last = 0;
    FOR_EACH (struct profile *, profile, document->profiles) {
        first = MIN(first, (*profile)->first_line);
        last = MAX(last, (*profile)->last_line);
    }
    profmend_document *latest = document;
    for (int reading = 0; reading < MOST_READINGS && latest->profiles.count; reading++) {
        profmend_document *later = read_output(document, latest, options);
        if (!later->differs && later->profiles.count)
            break;
        take_warnings(document, later, first, last);
        latest = later;
    }
    if (latest != document)
        adopt(document, latest, first, last);
}
