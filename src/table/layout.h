/* Which column holds what, decided once for a table: by its titles, else by its arithmetic. */
#ifndef TABLE_LAYOUT_H
#define TABLE_LAYOUT_H

#include "table/titles.h"

enum {
    SAMPLE_ROWS = 12, /* on which a layout is decided */
    MOST_SUMMING_ROWS = 32,
    LARGEST_SHARE = 200, /* percent; a profiler's own can be somewhat over 100 */
};

/* A profiler's own rounding and excess never take a sum of shares further than this. */
#define LARGEST_PERCENT_SUM 105

#define NEARLY_ALL 0.98 /* of a sum of rounded costs */

/* How a number is written: "60%", "0.60" or "600". */
enum form {
    FORM_SHARE = 1,
    FORM_FRACTION = 2,
    FORM_WHOLE = 4,
};

struct layout {
    const struct schema *schema;
    struct titles titles; /* with no titles, the fields of the fullest row */
    enum role roles[MOST_FIELDS];
    unsigned forms[MOST_FIELDS]; /* those of its numbers, in the rows that lack no cell */
    bool is_padded[MOST_FIELDS]; /* a spreadsheet dropped its trailing zeros */
    bool is_scaled[MOST_FIELDS]; /* its title gives a unit, such as millions, that loses digits */
    struct span introduction;    /* the nearest text above the titles */
    const struct line *first_row, *last_row;
    const struct line *summing_rows[MOST_SUMMING_ROWS]; /* the author's "Total" and "Others" */
    size_t summing_count;
    const struct line *caption; /* a line of its own between the titles and the rows, or NULL */
    bool has_titles;
    bool is_native;           /* the profiler's own order and form, which its own grammar reads */
    bool is_guess;            /* another choice of columns fits as well */
    bool has_repeats;         /* several columns have the title of the costs */
    bool has_shares_in_costs; /* as "0.60 (60%)" has, and they are of one total */
    unsigned confirmed;       /* a bit for each role whose arithmetic holds */
};

struct row {
    struct fields fields;
    const struct field *cells[MOST_FIELDS]; /* by column; NULL where it is blank */
    struct span name, file; /* the latter if it stood apart, and the profiler has one */
    struct span remarks[MOST_FIELDS + 1]; /* in the order of the line */
    size_t remark_count;
    bool has_own_name;
    bool has_odd_cell; /* which only the gaps beside it keep in its column */
    bool is_guess;     /* it lacks a cell, with nothing to mark the place */
    bool is_short;     /* it fits only if all the cells that may be blank are */
    bool is_reworked;  /* it has a row number, or a count such as "1200.0" */
};

struct sample {
    struct cell cells[SAMPLE_ROWS][MOST_FIELDS]; /* absent where there is no number */
    size_t rows;
    size_t own_names, short_rows;
    size_t guessed_rows; /* at the top, above the first whole one */
    size_t misnamed;     /* rows whose name, such as "#14", no function could have */
    bool has_own_total, has_odd_cell;
    size_t identifiers; /* names that are no plain words, such as "read_tile" */
    bool has_unit[MOST_FIELDS], has_sign[MOST_FIELDS];
    bool is_reworked; /* as a row can be, or by units and signs that stand apart from numbers */
    size_t numbers[MOST_FIELDS], texts[MOST_FIELDS],
        strange_units[MOST_FIELDS]; /* how many each column has */
};

struct running_sum {
    double cost, share;
    size_t rows;
};

enum table_start {
    AT_TITLES,
    AT_FIRST_ROW,
};

/* Decides the roles, given the titles and the first row. False if the table is no profile. */
bool layout_settle(struct layout *layout, const struct lines *lines);
bool layout_is_profile(struct layout *layout, const struct lines *lines,
                       const struct sample *sample);
/* With `must_be_whole`, even the columns that may be blank have to be there. */
bool layout_is_in_printed_order(const struct layout *layout, bool must_be_whole);
/* Reads at most this many rows into the sample. False if too few of the lines fit the layout. */
bool layout_take_sample(struct layout *layout, const struct lines *lines, size_t most,
                        struct sample *sample);
void layout_find_last_row(struct layout *layout, const struct lines *lines);
/* Large counts, or times with a unit and the decimals that the profiler gives them. */
bool layout_holds_costs(const struct layout *layout, const struct sample *sample, size_t column);
/* Gives the columns of several runs the title rules that their cells show. False if none changed.
 */
bool layout_retitle_runs(struct layout *layout, const struct sample *sample);
/* Where a snippet ends inside a row, that row lacks the last borders of the one above. `is_unended`
 * says that the input stops on this line, with no line end. */
bool layout_ends_in_cut_row(const struct layout *layout, const struct lines *lines,
                            const struct line *line, const struct row *row, bool is_unended);
/* Gives the open columns the roles whose identities they meet. */
void layout_by_arithmetic(struct layout *layout, const struct sample *sample);
/* Puts a line's fields in the columns. With `is_exact`, only if no blank has to be guessed. */
bool layout_place_fields(const struct layout *layout, struct span line, bool is_exact,
                         struct row *row);
/* Is it a count that was written as "1200.0"? */
bool layout_has_empty_fraction(const struct layout *layout, const struct row *row,
                               struct figure value);
/* Splits the line, places its fields, and finds its name. */
bool layout_read_row(const struct layout *layout, struct span line, bool is_exact, struct row *row);
/* 0 for a cell with no number. */
unsigned layout_form_of(const struct field *field);
/* What follows the arrow in a cell such as "5.12 -> 1.31", given the first number; or empty. */
struct span layout_second_value(const struct row *row, const struct field *first);
/* Parts a row's text into its name and remarks. `marked` is its line with backticks, or empty. */
void layout_find_name(const struct layout *layout, struct span marked, struct row *row);
/* Is it what an author calls the rows that were left out: "(others)", "everything else"? */
bool layout_names_remainder(struct span text);
/* `above` is of the rows since the titles, or since the last total. */
bool layout_is_summing_row(const struct layout *layout, const struct row *row,
                           struct running_sum above);
/* In seconds where a unit is given. Unknown if the table has no such column; absent if blank. */
struct figure layout_value(const struct layout *layout, const struct row *row, size_t column);

/* The first column of a role, or MOST_FIELDS. */
static inline size_t layout_column(const struct layout *layout, enum role role)
{
    for (size_t i = 0; i < layout->titles.fields.count; i++)
        if (layout->roles[i] == role)
            return i;
    return MOST_FIELDS;
}

static inline bool layout_has(const struct layout *layout, enum role role)
{
    return layout_column(layout, role) < MOST_FIELDS;
}

/* Of a column's numbers; 0 for MOST_FIELDS. */
static inline double sample_sum(const struct sample *sample, size_t column)
{
    double sum = 0;
    for (size_t row = 0; column < MOST_FIELDS && row < sample->rows; row++)
        sum += figure_value(sample->cells[row][column].value);
    return sum;
}

/* Has the column the costs of a later run? */
static inline bool layout_repeats_costs(const struct layout *layout, size_t column)
{
    const struct title_rule *rule = layout->titles.rules[column];
    return layout->has_repeats && rule && rule->role == ROLE_COST &&
           layout->roles[column] != ROLE_COST;
}

static inline struct span layout_title(const struct layout *layout, size_t column)
{
    return layout->has_titles && column < MOST_FIELDS ? layout->titles.fields.items[column].text
                                                      : SPAN("");
}

#endif
