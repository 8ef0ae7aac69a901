/*
 * Finds each flat row's function in the call graph. A flat row has no tag, names repeat, and a cut
 * name's start is often ambiguous, so the calls and the time take part.
 */
#include "gprof/report.h"

enum {
    MOST_CANDIDATES = 256 /* for one cut name */
};

/* What must agree, in the order in which it is tried. */
enum likeness {
    EXACT_NAME = 1,
    LETTERS = 2,
    CALLS = 4,
    SELF = 8,
};

struct linker {
    struct report *report;
    struct map first; /* the first function without a row, for each key */
    uint32_t *next;
    bool *has_namesake; /* that another row has taken */
    size_t unlinked;
};

static uint64_t key_of(unsigned likeness, struct span name, struct figure calls, struct figure self)
{
    uint64_t key = likeness & EXACT_NAME ? span_hash(name, 0)
                   : likeness & LETTERS  ? symbol_hash_letters(name)
                                         : 0;
    key = map_key(key, likeness & CALLS ? (uint64_t)calls.units : 0);
    return map_key(key, likeness & SELF ? (uint64_t)self.units : 0);
}

static void gather_functions(struct linker *linker, unsigned likeness)
{
    struct report *report = linker->report;
    map_release(report->arena, &linker->first);
    map_reserve(report->arena, &linker->first, linker->unlinked);
    for (uint32_t i = (uint32_t)report->functions.count; i-- > 0;) {
        const struct function *function = &report->functions.items[i];
        const struct graph_line *primary = gprof_primary(report, i), none = {0};
        if (i >= AHEAD) {
            __builtin_prefetch(function[-AHEAD].name.text);
            __builtin_prefetch(function[-AHEAD].primary);
        }
        if (function->row != NONE || function->is_whole || (!primary && (likeness & CALLS)))
            continue;
        primary = primary ? primary : &none;
        uint32_t *first = map_slot(report->arena, &linker->first,
                                   key_of(likeness, function->name, primary->count, primary->self));
        linker->next[i] = *first;
        *first = i;
    }
}

static void attach(struct linker *linker, struct flat_row *row, uint32_t index)
{
    struct report *report = linker->report;
    report->functions.items[index].row = (uint32_t)(row - report->rows.items);
    row->function = index;
    linker->unlinked--;
}

static void link_by_name(struct linker *linker, struct flat_row *row, unsigned likeness)
{
    struct report *report = linker->report;
    uint64_t key = key_of(likeness, row->name, row->calls, row->self);
    uint32_t index = map_get(&linker->first, key);
    if (index == NONE)
        return;
    struct function *function = &report->functions.items[index];
    uint32_t next = linker->next[index];
    if (function->row != NONE || (next != NONE && !(likeness & SELF)) ||
        !((likeness & EXACT_NAME) || gprof_unify(report, function, row->name, row->line)))
        return;
    attach(linker, row, index);
    row->has_namesake = next != NONE || linker->has_namesake[index];
    if (next != NONE) {
        *map_slot(report->arena, &linker->first, key) = next;
        linker->has_namesake[next] = true;
    }
}

static bool total_fits(const struct report *report, const struct flat_row *row, uint32_t function)
{
    const struct graph_line *primary = gprof_primary(report, function);
    if (!report->unit || !figure_known(row->total_per_call))
        return true;
    double scale = figure_value(row->calls) * report->unit->seconds;
    double excess = figure_value(row->total_per_call) * scale - figure_value(primary->self) -
                    figure_value(primary->children);
    return MAX(excess, -excess) <= 0.0101 + 0.0051 * scale;
}

static void link_remnant(struct linker *linker, struct flat_row *row, unsigned likeness)
{
    struct report *report = linker->report;
    uint32_t best = NONE,
             index = map_get(&linker->first, key_of(likeness, row->name, row->calls, row->self));
    size_t matches = 0;
    for (unsigned tried = 0; index != NONE && tried < MOST_CANDIDATES;
         tried++, index = linker->next[index]) {
        struct function *function = &report->functions.items[index];
        if (function->row != NONE)
            continue;
        if (gprof_claim_tail(report, function, row->name, row->stray, row->line)) {
            attach(linker, row, index);
            return;
        }
        if (!total_fits(report, row, index) || !(symbol_is_remnant(row->name, function->name) ||
                                                 symbol_is_remnant(function->name, row->name)))
            continue;
        if (matches++ == 0 || gprof_index_rank(report, function) <
                                  gprof_index_rank(report, &report->functions.items[best]))
            best = index;
    }
    if (best == NONE || (matches > 1 && !report->has_index) ||
        !gprof_unify(report, &report->functions.items[best], row->name, row->line))
        return;
    attach(linker, row, best);
    row->has_namesake = matches > 1;
}

static void fetch_ahead(const struct linker *linker, const struct flat_row *row, unsigned likeness)
{
    const struct report *report = linker->report;
    if ((size_t)(row - report->rows.items) + AHEAD >= report->rows.count)
        return;
    row += AHEAD;
    map_prefetch(&linker->first, key_of(likeness, row->name, row->calls, row->self));
}

void gprof_link_rows(struct report *report)
{
    static const unsigned passes[] = {EXACT_NAME | CALLS | SELF,
                                      LETTERS | CALLS | SELF,
                                      LETTERS | CALLS,
                                      CALLS | SELF,
                                      CALLS,
                                      LETTERS};
    if (report->functions.count == 0)
        return;
    struct linker linker = {.report = report, .unlinked = report->rows.count};
    linker.next = arena_array(report->arena, report->functions.count, sizeof *linker.next);
    linker.has_namesake = arena_array(report->arena, report->functions.count, sizeof(bool));
    FOR_EACH (struct flat_row, row, report->rows) {
        uint32_t index = row->tag ? map_get(&report->by_tag, row->tag) : NONE;
        struct function *function = gprof_function(report, index);
        if (function && function->row == NONE && !function->is_whole &&
            gprof_unify(report, function, row->name, row->line))
            attach(&linker, row, index);
    }
    for (size_t pass = 0; pass < COUNT_OF(passes) && linker.unlinked; pass++) {
        gather_functions(&linker, passes[pass]);
        FOR_EACH (struct flat_row, row, report->rows) {
            if (pass == 0)
                fetch_ahead(&linker, row, passes[pass]);
            if (row->function == NONE)
                (passes[pass] & (EXACT_NAME | LETTERS) ? link_by_name : link_remnant)(&linker, row,
                                                                                      passes[pass]);
        }
    }
    map_release(report->arena, &linker.first);
}
