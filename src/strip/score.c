/* The grammar's judgement of a hypothesis. */
#include "strip/layer.h"

size_t score_lines(const struct grammar *grammar, const struct line *lines, size_t count)
{
    size_t score = 0;
    for (size_t i = 0; i < count; i++) {
        struct cursor at = cursor_at(&lines[i], &lines[count - 1]);
        for (bool starts_line = true; cursor_on_word(&at); starts_line = false) {
            unsigned weight = grammar_recognise(grammar, &at);
            score += 2 * weight + (starts_line && weight > WEAK ? LINE_START_BONUS : 0);
            if (!weight)
                cursor_word(&at);
        }
        i = (size_t)(at.line - lines);
    }
    return score;
}

static struct line as_line(struct span text)
{
    struct line line = {0};
    line_set(&line, span_clip(text, LONGEST_SAMPLE));
    return line;
}

size_t score_text(const struct grammar *grammar, struct span text)
{
    struct line line = as_line(text);
    return score_lines(grammar, &line, 1);
}

unsigned score_start(const struct grammar *grammar, struct span text)
{
    struct line line = as_line(text);
    struct cursor at = cursor_at(&line, &line);
    return cursor_on_word(&at) ? grammar_recognise(grammar, &at) : 0;
}

unsigned score_heaviest(const struct grammar *grammar, struct span text)
{
    struct line line = as_line(text);
    unsigned heaviest = 0;
    for (struct cursor at = cursor_at(&line, &line); cursor_on_word(&at);) {
        unsigned weight = grammar_recognise(grammar, &at);
        heaviest = MAX(heaviest, weight);
        if (!weight)
            cursor_word(&at);
    }
    return heaviest;
}
