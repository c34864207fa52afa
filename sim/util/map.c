#include "sim/util/map.h"

#include <string.h>
#include <xxhash.h>

static aic_map_entry *place_of(const aic_map *map, const char *name) {
    size_t index = XXH3_64bits(name, strlen(name)) % map->capacity;
    while (map->places[index].name && strcmp(map->places[index].name, name) != 0)
        index = (index + 1) % map->capacity;
    return &map->places[index];
}

void *aic_map_get(const aic_map *map, const char *name) {
    return map->count ? place_of(map, name)->value : NULL;
}

static void grow(aic_pool *pool, aic_map *map) {
    aic_map old = *map;
    map->capacity = 2 * old.capacity + 16;
    map->places = aic_pool_array(pool, map->capacity, sizeof *map->places);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.places[i].name)
            *place_of(map, old.places[i].name) = old.places[i];
}

void aic_map_put(aic_pool *pool, aic_map *map, const char *name, const void *value) {
    if (2 * map->count >= map->capacity)
        grow(pool, map);
    aic_map_entry *place = place_of(map, name);
    map->count += !place->name;
    *place = (aic_map_entry){name, (void *)value};
}
