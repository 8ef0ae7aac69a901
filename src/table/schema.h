/* A profiler's table as data. The engine knows a format's tables only through this. */
#ifndef TABLE_SCHEMA_H
#define TABLE_SCHEMA_H

#include "text/lines.h"

/* What a column holds. The engine knows the arithmetic between these. */
enum role {
    ROLE_PERCENT,    /* the cost's share of one total */
    ROLE_CUMULATIVE, /* the running sum of the costs */
    ROLE_COST,       /* falls from row to row, unless a person sorted them again */
    ROLE_CALLS,
    ROLE_COST_PER_CALL,
    ROLE_TOTAL_PER_CALL,
    ROLE_CHILDREN,
    ROLE_NAME,
    ROLE_OTHER, /* a column that the author added */
    ROLE_RIVAL, /* its title shows that another tool printed the table */
    ROLE_OPEN,  /* not yet decided */
};

enum {
    VALUE_ROLES = ROLE_NAME
};

/* A column of numbers, as the profiler prints it. The name comes after them all. */
struct column {
    enum role role;
    uint8_t decimals;
    uint8_t end; /* bytes from its right edge to the name; 0 if that varies */
    bool may_be_blank;
};

enum title_strength {
    TITLE_WEAK,   /* such as "seconds", which yields its role to a clearer title */
    TITLE_OF_RUN, /* such as "before" or "self", which heads costs only over large counts */
    TITLE_ALONE,  /* such as "max", which says nothing with other words beside it */
    TITLE_PLAIN,
    TITLE_TELLING, /* two of these together, such as "Ir" and "function", are as good as its own */
    TITLE_OWN,     /* the profiler's own words, which no other table has */
};

struct title_rule {
    /* Lower-case words that a title must all have; "a b|c" offers two such sets. A word that ends
     * in "*" is the start of one. */
    const char *words;
    enum role role;
    enum title_strength strength;
};

/* "Function" in the languages where it does not start as in English. */
#define TITLES_OF_NAMES                                                                            \
    "fonction|funktion|funzione|funkcja|função|Функция|функция|函数|函式|関数|함수"
/* By which authors tell two runs apart, over a column or in a heading. */
#define WORDS_OF_RUNS "before|after|old|new|baseline|master|trunk|patched|unpatched"
/* The same, with those that say so only over a column. */
#define TITLES_OF_RUNS                                                                              \
    WORDS_OF_RUNS "|original|optimized|optimised|o0|o1|o2|o3|vorher|nachher|antes|después|depois|" \
                  "avant|après|优化前|优化后"
/* Over the first column of a table that has a row for each run or phase, not for a function. */
#define TITLES_OF_VARIANTS                                                                         \
    "version|variant|build|configuration|config|benchmark|compiler|flags|input|size|"              \
    "threads|phase|optimization|optimisation|implementation|impl|approach|scenario|workload"

struct schema {
    const struct column *columns;
    size_t column_count;
    const struct title_rule *titles; /* the first that fits decides */
    size_t title_count;
    const char *profilers; /* words by which a text says that it is about this profiler */
    const char *own_total; /* those of a row that only it prints, or NULL */
    /* Optional. The length of a name at a cell's start that no other tool would print, or 0. */
    size_t (*own_name_length)(struct span cell);
    /* Optional. Is the line of another of the profiler's tables, though its cells would fit? */
    bool (*is_other_table)(const struct line *line);
    bool has_many_costs; /* one for each event */
    bool has_files;      /* before its names */
};

/* NULL if the profiler prints no such column. */
static inline const struct column *schema_column(const struct schema *schema, enum role role)
{
    for (size_t i = 0; i < schema->column_count; i++)
        if (schema->columns[i].role == role)
            return &schema->columns[i];
    return NULL;
}

#endif
