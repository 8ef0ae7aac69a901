/* Puts the fields of one line of an author's table in the columns of its layout. */
#include "table/layout.h"

#include "text/utf8.h"

static bool suits(enum role role, const struct field *field)
{
    return field->kind != FIELD_REMARK &&
           (role > ROLE_NAME || (role == ROLE_NAME) == (field->kind == FIELD_TEXT));
}

static bool may_be_blank(const struct layout *layout, size_t column)
{
    const struct column *printed = schema_column(layout->schema, layout->roles[column]);
    return printed && printed->may_be_blank;
}

/* A bit for each of the last so many columns that may be blank. */
static unsigned last_blanks(const struct layout *layout, size_t most)
{
    unsigned blanks = 0;
    for (size_t column = layout->titles.fields.count; most && column-- > 0;) {
        blanks |= (unsigned)may_be_blank(layout, column) << column;
        most -= may_be_blank(layout, column);
    }
    return blanks;
}

/* `blanks` has a bit for each column that is passed over. */
static bool place_in_order(const struct layout *layout, struct row *row, unsigned blanks)
{
    const struct field *field = row->fields.items, *end = field + row->fields.count;
    size_t count = layout->titles.fields.count;
    memset(row->cells, 0, sizeof row->cells);
    for (size_t column = 0; column < count; column++) {
        enum role role = layout->roles[column];
        if (blanks >> column & 1)
            continue;
        /* A mark may stand before the row, and a remark after the name. */
        bool is_beside = column == 0 || layout->roles[column - 1] == ROLE_NAME;
        while (field < end && (field->kind == FIELD_REMARK ||
                               (is_beside && role < ROLE_NAME && !suits(role, field))))
            field++;
        if (field < end && suits(role, field))
            row->cells[column] = field++;
        else if (field < end || role <= ROLE_NAME || column + 1 < count)
            return false;
    }
    /* A last column of notes may hold anything. */
    const struct field *note =
        layout->roles[count - 1] == ROLE_OTHER ? row->cells[count - 1] : NULL;
    while (field < end && (field->kind != FIELD_NUMBER ||
                           (note && note->kind == FIELD_TEXT && field->start == field[-1].end + 1)))
        field++;
    return field == end;
}

/* In a column that the author added, or a change such as "-15%" in a last one with no title. */
static bool is_in_notes(const struct layout *layout, const struct row *row,
                        const struct field *field, int column)
{
    if (row->fields.has_borders && column >= 0)
        return layout->roles[column] == ROLE_OTHER;
    return row->fields.has_borders && field->slot == LAST(layout->titles.fields).slot + 1 &&
           (is_one_of(field->text.text[0], "+-") || field->cell.value.units == 0);
}

static bool place_by(const struct layout *layout, struct row *row,
                     int (*column_of)(const struct fields *, const struct field *))
{
    int last = -1;
    memset(row->cells, 0, sizeof row->cells);
    for (size_t i = 0; i < row->fields.count; i++) {
        const struct field *field = &row->fields.items[i];
        int column = column_of(&layout->titles.fields, field);
        /* Between a number's own borders, other text is a cell that cannot be read. */
        if (column > last && (suits(layout->roles[column], field) ||
                              (row->fields.has_borders && field->kind == FIELD_TEXT)))
            row->cells[last = column] = field;
        else if (field->kind == FIELD_NUMBER && !is_in_notes(layout, row, field, column))
            return false;
    }
    return true;
}

/* pandas writes 1200 as "1200.0" in a column that has a blank, and a spreadsheet as "1200.00". With
 * no borders, that could be a time. */
bool layout_has_empty_fraction(const struct layout *layout, const struct row *row,
                               struct figure value)
{
    bool is_fixed = layout->has_titles && row->fields.has_borders &&
                    row->fields.count == layout->titles.fields.count;
    return figure_known(value) &&
           (value.decimals == 1 ? value.units % 10 == 0
                                : value.decimals == 2 && is_fixed && value.units % 100 == 0);
}

/* A row has a name, its calls are whole numbers, and its times are not negative. */
static bool cells_suit(const struct layout *layout, const struct row *row)
{
    size_t name = layout_column(layout, ROLE_NAME);
    if (name < MOST_FIELDS && !row->cells[name])
        return false;
    for (size_t column = 0; column < layout->titles.fields.count; column++) {
        const struct cell *cell = row->cells[column] ? &row->cells[column]->cell : NULL;
        enum role role = layout->roles[column];
        if (cell && role != ROLE_OTHER && is_one_of(cell->joiner, "/+") &&
            cell->joiner != (role == ROLE_CALLS ? '+' : 0))
            return false;
        if (cell && role == ROLE_CALLS && !cell_is_count(cell) &&
            (cell->value.decimals || cell->is_percent) &&
            !layout_has_empty_fraction(layout, row, cell->value))
            return false;
        if (cell && role < ROLE_NAME && cell->value.units < 0 && !layout->schema->has_many_costs)
            return false;
    }
    return true;
}

