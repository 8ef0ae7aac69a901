/* Looks for sets of words in a title or a heading: a schema's, or those of a unit. */
#include "table/titles.h"

enum {
    LONGEST_TITLE = 60
};

struct span title_next_word(struct span *rest)
{
    while (rest->length && !is_alphanumeric(rest->text[0]) && !is_one_of(rest->text[0], "%/"))
        *rest = span_from(*rest, 1);
    size_t length = 0;
    while (is_alphanumeric(span_at(*rest, length)))
        length++;
    struct span word = span_first(*rest, MAX(length, 1));
    *rest = span_from(*rest, word.length);
    return word;
}

static bool has_word(struct span title, struct span wanted)
{
    bool is_start = span_last(wanted) == '*';
    bool is_sign = !is_alphanumeric(wanted.text[0]) && wanted.text[0] != '-';
    wanted.length -= is_start;
    int first = wanted.text[0] | 0x20;
    for (size_t i = 0; i + wanted.length <= title.length; i++)
        if ((title.text[i] | 0x20) == first &&
            (is_sign || (!is_alphanumeric(span_at(title, i - 1)) &&
                         (is_start || !is_alphanumeric(span_at(title, i + wanted.length))))) &&
            span_equal_folded((struct span){title.text + i, wanted.length}, wanted))
            return true;
    return false;
}

static uint64_t bit_of_start(char first, char second)
{
    int next = is_alphanumeric(first) && is_alphanumeric(second) ? second & 0x1F : 0;
    return UINT64_C(1) << ((5 * (first & 0x1F) + next) & 63);
}

/* A bit for the start of each word, which turns away nearly every word that is looked for. */
static uint64_t initials_of(struct span text)
{
    uint64_t initials = 0;
    for (size_t i = 0; i < text.length; i++)
        if (!is_alphanumeric(text.text[i]) || !is_alphanumeric(span_at(text, i - 1)))
            initials |= bit_of_start(text.text[i], span_at(text, i + 1));
    return initials;
}

/* Do the two texts together hold all the words of one of the sets? */
static bool match(struct span title, struct span above, uint64_t initials, const char *words)
{
    for (;;) {
        const char *end =
            initials & bit_of_start(words[0], words[1]) ? words + strcspn(words, " |") : NULL;
        if (end && (has_word(title, span_between(words, end)) ||
                    has_word(above, span_between(words, end)))) {
            if (*end != ' ')
                return true;
        } else if (!(end = strchr(words, '|'))) {
            return false;
        }
        words = end + 1;
    }
}

bool title_has(struct span title, const char *words)
{
    return match(title, SPAN(""), initials_of(title), words);
}

bool title_says_only(struct span title, const char *words)
{
    for (struct span word; (word = title_next_word(&title)).length;)
        if (!title_has(word, words))
            return false;
    return true;
}

unsigned title_unit_decimals(struct span text)
{
    return title_has(text, "ms|msec*|milli second|millisec*|毫秒|ミリ秒|мс")              ? 3
           : title_has(text, "us|usec*|micro second|microsec*|µs|μs|微秒|マイクロ秒|мкс") ? 6
           : title_has(text, "ns|nsec*|nano second|nanosec*|纳秒|ナノ秒")                 ? 9
                                                                                          : 0;
}

bool title_has_unit(struct span text)
{
    return title_unit_decimals(text) || title_has(text, "s|sec*|秒");
}

bool title_gives_scale(struct span title)
{
    if (span_count_words(title) == 1 && !span_find_byte(title, '('))
        return false;
    return title_has(title, "thousand*|million*|billion*|x1000|1000|1e3|1e6|1e9|10 3|10 6|10 "
                            "9|min|mins|minutes|hours") ||
           span_ends(title, ", M") || span_ends(title, ", K") || span_ends(title, ", G") ||
           span_find(title, "(M)") || span_find(title, "(K)") || span_find(title, "(k)") ||
           span_find(title, "(G)");
}

const struct title_rule *title_rule_for(const struct schema *schema, struct span title,
                                        struct span above)
{
    if (title.length > LONGEST_TITLE)
        return NULL;
    if (span_starts(title, "\u0394") || span_starts(title, "\u2206"))
        title = SPAN("delta");
    uint64_t initials = initials_of(title) | initials_of(above);
    for (size_t i = 0; i < schema->title_count; i++)
        if (match(title, above, initials, schema->titles[i].words) &&
            (schema->titles[i].strength != TITLE_ALONE || span_count_words(title) == 1))
            return &schema->titles[i];
    return NULL;
}
