/* The folder of --out-dir. Failures leave their cause in errno. */
#ifndef BATCH_OUTDIR_H
#define BATCH_OUTDIR_H

#include "outfile.h"

/* Outputs are written one at a time under this name, so a killed run leaves no other litter. */
#define OUTDIR_TEMPORARY ".profmend-partial"

/* Makes it if need be, and locks it: EWOULDBLOCK if another run has it. A descriptor, or -1. */
int outdir_open(const char *path);
bool outdir_has(int root, const char *target);
/* Commits the file as `target`, making folders on the way and following no symbolic link. */
bool outdir_place(int root, struct outfile *file, const char *target);

#endif
