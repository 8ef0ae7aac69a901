/*
 * Mends the paste on standard input, and describes it on standard error.
 * Build: cc example.c $(pkg-config --cflags --libs profmend)
 */
#include <profmend.h>

#include <stdio.h>

static bool write_to_file(void *file, const char *bytes, size_t length)
{
    return fwrite(bytes, 1, length, file) == length;
}

static enum profmend_result describe(profmend_document *document)
{
    for (size_t i = 0; i < profmend_journal_count(document); i++) {
        const struct profmend_entry *entry = profmend_journal_entry(document, i);
        if (entry->is_warning)
            fprintf(stderr, "line %zu: %s [%s]\n", entry->line, entry->message, entry->code);
    }
    for (size_t i = 0; i < profmend_profile_count(document); i++) {
        const profmend_profile *profile;
        enum profmend_result result = profmend_profile_get(document, i, &profile);
        if (result != PROFMEND_OK)
            return result;
        const struct profmend_summary *summary = profmend_profile_summary(profile);
        const struct profmend_function *first = profmend_profile_function(profile, 0);
        if (first)
            fprintf(stderr, "%s: %zu functions; the first is %s\n", summary->format,
                    summary->function_count, first->name);
    }
    return PROFMEND_OK;
}

int main(void)
{
    static char paste[1 << 20];
    size_t length = fread(paste, 1, sizeof paste, stdin);
    if (!feof(stdin)) {
        fputs("example: the input is unreadable, or longer than 1 MiB\n", stderr);
        return 2;
    }

    profmend_options *options = profmend_options_new();
    profmend_document *document = NULL;
    enum profmend_result result =
        options ? profmend_mend(options, paste, length, &document) : PROFMEND_NO_MEMORY;
    if (result == PROFMEND_OK)
        result = describe(document);
    if (result == PROFMEND_OK)
        result = profmend_write(document, PROFMEND_TO_TEXT, NULL, write_to_file, stdout);
    if (result == PROFMEND_OK && fflush(stdout) != 0)
        result = PROFMEND_WRITE_FAILED;

    const char *error =
        result == PROFMEND_OK ? profmend_document_error(document) : profmend_result_message(result);
    if (error)
        fprintf(stderr, "example: %s\n", error);
    profmend_document_free(document);
    profmend_options_free(options);
    return error ? 1 : 0;
}
