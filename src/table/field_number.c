/* Reads a number as people write it in their own tables: grouped, scaled, with a unit or a mark. */
#include "table/fields.h"

enum {
    LONGEST_GROUPED = 24, /* digits */
    LONGEST_FOOTNOTE = 5, /* as "[^12]" is */
};

static const char blank_words[] = ". NA <NA> NULL null None"; /* of data frames and databases */
/* The last are East Asian: those of time, and the word "times" after a count. */
static const char units[] =
    "s ms us ns sec secs seconds msec msecs milliseconds usec usecs \u00B5s \u03BCs "
    "мс мкс 秒 毫秒 초 次 回 회";

bool field_is_unit(struct span word)
{
    return span_in_list(word, units);
}

/* What typesetters and programmers put between the thousands. A plain space comes last. */
static const char *const group_marks[] = {"\\,",    "\\ ",    "{,}",    "_", "~",
                                          "\u00A0", "\u2009", "\u202F", " "};
static const char scale_words[] =
    "k K M G B mn bn thousand million billion Million Billion mil mill. "
    "Mio Mio. Mrd Mrd. millones millions тыс. млн млрд 万 万次 亿 億 min";

static size_t group_mark_length(struct span text)
{
    for (size_t i = 0; i < COUNT_OF(group_marks); i++)
        if (span_starts(text, group_marks[i]))
            return strlen(group_marks[i]);
    return 0;
}

/* Takes " million" off the front. What could be a name is a scale only between borders. */
static bool take_scale(struct span *rest, bool has_borders)
{
    struct span beyond = *rest, word = span_next_word(&beyond);
    if (word.text != rest->text + 1 || !span_in_list(word, scale_words) ||
        (!has_borders && (word.length == 1 || span_in_list(word, "min mil"))))
        return false;
    *rest = beyond;
    return true;
}

/* Takes "5\,000\,000" off the front. Plain spaces need a border or a wide gap on each side. */
static bool take_groups(struct span *rest, bool is_apart, struct cell *cell, unsigned *style)
{
    char digits[LONGEST_GROUPED];
    size_t length = span_digits(*rest);
    if (length < 1 || length > 3 || rest->text[0] == '0')
        return false;
    memcpy(digits, rest->text, length);
    struct span after = span_from(*rest, length);
    bool has_space = false;
    for (size_t mark; (mark = group_mark_length(after)) && length + 3 <= sizeof digits &&
                      span_digits(span_from(after, mark)) == 3;
         after = span_from(after, mark + 3), length += 3) {
        has_space |= after.text[0] == ' ';
        memcpy(digits + length, after.text + mark, 3);
    }
    bool is_scaled = length > 3 && take_scale(&after, is_apart);
    bool is_closed = has_space
                         ? is_apart && (span_trim(after).length == 0 || span_starts(after, "  "))
                         : after.length == 0 || is_blank(after.text[0]);
    if (length <= 3 || !is_closed || !cell_parse((struct span){digits, length}, cell, style))
        return false;
    if (is_scaled)
        cell_round_off(cell, style);
    cell->end = after.text;
    *style |= FIGURE_GROUPED;
    *rest = after;
    return true;
}

/* "2.5e6" has lost digits, as "2.5M" has. "2.5e-3" and "6.000E+01" have not. */
static bool read_scientific(struct span word, struct cell *cell, unsigned *style)
{
    size_t length = is_digit(word.text[0]) ? span_run(word, "0123456789.") : 0;
    struct span exponent = span_from(word, length + 1);
    bool is_small = span_at(exponent, 0) == '-';
    uint32_t places;
    *cell = (struct cell){.end = span_end(word)};
    if (!is_one_of(span_at(word, length), "eE") ||
        !span_to_index(span_from(exponent, is_small || span_at(exponent, 0) == '+'), &places) ||
        places + length > FIGURE_MOST_DECIMALS ||
        !figure_parse(span_first(word, length), &cell->value, style))
        return false;
    if (!is_small && places > cell->value.decimals)
        cell_round_off(cell, style);
    else
        cell->value.decimals =
            (uint8_t)(is_small ? cell->value.decimals + places : cell->value.decimals - places);
    return true;
}

/* Takes "(12.3%)" off the front, however spaced, or after a share, "(1,200,300)" or "(0.60s)". */
static void take_bracket(struct span *rest, struct field *field, unsigned *style)
{
    struct cell *cell = &field->cell;
    struct span text = span_trim_left(*rest);
    const char *close =
        span_at(text, 0) == '(' ? span_find_byte(span_first(text, LONGEST_GROUPED), ')') : NULL;
    struct span inside = close ? span_trim(span_between(text.text + 1, close)) : SPAN("");
    bool is_share = span_last(inside) == '%';
    struct span unit = span_trim(span_from(inside, span_run(inside, "0123456789.,")));
    if (!cell->is_percent || !field_is_unit(unit))
        unit.length = 0;
    struct figure other;
    if (!close || !(is_share || unit.length || (cell->is_percent && span_find_byte(inside, ','))) ||
        !figure_parse(span_trim(span_first(inside, inside.length - is_share - unit.length)), &other,
                      style) ||
        (!is_share && !unit.length && (other.decimals || other.units <= LARGE_COUNT)))
        return;
    field->unit = unit.length ? unit : field->unit;
    cell->second = is_share ? other : cell->value;
    cell->value = is_share ? cell->value : other;
    cell->is_percent &= is_share;
    cell->joiner = '(';
    *rest = span_between(close + 1, span_end(text));
}

