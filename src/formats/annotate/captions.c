/* What an author's heading or command says of an annotator's rows: whose they are, and of what. */
#include "table/captions.h"
#include "formats/annotate/listing.h"
#include "table/heading.h"
#include "table/surroundings.h"

enum {
    MOST_WORDS = 6,
    FARTHEST_COMMAND = 60, /* lines */
    LONGEST_COMMAND = 4,   /* lines */
};

static bool has_command(struct span text)
{
    return span_find(caption_of(text), "callgrind_annotate ");
}

bool annotate_caption_says_inclusive(const struct listing *listing)
{
    const struct profile *profile = listing->profile;
    struct span caption = caption_of(table_introduction(profile->lines, profile->first));
    /* One command may stand above the tables of several runs. */
    if (caption_says_only(caption, WORDS_OF_RUNS, "the|patch|change"))
        caption = caption_of(
            lines_find_above(profile->lines, profile->first, FARTHEST_COMMAND, has_command));
    const struct line *lead = table_line_above(profile->lines, profile->first);
    if (lead && heading_only_links(caption))
        caption = caption_above(profile->lines, lead);
    /* A long command may have its file on a line of its own. */
    if (span_count_words(caption) == 1 && span_find(caption, ".out"))
        caption = caption_of(
            lines_find_above(profile->lines, profile->first, LONGEST_COMMAND, has_command));
    /* As "Inclusive cost of one frame" does, over an author's own table. */
    struct span rest = caption;
    if (profile->is_retyped && title_has(title_next_word(&rest), "inclusive") &&
        (span_at(rest, 0) == ',' || title_has(title_next_word(&rest), "cost*|ir|instr*")) &&
        !title_has(caption, "not|but|self|excl*|own"))
        return true;
    const char *program = span_find_last(caption, "callgrind_annotate ");
    struct span before = span_trim(span_between(caption.text, program ? program : caption.text));
    bool is_prompt = before.length == 0 || is_one_of(span_last(before), "$#%>");
    if (program && span_find(span_between(program, span_end(caption)), " --inclusive=yes"))
        return (is_prompt && !is_one_of(span_last(caption), ":.")) ||
               ((span_last(caption) == ':' || heading_only_links(span_last_word(caption))) &&
                !span_has_any(caption, ",;") && !title_has(caption, "not|without|but|instead") &&
                (!title_next_word(&(struct span){before.text, before.length}).length ||
                 caption_says_only(before, "ran|running|from|output|with|using",
                                   "i|we|then|here|is|the|of")));
    return caption_says_only(
        caption, "inclusive",
        "and|the|with|yes|top|by|sorted|cost*|ir|instr*|count*|func*|view|list*|"
        "profile|callgrind|callees|hot*|of|per|these|here|are|from|numbers|below");
}

bool annotate_caption_parts(const struct listing *listing, const struct listing_row *row)
{
    if (row->gap != GAP_TEXT || row->start.line == row[-1].start.line)
        return false;
    struct span caption = caption_above(listing->profile->lines, row->start.line);
    /* One run gives two tables of one total. */
    return ((span_last(caption) == ':' || span_at(caption, 0) == '#') &&
            span_count_words(caption) <= MOST_WORDS && title_has(caption, "incl*|excl*|self")) ||
           annotate_caption_counts_calls(listing, row);
}

bool annotate_caption_names_profiler(const struct profile *profile, const struct line *line)
{
    struct span caption = caption_above(profile->lines, line);
    if (span_starts(caption, "$ cg_annotate ") || span_starts(caption, "$ callgrind_annotate "))
        return true;
    return caption_says_only(
        caption, "callgrind|cachegrind|cg|annotate",
        "the|of|from|by|in|top|says|shows|gives|output|result*|profile|func*|hot*|self|cost*|ir|"
        "before|after|paths|files|removed|trimmed|here|is|are|according|to|this|these|what|i|we|"
        "me|get|got|see|under|with|report*|list*|entries|lines|first|few|three|four|five|ten|"
        "instr*|excl*|incl*|most|expensive|heaviest|diff|excerpt|and|now|simplified|shortened|"
        "abridged");
}

bool annotate_caption_mentions_profiler(const struct profile *profile, const struct line *line)
{
    struct span caption = caption_above(profile->lines, line);
    return title_has(caption, annotate_schema.profilers) && !table_text_casts_doubt(caption);
}

bool annotate_caption_counts_calls(const struct listing *listing, const struct listing_row *row)
{
    struct span caption = caption_above(listing->profile->lines, row->start.line);
    /* The annotator's own rows have their calls after the name. */
    struct location location = annotate_split(row->text);
    return !listing->has_percents && !location.object.length && !figure_known(location.calls) &&
           row->kind == ROW_PLAIN && span_count_words(caption) <= MOST_WORDS &&
           title_has(caption, "call|calls|called") &&
           caption_says_only(
               caption, "count*|number|often|times",
               "call|calls|called|and|the|of|by|per|each|func*|how|many|is|was|are|here|from|"
               "callgrind");
}

bool annotate_caption_names_event(const struct listing *listing)
{
    return caption_says_only(
        caption_above(listing->profile->lines, listing->item_start.line),
        "miss*|mispredict*|reads|writes|d1m*|dlm*|i1mr|ilmr",
        "and|the|by|for|top|sorted|l1|l2|ll|d1|i1|data|instruction|cache|read|write|branch");
}
