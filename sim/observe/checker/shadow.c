#include "sim/observe/checker/shadow.h"

#include "models/pages.h"

bool aic_shadow_init(aic_shadow *shadow, uint64_t bytes) {
    if (!aic_set_init(&shadow->defined, bytes))
        return false;
    if (shadow->starts_defined)
        aic_set_put(&shadow->defined, 0, bytes, true);
    return true;
}

static size_t origins_bytes(const aic_shadow *shadow) {
    return (shadow->defined.bytes / AIC_BLOCK_BYTES + 1) * sizeof(aic_origin_id);
}

bool aic_shadow_undefine(aic_shadow *shadow, uint64_t start, uint64_t end, aic_origin_id origin) {
    if (!shadow->origins && !(shadow->origins = aic_pages_map(origins_bytes(shadow))))
        return false;
    aic_set_put(&shadow->defined, start, end, false);
    for (int i = 0; i < AIC_SOLID_RUNS; i++)
        if (shadow->solid[i].start < end && start < shadow->solid[i].end)
            shadow->solid[i].start = shadow->solid[i].end = 0;
    for (uint64_t block = start / AIC_BLOCK_BYTES; block * AIC_BLOCK_BYTES < end; block++)
        shadow->origins[block] = origin;
    return true;
}

void aic_shadow_forget_origins(aic_shadow *shadow) {
    aic_pages_unmap(shadow->origins, origins_bytes(shadow));
    shadow->origins = NULL;
}

void aic_shadow_reset(aic_shadow *shadow) {
    aic_set_put(&shadow->defined, 0, shadow->defined.bytes, false);
    aic_pages_unmap(shadow->origins, origins_bytes(shadow));
    *shadow = (aic_shadow){.defined = shadow->defined};
}

void aic_shadow_release(aic_shadow *shadow) {
    aic_pages_unmap(shadow->origins, origins_bytes(shadow));
    aic_set_release(&shadow->defined);
    *shadow = (aic_shadow){0};
}

bool aic_becomes_solid(aic_shadow *shadow, uint64_t start, uint64_t end) {
    uint64_t reach = aic_set_find(&shadow->defined, start, shadow->defined.bytes, false);
    if (reach < end)
        return false;
    /* A run that meets this one grows to hold it. */
    uint32_t index = 0;
    while (index < AIC_SOLID_RUNS &&
           (shadow->solid[index].start > reach || shadow->solid[index].end < start))
        index++;
    if (index == AIC_SOLID_RUNS)
        index = shadow->next_solid++ % AIC_SOLID_RUNS;
    else if (shadow->solid[index].start < start)
        start = shadow->solid[index].start;
    shadow->solid[index].start = start;
    shadow->solid[index].end = reach;
    return true;
}

aic_range aic_next_undefined(const aic_shadow *shadow, uint64_t start, uint64_t end) {
    start = aic_set_find(&shadow->defined, start, end, false);
    end = aic_set_find(&shadow->defined, start, end, true);
    if (!shadow->origins)
        return aic_run(start, end - start);
    uint64_t stop = (start | (AIC_BLOCK_BYTES - 1)) + 1;
    while (stop < end && aic_shadow_origin(shadow, stop) == aic_shadow_origin(shadow, start))
        stop += AIC_BLOCK_BYTES;
    return aic_run(start, (stop < end ? stop : end) - start);
}
