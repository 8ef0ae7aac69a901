/* Tells what unread text looks like, by looser tests than any grammar would read it by. */
#include "table/resemblance.h"

#include "table/scan.h"

enum {
    LONGEST_TRIED = 200,  /* bytes */
    WORDS_BEFORE_ROW = 3, /* of a line on which a row is still looked for */
    FEWEST_CELLS = 4,     /* of a line that is a row but for some odd words */
    MOST_BARE_WORDS = 3,  /* of a row with no number; more make a subheading */
};

bool resembles_row(const struct grammar *grammar, struct span text)
{
    struct line line = {0};
    line_set(&line, text);
    struct cursor at = cursor_at(&line, &line);
    for (unsigned words = 0; words <= WORDS_BEFORE_ROW && cursor_on_word(&at); words++) {
        FOR_EACH (const struct format *const, format, *grammar)
            if ((*format)->resembles_row && (*format)->resembles_row(at))
                return true;
        cursor_word(&at);
    }
    return false;
}

bool resembles_nameless_row(const struct grammar *grammar, struct span text)
{
    char named[LONGEST_TRIED];
    if (!is_digit(span_last(text)) || span_count_words(text) < MOST_CELLS ||
        text.length + 2 > sizeof named)
        return false;
    memcpy(mempcpy(named, text.text, text.length), (char[]){' ', 'f'}, 2);
    return resembles_row(grammar, (struct span){named, text.length + 2});
}

bool resembles_marked_row(const struct grammar *grammar, struct span text)
{
    char bare[LONGEST_TRIED];
    size_t length = MIN(text.length, sizeof bare);
    memcpy(bare, text.text, length);
    for (struct span rest = {bare, length}, word; (word = span_next_word(&rest)).length;) {
        size_t start = 0;
        while (start < word.length && !is_digit(word.text[start]))
            start++;
        size_t end = start + span_run(span_from(word, start), "0123456789.,/%");
        bool is_plain = span_digits(span_from(word, start)) + 1 >= end - start;
        if (start == word.length || (is_plain && is_letter(span_at(word, start - 1))) ||
            is_letter(span_at(word, end)))
            continue;
        bool is_share = word.text[end - 1] == '%';
        for (char *c = bare + (word.text - bare); c < span_end(word); c++)
            if ((c < word.text + start || c >= word.text + end) &&
                !(is_share && is_one_of(*c, "()")))
                *c = ' ';
    }
    return resembles_row(grammar, (struct span){bare, length});
}

bool resembles_glued_row(const struct grammar *grammar, struct span text)
{
    for (struct span rest = text, word; (word = span_next_word(&rest)).length;) {
        size_t start = word.length;
        while (start > 4 && word.text[start - 4] == ',' &&
               span_digits(span_from(word, start - 3)) == 3)
            start -= 4;
        bool is_glued = start < word.length && is_digit(word.text[start - 1]) &&
                        (start > 3 || span_digits(word) < start) && !span_has_any(word, "\"'`(");
        struct span row = span_between(word.text + start - 1, span_end(text));
        if (is_glued && resembles_row(grammar, span_first(row, LONGEST_TRIED)))
            return true;
    }
    return false;
}

bool resembles_prose(struct span text)
{
    size_t plain = 0, other = 0;
    if (span_starts(text, "</"))
        return true;
    bool is_outcry = is_one_of(span_last(text), "?!") && is_letter(span_at(text, text.length - 2));
    size_t opening_numbers = is_digit(span_at(text, 0)) ? 1 : 0;
    for (struct span word; (word = span_next_word(&text)).length;) {
        size_t letters = 0;
        for (size_t i = 0; i < word.length; i++)
            letters += is_letter(word.text[i]) || !is_ascii(word.text[i]);
        bool is_code = span_find(word, "::") || (letters && span_has_any(word, "<>_&/[]")) ||
                       span_in_list(word, "const unsigned");
        plain += letters > 0 && !is_code;
        other += is_code || (letters == 0 && span_has_any(word, "0123456789()"));
    }
    /* As in "14% in malloc" and "Why?". */
    if (plain + is_outcry > 1 && other == opening_numbers)
        return true;
    return (plain > 1 && plain > 2 * other) || plain + other == 0;
}

