/* The grammar's items: cells, headings and the lines of the preamble. */
#ifndef ANNOTATE_ITEMS_H
#define ANNOTATE_ITEMS_H

#include "formats/annotate/listing.h"

enum {
    LONGEST_JUDGED = 4096,  /* bytes of a row's text */
    LONGEST_SEARCHED = 1000 /* of those, in which its calls or its object are sought */
};

struct cells {
    struct cost costs[MOST_COLUMNS];
    size_t count;
    unsigned style;
    struct span aside; /* the author's, in brackets between them and the text */
    char mark;         /* "<" or ">" before the cells, in the Python layout */
    bool has_percent, has_commas, is_pythons;
    bool starts_bare; /* with a count that has neither, as a rank or a line number would */
};

static inline struct span row_text_at(const struct cursor *at)
{
    return span_trim(span_first(cursor_rest(at), LONGEST_JUDGED));
}

/* Of a caller, a function or a callee. */
static inline bool is_tree_mark(struct span word)
{
    return word.length == 1 && is_one_of(word.text[0], "<*>");
}

/* Without commas or a second cell, it could be a year, a rank or a line number. */
static inline bool cells_are_plain_number(const struct cells *cells)
{
    return cells->count == 1 && !cells->has_commas;
}

static inline bool row_has_file(const struct listing_row *row)
{
    return annotate_split(row->text).file.text;
}

static inline bool section_ends_in_file(const struct section *table)
{
    return table->rows.count && row_has_file(&LAST(table->rows));
}

/* Is the section, which may be NULL, a table with room for just these cells? */
static inline bool section_takes(const struct section *section, const struct cells *cells)
{
    return section && section_is_table(section) &&
           (!section->column_count || section->column_count == cells->count);
}

/* Reads exactly `columns` cells, or if that is 0, as many as there are. */
bool annotate_cells(struct cursor *at, size_t columns, struct cells *cells);
/* Is the text after these cells what only a profiler's row has? */
bool annotate_is_telling(struct cursor text, const struct cells *cells);
/* Is it, or do the rows and the text around it show, that these are a function's cells? */
bool annotate_is_function_row(const struct listing *listing, const struct cells *cells,
                              const struct cursor *start, struct cursor text);
/* In a list of "solve  6,000 (60.00%)", the next line is not the rest of this one. */
bool annotate_is_in_list_by_name(const struct profile *profile, struct cursor start,
                                 struct cursor after_cells);
/* Is it a "file:function", in a tree or not? */
bool annotate_names_function(struct cursor text);
/* Which one-row section does this text belong to? False if it is neither. */
bool annotate_sums_up(struct cursor text, enum section_kind *kind);

/* Steps over any rules of hyphens, and says whether there was one. */
bool annotate_skip_rules(struct cursor *at);
/* Steps over a section's title. The Python layout's "-- Metadata" gives *is_metadata. */
bool annotate_title(struct cursor *at, enum section_kind *kind, bool *is_pythons,
                    bool *is_metadata);
/* Steps over "-- line 12 ------", and gives the number. */
bool annotate_marker(struct cursor *at, struct span *number);
bool annotate_label(struct cursor *at, struct preamble_line *line);
/* Steps over any of these, or over a header. */
bool annotate_starts_heading(struct cursor *at);
bool annotate_is_event(struct span word);
/* Is it one that valgrind itself counts? */
bool annotate_is_known_event(struct span word);
/* Is it one word that says what was counted, or in which run: "instructions", "views", "before"? */
bool annotate_labels_count(struct span text);

/* Are these two rows' names those of functions, whatever heading they stand under? */
bool annotate_are_demangled(const struct span names[2], const struct figure counts[2]);
bool annotate_is_vouched_for(const struct listing *listing, const struct cells *cells,
                             const struct cursor *start, struct cursor text);

unsigned annotate_recognise(struct cursor *at);
bool annotate_resembles_row(struct cursor at);
/* Reads a row's "file:function (12x) [object]", however it was wrapped. */
struct span annotate_read_text(struct listing *listing, struct cursor *at,
                               const struct section *section);
/* For a text that was joined, or taken from a cell: sees to it that one line reads as all of it. */
void annotate_end_text(struct listing *listing, const struct section *section,
                       struct listing_row *row);
/* Does a heading, or a row of the section (which may be NULL), start here? Fits symbol_stop_fn. */
bool annotate_starts_item(const struct cursor *at, const void *context);

/* The parts of the reader. Each leaves the cursor anywhere unless it has read an item. */
enum reading annotate_read_preamble(struct listing *listing, struct cursor *at);
enum reading annotate_read_heading(struct listing *listing, struct cursor *at,
                                   const struct cursor *start, bool after_rule);
enum reading annotate_read_row(struct listing *listing, struct cursor *at);
/* Opens a section for source that has no title, if the lines from here on are that. */
enum reading annotate_read_snippet(struct listing *listing, struct cursor *at);
enum reading annotate_read_source(struct listing *listing, struct cursor *at);

/* Reads event names into the section's columns. *ending is a table's "file:function", or empty. */
bool annotate_read_header(struct listing *listing, struct cursor *at, struct section *section,
                          bool may_wrap, struct span *ending);
/* Do the author's words stand between a table in the Perl layout and what is being read? */
bool annotate_follows_perl_table(const struct listing *listing);
/* Would a section of this kind have to belong to another report? */
bool annotate_starts_another(const struct listing *listing, enum section_kind kind);
struct section *annotate_add_section(struct listing *listing, struct section section,
                                     const struct cursor *start);
/*
 * Wherever an author put the totals, the profiler prints them first. They take the place of the
 * only table, which is returned, and must be put back after their row.
 */
struct section annotate_open_late_totals(struct listing *listing);
/* Gives a section that has no header this many columns, named as the report's others are. */
void annotate_inherit_columns(struct listing *listing, struct section *section, size_t count);
/* How many columns the report's sections have; 0 if nothing has said. */
size_t annotate_known_columns(const struct listing *listing);
/* `cells` is NULL for a row that has none. */
void annotate_add_row(struct listing *listing, struct listing_row row, const struct cells *cells,
                      const struct cursor *start);
/* "a.c:main" and "???:f", but not "12:30", "default:", "std::sort" or a URL. */
bool annotate_word_names_function(struct span word);
/* The same for the text that starts with this word, as a path may hold spaces or be wrapped. */
bool annotate_text_names_function(struct span word, struct cursor after);
/* As the number is in "/u/Year 2 Term/a.c:f", whose file or object has not ended before it. */
bool annotate_is_in_path(struct span number, struct cursor after);
/* Is the text after this mark, and cells with no shares, an entry's of the Python layout? */
bool annotate_is_among_entries(char mark, struct cursor text);
/* The "<" or ">" that a row has or has lost; NUL if it is no entry, or nothing tells which. */
char annotate_entry_mark(const struct section *section, const struct cells *cells,
                         struct cursor text);
size_t annotate_own_name_length(struct span cell);

#endif
