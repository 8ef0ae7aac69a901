/* Draws the rate and the time left. */
#include "progress.h"

#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static const double redraw_seconds = 0.2;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static size_t total_size(const struct settings *settings)
{
    for (size_t i = 0; i < settings->input_count; i++)
        if (strcmp(settings->inputs[i], "-") == 0)
            return 0;
    size_t total = 0;
    FTS *walk =
        fts_open((char *const *)settings->inputs, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        return 0;
    for (const FTSENT *entry; (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F)
            total += (size_t)entry->fts_statp->st_size;
    fts_close(walk);
    return total;
}

static void draw(const struct progress *progress, size_t bytes, size_t documents)
{
    double rate = (double)bytes / (progress->drawn - progress->started);
    char left[64] = "";
    if (bytes && bytes <= progress->total) {
        size_t seconds = (size_t)((double)(progress->total - bytes) / rate + 0.5);
        snprintf(left, sizeof left, ", %zu%%, %zu:%02zu:%02zu left", bytes * 100 / progress->total,
                 seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    fprintf(stderr, "\r%zu documents, %.1f MB/s%s\033[K", documents, rate / 1e6, left);
}

void progress_show(struct progress *progress, const struct settings *settings, size_t bytes,
                   size_t documents)
{
    if (!settings->shows_progress)
        return;
    double time = now();
    if (progress->started == 0)
        progress->started = progress->drawn = time;
    if (time - progress->drawn < redraw_seconds)
        return;
    if (!progress->has_total)
        progress->total = total_size(settings);
    progress->has_total = progress->is_visible = true;
    progress->drawn = time;
    draw(progress, bytes, documents);
}

void progress_clear(struct progress *progress)
{
    if (progress->is_visible)
        fputs("\r\033[K", stderr);
    progress->is_visible = false;
}
