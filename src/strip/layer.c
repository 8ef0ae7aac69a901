/* What the layers have in common. */
#include "strip/layer.h"

#include "text/symbol.h"

struct workshop layer_open_workshop(const struct strip_setup *setup, struct journal *journal)
{
    struct arena *arena = arena_child(journal->arena);
    return (struct workshop){.setup = setup,
                             .journal = journal,
                             .arena = arena,
                             .matcher = matcher_new(arena),
                             .gave_up = arena_array(arena, setup->rules.count, sizeof(bool))};
}

static void peel_line(struct peel *peel)
{
    struct line *line = &peel->lines->items[peel->anchor];
    if (!layer_applies(peel->shop, peel->rule, peel->rule->regex, line_text(line)))
        return;
    if (peel->rule->action == ACTION_END_PROFILE) {
        line->boundary = true;
    } else {
        layer_change(peel, line, span_first(line_text(line), 0));
        line_drop(line);
    }
}

void layer_peel(struct peel *peel)
{
    static void (*const peelers[ACTION_COUNT])(struct peel *) = {
        [ACTION_DELETE] = peel_rewrite,        [ACTION_REPLACE] = peel_rewrite,
        [ACTION_DECODE_ENTITY] = peel_rewrite, [ACTION_DECODE_MOJIBAKE] = peel_rewrite,
        [ACTION_STRIP_PREFIX] = peel_prefix,   [ACTION_STRIP_SHAPE] = peel_shape,
        [ACTION_STRIP_SUFFIX] = peel_suffix,   [ACTION_STRIP_NUMBERS] = peel_gutter,
        [ACTION_SPLIT_MARKS] = peel_marks,     [ACTION_SPLIT_DIFF] = peel_diff,
        [ACTION_UNDOUBLE] = peel_doubles,      [ACTION_UNFOLD] = peel_fold,
        [ACTION_DECODE_MIME] = peel_mime,      [ACTION_DECODE_LITERAL] = peel_literal,
        [ACTION_DROP_LINE] = peel_line,        [ACTION_END_PROFILE] = peel_line,
    };
    peel->shop->text.count = 0;
    peelers[peel->rule->action](peel);
}

bool layer_needs_line_start(const struct rule *rule)
{
    return rule->action == ACTION_STRIP_PREFIX || rule->action == ACTION_STRIP_SHAPE ||
           rule->action == ACTION_STRIP_NUMBERS || rule->action == ACTION_SPLIT_DIFF;
}

bool layer_matches(struct workshop *shop, const struct rule *rule, const struct regex *regex,
                   struct span text, size_t from)
{
    bool *gave_up = &shop->gave_up[rule - shop->setup->rules.items];
    enum regex_outcome outcome =
        *gave_up ? REGEX_NO_MATCH : regex_match(shop->matcher, regex, text, from);
    if (outcome == REGEX_GAVE_UP) {
        *gave_up = true;
        journal_say(shop->journal, CODE_LIMIT, shop->number,
                    "rule '%s' backtracks too much, and is not used on the rest of the document",
                    rule->shown.name)
            ->rule = rule->shown.name;
    }
    return outcome == REGEX_MATCH;
}

bool layer_applies(struct workshop *shop, const struct rule *rule, const struct regex *regex,
                   struct span text)
{
    /* The caller wants the groups of `regex`, so it is matched last. */
    return (!rule->only || layer_matches(shop, rule, rule->only, text, 0)) &&
           layer_matches(shop, rule, regex, text, 0);
}

void layer_change(struct peel *peel, struct line *line, struct span text)
{
    line_set(line, text);
    line->from_page |= peel->rule->is_page_wide;
    peel->first = peel->changed ? MIN(peel->first, (uint32_t)line->number) : line->number;
    peel->last = MAX(peel->last, (uint32_t)line->number);
    peel->changed++;
}

void layer_commit(struct peel *peel, struct line *line)
{
    if (peel->shop->text.count > UINT32_MAX)
        arena_fail(peel->arena);
    peel->work += peel->shop->text.count;
    layer_change(peel, line, buffer_take(peel->arena, &peel->shop->text));
}

static bool has_lost_indentation(const struct peel *peel)
{
    for (size_t i = peel->anchor, end = layer_window_end(peel); i < end; i++)
        if (span_at(line_text(&peel->lines->items[i]), 0) == ' ')
            return false;
    return true;
}

/* Is it a C++ name, which cannot go on like this without a space? */
static bool name_needs_space(struct span text, struct span next)
{
    text = span_from(text, text.length - MIN(text.length, 200));
    const char *space = span_find_last(text, " ");
    struct span word = space ? span_between(space + 1, span_end(text)) : text;
    return (span_find(text, "::") || span_find(span_first(next, 40), "::")) &&
           !span_find(word, "operator") && !is_digit(next.text[0]) &&
           symbol_needs_space(word, span_next_word(&next));
}

void layer_restore_space(struct peel *peel, struct span next)
{
    struct span text = buffer_span(&peel->shop->text);
    char last = span_last(text), first = span_at(next, 0);
    if (!last || !first || is_blank(last) || is_blank(first))
        return;
    bool is_tag = first == '[' && is_digit(span_at(next, 1)) &&
                  (is_alphanumeric(last) || is_one_of(last, ")>_&"));
    bool follows_tag = last == ']' && is_digit(span_at(text, text.length - 2)) &&
                       (is_letter(first) || first == '_');
    bool is_note =
        span_starts(next, "<cycle ") || span_starts(next, "[/") || span_starts(next, "[???");
    bool follows_percent = last == '%' && is_letter(first);
    if (is_tag || follows_tag || is_note ||
        ((follows_percent || name_needs_space(text, next)) && has_lost_indentation(peel)))
        PUSH(peel->shop->arena, peel->shop->text, ' ');
}

void layer_split_lines(struct peel *peel)
{
    struct lines split = {0};
    size_t anchor = peel->anchor;
    RESERVE(peel->arena, split, peel->lines->count);
    for (size_t i = 0; i < peel->lines->count; i++) {
        const struct line *line = &peel->lines->items[i];
        if (i == anchor)
            peel->anchor = split.count;
        lines_add_pieces(peel->arena, &split, *line, line_text(line));
        peel->work += line->length + 1;
    }
    RELEASE(peel->arena, *peel->lines);
    *peel->lines = split;
}

size_t layer_window_end(const struct peel *peel)
{
    size_t end = peel->anchor;
    for (size_t seen = 0; end < peel->lines->count && seen < WINDOW_AFTER; end++)
        seen += !peel->lines->items[end].dropped || end - peel->anchor > LONGEST_GAP;
    return end;
}
