/* The text output: the profiles one after another, and if asked, the author's text around them. */
#include "pipeline/document.h"
#include "text/utf8.h"

enum {
    MOST_BARE_ROWS = 100
};

struct writer {
    profmend_document *document;
    struct arena *arena;
    struct sink *sink;
    const struct profile *previous; /* NULL if a boundary has come since */
    struct lines input;
    bool *is_furniture; /* for each line of the input */
    size_t next_entry;
    uint32_t last_number;        /* of the input line that was written last */
    const struct profile *after; /* if only empty lines have come since */
    bool owes_blank;
};

/* One empty line at most follows a profile, and only if more comes after it. */
static void end_gap(struct writer *writer)
{
    sink_repeat(writer->sink, '\n', writer->owes_blank);
    writer->owes_blank = false;
    writer->after = NULL;
}

static void write_line(struct writer *writer, struct span text)
{
    bool is_blank = span_trim_left(text).length == 0;
    if (is_blank && writer->after) {
        writer->owes_blank |= !writer->after->ends_in_blank && text.length == 0;
        return;
    }
    end_gap(writer);
    sink_line(writer->sink, text);
}

bool text_needs_separator(const struct profile *profile, const struct profile *previous)
{
    return !profile->format->stands_apart(profile,
                                          previous->format == profile->format ? previous : NULL);
}

bool text_loses_its_titles(const struct profile *profile)
{
    return !profile->is_announced && profile->format->judge_written &&
           profile->format->judge_written(profile) == VERDICT_LOOKALIKE;
}

/* A few bare rows may have been found by the words around them, and not be found without. */
static bool needs_announcing(const struct writer *writer, const struct profile *profile)
{
    const profmend_document *document = writer->document;
    if (document->options->keep_context)
        return text_loses_its_titles(profile);
    if (profile->last - profile->first >= MOST_BARE_ROWS)
        return false;
    enum verdict verdict =
        profile->format->judge_written ? profile->format->judge_written(profile) : VERDICT_PROFILE;
    return verdict == VERDICT_LOOKALIKE ||
           (verdict == VERDICT_POSSIBLE && document->profiles.count > 1) ||
           !locate_anchor(&document->options->setup.locator,
                          text_of_profile(profile, writer->arena), 0);
}

static void write_profile(struct writer *writer, const struct profile *profile)
{
    end_gap(writer);
    if (writer->previous ? text_needs_separator(profile, writer->previous)
                         : needs_announcing(writer, profile))
        sink_text(writer->sink, PROFMEND_SEPARATOR);
    profile->format->write(profile, writer->sink);
    writer->previous = profile;
    writer->after = profile;
}

static bool is_piece(const struct lines *lines, const struct line *line)
{
    return (line > lines->items && line[-1].number == line->number) ||
           (line < &LAST(*lines) && line[1].number == line->number);
}

bool text_fills_line(const struct profile *profile, const struct ledger_entry *entry)
{
    return entry->text.length == span_trim(line_text(entry->line)).length &&
           !is_piece(profile->lines, entry->line);
}

bool text_keeps_aside(const struct profile *profile, const struct ledger_entry *entry)
{
    /* What is left of a row could join the next line, and read as one. */
    if (entry->fate < FATE_REMARK || (entry->fate == FATE_BROKEN_ROW && entry->in_table))
        return false;
    /* An arrow or a table's bar says nothing away from its row. */
    return text_fills_line(profile, entry) || utf8_has_words(entry->text);
}

bool text_sets_aside_apart(const struct profile *profile, const struct ledger_entry *entry)
{
    return !profile->ends_in_blank &&
           !(entry->fate == FATE_CONTEXT && text_fills_line(profile, entry));
}

static void write_input_line(struct writer *writer, uint32_t number)
{
    write_line(writer,
               utf8_printable(writer->arena, line_text(&writer->input.items[number - 1]), "\t\f"));
}

/* The author's own marks and tables stay as they were; only the page's come off. */
static void write_context_line(struct writer *writer, const struct line *line)
{
    for (uint32_t number = writer->last_number + 1; number < line->number && !line->from_page;
         number++)
        if (!writer->is_furniture[number - 1])
            write_input_line(writer, number);
    /* A run's label could pass for the rest of the last name above it. */
    if (line_names_side(line) && writer->after && !writer->after->ends_in_blank)
        write_line(writer, SPAN(""));
    if (line->from_page || is_piece(&writer->document->findings.lines, line))
        write_line(writer, line_text(line));
    else
        write_input_line(writer, line->number);
    writer->previous = line->boundary && !line_names_side(line) ? NULL : writer->previous;
    writer->last_number = MAX(writer->last_number, (uint32_t)line->number);
}

