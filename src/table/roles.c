/* Gives each column of an author's table its role: by its title, its cells and its arithmetic. */
#include "table/layout.h"

/* As in "self calls self total", where an author kept only the upper word of each title. */
static bool is_own_cost_per_call(const struct layout *layout, size_t cost, size_t column)
{
    const struct title_rule *between = layout->titles.rules[column - 1];
    return schema_column(layout->schema, ROLE_COST_PER_CALL) && cost + 2 == column && between &&
           between->role == ROLE_CALLS && span_is_folded(layout_title(layout, cost), "self") &&
           span_is_folded(layout_title(layout, column), "self") &&
           column + 1 < layout->titles.fields.count &&
           span_is_folded(layout_title(layout, column + 1), "total");
}

/* Of the titles that name one role, the clearest has it. Returns false for another tool's table. */
static bool take_titled_roles(struct layout *layout)
{
    titles_prefer_own_costs(&layout->titles);
    const struct title_rule *const *rules = layout->titles.rules;
    size_t count = layout->titles.fields.count;
    bool has_cost = false, has_own_cost = false, has_name = false;
    layout->has_repeats = false;
    for (size_t i = 0; i < count; i++) {
        has_cost |= rules[i] && rules[i]->role == ROLE_COST && rules[i]->strength != TITLE_OF_RUN;
        has_own_cost |=
            rules[i] && rules[i]->role == ROLE_COST && rules[i]->strength >= TITLE_TELLING;
        has_name |= rules[i] && rules[i]->role == ROLE_NAME;
    }
    for (size_t i = 0; i < count; i++) {
        enum role role = rules[i] ? rules[i]->role : ROLE_OPEN;
        if (layout->titles.fields.items[i].text.length == 0) {
            layout->roles[i] = has_name ? ROLE_OTHER : ROLE_NAME;
            layout->is_padded[i] = layout->is_scaled[i] = false;
            continue;
        }
        if (role == ROLE_RIVAL && !(rules[i]->strength == TITLE_WEAK ? has_cost : has_own_cost))
            return false;
        if (role == ROLE_RIVAL || (has_cost && rules[i] && rules[i]->strength == TITLE_OF_RUN))
            role = ROLE_OTHER;
        layout->is_padded[i] = false;
        layout->is_scaled[i] =
            (role == ROLE_COST || role == ROLE_CUMULATIVE || role == ROLE_CALLS) &&
            (title_gives_scale(layout->titles.fields.items[i].text) ||
             (layout->has_titles && title_gives_scale(layout->titles.above[i])));
        bool may_repeat = role > ROLE_NAME || (layout->schema->has_many_costs && role != ROLE_NAME);
        for (size_t j = 0; j < count && role != ROLE_OPEN; j++) {
            if (j == i || !rules[j] || rules[j]->role != rules[i]->role ||
                (may_repeat && (role != ROLE_COST || rules[i] != rules[j])))
                continue;
            if (rules[i]->strength == TITLE_WEAK)
                role = ROLE_OPEN;
            else if (j < i && is_own_cost_per_call(layout, j, i))
                role = ROLE_COST_PER_CALL;
            else if (j < i && rules[j]->strength != TITLE_WEAK)
                role = role == ROLE_COST_PER_CALL ? ROLE_TOTAL_PER_CALL : ROLE_OTHER;
            layout->has_repeats |= role == ROLE_OTHER && rules[i]->role == ROLE_COST;
        }
        layout->roles[i] = role;
    }
    return true;
}

static bool counts_rows(const struct sample *sample, size_t column)
{
    int64_t first = column > 0 || sample->cells[0][0].value.units != 0;
    for (size_t row = 0; row < sample->rows; row++)
        if (!figure_same(sample->cells[row][column].value, figure_count(first + (int64_t)row)))
            return false;
    return sample->rows > 1 || column == 0;
}

/* Under "Phase", what has calls is a function after all. A run's title may stand in the corner. */
static bool may_hold_names(const struct layout *layout, const struct sample *sample, size_t column)
{
    const struct title_rule *rule = layout->titles.rules[column];
    if (layout->roles[column] != ROLE_OTHER || !rule)
        return false;
    return rule->role == ROLE_OTHER
               ? rule->strength == TITLE_WEAK && layout_has(layout, ROLE_CALLS)
               : rule->strength == TITLE_OF_RUN && column == 0 && sample->identifiers &&
                     !title_has(layout_title(layout, column), TITLES_OF_VARIANTS);
}

/* A column's own cells outweigh its title: text, a ranking or a change is no cost, and a "%" sign
 * no time. */
static void take_roles_of_cells(struct layout *layout, const struct sample *sample)
{
    for (size_t i = 0; i < layout->titles.fields.count; i++) {
        enum role *role = &layout->roles[i];
        const struct title_rule *rule = layout->titles.rules[i];
        /* One word after a number is a remark. After each of them, it may scale them all. */
        layout->is_scaled[i] |= *role != ROLE_PERCENT && sample->strange_units[i] > 1 &&
                                sample->strange_units[i] == sample->numbers[i];
        bool is_no_cost =
            rule && rule->strength == TITLE_OF_RUN
                ? !layout_holds_costs(layout, sample, i)
                : *role == ROLE_OPEN && (counts_rows(sample, i) || sample->has_sign[i]);
        if ((*role == ROLE_OPEN || may_hold_names(layout, sample, i)) &&
            sample->texts[i] > sample->numbers[i])
            *role = layout_has(layout, ROLE_NAME) ? ROLE_OTHER : ROLE_NAME;
        else if (is_no_cost)
            *role = ROLE_OTHER;
        else if (sample->cells[0][i].is_percent && *role != ROLE_COST_PER_CALL &&
                 *role != ROLE_PERCENT && *role != ROLE_OTHER)
            *role = layout_has(layout, ROLE_PERCENT) ? ROLE_OTHER : ROLE_PERCENT;
    }
}

