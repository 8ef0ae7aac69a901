/* From bytes to UTF-8. All use of ICU is behind this header. */
#ifndef TEXT_DECODE_H
#define TEXT_DECODE_H

#include "base/arena.h"

struct decoded {
    struct span text;
    struct span plain;        /* a start of it with only printable ASCII, blanks and line ends */
    const char *encoding;     /* NULL if the bytes were plain UTF-8 */
    VECTOR(uint32_t) invalid; /* lines with a byte that had to be read as Windows-1252 */
};

bool decode_knows(const char *encoding);
bool decode_is_utf8(struct span bytes);
/* A byte order mark overrides `encoding`; NULL means UTF-8. Valid UTF-8 is used in place. */
struct decoded decode_bytes(struct arena *arena, struct span bytes, const char *encoding);
/* Appends the character; one that UTF-8 cannot hold becomes U+FFFD. */
void decode_add_character(struct arena *arena, struct buffer *to, uint32_t character);

/* The upper half of Windows-1252, where the five holes are Latin-1's control characters. */
struct code_page {
    uint16_t characters[128];
};

const struct code_page *decode_windows_1252(struct arena *arena);
/*
 * Appends the text that was misread, if `text` is valid UTF-8 as Windows-1252 or Latin-1 shows it.
 * Otherwise appends nothing and returns false.
 */
bool decode_mojibake(struct arena *arena, const struct code_page *page, struct span text,
                     struct buffer *to);

/* Valid UTF-8 in which every control character but those in `kept` has become U+FFFD. */
struct span decode_printable(struct arena *arena, struct span bytes, const char *kept);
bool decode_has_controls(struct span text, const char *kept);

#endif
