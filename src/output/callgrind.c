/*
 * The callgrind data format, in the subset that KCachegrind, callgrind_annotate, gprof2dot and
 * speedscope all read alike. docs/records.md gives the reasons.
 */
#include "base/map.h"
#include "output/graph.h"
#include "output/writers.h"

struct writer {
    const struct graph *graph;
    struct sink *sink;
    struct map objects, files, functions; /* the ids that are defined */
    bool has_objects;
};

/* Readers reject a tab, a trailing space and an empty name. */
static void write_name(struct sink *sink, const char *name, char space)
{
    struct span text = span_trim(span_of(name ? name : ""));
    if (!text.length)
        text = SPAN("???");
    for (size_t i = 0; i < text.length; i++)
        sink_byte(sink, (char)((unsigned char)text.text[i] <= ' ' ? space : text.text[i]));
}

/* Writes "fn=(7) name" the first time, and "fn=(7)" after that. */
static void write_id(struct writer *writer, const char *field, struct map *ids, uint64_t key,
                     const char *name)
{
    uint32_t *id = map_slot(writer->graph->arena, ids, key);
    bool is_new = *id == NONE;
    if (is_new)
        *id = (uint32_t)ids->count;
    sink_text(writer->sink, field);
    sink_text(writer->sink, "=(");
    sink_integer(writer->sink, *id);
    sink_text(writer->sink, is_new ? ") " : ")");
    if (is_new)
        write_name(writer->sink, name, ' ');
    sink_byte(writer->sink, '\n');
}

static void write_path(struct writer *writer, const char *field, struct map *ids, const char *path)
{
    path = path ? path : "???";
    write_id(writer, field, ids, span_hash(span_of(path), 0), path);
}

/* Makes a function the current one, or the callee of the next call. */
static void write_function(struct writer *writer, uint32_t index, bool is_callee)
{
    const struct profmend_function *shown = &writer->graph->records->functions.items[index].shown;
    if (writer->has_objects)
        write_path(writer, is_callee ? "cob" : "ob", &writer->objects, shown->object);
    write_path(writer, is_callee ? "cfi" : "fl", &writer->files, shown->file);
    write_id(writer, is_callee ? "cfn" : "fn", &writer->functions, map_key(index, 1),
             writer->graph->nodes[index].name);
}

static void write_costs(struct writer *writer, const char *opening, const int64_t *costs)
{
    sink_text(writer->sink, opening);
    for (size_t i = 0; i < writer->graph->columns; i++) {
        sink_byte(writer->sink, ' ');
        sink_integer(writer->sink, costs ? costs[i] : 0);
    }
    sink_byte(writer->sink, '\n');
}

static void write_call(struct writer *writer, const struct call *call)
{
    write_function(writer, call->callee, true);
    sink_text(writer->sink, "calls=");
    sink_integer(writer->sink, call->count);
    sink_text(writer->sink, " 0\n");
    write_costs(writer, "0", call->costs);
}

static void write_owner(struct writer *writer, uint32_t owner)
{
    const struct graph *graph = writer->graph;
    sink_byte(writer->sink, '\n');
    write_function(writer, owner, false);
    for (uint32_t part = owner; part != NONE; part = graph->nodes[part].next_part) {
        if (part != owner)
            write_path(writer, "fi", &writer->files,
                       graph->records->functions.items[part].shown.file);
        write_costs(writer, "0", graph->nodes[part].own);
        for (uint32_t i = graph->nodes[part].first_call; i != NONE; i = graph->calls[i].next)
            write_call(writer, &graph->calls[i]);
    }
}

static bool has_root(const struct graph *graph)
{
    bool *is_called = arena_array(graph->arena, graph->node_count, sizeof *is_called);
    for (size_t i = 0; i < graph->node_count; i++)
        is_called[graph->nodes[i].owner] |= graph->nodes[i].is_called;
    for (size_t i = 0; i < graph->node_count; i++)
        if (graph->nodes[i].owner == i && !is_called[i])
            return true;
    return false;
}

