/* A document on its way through the pipeline, and the stages in their order. */
#ifndef PIPELINE_DOCUMENT_H
#define PIPELINE_DOCUMENT_H

#include "pipeline/options.h"
#include "table/find.h"

struct profmend_document {
    struct arena arena;
    struct arena scratch; /* for one write */
    jmp_buf escape;
    const profmend_options *options;

    struct span bytes, input; /* as given, and decoded */
    struct journal journal;
    struct findings findings;
    VECTOR(struct profile *) profiles; /* those that are not left out */

    enum profmend_status status;
    bool differs;
    const char *error;

    struct profmend_origin *origin; /* these two are the caller's to set */
    const char **cells;
};

/* Marks the profiles that the entries made before any was found apply to. */
void review_layers(profmend_document *document);
void drop_duplicates(profmend_document *document);
/* Settles the journal and the statuses. */
void review_document(profmend_document *document);

/* Is the profile written just as its stripped lines stand? */
bool compare_keeps_layout(const profmend_document *document, const struct profile *profile);
/* Is the text output anything but the input's bytes? */
bool compare_differs(profmend_document *document);

/* Gives a profile its records, but for the arcs and the digest. False without memory. */
bool describe_costs_safely(profmend_document *document, size_t index);

void write_text(profmend_document *document, struct arena *arena, struct sink *sink);
void write_exact(profmend_document *document, struct arena *arena, struct sink *sink);
/* Would a profile read back as part of the one before it? */
bool text_needs_separator(const struct profile *profile, const struct profile *previous);
/* Would its rows, though the text around them is kept, not read as a profile without one? */
bool text_loses_its_titles(const struct profile *profile);
/* Is it one of the runs that strip/ made of one table or diff, each under its label? */
bool text_follows_side_label(const struct profile *profile);
/* Is this text inside a profile the author's, and so kept with the context? */
bool text_keeps_aside(const struct profile *profile, const struct ledger_entry *entry);
/* Straight under the last row, any aside but a line of prose could be the rest of its name. */
bool text_sets_aside_apart(const struct profile *profile, const struct ledger_entry *entry);
/* Is it all of an input line? */
bool text_fills_line(const struct profile *profile, const struct ledger_entry *entry);
struct span text_of_profile(const struct profile *profile, struct arena *arena);
/* The text output as UTF-8, held in the arena. */
struct span text_of(profmend_document *document, struct arena *arena);

#endif
