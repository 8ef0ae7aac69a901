/* Mends the document in each JSON Lines record, and copies the rest of the record as it is. */
#include "jsonl.h"
#include "members.h"

#include <errno.h>
#include <json.h>
#include <string.h>

struct record {
    struct job *job;
    const struct settings *settings;
    struct place place;
    struct range line;
    const char *field_name;
    struct range field;   /* the value of the last member of that name, as in jq */
    const char *last_end; /* of the last member; NULL in an empty object */
    bool has_result;      /* a "profmend" member from an earlier run */

    enum profmend_status status;
    const char *error;
    profmend_document *document; /* NULL unless it holds a profile */
    const char *copied;          /* the line is in the output up to here */
    bool failed;                 /* for lack of memory */
};

static size_t length_of(struct range range)
{
    return (size_t)(range.end - range.start);
}

/* json-c 0.16 cuts a string short when it cannot grow it, and only errno tells. */
static bool ran_out_of_memory(void)
{
    return errno == ENOMEM;
}

/* Owned; NULL without memory. */
static json_object *decode_string(struct range quoted)
{
    json_tokener *tokener = json_tokener_new();
    if (!tokener)
        return NULL;
    errno = 0;
    json_object *string = json_tokener_parse_ex(tokener, quoted.start, (int)length_of(quoted));
    if (ran_out_of_memory()) {
        json_object_put(string);
        string = NULL;
    }
    json_tokener_free(tokener);
    return string;
}

static bool is_named(struct record *record, struct range key, const char *name)
{
    size_t length = strlen(name);
    if (!memchr(key.start, '\\', length_of(key)))
        return length_of(key) == length + 2 && memcmp(key.start + 1, name, length) == 0;
    json_object *string = decode_string(key);
    bool same = string && (size_t)json_object_get_string_len(string) == length &&
                memcmp(json_object_get_string(string), name, length) == 0;
    record->failed |= !string;
    json_object_put(string);
    return same;
}

static void note_member(void *context, struct member member)
{
    struct record *record = context;
    if (is_named(record, member.key, record->field_name))
        record->field = member.value;
    record->has_result |= is_named(record, member.key, "profmend");
    record->last_end = member.value.end;
}

static void put(struct record *record, const char *text)
{
    blob_text(&record->job->output, text);
}

/* A profmend_write_fn for the inside of a string. json-c escapes byte by byte, so any cut will do.
 */
static bool put_escaped(void *context, const char *text, size_t length)
{
    struct record *record = context;
    size_t size = 0;
    errno = 0;
    json_object *string = json_object_new_string_len(text, (int)length);
    const char *quoted =
        string ? json_object_to_json_string_length(string, JSON_C_TO_STRING_NOSLASHESCAPE, &size)
               : NULL;
    record->failed |=
        !quoted || ran_out_of_memory() || !blob_add(&record->job->output, quoted + 1, size - 2);
    json_object_put(string);
    return !record->failed;
}

/* With no source, here and below, a file and a pipe give the same bytes. */
static void put_text(struct record *record)
{
    put(record, "\"");
    if (profmend_write(record->document, PROFMEND_TO_TEXT, NULL, put_escaped, record) !=
        PROFMEND_OK)
        record->failed = true;
    put(record, "\"");
}

/* Leaves the object open for more members. */
static void put_records(struct record *record)
{
    struct blob *output = &record->job->output;
    if (profmend_write(record->document, PROFMEND_TO_JSON, NULL, blob_add, output) == PROFMEND_OK)
        output->length -= strlen("}\n");
    else
        record->failed = true;
}

static void put_status(struct record *record)
{
    put(record, "{\"schema\":");
    blob_number(&record->job->output, PROFMEND_SCHEMA);
    put(record, ",\"status\":\"");
    put(record, profmend_status_name(record->status));
    put(record, record->error ? "\",\"error\":\"" : "\",\"error\":null");
    if (record->error && put_escaped(record, record->error, strlen(record->error)))
        put(record, "\"");
    if (record->settings->format == PROFMEND_TO_JSON)
        put(record, ",\"source\":null,\"profiles\":[],\"journal\":[]");
}

static void put_digests_and_counts(struct record *record)
{
    struct tally tally = {0};
    put(record, ",\"digests\":[");
    for (size_t i = 0; record->document && i < profmend_profile_count(record->document); i++) {
        const profmend_profile *profile;
        if (profmend_profile_get(record->document, i, &profile) != PROFMEND_OK) {
            record->failed = true;
            return;
        }
        put(record, i ? ",\"" : "\"");
        put(record, profmend_profile_summary(profile)->digest);
        put(record, "\"");
    }
    put(record, "],\"journal_counts\":");
    if (record->document)
        tally_journal(&tally, record->document);
    tally_write_codes(&tally, &record->job->output);
    record->failed |= tally_failed(&tally);
    tally_release(&tally);
}

/* The value of the "profmend" member. */
static void put_result(struct record *record)
{
    bool wants_records = record->settings->format == PROFMEND_TO_JSON;
    if (wants_records && record->document)
        put_records(record);
    else
        put_status(record);
    put_digests_and_counts(record);
    if (!wants_records && !record->settings->replace) {
        put(record, ",\"text\":");
        if (record->document)
            put_text(record);
        else
            put(record, "null");
    }
    put(record, "}");
}

static void copy_to(struct record *record, const char *end)
{
    blob_add(&record->job->output, record->copied, (size_t)(end - record->copied));
    record->copied = end;
}

