/* The progress line of a batch, on a terminal. */
#ifndef BATCH_PROGRESS_H
#define BATCH_PROGRESS_H

#include "settings.h"

/* All zero is a run that has not begun. */
struct progress {
    double started, drawn; /* in seconds */
    size_t total;          /* bytes of input; 0 if a pipe makes that unknown */
    bool has_total, is_visible;
};

void progress_show(struct progress *progress, const struct settings *settings, size_t bytes,
                   size_t documents);
/* Makes way for a message. */
void progress_clear(struct progress *progress);

#endif
