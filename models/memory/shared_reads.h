/* Notices when several cores read the same address of GM at the same time. */
#ifndef AIC_MODELS_SHARED_READS_H
#define AIC_MODELS_SHARED_READS_H

#include <stdint.h>

#define AIC_SHARED_READS 1024

/* The reads of one address, each of which was asked for before the last had ended. */
typedef struct {
    uint64_t address;
    uint64_t arrives;     /* for the first to ask */
    uint64_t asked, ends; /* for the last */
    double readers;       /* under way when it asked */
    uint32_t crowd;       /* all that have asked */
} aic_shared_read;

typedef struct {
    aic_shared_read by_hash[AIC_SHARED_READS];
} aic_shared_reads;

/* What one pipe has learnt of the others that read in step with it. */
typedef struct {
    uint64_t watched; /* the address of a read of its own, which others may still join */
    uint32_t crowd;   /* of the last such read that is over */
} aic_company;

static inline aic_shared_read *aic_read_of(aic_shared_reads *reads, uint64_t address) {
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    return &reads->by_hash[(address * golden_ratio >> 48) % AIC_SHARED_READS];
}

static inline const aic_shared_read *aic_join_read(aic_shared_reads *reads, uint64_t address,
                                                   uint64_t cycle) {
    aic_shared_read *read = aic_read_of(reads, address);
    if (read->address != address || read->ends <= cycle)
        *read = (aic_shared_read){.address = address};
    else if (cycle > read->asked) /* the earlier ones finish one by one */
        read->readers *= (double)(read->ends - cycle) / (double)(read->ends - read->asked);
    read->asked = cycle;
    read->readers++;
    read->crowd++;
    return read;
}

static inline void aic_end_read(aic_shared_reads *reads, uint64_t address, uint64_t cycle) {
    aic_shared_read *read = aic_read_of(reads, address);
    if (!read->arrives)
        read->arrives = cycle;
    read->ends = cycle;
}

/* A pipe that has just joined a read cannot know who will follow it, and so expects as many as
 * shared one of its earlier reads. */
static inline uint32_t aic_expected_crowd(aic_shared_reads *reads, const aic_shared_read *joined,
                                          aic_company *company) {
    const aic_shared_read *watched = aic_read_of(reads, company->watched);
    if (watched->address != company->watched)
        *company = (aic_company){joined->address, company->crowd};
    else if (watched->ends <= joined->asked)
        *company = (aic_company){joined->address, watched->crowd};
    else if (watched->crowd > company->crowd)
        company->crowd = watched->crowd;
    return joined->crowd > company->crowd ? joined->crowd : company->crowd;
}

#endif
