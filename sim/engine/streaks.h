/* A loop of scalar accesses to UB would spend most of its time on questions whose answers do not
 * change. So they are asked once for a stretch of bytes, and observers hear of the accesses
 * together. A streak is those from one place in the code, until the scalar unit issues an
 * instruction or stops. Only one scalar unit runs at a time, so the machine keeps them. */
#ifndef AIC_SIM_STREAKS_H
#define AIC_SIM_STREAKS_H

#include "sim/engine/core.h"

#define AIC_STREAKS 16
/* How far a streak reaches on each side of the access that asked. */
#define AIC_STREAK_REACH 16384

typedef struct {
    aic_site site;
    aic_span clear;         /* where it needs no questions */
    uint64_t base;          /* the address that `touched` starts at */
    uint64_t first, last;   /* sequence numbers of the accesses that are still to be told */
    uint32_t least, most;   /* their words of `touched` */
    uint32_t long_accesses; /* that went the long way */
    uint8_t marks;
} aic_streak;

typedef struct {
    uint32_t live, untold; /* a bit for each streak */
    uint64_t until_ticks;  /* when another pipe of the core has something to do */
    aic_streak list[AIC_STREAKS];
    uint64_t touched[AIC_STREAKS][2 * AIC_STREAK_REACH / 64]; /* a bit for each byte */
} aic_streaks;

static inline unsigned aic_streak_at(const aic_hart *hart) {
    return hart->pc / sizeof(uint32_t) % AIC_STREAKS;
}

/* Adds the access to its streak, if it needs no questions. */
static inline bool aic_joins_streak(aic_streaks *all, aic_core *core,
                                    const aic_scalar_access *access) {
    unsigned index = aic_streak_at(&core->hart);
    aic_streak *streak = &all->list[index];
    /* The site's halves are compared apart, since one load of both would wait for the pc's store.
     */
    if (!(all->live >> index & 1) || streak->site.pc != core->hart.pc ||
        access->address < streak->clear.start || access->address >= streak->clear.end ||
        access->address & (access->bytes - 1) || core->hart.ticks >= all->until_ticks ||
        streak->site.context != core->hart.context)
        return false;
    uint32_t word = (access->address - streak->base) / 64;
    all->touched[index][word] |= ((UINT64_C(1) << access->bytes) - 1) << access->address % 64;
    streak->last = ++core->sequence;
    if (!(all->untold >> index & 1)) {
        all->untold |= 1U << index;
        streak->first = streak->last;
        streak->least = streak->most = word;
    }
    streak->least = aic_earlier(streak->least, word);
    streak->most = aic_later(streak->most, word);
    return true;
}

/* An access to UB has just gone the long way, and may begin a streak. */
void aic_begin_streak(const aic_scalar_event *event);
/* Tells observers of the accesses that they have not yet heard of. */
void aic_tell_streaks(aic_core *core);

static inline void aic_end_streaks(aic_streaks *all, aic_core *core) {
    if (all->untold)
        aic_tell_streaks(core);
    all->live = 0;
}

/* Shrinks `clear`, a stretch around `address`, so that it has none of [start, end). */
static inline void aic_keep_clear(aic_span *clear, uint64_t address, uint64_t start, uint64_t end) {
    if (end <= address)
        clear->start = aic_later(clear->start, end);
    else
        clear->end = aic_earlier(clear->end, start);
}

#endif
