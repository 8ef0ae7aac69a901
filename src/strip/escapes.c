/* Layers that encode line ends too: quoted-printable, and string literals. */
#include "strip/layer.h"
#include "table/scan.h"

enum {
    LONGEST_MIME_LINE = 78, /* which some mailers fill, against the standard */
    LONGEST_SCAFFOLDING = 200,
    MANY_LINE_ENDS = 8, /* spelt out in one line */
    MOST_FURNITURE = 4, /* lines in a row */
};

/* Escapes stand for bytes, which need not make valid UTF-8. */
static void commit_bytes(struct rule_run *run, struct line *line)
{
    struct buffer *text = &run->context->text;
    if (!utf8_is_valid(buffer_span(text))) {
        struct span bytes = buffer_take(run->arena, text);
        mojibake_add_bytes(run->context->arena, layer_code_page(run->context), bytes, text);
    }
    layer_commit(run, line);
}

static bool is_octet(struct span text, size_t at, uint32_t *byte)
{
    struct span digits = span_first(span_from(text, at + 1), 2);
    return span_to_number(digits, 16, 2, byte) == 2 && !span_has_any(digits, "abcdef");
}

/* Mail may pad a line after its soft break or its last escape. */
static struct span unpadded(struct span text)
{
    struct span bare = span_trim_right(text);
    return span_last(bare) == '=' || span_at(bare, bare.length - 3) == '=' ? bare : text;
}

/* In quoted-printable text every "=" is an escape, and a soft break is not followed by a prefix. */
static bool window_is_mime(struct rule_run *run)
{
    const struct grammar *grammar = run->context->setup->grammar;
    size_t end = layer_window_end(run), soft_breaks = 0, prefixed = 0, full = 0;
    bool matches = false;
    for (size_t i = run->anchor - MIN(run->anchor, WINDOW_BEFORE); i < end; i++) {
        struct span text = unpadded(span_first(line_text(&run->lines->items[i]), LONGEST_SAMPLE));
        /* A soft break inside a string literal, which has to come off first. */
        if (i == run->anchor && (span_find(text, "=\\n") || span_find(text, "=\\r\\n")))
            return false;
        const struct line *next = lines_neighbour(run->lines, &run->lines->items[i], 1);
        /* An "=" that breaks nothing off shows nothing. */
        size_t shown = text.length - (!next && span_last(text) == '=');
        matches |= layer_applies(run->context, run->rule, run->rule->regex,
                                 span_clip(text, MIN(shown, 1000)));
        uint32_t byte;
        for (size_t at = 0; at + 1 < text.length; at++)
            if (text.text[at] == '=' && !is_octet(text, at, &byte) && score_start(grammar, text))
                return false;
        if (span_last(text) == '=' && i + 1 < end) {
            soft_breaks++;
            full += run->lines->items[i].length == MIME_WIDTH && !span_ends(text, "==");
            /* An indentation of no-break spaces starts each line with the same escape. */
            prefixed += text.length > LONGEST_MIME_LINE ||
                        (next && span_at(span_trim_left(text), 0) != '=' &&
                         prefix_is_shared(text, line_text(next)));
        }
    }
    /* An author's table scores nothing, so it takes the breaks alone. */
    run->is_decisive = full > 2 && !prefixed;
    return matches && 2 * prefixed <= soft_breaks;
}

/* Escapes are in the document's encoding, unless that is one like UTF-16, which mail cannot be. */
static const char *escapes_encoding(const struct rule_run *run)
{
    const char *encoding = run->context->encoding;
    struct buffer text = {0};
    if (encoding)
        decode_add(run->arena, &text, SPAN("=20"), encoding);
    return span_is(buffer_span(&text), "=20") ? encoding : NULL;
}

/* One line, as its pieces are joined in the context's buffer. */
struct mime_line {
    struct rule_run *run;
    const char *encoding; /* NULL for UTF-8 */
    size_t converted;     /* the buffer holds UTF-8 up to here, and then bytes */
    bool is_invalid;
};

static void convert_bytes(struct mime_line *mime)
{
    struct strip_context *context = mime->run->context;
    struct span bytes = span_from(buffer_span(&context->text), mime->converted);
    if (mime->encoding && bytes.length) {
        bytes = arena_copy(mime->run->arena, bytes);
        context->text.count = mime->converted;
        decode_add(context->arena, &context->text, bytes, mime->encoding);
        mime->is_invalid |=
            span_find(span_from(buffer_span(&context->text), mime->converted), "\uFFFD") != NULL;
    }
    mime->converted = context->text.count;
}

