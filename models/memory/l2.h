/* The L2 cache and the memory behind it, which all cores share. It holds times, not data. */
#ifndef AIC_MODELS_L2_H
#define AIC_MODELS_L2_H

#include "models/footprint.h"

/* A line's age is counted in epochs, each of which brings in this share of the capacity. */
#define AIC_L2_EPOCHS 256

typedef struct {
    uint64_t l2_read, l2_written; /* between the cores and L2, in whole lines */
    uint64_t hbm_read, hbm_written;
    uint64_t hit_lines, missed_lines; /* of reads */
} aic_traffic;

typedef struct {
    uint32_t *stamps; /* of each line: the epoch of its last use, and whether it is dirty */
    uint64_t lines;
} aic_l2_lines;

typedef struct {
    const aic_chip *chip;
    unsigned line_bits;
    aic_l2_lines *allocations; /* by GM allocation */
    uint32_t allocation_count;

    uint32_t epoch;
    uint64_t lines_per_epoch; /* 0 on a chip with no L2 */
    uint64_t lines_this_epoch;
    uint64_t dirty_lines[AIC_L2_EPOCHS];

    double l2_cycles_per_byte, hbm_cycles_per_byte;
    double l2_free_at, hbm_free_at;
    aic_traffic traffic;
} aic_l2;

typedef struct {
    uint64_t served;  /* when the shared paths have carried the last byte */
    uint64_t latency; /* from then until the access is complete */
} aic_gm_time;

void aic_l2_init(aic_l2 *l2, const aic_chip *chip);
void aic_l2_release(aic_l2 *l2);

/* Starts or stops keeping the lines of a GM allocation. */
bool aic_l2_track(aic_l2 *l2, uint32_t index, uint64_t bytes, bool starts_resident);
void aic_l2_forget(aic_l2 *l2, uint32_t index);

/* Serves an access that is in bounds. Calls must come in the order of their cycles. */
aic_gm_time aic_l2_access(aic_l2 *l2, const aic_access *access, uint64_t cycle);

#endif
