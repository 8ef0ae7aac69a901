/* What all kinds of job share. */
#include "job.h"

void job_fail(struct job *job, const struct settings *settings, const char *reason)
{
    struct place place = {blob_string(&job->source), 0};
    message_add(&job->messages, settings, place, LEVEL_ERROR, "%s", reason);
    job->tally.failures++;
}

void job_fail_for_memory(struct job *job, const struct settings *settings)
{
    blob_release(&job->input);
    blob_release(&job->output);
    job_fail(job, settings, "out of memory; a lower --max-size or --jobs needs less");
}

bool job_count(struct job *job, const struct settings *settings, profmend_document *document)
{
    job->tally.statuses[profmend_document_status(document)]++;
    if (!settings->stats)
        return true;
    tally_journal(&job->tally, document);
    return tally_profiles(&job->tally, document);
}

static void empty(struct job *job, void (*empty_blob)(struct blob *))
{
    struct job old = *job;
    empty_blob(&old.source);
    empty_blob(&old.target);
    empty_blob(&old.input);
    empty_blob(&old.output);
    empty_blob(&old.messages);
    tally_release(&old.tally);
    *job = (struct job){.source = old.source,
                        .target = old.target,
                        .input = old.input,
                        .output = old.output,
                        .messages = old.messages};
}

void job_clear(struct job *job)
{
    empty(job, blob_clear);
}

void job_release(struct job *job)
{
    empty(job, blob_release);
}
