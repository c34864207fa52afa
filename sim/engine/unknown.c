#include "sim/engine/unknown.h"

void aic_mark_unknown(aic_core *core, const aic_footprint *footprint) {
    core->results_unknown |= footprint->sets_results;
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        if (!(access->mode & AIC_WRITE))
            continue;
        if (access->space == AIC_GM) {
            aic_gm_nearest(&core->machine->gm, access->range.start)->is_unknown = true;
            continue;
        }
        aic_span *span = &aic_core_peer(core, access->peer)->unknown[access->space];
        span->start =
            span->end ? aic_earlier(span->start, access->range.start) : access->range.start;
        span->end = aic_later(span->end, access->end);
    }
}

bool aic_meets_unknown(const aic_core *core, const aic_footprint *footprint) {
    if (!core->machine->options.timing_only)
        return false;
    bool meets = core->results_unknown || (footprint->is_rejected && core->unknown[AIC_UB].end);
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        meets |= access->mode & AIC_READ &&
                 aic_is_unknown(core, access->space, access->range.start, access->end);
    }
    return meets;
}
