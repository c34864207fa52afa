/* Small kernels that each lean on one mechanism of the engine. All take x and y of WORDS words. */
#include "c_api/asc_simd.h"

#define WORDS 4096
#define TILE 64 /* words */
#define MAYBE_UNUSED __attribute__((unused))
#define KERNEL(name) \
    __global__ void name(MAYBE_UNUSED __gm__ int32_t *x, MAYBE_UNUSED __gm__ int32_t *y)

static void load(uint32_t ub, const int32_t *gm, uint16_t words) {
    AIC_CONTROL(copy_gm_to_ub, .src = AIC_GLOBAL(gm), .dst = ub, .count = 1, .blocks = words / 8);
}

static void store(int32_t *gm, uint32_t ub, uint16_t words) {
    AIC_CONTROL(copy_ub_to_gm, .src = ub, .dst = AIC_GLOBAL(gm), .count = 1, .blocks = words / 8);
}

static void copy(int32_t *to, const int32_t *from, uint16_t words) {
    load(0, from, words);
    aic_order_pipes(PIPE_MTE2, PIPE_MTE3, 0);
    store(to, 0, words);
    aic_order_pipes(PIPE_MTE3, PIPE_MTE2, 0);
}

static int64_t block(void) {
    return (int64_t)aic_get_spr(AIC_SPR_BLOCK_IDX);
}

static int64_t blocks(void) {
    return (int64_t)aic_get_spr(AIC_SPR_BLOCK_NUM);
}

KERNEL(copy_tiles) {
    copy(y + block() * TILE, x + block() * TILE, TILE);
}

KERNEL(wait_issued_before_its_set) {
    asc_sync_wait(PIPE_MTE2, PIPE_MTE3, 1);
    store(y, 0, WORDS);
    load(0, x, WORDS);
    asc_sync_notify(PIPE_MTE2, PIPE_MTE3, 1);
}

KERNEL(store_without_waiting) {
    load(0, x, WORDS);
    store(y, 0, TILE);
}

/* Each round, every block passes its tile on to the next one, between the halves of y. */
KERNEL(rotate_across_barriers) {
    const int32_t *from = x;
    for (int round = 0; round < 5; round++) {
        int32_t *to = y + round % 2 * WORDS / 2;
        copy(to + (block() + 1) % blocks() * TILE, from + block() * TILE, TILE);
        asc_sync_inter_arrive(PIPE_MTE3, 3);
        asc_sync_inter_wait(PIPE_S, 3);
        from = to;
    }
}

/* Vector cores fill y's first tiles; the cube core then adds one word of each. */
KERNEL(vectors_then_cube) {
    if (aic_get_spr(AIC_SPR_CORE_KIND) == 1) {
        asc_sync_block_wait(PIPE_S, 2);
        asc_store_dev(y + 2 * TILE, asc_load_dev(y) + asc_load_dev(y + TILE));
    } else {
        uint64_t half = aic_get_spr(AIC_SPR_SUB_BLOCK_IDX);
        copy(y + half * TILE, x + half * TILE, TILE);
        asc_sync_block_arrive(PIPE_MTE3, 2);
    }
}

/* The cube core's flag 0 reaches both vector cores, and only the first takes it in time. */
static void signal_one_of_two(bool other_waits) {
    bool is_cube = aic_get_spr(AIC_SPR_CORE_KIND) == 1;
    for (int i = 0; i < 20; i++) {
        if (is_cube)
            asc_sync_block_arrive(PIPE_FIX, 0);
        else if (aic_get_spr(AIC_SPR_SUB_BLOCK_IDX) == 0 || (other_waits && i == 19))
            asc_sync_block_wait(PIPE_S, 0);
        for (int turn = 0; turn < 2; turn++)
            if (is_cube == turn)
                asc_sync_block_arrive(PIPE_MTE2, 1 + turn);
            else
                asc_sync_block_wait(PIPE_S, 1 + turn);
    }
}

KERNEL(overflow_unused) {
    signal_one_of_two(false);
}

KERNEL(overflow_used) {
    signal_one_of_two(true);
}

KERNEL(copy_under_a_mutex) {
    for (int tile = 0; tile < WORDS / TILE; tile++) {
        asc_lock(PIPE_MTE2, 5);
        load(0, x + tile * TILE, TILE);
        asc_unlock(PIPE_MTE2, 5);
        asc_lock(PIPE_MTE3, 5);
        store(y + tile * TILE, 0, TILE);
        asc_unlock(PIPE_MTE3, 5);
    }
}

