/* Reads a table in its author's own columns, by the layout from its titles or its arithmetic. */
#include "table/finder.h"

/* Numbers under a bare "After" repeat some column, and nothing says which. */
static bool has_run_for_title(const struct layout *layout, size_t column)
{
    return layout->roles[column] == ROLE_OTHER && layout->forms[column] &&
           span_count_words(layout_title(layout, column)) == 1 &&
           title_has(layout_title(layout, column), WORDS_OF_RUNS "|now|was");
}

static void note_layout(struct profile *profile, const struct layout *layout, size_t line)
{
    if (layout->is_guess)
        journal_add(profile->journal, CODE_COLUMNS_GUESSED, line);
    for (size_t i = 0; i < layout->titles.fields.count; i++)
        if (layout_repeats_costs(layout, i) || has_run_for_title(layout, i))
            journal_say(profile->journal, CODE_ROW_DROPPED, line,
                        "the column '%s' may be another run; left out",
                        journal_quote(profile->journal, layout_title(layout, i)));
    if (!layout->is_native)
        journal_note(profile->journal, CODE_COLUMNS, line);
}

/* Gives the layout to the profile being read, or to a new one. False if the finder went back. */
static bool start_table(struct finder *finder, const struct layout *layout, size_t index)
{
    struct finding *finding = finder->format == index ? finder->current : NULL;
    if (finding)
        finder_prepare(finder, finding, &finder->at);
    if (!finding ||
        !format_at(finder, index)->take_layout(&finding->profile, layout, &finder->at)) {
        if (finder_close(finder))
            return false;
        finding = finder_blank_finding(finder, index, false);
        finder_prepare(finder, finding, &finder->at);
        format_at(finder, index)->take_layout(&finding->profile, layout, &finder->at);
        finder_open(finder, index);
    }
    finding->profile.is_retyped = true;
    finding->profile.has_own_columns |= !layout->is_native;
    finding->profile.has_heading |= layout->has_titles && finder->at.line < layout->first_row;
    note_layout(&finding->profile, layout, finder->at.line->number);
    return true;
}

bool finder_read_titles(struct finder *finder, size_t index)
{
    struct layout *layout = finder->scratch;
    if (!start_table(finder, layout, index))
        return true;
    finder->current->profile.caption = layout->caption;
    finder->scratch = NEW(finder->arena, struct layout);
    finder->layout = layout->is_native ? NULL : layout;
    finder->layout_format = index;
    struct cursor end = cursor_at(layout->first_row - layout->has_titles, finder->at.last);
    end.at = layout->has_titles ? end.end : finder->at.at;
    finder_record(finder, &finder->current->profile, &finder->at, &end, READ_OPENING);
    advance(finder, end, READ_OPENING);
    return true;
}

/* Those that strip/ has not made another table of. */
static void warn_of_second_values(struct profile *profile, const struct row *row,
                                  const struct line *line)
{
    FOR_EACH (const struct field, field, row->fields)
        if (layout_second_value(row, field).length)
            journal_warn(profile->journal, CODE_UNREAD, line->number,
                         "may be another run's value; kept as a remark", field[1].text);
}

static bool is_summing_row(const struct layout *layout, const struct line *line)
{
    for (size_t i = 0; i < layout->summing_count; i++)
        if (layout->summing_rows[i] == line)
            return true;
    return false;
}

bool finder_read_retyped_row(struct finder *finder)
{
    const struct line *line = finder->at.line;
    struct row row;
    if (!layout_read_row(finder->layout, line_text(line), false, &row))
        return false;
    bool is_open = finder->current && finder->format == finder->layout_format;
    if (!is_open && !start_table(finder, finder->layout, finder->layout_format))
        return true;
    struct profile *profile = &finder->current->profile;
    enum reading reading = is_open && line > finder->layout->first_row ? READ_ROW : READ_OPENING;
    struct cursor end = finder->at;
    end.at = end.end;
    finder_prepare(finder, finder->current, &finder->at);
    if (layout_ends_in_cut_row(finder->layout, profile->lines, line, &row,
                               line->number == profile->ledger->unended_line)) {
        journal_drop_row(profile->journal, line->number, span_trim(line_text(line)));
        row.remark_count = 0;
    } else if (is_summing_row(finder->layout, line)) {
        if (!profile->format->take_total ||
            !profile->format->take_total(profile, finder->layout, &row, &finder->at))
            journal_note(profile->journal, CODE_PAGE_TEXT, line->number);
        row.remark_count = 0;
    } else {
        struct span marked = ledger_code(profile->ledger, line->number);
        if (marked.length)
            layout_find_name(finder->layout, marked, &row);
        profile->format->take_row(profile, finder->layout, &row, &finder->at);
        warn_of_second_values(profile, &row, line);
    }
    finder_record(finder, profile, &finder->at, &end, reading);
    for (size_t i = 0; i < row.remark_count; i++) {
        ledger_pass(finder->arena, profile->ledger, line, row.remarks[i], profile->row);
        LAST(*profile->ledger).fate = FATE_REMARK;
        ledger_read(finder->arena, profile->ledger,
                    &(struct cursor){.line = line, .at = span_end(row.remarks[i])});
    }
    profile->end_entry = profile->ledger->count;
    advance(finder, end, reading);
    return true;
}

/* A format that has no table to retype has no titles either. */
static bool goes_on_as_data(const struct finder *finder)
{
    const struct format *format = finder->current ? finder->current->profile.format : NULL;
    struct cursor at = finder->at;
    return format && !format->schema && format->recognise(&at);
}

uint32_t finder_find_layout(struct finder *finder, enum table_start start)
{
    const struct line *line = finder->at.line;
    if (finder->layout || line < finder->titles_end ||
        (finder->current && finder->in_rows && finder->current->profile.last + 1 >= line) ||
        !cursor_starts_line(&finder->at) || goes_on_as_data(finder))
        return NONE;
    uint32_t index = grammar_find_layout(finder->findings->grammar, &finder->findings->lines, line,
                                         start, finder->scratch);
    finder->titles_end =
        index != NONE && finder->scratch->is_native ? finder->scratch->first_row : line;
    return index != NONE && is_untried(finder, index) ? index : NONE;
}
