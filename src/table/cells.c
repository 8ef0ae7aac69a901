/* Reading cells, and runs of them. */
#include "table/cells.h"

enum {
    WIDEST_DASH = 8 /* hyphens that stand for a blank cell; more are a rule */
};

/* pandas puts it in a blank cell, and printf where it divided 0 by 0. */
static bool is_nan(struct span word)
{
    return span_is_folded(span_from(word, span_at(word, 0) == '-'), "nan");
}

/* What people and table editors put where a number was, or where there was none. */
static bool read_placeholder(struct span word, struct cell *cell)
{
    cell->value = figure_unknown(2);
    bool is_no_number = is_nan(word);
    cell->is_blank =
        is_no_number || (word.length <= WIDEST_DASH && span_run(word, "-") == word.length) ||
        span_is_folded(word, "n/a") || span_is(word, "\u2014") || span_is(word, "\u2013");
    cell->is_masked = is_no_number || (word.length >= 3 && span_run(word, "xX_.,") == word.length &&
                                       word.text[0] != '.');
    return cell->is_blank || cell->is_masked || span_run(word, "?") == word.length;
}

static bool read_count(struct span text, struct figure *figure, unsigned *style)
{
    if (span_is(text, "?")) {
        *figure = figure_unknown(0);
        return true;
    }
    if (!figure_parse(text, figure, style) || (figure->decimals != 0 && figure->decimals != 3))
        return false;
    figure->decimals = 0;
    return true;
}

/* Reads "a/b" or "a+b", and returns its length: a long count may touch the name. */
static size_t read_pair(struct span word, struct cell *cell, unsigned *style)
{
    size_t first = span_run(word, "0123456789,.?");
    struct span rest = span_from(word, first + 1);
    size_t second = span_run(rest, "0123456789,.?"), digits = span_digits(rest);
    cell->joiner = span_at(word, first);
    if (second < rest.length)
        second = cell->joiner == '+' && digits >= 7 ? digits : 0;
    bool is_pair = (cell->joiner == '/' || cell->joiner == '+') &&
                   read_count(span_first(word, first), &cell->value, style) &&
                   read_count(span_first(rest, second), &cell->second, style);
    return is_pair ? first + 1 + second : 0;
}

static bool read_rounded(struct span word, struct cell *cell, unsigned *style)
{
    unsigned ignored = 0;
    if (!is_one_of(span_last(word), "kKMGB") ||
        !figure_parse(span_first(word, word.length - 1), &cell->value, &ignored))
        return false;
    cell_round_off(cell, style);
    return true;
}

/* A digit, or the start of a placeholder such as "N/A", "xxx" or a dash. */
static inline bool may_start_cell(char c)
{
    return is_digit(c) || (c | 0x20) == 'n' || (c | 0x20) == 'x' || c == '~' || c == '?' ||
           c == '-' || c == '_' || c == '\xE2';
}

bool cell_parse(struct span word, struct cell *cell, unsigned *style)
{
    *cell = (struct cell){.end = span_end(word)};
    if (!may_start_cell(span_at(word, 0)))
        return false;
    struct span number = span_from(word, word.text[0] == '~');
    cell->is_percent = span_last(number) == '%';
    number.length -= cell->is_percent;
    if (figure_parse(number, &cell->value, style) || read_rounded(number, cell, style))
        return true;
    size_t length = read_pair(word, cell, style);
    cell->end = length ? word.text + length : cell->end;
    cell->joiner = (char)(length ? cell->joiner : 0);
    return length || read_placeholder(word, cell);
}

static inline const char *read_digits(const char *at, const char *limit, int64_t *units)
{
    for (; at < limit && is_digit(*at); at++)
        *units = *units * 10 + (*at - '0');
    return at;
}

static inline const char *skip_spaces(const char *at, const char *end)
{
    while (at < end && *at == ' ')
        at++;
    return at;
}

/*
 * Nearly every cell is a short run of digits with at most one point, "/" or "+" in it, and one
 * space or more after it. Returns where the next word starts, or NULL if this is no such cell.
 */
