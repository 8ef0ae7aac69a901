/* Walks the inputs with a stack of frames, one for each container that is open. */
#include "feed.h"
#include "chunks.h"
#include "compression.h"
#include "names.h"
#include "outdir.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum frame_kind {
    FRAME_OPERANDS,
    FRAME_FOLDER,
    FRAME_ARCHIVE,
    FRAME_LINES,
};

struct frame {
    enum frame_kind kind;
    struct frame *outer;
    struct blob source, target;
    struct names names;
    size_t depth; /* of archives */
    struct dirent **entries;
    size_t count, next;
    struct reader *reader;
    struct chunks chunks;
    bool is_resumed;
};

/* The functions below that take a job return whether they have made it ready for a worker. */

static bool fail(const struct feed *feed, struct job *job, const char *reason)
{
    job->kind = JOB_NOTHING;
    job->ends_source = true;
    if (reason)
        job_fail(job, feed->settings, reason);
    else
        job_fail_for_memory(job, feed->settings);
    return true;
}

/* The new frame takes the job's names, and a reader is its own from then on. */
static struct frame *push(struct feed *feed, enum frame_kind kind, struct job *job)
{
    struct frame *frame = calloc(1, sizeof *frame);
    if (!frame)
        return NULL;
    *frame = (struct frame){.kind = kind, .outer = feed->top, .chunks.size = CHUNK_SIZE};
    frame->source = job->source;
    frame->target = job->target;
    job->source = job->target = (struct blob){0};
    frame->depth = (feed->top ? feed->top->depth : 0) + (kind == FRAME_ARCHIVE);
    if (!frame->target.length) {
        names_choose(&frame->names, OUTDIR_TEMPORARY, strlen(OUTDIR_TEMPORARY), "", &frame->target);
        frame->target.length = 0;
    }
    return feed->top = frame;
}

static void close_reader(struct feed *feed, struct reader *reader)
{
    if (reader && feed->top->kind != FRAME_ARCHIVE)
        feed->finished_bytes += reader_position(reader);
    reader_free(reader);
}

static bool pop(struct feed *feed)
{
    struct frame *frame = feed->top;
    feed->top = frame->outer;
    close_reader(feed, frame->reader);
    for (size_t i = 0; i < frame->count; i++)
        free(frame->entries[i]);
    free(frame->entries);
    names_release(&frame->names);
    blob_release(&frame->source);
    blob_release(&frame->target);
    blob_release(&frame->chunks.rest);
    free(frame);
    return false;
}

static void copy(struct blob *to, const struct blob *from)
{
    blob_add(to, from->bytes, from->length);
    to->failed |= from->failed;
}

/* Names the job as an item of the top frame. */
static bool name_source(const struct feed *feed, struct job *job, const char *name)
{
    const struct blob *outer = &feed->top->source;
    copy(&job->source, outer);
    if (outer->length && outer->bytes[outer->length - 1] != '/')
        blob_text(&job->source, "/");
    blob_text(&job->source, name);
    return blob_string(&job->source);
}

static bool name_target(struct feed *feed, struct job *job, const char *name, size_t length,
                        const char *extension)
{
    if (feed->out_dir < 0)
        return true;
    copy(&job->target, &feed->top->target);
    if (job->target.length)
        blob_text(&job->target, "/");
    names_choose(&feed->top->names, name, length, extension, &job->target);
    return blob_string(&job->target);
}

/* Is there nothing left to do for this output? Counts and --strict need every document. */
static bool resume(const struct feed *feed, struct job *job)
{
    const struct settings *settings = feed->settings;
    job->is_resumed = settings->resume && feed->out_dir >= 0 &&
                      outdir_has(feed->out_dir, blob_string(&job->target));
    job->tally.resumed += job->is_resumed;
    return job->is_resumed && !settings->stats && !settings->strict;
}

static bool read_document(const struct feed *feed, struct job *job, struct reader *reader)
{
    size_t most = feed->settings->max_size;
    int64_t size = reader_size(reader);
    size_t piece = size > 0 ? (size_t)size + 1 : CHUNK_SIZE;
    job->kind = JOB_DOCUMENT;
    job->ends_source = true;
    job->is_too_large = size > (int64_t)most;
    while (!job->is_too_large) {
        ssize_t got = reader_read(reader, &job->input, piece);
        if (got < 0)
            return fail(feed, job, reader_error(reader));
        job->is_too_large = job->input.length > most;
        if ((size_t)got < piece)
            break;
        piece = CHUNK_SIZE;
    }
    if (job->is_too_large)
        blob_release(&job->input);
    return true;
}

