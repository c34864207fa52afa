/* Gives a launch its cores. Seat n is cube core n with its vector cores, or else vector core n. */
#include "sim/engine/engine.h"

#include <stdlib.h>

uint32_t aic_seat_count(const aic_chip *chip, aic_block_shape shape) {
    uint64_t count = shape.cubes ? chip->cube_cores : UINT32_MAX;
    return shape.vectors ? aic_earlier(count, chip->vector_cores / shape.vectors) : count;
}

static uint32_t core_at(const aic_chip *chip, aic_block_shape shape, uint32_t seat,
                        uint32_t member) {
    return member < shape.cubes ? seat
                                : chip->cube_cores + seat * shape.vectors + member - shape.cubes;
}

static bool is_free(const aicsim *machine, aic_block_shape shape, uint32_t seat) {
    for (uint32_t member = 0; member < shape.cubes + shape.vectors; member++) {
        const aic_core *core = machine->cores[core_at(&machine->chip, shape, seat, member)];
        if (core && core->launch)
            return false;
    }
    return true;
}

bool aic_has_free_cores(const aicsim *machine, const aic_launch *launch) {
    uint32_t seats = aic_seat_count(&machine->chip, launch->shape), found = 0;
    for (uint32_t seat = 0; seat < seats && found < launch->group_count; seat++)
        found += is_free(machine, launch->shape, seat);
    return found == launch->group_count;
}

/* A launch that faulted leaves instructions queued and lines cached. */
static void reset_for_launch(aic_core *core) {
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        aic_lane *lane = &core->lanes[pipe];
        *lane =
            (aic_lane){.slots = lane->slots, .slot_mask = lane->slot_mask, .starts_at = AIC_NEVER};
        core->wake[pipe] = AIC_NEVER;
    }
    if (core->dcache.lines_in_use)
        memset(core->dcache.lines, 0, core->dcache.line_count * sizeof(aic_dcache_line));
    core->dcache.lines_in_use = 0;
    core->loads = (aic_load_batch){0};
    memset(aic_marked_stack(&core->hart), AIC_STACK_BYTE, AIC_MARKED_STACK_BYTES);
    core->runnable = core->code_bytes = 0;
    core->now = 0;
    core->runs_threads = core->waits_for_machine = core->hears_others = false;
    core->state = AIC_SCALAR_IDLE;
    core->counts = (aic_core_counts){0};
    core->hart.instructions = 0;
}

static bool enlist(aicsim *machine, aic_launch *launch, aic_group *group, uint32_t id) {
    if (!machine->cores[id] && !(machine->cores[id] = aic_core_create(machine, id)))
        return false;
    aic_core *core = group->cores[group->core_count++] = machine->cores[id];
    AIC_INVARIANT(!core->launch);
    reset_for_launch(core);
    aic_image_kind image = aic_image_for(core->kind, launch->entry);
    core->launch = launch;
    core->group = group;
    core->image = launch->config->kernel->images[image];
    core->entry_pc = launch->entry->pc[image];
    return true;
}

static aic_memory *memory_at(const aic_group *group, uint32_t index) {
    return index < group->core_count ? &group->cores[index]->memory : NULL;
}

static void introduce(aic_group *group, uint64_t groups, const aicsim_launch_config *config) {
    uint32_t vectors = group->core_count - group->first_vector;
    bool has_cube = group->cores[0]->kind & AIC_CORE_CUBE;
    for (uint32_t i = 0; i < group->core_count; i++) {
        aic_core *core = group->cores[i];
        bool is_vector = i >= group->first_vector;
        core->memory.peers[AIC_OWN] = &core->memory;
        core->memory.peers[AIC_CUBE_PEER] = has_cube ? memory_at(group, 0) : NULL;
        core->memory.peers[AIC_VECTOR_PEER0] = memory_at(group, group->first_vector);
        core->memory.peers[AIC_VECTOR_PEER1] =
            memory_at(group, core->kind == AIC_CORE_COUPLED ? 0 : group->first_vector + 1);
        core->sprs[AIC_SPR_BLOCK_NUM] = config->blocks;
        core->sprs[AIC_SPR_SUB_BLOCK_IDX] = is_vector ? i - group->first_vector : 0;
        core->sprs[AIC_SPR_SUB_BLOCK_NUM] = is_vector ? vectors : 1;
        core->sprs[AIC_SPR_BLOCK_VECTOR_CORES] = vectors;
        core->sprs[AIC_SPR_BLOCK_CUBE_CORES] = has_cube;
        core->sprs[AIC_SPR_TILING_KEY] = config->tiling_key;
        core->sprs[AIC_SPR_WORKSPACE] = config->workspace;
        core->sprs[AIC_SPR_SEAT] = groups << 32 | group->index;
    }
}

bool aic_take_cores(aicsim *machine, aic_launch *launch) {
    aic_block_shape shape = launch->shape;
    if (!(launch->groups = calloc(launch->group_count, sizeof *launch->groups)))
        return false;
    for (uint32_t index = 0, seat = 0; index < launch->group_count; index++, seat++) {
        while (!is_free(machine, shape, seat))
            seat++;
        aic_group *group = &launch->groups[index];
        group->index = index;
        group->first_vector = machine->chip.coupled ? 0 : shape.cubes;
        for (uint32_t member = 0; member < shape.cubes + shape.vectors; member++)
            if (!enlist(machine, launch, group, core_at(&machine->chip, shape, seat, member)))
                return false;
        introduce(group, launch->group_count, launch->config);
    }
    return true;
}

void aic_give_back_cores(aicsim *machine, aic_launch *launch) {
    if (!launch->groups)
        return;
    AIC_FOR_EACH_CORE (core, launch) {
        core->launch = NULL;
        core->group = NULL;
        aic_agenda_set(&machine->agenda, core->id, AIC_AGENDA_NEVER);
    }
    free(launch->groups);
    launch->groups = NULL;
}
