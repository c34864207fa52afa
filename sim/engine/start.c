/* A hot start needs L2 as the same launch would leave it. So the launch is rehearsed first on a
 * second machine, which borrows L2's contents and copies memory only as it needs it. */
#include "sim/engine/start.h"

#include "sim/engine/engine.h"

#include <stdlib.h>

const char *const aic_start_names[AIC_START_COUNT] = {"warm", "cold", "hot", "warm_each"};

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
    }
    for (uint32_t index = 1; index < gm->count; index++)
        if (!gm->allocations[index].data)
            aic_gm_free(&stand_in->gm, index);
    return true;
}

static aicsim_status run_alone(aicsim *stand_in, const aic_launch *launch) {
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

/* A fault only cuts it short, since the launch itself will meet and report that. */
static aicsim_status rehearse(aicsim *machine, const aic_launch *launch, bool timing_only) {
    aicsim_options options = {.threads = timing_only ? 1 : machine->options.threads,
                              .timing_only = timing_only,
                              .max_cycles = machine->options.max_cycles,
                              .interrupt = machine->options.interrupt};
    aicsim *stand_in = aic_machine_create(machine->chip_file, &options, NULL);
    aicsim_status status = AICSIM_BAD_INPUT;
    if (stand_in && mirror_memory(stand_in, &machine->gm)) {
        aic_contents_swap(&machine->l2.contents, &stand_in->l2.contents);
        status = run_alone(stand_in, launch);
        aic_contents_swap(&machine->l2.contents, &stand_in->l2.contents);
    }
    aic_machine_destroy(stand_in);
    return status;
}

static uint64_t hash_in(uint64_t hash, const void *data, size_t bytes) {
    const uint64_t fnv_prime = UINT64_C(0x100000001b3);
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * fnv_prime;
    return hash;
}

/* Whether it is the launch before it over again, which has then left L2 as it should be. */
static bool is_repeat(aicsim *machine, const aic_launch *launch) {
    const aicsim_launch_config *config = launch->config;
    uint64_t hash = hash_in(config->blocks, &config->tiling_key, sizeof config->tiling_key);
    for (size_t i = 0; i < config->argument_count; i++)
        hash = hash_in(hash, config->arguments[i].data, config->arguments[i].bytes);
    bool is_same = machine->last_entry == launch->entry && machine->last_arguments == hash;
    machine->last_entry = launch->entry;
    machine->last_arguments = hash;
    return is_same;
}

void aic_prepare_l2(aicsim *machine, const aic_launch *launch) {
    aicsim_start start = machine->options.start;
    if (start == AICSIM_START_WARM_EACH && !machine->running)
        aic_contents_clear(&machine->l2.contents);
    if (start != AICSIM_START_HOT || is_repeat(machine, launch))
        return;
    aicsim_status status = rehearse(machine, launch, true);
    if (status == AICSIM_NEEDS_DATA)
        status = rehearse(machine, launch, false);
    if (status == AICSIM_BAD_INPUT)
        aic_out_of_memory(machine);
}

/* The profiler's warm-ups leave translations behind, but clearing L2 takes the code with it. */
static bool lacks_code(aic_core *core, aicsim_start start) {
    if (start != AICSIM_START_COLD)
        memset(&core->code_seen, start == AICSIM_START_HOT ? 0xff : 0, sizeof core->code_seen);
    return aic_misses_code(core, core->entry_pc);
}

/* Cores that lack the kernel's first instructions all ask for the same lines, and are served in
 * turn. A cube core and its vector cores ask as one. */
uint64_t aic_prepare_cores(aicsim *machine, const aic_launch *launch) {
    const aic_chip *chip = &machine->chip;
    aicsim_start start = machine->options.start;
    if (launch->config->is_untimed)
        return 0;
    uint64_t askers = 0;
    uint32_t last_asker = UINT32_MAX;
    AIC_FOR_EACH_CORE (core, launch) {
        if (lacks_code(core, start) && core->cluster != last_asker) {
            last_asker = core->cluster;
            askers++;
        }
    }
    uint64_t cycles =
        chip->launch_cycles + (launch->config->argument_count ? chip->argument_cycles : 0);
    if (askers == 0)
        return cycles;
    double walk = start == AICSIM_START_COLD ? aic_cycles_of_ns(chip, chip->translation_ns) : 0;
    return cycles + (uint64_t)walk + chip->icache_miss_cycles + (askers - 1) * chip->crowd_cycles;
}
