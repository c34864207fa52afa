/* The machine's clock: it visits the cores in the order of their next events. */
#include "sim/engine/engine.h"

#define VISITS_PER_PROGRESS 512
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

static void visit(aic_core *core) {
    aicsim *machine = core->machine;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        if (core->wake[pipe] > machine->now)
            continue;
        aic_wake(core, pipe);
        if (pipe != AIC_PIPE_S)
            aic_retire(core, pipe, machine->now);
    }
    while (core->runnable && aic_is_running(machine)) {
        aic_settle(core);
        if (core->runnable & 1U << AIC_PIPE_S)
            aic_run_scalar(core);
    }
    aic_agenda_set(&machine->agenda, core->id, next_cycle(core));
}

void aic_note_progress(aicsim *machine, const aic_range *range) {
    aic_allocation *allocation = aic_gm_nearest(&machine->gm, range->start);
    if (!allocation)
        return;
    if (allocation->traffic_since != machine->launch.start)
        allocation->traffic = 0;
    allocation->traffic_since = machine->launch.start;
    allocation->traffic += aic_range_bytes(range);
    if (allocation->traffic <= USEFUL_PASSES * allocation->bytes)
        machine->launch.idle_effort = 0;
}

static bool is_out_of_time(const aicsim *machine) {
    const aic_launch *launch = &machine->launch;
    return machine->now > launch->cycle_limit ||
           (launch->idle_effort > AIC_MAX_IDLE_EFFORT && !machine->options.max_cycles);
}

static bool has_unfinished_blocks(const aic_launch *launch) {
    for (uint32_t i = 0; i < launch->group_count; i++)
        if (launch->groups[i].running)
            return true;
    return false;
}

__attribute__((cold)) static void tell_progress(const aicsim *machine, bool has_ended) {
    const aic_launch *launch = &machine->launch;
    aicsim_progress progress = {machine->now, launch->next_block, launch->config->blocks,
                                has_ended};
    if (!machine->options.progress || launch->config->is_untimed)
        return;
    for (uint32_t i = 0; i < launch->group_count; i++)
        progress.blocks_done -= launch->groups[i].running > 0;
    machine->options.progress(machine->options.progress_context, &progress);
}

void aic_run_clock(aicsim *machine) {
    uint64_t visits = 0;
    while (aic_is_running(machine) && aic_agenda_cycle(&machine->agenda) != AIC_AGENDA_NEVER) {
        aic_core *core = machine->cores[aic_agenda_core(&machine->agenda)];
        machine->now = aic_later(machine->now, aic_agenda_cycle(&machine->agenda));
        machine->launch.idle_effort += AIC_EFFORT_OF_EVENT;
        if (is_out_of_time(machine))
            aic_report_timeout(core);
        else
            visit(core);
        if (++visits % VISITS_PER_PROGRESS == 0)
            tell_progress(machine, false);
    }
    tell_progress(machine, true);
    if (aic_is_running(machine) && has_unfinished_blocks(&machine->launch))
        aic_report_deadlock(machine);
}
