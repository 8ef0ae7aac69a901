/* Does a JOB_DOCUMENT. */
#ifndef BATCH_DOCUMENT_H
#define BATCH_DOCUMENT_H

#include "job.h"

/* The output goes to `write`, whose owner reports a failure of it. */
void document_mend(struct job *job, const struct settings *settings, profmend_write_fn *write,
                   void *context);

#endif
