/* A path that all cores share. It serves requests in the order they came, and answers more slowly
 * as it gets busier, since requests collide in its channels long before the whole is saturated.
 * Long copies send their requests a turn at a time, so a short one passes most of their bytes. */
#ifndef AIC_MODELS_PATH_H
#define AIC_MODELS_PATH_H

#include "models/chips/chip.h"

/* The cycles over which the load is averaged. Results are not sensitive to it. */
#define AIC_LOAD_WINDOW 8192.0
/* Past this load, the wait for earlier requests is what sets the latency. */
#define AIC_MAX_LOAD 0.95

typedef struct {
    double cycles_per_byte;
    double idle_latency;
    double half_load_latency; /* what queueing adds at half load */
    double turn;              /* the cycles of all that one pipe may have under way */
    double free_at;
    double busy;    /* cycles, in all */
    double typical; /* the cycles of the copy that a waiting byte belongs to, on average */
    double load;    /* the share of recent time for which it was busy */
    uint64_t as_of; /* the cycle of that figure */
} aic_path;

static inline aic_path aic_path_of(const aic_chip *chip, double gb_per_s, double idle_ns,
                                   double half_load_ns) {
    double cycles_per_byte = chip->clock_mhz / (gb_per_s * 1e3);
    double requests = aic_least(chip->dma_vector_requests, chip->dma_cube_requests);
    return (aic_path){.cycles_per_byte = cycles_per_byte,
                      .turn = requests * (double)chip->dma_request_bytes * cycles_per_byte,
                      .idle_latency = aic_cycles_of_ns(chip, idle_ns),
                      .half_load_latency = aic_cycles_of_ns(chip, half_load_ns)};
}

/* Queues some bytes, and returns when the last has been moved. */
static inline double aic_path_carry(aic_path *path, uint64_t cycle, double bytes) {
    double cycles = bytes * path->cycles_per_byte;
    double elapsed = cycle > path->as_of ? (double)(cycle - path->as_of) : 0;
    path->load = (path->load * AIC_LOAD_WINDOW + cycles) / (AIC_LOAD_WINDOW + elapsed);
    path->as_of = cycle;
    path->busy += cycles;
    double backlog = aic_most(path->free_at - (double)cycle, 0);
    double share = aic_least(aic_most(cycles, path->turn) / aic_most(path->typical, path->turn), 1);
    if (cycles > 0)
        path->typical = (path->typical * backlog + cycles * cycles) / (backlog + cycles);
    path->free_at = (double)cycle + backlog + cycles;
    return (double)cycle + backlog * share + cycles;
}

static inline double aic_path_latency(const aic_path *path) {
    double load = aic_least(path->load, AIC_MAX_LOAD);
    return path->idle_latency + path->half_load_latency * load / (1 - load);
}

#endif
