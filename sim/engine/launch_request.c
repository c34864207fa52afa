/* Checks what a launch asks for, and keeps a copy of it until it has run. */
#include "sim/engine/engine.h"
#include "sim/util/error.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_BLOCKS 65535
#define MAX_VECTORS_PER_BLOCK 2

/* The bytes of the arguments follow their list. */
typedef struct {
    aic_launch launch;
    aicsim_launch_config config;
    aicsim_argument arguments[];
} stored_launch;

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
    const unsigned *grid = config->grid;
    if (grid[0] &&
        (double)grid[0] * (double)aic_later(grid[1], 1) * (double)aic_later(grid[2], 1) !=
            config->blocks)
        return aic_fail(error, "a grid of %u x %u x %u does not make %u blocks", grid[0], grid[1],
                        grid[2], config->blocks);
    return arguments_fit(config, error);
}

static aicsim_cores cores_for(const aicsim_launch_config *config, const aic_entry *entry) {
    aicsim_cores cores = config->is_untimed ? AICSIM_CORES_DEFAULT : config->cores;
    if (cores == AICSIM_CORES_DEFAULT && !config->is_untimed)
        cores = aic_entry_cores(config->kernel, entry, config->tiling_key);
    if (cores != AICSIM_CORES_DEFAULT)
        return cores;
    return entry->pc[AIC_IMAGE_VECTOR] ? AICSIM_CORES_VECTOR : AICSIM_CORES_CUBE;
}

static aic_block_shape shape_of(const aic_chip *chip, aicsim_cores cores) {
    if (chip->coupled || cores == AICSIM_CORES_CUBE)
        return (aic_block_shape){1, 0};
    if (cores == AICSIM_CORES_VECTOR)
        return (aic_block_shape){0, 1};
    bool has_two = cores == AICSIM_CORES_MIX && chip->vector_cores > chip->cube_cores;
    return (aic_block_shape){1, has_two ? MAX_VECTORS_PER_BLOCK : 1};
}

aic_image_kind aic_image_for(aic_core_kind core, const aic_entry *entry) {
    bool is_cube =
        core == AIC_CORE_CUBE || (core == AIC_CORE_COUPLED && !entry->pc[AIC_IMAGE_VECTOR]);
    return is_cube ? AIC_IMAGE_CUBE : AIC_IMAGE_VECTOR;
}

static bool is_built_for(const aic_entry *entry, aic_core_kind core, aicsim_error *error) {
    aic_image_kind image = aic_image_for(core, entry);
    return entry->pc[image] || aic_fail(error, "kernel %s was not built for %s cores", entry->name,
                                        image == AIC_IMAGE_CUBE ? "cube" : "vector");
}

static bool has_images(const aic_chip *chip, const aic_entry *entry, aic_block_shape shape,
                       aicsim_error *error) {
    aic_core_kind first = chip->coupled ? AIC_CORE_COUPLED : AIC_CORE_CUBE;
    return (!shape.cubes || is_built_for(entry, first, error)) &&
           (!shape.vectors || is_built_for(entry, AIC_CORE_VECTOR, error));
}

static aic_launch *store(const aicsim_launch_config *config) {
    size_t count = config->argument_count, bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += config->arguments[i].bytes;
    stored_launch *stored = calloc(1, sizeof *stored + count * sizeof(aicsim_argument) + bytes);
    if (!stored)
        return NULL;
    char *data = (char *)&stored->arguments[count];
    for (size_t i = 0; i < count; i++) {
        stored->arguments[i] = config->arguments[i];
        stored->arguments[i].data = data;
        data = mempcpy(data, config->arguments[i].data, config->arguments[i].bytes);
    }
    stored->config = *config;
    stored->config.entry = NULL;
    stored->config.arguments = stored->arguments;
    stored->config.blocks = config->is_untimed ? 1 : config->blocks;
    stored->launch.config = &stored->config;
    return &stored->launch;
}

aic_launch *aic_launch_create(const aicsim *machine, const aicsim_launch_config *config,
                              aicsim_error *error) {
    const aic_chip *chip = &machine->chip;
    const aic_entry *entry = aic_kernel_entry(config->kernel, config->entry, error);
    if (!entry || !is_valid(machine, config, error))
        return NULL;
    aic_block_shape shape = shape_of(chip, cores_for(config, entry));
    if (!has_images(chip, entry, shape, error))
        return NULL;
    aic_launch *launch = store(config);
    if (!launch) {
        aic_fail(error, "the host is out of memory");
        return NULL;
    }
    launch->entry = entry;
    launch->shape = shape;
    launch->group_count = aic_earlier(launch->config->blocks, aic_seat_count(chip, shape));
    return launch;
}