/* Writes the author's text that lies on a profile's own lines, up to an entry of the ledger. */
static void write_asides(struct writer *writer, const struct profile *profile, size_t end)
{
    const struct ledger *ledger = profile->ledger;
    for (; writer->next_entry < end && ledger->items[writer->next_entry].line <= profile->last;
         writer->next_entry++) {
        const struct ledger_entry *entry = &ledger->items[writer->next_entry];
        if (entry->line < profile->first || !text_keeps_aside(profile, entry))
            continue;
        if (writer->after == profile && text_sets_aside_apart(profile, entry))
            write_line(writer, SPAN(""));
        if (!text_fills_line(profile, entry)) {
            write_line(writer, entry->text);
            continue;
        }
        /* A line of its own keeps its indentation, and the empty line between it and the last. */
        if (entry[-1].fate != FATE_READ && entry[-1].line + 1 < entry->line)
            write_line(writer, SPAN(""));
        writer->last_number = entry->line->number - 1U;
        write_context_line(writer, entry->line);
    }
}

/* A profile writes its own last empty lines and form feed. */
static const struct line *skip_blanks(const struct line *line, const struct line *end)
{
    while (line < end && line_is_blank(line))
        line++;
    return line;
}

bool text_follows_side_label(const struct profile *profile)
{
    return profile->first > profile->lines->items && line_names_side(profile->first - 1);
}

/* A table or a list that only repeats a report's rows is part of the author's text. */
static bool is_authors_summary(const profmend_document *document, const struct finding *finding)
{
    const struct profile *profile = &finding->profile;
    return finding->is_left_out && !document->options->profile && profile->has_own_columns &&
           !text_follows_side_label(profile);
}

static void write_with_context(struct writer *writer)
{
    profmend_document *document = writer->document;
    lines_split(writer->arena, document->input, &writer->input);
    writer->is_furniture = arena_array(writer->arena, writer->input.count, sizeof(bool));
    FOR_EACH (const struct journal_entry, entry, document->journal.entries)
        if (entry->code == CODE_FURNITURE && entry->shown.line)
            writer->is_furniture[entry->shown.line - 1] = true;
    const struct line *line = document->findings.lines.items,
                      *end = document->findings.lines.count ? &LAST(document->findings.lines) + 1
                                                            : line;
    for (size_t i = 0; i < document->findings.count; i++) {
        const struct finding *finding = document->findings.items[i];
        const struct profile *profile = &finding->profile;
        if (is_authors_summary(document, finding))
            continue;
        for (; line < profile->first; line++)
            write_context_line(writer, line);
        write_asides(writer, profile, profile->first_entry);
        if (!finding->is_left_out)
            write_profile(writer, profile);
        write_asides(writer, profile,
                     i + 1 < document->findings.count
                         ? document->findings.items[i + 1]->profile.first_entry
                         : document->findings.ledger.count);
        line = skip_blanks(profile->last + 1, end);
        if (line < end && line > profile->last + 1 && !profile->ends_in_blank)
            line -= line[-1].length == 0;
        writer->last_number = line < end ? line->number - 1U : profile->last->number;
    }
    for (; line < end; line++)
        write_context_line(writer, line);
}

static void write_unicode_text(profmend_document *document, struct arena *arena, struct sink *sink)
{
    struct writer writer = {.document = document, .arena = arena, .sink = sink};
    if (document->options->keep_context && document->status != PROFMEND_ERROR) {
        write_with_context(&writer);
        return;
    }
    for (size_t i = 0; i < document->profiles.count && !sink->failed; i++)
        write_profile(&writer, document->profiles.items[i]);
}

void write_text(profmend_document *document, struct arena *arena, struct sink *sink)
{
    if (document->options->keep_exact_context && document->status != PROFMEND_ERROR)
        write_exact(document, arena, sink);
    else
        write_unicode_text(document, arena, sink);
}

struct collector {
    struct arena *arena;
    struct buffer text;
};

static bool collect(void *context, const char *bytes, size_t length)
{
    struct collector *collector = context;
    buffer_add(collector->arena, &collector->text, (struct span){bytes, length});
    return true;
}

struct span text_of(profmend_document *document, struct arena *arena)
{
    struct collector collector = {.arena = arena};
    struct sink sink;
    sink_open(&sink, collect, &collector);
    write_unicode_text(document, arena, &sink);
    sink_flush(&sink);
    return buffer_span(&collector.text);
}

struct span text_of_profile(const struct profile *profile, struct arena *arena)
{
    struct collector collector = {.arena = arena};
    struct sink sink;
    sink_open(&sink, collect, &collector);
    profile->format->write(profile, &sink);
    sink_flush(&sink);
    return buffer_span(&collector.text);
}
