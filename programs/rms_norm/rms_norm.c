/* sum = x + residual, and y = sum / rms(sum) * weight, along each row.
 *
 * A row that is longer than a tile is gone through twice: once for its squares, and once for y. */
#include "plan.h"
#include "programs/common/stream.h"
#include "squares.h"

typedef struct {
    const norm_plan *plan;
    const __gm__ element *x, *residual, *weight;
    __gm__ element *y, *sum;
    buffers sets[2];
} task;

typedef struct {
    patch patch;
    bool adds_squares, normalises;
} visit;

static uint32_t visits_per_row(const grid *g) {
    return tiles_across(g) == 1 ? 1 : 2 * tiles_across(g);
}

static visit visit_of(const task *t, uint64_t number) {
    const grid *g = &t->plan->grid;
    uint32_t across = tiles_across(g), turn = number % visits_per_row(g);
    return (visit){patch_at(g, number / visits_per_row(g), turn % across), turn < across,
                   across == 1 || turn >= across};
}

static void load_tile(const void *context, uint64_t number, uint32_t slot) {
    const task *t = context;
    visit v = visit_of(t, number);
    load_patch(t->sets[slot].x, t->x, t->plan->grid.columns, v.patch);
    load_patch(t->sets[slot].residual, t->residual, t->plan->grid.columns, v.patch);
    if (v.normalises)
        load(t->sets[slot].weight, t->weight + v.patch.column, v.patch.columns * ELEMENT_BYTES);
}

static void compute_tile(const void *context, uint64_t number, uint32_t slot) {
    const task *t = context;
    const buffers *b = &t->sets[slot];
    visit v = visit_of(t, number);
    add_residual(*b, v.patch.rows * v.patch.pitch);
    if (v.adds_squares)
        add_squares(*b, v.patch.rows, v.patch.columns, v.patch.column == 0);
    if (v.normalises)
        normalise(*b, v.patch.rows, v.patch.pitch, 1 / (float)t->plan->grid.columns,
                  t->plan->epsilon);
}

static void store_tile(const void *context, uint64_t number, uint32_t slot) {
    const task *t = context;
    visit v = visit_of(t, number);
    if (!v.normalises)
        return;
    store_patch(t->sum, t->plan->grid.columns, t->sets[slot].sum, v.patch);
    store_patch(t->y, t->plan->grid.columns, t->sets[slot].y, v.patch);
}

__global__ __vector__ void rms_norm(const __gm__ element *x, const __gm__ element *residual,
                                    const __gm__ element *weight, __gm__ element *y,
                                    __gm__ element *sum, norm_plan plan) {
    task t = {.plan = &plan, .x = x, .residual = residual, .weight = weight, .y = y, .sum = sum};
    uint32_t used = 0, room = tile_room(&plan.grid), bytes = room * ELEMENT_BYTES;
    ub_floats wide = take(&used, room * sizeof(float)), work = take(&used, room * sizeof(float));
    ub_floats statistics = take(&used, STATISTICS_BYTES);
    asc_init();
    for (buffers *b = t.sets; b < t.sets + 2; b++) {
        *b = (buffers){.wide = wide, .work = work, .statistics = statistics};
        b->x = take(&used, bytes);
        b->residual = take(&used, bytes);
        b->weight = take(&used, bytes);
        b->y = take(&used, bytes);
        b->sum = take(&used, bytes);
    }
    span down = own_share(tiles_down(&plan.grid));
    uint32_t visits = visits_per_row(&plan.grid);
    stream_tiles(&t, (span){down.start * visits, down.end * visits}, load_tile, compute_tile,
                 store_tile);
}
