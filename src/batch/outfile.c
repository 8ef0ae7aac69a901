/* Writing files, with libarchive for compression. */
#include "outfile.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A signal handler can reach nothing but a global. At most an output and --stats are open. */
static struct outfile *_Atomic unfinished[2];

static void swap_unfinished(const struct outfile *old, struct outfile *new)
{
    if (unfinished[0] == old)
        unfinished[0] = new;
    else if (unfinished[1] == old)
        unfinished[1] = new;
}

static void remove_unfinished(int number)
{
    for (size_t i = 0; i < 2; i++) {
        const struct outfile *file = unfinished[i];
        if (file)
            unlinkat(file->folder, file->temporary, 0);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void outfile_catch_signals(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction old, action = {.sa_handler = remove_unfinished};
        if (sigaction(endings[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
    }
    /* Past ulimit -f a write then fails, as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
}

static bool open_directly(struct outfile *file, int descriptor)
{
    *file = (struct outfile){.is_open = descriptor >= 0, .descriptor = descriptor, .folder = -1};
    return file->is_open;
}

bool outfile_open_standard(struct outfile *file)
{
    return open_directly(file, dup(STDOUT_FILENO));
}

static bool give_up(struct outfile *file)
{
    int cause = errno;
    outfile_discard(file);
    errno = cause;
    return false;
}

bool outfile_open_in(struct outfile *file, int folder, const char *temporary)
{
    *file = (struct outfile){.is_open = true, .descriptor = -1, .folder = dup(folder)};
    if (file->folder < 0)
        return give_up(file);
    snprintf(file->temporary, sizeof file->temporary, "%s", temporary);
    swap_unfinished(NULL, file);
    unlinkat(folder, temporary, 0);
    file->descriptor = openat(folder, temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return file->descriptor >= 0 || give_up(file);
}

static bool open_beside(struct outfile *file, const char *path, unsigned long tag)
{
    char temporary[sizeof file->temporary], *copy = strdup(path);
    int folder = copy ? open(dirname(copy), O_PATH | O_DIRECTORY) : -1;
    free(copy);
    if (folder < 0)
        return false;
    snprintf(temporary, sizeof temporary, ".profmend-%lx.partial", tag);
    bool opened = outfile_open_in(file, folder, temporary);
    close(folder);
    return opened;
}

bool outfile_open_path(struct outfile *file, const char *path, unsigned long tag)
{
    struct stat old, standard;
    bool exists = stat(path, &old) == 0;
    if (exists && fstat(STDOUT_FILENO, &standard) == 0 && old.st_dev == standard.st_dev &&
        old.st_ino == standard.st_ino)
        return outfile_open_standard(file);
    if (exists && !S_ISREG(old.st_mode))
        return open_directly(file, open(path, O_WRONLY));
    if (exists && access(path, W_OK) != 0)
        return false;
    /* A symbolic link stays, and the file behind it is replaced. */
    char *final = exists ? realpath(path, NULL) : strdup(path);
    if (!final || !open_beside(file, final, tag)) {
        free(final);
        return false;
    }
    file->path = final;
    return !exists || fchmod(file->descriptor, old.st_mode & 0777) == 0 || give_up(file);
}

static bool write_all(int descriptor, const char *bytes, size_t length)
{
    while (length) {
        ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        }
    }
    return true;
}

static la_ssize_t write_compressed(struct archive *archive, void *context, const void *bytes,
                                   size_t length)
{
    const struct outfile *file = context;
    if (write_all(file->descriptor, bytes, length))
        return (la_ssize_t)length;
    archive_set_error(archive, errno, "write failed");
    return -1;
}

static bool check_compressor(struct outfile *file, bool succeeded)
{
    if (!succeeded)
        errno = archive_errno(file->compressor) > 0 ? archive_errno(file->compressor) : ENOMEM;
    return succeeded;
}

bool outfile_compress(struct outfile *file, int compression)
{
    if (compression == ARCHIVE_FILTER_NONE)
        return true;
    struct archive *archive = file->compressor = archive_write_new();
    struct archive_entry *entry = archive ? archive_entry_new() : NULL;
    if (!entry)
        return false;
    archive_entry_set_filetype(entry, AE_IFREG);
    /* A time stamp would make each run's bytes differ. */
    bool ready = archive_write_add_filter(archive, compression) == ARCHIVE_OK &&
                 (compression != ARCHIVE_FILTER_GZIP ||
                  archive_write_set_options(archive, "gzip:!timestamp") == ARCHIVE_OK) &&
                 archive_write_set_format_raw(archive) == ARCHIVE_OK &&
                 archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                 archive_write_open(archive, file, NULL, write_compressed, NULL) == ARCHIVE_OK &&
                 archive_write_header(archive, entry) == ARCHIVE_OK;
    archive_entry_free(entry);
    return check_compressor(file, ready);
}

bool outfile_write(struct outfile *file, const char *bytes, size_t length)
{
    if (!file->compressor)
        return write_all(file->descriptor, bytes, length);
    return !length ||
           check_compressor(file, archive_write_data(file->compressor, bytes, length) >= 0);
}

bool outfile_commit_as(struct outfile *file, int folder, const char *name)
{
    if (file->compressor &&
        !check_compressor(file, archive_write_close(file->compressor) == ARCHIVE_OK))
        return give_up(file);
    int closed = close(file->descriptor);
    file->descriptor = -1;
    if (closed != 0 ||
        (*file->temporary && renameat(file->folder, file->temporary, folder, name) != 0))
        return give_up(file);
    outfile_discard(file);
    return true;
}

bool outfile_commit(struct outfile *file)
{
    return outfile_commit_as(file, AT_FDCWD, file->path);
}

void outfile_discard(struct outfile *file)
{
    if (!file->is_open)
        return;
    /* Closed first, so that the compressor cannot end a cut stream as if it were whole. */
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
    archive_write_free(file->compressor);
    if (*file->temporary) {
        unlinkat(file->folder, file->temporary, 0);
        swap_unfinished(file, NULL);
        close(file->folder);
    }
    free(file->path);
    *file = (struct outfile){0};
}
