/* What the lines around a table say of it: whose it is, and whether it is part of another. */
#ifndef TABLE_SURROUNDINGS_H
#define TABLE_SURROUNDINGS_H

#include "table/schema.h"
#include "text/lines.h"

/* An empty line, a rule, a tag, or a command such as LaTeX's "\hline". */
bool table_is_border_line(const struct line *line);
/* The next line that is none of those; NULL if none is near. */
const struct line *table_next_content(const struct lines *lines, const struct line *line);

/* The nearest line above, past any such lines and fences; NULL if none is near. */
const struct line *table_line_above(const struct lines *lines, const struct line *line);
/* Its text; empty if there is none. */
struct span table_text_above(const struct lines *lines, const struct line *line);
/* The same, but above all the runs of a table that was parted. */
struct span table_introduction(const struct lines *lines, const struct line *titles);

/* Does the text around these lines name the schema's profiler? */
bool table_is_introduced(const struct schema *schema, const struct lines *lines,
                         const struct line *line);
/* Is a sampling profiler, which gives nothing but shares, named as near above as the schema's? */
bool table_follows_sampler(const struct schema *schema, const struct lines *lines,
                           const struct line *line);
/* Does the text straight above a table give it to a tool that also has functions and costs? */
bool table_is_other_tools(const struct schema *schema, const struct lines *lines,
                          const struct line *first_row, struct span introduction);
/* Has the line titles above it, whatever their words? */
bool table_has_titles_above(const struct lines *lines, const struct line *line);
/* Is the line the titles of another tool's table? */
bool table_is_rivals(const struct schema *schema, const struct lines *lines,
                     const struct line *line);
/* Has the line, right above it, a row of some other table? */
bool table_has_row_above(const struct lines *lines, const struct line *line);

/* Does a line that introduces a bare list suggest that it is of another tool, or of no costs? */
bool table_text_casts_doubt(struct span text);

#endif
