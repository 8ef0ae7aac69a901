/*
 * Prefixes: one that a rule's regex finds on the anchor and that is then removed as plain bytes, or
 * one that no rule knows, found by the shape that it keeps from line to line.
 */
#include "strip/quotation.h"
#include "table/scan.h"

enum {
    SOLID = 3,          /* lines that must have the prefix before a row without it */
    MOST_BARE_ROWS = 3, /* rows without it that end its block; fewer may be wrapped pieces */
    LONGEST_SHAPE = 200,
};

/* How many bytes of the text are the prefix; SIZE_MAX if it is not there. */
typedef size_t measure_fn(struct span text, const void *prefix);

struct block {
    measure_fn *measure;
    const void *prefix;
    struct quotation *wrapped; /* NULL unless it is a quotation whose lines were wrapped */
    bool is_guess;
    bool is_mark;                    /* of an author, who put it on only some rows of a table */
    bool after_blank, has_met_prose; /* since the last line with the prefix */
};

void prefix_walk(struct rule_run *run, int step, size_t longest_gap, prefix_fn *strip,
                 void *context)
{
    size_t bare_rows = 0, bare_lines = 0, bare_texts = 0;
    for (size_t i = run->anchor - (step < 0); i < run->lines->count; i += (size_t)step) {
        struct line *line = &run->lines->items[i];
        run->work++;
        if (line->dropped)
            continue;
        if (strip(run, line, step, context)) {
            run->work += line->length;
            bare_rows = bare_lines = bare_texts = 0;
            continue;
        }
        bare_rows += score_start(run->context->setup->grammar, line_text(line)) > WEAK;
        bare_texts += !line_is_blank(line);
        if (bare_rows >= MOST_BARE_ROWS || ++bare_lines > MOST_BARE_LINES ||
            bare_texts > longest_gap)
            break;
    }
}

bool prefix_is_shared(struct span line, struct span next)
{
    line = span_trim_left(line);
    next = span_trim_left(next);
    bool counts_on = false;
    if (span_starts(line, "--") && span_starts(next, "--"))
        return false;
    /* A glued line number runs into the row's own digits, so each length is tried. */
    for (size_t length = 1; length <= MIN(span_digits(line), span_digits(next)) && length < 8;
         length++) {
        uint32_t number, following;
        bool is_cell =
            is_one_of(span_at(line, length), ".,") && is_digit(span_at(line, length + 1));
        counts_on |= !is_cell && span_to_index(span_first(line, length), &number) &&
                     span_to_index(span_first(next, length), &following) && following == number + 1;
    }
    struct span common = span_first(line, span_common_prefix(line, next));
    /* Names start alike too, but with no digit or space. */
    return counts_on || (is_alphanumeric(span_at(line, 0))
                             ? common.length >= 6 && span_has_any(common, " 0123456789")
                             : common.length > 0);
}

static bool strip_line(struct rule_run *run, struct line *line, int step, void *context)
{
    struct block *block = context;
    const struct grammar *grammar = run->context->setup->grammar;
    struct span text = line_text(line);
    size_t length = block->measure(text, block->prefix);
    if (block->wrapped && step > 0)
        length = quotation_measure(run, block->wrapped, line, length);
    if (length == SIZE_MAX) {
        block->has_met_prose |= block->after_blank && !line_is_blank(line);
        block->after_blank = line_is_blank(line);
        return false;
    }
    /* Past a paragraph of prose, a number may be another table's cell, and "#" a heading's. */
    if ((block->is_guess || run->rule->code == CODE_COMMENT) && block->has_met_prose &&
        score_start(grammar, span_from(text, length)) <= MAX(WEAK, score_start(grammar, text)))
        return false;
    block->has_met_prose = block->after_blank = false;
    struct span prefix = span_trim(span_first(text, length));
    if (run->ledger && block->is_guess && span_last(prefix) == ':' &&
        span_find_byte(prefix, ':') == span_end(prefix) - 1)
        ledger_add_prefix(run->arena, run->ledger, line->number, prefix);
    if (run->ledger && block->is_mark)
        ledger_add_mark(run->arena, run->ledger, line->number, prefix);
    layer_change(run, line, span_from(text, length));
    return true;
}

/*
 * Counts the window's lines that have the prefix, or gives 0 if a bare row comes too soon: then it
 * is no prefix but the start of some wrapped rows' second lines.
 */
static size_t count_prefixed(const struct rule_run *run, const struct block *block, bool *is_ragged)
{
    size_t count = 0;
    bool after_bare = false, is_cut = false, has_ended = false;
    for (size_t i = run->anchor, end = layer_window_end(run); i < end; i++) {
        struct span text = line_text(&run->lines->items[i]);
        size_t length = block->measure(text, block->prefix);
        /* What a wrap leaves of a row with many cells reads as a row too. */
        bool was_wrapped = is_cut;
        is_cut = length == SIZE_MAX ? is_cut && text.length && quotation_lacks_text(text)
                                    : quotation_lacks_text(span_from(text, length));
        if (length != SIZE_MAX) {
            count++;
            *is_ragged |= after_bare;
            has_ended = false;
        } else if (count < SOLID && !was_wrapped && !has_ended &&
                   score_heaviest(run->context->setup->grammar, text) > WEAK) {
            return 0;
        } else {
            after_bare |= span_trim(text).length > 0;
            /* Two quoted rows may be all, with an empty line before the reply's own. */
            has_ended |= count > 1 && !after_bare;
        }
    }
    return count;
}

