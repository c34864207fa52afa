/* Chooses how a matrix product is cut up for a chip. It is freestanding, and compiles as C or C++
 * for a job's tiling function or for the host:
 *
 *     aic_matmul_chip chip = aic_matmul_read_chip(number, context, 16);
 *     aic_matmul_problem problem = {.m = m, .n = n, .k = k, .batch = 1,
 *                                   .input_bits = 16, .output_bits = 32};
 *     aic_matmul_tiling tiling = {.base_m = 128};
 *     const char *fault = aic_matmul_tile(&chip, &problem, &tiling);
 */
#ifndef AIC_SDK_TILING_MATMUL_H
#define AIC_SDK_TILING_MATMUL_H

#include "sdk/tiling/matmul_cost.h"

/* Gives a number of the chip by its path in the chip file. For "features.NAME" it gives 1 or 0. */
typedef double aic_chip_reader(void *context, const char *path);

static inline aic_matmul_chip aic_matmul_read_chip(aic_chip_reader *number, void *context,
                                                   uint32_t input_bits) {
    double per_cycle = 1000 / number(context, "clock_mhz");
    aic_matmul_chip chip;
    chip.cores = (uint32_t)number(context, "cube_cores");
    chip.l1 = (uint32_t)number(context, "buffers.l1");
    chip.l0a = (uint32_t)number(context, "buffers.l0a");
    chip.l0b = (uint32_t)number(context, "buffers.l0b");
    chip.l0c = (uint32_t)number(context, "buffers.l0c");
    chip.bias_table = (uint32_t)number(context, "buffers.bias");
    chip.accumulator_bytes =
        input_bits == 16 && number(context, "features.f16_accumulator") != 0 ? 2 : 4;
    chip.nz_l0a = number(context, "features.nz_l0a") != 0;
    chip.macs = number(context, input_bits == 4    ? "costs.mmad_4bit.per_cycle"
                                : input_bits == 8  ? "costs.mmad_8bit.per_cycle"
                                : input_bits == 16 ? "costs.mmad_16bit.per_cycle"
                                                   : "costs.mmad_f32.per_cycle");
    chip.mmad_gap = number(context, "cube.gap_cycles");
    chip.mmad_latency = number(context, "costs.mmad_16bit.latency");
    chip.gm_to_l1 = number(context, "costs.gm_to_l1.per_cycle");
    chip.l1_to_l0a = number(context, "costs.l1_to_l0a.per_cycle");
    chip.l1_to_l0b = number(context, "costs.l1_to_l0b.per_cycle");
    chip.l0c_to_gm = number(context, "costs.l0c_to_gm.per_cycle");
    chip.l0_latency = number(context, "costs.l1_to_l0b.latency");
    chip.fixpipe_latency = number(context, "costs.l0c_to_gm.latency");
    chip.l1_slowdown = number(context, "l1.write_slowdown");
    chip.requests = number(context, "dma.cube_requests");
    chip.line = (uint32_t)number(context, "l2.line");
    chip.sector = (uint32_t)number(context, "l2.sector");
    chip.request = (uint32_t)number(context, "dma.request");
    chip.l2_fill_cost = number(context, "l2.fill_cost");
    chip.l2 = number(context, "l2.size") * number(context, "l2.usable");
    chip.l2_rate = number(context, "l2.gb_per_s") * per_cycle;
    chip.hbm_rate = number(context, "hbm.gb_per_s") * number(context, "hbm.efficiency") * per_cycle;
    chip.l2_latency = number(context, "l2.latency_ns") / per_cycle;
    chip.hbm_latency = number(context, "hbm.latency_ns") / per_cycle;
    chip.hbm_queue_latency = number(context, "hbm.queue_ns") / per_cycle;
    chip.same_address_latency = number(context, "l2.same_address_ns") / per_cycle;
    chip.scalar_cycles = number(context, "scalar.cycles_per_instruction");
    chip.dispatch_cycles = number(context, "launch.block_cycles");
    return chip;
}

typedef struct {
    const aic_matmul_chip *chip;
    const aic_matmul_problem *problem;
    aic_matmul_tiling fixed;   /* by the caller */
    aic_matmul_tiling choices; /* the best so far, with zeros where a rule of thumb decides */
    aic_matmul_tiling best;    /* the same, finished */
    double cycles;             /* its estimate, or 0 while nothing has fitted */
    const char *fault;         /* why the first candidate did not fit */
} aic_mm_search;

