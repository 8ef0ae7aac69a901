/* What an author's heading or command above some rows says that the rows cannot. */
#include "formats/annotate/listing.h"
#include "table/heading.h"
#include "table/surroundings.h"

enum {
    MOST_WORDS = 6,
    OPENING = 32,          /* bytes of a sentence, that say what it is about */
    FARTHEST_COMMAND = 60, /* lines */
    LONGEST_COMMAND = 4,   /* lines */
    LONGEST_CAPTION = 300, /* bytes */
};

static struct span as_caption(struct span text)
{
    return span_first(span_trim(text), LONGEST_CAPTION);
}

static struct span caption_above(const struct profile *profile, const struct line *line)
{
    return as_caption(table_text_above(profile->lines, line));
}

/* Has the caption one of the key words, and besides them only those that may go with them? */
static bool says_only(struct span caption, const char *keys, const char *others)
{
    /* An aside may say the same in another language. */
    const char *aside = span_find(caption, " (");
    if (aside && span_characters(caption) < caption.length)
        caption = span_between(caption.text, aside);
    for (struct span rest = caption, word; (word = title_next_word(&rest)).length;)
        if (!title_has(word, keys) && !title_has(word, others) &&
            !(is_digit(word.text[0]) && (word.text == caption.text || title_has(caption, "top"))))
            return false;
    return title_has(caption, keys) && span_characters(caption) == caption.length;
}

static bool has_command(struct span text)
{
    return span_find(as_caption(text), "callgrind_annotate ");
}

static bool leads_to_output(struct span words)
{
    return says_only(words, "gives|get|got|prints|shows|yields|produces|output",
                     "i|we|me|this|the|following|which|and|it|is|then");
}

