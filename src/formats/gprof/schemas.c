/* gprof's three kinds of row as data, and the flat profile as people retype it. */
#include "formats/gprof/items.h"
#include "table/names.h"

static const struct column flat_columns[] = {
    {ROLE_PERCENT, .decimals = 2, .end = 48},
    {ROLE_CUMULATIVE, .decimals = 2, .end = 38},
    {ROLE_COST, .decimals = 2, .end = 29},
    {ROLE_CALLS, .decimals = 0, .end = 20, .may_be_blank = true},
    {ROLE_COST_PER_CALL, .decimals = 2, .end = 11, .may_be_blank = true},
    {ROLE_TOTAL_PER_CALL, .decimals = 2, .end = 2, .may_be_blank = true},
};

/* A graph line's counts can be pairs, and are read apart from these. */
static const struct column primary_columns[] = {
    {ROLE_PERCENT, .decimals = 1, .end = 33},
    {ROLE_COST, .decimals = 2, .end = 25},
    {ROLE_CHILDREN, .decimals = 2, .end = 17},
};

static const struct column arc_columns[] = {
    {ROLE_COST, .decimals = 2, .end = 29},
    {ROLE_CHILDREN, .decimals = 2, .end = 21},
};

static const struct title_rule flat_titles[] = {
    {"with children|and children|plus children|incl* children|called by|called from|call "
     "site*|saved|% of calls|% of parent",
     ROLE_OTHER, TITLE_PLAIN},
    {"excl* children|without children|w o children|no children", ROLE_COST, TITLE_PLAIN},
    /* strace, cProfile, perf, pprof and oprofile, and gprof's own call graph */
    {"syscall|errors|ncalls|tottime|cumtime|overhead|flat|image|children|descend*|hijos|filhos|"
     "enfants",
     ROLE_RIVAL, TITLE_PLAIN},
    /* ltrace, line_profiler, dprofpp, VTune, PyTorch, XHProf and Octave */
    {"usecs call|line contents|exclsec|spin time|cpu time avg|iwall|attr", ROLE_RIVAL, TITLE_PLAIN},
    {"max", ROLE_RIVAL, TITLE_ALONE}, /* nvprof's slowest call */
    {"% cum*|percent* "
     "cum*|incl*|rank|file|module|library|note*|comment*|remark*|speedup|change|delta|diff*",
     ROLE_OTHER, TITLE_PLAIN},
    {"total / call*|total per call|total / llamada|total / chamada", ROLE_TOTAL_PER_CALL,
     TITLE_PLAIN},
    {"self call|ms call|us call|ns call|s call|ts call|ks call", ROLE_COST_PER_CALL, TITLE_OWN},
    {"/ call|per call|time call|sec* call|s / calls|ms / calls|us / calls|ns / calls|"
     "por chamada|por llamada|pro aufruf|par appel|/ chamada|/ llamada|/ aufruf|/ appel",
     ROLE_COST_PER_CALL, TITLE_PLAIN},
    {"%|percent*|pct|share|占比|百分比|割合|비율|Доля", ROLE_PERCENT, TITLE_PLAIN},
    {"cumulative sec*", ROLE_CUMULATIVE, TITLE_OWN},
    {"cum*|acumulad*|kumul*", ROLE_CUMULATIVE, TITLE_PLAIN},
    {"call count|call number", ROLE_CALLS, TITLE_PLAIN},
    {"调用 次数|調用 次數|呼叫 次數|呼 回数|호출 횟수", ROLE_CALLS, TITLE_PLAIN},
    {"Вызовы|Вызовов|Число вызовов|Количество вызовов|Кол вызовов", ROLE_CALLS, TITLE_PLAIN},
    {"function call", ROLE_NAME, TITLE_TELLING},
    {"call|calls|called|invocations", ROLE_CALLS, TITLE_PLAIN},
    {"self seconds", ROLE_COST, TITLE_OWN},
    {"self|own|excl*|propio|propios|próprio|próprios|propre|eigenzeit", ROLE_COST, TITLE_PLAIN},
    {"total", ROLE_OTHER, TITLE_PLAIN},
    {"func*|routine|subroutine|procedure|" TITLES_OF_NAMES, ROLE_NAME, TITLE_TELLING},
    {"description|purpose", ROLE_OTHER, TITLE_PLAIN},
    {"name|method|symbol|nombre|nome|nom", ROLE_NAME, TITLE_PLAIN},
    {TITLES_OF_RUNS, ROLE_COST, TITLE_OF_RUN},
    {"time|sec|secs|seconds|tempo s|tiempo s|temps s|zeit s", ROLE_COST, TITLE_WEAK},
    {"count|ncall|numcalls|callcount|freq|frequency|times|invoked|executions|llamadas|chamadas|"
     "appels|aufrufe|chiamate",
     ROLE_CALLS, TITLE_WEAK},
    {"hotspot*|hot spot*|kernel", ROLE_NAME, TITLE_WEAK},
    {TITLES_OF_VARIANTS, ROLE_OTHER, TITLE_WEAK},
};

