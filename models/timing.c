#include "models/timing.h"

#include <math.h>

static uint64_t later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint64_t occupancy(const aic_footprint *footprint, aic_pipe pipe) {
    const aic_chip *chip = footprint->chip;
    double rate = chip->costs[footprint->cost].per_cycle;
    uint64_t working = (uint64_t)ceil((double)footprint->work / rate);
    switch (pipe) {
    case AIC_PIPE_V:
        return later(working, chip->vector_min_cycles);
    case AIC_PIPE_M:
        return later(working + chip->cube_gap_cycles, 1);
    case AIC_PIPE_MTE1:
        return later(working, 1);
    default:
        return later(working, chip->dma_min_cycles);
    }
}

aic_duration aic_time_instruction(const aic_footprint *footprint, aic_pipe pipe, aic_l2 *l2,
                                  uint64_t start) {
    uint64_t release = start + occupancy(footprint, pipe), memory_latency = 0;
    for (uint32_t i = 0; i < footprint->count; i++) {
        if (footprint->accesses[i].space != AIC_GM)
            continue;
        aic_gm_time time = aic_l2_access(l2, &footprint->accesses[i], start);
        release = later(release, time.served);
        memory_latency = later(memory_latency, time.latency);
    }
    return (aic_duration){release, release + memory_latency +
                                       footprint->chip->costs[footprint->cost].latency};
}
