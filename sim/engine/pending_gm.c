/* Reads are kept as each group's bounds. Writes are kept exactly too, since tiles of one matrix
 * lie within each other's bounds. */
#include "sim/engine/pending_gm.h"

#include "models/gm.h"

#include <stdlib.h>

#define WRITES_PER_GROUP 32

typedef struct {
    uint64_t start, end;
} bounds;

static const bounds nothing = {UINT64_MAX, 0};

/* Each of the arrays has an entry per group, then one that covers them all. */
typedef struct {
    uint64_t generation; /* it is empty unless this is current */
    bounds *reads, *writes;
} allocation_uses;

typedef struct {
    uint32_t count;
    aic_range ranges[WRITES_PER_GROUP];
} group_writes;

struct aic_pending_gm {
    uint32_t group_count, allocation_count;
    uint64_t generation;
    allocation_uses *allocations;
    group_writes *groups;
};

aic_pending_gm *aic_pending_create(uint32_t groups, uint32_t allocations) {
    aic_pending_gm *pending = malloc(sizeof *pending);
    if (!pending)
        return NULL;
    *pending =
        (aic_pending_gm){groups, allocations, 1, calloc(allocations + 1, sizeof(allocation_uses)),
                         calloc(groups, sizeof(group_writes))};
    if (pending->allocations && pending->groups)
        return pending;
    aic_pending_destroy(pending);
    return NULL;
}

void aic_pending_destroy(aic_pending_gm *pending) {
    if (!pending)
        return;
    for (uint32_t i = 0; pending->allocations && i < pending->allocation_count; i++)
        free(pending->allocations[i].reads);
    free(pending->allocations);
    free(pending->groups);
    free(pending);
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
    const allocation_uses *uses = &pending->allocations[aic_gm_index(range->start)];
    if (uses->generation != pending->generation)
        return false;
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

static bool make_current(const aic_pending_gm *pending, allocation_uses *uses) {
    size_t entries = (size_t)pending->group_count + 1;
    if (uses->generation == pending->generation)
        return true;
    if (!uses->reads && !(uses->reads = malloc(2 * entries * sizeof(bounds))))
        return false;
    uses->writes = uses->reads + entries;
    for (size_t i = 0; i < 2 * entries; i++)
        uses->reads[i] = nothing;
    uses->generation = pending->generation;
    return true;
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
    allocation_uses *uses = &pending->allocations[aic_gm_index(range->start)];
    if (!make_current(pending, uses) || (is_write && !add_write(&pending->groups[group], range)))
        return false;
    bounds *list = is_write ? uses->writes : uses->reads;
    bounds access = {range->start, aic_range_end(range)};
    widen(&list[group], access);
    widen(&list[pending->group_count], access);
    return true;
}

void aic_pending_clear(aic_pending_gm *pending) {
    pending->generation++;
    for (uint32_t group = 0; group < pending->group_count; group++)
        pending->groups[group].count = 0;
}
