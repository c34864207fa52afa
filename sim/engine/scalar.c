/* Keeps the scalar unit, which runs ahead, in step with the rest of the machine. */
#include "sim/engine/engine.h"

#include <inttypes.h>

/* How far it may run ahead before the clock looks at the limits again. */
#define QUANTUM_CYCLES 100000

static void tell_of_blank(aic_hart *hart) {
    aic_core *core = hart->owner;
    aic_end_streaks(&core->machine->streaks, core);
    if (!hart->is_checking)
        AIC_NOTIFY(core->machine, blank_loaded, core);
}

const aic_hart_port aic_scalar_port = {
    .loaded_blank = tell_of_blank, .access = aic_scalar_load_store, .issue = aic_issue};

bool aic_pipes_caught_up(aic_core *core) {
    aic_settle(core);
    uint64_t cycle = aic_scalar_cycle(core);
    bool caught_up = aic_is_running(core->machine);
#pragma GCC unroll 8
    for (aic_pipe pipe = AIC_PIPE_S + 1; pipe < AIC_PIPE_COUNT; pipe++)
        caught_up &= core->wake[pipe] > cycle;
    if (!caught_up)
        core->wake[AIC_PIPE_S] = cycle;
    return caught_up;
}

bool aic_machine_caught_up(aic_core *core) {
    aicsim *machine = core->machine;
    uint64_t cycle = aic_scalar_cycle(core);
    if (!aic_pipes_caught_up(core))
        return false;
    if (cycle > machine->now && cycle >= aic_agenda_others(&machine->agenda, core->id)) {
        core->wake[AIC_PIPE_S] = cycle;
        core->waits_for_machine = true;
        return false;
    }
    machine->now = aic_later(machine->now, cycle);
    core->now = aic_later(core->now, machine->now);
    return true;
}

__attribute__((cold)) static void report_stop(aic_core *core, aic_hart_stop stop) {
    aic_site site = aic_hart_site(&core->hart);
    size_t word = (site.pc - AIC_CODE_BASE) / sizeof(uint32_t);
    if (stop == AIC_HART_TRAPPED)
        aic_fault(core, site, AIC_KIND_ASSERT, "the kernel trapped");
    else if (stop == AIC_HART_BAD_JUMP || word >= core->image->code_words)
        aic_fault(core, site, AIC_KIND_ILLEGAL, "jump to an address that holds no code");
    else
        aic_fault(core, site, AIC_KIND_ILLEGAL, "illegal instruction 0x%08" PRIx32 " at 0x%" PRIx32,
                  core->image->code[word], site.pc);
}

static void interpret(aic_core *core) {
    aic_hart *hart = &core->hart;
    uint64_t instructions = hart->instructions;
    uint64_t until =
        aic_earlier(aic_scalar_cycle(core) + QUANTUM_CYCLES, core->launch->cycle_limit + 1);
    hart->tick_limit = until * AIC_TICKS_PER_CYCLE;
    aic_hart_stop stop = aic_hart_run(hart);
    aic_end_streaks(&core->machine->streaks, core);
    core->launch->idle_effort += hart->instructions - instructions;
    if (stop == AIC_HART_LIMIT)
        core->wake[AIC_PIPE_S] = aic_scalar_cycle(core);
    else if (stop == AIC_HART_EXITED)
        core->state = AIC_SCALAR_RETURNED;
    else if (stop != AIC_HART_RETRY)
        report_stop(core, stop);
}

__attribute__((noinline)) static void finish_block(aic_core *core) {
    aic_settle(core);
    for (aic_pipe pipe = AIC_PIPE_S + 1; pipe < AIC_PIPE_COUNT; pipe++) {
        const aic_lane *lane = &core->lanes[pipe];
        if (lane->retired != lane->issued) {
            aic_block_scalar(core, AIC_STALL_BLOCK_END);
            return;
        }
        aic_stall_scalar(core, lane->last_end, AIC_STALL_BLOCK_END);
    }
    if (aic_machine_caught_up(core))
        aic_end_block(core);
}

void aic_run_scalar(aic_core *core) {
    aic_lane *lane = &core->lanes[AIC_PIPE_S];
    core->runnable &= ~(1U << AIC_PIPE_S);
    core->wake[AIC_PIPE_S] = AIC_NEVER;
    core->waits_for_machine = false;
    if (lane->stall != AIC_STALL_NONE)
        aic_stall_scalar(core, core->now, lane->stall);
    lane->stall = AIC_STALL_NONE;
    if (core->state == AIC_SCALAR_RUNNING)
        interpret(core);
    if (core->state == AIC_SCALAR_RETURNED)
        finish_block(core);
}
