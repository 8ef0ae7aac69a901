/* Does a JOB_LINES or a JOB_LONG_LINE: one line of output for each line of input. */
#ifndef BATCH_JSONL_H
#define BATCH_JSONL_H

#include "job.h"

void jsonl_mend(struct job *job, const struct settings *settings);

#endif
