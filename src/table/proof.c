/* Judges whether a table in its author's own columns is a profile. */
#include "table/layout.h"

#include "table/surroundings.h"

enum {
    LONGEST_RUN = 1000000, /* seconds */
    FINEST_SAMPLE = 4,     /* decimals of a second */
    MANY_EVENTS = 1000,
    LARGE_SHARE = 10, /* percent */
};

/* Times in nanoseconds are so small that they are in proportion to anything. */
static bool shares_are_likely(const struct layout *layout, const struct sample *sample)
{
    size_t column = layout_column(layout, ROLE_PERCENT);
    for (size_t row = 0; column < MOST_FIELDS && row < sample->rows; row++)
        if (figure_value(sample->cells[row][column].value) > LARGEST_SHARE)
            return false;
    return column == MOST_FIELDS || !sample->has_unit[column];
}

static enum title_strength strength_as_costs(const struct schema *schema, struct span word)
{
    const struct title_rule *rule = title_rule_for(schema, word, SPAN(""));
    return rule && rule->role == ROLE_COST ? rule->strength : TITLE_WEAK;
}

static bool names_own_event(const struct schema *schema, struct span title)
{
    for (struct span word; (word = title_next_word(&title)).length;)
        if (strength_as_costs(schema, word) >= TITLE_TELLING)
            return true;
    return false;
}

/* As "% of time" and "Ir share" do, and "% covered" does not. */
static bool titles_share_of_costs(const struct schema *schema, struct span title)
{
    for (struct span word; (word = title_next_word(&title)).length;)
        if (!title_has(word, "%|percent*|pct|share|time|self|of|total|the|in|program|run*|cpu|exec*"
                             "|samples|own|excl*") &&
            !title_has(word, schema->profilers) && strength_as_costs(schema, word) < TITLE_PLAIN)
            return false;
    return true;
}

/* Are they parts of one run's cost, largest first, and no rates of coverage or of misses? */
static bool lists_shares(const struct layout *layout, const struct sample *sample)
{
    size_t column = layout_column(layout, ROLE_PERCENT);
    double top = figure_value(sample->cells[0][column].value);
    for (size_t row = 0; row < sample->rows; row++)
        if (figure_value(sample->cells[row][column].value) > top)
            return false;
    struct span title = layout_title(layout, column);
    return sample->rows > 1 && sample->identifiers && !sample->has_sign[column] &&
           sample_sum(sample, column) <= LARGEST_PERCENT_SUM &&
           (names_own_event(layout->schema, title) ||
            !table_text_casts_doubt(layout->introduction)) &&
           titles_share_of_costs(layout->schema, title);
}

/* Callers, tests and opcodes have names of code too, so some title must say what is listed. */
static bool lists_functions(const struct layout *layout, const struct sample *sample)
{
    size_t name = layout_column(layout, ROLE_NAME);
    struct span shares = layout_title(layout, layout_column(layout, ROLE_PERCENT));
    if (name < MOST_FIELDS && layout->titles.rules[name] &&
        layout->titles.rules[name]->strength == TITLE_TELLING)
        return true;
    return sample->identifiers > 1 && 2 * sample->identifiers >= sample->rows &&
           !title_has(layout_title(layout, name), "caller*|callee*|parent*") &&
           (names_own_event(layout->schema, shares) ||
            title_has(shares, layout->schema->profilers) ||
            title_has(layout_title(layout, name), "where|site|hot*"));
}

/* Beside counts such as "41M", shares can prove no more than that they are parts of one whole. */
static bool has_rounded_shares(const struct layout *layout, const struct sample *sample)
{
    size_t cost = layout_column(layout, ROLE_COST), share = layout_column(layout, ROLE_PERCENT);
    for (size_t row = 0; share < MOST_FIELDS && row < sample->rows; row++)
        if (figure_known(sample->cells[row][cost].value))
            return false;
    double sum = sample_sum(sample, share);
    return sum > 0 && sum <= LARGEST_PERCENT_SUM;
}

/* What the titles and the names say of a table. */
struct signs {
    bool has_own;           /* words that only the profiler has */
    bool has_own_title;     /* one of them is a title, as it prints it */
    bool is_titled;         /* the costs and the names have titles that say so */
    bool has_telling_costs; /* their title is the profiler's word, as "Ir" is */
    bool has_calls;         /* a column of them, which a list of benchmarks has not */
    bool has_only_shares;   /* of one run, with no costs beside them */
    bool is_explained;      /* every column of numbers has a role */
    bool is_bare;           /* as under "Function" and "Time" alone, which could head any table */
};