/* Appends a piece's bytes, and says whether it ends in a soft break. */
static bool add_mime_piece(struct mime_line *mime, struct span text)
{
    struct strip_context *context = mime->run->context;
    for (size_t at = 0; at < text.length; at++) {
        uint32_t byte = (unsigned char)text.text[at], escaped;
        if (byte == '=' && at + 1 == text.length)
            return true;
        /* What was not escaped has been converted with the document. */
        if (byte >= 0x80) {
            convert_bytes(mime);
            mime->converted++;
        } else if (byte == '=' && is_octet(text, at, &escaped)) {
            byte = escaped;
            at += 2;
        }
        PUSH(context->arena, context->text, (char)byte);
    }
    return false;
}

static bool is_furniture(struct strip_context *context, const struct line *line)
{
    /* A pager's ":" could as well be the end of the broken line. */
    if (line->length < 2)
        return false;
    FOR_EACH (const struct rule, rule, context->setup->rules)
        if (rule->action == ACTION_DROP_LINE && rule->code == CODE_FURNITURE && !rule->disabled &&
            layer_applies(context, rule, rule->regex, line_text(line)))
            return true;
    return false;
}

/* A full line is broken because more follows, so an empty line or an advertisement came later. */
static struct line *after_soft_break(const struct rule_run *run, struct line *line)
{
    struct line *next = lines_neighbour(run->lines, line, 1);
    for (int skipped = 0; next && skipped < MOST_FURNITURE && is_furniture(run->context, next);
         skipped++)
        next = lines_neighbour(run->lines, next, 1);
    struct span text = unpadded(line_text(line));
    bool ends_in_blank = is_blank(span_at(text, text.length - 2));
    return next && (text.length >= 74 || !ends_in_blank) ? next : line + 1;
}

/* A reply that quotes encoded text overfills its lines, and gives each piece the same marks. */
static size_t later_quote_length(struct span line, struct span piece)
{
    struct span marks = span_trim_right(span_first(line, span_run(line, "> ")));
    size_t length = marks.length + (span_at(piece, marks.length) == ' ');
    return marks.length && line.length > MIME_WIDTH && span_has_prefix(piece, marks) ? length : 0;
}

void apply_mime(struct rule_run *run)
{
    if (!window_is_mime(run))
        return;
    const char *encoding = escapes_encoding(run);
    struct line *end = run->lines->items + run->lines->count;
    for (struct line *line = run->lines->items; line < end; line++) {
        if (!span_find_byte(line_text(line), '='))
            continue;
        struct line *first = line;
        struct mime_line mime = {run, encoding, 0, false};
        for (struct span piece = line_text(line);
             add_mime_piece(&mime, unpadded(piece)) && line + 1 < end && !line[1].boundary;) {
            struct span above = line_text(line);
            line = after_soft_break(run, line);
            piece = span_from(line_text(line), later_quote_length(above, line_text(line)));
            layer_restore_space(run, piece);
        }
        convert_bytes(&mime);
        /* A trial on a window has an arena of its own, and says nothing. */
        if (mime.is_invalid && run->arena == run->context->journal->arena)
            journal_add(run->context->journal, CODE_INVALID_BYTES, first->number);
        for (struct line *joined = first + 1; joined <= line; joined++)
            if (joined == line || !is_furniture(run->context, joined))
                line_drop(joined);
        if (span_equal(buffer_span(&run->context->text), line_text(first)))
            run->context->text.count = 0;
        else
            commit_bytes(run, first);
    }
    layer_split_lines(run);
}

#define ESCAPE_LETTERS "nrtfbe\\\"'/?"

/* Appends the character of "\uXXXX", or of a surrogate pair, and returns the length taken. */
static size_t add_unicode(struct strip_context *context, struct span escape)
{
    uint32_t high, low;
    if (span_to_number(span_from(escape, 2), 16, 4, &high) != 4)
        return 0;
    bool is_pair = (high & 0xFC00) == 0xD800 && span_starts(span_from(escape, 6), "\\u") &&
                   span_to_number(span_from(escape, 8), 16, 4, &low) == 4 &&
                   (low & 0xFC00) == 0xDC00;
    utf8_add(context->arena, &context->text,
             is_pair ? 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF) : high);
    return is_pair ? 12 : 6;
}

