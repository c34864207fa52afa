/* Chooses the largest tiles that the buffers hold, and splits the context if cores would idle. */
#include "programs/common/tiling.h"
#include "plan.h"

#include <math.h>

enum {
    FRACTAL = 16,
    MAX_ROWS = 128, /* more would leave too few tiles to share evenly */
    MAX_PIECE = 256,
    MAX_CHUNK = 8192, /* more would leave too few chunks to overlap their copies */
    MERGE_KEYS = 192, /* merging one more split takes about as long as a step of so many keys */
};

static bool read_problem(aic_tiling *tiling, attention_plan *plan) {
    *plan = (attention_plan){.batch = parameter(tiling, "batch"),
                             .heads = parameter(tiling, "heads"),
                             .kv_heads = parameter(tiling, "kv_heads"),
                             .tokens = parameter(tiling, "tokens"),
                             .context = parameter(tiling, "context"),
                             .dim = parameter(tiling, "dim"),
                             .is_causal = parameter(tiling, "causal"),
                             .o_by_token = parameter(tiling, "o_by_token"),
                             .vector_cores = 2};
    plan->scale = 1 / sqrtf((float)plan->dim);
    if (plan->heads % plan->kv_heads)
        return aic_refuse(tiling, "heads (%u) must be a multiple of kv_heads (%u)", plan->heads,
                          plan->kv_heads);
    if (plan->is_causal && plan->tokens > plan->context)
        return aic_refuse(tiling, "with a causal mask, the context (%u) must include the %u tokens",
                          plan->context, plan->tokens);
    if (!aic_chip_has(tiling, "features.cross_core_flags") ||
        aic_chip_number(tiling, "vector_cores") != 2 * aic_chip_number(tiling, "cube_cores"))
        return aic_refuse(tiling, "attention needs two vector cores for each cube core, and flags "
                                  "between them");
    return require_type(tiling, "cube", parameter(tiling, "dtype"));
}

static void shape_tile(attention_plan *plan, uint32_t rows) {
    uint32_t group = plan->heads / plan->kv_heads;
    plan->tile_tokens = smaller(plan->tokens, rows);
    plan->tile_heads = ceil_div(group, ceil_div(group, rows / plan->tile_tokens));
}

/* run_cube lays out the same buffers. */
static bool fits_cube(aic_tiling *tiling, const attention_plan *plan) {
    uint64_t rows = round_up(tile_rows(plan), FRACTAL), dim = round_up(plan->dim, FRACTAL);
    uint64_t a = rows * larger(dim, plan->piece) * ELEMENT_BYTES;
    uint64_t b = plan->piece * dim * ELEMENT_BYTES;
    return 2 * a <= aic_chip_number(tiling, "buffers.l0a") &&
           2 * b <= aic_chip_number(tiling, "buffers.l0b") &&
           4 * a <= aic_chip_number(tiling, "buffers.l0c") &&
           a + KEY_BUFFERS * (a + b) <= aic_chip_number(tiling, "buffers.l1");
}

/* A chunk is at least a block's worth of rows. */
static bool fit_ub(aic_tiling *tiling, attention_plan *plan) {
    plan->chunk = MAX_CHUNK;
    while (plan->chunk > BLOCK_LANES * LANES && ub_needed(plan) > usable_ub(tiling))
        plan->chunk /= 2;
    plan->slab = smaller(MAX_SLAB, plan->chunk / BLOCK_LANES);
    return ub_needed(plan) <= usable_ub(tiling);
}

/* The more that one product or one chunk does, the less their fixed costs weigh. */
static bool choose_tile(aic_tiling *tiling, attention_plan *plan) {
    attention_plan trial = *plan;
    uint64_t best = 0;
    for (uint32_t rows = MAX_ROWS; rows >= FRACTAL; rows /= 2) {
        shape_tile(&trial, rows);
        bool fits = fit_ub(tiling, &trial);
        for (trial.piece = smaller(MAX_PIECE, trial.slab); fits && trial.piece >= FRACTAL;
             trial.piece /= 2) {
            uint64_t worth = (uint64_t)tile_rows(&trial) * smaller(trial.piece, MAX_ROWS) *
                             smaller(trial.slab, 2 * MAX_ROWS);
            if (worth > best && fits_cube(tiling, &trial)) {
                best = worth;
                *plan = trial;
            }
        }
    }
    return best || aic_refuse(tiling, "this chip's buffers are too small for dim %u", plan->dim);
}

/* Every split must have a key that the first tokens see. */
static void split_context(attention_plan *plan, uint32_t cores) {
    uint32_t least_seen = plan->context - (plan->is_causal ? plan->tokens - plan->tile_tokens : 0);
    uint64_t best = UINT64_MAX;
    for (uint32_t wanted = 1; wanted <= cores; wanted++) {
        uint32_t keys = round_up(ceil_div(plan->context, wanted), LANES);
        uint32_t splits = ceil_div(plan->context, keys);
        uint64_t rounds = ceil_div(tile_count(plan) * splits, cores);
        uint64_t merges = splits == 1 ? 0 : ceil_div(tile_count(plan), cores) * splits + 2;
        uint64_t time = rounds * keys + merges * MERGE_KEYS;
        if (time < best && (splits - 1) * keys < least_seen) {
            best = time;
            plan->splits = splits;
            plan->split_keys = keys;
        }
    }
}

__global__ void attention_tiling(aic_tiling *tiling) {
    attention_plan *plan = aic_tiling_data(tiling, sizeof *plan);
    if (!read_problem(tiling, plan) || !choose_tile(tiling, plan))
        return;
    uint32_t cores = aic_chip_number(tiling, "cube_cores");
    split_context(plan, cores);
    uint64_t units = tile_count(plan) * plan->splits;
    tiling->blocks = smaller(cores, units);
    aic_set_workspace(tiling, "workspace",
                      tiling->blocks * SLOTS * slot_bytes(plan) +
                          (plan->splits > 1 ? units * unit_result_bytes(plan) : 0));
}
