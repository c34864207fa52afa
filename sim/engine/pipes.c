/* Starts the instructions in a pipe's queue, and retires them when they are complete. */
#include "sim/engine/engine.h"
#include "sim/engine/simt_function.h"
#include "sim/engine/stand_in.h"
#include "sim/engine/start.h"
#include "sim/engine/unknown.h"
#include "sim/engine/vector_function.h"

/* The cycles over which a pipe's recent use is averaged. */
#define USE_WINDOW 4096.0

static void take_effect(aic_core *core, aic_slot *slot) {
    if (slot->has_effect)
        aic_defer_effect(core->machine->effects, core, slot);
    slot->has_effect = false;
}

void aic_retire(aic_core *core, aic_pipe pipe, uint64_t cycle) {
    aic_lane *lane = &core->lanes[pipe];
    uint64_t first = lane->retired;
    for (; lane->retired < lane->started; lane->retired++) {
        aic_slot *slot = aic_lane_slot(lane, lane->retired);
        if (slot->end > cycle)
            break;
        aic_prefetch_slot(aic_lane_slot(lane, lane->retired + 1));
        take_effect(core, slot);
    }
    aic_stall scalar_stall = core->lanes[AIC_PIPE_S].stall;
    bool is_awaited = scalar_stall == AIC_STALL_AUTO_SYNC ||
                      (lane->retired == lane->issued && scalar_stall != AIC_STALL_NONE);
    if (lane->retired != first && is_awaited)
        aic_wake(core, AIC_PIPE_S);
}

/* Whether the clock has reached the cycle at which the pipe's next instruction is ready. */
static bool is_due(const aic_step *step) {
    if (step->ready <= step->core->machine->now)
        return true;
    step->core->lanes[step->pipe].starts_at = step->ready;
    return false;
}

static void note_gm(aic_slot *slot, const aic_footprint *footprint) {
    slot->gm_mode = 0;
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        if (access->space != AIC_GM)
            continue;
        if (slot->gm_mode) {
            uint64_t start = aic_earlier(slot->gm.start, access->range.start);
            uint64_t end = aic_later(aic_range_end(&slot->gm), aic_range_end(&access->range));
            slot->gm = aic_run(start, end - start);
        } else {
            slot->gm = access->range;
        }
        slot->gm_mode |= access->mode;
    }
}

static void count_copy(aic_totals *totals, const aic_footprint *footprint) {
    uint64_t read[AIC_SPACE_COUNT] = {0}, written = 0;
    aic_space from = AIC_GM, to = AIC_GM;
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        if (access->mode & AIC_WRITE) {
            to = access->space;
            written += aic_range_bytes(&access->range);
        } else if ((read[access->space] += aic_range_bytes(&access->range)) > read[from]) {
            from = access->space;
        }
    }
    if (read[from])
        totals->moved[from][to] += from == AIC_GM ? read[from] : written;
}

static void count(const aic_step *step) {
    aic_totals *totals = &step->core->machine->totals;
    aic_lane *lane = &step->core->lanes[step->pipe];
    const aic_footprint *footprint = step->footprint;
    /* As in the vendor's profiler, waiting for the unit flag counts as being busy. */
    uint64_t from = step->stall == AIC_STALL_UNIT_FLAG ? step->ready : step->start;
    uint64_t busy = step->end - aic_later(from, lane->busy_until);
    step->core->counts.busy[step->pipe] += busy;
    lane->recent_use = (lane->recent_use * USE_WINDOW + (double)busy) /
                       (USE_WINDOW + (double)(step->end - lane->busy_until));
    lane->busy_until = step->end;
    totals->work[footprint->cost] += footprint->work;
    totals->useful[footprint->cost] += footprint->useful;
    if (aic_pipe_is(step->pipe, AIC_COPIES))
        count_copy(totals, footprint);
    for (uint32_t i = 0; step->pipe == AIC_PIPE_V && i < footprint->count; i++)
        totals->vector_bytes += aic_range_bytes(&footprint->accesses[i].range);
}

static void find_l1_rival(const aic_step *step, aic_timing_context *context) {
    if (step->pipe != AIC_PIPE_MTE1 && step->pipe != AIC_PIPE_MTE2)
        return;
    const aic_lane *rival =
        &step->core->lanes[step->pipe == AIC_PIPE_MTE1 ? AIC_PIPE_MTE2 : AIC_PIPE_MTE1];
    /* Loads into L0 are timed ahead of the clock, so the rival may only be about to start. */
    bool is_active = rival->busy_until > step->start || rival->starts_at <= step->start;
    context->l1_rival = &rival->history;
    context->l1_rival_use = is_active ? rival->recent_use : 0;
}

