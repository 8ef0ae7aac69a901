/* Layers that rewrite each match of a regex. */
#include "strip/layer.h"

static void add_replacement(struct peel *peel)
{
    struct workshop *shop = peel->shop;
    for (struct span rest = peel->rule->with; rest.length;) {
        bool is_group = rest.text[0] == '$' && is_digit(span_at(rest, 1));
        buffer_add(shop->arena, &shop->text,
                   is_group ? matcher_group(shop->matcher, (unsigned)(rest.text[1] - '0'))
                            : span_first(rest, 1));
        rest = span_from(rest, is_group || span_starts(rest, "$$") ? 2 : 1);
    }
}

/* Appends what the last match becomes. False if it stays as it is. */
static bool add_rewritten(struct peel *peel, struct span match)
{
    struct workshop *shop = peel->shop;
    switch (peel->rule->action) {
    case ACTION_DECODE_ENTITY:
        return entity_decode(shop->arena, matcher_group(shop->matcher, 1), &shop->text);
    case ACTION_DECODE_MOJIBAKE:
        if (!shop->code_page)
            shop->code_page = decode_windows_1252(shop->arena);
        return decode_mojibake(shop->arena, shop->code_page, match, &shop->text);
    case ACTION_REPLACE:
        add_replacement(peel);
        return true;
    default:
        return true;
    }
}

static bool rewrite_line(struct peel *peel, struct line *line, bool *has_line_ends)
{
    struct workshop *shop = peel->shop;
    struct span text = line_text(line);
    peel->work += text.length + 1;
    if (line->dropped || !layer_applies(shop, peel->rule, peel->rule->regex, text))
        return false;
    const char *done = text.text;
    size_t from;
    do {
        struct span match = matcher_group(shop->matcher, 0);
        if (match.length == 0 || match.text < done)
            break;
        buffer_add(shop->arena, &shop->text, span_between(done, match.text));
        if (!add_rewritten(peel, match))
            buffer_add(shop->arena, &shop->text, match);
        done = span_end(match);
        from = (size_t)(done - text.text);
    } while (layer_matches(shop, peel->rule, peel->rule->regex, text, from));
    buffer_add(shop->arena, &shop->text, span_between(done, span_end(text)));
    if (span_equal(buffer_span(&shop->text), text)) {
        shop->text.count = 0;
        return false;
    }
    *has_line_ends |= span_has_any(buffer_span(&shop->text), "\n\r");
    layer_commit(peel, line);
    return true;
}

/*
 * Damage to a whole report shows in its other rows too. What shows only in the prose around it
 * reaches its source only if a whole page has such damage, or if the source is escaped throughout.
 */
static bool reaches_verbatim(struct peel *peel, size_t at)
{
    const struct rule *rule = peel->rule;
    return rule->throughout ? verbatim_is_escaped(peel->shop, rule, peel->lines, at)
                            : rule->is_page_wide || rule->is_users;
}

static void rewrite_from_anchor(struct peel *peel, int step, bool *has_line_ends)
{
    const struct grammar *grammar = peel->shop->setup->grammar;
    bool has_changed_row = false, was_verbatim = false, is_reached = true;
    size_t gap = 0;
    for (size_t i = peel->anchor - (step < 0);
         i < peel->lines->count && (gap <= LONGEST_GAP || peel->rule->is_page_wide);
         i += (size_t)step) {
        struct line *line = &peel->lines->items[i];
        if (step > 0 && !has_changed_row)
            verbatim_mark(grammar, peel->lines, i);
        if (line->verbatim != was_verbatim)
            is_reached = was_verbatim || has_changed_row || reaches_verbatim(peel, i);
        was_verbatim = line->verbatim;
        bool is_changed = is_reached && rewrite_line(peel, line, has_line_ends);
        has_changed_row = has_changed_row ||
                          (is_changed && step > 0 && score_start(grammar, line_text(line)) > WEAK);
        gap = is_changed ? 0 : gap + 1;
    }
}

void peel_rewrite(struct peel *peel)
{
    bool has_line_ends = false;
    rewrite_from_anchor(peel, 1, &has_line_ends);
    rewrite_from_anchor(peel, -1, &has_line_ends);
    /* Taking away a copy of each row lowers the score, and is right all the same. */
    peel->is_decisive = peel->rule->code == CODE_DIFF;
    if (has_line_ends)
        layer_split_lines(peel);
}
