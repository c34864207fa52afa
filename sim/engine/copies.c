/* Copies in a stream. They cross the link to the host a piece at a time, so that they share it with
 * each other, and memory with the cores. Their data moves when the last piece is across. */
#include "sim/engine/machine.h"
#include "sim/util/error.h"

#include <inttypes.h>
#include <math.h>

#define PIECE_BYTES 65536

static aic_allocation *allocation_of(const aicsim *machine, uint64_t address, size_t bytes,
                                     aicsim_error *error) {
    aic_allocation *allocation = aic_gm_find(&machine->gm, address, address + bytes);
    if (!allocation)
        aic_fail(error, "the %zu bytes at 0x%" PRIx64 " are not within one allocation", bytes,
                 address);
    return allocation;
}

uint8_t *aic_host_view(aicsim *machine, uint64_t address, size_t bytes, bool is_write,
                       aicsim_error *error) {
    aic_allocation *allocation = allocation_of(machine, address, bytes, error);
    if (!allocation)
        return NULL;
    aic_gm_materialise(allocation);
    aic_range run = aic_run(address, bytes);
    aic_gm_settle(allocation, &run, is_write);
    return allocation->data + address % AIC_GM_MAX_BYTES;
}

static bool reads_gm(const aicsim_copy *copy) {
    return !copy->from_host && !copy->fills;
}

bool aic_is_possible_copy(const aicsim *machine, const aicsim_copy *copy, aicsim_error *error) {
    return (!reads_gm(copy) || allocation_of(machine, copy->from, copy->bytes, error)) &&
           (copy->to_host || allocation_of(machine, copy->to, copy->bytes, error));
}

void aic_begin_copy(aicsim *machine, aicsim_task *task) {
    task->due += (uint64_t)aic_cycles_of_ns(&machine->chip, machine->chip.host_latency_ns);
}

static double cross_link(aicsim *machine, aic_host_link link, double bytes) {
    double *free_at = &machine->streams.link_free_at[link];
    double cycles = aic_cycles_of_ns(&machine->chip, bytes / machine->chip.host_gb_per_s);
    return *free_at = aic_most(*free_at, (double)machine->now) + cycles;
}

/* Returns when the piece is across. */
static uint64_t carry(aicsim *machine, const aicsim_copy *copy, double bytes) {
    int passes = reads_gm(copy) + !copy->to_host;
    double done = aic_path_carry(&machine->l2.to_hbm, machine->now, passes * bytes);
    if (copy->from_host || copy->to_host)
        done =
            aic_most(done, cross_link(machine, copy->to_host ? AIC_TO_HOST : AIC_FROM_HOST, bytes));
    return aic_later((uint64_t)ceil(done), machine->now + 1);
}

static void tell_observers(aicsim *machine, const aicsim_copy *copy, const aic_position *by) {
    if (reads_gm(copy) && !copy->to_host) {
        AIC_NOTIFY(machine, copied, by, copy);
    } else if (reads_gm(copy)) {
        AIC_NOTIFY(machine, host_reads, by, copy->from, copy->bytes);
    } else if (!copy->to_host) {
        AIC_NOTIFY(machine, host_wrote, by, copy->to, copy->bytes);
    }
}

/* Memory is freed only while no task is left, so both sides are still there. */
static void move_data(aicsim *machine, const aicsim_copy *copy) {
    aic_drain_all(machine->effects);
    const void *from = reads_gm(copy) ? aic_host_view(machine, copy->from, copy->bytes, false, NULL)
                                      : copy->from_host;
    void *to =
        copy->to_host ? copy->to_host : aic_host_view(machine, copy->to, copy->bytes, true, NULL);
    if (copy->fills)
        memset(to, copy->value, copy->bytes);
    else
        memmove(to, from, copy->bytes);
    if (reads_gm(copy) && !copy->to_host)
        aic_gm_nearest(&machine->gm, copy->to)->is_unknown |=
            aic_gm_nearest(&machine->gm, copy->from)->is_unknown;
}

void aic_complete_copy(aicsim *machine, const aicsim_copy *copy, const aic_position *by) {
    move_data(machine, copy);
    tell_observers(machine, copy, by);
}

bool aic_continue_copy(aicsim *machine, aicsim_task *task) {
    uint64_t piece = aic_earlier(task->copy.bytes - task->bytes_moved, PIECE_BYTES);
    if (piece) {
        task->bytes_moved += piece;
        task->due = carry(machine, &task->copy, (double)piece);
        return false;
    }
    aic_complete_copy(machine, &task->copy, &task->position);
    return true;
}
