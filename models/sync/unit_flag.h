/* The unit flag: Mmad fills L0C fractals that are empty, and Fixpipe drains those that are full.
 * One may start a fractal behind the other, but cannot finish before it. */
#ifndef AIC_MODELS_UNIT_FLAG_H
#define AIC_MODELS_UNIT_FLAG_H

#include "models/footprint.h"
#include "models/sync/state.h"

typedef void aic_unit_visitor(aic_unit_state *unit, void *context);

/* Visits the fractals of L0C that an instruction touches. */
static inline void aic_visit_units(aic_unit_state *units, const aic_footprint *footprint,
                                   aic_unit_visitor *visit, void *context) {
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        if (access->space != AIC_L0C)
            continue;
        AIC_FOR_EACH_RUN (at, &access->range) {
            uint64_t last = (at + access->range.bytes - 1) / AIC_UNIT_BYTES;
            for (uint64_t unit = at / AIC_UNIT_BYTES; unit <= last; unit++)
                visit(&units[unit], context);
        }
    }
}

/* Whether those are all full, or else all empty. */
bool aic_units_are(aic_unit_state *units, const aic_footprint *footprint, bool full);
/* Gives each of them this state, with a hold on its token. */
void aic_units_become(aic_unit_state *units, const aic_footprint *footprint, aic_unit_state state,
                      aic_token_pool *tokens);
void aic_units_empty(aic_unit_state *units, uint64_t count, aic_token_pool *tokens);

#endif