/* A bound that is much quicker than the estimate: the mean core's products and loads into L0. */
static inline double aic_mm_least_cycles(const aic_mm_search *search, const aic_matmul_tiling *t) {
    const aic_matmul_chip *chip = search->chip;
    const aic_matmul_problem *p = search->problem;
    double load = p->input_bits / 8.0 *
                  (1 / (chip->l1_to_l0a * t->base_n) + 1 / (chip->l1_to_l0b * t->base_m));
    return (double)p->m * p->n * p->k * p->batch / t->cores * aic_mm_longer(load, 1 / chip->macs);
}

/* Keeps a candidate if it is the best so far. Returns whether it fits. */
static inline bool aic_mm_try(aic_mm_search *search, const aic_matmul_tiling *choices) {
    aic_matmul_tiling finished = *choices;
    const char *fault = aic_matmul_complete(search->chip, search->problem, &finished);
    if (fault) {
        search->fault = search->fault ? search->fault : fault;
        return false;
    }
    if (search->cycles != 0 && aic_mm_least_cycles(search, &finished) > search->cycles)
        return true;
    double cycles = aic_matmul_estimate(search->chip, search->problem, &finished);
    if (search->cycles == 0 || cycles < search->cycles) {
        search->choices = *choices;
        search->best = finished;
        search->cycles = cycles;
    }
    return true;
}

/* Sizes rise through 1 to 8 units, then by four steps to each doubling, and end at `whole`.
 * Returns 0 after that. */
static inline uint32_t aic_mm_next_size(uint64_t size, uint64_t unit, uint64_t whole) {
    uint64_t stride = unit;
    while (8 * stride <= size)
        stride *= 2;
    return size >= whole ? 0 : aic_mm_min(size + stride, aic_mm_round_up(whole, unit));
}

/* Makes an operand's slab span all of K, if its caller has left that open and it may fit. */
static inline bool aic_mm_span_k(const aic_mm_search *search, uint32_t *step, uint32_t *buffers,
                                 uint64_t bytes, uint64_t share_of_l1) {
    if (*step || bytes > search->chip->l1)
        return false;
    *step = aic_mm_parts(search->problem->k, aic_mm_unit_k(search->problem));
    if (!*buffers)
        *buffers = 2 * bytes <= share_of_l1 ? 2 : 1;
    return true;
}

/* Tries a tile with both operands streaming through L1, then with each or both whole in it. */
static inline bool aic_mm_try_tile(aic_mm_search *search, const aic_matmul_tiling *tile) {
    const aic_matmul_problem *p = search->problem;
    if (!aic_mm_try(search, tile))
        return false;
    uint64_t a = aic_mm_bytes(p, tile->base_m, p->k), b = aic_mm_bytes(p, tile->base_n, p->k);
    uint64_t l1 = search->chip->l1;
    aic_matmul_tiling keep_a = *tile, keep_b = *tile;
    keep_a.order = tile->order ? tile->order : (uint32_t)AIC_MATMUL_ACROSS;
    keep_b.order = tile->order ? tile->order : (uint32_t)AIC_MATMUL_DOWN;
    if (aic_mm_span_k(search, &keep_a.step_ka, &keep_a.a_buffers, a, l1 / 2)) {
        aic_mm_try(search, &keep_a);
        if (a + b <= l1 &&
            aic_mm_span_k(search, &keep_a.step_kb, &keep_a.b_buffers, b, l1 - a * keep_a.a_buffers))
            aic_mm_try(search, &keep_a);
    }
    if (aic_mm_span_k(search, &keep_b.step_kb, &keep_b.b_buffers, b, l1 / 2)) {
        aic_mm_try(search, &keep_b);
        if (a + b <= l1 &&
            aic_mm_span_k(search, &keep_b.step_ka, &keep_b.a_buffers, a, l1 - b * keep_b.b_buffers))
            aic_mm_try(search, &keep_b);
    }
    return true;
}

/* Tries every size of tile. Once one is too wide for the buffers, so are the wider ones. */
static inline void aic_mm_try_tiles(aic_mm_search *search, aic_matmul_tiling tile) {
    const aic_matmul_problem *p = search->problem;
    const aic_matmul_tiling *fixed = &search->fixed;
    uint32_t unit_m = aic_mm_unit_m(p), unit_n = aic_mm_unit_n(p);
    uint32_t m = fixed->block_m ? aic_mm_min(fixed->block_m, p->m) : p->m;
    uint32_t n = fixed->block_n ? aic_mm_min(fixed->block_n, p->n) : p->n;
    tile.base_m = fixed->base_m ? fixed->base_m : unit_m;
    while (tile.base_m && tile.base_m <= aic_mm_max(fixed->base_m, AIC_MATMUL_MAX_BASE)) {
        tile.base_n = fixed->base_n ? fixed->base_n : unit_n;
        while (aic_mm_try_tile(search, &tile) && !fixed->base_n && tile.base_n < n)
            tile.base_n = aic_mm_next_size(tile.base_n, unit_n, n);
        tile.base_m = fixed->base_m ? 0 : aic_mm_next_size(tile.base_m, unit_m, m);
    }
}

