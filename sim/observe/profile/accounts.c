/* Divides each pipe's time into slices in which it is busy, idle, or waiting for a named cause. */
#include "sim/observe/profile/state.h"

/* Scalar work is shown in slices of at least this many cycles, unless something interrupts it. */
#define SCALAR_SLICE_CYCLES 64

const char *aic_activity_name(aic_activity activity) {
    static const char *const stalls[AIC_STALL_COUNT] = {
        [AIC_STALL_CROSS_CORE] = "other_core", [AIC_STALL_BARRIER] = "barrier",
        [AIC_STALL_UNIT_FLAG] = "unit_flag",   [AIC_STALL_AUTO_SYNC] = "auto_sync",
        [AIC_STALL_QUEUE_FULL] = "full_queue", [AIC_STALL_RESULT] = "result",
        [AIC_STALL_LIBRARY] = "library_setup", [AIC_STALL_BLOCK_END] = "block_end"};
    if (activity >= AIC_STALLED)
        return stalls[activity - AIC_STALLED];
    if (activity >= AIC_AWAITS_PIPE)
        return aic_pipe_names[activity - AIC_AWAITS_PIPE];
    return activity == AIC_BUSY ? "busy" : "idle";
}

static aic_activity activity_of(const aic_core *core, const aic_op *op, aic_stall stall) {
    const aic_flag *flag = &op->operands.flag;
    if (stall == AIC_STALL_FLAG)
        return AIC_AWAITS_PIPE + (op->operation == AIC_OP_set_flag ? flag->to : flag->from);
    if (stall == AIC_STALL_MUTEX)
        return AIC_AWAITS_PIPE + core->sync.mutexes[op->operands.mutex.id].last_pipe;
    return stall == AIC_STALL_NONE ? AIC_IDLE : AIC_STALLED + stall;
}

static void count_scalar_wait(aic_line *line, aic_activity activity, uint64_t cycles) {
    if (activity == AIC_STALLED + AIC_STALL_BARRIER)
        line->barrier_cycles += cycles;
    else if (activity == AIC_STALLED + AIC_STALL_AUTO_SYNC ||
             (activity >= AIC_AWAITS_PIPE && activity < AIC_STALLED))
        line->result_wait_cycles += cycles;
}

/* Counts what is not yet accounted for up to `slice.to`. Returns the slice that this makes. */
static aic_slice count(aic_profile *profile, aic_slice slice) {
    aic_track *track = aic_track_of(profile, slice.core, slice.pipe);
    aic_line *line = &profile->lines.items[slice.line];
    slice.from = track->accounted;
    track->accounted = slice.to = aic_later(slice.to, slice.from);
    profile->end = aic_later(profile->end, slice.to);
    uint64_t cycles = slice.to - slice.from;
    track->cycles[slice.activity] += cycles;
    if (slice.activity == AIC_BUSY)
        line->busy += cycles;
    else if (slice.activity != AIC_IDLE)
        line->waiting += cycles;
    if (slice.pipe == AIC_PIPE_S)
        count_scalar_wait(line, slice.activity, cycles);
    return slice;
}

static void count_idle(aic_profile *profile, const aic_core *core, aic_pipe pipe, uint64_t to) {
    count(profile, (aic_slice){.core = core, .pipe = pipe, .activity = AIC_IDLE, .to = to});
}

static void show(aic_profile *profile, aic_slice slice) {
    if (profile->trace)
        aic_trace_slice(profile->trace, &slice);
    if (profile->timeline && slice.to > slice.from && slice.activity != AIC_IDLE)
        aic_timeline_slice(profile->timeline, &slice);
}

static void show_scalar_work(aic_profile *profile, const aic_core *core) {
    aic_profiled_core *state = &profile->cores[core->id];
    uint64_t to = state->tracks[AIC_PIPE_S].accounted;
    if (to > state->unsliced)
        show(profile,
             (aic_slice){core, AIC_PIPE_S, AIC_BUSY, state->unsliced, to, state->last_line, NULL});
    state->unsliced = to;
}

static void work_until(aic_profile *profile, const aic_core *core, uint32_t line, uint64_t cycle) {
    aic_profiled_core *state = &profile->cores[core->id];
    aic_track *track = &state->tracks[AIC_PIPE_S];
    if (cycle <= track->accounted)
        return;
    count(profile, (aic_slice){core, AIC_PIPE_S, AIC_BUSY, .to = cycle, .line = line});
    aic_tally_extend(&track->free, line, cycle);
    state->last_line = line;
    if (cycle - state->unsliced >= SCALAR_SLICE_CYCLES)
        show_scalar_work(profile, core);
}

