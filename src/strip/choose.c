/* Where the walk stops for a look: chooses the layer that comes off next, and takes it off. */
#include "strip/walk.h"
#include "table/scan.h"

enum {
    LONGEST_STRIDE = 32, /* lines between looks, where looks keep finding nothing */
    FREE_LOOKS = 8,
    FREE_SURVEYS = 24, /* of line widths; more must each be earned by */
    LINES_PER_SURVEY = 400,
    ANCHORS_REACH = 16000, /* bytes of one line, from a profiler's name to an author's table */
};

static void record(struct journal *journal, const struct rule_run *run)
{
    const struct rule *rule = run->rule;
    struct profmend_entry *entry = journal->entries.count ? &LAST(journal->entries).shown : NULL;
    /* A table's scaffolding is dropped line by line, but is one note. */
    if (entry && entry->rule == rule->shown.name && rule->code == CODE_TABLE &&
        run->first > entry->last_line && run->first - entry->last_line <= FOLLOWERS) {
        entry->count += run->changed;
    } else {
        entry = journal_add(journal, rule->code, run->first);
        entry->rule = rule->shown.name;
        entry->count = run->changed;
    }
    entry->last_line = run->last;
}

bool walk_apply(struct walk *walk, const struct rule *rule, size_t *anchor)
{
    struct rule_run run = {.context = &walk->context,
                           .rule = rule,
                           .arena = walk->context.journal->arena,
                           .lines = walk->lines,
                           .ledger = walk->ledger,
                           .anchor = *anchor};
    apply_rule(&run);
    *anchor = run.anchor;
    if (!run.changed)
        return false;
    walk->budget -= MIN(run.work, walk->budget);
    record(walk->context.journal, &run);
    return true;
}

bool walk_apply_action(struct walk *walk, enum action action, size_t *anchor)
{
    FOR_EACH (const struct rule, rule, walk->context.setup->rules)
        if (rule->action == action && !rule->disabled && walk_apply(walk, rule, anchor))
            return true;
    return false;
}

/* Copies the lines around an anchor, and returns its place among them. */
static size_t copy_window(struct walk *walk, size_t anchor, size_t after, struct lines *window)
{
    struct rule_run place = {.lines = walk->lines, .anchor = anchor};
    size_t end = layer_window_end(&place), position = 0;
    for (size_t i = anchor - MIN(anchor, WINDOW_BEFORE);
         i < end && (i <= anchor || window->count - position < after); i++) {
        struct line line = walk->lines->items[i];
        if (i == anchor)
            position = window->count;
        if (i >= anchor && verbatim_opener(walk->context.setup->grammar, &line))
            end = MIN(end, i + 3);
        line_set(&line, span_clip(line_text(&line), LONGEST_SAMPLE));
        if (!line.dropped)
            PUSH(walk->scratch, *window, line);
    }
    return position;
}

/* A region counts lines, and so says nothing of where in a long one its anchor is. */
static bool is_near_anchor(const struct walk *walk, struct span text, size_t at)
{
    return at < ANCHORS_REACH || walk->context.has_users_rules ||
           locate_anchor(&walk->context.setup->locator, span_first(text, at + LONGEST_SAMPLE),
                         at - ANCHORS_REACH);
}

/* A long line is judged in pieces, around hints that lie further and further apart. */
static const struct rule *search_long_line(struct walk *walk, const struct line *line)
{
    struct span text = line_text(line);
    const struct rule *rule = NULL;
    size_t from = LONGEST_SAMPLE;
    for (const char *hint;
         !rule && (hint = scan_for_hint(walk->context.setup->grammar, span_from(text, from)));) {
        from = span_clip(text, (size_t)(hint - text.text) - LONGEST_SAMPLE / 8).length;
        struct line piece = *line;
        line_set(&piece, span_clip(span_from(text, from), LONGEST_SAMPLE));
        if (is_near_anchor(walk, text, from))
            rule = search_layer(&walk->context, walk->scratch, &(struct lines){&piece, 1, 1}, 0,
                                false);
        arena_clear(walk->scratch);
        from += LONGEST_SAMPLE + from / 16;
    }
    return rule;
}

