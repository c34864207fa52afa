/* Chooses the cores and the chunk size, and lays out UB. */
#include "programs/common/tiling.h"
#include "plan.h"

enum {
    MAX_CHUNK = 8192,
    LEAST_SHARE = 4096, /* fewer elements are not worth starting a core for */
};

/* Returns the bytes taken. */
static uint64_t lay_out_ub(gather_plan *plan, uint32_t cores) {
    uint32_t elements = plan->chunk * plan->element_bytes;
    plan->src = 0;
    plan->dst = plan->src + 2 * elements;
    plan->mask = plan->dst + 2 * elements;
    plan->halves = plan->mask + 2 * plan->chunk;
    plan->bits = plan->halves + 2 * plan->chunk;
    plan->zeros = plan->bits + plan->chunk / 8;
    plan->counts = plan->zeros + 2 * plan->chunk;
    return plan->counts + 2 * BLOCK_BYTES + round_up(cores * sizeof(uint64_t), BLOCK_BYTES);
}

static bool check_type(aic_tiling *tiling, aic_type type) {
    if (bytes_of(type) == 1 && !aic_chip_has(tiling, "features.register_vector"))
        return aic_refuse(tiling, "this chip's GatherMask has no 8-bit types such as %s",
                          aic_dtype_name(type));
    return require_type(tiling, "vector", type);
}

__global__ void gather_mask_tiling(aic_tiling *tiling) {
    const aic_tensor *src = aic_tensor_named(tiling, "src");
    if (!check_type(tiling, src->type))
        return;
    gather_plan *plan = aic_tiling_data(tiling, sizeof *plan);
    plan->n = src->elements;
    plan->element_bytes = bytes_of(src->type);
    plan->pattern = parameter(tiling, "pattern");
    tiling->blocks = smaller(cores_with_barrier(tiling), ceil_div(plan->n, LEAST_SHARE));
    aic_set_workspace(tiling, "counts", tiling->blocks * sizeof(uint64_t));

    uint64_t ub = usable_ub(tiling);
    for (plan->chunk = MAX_CHUNK; lay_out_ub(plan, tiling->blocks) > ub; plan->chunk -= CHUNK_UNIT)
        if (plan->chunk == CHUNK_UNIT) {
            aic_refuse(tiling, "gather_mask needs a larger UB than %lu bytes", ub);
            return;
        }
}
