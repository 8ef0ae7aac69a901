/* Reads one line of an author's table as a row, and undoes what a data frame or a title did to it.
 */
#include "table/layout.h"

#include "text/utf8.h"

static void drop_empty_fractions(const struct layout *layout, struct row *row)
{
    for (size_t column = 0; column < layout->titles.fields.count; column++) {
        const struct column *printed = schema_column(layout->schema, layout->roles[column]);
        if (!printed || printed->decimals || !row->cells[column])
            continue;
        struct figure *value =
            &row->fields.items[row->cells[column] - row->fields.items].cell.value;
        if (layout_has_empty_fraction(layout, row, *value)) {
            *value = figure_count(value->units / (value->decimals == 1 ? 10 : 100));
            row->is_reworked = true;
        }
    }
}

/* Under "Ir (x1000)" the counts have lost their last digits. */
static void apply_scales(const struct layout *layout, struct row *row)
{
    for (size_t column = 0; column < layout->titles.fields.count; column++)
        if (layout->is_scaled[column] && row->cells[column] && layout->roles[column] < ROLE_NAME &&
            figure_known(row->cells[column]->cell.value))
            cell_round_off(&row->fields.items[row->cells[column] - row->fields.items].cell,
                           &row->fields.style);
}

/* A data frame numbers its rows in a column with no title, and keeps the numbers when it sorts. */
static bool drop_row_number(const struct layout *layout, struct fields *fields)
{
    const struct fields *titles = &layout->titles.fields;
    const struct field *first = fields->items;
    if (!layout->has_titles || span_digits(first->text) != first->text.length ||
        !(titles->has_borders ? fields->has_borders && first->slot < titles->items->slot &&
                                    !titles_have_doubled_bars(&layout->titles)
                              : first->end < titles->items->start &&
                                    (fields->count > titles->count ||
                                     fields_column_by_position(titles, first + 1) == 0)))
        return false;
    fields->numbers--;
    memmove(fields->items, first + 1, --fields->count * sizeof *first);
    return true;
}

/* In the column of names, a word such as "null" or "nan" is a function, and no blank cell. */
static void find_name_among_blanks(const struct layout *layout, struct fields *fields)
{
    const struct fields *titles = &layout->titles.fields;
    size_t name = layout_column(layout, ROLE_NAME);
    for (size_t i = 0; i < fields->count; i++) {
        struct field *field = &fields->items[i];
        if (field->kind != FIELD_NUMBER || !field->cell.is_blank ||
            !is_letter(field->text.text[0]) || span_find_byte(field->text, '/'))
            continue;
        int column = fields->has_borders ? fields_column_by_slot(titles, field)
                                         : fields_column_by_position(titles, field);
        if (column == (int)name || (fields->texts == 0 && (i == 0 || i + 1 == fields->count))) {
            field->kind = FIELD_TEXT;
            fields->texts++;
            fields->numbers--;
        }
    }
}

bool layout_read_row(const struct layout *layout, struct span line, bool is_exact, struct row *row)
{
    fields_split(line, &row->fields);
    find_name_among_blanks(layout, &row->fields);
    row->is_reworked = row->fields.numbers > 1 && drop_row_number(layout, &row->fields);
    if (!layout_place_fields(layout, line, is_exact, row))
        return false;
    layout_find_name(layout, SPAN(""), row);
    if (row->name.length && !utf8_has_words(row->name) && !span_has_any(row->name, "?._"))
        return false;
    drop_empty_fractions(layout, row);
    apply_scales(layout, row);
    return true;
}
