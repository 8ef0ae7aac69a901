/* Splits a line into numbers and texts. Names hold spaces and digits, so their grammar helps. */
#include "table/fields.h"

enum {
    MOST_WORDS = 60,    /* of text that is no name; a line with more is prose */
    FARTHEST_SHIFT = 2, /* characters by which a cell can miss its column */
};

struct field *fields_add(struct fields *fields, struct span line, struct span text,
                         enum field_kind kind)
{
    if (fields->count == MOST_FIELDS)
        return NULL;
    struct field *field = &fields->items[fields->count++];
    const struct field *before = fields->count > 1 ? field - 1 : NULL;
    struct span gap = span_between(before ? span_end(before->text) : line.text, text.text);
    *field = (struct field){.text = text, .kind = kind, .slot = before ? before->slot : 0};
    field->start = (before ? before->end : 0) + span_characters(gap);
    field->end = field->start + span_characters(text);
    field->slot += span_count_byte(gap, '\t');
    fields->numbers += kind == FIELD_NUMBER;
    fields->texts += kind == FIELD_TEXT;
    return field;
}

static bool is_remark(struct span word)
{
    bool is_label =
        span_last(word) == ':' && !span_has_any(span_first(word, word.length - 1), ".:/");
    return symbol_starts_remark(word) || is_label || span_run(word, "!*+-<=>()[]#") == word.length;
}

/* Text runs on to a wide gap or a number, and a comment to the wide gap before a number. */
static bool take_text(struct span *rest, bool is_comment, bool may_be_name)
{
    struct span name = is_comment ? span_first_word(*rest) : symbol_extent(*rest);
    *rest = span_between(span_end(name), span_end(*rest));
    struct cell cell;
    unsigned style = 0, words = 0;
    for (struct span after = *rest, word; (word = span_next_word(&after)).length; *rest = after) {
        if (++words > MOST_WORDS)
            return false;
        bool is_wide = word.text > rest->text + 1, is_number = cell_parse(word, &cell, &style);
        is_comment |= !is_wide && (symbol_starts_remark(word) || word.text[0] == '(');
        /* In a sentence, such as "called from 3 places", a number is a word. */
        struct span beyond = after, next = span_next_word(&beyond);
        if ((rest->text > span_end(name) || !may_be_name) && !is_wide &&
            next.text == after.text + 1 && is_letter(span_at(next, 0)) && !field_is_unit(next))
            continue;
        if (is_comment ? is_wide && is_number : is_wide || is_number || is_digit(word.text[0]))
            break;
        is_comment &= span_last(word) != ')';
    }
    return true;
}

/* An arrow or an emoji before a number, with or without a blank. */
static size_t sign_length(struct span text)
{
    size_t length = 0;
    while (length < text.length && !is_ascii(text.text[length]))
        length++;
    return is_digit(span_at(span_trim_left(span_from(text, length)), 0)) ? length : 0;
}

static bool split_cell(struct span line, struct span rest, struct fields *fields)
{
    const char *first = span_trim_left(rest).text;
    while ((rest = span_trim_left(rest)).length) {
        struct span start = rest, after = rest, word = span_next_word(&after);
        struct field number;
        bool after_gap = fields->count && start.text > span_end(LAST(*fields).text) + 1;
        enum field_kind kind =
            field_take_number(&rest, fields->has_borders, after_gap, &number, &fields->style)
                ? FIELD_NUMBER
            : is_remark(word) && !symbol_opens_trait(start) ? FIELD_REMARK
                                                            : FIELD_TEXT;
        if (kind == FIELD_REMARK && start.text == first && sign_length(start))
            rest = span_from(start, sign_length(start));
        else if (kind == FIELD_REMARK && fields->count == 0)
            rest = after;
        else if (kind != FIELD_NUMBER && fields->has_borders)
            rest = span_from(rest, span_trim_right(rest).length);
        else if (kind != FIELD_NUMBER &&
                 !take_text(&rest, kind == FIELD_REMARK, fields->texts == 0))
            return false;
        struct field *field = fields_add(fields, line, span_between(start.text, rest.text), kind);
        if (!field)
            return false;
        if (kind == FIELD_NUMBER) {
            field->cell = number.cell;
            field->unit = number.unit;
        }
    }
    return true;
}

void fields_split(struct span line, struct fields *fields)
{
    fields->count = fields->numbers = fields->texts = fields->style = 0;
    fields->has_borders = span_find_byte(span_trim(line), '\t') != NULL;
    for (struct span rest = line; rest.length && line.length <= LONGEST_FIELDS;) {
        const char *tab = span_find_byte(rest, '\t');
        struct span cell = tab ? span_between(rest.text, tab) : rest;
        rest = span_from(rest, cell.length + 1);
        if (!split_cell(line, cell, fields)) {
            fields->count = fields->numbers = fields->texts = 0;
            break;
        }
    }
}

static struct span take_to_gap(struct span *rest)
{
    struct span text = span_trim_left(*rest);
    const char *gap = span_find(text, "  ");
    struct span cell = gap ? span_between(text.text, gap) : text;
    *rest = span_from(text, cell.length);
    return cell;
}

bool fields_split_at_gaps(struct span line, const struct fields *model, struct fields *fields)
{
    size_t cells = 0;
    for (struct span rest = line; cells <= model->count && take_to_gap(&rest).length;)
        cells++;
    if (cells < 2 || cells > model->count || line.length > LONGEST_FIELDS)
        return false;
    fields->count = fields->numbers = fields->texts = fields->style = 0;
    fields->has_borders = true;
    int column = -1;
    for (struct span rest = line, cell; (cell = take_to_gap(&rest)).length;) {
        size_t first = fields->count;
        if (!split_cell(line, cell, fields))
            return false;
        struct field whole = {.start = fields->items[first].start, .end = LAST(*fields).end};
        int next = cells == model->count ? column + 1 : fields_column_by_position(model, &whole);
        if (next <= column)
            return false;
        column = next;
        for (size_t i = first; i < fields->count; i++)
            fields->items[i].slot = (size_t)column;
    }
    return true;
}

int fields_column_by_slot(const struct fields *model, const struct field *field)
{
    for (size_t i = 0; i < model->count; i++)
        if (model->items[i].slot == field->slot && model->items[i].kind != FIELD_REMARK)
            return (int)i;
    return -1;
}

int fields_column_by_position(const struct fields *model, const struct field *field)
{
    int best = -1;
    long most = -FARTHEST_SHIFT;
    for (size_t i = 0; i < model->count; i++) {
        const struct field *column = &model->items[i];
        long overlap = (long)MIN(column->end, field->end) - (long)MAX(column->start, field->start);
        if (overlap > most && column->kind != FIELD_REMARK) {
            best = (int)i;
            most = overlap;
        }
    }
    return best;
}