static void time_step(aic_step *step, aic_slot *slot) {
    aic_core *core = step->core;
    aicsim *machine = core->machine;
    uint64_t partners_end = step->footprint->unit_flag ? aic_units_acquire(step) : 0;
    if (step->pipe == AIC_PIPE_V && slot->op.flags & AIC_AUTO_SYNC) {
        aic_note_spans(slot, step->footprint);
        step->start = aic_later(step->start, aic_auto_sync_vector(core, slot));
        if (step->start > step->ready)
            step->stall = AIC_STALL_AUTO_SYNC;
    }
    aic_timing_context context = {.pipe = step->pipe,
                                  .history = &core->lanes[step->pipe].history,
                                  .l2 = &machine->l2,
                                  .pages = aic_pages_of(core),
                                  .pair = core->cluster};
    find_l1_rival(step, &context);
    aic_relief *relief = machine->relief;
    bool is_eased = relief && relief->eases && relief->eases(relief, step, &machine->footprint);
    aic_duration duration = aic_time_instruction(step->footprint, &context, step->start);
    duration.release -= is_eased ? duration.conflict_cycles : 0;
    duration.end -= is_eased ? duration.conflict_cycles : 0;
    step->conflict_cycles = duration.conflict_cycles;
    step->release = aic_later(duration.release, partners_end);
    step->end = aic_later(step->release + (duration.end - duration.release),
                          core->lanes[step->pipe].last_end);
    if (step->footprint->unit_flag)
        step->end = aic_later(step->end, partners_end + 1);
}

static void commit(aic_step *step, aic_slot *slot) {
    aicsim *machine = step->core->machine;
    time_step(step, slot);
    count(step);
    if (slot->gm_mode)
        aic_note_progress(step->core, &slot->gm);
    if (machine->options.timing_only && aic_table[slot->op.operation].kind == AIC_ROW_QUEUED)
        aic_mark_unknown(step->core, step->footprint);
    AIC_NOTIFY(machine, step, step);
    if (step->footprint->unit_flag == AIC_UNIT_FLAG_FLIP)
        aic_units_flip(step);
}

static void settle_pages(const aic_gm *gm, const aic_footprint *footprint) {
    for (const aic_access *access = footprint->accesses;
         access < footprint->accesses + footprint->count; access++)
        if (access->space == AIC_GM)
            aic_gm_settle(aic_gm_nearest(gm, access->range.start), &access->range,
                          access->mode == AIC_WRITE);
}

static bool start_queued(aic_step *step, aic_slot *slot) {
    aic_core *core = step->core;
    aic_footprint *footprint = &core->machine->footprint;
    if (aic_pipe_is(step->pipe, AIC_REACHES_GM) && !is_due(step))
        return false;
    if (!aic_footprint_of(&slot->op, &core->memory, footprint)) {
        aic_fault_rejected(core, &slot->op, slot->op.site, footprint);
        return false;
    }
    step->footprint = footprint;
    if (footprint->unit_flag && !aic_units_ready(step)) {
        step->stall = AIC_STALL_UNIT_FLAG;
        return false;
    }
    note_gm(slot, footprint);
    slot->has_effect =
        !core->machine->options.timing_only && (footprint->count > 0 || footprint->sets_results);
    if (slot->gm_mode && slot->has_effect)
        settle_pages(&core->machine->gm, footprint);
    commit(step, slot);
    /* A poll must not see a write that came after observers were told of it. */
    if (slot->op.flags & AIC_ORDERING && slot->gm_mode == AIC_READ)
        take_effect(core, slot);
    return true;
}

/* An eager instruction sees all that its pipe has started before it. */
static void take_earlier_effects(aic_core *core, aic_pipe pipe) {
    aic_lane *lane = &core->lanes[pipe];
    for (uint64_t number = lane->retired; number < lane->started; number++)
        take_effect(core, aic_lane_slot(lane, number));
}

static bool find_eager_footprint(aic_core *core, const aic_op *op, aic_footprint *footprint) {
    aic_drain_group(core);
    bool is_legal = aic_footprint_of(op, &core->memory, footprint);
    if (aic_meets_unknown(core, footprint))
        core->machine->status = AICSIM_NEEDS_DATA;
    else if (!is_legal)
        aic_fault_rejected(core, op, op->site, footprint);
    return aic_is_running(core->machine);
}

