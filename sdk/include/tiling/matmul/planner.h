/* Turns a program's wishes into a TCubeTiling. sdk/tiling sizes the tiles and fits the buffers.
 * Kernels do their own arithmetic on the blocks, and count on habits of the vendor's classes, so
 * those choices are fixed here first. */
#ifndef AICSIM_TILING_MATMUL_PLANNER_H
#define AICSIM_TILING_MATMUL_PLANNER_H

#include "isa/cube.h"
#include "kernel_tiling/matmul.h"
#include "sdk/tiling/matmul.h"
#include "tiling/matmul/options.h"

#include <cstring>

namespace aicsim {

class MatmulPlanner {
public:
    explicit MatmulPlanner(const MatmulWishes &wishes) : wishes_(wishes) {}

    /* Returns null, or why there is no tiling. */
    const char *plan(TCubeTiling &result) {
        if (!wishes_.a.bits || !wishes_.b.bits || !wishes_.c.bits)
            return "the cube has no use for the type of A, B or C";
        state_problem();
        if (!problem_.m || !problem_.n || !problem_.k)
            return "M, N and K must be at least 1";
        read_chip();
        if (!choose_blocks())
            return "no blocks of the sizes that are allowed cover the shape with so few cores";
        const char *fault = choose_base();
        if (!fault)
            fault = choose_slabs();
        if (!fault)
            write(result);
        return fault;
    }

private:
    static constexpr uint32_t kLargestLoneTile = 256, kNarrowTile = 32;
    static constexpr uint32_t kWholeDepth = 64; /* of MX scales and of sparse indices */

    static uint32_t given(int32_t value, uint32_t otherwise = 0) {
        return value > 0 ? uint32_t(value) : otherwise;
    }
    static uint32_t size_of(const MatmulAxis &axis) { return given(axis.size, given(axis.whole)); }

    static bool is_on_chip(const MatmulOperand &operand) {
        return operand.position != matmul_tiling::TPosition::GM;
    }
    bool goes_to_ub() const {
        return is_on_chip(wishes_.c) && wishes_.c.position != matmul_tiling::TPosition::CO1;
    }
    bool needs_whole_depth() const { return wishes_.is_mx || wishes_.is_sparse; }

    void state_problem() {
        problem_.m = size_of(wishes_.m);
        problem_.n = size_of(wishes_.n);
        problem_.k =
            uint32_t(aic_mm_round_up(size_of(wishes_.k), needs_whole_depth() ? kWholeDepth : 1));
        problem_.batch = 1;
        problem_.input_bits = wishes_.a.bits;
        problem_.output_bits = wishes_.c.bits;
        problem_.trans_a = wishes_.a.is_transposed;
        problem_.trans_b = wishes_.b.is_transposed;
        problem_.bias = wishes_.has_bias;
        problem_.one_block_per_core = true;
        problem_.may_split_k = true;
    }

    static double chip_number(void *, const char *path) {
        const char prefix[] = "features.";
        if (std::strncmp(path, prefix, sizeof prefix - 1) == 0)
            return aclsimChipHas("features", path + sizeof prefix - 1);
        return aclsimChipNumber(path);
    }

    void read_chip() {
        auto limit = [](uint32_t &bytes, int32_t wish) {
            bytes = uint32_t(aic_mm_min(bytes, given(wish, bytes)));
        };
        chip_ = aic_matmul_read_chip(chip_number, nullptr, problem_.input_bits);
        chip_.l1 -= uint32_t(aic_mm_min(chip_.l1, aclsimChipNumber("reserved.l1_messages")));
        if (wishes_.is_mx) {
            limit(chip_.l0a, int32_t(aclsimChipNumber("buffers.l0a_scale")) * AIC_SCALE_RATIO);
            limit(chip_.l0b, int32_t(aclsimChipNumber("buffers.l0b_scale")) * AIC_SCALE_RATIO);
        }
        if (wishes_.is_sparse)
            limit(chip_.l0b, int32_t(aclsimChipNumber("buffers.l0b_index")) * AIC_INDEX_RATIO);
        limit(chip_.l1, wishes_.l1);
        limit(chip_.l0a, wishes_.l0a);
        limit(chip_.l0b, wishes_.l0b);
        limit(chip_.l0c, wishes_.l0c);
        limit(chip_.bias_table, wishes_.bias_table);
        /* MX scales and quantisation words pass through L1 too. */
        chip_.l1 -= wishes_.is_mx ? chip_.l1 / 8 : 0;
        chip_.l1 -= wishes_.has_quant_words
                        ? uint32_t(aic_mm_min(chip_.l1, AIC_MATMUL_MAX_BASE * sizeof(uint64_t)))
                        : 0;
    }

