/* Drops a profile whose rows all occur in another: a quoted reply, a summary, a side of a diff. */
#include "base/map.h"
#include "pipeline/document.h"
#include "symbol/forms.h"
#include "table/captions.h"
#include "table/titles.h"

enum {
    MOST_POSTED = 32,      /* profiles in a thread; a log of more has no quotations or summaries */
    LONGEST_QUOTED = 2000, /* lines */
    FARTHEST_ATTRIBUTION = 12, /* lines above a quoted report */
    LONGEST_ATTRIBUTION = 200, /* bytes */
    SHORTEST_CUT = 20,         /* bytes of a name that a quotation keeps, at least */
};

struct candidate {
    struct finding *finding;
    struct fingerprints rows;
    size_t facts, costly_rows; /* the first counts its own fingerprints */
    uint32_t order;
};

static bool is_fragment(const struct finding *finding)
{
    return finding->is_copy || !finding->profile.has_heading;
}

static bool is_attribution(struct span text)
{
    if (text.length > LONGEST_ATTRIBUTION)
        return false;
    bool is_authors = span_find(text, " wrote:") || span_find(text, " said:");
    return (is_authors && !title_has(text, "i|you|we")) || span_starts(text, "Quote") ||
           title_has(
               text,
               "originally posted|original message|forwarded message|schrieb|a écrit|escribió");
}

/* A forum's quotation has no marks, but a line such as "Ida wrote:" above it. */
static bool is_attributed(const struct profile *profile)
{
    return lines_find_above(profile->lines, profile->first, FARTHEST_ATTRIBUTION, is_attribution)
        .length;
}

static bool may_be_copy(const struct findings *findings, const struct finding *finding)
{
    return is_fragment(finding) ||
           (findings->count <= MOST_POSTED &&
            finding->profile.last - finding->profile.first <= LONGEST_QUOTED);
}

/*
 * Exact counts can stay the same from "Before:" to "After:". A second pass has no such headings,
 * so they count only for a profile that is written after a separator, which then speaks for them.
 */
static bool is_own_run(const struct profile *profile, const struct profile *original)
{
    bool follows_separator = profile->is_announced && !profile->sibling;
    bool gets_separator =
        profile->format == original->format && !profile->format->stands_apart(profile, original);
    return follows_separator ||
           (gets_separator &&
            captions_name_two_runs(profile->lines, original->first, profile->first));
}

/* Two whole reports of a short run can well be the same, so it takes more than their rows. */
static bool is_copy_of(const struct candidate *copy, const struct candidate *original)
{
    const struct profile *profile = &copy->finding->profile;
    /* Runs that shared one table's titles may well agree in a row. */
    if (profile->is_retyped && profile->first_line == original->finding->profile.first_line &&
        original->finding->profile.is_retyped)
        return false;
    if (is_own_run(profile, &original->finding->profile))
        return false;
    bool is_later = copy->order > original->order;
    bool is_summary = profile->is_retyped && !original->finding->profile.is_retyped;
    /* Without the first side of a table of two runs, the second would stand before it. */
    if (is_fragment(copy->finding))
        return is_later || !is_summary || !text_follows_side_label(profile);
    bool is_excerpt =
        copy->costly_rows && copy->costly_rows < original->costly_rows && original->costly_rows > 2;
    return is_summary ? copy->costly_rows > 1 : is_later && (is_excerpt || is_attributed(profile));
}

static bool is_original(const struct finding *finding)
{
    return !is_fragment(finding) && !finding->profile.is_retyped;
}

static int originals_first(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    if (is_original(a->finding) != is_original(b->finding))
        return is_original(a->finding) ? -1 : 1;
    if (a->facts != b->facts)
        return COMPARE(b->facts, a->facts);
    if (is_fragment(a->finding) != is_fragment(b->finding))
        return is_fragment(a->finding) ? 1 : -1;
    return COMPARE(a->order, b->order);
}

