/* Takes a name apart by its brackets: return type, scopes, template arguments, parameters. */
#include "symbol/forms.h"

#include "base/map.h"
#include "symbol/symbol.h"

enum form {
    FORM_BARE,
    FORM_PARAMETERS = 1,
    FORM_TEMPLATES = 2,
    FORM_BOTH = FORM_PARAMETERS | FORM_TEMPLATES,
    FORM_WHOLE,
};

struct shortener {
    struct arena *arena;
    struct buffer *out;
    enum form form;
    struct span rest;
    bool may_have_type; /* the words so far may be a return type */
    bool after_name;    /* a bracket here would belong to what came before */
    size_t depth;       /* of the parameter lists that are being copied */
    size_t name_start;  /* in `out`: of the word after the last that may be a return type */
    size_t type_length; /* of the return type, once parameters have shown that it is one */
};

static bool is_word_byte(char c)
{
    return is_alphanumeric(c) || c == '_' || c == '$' || !is_ascii(c);
}

/* The length of a word, with the sign or type that is part of "operator()" or "operator bool". */
static size_t word_length(struct span text)
{
    static const char *const signs[] = {"()", "[]", "<=>", "<<=", "<<", "<=", "<", "\"\" "};
    size_t length = 0;
    while (is_word_byte(span_at(text, length)))
        length++;
    if (!span_is(span_first(text, length), "operator"))
        return length;
    struct span sign = span_from(text, length);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (span_starts(sign, signs[i]))
            return length + strlen(signs[i]);
    if (span_at(sign, 0) != ' ')
        return length + span_run(sign, "+-*/%^&|~!=>,");
    while (length < text.length && !is_one_of(text.text[length], "(<"))
        length++;
    return length;
}

/* Of the brackets that open the text. If a cut left them open, all of it. */
static size_t group_length(struct span text)
{
    size_t others = 0, angles = 0, at = 0;
    do {
        char c = text.text[at];
        others += is_one_of(c, "([{");
        others -= others && is_one_of(c, ")]}");
        /* Inside other brackets, as in "f<(a>b)>", these may be signs. */
        angles += !others && c == '<';
        angles -= !others && angles && c == '>' && span_at(text, at - 1) != '-';
        at += is_word_byte(c) ? word_length(span_from(text, at)) : 1;
    } while (at < text.length && (others || angles));
    return at;
}

static void take(struct shortener *shortener, size_t length, bool is_kept)
{
    if (is_kept)
        buffer_add(shortener->arena, shortener->out, span_first(shortener->rest, length));
    shortener->rest = span_from(shortener->rest, length);
}

/* Of " const", " &&" and " [clone .cold]" after the parameters. */
static size_t qualifiers_length(struct span text)
{
    struct span rest = text;
    while (span_at(rest, 0) == ' ') {
        struct span word = span_from(rest, 1);
        size_t length = span_starts(word, "[clone") ? group_length(word)
                        : span_in_list(span_first(word, word_length(word)), "const volatile")
                            ? word_length(word)
                            : span_run(word, "&");
        if (!length)
            break;
        rest = span_from(word, length);
    }
    return text.length - rest.length;
}

static void take_parameters(struct shortener *shortener)
{
    if (shortener->may_have_type)
        shortener->type_length = shortener->name_start;
    shortener->may_have_type = false;
    if (shortener->form & FORM_PARAMETERS) {
        shortener->depth++;
        take(shortener, 1, true);
        shortener->after_name = false;
        return;
    }
    take(shortener, group_length(shortener->rest), false);
    take(shortener, qualifiers_length(shortener->rest), false);
}

static void take_piece(struct shortener *shortener)
{
    struct span rest = shortener->rest;
    char first = rest.text[0];
    if (is_word_byte(first)) {
        size_t length = word_length(rest);
        /* A space keeps "operator<< <char>" readable. */
        bool is_spaced =
            span_starts(rest, "operator<") && span_starts(span_from(rest, length), " <");
        shortener->after_name = !span_is(span_first(rest, length), "decltype");
        take(shortener, length, true);
        take(shortener, is_spaced, shortener->form & FORM_TEMPLATES);
    } else if (span_starts(rest, "(anonymous namespace)::")) {
        take(shortener, strlen("(anonymous namespace)::"), false);
    } else if (span_starts(rest, "[abi:")) {
        take(shortener, group_length(rest), false);
    } else if (first == '<' && shortener->after_name) {
        take(shortener, group_length(rest), shortener->form & FORM_TEMPLATES);
    } else if (first == '(' && shortener->after_name) {
        take_parameters(shortener);
    } else if (is_one_of(first, "(<[") && !shortener->depth) {
        take(shortener, group_length(rest), true); /* "(below main)", "-[View draw:]" */
    } else {
        shortener->depth += first == '(';
        shortener->depth -= first == ')' && shortener->depth;
        shortener->after_name = false;
        take(shortener, 1, true);
        if (first == ' ')
            shortener->name_start = shortener->out->count;
    }
}

