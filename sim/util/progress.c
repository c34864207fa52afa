#include "sim/util/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define QUIET_SECONDS 1.0
#define SECONDS_BETWEEN 0.2
#define ERASE_TO_END "\033[K"

double aic_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The cursor is left at the start of the line, so that what a kernel prints replaces it. */
static void update(void *context, const aicsim_progress *progress) {
    aic_progress_line *line = context;
    double now = aic_seconds();
    if (progress->has_ended && line->is_shown) {
        fputs(ERASE_TO_END, stderr);
        line->is_shown = false;
    } else if (!progress->has_ended && now >= line->due) {
        fprintf(stderr, "%.0f s: cycle %" PRIu64 ", %u of %u blocks done" ERASE_TO_END "\r",
                now - line->began, progress->cycles, progress->blocks_done, progress->blocks);
        line->due = now + SECONDS_BETWEEN;
        line->is_shown = true;
    }
}

void aic_show_progress(aic_progress_line *line, aicsim_options *options) {
    if (!isatty(STDERR_FILENO))
        return;
    double now = aic_seconds();
    *line = (aic_progress_line){.began = now, .due = now + QUIET_SECONDS};
    options->progress = update;
    options->progress_context = line;
}

void aic_announce_gdb_port(unsigned port) {
    fprintf(stderr, "aicsim: waiting for gdb-multiarch -ex 'target remote 127.0.0.1:%u'\n", port);
}