    /* ---- Blocks ---- */

    /* The block that cuts an axis into about `count`, or 0 if that is not allowed. */
    static uint32_t block_for(const MatmulAxis &axis, uint32_t count, uint32_t unit,
                              uint32_t smallest) {
        uint32_t size = size_of(axis);
        if (axis.block > 0)
            return uint32_t(aic_mm_min(axis.block, size));
        uint64_t block = aic_mm_max(aic_mm_parts(size, count),
                                    given(axis.least_block, axis.most_block > 0 ? 1 : smallest));
        block = aic_mm_min(aic_mm_round_up(block, given(axis.block_unit, given(axis.base, unit))),
                           size);
        return block <= given(axis.most_block, size) ? uint32_t(block) : 0;
    }

    /* A block's work, and what it reads. Many kernels handle no tail where the blocks could be
     * equal, and those that fetch tiles into UB often expect one column of them. */
    double cost_of(uint64_t m, uint64_t n) const {
        constexpr double reading = 64, penalty = 1.3;
        double cost = double(aic_mm_round_up(m, AIC_MATMUL_FRACTAL)) *
                          double(aic_mm_round_up(n, AIC_MATMUL_FRACTAL)) +
                      reading * double(m + n);
        cost *= problem_.m % m || problem_.n % n ? penalty : 1;
        return cost *
               (goes_to_ub() && n > given(wishes_.n.base, kLargestLoneTile / 2) ? penalty : 1);
    }

    bool choose_blocks() {
        uint32_t cores = given(wishes_.cores, 1);
        bool is_fixed = wishes_.m.block > 0 && wishes_.n.block > 0;
        /* Offsets into scales and into operands on chip are seldom right for small blocks. */
        uint32_t smallest =
            wishes_.is_mx || is_on_chip(wishes_.a) || is_on_chip(wishes_.b) ? 128 : 32;
        double least = 0;
        for (uint32_t rows = cores; rows > 0; rows--) {
            for (uint32_t columns = cores / rows; columns > 0; columns--) {
                uint32_t m = block_for(wishes_.m, rows, aic_mm_unit_m(&problem_), smallest);
                uint32_t n = block_for(wishes_.n, columns, aic_mm_unit_n(&problem_), smallest);
                bool fits = m && n &&
                            (is_fixed ||
                             aic_mm_parts(problem_.m, m) * aic_mm_parts(problem_.n, n) <= cores);
                if (fits && (least == 0 || cost_of(m, n) < least)) {
                    least = cost_of(m, n);
                    tiling_.block_m = m;
                    tiling_.block_n = n;
                }
            }
        }
        return least > 0 && choose_depth(cores);
    }

    /* Cores that M and N leave idle share K. */
    bool choose_depth(uint32_t cores) {
        uint64_t plane =
            aic_mm_parts(problem_.m, tiling_.block_m) * aic_mm_parts(problem_.n, tiling_.block_n);
        uint32_t count = wishes_.may_split_k ? uint32_t(aic_mm_max(cores / plane, 1)) : 1;
        single_k_ = block_for(wishes_.k, count, kWholeDepth, kWholeDepth);
        if (!single_k_)
            return false;
        tiling_.block_k = single_k_ == size_of(wishes_.k) ? problem_.k : single_k_;
        chip_.cores = uint32_t(plane * aic_mm_parts(problem_.k, tiling_.block_k));
        return true;
    }

    /* ---- Tiles ---- */