static size_t measure_literal(struct span text, const void *prefix)
{
    struct span literal = *(const struct span *)prefix;
    if (span_has_prefix(text, literal))
        return literal.length;
    /* An empty line loses the prefix's trailing space, and a collapsed one its indentation. */
    struct span marks = span_trim(literal), rest = span_trim_left(text);
    if (marks.length && span_has_prefix(rest, marks) &&
        (rest.length == marks.length || is_blank(rest.text[marks.length])))
        return MIN(text.length - rest.length + marks.length + 1, text.length);
    /* Some mailers put no space after the last mark, unless the text starts with one. */
    char next = span_at(rest, marks.length);
    if (span_last(marks) == '>' && span_has_prefix(rest, marks) &&
        (is_alphanumeric(next) || is_one_of(next, "[-")))
        return text.length - rest.length + marks.length;
    return SIZE_MAX;
}

/* Were the lines wrapped after the prefix was put on? The window alone may hold no long row. */
static bool is_ragged_further_on(const struct rule_run *run, const struct block *block)
{
    const struct line *lines = run->lines->items;
    size_t end = MIN(run->lines->count, run->anchor + 2000);
    for (size_t i = run->anchor + 1; i + 1 < end; i++)
        if (block->measure(line_text(&lines[i]), block->prefix) == SIZE_MAX && !lines[i].dropped)
            return !line_is_blank(&lines[i]) && lines[i - 1].length + lines[i].length > 50;
    return false;
}

/*
 * A quotation or a comment may hold what does not read line by line, such as an author's table.
 * Its marks start several lines running, and no row as the profiler's own ">" does.
 */
static bool is_solid(const struct rule_run *run, struct span literal)
{
    if (run->rule->code == CODE_BULLET || span_find_byte(literal, '|'))
        return false;
    size_t count = 0;
    for (int step = -1; step <= 1; step += 2) {
        const struct line *line = &run->lines->items[run->anchor];
        for (size_t i = 0; i < SOLID && line; i++, line = lines_neighbour(run->lines, line, step)) {
            if (measure_literal(line_text(line), &literal) == SIZE_MAX)
                break;
            /* A line may also break between the ">" of two templates. */
            struct span text = span_trim(line_text(line));
            if (score_start(run->context->setup->grammar, text) ||
                (span_last(text) == '>' && span_find_byte(text, '<')))
                return false;
            count += i > 0;
        }
    }
    return count + 1 >= SOLID;
}

void apply_prefix(struct rule_run *run)
{
    struct span literal = {0};
    /* A reply that quotes a reply has several depths; what they share comes off first. */
    for (size_t i = run->anchor, end = layer_window_end(run); i < end; i++) {
        struct span text = span_clip(line_text(&run->lines->items[i]), LONGEST_SAMPLE * 16);
        if (!layer_applies(run->context, run->rule, run->rule->regex, text))
            break;
        struct span match =
            span_between(text.text, span_end(matcher_group(run->context->matcher, 0)));
        if (i == run->anchor || (match.length < literal.length && span_has_prefix(literal, match) &&
                                 score_heaviest(run->context->setup->grammar, text) > WEAK))
            literal = match;
    }
    struct block block = {.measure = measure_literal, .prefix = &literal};
    bool is_ragged = false;
    if (span_trim(literal).length == 0 || !count_prefixed(run, &block, &is_ragged))
        return;
    run->is_evident = is_solid(run, literal);
    struct span marks = span_trim(literal);
    struct quotation quotation = {.is_nested = marks.length > 1, .outer = SIZE_MAX};
    if (marks.text[0] == '>' && (is_ragged || is_ragged_further_on(run, &block)))
        block.wrapped = &quotation;
    prefix_walk(run, 1, MOST_BARE_LINES, strip_line, &block);
    prefix_walk(run, -1, MOST_BARE_LINES, strip_line, &block);
}

/* A prefix in which any word with a digit stands for any other, and spacing does not count. */
struct shape {
    struct span model;
    size_t gap; /* blanks between it and the text */
};

static struct span next_element(struct span *rest)
{
    struct span element = span_trim_left(*rest);
    size_t length = 0;
    while (is_alphanumeric(span_at(element, length)) || !is_ascii(span_at(element, length)))
        length++;
    length = MAX(length, 1);
    *rest = span_from(element, length);
    return span_first(element, length);
}

