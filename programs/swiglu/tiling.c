#include "programs/common/grid_tiling.h"

/* Two sets of gate, up and result, and two arrays of f32 to work in. */
enum { UB_PER_ELEMENT = 6 * ELEMENT_BYTES + 2 * sizeof(float) };

__global__ void swiglu_tiling(aic_tiling *tiling) {
    uint64_t rows = parameter(tiling, "rows"), ffn = parameter(tiling, "ffn");
    uint32_t size = choose_tile_size(tiling, rows * ffn, LANES, UB_PER_ELEMENT, 0);
    if (!size)
        return;
    grid *plan = aic_tiling_data(tiling, sizeof *plan);
    *plan = cut_into_tiles(rows, ffn, size);
    share_among_vector_cores(tiling, tiles_down(plan) * tiles_across(plan));
}