    /* A block that can be one tile is one. A kernel that takes tiles into UB has room for two. */
    const char *choose_base() {
        aic_matmul_tiling fixed = tiling_;
        fixed.base_m = given(wishes_.m.base);
        fixed.base_n = given(wishes_.n.base);
        fixed.base_k = given(wishes_.k.base, needs_whole_depth() ? kWholeDepth : 0);
        aic_matmul_chip chip = chip_;
        uint32_t ub = uint32_t(aclsimChipNumber("buffers.ub") - aclsimChipNumber("reserved.ub"));
        if (goes_to_ub() && !(fixed.base_m && fixed.base_n))
            chip.l0c = uint32_t(aic_mm_min(chip.l0c, given(wishes_.ub, ub) / 2));

        aic_matmul_tiling tile = fixed;
        tile.base_m = given(wishes_.m.base,
                            uint32_t(aic_mm_round_up(tile.block_m, aic_mm_unit_m(&problem_))));
        tile.base_n = given(wishes_.n.base,
                            uint32_t(aic_mm_round_up(tile.block_n, aic_mm_unit_n(&problem_))));
        /* As the vendor's function does, it gives up height for deeper steps if it is narrow. */
        if (!fixed.base_m && tile.base_n <= kNarrowTile && tile.block_k > kLargestLoneTile / 2 &&
            tile.base_m <= kLargestLoneTile)
            tile.base_m = uint32_t(aic_mm_min(tile.base_m, kLargestLoneTile / 2));
        bool is_alone = aic_mm_max(tile.base_m, tile.base_n) <= kLargestLoneTile &&
                        !aic_matmul_complete(&chip, &problem_, &tile);
        if (!is_alone) {
            tile = fixed;
            if (const char *fault = aic_matmul_tile(&chip, &problem_, &tile))
                return fault;
        }
        tiling_.base_m = tile.base_m;
        tiling_.base_n = tile.base_n;
        tiling_.base_k = given(wishes_.k.base);
        return nullptr;
    }

    /* All of K stays in L1 if it fits twice. Otherwise the rules of thumb hold, which leave room
     * for a program to deepen one side. */
    const char *choose_slabs() {
        aic_matmul_tiling usual = tiling_;
        const char *fault = aic_matmul_complete(&chip_, &problem_, &usual);
        if (!fault && needs_whole_depth() && usual.base_k % kWholeDepth) {
            usual = tiling_;
            usual.base_k = kWholeDepth;
            fault = aic_matmul_complete(&chip_, &problem_, &usual);
        }
        if (fault)
            return fault;
        aic_matmul_tiling resident = usual;
        resident.step_ka = resident.step_kb = uint32_t(aic_mm_steps(&usual));
        resident.a_buffers = resident.b_buffers = 2;
        tiling_ = aic_matmul_complete(&chip_, &problem_, &resident) ? usual : resident;
        return nullptr;
    }

    void write(TCubeTiling &t) const {
        t = {};
        t.usedCoreNum = int32_t(aic_mm_min(chip_.cores, given(wishes_.cores, chip_.cores)));
        t.M = int32_t(given(wishes_.m.whole, problem_.m));
        t.N = int32_t(given(wishes_.n.whole, problem_.n));
        t.Ka = int32_t(given(wishes_.k.whole, size_of(wishes_.k)));
        t.Kb = int32_t(given(wishes_.whole_kb, t.Ka));
        t.singleCoreM = int32_t(tiling_.block_m);
        t.singleCoreN = int32_t(tiling_.block_n);
        t.singleCoreK = int32_t(single_k_);
        t.baseM = int32_t(tiling_.base_m);
        t.baseN = int32_t(tiling_.base_n);
        t.baseK = int32_t(tiling_.base_k);
        t.stepM = t.stepN = t.batchM = t.batchN = t.singleBatchM = t.singleBatchN = 1;
        t.stepKa = int32_t(tiling_.step_ka);
        t.stepKb = int32_t(tiling_.step_kb);
        t.depthA1 = int32_t(tiling_.step_ka * tiling_.a_buffers);
        t.depthB1 = int32_t(tiling_.step_kb * tiling_.b_buffers);
        t.dbL0A = t.dbL0B = int32_t(tiling_.l0_buffers);
        t.dbL0C = int32_t(tiling_.l0c_buffers);
        t.isBias = wishes_.has_bias;
        t.iterateOrder = wishes_.traverse == matmul_tiling::MatrixTraverse::FIRSTN;
        t.shareL1Size = int32_t(aic_matmul_l1_bytes(&problem_, &tiling_));
        t.shareL0CSize = t.baseM * t.baseN * t.dbL0C * int32_t(chip_.accumulator_bytes);
        t.mxTypePara = wishes_.is_mx ? 0x01010101 : 0;
    }

    MatmulWishes wishes_;
    aic_matmul_problem problem_ = {};
    aic_matmul_chip chip_ = {};
    aic_matmul_tiling tiling_ = {};
    uint32_t single_k_ = 0;
};

} // namespace aicsim

#endif
