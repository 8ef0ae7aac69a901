/* Finds the columns of several runs whose titles do not say what they hold. */
#include "table/layout.h"

static bool holds_large_counts(const struct sample *sample, size_t column)
{
    bool is_large = false;
    for (size_t row = 0; row < sample->rows; row++) {
        const struct cell *cell = &sample->cells[row][column];
        if (figure_known(cell->value) && (cell->value.decimals || cell->is_percent))
            return false;
        is_large |= cell->value.units > LARGE_COUNT;
    }
    return is_large && !sample->has_unit[column];
}

/* Times with the decimals that the profiler gives them, or large counts. A bare 0 is either. */
static bool has_form_of_costs(const struct layout *layout, const struct sample *sample,
                              size_t column)
{
    unsigned decimals = schema_column(layout->schema, ROLE_COST)->decimals;
    for (size_t row = 0; decimals && row < sample->rows; row++) {
        const struct cell *cell = &sample->cells[row][column];
        if (figure_is_positive(cell->value) &&
            (cell->value.decimals != decimals || cell->is_percent))
            return false;
    }
    return decimals ? sample->numbers[column] > 0 : holds_large_counts(sample, column);
}

bool layout_holds_costs(const struct layout *layout, const struct sample *sample, size_t column)
{
    struct span title = layout_title(layout, column);
    return has_form_of_costs(layout, sample, column) &&
           (layout->schema->has_many_costs || sample->has_unit[column] || title_has_unit(title) ||
            (title_has(title, "time") && layout_has(layout, ROLE_CALLS)));
}

/* Some function costs much the same in two runs, but not as much as it has calls or bytes. */
static bool come_close(const struct sample *sample, size_t column, size_t other)
{
    for (size_t row = 0; row < sample->rows; row++) {
        int64_t a = sample->cells[row][column].value.units,
                b = sample->cells[row][other].value.units;
        if (a > 0 && MIN(a, b) > MAX(a, b) / 2)
            return true;
    }
    return false;
}

/* Beside "patched", the only other such counts are the other run's, whatever their title. */
static bool find_other_run(struct layout *layout, const struct sample *sample)
{
    const struct title_rule **rules = layout->titles.rules;
    size_t cost = layout_column(layout, ROLE_COST), other = 0, others = 0;
    if (cost == MOST_FIELDS || layout->has_repeats || rules[cost]->strength != TITLE_OF_RUN ||
        title_is_own(layout_title(layout, cost)) || title_is_inclusive(layout_title(layout, cost)))
        return false;
    for (size_t i = 0; i < layout->titles.fields.count; i++) {
        if (layout->roles[i] == ROLE_OPEN && holds_large_counts(sample, i) &&
            !sample->has_sign[i] && come_close(sample, i, cost)) {
            other = i;
            others++;
        }
    }
    if (others == 1)
        rules[other] = rules[cost];
    return others == 1;
}

/*
 * Straight after the costs under their own title, a bare "After" heads the same again. Further off
 * it may repeat another column, and it has no unit of its own.
 */
static bool find_later_run(struct layout *layout, const struct sample *sample)
{
    static const char later[] =
        "after|new|now|patched|optimized|optimised|nachher|depois|después|après";
    size_t cost = layout_column(layout, ROLE_COST), next = cost + 1;
    struct span title = layout_title(layout, cost);
    if (next >= layout->titles.fields.count || layout->has_repeats || layout->is_scaled[cost] ||
        layout->titles.rules[cost]->strength <= TITLE_OF_RUN || title_is_inclusive(title) ||
        title_unit_decimals(title) || layout_has(layout, ROLE_CUMULATIVE) ||
        layout_has(layout, ROLE_COST_PER_CALL) || layout_has(layout, ROLE_TOTAL_PER_CALL))
        return false;
    title = layout_title(layout, next);
    if (layout->roles[next] <= ROLE_NAME || sample->has_sign[next] ||
        !title_has(span_first_word(title), later) ||
        !(span_count_words(title) == 1 || span_ends(title, " (s)")) ||
        !has_form_of_costs(layout, sample, next))
        return false;
    layout->titles.rules[next] = layout->titles.rules[cost];
    return true;
}

/* Where each run has its own names, they may stand under "Before" and "After". */
static bool find_names_of_runs(struct layout *layout, const struct sample *sample)
{
    bool has_any = false;
    for (size_t i = 0;
         layout->has_repeats && !layout_has(layout, ROLE_NAME) && i < layout->titles.fields.count;
         i++) {
        const struct title_rule **rule = &layout->titles.rules[i];
        if (*rule && (*rule)->strength == TITLE_OF_RUN && sample->texts[i] > sample->numbers[i]) {
            *rule = title_rule_for(layout->schema, SPAN("name"), SPAN(""));
            has_any = true;
        }
    }
    return has_any;
}

bool layout_retitle_runs(struct layout *layout, const struct sample *sample)
{
    return find_names_of_runs(layout, sample) || find_other_run(layout, sample) ||
           find_later_run(layout, sample);
}
