/* What a full line and the next say of the line end between them. */
#ifndef STRIP_FOLD_CUT_H
#define STRIP_FOLD_CUT_H

#include "table/format.h"

bool fold_ends_in_rule(struct span text);
/* A row of several events can be cut before its name starts, and then does not read as a row. */
bool fold_is_only_cells(struct span text);
/* Counts or dots, two blanks and a text, as an annotated line of source has. No name has that. */
bool fold_starts_with_costs(struct span text);
/* Is `next` the rest of `line`, rather than a row after one that just fits? */
bool fold_continues(const struct grammar *grammar, struct span line, struct span next);
/* The row's last word, if the next line is one word that could be the rest of it; else empty. */
struct span fold_word_cut_by(struct span line, struct span next);
/* Is the next line one piece with a colon, such as "::encode" or "Tile>::at"? That proves less. */
bool fold_may_cut_name(struct span line, struct span next);
/* Could a word wrap, or the author's text under a row, explain it too? */
bool fold_may_be_at_word(struct span line, struct span next);

#endif
