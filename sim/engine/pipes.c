/* Moves the pipes' queues: starts their instructions, and retires them when they are complete. */
#include "sim/engine/engine.h"

/* Takes the effects of a pipe's instructions that are complete by `cycle`. */
AIC_INLINE void retire(aic_core *core, aic_lane *lane, uint64_t cycle) {
    uint64_t first = lane->retired;
    for (; lane->retired < lane->started; lane->retired++) {
        aic_slot *slot = aic_lane_slot(lane, lane->retired);
        if (slot->end > cycle)
            break;
        aic_take_effect(core, slot);
    }
    aic_stall scalar_stall = core->lanes[AIC_PIPE_S].stall;
    bool is_awaited = scalar_stall == AIC_STALL_AUTO_SYNC ||
                      (lane->retired == lane->issued && scalar_stall != AIC_STALL_NONE &&
                       scalar_stall != AIC_STALL_QUEUE_FULL);
    if (is_awaited && lane->retired != first)
        aic_wake(core, AIC_PIPE_S);
}

static bool start_sync(aic_step *step, const aic_slot *slot) {
    bool is_shared =
        slot->op.operation == AIC_OP_cross_set || slot->op.operation == AIC_OP_cross_wait;
    return (!is_shared || aic_is_due(step)) && aic_sync_try(step, slot->ticket);
}

AIC_INLINE bool start_next(aic_core *core, aic_pipe pipe, aic_lane *lane) {
    aicsim *machine = core->machine;
    aic_slot *slot = aic_lane_slot(lane, lane->started);
    aic_holder *holder = machine->holder;
    if (holder && holder->holds(holder, core, pipe, slot->op.site, slot->op.sequence))
        return false;
    aic_step step;
    step.core = core;
    step.pipe = pipe;
    step.op = &slot->op;
    step.footprint = NULL;
    step.form = step.conflict_cycles = 0;
    step.issued = slot->issued;
    step.ready = aic_later(slot->issued, lane->free_at);
    step.start = aic_later(step.ready, core->now);
    step.stall = lane->stall;
    if (!(slot->is_sync ? start_sync(&step, slot) : aic_start_data_row(&step, slot))) {
        lane->stall = step.stall;
        return false;
    }
    AIC_INVARIANT(step.issued <= step.ready && step.ready <= step.start);
    AIC_INVARIANT(step.start <= step.release && step.release <= step.end);
    lane->stall = AIC_STALL_NONE;
    slot->start = step.start;
    slot->end = step.end;
    lane->free_at = step.release;
    lane->last_end = aic_later(lane->last_end, step.end);
    lane->started++;
    machine->totals.instructions[pipe]++;
    aic_prefetch_slot(aic_lane_slot(lane, lane->started));
    if (slot->is_sync) {
        lane->history.fusion.lanes = 0; /* the compiler fuses nothing across it */
        slot->end = 0; /* it has nothing to complete, and retires with whatever is before it */
        if (lane->retired + 1 == lane->started)
            retire(core, lane, 0);
    }
    return true;
}

AIC_INLINE void plan_visit(aic_core *core, aic_pipe pipe, const aic_lane *lane) {
    const aic_slot *oldest = aic_lane_slot(lane, lane->retired);
    aic_prefetch_slot(oldest);
    core->wake[pipe] =
        aic_earlier(lane->starts_at, lane->retired < lane->started ? oldest->end : AIC_NEVER);
}

/* Starts instructions until one has to wait. */
AIC_INLINE void advance(aic_core *core, aic_pipe pipe) {
    aic_lane *lane = &core->lanes[pipe];
    uint64_t first = lane->started;
    lane->starts_at = AIC_NEVER;
    while (lane->started < lane->issued && aic_is_running(core->machine)) {
        if (lane->started - lane->retired >= core->machine->chip.in_flight) {
            lane->stall = AIC_STALL_QUEUE_FULL;
            break;
        }
        if (!start_next(core, pipe, lane))
            break;
    }
    AIC_INVARIANT(lane->retired <= lane->started && lane->started <= lane->issued);
    AIC_INVARIANT(lane->issued - lane->retired <= lane->slot_mask + 1);
    plan_visit(core, pipe, lane);
    if (lane->started != first && core->lanes[AIC_PIPE_S].stall == AIC_STALL_QUEUE_FULL &&
        core->full_pipe == pipe)
        aic_wake(core, AIC_PIPE_S);
}

void aic_advance_pipes(aic_core *core) {
    for (uint32_t pipes; (pipes = core->runnable & ~(1U << AIC_PIPE_S));) {
        aic_pipe pipe = (aic_pipe)__builtin_ctz(pipes);
        core->runnable &= ~(1U << pipe);
        advance(core, pipe);
    }
}

/* A pipe that waits for a flag is woken by the set. */
static bool may_start(const aic_core *core, const aic_lane *lane) {
    return lane->started < lane->issued && (lane->stall != AIC_STALL_FLAG || core->machine->holder);
}

void aic_visit(aic_core *core) {
    aicsim *machine = core->machine;
    uint64_t now = core->now;
    uint32_t due = 0;
#pragma GCC unroll 8
    for (aic_pipe pipe = AIC_PIPE_COUNT; pipe-- > 0;)
        due = 2 * due + (core->wake[pipe] <= now);
    core->runnable |= due & 1U << AIC_PIPE_S;
    for (due &= ~(1U << AIC_PIPE_S); due; due &= due - 1) {
        aic_pipe pipe = (aic_pipe)__builtin_ctz(due);
        aic_lane *lane = &core->lanes[pipe];
        retire(core, lane, now);
        if (may_start(core, lane))
            aic_wake(core, pipe);
        else
            plan_visit(core, pipe, lane);
    }
    while (core->runnable && aic_is_running(machine)) {
        aic_settle(core);
        if (core->runnable & 1U << AIC_PIPE_S)
            aic_run_scalar(core);
    }
}