/* Over "0.60 (60%)", the title "Time (%)" heads a time. False if there is no such column. */
static bool retitle_columns_with_shares(struct layout *layout, const struct sample *sample)
{
    bool has_any = false;
    for (size_t i = 0; i < layout->titles.fields.count; i++) {
        const struct cell *top = &sample->cells[0][i];
        if (layout->roles[i] == ROLE_PERCENT && cell_has_share(top) && !top->is_percent) {
            titles_ignore_bracket(layout->schema, &layout->titles, i);
            has_any = true;
        }
    }
    return has_any;
}

/* A spreadsheet shows 0.50 as 0.5, so that no number at all ends in a zero after its point. */
static void find_padding(struct layout *layout, const struct sample *sample)
{
    bool has_zero = false;
    for (size_t i = 0; i < layout->titles.fields.count; i++) {
        const struct column *printed = schema_column(layout->schema, layout->roles[i]);
        unsigned most = 0;
        for (size_t row = 0; row < sample->rows; row++) {
            struct figure value = sample->cells[row][i].value;
            has_zero |= figure_known(value) && value.decimals && value.units % 10 == 0;
            most = MAX(most, figure_known(value) ? value.decimals : 0U);
        }
        layout->is_padded[i] = printed && most && most == printed->decimals;
    }
    if (has_zero)
        memset(layout->is_padded, 0, sizeof layout->is_padded);
}

/* A column that nothing has decided is taken to be where the profiler prints it. */
bool layout_is_in_printed_order(const struct layout *layout, bool must_be_whole)
{
    const struct schema *schema = layout->schema;
    size_t count = layout->titles.fields.count, i = 0;
    for (; i < count && layout->roles[i] != ROLE_NAME; i++) {
        if (!schema->has_many_costs && i == schema->column_count)
            return false;
        enum role printed = schema->has_many_costs ? ROLE_COST : schema->columns[i].role;
        if (layout->roles[i] != printed && layout->roles[i] != ROLE_OPEN)
            return false;
    }
    return i + 1 >= count && (schema->has_many_costs || i == schema->column_count ||
                              (!must_be_whole && schema->columns[i].may_be_blank));
}

/* Rows in the profiler's layout are its own, even if a wrong number fits elsewhere. */
static bool has_printed_shape(const struct layout *layout, const struct sample *sample)
{
    const struct schema *schema = layout->schema;
    if (!layout_is_in_printed_order(layout, false) || schema->has_many_costs || sample->is_reworked)
        return false;
    for (size_t i = 0; i < layout->titles.fields.count && layout->roles[i] != ROLE_NAME; i++) {
        bool has_decimals = false;
        for (size_t row = 0; row < sample->rows; row++)
            has_decimals |=
                figure_known(sample->cells[row][i].value) && sample->cells[row][i].value.decimals;
        if (sample->numbers[i] && has_decimals != (schema->columns[i].decimals > 0) &&
            schema->columns[i].role != ROLE_PERCENT)
            return false;
    }
    return !layout->titles.fields.has_borders || !layout->has_titles;
}

/* Beside both kinds of cost, shares that overlap are those of the inclusive ones. */
static void drop_inclusive_shares(struct layout *layout, const struct sample *sample)
{
    size_t column = layout_column(layout, ROLE_PERCENT);
    if (sample_sum(sample, column) > LARGEST_PERCENT_SUM && titles_have_both_costs(&layout->titles))
        layout->roles[column] = ROLE_OTHER;
}

bool layout_settle(struct layout *layout, const struct lines *lines)
{
    struct sample sample;
    if (!take_titled_roles(layout))
        return false;
    /* Under the profiler's own titles, one row in its own shape settles it. */
    bool is_own = layout->has_titles && !layout_has(layout, ROLE_OPEN) &&
                  layout_is_in_printed_order(layout, true) &&
                  layout_take_sample(layout, lines, 1, &sample) &&
                  has_printed_shape(layout, &sample);
    if (!is_own && !layout_take_sample(layout, lines, SAMPLE_ROWS, &sample))
        return false;
    if ((retitle_columns_with_shares(layout, &sample) || layout_retitle_runs(layout, &sample)) &&
        !take_titled_roles(layout))
        return false;
    take_roles_of_cells(layout, &sample);
    layout->confirmed = 0;
    layout->is_guess = layout->has_shares_in_costs = false;
    if (!has_printed_shape(layout, &sample))
        layout_by_arithmetic(layout, &sample);
    drop_inclusive_shares(layout, &sample);
    find_padding(layout, &sample);
    if (!layout_is_profile(layout, lines, &sample))
        return false;
    if (!layout->is_native)
        layout_find_last_row(layout, lines);
    return true;
}
