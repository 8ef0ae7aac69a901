/* Completes the journal, so that it tells every change and only those that bear on the output. */
#include "pipeline/document.h"
#include "text/scan.h"

/* The first profile that does not end before this line. */
static size_t first_from(const profmend_document *document, size_t line)
{
    size_t low = 0, high = document->findings.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (document->findings.items[middle]->last_line < line)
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
                    document->findings.items[index]->first_line <= entry->last_line;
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

/* The start of a row that was cut before its name. */
static bool is_cut_row(struct span text)
{
    return span_run(text, "0123456789.,%()[]/+ ") == text.length && scan_for_hint(text);
}

static bool is_mostly_digits(struct span text)
{
    size_t digits = 0, letters = 0;
    for (size_t i = 0; i < text.length; i++) {
        digits += is_digit(text.text[i]);
        letters += is_letter(text.text[i]);
    }
    return digits > letters && span_count_words(text) > 1;
}

/* One word of code, straight after a line that is wide enough to have been cut. */
static bool may_end_name(const struct line *last, const struct stray *stray)
{
    return stray->line == last + 1 && last->length >= 72 &&
           !is_one_of(span_last(line_text(last)), "]-.") && !span_has_any(stray->text, " `") &&
           span_has_any(stray->text, "_()");
}

void review_strays(profmend_document *document, const struct finding *finding)
{
    const struct profile *profile = &finding->profile;
    struct journal *journal = &document->journal;
    for (size_t i = profile->first_stray; i <= profile->end_stray && i < document->strays.count;
         i++) {
        const struct stray *stray = &document->strays.items[i];
        bool is_after = i == profile->end_stray,
             is_row = is_digit(stray->text.text[0]) || stray->text.text[0] == '[';
        if (stray->claimed)
            continue;
        if (is_after ? stray->line <= profile->last + 1 && is_cut_row(stray->text)
                     : is_row && (stray->in_table
                                      ? scan_for_hint(stray->text) || is_mostly_digits(stray->text)
                                      : is_cut_row(stray->text)))
            journal_say(journal, CODE_ROW_DROPPED, stray->line->number,
                        "'%s' is a damaged or cut row, left out",
                        journal_quote(journal, stray->text));
        else if (is_after && may_end_name(profile->last, stray))
            journal_say(journal, CODE_UNREAD, stray->line->number,
                        "'%s' may be the end of the last row's name; left out",
                        journal_quote(journal, stray->text));
        else if (!is_after && stray->in_table)
            journal_say(journal, CODE_UNREAD, stray->line->number,
                        "'%s' is inside a table but is no row; left out of it",
                        journal_quote(journal, stray->text));
        else if (!is_after && !document->options->keep_context)
            journal_note(journal, CODE_PAGE_TEXT, stray->line->number);
    }
}

/* Takes output for as long as it is the same as some lines. */
struct comparison {
    const struct line *line, *end;
    size_t column;
};

static bool compare_with_lines(void *context, const char *bytes, size_t length)
{
    struct comparison *at = context;
    for (struct span rest = {bytes, length}; rest.length; at->line++, at->column = 0) {
        struct span wanted =
            at->line < at->end ? span_from(line_text(at->line), at->column) : SPAN("\r");
        if (!span_has_prefix(wanted, span_first(rest, wanted.length)))
            return false;
        if (rest.length <= wanted.length) {
            at->column += rest.length;
            break;
        }
        if (rest.text[wanted.length] != '\n')
            return false;
        rest = span_from(rest, wanted.length + 1);
    }
    return true;
}

static bool keeps_layout(const profmend_document *document, const struct profile *profile)
{
    struct comparison at = {profile->first, document->lines.items + document->lines.count, 0};
    struct sink sink;
    sink_open(&sink, compare_with_lines, &at);
    profile->format->write(profile, &sink);
    return sink_flush(&sink) && at.line > profile->last;
}

static bool compare_with_bytes(void *context, const char *bytes, size_t length)
{
    struct span *rest = context;
    bool is_same = span_has_prefix(*rest, (struct span){bytes, length});
    *rest = span_from(*rest, length);
    return is_same;
}

static bool output_differs(profmend_document *document)
{
    struct span rest = document->bytes;
    struct sink sink;
    sink_open(&sink, compare_with_bytes, &rest);
    write_text(document, &document->scratch, &sink);
    arena_clear(&document->scratch);
    return !sink_flush(&sink) || rest.length > 0;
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
        document->differs = output_differs(document);
        document->status = document->differs ? PROFMEND_REPAIRED : PROFMEND_CLEAN;
    } else {
        document->differs =
            document->options->keep_context ? output_differs(document) : document->bytes.length > 0;
    }
    FOR_EACH (struct finding *, each, document->findings) {
        struct finding *finding = *each;
        if (finding->is_left_out || !document->differs)
            continue;
        bool is_relaid = !keeps_layout(document, &finding->profile);
        document->journal.profile = finding->serial;
        if (is_relaid)
            journal_add(&document->journal, CODE_LAYOUT, finding->first_line)->last_line =
                finding->last_line;
        finding->profile.status =
            is_relaid || finding->was_stripped ? PROFMEND_REPAIRED : PROFMEND_CLEAN;
    }
    if (document->differs)
        note_page_text(document);
    settle_journal(document);
    if (document->status == PROFMEND_REPAIRED && document->journal.entries.count == 0)
        journal_add(&document->journal, CODE_LAYOUT, 1);
}
