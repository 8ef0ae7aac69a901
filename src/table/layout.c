/* Finds where a table in its author's own columns starts: at its titles, or at its first row. */
#include "table/layout.h"

#include "table/format.h"
#include "table/surroundings.h"

enum {
    LONGEST_TEXT_ABOVE = 200, /* bytes */
};

/* "10M" and "4 threads" may be titles, but under titles they are a row's cells. */
static bool may_be_lower_titles(const struct line *line)
{
    struct fields fields;
    if (!titles_may_fill(line))
        return false;
    fields_split(span_has_digit(line_text(line)) ? line_text(line) : SPAN(""), &fields);
    FOR_EACH (const struct field, field, fields)
        if (field->kind == FIELD_NUMBER
                ? is_digit(field->text.text[0])
                : cell_starts_number(field->text) && span_has_any(field->text, ".,"))
            return false;
    return true;
}

/* Databases and data frames print each column's type under its title. */
static bool holds_types(const struct schema *schema, const struct line *line)
{
    struct titles titles;
    if (!span_find_byte(span_trim(line_text(line)), '\t') || !may_be_lower_titles(line))
        return false;
    titles_split(schema, line_text(line), SPLIT_AT_GAPS, &titles);
    return titles_count_known(&titles) == 0;
}

/* Of the titles above it, into another script. A unit that scales the costs is not passed over. */
static bool is_translation(const struct line *line)
{
    struct span text = line_text(line);
    for (size_t i = 0; i < text.length; i++)
        if (is_alphanumeric(text.text[i]))
            return false;
    return title_unit_decimals(text) == 0;
}

/* A table's first row may say only which run follows, and leave its other cells empty. */
static bool is_caption(struct span titles, const struct line *line)
{
    struct span row = line_text(line);
    return span_find_byte(span_trim(titles), '\t') && !span_find_byte(span_trim(row), '\t') &&
           (!span_has_digit(row) ||
            (span_last(row) == '\t' && (titles_may_fill(line) || span_find_byte(row, '='))));
}

/* As "Before:" and "Top functions:" are. Saying so early saves the look for its words. */
static bool is_label(struct span text)
{
    return span_last(text) == ':' && span_count_words(text) <= 2 &&
           span_count_byte(text, ':') == 1 && !span_find_byte(text, '\t') &&
           !span_find(span_trim(text), "  ");
}

static bool find_titled(struct layout *layout, const struct lines *lines, const struct line *line)
{
    if (line->length > LONGEST_TITLES || table_is_border_line(line) || is_label(line_text(line)))
        return false;
    const struct line *next = table_next_content(lines, line);
    bool has_caption = next && is_caption(line_text(line), next);
    const struct line *after = has_caption || (next && !span_has_digit(line_text(next)))
                                   ? table_next_content(lines, next)
                                   : next;
    if (!after || !span_has_digit(line_text(after)) || !titles_may_fill(line))
        return false;
    struct span text = line_text(line);
    layout->has_titles = true;
    layout->introduction = span_first(table_introduction(lines, line), LONGEST_TEXT_ABOVE);
    layout->caption = has_caption ? next : NULL;
    bool has_types = !has_caption && (holds_types(layout->schema, next) || is_translation(next));
    if (!has_caption && !has_types && may_be_lower_titles(next)) {
        layout->first_row = table_next_content(lines, next);
        struct span lower = line_text(next);
        return (titles_stack(layout->schema, text, lower, &layout->titles) ||
                titles_stack_units(layout->schema, text, lower, &layout->titles)) &&
               layout_settle(layout, lines);
    }
    layout->first_row = has_caption || has_types ? table_next_content(lines, next) : next;
    for (enum title_split split = 0; split < SPLIT_COUNT; split++) {
        titles_split(layout->schema, text, split, &layout->titles);
        if (layout->first_row)
            titles_add_corner(&layout->titles, text, layout->first_row);
        size_t count = layout->titles.fields.count, known = titles_count_known(&layout->titles);
        /* Single spaces part the words of a sentence too. */
        bool are_titles = count > 1 && (split == SPLIT_AT_GAPS || 4 * known >= 3 * count);
        if (are_titles && layout_settle(layout, lines))
            return true;
        if (layout->titles.fields.has_borders || (known == 0 && text.length <= 60))
            break;
    }
    return false;
}

