/* Finds the function's name among the ranks, files and descriptions that share its cell. */
#include "table/name_cell.h"

#include "text/utf8.h"

/* The name after one of these is another function's, or a place. */
static const char prepositions[] = "after at before by for from in inside of on to under via with "
                                   "calls calling inlines inlining see uses using and or plus";

static bool starts_with_word(struct span text)
{
    return text.length && (text.text[0] == '_' || utf8_is_alphanumeric(utf8_next(&text)));
}

/* A rank such as "1." or "#1", a tree's branch or a dash. */
static bool is_ornament(struct span word)
{
    struct span rank = span_from(word, word.text[0] == '#');
    if (span_digits(rank))
        return rank.length < word.length
                   ? span_digits(rank) == rank.length
                   : span_digits(rank) + 1 == rank.length && is_one_of(span_last(rank), ".)");
    while (word.length && !span_is(word, "..."))
        if (is_one_of(word.text[0], "?._") || utf8_is_alphanumeric(utf8_next(&word)))
            return false;
    return true;
}

static struct span skip_ornaments(struct span text)
{
    for (struct span rest = text, word; (word = span_next_word(&rest)).length &&
                                        span_trim(rest).length && is_ornament(word) &&
                                        !symbol_opens_trait(text);)
        text = span_trim_left(rest);
    return text;
}

/* The length of "a.c" or "a.c:12" at the start of a text, and in *file the first of these. */
static size_t place_length(struct span text, struct span *file)
{
    *file = span_first_word(text);
    const char *colon = span_find_byte(*file, ':');
    *file = colon ? span_between(file->text, colon) : *file;
    if (!symbol_is_file(*file))
        return 0;
    struct span line = span_from(text, file->length + 1);
    bool has_line = colon && span_digits(line) && !span_starts(line, "0x");
    return file->length + (has_line ? 1 + span_run(line, "0123456789-") : 0);
}

/* As "in a.c", "at a.c:12" and "L12" do. */
static bool starts_with_place(struct span text)
{
    struct span word = span_next_word(&text), file;
    bool is_line = word.length > 1 && word.text[0] == 'L' &&
                   span_digits(span_from(word, 1)) + 1 == word.length;
    return is_line || place_length(word, &file) ||
           (span_in_list(word, prepositions) && place_length(span_trim_left(text), &file));
}

/* "malloc + free" is one row of two functions, and its cost is neither's. */
static size_t link_length(struct span rest)
{
    bool is_link = span_starts(rest, " + ") || span_starts(rest, " / ") || span_starts(rest, " & ");
    return is_link && (is_letter(span_at(rest, 3)) || span_at(rest, 3) == '_') ? 3 : 0;
}

/* As "x2" is, after a function that was listed twice. */
static bool is_multiplier(struct span word)
{
    return word.length > 1 && word.text[0] == 'x' &&
           span_digits(span_from(word, 1)) + 1 == word.length && word.length < 4 &&
           !span_in_list(word, "x86 x64 x87");
}

static struct span name_at(struct span text, bool is_closed)
{
    struct span name = symbol_extent(text);
    while (is_closed) {
        struct span rest = span_from(text, name.length);
        size_t gap = link_length(rest);
        if (!gap && span_last(name) != ')' && span_at(rest, 0) == ' ')
            gap = 1;
        rest = span_from(rest, gap);
        if (!gap || !starts_with_word(rest) || starts_with_place(rest) || is_multiplier(rest))
            break;
        name = span_between(name.text, span_end(symbol_extent(rest)));
    }
    return name;
}

/* Brackets that held only the name go with it, and so does a colon that led away from it. */
static struct name_cell parts_around(struct span cell, struct span file, struct span name)
{
    struct span lead = span_between(cell.text, name.text),
                rest = span_between(span_end(name), span_end(cell));
    bool is_bracketed = span_last(lead) == '(' && span_at(rest, 0) == ')';
    lead.length -= is_bracketed;
    rest = span_from(rest, is_bracketed || span_starts(rest, ": "));
    return (struct name_cell){span_trim(lead), file, name, span_trim(rest)};
}

/* The name in "a.c f", "a.c::f", "a.c:12: f" or "a.c (f)", given what follows the place. */
static struct span name_after_place(struct span rest)
{
    rest = skip_ornaments(span_trim_left(span_from(rest, span_run(rest, ":"))));
    if (span_at(rest, 0) == '(' && span_last(rest) == ')') {
        struct span inside = {rest.text + 1, rest.length - 2};
        return symbol_has_code(inside) && symbol_is_whole(inside) ? inside : SPAN("");
    }
    struct span name = symbol_extent(rest);
    bool is_phrase = span_at(rest, name.length) == ' ' && is_letter(span_at(rest, name.length + 1));
    bool is_of_file = span_in_list(name, "total overall combined all other rest inlined");
    return starts_with_word(rest) && symbol_may_start(rest) && !is_phrase && !is_of_file ? name
                                                                                         : SPAN("");
}

