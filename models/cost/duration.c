#include "models/cost/parts.h"

aic_needs aic_needs_of(const aic_footprint *footprint, aic_pipe pipe) {
    const aic_chip *chip = footprint->chip;
    aic_needs needs = {0};
    if (pipe == AIC_PIPE_V) {
        aic_add_vector_needs(&needs, footprint);
        return needs;
    }
    const aic_access *l1 = aic_access_to(footprint, AIC_L1);
    needs.uses_l1 = l1 != NULL;
    if (l1 && chip->l1_banks > 1)
        needs.l1_bank = l1->range.start * chip->l1_banks / chip->buffer_bytes[AIC_L1];
    needs.reaches_gm = aic_pipe_is(pipe, AIC_REACHES_GM) && aic_access_to(footprint, AIC_GM);
    return needs;
}

/* Filling a bank of L1 and reading it slow each other. */
static double l1_slowdown(const aic_chip *chip, const aic_needs *needs,
                          const aic_timing_context *context) {
    context->history->l1_bank = needs->l1_bank;
    if (needs->l1_bank != context->l1_rival->l1_bank)
        return 0;
    return context->l1_rival_use *
           (context->pipe == AIC_PIPE_MTE1 ? chip->l1_read_slowdown : chip->l1_write_slowdown);
}

/* The cycles for which the instruction holds its pipe, if memory keeps up. */
static double occupancy(const aic_footprint *footprint, const aic_needs *needs,
                        const aic_timing_context *context, aic_exact_time *time) {
    const aic_chip *chip = footprint->chip;
    time->stretch = needs->uses_l1 && context->l1_rival ? 1 + l1_slowdown(chip, needs, context) : 1;
    double working =
        time->stretch * (double)(int64_t)footprint->work / chip->costs[footprint->cost].per_cycle;
    switch (context->pipe) {
    case AIC_PIPE_V:
        return aic_vector_cycles(footprint, needs, &context->history->fusion, working,
                                 &time->conflicts);
    case AIC_PIPE_M:
        return working + chip->cube_gap_cycles;
    case AIC_PIPE_MTE1:
        return working + chip->load_gap_cycles;
    default:
        return aic_most(working, chip->dma_min_cycles);
    }
}

/* Cycles go through signed numbers here, which hosts convert in one step. */
aic_duration aic_time_instruction(const aic_footprint *footprint, const aic_needs *needs,
                                  const aic_timing_context *context, uint64_t start) {
    aic_exact_time time = {0};
    time.release = (double)(int64_t)start + occupancy(footprint, needs, context, &time) -
                   context->history->carry;
    time.end = time.release + footprint->chip->costs[footprint->cost].latency;
    if (needs->reaches_gm)
        aic_wait_for_gm(footprint, context, start, &time);
    int64_t release = (int64_t)time.release, end = (int64_t)(time.end + 0.5);
    release += (double)release < time.release;
    release = release > (int64_t)start ? release : (int64_t)start + 1;
    context->history->carry = aic_least((double)release - time.release, 1);
    return (aic_duration){release, end > release ? end : release, (int64_t)time.conflicts};
}