/* Its effect is taken as it starts. */
static bool start_eager(aic_step *step, aic_slot *slot) {
    aic_core *core = step->core;
    aic_footprint *footprint = &core->machine->footprint;
    if (!is_due(step))
        return false;
    take_earlier_effects(core, step->pipe);
    bool is_function = aic_is_vector_function(&slot->op);
    if (!(is_function ? aic_vector_function_start(core, slot, footprint)
                      : find_eager_footprint(core, &slot->op, footprint)))
        return false;
    step->footprint = footprint;
    slot->gm_mode = 0;
    aic_note_spans(slot, footprint);
    commit(step, slot);
    slot->start = step->start;
    slot->end = step->end;
    if (is_function)
        take_effect(core, slot);
    else
        aic_run_effect(core->machine->effects, core, &slot->op);
    return true;
}

static bool start_threads(aic_step *step, aic_slot *slot) {
    aic_footprint *footprint = &step->core->machine->footprint;
    if (!is_due(step))
        return false;
    take_earlier_effects(step->core, step->pipe);
    if (!aic_simt_function_run(step, slot, footprint))
        return false;
    step->footprint = footprint;
    slot->gm_mode = slot->span_count = 0;
    commit(step, slot);
    return true;
}

static bool start_sync(aic_step *step, const aic_slot *slot) {
    bool is_shared =
        slot->op.operation == AIC_OP_cross_set || slot->op.operation == AIC_OP_cross_wait;
    return (!is_shared || is_due(step)) && aic_sync_try(step, slot->ticket);
}

static bool start_next(aic_core *core, aic_pipe pipe) {
    aic_lane *lane = &core->lanes[pipe];
    aic_slot *slot = aic_lane_slot(lane, lane->started);
    aic_prefetch_slot(aic_lane_slot(lane, lane->started + 1));
    aic_holder *holder = core->machine->holder;
    if (holder && holder->holds(holder, core, pipe, slot->op.site, slot->op.sequence))
        return false;
    uint64_t ready = aic_later(slot->issued, lane->free_at);
    aic_step step = {.core = core,
                     .pipe = pipe,
                     .op = &slot->op,
                     .issued = slot->issued,
                     .ready = ready,
                     .start = aic_later(ready, core->machine->now),
                     .stall = lane->stall};
    aic_row_kind kind = aic_table[slot->op.operation].kind;
    bool started = kind == AIC_ROW_CONTROL           ? start_sync(&step, slot)
                   : kind == AIC_ROW_QUEUED          ? start_queued(&step, slot)
                   : aic_is_simt_function(&slot->op) ? start_threads(&step, slot)
                                                     : start_eager(&step, slot);
    lane->stall = started ? AIC_STALL_NONE : step.stall;
    if (!started)
        return false;
    AIC_INVARIANT(step.issued <= step.ready && step.ready <= step.start);
    AIC_INVARIANT(step.start <= step.release && step.release <= step.end);
    if (kind == AIC_ROW_CONTROL) /* the compiler fuses nothing across it */
        lane->history.fusion.lanes = 0;
    slot->start = step.start;
    lane->free_at = step.release;
    lane->last_end = aic_later(lane->last_end, step.end);
    /* A control row has nothing to complete, so it retires with whatever is before it. */
    slot->end = kind == AIC_ROW_CONTROL ? 0 : step.end;
    lane->started++;
    core->machine->totals.instructions[pipe]++;
    return true;
}

/* Starts instructions until one has to wait. */
static void advance(aic_core *core, aic_pipe pipe) {
    aic_lane *lane = &core->lanes[pipe];
    uint64_t first = lane->started, in_flight = core->machine->chip.in_flight;
    lane->starts_at = AIC_NEVER;
    while (lane->started < lane->issued && aic_is_running(core->machine)) {
        if (lane->started - lane->retired >= in_flight) {
            lane->stall = AIC_STALL_QUEUE_FULL;
            break;
        }
        if (!start_next(core, pipe))
            break;
        aic_retire(core, pipe, 0);
    }
    AIC_INVARIANT(lane->retired <= lane->started && lane->started <= lane->issued);
    AIC_INVARIANT(lane->issued - lane->retired <= lane->slot_mask + 1);
    uint64_t completes_at =
        lane->retired < lane->started ? aic_lane_slot(lane, lane->retired)->end : AIC_NEVER;
    core->wake[pipe] = aic_earlier(lane->starts_at, completes_at);
    if (lane->started != first && core->lanes[AIC_PIPE_S].stall == AIC_STALL_QUEUE_FULL)
        aic_wake(core, AIC_PIPE_S);
}

void aic_settle(aic_core *core) {
    for (uint32_t pipes; (pipes = core->runnable & ~(1U << AIC_PIPE_S));) {
        aic_pipe pipe = (aic_pipe)__builtin_ctz(pipes);
        core->runnable &= ~(1U << pipe);
        advance(core, pipe);
    }
}
