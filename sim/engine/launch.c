/* A launch: checks it, picks its cores, runs it and adds up what they did. */
#include "sim/engine/engine.h"
#include "sim/util/error.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_BLOCKS 65535
#define MAX_VECTORS_PER_BLOCK 2

/* How many cores of each kind a block takes. A coupled core is counted as its cube core. */
typedef struct {
    uint32_t cubes, vectors;
} block_shape;

static bool arguments_fit(const aicsim_launch_config *config, aicsim_error *error) {
    uint64_t room = AIC_DATA_BASE - AIC_ARGUMENTS_BASE, used = 0;
    if (config->argument_count > AIC_MAX_ARGUMENTS)
        return aic_fail(error, "a launch takes at most %d arguments", AIC_MAX_ARGUMENTS);
    for (size_t i = 0; i < config->argument_count && used <= room; i++) {
        uint64_t bytes = aic_earlier(config->arguments[i].bytes, room + 1);
        used = AIC_ARGUMENT_START(used, bytes) + bytes;
    }
    return used <= room ||
           aic_fail(error, "the arguments of a launch may take at most %" PRIu64 " bytes", room);
}

static bool is_valid(const aicsim *machine, const aicsim_launch_config *config,
                     aicsim_error *error) {
    if (config->kernel->arch != machine->chip.arch)
        return aic_fail(error,
                        "the kernel was built for architecture %u, but chip %s is %" PRIu64
                        "; build it with --npu-arch=dav-%" PRIu64 " or choose another chip",
                        config->kernel->arch, machine->chip.name, machine->chip.arch,
                        machine->chip.arch);
    if (!config->is_untimed && (config->blocks == 0 || config->blocks > MAX_BLOCKS))
        return aic_fail(error, "a launch takes 1 to %d blocks, not %u", MAX_BLOCKS, config->blocks);
    return arguments_fit(config, error);
}

static aicsim_cores cores_for(const aic_launch *launch) {
    const aicsim_launch_config *config = launch->config;
    aicsim_cores cores = config->is_untimed ? AICSIM_CORES_DEFAULT : config->cores;
    if (cores == AICSIM_CORES_DEFAULT && !config->is_untimed)
        cores = aic_entry_cores(config->kernel, launch->entry, config->tiling_key);
    if (cores != AICSIM_CORES_DEFAULT)
        return cores;
    return launch->entry->pc[AIC_IMAGE_VECTOR] ? AICSIM_CORES_VECTOR : AICSIM_CORES_CUBE;
}

static block_shape shape_of(const aic_chip *chip, aicsim_cores cores) {
    if (chip->coupled || cores == AICSIM_CORES_CUBE)
        return (block_shape){1, 0};
    if (cores == AICSIM_CORES_VECTOR)
        return (block_shape){0, 1};
    bool has_two = cores == AICSIM_CORES_MIX && chip->vector_cores > chip->cube_cores;
    return (block_shape){1, has_two ? MAX_VECTORS_PER_BLOCK : 1};
}

static aic_image_kind image_for(const aic_core *core, const aic_entry *entry) {
    bool is_cube = core->kind == AIC_CORE_CUBE ||
                   (core->kind == AIC_CORE_COUPLED && !entry->pc[AIC_IMAGE_VECTOR]);
    return is_cube ? AIC_IMAGE_CUBE : AIC_IMAGE_VECTOR;
}

/* A launch that faulted leaves instructions queued and lines cached. */
static void reset_for_launch(aic_core *core) {
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        aic_lane *lane = &core->lanes[pipe];
        *lane = (aic_lane){.slots = lane->slots, .slot_mask = lane->slot_mask};
        core->wake[pipe] = AIC_NEVER;
    }
    if (core->dcache.lines_in_use)
        memset(core->dcache.lines, 0, core->dcache.line_count * sizeof(aic_dcache_line));
    core->dcache.lines_in_use = 0;
    memset(core->code_fetched, 0, sizeof core->code_fetched);
    core->runnable = 0;
    core->state = AIC_SCALAR_IDLE;
    core->counts = (aic_core_counts){0};
    core->hart.instructions = 0;
}

