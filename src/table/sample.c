/* Walks over the rows of an author's table: the first few to decide its layout, then to its end. */
#include "table/layout.h"

#include "table/surroundings.h"

enum {
    MOST_ASIDES = 3 /* lines in a row that are no rows, inside a table */
};

static bool opens_another_table(const struct layout *layout, const struct line *line)
{
    struct titles titles;
    for (enum title_split split = 0; split < SPLIT_COUNT && titles_may_fill(line); split++) {
        titles_split(layout->schema, line_text(line), split, &titles);
        if (titles_count_known(&titles) > 1 &&
            2 * titles_count_known(&titles) >= titles.fields.count)
            return true;
        if (titles.fields.has_borders)
            break;
    }
    return false;
}

static bool is_spaced_out(const struct fields *fields)
{
    for (size_t i = 1; i < fields->count; i++)
        if (fields->items[i].start > fields->items[i - 1].end + 1)
            return true;
    return false;
}

/* Prose can have the right count of numbers too, but it has no borders, and single spaces. */
static bool is_sentence(const struct layout *layout, const struct row *row, bool after_aside)
{
    const struct fields *titles = &layout->titles.fields;
    bool is_unlike = !is_spaced_out(&row->fields) && (titles->has_borders || is_spaced_out(titles));
    return !row->fields.has_borders &&
           (is_unlike || (row->remark_count && row->fields.numbers < 2) ||
            (after_aside && (titles->has_borders || row->remark_count > 1)));
}

/* A numbered line has something for the columns of ranks and of names, and no more. */
static bool has_value(const struct layout *layout, const struct row *row)
{
    for (size_t i = 0; i < layout->titles.fields.count; i++)
        if (row->cells[i] && layout->roles[i] != ROLE_NAME && layout->roles[i] != ROLE_OTHER)
            return true;
    return false;
}

/* As in "1 per frame", where borders or wide gaps part the cells. */
static bool opens_phrase(const struct fields *fields, const struct field *field)
{
    return field + 1 < fields->items + fields->count && field[1].kind == FIELD_TEXT &&
           field[1].slot == field->slot && field[1].start == field->end + 1 &&
           span_count_words(field[1].text) > 1 && !symbol_is_whole(field[1].text) &&
           (fields->has_borders || is_spaced_out(fields));
}

/* As in "120 ticks", where seconds would have decimals, and "30 MIr" or "30 mln". */
static bool has_strange_unit(const struct layout *layout, const struct row *row, size_t column)
{
    const struct field *number = row->cells[column], *word = number + 1;
    const struct column *printed = schema_column(layout->schema, layout->roles[column]);
    if (!printed || !(row->fields.has_borders || row->has_odd_cell) ||
        number == &LAST(row->fields) || word->slot != number->slot || number->unit.length ||
        !is_letter(word->text.text[0]) || span_count_words(word->text) > 1 ||
        word->text.text == row->name.text)
        return false;
    return printed->decimals
               ? number->cell.value.decimals == 0 && !title_has_unit(layout_title(layout, column))
               : is_one_of(word->text.text[0], "kKmMG") && !title_has(word->text, "mis*|mal");
}

static void add_to_sample(struct sample *sample, struct layout *layout, const struct row *row)
{
    for (size_t i = 0; i < layout->titles.fields.count; i++) {
        const struct field *field = row->cells[i];
        bool is_number = field && field->kind == FIELD_NUMBER &&
                         !(layout->roles[i] == ROLE_OPEN && opens_phrase(&row->fields, field));
        sample->cells[sample->rows][i] = is_number ? field->cell : (struct cell){0};
        sample->numbers[i] += is_number && figure_known(field->cell.value);
        sample->is_reworked |= is_number && (field->unit.length || span_ends(field->text, " %"));
        sample->has_unit[i] |= is_number && field->unit.length;
        sample->has_sign[i] |=
            is_number && is_one_of(field->text.text[0], "+-") && figure_known(field->cell.value);
        sample->texts[i] += field && !is_number;
        sample->strange_units[i] += is_number && has_strange_unit(layout, row, i);
        layout->forms[i] |= row->is_guess ? 0 : layout_form_of(field);
    }
    sample->rows++;
    sample->is_reworked |= row->is_reworked;
    sample->has_odd_cell |= row->has_odd_cell;
    sample->own_names += row->has_own_name;
    sample->misnamed += row->name.length && !symbol_may_start(row->name);
    sample->short_rows += row->is_short;
    sample->guessed_rows += row->is_guess && sample->guessed_rows + 1 == sample->rows;
    sample->identifiers += symbol_has_code(span_first_word(row->name));
}

/* A budget has a "Program total" too, under rows of plain words. */
static bool is_budgets_total(const struct sample *sample, struct span name)
{
    return sample->rows && !sample->identifiers && span_last(name) == 'l';
}

