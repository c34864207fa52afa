/* Kernels that hand back what a job gave them. */
#include "aicsim/tiling.h"
#include "c_api/asc_simd.h"

#ifndef SKEW
#define SKEW 0
#endif
/* A tile of this size copies from the wrong place, as a tuned setting might. */
#define WRONG_TILE 8192

static void copy_bytes(uint8_t *to, const uint8_t *from, uint64_t bytes, uint64_t tile) {
    uint8_t *buffer = (uint8_t *)0;
    for (uint64_t done = 0; done < bytes; done += tile) {
        uint32_t size = bytes - done < tile ? bytes - done : tile;
        asc_copy_gm2ub_align_sync(buffer, from + (tile == WRONG_TILE ? 0 : done), size);
        asc_copy_ub2gm_align_sync(to + done, buffer, size);
    }
}

static void store(void *to, const void *value, size_t bytes) {
    __builtin_memcpy(to, value, bytes);
    asc_dcci_entire_all();
}

__global__ void copy(const uint8_t *x, uint8_t *y, uint64_t bytes, uint64_t tile) {
    copy_bytes(y, x + SKEW, bytes, tile);
}

__global__ void scalars(void *y, int8_t small, uint64_t large, int64_t negative, float real,
                        half narrow, const void *absent) {
    int64_t seen[] = {
        small,          (int64_t)large, negative, (int64_t)(real * 1000), (int64_t)(narrow * 8),
        (int64_t)absent};
    store(y, seen, sizeof seen);
}

typedef struct {
    uint8_t tag;
    struct {
        int16_t m;
        float scale;
    } tiles[2];
    uint32_t grid[2][2];
    void *result;
} settings;

__global__ void with_struct(settings given) {
    store(given.result, &given, offsetof(settings, grid) + sizeof given.grid);
}

/* Its timing depends on data that a timing-only run does not compute. */
__global__ void spin(const uint8_t *x, uint8_t *y) {
    printf("spinning\n");
    copy_bytes(y, x, 32, 32);
    for (int i = *(volatile uint8_t *)y; i > 0; i--)
        copy_bytes(y, x, 32, 32);
}

typedef struct {
    uint64_t bytes, tile;
} prefix_plan;

/* y is the first x[0] elements of x. */
__global__ void prefix(const uint8_t *x, uint8_t *y, uint8_t *scratch, uint32_t blocks,
                       const prefix_plan *plan) {
    if (asc_get_block_idx() + 1 != blocks)
        return;
    copy_bytes(scratch, x, plan->bytes, plan->tile);
    copy_bytes(y, scratch, plan->bytes, plan->tile);
}

__global__ void prefix_tiling(aic_tiling *tiling) {
    const aic_tensor *x = aic_tensor_named(tiling, "x");
    uint64_t length = *(const int32_t *)x->data;
    if (length > x->elements) {
        aic_refuse(tiling, "%lu of %lu elements is too many", length, x->elements);
        return;
    }
    prefix_plan *plan = aic_tiling_data(tiling, sizeof *plan);
    plan->bytes = length * sizeof(int32_t);
    plan->tile = aic_choose(tiling, "tile", (int64_t)aic_chip_number(tiling, "buffers.ub") / 64);
    tiling->blocks = aic_chip_has(tiling, "types.cube.bf16") ? 3 : 1;
    aic_set_integer(tiling, "blocks", tiling->blocks);
    aic_set_output(tiling, "y", x->type, 1, &length);
    aic_set_workspace(tiling, "scratch", plan->bytes);
    aic_set_entry(tiling, "prefix");
}
