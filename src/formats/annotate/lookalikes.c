/* Tells a function's row from the other lines that start with a count. */
#include "formats/annotate/items.h"

enum {
    MOST_SUMMED = 50 /* rows that an author adds up */
};

/* As in "2,190,000 (19.63%) is far too much". */
static bool is_sentence(const struct profile *profile, struct span text)
{
    struct span word = span_first_word(text), after = span_from(text, word.length + 1);
    bool is_link = span_in_list(word, "in on of for is are at from to by and with");
    return (profile->after_blank || profile->after_text || is_link) &&
           span_count_words(after) > !is_link && is_letter(after.text[0]) &&
           symbol_extent(text).length == word.length;
}

/* Whatever the author calls it. In a tree, a function's cost is the sum of its callers'. */
static bool sums_rows(const struct section *table, const struct cells *cells)
{
    uint64_t sum = 0;
    if (table->rows.count < 2 || table->rows.count > MOST_SUMMED || table->is_tree || cells->mark ||
        !cells->has_commas)
        return false;
    FOR_EACH (const struct listing_row, row, table->rows)
        sum += (uint64_t)row_costs(table, row)->count.units;
    return sum == (uint64_t)cells->costs[0].count.units &&
           cells->costs[0].count.units > row_costs(table, table->rows.items)->count.units;
}

/* As in "10,000 iterations", with one blank where the rows above have two, or a share. */
static bool counts_things(const struct listing *listing, struct cursor at, struct span text)
{
    bool is_close =
        cursor_column(&at) > 1 && at.at[-1] == ' ' && is_digit(at.at[-2]) &&
        (listing->has_percents || span_find(span_trim(line_text(listing->profile->last)), "  "));
    size_t letters = span_run(text, "abcdefghijklmnopqrstuvwxyz");
    return is_close && letters > 3 && letters == text.length && span_last(text) == 's';
}

/* As in "1 thread:". With a mark or a share, it is an entry of the Python layout. */
static bool leads_in(const struct cells *cells, struct span text)
{
    return cells->count == 1 && !cells->mark && !cells->has_percent && span_last(text) == ':' &&
           symbol_is_plain(span_first(text, text.length - 1)) && !span_has_any(text, "?[");
}

/* Among bare names, only a row that is out of order or lacks its share is in doubt. */
static bool breaks_pattern(const struct listing *listing, const struct section *table,
                           const struct cells *cells)
{
    return table->rows.count &&
           (cells->has_percent < listing->has_percents ||
            cells->costs[0].count.units > row_costs(table, table->rows.items)->count.units);
}

bool annotate_labels_count(struct span text)
{
    return span_count_words(text) == 1 && symbol_is_plain(text) &&
           title_has(text, WORDS_OF_RUNS
                     "|total|instructions|instrs|insns|ir|cycles|calls|misses|"
                     "views|replies|posts|votes|answers|comments|likes|followers|threads|cores");
}

/* As "(everything else)" is. One word, or "Rest split(int)", may be a function. */
static bool is_remainder_phrase(struct span text)
{
    return (span_at(text, 0) == '(' || (span_find_byte(text, ' ') && !span_has_any(text, "(<["))) &&
           layout_names_remainder(text);
}

/* Plain words after a count may be the author's. */
static bool is_authors_line(const struct listing *listing, const struct section *table,
                            const struct cells *cells, struct cursor at)
{
    if (!cursor_advance(&at))
        return false;
    struct span text = row_text_at(&at), word = span_first_word(text);
    if (leads_in(cells, text) || is_remainder_phrase(text))
        return true;
    /* A page's "1,204 views", or an author's "4 threads". */
    if (table->rows.count && !cells->has_percent && annotate_labels_count(text) &&
        counts_things(listing, at, text))
        return true;
    if (!section_ends_in_file(table) && !breaks_pattern(listing, table, cells))
        return false;
    struct span bare = span_first(word, word.length - (span_last(word) == ':'));
    if (span_find_byte(bare, ':'))
        return false;
    if (!symbol_has_code(bare) && !span_is(word, "main") && sums_rows(table, cells))
        return true;
    /* The rows under an entry of the Python layout have bare names. */
    bool is_pythons = listing->layout == LAYOUT_PYTHON;
    if (title_has(word, "total|sum") && !symbol_has_code(text) && !annotate_object(text))
        return !(is_pythons && cells->has_percent);
    if (annotate_labels_count(text) && section_ends_in_file(table) && !is_pythons &&
        (!cells->has_percent || profile_gap(listing->profile) != GAP_NONE))
        return true;
    return layout_names_remainder(text) || (!is_pythons && counts_things(listing, at, text)) ||
           (is_letter(word.text[0]) && symbol_is_plain(word) &&
            is_sentence(listing->profile, text));
}

/* "8 a.c:TODO", below a table of shares or a paragraph of prose, is rather from grep and uniq. */
static bool is_tally(const struct listing *listing, const struct cells *cells,
                     const struct line *line, struct span text)
{
    const struct profile *profile = listing->profile;
    return profile->after_text && (listing->has_percents || !profile_is_near(profile, line)) &&
           !cells->has_percent && cells_are_plain_number(cells) &&
           !annotate_object(span_trim(text));
}

