/* Each kernel has one flaw, unless `is_flawed` is 0. A comment marks the line that advice names. */
#include "c_api/asc_simd.h"

#define WORDS (1 << 20) /* of x and of y */
#define TILE 4096
#define TILE_BYTES (TILE * sizeof(float))
#define TILES 16
#define MAYBE_UNUSED __attribute__((unused))
#define KERNEL(name)                                                                 \
    __global__ void name(MAYBE_UNUSED __gm__ float *x, MAYBE_UNUSED __gm__ float *y, \
                         MAYBE_UNUSED int32_t is_flawed)

static float *ub(uint64_t offset) {
    return (float *)offset;
}

KERNEL(no_overlap) {
    int buffers = is_flawed ? 1 : 2;
    for (int tile = 0; tile < TILES; tile++) {
        int id = tile % buffers;
        float *data = ub(id * TILE_BYTES);
        if (tile >= buffers)
            asc_sync_wait(PIPE_V, PIPE_MTE2, id); // no_overlap
        asc_copy_gm2ub(data, x + tile * TILE, TILE_BYTES);
        asc_sync_notify(PIPE_MTE2, PIPE_V, id);
        asc_sync_wait(PIPE_MTE2, PIPE_V, id);
        for (int pass = 0; pass < 8; pass++)
            asc_exp(ub(0x10000 + pass * TILE_BYTES), data, TILE);
        if (tile + buffers < TILES)
            asc_sync_notify(PIPE_V, PIPE_MTE2, id);
        asc_sync_pipe(PIPE_V);
    }
}

static void load_tile(const __gm__ float *x, int tile) {
    asc_copy_gm2ub(ub(tile % 8 * TILE_BYTES), x + tile * TILE, TILE_BYTES);
    asc_sync_notify(PIPE_MTE2, PIPE_V, tile % 4);
}

static void use_tile(int tile) {
    asc_sync_wait(PIPE_MTE2, PIPE_V, tile % 4);
    for (int pass = 0; pass < 4; pass++) {
        asc_exp(ub(0x20000), ub(tile % 8 * TILE_BYTES), TILE);
        asc_sync_pipe(PIPE_V);
    }
}

/* Keeps each buffer and flag from being used again too soon. */
static void pace(int tile, int tiles) {
    if (tile + 3 < tiles)
        asc_sync_notify(PIPE_V, PIPE_MTE2, tile % 3);
    if (tile >= 2 && tile + 1 < tiles)
        asc_sync_wait(PIPE_V, PIPE_MTE2, (tile + 1) % 3);
}

KERNEL(barrier) {
    for (int tile = 0; tile < 4 * TILES; tile++) {
        load_tile(x, tile);
        use_tile(tile);
        pace(tile, 4 * TILES);
        if (is_flawed)
            asc_sync(); // barrier
    }
}

KERNEL(scalar_wait) {
    for (int tile = 0; tile < 4 * TILES; tile++) {
        load_tile(x, tile);
        use_tile(tile);
        pace(tile, 4 * TILES);
        if (is_flawed) {
            asc_sync_notify(PIPE_V, PIPE_S, 0);
            asc_sync_wait(PIPE_V, PIPE_S, 0); // scalar_wait
        }
    }
}

/* Blocks that are 16 apart all lie in one group of banks. */
KERNEL(bank_conflicts) {
    uint8_t stride = is_flawed ? 16 : 17;
    asc_duplicate_sync(ub(0), 1.0f, 2 * TILE);
    asc_set_vector_mask(0, UINT64_MAX);
    for (int pass = 0; pass < 64; pass++) {
        asc_abs(ub(0x10000), ub(0), 128, 1, stride, 8, 1); // bank_conflicts
        asc_sync_pipe(PIPE_V);
    }
}

static void load_rows(const float *x, int tile, uint32_t bytes, uint32_t stride) {
    asc_copy_gm2ub_align(ub(tile % 8 * TILE_BYTES), x, TILE_BYTES / bytes, bytes, 0, 0, // bursts
                         stride - bytes, 0);
    if (tile % 8 == 7)
        asc_sync_pipe(PIPE_MTE2);
}

KERNEL(small_bursts) {
    uint32_t bytes = is_flawed ? 64 : 1024;
    for (int tile = 0; tile < TILES; tile++)
        load_rows(x + tile * 2 * TILE, tile, bytes, 2 * bytes);
}

KERNEL(unaligned_bursts) {
    for (int tile = 0; tile < TILES; tile++)
        load_rows(x + tile * 2 * TILE + (is_flawed ? 1 : 0), tile, 1024, 2048);
}

KERNEL(small_copies) {
    int words = is_flawed ? 256 : TILE;
    for (int done = 0; done < TILES * TILE; done += words) {
        asc_copy_gm2ub(ub(TILE_BYTES), y + done, words * sizeof(float));
        asc_copy_gm2ub(ub(0), x + done, words * sizeof(float)); // small_copies
        asc_sync_pipe(PIPE_MTE2);
    }
}

/* Both read every tile four times, but the flawed one only after all the others. */
KERNEL(l2_misses) {
    const int tiles = WORDS / TILE, passes = 4;
    for (int step = 0; step < passes * tiles; step++) {
        int tile = is_flawed ? step % tiles : step / passes;
        asc_copy_gm2ub(ub(0), x + tile * TILE, TILE_BYTES); // l2_misses
        asc_sync_pipe(PIPE_MTE2);
    }
}

static void compute(int64_t tiles) {
    asc_duplicate_sync(ub(0), 1.0f, TILE);
    for (int64_t tile = 0; tile < tiles; tile++) {
        asc_exp(ub(0x10000), ub(0), TILE); // cores
        asc_sync_pipe(PIPE_V);
    }
}

KERNEL(unbalanced_cores) {
    int64_t blocks = asc_get_block_num();
    compute(!is_flawed ? 20 : asc_get_block_idx() == 0 ? 10 * blocks + 10 : 10);
}

/* Its flaw is in the launch. */
KERNEL(idle_cores) {
    compute(960 / asc_get_block_num());
}

KERNEL(scalar_bound) {
    volatile float *data = ub(0);
    asc_copy_gm2ub_sync(ub(0), x, TILE_BYTES);
    for (int i = 0; is_flawed && i < TILE; i++)
        data[i] *= 2; // scalar_bound
    if (!is_flawed)
        asc_mul_scalar(ub(0), ub(0), 2.0f, TILE);
}

/* It waits for a flag that is never set. */
KERNEL(deadlock) {
    asc_copy_gm2ub(ub(0), x, TILE_BYTES);
    asc_sync_wait(PIPE_V, PIPE_MTE3, 0); // deadlock
    asc_copy_ub2gm(y, ub(0), TILE_BYTES);
}

KERNEL(endless) {
    for (;;)
        asc_copy_gm2ub_sync(ub(0), x + asc_get_block_idx() * TILE, TILE_BYTES);
}
