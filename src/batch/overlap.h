/* Keeps a run from writing over its inputs, and from reading its own outputs. */
#ifndef BATCH_OVERLAP_H
#define BATCH_OVERLAP_H

#include "settings.h"

#include <sys/stat.h>

/* The files and folders that a run writes. All zero is empty. */
struct own_files {
    struct stat files[8];
    size_t count;
};

/* False, with a message, if an output is an input or the other output, or --out-dir holds one. */
bool overlap_check(const struct settings *settings);
/* False, with a message, if an output is this file. */
bool overlap_spares(const struct settings *settings, const char *path);

void overlap_add_descriptor(struct own_files *own, int descriptor);
bool overlap_is_own(const struct own_files *own, const struct stat *file);

#endif
