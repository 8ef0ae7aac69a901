/* Two ways around the search for a layer: there is none, or it is the one found before. */
#include "strip/layer.h"

enum {
    FEWEST_ITEMS = 3 /* two lines show no gutter or prefix either way */
};

/* A row can read in spite of a mark before or after it. */
static bool has_plain_ends(struct span text)
{
    char first = text.text[0], last = span_last(text);
    return (is_alphanumeric(first) || is_one_of(first, "[%") || span_starts(text, "-----") ||
            span_starts(text, "<s")) &&
           (is_alphanumeric(last) || is_one_of(last, ")]>:-._"));
}

/* Many rows start with the same cell, such as "0.00", and that is no prefix. */
static bool may_share_prefix(struct span above, struct span text)
{
    size_t cell = cell_hundredths_length(text);
    bool is_cell = cell && span_at(text, cell) == ' ' &&
                   span_has_prefix(span_trim_left(above), span_first(text, cell + 1));
    return !is_cell && prefix_is_shared(above, text);
}

static bool lines_read_whole(struct strip_context *context, const struct line *line,
                             const struct line *end)
{
    const struct grammar *grammar = context->setup->grammar;
    size_t items = 0;
    for (const struct line *above = NULL; line < end; line++) {
        struct span text = span_trim(line_text(line));
        struct cursor at = cursor_at(line, end - 1);
        if (!cursor_on_word(&at))
            continue;
        /* The prose after a block is judged when the walk gets there. */
        if (items >= FEWEST_ITEMS && (line_is_blank(line - 1) || is_fence(text)) &&
            !score_heaviest(grammar, text))
            break;
        if (text.length > LONGEST_SAMPLE || !has_plain_ends(text) ||
            (above && may_share_prefix(line_text(above), text)) ||
            grammar_recognise(grammar, &at) <= (text.text[0] == '[' ? 0 : WEAK) ||
            score_heaviest(grammar, cursor_rest(&at)) > WEAK ||
            index_first_evident(context, text, text))
            return false;
        above = line = at.line;
        items++;
    }
    return items >= FEWEST_ITEMS;
}

static bool is_glued(struct strip_context *context, const struct line *line)
{
    FOR_EACH (const struct rule, rule, context->setup->rules)
        if (rule->code == CODE_GLUED && !rule->disabled &&
            layer_applies(context, rule, rule->regex, line_text(line)))
            return true;
    return false;
}

bool block_reads_whole(struct strip_context *context, const struct lines *lines, size_t anchor)
{
    const struct line *above = lines_neighbour(lines, lines->items + anchor, -1);
    return lines_read_whole(context, lines->items + anchor,
                            lines->items + MIN(anchor + FOLLOWERS, lines->count)) &&
           !(above && is_glued(context, above));
}

uint32_t recipe_try(struct strip_context *context, struct arena *scratch,
                    const struct recipe *recipe, struct lines *window, size_t anchor)
{
    const struct grammar *grammar = context->setup->grammar;
    size_t before = score_lines(grammar, window->items + anchor, window->count - anchor);
    struct rule_run run = {.anchor = anchor};
    for (size_t i = 0; i < recipe->count; i++) {
        /* This guess fits any prefix, so only the search can tell that no rule knows it better. */
        if (recipe->rules[i]->action == ACTION_STRIP_SHAPE)
            return 0;
        run = (struct rule_run){context, recipe->rules[i], scratch, window, .anchor = run.anchor};
        apply_rule(&run);
        if (!run.changed)
            return 0;
    }
    const struct line *first = window->items + run.anchor, *end = first;
    while (end <= &LAST(*window) && end->number <= run.last)
        end++;
    bool fits = lines_read_whole(context, first, end) &&
                score_lines(grammar, first, window->count - run.anchor) > before;
    return fits ? run.last : 0;
}