/* With no borders, only its place shows which run a row has no cost in. */
static bool has_gap_for_run(const struct layout *layout, const struct fields *row)
{
    const struct fields *titles = &layout->titles.fields;
    bool has_mark = row->items->kind != FIELD_NUMBER && !utf8_has_words(row->items->text);
    if (!layout->has_repeats || row->has_borders || row->count - has_mark >= titles->count)
        return false;
    for (size_t i = 0; i < titles->count; i++) {
        bool is_empty = layout->roles[i] == ROLE_COST || layout_repeats_costs(layout, i);
        FOR_EACH (const struct field, field, *row)
            is_empty &=
                field->end <= titles->items[i].start || field->start >= titles->items[i].end;
        if (is_empty && titles->items[i].end < LAST(*row).end)
            return true;
    }
    return false;
}

static bool fits_in_order(const struct layout *layout, struct row *row, unsigned blanks)
{
    return place_in_order(layout, row, blanks) && cells_suit(layout, row);
}

static bool fits_by_slot(const struct layout *layout, struct row *row)
{
    return layout->titles.fields.has_borders && row->fields.has_borders &&
           place_by(layout, row, fields_column_by_slot) && cells_suit(layout, row);
}

static bool lacks_cell(const struct layout *layout, const struct row *row)
{
    for (size_t column = 0; column < layout->titles.fields.count && !layout->has_repeats; column++)
        if (!row->cells[column] && layout->roles[column] < ROLE_NAME &&
            !may_be_blank(layout, column))
            return true;
    return false;
}

static bool fits_by_position(const struct layout *layout, struct row *row)
{
    return !(layout->titles.fields.has_borders && row->fields.has_borders) &&
           place_by(layout, row, fields_column_by_position) && !lacks_cell(layout, row) &&
           cells_suit(layout, row);
}

/* A number, or beside a name what is left of a cost, such as "<1,000" or "500+". */
static bool has_figure(const struct layout *layout, const struct row *row)
{
    size_t cost = layout_column(layout, ROLE_COST), name = layout_column(layout, ROLE_NAME);
    return row->fields.numbers ||
           (MAX(cost, name) < MOST_FIELDS && row->cells[cost] &&
            cell_starts_number(row->cells[cost]->text) && symbol_is_whole(row->cells[name]->text));
}

static int column_by_gaps(const struct fields *titles, const struct field *field)
{
    return field->slot < titles->count ? (int)field->slot : -1;
}

/* Words where a blank may be, and code anywhere, are rather the name, after a lost cell. */
static bool is_out_of_place(const struct layout *layout, const struct field *field,
                            bool starts_cell)
{
    enum role role = layout->roles[field->slot];
    if (field->kind == FIELD_NUMBER)
        return field->cell.is_percent && field->text.text[0] == '(' && role != ROLE_PERCENT;
    return role < ROLE_NAME && starts_cell && field->kind == FIELD_TEXT &&
           !cell_starts_number(field->text) &&
           (may_be_blank(layout, field->slot) || symbol_has_code(field->text));
}

/* Has a column of numbers a cell such as "0.30 (2 runs)", "0.30*" or "inlined"? */
static bool has_odd_cell(const struct layout *layout, const struct fields *fields,
                         const struct fields *unparted)
{
    bool is_odd = fields->numbers != unparted->numbers || fields->texts < unparted->texts,
         has_value = false;
    FOR_EACH (const struct field, field, *fields) {
        if (is_out_of_place(layout, field, field == fields->items || field[-1].slot != field->slot))
            return false;
        is_odd |= layout->roles[field->slot] < ROLE_NAME && field->kind != FIELD_NUMBER;
        has_value |= layout->roles[field->slot] != ROLE_NAME &&
                     (cell_starts_number(field->text) || figure_known(field->cell.value));
    }
    return is_odd && has_value;
}