struct name_cell name_cell_split(struct span cell, bool is_closed)
{
    struct span text = skip_ornaments(cell), file;
    /* Doxygen makes a link of "#solve". */
    text = span_from(text, span_at(text, 0) == '#' && is_letter(span_at(text, 1)));
    size_t place = place_length(text, &file);
    struct span rest = span_from(text, place);
    bool is_printed =
        place == file.length && span_at(rest, 0) == ':' && !is_one_of(span_at(rest, 1), ": ");
    struct span name = place && !is_printed ? name_after_place(rest) : SPAN("");
    return name.length ? parts_around(cell, file, name)
                       : parts_around(cell, SPAN(""), name_at(text, is_closed));
}

/*
 * Walks the cell and its marked copy in step, to the end of the next piece in backticks. Stars and
 * backslashes of the markup are passed over too. Empty if there is none, or the two differ.
 */
static struct span next_code(struct span *cell, struct span *marked)
{
    const char *start = NULL;
    for (; marked->length; *marked = span_from(*marked, 1)) {
        char c = marked->text[0];
        if (c == '`' && start && start < cell->text) {
            *marked = span_from(*marked, span_run(*marked, "`"));
            return span_between(start, cell->text);
        }
        if (c == '`')
            start = cell->text;
        else if (cell->length && c == cell->text[0])
            *cell = span_from(*cell, 1);
        else if (!is_one_of(c, "*\\"))
            break;
    }
    return SPAN("");
}

/* The marked line from the start of this cell on; empty if it has no such cell. */
static struct span find_marked_cell(struct span cell, struct span marked)
{
    for (size_t i = 0; i < marked.length; i++) {
        if (i && !is_one_of(marked.text[i - 1], "|\t"))
            continue;
        struct span start = span_trim_left(span_from(marked, i)), rest = cell, copy = start;
        while (next_code(&rest, &copy).length)
            continue;
        if (rest.length == 0)
            return start;
    }
    return SPAN("");
}

/* "Murmur `write`" and "Front end (`scan`)" describe it; "memcpy via `emit`" names another. */
static bool describes_code(struct span lead, struct span code)
{
    bool is_bracketed = span_last(lead) == '(';
    struct span words = span_trim(span_first(lead, lead.length - is_bracketed));
    for (struct span rest = words, word; (word = span_next_word(&rest)).length;)
        if (is_ornament(word))
            return false;
    struct symbol start = {0};
    symbol_add_words(&start, words);
    if (symbol_has_code(words) || span_in_list(span_last_word(words), prepositions) ||
        (start.wants_more && span_last(words) != ','))
        return false;
    return is_bracketed ? (span_find_byte(words, ' ') || span_at(words, 0) < 'a') &&
                              !span_starts(code, "lib")
                        : is_blank(span_last(lead));
}

/* As in "`a.c` `f`", "`a.c`: `f`" and "`a.h` (inlined into `f`)". */
static bool leads_to_name(struct span between)
{
    between = span_trim(between);
    return !between.length || is_ornament(between) || span_is(span_last_word(between), "into");
}

/* Between two pieces of code, neither of which has the cost alone. */
static bool is_link(struct span between)
{
    return span_is(between, " ") || span_in_list(span_trim(between), "+ / , & and");
}

/* "`Grid` lookup" says what was done to a type, which is no function. */
static bool names_type(struct span code, struct span rest)
{
    const char *open = span_find_byte(code, '<');
    struct span path = open ? span_between(code.text, open) : code;
    const char *colon = span_find_last(path, ":");
    char first = span_at(colon ? span_between(colon + 1, span_end(path)) : path, 0);
    return first >= 'A' && first <= 'Z' && !span_has_any(path, "(_") &&
           (!open || span_last(code) == '>') && span_at(rest, 0) == ' ' &&
           is_letter(span_at(rest, 1));
}

bool name_cell_split_by_code(struct span cell, struct span marked, struct name_cell *parts)
{
    struct span rest = cell, file = SPAN(""), code, more;
    marked = find_marked_cell(cell, marked);
    while ((code = next_code(&rest, &marked)).length && symbol_is_file(code) && !file.length)
        file = code;
    if (!code.length || code.length == cell.length || !symbol_may_start(code) ||
        place_length(code, &(struct span){0}) || names_type(code, rest))
        return false;
    if (file.length ? !leads_to_name(span_between(span_end(file), code.text))
                    : skip_ornaments(cell).text != code.text &&
                          !describes_code(span_between(cell.text, code.text), code))
        return false;
    while ((more = next_code(&rest, &marked)).length && starts_with_word(more) &&
           !place_length(more, &(struct span){0}) &&
           is_link(span_between(span_end(code), more.text)))
        code = span_between(code.text, span_end(more));
    /* The name may go on outside its backticks, as in "`Grid`::relax" or "`at(int)` const". */
    struct span whole = symbol_extent(span_between(code.text, span_end(cell)));
    struct span tail = span_from(whole, code.length);
    bool is_authors = tail.length < 2 || symbol_source_line(whole) || span_starts(tail, "'s") ||
                      span_starts(tail, ", ") || span_find(tail, "</") ||
                      (more.length && more.text < span_end(whole) && is_blank(tail.text[0]));
    code = is_authors ? code : whole;
    *parts = parts_around(cell, file, code);
    return true;
}
