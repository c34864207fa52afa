/* The scalar unit's data cache: write-back, write-allocate, and coherent with nothing. It holds
 * data, so that stale reads and lost writes happen as they do on a device. */
#ifndef AIC_MODELS_DCACHE_H
#define AIC_MODELS_DCACHE_H

#include "models/op.h"

#define AIC_DCACHE_LINE 64
#define AIC_DCACHE_WAYS 4

typedef struct {
    uint64_t address; /* 0 when the line is empty */
    uint64_t dirty;   /* a bit for each byte */
    uint64_t last_use;
    uint64_t arrives; /* the cycle at which its data is there */
    aic_site site;    /* of the last store */
    uint8_t data[AIC_DCACHE_LINE];
} aic_dcache_line;

typedef struct {
    aic_dcache_line *lines;
    uint32_t line_count; /* a power of two */
    uint32_t lines_in_use;
    uint64_t uses;
} aic_dcache;

static inline uint64_t aic_line_address(uint64_t address) {
    return address & -(uint64_t)AIC_DCACHE_LINE;
}

/* The line that holds an address, or else the one that it would replace. */
static inline aic_dcache_line *aic_dcache_way(const aic_dcache *cache, uint64_t address) {
    uint64_t set = address / AIC_DCACHE_LINE * AIC_DCACHE_WAYS & (cache->line_count - 1);
    aic_dcache_line *ways = &cache->lines[set], *oldest = ways;
    for (int way = 0; way < AIC_DCACHE_WAYS; way++) {
        if (ways[way].address == aic_line_address(address))
            return &ways[way];
        if (ways[way].last_use < oldest->last_use)
            oldest = &ways[way];
    }
    return oldest;
}

#endif
