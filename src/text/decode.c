/* Decoding, with ICU. */
#include "text/decode.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/utf8.h>

enum {
    PLAIN_BLOCK = 256
};

static void close_converter(void *converter)
{
    ucnv_close(converter);
}

/* The name is known to be good, so only memory can fail. */
static UConverter *open_converter(struct arena *arena, const char *name)
{
    UErrorCode error = U_ZERO_ERROR;
    void **slot = arena_adopt(arena, close_converter);
    *slot = ucnv_open(name, &error);
    if (U_FAILURE(error))
        arena_fail(arena);
    return *slot;
}

bool decode_knows(const char *encoding)
{
    UErrorCode error = U_ZERO_ERROR;
    ucnv_close(ucnv_open(encoding, &error));
    return *encoding && U_SUCCESS(error);
}

/* Takes a character off *rest; negative if the bytes there are not one. */
static UChar32 next_character(struct span *rest)
{
    const uint8_t *bytes = (const uint8_t *)rest->text;
    int32_t used = 0, available = (int32_t)MIN(rest->length, U8_MAX_LENGTH);
    UChar32 character;
    U8_NEXT(bytes, used, available, character);
    *rest = span_from(*rest, (size_t)used);
    return character;
}

static uint64_t eight_bytes(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return word;
}

/* It may stop short of the first byte that is not plain. */
static struct span plain_start(struct span bytes)
{
    size_t done = 0;
    /* A block at a time, with no branch inside, so that the compiler uses vector instructions. */
    for (; bytes.length - done >= PLAIN_BLOCK; done += PLAIN_BLOCK) {
        uint8_t is_odd = 0;
        for (size_t i = 0; i < PLAIN_BLOCK; i++) {
            uint8_t byte = (uint8_t)bytes.text[done + i];
            is_odd |= (uint8_t)(((uint8_t)(byte - ' ') > '~' - ' ') &
                                (((uint8_t)(byte - '\t') > '\r' - '\t') | (byte == '\v')));
        }
        if (is_odd)
            break;
    }
    return span_first(bytes, done);
}

bool decode_is_utf8(struct span bytes)
{

    while (bytes.length) {
        if (bytes.text && bytes.length >= 8 && !(eight_bytes(bytes.text) & EVERY_BYTE(0x80)))
            bytes = span_from(bytes, 8);
        else if (next_character(&bytes) < 0)
            return false;
    }
    return true;
}

const struct code_page *decode_windows_1252(struct arena *arena)
{
    struct code_page *page = NEW(arena, struct code_page);
    char bytes[COUNT_OF(page->characters)];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(0x80 + i);
    UErrorCode error = U_ZERO_ERROR;
    ucnv_toUChars(open_converter(arena, "windows-1252"), page->characters, sizeof bytes, bytes,
                  sizeof bytes, &error);
    return page;
}

struct fallback {
    const struct code_page *page;
    bool *used;
};

static void read_as_1252(const void *context, UConverterToUnicodeArgs *arguments, const char *bytes,
                         int32_t length, UConverterCallbackReason reason, UErrorCode *error)
{
    if (reason > UCNV_IRREGULAR)
        return;
    const struct fallback *fallback = context;
    UChar characters[32];
    length = MIN(length, (int32_t)COUNT_OF(characters));
    for (int32_t i = 0; i < length; i++) {
        uint8_t byte = (uint8_t)bytes[i];
        characters[i] = byte < 0x80 ? byte : fallback->page->characters[byte - 0x80];
    }
    *error = U_ZERO_ERROR;
    *fallback->used = true;
    ucnv_cbToUWriteUChars(arguments, characters, length, 0, error);
}

/* Feeds ICU up to each line-feed byte in turn, which tells on what line a byte was invalid. */
static void convert(struct arena *arena, struct span bytes, const char *encoding,
                    struct decoded *result)
{
    bool *used_fallback = NEW(arena, bool);
    struct fallback *fallback = NEW(arena, struct fallback);
    *fallback = (struct fallback){decode_windows_1252(arena), used_fallback};
    UConverter *from = open_converter(arena, encoding), *to = open_converter(arena, "UTF-8");
    UErrorCode error = U_ZERO_ERROR;
    ucnv_setToUCallBack(from, read_as_1252, fallback, NULL, NULL, &error);

