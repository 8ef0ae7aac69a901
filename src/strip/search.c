/* Chooses the next layer: tries the rules, alone and in short sequences, on a window of lines. */
#include "strip/layer.h"
#include "table/scan.h"

enum {
    DEEPEST = 3,
    NEAR = 2,         /* lines after the anchor */
    MOST_TRIALS = 48, /* of rules that changed something */
};

struct search {
    struct strip_context *context;
    struct arena *scratch;
    bool at_line_start;
    unsigned trials;
    const struct rule *best; /* the first of the best sequence */
    size_t best_score;
    bool best_is_guess;
};

struct state {
    struct lines lines;
    size_t anchor, score;
    uint64_t *signs; /* of each line */
    bool rows_read;  /* all those just after the anchor */
    const struct rule *first;
    bool is_evident, is_decisive;
    bool starts_with_guess; /* or with a rule that gains only thanks to one */
    bool is_distant;
    uint32_t last; /* the last input line that the rules so far changed */
};

static bool is_searched(const struct search *search, const struct rule *rule)
{
    return !rule->disabled && rule != search->context->failed && rule->action != ACTION_DROP_LINE &&
           rule->action != ACTION_END_PROFILE && rule->action != ACTION_UNFOLD &&
           rule->action != ACTION_SPLIT_RULER && rule->action != ACTION_SPLIT_RUNS &&
           (search->at_line_start || !layer_needs_line_start(rule));
}

/* After lines were split, the anchor may stand on a piece of markup. */
static size_t next_hint(const struct grammar *grammar, const struct lines *lines, size_t anchor)
{
    for (size_t i = anchor; i < lines->count; i++)
        if (scan_for_hint(grammar, line_text(&lines->items[i])))
            return i;
    return anchor;
}

/* A rule is tried if it could apply by the anchor, or if its evidence could show further down. */
static bool is_possible(const struct search *search, const struct state *state,
                        const struct rule *rule)
{
    bool is_of_whole_lines = (rule->action != ACTION_DELETE && rule->action != ACTION_REPLACE) ||
                             rule->code == CODE_GLUED || rule->is_users;
    /* Where the rows read already, a second layer has nothing to uncover. */
    if (state->rows_read && (state->first || !(rule->evidence || is_of_whole_lines)))
        return false;
    struct sought_signs sought = index_sought(search->context, rule);
    for (size_t i = 0; i < state->lines.count; i++) {
        struct span text = line_text(&state->lines.items[i]);
        bool is_near = i <= state->anchor + NEAR ||
                       state->lines.items[i].number == state->lines.items[state->anchor].number;
        if (state->signs[i] & (is_near ? sought.by_regex : sought.by_evidence) &&
            (layer_rewrites(rule) ? layer_applies(search->context, rule,
                                                  is_near ? rule->regex : rule->evidence, text)
                                  : rule_admits(rule, text)))
            return true;
    }
    return false;
}

static bool try_rule(struct search *search, const struct state *from, const struct rule *rule,
                     struct state *to)
{
    if (!is_searched(search, rule) || search->trials >= MOST_TRIALS ||
        !is_possible(search, from, rule))
        return false;
    *to = (struct state){.first = from->first ? from->first : rule};
    RESERVE(search->scratch, to->lines, from->lines.count);
    to->lines.count = from->lines.count;
    memcpy(to->lines.items, from->lines.items, from->lines.count * sizeof *to->lines.items);
    struct rule_run run = {.context = search->context,
                           .rule = rule,
                           .arena = search->scratch,
                           .lines = &to->lines,
                           .signs = from->signs,
                           .anchor = from->anchor};
    apply_rule(&run);
    if (!run.changed) {
        RELEASE(search->scratch, to->lines);
        return false;
    }
    search->trials++;
    to->anchor = next_hint(search->context->setup->grammar, &to->lines, run.anchor);
    to->score = score_lines(search->context->setup->grammar, to->lines.items, to->lines.count);
    bool is_guess = rule->action == ACTION_STRIP_SHAPE || rule->action == ACTION_SPLIT_MARKS ||
                    rule->code == CODE_GLUED;
    bool is_prefix = from->first && layer_needs_line_start(from->first);
    to->starts_with_guess = from->starts_with_guess || (is_guess && !is_prefix);
    /* A layer that starts further down is judged when the walk gets there, and lends no gain. */
    to->is_distant = run.first > MAX(from->last, from->lines.items[from->anchor].number);
    to->last = MAX(from->last, run.last);
    to->is_evident = run.is_evident;
    to->is_decisive = run.is_decisive;
    return true;
}

