/* Finds accesses to the same bytes that nothing orders, at least one of them a write. Most of the
 * checker's time goes here, and calls that were not inlined would double it. */
#include "sim/observe/checker/non_finite.h"

#define CONFLICTS_PER_LOG 8

AIC_INLINE bool hardware_orders(const aic_event *event, const aic_log *log) {
    aic_pipe pipe = aic_agent_pipe(event->agent);
    if (event->space == AIC_GM && pipe == AIC_PIPE_V && log->agent == AIC_PIPE_V)
        return true; /* both are threads, which thread_races.c compares */
    if (log->order != event->order || aic_agent_pipe(log->agent) != pipe)
        return false;
    switch (pipe) {
    case AIC_PIPE_S: /* but a line goes back with bytes as old as its fetch */
        return event->use != AIC_USE_WRITE_BACK;
    case AIC_PIPE_V:
        return aic_chip_has(&event->order->core->machine->chip, AIC_FEATURE_ordered_vector);
    case AIC_PIPE_M:
        return !event->is_small_tile;
    case AIC_PIPE_MTE2:
    case AIC_PIPE_MTE3:
        return false;
    default:
        return true;
    }
}

AIC_INLINE bool compiler_orders(const aic_event *event, const aic_log *log) {
    aic_pipe own = aic_agent_pipe(event->agent), other = aic_agent_pipe(log->agent);
    aic_pipe partner = own == AIC_PIPE_S ? other : own;
    if (!(event->record.flags & AIC_RECORD_MARKED) || log->order != event->order)
        return false;
    if (own != AIC_PIPE_S && other != AIC_PIPE_S)
        return own == AIC_PIPE_V && other == AIC_PIPE_V;
    return partner == AIC_PIPE_V || partner == AIC_PIPE_MTE2 || partner == AIC_PIPE_MTE3;
}

/* Whether none of the records after the first `known` can race with the event, wherever it lies. */
AIC_INLINE bool is_exempt(const aic_log *log, uint64_t known, const aic_event *event) {
    return aic_later(log->newest, log->summed_up) <= known || hardware_orders(event, log) ||
           (log->newest_unmarked <= known && compiler_orders(event, log)) ||
           (log->use == AIC_USE_POLL && log->order != event->order);
}

/* The newest conflict may be harmless and an older one not, so it looks at several. */
static void search(aic_checked_core *owner, const aic_log *log, uint64_t known,
                   const aic_event *event) {
    const aic_record *record = log->records + log->count;
    for (int found = 0;
         found < CONFLICTS_PER_LOG &&
         (record = aic_log_next(log, record - log->records, known, &event->record));) {
        aic_range shared;
        if ((record->flags & AIC_RECORD_MARKED && compiler_orders(event, log)) ||
            !aic_ranges_overlap(&record->range, &event->record.range, &shared))
            continue;
        aic_conflict conflict = aic_conflict_with(log, record, event, shared);
        conflict.owner = owner;
        aic_note_conflict(&conflict);
        found++;
    }
}

AIC_INLINE void find_conflicts(aic_checked_core *owner, const aic_history *history, aic_use use,
                               const aic_event *event) {
    for (const aic_log *log = history->of_use[use]; log; log = log->next_of_use) {
        if (log->start >= event->record.end || event->record.range.start >= log->end)
            continue;
        uint64_t known = aic_known(event->order, event->clock, log->order, log->agent);
        if (is_exempt(log, known, event))
            continue;
        if (aic_log_next(log, log->count, known, &event->record))
            search(owner, log, known, event);
        if (log->summed_up > known && aic_summary_meets(history, log, known, event))
            owner->launch->may_hide_races = true;
    }
}

void aic_find_conflicts(aic_checked_core *owner, const aic_history *history, aic_use use,
                        const aic_event *event) {
    find_conflicts(owner, history, use, event);
}

/* The flag or barrier that the compiler inserts also orders all that came before it. */
static void follow_marked(const aic_log *log, const aic_record *record, const aic_event *event) {
    aic_order *order = event->order;
    uint64_t before = event->record.first - 1;
    aic_publish(order, event->clock, log->agent,
                log->agent == event->agent ? before : aic_earlier(record->last, before));
    if (aic_agent_pipe(event->agent) == AIC_PIPE_S) {
        aic_clock_merge(event->clock, &order->clocks[log->agent]);
        aic_brief_pipes(order);
    }
}

/* Like the compiler, this judges by bounds. */
AIC_INLINE void synchronise_with(const aic_log *log, const aic_event *event) {
    for (; log; log = log->next_of_use) {
        uint64_t known = event->clock->done[log->agent];
        if (!aic_log_may_hold(log, known, &event->record) || hardware_orders(event, log) ||
            !compiler_orders(event, log))
            continue;
        const aic_record *record = aic_log_next(log, log->count, known, &event->record);
        while (record && !(record->flags & AIC_RECORD_MARKED))
            record = aic_log_next(log, record - log->records, known, &event->record);
        if (record)
            follow_marked(log, record, event);
    }
}

