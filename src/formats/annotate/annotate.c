/* The annotate scripts' row in the table of formats. */

#include "base/map.h"
#include "formats/annotate/items.h"

enum {
    DEEPEST_HEADER = 24 /* lines below its title */
};

/* The Python layout's second table starts each entry as a quoted mail starts each line. */
static bool opens_verbatim(struct span line)
{
    line = span_trim_left(line);
    return span_starts(line, "-- ") && (span_starts(line, "-- Auto-annotated source:") ||
                                        span_starts(line, "-- User-annotated source:") ||
                                        span_starts(line, "-- Annotated source file:") ||
                                        span_starts(line, "-- Function:file summary"));
}

/* Its header comes after a rule or a warning box; all its other lines start like a row. */
static const struct line *end_of_verbatim(const struct line *title, const struct line *end)
{
    const struct line *line = title + 1;
    for (char above = '-'; line < end && !opens_verbatim(line_text(line)); line++) {
        struct span text = line_text(line);
        char first = span_at(span_trim_left(text), 0);
        bool is_header = line - title < DEEPEST_HEADER && is_one_of(above, "-@") &&
                         is_letter(first) &&
                         (!span_has_any(text, ":.,") || span_ends(text, " function:file"));
        if (first && !is_digit(first) && !is_one_of(first, ".-@<>") && !is_header)
            break;
        above = (char)(first ? first : above);
    }
    return line;
}

/* A snippet or a narrow pane can end a row before the colon, and leave only part of a path. */
static bool is_cut_in_file(const struct listing *listing, const struct section *table,
                           const struct listing_row *row)
{
    if (span_has_any(row->text, ": (<"))
        return false;
    bool is_path = span_find_byte(row->text, '/') &&
                   (is_one_of(row->text.text[0], "/.") || symbol_is_file(row->text));
    /* The Python layout has rows of files, but only under their function's. */
    if (row == table->rows.items || listing->layout == LAYOUT_PYTHON)
        return is_path && row == table->rows.items;
    struct span file = annotate_split(row[-1].text).file;
    return is_path ||
           (file.length && (span_find_byte(row->text, '/') || symbol_is_file(row->text) ||
                            span_has_prefix(file, row->text)));
}

static void settle_texts(struct listing *listing)
{
    struct wrap_style wrapping = {.puts_space = annotate_puts_space};
    FOR_EACH (const struct section, section, listing->sections)
        FOR_EACH (const struct listing_row, row, section->rows)
            symbol_observe(row->text, &wrapping);
    FOR_EACH (struct section, section, listing->sections) {
        FOR_EACH (struct listing_row, row, section->rows) {
            const char *pasted = row->text.text;
            journal_settle(listing->journal, &row->text, &wrapping, row->line);
            if (row->has_border || row->text.text != pasted)
                annotate_end_text(listing, section, row);
            if (!section_is_table(section))
                continue;
            if (is_cut_in_file(listing, section, row))
                journal_warn(listing->journal, CODE_NAME_DOUBTFUL, row->line,
                             "is a path with no function, so the row looks cut; kept", row->text);
            else
                journal_doubt_name(listing->journal, row->text, row->line);
        }
    }
}

/* Only cg_diff makes negative counts, unless a preamble names another writer. */
static bool is_difference(const struct listing *listing)
{
    FOR_EACH (const struct section, section, listing->sections)
        FOR_EACH (const struct cost, cost, section->costs)
            if (cost->count.units < 0)
                return listing->preamble.count == 0;
    return false;
}

static void reconcile(struct profile *profile)
{
    struct listing *listing = profile->body;
    listing->is_cachegrinds =
        listing->layout == LAYOUT_PYTHON || annotate_setting(listing, "Command:").text ||
        annotate_setting(listing, "Data file:").text || is_difference(listing);
    FOR_EACH (const struct section, section, listing->sections)
        if (section_has_events(section) && !section->has_header && section->kind != SECTION_SOURCE)
            journal_note(listing->journal, CODE_HEADING, section->line);
    profile->ends_in_blank = true;
    settle_texts(listing);
    annotate_check_numbers(listing);
    annotate_lay_out(listing);
}

/* An author's summary may have only the name and the share: as printed, or rounded either way. */
static void add_share_prints(struct arena *arena, const struct listing_row *row,
                             const struct cost *cost, struct fingerprints *rows)
{
    struct figure share = cost->percent.value;
    bool has_count = figure_known(cost->count);
    struct fingerprint print = {
        .name = annotate_split(row->text).name, .has_cost = true, .is_abridged = has_count};
    for (int decimals = share.decimals; decimals >= (has_count ? 0 : share.decimals); decimals--) {
        for (int64_t up = 0; up <= (decimals < share.decimals); up++) {
            print.facts = map_key((uint64_t)(share.units + up), ~(uint64_t)decimals);
            PUSH(arena, *rows, print);
        }
        share.units /= 10;
    }
}

static void fingerprint(const struct profile *profile, struct fingerprints *rows)
{
    const struct listing *listing = profile->body;
    FOR_EACH (const struct section, section, listing->sections) {
        FOR_EACH (const struct listing_row, row, section->rows) {
            if (!row_has_costs(row))
                continue;
            const struct cost *costs = row_costs(section, row);
            bool may_be_summarized = section_is_table(section) && !row_is_arc(row) &&
                                     row < section->rows.items + MOST_SUMMARIZED &&
                                     figure_is_positive(costs->percent.value);
            if (may_be_summarized)
                add_share_prints(profile->arena, row, costs, rows);
            if (may_be_summarized && !figure_known(costs->count))
                continue;
            struct fingerprint print = {row_is_arc(row) ? row->kind : 0, row->text,
                                        .has_cost =
                                            section_is_table(section) && costs->count.units};
            for (size_t i = 0; i < section->column_count; i++)
                print.facts = map_key(print.facts, (uint64_t)costs[i].count.units);
            PUSH(profile->arena, *rows, print);
            /* The same count with another share is of another run. */
            print.facts = map_key(print.facts, (uint64_t)costs->percent.value.units);
            if (costs->percent.value.decimals == 2)
                PUSH(profile->arena, *rows, print);
        }
    }
}

static bool stands_apart(const struct profile *profile, const struct profile *previous)
{
    (void)previous;
    const struct listing *listing = profile->body;
    return listing->preamble.count &&
           (listing->layout == LAYOUT_PYTHON || listing->preamble.items->kind == PREAMBLE_TITLE ||
            span_is(listing->preamble.items->label, "I1 cache:"));
}

static const char *const keys[] = {"shown:", "source:", "source file:", "Events recorded:", NULL};

const struct format annotate_format = {
    .body_size = sizeof(struct listing),
    .schema = &annotate_schema,
    .anchor_words = annotate_anchor_words,
    .anchor_row = annotate_anchor_row,
    .keys = keys,
    .after_number = "TOTALS",
    .puts_space = annotate_puts_space,
    .recognise = annotate_recognise,
    .resembles_row = annotate_resembles_row,
    .opens_verbatim = opens_verbatim,
    .end_of_verbatim = end_of_verbatim,
    .read = annotate_read,
    .take_layout = annotate_take_layout,
    .take_row = annotate_take_row,
    .take_total = annotate_take_total,
    .judge = annotate_judge,
    .find_cuts = annotate_find_cuts,
    .reconcile = reconcile,
    .fingerprint = fingerprint,
    .write = annotate_write,
    .judge_written = annotate_judge_written,
    .stands_apart = stands_apart,
    .describe = annotate_describe,
    .write_details = annotate_write_details,
};