static struct span shorten(struct arena *arena, struct buffer *out, struct span name,
                           enum form form)
{
    if (form == FORM_WHOLE || !span_has_any(name, "(<["))
        return name;
    struct symbol start = {0};
    symbol_add(&start, span_first_word(name));
    struct shortener shortener = {arena, out, form, name, .may_have_type = !start.in_phrase};
    while (shortener.rest.length)
        take_piece(&shortener);
    struct span text = span_from(buffer_take(arena, out), shortener.type_length);
    return text.length ? text : name;
}

struct candidate {
    struct span whole;
    enum form form;
    uint32_t first; /* the first of the list with the same short form */
    bool is_shared; /* set on that one: a different name has the form too */
};

/* Gives the next form to each name that is mistakable, and returns whether there was one. */
static bool lengthen(struct arena *arena, struct candidate *candidates, struct span *names,
                     size_t count)
{
    struct map firsts = {0};
    struct buffer out = {0};
    bool has_changed = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *first = map_slot(arena, &firsts, span_hash(names[i], 0));
        candidates[i].first = *first = MIN(*first, i);
        candidates[i].is_shared = false;
        candidates[*first].is_shared |= !span_equal(candidates[*first].whole, candidates[i].whole);
    }
    for (size_t i = 0; i < count; i++) {
        struct candidate *each = &candidates[i];
        if (!candidates[each->first].is_shared || each->form == FORM_WHOLE)
            continue;
        names[i] = shorten(arena, &out, each->whole, ++each->form);
        has_changed = true;
    }
    map_release(arena, &firsts);
    RELEASE(arena, out);
    return has_changed;
}

void symbol_shorten_all(struct arena *arena, struct span *names, size_t count)
{
    struct candidate *candidates = arena_array(arena, count, sizeof *candidates);
    struct buffer out = {0};
    for (size_t i = 0; i < count; i++) {
        candidates[i].whole = names[i];
        names[i] = shorten(arena, &out, names[i], FORM_BARE);
    }
    RELEASE(arena, out);
    while (lengthen(arena, candidates, names, count))
        continue;
}

bool symbol_short_forms(struct span name, uint64_t forms[SHORT_FORMS])
{
    bool is_short = true;
    memset(forms, 0, SHORT_FORMS * sizeof *forms);
    while (name.length && name.text[0] != ' ' && name.text[0] != SYMBOL_BREAK) {
        size_t length = span_starts(name, "::") ? 2 : MAX(word_length(name), 1);
        if (is_one_of(name.text[0], "(<")) {
            length = group_length(name);
            is_short &= span_run(span_from(name, 1), ".") + 2 == length;
        } else {
            for (size_t i = 0; i < SHORT_FORMS; i++)
                forms[i] = span_hash(span_first(name, length), forms[i]);
        }
        /* People leave out a file's folders. One colon ends the file, and two a scope. */
        forms[0] = name.text[0] == '/' ? 0 : forms[0];
        for (size_t i = length; name.text[0] == ':' && i < SHORT_FORMS; i++)
            forms[i] = 0;
        name = span_from(name, length);
    }
    return is_short && name.length == 0;
}

struct span symbol_lasting_part(struct span name)
{
    size_t digits = 0;
    while (is_digit(span_at(name, name.length - 1 - digits)))
        digits++;
    if (digits && span_at(name, name.length - 1 - digits) == '\'')
        name.length -= digits + 1;
    const char *at = span_find_byte(name, '@');
    if (!at || at == name.text)
        return name;
    struct span version = span_between(at, span_end(name));
    version = span_from(version, span_run(version, "@"));
    size_t capitals = span_run(version, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    bool is_version =
        capitals && span_at(version, capitals - 1) == '_' && is_digit(span_at(version, capitals));
    bool is_address = at[-1] == ' ' && span_last(name) == ')';
    return is_version || is_address ? span_between(name.text, at) : name;
}

bool symbol_is_address(struct span name)
{
    return name.length > 2 && span_starts(name, "0x") &&
           span_run(span_from(name, 2), "0123456789abcdefABCDEF") == name.length - 2;
}