static bool enter_document(struct feed *feed, struct job *job, struct reader *reader,
                           const char *name, size_t length)
{
    static const char *const extensions[] = {
        [PROFMEND_TO_TEXT] = ".txt",
        [PROFMEND_TO_JSON] = ".json",
        [PROFMEND_TO_CSV] = ".csv",
        [PROFMEND_TO_HTML] = ".html",
        [PROFMEND_TO_CALLGRIND] = ".callgrind",
    };
    const struct settings *settings = feed->settings;
    if (!feed->is_batch && (settings->field || settings->replace))
        return fail(feed, job, "--field and --replace are for JSON Lines; add --jsonl");
    if (!name_target(feed, job, name, length, extensions[settings->format]))
        return fail(feed, job, NULL);
    return resume(feed, job) || read_document(feed, job, reader);
}

static bool enter_frame(struct feed *feed, struct job *job, enum frame_kind kind,
                        struct reader **reader)
{
    struct frame *frame = push(feed, kind, job);
    if (!frame)
        return fail(feed, job, NULL);
    frame->reader = *reader;
    frame->is_resumed = job->is_resumed;
    *reader = NULL;
    return false;
}

static bool enter_lines(struct feed *feed, struct job *job, struct reader **reader,
                        const char *name, size_t length)
{
    const struct settings *settings = feed->settings;
    feed->is_batch = true;
    if (settings->format > PROFMEND_TO_JSON)
        return fail(feed, job, "JSON Lines are written with --to=text or --to=json");
    if (settings->encoding)
        return fail(feed, job, "JSON Lines are always UTF-8; leave out --encoding");
    if (!name_target(feed, job, name, length, compression_ending(reader_compression(*reader))))
        return fail(feed, job, NULL);
    return resume(feed, job) || enter_frame(feed, job, FRAME_LINES, reader);
}

static bool enter_archive(struct feed *feed, struct job *job, struct reader **reader,
                          const char *name)
{
    feed->is_batch = true;
    if (feed->top->depth >= feed->settings->max_depth)
        return fail(feed, job, "archives nest too deeply; --max-depth raises the limit");
    if (!name_target(feed, job, name, strlen(name), ""))
        return fail(feed, job, NULL);
    return enter_frame(feed, job, FRAME_ARCHIVE, reader);
}

/* Takes over the reader. `name` is the item's path below the top frame. */
static bool enter(struct feed *feed, struct job *job, struct reader *reader, const char *name)
{
    size_t length = strlen(name) - strlen(compression_ending(compression_of_name(name)));
    bool is_ready;
    if (!reader || reader_error(reader))
        is_ready = fail(feed, job, reader ? reader_error(reader) : NULL);
    else if (reader_is_archive(reader))
        is_ready = enter_archive(feed, job, &reader, name);
    else if (feed->settings->jsonl || name_ends_with(name, length, ".jsonl") ||
             name_ends_with(name, length, ".ndjson"))
        is_ready = enter_lines(feed, job, &reader, name, length);
    else
        is_ready = enter_document(feed, job, reader, name, length);
    close_reader(feed, reader);
    return is_ready;
}

static bool enter_file(struct feed *feed, struct job *job, int descriptor, const char *name)
{
    if (descriptor < 0)
        return fail(feed, job, strerror(errno));
    return enter(feed, job, reader_new(descriptor), name);
}

/* By bytes, whatever the locale. */
static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool enter_folder(struct feed *feed, struct job *job, const char *name)
{
    feed->is_batch = true;
    bool is_whole_tree = feed->top->kind == FRAME_OPERANDS && feed->settings->input_count == 1;
    struct frame *frame = is_whole_tree || name_target(feed, job, name, strlen(name), "")
                              ? push(feed, FRAME_FOLDER, job)
                              : NULL;
    if (!frame)
        return fail(feed, job, NULL);
    int count = scandir(frame->source.bytes, &frame->entries, NULL, compare_entries);
    if (count < 0) {
        const char *reason = strerror(errno);
        copy(&job->source, &frame->source);
        return fail(feed, job, reason);
    }
    frame->count = (size_t)count;
    return false;
}

