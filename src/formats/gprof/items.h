/* The grammar's items: the fixed part of each kind of row, and the headings. */
#ifndef GPROF_ITEMS_H
#define GPROF_ITEMS_H

#include "formats/gprof/report.h"

enum item_kind {
    ITEM_NONE,
    ITEM_TAG,      /* "[3]": a cell of the index, or the end of a name */
    ITEM_NUMBERS,  /* a flat row with a blank or a retyped cell, which only its table can vouch for
                    */
    ITEM_BARE_ARC, /* a count and a name, with no times */
    ITEM_ARC,
    ITEM_PRIMARY,
    ITEM_FLAT_ROW,
    ITEM_SPONTANEOUS,
    ITEM_RULE,
    ITEM_EXPLANATION,
    ITEM_FLAT_TITLE,
    ITEM_PERIOD,
    ITEM_NO_TIME,
    ITEM_FLAT_HEADER,
    ITEM_GRAPH_TITLE,
    ITEM_GRANULARITY,
    ITEM_GRAPH_HEADER,
    ITEM_INDEX_TITLE,
};

struct item {
    enum item_kind kind;
    struct cell_run run;
    uint32_t tag;
    bool is_hidden, tag_is_cut;
    /* What headings say. A period or a granularity is in the cells. */
    struct span word, dimension;
    const struct unit *unit;
    bool is_bsd, has_no_time;
};

/* Steps over the item's fixed part; after a row's, the name is the next token. */
enum item_kind gprof_item(struct cursor *at, struct item *item);
enum item_kind gprof_heading(struct cursor *at, struct item *item);
unsigned gprof_recognise(struct cursor *at);
size_t gprof_continues_table(struct span line);
/* Steps over the rest of an explanation. */
void gprof_skip_explanation(struct cursor *at);

bool gprof_tag(struct span word, uint32_t *tag, bool *is_hidden);
/* The same for the word before the cursor, which moves on if the tag ends on the next line. */
bool gprof_take_tag(struct cursor *at, struct span word, uint32_t *tag, bool *is_hidden);
/* Does a row or a heading start here? Fits symbol_stop_fn. */
bool gprof_starts_item(const struct cursor *at, const void *unused);

/* Is the rest of the line one name and its tag, just where gprof puts them in the call graph? */
bool gprof_fills_name_column(struct cursor at);
bool gprof_may_be_name(struct span text);
/* Does a name with its tag follow? */
bool gprof_tag_follows(struct cursor at);
bool gprof_resembles_row(struct cursor at);
/* The unit of a title such as "ms/call", or NULL. */
const struct unit *gprof_unit_of(struct span title);
/* Is `time` the calls times `each`, in some unit that is not so coarse that all would fit? */
bool gprof_per_call_fits(double time, double time_slack, double each, double calls);
/* Opens the flat profile, or stays in it. False if it would have to be another report's. */
bool gprof_enter_flat(struct report *report, const struct cursor *at);
void gprof_add_flat_row(struct report *report, const struct figure values[VALUE_ROLES],
                        struct flat_row row, const struct cursor *start);

void gprof_part_touching_calls(struct item *item);
bool gprof_place_flat_cells(struct report *report, const struct item *item, const struct cursor *at,
                            struct figure *values);
void gprof_place_graph_cells(const struct item *item, const struct cursor *at,
                             struct graph_line *line, struct figure *percent);

/* Each reads a row's name, and fills in the row. False if it is no row after all. */
bool gprof_read_flat_row(struct report *report, struct item *item, struct cursor *at,
                         struct figure values[VALUE_ROLES], struct flat_row *row);
bool gprof_read_graph_line(struct report *report, const struct item *item, struct cursor *at,
                           struct graph_line *line, struct figure *percent);
bool gprof_read_index_name(struct report *report, struct cursor *at, struct span *name);
/* Takes " <cycle n>" off a name, or knows "<cycle n as a whole>". */
void gprof_split_cycle(struct graph_line *line);

#endif
