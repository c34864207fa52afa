/* Memory-based instructions on V. A chip with a register engine has no other unit for them: each is
 * a small vector function there, and the compiler fuses those that follow each other directly. */
#include "models/cost/parts.h"

static bool is_element_wise(aic_cost_class cost) {
    return cost == AIC_COST_vector_simple || cost == AIC_COST_vector_cast ||
           cost == AIC_COST_vector_transcendental || cost == AIC_COST_vector_divide;
}

static aic_fusion fusion_of(const aic_footprint *footprint) {
    for (uint32_t i = 0; is_element_wise(footprint->cost) && i < footprint->count; i++)
        if (footprint->accesses[i].mode & AIC_WRITE)
            return (aic_fusion){footprint->accesses[i].range.start, footprint->useful};
    return (aic_fusion){0};
}

/* The last result is still in a register, and need not be stored if this one takes its place. */
static double fused_cycles(const aic_footprint *footprint, uint64_t last_result, double working) {
    const aic_chip *chip = footprint->chip;
    double bytes = 0;
    for (uint32_t i = 0; i < footprint->count; i++)
        if (footprint->accesses[i].range.start != last_result)
            bytes += (double)aic_range_bytes(&footprint->accesses[i].range);
    /* Alone, these wait for the one port that stores. */
    if (footprint->cost == AIC_COST_vector_simple)
        working /= (double)chip->register_ports;
    return aic_most(working, bytes / chip->ub_bytes_per_cycle);
}

void aic_add_vector_needs(aic_needs *needs, const aic_footprint *footprint) {
    if (aic_chip_has(footprint->chip, AIC_FEATURE_register_vector))
        needs->fusion = fusion_of(footprint);
    if (footprint->cost != AIC_COST_vector_function)
        needs->ub = aic_time_ub(footprint);
}

double aic_vector_cycles(const aic_footprint *footprint, const aic_needs *needs, aic_fusion *fusion,
                         double working, double *conflicts) {
    const aic_chip *chip = footprint->chip;
    aic_fusion last = *fusion;
    *fusion = needs->fusion;
    if (footprint->cost == AIC_COST_vector_function)
        return aic_most(working, chip->vector_min_cycles);
    double unhindered = aic_most(working, needs->ub.unhindered);
    *conflicts = aic_most(needs->ub.with_conflicts - unhindered, 0);
    double cycles = last.lanes && last.lanes == fusion->lanes
                        ? fused_cycles(footprint, last.result, working)
                        : unhindered + chip->vector_gap_cycles;
    return aic_most(cycles + *conflicts, chip->vector_min_cycles);
}
