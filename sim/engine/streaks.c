#include "sim/engine/engine.h"

/* Asking costs as much as a few accesses, so a place in the code asks once in this many. */
#define ACCESSES_PER_QUESTION 16
#define FIRST_QUESTION 2

/* In these cases each access needs a look of its own. */
static bool allows_streaks(const aic_core *core) {
    const aicsim *machine = core->machine;
    for (const aic_observer *observer = machine->watching; observer; observer = observer->next)
        if (observer->scalar_access && !observer->keep_clear)
            return false;
    return !machine->holder && !machine->options.timing_only && !core->references.count;
}

/* When the first of the core's other pipes has something to do. */
static uint64_t quiet_until(const aic_core *core) {
    uint64_t cycle = AIC_NEVER / AIC_TICKS_PER_CYCLE;
    for (aic_pipe pipe = AIC_PIPE_S + 1; pipe < AIC_PIPE_COUNT; pipe++)
        cycle = aic_earlier(cycle, core->wake[pipe]);
    return cycle * AIC_TICKS_PER_CYCLE;
}

static void ask(aic_streak *streak, const aic_scalar_event *event) {
    aicsim *machine = event->core->machine;
    const aic_scalar_access *access = event->access;
    aic_span *clear = &streak->clear;
    streak->base = aic_later(access->address / 64 * 64, AIC_WINDOW(AIC_UB) + AIC_STREAK_REACH) -
                   AIC_STREAK_REACH;
    *clear = (aic_span){streak->base,
                        aic_earlier(streak->base + UINT64_C(2) * AIC_STREAK_REACH,
                                    AIC_WINDOW(AIC_UB) + machine->chip.buffer_bytes[AIC_UB]),
                        access->is_store};
    if (access->marks & AIC_AUTO_SYNC)
        aic_auto_sync_keep_clear(event->core, access->address, clear);
    AIC_NOTIFY(machine, keep_clear, event, clear);
    clear->end -= clear->end % access->bytes;
    streak->marks = access->marks;
    machine->streaks.until_ticks = quiet_until(event->core);
}

void aic_begin_streak(const aic_scalar_event *event) {
    aic_streaks *all = &event->core->machine->streaks;
    unsigned index = aic_streak_at(&event->core->hart);
    aic_streak *streak = &all->list[index];
    if (!(all->live >> index & 1)) {
        all->live |= 1U << index;
        streak->site = event->site;
        streak->clear.end = streak->long_accesses = 0;
    }
    if (aic_same_site(streak->site, event->site) &&
        ++streak->long_accesses % ACCESSES_PER_QUESTION == FIRST_QUESTION &&
        allows_streaks(event->core))
        ask(streak, event);
}

static void tell_run(aic_core *core, const aic_streak *streak, uint64_t start, uint64_t end) {
    aic_scalar_access run = {streak->base + start, 0, end - start, streak->marks,
                             streak->clear.is_write};
    AIC_NOTIFY(core->machine, scalar_access,
               &(aic_scalar_event){.core = core,
                                   .site = streak->site,
                                   .sequence = streak->first,
                                   .streak_end = streak->last,
                                   .access = &run,
                                   .space = AIC_UB,
                                   .route = AIC_VIA_BUFFER});
}

/* A run starts or ends wherever a bit differs from the one before it. */
static void tell_runs(aic_core *core, const aic_streak *streak, uint64_t *touched) {
    uint64_t start = 0, is_in_run = 0;
    for (uint64_t word = streak->least; word <= streak->most; word++) {
        uint64_t edges = touched[word] ^ (touched[word] << 1 | is_in_run);
        for (touched[word] = 0; edges; edges &= edges - 1, is_in_run ^= 1) {
            uint64_t at = 64 * word + __builtin_ctzll(edges);
            if (is_in_run)
                tell_run(core, streak, start, at);
            start = at;
        }
    }
    if (is_in_run)
        tell_run(core, streak, start, 64 * (streak->most + UINT64_C(1)));
}

void aic_tell_streaks(aic_core *core) {
    aic_streaks *all = &core->machine->streaks;
    while (all->untold) {
        unsigned oldest = __builtin_ctz(all->untold);
        for (uint32_t rest = all->untold; rest; rest &= rest - 1)
            if (all->list[__builtin_ctz(rest)].first < all->list[oldest].first)
                oldest = __builtin_ctz(rest);
        all->untold &= ~(1U << oldest);
        tell_runs(core, &all->list[oldest], all->touched[oldest]);
    }
}