static void replace_member(void *context, struct member member)
{
    struct record *record = context;
    bool is_field = member.value.start == record->field.start;
    if (is_field ? !record->settings->replace || !record->document
                 : !is_named(record, member.key, "profmend"))
        return;
    copy_to(record, member.value.start);
    if (is_field)
        put_text(record);
    else
        put_result(record);
    record->copied = member.value.end;
}

static void put_record(struct record *record)
{
    const char *stop;
    record->copied = record->line.start;
    if (record->has_result || (record->settings->replace && record->document))
        members_scan(record->line, replace_member, record, &stop);
    if (!record->has_result) {
        copy_to(record, record->last_end
                            ? record->last_end
                            : memchr(record->line.start, '}', length_of(record->line)));
        put(record, record->last_end ? ",\"profmend\":" : "\"profmend\":");
        put_result(record);
    }
    copy_to(record, record->line.end);
    put(record, "\n");
}

static bool has_output(const struct record *record)
{
    return !record->settings->check && !record->job->is_resumed &&
           (record->document || !record->settings->drop_empty);
}

static void finish(struct record *record)
{
    struct job *job = record->job;
    if (record->error)
        message_add(&job->messages, record->settings, record->place, LEVEL_WARNING, "%s",
                    record->error);
    if (has_output(record))
        put_record(record);
    if (!record->document) {
        job->tally.statuses[record->status]++;
        return;
    }
    /* The counts are in the record, and a corpus would bury the terminal in warnings. */
    if (record->settings->explain)
        message_add_journal(&job->messages, record->settings, record->place, record->document);
    job->tally.differing += record->settings->check && profmend_document_differs(record->document);
    record->failed |= !job_count(job, record->settings, record->document);
}

static void mend_field(struct record *record)
{
    profmend_document *document = NULL;
    json_object *text = decode_string(record->field);
    if (text && profmend_mend(record->settings->options, json_object_get_string(text),
                              (size_t)json_object_get_string_len(text), &document) == PROFMEND_OK) {
        record->status = profmend_document_status(document);
        record->document = record->status < PROFMEND_NONE ? document : NULL;
        record->error = record->status == PROFMEND_ERROR ? profmend_document_error(document) : NULL;
        finish(record);
    } else {
        record->failed = true;
    }
    profmend_document_free(document);
    json_object_put(text);
}

static void mend_record(struct record *record)
{
    struct range field = record->field;
    record->status = PROFMEND_NONE;
    if (!field.start || (*field.start != '"' && *field.start != 'n')) {
        record->status = PROFMEND_ERROR;
        record->error = field.start ? "the member that --field names is not a string"
                                    : "the record lacks the document's member; --field names it";
    } else if (*field.start == '"' &&
               profmend_may_hold_profile(record->settings->options, field.start + 1,
                                         length_of(field) - 2)) {
        mend_field(record);
        return;
    }
    finish(record);
}

static void pass_through(struct record *record, const char *line_end)
{
    if (!has_output(record))
        return;
    blob_add(&record->job->output, record->line.start, length_of(record->line));
    put(record, line_end);
}

static const char *fate(const struct record *record)
{
    return record->settings->drop_empty ? "left out" : "passed through";
}

static void report_long_line(struct record *record)
{
    record->job->tally.bad_lines++;
    message_add(&record->job->messages, record->settings, record->place, LEVEL_WARNING,
                "line longer than %zu bytes, %s; --max-size raises the limit [oversized-line]",
                record->settings->max_size, fate(record));
}

static bool is_blank(struct range line)
{
    while (line.start < line.end && *line.start && strchr(" \t\r", *line.start))
        line.start++;
    return line.start == line.end;
}

static void mend_line(struct record *record)
{
    if (length_of(record->line) > record->settings->max_size) {
        report_long_line(record);
        pass_through(record, "\n");
        return;
    }
    struct range whole = record->line;
    /* Files that were joined with cat have a byte order mark on any line. */
    if (length_of(whole) >= 3 && memcmp(whole.start, "\xEF\xBB\xBF", 3) == 0)
        record->line.start += 3;
    const char *stop, *problem = members_scan(record->line, note_member, record, &stop);
    if (!problem) {
        mend_record(record);
        return;
    }
    if (!is_blank(record->line)) {
        record->job->tally.bad_lines++;
        message_add(&record->job->messages, record->settings, record->place, LEVEL_WARNING,
                    "not a JSON record, %s: at byte %td, %s [malformed-line]", fate(record),
                    stop - whole.start + 1, problem);
        record->line = whole;
    }
    pass_through(record, "\n");
}

void jsonl_mend(struct job *job, const struct settings *settings)
{
    if (!job->input.length)
        return;
    const char *at = job->input.bytes, *end = at + job->input.length;
    struct record next = {.job = job,
                          .settings = settings,
                          .place = {blob_string(&job->source), job->line},
                          .line = {at, end},
                          .field_name = settings->field ? settings->field : "text"};
    bool failed = false;
    if (job->kind == JOB_LONG_LINE) {
        if (job->line)
            report_long_line(&next);
        pass_through(&next, "");
    }
    for (; job->kind == JOB_LINES && at < end && !failed; next.place.line++) {
        struct record record = next;
        record.line = (struct range){at, memchr(at, '\n', (size_t)(end - at))};
        at = record.line.end + 1;
        mend_line(&record);
        failed = record.failed;
    }
    if (failed || job->output.failed)
        job_fail_for_memory(job, settings);
}