static inline const char *read_plain_cell(const char *at, const char *end, struct cell *cell)
{
    /* A time under ten seconds, as most are, takes no loop. */
    if (end - at > 5 && at[1] == '.' && at[4] == ' ' && is_digit(at[0]) && is_digit(at[2]) &&
        is_digit(at[3])) {
        int hundredths = (at[0] - '0') * 100 + (at[2] - '0') * 10 + (at[3] - '0');
        *cell = (struct cell){.value = {hundredths, 2, FIGURE_KNOWN}, .end = at + 4};
        return skip_spaces(at + 5, end);
    }
    const char *limit = end - at > 18 ? at + 18 : end;
    int64_t units = 0, second = 0;
    const char *mark = read_digits(at, limit, &units), *next = mark;
    if (mark == at || mark == limit)
        return NULL;
    *cell = (struct cell){.value.state = FIGURE_KNOWN};
    if (*mark == '.') {
        next = read_digits(mark + 1, limit, &units);
        cell->value.decimals = (uint8_t)(next - mark - 1);
    } else if (*mark == '/' || *mark == '+') {
        next = read_digits(mark + 1, limit, &second);
        cell->second = figure_count(second);
        cell->joiner = *mark;
    }
    if (next == limit || *next != ' ' || next == mark + 1)
        return NULL;
    cell->value.units = units;
    cell->end = next;
    return skip_spaces(next + 1, end);
}

/* After a row's first cells, "..." stands for some that the author left out. */
static bool read_ellipsis(struct cursor *at, struct cell_run *run)
{
    struct cursor ahead = *at;
    if (run->count < MOST_CELLS / 2 || run->count == MOST_CELLS ||
        run->cells[run->count - 1].joiner || !cell_is_ellipsis(cursor_word(&ahead)))
        return false;
    const char *end = ahead.at;
    if (!cursor_on_word(&ahead) || is_one_of(*ahead.at, "[(<") ||
        span_in_list(cursor_peek(ahead), "and etc etc. more") ||
        span_starts(span_from(cursor_rest(&ahead), span_digits(cursor_rest(&ahead))), " more "))
        return false;
    run->cells[run->count] = (struct cell){.value = figure_unknown(2), .end = end};
    at->at = end;
    return true;
}

/* Reads one more cell of the run, without counting it. */
static bool read_cell(struct cursor *at, struct cell_run *run)
{
    struct cursor ahead = *at;
    struct cell *cell = &run->cells[run->count];
    if (!may_start_cell(*at->at))
        return false;
    struct span word = cursor_word(&ahead);
    if (!cell_parse(word, cell, &run->style))
        return false;
    /* Where no cell or name comes after it, "xxx" is the name. */
    if (!is_digit(word.text[0]) && !figure_known(cell->value) && !cell->joiner &&
        (!cursor_on_word(&ahead) || (cell->is_masked && is_one_of(*ahead.at, "(["))))
        return false;
    /* As a cell it has another beside it, and alone it is the C library's function. */
    if (is_nan(word) && (run->count == MOST_CELLS ||
                         !(is_nan(cursor_peek(ahead)) || (run->count && cell[-1].is_masked))))
        return false;
    at->at = cell->end;
    return true;
}

/* Its third byte tells most names from "N/A", "xxx", "nan" and "___". */
static inline bool is_surely_name(struct span word)
{
    return word.length > 2 && (is_letter(word.text[0]) || word.text[0] == '_') &&
           word.text[1] != '/' && is_letter(word.text[2]) && (word.text[2] | 0x20) != 'x' &&
           word.text[1] != ' ' && !(span_at(word, 3) == ' ' && is_nan(span_first(word, 3)));
}

/* Adds to the run. False if no name follows it, or if it has a cell too many. */
static inline bool extend_run(struct cursor *at, struct cell_run *run, symbol_stop_fn *is_heading)
{
    unsigned count = run->count;
    cursor_on_word(at);
    const char *word = at->at, *end = at->end;
    for (const char *next;
         count <= MOST_CELLS && (next = read_plain_cell(word, end, &run->cells[count]));
         word = next)
        count++;
    run->count = count;
    at->at = count ? run->cells[count - 1].end : at->at;
    if (is_surely_name(span_between(word, end)))
        return count <= MOST_CELLS;
    for (; run->count <= MOST_CELLS; run->count++) {
        struct cursor ahead = *at;
        if (!cursor_advance(&ahead))
            return false;
        if (!read_cell(&ahead, run) && !read_ellipsis(&ahead, run))
            return ahead.line == at->line || !is_heading || !is_heading(&ahead, NULL);
        *at = ahead;
    }
    return false;
}

