/* Puts finished files into the output folder. */
#include "outdir.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Opens the folder that the first `length` bytes of the path name, making what is missing. */
static int descend(int from, const char *path, size_t length, int flags)
{
    char *copy = strndup(path, length), *rest = NULL;
    int folder = copy ? openat(from, *path == '/' ? "/" : ".", O_PATH) : -1;
    for (char *next = copy, *part; folder >= 0 && (part = strtok_r(next, "/", &rest));
         next = NULL) {
        int inner = openat(folder, part, O_PATH | O_DIRECTORY | flags);
        if (inner < 0 && errno == ENOENT && (mkdirat(folder, part, 0777) == 0 || errno == EEXIST))
            inner = openat(folder, part, O_PATH | O_DIRECTORY | flags);
        close(folder);
        folder = inner;
    }
    free(copy);
    return folder;
}

int outdir_open(const char *path)
{
    int folder = descend(AT_FDCWD, path, strlen(path), 0);
    if (folder < 0)
        return -1;
    int root = openat(folder, ".", O_RDONLY);
    close(folder);
    if (root < 0)
        return -1;
    /* Some network file systems have no locks, which is no reason to refuse. */
    if (flock(root, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(root);
        return -1;
    }
    unlinkat(root, OUTDIR_TEMPORARY, 0);
    return root;
}

bool outdir_has(int root, const char *target)
{
    struct stat status;
    return fstatat(root, target, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode);
}

bool outdir_place(int root, struct outfile *file, const char *target)
{
    const char *slash = strrchr(target, '/'), *name = slash ? slash + 1 : target;
    int folder = descend(root, target, (size_t)(name - target), O_NOFOLLOW);
    if (folder < 0)
        return false;
    bool placed = outfile_commit_as(file, folder, name);
    close(folder);
    return placed;
}
