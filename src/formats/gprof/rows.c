/* Reads one row, whose cells have been recognised, to the end of its name. */
#include "formats/gprof/items.h"
#include "table/names.h"

enum {
    MOST_PLAIN_WORDS = 7, /* in a row, as in "thunk to unsigned long long int const" */
    LONGEST_ADDRESS = 28, /* bytes, with the line number before it */
    LONGEST_CELL = 1000   /* words within which the next cell of the index is looked for */
};

static struct name new_name(struct report *report)
{
    return (struct name){.arena = report->arena, .copy = &report->name};
}

static struct span finish_name(struct report *report, struct name *name)
{
    struct span text = name_finish(name);
    report->has_breaks |= name->is_copied && span_find_byte(text, SYMBOL_BREAK);
    return text;
}

/* What an author puts for a name that is not to be shown, as in "[redacted]". */
static bool is_placeholder(struct span text)
{
    struct span word = span_first_word(text);
    return span_at(word, 0) == '[' && span_last(word) == ']' &&
           title_has(word,
                     "redacted|removed|hidden|censored|omitted|private|confidential|name|func*");
}

bool gprof_may_be_name(struct span text)
{
    return (symbol_may_start(text) || is_placeholder(text)) &&
           !(text.text[0] == '<' && span_starts(text, "<spontaneous>"));
}

/* As "(a b.c:3 @ 11b9)" does under gprof -l, whatever is in the path. */
static bool ends_in_address(struct span text)
{
    if (span_last(text) != ')')
        return false;
    struct span tail = span_from(text, text.length - MIN(text.length, LONGEST_ADDRESS));
    const char *colon = span_find_byte(tail, '@') ? span_find_last(tail, ":") : NULL;
    struct span line = colon ? span_between(colon + 1, span_end(text)) : SPAN("");
    struct span rest = span_from(line, span_digits(line));
    return span_starts(rest, " @ ") &&
           3 + span_run(span_from(rest, 3), "0123456789abcdef") + 1 == rest.length;
}

/* A line that has lost its tag may still have its "<cycle n>". */
static size_t proven_length(struct span text, const void *unused)
{
    (void)unused;
    const char *cycle = span_last(text) == '>' ? span_find(text, "<cycle ") : NULL;
    return cycle || ends_in_address(text) ? text.length : 0;
}

/* With no tag to end it, a name is what its own grammar and the next row leave it. */
static struct span read_untagged_name(struct report *report, struct cursor *at,
                                      symbol_stop_fn *stops)
{
    struct name_syntax syntax = {stops, NULL, proven_length,
                                 profile_is_single_spaced(report->profile)};
    struct span name = name_read(new_name(report), at, &syntax);
    report->has_breaks |= span_find_byte(name, SYMBOL_BREAK) != NULL;
    return name;
}

/* In "f<int (&) [3] >" and "int (&g()) [3] [7]", the first brackets are the name's own. */
static bool tag_ends_name(struct cursor after)
{
    struct item item;
    /* Further off, a "(1)" is the author's own number for the line. */
    return (span_starts(cursor_rest(&after), "  ") && span_at(cursor_peek(after), 0) == '(') ||
           !cursor_on_word(&after) ||
           (!is_one_of(*after.at, ">),") && gprof_item(&after, &item) != ITEM_TAG);
}

/* Most names are one word, with only the tag after it. */
static bool read_word_and_tag(struct cursor *at, struct graph_line *line)
{
    struct span rest = cursor_rest(at), word = span_next_word(&rest);
    bool is_hidden;
    if (!gprof_tag(span_from(rest, 1), &line->tag, &is_hidden))
        return false;
    line->is_hidden = is_hidden;
    line->has_tag = true;
    line->name = word;
    at->at = at->end;
    return true;
}

