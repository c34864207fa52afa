/* Global memory: the host's allocations, each far from its neighbours in the address space. */
#ifndef AIC_MODELS_GM_H
#define AIC_MODELS_GM_H

#include "isa/arch.h"
#include "models/range.h"

#include <stdbool.h>
#include <stddef.h>

#define AIC_MAX_ALLOCATIONS 65535
/* A device pads allocations and maps large pages, so kernels get away with running past the end.
 * This far they do here too, and the checker reports it. */
#define AIC_GM_READ_MARGIN (UINT64_C(256) << 10)
#define AIC_GM_WRITE_MARGIN (AIC_BLOCK_BYTES - 1)

typedef struct {
    uint8_t *data; /* NULL when the entry is free */
    uint64_t bytes;
    char *name;
    bool is_output;                  /* its bytes are results of the run */
    bool is_workspace;               /* scratch: it may hold anything at the end */
    bool is_unknown;                 /* a timing-only run skipped a write to it */
    uint64_t traffic, traffic_since; /* bytes moved to or from it, in the launch of that cycle */
    /* Makes the contents on first use; NULL once they exist. */
    void (*fill)(void *context, void *data, size_t bytes);
    void *fill_context;
    /* A bit for each page that holds what it should, or NULL if all do. The others are blank, and
     * get AIC_BLANK_BYTE when they are first needed. */
    uint64_t *settled;
    uint32_t next_free;
} aic_allocation;

typedef struct {
    aic_allocation *allocations; /* entry 0 is never used */
    uint32_t count, capacity;
    uint32_t first_free, last_free, free_count;
    uint64_t bytes; /* of all that are in use */
} aic_gm;

static inline uint64_t aic_gm_base(uint32_t index) {
    return (uint64_t)index << AIC_GM_SHIFT;
}

/* The allocation nearest to an address, which is the one a stray access was meant for. */
static inline uint32_t aic_gm_index(uint64_t address) {
    return (uint32_t)((address + AIC_GM_MAX_BYTES) >> AIC_GM_SHIFT);
}

static inline aic_allocation *aic_gm_nearest(const aic_gm *gm, uint64_t address) {
    uint32_t index = aic_gm_index(address);
    return index < gm->count && gm->allocations[index].data ? &gm->allocations[index] : NULL;
}

/* The allocation that holds all of [start, end), or NULL. */
static inline aic_allocation *aic_gm_find(const aic_gm *gm, uint64_t start, uint64_t end) {
    aic_allocation *nearest = aic_gm_nearest(gm, start);
    uint64_t base = aic_gm_base(aic_gm_index(start));
    return nearest && start >= base && end >= start && end - base <= nearest->bytes ? nearest
                                                                                    : NULL;
}

/* The bytes from an allocation's start that an access may touch without stopping the run. */
static inline uint64_t aic_gm_reach(const aic_allocation *allocation, bool is_write) {
    return allocation->bytes + (is_write ? AIC_GM_WRITE_MARGIN : AIC_GM_READ_MARGIN);
}

/* Returns the index of a new, zeroed allocation, or 0 if there is no room. */
uint32_t aic_gm_allocate(aic_gm *gm, const char *name, uint64_t bytes);
void aic_gm_free(aic_gm *gm, uint32_t index);
void aic_gm_destroy(aic_gm *gm);

/* Has an allocation start as AIC_BLANK_BYTE and not as zeros. False if the host is out of memory.
 */
bool aic_gm_make_blank(aic_allocation *allocation);
void aic_gm_settle_pages(aic_allocation *allocation, const aic_range *range, bool is_replaced);

/* Comes before any access to bytes that may be blank. `is_replaced` says that it only writes. */
static inline void aic_gm_settle(aic_allocation *allocation, const aic_range *range,
                                 bool is_replaced) {
    if (allocation->settled)
        aic_gm_settle_pages(allocation, range, is_replaced);
}

static inline void aic_gm_materialise(aic_allocation *allocation) {
    if (allocation->fill) {
        allocation->fill(allocation->fill_context, allocation->data, allocation->bytes);
        allocation->fill = NULL;
    }
}

#endif
