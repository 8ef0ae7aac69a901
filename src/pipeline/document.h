/* A document on its way through the pipeline, and the stages in their order. */
#ifndef PIPELINE_DOCUMENT_H
#define PIPELINE_DOCUMENT_H

#include "pipeline/options.h"

/* A profile, with what only the pipeline knows of it. */
struct finding {
    struct profile profile;
    size_t serial; /* names it in the journal until the document's profiles are settled */
    bool is_convincing;
    bool is_copy;     /* it came out of a quotation or a diff */
    bool is_left_out; /* a duplicate, or not the one that was asked for */
    bool was_stripped;
};

struct profmend_document {
    struct arena arena;
    struct arena scratch; /* for one write */
    jmp_buf escape;
    const profmend_options *options;

    struct span bytes, input; /* as given, and decoded */
    struct lines lines;
    struct strays strays;
    struct journal journal;
    size_t serials;
    VECTOR(struct finding *) findings;
    VECTOR(struct profile *) profiles; /* those that are not left out */

    profmend_document *settled; /* the reading of its own output that stands in for it, or NULL */

    enum profmend_status status;
    bool differs;
    const char *error;
};

/* NULL without memory. */
profmend_document *document_new(const profmend_options *options, struct span bytes);
/* Runs the stages from decoding to the review. */
void document_run(profmend_document *document);

void find_profiles(profmend_document *document);
/* Marks the profiles that the entries made before any was found apply to. */
void review_layers(profmend_document *document);
void drop_duplicates(profmend_document *document);
/* Reports the text inside a profile that no grammar read. */
void review_strays(profmend_document *document, const struct finding *finding);
/* Settles the journal and the statuses. */
void review_document(profmend_document *document);
void reread_until_settled(profmend_document *document);

/* Is the profile written just as its stripped lines stand? */
bool compare_keeps_layout(const profmend_document *document, const struct profile *profile);
/* Is the text output anything but the input's bytes? */
bool compare_differs(profmend_document *document);

void write_text(profmend_document *document, struct arena *arena, struct sink *sink);
/* The text output, held in the arena. */
struct span text_of(profmend_document *document, struct arena *arena);

#endif
