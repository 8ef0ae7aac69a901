/* What the engine knows of a profiler: a schema, and a table of functions over a profile. */
#ifndef TABLE_FORMAT_H
#define TABLE_FORMAT_H

#include "base/sink.h"
#include "model/journal.h"
#include "model/json.h"
#include "model/records.h"
#include "table/anchors.h"
#include "table/bounds.h"
#include "table/layout.h"
#include "table/ledger.h"
#include "table/surroundings.h"

struct profile {
    const struct format *format;
    void *body; /* the format's own; all zero at first */
    struct arena *arena;
    struct journal *journal;
    const struct lines *lines; /* these two are the whole document's */
    struct ledger *ledger;
    const struct profile *sibling; /* the run that this one was cut from, whose heading it shares */

    bool is_announced; /* by that run, or by the separator that is written between two */

    const struct line *first, *last;
    size_t first_entry, end_entry; /* of the ledger */
    /* What came between the last item and the one about to be read. */
    bool after_text, after_blank;
    bool starts_line;       /* nothing but an author's mark stands before that item */
    bool is_flowed;         /* its rows share lines */
    bool shares_lines;      /* of the input, if only until strip/ parted them */
    uint32_t row, row_line; /* the last one's number in the ledger, and its input line */
    uint32_t first_row;     /* the first one's number */
    bool ends_in_row;       /* the item just read is that row, which a remark could be about */

    bool has_heading;     /* a fragment has none */
    bool is_retyped;      /* it has a table with the author's own titles or columns */
    bool has_own_columns; /* whose rows are not in the profiler's form */
    bool ends_in_blank;   /* its text takes the empty lines after it for its own */
    bool follows_another; /* or the author's text, either of which writes the empty lines between */
    size_t first_line, last_line; /* of the input */
    const struct line *caption;   /* under its titles, where it stands for a label; or NULL */
    const char *label;
    size_t numbers_changed;
    enum profmend_status status;
    struct profmend_profile *records; /* NULL until they are asked for */
};

static inline enum gap profile_gap(const struct profile *profile)
{
    return profile->after_text ? GAP_TEXT : profile->after_blank ? GAP_BLANK : GAP_NONE;
}

/* Does at most a short aside lie between the last item and this line? */
static inline bool profile_is_near(const struct profile *profile, const struct line *line)
{
    return line <= profile->last + 3;
}

/* An author's own table does not go on, after prose, in the profiler's form. */
static inline bool profile_table_has_ended(const struct profile *profile, const struct line *line)
{
    return profile->has_own_columns && profile->after_text &&
           !(profile->starts_line && profile_is_near(profile, line));
}

/* Does the item being read stand straight under the last? */
static inline bool profile_is_single_spaced(const struct profile *profile)
{
    return profile->last && profile->starts_line && !profile->after_blank;
}

/* Says that the item being read is a row, and returns its number. */
static inline uint32_t profile_add_row(struct profile *profile, const struct cursor *start)
{
    profile->shares_lines |= profile->row_line == start->line->number;
    profile->row_line = start->line->number;
    profile->ends_in_row = true;
    profile->row = ++profile->ledger->rows;
    profile->first_row = profile->first_row ? profile->first_row : profile->row;
    return profile->row;
}

/* The number of the row that text here would stand beside, or 0. */
static inline uint32_t profile_open_row(const struct profile *profile)
{
    return profile->ends_in_row ? profile->row : 0;
}

/* A mark on a line of several rows could be any one's. */
static inline const char *profile_remark(const struct profile *profile, uint32_t row, size_t line)
{
    return ledger_remark(profile->arena, profile->ledger, row, profile->shares_lines ? 0 : line);
}

enum reading {
    READ_NOTHING, /* the cursor has not moved */
    READ_OPENING, /* an item that prose may well come before: a heading, or a first row */
    READ_ROW,     /* an item that continues a table */
    READ_ANOTHER, /* the cursor has not moved, and stands at the start of another profile */
};

enum verdict {
    VERDICT_LOOKALIKE,
    VERDICT_POSSIBLE, /* a profile, if the text around it is about this profiler */
    VERDICT_PROFILE,
};

enum {
    MOST_SUMMARIZED = 100 /* rows from the top, of which an author makes a table */
};

struct fingerprint {
    uint64_t facts;
    struct span name;
    bool has_cost;   /* so that a shortened name is enough to know the row by */
    bool is_telling; /* its facts are so many that the start of its name is enough */
    /* Of fewer facts, as a summary would give the row; no original need have it. */
    bool is_abridged;
};

