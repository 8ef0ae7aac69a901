/* Turns the inputs into jobs, in a stable order: files, folders, archives and JSON Lines. */
#ifndef BATCH_FEED_H
#define BATCH_FEED_H

#include "job.h"
#include "overlap.h"

/* For one thread at a time. */
struct feed {
    const struct settings *settings;
    struct own_files own; /* left out of folders */
    int out_dir;          /* for --resume; -1 if none */
    struct frame *top;
    size_t finished_bytes;
    bool is_batch;
};

/* Starts a feed whose first three members are set. False without memory. */
bool feed_open(struct feed *feed);
/* Fills an empty job. False at the end. */
bool feed_next(struct feed *feed, struct job *job);
void feed_close(struct feed *feed);

#endif
