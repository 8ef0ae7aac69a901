/* Layers that rewrite each match of a regex. */
#include "strip/layer.h"

static void add_replacement(struct rule_run *run)
{
    struct strip_context *context = run->context;
    for (struct span rest = run->rule->with; rest.length;) {
        bool is_group = rest.text[0] == '$' && is_digit(span_at(rest, 1));
        buffer_add(context->arena, &context->text,
                   is_group ? matcher_group(context->matcher, (unsigned)(rest.text[1] - '0'))
                            : span_first(rest, 1));
        rest = span_from(rest, is_group || span_starts(rest, "$$") ? 2 : 1);
    }
}

/* Appends what the last match becomes. False if it stays as it is. */
static bool add_rewritten(struct rule_run *run, struct span match)
{
    struct strip_context *context = run->context;
    switch (run->rule->action) {
    case ACTION_DECODE_ENTITY:
        return entity_decode(context->arena, matcher_group(context->matcher, 1), &context->text);
    case ACTION_DECODE_MOJIBAKE:
        return mojibake_decode(context->arena, layer_code_page(context), match, &context->text);
    case ACTION_REPLACE:
        add_replacement(run);
        return true;
    default:
        return true;
    }
}

/*
 * The search chose the rule for the anchor's paragraph. Another may have a layer that comes off
 * first: a LaTeX row has to be split at its "&" before "\&" is decoded.
 */
static bool awaits_earlier_rule(struct rule_run *run, struct span text)
{
    const struct rule *rule = run->rule;
    if (rule->is_page_wide || rule->is_users ||
        !layer_applies(run->context, rule, rule->regex, text))
        return false;
    const struct rule *first = index_first_evident(run->context, text, text);
    /* Damage to the whole page was at the anchor too, where the search has weighed it. */
    return first && first < rule && !first->is_page_wide && layer_rewrites(first) &&
           layer_applies(run->context, first, first->regex, text);
}

static bool rewrite_line(struct rule_run *run, struct line *line, bool is_distant,
                         bool *has_line_ends)
{
    struct strip_context *context = run->context;
    struct span text = line_text(line);
    run->work += text.length + 1;
    if (line->dropped || (is_distant && awaits_earlier_rule(run, text)) ||
        !layer_applies(context, run->rule, run->rule->regex, text))
        return false;
    struct span remark = span_is(run->rule->remark, "$0")
                             ? span_trim(matcher_group(context->matcher, 0))
                             : run->rule->remark;
    const char *done = text.text;
    size_t from;
    do {
        struct span match = matcher_group(context->matcher, 0);
        if (match.length == 0 || match.text < done)
            break;
        buffer_add(context->arena, &context->text, span_between(done, match.text));
        if (!add_rewritten(run, match))
            buffer_add(context->arena, &context->text, match);
        done = span_end(match);
        from = (size_t)(done - text.text);
    } while (layer_matches(context, run->rule, run->rule->regex, text, from));
    buffer_add(context->arena, &context->text, span_between(done, span_end(text)));
    if (span_equal(buffer_span(&context->text), text)) {
        context->text.count = 0;
        return false;
    }
    if (run->ledger && remark.length && text.length <= LONGEST_SAMPLE)
        ledger_add_mark(run->arena, run->ledger, line->number, remark);
    if (run->ledger && text.length <= LONGEST_SAMPLE && span_find_byte(text, '`'))
        ledger_set_code(run->arena, run->ledger, line->number, text);
    *has_line_ends |= span_has_any(buffer_span(&context->text), "\n\r");
    layer_commit(run, line);
    return true;
}

/*
 * Damage to a whole report shows in its other rows too. What shows only in the prose around it
 * reaches its source only if a whole page has such damage, or if the source is escaped throughout.
 */
static bool reaches_verbatim(struct rule_run *run, size_t at)
{
    const struct rule *rule = run->rule;
    return rule->throughout ? verbatim_is_escaped(run->context, rule, run->lines, at)
                            : rule->is_page_wide || rule->is_users;
}

static void rewrite_from_anchor(struct rule_run *run, int step, bool *has_line_ends)
{
    const struct grammar *grammar = run->context->setup->grammar;
    bool has_changed_row = false, was_verbatim = false, is_reached = true, is_distant = false;
    /* An author's mark on one row says nothing about the source. */
    bool is_mark = run->rule->remark.length > 0;
    uint64_t sought = run->signs ? index_sought(run->context, run->rule).by_regex : 0;
    size_t gap = 0;
    for (size_t i = run->anchor - (step < 0);
         i < run->lines->count && (gap <= LONGEST_GAP || run->rule->is_page_wide);
         i += (size_t)step) {
        struct line *line = &run->lines->items[i];
        if (step > 0 && (!has_changed_row || is_mark))
            verbatim_mark(grammar, run->lines, i);
        if (line->verbatim != was_verbatim)
            is_reached = was_verbatim || (has_changed_row && !is_mark) || reaches_verbatim(run, i);
        was_verbatim = line->verbatim;
        is_distant |= !line->dropped && line_is_blank(line);
        bool is_changed = is_reached && (!run->signs || run->signs[i] & sought) &&
                          rewrite_line(run, line, is_distant, has_line_ends);
        has_changed_row = has_changed_row ||
                          (is_changed && step > 0 && score_start(grammar, line_text(line)) > WEAK);
        gap = is_changed ? 0 : gap + 1;
    }
}

void apply_rewrite(struct rule_run *run)
{
    bool has_line_ends = false;
    rewrite_from_anchor(run, 1, &has_line_ends);
    rewrite_from_anchor(run, -1, &has_line_ends);
    /* Taking away a copy of each row, or what makes two rows of one, lowers the score. */
    run->is_decisive =
        run->rule->code == CODE_DIFF || (run->rule->code == CODE_REMARK && !run->rule->is_users);
    if (has_line_ends)
        layer_split_lines(run);
}
