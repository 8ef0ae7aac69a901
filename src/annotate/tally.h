/* One event's column of one section, with what the report says about its sum. */
#ifndef ANNOTATE_TALLY_H
#define ANNOTATE_TALLY_H

#include "annotate/listing.h"

struct tally {
    struct listing *listing;
    struct section *section;
    size_t column;
    struct cost *total; /* NULL if unknown */
    double sum;         /* of the functions' own rows */
    double threshold;   /* the share of the total that they must reach; 0 if none */
    size_t lost;        /* counts that are unknown */
    bool is_sorted;     /* by this column */
    bool is_whole;      /* they must add up to the total */
    bool reaches_end;   /* nothing shows that the table was cut short */
    bool has_negatives;
};

struct tally tally_column(struct listing *listing, struct section *section, size_t column);
/* Does a function table hold own costs or inclusive ones? Nothing in it says. */
enum costs tally_judge_costs(const struct tally *tally);
/* The nearest function's row above (-1) or below (1), if its count is known. */
const struct row *tally_neighbour(const struct tally *tally, const struct row *row, int step);
/* Checks each percentage against its count and the total. */
void tally_check_percentages(struct tally *tally);

static inline struct cost *tally_cost(const struct tally *tally, const struct row *row)
{
    return &row_costs(tally->section, row)[tally->column];
}

static inline bool tally_counts_row(const struct tally *tally, const struct row *row)
{
    return tally->listing->layout == LAYOUT_PYTHON
               ? row->kind == ROW_OUTER
               : row->kind == ROW_PLAIN || row->kind == ROW_FUNCTION;
}

static inline double count_of(const struct cost *cost)
{
    return (double)cost->count.units;
}

static inline double percent_of(const struct cost *cost)
{
    return figure_value(cost->percent.value) * (cost->percent.is_negative ? -1 : 1);
}

#endif
