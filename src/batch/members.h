/*
 * Checks a JSON object and finds where its members lie, so that they can be copied byte for byte.
 * json-c gives no positions, and would build a tree for each of the many records with no profile.
 */
#ifndef BATCH_MEMBERS_H
#define BATCH_MEMBERS_H

#include <stdbool.h>
#include <stddef.h>

struct range {
    const char *start, *end;
};

/* Strings keep their quotes and escapes. */
struct member {
    struct range key, value;
};

typedef void member_fn(void *context, struct member member);

/*
 * Visits the top-level members in order. Returns NULL if the text is one object, or else what is
 * wrong with it, and where in *stop. NaN and Infinity, which Python writes, count as numbers.
 */
const char *members_scan(struct range text, member_fn *visit, void *context, const char **stop);

#endif