static bool enlist(aicsim *machine, aic_group *group, uint32_t id, aicsim_error *error) {
    const aic_launch *launch = &machine->launch;
    if (!machine->cores[id] && !(machine->cores[id] = aic_core_create(machine, id)))
        return aic_fail(error, "the host is out of memory");
    aic_core *core = group->cores[group->core_count++] = machine->cores[id];
    reset_for_launch(core);
    aic_image_kind image = image_for(core, launch->entry);
    core->group = group;
    core->image = launch->config->kernel->images[image];
    core->entry_pc = launch->entry->pc[image];
    return core->entry_pc ||
           aic_fail(error, "kernel %s was not built for %s cores", launch->entry->name,
                    image == AIC_IMAGE_CUBE ? "cube" : "vector");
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

static bool form_groups(aicsim *machine, aicsim_error *error) {
    aic_launch *launch = &machine->launch;
    const aic_chip *chip = &machine->chip;
    block_shape shape = shape_of(chip, cores_for(launch));
    uint64_t count = launch->config->blocks;
    if (shape.cubes)
        count = aic_earlier(count, chip->cube_cores);
    if (shape.vectors)
        count = aic_earlier(count, chip->vector_cores / shape.vectors);
    if (!(launch->groups = calloc(count, sizeof *launch->groups)))
        return aic_fail(error, "the host is out of memory");
    for (uint32_t index = 0; index < count; index++) {
        aic_group *group = &launch->groups[launch->group_count++];
        group->index = index;
        group->first_vector = chip->coupled ? 0 : shape.cubes;
        if (shape.cubes && !enlist(machine, group, index, error))
            return false;
        for (uint32_t i = 0; i < shape.vectors; i++)
            if (!enlist(machine, group, chip->cube_cores + index * shape.vectors + i, error))
                return false;
        introduce(group, count, launch->config);
    }
    return true;
}

/* Cores start together, and those of a kind queue for the same arguments. */
static uint64_t start_up_cycles(const aicsim *machine) {
    const aic_launch *launch = &machine->launch;
    const aic_group *group = &launch->groups[0];
    uint64_t crowd = launch->group_count * aic_later(group->core_count - group->first_vector, 1);
    uint64_t queueing = launch->config->argument_count ? crowd - 1 : 0;
    return machine->chip.launch_cycles + queueing * machine->chip.crowd_cycles;
}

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

static void add_up(aicsim *machine) {
    const aic_launch *launch = &machine->launch;
    aic_totals *totals = &machine->totals;
    uint32_t cubes = 0, vectors = 0;
    AIC_FOR_EACH_CORE (core, launch) {
        if (core->state != AIC_SCALAR_IDLE)
            core->counts.active += aic_scalar_cycle(core) - core->block_start;
        core->counts.busy[AIC_PIPE_S] = core->counts.active - core->counts.scalar_stalled;
        totals->instructions[AIC_PIPE_S] += core->hart.instructions;
        cubes += core->kind != AIC_CORE_VECTOR;
        vectors += core->kind != AIC_CORE_CUBE;
    }
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        add_up_pipe(totals, launch, pipe);
    totals->cube_cores = aic_later(totals->cube_cores, cubes);
    totals->vector_cores = aic_later(totals->vector_cores, vectors);
    totals->cycles += launch->end - launch->start;
    totals->blocks += launch->config->blocks;
    totals->start_up += start_up_cycles(machine);
    totals->launches++;
}

static void run_blocks(aicsim *machine) {
    aic_launch *launch = &machine->launch;
    const aic_chip *chip = &machine->chip;
    aic_agenda_clear(&machine->agenda, machine->core_count);
    AIC_NOTIFY(machine, launch_begun);
    for (uint32_t index = 0; index < launch->group_count; index++)
        aic_begin_block(&launch->groups[index],
                        launch->start + start_up_cycles(machine) + index * chip->block_cycles);
    aic_run_clock(machine);
    aic_drain_all(machine->effects);
    launch->end = aic_later(launch->end, machine->now);
    AIC_NOTIFY(machine, launch_ended, aic_is_running(machine));
    aic_sync_end_launch(machine);
    if (!launch->config->is_untimed)
        add_up(machine);
    machine->now = launch->config->is_untimed ? launch->start : launch->end;
}

static bool prepare(aicsim *machine, const aicsim_launch_config *config, aicsim_error *error) {
    uint64_t limit = machine->options.max_cycles;
    if (!limit || config->is_untimed)
        limit = AIC_DEFAULT_MAX_CYCLES;
    aic_launch *launch = &machine->launch;
    *launch = (aic_launch){.config = config,
                           .entry = aic_kernel_entry(config->kernel, config->entry, error),
                           .start = machine->now,
                           .end = machine->now,
                           .cycle_limit = machine->now + aic_earlier(limit, AIC_AGENDA_NEVER / 4),
                           .calls = aic_calls_create()};
    machine->watching = config->is_untimed ? NULL : machine->observers;
    if (!config->is_untimed)
        aic_mirror_constants(machine);
    return launch->entry && is_valid(machine, config, error) && form_groups(machine, error) &&
           ((launch->calls && aic_effects_prepare(machine->effects)) ||
            aic_fail(error, "the host is out of memory"));
}

aicsim_status aicsim_launch(aicsim *machine, const aicsim_launch_config *requested,
                            aicsim_error *error) {
    aicsim_launch_config config = *requested;
    if (config.is_untimed)
        config.blocks = 1;
    uint64_t errors = aic_findings_errors(machine->findings);
    aicsim_status status = AICSIM_BAD_INPUT;
    if (prepare(machine, &config, error)) {
        run_blocks(machine);
        status = machine->launch.status;
    }
    machine->was_stopped = status == AICSIM_FAULT;
    if (status == AICSIM_OK && aic_findings_errors(machine->findings) > errors)
        status = AICSIM_FAULT;
    if (status == AICSIM_FAULT)
        aic_fail(error, "kernel %s is faulty; see the findings", machine->launch.entry->name);
    if (status == AICSIM_NEEDS_DATA)
        aic_fail(error, "the kernel's timing depends on its data, so it needs a full run");
    aic_drop_constants(machine);
    aic_calls_free(machine->launch.calls);
    free(machine->launch.groups);
    machine->launch = (aic_launch){0};
    machine->watching = machine->observers;
    return status;
}

bool aicsim_was_stopped(const aicsim *machine) {
    return machine->was_stopped;
}
