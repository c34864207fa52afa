/* Finds accesses to the same bytes that nothing orders, at least one of them a write. Most of the
 * checker's time goes here, and calls that were not inlined would double it. */
#include "sim/observe/checker/non_finite.h"

#define CONFLICTS_PER_LOG 8

#define AGENT(pipe) (1U << AIC_PIPE_##pipe)
#define SCALAR_AGENTS (AGENT(S) | 1U << AIC_STORE_AGENT)

/* The agents of its own core whose work precedes an access without a signal: all of it, or that
 * which is marked too. */
typedef struct {
    uint32_t by_hardware, by_compiler;
} implied_order;

AIC_INLINE implied_order implied_for(const aic_event *event, bool is_marked) {
    switch (event->agent) {
    case AIC_PIPE_S: /* but a line goes back with bytes as old as its fetch */
    case AIC_STORE_AGENT:
        return (implied_order){event->use == AIC_USE_WRITE_BACK ? 0 : SCALAR_AGENTS,
                               is_marked ? AGENT(V) | AGENT(MTE2) | AGENT(MTE3) : 0};
    case AIC_PIPE_V:
        return (implied_order){
            aic_chip_has(&event->order->core->machine->chip, AIC_FEATURE_ordered_vector) ? AGENT(V)
                                                                                         : 0,
            is_marked ? SCALAR_AGENTS | AGENT(V) : 0};
    case AIC_PIPE_M:
        return (implied_order){event->is_small_tile ? 0 : AGENT(M), 0};
    case AIC_PIPE_MTE2:
    case AIC_PIPE_MTE3:
        return (implied_order){0, is_marked ? SCALAR_AGENTS : 0};
    default:
        return (implied_order){1U << event->agent, 0};
    }
}

AIC_INLINE bool is_among(uint32_t agents, const aic_log *log, const aic_event *event) {
    return agents >> log->agent & 1 && log->order == event->order;
}

/* The newest conflict may be harmless and an older one not, so it looks at several. */
__attribute__((noinline)) static void search(aic_checked_core *owner, const aic_log *log,
                                             uint64_t known, const aic_event *event,
                                             bool skips_marked) {
    const aic_record *record = log->records + log->count;
    for (int found = 0;
         found < CONFLICTS_PER_LOG &&
         (record = aic_log_next(log, record - log->records, known, &event->record));) {
        aic_range shared;
        if ((record->flags & AIC_RECORD_MARKED && skips_marked) ||
            !aic_ranges_overlap(&record->range, &event->record.range, &shared))
            continue;
        aic_conflict conflict = aic_conflict_with(log, record, event, shared);
        conflict.owner = owner;
        aic_note_conflict(&conflict);
        found++;
    }
}

/* Threads are compared with each other in thread_races.c, and polls mean to meet other cores. */
static bool is_left_out(const aic_log *log, const aic_event *event) {
    return (event->agent == AIC_PIPE_V && log->agent == AIC_PIPE_V) ||
           (log->use == AIC_USE_POLL && log->order != event->order);
}

AIC_INLINE void find_conflicts(aic_checked_core *owner, const aic_history *history, aic_use use,
                               const aic_event *event, implied_order implied, bool is_in_gm) {
    for (const aic_log *log = history->of_use[use]; log; log = log->next_of_use) {
        if (is_among(implied.by_hardware, log, event) || log->start >= event->record.end ||
            event->record.range.start >= log->end)
            continue;
        uint64_t known = aic_known(event->order, event->clock, log->order, log->agent);
        if (log->newest <= known && log->summed_up <= known)
            continue;
        bool skips_marked = is_among(implied.by_compiler, log, event);
        if ((skips_marked && log->newest_unmarked <= known) ||
            (is_in_gm && is_left_out(log, event)))
            continue;
        if (aic_log_next(log, log->count, known, &event->record))
            search(owner, log, known, event, skips_marked);
        if (log->summed_up > known && aic_summary_meets(history, log, known, event))
            owner->launch->may_hide_races = true;
    }
}