/* Walks over the rows, as far as `most` of them. Returns how many lines with numbers it passed. */
static size_t walk_rows(struct layout *layout, const struct lines *lines, size_t most,
                        struct sample *sample)
{
    size_t rows = 0, asides = 0, misfits = 0, passed = 0;
    struct running_sum above = {0};
    struct row row;
    layout->summing_count = 0;
    for (const struct line *line = layout->first_row; line && rows < most && asides <= MOST_ASIDES;
         line = table_next_content(lines, line)) {
        if (layout->schema->is_other_table && layout->schema->is_other_table(line))
            break;
        bool is_apart = rows && line > layout->last_row + 1;
        /* Titles such as "1 thread" would read as cells. */
        if (is_apart && span_find_byte(line_text(line), '\t') && opens_another_table(layout, line))
            break;
        bool needs_borders = rows && layout->titles.fields.has_borders;
        if (!layout_read_row(layout, line_text(line), layout_has(layout, ROLE_OPEN), &row) ||
            (asides && !has_value(layout, &row)) ||
            ((is_apart || (needs_borders && row.remark_count)) &&
             is_sentence(layout, &row, asides > 0))) {
            bool is_titles =
                rows && row.fields.numbers == 0 &&
                row.fields.count > MIN(2, layout->titles.fields.count - row.fields.has_borders) &&
                (row.fields.has_borders ? is_apart : line_is_blank(line - 1));
            bool is_next_table =
                rows && asides && row.fields.has_borders && line_is_blank(line - 1);
            if (is_titles || is_next_table || opens_another_table(layout, line))
                break;
            asides++;
            passed += row.fields.numbers > 1;
            continue;
        }
        misfits += passed;
        asides = passed = 0;
        layout->last_row = line;
        rows++;
        /* Until a column is known for the names, a "Total" could upset the arithmetic. */
        row.name = row.name.length || !row.remark_count ? row.name : row.remarks[0];
        double cost = figure_value(layout_value(layout, &row, layout_column(layout, ROLE_COST)));
        if (layout->summing_count < MOST_SUMMING_ROWS &&
            layout_is_summing_row(layout, &row, above)) {
            layout->summing_rows[layout->summing_count++] = line;
            if (sample && layout->schema->own_total)
                sample->has_own_total |= title_has(row.name, layout->schema->own_total) &&
                                         !is_budgets_total(sample, row.name);
            /* Another run may follow a total, and a total a remainder. */
            above = cost >= NEARLY_ALL * above.cost
                        ? (struct running_sum){0}
                        : (struct running_sum){above.cost + cost, .rows = above.rows + 1};
            continue;
        }
        above.cost += cost;
        above.share +=
            figure_value(layout_value(layout, &row, layout_column(layout, ROLE_PERCENT)));
        above.rows++;
        if (sample)
            add_to_sample(sample, layout, &row);
    }
    return misfits;
}

static size_t sample_rows(struct layout *layout, const struct lines *lines, size_t most,
                          struct sample *sample)
{
    /* All but the cells, which are most of it. */
    memset(&sample->rows, 0, sizeof *sample - offsetof(struct sample, rows));
    layout->last_row = NULL;
    return walk_rows(layout, lines, most, sample);
}

bool layout_take_sample(struct layout *layout, const struct lines *lines, size_t most,
                        struct sample *sample)
{
    memset(layout->forms, 0, sizeof layout->forms);
    size_t misfits = sample_rows(layout, lines, most, sample);
    /* The top rows were placed before any whole one showed the forms of the columns. */
    if (sample->guessed_rows && sample->guessed_rows < sample->rows)
        misfits = sample_rows(layout, lines, most, sample);
    /* If every row is short, the titles were rather parted wrongly. */
    return sample->rows > MAX(misfits, sample->short_rows);
}

void layout_find_last_row(struct layout *layout, const struct lines *lines)
{
    walk_rows(layout, lines, SIZE_MAX, NULL);
}

bool layout_ends_in_cut_row(const struct layout *layout, const struct lines *lines,
                            const struct line *line, const struct row *row, bool is_unended)
{
    if (line != layout->last_row)
        return false;
    struct span text = line_text(line), above = table_text_above(lines, line);
    if (span_at(text, 0) != '\t' || span_at(above, 0) != '\t' || span_last(above) != '\t' ||
        span_count_byte(text, '\t') >= span_count_byte(above, '\t'))
        return false;
    size_t needed = 0, reached = LAST(row->fields).slot;
    for (size_t i = 0; i < layout->titles.fields.count; i++)
        if (layout->roles[i] <= ROLE_NAME || layout_repeats_costs(layout, i))
            needed = layout->titles.fields.items[i].slot;
    /* Markdown lets a row leave out its last cells, or its last bar. */
    size_t cost = layout_column(layout, ROLE_COST);
    if (span_last(text) == '\t')
        return cost < MOST_FIELDS && !row->cells[cost] && !layout->has_repeats;
    return is_unended ? reached <= needed : reached < needed;
}
