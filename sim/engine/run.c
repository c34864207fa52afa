/* The machine's clock: it visits the cores in the order of their next events. */
#include "sim/engine/engine.h"

#define VISITS_PER_PROGRESS 512
#define VISITS_ALONE 64
#define USEFUL_PASSES 16

static uint64_t next_cycle(const aic_core *core) {
    uint64_t next = AIC_AGENDA_NEVER;
#pragma GCC unroll 8
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        next = aic_earlier(next, core->wake[pipe]);
    return next;
}

void aic_wake_at(aic_core *core, aic_pipe pipe, uint64_t cycle) {
    cycle = aic_later(cycle, core->machine->now);
    core->wake[pipe] = aic_earlier(core->wake[pipe], cycle);
    aic_agenda_set(&core->machine->agenda, core->id, next_cycle(core));
}

/* The first cycle at which the core may need the machine's clock, or hear from another core. */
AIC_INLINE uint64_t private_until(const aic_core *core) {
    uint64_t until = core->waits_for_machine ? core->wake[AIC_PIPE_S] : core->launch->cycle_limit;
#pragma GCC unroll 8
    for (aic_pipe pipe = AIC_PIPE_S + 1; pipe < AIC_PIPE_COUNT; pipe++)
        until = aic_earlier(until, aic_pipe_is(pipe, AIC_REACHES_GM) ? core->wake[pipe]
                                                                     : core->lanes[pipe].starts_at);
    return core->hears_others ? 0 : until;
}

/* A core goes on alone for as long as no other can tell, which keeps it in the host's caches. */
static void visit(aic_core *core) {
    aicsim *machine = core->machine;
    bool may_go_on =
        core->group->core_count == 1 && !machine->holder && !machine->is_closely_watched;
    uint64_t next = aic_later(core->now, machine->now);
    for (int left = may_go_on ? VISITS_ALONE : 1;;) {
        core->now = next;
        aic_visit(core);
        next = next_cycle(core);
        if (--left == 0 || !aic_is_running(machine) || next >= private_until(core))
            break;
        core->launch->idle_effort += AIC_EFFORT_OF_EVENT;
    }
    aic_agenda_set(&machine->agenda, core->id, next);
}

void aic_note_progress(const aic_core *core, const aic_range *range) {
    aic_allocation *allocation = aic_gm_nearest(&core->machine->gm, range->start);
    if (!allocation)
        return;
    if (allocation->traffic_since != core->launch->start)
        allocation->traffic = 0;
    allocation->traffic_since = core->launch->start;
    allocation->traffic += aic_range_bytes(range);
    if (allocation->traffic <= USEFUL_PASSES * allocation->bytes)
        core->launch->idle_effort = 0;
}

static bool is_out_of_time(const aicsim *machine, const aic_launch *launch) {
    return machine->now > launch->cycle_limit ||
           (launch->idle_effort > AIC_MAX_IDLE_EFFORT && !machine->options.max_cycles);
}

void aic_tell_progress(const aicsim *machine, const aic_launch *launch, bool has_ended) {
    aicsim_progress progress = {machine->now, launch->next_block, launch->config->blocks,
                                has_ended};
    if (!machine->options.progress || launch->config->is_untimed)
        return;
    for (uint32_t i = 0; i < launch->group_count; i++)
        progress.blocks_done -= launch->groups[i].running > 0;
    machine->options.progress(machine->options.progress_context, &progress);
}

static void heed_interrupt(aicsim *machine) {
    const volatile bool *flag = machine->options.interrupt;
    if (flag && __atomic_load_n(flag, __ATOMIC_RELAXED) && aic_is_running(machine))
        machine->status = AICSIM_CANCELLED;
}

/* Returns when the streams are due, or the machine has stopped. */
static void run_cores(aicsim *machine) {
    for (uint64_t visits = 1; aic_is_running(machine); visits++) {
        uint64_t cycle = aic_agenda_cycle(&machine->agenda);
        uint32_t id = aic_agenda_core(&machine->agenda);
        if (cycle == AIC_AGENDA_NEVER && machine->holder &&
            machine->holder->lets_go(machine->holder))
            continue;
        if (cycle == AIC_AGENDA_NEVER) {
            aic_report_deadlock(machine, machine->running);
            return;
        }
        machine->now = aic_later(machine->now, cycle);
        if (id == machine->core_count)
            return;
        aic_core *core = machine->cores[id];
        core->launch->idle_effort += AIC_EFFORT_OF_EVENT;
        if (is_out_of_time(machine, core->launch))
            aic_report_timeout(core);
        else
            visit(core);
        if (visits % VISITS_PER_PROGRESS == 0) {
            aic_tell_progress(machine, core->launch, false);
            heed_interrupt(machine);
        }
    }
}

static bool has_arrived(const aicsim *machine, const aicsim_task *awaited, uint64_t until) {
    return !aic_is_running(machine) || !machine->streams.first || machine->now >= until ||
           (awaited && awaited->state == AIC_TASK_DONE);
}

void aic_run_clock(aicsim *machine, const aicsim_task *awaited, uint64_t until) {
    for (;;) {
        heed_interrupt(machine);
        aic_serve_streams(machine);
        if (has_arrived(machine, awaited, until))
            break;
        /* With nothing on the agenda it is a deadlock, deadline or not. */
        if (aic_agenda_cycle(&machine->agenda) != AIC_AGENDA_NEVER)
            aic_wake_streams(machine, until);
        run_cores(machine);
    }
    aic_drain_all(machine->effects);
    if (!aic_is_running(machine))
        aic_drop_tasks(machine);
}
