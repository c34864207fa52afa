#include "sim/engine/machine.h"

static void add_up_pipe(aic_totals *totals, const aic_launch *launch, aic_pipe pipe) {
    uint64_t cores = 0, sum = 0, most = 0;
    AIC_FOR_EACH_CORE (core, launch) {
        cores += aic_core_has(core, pipe);
        sum += core->counts.busy[pipe];
        most = aic_later(most, core->counts.busy[pipe]);
    }
    totals->busy[pipe] += cores ? (double)sum / (double)cores : 0;
    totals->busiest[pipe] += most;
}

static void add_core(aic_launch_record *record, const aic_core *core, aic_side side) {
    record->cores[side]++;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        record->busy[side][pipe] += core->counts.busy[pipe];
}

void aic_add_up(aicsim *machine, const aic_launch *launch) {
    aic_totals *totals = &machine->totals;
    aic_launch_record record = {.kernel = launch->entry->name,
                                .start = launch->start,
                                .end = launch->end,
                                .stream = launch->position->stamp.stream,
                                .blocks = launch->config->blocks};
    AIC_FOR_EACH_CORE (core, launch) {
        if (core->state != AIC_SCALAR_IDLE)
            core->counts.active += aic_scalar_cycle(core) - core->block_start;
        core->counts.busy[AIC_PIPE_S] = core->counts.active - core->counts.scalar_stalled;
        totals->instructions[AIC_PIPE_S] += core->hart.instructions;
        if (core->kind & AIC_CORE_CUBE)
            add_core(&record, core, AIC_CUBE_SIDE);
        if (core->kind & AIC_CORE_VECTOR)
            add_core(&record, core, AIC_VECTOR_SIDE);
    }
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        add_up_pipe(totals, launch, pipe);
    totals->cube_cores = aic_later(totals->cube_cores, record.cores[AIC_CUBE_SIDE]);
    totals->vector_cores = aic_later(totals->vector_cores, record.cores[AIC_VECTOR_SIDE]);
    totals->cycles += launch->end - aic_earlier(totals->counted_until, launch->end);
    totals->counted_until = aic_later(totals->counted_until, launch->end);
    totals->blocks += launch->config->blocks;
    totals->launches++;
    if (launch->number <= AIC_RECORDED_LAUNCHES)
        machine->records[launch->number - 1] = record;
}
