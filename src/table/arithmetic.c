/* Tells columns apart by the identities between them, where their titles do not. */
#include "model/interval.h"
#include "table/layout.h"

#include <math.h>

enum {
    NO_COLUMN = MOST_FIELDS,
    ROWS_COMPARED = 3, /* at the top, where shares are the most precise */
};

struct trial {
    const struct layout *layout;
    const struct sample *sample;
    size_t columns[VALUE_ROLES];
    unsigned confirmed;
};

typedef bool identity_fn(const struct trial *trial, size_t column);

static struct figure value_at(const struct trial *trial, size_t row, size_t column)
{
    return column == NO_COLUMN ? (struct figure){0} : trial->sample->cells[row][column].value;
}

/* The shares are the column's values, or those in brackets after them. */
static bool are_shares(const struct trial *trial, size_t column, bool in_brackets)
{
    struct interval total = interval_of(figure_unknown(0));
    size_t witnesses = 0;
    double sum = 0;
    for (size_t row = 0; row < trial->sample->rows; row++) {
        const struct cell *cell = &trial->sample->cells[row][column];
        struct figure cost = value_at(trial, row, trial->columns[ROLE_COST]);
        struct figure percent = in_brackets ? cell->second : cell->value;
        total = interval_common(total, interval_of_total(cost, percent));
        witnesses += figure_is_positive(cost) && figure_is_positive(percent);
        sum += figure_value(percent);
        if (figure_value(percent) > LARGEST_SHARE)
            return false;
    }
    /* Those of inclusive costs add up to any amount, so it takes the profiler's word for them. */
    const struct title_rule *rule = trial->layout->titles.rules[trial->columns[ROLE_COST]];
    bool may_overlap = rule && rule->strength >= TITLE_TELLING;
    return witnesses > 1 && (may_overlap || sum <= LARGEST_PERCENT_SUM) &&
           !interval_is_empty(total);
}

static bool is_percent(const struct trial *trial, size_t column)
{
    return are_shares(trial, column, false);
}

/* Small counts of plain words, with their shares, could be a tally of anything. */
static bool cost_has_shares(const struct trial *trial)
{
    size_t column = trial->columns[ROLE_COST];
    const struct cell *top = &trial->sample->cells[0][column];
    return trial->sample->identifiers && cell_has_share(top) && top->value.units > LARGE_COUNT &&
           are_shares(trial, column, true);
}

static bool is_cumulative(const struct trial *trial, size_t column)
{
    size_t steps = 0;
    for (size_t row = 1; row < trial->sample->rows; row++) {
        struct figure sum = value_at(trial, row, column);
        steps += figure_is_positive(sum) &&
                 (sum.decimals || !value_at(trial, row, trial->columns[ROLE_COST]).decimals) &&
                 intervals_meet(
                     interval_of(sum),
                     interval_sum(interval_of(value_at(trial, row - 1, column)),
                                  interval_of(value_at(trial, row, trial->columns[ROLE_COST]))));
    }
    return steps > 0 && 4 * steps >= 3 * (trial->sample->rows - 1);
}

static bool is_calls(const struct trial *trial, size_t column)
{
    for (size_t row = 0; row < trial->sample->rows; row++) {
        const struct cell *cell = &trial->sample->cells[row][column];
        if (figure_known(cell->value) && (cell->value.decimals || cell->is_percent))
            return false;
    }
    return true;
}

static bool is_cost_per_call(const struct trial *trial, size_t column)
{
    static const double units[] = {1e3, 1, 1e-3, 1e-6, 1e-9, 1e-12};
    for (size_t unit = 0; unit < COUNT_OF(units); unit++) {
        size_t fits = 0, misfits = 0;
        for (size_t row = 0; row < trial->sample->rows; row++) {
            struct figure calls = value_at(trial, row, trial->columns[ROLE_CALLS]);
            struct figure each = value_at(trial, row, column);
            struct figure cost = value_at(trial, row, trial->columns[ROLE_COST]);
            bool meets = intervals_meet(
                interval_of(cost),
                interval_scaled(interval_of(each), figure_value(calls) * units[unit]));
            fits += meets && figure_is_positive(each) && figure_is_positive(cost);
            misfits += !meets && figure_known(calls);
        }
        if (fits > 0 && misfits == 0)
            return true;
    }
    return false;
}

