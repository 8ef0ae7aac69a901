/* The table of functions as data, and as people retype it. */
#include "formats/annotate/items.h"

static const struct column columns[] = {{ROLE_COST, .decimals = 0}, {ROLE_PERCENT, .decimals = 2}};

/* Each event has a rule of its own, so that one event's title twice is known for two runs. */
static const struct title_rule titles[] = {
    {"overhead|samples|cycles per|ipc|usecs call", ROLE_RIVAL, TITLE_PLAIN},
    /* The heap profilers that come with callgrind */
    {"bytes|blocks|allocs|allocations", ROLE_RIVAL, TITLE_WEAK},
    {"% cum*|percent* cum*|cum*|calls|called|rank|note*|comment*|remark*|rate|diff*|delta|change",
     ROLE_OTHER, TITLE_PLAIN},
    {"/ call|per call|/ op|per op|/ iter*|per iter*|invocations", ROLE_OTHER, TITLE_PLAIN},
    {"saved|saving*|reduction|gain|improvement|speedup|ir ratio", ROLE_OTHER, TITLE_PLAIN},
    {"child* ir|callee* ir|child* instr*|callee* instr*", ROLE_OTHER, TITLE_PLAIN},
    {"file function", ROLE_NAME, TITLE_OWN},
    {"%|percent*|pct|share", ROLE_PERCENT, TITLE_PLAIN},
    {"ir", ROLE_COST, TITLE_TELLING},
    {"instr*|insns", ROLE_COST, TITLE_PLAIN},
    {"dr", ROLE_COST, TITLE_PLAIN},
    {"dw", ROLE_COST, TITLE_PLAIN},
    {"bc", ROLE_COST, TITLE_PLAIN},
    {"bi", ROLE_COST, TITLE_PLAIN},
    {"bcm", ROLE_COST, TITLE_PLAIN},
    {"bim", ROLE_COST, TITLE_PLAIN},
    {"i1mr", ROLE_COST, TITLE_OWN},
    {"d1mr", ROLE_COST, TITLE_OWN},
    {"d1mw", ROLE_COST, TITLE_OWN},
    {"ilmr|i2mr", ROLE_COST, TITLE_OWN},
    {"dlmr|d2mr", ROLE_COST, TITLE_OWN},
    {"dlmw|d2mw", ROLE_COST, TITLE_OWN},
    {"func*|routine|procedure|symbol|" TITLES_OF_NAMES, ROLE_NAME, TITLE_TELLING},
    {"name|method", ROLE_NAME, TITLE_PLAIN},
    {"hotspot*|hot spot*|kernel", ROLE_NAME, TITLE_WEAK},
    {"file|module|object|library|location|call site", ROLE_OTHER, TITLE_PLAIN},
    {"site", ROLE_NAME, TITLE_WEAK},
    {"self|excl*|incl*|cost", ROLE_COST, TITLE_OF_RUN},
    {TITLES_OF_RUNS "|base|parent|candidate|main|pr|stock|upstream", ROLE_COST, TITLE_OF_RUN},
    {TITLES_OF_VARIANTS, ROLE_OTHER, TITLE_WEAK},
};

/* The Python layout's entries have a running share, and rows of their own under them. */
static bool starts_entry(const struct line *line)
{
    struct cursor at = cursor_at(line, line);
    struct cells cells;
    return annotate_cells(&at, 0, &cells) && share_is_shown(cells.costs[0].running);
}

const struct schema annotate_schema = {
    columns,
    COUNT_OF(columns),
    titles,
    COUNT_OF(titles),
    .profilers = "callgrind*|cachegrind*|kcachegrind|qcachegrind|cg annotate|cg diff",
    .own_total = "program total*",
    .own_name_length = annotate_own_name_length,
    .is_other_table = starts_entry,
    .has_many_costs = true,
    .has_files = true};

/* The event that a title names; empty if it names none. */
static struct span event_of(const struct title_rule *rule, struct span title)
{
    struct span word = {0};
    if (!rule || rule->role != ROLE_COST || rule->strength == TITLE_OF_RUN)
        return word;
    if (title_has(title, "ir|instr*|insns"))
        return SPAN("Ir");
    while ((word = title_next_word(&title)).length && !title_has(word, rule->words))
        continue;
    return word;
}

/* The title of the costs says which they are; else that of their shares or of the names may. */
static enum costs costs_of(const struct layout *layout)
{
    static const enum role roles[] = {ROLE_COST, ROLE_PERCENT};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        struct span title = layout_title(layout, layout_column(layout, roles[i]));
        if (title_is_inclusive(title) || title_is_own(title))
            return title_is_own(title) ? COSTS_SELF : COSTS_INCLUSIVE;
    }
    return title_has(layout_title(layout, layout_column(layout, ROLE_NAME)), "inclusive")
               ? COSTS_INCLUSIVE
               : COSTS_UNKNOWN;
}

