/* What is particular to GM: all cores share it, and the scalar unit caches it. */
#include "sim/observe/checker/state.h"

#include <stdlib.h>

/* A cached store that a read is ordered after is still no use to it until it has been cleaned. */
static void check_cached_stores(aic_checked_core *core, const aic_history *history,
                                const aic_event *event) {
    for (const aic_log *log = history->of_use[AIC_USE_CACHED_STORE]; log; log = log->next_of_use) {
        if (!aic_log_may_hold(log, 0, &event->record) ||
            (event->is_cached && log->order == event->order))
            continue;
        aic_range shared;
        const aic_record *record = aic_log_find(log, 0, &event->record, &shared);
        if (!record)
            continue;
        aic_conflict conflict = aic_conflict_with(log, record, event, shared);
        conflict.owner = core;
        if (record->first <= aic_known(event->order, event->clock, log->order, log->agent))
            aic_check_uncleaned(core->checker, &conflict);
        else if (event->use == AIC_USE_READ)
            aic_judge_conflict(core->checker, &conflict);
    }
}

/* Most accesses are to bytes that no kernel has written, which saves a look at every core's log. */
static bool may_be_written(const aic_checked_allocation *allocation, const aic_range *range) {
    return allocation->written.bytes &&
           aic_set_finds_in_range(&allocation->written, range, aic_space_base(AIC_GM, range->start),
                                  true);
}

void aic_check_gm(aic_checked_core *core, const aic_event *event) {
    aic_check_gm_bounds(core->checker, event);
    aic_checked_allocation *allocation = aic_checked_gm(core->checker, event->record.range.start);
    const aic_history *history = &allocation->history;
    /* A polled line took its order when it was fetched, and a copy's atomics return nothing. */
    if (event->use == AIC_USE_POLL ? !event->is_cached
                                   : event->use == AIC_USE_ATOMIC && !event->record.operation)
        aic_poll(core, event);
    if (event->record.flags & AIC_RECORD_ORDERING)
        return;
    if (event->use != AIC_USE_CACHED_STORE && may_be_written(allocation, &event->record.range)) {
        aic_find_conflicts(core, history, AIC_USE_WRITE, event);
        if (event->use != AIC_USE_ATOMIC)
            aic_find_conflicts(core, history, AIC_USE_ATOMIC, event);
        if (event->use != AIC_USE_WRITE)
            check_cached_stores(core, history, event);
    }
    if (aic_only_reads(event->use))
        return;
    aic_find_conflicts(core, history, AIC_USE_READ, event);
    aic_find_conflicts(core, history, AIC_USE_POLL, event);
    if (event->use != AIC_USE_CACHED_STORE)
        aic_find_conflicts(core, history, AIC_USE_WRITE_BACK, event);
}

static bool note_written(aic_checked_core *core, aic_checked_allocation *allocation,
                         const aic_event *event) {
    const aic_range *range = &event->record.range;
    const aic_gm *gm = &core->checker->machine->gm;
    if (!allocation->written.bytes &&
        !aic_set_init(&allocation->written, aic_gm_reach(aic_gm_nearest(gm, range->start), false)))
        return false;
    aic_set_put_range(&allocation->written, range, aic_space_base(AIC_GM, range->start), true);
    allocation->last_write = aic_spot_of(event);
    return true;
}

static bool remember(aic_checked_core *core, const aic_event *event) {
    aic_checked_allocation *allocation = aic_checked_gm(core->checker, event->record.range.start);
    aic_history *history = &allocation->history;
    bool is_read = aic_only_reads(event->use);
    if (is_read && event->record.flags & AIC_RECORD_ORDERING)
        return true;
    if (!history->of_core &&
        !(history->of_core = calloc(core->checker->machine->core_count, sizeof(aic_log *))))
        return false;
    return aic_history_add(history, event) &&
           (is_read || event->use == AIC_USE_WRITE_BACK || note_written(core, allocation, event));
}

void aic_record_gm(aic_checked_core *core, const aic_event *event) {
    aic_has_memory(core->checker, remember(core, event));
}
