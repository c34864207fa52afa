/* The host's view of global memory. */
#include "sim/api/aicsim.h"
#include "sim/engine/machine.h"
#include "sim/util/error.h"

#include <inttypes.h>
#include <stdlib.h>

uint64_t aicsim_free_bytes(const aicsim *machine) {
    return machine->chip.hbm_bytes - aic_earlier(machine->gm.bytes, machine->chip.hbm_bytes);
}

uint64_t aicsim_alloc(aicsim *machine, const char *name, size_t bytes, unsigned flags,
                      aicsim_error *error) {
    uint64_t room = aic_earlier(aicsim_free_bytes(machine), AIC_GM_MAX_BYTES - 1);
    name = name ? name : "unnamed";
    if (bytes > room)
        return aic_fail(error, "'%s' takes %zu bytes, but chip %s has room for %" PRIu64, name,
                        bytes, machine->chip.name, room);
    uint32_t index = aic_gm_allocate(&machine->gm, name, bytes);
    bool is_blank = flags & (AICSIM_WORKSPACE | AICSIM_PAGED) &&
                    !(flags & (AICSIM_INITIALISED | AICSIM_OUTPUT));
    if (index && ((is_blank && !aic_gm_make_blank(&machine->gm.allocations[index])) ||
                  !aic_l2_track(&machine->l2, index, bytes, flags & AICSIM_L2_RESIDENT))) {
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
    aic_run_clock(machine, NULL, AIC_AGENDA_NEVER);
    const aic_position *host = aic_host_acts(machine);
    AIC_NOTIFY(machine, freeing, host, aic_gm_index(address));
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
    free(allocation->settled);
    allocation->settled = NULL;
    allocation->fill = fill;
    allocation->fill_context = context;
    const aic_position *host = aic_host_acts(machine);
    AIC_NOTIFY(machine, host_wrote, host, address, allocation->bytes);
    return true;
}

const void *aicsim_bytes_to_read(aicsim *machine, uint64_t address, size_t bytes,
                                 aicsim_error *error) {
    const void *data = aic_host_view(machine, address, bytes, false, error);
    if (!data)
        return NULL;
    const aic_position *host = aic_host_acts(machine);
    AIC_NOTIFY(machine, host_reads, host, address, bytes);
    return data;
}

void *aicsim_bytes_to_write(aicsim *machine, uint64_t address, size_t bytes, aicsim_error *error) {
    void *data = aic_host_view(machine, address, bytes, true, error);
    if (!data)
        return NULL;
    const aic_position *host = aic_host_acts(machine);
    AIC_NOTIFY(machine, host_wrote, host, address, bytes);
    return data;
}

bool aicsim_is_allocated(const aicsim *machine, uint64_t address) {
    return aic_gm_find(&machine->gm, address, address + 1) != NULL;
}

bool aicsim_copy_now(aicsim *machine, const aicsim_copy *copy, aicsim_error *error) {
    if (!aic_is_possible_copy(machine, copy, error))
        return false;
    aic_complete_copy(machine, copy, aic_host_acts(machine));
    return true;
}
