/* Diffs: a unified one holds two profiles, and a scraped side-by-side view each line twice. */
#include "strip/layer.h"

static bool in_hunk(const struct line *line)
{
    struct span text = line_text(line);
    return text.length == 0 || is_one_of(text.text[0], "+- ") || span_starts(text, "@@ ");
}

/* A page may put a line of its own between two added or two removed ones. */
static bool interrupts_hunk(const struct lines *lines, size_t at)
{
    if (at == 0 || at + 1 == lines->count)
        return false;
    char above = span_at(line_text(&lines->items[at - 1]), 0);
    return is_one_of(above, "+-") && span_at(line_text(&lines->items[at + 1]), 0) == above;
}

static bool has_rows(const struct peel *peel, size_t start, size_t end, char side)
{
    for (size_t i = start; i < end; i++) {
        struct span text = line_text(&peel->lines->items[i]);
        if (span_at(text, 0) == side &&
            span_digits(span_trim_left(span_from(text, 1))) +
                span_starts(span_from(text, 1), "[") &&
            score_start(peel->shop->setup->grammar, span_from(text, 1)) > WEAK)
            return true;
    }
    return false;
}

static bool is_bullet_list(const struct line *lines, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        if (in_hunk(&lines[i]) && lines[i].length > 1 && !span_starts(line_text(&lines[i]), "- "))
            return false;
    return true;
}

static void take_mark(struct peel *peel, struct line *line)
{
    if (is_one_of(span_at(line_text(line), 0), "+- "))
        layer_change(peel, line, span_from(line_text(line), 1));
}

/* Rewrites the hunk as its old side, a boundary, and its new side. */
static void part_sides(struct peel *peel, size_t start, size_t end)
{
    struct lines parted = {0};
    const struct line *lines = peel->lines->items;
    for (size_t i = 0; i < start; i++)
        PUSH(peel->arena, parted, lines[i]);
    for (const char *other = "+-"; *other; other++) {
        for (size_t i = start; i < end; i++) {
            if (span_at(line_text(&lines[i]), 0) == *other)
                continue;
            PUSH(peel->arena, parted, lines[i]);
            take_mark(peel, &LAST(parted));
        }
        if (*other == '+')
            PUSH(peel->arena, parted,
                 (struct line){.text = "", .number = lines[end - 1].number, .boundary = true});
    }
    for (size_t i = end; i < peel->lines->count; i++)
        PUSH(peel->arena, parted, lines[i]);
    peel->work += parted.count;
    peel->anchor = start;
    RELEASE(peel->arena, *peel->lines);
    *peel->lines = parted;
}

void peel_diff(struct peel *peel)
{
    struct line *lines = peel->lines->items;
    struct span text = span_clip(line_text(&lines[peel->anchor]), LONGEST_SAMPLE);
    if (!layer_applies(peel->shop, peel->rule, peel->rule->regex, text))
        return;
    size_t start = peel->anchor, end = peel->anchor;
    while (start > 0 && in_hunk(&lines[start - 1]))
        start--;
    while (end < peel->lines->count && (in_hunk(&lines[end]) || interrupts_hunk(peel->lines, end)))
        end++;
    peel->work += end - start;
    if (is_bullet_list(lines, start, end))
        return;
    if (has_rows(peel, start, end, '-') && has_rows(peel, start, end, '+')) {
        part_sides(peel, start, end);
        return;
    }
    for (size_t i = start; i < end; i++)
        take_mark(peel, &lines[i]);
}

/* The copy of a line, if it comes next. */
static struct line *double_of(const struct peel *peel, const struct line *line)
{
    struct line *next = lines_neighbour(peel->lines, line, 1);
    return next && span_equal(span_trim(line_text(line)), span_trim(line_text(next))) ? next : NULL;
}

void peel_doubles(struct peel *peel)
{
    struct line *first = &peel->lines->items[peel->anchor], *line = first, *copy;
    /* Identical rows do occur, but not in pairs of different ones all the way. */
    size_t pairs = 0;
    for (const struct line *previous = NULL; line && pairs < 3 && (copy = double_of(peel, line));
         pairs++) {
        if ((previous && span_equal(line_text(previous), line_text(line))) ||
            !layer_applies(peel->shop, peel->rule, peel->rule->regex,
                           span_clip(line_text(line), LONGEST_SAMPLE)))
            return;
        previous = line;
        line = lines_neighbour(peel->lines, copy, 1);
    }
    if (pairs < 3)
        return;
    peel->is_decisive = true;
    for (line = first; line && (copy = double_of(peel, line));
         line = lines_neighbour(peel->lines, copy, 1)) {
        layer_change(peel, copy, span_first(line_text(copy), 0));
        line_drop(copy);
    }
}
