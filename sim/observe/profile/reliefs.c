/* The costs that an experiment can take away. The kernel's results are then wrong, and unused. */
#include "sim/observe/profile/experiments.h"

#include <stdlib.h>

typedef struct {
    aic_relief relief;
    aic_change change;
    aic_lines lines;
    uint64_t streamed[AIC_MAX_ALLOCATIONS + 1]; /* bytes of each allocation */
} experiment_relief;

static bool is_flag(const aic_op *op) {
    return op->operation == AIC_OP_set_flag || op->operation == AIC_OP_wait_flag;
}

bool aic_frees_buffer(const aic_op *op) {
    static const uint8_t producers[AIC_PIPE_COUNT] = {[AIC_PIPE_V] = 1 << AIC_PIPE_MTE2,
                                                      [AIC_PIPE_MTE3] =
                                                          1 << AIC_PIPE_V | 1 << AIC_PIPE_MTE2,
                                                      [AIC_PIPE_MTE1] = 1 << AIC_PIPE_MTE2,
                                                      [AIC_PIPE_M] = 1 << AIC_PIPE_MTE1,
                                                      [AIC_PIPE_FIX] = 1 << AIC_PIPE_M};
    return is_flag(op) && producers[op->operands.flag.from] >> op->operands.flag.to & 1;
}

static bool covers(experiment_relief *self, const aic_core *core, aic_site site) {
    const aic_line *line = self->change.only_at;
    return !line ||
           aic_same_place(line,
                          &self->lines.items[aic_line_at(&self->lines, core, line->pipe, site)]);
}

static bool skips(aic_relief *relief, const aic_core *core, const aic_op *op) {
    experiment_relief *self = (experiment_relief *)relief;
    switch (self->change.relief) {
    case AIC_RELIEVE_BUFFER_WAITS:
        return op && aic_frees_buffer(op);
    case AIC_RELIEVE_BARRIERS:
        return op && op->operation == AIC_OP_barrier && op->operands.barrier.pipe == AIC_PIPE_ALL &&
               covers(self, core, op->site);
    case AIC_RELIEVE_SCALAR_WAITS:
        return !op || (is_flag(op) && op->operands.flag.to == AIC_PIPE_S);
    default:
        return false;
    }
}

/* As if the tensor were laid out in the order in which the kernel goes through it. */
static void straighten(experiment_relief *self, const aic_core *core, aic_access *access) {
    const aic_allocation *tensor = aic_gm_nearest(&core->machine->gm, access->range.start);
    uint32_t index = aic_gm_index(access->range.start);
    uint64_t bytes = aic_range_bytes(&access->range), *at = &self->streamed[index];
    if (bytes > tensor->bytes)
        return;
    *at = *at + bytes > tensor->bytes ? 0 : *at;
    access->range = aic_run(aic_gm_base(index) + *at, bytes);
    access->end = aic_range_end(&access->range);
    *at += aic_groups(bytes, AIC_BLOCK_BYTES) * AIC_BLOCK_BYTES;
}

static bool eases(aic_relief *relief, const aic_step *step, aic_footprint *footprint) {
    experiment_relief *self = (experiment_relief *)relief;
    aic_relief_kind kind = self->change.relief;
    for (aic_access *access = footprint->accesses; access < footprint->accesses + footprint->count;
         access++) {
        bool is_short = aic_range_runs(&access->range) > 1 &&
                        access->range.bytes < footprint->chip->dma_request_bytes;
        if (access->space == AIC_GM &&
            (kind == AIC_RELIEVE_SHORT_BURSTS
                 ? is_short
                 : kind == AIC_RELIEVE_UNALIGNED_BURSTS && !aic_is_block_aligned(&access->range)))
            straighten(self, step->core, access);
    }
    return kind == AIC_RELIEVE_CONFLICTS && step->pipe == AIC_PIPE_V &&
           covers(self, step->core, step->op->site);
}

aic_relief *aic_relief_create(aic_change change) {
    experiment_relief *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->relief = (aic_relief){skips, eases};
    self->change = change;
    aic_lines_init(&self->lines);
    return &self->relief;
}
