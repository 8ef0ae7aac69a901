/* Runs one rule on one of its examples, with no grammar to judge it. */
#include "strip/layer.h"

struct span strip_example(const struct strip_setup *setup, const struct rule *rule,
                          struct arena *arena, struct span text)
{
    struct journal journal = {.arena = arena};
    struct workshop shop = layer_open_workshop(setup, &journal);
    struct lines lines = {0};
    lines_add_pieces(arena, &lines, (struct line){0}, text);
    layer_peel(&(struct peel){.shop = &shop, .rule = rule, .arena = arena, .lines = &lines});
    struct buffer result = {0};
    FOR_EACH (const struct line, line, lines) {
        if (!line->dropped && line != lines.items)
            PUSH(arena, result, '\n');
        buffer_add(arena, &result, line->boundary && line->length ? SPAN("") : line_text(line));
    }
    arena_clear(shop.arena);
    return buffer_span(&result);
}
