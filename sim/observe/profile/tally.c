#include "sim/observe/profile/tally.h"

#include <stdlib.h>

#define MAX_LINKS 256

struct aic_tally {
    aic_tally *before;
    uint64_t *sums; /* by line; a link that has them stands for its whole chain */
    uint64_t end;
    uint32_t holders;
    uint32_t links;      /* at most this many are before it */
    uint32_t line;       /* that takes the cycles since the end of `before` */
    uint32_t line_limit; /* above every line of the chain */
};

uint64_t aic_tally_end(const aic_tally *tally) {
    return tally ? tally->end : 0;
}

void aic_tally_set(aic_tally **holder, aic_tally *tally) {
    aic_tally *old = *holder;
    if (tally)
        tally->holders++;
    *holder = tally;
    while (old && --old->holders == 0) {
        aic_tally *before = old->before;
        free(old->sums);
        free(old);
        old = before;
    }
}

void aic_tally_take_later(aic_tally **holder, aic_tally *tally) {
    if (aic_tally_end(tally) > aic_tally_end(*holder))
        aic_tally_set(holder, tally);
}

void aic_tally_sum(const aic_tally *tally, uint64_t *sums) {
    for (; tally && !tally->sums; tally = tally->before)
        sums[tally->line] += tally->end - aic_tally_end(tally->before);
    for (uint32_t line = 0; tally && line < tally->line_limit; line++)
        sums[line] += tally->sums[line];
}

static void fold(aic_tally *tally) {
    uint64_t *sums = calloc(tally->line_limit, sizeof *sums);
    if (!sums)
        return;
    aic_tally_sum(tally, sums);
    aic_tally_set(&tally->before, NULL);
    tally->sums = sums;
    tally->links = 0;
}

/* If the host is out of memory, the cycles go to the next line that extends the chain. */
void aic_tally_extend(aic_tally **holder, uint32_t line, uint64_t cycle) {
    aic_tally *last = *holder;
    if (cycle <= aic_tally_end(last))
        return;
    if (last && last->holders == 1 && last->line == line && !last->sums) {
        last->end = cycle;
        return;
    }
    if (last && last->links >= MAX_LINKS)
        fold(last);
    aic_tally *link = malloc(sizeof *link);
    if (!link)
        return;
    *link =
        (aic_tally){.before = last,
                    .end = cycle,
                    .holders = 1,
                    .links = last ? last->links + 1 : 0,
                    .line = line,
                    .line_limit = last && last->line_limit > line ? last->line_limit : line + 1};
    *holder = link;
}