/* Right under another row, only capitals tell it from a function that has all of the cost. */
static bool is_authors_total(const struct profile *profile, const struct cells *cells,
                             struct span text)
{
    return figure_value(cells->costs[0].percent.value) == 100 &&
           span_in_list(span_trim(text),
                        profile_is_single_spaced(profile) ? "TOTAL TOTALS" : "Total TOTAL TOTALS");
}

/* As in "3,120,443  branches:u" and "12,847  cache-misses", from perf stat. */
static bool is_perfs_counter(const struct profile *profile, const struct cells *cells,
                             struct span text)
{
    struct span word = span_first_word(text);
    size_t event = span_run(word, "abcdefghijklmnopqrstuvwxyz-");
    if (event > 2 && span_in_list(span_from(word, event), ":u :k :uk :uh :pp :ppp"))
        return true;
    if (cells->count > 1 || cells->has_percent || !symbol_is_plain(word))
        return false;
    const char *hyphen = span_find_last(word, "-");
    return hyphen ? span_in_list(span_between(hyphen + 1, span_end(word)),
                                 "misses references loads stores switches migrations faults cycles "
                                 "frontend backend")
                  : span_in_list(word, "instructions cycles branches") &&
                        (profile->after_text || span_find(span_first(text, TERMINAL), "  # "));
}

/* A sentence under a table may quote one of its rows, but then no other row is straight below. */
static bool is_inside_prose(const struct profile *profile, struct cursor at)
{
    struct cells below;
    return !profile->starts_line && profile->after_text && at.line > profile->last + 1 &&
           !profile->is_flowed &&
           !(cursor_next_line(&at, 0) && annotate_cells(&at, 0, &below) &&
             annotate_is_telling(at, &below));
}

/* A cut or a border may leave no more of a row's text than a sign such as ">" or "|". */
static bool lacks_name(struct cursor at)
{
    if (is_tree_mark(cursor_peek(at))) {
        const struct line *line = at.line;
        cursor_word(&at);
        /* On a later line, a plain word may as well open the next paragraph. */
        if (cursor_advance(&at) && at.line != line && symbol_is_plain(cursor_peek(at)))
            return true;
    }
    struct span text = row_text_at(&at);
    /* Valgrind's own summary has "40,000 ( 30,000 rd + 10,000 wr)". */
    if (span_at(text, 0) == '(' && span_digits(span_trim_left(span_from(text, 1))) &&
        !span_has_any(text, "%:"))
        return true;
    /* A share in another form, as "[14.12%]" and "(14.12)" are, is no name. */
    size_t figure = span_run(text, "([-0123456789. ");
    if (is_one_of(span_at(text, figure), "%)") && span_has_digit(span_first(text, figure)))
        return true;
    return span_run(text, "|:;,-=%(){}[]<>`#/ 0123456789") == text.length;
}

static bool starts_authors_line(struct span text)
{
    return symbol_starts_sentence(text) || symbol_starts_remark(span_first_word(text));
}

bool annotate_is_function_row(const struct listing *listing, const struct cells *cells,
                              const struct cursor *start, struct cursor text)
{
    const struct profile *profile = listing->profile;
    const struct section *section = annotate_last_section(listing);
    struct cursor name = text;
    if (cursor_advance(&name) &&
        (lacks_name(name) || (name.line != text.line && starts_authors_line(row_text_at(&name)))))
        return false;
    return annotate_is_vouched_for(listing, cells, start, text) &&
           !is_perfs_counter(profile, cells, cursor_rest(&text)) &&
           !is_authors_total(profile, cells, cursor_rest(&text)) &&
           !(section && section_is_table(section) &&
             is_authors_line(listing, section, cells, text)) &&
           !is_tally(listing, cells, start->line, cursor_rest(&text)) &&
           !(section_takes(section, cells) && section->rows.count &&
             is_inside_prose(profile, *start));
}

/* As "solve 1,200 (60%)" and "solve 1,200 -> 900" do. */
static bool has_name_then_cost(const struct line *line)
{
    struct span text = line ? span_trim(line_text(line)) : SPAN(""), cells = text;
    span_next_word(&cells);
    return symbol_may_start(text) &&
           (span_ends(text, "%)") ? span_find(text, "%)") + 2 == span_end(text)
                                  : is_digit(span_at(span_last_word(text), 0)) &&
                                        cell_starts_grouped(span_first_word(cells)));
}

bool annotate_is_in_list_by_name(const struct profile *profile, struct cursor start,
                                 struct cursor after_cells)
{
    const struct line *line = start.line;
    struct span before = span_between(line->text, start.at);
    /* Nor is it after the last cell of a row that has borders. */
    if (after_cells.line == line && cursor_ends_line(&after_cells) &&
        span_find_byte(span_trim_left(before), '\t') && span_last(line_text(line)) == '\t')
        return true;
    /* Nor in a list of "name: 1,200", where the next name is no more this count's. */
    if (span_last(span_trim_right(before)) == ':' && cursor_ends_line(&after_cells) &&
        cursor_next_line(&after_cells, 0) && span_last(cursor_word(&after_cells)) == ':' &&
        cell_starts_grouped(cursor_peek(after_cells)))
        return true;
    return !profile->last && has_name_then_cost(line) &&
           (has_name_then_cost(lines_neighbour(profile->lines, line, 1)) ||
            has_name_then_cost(lines_neighbour(profile->lines, line, -1)));
}