KERNEL(count_atomically) {
    asc_atomic_add(y, x[block()]);
    asc_atomic_max(y + 1, x[block()]);
}

/* y gets x[0] as it was cached, then as it is after the line is invalidated. */
KERNEL(stale_until_invalidated) {
    volatile int32_t *cached = y + 2 * TILE;
    asc_datacache_preload(y, sizeof *y * 2 * TILE);
    int32_t before = *cached;
    copy(y + 2 * TILE, x, TILE);
    asc_sync();
    y[0] = *cached - before;
    asc_dcci_single(cached);
    asc_sync_data_barrier(DSB_ALL);
    y[1] = *cached;
}

KERNEL(neighbours_in_one_line) {
    y[block()] += 1;
}

KERNEL(sum_in_ub) {
    volatile int32_t *ub = (int32_t *)256;
    load(256, x, WORDS);
    aic_order_pipes(PIPE_MTE2, PIPE_S, 0);
    int32_t sum = 0;
    for (int i = 0; i < WORDS; i++)
        sum += ub[i];
    y[0] = sum;
}

/* Unordered copies within y, whose result depends on the exact order of their effects. */
KERNEL(scramble) {
    if (block() == 0)
        copy(y, x, WORDS);
    uint32_t state = (uint32_t)block() * 2654435761U + 1;
    for (int step = 0; step < 400; step++) {
        state = state * 1664525 + 1013904223;
        load(step % 4 * 256, y + (state >> 8) % (WORDS - TILE), TILE);
        store(y + (state >> 20) % (WORDS - TILE), (step + 2) % 4 * 256, 8 + step % 8 * 8);
    }
}

KERNEL(time_a_load) {
    uint64_t before = aic_get_spr(AIC_SPR_CYCLE);
    load(0, x, WORDS);
    uint64_t issued = aic_get_spr(AIC_SPR_CYCLE);
    asc_sync();
    uint64_t cold = aic_get_spr(AIC_SPR_CYCLE);
    load(0, x, WORDS);
    asc_sync();
    y[2] = (int32_t)(aic_get_spr(AIC_SPR_CYCLE) - cold);
    y[1] = (int32_t)(cold - before);
    y[0] = (int32_t)(issued - before);
}

KERNEL(greet) {
    AIC_CONTROL(declare, .address = 0, .bytes = 32);
    AIC_CONTROL(undeclare, .address = 0, .bytes = 32);
    aic_set_spr(AIC_SPR_MOV_PAD_VAL, 255);
    printf("%s %d %5.2f %lx 100%% %n\n", "hello", -3, 1.5f, aic_get_spr(AIC_SPR_MOV_PAD_VAL));
}

/* Each fault is on the line whose comment names its kernel. */
KERNEL(past_gm) {
    AIC_CONTROL(copy_gm_to_ub, .src = AIC_GLOBAL(x + 80000), .count = 1, .blocks = 1); /* past_gm */
}

KERNEL(past_ub) {
    *(volatile int32_t *)(1 << 20) = 1; /* past_ub */
}

KERNEL(misaligned) {
    asc_copy_ub2gm_align(y, (void *)4, 32); /* misaligned */
}

KERNEL(wrong_core) {
    AIC_CONTROL(copy_l1_to_ub, .count = 1, .blocks = 1); /* wrong_core */
}

KERNEL(bad_flag_id) {
    asc_sync_notify(PIPE_MTE2, PIPE_V, 9); /* bad_flag_id */
}

KERNEL(never_set) {
    asc_sync_wait(PIPE_MTE2, PIPE_V, 2); /* never_set */
    asc_sync();
}

KERNEL(barrier_missed) {
    if (block() != 2)
        asc_sync_inter_arrive(PIPE_MTE3, 0);
    asc_sync_inter_wait(PIPE_S, 0); /* barrier_missed */
}

KERNEL(counter_overflow) {
    for (int i = 0; i < 20; i++)
        asc_sync_inter_arrive(PIPE_MTE3, 0); /* counter_overflow */
}

KERNEL(endless) {
    for (;;)
        asc_sync_data_barrier(DSB_ALL); /* endless */
}

KERNEL(failed_assertion) {
    ascendc_assert(block() == 99); /* failed_assertion */
}