void aic_find_conflicts(aic_checked_core *owner, const aic_history *history, aic_use use,
                        const aic_event *event) {
    if (history->of_use[use])
        find_conflicts(owner, history, use, event,
                       implied_for(event, event->record.flags & AIC_RECORD_MARKED),
                       event->space == AIC_GM);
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
AIC_INLINE void synchronise_with(const aic_log *log, const aic_event *event, uint32_t agents) {
    for (; log; log = log->next_of_use) {
        uint64_t known = event->clock->done[log->agent];
        if (!is_among(agents, log, event) || !aic_log_may_hold(log, known, &event->record))
            continue;
        const aic_record *record = aic_log_next(log, log->count, known, &event->record);
        while (record && !(record->flags & AIC_RECORD_MARKED))
            record = aic_log_next(log, record - log->records, known, &event->record);
        if (record)
            follow_marked(log, record, event);
    }
}

static void synchronise(aic_checked_core *owner, const aic_event *event, implied_order implied) {
    uint32_t agents = implied.by_compiler & ~implied.by_hardware;
    const aic_usage *usage =
        event->space == AIC_GM ? aic_usage_at(owner->launch, event->record.range.start) : NULL;
    if (event->space == AIC_GM && !usage)
        return;
    const aic_history *history = usage ? &usage->history : &owner->buffers[event->space].history;
    synchronise_with(history->of_use[AIC_USE_WRITE], event, agents);
    synchronise_with(history->of_use[AIC_USE_ATOMIC], event, agents);
    if (!aic_only_reads(event->use))
        synchronise_with(history->of_use[AIC_USE_READ], event, agents);
}

AIC_INLINE void check(aic_checked_core *owner, const aic_event *event, implied_order implied) {
    if (event->space == AIC_GM) {
        aic_check_gm(owner, event);
        return;
    }
    const aic_history *history = &owner->buffers[event->space].history;
    find_conflicts(owner, history, AIC_USE_WRITE, event, implied, false);
    if (event->use == AIC_USE_WRITE)
        find_conflicts(owner, history, AIC_USE_READ, event, implied, false);
}

AIC_INLINE void record(aic_checked_core *owner, const aic_event *event, implied_order implied) {
    (void)implied;
    if (event->space == AIC_GM)
        aic_record_gm(owner, event);
    else if (!aic_history_add(&owner->buffers[event->space].history, event))
        aic_has_memory(owner->checker, false);
}

AIC_INLINE void check_and_record(aic_checked_core *owner, const aic_event *event,
                                 implied_order implied) {
    check(owner, event, implied);
    record(owner, event, implied);
}

static uint16_t flags_of(const aic_core *core, unsigned marks) {
    return (marks & AIC_AUTO_SYNC && core->kind != AIC_CORE_CUBE ? AIC_RECORD_MARKED : 0) |
           (marks & AIC_ORDERING ? AIC_RECORD_ORDERING : 0);
}

typedef void event_visitor(aic_checked_core *owner, const aic_event *event, implied_order implied);

AIC_INLINE void visit_accesses(aic_checked_core *core, const aic_step *step, aic_event *event,
                               uint16_t flags, implied_order implied, event_visitor *visit) {
    static const uint8_t uses[] = {[AIC_READ] = AIC_USE_READ,
                                   [AIC_WRITE] = AIC_USE_WRITE,
                                   [AIC_UPDATE] = AIC_USE_WRITE,
                                   [AIC_ATOMIC] = AIC_USE_ATOMIC};
    AIC_FOR_EACH_ACCESS (access, step->footprint) {
        event->space = access->space;
        event->use =
            event->is_polling && access->mode == AIC_READ ? AIC_USE_POLL : uses[access->mode];
        event->record.range = access->range;
        /* Without its repeats of the same bytes, a source can join its neighbours' record. */
        if (access->range.stride[0] == 0 && access->range.count[1] == 1)
            event->record.range.count[0] = 1;
        event->record.end = access->end;
        event->record.flags = flags | (access->mode == AIC_UPDATE ? AIC_RECORD_UPDATES : 0);
        visit(aic_owner_of(core, access), event, implied);
    }
}

/* Fills what instructions and scalar accesses have in common. Zeroing an event would be slow. */
AIC_INLINE void begin_event(aic_event *event, aic_checked_core *core, aic_agent agent,
                            uint64_t sequence, aic_site site) {
    event->order = &core->order;
    event->clock = &core->order.clocks[aic_agent_pipe(agent)];
    event->agent = agent;
    event->use = AIC_USE_READ;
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
    return core->last_marked[AIC_STORE_AGENT] > done[AIC_STORE_AGENT];
}

void aic_check_races(aic_checked_core *core, const aic_step *step) {
    const aic_op *op = step->op;
    aic_event event;
    begin_event(&event, core, step->pipe, op->sequence, op->site);
    event.record.operation = op->operation;
    event.is_small_tile = step->footprint->is_small_tile;
    event.rounds = aic_pipe_is(step->pipe, AIC_REACHES_GM) && aic_adds_floats(op);
    event.is_polling =
        step->pipe == AIC_PIPE_MTE2 && (op->flags & AIC_ORDERING || aic_is_poll(core, op->site));

    uint16_t flags = flags_of(step->core, op->flags);
    bool is_marked = flags & AIC_RECORD_MARKED;
    implied_order implied = implied_for(&event, is_marked);
    if (is_marked && needs_synchronising(core, &event))
        visit_accesses(core, step, &event, flags, implied, synchronise);
    if (is_marked)
        core->last_marked[step->pipe] = op->sequence;
    else if (step->pipe == AIC_PIPE_V)
        core->last_unmarked_vector = op->sequence;

    /* An instruction with several accesses to a buffer must not race with its own records. */
    bool may_meet_itself = step->pipe == AIC_PIPE_V
                               ? !is_marked
                               : step->pipe != AIC_PIPE_M && step->footprint->count > 2;
    if (may_meet_itself) {
        visit_accesses(core, step, &event, flags, implied, check);
        visit_accesses(core, step, &event, flags, implied, record);
    } else {
        visit_accesses(core, step, &event, flags, implied, check_and_record);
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

static void synchronise_scalar(aic_checked_core *core, const aic_event *event,
                               implied_order implied) {
    const uint64_t *marked = core->last_marked, *done = event->clock->done;
    if (marked[AIC_PIPE_V] > done[AIC_PIPE_V] || marked[AIC_PIPE_MTE2] > done[AIC_PIPE_MTE2] ||
        marked[AIC_PIPE_MTE3] > done[AIC_PIPE_MTE3])
        synchronise(core, event, implied);
}

void aic_check_scalar_race(aic_checked_core *core, const aic_scalar_event *scalar) {
    const aic_scalar_access *access = scalar->access;
    uint64_t start = scalar->space == AIC_GM ? access->address : AIC_OFFSET(access->address);
    aic_use use = use_of(core, scalar);
    aic_event event;
    begin_event(&event, core, aic_changes_memory(use) ? AIC_STORE_AGENT : AIC_PIPE_S,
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
    implied_order implied = implied_for(&event, is_marked);
    if (is_marked && event.agent == AIC_STORE_AGENT)
        core->last_marked[event.agent] = core->last_scalar_access;
    if (scalar->streak_end) {
        record(core, &event, implied);
        return;
    }
    if (is_marked)
        synchronise_scalar(core, &event, implied);
    if (event.is_cached)
        aic_check_cached(core, &event, scalar->route == AIC_VIA_CACHE_HIT);
    else if (scalar->space != AIC_GM && use == AIC_USE_READ && core->unseen_poll.first)
        aic_look_at_poll(core);
    check_and_record(core, &event, implied);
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