static bool is_total_per_call(const struct trial *trial, size_t column)
{
    size_t own = trial->columns[ROLE_COST_PER_CALL];
    for (size_t row = 0; row < trial->sample->rows; row++)
        if (value_at(trial, row, column).state != value_at(trial, row, own).state ||
            figure_value(value_at(trial, row, column)) < figure_value(value_at(trial, row, own)))
            return false;
    return own != NO_COLUMN;
}

/* Where every call is too quick to show, the column is all zeros. */
static bool is_zero_per_call(const struct trial *trial, size_t column)
{
    for (size_t row = 0; row < trial->sample->rows; row++)
        if (value_at(trial, row, column).units)
            return false;
    return trial->columns[ROLE_CALLS] < column;
}

static bool is_free(const struct trial *trial, size_t column)
{
    for (enum role role = 0; role < ROLE_NAME; role++)
        if (trial->columns[role] == column)
            return false;
    return trial->layout->roles[column] == ROLE_OPEN && trial->sample->numbers[column] > 0;
}

/* Tests the role's column, or finds it among the open ones. Returns how many would do. */
static size_t confirm(struct trial *trial, enum role role, identity_fn *holds)
{
    size_t found = 0;
    if (!schema_column(trial->layout->schema, role))
        return 0;
    if (trial->columns[role] != NO_COLUMN)
        return holds(trial, trial->columns[role]);
    size_t first = NO_COLUMN;
    for (size_t column = 0; column < trial->layout->titles.fields.count; column++)
        if (is_free(trial, column) && holds(trial, column) && found++ == 0)
            first = column;
    trial->columns[role] = first;
    return found;
}

/* Beside known titles, whole numbers under an unknown one, such as "Line", are no calls. */
static bool has_other_title(const struct trial *trial)
{
    const struct layout *layout = trial->layout;
    size_t name = layout_column(layout, ROLE_NAME);
    return !layout_has(layout, ROLE_CALLS) && layout_has(layout, ROLE_COST) && name < MOST_FIELDS &&
           layout->titles.rules[name];
}

/* Returns whether a role could as well go to another column. */
static bool try_with_cost(struct trial *trial)
{
    trial->confirmed |= confirm(trial, ROLE_CUMULATIVE, is_cumulative) ? 1U << ROLE_CUMULATIVE : 0;
    size_t percents = confirm(trial, ROLE_PERCENT, is_percent);
    trial->confirmed |= percents || cost_has_shares(trial) ? 1U << ROLE_PERCENT : 0;
    size_t counts = confirm(trial, ROLE_CALLS, is_calls);
    if (counts && confirm(trial, ROLE_COST_PER_CALL, is_cost_per_call))
        trial->confirmed |= 1U << ROLE_CALLS | 1U << ROLE_COST_PER_CALL;
    else if (!confirm(trial, ROLE_COST_PER_CALL, is_zero_per_call) && has_other_title(trial)) {
        trial->columns[ROLE_CALLS] = NO_COLUMN;
        counts = 0;
    }
    confirm(trial, ROLE_TOTAL_PER_CALL, is_total_per_call);
    return percents > 1 || (counts > 1 && !(trial->confirmed >> ROLE_CALLS & 1));
}

/* Where the rows share out the whole run, "Total (s)" is the own time of all the calls. */
static bool is_total_of_each(const struct trial *trial, size_t column)
{
    struct span title = layout_title(trial->layout, column);
    size_t shares = trial->columns[ROLE_PERCENT];
    return trial->layout->roles[column] == ROLE_OTHER && trial->columns[ROLE_CALLS] != NO_COLUMN &&
           title_has(title, "total") && !title_has(title, "incl*|child*|callee*|call|cum*") &&
           figure_value(value_at(trial, 0, shares)) < 100 &&
           fabs(sample_sum(trial->sample, shares) - 100) <= 100 * (1 - NEARLY_ALL);
}

/* With no title to vouch for it, a cost must have the decimals that the profiler gives it. */
static bool may_be_cost(const struct trial *trial, size_t column)
{
    unsigned printed = schema_column(trial->layout->schema, ROLE_COST)->decimals, most = 0;
    for (size_t row = 0; row < trial->sample->rows; row++)
        most = MAX(most, value_at(trial, row, column).decimals);
    most += printed ? title_unit_decimals(layout_title(trial->layout, column)) : 0;
    bool has_unit = printed && title_has_unit(layout_title(trial->layout, column));
    return (is_free(trial, column) || (has_unit && is_total_of_each(trial, column))) &&
           (printed ? most >= 1 && (most <= printed + 1 || has_unit) : most == 0);
}