static bool has_borders_of(const struct fields *fields, const struct line *row)
{
    if (!fields->has_borders || fields->count == 0 || LAST(*fields).slot <= 1)
        return false;
    struct fields model;
    fields_split(span_trim(line_text(row)), &model);
    return model.has_borders && model.count && LAST(*fields).slot == LAST(model).slot;
}

bool resembles_row_of_words(const struct profile *profile, struct span text)
{
    return profile->is_retyped && span_count_words(text) <= MOST_BARE_WORDS &&
           (span_find(text, "   ") || span_find_byte(text, '\t'));
}

/* As in "solve 6,000 (60.0%)", after whatever else. A total has all of the cost. */
static bool ends_in_cost(const struct fields *fields)
{
    const struct field *last = &LAST(*fields);
    return fields->texts && last->kind == FIELD_NUMBER && cell_has_share(&last->cell) &&
           figure_value(last->cell.second) < 100;
}

/* As in "15.00  emit" and "15.00 ... emit", where an author kept no more of a row. */
static bool is_share_and_name(struct span text)
{
    struct span share = span_next_word(&text), name = span_from(text, span_run(text, " \t."));
    return cell_hundredths_length(share) && name.text > text.text + 1 && symbol_is_whole(name) &&
           !title_has(name, "total|real|user|sys");
}

/* As "7.50 2.28 n/a 7 > 25.71 clip" has, whatever its other words make of them. */
static bool is_mostly_cells(struct span text)
{
    size_t words = span_count_words(text), cells = 0;
    for (struct span rest = text, word; (word = span_next_word(&rest)).length;)
        cells += is_digit(word.text[0]) && span_run(word, "0123456789.,%/") + 1 >= word.length &&
                 !is_letter(span_last(word));
    return cell_starts_figure(text) && cells >= FEWEST_CELLS && 2 * cells > words;
}

bool resembles_next_row(const struct grammar *grammar, const struct profile *profile,
                        const struct ledger_entry *entry)
{
    struct span text = entry->text;
    struct fields fields;
    fields_split(text, &fields);
    if (text.length > LONGEST_FIELDS && profile->is_retyped && span_find_byte(text, '\t'))
        return true;
    size_t known = 0;
    for (size_t i = 0; i < fields.count; i++)
        known += fields.items[i].kind == FIELD_NUMBER && figure_known(fields.items[i].cell.value);
    bool names_code = profile->is_retyped && entry->line > profile->last && symbol_has_code(text) &&
                      span_last(span_first_word(text)) != ':';
    if (((known || names_code) && has_borders_of(&fields, profile->last)) ||
        (known && profile->is_retyped && ends_in_cost(&fields)))
        return true;
    if (entry->row && fields.count == 1 && span_last(text) == '%')
        return false;
    bool has_hint = scan_for_hint(grammar, text) != NULL;
    /* The mark of a row in a tree may follow its cells. */
    struct span cells =
        span_first(text, text.length - (span_ends(text, "  *") || span_ends(text, "  <") ||
                                        span_ends(text, "  >")));
    bool is_version = known == 1 && entry->line < profile->first && profile->has_heading;
    if (has_hint && known && !is_version &&
        span_run(cells, "0123456789.,%()[]/+ \t") == cells.length)
        return true;
    if (!entry->row && (is_share_and_name(text) || is_mostly_cells(text)))
        return true;
    /* Beside a row, "4,500 calls" and "43% here!" are remarks. */
    bool is_phrase = entry->row && known == 1 && fields.texts && !symbol_has_code(text);
    bool is_due =
        !is_phrase && (entry->in_table || (profile->row == 0 && entry->line > profile->last));
    if (is_due && (is_digit(text.text[0]) || text.text[0] == '[') && (has_hint || known > 1) &&
        !resembles_prose(text))
        return true;
    return has_hint && known > 1 && 2 * known >= span_count_words(text) && known > fields.texts;
}
