/* Synchronisation within a core: flags, barriers and mutexes. */
#include "sim/engine/engine.h"
#include "sim/engine/stand_in.h"

aic_token_id aic_release(const aic_step *step, aic_token_id token, uint64_t cycle,
                         aic_stall means) {
    aicsim *machine = step->core->machine;
    bool is_first = token == AIC_NO_TOKEN;
    if (is_first && (token = aic_token_create(&machine->tokens)) == AIC_NO_TOKEN) {
        aic_out_of_memory(machine);
        return AIC_NO_TOKEN;
    }
    aic_token *state = &machine->tokens.tokens[token];
    state->cycle = aic_later(state->cycle, cycle);
    state->releases++;
    AIC_NOTIFY(machine, release,
               &(aic_signal){step->core, step->pipe, step->op, cycle, token, means, is_first});
    return token;
}

uint64_t aic_acquire(const aic_step *step, aic_token_id token, aic_stall means) {
    aicsim *machine = step->core->machine;
    if (token == AIC_NO_TOKEN)
        return 0;
    uint64_t cycle = machine->tokens.tokens[token].cycle;
    AIC_NOTIFY(machine, acquire,
               &(aic_signal){step->core, step->pipe, step->op, aic_later(cycle, step->start), token,
                             means, false});
    return cycle;
}

void aic_sync_step(aic_step *step, uint64_t not_before, aic_stall cause) {
    step->start = step->release = step->end = aic_later(step->start, not_before);
    step->stall = step->start > step->ready ? cause : AIC_STALL_NONE;
    AIC_NOTIFY(step->core->machine, step, step);
}

static bool must_wait(aic_step *step, aic_stall cause) {
    step->stall = cause;
    return false;
}

uint64_t aic_work_done(const aic_step *step) {
    return aic_later(step->start, step->core->lanes[step->pipe].last_end);
}

static void wake_if_stalled(aic_core *core, aic_pipe pipe, aic_stall cause) {
    if (core->lanes[pipe].stall == cause)
        aic_wake(core, pipe);
}

/* A flag is one bit, but a second set is kept and not lost, so that the run can go on to find
 * other bugs. The checker reports it. */
static bool set_flag(aic_step *step) {
    aic_core *core = step->core;
    const aic_flag *flag = &step->op->operands.flag;
    aic_counter *counter = &core->sync.flags[flag->from][flag->to][flag->id];
    if (counter->count == AIC_COUNTER_LIMIT)
        return must_wait(step, AIC_STALL_FLAG);
    aic_sync_step(step, 0, AIC_STALL_FLAG);
    uint64_t cycle = aic_work_done(step) + core->machine->chip.flag_cycles;
    aic_counter_raise(counter, aic_release(step, AIC_NO_TOKEN, cycle, AIC_STALL_FLAG));
    core->sync.flags_set++;
    wake_if_stalled(core, flag->to, AIC_STALL_FLAG);
    return true;
}

static bool wait_flag(aic_step *step) {
    aic_core *core = step->core;
    const aic_flag *flag = &step->op->operands.flag;
    aic_counter *counter = &core->sync.flags[flag->from][flag->to][flag->id];
    if (counter->count == 0)
        return must_wait(step, AIC_STALL_FLAG);
    if (counter->count == AIC_COUNTER_LIMIT)
        wake_if_stalled(core, flag->from, AIC_STALL_FLAG);
    aic_token_id token = aic_counter_lower(counter);
    core->sync.flags_set--;
    aic_sync_step(step, aic_acquire(step, token, AIC_STALL_FLAG), AIC_STALL_FLAG);
    aic_token_drop(&core->machine->tokens, token);
    return true;
}

__attribute__((noinline)) static bool lock(aic_step *step, uint32_t ticket) {
    const aic_mutex_state *mutex = &step->core->sync.mutexes[step->op->operands.mutex.id];
    if ((uint16_t)(mutex->unlocks_done - ticket))
        return must_wait(step, AIC_STALL_MUTEX);
    bool gives_order = mutex->last_pipe != step->pipe;
    aic_sync_step(step, gives_order ? aic_acquire(step, mutex->token, AIC_STALL_MUTEX) : 0,
                  AIC_STALL_MUTEX);
    return true;
}

__attribute__((noinline)) static bool unlock(aic_step *step) {
    aic_core *core = step->core;
    aic_mutex_state *mutex = &core->sync.mutexes[step->op->operands.mutex.id];
    aic_sync_step(step, 0, AIC_STALL_MUTEX);
    aic_token_drop(&core->machine->tokens, mutex->token);
    mutex->token = aic_release(
        step, AIC_NO_TOKEN, aic_work_done(step) + core->machine->chip.flag_cycles, AIC_STALL_MUTEX);
    mutex->last_pipe = step->pipe;
    mutex->unlocks_done++;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        wake_if_stalled(core, pipe, AIC_STALL_MUTEX);
    return true;
}

