/* y = silu(gate) * up, where each row of x is a row of the gate and then a row of up. */
#include "programs/common/floats.h"
#include "programs/common/stream.h"

typedef struct {
    const grid *grid;
    const __gm__ element *x;
    __gm__ element *y;
    ub_elements gate[2], up[2], result[2];
    ub_floats work;
} task;

static patch patch_of(const task *t, uint64_t tile) {
    return patch_at(t->grid, tile / tiles_across(t->grid), tile % tiles_across(t->grid));
}

static void load_tile(const void *context, uint64_t tile, uint32_t slot) {
    const task *t = context;
    uint64_t width = t->grid->columns;
    load_patch(t->gate[slot], t->x, 2 * width, patch_of(t, tile));
    load_patch(t->up[slot], t->x + width, 2 * width, patch_of(t, tile));
}

static void store_tile(const void *context, uint64_t tile, uint32_t slot) {
    const task *t = context;
    store_patch(t->y, t->grid->columns, t->result[slot], patch_of(t, tile));
}

#if HAS_REGISTERS

__simd_vf__ static void gate_up(ub_elements y, ub_elements gate, ub_elements up, ub_floats work,
                                uint32_t count) {
    (void)work;
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    const uint16_t steps = count / LANES;
    for (uint16_t i = 0; i < steps; i++) {
        vector_float g = load_widened(gate + i * LANES, all), below;
        asc_neg(below, g, all);
        asc_exp(below, below, all);
        asc_add_scalar(below, below, 1.0F, all);
        asc_div(g, g, below, all);
        asc_mul(g, g, load_widened(up + i * LANES, all), all);
        store_narrowed(y + i * LANES, g, all);
    }
}

#else

static void gate_up(ub_elements y, ub_elements gate, ub_elements up, ub_floats work,
                    uint32_t count) {
    ub_floats g = work, other = work + count;
    widen(g, gate, count);
    finish_vector_work();
    asc_mul_scalar(other, g, -1.0F, count);
    finish_vector_work();
    asc_exp(other, other, count);
    finish_vector_work();
    asc_add_scalar(other, other, 1.0F, count);
    finish_vector_work();
    asc_div(g, g, other, count);
    finish_vector_work();
    widen(other, up, count);
    finish_vector_work();
    asc_mul(g, g, other, count);
    finish_vector_work();
    narrow(y, g, count);
    finish_vector_work();
}

#endif

static void compute_tile(const void *context, uint64_t tile, uint32_t slot) {
    const task *t = context;
    patch p = patch_of(t, tile);
    gate_up(t->result[slot], t->gate[slot], t->up[slot], t->work, p.rows * p.pitch);
}

__global__ __vector__ void swiglu(const __gm__ element *x, __gm__ element *y, grid plan) {
    task t = {.grid = &plan, .x = x, .y = y};
    uint32_t used = 0, bytes = tile_room(&plan) * ELEMENT_BYTES;
    asc_init();
    for (int slot = 0; slot < 2; slot++) {
        t.gate[slot] = take(&used, bytes);
        t.up[slot] = take(&used, bytes);
        t.result[slot] = take(&used, bytes);
    }
    t.work = take(&used, 0);
    stream_tiles(&t, own_share(tiles_down(&plan) * tiles_across(&plan)), load_tile, compute_tile,
                 store_tile);
}
