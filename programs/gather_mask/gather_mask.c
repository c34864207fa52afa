/* Packs the elements of src that a mask or a pattern keeps into dst, and fills the rest with zeros.
 *
 * Each core takes a share of src, and must know how many elements the cores before it keep. For a
 * pattern that is arithmetic. For a mask, every core counts its own share first and tells the
 * others through GM. */
#include "compact.h"

typedef struct {
    const gather_plan *plan;
    const __gm__ uint8_t *src, *mask;
    span share; /* of the elements */
} task;

/* Kept elements, in the shares before this core's and in all. */
typedef struct {
    uint64_t before, total;
} tally;

static __ubuf__ uint8_t *mask_buffer(const gather_plan *plan, uint32_t slot) {
    return ub_at(plan->mask + slot * plan->chunk);
}

static __ubuf__ uint8_t *element_buffer(const gather_plan *plan, uint32_t place, uint32_t slot) {
    return ub_at(place + slot * plan->chunk * plan->element_bytes);
}

static uint32_t chunk_size(const task *t, uint64_t start) {
    return smaller(t->plan->chunk, t->share.end - start);
}

/* The buffers are free, since the scalar unit has waited for the chunk that last used them. */
static void load_chunk(const task *t, uint64_t start, uint32_t slot, bool with_src) {
    const gather_plan *plan = t->plan;
    if (start >= t->share.end)
        return;
    if (!plan->pattern)
        load(mask_buffer(plan, slot), t->mask + start, chunk_size(t, start));
    if (with_src)
        load(element_buffer(plan, plan->src, slot), t->src + start * plan->element_bytes,
             chunk_size(t, start) * plan->element_bytes);
    asc_sync_notify(PIPE_MTE2, PIPE_V, slot);
}

static uint64_t count_share(const task *t) {
    uint64_t kept = 0;
    uint32_t slot = 0, chunk = t->plan->chunk;
    load_chunk(t, t->share.start, slot, false);
    for (uint64_t start = t->share.start; start < t->share.end; start += chunk, slot ^= 1) {
        load_chunk(t, start + chunk, slot ^ 1, false);
        asc_sync_wait(PIPE_MTE2, PIPE_V, slot);
        kept += count_chunk(t->plan, mask_buffer(t->plan, slot), chunk_size(t, start));
    }
    return kept;
}

/* Through UB, as the scalar cache would write back a whole line over other cores' numbers. */
static void store_number(__gm__ uint64_t *dst, uint64_t number, uint32_t place) {
    *(__ubuf__ uint64_t *)ub_at(place) = number;
    asc_sync_notify(PIPE_S, PIPE_MTE3, EVENT_ID0);
    asc_sync_wait(PIPE_S, PIPE_MTE3, EVENT_ID0);
    store(dst, ub_at(place), sizeof number);
}

static tally exchange_counts(const gather_plan *plan, __gm__ uint64_t *counts, uint64_t kept) {
    uint32_t core = asc_get_block_idx(), cores = asc_get_block_num();
    __ubuf__ uint64_t *all = (__ubuf__ uint64_t *)ub_at(plan->counts + 2 * BLOCK_BYTES);
    store_number(&counts[core], kept, plan->counts);
    publish_stores();
    load(all, counts, cores * sizeof *counts);
    asc_sync_notify(PIPE_MTE2, PIPE_S, EVENT_ID0);
    asc_sync_wait(PIPE_MTE2, PIPE_S, EVENT_ID0);
    tally sums = {0};
    for (uint32_t i = 0; i < cores; i++) {
        if (i == core)
            sums.before = sums.total;
        sums.total += all[i];
    }
    return sums;
}

/* Returns how many it kept. */
static uint64_t compact_share(const task *t, __gm__ uint8_t *dst) {
    const gather_plan *plan = t->plan;
    uint64_t kept = 0;
    uint32_t slot = 0;
    load_chunk(t, t->share.start, slot, true);
    for (uint32_t i = 0; i < 2; i++) /* both buffers for dst start free */
        asc_sync_notify(PIPE_MTE3, PIPE_V, i);
    for (uint64_t start = t->share.start; start < t->share.end; start += plan->chunk, slot ^= 1) {
        __ubuf__ uint8_t *packed = element_buffer(plan, plan->dst, slot);
        load_chunk(t, start + plan->chunk, slot ^ 1, true);
        asc_sync_wait(PIPE_MTE2, PIPE_V, slot);
        asc_sync_wait(PIPE_MTE3, PIPE_V, slot);
        uint32_t count = compact_chunk(plan, packed, element_buffer(plan, plan->src, slot),
                                       mask_buffer(plan, slot), chunk_size(t, start));
        if (count)
            store(dst + kept * plan->element_bytes, packed, count * plan->element_bytes);
        asc_sync_notify(PIPE_MTE3, PIPE_V, slot);
        kept += count;
    }
    for (uint32_t i = 0; i < 2; i++)
        asc_sync_wait(PIPE_MTE3, PIPE_V, i);
    return kept;
}

__global__ __vector__ void gather_mask(const __gm__ uint8_t *src, const __gm__ uint8_t *mask,
                                       __gm__ uint8_t *dst, __gm__ uint64_t *count,
                                       __gm__ uint64_t *counts, gather_plan plan) {
    uint32_t core = asc_get_block_idx(), cores = asc_get_block_num();
    task t = {&plan, src, mask, share_of(plan.n, LINE_BYTES, core, cores)};
    tally kept = {0};
    if (plan.pattern)
        kept = (tally){kept_by_pattern(plan.pattern, t.share.start),
                       kept_by_pattern(plan.pattern, plan.n)};
    else if (cores > 1)
        kept = exchange_counts(&plan, counts, count_share(&t));

    uint64_t own = compact_share(&t, dst + kept.before * plan.element_bytes);
    uint64_t total = cores > 1 ? kept.total : own;
    store_zeros(dst, total * plan.element_bytes, plan.n * plan.element_bytes, ub_at(plan.zeros),
                2 * plan.chunk);
    if (core == 0)
        store_number(count, total, plan.counts + BLOCK_BYTES);
}
