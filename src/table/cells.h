/* Cells: the numbers of a row, as profilers print them and as people retype them. */
#ifndef TABLE_CELLS_H
#define TABLE_CELLS_H

#include "model/figure.h"
#include "symbol/symbol.h"
#include "table/schema.h"

enum {
    MOST_CELLS = 6,     /* in a run */
    LARGE_COUNT = 9999, /* no tally, such as that of "uniq -c", is likely to have more */
};

struct cell {
    struct figure value, second;
    char joiner;     /* between the two values: "/", "+", "(" before a percentage, or NUL */
    bool is_blank;   /* "N/A" or "-", where "?" and "xxx" stand for a value that is unknown */
    bool is_percent; /* it has the sign */
    bool is_masked;  /* "xxx", or "nan", which is also blank where a cell may be */
    const char *end;
};

/* The cells before a name, wherever their lines end. */
struct cell_run {
    unsigned count, style;
    struct cell cells[MOST_CELLS + 1];
};

/* Reads a word that is a number, a pair of counts or a placeholder, and adds to *style. */
bool cell_parse(struct span word, struct cell *cell, unsigned *style);
/* Stops before the name. False if none follows, or if `is_heading` holds on a later line. */
bool cells_read(struct cursor *at, struct cell_run *run, symbol_stop_fn *is_heading);
/* It stands for cells that the author left out. */
static inline bool cell_is_ellipsis(struct span word)
{
    return span_in_list(word, "... \u2026 [...]");
}

/* As "500+", "x20", "(0.60)" and "< 6,000" do. */
bool cell_starts_number(struct span text);
/* Of a number with two decimals, such as "12.50", at the start of the text; else 0. */
size_t cell_hundredths_length(struct span text);
/* Does the text start as a row does, with "12.50" or "6,000"? */
bool cell_starts_figure(struct span text);
/*
 * After a run that is short, steps over a remark such as "2.40/600 =" and the cells that make the
 * run whole. False if the line has no such thing.
 */
bool cells_read_past_remark(struct cursor *at, struct cell_run *run, struct span *remark);
/*
 * Puts the first `count` cells in the schema's columns where they stand before the name, which is
 * at the cursor. False if the spacing did not survive.
 */
bool cells_place_by_spacing(const struct schema *schema, const struct cell_run *run, unsigned count,
                            struct cursor name, struct figure values[VALUE_ROLES]);

/* For a count such as "41M", which has lost its digits. */
static inline void cell_round_off(struct cell *cell, unsigned *style)
{
    cell->value = figure_unknown(0);
    *style |= FIGURE_ROUNDED;
}

/* As in "6,000 (60.00%)", where `second` is the percentage. */
static inline bool cell_has_share(const struct cell *cell)
{
    return cell->joiner == '(';
}

static inline bool cell_is_decimal(const struct cell *cell)
{
    return !cell->joiner &&
           (cell->value.decimals > 0 || cell->is_percent || !figure_known(cell->value));
}

static inline bool cell_is_count(const struct cell *cell)
{
    /* With decimal commas, 1.234 is a count. */
    return !cell->joiner && !cell->is_percent &&
           (cell->value.decimals == 0 || cell->value.decimals == 3 || !figure_known(cell->value));
}

/* As "1,200" does. No piece of a name can, since a blank follows each of its commas. */
static inline bool cell_starts_grouped(struct span text)
{
    size_t digits = span_digits(text);
    return digits && span_at(text, digits) == ',' && span_digits(span_from(text, digits + 1)) == 3;
}

#endif