/* Reads a name up to its tag, over any number of lines. Stays if there is no tag. */
static bool read_tagged_name(struct report *report, struct cursor *at, struct graph_line *line)
{
    struct name name = new_name(report);
    struct cursor ahead = *at;
    struct span word = cursor_token(&ahead);
    name_add(&name, word, ' ');
    for (unsigned plain_words = 0;;) {
        /* Where its ">" was cut off, a cycle's number would pass for a count. */
        bool is_cycle_number = span_is(word, "<cycle");
        bool is_wrapped = !cursor_on_word(&ahead);
        if (is_wrapped && !cursor_next_line(&ahead, 1))
            return false;
        struct cursor start = ahead;
        word = cursor_word(&ahead);
        struct item item;
        bool is_hidden;
        struct cursor after = ahead;
        if (gprof_take_tag(&after, word, &line->tag, &is_hidden) && tag_ends_name(after)) {
            if (is_wrapped && gprof_item(&start, &item) == ITEM_PRIMARY &&
                start.line == ahead.line &&
                (item.run.cells[0].value.decimals == 1 || !figure_known(item.run.cells[0].value)))
                return false;
            line->is_hidden = is_hidden;
            line->has_tag = true;
            line->name = finish_name(report, &name);
            *at = after;
            return true;
        }
        if (!is_cycle_number && gprof_starts_item(&start, NULL) && !gprof_fills_name_column(*at))
            return false;
        /* The prose under a name with no tag may have a footnote's "[1]" or a list's "(1)". */
        plain_words = ahead.line > at->line && symbol_is_plain(word) && !span_has_any(word, ">),&*")
                          ? plain_words + 1
                          : 0;
        if (plain_words > MOST_PLAIN_WORDS)
            return false;
        name_add(&name, word, is_wrapped ? SYMBOL_BREAK : ' ');
    }
}

void gprof_split_cycle(struct graph_line *line)
{
    struct span name = line->name;
    if (span_last(name) != '>')
        return;
    const char *open = span_find_last(span_from(name, name.length - MIN(name.length, 40)), "<");
    if (!open || (open > name.text && open[-1] != ' ' && open[-1] != SYMBOL_BREAK))
        return;
    char letters[40];
    size_t length = 0;
    for (const char *c = open; c < span_end(name); c++)
        if (*c != ' ' && *c != SYMBOL_BREAK)
            letters[length++] = *c;
    struct span mark = {letters, length}, number = span_from(mark, 6);
    struct span rest = span_from(number, span_digits(number));
    bool is_whole = span_is(rest, "asawhole>") && open == name.text;
    uint32_t cycle;
    if (!span_starts(mark, "<cycle") || !(is_whole || span_is(rest, ">")) ||
        !span_to_index(span_first(number, span_digits(number)), &cycle) || cycle == 0)
        return;
    line->cycle = cycle;
    line->is_whole = open == name.text;
    line->name = span_first(name, (size_t)(open - name.text) - !line->is_whole);
}

/* After a row that was cut, "0.00  0.1", the next paragraph's first word is no name. */
static bool is_cut_before_prose(const struct report *report, const struct item *item,
                                struct cursor at)
{
    const struct line *line = at.line;
    if (!cursor_advance(&at) || at.line == line)
        return false;
    struct span text = cursor_rest(&at);
    if (symbol_starts_sentence(text))
        return true;
    struct span after = span_from(text, symbol_extent(text).length);
    if (at.line == line + 1)
        return span_at(after, 0) == ' ' && is_letter(span_at(after, 1)) &&
               span_count_words(after) > 2 && !symbol_has_code(text) && !span_has_digit(text);
    bool is_greeting =
        profile_is_single_spaced(report->profile) && text.text[0] <= 'Z' && !symbol_has_code(text);
    return item->kind == ITEM_NUMBERS || is_greeting ||
           (span_at(after, 0) == ' ' && is_letter(span_at(after, 1)));
}

bool gprof_read_flat_row(struct report *report, struct item *item, struct cursor *at,
                         struct figure values[VALUE_ROLES], struct flat_row *row)
{
    struct span remark;
    if (item->run.count < MOST_CELLS && cells_read_past_remark(at, &item->run, &remark)) {
        item->kind = ITEM_FLAT_ROW;
        ledger_add_mark(report->arena, report->profile->ledger, at->line->number, remark);
        journal_note(report->journal, CODE_REMARK, at->line->number);
    }
    gprof_part_touching_calls(item);
    if (is_cut_before_prose(report, item, *at) || !gprof_place_flat_cells(report, item, at, values))
        return false;
    /* The BSD layout, known by its one decimal, tags the flat rows too. */
    struct graph_line tagged = {0};
    if (values[ROLE_PERCENT].decimals == 1 && read_tagged_name(report, at, &tagged)) {
        gprof_split_cycle(&tagged);
        *row = (struct flat_row){.name = tagged.name, .tag = tagged.tag};
    } else {
        *row = (struct flat_row){.has_border = name_has_border(*at)};
        row->name = read_untagged_name(report, at, gprof_starts_item);
    }
    /* Dots stand for the rest of the row. */
    return gprof_may_be_name(row->name) &&
           (item->run.count == MOST_CELLS || span_run(row->name, ".") < row->name.length);
}

