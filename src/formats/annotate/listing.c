/* Builds the listing: its sections, their columns and their rows. */
#include "formats/annotate/items.h"

struct listing *annotate_listing(struct profile *profile)
{
    struct listing *listing = profile->body;
    listing->profile = profile;
    listing->arena = profile->arena;
    listing->journal = profile->journal;
    return listing;
}

struct section *annotate_section(const struct listing *listing, enum section_kind kind)
{
    FOR_EACH (struct section, section, listing->sections)
        if (section->kind == kind)
            return section;
    return NULL;
}

const struct section *annotate_table(const struct listing *listing)
{
    const struct section *table = annotate_section(listing, SECTION_FUNCTIONS);
    return table ? table : annotate_section(listing, SECTION_BY_FUNCTION);
}

static const struct section *section_with_events(const struct listing *listing)
{
    for (size_t i = 0; i < MIN(listing->sections.count, 4); i++)
        if (section_has_events(&listing->sections.items[i]))
            return &listing->sections.items[i];
    /* A second run under one heading has the first one's events. */
    const struct listing *sibling =
        listing->profile->sibling ? listing->profile->sibling->body : NULL;
    const struct section *table = sibling ? annotate_section(sibling, SECTION_FUNCTIONS) : NULL;
    return table && section_has_events(table) && !annotate_caption_names_event(listing) ? table
                                                                                        : NULL;
}

size_t annotate_known_columns(const struct listing *listing)
{
    if (listing->sections.count && listing->sections.items->column_count)
        return listing->sections.items->column_count;
    struct span shown = annotate_setting(listing, "Events shown:");
    size_t count = 0;
    while (count <= MOST_COLUMNS && span_next_word(&shown).length)
        count++;
    return count <= MOST_COLUMNS ? count : 0;
}

void annotate_inherit_columns(struct listing *listing, struct section *section, size_t count)
{
    const struct section *other = section_with_events(listing);
    struct span shown = annotate_setting(listing, "Events shown:");
    bool is_alike =
        annotate_known_columns(listing) == count || (other && other->column_count == count);
    section->columns = arena_array(listing->arena, count, sizeof *section->columns);
    section->column_count = count;
    for (size_t i = 0; i < count && is_alike; i++) {
        struct span name =
            other && other->column_count == count ? other->columns[i].name : span_next_word(&shown);
        section->columns[i].name = name;
        if (!annotate_is_event(name)) {
            memset(section->columns, 0, count * sizeof *section->columns);
            break;
        }
    }
}

bool annotate_follows_perl_table(const struct listing *listing)
{
    return listing->profile->after_text && listing->layout != LAYOUT_PYTHON &&
           annotate_table(listing);
}

bool annotate_starts_another(const struct listing *listing, enum section_kind kind)
{
    /* Sections come in order, and only source has more than one. */
    return listing->kinds_seen >> (kind + (kind == SECTION_SOURCE)) != 0;
}

static uint8_t blanks_before(const struct listing *listing, const struct cursor *start)
{
    const struct profile *profile = listing->profile;
    if (!profile->last || start->line <= profile->last || profile->after_text)
        return profile->after_text;
    return (uint8_t)MIN(start->line - profile->last - 1, 3);
}

struct section *annotate_add_section(struct listing *listing, struct section section,
                                     const struct cursor *start)
{
    if (listing->sections.count)
        LAST(listing->sections).blanks_after = blanks_before(listing, start);
    section.line = start->line->number;
    listing->kinds_seen |= 1U << section.kind;
    PUSH(listing->arena, listing->sections, section);
    return &LAST(listing->sections);
}

struct section annotate_open_late_totals(struct listing *listing)
{
    struct section table = LAST(listing->sections);
    struct event_column *columns = arena_array(listing->arena, table.column_count, sizeof *columns);
    memcpy(columns, table.columns, table.column_count * sizeof *columns);
    LAST(listing->sections) = (struct section){.kind = SECTION_TOTALS,
                                               .columns = columns,
                                               .column_count = table.column_count,
                                               .line = table.line,
                                               .has_header = table.has_header};
    return table;
}

void annotate_add_row(struct listing *listing, struct listing_row row, const struct cells *cells,
                      const struct cursor *start)
{
    struct section *section = &LAST(listing->sections);
    row.line = start->line->number;
    row.number = cells ? profile_add_row(listing->profile, start) : 0;
    row.first_cost = (uint32_t)section->costs.count;
    row.blanks = blanks_before(listing, start);
    row.start = listing->item_start;
    row.gap = (uint8_t)(row.start.line < start->line ? GAP_TEXT : profile_gap(listing->profile));
    PUSH(listing->arena, section->rows, row);
    if (!cells)
        return;
    for (size_t i = 0; i < cells->count; i++)
        PUSH(listing->arena, section->costs, cells->costs[i]);
    listing->has_percents |= cells->has_percent;
    listing->has_no_counts |= (cells->style & FIGURE_ROUNDED) != 0;
    listing->layout = cells->is_pythons || cells->mark ? LAYOUT_PYTHON : listing->layout;
    journal_styles(listing->journal, row.line, cells->style);
    if (cells->aside.length) {
        ledger_add_mark(listing->arena, listing->profile->ledger, row.line, cells->aside);
        journal_note(listing->journal, CODE_REMARK, row.line);
    }
    listing->profile->is_flowed |= !listing->profile->starts_line;
}
