/* Decides which of a table's columns belong to which of several runs. */
#include "table/run_columns.h"

static bool has_words(struct span title, struct span words)
{
    for (struct span word; (word = span_next_word(&words)).length;) {
        struct span rest = title, other;
        while ((other = span_next_word(&rest)).length &&
               !span_equal(span_unbracketed(other), span_unbracketed(word)))
            continue;
        if (other.length == 0)
            return false;
    }
    return true;
}

/* Is all that its title adds to the first run's a word for what is worked out from the runs? */
static bool is_derived(const struct layout *layout, size_t column)
{
    static const char statistics[] =
        "std|stddev|stdev|sd|deviation|variance|avg|average|mean|median|min|max|"
        "total|sum|ratio|gain|removed";
    struct span title = layout_title(layout, column),
                first = layout_title(layout, layout_column(layout, ROLE_COST));
    if (!layout_repeats_costs(layout, column))
        return false;
    if (title_has(title, "before after|old new|std dev|\u0394|\u00B1"))
        return true;
    bool has_any = false;
    for (struct span word; (word = span_next_word(&title)).length;) {
        if (has_words(first, word))
            continue;
        /* As in "self_total". */
        word = span_from(word, span_has_prefix(word, first) ? first.length : 0);
        if (!title_says_only(word, statistics))
            return false;
        has_any |= title_has(word, statistics);
    }
    return has_any;
}

static struct columns columns_like(const struct layout *layout, size_t column)
{
    struct columns like = {.count = 0};
    for (size_t i = 0; i < layout->titles.fields.count; i++)
        if (i == column ||
            (layout->titles.rules[i] == layout->titles.rules[column] && !is_derived(layout, i)))
            like.items[like.count++] = i;
    return like;
}

/* Is the second value a number of the same kind as the first? */
static bool has_two_values(const struct row *row, const struct field *first)
{
    struct fields second;
    fields_split(layout_second_value(row, first), &second);
    return second.count == 1 && second.numbers == 1 && figure_known(second.items->cell.value) &&
           second.items->cell.is_percent == first->cell.is_percent &&
           !second.items->unit.length == !first->unit.length;
}

/* Has each of the column's cells both runs' values, as in "9,000 -> 4,000"? */
static bool has_arrow(const struct layout *layout, size_t column)
{
    struct row row;
    for (const struct line *line = layout->first_row;
         column < MOST_FIELDS && line <= layout->last_row; line++)
        if (layout_read_row(layout, line_text(line), false, &row) &&
            !(row.fields.has_borders && has_two_values(&row, row.cells[column])))
            return false;
    return column < MOST_FIELDS;
}

/* Each run may have its own names, as far from its costs as the first's are. */
static struct columns find_names(const struct layout *layout, const struct columns *costs)
{
    struct columns shared = {{layout_column(layout, ROLE_NAME)}, 1}, own = *costs;
    struct row row;
    if (!layout_read_row(layout, line_text(layout->first_row), false, &row))
        return shared;
    for (size_t i = 0; i < own.count; i++) {
        size_t column = own.items[i] += shared.items[0] - costs->items[0];
        if (column >= layout->titles.fields.count ||
            layout->titles.rules[column] != layout->titles.rules[shared.items[0]] ||
            !row.cells[column] || row.cells[column]->kind != FIELD_TEXT)
            return shared;
    }
    return own;
}

static unsigned find_owners(const struct run_columns *runs, size_t column)
{
    const struct layout *layout = runs->layout;
    if (is_derived(layout, column))
        return 0;
    const struct title_rule *rule = layout->titles.rules[column];
    bool has_values = rule && rule->role < ROLE_NAME;
    struct columns like = has_values ? columns_like(layout, column) : runs->names;
    unsigned by_title = 0, by_order = 0;
    for (size_t i = 0; i < runs->count; i++) {
        if (like.count == runs->count && like.items[i] == column)
            by_order = 1U << i;
        if (has_values && runs->labels[i].length &&
            has_words(layout_title(layout, column), runs->labels[i]))
            by_title |= 1U << i;
    }
    if (by_order && (__builtin_popcount(by_title) != 1 || like.items[0] == runs->costs.items[0]))
        return by_order;
    if (by_title || (has_values && like.count > 1))
        return by_title;
    enum role role = layout->roles[column];
    bool is_shared =
        role == ROLE_NAME || role == ROLE_CALLS || role == ROLE_OTHER || has_arrow(layout, column);
    /* A lone column of shares is the first run's if it follows that run's costs. */
    return is_shared ? (1U << runs->count) - 1
                     : role == ROLE_PERCENT && (layout->confirmed >> role & 1);
}

void run_columns_warn_of_lost(struct journal *journal, const struct run_columns *runs, size_t line)
{
    const struct layout *layout = runs->layout;
    for (size_t i = 0; i < layout->titles.fields.count; i++) {
        const struct title_rule *rule = layout->titles.rules[i];
        if (rule && (rule->role == ROLE_COST || rule->role == ROLE_CALLS) && !runs->owners[i] &&
            !is_derived(layout, i))
            journal_say(journal, CODE_ROW_DROPPED, line,
                        "the column '%s' could be of any run; left out",
                        journal_quote(journal, layout_title(layout, i)));
    }
}

static bool all_have_word(const struct layout *layout, const struct columns *columns,
                          struct span word)
{
    for (size_t i = 0; i < columns->count; i++)
        if (!has_words(layout_title(layout, columns->items[i]), word))
            return false;
    return true;
}

/* The words of a title that some other lacks: "before" of "Self (before)" and "Self (after)". */
static struct span label_of(const struct layout *layout, const struct columns *columns,
                            size_t which)
{
    struct span title = layout_title(layout, columns->items[MIN(which, columns->count - 1)]),
                label = {title.text, 0};
    for (struct span word; (word = span_next_word(&title)).length;)
        if (!all_have_word(layout, columns, word))
            label = span_between(label.length ? label.text : word.text, span_end(word));
    return span_unbracketed(label);
}

static bool find_runs(const struct layout *layout, struct run_columns *runs)
{
    *runs = (struct run_columns){.layout = layout};
    struct span *labels = runs->labels;
    size_t cost = layout_column(layout, ROLE_COST);
    if (cost == MOST_FIELDS)
        return false;
    runs->costs = layout->has_repeats ? columns_like(layout, cost) : (struct columns){{cost}, 1};
    runs->names = find_names(layout, &runs->costs);
    runs->count = layout->has_repeats ? runs->costs.count : 2;
    if (!layout->has_repeats)
        return has_arrow(layout, cost);
    bool are_apart = false;
    for (size_t i = 0; i < MIN(runs->count, MOST_RUNS); i++) {
        labels[i] = label_of(layout, &runs->costs, i);
        labels[i] = labels[i].length ? labels[i] : label_of(layout, &runs->names, i);
        are_apart |= labels[i].length > 0;
    }
    return are_apart && runs->count > 1 && runs->count <= MOST_RUNS;
}

bool run_columns_find(const struct layout *layout, struct run_columns *runs)
{
    if (!find_runs(layout, runs))
        return false;
    for (size_t i = 0; i < layout->titles.fields.count; i++)
        runs->owners[i] = find_owners(runs, i);
    return true;
}