static struct signs signs_of(const struct layout *layout, const struct sample *sample)
{
    struct signs signs = {.has_own =
                              sample->has_own_total ||
                              (sample->own_names > 1 && 2 * sample->own_names > sample->rows),
                          .is_explained = true};
    unsigned titled = 0, telling = 0;
    size_t values = 0, columns = 0, cost = layout_column(layout, ROLE_COST);
    for (size_t i = 0; i < layout->titles.fields.count; i++) {
        const struct title_rule *rule = layout->titles.rules[i];
        telling |= rule && rule->strength == TITLE_TELLING ? 1U << rule->role : 0;
        signs.has_own_title |= rule && rule->strength == TITLE_OWN;
        signs.has_own |= signs.has_own_title || __builtin_popcount(telling) > 1;
        /* Under "Self time", people put shares too. */
        bool is_share = rule && rule->role == ROLE_COST && layout->roles[i] == ROLE_PERCENT;
        titled |= is_share || (rule && rule->role == layout->roles[i]) ? 1U << layout->roles[i] : 0;
        columns += sample->numbers[i] && !(i == 0 && layout->roles[i] == ROLE_OTHER);
        signs.is_explained &= layout->roles[i] != ROLE_OPEN || sample->numbers[i] == 0;
        values += layout->roles[i] < ROLE_NAME;
        signs.has_calls |= span_is_folded(layout_title(layout, i), "calls");
    }
    const struct title_rule *over_costs =
        titled >> ROLE_COST & 1 ? layout->titles.rules[cost] : NULL;
    signs.has_only_shares = columns == 1 && cost == MOST_FIELDS && (titled >> ROLE_PERCENT & 1) &&
                            lists_functions(layout, sample) && lists_shares(layout, sample);
    bool has_stand_in =
        (cost == MOST_FIELDS || (layout->confirmed >> ROLE_PERCENT & 1)) && signs.is_explained &&
        (signs.has_only_shares ||
         __builtin_popcount(titled &
                            (1U << ROLE_PERCENT | 1U << ROLE_CALLS | 1U << ROLE_CUMULATIVE)) > 1);
    signs.has_telling_costs = over_costs && over_costs->strength == TITLE_TELLING;
    /* Benchmarks have a name, a "before" and an "after" too. */
    unsigned needed = over_costs && over_costs->strength == TITLE_OF_RUN ? telling : titled;
    signs.is_titled = (over_costs || has_stand_in) &&
                      (signs.has_own || signs.has_only_shares || (needed >> ROLE_NAME & 1));
    signs.is_bare = values < 2 && !signs.has_only_shares && !layout->schema->has_many_costs &&
                    !(signs.is_titled && over_costs && over_costs->strength != TITLE_WEAK);
    return signs;
}

/* Where a profiler's table has only own costs, it has no place for these. */
static bool has_inclusive_times(const struct layout *layout)
{
    size_t cost = layout_column(layout, ROLE_COST);
    return cost < MOST_FIELDS && !layout->schema->has_many_costs &&
           !title_is_own(layout_title(layout, cost)) && !layout_has(layout, ROLE_CUMULATIVE) &&
           title_has(layout->introduction, "inclusive time*|includ* children") &&
           !title_has(layout->introduction, "self|own|excl*|flat|not|non|t|without|inclusive of");
}

/* No time in seconds is a whole number of millions, whichever profiler the text names. */
static bool has_counts_for_times(const struct layout *layout, const struct sample *sample)
{
    size_t cost = layout_column(layout, ROLE_COST);
    return cost < MOST_FIELDS && schema_column(layout->schema, ROLE_COST)->decimals &&
           sample->cells[0][cost].value.decimals == 0 &&
           sample->cells[0][cost].value.units > LONGEST_RUN && !sample->has_unit[cost] &&
           !title_has_unit(layout_title(layout, cost));
}

/* Other profilers have "self seconds" too, with finer clocks. Means of runs keep their shares. */
static bool is_too_precise(const struct layout *layout, const struct sample *sample)
{
    size_t cost = layout_column(layout, ROLE_COST), finer = 0;
    unsigned printed = schema_column(layout->schema, ROLE_COST)->decimals;
    for (size_t row = 0; printed && cost < MOST_FIELDS && row < sample->rows; row++) {
        struct figure value = sample->cells[row][cost].value;
        finer += figure_known(value) && value.decimals > printed && value.units % 10;
    }
    return !layout->is_native && !layout->confirmed && !layout_has(layout, ROLE_PERCENT) &&
           2 * finer > sample->rows;
}