/* In a row that is too long, "20 000" after the decimals is one count. */
static bool join_groups(struct cell_run *run)
{
    struct cell *count = run->cells, *end = run->cells + run->count;
    while (count + 2 < end && cell_is_decimal(count))
        count++;
    struct cell *group = count + 1;
    if (count - run->cells != MOST_CELLS / 2 || group->end != count->end + 4 ||
        span_digits(span_between(group->end - 3, group->end)) < 3 ||
        !figure_is_positive(count->value) || count->value.units > INT64_MAX / 1000 - 1 ||
        count->joiner || group->joiner || !figure_known(group->value) || count->value.decimals ||
        group->value.decimals)
        return false;
    count->value.units = 1000 * count->value.units + group->value.units;
    count->end = group->end;
    memmove(group, group + 1, (size_t)(end - group - 1) * sizeof *group);
    run->count--;
    run->style |= FIGURE_GROUPED;
    return true;
}

/* An author who retypes "200/300" may put blanks around the slash. */
static void join_fraction(struct cursor *at, struct cell *cell)
{
    struct cursor ahead = *at;
    struct cell whole;
    cursor_word(&ahead);
    if (cell->joiner || !figure_known(cell->value) || cell->value.decimals ||
        !cell_parse(cursor_token(&ahead), &whole, &(unsigned){0}) || whole.joiner ||
        whole.value.decimals || !figure_is_positive(whole.value) ||
        whole.value.units < cell->value.units)
        return;
    cell->joiner = '/';
    cell->second = whole.value;
    at->at = cell->end = whole.end;
}

bool cells_read(struct cursor *at, struct cell_run *run, symbol_stop_fn *is_heading)
{
    for (run->count = 0; !extend_run(at, run, is_heading);)
        if (run->count <= MOST_CELLS || !join_groups(run))
            return false;
    if (run->count > 1 && span_starts(cursor_rest(at), " / "))
        join_fraction(at, &run->cells[run->count - 1]);
    return true;
}

bool cell_starts_number(struct span text)
{
    return span_digits(span_from(text, span_run(text, "<>([#x~\u00D7 ")));
}

size_t cell_hundredths_length(struct span text)
{
    size_t whole = span_digits(text);
    return whole && span_at(text, whole) == '.' && span_digits(span_from(text, whole + 1)) == 2
               ? whole + 3
               : 0;
}

bool cell_starts_figure(struct span text)
{
    return cell_starts_grouped(text) || cell_hundredths_length(text);
}

bool cells_read_past_remark(struct cursor *at, struct cell_run *run, struct span *remark)
{
    struct cursor ahead = *at;
    ahead.last = ahead.line;
    if (!cursor_on_word(&ahead) || !(is_digit(*ahead.at) || is_one_of(*ahead.at, "(<=")))
        return false;
    const char *start = ahead.at;
    for (unsigned words = 0; words < MOST_CELLS && cursor_word(&ahead).length; words++) {
        struct cursor name = ahead;
        struct cell_run more = {0};
        if (cells_read(&name, &more, NULL) && run->count + more.count == MOST_CELLS) {
            *remark = span_between(start, ahead.at);
            memcpy(run->cells + run->count, more.cells, more.count * sizeof *more.cells);
            run->count = MOST_CELLS;
            at->at = name.at;
            return true;
        }
    }
    return false;
}

bool cells_place_by_spacing(const struct schema *schema, const struct cell_run *run, unsigned count,
                            struct cursor name, struct figure values[VALUE_ROLES])
{
    enum role roles[MOST_CELLS];
    if (!cursor_on_word(&name))
        return false;
    size_t column = schema->column_count, shift = 0;
    for (unsigned i = count; i-- > 0;) {
        const char *end = run->cells[i].end;
        if (end < name.line->text || end > name.at)
            return false;
        size_t distance = (size_t)(name.at - end) - shift;
        /* A count of nine digits, with the one blank before it, pushes the name to the right. */
        if (count == schema->column_count && i + 1 < count && end[1] != ' ' &&
            distance > schema->columns[i].end) {
            shift += distance - schema->columns[i].end;
            distance = schema->columns[i].end;
        }
        while (column > 0 && schema->columns[column - 1].end != distance)
            column--;
        if (column == 0)
            return false;
        roles[i] = schema->columns[--column].role;
        /* With the last columns cut away, the times stand as far from the name as the calls did. */
        if (schema->columns[column].decimals == 0 && run->cells[i].value.decimals == 2 &&
            run->cells[count - 1].value.decimals == 0)
            return false;
    }
    for (unsigned i = 0; i < count; i++)
        values[roles[i]] = run->cells[i].value;
    return true;
}