/* Appends what a backslash escape stands for, and returns its length; 0 if it is not one. */
static size_t add_escape(struct strip_context *context, struct span escape)
{
    static const char letters[] = ESCAPE_LETTERS, bytes[] = "\n\r\t\f\b\x1b\\\"'/?";
    char letter = span_at(escape, 1);
    uint32_t byte = 0;
    size_t length = 0;
    if (letter == 'u')
        return add_unicode(context, escape);
    if (is_one_of(letter, letters)) {
        byte = (unsigned char)bytes[strchr(letters, letter) - letters];
        length = 2;
    } else if (letter == 'x') {
        length = span_to_number(span_from(escape, 2), 16, 2, &byte) == 2 ? 4 : 0;
    } else {
        length = span_to_number(span_from(escape, 1), 8, 3, &byte) == 3 ? 4 : 0;
    }
    if (length)
        PUSH(context->arena, context->text, (char)byte);
    return length;
}

/* One row in each literal, as in printf("...\n") or a log's record: the rest is scaffolding. */
static struct span lone_literal(struct span text)
{
    const char *close = span_find(text, "\\n"), *open = close;
    if (!close || !span_starts(span_between(close, span_end(text)), "\\n\"") ||
        span_find_last(text, "\\n") != close)
        return text;
    while (open > text.text && (open[-1] != '"' || (open - 1 > text.text && open[-2] == '\\')))
        open--;
    struct span inside = span_between(open, close);
    return open > text.text && text.length - inside.length < LONGEST_SCAFFOLDING ? inside : text;
}

/* As in a notebook's list of lines, `"a\n", "b\n"`: from one literal's end into the next. */
static size_t joint_length(const struct strip_context *context, struct span text)
{
    if (text.text[0] != '"' || span_last(buffer_span(&context->text)) != '\n')
        return 0;
    size_t between = span_run(span_from(text, 1), ", ");
    return between && span_at(text, between + 1) == '"' ? between + 2 : 0;
}

static void decode_literal(struct rule_run *run, struct line *line)
{
    struct strip_context *context = run->context;
    struct span text = lone_literal(line_text(line));
    for (size_t length; text.length; text = span_from(text, length)) {
        char c = text.text[0];
        length = c == '\\' ? add_escape(context, text) : joint_length(context, text);
        if (length)
            continue;
        length = span_starts(text, "%%") ? 2 : 1;
        /* A bare quote ends the literal, and with it the last row. */
        PUSH(context->arena, context->text, (char)(c == '"' ? '\n' : c));
    }
    commit_bytes(run, line);
}

/* In source code, most of them end their literal. */
static bool has_many_line_ends(struct span text)
{
    size_t count = 0;
    for (const char *at; count < MANY_LINE_ENDS && (at = span_find(text, "\\n"));) {
        text = span_between(at + 2, span_end(text));
        count += span_at(text, 0) != '"';
    }
    return count == MANY_LINE_ENDS;
}

/* In a long line of noise, a "\n" is one of many backslashes that mostly start no escape. */
static bool may_be_literal(struct span text)
{
    size_t escapes = 0, others = 0;
    if (text.length <= LONGEST_SAMPLE)
        return true;
    text = span_first(text, LONGEST_SAMPLE);
    for (const char *at; (at = span_find_byte(text, '\\'));) {
        text = span_between(at, span_end(text));
        bool is_escape = is_one_of(span_at(text, 1), ESCAPE_LETTERS "ux0123");
        escapes += is_escape;
        others += !is_escape;
        text = span_from(text, 2);
    }
    return others <= escapes;
}

void apply_literal(struct rule_run *run)
{
    struct line *lines = run->lines->items;
    /* Other tables on the page read as more rows while their lines run together. */
    run->is_decisive = has_many_line_ends(line_text(&lines[run->anchor]));
    for (size_t start = 0, end; start < run->lines->count; start = end + 1) {
        bool holds_profile = false;
        for (end = start; end < run->lines->count; end++) {
            struct span text = line_text(&lines[end]);
            run->work += text.length + 1;
            if (!layer_applies(run->context, run->rule, run->rule->regex, text) ||
                !may_be_literal(text))
                break;
            holds_profile = holds_profile || scan_for_profile(run->context->setup->grammar, text);
        }
        for (size_t i = start; holds_profile && i < end; i++)
            decode_literal(run, &lines[i]);
    }
    if (run->changed)
        layer_split_lines(run);
}