/* Of a footnote's mark or a spread at the end of a number. */
static size_t footnote_length(struct span word)
{
    struct span mark = span_from(word, span_run(word, "0123456789.,%"));
    bool is_mark =
        span_starts(mark, "\u00B1") ||
        span_in_list(mark, "* ** *** \u00B9 \u00B2 \u00B3 \u2074 \u2020 \u2021") ||
        (mark.length <= LONGEST_FOOTNOTE && span_at(mark, 0) == '[' && span_last(mark) == ']');
    return is_mark && mark.length < word.length && !span_starts(word, "10\xC2") ? mark.length : 0;
}

/* Neither number of "8 x 10^9" or "0.30 to 0.45" is the cell's value. */
static bool is_product_or_range(const struct cell *first, struct span rest)
{
    struct span sign = span_next_word(&rest), second = span_first_word(rest);
    bool is_share = !first->is_percent && span_last(second) == '%';
    return span_digits(second) &&
           span_in_list(sign, is_share ? "x \u00D7" : "x \u00D7 * \u00B7 to \u2013");
}

/* What is left of a cell such as "about 0.60" or "(60%)". */
static struct span bare_number(struct span cell)
{
    struct span rest = cell, word = span_next_word(&rest), inside = span_unbracketed(word);
    if (span_in_list(word, "~ \u2248 ca. approx. about") && span_digits(span_trim_left(rest)))
        return span_trim_left(rest);
    return span_digits(inside) && span_last(inside) == '%' && span_trim(rest).length == 0 ? inside
                                                                                          : cell;
}

bool field_take_number(struct span *rest, bool has_borders, bool after_gap, struct field *field,
                       unsigned *style)
{
    struct span after = has_borders ? bare_number(*rest) : *rest;
    field->unit = SPAN("");
    if (is_letter(after.text[0]) && !is_one_of(after.text[0], "nNxX"))
        return false;
    struct span exact = span_from(after, after.text[0] == '~');
    if (take_groups(&exact, has_borders || after_gap, &field->cell, style)) {
        *rest = exact;
        take_bracket(rest, field, style);
        return true;
    }
    struct span word = span_next_word(&after);
    word.length -= has_borders ? footnote_length(word) : 0;
    after = span_between(span_end(word), span_end(after));
    size_t digits = span_run(word, "~0123456789.,");
    bool has_sign = is_one_of(word.text[0], "+-") && is_digit(span_at(word, 1));
    field->unit = digits && digits < word.length && field_is_unit(span_from(word, digits))
                      ? span_from(word, digits)
                      : SPAN("");
    bool has_wide_sign = digits && span_is(span_from(word, digits), "\uFF05");
    word.length -= has_wide_sign ? strlen("\uFF05") : field->unit.length;
    /* As "<0.1%" is, where a share was too small to give. */
    bool is_bound =
        has_borders && word.text[0] == '<' && is_digit(span_at(word, 1)) && span_last(word) == '%';
    if (is_bound)
        field->cell = (struct cell){.value = figure_unknown(2), .is_percent = true};
    else if (word.length <= 4 && span_in_list(word, blank_words))
        field->cell = (struct cell){.value = figure_unknown(0), .is_blank = true};
    else if (!cell_parse(span_from(word, has_sign), &field->cell, style) &&
             !read_scientific(word, &field->cell, style))
        return false;
    field->cell.is_percent |= has_wide_sign;
    field->cell.value.units *= has_sign && word.text[0] == '-' ? -1 : 1;
    struct span beyond = after, next = span_next_word(&beyond);
    /* Where no cell comes after it, "xxx" or "???" is a name. */
    if (word.length > 2 && !is_bound && !is_digit(word.text[0]) && !field->cell.is_blank &&
        !figure_known(field->cell.value) && (!next.length || is_one_of(next.text[0], "([")))
        return false;
    bool is_close = next.text == after.text + 1;
    if (is_close && !is_digit(span_at(next, 0)) && (span_is(next, "%") || field_is_unit(next))) {
        field->cell.is_percent |= next.text[0] == '%';
        field->unit = next.text[0] == '%' ? field->unit : next;
        after = beyond;
    } else if (!is_digit(span_at(next, 0)) && take_scale(&after, has_borders)) {
        cell_round_off(&field->cell, style);
    }
    take_bracket(&after, field, style);
    if (has_borders && is_product_or_range(&field->cell, after))
        return false;
    *rest = after.length ? after : span_from(*rest, span_trim_right(*rest).length);
    return true;
}