static void synchronise(aic_checked_core *owner, const aic_event *event) {
    const aic_usage *usage =
        event->space == AIC_GM ? aic_usage_at(owner->launch, event->record.range.start) : NULL;
    if (event->space == AIC_GM && !usage)
        return;
    const aic_history *history = usage ? &usage->history : &owner->buffers[event->space].history;
    synchronise_with(history->of_use[AIC_USE_WRITE], event);
    synchronise_with(history->of_use[AIC_USE_ATOMIC], event);
    if (!aic_only_reads(event->use))
        synchronise_with(history->of_use[AIC_USE_READ], event);
}

AIC_INLINE void check(aic_checked_core *owner, const aic_event *event) {
    if (event->space == AIC_GM) {
        aic_check_gm(owner, event);
        return;
    }
    const aic_history *history = &owner->buffers[event->space].history;
    find_conflicts(owner, history, AIC_USE_WRITE, event);
    if (event->use == AIC_USE_WRITE)
        find_conflicts(owner, history, AIC_USE_READ, event);
}

AIC_INLINE void record(aic_checked_core *owner, const aic_event *event) {
    if (event->space == AIC_GM)
        aic_record_gm(owner, event);
    else if (!aic_history_add(&owner->buffers[event->space].history, event))
        aic_has_memory(owner->checker, false);
}

AIC_INLINE void check_and_record(aic_checked_core *owner, const aic_event *event) {
    check(owner, event);
    record(owner, event);
}

static uint16_t flags_of(const aic_core *core, unsigned marks) {
    return (marks & AIC_AUTO_SYNC && core->kind != AIC_CORE_CUBE ? AIC_RECORD_MARKED : 0) |
           (marks & AIC_ORDERING ? AIC_RECORD_ORDERING : 0);
}

typedef void event_visitor(aic_checked_core *owner, const aic_event *event);

AIC_INLINE void visit_accesses(aic_checked_core *core, const aic_step *step, aic_event *event,
                               event_visitor *visit) {
    uint16_t flags = flags_of(step->core, step->op->flags);
    for (uint32_t i = 0; i < step->footprint->count; i++) {
        const aic_access *access = &step->footprint->accesses[i];
        event->space = access->space;
        event->use = access->mode == AIC_ATOMIC ? AIC_USE_ATOMIC
                     : access->mode & AIC_WRITE ? AIC_USE_WRITE
                     : event->is_polling        ? AIC_USE_POLL
                                                : AIC_USE_READ;
        event->record.range = access->range;
        /* Without its repeats of the same bytes, a source can join its neighbours' record. */
        if (access->range.stride[0] == 0 && access->range.count[1] == 1)
            event->record.range.count[0] = 1;
        event->record.end = aic_range_end(&access->range);
        event->record.flags = flags | (access->mode == AIC_UPDATE ? AIC_RECORD_UPDATES : 0);
        visit(aic_owner_of(core, access), event);
    }
}

/* Fills what instructions and scalar accesses have in common. Zeroing an event would be slow. */
AIC_INLINE void begin_event(aic_event *event, aic_checked_core *core, aic_agent agent,
                            uint64_t sequence, aic_site site) {
    event->order = &core->order;
    event->clock = &core->order.clocks[aic_agent_pipe(agent)];
    event->agent = agent;
    event->is_small_tile = event->is_cached = event->is_polling = event->rounds = false;
    event->record.first = event->record.last = sequence;
    event->record.site = site;
    event->record.block = (uint32_t)core->order.core->sprs[AIC_SPR_BLOCK_IDX];
}

/* Where all of V's work is marked, it matters to nobody just where its barriers are. */
AIC_INLINE bool needs_synchronising(aic_checked_core *core, const aic_event *event) {
    const uint64_t *done = event->clock->done;
    if (event->agent == AIC_PIPE_V && core->last_unmarked_vector > done[AIC_PIPE_V])
        return true;
    if (event->agent == AIC_PIPE_V)
        aic_publish(&core->order, event->clock, AIC_PIPE_V, event->record.first - 1);
    return core->last_marked[AIC_SCALAR_STORES] > done[AIC_SCALAR_STORES];
}

