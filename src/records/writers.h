/* The outputs that are made from a document's records. */
#ifndef RECORDS_WRITERS_H
#define RECORDS_WRITERS_H

#include "model/format.h"

struct mended {
    struct arena *arena;     /* scratch memory, freed after the write */
    struct journal *journal; /* sorted by line; a writer may add a warning */
    const char *source;      /* valid UTF-8 with no control character, or NULL */
    enum profmend_status status;
    const char *error; /* why there is no profile, or NULL */
    struct span input; /* decoded; lines_split gives the journal's line numbers */
    struct span text;  /* the text output; set only for HTML */
    struct {
        struct profile **items; /* each has its records */
        size_t count;
    } profiles;
};

void records_write_json(const struct mended *mended, struct sink *sink);
void records_write_csv_header(struct sink *sink);
void records_write_csv(const struct mended *mended, struct sink *sink);
void records_write_html(const struct mended *mended, struct sink *sink);
/* Returns NULL, or before any output, why the profile cannot be converted. */
const char *records_write_callgrind(const struct mended *mended, struct sink *sink);

#endif
