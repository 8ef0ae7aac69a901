/* Could text that was not read have been a row? Where it could, its loss is a warning. */
#ifndef TABLE_RESEMBLANCE_H
#define TABLE_RESEMBLANCE_H

#include "table/format.h"

bool resembles_row(const struct grammar *grammar, struct span text);
/* A mailer that wraps a quoted row can leave its name on a line of another depth. */
bool resembles_nameless_row(const struct grammar *grammar, struct span text);
/* Whatever an author has put on its numbers, as in "HOT:6,000" or "{300}?". */
bool resembles_marked_row(const struct grammar *grammar, struct span text);
/* A gutter or a lost line end leaves "solve198,310  a.c:parse", where no row starts a word. */
bool resembles_glued_row(const struct grammar *grammar, struct span text);
/* Several words with little sign of code, a closing tag, or a rule. */
bool resembles_prose(struct span text);
/* As "solve      inlined" has. A typist leaves two blanks at most. */
bool resembles_row_of_words(const struct profile *profile, struct span text);
/* Next to a table, less will do: the start of a row that was cut, or a line of mostly numbers. */
bool resembles_next_row(const struct grammar *grammar, const struct profile *profile,
                        const struct ledger_entry *entry);

#endif
