/* Creates machines, and gives the host its view of their global memory. */
#include "sim/engine/machine.h"

#include "sim/engine/chip/chip_file.h"
#include "sim/observe/checker/checker.h"
#include "sim/observe/inspect/debug.h"
#include "sim/observe/profile/profile.h"
#include "sim/util/error.h"
#include "sim/util/threads.h"

#include <inttypes.h>
#include <stdlib.h>

const char *aicsim_version(void) {
    return PACKAGE_VERSION;
}

static uint32_t legal_types(const aic_chip *chip, const aic_row *row) {
    if (!row->name || !aic_chip_has(chip, row->feature))
        return 0;
    uint32_t types = row->types;
    if (aic_chip_has(chip, AIC_FEATURE_extended_types))
        types |= row->extended_types;
    if (row->pipe == AIC_PIPE_V)
        return types & chip->vector_types;
    return row->pipe == AIC_PIPE_M ? types & chip->cube_types : types;
}

static bool equip(aicsim *machine, const aicsim_chip *chip, aicsim_error *error) {
    const aicsim_options *options = &machine->options;
    if (options->threads > AIC_MAX_THREADS)
        return aic_fail(error, "at most %d threads can be used, not %u", AIC_MAX_THREADS,
                        options->threads);
    if (!(machine->host = aic_choose_host(options->host)))
        return aic_fail(error, "this CPU has no instruction set '%s'; try avx512, avx2 or baseline",
                        options->host);
    if (!(machine->findings = aic_findings_create(options, error)))
        return false;
    for (int operation = 0; operation < AIC_OPERATION_LIMIT; operation++)
        machine->legal_types[operation] = legal_types(&machine->chip, &aic_table[operation]);
    machine->core_count =
        machine->chip.cube_cores + (machine->chip.coupled ? 0 : machine->chip.vector_cores);
    machine->cores = calloc(machine->core_count, sizeof(aic_core *));
    machine->chip_file = aicsim_chip_copy(chip);
    machine->effects = aic_effects_create(machine, aic_usable_threads(options->threads));
    return (machine->cores && machine->chip_file && machine->effects &&
            (options->no_checks || aic_attach_checker(machine))) ||
           aic_fail(error, "the host is out of memory");
}

aicsim *aicsim_create(const aicsim_chip *chip, const aicsim_options *options, aicsim_error *error) {
    if (!aicsim_chip_validate(chip, error))
        return NULL;
    aicsim *machine = calloc(1, sizeof *machine);
    if (!machine) {
        aic_fail(error, "the host is out of memory");
        return NULL;
    }
    machine->chip = chip->figures;
    machine->options = options ? *options : (aicsim_options){0};
    aic_l2_init(&machine->l2, &machine->chip);
    if (equip(machine, chip, error) && aic_attach_profile(machine, error) &&
        aic_attach_debugging(machine, error))
        return machine;
    aicsim_destroy(machine);
    return NULL;
}

void aicsim_destroy(aicsim *machine) {
    if (!machine)
        return;
    for (aic_observer *observer = machine->observers, *next; observer; observer = next) {
        next = observer->next;
        if (observer->destroy)
            observer->destroy(observer);
    }
    aic_effects_destroy(machine->effects);
    for (uint32_t id = 0; machine->cores && id < machine->core_count; id++)
        aic_core_destroy(machine->cores[id]);
    free(machine->cores);
    aic_register_unit_free(machine->register_unit);
    aic_findings_free(machine->findings);
    aic_footprint_release(&machine->footprint);
    aic_token_pool_release(&machine->tokens);
    aic_l2_release(&machine->l2);
    aic_gm_destroy(&machine->gm);
    aicsim_chip_close(machine->chip_file);
    free(machine);
}

void aic_add_observer(aicsim *machine, aic_observer *observer) {
    observer->next = machine->observers;
    machine->observers = machine->watching = observer;
}

static uint64_t bytes_allocated(const aic_gm *gm) {
    uint64_t total = 0;
    for (uint32_t index = 1; index < gm->count; index++)
        total += gm->allocations[index].bytes;
    return total;
}

uint64_t aicsim_alloc(aicsim *machine, const char *name, size_t bytes, unsigned flags,
                      aicsim_error *error) {
    uint64_t room =
        aic_earlier(machine->chip.hbm_bytes - bytes_allocated(&machine->gm), AIC_GM_MAX_BYTES - 1);
    name = name ? name : "unnamed";
    if (bytes > room)
        return aic_fail(error, "'%s' takes %zu bytes, but chip %s has room for %" PRIu64, name,
                        bytes, machine->chip.name, room);
    uint32_t index = aic_gm_allocate(&machine->gm, name, bytes);
    if (index && !aic_l2_track(&machine->l2, index, bytes, flags & AICSIM_L2_RESIDENT)) {
        aic_gm_free(&machine->gm, index);
        index = 0;
    }
    if (!index)
        return aic_fail(error, "the host has no room for the %zu bytes of '%s'", bytes, name);
    machine->gm.allocations[index].is_output = flags & AICSIM_OUTPUT;
    machine->gm.allocations[index].is_workspace = flags & AICSIM_WORKSPACE;
    AIC_NOTIFY(machine, allocated, index, flags);
    return aic_gm_base(index);
}

static aic_allocation *allocation_at(aicsim *machine, uint64_t address, aicsim_error *error) {
    aic_allocation *allocation = aic_gm_nearest(&machine->gm, address);
    if (allocation && address == aic_gm_base(aic_gm_index(address)))
        return allocation;
    aic_fail(error, "no allocation starts at 0x%" PRIx64, address);
    return NULL;
}

bool aicsim_free(aicsim *machine, uint64_t address, aicsim_error *error) {
    if (!allocation_at(machine, address, error))
        return false;
    aic_l2_forget(&machine->l2, aic_gm_index(address));
    aic_gm_free(&machine->gm, aic_gm_index(address));
    return true;
}

bool aicsim_fill_later(aicsim *machine, uint64_t address,
                       void (*fill)(void *context, void *data, size_t bytes), void *context,
                       aicsim_error *error) {
    aic_allocation *allocation = allocation_at(machine, address, error);
    if (!allocation)
        return false;
    allocation->fill = fill;
    allocation->fill_context = context;
    AIC_NOTIFY(machine, host_wrote, address, allocation->bytes);
    return true;
}

static void *host_view(aicsim *machine, uint64_t address, size_t bytes, aicsim_error *error) {
    aic_allocation *allocation = aic_gm_find(&machine->gm, address, address + bytes);
    if (!allocation) {
        aic_fail(error, "the %zu bytes at 0x%" PRIx64 " are not within one allocation", bytes,
                 address);
        return NULL;
    }
    aic_gm_materialise(allocation);
    return allocation->data + address % AIC_GM_MAX_BYTES;
}

const void *aicsim_bytes_to_read(aicsim *machine, uint64_t address, size_t bytes,
                                 aicsim_error *error) {
    const void *data = host_view(machine, address, bytes, error);
    if (!data)
        return NULL;
    AIC_NOTIFY(machine, host_reads, address, bytes);
    return data;
}

void *aicsim_bytes_to_write(aicsim *machine, uint64_t address, size_t bytes, aicsim_error *error) {
    void *data = host_view(machine, address, bytes, error);
    if (!data)
        return NULL;
    AIC_NOTIFY(machine, host_wrote, address, bytes);
    return data;
}
