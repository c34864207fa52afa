#include "plan.h"
#include "programs/common/grid_tiling.h"

__global__ void rope_tiling(aic_tiling *tiling) {
    rope_plan *plan = aic_tiling_data(tiling, sizeof *plan);
    *plan = (rope_plan){.batch = parameter(tiling, "batch"),
                        .tokens = parameter(tiling, "tokens"),
                        .context = parameter(tiling, "context"),
                        .heads = parameter(tiling, "heads"),
                        .kv_heads = parameter(tiling, "kv_heads"),
                        .dim = parameter(tiling, "dim")};
    if (plan->dim % 2)
        aic_refuse(tiling, "dim must be even, not %u", plan->dim);
    if (plan->tokens > plan->context)
        aic_refuse(tiling, "the context (%u) must include the %u new tokens", plan->context,
                   plan->tokens);
    plan->pitch = round_up(plan->dim / 2, LANES);
    uint32_t head = 2 * plan->pitch, angle_bytes = 4 * plan->pitch * sizeof(float);
    uint64_t total = (uint64_t)plan->batch * plan->tokens * all_heads(plan) * head;
    uint32_t size = choose_tile_size(tiling, total, head, UB_PER_ELEMENT, angle_bytes);
    if (!size)
        return;
    plan->tile_heads = ceil_div(all_heads(plan), ceil_div(all_heads(plan), size / head));
    share_among_vector_cores(tiling, tile_count(plan));
}