void gprof_add_flat_row(struct report *report, const struct figure values[VALUE_ROLES],
                        struct flat_row row, const struct cursor *start)
{
    row.percent = values[ROLE_PERCENT];
    row.cumulative = values[ROLE_CUMULATIVE];
    row.self = values[ROLE_COST];
    /* gprof never prints a count of 0. */
    if (figure_is_positive(values[ROLE_CALLS]) || values[ROLE_CALLS].state == FIGURE_UNKNOWN) {
        row.calls = figure_as_count(values[ROLE_CALLS]);
        row.self_per_call = values[ROLE_COST_PER_CALL];
        row.total_per_call = values[ROLE_TOTAL_PER_CALL];
    }
    row.line = start->line->number;
    row.number = profile_add_row(report->profile, start);
    row.function = NONE;
    row.next_entry = (uint32_t)report->profile->ledger->count;
    row.start = position_of(start);
    row.gap = (uint8_t)profile_gap(report->profile);
    row.after_seam = report->rows.count && gprof_is_after_seam(report, row.line);
    report->is_bsd |= row.tag != 0;
    report->has_borders |= row.has_border;
    PUSH(report->arena, report->rows, row);
}

bool gprof_read_graph_line(struct report *report, const struct item *item, struct cursor *at,
                           struct graph_line *line, struct figure *percent)
{
    *line = (struct graph_line){.role = item->kind == ITEM_PRIMARY ? LINE_PRIMARY : LINE_PARENT,
                                .function = NONE};
    gprof_place_graph_cells(item, at, line, percent);
    if (!read_word_and_tag(at, line) && !read_tagged_name(report, at, line)) {
        line->tag = 0;
        line->name = read_untagged_name(report, at, gprof_starts_item);
    }
    gprof_split_cycle(line);
    /* "<cycle 1>" alone is a cell of the index, and names nothing here. */
    return line->is_whole ? line->role == LINE_PRIMARY : gprof_may_be_name(line->name);
}

static bool starts_cell(const struct cursor *at, const void *unused)
{
    struct cursor ahead = *at;
    uint32_t tag;
    bool is_hidden;
    struct span word = cursor_word(&ahead);
    if (!gprof_take_tag(&ahead, word, &tag, &is_hidden))
        return gprof_starts_item(at, unused);
    return cursor_advance(&ahead) && !is_one_of(*ahead.at, ">),") &&
           !(is_one_of(*ahead.at, "[(") && gprof_tag(cursor_word(&ahead), &tag, &is_hidden));
}

bool gprof_read_index_name(struct report *report, struct cursor *at, struct span *text)
{
    struct name name = new_name(report);
    struct cursor ahead = *at;
    if (!cursor_advance(&ahead) || gprof_starts_item(&ahead, NULL))
        return false;
    /* All that lies before the next cell is this one's; the last has only its grammar. */
    char gap = ' ';
    for (unsigned words = 0; words < LONGEST_CELL && !(words && starts_cell(&ahead, NULL));
         words++) {
        name_add(&name, cursor_word(&ahead), gap);
        struct cursor end = ahead;
        gap = cursor_on_word(&ahead) ? ' ' : SYMBOL_BREAK;
        if (gap != ' ' && !cursor_next_line(&ahead, 1))
            break;
        if (is_one_of(*ahead.at, "[(") && starts_cell(&ahead, NULL)) {
            *at = end;
            *text = finish_name(report, &name);
            return true;
        }
    }
    *text = read_untagged_name(report, at, starts_cell);
    /* A static function's file follows its name. */
    ahead = *at;
    struct span file = cursor_token(&ahead);
    if (span_at(file, 0) == '(' && span_last(file) == ')' && span_find_byte(file, '.')) {
        name = new_name(report);
        name_add(&name, *text, ' ');
        name_add(&name, file, ' ');
        *at = ahead;
        *text = finish_name(report, &name);
    }
    return true;
}
