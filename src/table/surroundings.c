/* Looks at the lines around a table. */
#include "table/surroundings.h"

#include "table/titles.h"
#include "text/utf8.h"

enum {
    MOST_BORDER_LINES = 8, /* between the titles and the first row */
    LINES_ABOVE = 60,      /* that may say what a table is */
    LINES_BELOW = 30,
    COMMANDS_REACH = 10, /* lines from the command that printed a table to its first row */
    HEADINGS_REACH = 20, /* and from a heading, past a summary such as VTune's */

    MOST_PARTED = 250,           /* lines of the runs before the last */
    MOST_ROWS = 200,             /* of tables among those lines */
    LONGEST_INTRODUCTION = 4096, /* bytes of each */
};

/* As "</tr><tr>" is, and "<summary>Before</summary>" is not. */
static bool is_only_tags(struct span text)
{
    for (size_t i = 1; i < text.length; i++)
        if (text.text[i - 1] == '>' && text.text[i] != '<')
            return false;
    return text.text[0] == '<' && span_last(text) == '>';
}

bool table_is_border_line(const struct line *line)
{
    struct span text = span_trim(line_text(line));
    size_t signs = 0;
    while (signs < text.length && is_ascii(text.text[signs]) && !is_alphanumeric(text.text[signs]))
        signs++;
    for (struct span rest = span_from(text, signs); rest.length;)
        if (utf8_is_alphanumeric(utf8_next(&rest)))
            return (text.text[0] == '\\' || is_only_tags(text)) && !span_has_any(text, " \t");
    return true;
}

const struct line *table_next_content(const struct lines *lines, const struct line *line)
{
    /* While strip/ is at work, the cells that it has joined still lie there as dropped lines. */
    for (size_t skipped = 0; ++line < lines_end(lines) && skipped <= MOST_BORDER_LINES;
         skipped += !line->dropped)
        if (line->boundary || !table_is_border_line(line))
            return line->boundary ? NULL : line;
    return NULL;
}

/* One sentence may introduce many tables, so their rows add nothing to the distance. */
static bool names_profiler(const struct schema *schema, const struct lines *lines, size_t at,
                           int step, size_t reach)
{
    for (size_t passed = 0, rows = 0; at < lines->count && passed <= reach + MIN(rows, MOST_ROWS);
         at += (size_t)step, passed++) {
        struct span text = span_first(line_text(&lines->items[at]), LONGEST_INTRODUCTION);
        bool is_row = is_one_of(span_at(text, 0), "|\t") && is_one_of(span_last(text), "|\t");
        rows += is_row || lines->items[at].dropped;
        if ((!is_row || passed <= reach) && title_has(text, schema->profilers))
            return true;
    }
    return false;
}

bool table_is_introduced(const struct schema *schema, const struct lines *lines,
                         const struct line *line)
{
    size_t at = (size_t)(line - lines->items);
    return names_profiler(schema, lines, at, -1, LINES_ABOVE) ||
           names_profiler(schema, lines, at, 1, LINES_BELOW);
}

bool table_follows_sampler(const struct schema *schema, const struct lines *lines,
                           const struct line *line)
{
    for (size_t back = 1; back <= MIN((size_t)(line - lines->items), LINES_ABOVE); back++) {
        struct span text = span_first(line_text(line - back), LONGEST_INTRODUCTION);
        if (title_has(
                text,
                "perf|flamegraph*|flame graph*|samply|pprof|gperftools|oprofile|vtune|py spy"))
            return true;
        if (title_has(text, schema->profilers))
            return false;
    }
    return false;
}

static bool names_other_tool(struct span text)
{
    return title_has(text, "vtune|massif|heaptrack|hyperfine|chrono|nvprof|nsys|nsight|with perf|"
                           "according perf|perf report|wtime|stopwatch|uftrace|ltrace|dprofpp|"
                           "nytprof|xhprof|eprof|fprof|sprof report|statprof|mprof|profshow|"
                           "torch profiler|visual studio profiler|matlab profile*|from instruments|"
                           "with instruments|own timer*|manual timer*");
}

