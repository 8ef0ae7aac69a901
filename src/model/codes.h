/* The journal's codes. A code's name and meaning are permanent. */
#ifndef MODEL_CODES_H
#define MODEL_CODES_H

enum code_trait {
    NOTE = 0,
    WARNING = 1,
    LOSS = 2 | WARNING, /* makes the profile partial */
    OPTIONAL = 4,       /* --disable switches the repair off */
};

/* clang-format off */
#define JOURNAL_CODES(X) \
    X(ENCODING,       "encoding-converted",   NOTE,               "converted to UTF-8 with no byte order mark") \
    X(LINE_ENDS,      "line-ends",            NOTE,               "line ends changed to LF") \
    X(PAGE_TEXT,      "page-text",            NOTE,               "text that is no part of a profile, left out") \
    X(EXPLANATION,    "explanation",          NOTE,               "the profiler's explanation, left out") \
    X(FURNITURE,      "furniture",            NOTE | OPTIONAL,    "advertisement, prompt or scaffolding, removed") \
    X(GLUED,          "glued-text",           NOTE | OPTIONAL,    "page text glued to a line, removed") \
    X(BULLET,         "bullet-prefix",        NOTE | OPTIONAL,    "list bullet, removed") \
    X(QUOTE,          "quote-prefix",         NOTE | OPTIONAL,    "quotation marks of a reply, removed") \
    X(COMMENT,        "comment-prefix",       NOTE | OPTIONAL,    "comment mark, removed") \
    X(PREFIX,         "repeated-prefix",      NOTE | OPTIONAL,    "prefix that repeats on each line, removed") \
    X(GUTTER,         "line-numbers",         NOTE | OPTIONAL,    "line numbers, removed") \
    X(DIFF,           "diff-view",            NOTE | OPTIONAL,    "marks or doubled lines of a diff, removed") \
    X(MARKUP,         "markup-removed",       NOTE | OPTIONAL,    "markup, removed") \
    X(TABLE,          "table-cells",          NOTE | OPTIONAL,    "separators of table cells, removed") \
    X(ENTITY,         "entity-decoded",       NOTE | OPTIONAL,    "HTML entity, replaced by its character") \
    X(ESCAPE,         "escape-decoded",       NOTE | OPTIONAL,    "backslash escape or string literal, decoded") \
    X(MIME,           "quoted-printable",     NOTE | OPTIONAL,    "quoted-printable text, decoded") \
    X(TERMINAL,       "terminal-codes",       NOTE | OPTIONAL,    "terminal control sequence, removed") \
    X(MOJIBAKE,       "mojibake-decoded",     NOTE | OPTIONAL,    "UTF-8 that was read as Windows-1252, decoded") \
    X(SPACE,          "unicode-space",        NOTE | OPTIONAL,    "special or invisible space, made plain or removed") \
    X(PUNCTUATION,    "smart-punctuation",    NOTE | OPTIONAL,    "typographic dash or quote, made plain") \
    X(TRANSLATION,    "translated-word",      NOTE | OPTIONAL,    "translated marker, put back into English") \
    X(PATTERN,        "pattern-applied",      NOTE | OPTIONAL,    "changed by a pattern") \
    X(UNFOLDED,       "lines-unfolded",       NOTE | OPTIONAL,    "lines cut at a fixed width, joined") \
    X(REJOINED,       "row-rejoined",         NOTE,               "wrapped row, joined with the next line") \
    X(SPLIT,          "rows-split",           NOTE,               "rows that shared a line, given one each") \
    X(NUMBER_STYLE,   "number-style",         NOTE,               "decimal comma or digit grouping, rewritten") \
    X(HEADING,        "heading-restored",     NOTE,               "lost or retyped heading, restored") \
    X(SPONTANEOUS,    "spontaneous-restored", NOTE | OPTIONAL,    "lost mark of a function with no callers, restored") \
    X(SEPARATOR,      "separator-restored",   NOTE,               "lost line of hyphens, restored") \
    X(DIALECT,        "dialect-converted",    NOTE,               "another system's layout, written in the usual one") \
    X(LAYOUT,         "layout-restored",      NOTE,               "spacing and empty lines, laid out as the profiler does") \
    X(DUPLICATE,      "duplicate-dropped",    NOTE | OPTIONAL,    "fragment that repeats another profile, left out") \
    X(REMARK,         "remark",               NOTE,               "the author's remark beside a row, kept in its record") \
    X(COLUMNS,        "columns-read",         NOTE,               "the author's own columns, put in the profiler's order") \
    X(COLUMN_ABSENT,  "column-absent",        NOTE,               "column that the table lacks, written as ?") \
    X(OWN_EXCESS,     "own-excess",           NOTE,               "percentages that the profiler itself printed too high, kept") \
    X(FILTERED,       "report-filtered",      NOTE,               "the profiler's own options left functions or times out") \
    X(INVALID_BYTES,  "invalid-bytes",        WARNING,            "invalid bytes, read as Windows-1252 or replaced; --encoding names the true encoding") \
    X(CONTROL,        "control-character",    WARNING,            "control character, replaced by U+FFFD") \
    X(JOIN_GUESSED,   "join-guessed",         WARNING,            "where a line was broken is a guess") \
    X(UNREAD,         "unread-line",          WARNING,            "text inside a profile that is no row, left out") \
    X(COLUMNS_GUESSED, "columns-guessed",      WARNING,            "neither titles nor arithmetic tell two columns apart; taken in the profiler's order") \
    X(NAME_DOUBTFUL,  "name-doubtful",        WARNING,            "name that looks cut or garbled, kept as pasted") \
    X(NAME_RESTORED,  "name-restored",        WARNING | OPTIONAL, "damaged name, restored from another copy") \
    X(TAG_CORRECTED,  "index-corrected",      WARNING | OPTIONAL, "wrong or lost index number, taken from the name") \
    X(RECOMPUTED,     "value-recomputed",     WARNING | OPTIONAL, "derived value that contradicts the rest, recomputed") \
    X(CORRECTED,      "value-corrected",      WARNING | OPTIONAL, "measured value that contradicts the rest, corrected") \
    X(FILLED,         "cell-filled",          WARNING | OPTIONAL, "blank cell that the rest determines, filled") \
    X(OVER_100,       "percent-over-100",     WARNING | OPTIONAL, "percentages above 100, scaled back") \
    X(ARC_RESTORED,   "arc-restored",         WARNING | OPTIONAL, "lost call graph line, restored from its copy") \
    X(ROW_RESTORED,   "row-restored",         WARNING | OPTIONAL, "lost flat row or primary line, restored from its copies") \
    X(INDEX_RESTORED, "index-restored",       WARNING | OPTIONAL, "lost index rows, restored") \
    X(FIRST_ONLY,     "first-profile-only",   WARNING,            "the output holds one profile; --profile chooses another") \
    X(COSTS_UNKNOWN,  "costs-unknown",        WARNING,            "the table may be inclusive; written as own costs") \
    X(COSTS_ABSENT,   "costs-absent",         WARNING,            "the table gives no exact costs; each is written as 0") \
    X(EVENT_LEFT_OUT, "event-left-out",       WARNING,            "the output format has no negative costs; events with some are left out") \
    X(ROW_DROPPED,    "row-unreadable",       LOSS,               "damaged or cut row, left out") \
    X(ELISION,        "elision",              LOSS,               "mark for lines that were left out") \
    X(CELL_UNKNOWN,   "cell-unknown",         LOSS,               "lost value that cannot be determined, written as ?") \
    X(DISAGREE,       "numbers-disagree",     LOSS,               "numbers contradict each other, kept as pasted") \
    X(NAME_CONFLICT,  "name-conflict",        LOSS,               "copies of a name or an index number differ, kept as pasted") \
    X(MISSING,        "lines-missing",        LOSS,               "lines are missing that cannot be restored") \
    X(GRAPH_CUT,      "graph-cut",            LOSS,               "the call graph refers to entries that it lacks") \
    X(THRESHOLD,      "below-threshold",      LOSS,               "the rows stop short of the report's own threshold") \
    X(ID_LOST,        "name-id-lost",         LOSS,               "name id whose definition was lost") \
    X(OVERFLOW,       "number-overflow",      LOSS,               "number too large for 64 bits, read as unknown") \
    X(ROUNDED,        "count-rounded",        LOSS,               "count that the author rounded, read as unknown") \
    X(READ_AGAIN,     "read-again",           LOSS | OPTIONAL,    "retired, and never given") \
    X(LIMIT,          "limit-reached",        LOSS,               "a limit on work was reached")
/* clang-format on */

#define CODE_SYMBOL(symbol, name, traits, summary) CODE_##symbol,
enum code {
    JOURNAL_CODES(CODE_SYMBOL) CODE_COUNT
};
#undef CODE_SYMBOL

#endif
