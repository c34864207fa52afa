/* Cuts long rows into chunks, or groups short ones, so that every core has work. */
#include "programs/common/tiling.h"
#include "plan.h"

enum {
    LEAST_CHUNK = 1024, /* smaller pieces of a row are not worth merging afterwards */
    MAX_GROUPED = 1024, /* longer rows are further apart than a repeat stride reaches */
};

static void cut_rows(topk_plan *plan, uint32_t cores) {
    while (plan->chunk >= 2 * LEAST_CHUNK && plan->n > MAX_CHUNK &&
           2 * plan->rows * ceil_div(plan->n, plan->chunk) <= cores)
        plan->chunk = round_down(plan->chunk / 2, CHUNK_UNIT);
    plan->chunks_per_row = ceil_div(plan->n, plan->chunk);
    plan->run = smaller(plan->k, plan->chunk);
    plan->rows_per_chunk = 1;
    if (plan->chunks_per_row == 1 && plan->n <= MAX_GROUPED) {
        uint64_t most = plan->chunk / round_up(plan->n, SORTED);
        plan->rows_per_chunk = ceil_div(plan->rows, cores * ceil_div(plan->rows, cores * most));
    }
}

static bool check(aic_tiling *tiling, const topk_plan *plan, aic_type type) {
    if (plan->k > plan->n)
        return aic_refuse(tiling, "k is %u, but a row has only %u elements", plan->k, plan->n);
    if (plan->chunk == 0)
        return aic_refuse(tiling, "topk needs a UB of %d bytes", CHUNK_UNIT * UB_PER_SCORE);
    return require_type(tiling, "vector", type);
}

__global__ void topk_tiling(aic_tiling *tiling) {
    aic_type type = aic_tensor_named(tiling, "x")->type;
    uint64_t ub = usable_ub(tiling);
    topk_plan *plan = aic_tiling_data(tiling, sizeof *plan);
    *plan = (topk_plan){.rows = parameter(tiling, "rows"),
                        .n = parameter(tiling, "n"),
                        .k = parameter(tiling, "k"),
                        .score_bytes = bytes_of(type),
                        .largest = parameter(tiling, "largest"),
                        .chunk = smaller(round_down(ub / UB_PER_SCORE, CHUNK_UNIT), MAX_CHUNK)};
    if (!check(tiling, plan, type))
        return;
    uint32_t cores = cores_with_barrier(tiling);
    cut_rows(plan, cores);
    uint64_t chunks = ceil_div(plan->rows, plan->rows_per_chunk) * plan->chunks_per_row;
    tiling->blocks = smaller(cores, chunks);
    /* Each round of merging reads one half and writes the other. */
    aic_set_workspace(tiling, "runs",
                      (plan->chunks_per_row > 1 ? 2 * chunks * plan->run : 1) * RECORD_BYTES);
}
