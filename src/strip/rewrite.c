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

void peel_rewrite(struct peel *peel)
{
    bool has_line_ends = false;
    for (int step = 1; step >= -1; step -= 2) {
        size_t gap = 0;
        for (size_t i = peel->anchor - (step < 0); i < peel->lines->count; i += (size_t)step) {
            gap = rewrite_line(peel, &peel->lines->items[i], &has_line_ends) ? 0 : gap + 1;
            if (gap > LONGEST_GAP && !peel->rule->is_page_wide)
                break;
        }
    }
    /* Taking away a copy of each row lowers the score, and is right all the same. */
    peel->is_decisive = peel->rule->code == CODE_DIFF;
    if (has_line_ends)
        layer_split_lines(peel);
}
