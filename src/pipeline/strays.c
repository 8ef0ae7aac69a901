/* Judges the text that no grammar read: page text, or something that a profile has lost. */
#include "pipeline/document.h"
#include "text/scan.h"

/* The start of a row that was cut before its name. */
static bool is_cut_row(struct span text)
{
    return span_run(text, "0123456789.,%()[]/+ ") == text.length && scan_for_hint(text);
}

static bool is_mostly_digits(struct span text)
{
    size_t digits = 0, letters = 0;
    for (size_t i = 0; i < text.length; i++) {
        digits += is_digit(text.text[i]);
        letters += is_letter(text.text[i]);
    }
    return digits > letters && span_count_words(text) > 1;
}

/* One word of code, straight after a line that is wide enough to have been cut. */
static bool may_end_name(const struct line *last, const struct stray *stray)
{
    return stray->line == last + 1 && last->length >= 72 &&
           !is_one_of(span_last(line_text(last)), "]-.") && !span_has_any(stray->text, " `") &&
           span_has_any(stray->text, "_()");
}

void review_strays(profmend_document *document, const struct finding *finding)
{
    const struct profile *profile = &finding->profile;
    struct journal *journal = &document->journal;
    for (size_t i = profile->first_stray; i <= profile->end_stray && i < document->strays.count;
         i++) {
        const struct stray *stray = &document->strays.items[i];
        bool is_after = i == profile->end_stray,
             is_row = is_digit(stray->text.text[0]) || stray->text.text[0] == '[';
        if (stray->claimed)
            continue;
        if (is_after ? stray->line <= profile->last + 1 && is_cut_row(stray->text)
                     : is_row && (stray->in_table
                                      ? scan_for_hint(stray->text) || is_mostly_digits(stray->text)
                                      : is_cut_row(stray->text)))
            journal_say(journal, CODE_ROW_DROPPED, stray->line->number,
                        "'%s' is a damaged or cut row, left out",
                        journal_quote(journal, stray->text));
        else if (is_after && may_end_name(profile->last, stray))
            journal_say(journal, CODE_UNREAD, stray->line->number,
                        "'%s' may be the end of the last row's name; left out",
                        journal_quote(journal, stray->text));
        else if (!is_after && stray->in_table)
            journal_say(journal, CODE_UNREAD, stray->line->number,
                        "'%s' is inside a table but is no row; left out of it",
                        journal_quote(journal, stray->text));
        else if (!is_after && !document->options->keep_context)
            journal_note(journal, CODE_PAGE_TEXT, stray->line->number);
    }
}