static size_t measure_shape(struct span text, const void *prefix)
{
    static const char digits[] = "0123456789";
    const struct shape *shape = prefix;
    struct span rest = text, model = shape->model;
    while (model.length) {
        struct span wanted = next_element(&model), found = next_element(&rest);
        if (!span_equal(wanted, found) &&
            !(span_has_any(wanted, digits) && span_has_any(found, digits)))
            return SIZE_MAX;
    }
    if (is_alphanumeric(span_last(shape->model)) && rest.length && !is_blank(rest.text[0]))
        return SIZE_MAX;
    return text.length - rest.length + MIN(shape->gap, span_run(rest, " \t"));
}

/* Many wrapped names start alike, but not line after line. */
static bool starts_next_lines(const struct rule_run *run, const struct shape *shape)
{
    const struct line *line = &run->lines->items[run->anchor];
    size_t count = 0;
    for (; line && count < SOLID && measure_shape(line_text(line), shape) != SIZE_MAX; count++)
        line = lines_neighbour(run->lines, line, 1);
    /* Two lines will do for a fragment that ends there. */
    for (size_t after = 0; line && count < SOLID && after < WINDOW_BEFORE; after++) {
        if (scan_for_hint(run->context->setup->grammar, line_text(line)))
            return false;
        line = lines_neighbour(run->lines, line, 1);
    }
    return count > 1;
}

/* Scores the window without the shape, and sets its gap. */
static size_t try_shape(struct rule_run *run, struct shape *shape)
{
    struct line copy[WINDOW_AFTER];
    bool is_stripped[WINDOW_AFTER];
    size_t count = 0, gap = SIZE_MAX;
    shape->gap = 0;
    if (shape->model.length && !starts_next_lines(run, shape))
        return 0;
    for (size_t i = run->anchor, end = layer_window_end(run); i < end && count < WINDOW_AFTER;
         i++) {
        if (run->lines->items[i].dropped)
            continue;
        copy[count] = run->lines->items[i];
        struct span text = span_clip(line_text(&copy[count]), LONGEST_SAMPLE);
        size_t length = measure_shape(text, shape);
        is_stripped[count] = length != SIZE_MAX;
        if (is_stripped[count] && span_trim(text = span_from(text, length)).length)
            gap = MIN(gap, span_run(text, " \t"));
        line_set(&copy[count++], text);
    }
    shape->gap = gap;
    const struct grammar *grammar = run->context->setup->grammar;
    /* Most shapes uncover nothing, which the starts of the lines show at far less cost. */
    bool is_promising =
        shape->model.length == 0 || (count > 1 && score_is_ruler(line_text(&copy[1])));
    for (size_t i = 0; i < count && !is_promising; i++) {
        struct cursor at = cursor_at(&copy[i], &copy[count - 1]);
        is_promising = is_stripped[i] && cursor_on_word(&at) && grammar_recognise(grammar, &at) > 0;
    }
    return is_promising ? score_lines(grammar, copy, count) : 0;
}

/* What is left of "1,200,000" or "12.50" after the point or a comma is a number too. */
static bool cuts_number(struct span text, size_t at)
{
    at -= is_digit(span_at(text, at));
    return is_digit(span_at(text, at - 1)) && is_digit(span_at(text, at + 1)) &&
           (text.text[at] == '.' ||
            (text.text[at] == ',' && span_digits(span_from(text, at + 1)) == 3));
}

static bool is_under_bare_row(const struct rule_run *run)
{
    const struct line *above = lines_neighbour(run->lines, &run->lines->items[run->anchor], -1);
    struct span text = above ? span_trim_left(line_text(above)) : SPAN("");
    return span_digits(text) && score_start(run->context->setup->grammar, text) > WEAK;
}

void apply_shape(struct rule_run *run)
{
    struct span text = span_clip(line_text(&run->lines->items[run->anchor]), LONGEST_SHAPE);
    struct shape best = {span_first(text, 0), 0};
    size_t best_score = 0;
    for (struct span rest = text; next_element(&rest).length && rest.length;) {
        struct shape shape = {span_first(text, text.length - rest.length), 0};
        if (score_start(run->context->setup->grammar, shape.model) > WEAK)
            break;
        /* The regex turns away what could be a row's own cells. */
        if (cuts_number(text, shape.model.length) ||
            !layer_applies(run->context, run->rule, run->rule->regex, shape.model))
            continue;
        size_t score = try_shape(run, &shape);
        /* One row that comes to start its line is luck; a prefix uncovers several. */
        if (score && !best_score)
            best_score = try_shape(run, &best) + LINE_START_BONUS;
        if (score > best_score) {
            best = shape;
            best_score = score;
        }
    }
    if (best.model.length == 0)
        return;
    struct block block = {.measure = measure_shape,
                          .prefix = &best,
                          .is_guess = true,
                          .is_mark = !span_has_digit(best.model) && is_under_bare_row(run)};
    prefix_walk(run, 1, MOST_BARE_LINES, strip_line, &block);
    prefix_walk(run, -1, MOST_BARE_LINES, strip_line, &block);
}
