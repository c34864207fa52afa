/* The L2 cache and the memory behind it, which all cores share. It holds times, not data. */
#ifndef AIC_MODELS_L2_H
#define AIC_MODELS_L2_H

#include "models/memory/contents.h"
#include "models/memory/path.h"
#include "models/memory/requests.h"
#include "models/memory/seen.h"
#include "models/memory/shared_reads.h"

#define AIC_PATCHED_LINES 1024
#define AIC_MAX_PAIRS 512

typedef struct {
    uint64_t l2_read, l2_written; /* between the cores and L2, in whole sectors */
    uint64_t hbm_read, hbm_written;
    uint64_t hit_lines, missed_lines; /* of reads */
} aic_traffic;

/* A line into which a write has merged part of a block. */
typedef struct {
    uint64_t line;
    double free_at;
} aic_patched_line;

typedef struct {
    const aic_chip *chip;
    const uint64_t *clock; /* the machine's, which no later access comes before */
    aic_contents contents;
    aic_path to_cores, from_cores, to_hbm;
    double pair_free_at[AIC_MAX_PAIRS]; /* of the port that two vector cores share */
    aic_shared_reads reads;
    aic_patched_line patched[AIC_PATCHED_LINES];
    /* Recent bytes read from HBM that no write has followed; negative if written. */
    double unpaired;
    aic_traffic traffic;
} aic_l2;

typedef struct {
    double served;       /* when the shared paths have delivered the last byte */
    double latency;      /* of the slowest request, under the present load */
    double mean_latency; /* of all of them */
    double lines;        /* that its bursts touch */
    double arrives;      /* when an earlier read that fetches the same bytes will have them */
} aic_gm_service;

void aic_l2_init(aic_l2 *l2, const aic_chip *chip, const uint64_t *clock);
void aic_l2_release(aic_l2 *l2);

/* Starts or stops keeping the lines of a GM allocation. */
static inline bool aic_l2_track(aic_l2 *l2, uint32_t index, uint64_t bytes, bool starts_resident) {
    return aic_contents_track(&l2->contents, index, bytes, starts_resident);
}

static inline void aic_l2_forget(aic_l2 *l2, uint32_t index) {
    aic_contents_forget(&l2->contents, index);
}

/* The cycles that a core loses to pages of a range which it has not met before. */
double aic_translate(const aic_l2 *l2, const aic_range *range, aic_seen *pages);

/* Serves an access that is in bounds. Calls must come in the order of their cycles. Each pipe
 * keeps a `company` of its own for this. */
aic_gm_service aic_l2_access(aic_l2 *l2, const aic_access *access, uint64_t cycle,
                             aic_company *company);
/* Says when a read that was just served is complete at its core. */
void aic_l2_read_ends(aic_l2 *l2, const aic_access *access, uint64_t cycle);

#endif