bool annotate_caption_says_inclusive(const struct listing *listing)
{
    const struct profile *profile = listing->profile;
    struct span caption = as_caption(table_introduction(profile->lines, profile->first));
    /* One command may stand above the tables of several runs. */
    if (says_only(caption, WORDS_OF_RUNS, "the|patch|change"))
        caption = as_caption(
            lines_find_above(profile->lines, profile->first, FARTHEST_COMMAND, has_command));
    const struct line *lead = table_line_above(profile->lines, profile->first);
    if (lead && leads_to_output(caption))
        caption = caption_above(profile, lead);
    /* A long command may have its file on a line of its own. */
    if (span_count_words(caption) == 1 && span_find(caption, ".out"))
        caption = as_caption(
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
               ((span_last(caption) == ':' || leads_to_output(span_last_word(caption))) &&
                !span_has_any(caption, ",;") && !title_has(caption, "not|without|but|instead") &&
                (!title_next_word(&(struct span){before.text, before.length}).length ||
                 says_only(before, "ran|running|from|output|with|using",
                           "i|we|then|here|is|the|of")));
    return says_only(caption, "inclusive",
                     "and|the|with|yes|top|by|sorted|cost*|ir|instr*|count*|func*|view|list*|"
                     "profile|callgrind|callees|hot*|of|per|these|here|are|from|numbers|below");
}

/* The word that leads to a heading's subject, as in "for the encoder" and "and on ARM". */
static struct span preposition_of(struct span words)
{
    for (struct span word; (word = span_next_word(&words)).length;)
        if (title_has(word, "for|with|on|using|under") && words.length)
            return word;
    return SPAN("");
}

static bool is_fenced(const struct profile *profile, const struct line *line)
{
    const struct line *above = lines_neighbour(profile->lines, line, -1);
    return above && is_fence(span_trim(line_text(above)));
}

/* Does the heading over this line answer the one above the first row? */
static bool is_second_of_pair(const struct profile *profile, const struct line *line)
{
    static const char same_run[] =
        "rest|further|more|other*|next|lower|below|down|continued|remaining|my|own|our|bottom|"
        "tail|later|also|then|part|page|lib*|alloc*|malloc|memory|small*|same|total*|"
        "entries|rows|lines|func*";
    struct span caption = caption_above(profile, line);
    struct heading first = heading_of(caption_above(profile, profile->first)),
                   second = heading_of(caption);
    if (headings_name_two_runs(first.words, second.words) ||
        (span_is_folded(first.words, "before") && span_last(caption) == ':' &&
         title_has(span_first_word(second.words), "with|after")))
        return true;
    /* Else the headings may as well group the rows of one run. */
    if (first.kind < HEADING_MARKED || second.kind != first.kind ||
        title_has(second.words, same_run) || title_has(first.words, "top|hot*|first|largest"))
        return false;
    struct span link = preposition_of(second.words);
    return link.length ? span_equal_folded(link, preposition_of(first.words))
                       : first.kind == HEADING_SECTION && is_fenced(profile, profile->first) &&
                             is_fenced(profile, line);
}

/* As "With -O2 this becomes:" and "and with clang:" do. */
static bool opens_with_build(struct span caption)
{
    struct span word = title_next_word(&caption);
    word = title_has(word, "and|now") ? title_next_word(&caption) : word;
    return span_is_folded(word, "with") &&
           title_has(title_next_word(&caption), "o0|o1|o2|o3|gcc|clang");
}

bool annotate_caption_parts(const struct listing *listing, const struct listing_row *row)
{
    if (row->gap != GAP_TEXT || row->start.line == row[-1].start.line)
        return false;
    struct span caption = caption_above(listing->profile, row->start.line);
    /* One run gives two tables of one total. */
    if ((span_last(caption) == ':' || span_at(caption, 0) == '#') &&
        span_count_words(caption) <= MOST_WORDS && title_has(caption, "incl*|excl*|self"))
        return true;
    /* With no percentages, two runs that have no name in common look like one. */
    static const char other_runs[] =
        "after patch*|after chang*|after fix*|after commit|after switching|after rewr*|"
        "after optimi*|with patch|without patch|with fix|with pr|second run|ran again|rerun*|reran";
    struct span opening = span_first(caption, OPENING);
    return !listing->has_percents &&
           (is_second_of_pair(listing->profile, row->start.line) ||
            annotate_caption_counts_calls(listing, row) ||
            (span_last(caption) == ':' &&
             (title_has(opening, other_runs) || opens_with_build(caption) ||
              span_find(caption, "new profile"))) ||
            says_only(
                caption, WORDS_OF_RUNS "|with|without|pr",
                "and|the|this|my|patch|change*|fix|commit|version|code|optimi*|branch|summary|/"));
}

bool annotate_caption_names_profiler(const struct profile *profile, const struct line *line)
{
    struct span caption = caption_above(profile, line);
    if (span_starts(caption, "$ cg_annotate ") || span_starts(caption, "$ callgrind_annotate "))
        return true;
    return says_only(
        caption, "callgrind|cachegrind|cg|annotate",
        "the|of|from|by|in|top|says|shows|gives|output|result*|profile|func*|hot*|self|cost*|ir|"
        "before|after|paths|files|removed|trimmed|here|is|are|according|to|this|these|what|i|we|"
        "me|get|got|see|under|with|report*|list*|entries|lines|first|few|three|four|five|ten|"
        "instr*|excl*|incl*|most|expensive|heaviest|diff|excerpt|and|now|simplified|shortened|"
        "abridged");
}

bool annotate_caption_mentions_profiler(const struct profile *profile, const struct line *line)
{
    struct span caption = caption_above(profile, line);
    return title_has(caption, annotate_schema.profilers) && !table_text_casts_doubt(caption);
}

bool annotate_caption_counts_calls(const struct listing *listing, const struct listing_row *row)
{
    struct span caption = caption_above(listing->profile, row->start.line);
    /* The annotator's own rows have their calls after the name. */
    struct location location = annotate_split(row->text);
    return !listing->has_percents && !location.object.length && !figure_known(location.calls) &&
           row->kind == ROW_PLAIN && span_count_words(caption) <= MOST_WORDS &&
           title_has(caption, "call|calls|called") &&
           says_only(caption, "count*|number|often|times",
                     "call|calls|called|and|the|of|by|per|each|func*|how|many|is|was|are|here|from|"
                     "callgrind");
}

bool annotate_caption_names_event(const struct listing *listing)
{
    return says_only(
        caption_above(listing->profile, listing->item_start.line),
        "miss*|mispredict*|reads|writes|d1m*|dlm*|i1mr|ilmr",
        "and|the|by|for|top|sorted|l1|l2|ll|d1|i1|data|instruction|cache|read|write|branch");
}