    UChar pivot[1024], *pivot_source = pivot, *pivot_target = pivot;
    struct buffer text = {0};
    const char *source = bytes.text, *end = span_end(bytes);
    uint32_t line = 1;
    while (source < end || error == U_BUFFER_OVERFLOW_ERROR) {
        struct span piece = span_first(span_between(source, end), 4096);
        size_t length = span_next_line(&piece).length + 1;
        length = MIN(length, (size_t)(end - source));
        RESERVE(arena, text, text.count + 4 * length + 64);
        char *start = text.items + text.count, *target = start;
        error = U_ZERO_ERROR;
        ucnv_convertEx(to, from, &target, start + 4 * length + 64, &source, source + length, pivot,
                       &pivot_source, &pivot_target, pivot + COUNT_OF(pivot), false,
                       (UBool)(source + length == end), &error);
        if (U_FAILURE(error) && error != U_BUFFER_OVERFLOW_ERROR)
            arena_fail(arena);
        text.count += (size_t)(target - start);
        line += start < target && *start == '\n' && target - start > 1;
        if (*used_fallback && !(result->invalid.count && LAST(result->invalid) == line))
            PUSH(arena, result->invalid, line);
        *used_fallback = false;
        line += start < target && target[-1] == '\n';
    }
    result->text = buffer_span(&text);
}

struct decoded decode_bytes(struct arena *arena, struct span bytes, const char *encoding)
{
    UErrorCode error = U_ZERO_ERROR;
    int32_t mark_length = 0;
    bytes = bytes.text ? bytes : SPAN("");
    const char *marked = ucnv_detectUnicodeSignature(bytes.text, (int32_t)MIN(bytes.length, 8),
                                                     &mark_length, &error);
    /* ICU also knows signatures, such as UTF-7's "+/v8", that are ordinary text in a paste. */
    if (marked && span_in_list(span_of(marked), "UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE")) {
        encoding = marked;
        bytes = span_from(bytes, (size_t)mark_length);
    }
    struct decoded result = {.text = bytes, .plain = plain_start(bytes), .encoding = encoding};
    bool is_utf8 = !encoding || ucnv_compareNames(encoding, "UTF-8") == 0;
    if (!is_utf8 || !decode_is_utf8(span_from(bytes, result.plain.length))) {
        convert(arena, bytes, is_utf8 ? "UTF-8" : encoding, &result);
        result.plain = plain_start(result.text);
    }
    return result;
}

void decode_add_character(struct arena *arena, struct buffer *to, uint32_t character)
{
    uint8_t bytes[U8_MAX_LENGTH];
    size_t length = 0;
    if (character > 0x10FFFF || U_IS_SURROGATE(character))
        character = 0xFFFD;
    U8_APPEND_UNSAFE(bytes, length, character);
    buffer_add(arena, to, (struct span){(const char *)bytes, length});
}

/* The byte that shows as this character, or -1. */
static int misread_byte(const struct code_page *page, UChar32 character)
{
    if (character < 0x100)
        return character;
    for (int i = 0; i < 0x20; i++)
        if (page->characters[i] == character)
            return 0x80 + i;
    return -1;
}

bool decode_mojibake(struct arena *arena, const struct code_page *page, struct span text,
                     struct buffer *to)
{
    size_t start = to->count;
    int byte = 0;
    while (text.length && (byte = misread_byte(page, next_character(&text))) >= 0)
        PUSH(arena, *to, (char)byte);
    if (byte >= 0 && decode_is_utf8(span_from(buffer_span(to), start)))
        return true;
    to->count = start;
    return false;
}

static bool is_control(UChar32 character, const char *kept)
{
    bool in_range = character < 0x20 || (character >= 0x7F && character < 0xA0);
    return in_range && !(character >= 0 && is_one_of((char)character, kept));
}

/* Are all eight bytes from 0x20 to 0x7E? */
static bool all_printable(uint64_t word)
{
    return !((word | (word + EVERY_BYTE(1)) | (word - EVERY_BYTE(0x20))) & EVERY_BYTE(0x80));
}

bool decode_has_controls(struct span text, const char *kept)
{
    const char *start = text.text, *end = span_end(text);
    while (text.length) {
        if (end - start >= 8 && all_printable(eight_bytes(MIN(text.text, end - 8))))
            text = span_from(text, 8);
        else if (is_control(next_character(&text), kept))
            return true;
    }
    return false;
}

struct span decode_printable(struct arena *arena, struct span bytes, const char *kept)
{
    if (!decode_has_controls(bytes, kept))
        return bytes;
    struct buffer text = {0};
    while (bytes.length) {
        UChar32 character = next_character(&bytes);
        decode_add_character(arena, &text,
                             is_control(character, kept) ? 0xFFFD : (uint32_t)character);
    }
    struct span printable = buffer_take(arena, &text);
    RELEASE(arena, text);
    return printable;
}
