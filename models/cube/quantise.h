/* Fixpipe's arithmetic: ReLU, scaling and conversion, a row at a time. */
#ifndef AIC_MODELS_CUBE_QUANTISE_H
#define AIC_MODELS_CUBE_QUANTISE_H

#include "models/cube/fixpipe.h"
#include "models/host/effect.h"

#define AIC_MAX_COLUMNS 4096

/* The arrays are the fields of each column's quantisation word. */
typedef struct {
    float scale[AIC_MAX_COLUMNS];
    int32_t offset[AIC_MAX_COLUMNS];
    int32_t is_signed[AIC_MAX_COLUMNS];
    int32_t shift[AIC_MAX_COLUMNS];
    aic_quant mode;
    aic_fixpipe_relu relu;
    float slope;
    uint64_t ctrl;
    bool is_hybrid;
} aic_quantiser;

#define aic_quantiser_init AIC_HOSTED(aic_quantiser_init)
void aic_quantiser_init(aic_quantiser *quantiser, const aic_op *op, const aic_memory *memory);

/* Converts `columns` sums, which are `group_step` bytes apart in groups of 16, into a dense row.
 * It writes whole groups. */
#define aic_quantise_row AIC_HOSTED(aic_quantise_row)
void aic_quantise_row(const aic_quantiser *quantiser, uint8_t *row, const uint8_t *sums,
                      size_t group_step, size_t columns);

#endif
