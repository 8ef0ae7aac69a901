/* All reading through libarchive. */
#include "reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 1 << 16
};

struct reader {
    struct archive *archive;
    struct archive_entry *entry; /* NULL at the end */
    struct reader *parent;
    int descriptor;
    int64_t stored_size;
    bool has_begun; /* the first entry, read to learn the format, has been handed out */
    bool is_broken; /* nothing more can be read */
    char error[256];
    char block[]; /* for a member */
};

static void note_error(struct reader *reader, la_ssize_t result)
{
    const char *reason = archive_error_string(reader->archive);
    int number = archive_errno(reader->archive);
    reader->is_broken |= result == ARCHIVE_FATAL;
    if (reader->parent && *reader->parent->error)
        memcpy(reader->error, reader->parent->error, sizeof reader->error);
    else if (number > 0 && number != EILSEQ && number != EINVAL)
        snprintf(reader->error, sizeof reader->error, "cannot read: %s", strerror(number));
    else
        snprintf(reader->error, sizeof reader->error, "cannot unpack: %s",
                 reason ? reason : "the data is damaged or cut short");
}

static la_ssize_t read_data(struct reader *reader, void *into, size_t count)
{
    la_ssize_t got = reader->entry ? archive_read_data(reader->archive, into, count) : 0;
    if (got < 0)
        note_error(reader, got);
    return got < 0 ? ARCHIVE_FATAL : got;
}

static la_ssize_t read_parent(struct archive *archive, void *context, const void **block)
{
    (void)archive;
    struct reader *reader = context;
    *block = reader->block;
    return read_data(reader->parent, reader->block, BLOCK_SIZE);
}

static void read_header(struct reader *reader)
{
    int result = archive_read_next_header(reader->archive, &reader->entry);
    if (result == ARCHIVE_OK || result == ARCHIVE_WARN)
        return;
    reader->entry = NULL;
    /* Input that fails while its format is being tried passes for empty. */
    if (result != ARCHIVE_EOF || (archive_format(reader->archive) == ARCHIVE_FORMAT_EMPTY &&
                                  archive_error_string(reader->archive)))
        note_error(reader, ARCHIVE_FATAL);
}

static struct reader *prepare(size_t block_size)
{
    struct reader *reader = malloc(sizeof *reader + block_size);
    if (!reader)
        return NULL;
    *reader = (struct reader){.archive = archive_read_new(), .descriptor = -1, .stored_size = -1};
    int (*const supports[])(struct archive *) = {
        archive_read_support_filter_gzip, archive_read_support_filter_zstd,
        archive_read_support_filter_xz,   archive_read_support_format_tar,
        archive_read_support_format_zip,  archive_read_support_format_empty,
        archive_read_support_format_raw,
    };
    for (size_t i = 0; i < sizeof supports / sizeof *supports; i++) {
        if (!reader->archive || supports[i](reader->archive) == ARCHIVE_FATAL) {
            reader_free(reader);
            return NULL;
        }
    }
    return reader;
}

static struct reader *begin(struct reader *reader, int opened)
{
    if (opened == ARCHIVE_OK)
        read_header(reader);
    if (opened != ARCHIVE_OK || (reader->parent && *reader->parent->error))
        note_error(reader, ARCHIVE_FATAL);
    return reader;
}

struct reader *reader_new(int descriptor)
{
    struct reader *reader = prepare(0);
    struct stat status;
    if (!reader) {
        close(descriptor);
        return NULL;
    }
    reader->descriptor = descriptor;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        reader->stored_size = status.st_size;
    return begin(reader, archive_read_open_fd(reader->archive, descriptor, BLOCK_SIZE));
}

struct reader *reader_new_member(struct reader *archive)
{
    struct reader *reader = prepare(BLOCK_SIZE);
    if (!reader)
        return NULL;
    reader->parent = archive;
    if (archive_entry_size_is_set(archive->entry))
        reader->stored_size = archive_entry_size(archive->entry);
    return begin(reader, archive_read_open(reader->archive, reader, NULL, read_parent, NULL));
}

void reader_free(struct reader *reader)
{
    if (!reader)
        return;
    archive_read_free(reader->archive);
    if (reader->descriptor >= 0)
        close(reader->descriptor);
    free(reader);
}

const char *reader_error(const struct reader *reader)
{
    return *reader->error ? reader->error : NULL;
}

bool reader_is_archive(const struct reader *reader)
{
    int format = archive_format(reader->archive);
    return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
}

int reader_compression(const struct reader *reader)
{
    return archive_filter_code(reader->archive, 0);
}

int64_t reader_size(const struct reader *reader)
{
    return reader_compression(reader) == ARCHIVE_FILTER_NONE ? reader->stored_size : -1;
}

size_t reader_position(const struct reader *reader)
{
    la_int64_t position = archive_filter_bytes(reader->archive, -1);
    return position > 0 ? (size_t)position : 0;
}

const char *reader_next_member(struct reader *reader)
{
    /* An error in the last member's data has been reported as that member's. */
    *reader->error = '\0';
    while (!reader->is_broken && reader->entry) {
        if (reader->has_begun)
            read_header(reader);
        reader->has_begun = true;
        if (reader->entry && archive_entry_filetype(reader->entry) == AE_IFREG &&
            !archive_entry_hardlink(reader->entry)) {
            const char *name = archive_entry_pathname(reader->entry);
            return name ? name : "unnamed";
        }
    }
    return NULL;
}

ssize_t reader_read(struct reader *reader, struct blob *into, size_t count)
{
    if (!blob_reserve(into, count))
        return -1;
    la_ssize_t got = read_data(reader, into->bytes + into->length, count);
    if (got < 0)
        return -1;
    into->length += (size_t)got;
    return got;
}
