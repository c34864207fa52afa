/* Chooses how a matrix product is cut up for a chip. It is freestanding, and compiles as C or C++
 * for a job's tiling function or for the host:
 *
 *     aic_matmul_chip chip = aic_matmul_read_chip(number, context, 16);
 *     aic_matmul_problem problem = {.m = m, .n = n, .k = k, .batch = 1,
 *                                   .input_bits = 16, .output_bits = 32};
 *     aic_matmul_tiling tiling = {.base_m = 128};
 *     const char *fault = aic_matmul_tile(&chip, &problem, &tiling);
 *
 * To follow it, read its parts in this order:
 *
 *     matmul_types.h      the problem, the chip and the tiling
 *     matmul_fit.h        rules of thumb that finish a partial tiling, and whether it fits
 *     matmul_work.h       the estimate: the busiest core's tiles, and the cube's time for one
 *     matmul_copy.h           the time of one copy from or to GM
 *     matmul_pace.h           the time of a tile, as copies and cores wait for each other
 *     matmul_cost.h           the time of the whole run
 *     matmul_shortlist.h  the search: a few sizes of tile, by a rough figure
 *     matmul_search.h         the best of them by the estimate, and its other choices
 */
#ifndef AIC_SDK_TILING_MATMUL_H
#define AIC_SDK_TILING_MATMUL_H

#include "sdk/tiling/matmul_search.h"

/* Gives a number of the chip by its path in the chip file. For "features.NAME" it gives 1 or 0. */
typedef double aic_chip_reader(void *context, const char *path);

static inline void aic_mm_read_core(aic_matmul_chip *chip, aic_chip_reader *number, void *context,
                                    uint32_t input_bits) {
    bool sums_in_f16 = input_bits == 16 && number(context, "features.f16_accumulator") != 0;
    chip->l1 = (uint32_t)number(context, "buffers.l1");
    chip->l0a = (uint32_t)number(context, "buffers.l0a");
    chip->l0b = (uint32_t)number(context, "buffers.l0b");
    chip->l0c = (uint32_t)number(context, "buffers.l0c");
    chip->bias_table = (uint32_t)number(context, "buffers.bias");
    chip->accumulator_bytes = sums_in_f16 ? 2 : 4;
    chip->nz_l0a = number(context, "features.nz_l0a") != 0;
    chip->scalar_cycles = number(context, "scalar.cycles_per_instruction");
    chip->macs = number(context, input_bits == 4    ? "costs.mmad_4bit.per_cycle"
                                 : input_bits == 8  ? "costs.mmad_8bit.per_cycle"
                                 : input_bits == 16 ? "costs.mmad_16bit.per_cycle"
                                                    : "costs.mmad_f32.per_cycle");
    chip->mmad_gap = number(context, "cube.gap_cycles");
    chip->mmad_latency = number(context, "costs.mmad_16bit.latency");
    chip->l1_to_l0a = number(context, "costs.l1_to_l0a.per_cycle");
    chip->l1_to_l0b = number(context, "costs.l1_to_l0b.per_cycle");
    chip->l0_gap = number(context, "l1.gap_cycles");
    chip->l0_latency = number(context, "costs.l1_to_l0b.latency");
    chip->square_cost = number(context, "l1.square_cost");
    chip->l1_read_slowdown = number(context, "l1.read_slowdown");
    chip->l1_write_slowdown = number(context, "l1.write_slowdown");
    chip->gm_to_l1 = number(context, "costs.gm_to_l1.per_cycle");
    chip->gm_to_l1_latency = number(context, "costs.gm_to_l1.latency");
    chip->l0c_to_gm = number(context, "costs.l0c_to_gm.per_cycle");
    chip->l0c_to_gm_latency = number(context, "costs.l0c_to_gm.latency");
    chip->copies = number(context, "dma.cube_copies");
    chip->requests = number(context, "dma.cube_requests");
}

static inline void aic_mm_read_memory(aic_matmul_chip *chip, aic_chip_reader *number,
                                      void *context) {
    double cycle_ns = 1000 / number(context, "clock_mhz");
    chip->line = (uint32_t)number(context, "l2.line");
    chip->sector = (uint32_t)number(context, "l2.sector");
    chip->request = (uint32_t)number(context, "dma.request");
    chip->piece = (uint32_t)number(context, "dma.piece");
    chip->l2 = number(context, "l2.size") * number(context, "l2.usable");
    chip->l2_rate = number(context, "l2.gb_per_s") * cycle_ns;
    chip->l2_latency = number(context, "l2.latency_ns") / cycle_ns;
    chip->same_address_latency = number(context, "l2.same_address_ns") / cycle_ns;
    chip->l2_fill_cost = number(context, "l2.fill_cost");
    chip->hbm_rate = number(context, "hbm.gb_per_s") * number(context, "hbm.efficiency") * cycle_ns;
    chip->hbm_latency = number(context, "hbm.latency_ns") / cycle_ns;
    chip->hbm_queue_latency = number(context, "hbm.queue_ns") / cycle_ns;
    chip->hbm_turnaround = number(context, "hbm.turnaround");
    chip->page = number(context, "hbm.page");
    chip->page_cost = number(context, "hbm.page_cost");
}

static inline aic_matmul_chip aic_matmul_read_chip(aic_chip_reader *number, void *context,
                                                   uint32_t input_bits) {
    aic_matmul_chip chip;
    chip.cores = (uint32_t)number(context, "cube_cores");
    chip.start_per_core =
        number(context, "launch.block_cycles") + number(context, "launch.crowd_cycles");
    aic_mm_read_core(&chip, number, context, input_bits);
    aic_mm_read_memory(&chip, number, context);
    return chip;
}

/* Fills the zero fields of `tiling` and keeps the others, though it trims a size that exceeds the
 * problem. Returns NULL, or why there is no such tiling. */
static inline const char *aic_matmul_tile(const aic_matmul_chip *chip,
                                          const aic_matmul_problem *problem,
                                          aic_matmul_tiling *tiling) {
    if (!problem->m || !problem->n || !problem->k || !problem->batch || !chip->cores)
        return "M, N, K, the batch and the core count must be at least 1";
    aic_mm_search search;
    search.chip = chip;
    search.problem = problem;
    search.fixed = *tiling;
    search.fault = NULL;
    aic_mm_make_shortlists(&search);
    if (search.lists->count == 0)
        return search.fault;
    *tiling = aic_mm_find_best(&search);
    return NULL;
}

#endif
