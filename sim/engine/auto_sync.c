/* The stalls that the vendor's compiler would insert between marked accesses that conflict. Like
 * the compiler, this judges by the bounds of each operand. */
#include "sim/engine/engine.h"

static bool conflicts(const aic_slot *slot, const aic_span *span) {
    for (int i = 0; i < slot->span_count; i++) {
        const aic_span *other = &slot->spans.list[i];
        if ((span->is_write || other->is_write) && span->start < other->end &&
            other->start < span->end)
            return true;
    }
    return false;
}

uint64_t aic_auto_sync_vector(aic_core *core, aic_slot *slot) {
    const aic_lane *lane = &core->lanes[AIC_PIPE_V];
    for (uint64_t number = lane->started; number-- > lane->retired;) {
        const aic_slot *earlier = aic_lane_slot(lane, number);
        if (earlier->end && earlier->end <= lane->free_at)
            break;
        for (int i = 0; i < slot->span_count; i++)
            if (conflicts(earlier, &slot->spans.list[i]))
                return earlier->end;
    }
    return 0;
}

/* An eager instruction that has not started may touch anything. */
static void ensure_spans(aic_core *core, aic_slot *slot) {
    if (slot->span_count >= 0)
        return;
    const aic_form *form = aic_table[slot->op.operation].kind == AIC_ROW_QUEUED
                               ? aic_form_of(core, &slot->op, slot->guess)
                               : NULL;
    if (form) {
        aic_note_spans(slot, form);
    } else {
        slot->spans.list[0] = (aic_span){AIC_WINDOW(AIC_UB), AIC_WINDOW(AIC_UB + 1), true};
        slot->span_count = 1;
    }
}

static aic_references *live_references(aic_core *core) {
    uint64_t issued = core->lanes[AIC_PIPE_V].issued + core->lanes[AIC_PIPE_MTE2].issued +
                      core->lanes[AIC_PIPE_MTE3].issued;
    if (core->references.issued != issued)
        core->references = (aic_references){.issued = issued};
    return &core->references;
}

void aic_note_reference(aic_core *core, uint64_t address) {
    aic_references *live = live_references(core);
    live->addresses[live->count++ % AIC_REFERENCES] = address;
}

bool aic_is_referenced(aic_core *core, uint64_t address) {
    if (core->sprs[AIC_SPR_SYNC_SCALARS])
        return true;
    const aic_references *live = live_references(core);
    for (uint64_t i = 0; i < aic_earlier(live->count, AIC_REFERENCES); i++)
        if (live->addresses[i] == address)
            return true;
    return false;
}

static const aic_pipe covered[] = {AIC_PIPE_V, AIC_PIPE_MTE2, AIC_PIPE_MTE3};

/* NULL unless a marked scalar access has to wait for this instruction where they conflict. */
static const aic_slot *marked_slot(aic_core *core, const aic_lane *lane, uint64_t number) {
    aic_slot *slot = aic_lane_slot(lane, number);
    if (!(slot->op.flags & AIC_AUTO_SYNC) || aic_table[slot->op.operation].kind == AIC_ROW_CONTROL)
        return NULL;
    ensure_spans(core, slot);
    return slot;
}

bool aic_auto_sync_blocks(aic_core *core, const aic_scalar_access *access) {
    aic_span span = {access->address, access->address + access->bytes, access->is_store};
    /* The compiler cannot tell which tensor an element lies in, so it waits for all results. */
    aic_span any = {AIC_WINDOW(AIC_UB), AIC_WINDOW(AIC_UB + 1), false};
    bool is_in_ub = access->address >> AIC_WINDOW_BITS == AIC_UB;
#pragma GCC unroll 3
    for (size_t i = 0; i < sizeof covered / sizeof *covered; i++) {
        const aic_lane *lane = &core->lanes[covered[i]];
        for (uint64_t number = lane->retired; number < lane->issued; number++) {
            const aic_slot *slot = marked_slot(core, lane, number);
            if (slot && (conflicts(slot, &span) ||
                         (is_in_ub && covered[i] == AIC_PIPE_V && conflicts(slot, &any))))
                return true;
        }
    }
    return false;
}

void aic_auto_sync_keep_clear(aic_core *core, uint64_t address, aic_span *clear) {
    for (size_t i = 0; i < sizeof covered / sizeof *covered; i++) {
        const aic_lane *lane = &core->lanes[covered[i]];
        for (uint64_t number = lane->retired; number < lane->issued; number++) {
            const aic_slot *slot = marked_slot(core, lane, number);
            for (int k = 0; slot && k < slot->span_count; k++)
                if (clear->is_write || slot->spans.list[k].is_write)
                    aic_keep_clear(clear, address, slot->spans.list[k].start,
                                   slot->spans.list[k].end);
        }
    }
}
