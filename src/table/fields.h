/* The fields of a line in an author's own table, and the columns that they fall in. */
#ifndef TABLE_FIELDS_H
#define TABLE_FIELDS_H

#include "table/cells.h"

enum {
    MOST_FIELDS = 24,
    LONGEST_FIELDS = 4096, /* bytes of a line */
};

enum field_kind {
    FIELD_NUMBER,
    FIELD_TEXT,
    FIELD_REMARK, /* an arrow or a comment, which is in no column */
};

struct field {
    struct span text;
    enum field_kind kind;
    struct cell cell;
    struct span unit;  /* after the number, as in "2.4 s" */
    size_t slot;       /* tabs before it */
    size_t start, end; /* characters from the start of the line */
};

struct fields {
    struct field items[MOST_FIELDS];
    size_t count, numbers, texts;
    unsigned style;
    bool has_borders; /* tabs, which is what strip/ makes of every table's borders */
};

/* Takes a number off the front, with its sign, unit or share. */
bool field_take_number(struct span *rest, bool has_borders, bool after_gap, struct field *field,
                       unsigned *style);
bool field_is_unit(struct span word);

/* Gives no fields if there are too many. */
void fields_split(struct span line, struct fields *fields);
/*
 * Takes each run of blanks for a border, and gives each field the model's column for its slot.
 * False unless the line has a cell for each column, or each of its cells stands under one.
 */
bool fields_split_at_gaps(struct span line, const struct fields *model, struct fields *fields);
/* Appends a field with its place in the line. NULL if there are too many. */
struct field *fields_add(struct fields *fields, struct span line, struct span text,
                         enum field_kind kind);

/* These find the model's field that a field stands under, or give -1. */
int fields_column_by_slot(const struct fields *model, const struct field *field);
int fields_column_by_position(const struct fields *model, const struct field *field);

#endif
