/*
 * Finds the profiles among prose and code. Each word is offered to the profile being read, and then
 * to the other formats; what none reads is a stray.
 */
#include "pipeline/document.h"
#include "text/scan.h"

enum {
    PATIENCE = 3, /* strays after which what does not yet convince is given up */
};

struct finder {
    profmend_document *document;
    struct cursor at;
    struct finding *current;
    struct finding *spare[MOST_FORMATS];
    struct cursor tried[MOST_FORMATS]; /* how far each format has already failed to convince */
    bool stray_is_open;                /* the last word was a stray's */
};

static bool convinces(struct finding *finding)
{
    finding->is_convincing =
        finding->is_convincing || finding->profile.format->convinces(&finding->profile);
    return finding->is_convincing;
}

static void close_current(struct finder *finder)
{
    if (finder->current && convinces(finder->current))
        PUSH(&finder->document->arena, finder->document->findings, finder->current);
    finder->current = NULL;
}

static enum reading read_item(profmend_document *document, struct finding *finding,
                              struct cursor *at)
{
    struct profile *profile = &finding->profile;
    const struct line *start = at->line;
    struct strays *strays = &document->strays;
    profile->after_text = profile->last && strays->count > profile->end_stray;
    profile->after_blank = profile->last && start > profile->last + 1 && line_is_blank(start - 1) &&
                           cursor_starts_line(at);
    document->journal.profile = finding->serial;
    enum reading reading = profile->format->read(profile, at);
    if (reading != READ_OPENING && reading != READ_ROW)
        return reading;
    if (!profile->last) {
        profile->first = start;
        profile->first_stray = profile->end_stray = strays->count;
        finding->profile.first_line = start->number;
    }
    for (; profile->end_stray < strays->count; profile->end_stray++)
        strays->items[profile->end_stray].in_table = reading == READ_ROW;
    profile->last = at->line;
    finding->profile.first_line = MIN(finding->profile.first_line, (size_t)start->number);
    finding->profile.last_line = MAX(finding->profile.last_line, (size_t)at->line->number);
    return reading;
}

static bool has_read(enum reading reading)
{
    return reading == READ_OPENING || reading == READ_ROW;
}

static struct finding *blank_finding(struct finder *finder, size_t index)
{
    profmend_document *document = finder->document;
    const struct format *format = document->options->setup.grammar->items[index];
    struct finding *finding = finder->spare[index];
    if (!finding) {
        finding = finder->spare[index] = NEW(&document->arena, struct finding);
        finding->profile.body = arena_array(&document->arena, 1, format->body_size);
    }
    *finding =
        (struct finding){.serial = document->serials++,
                         .profile = {.format = format,
                                     .body = memset(finding->profile.body, 0, format->body_size),
                                     .arena = &document->arena,
                                     .journal = &document->journal,
                                     .strays = &document->strays}};
    return finding;
}

/* Another format interrupts a profile only with something that is a profile too. */
static bool proves_itself(struct finder *finder, struct finding *trial, struct cursor *at)
{
    for (struct cursor next = *at; (cursor_on_word(&next) || cursor_next_line(&next, 8)) &&
                                   has_read(read_item(finder->document, trial, &next));)
        *at = next;
    return convinces(trial);
}

static bool open_profile(struct finder *finder, size_t index)
{
    struct cursor at = finder->at, head = at;
    const struct format *format = finder->document->options->setup.grammar->items[index];
    if ((finder->current && finder->current->profile.format == format) ||
        (finder->tried[index].line && cursor_is_before(&at, &finder->tried[index])) ||
        !format->recognise(&head))
        return false;
    struct finding *trial = blank_finding(finder, index);
    if (!has_read(read_item(finder->document, trial, &at)))
        return false;
    if (finder->current && convinces(finder->current) && !proves_itself(finder, trial, &at)) {
        finder->tried[index] = at;
        return false;
    }
    close_current(finder);
    finder->current = trial;
    finder->spare[index] = NULL;
    finder->at = at;
    return true;
}

static bool read_here(struct finder *finder)
{
    profmend_document *document = finder->document;
    struct finding *current = finder->current;
    if (current && document->strays.count - current->profile.end_stray > PATIENCE &&
        !convinces(current))
        finder->current = current = NULL;
    enum reading reading = current ? read_item(document, current, &finder->at) : READ_NOTHING;
    if (has_read(reading))
        return true;
    if (reading == READ_ANOTHER)
        close_current(finder);
    for (size_t i = 0; i < document->options->setup.grammar->count; i++)
        if (open_profile(finder, i))
            return true;
    return false;
}

static void add_stray(struct finder *finder)
{
    struct strays *strays = &finder->document->strays;
    bool is_near = finder->current && finder->at.line - finder->current->profile.last <= PATIENCE;
    bool is_prose = !finder->stray_is_open && !is_near && cursor_starts_line(&finder->at) &&
                    !scan_for_heading(cursor_rest(&finder->at));
    struct span word = is_prose ? span_trim(cursor_rest(&finder->at)) : cursor_peek(finder->at);
    finder->at.at = span_end(word);
    if (finder->stray_is_open)
        LAST(*strays).text = span_between(LAST(*strays).text.text, span_end(word));
    else
        PUSH(&finder->document->arena, *strays,
             (struct stray){.line = finder->at.line, .text = word});
}

void find_profiles(profmend_document *document)
{
    struct finder finder = {.document = document};
    const struct lines *lines = &document->lines;
    for (size_t next = 0; next < lines->count; next = (size_t)(finder.at.line - lines->items) + 1) {
        finder.at = cursor_at(&lines->items[next], &LAST(*lines));
        if (finder.at.line->boundary)
            close_current(&finder);
        for (finder.stray_is_open = false; cursor_on_word(&finder.at);) {
            bool is_stray = !read_here(&finder);
            if (is_stray)
                add_stray(&finder);
            finder.stray_is_open = is_stray;
        }
    }
    close_current(&finder);
    document->journal.profile = PROFMEND_NO_PROFILE;
}