/* Is the rule's evidence on the anchor, in a row, or in what may be the wrapped rest of one? */
static bool shows_evidence(struct search *search, const struct state *state,
                           const struct rule *rule)
{
    unsigned since_row = FOLLOWERS;
    for (size_t i = state->anchor; rule->evidence && i < state->lines.count; i++) {
        struct span text = line_text(&state->lines.items[i]);
        if (i == state->anchor || score_heaviest(search->context->setup->grammar, text))
            since_row = 0;
        else if (span_trim(text).length && line_is_blank(&state->lines.items[i - 1]))
            return false; /* what comes after a paragraph of prose is judged when the walk gets
                             there */
        else
            since_row = span_trim(text).length ? since_row + 1 : FOLLOWERS;
        if (since_row < FOLLOWERS && layer_applies(search->context, rule, rule->evidence, text))
            return true;
    }
    return false;
}

/* A rule that knows the damage is trusted before a guess that scores as well or better. */
static void consider(struct search *search, const struct state *state, size_t base_score)
{
    if (state->score <= base_score || state->is_distant)
        return;
    bool is_better = state->starts_with_guess != search->best_is_guess
                         ? search->best_is_guess
                         : state->score > search->best_score;
    if (!search->best || is_better) {
        search->best = state->first;
        search->best_score = state->score;
        search->best_is_guess = state->starts_with_guess;
    }
}

static void survey(const struct search *search, struct state *state)
{
    state->signs = arena_array(search->scratch, state->lines.count, sizeof *state->signs);
    state->rows_read = true;
    for (size_t i = 0; i < state->lines.count; i++) {
        struct span text = line_text(&state->lines.items[i]);
        state->signs[i] = index_signs(search->context, text);
        if (state->rows_read && i >= state->anchor && i < state->anchor + FOLLOWERS &&
            span_trim(text).length)
            state->rows_read = score_start(search->context->setup->grammar, text) > 0;
    }
}

/* Anchors and a ruler's hyphens show through any layers. With neither, none hide a row. */
static bool may_hide_rows(const struct search *search, const struct lines *window)
{
    const struct strip_setup *setup = search->context->setup;
    struct buffer text = {0};
    FOR_EACH (const struct line, line, *window) {
        buffer_add(search->scratch, &text, line_text(line));
        PUSH(search->scratch, text, '\n');
    }
    return strip_may_uncover_anchors(setup) || span_find(buffer_span(&text), "---") ||
           locate_anchor(&setup->locator, buffer_span(&text), 0);
}

const struct rule *search_layer(struct strip_context *context, struct arena *scratch,
                                const struct lines *window, size_t anchor, bool at_line_start)
{
    struct state states[MOST_TRIALS + 2] = {{.lines = *window, .anchor = anchor}};
    states[0].score = score_lines(context->setup->grammar, window->items, window->count);
    struct search search = {context, scratch, at_line_start, .best = NULL};
    const struct rule *evident = NULL;
    size_t count = 1;
    bool waits = false;
    /* Breadth first. An outer layer alone may gain nothing, or less than it does with the next. */
    for (size_t depth = 1, start = 0; depth <= DEEPEST && start < count; depth++) {
        if ((depth == 2 && !may_hide_rows(&search, window)) || (depth > 2 && search.best))
            break;
        for (size_t end = count; start < end; start++) {
            survey(&search, &states[start]);
            FOR_EACH (const struct rule, rule, context->setup->rules) {
                struct state *state = &states[count];
                if (!try_rule(&search, &states[start], rule, state))
                    continue;
                /* Odd spaces can make one row of many cells read as several. */
                bool is_harmless =
                    depth == 1 && (state->score >= states[0].score || rule->code == CODE_SPACE);
                bool is_shown = is_harmless && shows_evidence(&search, &states[0], rule);
                /* A mark that gains nothing waits, as a prefix may hide that it is in source. */
                waits |= is_shown && rule->remark.length && state->score == states[0].score;
                if ((depth == 1 && state->is_decisive) || (is_shown && !waits))
                    return rule;
                if (is_harmless && (state->is_evident || is_shown) && !evident)
                    evident = rule;
                consider(&search, state, states[0].score);
                count += !state->is_distant;
            }
        }
    }
    return search.best ? search.best : evident;
}