static struct candidate candidate_of(const struct findings *findings, size_t index)
{
    struct finding *finding = findings->items[index];
    struct candidate candidate = {finding, .order = (uint32_t)index};
    finding->profile.format->fingerprint(&finding->profile, &candidate.rows);
    FOR_EACH (const struct fingerprint, row, candidate.rows) {
        candidate.facts += !row->is_abridged;
        candidate.costly_rows +=
            row->has_cost && (row == candidate.rows.items || row->name.text != row[-1].name.text);
    }
    return candidate;
}

static uint64_t key_of(const struct fingerprint *row)
{
    uint64_t forms[SHORT_FORMS];
    bool is_short = row->has_cost && symbol_short_forms(row->name, forms);
    return map_key(row->facts, is_short ? forms[0] : symbol_hash_letters(row->name));
}

/* A mailer or a preview may cut a name anywhere. */
static uint64_t key_of_start(const struct fingerprint *row)
{
    return row->is_telling && row->name.length >= SHORTEST_CUT
               ? map_key(row->facts, ~span_hash(span_first(row->name, SHORTEST_CUT), 0))
               : key_of(row);
}

/* `owners` has each row alone, with the first profile to hold it, and paired with every holder. */
static uint32_t owner_of(const struct map *owners, const struct fingerprints *rows)
{
    uint32_t owner = rows->count ? MIN(map_get(owners, key_of(rows->items)),
                                       map_get(owners, key_of_start(rows->items)))
                                 : NONE;
    FOR_EACH (const struct fingerprint, row, *rows)
        if (owner == NONE ||
            (!row->is_abridged && map_get(owners, map_key(key_of(row), owner)) == NONE &&
             map_get(owners, map_key(key_of_start(row), owner)) == NONE))
            return NONE;
    return owner;
}

static void hold_key(struct arena *arena, struct map *owners, uint64_t key, uint32_t owner)
{
    uint32_t *first = map_slot(arena, owners, key);
    *first = *first == NONE ? owner : *first;
    *map_slot(arena, owners, map_key(key, owner)) = 0;
}

/* Under its own name, and under the shorter ones that a reply may quote it by. */
static void hold(struct arena *arena, struct map *owners, const struct fingerprint *row,
                 uint32_t owner)
{
    uint64_t names[1 + SHORT_FORMS] = {symbol_hash_letters(row->name)};
    if (row->has_cost)
        symbol_short_forms(row->name, names + 1);
    for (size_t i = 0; i < (row->has_cost ? COUNT_OF(names) : 1); i++)
        hold_key(arena, owners, map_key(row->facts, names[i]), owner);
    if (row->is_telling)
        hold_key(arena, owners, key_of_start(row), owner);
}

void drop_duplicates(profmend_document *document)
{
    struct arena *arena = &document->arena;
    bool may_have_copy = false;
    FOR_EACH (struct finding *, finding, document->findings)
        may_have_copy |= may_be_copy(&document->findings, *finding);
    if (document->findings.count < 2 || !may_have_copy ||
        !journal_allows(&document->journal, CODE_DUPLICATE))
        return;
    VECTOR(struct candidate) candidates = {0};
    for (size_t i = 0; i < document->findings.count; i++)
        PUSH(arena, candidates, candidate_of(&document->findings, i));
    SORT(candidates, originals_first);
    struct map owners = {0};
    FOR_EACH (struct candidate, candidate, candidates) {
        struct finding *finding = candidate->finding;
        uint32_t owner =
            may_be_copy(&document->findings, finding) ? owner_of(&owners, &candidate->rows) : NONE;
        finding->is_left_out = owner != NONE && is_copy_of(candidate, &candidates.items[owner]);
        if (finding->is_left_out)
            journal_add(&document->journal, CODE_DUPLICATE, finding->profile.first_line)
                ->last_line = finding->profile.last_line;
        for (size_t i = 0; !finding->is_left_out && i < candidate->rows.count; i++)
            hold(arena, &owners, &candidate->rows.items[i],
                 (uint32_t)(candidate - candidates.items));
        RELEASE(arena, candidate->rows);
    }
    map_release(arena, &owners);
    RELEASE(arena, candidates);
}
