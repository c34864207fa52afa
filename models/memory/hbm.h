/* Memory: one queue that all cores share, which answers more slowly as it gets busier. */
#ifndef AIC_MODELS_HBM_H
#define AIC_MODELS_HBM_H

#include "models/chips/chip.h"

typedef struct {
    const aic_chip *chip;
    double cycles_per_byte;
    double unloaded_latency; /* on top of L2's */
    double free_at;
    double load;     /* the share of recent time for which it was busy */
    uint64_t as_of;  /* the cycle of that figure */
    double unpaired; /* recent bytes read that no write has followed; negative for the reverse */
} aic_hbm;

void aic_hbm_init(aic_hbm *hbm, const aic_chip *chip);

/* Queues a transfer, and returns when its last byte has been moved. */
double aic_hbm_transfer(aic_hbm *hbm, uint64_t cycle, uint64_t read, uint64_t written);

/* What a miss adds to a request, under the load of the last transfer. */
double aic_hbm_latency(const aic_hbm *hbm);

#endif