/* Identities count most. Between equals, a unit over the costs or shares that make 100 decide. */
static int weight_of(const struct trial *trial)
{
    double shares = sample_sum(trial->sample, trial->columns[ROLE_PERCENT]);
    bool has_unit = title_has_unit(layout_title(trial->layout, trial->columns[ROLE_COST]));
    return trial->confirmed ? 4 * __builtin_popcount(trial->confirmed) + 2 * has_unit +
                                  (shares >= 100 * NEARLY_ALL)
                            : 0;
}

/* With all the profiler's columns before the name, too few rows to test them leave its order. */
static bool may_keep_printed_order(const struct trial *titled)
{
    const struct layout *layout = titled->layout;
    const struct schema *schema = layout->schema;
    size_t count = schema->column_count, known = 0;
    if (layout_column(layout, ROLE_NAME) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct column *printed = &schema->columns[i];
        known += layout->roles[i] == printed->role;
        if (layout->roles[i] != printed->role &&
            (!is_free(titled, i) || titled->columns[printed->role] != NO_COLUMN ||
             value_at(titled, 0, i).decimals != printed->decimals))
            return false;
    }
    return 2 * known >= count;
}

/* One wrong digit leaves the other rows in proportion. */
static bool follows_no_costs(const struct trial *trial, size_t column)
{
    struct interval totals[ROWS_COMPARED];
    for (size_t row = 0; row < MIN(trial->sample->rows, ROWS_COMPARED); row++) {
        totals[row] = interval_of_total(value_at(trial, row, trial->columns[ROLE_COST]),
                                        value_at(trial, row, column));
        for (size_t above = 0; above < row; above++)
            if (intervals_meet(totals[above], totals[row]))
                return false;
    }
    return trial->sample->rows >= ROWS_COMPARED;
}

/* Of two titles such as "Total %" and "%", the one whose shares follow the only costs is theirs. */
static void choose_shares(struct layout *layout, struct trial *trial)
{
    size_t first = trial->columns[ROLE_PERCENT], costs = 0, other = NO_COLUMN;
    for (size_t i = layout->titles.fields.count; i-- > 0;) {
        const struct title_rule *rule = layout->titles.rules[i];
        costs += layout->roles[i] == ROLE_COST;
        other = i > first && rule && rule->role == ROLE_PERCENT && is_percent(trial, i) ? i : other;
    }
    if (costs != 1 || other == NO_COLUMN || !follows_no_costs(trial, first))
        return;
    layout->roles[first] = ROLE_OTHER;
    trial->columns[ROLE_PERCENT] = other;
}

void layout_by_arithmetic(struct layout *layout, const struct sample *sample)
{
    struct trial titled = {layout, sample, {0}, 0}, best;
    for (enum role role = 0; role < ROLE_NAME; role++)
        titled.columns[role] = layout_column(layout, role);
    bool has_cost = titled.columns[ROLE_COST] != NO_COLUMN;
    if (has_cost)
        choose_shares(layout, &titled);
    best = titled;
    layout->is_guess = has_cost && try_with_cost(&best);
    /* From the right: of two columns in proportion, people put the percentage first. */
    for (size_t column = layout->titles.fields.count; !has_cost && column-- > 0;) {
        if (!may_be_cost(&titled, column))
            continue;
        struct trial trial = titled;
        trial.columns[ROLE_COST] = column;
        bool is_guess = try_with_cost(&trial);
        int lead = weight_of(&trial) - weight_of(&best);
        layout->is_guess = lead > 0 ? is_guess : layout->is_guess || (lead == 0 && best.confirmed);
        best = lead > 0 ? trial : best;
    }
    if (!has_cost && layout->is_guess && may_keep_printed_order(&titled)) {
        for (size_t i = 0; i < layout->schema->column_count; i++)
            best.columns[layout->schema->columns[i].role] = i;
        layout->is_guess = false;
    }
    for (enum role role = 0; role < ROLE_NAME; role++)
        if (best.columns[role] != NO_COLUMN)
            layout->roles[best.columns[role]] = role;
    layout->confirmed = best.confirmed;
    layout->has_shares_in_costs =
        best.columns[ROLE_COST] != NO_COLUMN && are_shares(&best, best.columns[ROLE_COST], true);
}
