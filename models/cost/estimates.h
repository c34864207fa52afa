/* Energy and area by part. They are estimates from published figures, for comparing designs. */
#ifndef AIC_MODELS_ESTIMATES_H
#define AIC_MODELS_ESTIMATES_H

#include "models/chips/chip.h"

/* PART(id, key). The buffers of a core come first, in the order of aic_space. */
#define AIC_OTHER_PARTS(PART) \
    PART(CUBE, "cube")        \
    PART(VECTOR, "vector")    \
    PART(SCALAR, "scalar")    \
    PART(L2, "l2")            \
    PART(HBM, "hbm")          \
    PART(REST, "rest")        \
    PART(STATIC, "static")

enum {
    AIC_LAST_BUFFER_PART = AIC_BUFFER_COUNT - 1,
#define PART(id, key) AIC_PART_##id,
    AIC_OTHER_PARTS(PART)
#undef PART
        AIC_PART_COUNT
};

const char *aic_part_name(unsigned part);

typedef struct {
    double parts[AIC_PART_COUNT];
    double total;
} aic_estimate;

/* What a run has counted. */
typedef struct {
    uint64_t cycles;
    uint64_t scalar_instructions;
    const uint64_t *useful;                  /* MACs or elements, by cost class */
    uint64_t buffer_bytes[AIC_BUFFER_COUNT]; /* read and written, but for the cube's operands */
    uint64_t l2_bytes, hbm_bytes;
} aic_activity_counts;

aic_estimate aic_area_mm2(const aic_chip *chip);
aic_estimate aic_energy_uj(const aic_chip *chip, const aic_activity_counts *counts);

#endif