/* A table of nothing but shares. Their title may name the event, as "Ir share" does. */
static void add_absent_counts(struct listing *listing, const struct layout *layout,
                              const struct cursor *at, struct section *table)
{
    struct span title = layout_title(layout, layout_column(layout, ROLE_PERCENT)), event = {0};
    for (struct span word; !event.length && (word = title_next_word(&title)).length;)
        event = event_of(title_rule_for(layout->schema, word, SPAN("")), word);
    if (event.length || !listing->sections.count)
        table->columns[table->column_count++].name = event;
    else
        annotate_inherit_columns(listing, table, 1);
    listing->has_no_counts = true;
    journal_say(listing->journal, CODE_COLUMN_ABSENT, at->line->number,
                "the table has no column for: count; written as ?");
}

bool annotate_take_layout(struct profile *profile, const struct layout *layout,
                          const struct cursor *at)
{
    struct listing *listing = annotate_listing(profile);
    if (annotate_starts_another(listing, SECTION_FUNCTIONS))
        return false;
    struct section table = {.kind = SECTION_FUNCTIONS,
                            .has_header = layout->has_titles && at->line < layout->first_row};
    table.columns = arena_array(listing->arena, MOST_FIELDS, sizeof *table.columns);
    for (size_t i = 0; i < layout->titles.fields.count; i++)
        if (layout->roles[i] == ROLE_COST)
            table.columns[table.column_count++].name =
                event_of(layout->titles.rules[i], layout_title(layout, i));
    if (table.column_count == 0)
        add_absent_counts(listing, layout, at, &table);
    annotate_add_section(listing, table, at);
    listing->costs = costs_of(layout);
    return true;
}

/* Of the event that its title names, else of the count before it, unless it starts the table. */
static size_t owner_of_share(const struct layout *layout, size_t column, size_t counts_before)
{
    struct span title = layout_title(layout, column);
    if (!layout_has(layout, ROLE_COST))
        return 0;
    for (size_t i = 0, count = 0; i < column; i++) {
        const struct title_rule *rule = layout->titles.rules[i];
        if (layout->roles[i] == ROLE_COST && rule && rule->strength != TITLE_OF_RUN &&
            title_has(title, rule->words))
            return count;
        count += layout->roles[i] == ROLE_COST;
    }
    return counts_before - (layout_column(layout, ROLE_PERCENT) > layout_column(layout, ROLE_COST));
}

/* The profiler's dot is a count of nothing. So is an author's blank or dash, but not for the
 * first event, which every function that is listed has. */
static struct figure count_of(struct figure value, const struct field *cell, bool is_first)
{
    if (value.state != FIGURE_ABSENT)
        return value.decimals ? figure_unknown(0) : value;
    return is_first && !(cell && span_is(cell->text, ".")) ? figure_unknown(0) : value;
}

void annotate_take_row(struct profile *profile, const struct layout *layout, const struct row *row,
                       const struct cursor *at)
{
    struct listing *listing = profile->body;
    struct cells cells = {.style = row->fields.style & ~(unsigned)FIGURE_GROUPED};
    size_t count = layout->titles.fields.count;
    if (!layout_has(layout, ROLE_COST))
        cells.costs[cells.count++].count = figure_unknown(0);
    for (size_t i = 0; i < count; i++) {
        struct figure value = layout_value(layout, row, i), percent = {0};
        size_t owner =
            layout->roles[i] == ROLE_PERCENT ? owner_of_share(layout, i, cells.count) : cells.count;
        if (layout->roles[i] == ROLE_COST) {
            cells.costs[cells.count].count = count_of(value, row->cells[i], cells.count == 0);
            cells.count++;
            if (row->cells[i] && cell_has_share(&row->cells[i]->cell))
                percent = row->cells[i]->cell.second;
        }
        percent = layout->roles[i] == ROLE_PERCENT ? value : percent;
        if (!figure_known(percent) || share_is_shown(cells.costs[owner].percent))
            continue;
        cells.costs[owner].percent = (struct share){percent, percent.units < 0};
        cells.costs[owner].percent.value.units *= percent.units < 0 ? -1 : 1;
        cells.has_percent = true;
    }
    listing->item_start = position_of(at);
    struct span text = row->name;
    if (row->file.length)
        text = span_of(arena_format(listing->arena, "%.*s:%.*s", (int)row->file.length,
                                    row->file.text, (int)text.length, text.text));
    annotate_add_row(listing, (struct listing_row){.text = text, .has_border = true}, &cells, at);
}

bool annotate_take_total(struct profile *profile, const struct layout *layout,
                         const struct row *row, const struct cursor *at)
{
    struct listing *listing = profile->body;
    if (!title_has(row->name, annotate_schema.own_total) || listing->sections.count > 1)
        return false;
    struct row totals = *row;
    totals.name = SPAN("PROGRAM TOTALS");
    struct section table = annotate_open_late_totals(listing);
    annotate_take_row(profile, layout, &totals, at);
    LAST(LAST(listing->sections).rows).has_border = false;
    PUSH(listing->arena, listing->sections, table);
    return true;
}
