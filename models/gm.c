#include "models/gm.h"

#include "models/op.h"
#include "models/pages.h"

#include <stdlib.h>
#include <string.h>

#define SPARE_BYTES (AIC_GM_READ_MARGIN + AIC_SLACK_BYTES)
#define PAGE_BYTES 4096

static uint32_t new_entry(aic_gm *gm) {
    uint32_t index = gm->count ? gm->count : 1;
    if (index > AIC_MAX_ALLOCATIONS)
        return 0;
    aic_allocation *grown = realloc(gm->allocations, (index + 1) * sizeof *grown);
    if (!grown)
        return 0;
    memset(grown + gm->count, 0, (index + 1 - gm->count) * sizeof *grown);
    gm->allocations = grown;
    gm->count = index + 1;
    return index;
}

static uint32_t free_entry(aic_gm *gm) {
    for (uint32_t index = 1; index < gm->count; index++)
        if (!gm->allocations[index].data)
            return index;
    return new_entry(gm);
}

static uint32_t allocate_at(aic_gm *gm, uint32_t index, const char *name, uint64_t bytes) {
    if (!index || bytes >= AIC_GM_MAX_BYTES - SPARE_BYTES)
        return 0;
    aic_allocation *allocation = &gm->allocations[index];
    *allocation = (aic_allocation){
        .data = aic_pages_map_huge(bytes + SPARE_BYTES), .bytes = bytes, .name = strdup(name)};
    if (allocation->data && allocation->name)
        return index;
    aic_gm_free(gm, index);
    return 0;
}

uint32_t aic_gm_allocate(aic_gm *gm, const char *name, uint64_t bytes) {
    return allocate_at(gm, free_entry(gm), name, bytes);
}

uint32_t aic_gm_push(aic_gm *gm, const char *name, uint64_t bytes) {
    return allocate_at(gm, new_entry(gm), name, bytes);
}

void aic_gm_pop(aic_gm *gm, uint32_t index) {
    aic_gm_free(gm, index);
    gm->count -= index + 1 == gm->count;
}

void aic_gm_free(aic_gm *gm, uint32_t index) {
    aic_allocation *allocation = &gm->allocations[index];
    aic_pages_unmap(allocation->data, allocation->bytes + SPARE_BYTES);
    free(allocation->name);
    free(allocation->settled);
    *allocation = (aic_allocation){0};
}

void aic_gm_destroy(aic_gm *gm) {
    for (uint32_t index = 1; index < gm->count; index++)
        aic_gm_free(gm, index);
    free(gm->allocations);
    *gm = (aic_gm){0};
}

bool aic_gm_make_blank(aic_allocation *allocation) {
    allocation->settled = calloc(allocation->bytes / PAGE_BYTES / 64 + 1, sizeof(uint64_t));
    return allocation->settled != NULL;
}

void aic_gm_settle_pages(aic_allocation *allocation, const aic_range *range, bool is_replaced) {
    AIC_FOR_EACH_RUN (at, range) {
        uint64_t start = at % AIC_GM_MAX_BYTES, end = start + range->bytes;
        for (uint64_t page = start / PAGE_BYTES, first;
             (first = page * PAGE_BYTES) < end && first < allocation->bytes; page++) {
            uint64_t *word = &allocation->settled[page / 64], bit = UINT64_C(1) << page % 64;
            if (*word & bit)
                continue;
            *word |= bit;
            uint64_t left = allocation->bytes - first,
                     bytes = left < PAGE_BYTES ? left : PAGE_BYTES;
            if (!is_replaced || start > first || end < first + bytes)
                memset(allocation->data + first, AIC_BLANK_BYTE, bytes);
        }
    }
}