/* The function that spends most beyond what its callers pay: the way into the graph. */
static uint32_t find_entrance(const struct graph *graph)
{
    double *unpaid = arena_array(graph->arena, graph->node_count, sizeof *unpaid);
    for (size_t i = 0; i < graph->node_count; i++) {
        const struct node *node = &graph->nodes[i];
        unpaid[node->owner] += (double)node->own[0];
        for (uint32_t call = node->first_call; call != NONE; call = graph->calls[call].next) {
            unpaid[node->owner] += (double)graph->calls[call].costs[0];
            unpaid[graph->calls[call].callee] -= (double)graph->calls[call].costs[0];
        }
    }
    uint32_t best = graph->nodes[0].owner;
    for (uint32_t i = 0; i < graph->node_count; i++)
        if (graph->nodes[i].owner == i && unpaid[i] > unpaid[best])
            best = i;
    return best;
}

/* speedscope shows nothing if every function has a caller, as in an excerpt of a cycle. */
static void write_root(struct writer *writer)
{
    const struct graph *graph = writer->graph;
    sink_byte(writer->sink, '\n');
    if (writer->has_objects)
        write_path(writer, "ob", &writer->objects, NULL);
    write_path(writer, "fl", &writer->files, NULL);
    write_id(writer, "fn", &writer->functions, map_key(NONE, 1), "(unknown caller)");
    write_costs(writer, "0", NULL);
    write_call(writer, &(struct call){graph->sums, 1, find_entrance(graph), NONE});
}

static void write_header(struct writer *writer)
{
    const struct profmend_profile *records = writer->graph->records;
    struct sink *sink = writer->sink;
    sink_text(sink, "# callgrind format\nversion: 1\ncreator: profmend\ncmd: ");
    write_name(sink, records->command, ' ');
    sink_text(sink, "\npositions: line\nevents:");
    for (size_t column = 0; column < writer->graph->columns; column++) {
        size_t i = writer->graph->events[column];
        sink_byte(sink, ' ');
        if (records->whole_event) {
            sink_text(sink, records->whole_event);
        } else if (i < records->events.count) {
            write_name(sink, records->events.items[i], '_');
        } else {
            sink_text(sink, "Unknown");
            sink_integer(sink, (int64_t)i + 1);
        }
    }
    sink_byte(sink, '\n');
    write_costs(writer, "summary:", writer->graph->totals);
}

static void warn_once(struct journal *journal, enum code code, size_t profile, size_t line)
{
    FOR_EACH (const struct journal_entry, entry, journal->entries)
        if (entry->code == code)
            return;
    size_t previous = journal->profile;
    journal->profile = profile;
    journal_add(journal, code, line);
    journal->profile = previous;
}

static bool has_known_cost(const struct profmend_profile *records)
{
    FOR_EACH (const struct function_record, function, records->functions)
        if (function->shown.self.known || function->shown.inclusive.known)
            return true;
    return false;
}

static void warn_of_doubts(const struct mended *mended, const struct graph *graph)
{
    const struct profmend_summary *first = &mended->profiles.items[0]->records->summary;
    if (strcmp(first->costs, "unknown") == 0)
        warn_once(mended->journal, CODE_COSTS_UNKNOWN, 0, first->first_line);
    if (!has_known_cost(graph->records))
        warn_once(mended->journal, CODE_COSTS_ABSENT, 0, first->first_line);
    if (graph->columns < graph->records->columns)
        warn_once(mended->journal, CODE_EVENT_LEFT_OUT, 0, first->first_line);
    if (mended->profiles.count > 1)
        warn_once(mended->journal, CODE_FIRST_ONLY, 1,
                  mended->profiles.items[1]->records->summary.first_line);
}

const char *output_callgrind(const struct mended *mended, struct sink *sink)
{
    if (!mended->profiles.count)
        return NULL;
    struct graph graph = graph_build(mended->arena, mended->profiles.items[0]->records);
    if (graph.refusal)
        return graph.refusal;
    warn_of_doubts(mended, &graph);

    struct writer writer = {.graph = &graph, .sink = sink};
    FOR_EACH (const struct function_record, function, graph.records->functions)
        writer.has_objects |= function->shown.object != NULL;
    write_header(&writer);
    for (uint32_t i = 0; i < graph.node_count && !sink->failed; i++)
        if (graph.nodes[i].owner == i)
            write_owner(&writer, i);
    if (!has_root(&graph))
        write_root(&writer);
    write_costs(&writer, "\ntotals:", graph.sums);
    return NULL;
}
