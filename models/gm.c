#include "models/gm.h"

#include "models/op.h"
#include "models/pages.h"

#include <stdlib.h>
#include <string.h>

#define SPARE_BYTES (AIC_GM_READ_MARGIN + AIC_SLACK_BYTES)
/* This many freed addresses stay unused, so that a stale pointer is a fault. */
#define RESTING_ENTRIES 64
#define PAGE_BYTES 4096

static uint32_t new_entry(aic_gm *gm) {
    uint32_t index = gm->count ? gm->count : 1;
    if (index > AIC_MAX_ALLOCATIONS)
        return 0;
    if (index >= gm->capacity) {
        aic_allocation *grown = reallocarray(gm->allocations, (size_t)2 * index, sizeof *grown);
        if (!grown)
            return 0;
        gm->allocations = grown;
        gm->capacity = 2 * index;
    }
    memset(gm->allocations + gm->count, 0, (index + 1 - gm->count) * sizeof *gm->allocations);
    gm->count = index + 1;
    return index;
}

/* The one that has been free longest, unless that is not long and there is room for more. */
static uint32_t free_entry(aic_gm *gm) {
    uint32_t index = gm->free_count > RESTING_ENTRIES ? 0 : new_entry(gm);
    if (index || !gm->free_count)
        return index;
    index = gm->first_free;
    gm->first_free = gm->allocations[index].next_free;
    gm->free_count--;
    return index;
}

uint32_t aic_gm_allocate(aic_gm *gm, const char *name, uint64_t bytes) {
    uint32_t index = bytes < AIC_GM_MAX_BYTES - SPARE_BYTES ? free_entry(gm) : 0;
    if (!index)
        return 0;
    gm->bytes += bytes;
    aic_allocation *allocation = &gm->allocations[index];
    *allocation = (aic_allocation){
        .data = aic_pages_map_huge(bytes + SPARE_BYTES), .bytes = bytes, .name = strdup(name)};
    if (allocation->data && allocation->name)
        return index;
    aic_gm_free(gm, index);
    return 0;
}

void aic_gm_free(aic_gm *gm, uint32_t index) {
    aic_allocation *allocation = &gm->allocations[index];
    aic_pages_unmap(allocation->data, allocation->bytes + SPARE_BYTES);
    free(allocation->name);
    free(allocation->settled);
    gm->bytes -= allocation->bytes;
    *allocation = (aic_allocation){0};
    *(gm->free_count++ ? &gm->allocations[gm->last_free].next_free : &gm->first_free) = index;
    gm->last_free = index;
}

void aic_gm_destroy(aic_gm *gm) {
    for (uint32_t index = 1; index < gm->count; index++)
        if (gm->allocations[index].data)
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
