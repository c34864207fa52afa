/* Reads are kept as each group's bounds. Writes are kept exactly too, since tiles of one matrix
 * lie within each other's bounds. */
#include "sim/engine/pending_gm.h"

#include "models/gm.h"
#include "models/pages.h"

#include <stdlib.h>

#define WRITES_PER_GROUP 32
#define ALLOCATIONS_AT_ONCE 64

typedef struct {
    uint64_t start, end;
} bounds;

static const bounds nothing = {UINT64_MAX, 0};

/* Each of the arrays has an entry per group, then one that covers them all. */
typedef struct {
    uint32_t index; /* of the allocation */
    bounds *reads, *writes;
} allocation_uses;

typedef struct {
    uint32_t count;
    aic_range ranges[WRITES_PER_GROUP];
} group_writes;

struct aic_pending_gm {
    uint32_t group_count;
    uint32_t used;
    allocation_uses allocations[ALLOCATIONS_AT_ONCE];
    uint8_t *places; /* by allocation: where among those it would be */
    bounds *storage;
    group_writes groups[];
};

#define PLACES_BYTES (AIC_MAX_ALLOCATIONS + 1)

aic_pending_gm *aic_pending_create(uint32_t most_groups) {
    aic_pending_gm *pending = malloc(sizeof *pending + most_groups * sizeof(group_writes));
    if (!pending)
        return NULL;
    pending->group_count = pending->used = 0;
    pending->places = aic_pages_map(PLACES_BYTES);
    pending->storage = malloc(sizeof(bounds) * 2 * ALLOCATIONS_AT_ONCE * (most_groups + 1));
    if (pending->places && pending->storage)
        return pending;
    aic_pending_destroy(pending);
    return NULL;
}

void aic_pending_destroy(aic_pending_gm *pending) {
    if (!pending)
        return;
    aic_pages_unmap(pending->places, PLACES_BYTES);
    free(pending->storage);
    free(pending);
}

/* Its place in pending->allocations, or pending->used if it has none. */
static uint32_t place_of(const aic_pending_gm *pending, uint32_t index) {
    uint32_t place = pending->places[index];
    return place < pending->used && pending->allocations[place].index == index ? place
                                                                               : pending->used;
}

static bool meet(bounds a, bounds b) {
    return (a.start < b.end) & (b.start < a.end);
}

static void widen(bounds *a, bounds b) {
    a->start = b.start < a->start ? b.start : a->start;
    a->end = b.end > a->end ? b.end : a->end;
}

static bool writes_overlap(const group_writes *writes, const aic_range *range) {
    for (uint32_t i = 0; i < writes->count; i++)
        if (aic_ranges_overlap(&writes->ranges[i], range, NULL))
            return true;
    return false;
}

bool aic_pending_conflicts(const aic_pending_gm *pending, uint32_t group, const aic_range *range,
                           bool is_write) {
    uint32_t place = place_of(pending, aic_gm_index(range->start));
    if (place == pending->used)
        return false;
    const allocation_uses *uses = &pending->allocations[place];
    uint32_t count = pending->group_count;
    bounds access = {range->start, aic_range_end(range)};
    if (is_write && meet(uses->reads[count], access))
        for (uint32_t other = 0; other < count; other++)
            if (meet(uses->reads[other], access) && other != group)
                return true;
    if (meet(uses->writes[count], access))
        for (uint32_t other = 0; other < count; other++)
            if (meet(uses->writes[other], access) && other != group &&
                writes_overlap(&pending->groups[other], range))
                return true;
    return false;
}

/* NULL if there is no room. */
static allocation_uses *uses_of(aic_pending_gm *pending, uint32_t index) {
    size_t entries = (size_t)pending->group_count + 1, place = place_of(pending, index);
    if (place < pending->used)
        return &pending->allocations[place];
    if (place == ALLOCATIONS_AT_ONCE)
        return NULL;
    bounds *storage = pending->storage + 2 * entries * place;
    for (size_t i = 0; i < 2 * entries; i++)
        storage[i] = nothing;
    pending->places[index] = (uint8_t)pending->used++;
    pending->allocations[place] = (allocation_uses){index, storage, storage + entries};
    return &pending->allocations[place];
}

static bool add_write(group_writes *writes, const aic_range *range) {
    for (uint32_t i = writes->count; i-- > 0;)
        if (aic_gm_index(writes->ranges[i].start) == aic_gm_index(range->start) &&
            aic_range_absorb(&writes->ranges[i], range))
            return true;
    if (writes->count == WRITES_PER_GROUP)
        return false;
    writes->ranges[writes->count++] = *range;
    return true;
}

bool aic_pending_add(aic_pending_gm *pending, uint32_t group, const aic_range *range,
                     bool is_write) {
    allocation_uses *uses = uses_of(pending, aic_gm_index(range->start));
    if (!uses || (is_write && !add_write(&pending->groups[group], range)))
        return false;
    bounds *list = is_write ? uses->writes : uses->reads;
    bounds access = {range->start, aic_range_end(range)};
    widen(&list[group], access);
    widen(&list[pending->group_count], access);
    return true;
}

void aic_pending_clear(aic_pending_gm *pending, uint32_t groups) {
    pending->used = 0;
    pending->group_count = groups;
    for (uint32_t group = 0; group < pending->group_count; group++)
        pending->groups[group].count = 0;
}