__attribute__((flatten)) bool aic_sync_try(aic_step *step, uint32_t ticket) {
    switch (step->op->operation) {
    case AIC_OP_set_flag:
        return set_flag(step);
    case AIC_OP_wait_flag:
        return wait_flag(step);
    case AIC_OP_cross_set:
        return aic_cross_set(step);
    case AIC_OP_cross_wait:
        return aic_cross_wait(step) || must_wait(step, AIC_STALL_CROSS_CORE);
    case AIC_OP_lock:
        return lock(step, ticket);
    case AIC_OP_unlock:
        return unlock(step);
    default: /* a barrier on one pipe */
        aic_sync_step(step, aic_work_done(step), AIC_STALL_BARRIER);
        return true;
    }
}

static aic_pipe if_present(const aic_core *core, aic_pipe pipe) {
    return aic_core_has(core, pipe) ? pipe : AIC_PIPE_OPERAND;
}

aic_pipe aic_sync_pipe(const aic_core *core, const aic_op *op) {
    const aic_operands *operands = &op->operands;
    if (aic_is_skipped(core, op))
        return AIC_PIPE_OPERAND;
    switch (op->operation) {
    case AIC_OP_set_flag:
        return aic_core_has(core, operands->flag.to) ? if_present(core, operands->flag.from)
                                                     : AIC_PIPE_OPERAND;
    case AIC_OP_wait_flag:
        return aic_core_has(core, operands->flag.from) ? if_present(core, operands->flag.to)
                                                       : AIC_PIPE_OPERAND;
    case AIC_OP_barrier:
        return operands->barrier.pipe == AIC_PIPE_ALL ? AIC_PIPE_ALL
                                                      : if_present(core, operands->barrier.pipe);
    case AIC_OP_cross_wait:
        return aic_chip_has(&core->machine->chip, AIC_FEATURE_paired_flags)
                   ? if_present(core, operands->cross_flag.pipe)
                   : AIC_PIPE_S;
    case AIC_OP_cross_set:
        return if_present(core, operands->cross_flag.pipe);
    default:
        return if_present(core, operands->mutex.pipe);
    }
}

uint32_t aic_sync_issue(aic_core *core, const aic_op *op) {
    if (op->operation != AIC_OP_lock && op->operation != AIC_OP_unlock)
        return 0;
    aic_mutex_state *mutex = &core->sync.mutexes[op->operands.mutex.id];
    if (op->operation == AIC_OP_lock)
        return mutex->locks_issued++;
    if (mutex->unlocks_issued++ == mutex->locks_issued)
        aic_fault(core, op->site, AIC_KIND_FLAG, "mutex %u is unlocked, but was not locked",
                  op->operands.mutex.id);
    return 0;
}

bool aic_join_pipes(aic_core *core, const aic_op *op, uint32_t pipes, aic_stall means) {
    aic_settle(core);
    pipes &= core->pipes & ~(1U << AIC_PIPE_S);
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        if (pipes >> pipe & 1 && core->lanes[pipe].retired != core->lanes[pipe].issued) {
            aic_block_scalar(core, means);
            return false;
        }
    }
    aic_step step = {.core = core, .op = op, .start = aic_scalar_cycle(core)};
    aic_token_id token = AIC_NO_TOKEN;
    for (step.pipe = 0; step.pipe < AIC_PIPE_COUNT; step.pipe++)
        if (pipes >> step.pipe & 1)
            token = aic_release(&step, token, core->lanes[step.pipe].last_end, means);
    step.pipe = AIC_PIPE_S;
    aic_stall_scalar(core, aic_acquire(&step, token, means), means);
    aic_token_drop(&core->machine->tokens, token);
    return true;
}

static void empty(aic_token_pool *tokens, aic_counter *counters, size_t count) {
    for (size_t i = 0; i < count; i++) {
        while (counters[i].count)
            aic_token_drop(tokens, aic_counter_lower(&counters[i]));
        counters[i].has_overflowed = false;
    }
}

void aic_sync_reset(aic_core *core) {
    aic_core_sync *sync = &core->sync;
    aic_token_pool *tokens = &core->machine->tokens;
    for (aic_pipe from = 0; from < AIC_PIPE_COUNT && sync->flags_set; from++)
        for (aic_pipe to = 0; to < AIC_PIPE_COUNT; to++)
            empty(tokens, sync->flags[from][to], AIC_FLAG_IDS);
    sync->flags_set = 0;
    for (int id = 0; id < AIC_MUTEX_IDS; id++) {
        aic_token_drop(tokens, sync->mutexes[id].token);
        sync->mutexes[id] = (aic_mutex_state){0};
    }
    aic_units_clear(core);
}

void aic_sync_end_launch(aicsim *machine, aic_launch *launch) {
    aic_token_pool *tokens = &machine->tokens;
    empty(tokens, launch->among_cubes.open, AIC_CROSS_IDS);
    empty(tokens, launch->among_vectors.open, AIC_CROSS_IDS);
    for (aic_group *group = launch->groups; group < launch->groups + launch->group_count; group++) {
        empty(tokens, group->among_vectors.open, AIC_CROSS_IDS);
        empty(tokens, group->to_cube.open, AIC_CROSS_IDS);
        for (uint32_t i = 0; i < group->core_count; i++) {
            aic_core_sync *sync = &group->cores[i]->sync;
            empty(tokens, sync->received, AIC_CROSS_COUNTERS);
            memset(sync->sent, 0, sizeof sync->sent);
        }
    }
}
