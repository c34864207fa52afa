/* The L2 cache and the memory behind it, which all cores share. It holds times, not data. */
#ifndef AIC_MODELS_L2_H
#define AIC_MODELS_L2_H

#include "models/footprint.h"
#include "models/memory/path.h"
#include "models/memory/shared_reads.h"

/* A line's age is counted in epochs, each of which brings in this share of the capacity. */
#define AIC_L2_EPOCHS 256

typedef struct {
    uint64_t l2_read, l2_written; /* between the cores and L2, in whole sectors */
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
    double write_backs_per_line; /* what each line that comes in pushes out, in this epoch */
    double write_backs_due;

    aic_path to_cores, from_cores, to_hbm;
    aic_shared_reads reads;
    /* Recent bytes read from HBM that no write has followed; negative if written. */
    double unpaired;
    aic_traffic traffic;
} aic_l2;

typedef struct {
    double served;  /* when the shared paths have delivered the last byte */
    double latency; /* of the slowest request, under the present load */
    double requests;
    double request_cycles; /* the latencies of all of them, added up */
    double arrives;        /* when an earlier read that fetches the same bytes will have them */
} aic_gm_service;

/* Whether every burst starts on a block. */
static inline bool aic_is_block_aligned(const aic_range *range) {
    uint64_t bits = range->start;
    for (int level = 0; level < AIC_RANGE_LEVELS && range->count[level] > 1; level++)
        bits |= range->stride[level];
    return bits % AIC_BLOCK_BYTES == 0;
}

void aic_l2_init(aic_l2 *l2, const aic_chip *chip);
void aic_l2_release(aic_l2 *l2);

/* Starts or stops keeping the lines of a GM allocation. */
bool aic_l2_track(aic_l2 *l2, uint32_t index, uint64_t bytes, bool starts_resident);
void aic_l2_forget(aic_l2 *l2, uint32_t index);

/* Serves an access that is in bounds. Calls must come in the order of their cycles. Each pipe
 * keeps a `company` of its own for this. */
aic_gm_service aic_l2_access(aic_l2 *l2, const aic_access *access, uint64_t cycle,
                             aic_company *company);
/* Says when a read that was just served is complete at its core. */
void aic_l2_read_ends(aic_l2 *l2, const aic_access *access, uint64_t cycle);

#endif