struct fingerprints {
    struct fingerprint *items;
    size_t count, capacity;
};

struct format {
    size_t body_size;
    const struct schema *schema; /* of the table that people retype; NULL if there is none */
    const struct anchor_word *anchor_words; /* one with no text ends the list */
    /* Optional. Could this row pass with no anchor word near? `above` is the last weak one. */
    enum anchor (*anchor_row)(const struct number_run *run, const struct number_run *above);
    /* Words that hint at a damaged heading inside a region. NULL ends the list. */
    const char *const *keys;  /* each ends in ":" or "=" */
    const char *after_number; /* may be NULL */
    symbol_space_fn *puts_space;
    /* Optional. What to tell someone who gave the profiler's binary file, or NULL if it is none. */
    const char *(*explain_binary)(struct span bytes);

    /*
     * Does a row or heading start here, judged with no context? If so, steps over its fixed part
     * and returns a weight; else returns 0. This scores every strip hypothesis, so cutting a real
     * cell off a row must never raise the weight.
     */
    unsigned (*recognise)(struct cursor *at);
    /*
     * Optional. A quick `recognise` for the line under a row: how many of its first bytes show it
     * to be one more. 0 if that takes a closer look.
     */
    size_t (*continues_table)(struct span line);
    /* Optional. Does the profiler itself end a line here, though the next looks like no row? */
    bool (*ends_line_between)(struct span line, struct span next);
    /* Optional. Does a row start here that no other tool would print? */
    bool (*resembles_row)(struct cursor at);
    /* Optional. Is this the title of lines, such as source code, that are no evidence of damage? */
    bool (*opens_verbatim)(struct span line);
    /* With it: where the lines under such a title end, at `end` at the latest. */
    const struct line *(*end_of_verbatim)(const struct line *title, const struct line *end);

    /* Reads the one item at the cursor, in the profiler's own form. */
    enum reading (*read)(struct profile *profile, struct cursor *at);
    /* Optional. Does the profile's other table start here, as a second command would print it? */
    bool (*resumes)(const struct profile *profile, struct cursor at);
    /* With a schema: these take an author's table. False if it starts another profile. */
    bool (*take_layout)(struct profile *profile, const struct layout *layout,
                        const struct cursor *at);
    void (*take_row)(struct profile *profile, const struct layout *layout, const struct row *row,
                     const struct cursor *at);
    /* Optional. Takes a row that sums the others, if the profiler prints one. False if not. */
    bool (*take_total)(struct profile *profile, const struct layout *layout, const struct row *row,
                       const struct cursor *at);
    enum verdict (*judge)(const struct profile *profile);
    /* Optional. Appends, in any order, where the rows that were read belong to another run. */
    void (*find_cuts)(struct profile *profile, struct cuts *cuts);
    /* Settles names, checks numbers and restores what the copies prove. */
    void (*reconcile)(struct profile *profile);
    /* One value for each row, by which a repeated fragment is known. */
    void (*fingerprint)(const struct profile *profile, struct fingerprints *rows);

    void (*write)(const struct profile *profile, struct sink *sink);
    /* Optional. The verdict on that text alone, if it may lack the heading that would prove it. */
    enum verdict (*judge_written)(const struct profile *profile);
    /* Written straight after another (NULL: of any format), would it read back as a new profile? */
    bool (*stands_apart)(const struct profile *profile, const struct profile *previous);
    void (*describe)(const struct profile *profile, struct profmend_profile *records);
    /* Optional. Adds the arcs, if `describe` leaves them out: a comparison has no use for them. */
    void (*describe_arcs)(const struct profile *profile, struct profmend_profile *records);
    /* The JSON members for what the records have no place for. */
    void (*write_details)(const struct profile *profile, struct json *json);
};

enum {
    MOST_FORMATS = 8
};

/* All the formats. */
struct grammar {
    const struct format *const *items;
    size_t count;
};

/* The weight that the first format to recognise an item here gives it. */
static inline unsigned grammar_recognise(const struct grammar *grammar, struct cursor *at)
{
    for (size_t i = 0; i < grammar->count; i++) {
        struct cursor ahead = *at;
        unsigned weight = grammar->items[i]->recognise(&ahead);
        if (weight) {
            *at = ahead;
            return weight;
        }
    }
    return 0;
}

/* The index of the format whose table starts on this line, or NONE. */
uint32_t grammar_find_layout(const struct grammar *grammar, const struct lines *lines,
                             const struct line *line, enum table_start start,
                             struct layout *layout);

#endif