static bool is_graph_line(const struct line *line)
{
    struct cursor at = cursor_at(line, line);
    struct item item;
    enum item_kind kind = gprof_item(&at, &item);
    return kind == ITEM_SPONTANEOUS || kind == ITEM_GRAPH_HEADER ||
           ((kind == ITEM_PRIMARY || kind == ITEM_ARC) &&
            (item.tag || item.run.cells[item.run.count - 1].joiner == '/') &&
            gprof_tag_follows(at));
}

const struct schema gprof_flat_schema = {flat_columns,
                                         COUNT_OF(flat_columns),
                                         flat_titles,
                                         COUNT_OF(flat_titles),
                                         .profilers = "gprof|gmon|flat profile|-pg",
                                         .is_other_table = is_graph_line};
const struct schema gprof_primary_schema = {primary_columns,
                                            .column_count = COUNT_OF(primary_columns)};
const struct schema gprof_arc_schema = {arc_columns, .column_count = COUNT_OF(arc_columns)};

bool gprof_take_layout(struct profile *profile, const struct layout *layout,
                       const struct cursor *at)
{
    struct report *report = gprof_report(profile);
    if (report->rows.count || !gprof_enter_flat(report, at))
        return false;
    size_t own = layout_column(layout, ROLE_COST_PER_CALL);
    report->has_own_per_call = title_is_own(layout_title(layout, own));
    report->unit =
        gprof_unit_of(layout_title(layout, MIN(own, layout_column(layout, ROLE_TOTAL_PER_CALL))));
    return true;
}

void gprof_take_row(struct profile *profile, const struct layout *layout, const struct row *row,
                    const struct cursor *at)
{
    struct report *report = profile->body;
    struct figure values[VALUE_ROLES];
    if (!gprof_may_be_name(row->name)) {
        journal_drop_row(profile->journal, at->line->number, span_trim(cursor_rest(at)));
        return;
    }
    bool has_calls =
        layout_value(layout, row, layout_column(layout, ROLE_CALLS)).state != FIGURE_ABSENT;
    for (size_t i = 0; i < COUNT_OF(flat_columns); i++) {
        enum role role = flat_columns[i].role;
        size_t column = layout_column(layout, role);
        values[role] = layout_value(layout, row, column);
        if (values[role].state == FIGURE_ABSENT && (has_calls || !flat_columns[i].may_be_blank))
            values[role] = figure_unknown(2);
        const struct field *field = column < MOST_FIELDS ? row->cells[column] : NULL;
        if (field && (field->cell.is_masked || field->kind == FIELD_TEXT))
            report->lost_roles |= 1U << role;
        /* A time per call that names its own unit comes in seconds. */
        if (role > ROLE_CALLS && field && field->unit.length)
            report->unit = gprof_unit_of(SPAN("s"));
    }
    size_t cost = layout_column(layout, ROLE_COST);
    if (!layout_has(layout, ROLE_PERCENT) &&
        (layout->has_shares_in_costs || span_find_byte(layout_title(layout, cost), '%')) &&
        row->cells[cost] && cell_has_share(&row->cells[cost]->cell))
        values[ROLE_PERCENT] = row->cells[cost]->cell.second;
    journal_styles(profile->journal, at->line->number, row->fields.style);
    struct name name = {.arena = report->arena, .copy = &report->name};
    for (struct span rest = row->name, word; (word = span_next_word(&rest)).length;)
        name_add(&name, word, ' ');
    gprof_add_flat_row(report, values,
                       (struct flat_row){.name = name_finish(&name), .has_border = true}, at);
}