void aic_check_races(aic_checked_core *core, const aic_step *step) {
    const aic_op *op = step->op;
    aic_event event;
    begin_event(&event, core, step->pipe, op->sequence, op->site);
    event.record.operation = op->operation;
    event.is_small_tile = step->footprint->is_small_tile;
    event.rounds = step->pipe != AIC_PIPE_V && aic_adds_floats(op);
    event.is_polling =
        step->pipe == AIC_PIPE_MTE2 && (op->flags & AIC_ORDERING || aic_is_poll(core, op->site));

    bool is_marked = flags_of(step->core, op->flags) & AIC_RECORD_MARKED;
    if (is_marked && needs_synchronising(core, &event))
        visit_accesses(core, step, &event, synchronise);
    if (is_marked)
        core->last_marked[step->pipe] = op->sequence;
    else if (step->pipe == AIC_PIPE_V)
        core->last_unmarked_vector = op->sequence;

    /* An instruction with several accesses to a buffer must not race with its own records. */
    bool may_meet_itself = step->pipe == AIC_PIPE_V
                               ? !is_marked
                               : step->pipe != AIC_PIPE_M && step->footprint->count > 2;
    if (may_meet_itself) {
        visit_accesses(core, step, &event, check);
        visit_accesses(core, step, &event, record);
    } else {
        visit_accesses(core, step, &event, check_and_record);
    }
}

static aic_use use_of(const aic_checked_core *core, const aic_scalar_event *scalar) {
    if (scalar->route == AIC_VIA_ATOMIC)
        return AIC_USE_ATOMIC;
    if (scalar->access->is_store)
        return scalar->route >= AIC_VIA_CACHE_HIT ? AIC_USE_CACHED_STORE : AIC_USE_WRITE;
    bool polls = scalar->space == AIC_GM &&
                 (scalar->access->marks & AIC_ORDERING || aic_is_poll(core, scalar->site));
    return polls ? AIC_USE_POLL : AIC_USE_READ;
}

static void synchronise_scalar(aic_checked_core *core, const aic_event *event) {
    const uint64_t *marked = core->last_marked, *done = event->clock->done;
    if (marked[AIC_PIPE_V] > done[AIC_PIPE_V] || marked[AIC_PIPE_MTE2] > done[AIC_PIPE_MTE2] ||
        marked[AIC_PIPE_MTE3] > done[AIC_PIPE_MTE3])
        synchronise(core, event);
}

void aic_check_scalar_race(aic_checked_core *core, const aic_scalar_event *scalar) {
    const aic_scalar_access *access = scalar->access;
    uint64_t start = scalar->space == AIC_GM ? access->address : AIC_OFFSET(access->address);
    aic_use use = use_of(core, scalar);
    aic_event event;
    begin_event(&event, core, aic_changes_memory(use) ? AIC_SCALAR_STORES : AIC_PIPE_S,
                scalar->sequence, scalar->site);
    event.use = use;
    event.space = scalar->space;
    event.record.range = aic_run(start, access->bytes);
    event.record.end = start + access->bytes;
    event.record.operation = 0;
    event.record.flags = flags_of(scalar->core, access->marks);
    event.is_cached = scalar->route >= AIC_VIA_CACHE_HIT;
    event.record.last = aic_later(scalar->sequence, scalar->streak_end);
    event.clock->done[AIC_PIPE_S] = core->last_scalar_access;

    bool is_marked = event.record.flags & AIC_RECORD_MARKED;
    if (is_marked && event.agent == AIC_SCALAR_STORES)
        core->last_marked[event.agent] = core->last_scalar_access;
    if (scalar->streak_end) {
        record(core, &event);
        return;
    }
    if (is_marked)
        synchronise_scalar(core, &event);
    if (event.is_cached)
        aic_check_cached(core, &event, scalar->route == AIC_VIA_CACHE_HIT);
    else if (scalar->space != AIC_GM && use == AIC_USE_READ && core->unseen_poll.first)
        aic_look_at_poll(core);
    check_and_record(core, &event);
}

static void keep_clear_of(const aic_log *log, const aic_order *order, uint64_t address,
                          aic_span *clear) {
    for (; log; log = log->next_of_use) {
        if (log->order == order && aic_agent_pipe(log->agent) == AIC_PIPE_S)
            continue;
        uint64_t known = aic_known(order, &order->clocks[AIC_PIPE_S], log->order, log->agent);
        if (log->summed_up > known)
            clear->end = 0;
        for (uint32_t i = log->count; i > 0 && log->records[i - 1].first > known; i--)
            aic_keep_clear(clear, address, AIC_WINDOW(AIC_UB) + log->records[i - 1].range.start,
                           AIC_WINDOW(AIC_UB) + log->records[i - 1].end);
    }
}

void aic_keep_clear_of_races(const aic_checked_core *core, uint64_t address, aic_span *clear) {
    const aic_history *history = &core->buffers[AIC_UB].history;
    keep_clear_of(history->of_use[AIC_USE_WRITE], &core->order, address, clear);
    if (clear->is_write)
        keep_clear_of(history->of_use[AIC_USE_READ], &core->order, address, clear);
}