/* Of "It showed nothing, so I used VTune:", only the part from "so" on is about the table. */
static struct span last_step_of(struct span text)
{
    struct span step = text;
    for (struct span word; (word = span_next_word(&text)).length;)
        if (span_in_list(word, "so So then Then") && !title_has(text, "compar*|skip*|remov*|drop*"))
            step = text;
    return step;
}

bool table_is_other_tools(const struct schema *schema, const struct lines *lines,
                          const struct line *first_row, struct span introduction)
{
    struct span text = span_trim(introduction);
    /* It needs the compiler's flag for profiling. */
    if (title_has(text, "uftrace"))
        return !title_has(text, schema->profilers) || span_find(text, " -");
    struct span step = last_step_of(text);
    if (span_last(text) == ':' && names_other_tool(step) && !title_has(step, schema->profilers))
        return true;
    if (title_has(text, schema->profilers))
        return false;
    for (size_t back = 1; back <= MIN((size_t)(first_row - lines->items), HEADINGS_REACH); back++) {
        text = span_trim(span_first(line_text(first_row - back), LONGEST_INTRODUCTION));
        if (title_has(text, schema->profilers))
            return false;
        if (span_starts(text, "##") || (back <= COMMANDS_REACH && span_starts(text, "$ ")))
            return names_other_tool(text);
        /* A wiki's report on its templates, which each of its pages has, names the columns so. */
        if (back <= 2 && span_find(text, "(%,ms,calls,"))
            return true;
    }
    return false;
}

bool table_text_casts_doubt(struct span text)
{
    return title_has(text, "not|perf|gcov|coverage|heap*|allocation*|call count*|number "
                           "calls|expected|gain*|saving*|unrelated|in bytes");
}

const struct line *table_line_above(const struct lines *lines, const struct line *line)
{
    for (size_t skipped = 0; line-- > lines->items && skipped <= MOST_BORDER_LINES; skipped++)
        if (!table_is_border_line(line) && !is_fence(line_text(line)))
            return line;
    return NULL;
}

struct span table_text_above(const struct lines *lines, const struct line *line)
{
    const struct line *above = table_line_above(lines, line);
    return above ? line_text(above) : SPAN("");
}

struct span table_introduction(const struct lines *lines, const struct line *titles)
{
    const struct line *line = titles;
    /* Each run that strip/ took from one table has its label and titles from that table's line. */
    if (line > lines->items && line_names_side(line - 1))
        for (size_t back = 1; back <= MIN((size_t)(titles - lines->items), MOST_PARTED) &&
                              (titles - back)->number >= titles->number;
             back++)
            line = line_names_side(titles - back) ? titles - back : line;
    return table_text_above(lines, line);
}

bool table_has_titles_above(const struct lines *lines, const struct line *line)
{
    struct fields fields;
    size_t apart = 0;
    fields_split(table_text_above(lines, line), &fields);
    /* A sentence falls into fields too, at its marks, but has no gaps there. */
    FOR_EACH (const struct field, field, fields)
        apart += field > fields.items &&
                 (field->slot > field[-1].slot || field->start > field[-1].end + 1);
    return fields.numbers == 0 && apart > 1;
}

bool table_is_rivals(const struct schema *schema, const struct lines *lines,
                     const struct line *line)
{
    if (line + 1 == lines_end(lines))
        return false;
    bool is_ruled =
        span_starts(line_text(line + 1), "=====") && span_find(span_trim(line_text(line)), "   ");
    if (!is_ruled && !span_has_digit(line_text(line + 1)))
        return false;
    for (size_t i = 0; i < schema->title_count; i++)
        if (schema->titles[i].role == ROLE_RIVAL && schema->titles[i].strength != TITLE_ALONE &&
            title_has(line_text(line), schema->titles[i].words))
            return is_ruled || table_has_titles_above(lines, line + 1);
    return false;
}

bool table_has_row_above(const struct lines *lines, const struct line *line)
{
    struct fields fields;
    fields_split(table_text_above(lines, line), &fields);
    /* The dashes of "--- Run 1 ---" would pass for blank cells. */
    return fields.numbers > (fields.has_borders ? 1 : 2) &&
           !(fields.items->cell.is_blank && LAST(fields).cell.is_blank) &&
           !table_is_border_line(line - 1);
}