/* Rows whose titles were turned away are tried without them, but the words above still hold. */
static struct span introduction_past_titles(const struct lines *lines, const struct line *row)
{
    for (size_t rows = 0; rows < SAMPLE_ROWS && row; rows++) {
        const struct line *above = table_line_above(lines, row);
        if (table_has_titles_above(lines, row))
            return span_first(table_introduction(lines, above), LONGEST_TEXT_ABOVE);
        row = above && above + 1 == row && span_has_digit(line_text(above)) ? above : NULL;
    }
    return SPAN("");
}

/* As "The top rows are:" does, on a line that was filled with what follows. */
static bool leads_in(const struct field *field)
{
    return span_last(field->text) == ':' && span_count_words(field->text) > 2;
}

/* The fullest of the first rows stands in for the titles. */
static bool find_untitled(struct layout *layout, const struct lines *lines, const struct line *line)
{
    struct fields *model = &layout->titles.fields, fields;
    model->numbers = 0;
    for (const struct line *row = line; row < lines_end(lines) && row < line + SAMPLE_ROWS; row++) {
        fields_split(line_text(row), &fields);
        bool ends_in_share = fields.numbers && cell_has_share(&LAST(fields).cell);
        if (fields.numbers + ends_in_share < 2 || fields.texts != 1 ||
            fields.count > fields.numbers + 1 || leads_in(fields.items))
            break;
        *model = fields.numbers > model->numbers ? fields : *model;
    }
    if (model->numbers == 0)
        return false;
    memset(layout->titles.rules, 0, sizeof layout->titles.rules);
    layout->has_titles = false;
    layout->caption = NULL;
    layout->first_row = line;
    /* A title over each cell has had its say, and so has the text above the titles. */
    fields_split(table_text_above(lines, line), &fields);
    bool is_titled = fields.has_borders && fields.texts == model->count && !fields.numbers;
    if (is_titled || table_has_row_above(lines, line))
        return false;
    layout->introduction = introduction_past_titles(lines, line);
    return layout_settle(layout, lines);
}

static bool find_layout(const struct schema *schema, const struct lines *lines,
                        const struct line *line, enum table_start start, struct layout *layout)
{
    layout->schema = schema;
    return schema && (start == AT_TITLES
                          ? find_titled(layout, lines, line)
                          : span_has_digit(line_text(line)) && find_untitled(layout, lines, line));
}

/* How clearly the title of its costs is this profiler's. */
static enum title_strength claim_of(const struct layout *layout)
{
    size_t column = layout_column(layout, ROLE_COST);
    const struct title_rule *rule = column < MOST_FIELDS ? layout->titles.rules[column] : NULL;
    return rule && rule->role == ROLE_COST && rule->strength > TITLE_OF_RUN ? rule->strength
                                                                            : TITLE_WEAK;
}

/* A page may name two profilers. A table that suits both is of the one whose costs it titles,
 * unless it has times too. */
uint32_t grammar_find_layout(const struct grammar *grammar, const struct lines *lines,
                             const struct line *line, enum table_start start, struct layout *layout)
{
    uint32_t found = NONE;
    struct layout other;
    for (uint32_t i = 0; i < grammar->count && !line->verbatim; i++) {
        const struct schema *schema = grammar->items[i]->schema;
        if (found == NONE) {
            found = find_layout(schema, lines, line, start, layout) ? i : NONE;
        } else if (layout->has_titles && claim_of(layout) < TITLE_TELLING &&
                   !title_has(line_text(line), "time") && !title_has_unit(line_text(line)) &&
                   find_layout(schema, lines, line, start, &other) &&
                   claim_of(&other) > claim_of(layout)) {
            *layout = other;
            found = i;
        }
    }
    return found;
}
