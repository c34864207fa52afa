/* The beginning and the end of a launch. */
#include "models/register/recordings.h"
#include "sim/engine/engine.h"
#include "sim/engine/start.h"

/* The link that points to a launch among those running, or with NULL the one after the last. */
static aic_launch **link_to(aicsim *machine, const aic_launch *launch) {
    aic_launch **link = &machine->running;
    while (*link != launch)
        link = &(*link)->next;
    return link;
}

static void set_clock(aicsim *machine, aic_launch *launch) {
    uint64_t limit = machine->options.max_cycles;
    if (!limit || launch->config->is_untimed)
        limit = AIC_DEFAULT_MAX_CYCLES;
    launch->start = launch->end = machine->now;
    launch->cycle_limit = machine->now + aic_earlier(limit, AIC_AGENDA_NEVER / 4);
}

static void count_start(aicsim *machine, aic_launch *launch, uint64_t start_up) {
    aic_totals *totals = &machine->totals;
    launch->number = ++totals->launches_begun;
    uint64_t later_waves = (launch->config->blocks - 1) / launch->group_count;
    totals->start_up += start_up;
    totals->dispatching += aic_later(later_waves * machine->chip.launch_cycles,
                                     launch->config->blocks * machine->chip.block_cycles);
    if (machine->running == launch)
        totals->counted_until = launch->start;
}

static void release(aicsim *machine, aic_launch *launch) {
    *link_to(machine, launch) = launch->next;
    aic_drop_constants(machine, launch);
    aic_give_back_cores(machine, launch);
    aic_recordings_free(launch->recordings);
    launch->recordings = NULL;
    aic_grid_free(launch->grid);
    launch->grid = NULL;
    aic_calls_free(launch->calls);
}

bool aic_begin_launch(aicsim *machine, aic_launch *launch) {
    bool is_timed = !launch->config->is_untimed;
    aic_drain_all(machine->effects);
    if (is_timed)
        aic_prepare_l2(machine, launch);
    *link_to(machine, NULL) = launch;
    set_clock(machine, launch);
    if (is_timed)
        aic_mirror_constants(machine, launch);
    if (!(launch->calls = aic_calls_create()) || !aic_take_cores(machine, launch)) {
        release(machine, launch);
        return false;
    }
    aic_effects_prepare(machine->effects);
    uint64_t start_up = aic_prepare_cores(machine, launch);
    if (is_timed)
        count_start(machine, launch, start_up);
    AIC_NOTIFY(machine, launch_begun, launch);
    launch->dispatcher_free_at = launch->start + start_up;
    launch->groups_at_work = launch->group_count;
    for (uint32_t index = 0; index < launch->group_count; index++)
        aic_begin_block(&launch->groups[index], launch->start);
    return true;
}

void aic_end_launch(aicsim *machine, aic_launch *launch) {
    AIC_INVARIANT(launch->groups_at_work == 0 || !aic_is_running(machine));
    aic_drain_all(machine->effects);
    machine->now = launch->end = aic_later(launch->end, machine->now);
    aic_tell_progress(machine, launch, true);
    AIC_NOTIFY(machine, launch_ended, launch, aic_is_running(machine));
    aic_sync_end_launch(machine, launch);
    if (!launch->config->is_untimed)
        aic_add_up(machine, launch);
    release(machine, launch);
}
