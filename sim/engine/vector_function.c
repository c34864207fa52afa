#include "sim/engine/vector_function.h"

bool aic_vector_function_issue(aic_core *core, aic_slot *slot) {
    aic_fault(core, slot->op.site, AIC_KIND_ILLEGAL, "vector functions are not supported");
    return false;
}

bool aic_vector_function_run(aic_core *core, const aic_slot *slot, aic_footprint *footprint,
                             aic_site *site) {
    *site = slot->op.site;
    aic_footprint_begin(footprint, &slot->op, &core->memory);
    aic_reject(footprint, AIC_KIND_ILLEGAL, "is not supported");
    return false;
}
