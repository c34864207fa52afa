#include "plan.h"
#include "programs/common/grid_tiling.h"

__global__ void rms_norm_tiling(aic_tiling *tiling) {
    uint64_t rows = parameter(tiling, "rows"), hidden = parameter(tiling, "hidden");
    /* A row that fits in one tile is read once, so ask for that even if cores are left over. */
    uint64_t total = larger(rows, 4 * aic_chip_number(tiling, "vector_cores")) * hidden;
    uint32_t size = choose_tile_size(tiling, total, LANES, UB_PER_ELEMENT, STATISTICS_BYTES);
    if (!size)
        return;
    norm_plan *plan = aic_tiling_data(tiling, sizeof *plan);
    plan->grid = cut_into_tiles(rows, hidden, size);
    plan->epsilon = (float)aic_parameter(tiling, "epsilon")->real;
    share_among_vector_cores(tiling, tiles_down(&plan->grid));
}
