/* Which of the lines under a name are the rest of it. */
#include "symbol/symbol.h"

enum {
    NARROWEST_PAGE = 70, /* of those that cut a row inside a word */
    MOST_NUMBERS = 24,   /* in a name; past them lie other rows that share the line */
};

static struct span words_until(struct cursor *at, symbol_stop_fn *stops, const void *context,
                               size_t most_numbers)
{
    struct span words = cursor_word(at);
    size_t numbers = 0;
    for (struct cursor ahead = *at;
         numbers < most_numbers && cursor_on_word(&ahead) && !stops(&ahead, context); *at = ahead) {
        struct span word = cursor_word(&ahead);
        numbers +=
            is_digit(span_last(word)) && !is_letter(word.text[0]) && !span_has_any(word, ":_<>");
    }
    return span_between(words.text, at->at);
}

struct span symbol_words_until(struct cursor *at, symbol_stop_fn *stops, const void *context)
{
    return words_until(at, stops, context, SIZE_MAX);
}

struct span symbol_name_until(struct cursor *at, symbol_stop_fn *stops, const void *context)
{
    return words_until(at, stops, context, MOST_NUMBERS);
}

/* "<p>Thanks" or "<div class="a">", where a template's arguments would lead on to "(" or "::". */
static bool opens_with_tag(struct span text)
{
    return span_at(text, 0) == '<' && is_letter(span_at(text, 1)) &&
           (span_find(text, "=\"") || span_find(text, "</") ||
            (span_find_byte(span_first_word(text), '>') && !span_has_any(text, "(:")));
}

/* Statements and markup have brackets and "::" too, but also strings, links and dots. */
static bool is_authors_code(struct span text)
{
    struct span first = span_first_word(text);
    const char *open = span_find_byte(first, '(');
    struct span called = open ? span_between(first.text, open) : SPAN("");
    return span_at(text, 0) == '\'' || span_starts(text, "<!") || span_starts(text, ":::") ||
           span_starts(text, "<?") || span_find_byte(text, '"') || span_find(text, "://") ||
           span_find(text, "('") || span_starts(text, "...") ||
           (span_ends(text, "::") && !span_has_any(text, "<>(),") &&
            span_find(text, "::") + 2 == span_end(text)) ||
           (span_has_any(called, ".=") && !span_has_any(called, ":<>") &&
            !span_find(called, "operator"));
}

/* A page may break a full line before a name's parameters, or after a colon or a slash. */
static bool is_broken_at_sign(const struct symbol *symbol, const struct line *above,
                              struct span text)
{
    struct span word = span_first_word(text);
    bool is_plain_word = word.text[0] <= 'Z' && symbol_is_plain(word);
    return symbol->depth == 0 && !symbol->has_parameters &&
           above->length + word.length > NARROWEST_PAGE &&
           (symbol->ends_in_joint ? !is_plain_word : symbol_opens_parameters(text));
}

/* As "long)" and "100>::at(int)" do. A list's "1)" and a sentence's aside do not. */
static bool closes_parameters(const struct symbol *symbol, struct span piece)
{
    return symbol->has_parameters && symbol->depth == 0 &&
           (span_find(piece, "::") || span_has_any(piece, "&*") ||
            (span_count_words(piece) == 1 && piece.length > 3));
}

/* The words that continue the name, if all do, they end it or a remark follows. Else none. */
static struct span continuation(struct symbol *symbol, struct span text)
{
    const char *end = text.text;
    bool was_open = symbol->depth > 0;
    /* A statement ends so, but a line may also break inside Rust's "[u8; 32]". */
    bool is_in_array =
        span_last(text) == ';' && span_find_byte(text, '[') && !symbol_is_balanced(text);
    if ((is_one_of(span_last(text), ";{") && !is_in_array) ||
        (symbol->depth == 0 &&
         (is_authors_code(text) || opens_with_tag(text) || symbol_is_east_asian(text))))
        return span_first(text, 0);
    for (struct span rest = text, word; (word = span_next_word(&rest)).length;
         end = span_end(word)) {
        if (!symbol_accepts(symbol, word)) {
            struct span piece = span_between(text.text, end);
            bool is_own = symbol_starts_remark(word) || word.text[0] == '(' ||
                          (was_open && closes_parameters(symbol, piece));
            return span_first(piece, is_own ? piece.length : 0);
        }
        symbol_add(symbol, word);
    }
    return text;
}

/*
 * A word under a whole name is either the rest of its last word, which is cut only at the end of a
 * full line, or a template function, of which the name is the return type.
 */
static bool is_other_word(const struct symbol *symbol, const struct line *above, struct span text)
{
    struct span first = span_first_word(text);
    if (symbol->depth || symbol->wants_more || symbol->in_phrase || !is_letter(text.text[0]) ||
        symbol_is_suffix(symbol, first) || span_starts(first, "operator") ||
        span_ends(first, "(anonymous"))
        return false;
    const char *open = span_find_byte(first, '(');
    bool is_template = span_find_byte(open ? span_between(first.text, open) : first, '<') &&
                       (span_find_byte(text, '(') || !symbol_is_balanced(text));
    return !is_template && above->length < NARROWEST_PAGE &&
           span_find(span_trim(line_text(above)), "  ");
}

void symbol_gather(struct arena *arena, struct buffer *name, struct cursor *at,
                   symbol_stop_fn *stops, const void *context)
{
    struct symbol symbol = {0};
    symbol_add_words(&symbol, buffer_span(name));
    /* Inside brackets any words would do, so plain ones count only once the brackets close. */
    size_t sure = name->count;
    struct cursor ahead = *at;
    while (cursor_ends_line(&ahead) && cursor_next_line(&ahead, 1) && !stops(&ahead, context)) {
        bool directly = sure == name->count;
        symbol.wants_more |= is_broken_at_sign(&symbol, ahead.line - 1, cursor_rest(&ahead));
        if (directly && is_other_word(&symbol, at->line, cursor_rest(&ahead)))
            break;
        struct span piece = continuation(&symbol, symbol_words_until(&ahead, stops, context));
        if (piece.length == 0)
            break;
        ahead.at = span_end(piece);
        PUSH(arena, *name, SYMBOL_BREAK);
        buffer_add(arena, name, piece);
        if (symbol.depth == 0 ||
            (directly && (span_find(piece, "::") || span_has_any(piece, "<>")))) {
            sure = name->count;
            *at = ahead;
        }
    }
    name->count = sure;
}
