#include "models/cost/parts.h"

#include <math.h>

/* Filling a bank of L1 and reading it slow each other. */
static double l1_slowdown(const aic_footprint *footprint, const aic_timing_context *context) {
    const aic_chip *chip = footprint->chip;
    const aic_access *access = aic_access_to(footprint, AIC_L1);
    if (!access)
        return 0;
    if (chip->l1_banks > 1)
        context->history->l1_bank =
            access->range.start * chip->l1_banks / chip->buffer_bytes[AIC_L1];
    if (context->history->l1_bank != context->l1_rival->l1_bank)
        return 0;
    return context->l1_rival_use *
           (context->pipe == AIC_PIPE_MTE1 ? chip->l1_read_slowdown : chip->l1_write_slowdown);
}

/* The cycles for which the instruction holds its pipe, if memory keeps up. */
static double occupancy(const aic_footprint *footprint, const aic_timing_context *context,
                        aic_exact_time *time) {
    const aic_chip *chip = footprint->chip;
    time->stretch = context->l1_rival ? 1 + l1_slowdown(footprint, context) : 1;
    double working =
        time->stretch * (double)footprint->work / chip->costs[footprint->cost].per_cycle;
    switch (context->pipe) {
    case AIC_PIPE_V:
        return aic_vector_cycles(footprint, &context->history->fusion, working, &time->conflicts);
    case AIC_PIPE_M:
        return working + chip->cube_gap_cycles;
    case AIC_PIPE_MTE1:
        return working + chip->load_gap_cycles;
    default:
        return aic_most(working, chip->dma_min_cycles);
    }
}

aic_duration aic_time_instruction(const aic_footprint *footprint, const aic_timing_context *context,
                                  uint64_t start) {
    aic_exact_time time = {0};
    time.release = (double)start + occupancy(footprint, context, &time) - context->history->carry;
    time.end = time.release + footprint->chip->costs[footprint->cost].latency;
    if (aic_pipe_is(context->pipe, AIC_REACHES_GM) && aic_access_to(footprint, AIC_GM))
        aic_wait_for_gm(footprint, context, start, &time);
    double release = aic_most(ceil(time.release), (double)start + 1);
    context->history->carry = aic_least(release - time.release, 1);
    return (aic_duration){(uint64_t)release, (uint64_t)aic_most(time.end + 0.5, release),
                          (uint64_t)time.conflicts};
}