/* With a gap between each two columns, an odd cell keeps its place as it does between borders. */
static bool fits_between_gaps(const struct layout *layout, struct span line, struct row *row)
{
    const struct fields *titles = &layout->titles.fields;
    struct row parted;
    if (titles->has_borders || row->fields.has_borders ||
        !fields_split_at_gaps(line, titles, &parted.fields) ||
        !has_odd_cell(layout, &parted.fields, &row->fields) ||
        !place_by(layout, &parted, column_by_gaps) || lacks_cell(layout, &parted) ||
        !cells_suit(layout, &parted) || !has_figure(layout, &parted))
        return false;
    row->fields = parted.fields;
    row->fields.has_borders = false;
    row->has_odd_cell = true;
    for (size_t i = 0; i < titles->count; i++)
        row->cells[i] =
            parted.cells[i] ? row->fields.items + (parted.cells[i] - parted.fields.items) : NULL;
    return true;
}

unsigned layout_form_of(const struct field *field)
{
    if (!field || field->kind != FIELD_NUMBER || !figure_known(field->cell.value))
        return 0;
    return field->cell.is_percent                             ? FORM_SHARE
           : field->cell.value.decimals || field->unit.length ? FORM_FRACTION
                                                              : FORM_WHOLE;
}

/* Is each number written as those of its column are in the whole rows? A bare 0 can be anything. */
static bool has_forms_of_columns(const struct layout *layout, const struct row *row,
                                 bool only_signs)
{
    for (size_t column = 0; column < layout->titles.fields.count; column++) {
        unsigned form = layout_form_of(row->cells[column]);
        form = only_signs && form > FORM_SHARE ? FORM_FRACTION | FORM_WHOLE : form;
        if (form && layout->forms[column] && !(layout->forms[column] & form) &&
            row->cells[column]->cell.value.units)
            return false;
    }
    return true;
}

static bool fits_by_forms(const struct layout *layout, struct row *row, unsigned blanks)
{
    return fits_in_order(layout, row, blanks) && has_forms_of_columns(layout, row, false);
}

/* Where nothing marks the place of a lost cell, the forms of the others may. */
static bool fits_without_one_cell(const struct layout *layout, struct row *row)
{
    unsigned fitting = 0;
    for (size_t column = 0; column < layout->titles.fields.count; column++)
        if (layout->forms[column] && fits_by_forms(layout, row, 1U << column))
            fitting |= 1U << column;
    return __builtin_popcount(fitting) == 1 && fits_in_order(layout, row, fitting);
}

static bool fits_with_blanks(const struct layout *layout, bool is_exact, struct row *row)
{
    size_t valued = 0;
    for (size_t column = 0; column < layout->titles.fields.count; column++)
        valued += layout->roles[column] < ROLE_NAME;
    row->is_guess = true;
    if ((fits_by_slot(layout, row) && has_forms_of_columns(layout, row, false)) ||
        (!is_exact && fits_by_position(layout, row) && has_forms_of_columns(layout, row, true)) ||
        (!is_exact && valued > row->fields.numbers &&
         fits_by_forms(layout, row, last_blanks(layout, valued - row->fields.numbers))))
        return true;
    row->is_short = fits_by_forms(layout, row, last_blanks(layout, MOST_FIELDS));
    return row->is_short ||
           (!is_exact && row->fields.texts == 1 && fits_without_one_cell(layout, row));
}

/* From the surest way to the least. */
bool layout_place_fields(const struct layout *layout, struct span line, bool is_exact,
                         struct row *row)
{
    const struct fields *titles = &layout->titles.fields;
    row->is_short = row->is_guess = row->has_odd_cell = false;
    bool is_one_cell = titles->has_borders && !row->fields.has_borders && span_ends(line, "\t\t");
    if (row->fields.count == 0 || is_one_cell)
        return false;
    if (row->fields.numbers && row->fields.texts && has_gap_for_run(layout, &row->fields))
        return fits_by_position(layout, row);
    if (!is_exact && fits_between_gaps(layout, line, row))
        return true;
    /* With as many borders as the titles have, an empty cell stays where it is. */
    bool keeps_slots =
        LAST(*titles).slot == LAST(row->fields).slot ||
        (LAST(*titles).slot > LAST(row->fields).slot &&
         span_count_byte(line, '\t') >= LAST(*titles).slot + (titles->items->slot > 0));
    if (row->fields.texts && keeps_slots && fits_by_slot(layout, row))
        return has_figure(layout, row);
    if (row->fields.numbers == 0 || row->fields.texts == 0)
        return false;
    /* The last column, if it is the author's own, may be empty. */
    bool is_in_order = fits_in_order(layout, row, 0);
    row->is_guess = is_in_order && !row->cells[titles->count - 1];
    return (is_in_order && (!row->is_guess || has_forms_of_columns(layout, row, true))) ||
           fits_with_blanks(layout, is_exact, row);
}
