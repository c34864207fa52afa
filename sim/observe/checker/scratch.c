/* What a library call leaves in its scratch is undefined, since the vendor's would leave other
 * bytes. The scalar unit says so while the call's instructions may still be queued. */
#include "sim/observe/checker/replay.h"
#include "sim/observe/checker/undefined.h"

/* The last instruction on V with an effect, if it was issued and is not complete. */
static aic_slot *last_on_vector(const aic_core *core, bool *has_started) {
    const aic_lane *lane = &core->lanes[AIC_PIPE_V];
    for (uint64_t number = lane->issued; number-- > lane->retired;) {
        aic_slot *slot = aic_lane_slot(lane, number);
        *has_started = number < lane->started;
        if (aic_table[slot->op.operation].kind != AIC_ROW_CONTROL)
            return slot;
    }
    *has_started = true;
    return NULL;
}

static void undefine(aic_checked_core *core, const aic_spent_scratch *spent, aic_slot *slot) {
    if (core->checker->replay) {
        aic_fill_after(core->checker->replay, core, slot, AIC_UB, &spent->bytes);
        return;
    }
    aic_origin origin = {.kind = AIC_FROM_SCRATCH,
                         .spots = {aic_spot_at(core->order.core, spent->site)},
                         .space = AIC_UB,
                         .address = spent->bytes.start};
    aic_write_undefined(core, AIC_UB, spent->bytes, aic_origin_intern(core->launch, origin),
                        origin.spots[0]);
}

void aic_spend_scratch(aic_checked_core *core, const aic_op *op) {
    const aic_region *region = &op->operands.region;
    uint64_t size = core->checker->machine->chip.buffer_bytes[AIC_UB];
    uint64_t start = aic_earlier(AIC_OFFSET(region->address), size);
    aic_spent_scratch spent = {.bytes = aic_run(start, aic_earlier(region->bytes, size - start)),
                               .site = op->site};
    if (!aic_core_has(core->order.core, AIC_PIPE_V) || !spent.bytes.bytes)
        return;
    bool has_started;
    aic_slot *slot = last_on_vector(core->order.core, &has_started);
    if (has_started) {
        undefine(core, &spent, slot);
    } else if (core->spent_count < AIC_SPENT_SCRATCHES) {
        spent.after = slot->op.sequence;
        core->spent[core->spent_count++] = spent;
    }
}

void aic_undefine_spent(aic_checked_core *core, const aic_step *step) {
    const aic_lane *lane = &step->core->lanes[AIC_PIPE_V];
    uint32_t done = 0;
    for (; done < core->spent_count && core->spent[done].after <= step->op->sequence; done++)
        undefine(core, &core->spent[done], aic_lane_slot(lane, lane->started));
    core->spent_count -= done;
    memmove(core->spent, core->spent + done, (done ? core->spent_count : 0) * sizeof *core->spent);
}
