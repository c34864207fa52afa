/* A vector function's cycles, shared among its instructions. Each gets the cycles by which it put
 * off the function's end. */
#ifndef AIC_MODELS_REGISTER_LINES_H
#define AIC_MODELS_REGISTER_LINES_H

#include "models/op.h"

#define AIC_FUNCTION_SITES 1024

typedef struct {
    aic_site site;
    uint64_t cycles;
    uint64_t runs;
} aic_function_share;

typedef struct {
    uint32_t count;
    uint64_t shared; /* the cycles so far */
    uint16_t by_pc[AIC_FUNCTION_SITES];
    aic_function_share shares[AIC_FUNCTION_SITES];
} aic_function_lines;

/* Instructions past the limit go with the last one that had room. */
static inline void aic_share_cycles(aic_function_lines *lines, aic_site site, uint64_t finished) {
    uint16_t *index = &lines->by_pc[site.pc / 8 % AIC_FUNCTION_SITES];
    if (*index >= lines->count || !aic_same_site(lines->shares[*index].site, site)) {
        if (lines->count < AIC_FUNCTION_SITES)
            lines->shares[lines->count++] = (aic_function_share){.site = site};
        *index = lines->count - 1;
    }
    lines->shares[*index].cycles += finished - lines->shared;
    lines->shares[*index].runs++;
    lines->shared = finished;
}

#endif
