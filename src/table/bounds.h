/* Where one table ends and the next begins, by the rows' own facts and before any repair. */
#ifndef TABLE_BOUNDS_H
#define TABLE_BOUNDS_H

#include "model/figure.h"
#include "text/cursor.h"

enum gap {
    GAP_NONE,
    GAP_BLANK,
    GAP_TEXT,
};

/* A place in the lines, smaller than a cursor. */
struct position {
    const struct line *line;
    const char *at;
};

struct table_row {
    struct position start; /* of the row, or of the lines that lead up to it */
    struct span name;
    struct figure cost, percent, cumulative;
    uint32_t rank;  /* its place in the whole table, where the profiler prints that; else 0 */
    uint8_t gap;    /* what lies between it and the row above */
    bool is_unique; /* its name says so much that one run cannot have it twice */
};

/* Rows that were read one after another, and may yet be of several runs. */
struct table {
    const struct lines *lines;
    const struct line *top; /* its first line, which may be a heading */
    struct table_row *items;
    size_t count, capacity;
};

struct cuts {
    struct position *items;
    size_t count, capacity;
};

static inline struct position position_of(const struct cursor *at)
{
    return (struct position){at->line, at->at};
}

static inline bool position_is_before(struct position a, struct position b)
{
    return a.line < b.line || (a.line == b.line && a.at < b.at);
}

/* Appends the start of each run but the first, and returns the index of the last run's top row. */
size_t table_find_cuts(struct arena *arena, const struct table *table, struct cuts *cuts);

#endif
