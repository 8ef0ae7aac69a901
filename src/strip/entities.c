/* HTML entities. */
#include "strip/layer.h"

static const struct {
    const char *name;
    uint16_t character;
} named[] = {
    {"lt", '<'},       {"gt", '>'},       {"amp", '&'},      {"quot", '"'},      {"apos", '\''},
    {"lpar", '('},     {"rpar", ')'},     {"lbrack", '['},   {"rbrack", ']'},    {"lsqb", '['},
    {"rsqb", ']'},     {"lowbar", '_'},   {"ast", '*'},      {"percnt", '%'},    {"colon", ':'},
    {"comma", ','},    {"sol", '/'},      {"plus", '+'},     {"equals", '='},    {"vert", '|'},
    {"Tab", '\t'},     {"NewLine", '\n'}, {"ensp", ' '},     {"emsp", ' '},      {"thinsp", 0x2009},
    {"zwnj", 0x200C},  {"zwj", 0x200D},   {"ndash", 0x2013}, {"mdash", 0x2014},  {"lsquo", 0x2018},
    {"rsquo", 0x2019}, {"ldquo", 0x201C}, {"rdquo", 0x201D}, {"hellip", 0x2026}, {"minus", 0x2212},
    {"bull", 0x2022},  {"sbquo", 0x201A}, {"euro", 0x20AC},
};

/* The names of U+00A0 to U+00FF, in order. */
static const char latin_1[] =
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
    "sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
    "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
    "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN "
    "szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave "
    "iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute "
    "ucirc uuml yacute thorn yuml";

/* Zero if the name is unknown. */
static uint32_t character_of(struct span name)
{
    uint32_t character = 0xA0;
    if (span_at(name, 0) == '#') {
        bool is_hex = is_one_of(span_at(name, 1), "xX");
        struct span digits = span_from(name, is_hex ? 2 : 1);
        return span_to_number(digits, is_hex ? 16 : 10, 7, &character) == digits.length ? character
                                                                                        : 0;
    }
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (span_is(name, named[i].name))
            return named[i].character;
    for (struct span rest, list = {latin_1, sizeof latin_1 - 1};
         (rest = span_next_word(&list)).length; character++)
        if (span_equal(rest, name))
            return character;
    return 0;
}

bool entity_decode(struct arena *arena, struct span name, struct buffer *to)
{
    uint32_t character = span_is(name, "nbsp") ? ' ' : character_of(name);
    if (character)
        decode_add_character(arena, to, character);
    return character != 0;
}
