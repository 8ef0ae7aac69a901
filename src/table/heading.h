/* What one line of an author's text is, to someone who looks for a table's heading. */
#ifndef TABLE_HEADING_H
#define TABLE_HEADING_H

#include "base/arena.h"

/* From HEADING_PLAIN on, it can label a run. */
enum heading_kind {
    HEADING_SCAFFOLDING, /* a fence, a rule or a tag */
    HEADING_MACHINES,    /* a command, or what one printed */
    HEADING_PROSE,
    HEADING_PLAIN,   /* short, with nothing else to show that it is one */
    HEADING_MARKED,  /* by a colon or by markup */
    HEADING_CAPTION, /* as "Table 2: After", which may as well stand under its table */
    HEADING_SECTION,
};

struct heading {
    enum heading_kind kind;
    struct span words; /* without the markup around them; empty unless it can label a run */
    bool has_bold;
};

struct heading heading_of(struct span line);
/* The same for the last heading or sentence of a page that has lost its line ends. */
struct heading heading_at_end(struct span text);
/* Does it only lead from one block to the next, as "which gives:" and "and so on" do? */
bool heading_only_links(struct span text);
/* Do the words of two differ as "C version" and "Rust version" do, or "Test 1" and "Test 2"? */
bool headings_name_two_runs(struct span first, struct span second);
/* Its words without any markup, or NULL. */
const char *heading_text(struct arena *arena, struct heading heading);

#endif
