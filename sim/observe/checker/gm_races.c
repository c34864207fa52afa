/* What is particular to GM: all cores share it, and the scalar unit caches it. */
#include "sim/observe/checker/replay.h"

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
            aic_note_conflict(&conflict);
    }
}

/* Most accesses are to bytes that no kernel has written, which saves a look at every core's log. */
static bool may_be_written(const aic_usage *usage, const aic_range *range) {
    return usage->written.bytes &&
           aic_set_finds_in_range(&usage->written, range, aic_gm_base(usage->index), true);
}

void aic_check_gm(aic_checked_core *core, const aic_event *event) {
    aic_check_gm_bounds(core->checker, event);
    const aic_usage *usage = aic_usage_at(core->launch, event->record.range.start);
    if (!usage)
        return;
    const aic_history *history = &usage->history;
    if (core->checker->replay)
        aic_watch_traffic(core->checker->replay, event);
    /* A polled line took its order when it was fetched, and a copy's atomics return nothing. */
    if (event->use == AIC_USE_POLL ? !event->is_cached
                                   : event->use == AIC_USE_ATOMIC && !event->record.operation)
        aic_poll(core, event);
    if (event->record.flags & AIC_RECORD_ORDERING)
        return;
    if (event->use != AIC_USE_CACHED_STORE && may_be_written(usage, &event->record.range)) {
        aic_find_conflicts(core, history, AIC_USE_WRITE, event);
        if (event->use != AIC_USE_ATOMIC ||
            (event->rounds && core->checker->machine->options.exact_sums))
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

static bool remember(aic_usage *usage, const aic_event *event) {
    const aic_record *record = &event->record;
    uint64_t base = aic_gm_base(usage->index);
    if (aic_only_reads(event->use) || event->use == AIC_USE_ATOMIC) {
        usage->read_end = aic_later(usage->read_end, record->end - base);
        usage->old.were_read = usage->old.were_read || !usage->written.bytes ||
                               aic_set_finds_in_range(&usage->written, &record->range, base, false);
    }
    if (aic_only_reads(event->use))
        return record->flags & AIC_RECORD_ORDERING || aic_history_add(&usage->history, event);
    if (event->use != AIC_USE_WRITE_BACK) {
        if (!aic_usage_set(usage, &usage->written))
            return false;
        aic_set_put_range(&usage->written, &record->range, base, true);
        usage->last_write = aic_spot_of(event);
    }
    return aic_history_add(&usage->history, event);
}

void aic_record_gm(aic_checked_core *core, const aic_event *event) {
    aic_usage *usage = aic_usage_at(core->launch, event->record.range.start);
    aic_has_memory(core->checker, usage && remember(usage, event));
}
