#include "sim/engine/stand_in.h"

#include "sim/engine/engine.h"

#include <stdlib.h>

static void copy_allocation(void *original, void *data, size_t bytes) {
    aic_gm_materialise(original);
    memcpy(data, ((aic_allocation *)original)->data, bytes);
}

/* Each allocation keeps its address. */
static bool mirror_memory(aicsim *stand_in, const aic_gm *gm) {
    for (uint32_t index = 1; index < gm->count; index++) {
        aic_allocation *original = &gm->allocations[index];
        if (aic_gm_allocate(&stand_in->gm, "a copy", original->bytes) != index)
            return false;
        aic_allocation *copy = &stand_in->gm.allocations[index];
        copy->fill = copy_allocation;
        copy->fill_context = original;
        copy->is_unknown = original->is_unknown;
    }
    for (uint32_t index = 1; index < gm->count; index++)
        if (!gm->allocations[index].data)
            aic_gm_free(&stand_in->gm, index);
    return true;
}

aicsim *aic_stand_in_create(const aicsim *machine, const aicsim_chip *chip, bool timing_only) {
    aicsim_options options = {.threads = timing_only ? 1 : machine->options.threads,
                              .timing_only = timing_only,
                              .max_cycles = machine->options.max_cycles,
                              .interrupt = machine->options.interrupt};
    aicsim *stand_in = aic_machine_create(chip, &options, NULL);
    if (stand_in && mirror_memory(stand_in, &machine->gm))
        return stand_in;
    aic_machine_destroy(stand_in);
    return NULL;
}

aicsim_status aic_stand_in_run(aicsim *stand_in, const aic_launch *launch) {
    aicsim_launch_config config = *launch->config;
    config.entry = launch->entry->symbol;
    aic_launch *again = aic_launch_create(stand_in, &config, NULL);
    aicsim_task *task = again ? aic_append_task(stand_in, 0, NULL) : NULL;
    if (!task) {
        free(again);
        return AICSIM_BAD_INPUT;
    }
    task->kind = AIC_TASK_LAUNCH;
    task->launch = again;
    again->position = &task->position;
    aic_run_clock(stand_in, task, AIC_AGENDA_NEVER);
    aic_let_go(task);
    return stand_in->status;
}

static uint64_t hash_in(uint64_t hash, const void *data, size_t bytes) {
    const uint64_t fnv_prime = UINT64_C(0x100000001b3);
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * fnv_prime;
    return hash;
}

uint64_t aic_launch_likeness(const aic_launch *launch) {
    const aicsim_launch_config *config = launch->config;
    uint64_t hash = hash_in(config->blocks, &config->tiling_key, sizeof config->tiling_key);
    hash = hash_in(hash, config->threads, sizeof config->threads);
    for (size_t i = 0; i < config->argument_count; i++)
        hash = hash_in(hash, config->arguments[i].data, config->arguments[i].bytes);
    return hash;
}