static const struct rule *choose_layer(struct walk *walk, size_t anchor)
{
    struct lines window = {0};
    size_t position = copy_window(walk, anchor, WINDOW_AFTER, &window);
    /* The search tells near from far by these, which all the lines of one string would share. */
    for (size_t i = 0; i < window.count; i++)
        window.items[i].number = (i + 1) & LINES_MOST;
    const struct rule *rule = search_layer(&walk->context, walk->scratch, &window, position, true);
    arena_clear(walk->scratch);
    return rule ? rule : search_long_line(walk, &walk->lines->items[anchor]);
}

/* A fixed width can be seen only while every prefix is still in place. */
static bool unfold(struct walk *walk, size_t *anchor)
{
    if (*anchor < walk->next_survey || walk->surveys > FREE_SURVEYS + *anchor / LINES_PER_SURVEY)
        return false;
    walk->surveys++;
    if (walk_apply_action(walk, ACTION_UNFOLD, anchor))
        return true;
    walk->next_survey = *anchor + WINDOW_AFTER;
    return false;
}

/* The blocks of one page have mostly been through the same. */
static bool follow_recipe(struct walk *walk, size_t *anchor)
{
    if (walk->learned.count == 0)
        return false;
    struct lines window = {0};
    size_t position = copy_window(walk, *anchor, FOLLOWERS, &window);
    walk->whole_until =
        recipe_try(&walk->context, walk->scratch, &walk->learned, &window, position);
    arena_clear(walk->scratch);
    bool has_changed = false;
    for (size_t i = 0; walk->whole_until && i < walk->learned.count; i++)
        has_changed |= walk_apply(walk, walk->learned.rules[i], anchor);
    walk->whole_until *= has_changed;
    return has_changed;
}

static bool search_and_apply(struct walk *walk, size_t *anchor)
{
    const struct rule *rule = choose_layer(walk, *anchor);
    if (rule && !walk_apply(walk, rule, anchor)) {
        walk->context.failed = rule;
        rule = choose_layer(walk, *anchor);
        walk->context.failed = NULL;
        rule = rule && walk_apply(walk, rule, anchor) ? rule : NULL;
    }
    if (rule && walk->learning.count < LONGEST_RECIPE)
        walk->learning.rules[walk->learning.count++] = rule;
    return rule != NULL;
}

static bool remove_one_layer(struct walk *walk, size_t *anchor, bool is_evident)
{
    bool is_new_block = *anchor > walk->place;
    if (is_new_block && walk->learning.count) {
        walk->learned = walk->learning;
        walk->learning.count = 0;
    }
    if (unfold(walk, anchor))
        return true;
    if (!is_evident && (walk->lines->items[*anchor].number <= walk->whole_until ||
                        block_reads_whole(&walk->context, walk->lines, *anchor)))
        return false;
    return (is_new_block && follow_recipe(walk, anchor)) || search_and_apply(walk, anchor);
}

bool walk_look(struct walk *walk, struct pace *pace, size_t *at)
{
    if (*at < pace->next_look || walk->budget == 0)
        return false;
    bool is_same_place = *at <= walk->place;
    if (is_same_place && walk->layers == MOST_LAYERS) {
        walk->budget = 0;
    } else if (remove_one_layer(walk, at, pace == &walk->at_evidence)) {
        walk->layers = is_same_place ? walk->layers + 1 : 1;
        walk->place = MAX(walk->place, *at);
        walk->at_hints = walk->at_evidence = (struct pace){0};
        walk->last_row = walk->next_survey = 0;
        return true;
    }
    pace->misses++;
    pace->next_look = *at + 1 + MIN(pace->misses - MIN(pace->misses, FREE_LOOKS), LONGEST_STRIDE);
    return false;
}