static bool next_operand(struct feed *feed, struct job *job)
{
    const char *path = feed->settings->inputs[feed->top->next++];
    struct stat status;
    if (!path)
        return pop(feed);
    bool is_standard = strcmp(path, "-") == 0;
    char *copied = name_source(feed, job, is_standard ? "<stdin>" : path) ? strdup(path) : NULL;
    if (!copied)
        return fail(feed, job, NULL);
    for (size_t length = strlen(copied); length > 1 && copied[length - 1] == '/';)
        copied[--length] = '\0';
    const char *name = basename(copied);
    bool is_ready;
    if (is_standard)
        is_ready = enter_file(feed, job, dup(STDIN_FILENO), "stdin");
    else if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        is_ready = enter_folder(feed, job, name);
    else
        is_ready = enter_file(feed, job, open(path, O_RDONLY), name);
    free(copied);
    return is_ready;
}

/* Links to files are followed. Links to folders, which may loop, and special files are not. */
static bool next_entry(struct feed *feed, struct job *job)
{
    struct frame *frame = feed->top;
    struct stat status;
    if (frame->next == frame->count)
        return pop(feed);
    const char *name = frame->entries[frame->next++]->d_name;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return false;
    if (!name_source(feed, job, name))
        return fail(feed, job, NULL);
    const char *path = job->source.bytes;
    if (lstat(path, &status) != 0)
        return fail(feed, job, strerror(errno));
    bool is_folder = S_ISDIR(status.st_mode);
    if ((S_ISLNK(status.st_mode) && stat(path, &status) != 0) ||
        overlap_is_own(&feed->own, &status))
        return false;
    if (is_folder)
        return enter_folder(feed, job, name);
    return S_ISREG(status.st_mode) && enter_file(feed, job, open(path, O_RDONLY), name);
}

static bool next_member(struct feed *feed, struct job *job)
{
    struct frame *frame = feed->top;
    const char *name = reader_next_member(frame->reader);
    if (name) {
        while (strncmp(name, "./", 2) == 0)
            name += 2;
        return name_source(feed, job, name)
                   ? enter(feed, job, reader_new_member(frame->reader), name)
                   : fail(feed, job, NULL);
    }
    copy(&job->source, &frame->source);
    bool has_failed = reader_error(frame->reader) && fail(feed, job, reader_error(frame->reader));
    pop(feed);
    return has_failed;
}

static bool starts_as_utf16(const struct job *job)
{
    const char *bytes = job->input.bytes;
    return job->line == 1 && job->input.length >= 2 &&
           (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0 ||
            memcmp(bytes, "{\0", 2) == 0 || memcmp(bytes, "\0{", 2) == 0);
}

static bool next_lines(struct feed *feed, struct job *job)
{
    struct frame *frame = feed->top;
    copy(&job->source, &frame->source);
    copy(&job->target, &frame->target);
    job->compression = reader_compression(frame->reader);
    job->is_resumed = frame->is_resumed;
    if (!chunks_next(&frame->chunks, frame->reader, feed->settings->max_size, job) ||
        !blob_string(&job->target))
        fail(feed, job, reader_error(frame->reader));
    else if (starts_as_utf16(job))
        fail(feed, job, "this is UTF-16, and JSON Lines are UTF-8; convert it with iconv");
    if (job->ends_source)
        pop(feed);
    return true;
}

static size_t bytes_read(const struct feed *feed)
{
    const struct reader *file = NULL;
    for (const struct frame *frame = feed->top; frame && frame->reader; frame = frame->outer)
        file = frame->reader;
    return feed->finished_bytes + (file ? reader_position(file) : 0);
}

bool feed_next(struct feed *feed, struct job *job)
{
    static bool (*const steps[])(struct feed *, struct job *) = {
        [FRAME_OPERANDS] = next_operand,
        [FRAME_FOLDER] = next_entry,
        [FRAME_ARCHIVE] = next_member,
        [FRAME_LINES] = next_lines,
    };
    const struct settings *settings = feed->settings;
    bool is_ready = false;
    while (feed->top && !is_ready) {
        blob_clear(&job->source);
        blob_clear(&job->target);
        is_ready = steps[feed->top->kind](feed, job);
    }
    job->is_batch = feed->is_batch;
    job->bytes_read = bytes_read(feed);
    if (job->kind == JOB_DOCUMENT && feed->is_batch && settings->format > PROFMEND_TO_CSV &&
        !settings->out_dir && !settings->check) {
        blob_release(&job->source);
        blob_text(&job->source, "profmend");
        fail(feed, job, "--to=html and --to=callgrind write one document; a batch needs --out-dir");
        feed_close(feed);
    }
    return is_ready;
}

bool feed_open(struct feed *feed)
{
    struct job nameless = {0};
    feed->is_batch = feed->settings->input_count > 1 || feed->settings->jsonl;
    return push(feed, FRAME_OPERANDS, &nameless);
}

void feed_close(struct feed *feed)
{
    while (feed->top)
        pop(feed);
}
