#include "models/cost/duration.h"

#include "models/vector/banks.h"

#include <math.h>

typedef struct {
    double release, end, conflicts;
} exact_time;

static bool touches(const aic_footprint *footprint, aic_space space) {
    for (uint32_t i = 0; i < footprint->count; i++)
        if (footprint->accesses[i].space == space)
            return true;
    return false;
}

static double vector_cycles(const aic_footprint *footprint, double working, double *conflicts) {
    const aic_chip *chip = footprint->chip;
    if (footprint->cost == AIC_COST_vector_function)
        return aic_most(working, chip->vector_min_cycles);
    aic_ub_cycles ub = aic_time_ub(footprint);
    double unhindered = aic_most(working, ub.unhindered);
    *conflicts = aic_most(ub.with_conflicts - unhindered, 0);
    return aic_most(unhindered + *conflicts + chip->vector_gap_cycles, chip->vector_min_cycles);
}

/* The cycles for which the instruction holds its pipe, if memory keeps up. */
static double occupancy(const aic_footprint *footprint, const aic_timing_context *context,
                        double *conflicts) {
    const aic_chip *chip = footprint->chip;
    double working = (double)footprint->work / chip->costs[footprint->cost].per_cycle;
    if (context->l1_rival > 0 && touches(footprint, AIC_L1))
        working *=
            1 + context->l1_rival * (context->pipe == AIC_PIPE_MTE1 ? chip->l1_read_slowdown
                                                                    : chip->l1_write_slowdown);
    switch (context->pipe) {
    case AIC_PIPE_V:
        return vector_cycles(footprint, working, conflicts);
    case AIC_PIPE_M:
        return working + chip->cube_gap_cycles;
    case AIC_PIPE_MTE1:
        return working + chip->load_gap_cycles;
    default:
        return aic_most(working, chip->dma_min_cycles);
    }
}

/* A pipe has only so many requests and copies under way, so latency limits its bandwidth. */
static void wait_for_gm(const aic_footprint *footprint, const aic_timing_context *context,
                        uint64_t start, exact_time *time) {
    const aic_chip *chip = footprint->chip;
    aic_pipe_history *history = context->history;
    bool is_vector = touches(footprint, AIC_UB);
    uint64_t copies = is_vector ? chip->dma_copies : chip->dma_cube_copies;
    uint64_t *oldest_end = &history->copy_ends[history->copies++ % copies];
    double begin = aic_most((double)start, (double)*oldest_end);
    double requests = is_vector ? chip->dma_vector_requests : chip->dma_cube_requests;
    double port_free = time->release + (begin - (double)start), latency = 0, served = 0,
           arrives = 0;
    history->window_end = aic_most(history->window_end, begin);
    for (uint32_t i = 0; i < footprint->count; i++) {
        if (footprint->accesses[i].space != AIC_GM)
            continue;
        aic_gm_service service =
            aic_l2_access(context->l2, &footprint->accesses[i], start, &history->company);
        history->window_end += service.request_cycles / requests;
        /* Requests for bytes that are on their way to another core stay under way too. */
        history->window_end += aic_most(service.arrives - history->window_end, 0) *
                               aic_least(service.requests / requests, 1);
        latency = aic_most(latency, service.latency);
        served = aic_most(served, service.served);
        arrives = aic_most(arrives, service.arrives);
    }
    double answered = aic_most(aic_most(port_free + latency, history->window_end), served);
    time->release = answered - latency;
    /* Bytes cross the pipe's port in order, so a copy that hits cannot pass one that missed. */
    answered = aic_most(answered, history->answered + port_free - begin);
    history->answered = answered;
    time->end = aic_most(answered, arrives) + chip->costs[footprint->cost].latency;
    *oldest_end = (uint64_t)time->end;
    for (uint32_t i = 0; i < footprint->count; i++)
        if (footprint->accesses[i].space == AIC_GM && footprint->accesses[i].mode == AIC_READ)
            aic_l2_read_ends(context->l2, &footprint->accesses[i], (uint64_t)answered);
}

aic_duration aic_time_instruction(const aic_footprint *footprint, const aic_timing_context *context,
                                  uint64_t start) {
    exact_time time = {0};
    time.release =
        (double)start + occupancy(footprint, context, &time.conflicts) - context->history->carry;
    time.end = time.release + footprint->chip->costs[footprint->cost].latency;
    if (aic_pipe_is(context->pipe, AIC_REACHES_GM) && touches(footprint, AIC_GM))
        wait_for_gm(footprint, context, start, &time);
    double release = aic_most(ceil(time.release), (double)start + 1);
    context->history->carry = aic_least(release - time.release, 1);
    return (aic_duration){(uint64_t)release, (uint64_t)aic_most(time.end + 0.5, release),
                          (uint64_t)time.conflicts};
}