/* A tracer's times, such as "180791491 ns", add up as well as those from samples. */
static bool has_traced_times(const struct layout *layout)
{
    struct row top;
    if (!layout_read_row(layout, line_text(layout->first_row), false, &top))
        return false;
    struct figure time = layout_value(layout, &top, layout_column(layout, ROLE_COST));
    return figure_known(time) && time.decimals > FINEST_SAMPLE && time.units % 100;
}

/* An analysis of variance has such rows too, of plain words, with its "F" in the last column. */
static bool rows_check_themselves(const struct layout *layout, const struct sample *sample)
{
    size_t share = layout_column(layout, ROLE_PERCENT);
    return (layout->confirmed >> ROLE_COST_PER_CALL & 1) && !has_traced_times(layout) &&
           (sample->identifiers || (layout->confirmed >> ROLE_CUMULATIVE & 1) ||
            share < layout_column(layout, ROLE_COST_PER_CALL) ||
            (share < MOST_FIELDS &&
             (layout->titles.rules[share] || sample->cells[0][share].is_percent)));
}

/* A few dozen of anything are in proportion to any small shares. */
static bool may_be_counts_of_events(const struct layout *layout, const struct sample *sample)
{
    size_t cost = layout_column(layout, ROLE_COST), share = layout_column(layout, ROLE_PERCENT);
    bool is_precise = false;
    for (size_t row = 0; row < sample->rows; row++)
        is_precise |=
            sample->cells[row][cost].value.units >= MANY_EVENTS ||
            (share < MOST_FIELDS && figure_value(sample->cells[row][share].value) >= LARGE_SHARE);
    return is_precise && (layout->has_titles || sample->identifiers);
}

/* Those who count events mostly use a sampler too, and then a bare "%" may be either's. */
static bool may_be_samplers(const struct layout *layout, const struct lines *lines)
{
    return layout->schema->has_many_costs &&
           !names_own_event(layout->schema,
                            layout_title(layout, layout_column(layout, ROLE_PERCENT))) &&
           table_follows_sampler(layout->schema, lines, layout->first_row);
}

/*
 * The profiler's own titles or names are proof enough. Titles that only name its columns need its
 * name nearby, and any others need the arithmetic too, or whole rows that check themselves.
 */
bool layout_is_profile(struct layout *layout, const struct lines *lines,
                       const struct sample *sample)
{
    struct signs signs = signs_of(layout, sample);
    layout->is_native = layout_is_in_printed_order(layout, signs.is_titled) &&
                        !sample->is_reworked &&
                        !(sample->has_odd_cell && signs.is_titled && !signs.has_own_title) &&
                        !(signs.is_titled && layout->titles.fields.has_borders);
    for (size_t i = 0; i < layout->titles.fields.count; i++)
        layout->roles[i] = layout->roles[i] == ROLE_OPEN ? ROLE_OTHER : layout->roles[i];
    if (!layout_has(layout, ROLE_NAME) || signs.is_bare || sample->misnamed == sample->rows ||
        has_inclusive_times(layout) || has_counts_for_times(layout, sample) ||
        (layout->is_native && !signs.is_titled))
        return false;
    bool adds_up = signs.is_explained && (layout->confirmed >> ROLE_PERCENT & 1) &&
                   shares_are_likely(layout, sample);
    bool is_settled = signs.is_explained && layout->confirmed && !layout->is_guess;
    if ((signs.has_own && (signs.is_titled || is_settled) && !is_too_precise(layout, sample)) ||
        (adds_up && rows_check_themselves(layout, sample)) ||
        (signs.has_telling_costs && sample->identifiers &&
         sample->rows > (signs.has_calls ? 1 : 2) &&
         (signs.has_calls || (layout->confirmed >> ROLE_PERCENT & 1) ||
          has_rounded_shares(layout, sample))))
        return true;
    return (signs.is_titled ||
            (adds_up && sample->rows > 2 &&
             (!layout->schema->has_many_costs || may_be_counts_of_events(layout, sample)))) &&
           !table_is_other_tools(layout->schema, lines, layout->first_row, layout->introduction) &&
           table_is_introduced(layout->schema, lines, layout->first_row) &&
           !(signs.has_only_shares && may_be_samplers(layout, lines));
}
