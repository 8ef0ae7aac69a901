/* The state of the walk that finds profiles, and its steps. Only table/ uses it. */
#ifndef TABLE_FINDER_H
#define TABLE_FINDER_H

#include "table/find.h"

enum {
    PATIENCE = 3,      /* lines of other text after which what is not yet a profile is given up */
    LONGEST_MARK = 24, /* bytes before a row, such as "HOT: " or "<<< look >>> " */
};

struct candidate {
    struct finding *spare;
    struct position tried; /* how far this format has already been found wanting */
    bool is_vouched_for;   /* the document has a sure profile of this format */
    bool was_doubted;      /* before that, a possible one was turned away */
};

struct finder {
    struct findings *findings;
    struct arena *arena;
    struct cursor at;
    struct candidate candidates[MOST_FORMATS];

    struct finding *current;
    size_t format;          /* its index */
    struct cursor start;    /* of it */
    const char *item_end;   /* of its last item */
    bool in_rows;           /* that item continued a table */
    struct layout *layout;  /* of the author's table that is being read, or NULL */
    struct layout *scratch; /* for the next */
    size_t layout_format;
    const struct line *titles_end; /* of the last that were in the profiler's own form */
    struct layout *layout_at_start;

    struct cuts cuts; /* in order */
    size_t next_cut;
    struct position cuts_end;      /* the rows before it have been parted into runs */
    const struct profile *sibling; /* the run that ended at the last cut */
};

static inline const struct format *format_at(const struct finder *finder, size_t index)
{
    return finder->findings->grammar->items[index];
}

static inline bool is_close_to(const struct profile *profile)
{
    return profile->ledger->count - profile->end_entry <= PATIENCE;
}

static inline bool has_read(enum reading reading)
{
    return reading == READ_OPENING || reading == READ_ROW;
}

static inline void advance(struct finder *finder, struct cursor to, enum reading reading)
{
    finder->at = to;
    finder->item_end = to.at;
    finder->in_rows = reading == READ_ROW;
}

static inline bool is_untried(const struct finder *finder, size_t index)
{
    return !position_is_before(position_of(&finder->at), finder->candidates[index].tried);
}

/* verdicts.c */
bool finding_is_sure(struct finding *finding);
/* Returns whether the finder went back to where the profile started. */
bool finder_close(struct finder *finder);
struct finding *finder_blank_finding(struct finder *finder, size_t index, bool is_at_cut);
void finder_open(struct finder *finder, size_t index);

/* items.c */
/* Tells the profile what lies between its last item and the cursor. */
void finder_prepare(struct finder *finder, struct finding *finding, const struct cursor *at);
/* Enters an item that was read from `start` to `end`. */
void finder_record(struct finder *finder, struct profile *profile, const struct cursor *start,
                   const struct cursor *end, enum reading reading);
enum reading finder_read_item(struct finder *finder, struct finding *finding, struct cursor *at);

/* retyped.c */
bool finder_read_titles(struct finder *finder, size_t index);
bool finder_read_retyped_row(struct finder *finder);
/* The format of the table that starts here, or NONE. Its layout is then in the scratch. */
uint32_t finder_find_layout(struct finder *finder, enum table_start start);

/* passing.c */
/* Steps over a word or a mark, or over all of a line of prose. */
void finder_pass_text(struct finder *finder);
void finder_pass_line(struct finder *finder);

/* prompts.c */
/* Does the profile being read go on under this prompt or separator? */
bool finder_resumes_after(const struct finder *finder, const struct line *boundary);

/* rivals.c */
/* "sda 9.59 95.16 0.93 21.84 5204279" has a row's cells only from the middle of its own. */
bool finder_follows_cell(const struct cursor *at);
/* As the "2" of "6,000 x 2  a.c:f" is. A row read from there would have the wrong cost. */
bool finder_is_among_cells(const struct cursor *at);
/* A row is not ours if it is under another table's titles, or far off and under an unread row. */
bool finder_is_in_other_table(const struct finder *finder);

/* Another tool's rows may read as ours from their second cell on, so they are passed whole. */
bool finder_pass_rival_table(struct finder *finder);
/* The same for source with line numbers, which would read as counts. */
bool finder_starts_listing(const struct finder *finder, const struct cursor *at);
void finder_pass_listing(struct finder *finder);

#endif
