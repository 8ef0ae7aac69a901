/* A prefix or gutter whose lines were run together afterwards: each mark was a line's start. */
#include "strip/layer.h"
#include "symbol/symbol.h"

enum {
    LARGEST_JUMP = 6,
};

struct marks {
    struct span sign; /* empty if the marks are line numbers */
    uint32_t number;  /* the last one seen */
    bool are_glued;   /* some to the text after them */
    struct symbol row;
    char row_end; /* its last byte so far */
};

static bool as_number(struct span word, uint32_t *number)
{
    word.length -= is_one_of(span_last(word), ".:");
    return span_to_index(word, number);
}

/* A viewer may put no blank after its numbers: "19[1]". "12,000" is whole as it stands. */
static size_t glued_length(struct span word, uint32_t number)
{
    size_t digits = span_digits(word);
    uint32_t found;
    for (size_t length = 1; length <= digits && length < word.length; length++) {
        if (!span_to_index(span_first(word, length), &found) || found != number)
            continue;
        bool is_before_text = length == digits && !is_one_of(word.text[length], ".,/+");
        bool is_before_cell = length < digits && word.text[length] != '0' && digits > 3 &&
                              digits - length <= 3 && is_one_of(span_at(word, digits), ".,");
        return is_before_text || is_before_cell ? length : 0;
    }
    return 0;
}

/* Goes back over the text before a mark, to the number before the first that counts up to it. */
static void count_back(struct marks *marks, struct span text)
{
    for (uint32_t found; marks->number > 0 && (text = span_trim_right(text)).length;) {
        struct span word = span_last_word(text);
        bool is_glued = glued_length(word, marks->number);
        marks->are_glued |= is_glued;
        marks->number -= is_glued || (as_number(word, &found) && found == marks->number);
        text.length -= word.length;
    }
}

/* Learns the marks from the words that come before the window's items. */
static bool find_marks(struct rule_run *run, struct marks *marks)
{
    size_t items = 0, marked = 0;
    uint32_t last = 0, number;
    for (size_t i = run->anchor, end = layer_window_end(run); i < end && items < 12; i++) {
        struct line line = run->lines->items[i];
        line_set(&line, span_clip(line_text(&line), LONGEST_SAMPLE));
        /* Bars under a ruler part cells, not lines. */
        if (score_is_ruler(line_text(&line)))
            break;
        struct span before = {0};
        bool has_item = false;
        for (struct cursor at = cursor_at(&line, &line); cursor_on_word(&at) && items < 12;) {
            bool is_next =
                last && as_number(cursor_peek(at), &number) && number - last - 1 < LARGEST_JUMP;
            if (is_next || grammar_recognise(run->context->setup->grammar, &at) <= WEAK) {
                before = cursor_word(&at);
                last = is_next ? number : last;
                continue;
            }
            items++;
            bool is_inside = before.length && has_item;
            has_item = true;
            if (!marks->sign.length && as_number(before, &number) && number >= last && number > 0) {
                if (!last) {
                    marks->number = number - 1;
                    count_back(marks, span_between(line.text, before.text));
                }
                last = number;
                marked += is_inside;
            } else if (before.length && !last &&
                       (marks->sign.length
                            ? span_equal(before, marks->sign)
                            : layer_applies(run->context, run->rule, run->rule->regex, before))) {
                marks->sign = before;
                marked += is_inside;
            }
            before.length = 0;
        }
    }
    return marked >= 2 && 2 * marked >= items;
}

/* The length of the mark that starts the word, or 0. */
static size_t take_mark(struct marks *marks, struct span word)
{
    /* A name has a space before a ">" only after another. */
    bool is_bracket = word.text[0] == '>' && marks->row.angles && marks->row_end == '>';
    if (marks->sign.length)
        return span_equal(word, marks->sign) && !is_bracket ? word.length : 0;
    uint32_t number;
    if (as_number(word, &number) && number - marks->number - 1 < LARGEST_JUMP) {
        marks->number = number;
        return word.length;
    }
    size_t length = marks->are_glued ? glued_length(word, marks->number + 1) : 0;
    marks->number += length > 0;
    return length;
}

/* As "1,200 * a.c:f" and "> a.c:g (3x)" show. */
static bool has_tree(struct span text)
{
    if (span_find(text, " * "))
        return true;
    for (const char *at; (at = span_find(text, "x)")); text = span_between(at + 2, span_end(text)))
        if (at > text.text && is_digit(at[-1]))
            return true;
    return false;
}

static bool split_line(struct rule_run *run, struct line *line, struct marks *marks)
{
    struct strip_context *context = run->context;
    const char *done = line->text;
    bool is_tree = has_tree(line_text(line));
    /* The grammar runs at every word, which is far slower than any other layer. */
    run->work += 8 * (size_t)line->length + 1;
    for (struct cursor at = cursor_at(line, line); cursor_on_word(&at);) {
        struct span word = cursor_peek(at);
        size_t mark = take_mark(marks, word);
        if (mark) {
            struct span piece = span_trim(span_between(done, word.text));
            buffer_add(context->arena, &context->text, piece);
            if (piece.length)
                PUSH(context->arena, context->text, '\n');
            done = at.at = word.text + mark;
            marks->row = (struct symbol){0};
        } else if (grammar_recognise(context->setup->grammar, &at) == 0) {
            symbol_add(&marks->row, cursor_word(&at));
            marks->row_end = span_last(word);
        } else if (!is_tree && span_ends(span_between(word.text, at.at), " >")) {
            /* Outside a tree, the ">" after a row's cells is a mark too: back to it. */
            at.at--;
        }
    }
    if (done == line->text)
        return false;
    buffer_add(context->arena, &context->text,
               span_trim(span_between(done, span_end(line_text(line)))));
    layer_commit(run, line);
    return true;
}

void apply_marks(struct rule_run *run)
{
    struct marks marks = {0};
    if (!find_marks(run, &marks))
        return;
    for (size_t i = run->anchor, gap = 0; i < run->lines->count && gap < WINDOW_AFTER; i++) {
        gap = split_line(run, &run->lines->items[i], &marks) ? 0 : gap + 1;
        /* In another paragraph, "6-core" is no line 6. */
        marks.are_glued &= !(run->changed && gap);
    }
    if (run->changed)
        layer_split_lines(run);
}
