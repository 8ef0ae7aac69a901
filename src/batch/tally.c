/* Counting, and the reports made from the counts. */
#include "tally.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* The formats and codes are arrays of these, sorted by name. The names need no JSON escapes. */
struct count {
    char name[40];
    size_t value;
};

static struct count *counts_of(const struct blob *counts, size_t *size)
{
    *size = counts->length / sizeof(struct count);
    return (void *)counts->bytes;
}

static void count(struct blob *counts, const char *name, size_t value)
{
    if (!blob_reserve(counts, sizeof(struct count)))
        return;
    size_t size, at = 0;
    struct count *items = counts_of(counts, &size);
    while (at < size && strcmp(items[at].name, name) < 0)
        at++;
    if (at == size || strcmp(items[at].name, name) != 0) {
        memmove(items + at + 1, items + at, (size - at) * sizeof *items);
        counts->length += sizeof *items;
        snprintf(items[at].name, sizeof items[at].name, "%s", name);
        items[at].value = 0;
    }
    items[at].value += value;
}

static void merge_counts(struct blob *total, const struct blob *part)
{
    size_t size;
    const struct count *items = counts_of(part, &size);
    for (size_t i = 0; i < size; i++)
        count(total, items[i].name, items[i].value);
    total->failed |= part->failed;
}

/* Returns how many are left. */
static size_t drop_repeated_digests(struct blob *digests)
{
    XXH128_hash_t *items = (void *)digests->bytes;
    size_t size = digests->length / sizeof *items, kept = 0;
    if (size)
        qsort(items, size, sizeof *items, XXH128_cmp);
    for (size_t i = 0; i < size; i++)
        if (!kept || !XXH128_isEqual(items[i], items[kept - 1]))
            items[kept++] = items[i];
    digests->length = kept * sizeof *items;
    return kept;
}

/* Memory grows with the distinct digests alone. */
static void merge_digests(struct blob *total, const struct blob *part)
{
    if (part->length > total->capacity - total->length) {
        drop_repeated_digests(total);
        blob_reserve(total, total->length + part->length);
    }
    if (part->length)
        blob_add(total, part->bytes, part->length);
    total->failed |= part->failed;
}

void tally_journal(struct tally *tally, const profmend_document *document)
{
    for (size_t i = 0; i < profmend_journal_count(document); i++) {
        const struct profmend_entry *entry = profmend_journal_entry(document, i);
        count(&tally->codes, entry->code, entry->count);
    }
}

bool tally_profiles(struct tally *tally, profmend_document *document)
{
    for (size_t i = 0; i < profmend_profile_count(document); i++) {
        const profmend_profile *profile;
        if (profmend_profile_get(document, i, &profile) != PROFMEND_OK)
            return false;
        const struct profmend_summary *summary = profmend_profile_summary(profile);
        XXH128_hash_t key = XXH3_128bits(summary->digest, strlen(summary->digest));
        count(&tally->formats, summary->format, 1);
        blob_add(&tally->digests, (const char *)&key, sizeof key);
    }
    return !tally_failed(tally);
}

void tally_merge(struct tally *total, const struct tally *part)
{
    for (size_t status = 0; status <= PROFMEND_ERROR; status++)
        total->statuses[status] += part->statuses[status];
    total->bad_lines += part->bad_lines;
    total->failures += part->failures;
    total->refusals += part->refusals;
    total->differing += part->differing;
    total->resumed += part->resumed;
    merge_counts(&total->formats, &part->formats);
    merge_counts(&total->codes, &part->codes);
    merge_digests(&total->digests, &part->digests);
}

size_t tally_documents(const struct tally *tally)
{
    size_t documents = 0;
    for (size_t status = 0; status <= PROFMEND_ERROR; status++)
        documents += tally->statuses[status];
    return documents;
}

bool tally_failed(const struct tally *tally)
{
    return tally->formats.failed || tally->codes.failed || tally->digests.failed;
}

void tally_release(struct tally *tally)
{
    blob_release(&tally->formats);
    blob_release(&tally->codes);
    blob_release(&tally->digests);
    *tally = (struct tally){0};
}

static void write_member(struct blob *out, const char *before, const char *name, size_t value)
{
    blob_text(out, before);
    blob_text(out, "\"");
    blob_text(out, name);
    blob_text(out, "\":");
    blob_number(out, value);
}

static void write_counts(const struct blob *counts, struct blob *out)
{
    size_t size;
    const struct count *items = counts_of(counts, &size);
    blob_text(out, "{");
    for (size_t i = 0; i < size; i++)
        write_member(out, i ? "," : "", items[i].name, items[i].value);
    blob_text(out, "}");
}

void tally_write_codes(const struct tally *tally, struct blob *out)
{
    write_counts(&tally->codes, out);
}

void tally_write_stats(struct tally *tally, struct blob *out)
{
    write_member(out, "{", "schema", 1);
    write_member(out, ",", "documents", tally_documents(tally));
    for (enum profmend_status status = 0; status <= PROFMEND_ERROR; status++)
        write_member(out, status ? "," : ",\"by_status\":{", profmend_status_name(status),
                     tally->statuses[status]);
    blob_text(out, "},\"by_format\":");
    write_counts(&tally->formats, out);
    blob_text(out, ",\"by_code\":");
    write_counts(&tally->codes, out);
    write_member(out, ",", "distinct_digests", drop_repeated_digests(&tally->digests));
    write_member(out, ",", "bad_lines", tally->bad_lines);
    write_member(out, ",", "refused_conversions", tally->refusals);
    write_member(out, ",", "failed_inputs", tally->failures);
    blob_text(out, "}\n");
}

static void write_phrase(struct blob *out, const char *before, size_t value, const char *one,
                         const char *many)
{
    blob_text(out, before);
    blob_number(out, value);
    blob_text(out, " ");
    blob_text(out, value == 1 ? one : many);
}

void tally_write_summary(const struct tally *tally, struct blob *out)
{
    write_phrase(out, "profmend: ", tally_documents(tally), "document", "documents");
    const char *before = ": ";
    for (enum profmend_status status = 0; status <= PROFMEND_ERROR; status++) {
        const char *name = status == PROFMEND_NONE    ? "with no profile"
                           : status == PROFMEND_ERROR ? "in error"
                                                      : profmend_status_name(status);
        if (tally->statuses[status]) {
            write_phrase(out, before, tally->statuses[status], name, name);
            before = ", ";
        }
    }
    if (tally->bad_lines)
        write_phrase(out, "; ", tally->bad_lines, "bad line", "bad lines");
    if (tally->refusals)
        write_phrase(out, "; ", tally->refusals, "conversion refused", "conversions refused");
    if (tally->failures)
        write_phrase(out, "; ", tally->failures, "input failed", "inputs failed");
    if (tally->resumed)
        write_phrase(out, "; ", tally->resumed, "output already done", "outputs already done");
    blob_text(out, "\n");
}