/* Tries other sizes for the field at an offset, unless the caller fixed it. */
static inline void aic_mm_vary(aic_mm_search *search, size_t offset, uint64_t unit,
                               uint64_t whole) {
    if (*(const uint32_t *)((const char *)&search->fixed + offset))
        return;
    aic_matmul_tiling candidate = search->choices;
    uint32_t *field = (uint32_t *)((char *)&candidate + offset);
    for (*field = unit; *field; *field = aic_mm_next_size(*field, unit, whole))
        if (!aic_mm_try(search, &candidate) && !search->problem->one_block_per_core)
            break;
}

/* Improves on the rules of thumb, one choice at a time. */
static inline void aic_mm_refine(aic_mm_search *search) {
    const aic_matmul_problem *p = search->problem;
    const aic_matmul_tiling *best = &search->best;
    aic_mm_vary(search, offsetof(aic_matmul_tiling, base_k), aic_mm_unit_k(p), best->block_k);
    aic_mm_vary(search, offsetof(aic_matmul_tiling, step_ka), 1, aic_mm_steps(best));
    aic_mm_vary(search, offsetof(aic_matmul_tiling, step_kb), 1, aic_mm_steps(best));
    aic_mm_vary(search, offsetof(aic_matmul_tiling, a_buffers), 1, 2);
    aic_mm_vary(search, offsetof(aic_matmul_tiling, b_buffers), 1, 2);
    if (best->order == AIC_MATMUL_DOWN)
        aic_mm_vary(search, offsetof(aic_matmul_tiling, block_m), best->base_m, p->m);
    else
        aic_mm_vary(search, offsetof(aic_matmul_tiling, block_n), best->base_n, p->n);
    aic_mm_vary(search, offsetof(aic_matmul_tiling, base_m), aic_mm_unit_m(p), p->m);
    aic_mm_vary(search, offsetof(aic_matmul_tiling, base_n), aic_mm_unit_n(p), p->n);
    aic_mm_vary(search, offsetof(aic_matmul_tiling, band), 1, aic_mm_parts(p->m, best->block_m));
    aic_mm_vary(search, offsetof(aic_matmul_tiling, cores), 1, search->chip->cores);
}

/* Finds the best tile for some first choices, then the best of the rest for that tile. */
static inline aic_mm_search aic_mm_search_from(const aic_matmul_chip *chip,
                                               const aic_matmul_problem *p,
                                               const aic_matmul_tiling *fixed,
                                               aic_matmul_tiling start) {
    aic_mm_search search = {chip, p, *fixed, start, start, 0, NULL};
    uint32_t most_splits = p->may_split_k && !fixed->block_k ? chip->cores : 1;
    for (uint32_t splits = 1; splits; splits = aic_mm_next_size(splits, 1, most_splits)) {
        if (splits > 1)
            start.block_k = aic_mm_round_up(aic_mm_parts(p->k, splits), aic_mm_unit_k(p));
        aic_mm_try_tiles(&search, start);
    }
    for (int round = 0; round < 2 && search.cycles != 0; round++)
        aic_mm_refine(&search);
    return search;
}

/* Fills the zero fields of `tiling` and keeps the others, though it trims a size that exceeds the
 * problem. Returns NULL, or why there is no such tiling. */
static inline const char *aic_matmul_tile(const aic_matmul_chip *chip,
                                          const aic_matmul_problem *problem,
                                          aic_matmul_tiling *tiling) {
    if (!problem->m || !problem->n || !problem->k || !problem->batch || !chip->cores)
        return "M, N, K, the batch and the core count must be at least 1";
    aic_mm_search deep = aic_mm_search_from(chip, problem, tiling, *tiling);
    if (deep.cycles == 0)
        return deep.fault;
    if (tiling->base_k) {
        *tiling = deep.best;
        return NULL;
    }
    /* Shallow steps start sooner, and may suit quite another tile. */
    aic_matmul_tiling start = *tiling;
    start.base_k =
        aic_mm_min(4 * aic_mm_unit_k(problem), aic_mm_round_up(problem->k, aic_mm_unit_k(problem)));
    if (!start.step_kb && !problem->trans_b)
        start.step_kb = 1;
    aic_mm_search shallow = aic_mm_search_from(chip, problem, tiling, start);
    *tiling = shallow.cycles != 0 && shallow.cycles < deep.cycles ? shallow.best : deep.best;
    return NULL;
}

#endif