void aic_account_scalar_work(aic_profile *profile, const aic_core *core, uint32_t line) {
    work_until(profile, core, line, aic_scalar_cycle(core));
}

void aic_account_scalar_stall(aic_profile *profile, const aic_core *core, aic_stall cause,
                              uint64_t from, uint64_t to) {
    aic_profiled_core *state = &profile->cores[core->id];
    /* Once the kernel has returned, it is at no line. */
    bool has_returned = cause == AIC_STALL_BLOCK_END;
    uint32_t line = has_returned ? AIC_LAUNCH_LINE
                                 : aic_charged_line(profile, core, AIC_PIPE_S,
                                                    aic_hart_site(&core->hart), UINT64_MAX);
    work_until(profile, core, has_returned ? state->last_line : line, from);
    show_scalar_work(profile, core);
    aic_activity activity = activity_of(core, &core->blocked_op, cause);
    show(profile, count(profile, (aic_slice){core, AIC_PIPE_S, activity, .to = to, .line = line}));
    state->unsliced = state->tracks[AIC_PIPE_S].accounted;
}

/* Such a row takes no time of its own, but arrows need a slice to start and end at. */
static void account_scalar_row(aic_profile *profile, const aic_step *step, uint32_t line) {
    work_until(profile, step->core, line, step->ready);
    if (aic_table[step->op->operation].pipe != AIC_PIPE_OPERAND)
        return;
    show_scalar_work(profile, step->core);
    show(profile,
         (aic_slice){step->core, AIC_PIPE_S, AIC_IDLE, step->start, step->start, line, step});
}

void aic_account_step(aic_profile *profile, const aic_step *step, uint32_t line) {
    if (step->pipe == AIC_PIPE_S) {
        account_scalar_row(profile, step, line);
        return;
    }
    aic_slice slice = {step->core, step->pipe, activity_of(step->core, step->op, step->stall),
                       .to = step->start, .line = line};
    count_idle(profile, step->core, step->pipe,
               slice.activity == AIC_IDLE ? step->start : step->ready);
    slice = count(profile, slice);
    if (step->footprint) {
        if (slice.to > slice.from)
            show(profile, slice);
        slice.activity = AIC_BUSY;
        slice.to = step->end;
        slice = count(profile, slice);
    }
    slice.step = step;
    show(profile, slice);
}

void aic_account_block_start(aic_profile *profile, const aic_core *core, uint64_t cycle) {
    aic_profiled_core *state = &profile->cores[core->id];
    count_idle(profile, core, AIC_PIPE_S, cycle);
    state->blocks++;
    state->client_line = state->earlier_client_line = 0;
    state->unsliced = state->tracks[AIC_PIPE_S].accounted;
    state->last_line = AIC_UNKNOWN_LINES + AIC_PIPE_S;
}

void aic_account_block_end(aic_profile *profile, const aic_core *core) {
    aic_profiled_core *state = &profile->cores[core->id];
    aic_account_scalar_work(profile, core, state->last_line);
    show_scalar_work(profile, core);
    state->active += aic_scalar_cycle(core) - core->block_start;
}

void aic_account_unfinished(aic_profile *profile, const aic_core *core) {
    aic_stall scalar_stall = core->lanes[AIC_PIPE_S].stall;
    if (scalar_stall != AIC_STALL_NONE)
        aic_account_scalar_stall(profile, core, scalar_stall, aic_scalar_cycle(core), profile->end);
    for (aic_pipe pipe = AIC_PIPE_S + 1; pipe < AIC_PIPE_COUNT; pipe++) {
        const aic_lane *lane = &core->lanes[pipe];
        if (lane->started == lane->issued || lane->stall == AIC_STALL_NONE)
            continue;
        const aic_slot *slot = aic_lane_slot(lane, lane->started);
        count_idle(profile, core, pipe, slot->issued);
        show(profile,
             count(profile,
                   (aic_slice){core, pipe, activity_of(core, &slot->op, lane->stall),
                               .to = profile->end,
                               .line = aic_line_at(&profile->lines, core, pipe, slot->op.site)}));
    }
}
