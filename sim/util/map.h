/* Pointers by name. A map that is all zero is empty, and its memory is a pool's. */
#ifndef AIC_UTIL_MAP_H
#define AIC_UTIL_MAP_H

#include "sim/util/pool.h"

typedef struct {
    const char *name; /* NULL in an empty place */
    void *value;
} aic_map_entry;

typedef struct {
    aic_map_entry *places;
    size_t capacity, count;
} aic_map;

/* NULL if there is none. */
void *aic_map_get(const aic_map *map, const char *name);
/* Adds or replaces an entry. `name` must last as long as the map. */
void aic_map_put(aic_pool *pool, aic_map *map, const char *name, const void *value);

#endif
