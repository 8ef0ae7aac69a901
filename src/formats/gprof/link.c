/*
 * Finds each flat row's function in the call graph. A flat row has no tag, names repeat, and a cut
 * name's start is often ambiguous, so the calls and the time take part.
 */
#include "formats/gprof/report.h"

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

/* Kept apart from the functions, which are too large to stay in the cache. */
struct candidate {
    uint32_t next; /* with the same key */
    bool is_taken;
    bool has_namesake; /* that another row has taken */
};

struct linker {
    struct report *report;
    struct map first; /* the first function without a row, for each key */
    struct candidate *candidates;
    uint64_t *keys; /* made in a walk of their own, so that the map can be fetched ahead */
    size_t unlinked;
};

static uint64_t hash_name(unsigned likeness, struct span name)
{
    return likeness & EXACT_NAME ? span_hash(name, 0)
           : likeness & LETTERS  ? symbol_hash_letters(name)
                                 : 0;
}

static uint64_t key_of(unsigned likeness, uint64_t name, struct figure calls, struct figure self)
{
    uint64_t key = map_key(name, likeness & CALLS ? (uint64_t)calls.units : 0);
    return map_key(key, likeness & SELF ? (uint64_t)self.units : 0);
}

static void gather_functions(struct linker *linker, unsigned likeness)
{
    struct report *report = linker->report;
    bool has_hashes = (likeness & EXACT_NAME) && !report->has_renames;
    for (size_t i = 0; i < report->functions.count; i++) {
        const struct function *function = &report->functions.items[i];
        const struct graph_line none = {0},
                                *primary = function->primary ? function->primary : &none;
        if (i + AHEAD < report->functions.count)
            FETCH_AHEAD(function[AHEAD].primary);
        if (function->row == NONE)
            linker->keys[i] = key_of(
                likeness, has_hashes ? function->first_hash : hash_name(likeness, function->name),
                primary->count, primary->self);
    }
    map_release(report->arena, &linker->first);
    map_reserve(report->arena, &linker->first, linker->unlinked);
    for (uint32_t i = (uint32_t)report->functions.count; i-- > 0;) {
        const struct function *function = &report->functions.items[i];
        if (i >= AHEAD)
            map_prefetch(&linker->first, linker->keys[i - AHEAD]);
        if (function->row != NONE || function->is_whole ||
            (!function->primary && (likeness & CALLS)))
            continue;
        uint32_t *first = map_slot(report->arena, &linker->first, linker->keys[i]);
        linker->candidates[i].next = *first;
        *first = i;
    }
}

static void attach(struct linker *linker, struct flat_row *row, uint32_t index)
{
    struct report *report = linker->report;
    report->functions.items[index].row = (uint32_t)(row - report->rows.items);
    row->function = index;
    linker->candidates[index].is_taken = true;
    linker->unlinked--;
}

static void link_by_name(struct linker *linker, struct flat_row *row, uint64_t key,
                         unsigned likeness)
{
    struct report *report = linker->report;
    uint32_t index = map_get(&linker->first, key);
    if (index == NONE)
        return;
    struct candidate candidate = linker->candidates[index];
    /* With no tag after it, a name that the grammar would cut is known only by its calls. */
    if (!(likeness & CALLS) && !symbol_is_whole(gprof_function(report, index)->name))
        return;
    if (candidate.is_taken || (candidate.next != NONE && !(likeness & SELF)) ||
        !((likeness & EXACT_NAME) ||
          gprof_unify(report, gprof_function(report, index), row->name, row->line)))
        return;
    attach(linker, row, index);
    row->has_namesake = candidate.next != NONE || candidate.has_namesake;
    if (candidate.next != NONE) {
        *map_slot(report->arena, &linker->first, key) = candidate.next;
        linker->candidates[candidate.next].has_namesake = true;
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
    return MAX(excess, -excess) <= 0.0101 + GPROF_SLACK * scale;
}

static void link_remnant(struct linker *linker, struct flat_row *row, uint64_t key)
{
    struct report *report = linker->report;
    uint32_t best = NONE, index = map_get(&linker->first, key);
    size_t matches = 0;
    for (unsigned tried = 0; index != NONE && tried < MOST_CANDIDATES;
         tried++, index = linker->candidates[index].next) {
        struct function *function = &report->functions.items[index];
        if (function->row != NONE)
            continue;
        if (gprof_claim_tail(report, function, row->name, row->next_entry, row->line)) {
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

static void link_rows(struct linker *linker, unsigned likeness)
{
    struct flat_row *rows = linker->report->rows.items;
    size_t count = linker->report->rows.count;
    for (size_t i = 0; i < count; i++)
        if (rows[i].function == NONE)
            linker->keys[i] =
                key_of(likeness, hash_name(likeness, rows[i].name), rows[i].calls, rows[i].self);
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            map_prefetch(&linker->first, linker->keys[i + AHEAD]);
        if (rows[i].function != NONE)
            continue;
        if (likeness & (EXACT_NAME | LETTERS))
            link_by_name(linker, &rows[i], linker->keys[i], likeness);
        else
            link_remnant(linker, &rows[i], linker->keys[i]);
    }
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
    linker.candidates =
        arena_array(report->arena, report->functions.count, sizeof *linker.candidates);
    linker.keys = arena_array(report->arena, MAX(report->functions.count, report->rows.count),
                              sizeof *linker.keys);
    FOR_EACH (struct flat_row, row, report->rows) {
        uint32_t index = row->tag ? map_get(&report->by_tag, row->tag) : NONE;
        struct function *function = gprof_function(report, index);
        if (function && function->row == NONE && !function->is_whole &&
            gprof_unify(report, function, row->name, row->line))
            attach(&linker, row, index);
    }
    for (size_t pass = 0; pass < COUNT_OF(passes) && linker.unlinked; pass++) {
        gather_functions(&linker, passes[pass]);
        link_rows(&linker, passes[pass]);
    }
    map_release(report->arena, &linker.first);
}
