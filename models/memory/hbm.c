#include "models/memory/hbm.h"

/* How far back the load looks, in unloaded latencies, and how many bytes of one direction the
 * controller remembers. Results are not sensitive to either. */
#define LOAD_WINDOW 24
#define DIRECTION_WINDOW 1048576.0
/* Past this load the queue itself sets the latency. */
#define MAX_LOAD 0.95

void aic_hbm_init(aic_hbm *hbm, const aic_chip *chip) {
    *hbm = (aic_hbm){.chip = chip,
                     .cycles_per_byte =
                         aic_cycles_per_byte(chip, chip->hbm_gb_per_s * chip->hbm_efficiency),
                     .unloaded_latency = aic_cycles_of_ns(chip, chip->hbm_latency_ns)};
}

/* The bytes that go against the direction of recent traffic, and so turn the bus round. */
static double turned_bytes(aic_hbm *hbm, double signed_bytes) {
    double before = hbm->unpaired;
    hbm->unpaired = aic_least(aic_most(before + signed_bytes, -DIRECTION_WINDOW), DIRECTION_WINDOW);
    return before * signed_bytes < 0
               ? aic_least(__builtin_fabs(before), __builtin_fabs(signed_bytes))
               : 0;
}

double aic_hbm_transfer(aic_hbm *hbm, uint64_t cycle, uint64_t read, uint64_t written) {
    double turned = turned_bytes(hbm, (double)read) + turned_bytes(hbm, -(double)written);
    double cycles =
        ((double)(read + written) + turned * hbm->chip->hbm_turnaround) * hbm->cycles_per_byte;
    double window = LOAD_WINDOW * hbm->unloaded_latency + 1;
    double elapsed = cycle > hbm->as_of ? (double)(cycle - hbm->as_of) : 0;
    hbm->load = (hbm->load * window + cycles) / (window + elapsed);
    hbm->as_of = cycle;
    hbm->free_at = aic_most(hbm->free_at, (double)cycle) + cycles;
    return hbm->free_at;
}

/* Requests collide in channels and banks long before the whole is saturated, as in any queue. */
double aic_hbm_latency(const aic_hbm *hbm) {
    double load = aic_least(hbm->load, MAX_LOAD);
    return hbm->unloaded_latency +
           aic_cycles_of_ns(hbm->chip, hbm->chip->hbm_queue_ns) * load / (1 - load);
}
