/* Computes one tile at a time: slabs come into L1, steps of them into L0, and their sum into L0C.
 */
#ifndef AICSIM_ASCENDC_MATMUL_MULTIPLIER_H
#define AICSIM_ASCENDC_MATMUL_MULTIPLIER_H

#include "ascendc/matmul/rules.h"
#include "ascendc/matmul/store.h"

namespace aicsim::mm {

template <class Spec> class Multiplier {
    template <Side side> using Factor = FactorSource<Spec, side>;
    template <Side side> using Scales = ScaleSource<Spec, side>;

public:
    AIC_API Multiplier() {}

    /* Lays out L1 for new inputs, of which those that `keeps` names are as before. */
    __aicore__ void begin_pass(const Request &request, bool keeps_a, bool keeps_b) {
        if (lay_out_l1(request))
            keeps_a = keeps_b = false;
        if (!keeps_a)
            begin_side<kLeft>(request, a_, a_scales_);
        if (!keeps_b)
            begin_side<kRight>(request, b_, b_scales_);
        if (has_bias(request))
            bias_.begin_pass(request, 1);
        check_steps<kLeft>(request);
        check_steps<kRight>(request);
        bool doubles_a = lay_out_l0<kLeft>(request), doubles_b = lay_out_l0<kRight>(request);
        doubles_l0_ = request.plan.doubles_l0 && doubles_a && doubles_b;
    }

    constexpr bool has_l1(const CubeCore &core) const { return core.l1_user == this; }
    constexpr uint32_t words_room() const { return words_room_; }

    /* What Mmad is given for a side of a tile. A transposed one has whole squares in L0, and
     * with one row the cube would read A as a plain vector. */
    template <Side side>
    static constexpr uint32_t side_in_l0(const Request &request, uint32_t lines) {
        const Matrix &matrix = request.problem.factors[side];
        uint32_t whole = Factor<side>::padded_lines(matrix, lines);
        return whole > padded(lines, kSide) ? whole : side == kLeft ? greater(lines, 2) : lines;
    }

    /* Copies are issued as the steps need them, and run ahead as far as the queues let them. */
    __aicore__ void multiply(const Request &request, const Tile &tile, const Sums &sums) {
        const Plan &plan = request.plan;
        uint32_t k = request.problem.k;
        uint32_t k_end =
            Spec::kConfig.isPartialOutput ? lesser((tile.step + 1) * plan.base_k, k) : k;
        Step step = {
            .parts = {{tile.at[kLeft] * plan.base[kLeft], extent_of(request, tile, kLeft)},
                      {tile.at[kRight] * plan.base[kRight], extent_of(request, tile, kRight)}},
            .number = tile.step,
            .start = request.accumulates                   ? AIC_FROM_L0C
                     : has_bias(request) && tile.step == 0 ? AIC_FROM_BIAS
                                                           : AIC_FROM_ZERO};
        for (uint32_t at = tile.step * plan.base_k; at < k_end; at += plan.base_k) {
            step.parts[kLeft].k_start = step.parts[kRight].k_start = at;
            step.parts[kLeft].k = step.parts[kRight].k = lesser(plan.base_k, k - at);
            step.is_last = at + plan.base_k >= k_end;
            open_slabs(request, tile, step);
            load_step(request, step);
            add_product(request, step, sums);
            close_slabs(step);
            step.number++;
            step.start = AIC_FROM_L0C;
        }
    }

private:
    static constexpr uint32_t kSlots = Spec::kLoadsSlabs ? 4 : 128;
    static constexpr uint32_t kLongestSide = UINT8_MAX * kSide, kTallestSlab = INT16_MAX;
    /* The hardware orders accumulations only into a tile of this many fractals. */
    static constexpr uint32_t kOrderedFractals = 10;

    struct Step {
        Piece parts[2];
        uint32_t number;
        aic_mmad_start start;
        bool is_last;
        uint32_t half; /* of L0A and L0B */
    };

    static constexpr bool has_bias(const Request &request) {
        return Spec::kConfig.enableSetBias && request.problem.bias.place != Place::kNowhere;
    }

    /* ---- Setting up ---- */

    /* Returns whether a step fits in each half of L0A or L0B, and its scales or indices in theirs.
     * A tile that the product does not fill needs no room for the rest. */
    template <Side side> AIC_API bool lay_out_l0(const Request &request) {
        const Problem &problem = request.problem;
        uint32_t bytes = Factor<side>::tile_bytes(
            problem.factors[side], lesser(request.plan.base[side], problem.lines[side]),
            lesser(request.plan.base_k, problem.k));
        uint32_t whole = capacity_of(side == kLeft ? Hardware::L0A : Hardware::L0B);
        require_room(side == kLeft ? "L0A" : "L0B", bytes, whole);
        if constexpr (Spec::kConstants.dbL0A < 0) /* a constant tiling doubles only if it can */
            rules::check<DoubleBuffered, true>(
                side, request.plan.doubles_l0 && problem.k > request.plan.base_k, bytes, whole);
        second_half_[side] = half_of(whole);
        if constexpr (Spec::kIsMx || kIsSparse<typename Factor<side>::Type>) {
            constexpr uint32_t ratio = Spec::kIsMx ? AIC_SCALE_RATIO : AIC_INDEX_RATIO;
            uint32_t beside = uint32_t(aic_get_spr(!Spec::kIsMx    ? AIC_SPR_IDX_BYTES
                                                   : side == kLeft ? AIC_SPR_MXA_BYTES
                                                                   : AIC_SPR_MXB_BYTES));
            if (second_half_[side] + bytes > beside * ratio)
                return false;
        }
        return bytes <= second_half_[side];
    }

    template <Side side, typename Slabs>
    AIC_API static Room shape(const Request &request, Slabs &slabs) {
        const Plan &plan = request.plan;
        uint32_t tiles = Spec::kLoadsSlabs ? plan.step[side] : 1;
        uint32_t steps = Spec::kLoadsSlabs ? plan.step_k[side] : 1;
        return slabs.shape(request, request.problem.factors[side], tiles, steps,
                           plan.depth[side] / (tiles * steps));
    }

    template <Side side, typename Slabs>
    AIC_API static Room shape_scales(const Request &request, Slabs &slabs) {
        const Plan &plan = request.plan;
        if constexpr (!Spec::kIsMx) {
            return {};
        } else {
            uint32_t tiles = Spec::kLoadsSlabs ? plan.step[side] : 1;
            uint32_t steps = Spec::kLoadsSlabs ? plan.step_k[side] * plan.scale_factor[side] : 1;
            steps = lesser(steps, parts(request.problem.k, plan.base_k));
            return slabs.shape(request, request.problem.extras[side], tiles, steps, 2);
        }
    }

    /* The slabs lie at the end of L1, and the kernel's own buffers at its start. Returns whether
     * they have moved. */
    AIC_API bool lay_out_l1(const Request &request) {
        Room a = shape<kLeft>(request, a_), b = shape<kRight>(request, b_);
        Room a_scales = shape_scales<kLeft>(request, a_scales_),
             b_scales = shape_scales<kRight>(request, b_scales_);
        Room bias = has_bias(request)
                        ? bias_.shape(request, request.problem.bias, 1,
                                      parts(request.problem.k, request.plan.base_k), 1)
                        : bias_.cache.room();
        uint32_t words = TileStore<Spec>::words_bytes(request), end = capacity_of(Hardware::L1);
        uint64_t needed =
            a.bytes() + b.bytes() + a_scales.bytes() + b_scales.bytes() + bias.bytes() + words;
        if (needed + request.l1_taken > end)
            AIC_FAIL(CAPACITY,
                     "the Matmul tiling needs %u bytes of L1, which has %u, and the kernel has "
                     "allocated %u",
                     needed, end, request.l1_taken);
        CubeCore &core = CubeCore::get();
        if (has_l1(core) && needed == l1_bytes_ &&
            !(a != a_.cache.room() || b != b_.cache.room() || bias != bias_.cache.room() ||
              a_scales != a_scales_.cache.room() || b_scales != b_scales_.cache.room()))
            return false;
        if (core.l1_user)
            core.vacate_l1();
        core.l1_user = this;
        l1_bytes_ = uint32_t(needed);
        a_.cache.place(a, end);
        b_.cache.place(b, end);
        a_scales_.cache.place(a_scales, end);
        b_scales_.cache.place(b_scales, end);
        bias_.cache.place(bias, end);
        words_room_ = end - words;
        return true;
    }

    template <Side side, typename Slabs, typename ScaleSlabs>
    AIC_API static void begin_side(const Request &request, Slabs &slabs, ScaleSlabs &scales) {
        bool is_grouped = !Spec::kLoadsSlabs && request.plan.moves_across == (side == kLeft);
        slabs.begin_pass(request, is_grouped ? request.plan.step[side] : 1);
        if constexpr (Spec::kIsMx)
            scales.begin_pass(request, 1);
    }

    /* A step must start on a fractal, unless it is a slab of its own. */
    template <Side side> AIC_API static void check_steps(const Request &request) {
        const Plan &plan = request.plan;
        const Matrix &matrix = request.problem.factors[side];
        if (matrix.place == Place::kNowhere)
            AIC_FAIL(ILLEGAL, "a Matmul iterates before SetTensor%s was called",
                     side == kLeft ? "A" : "B");
        if (greater(plan.base[side], plan.base_k) > kLongestSide)
            AIC_FAIL(ILLEGAL,
                     "a Matmul's base tile has a side of %u, and one load moves at most %u",
                     greater(plan.base[side], plan.base_k), kLongestSide);
        uint32_t base = matrix.has_k_rows ? plan.base[side] : plan.base_k;
        uint32_t whole = matrix.has_k_rows ? request.problem.lines[side] : request.problem.k;
        uint32_t in_slab = !Spec::kLoadsSlabs  ? 1
                           : matrix.has_k_rows ? plan.step[side]
                                               : plan.step_k[side];
        uint32_t rows =
            !Spec::kLoadsSlabs ? 0
            : matrix.has_k_rows
                ? lesser(plan.step_k[side] * plan.base_k, request.problem.k)
                : lesser(plan.step[side] * plan.base[side], request.problem.lines[side]);
        if (rows > kTallestSlab)
            AIC_FAIL(ILLEGAL, "a Matmul's slab has %u rows, and one copy moves at most %u", rows,
                     kTallestSlab);
        bool is_cut = in_slab > 1 || matrix.place == Place::kL1 ||
                      Factor<side>::Type::format == CubeFormat::NZ;
        if (is_cut && base < whole && base % Factor<side>::kColumns)
            AIC_FAIL(ALIGNMENT,
                     "a Matmul's base tile has rows of %u elements, which must be a multiple of %u",
                     base, Factor<side>::kColumns);
    }

    /* ---- A step ---- */

    template <typename Visit> AIC_API void for_each_stream(Visit visit) {
        visit(a_, kLeft);
        visit(b_, kRight);
        if constexpr (Spec::kIsMx) {
            visit(a_scales_, kLeft);
            visit(b_scales_, kRight);
        }
    }

    /* MTE1 waits once, for all the copies of the step. */
    AIC_API void open_slabs(const Request &request, const Tile &tile, const Step &step) {
        bool has_copied = step.start == AIC_FROM_BIAS && bias_.open(request, tile.at[kRight], 0);
        for_each_stream([&](auto &slabs, Side side) {
            has_copied |= slabs.open(request, tile.at[side], step.number);
        });
        if (has_copied)
            order_pipes(HardEvent::MTE2_MTE1);
    }

    template <Side side, typename Slabs, typename ScaleSlabs>
    AIC_API void load_side(const Problem &problem, const Step &step, Slabs &slabs,
                           ScaleSlabs &scales) {
        Piece part = step.parts[side];
        uint32_t dst = step.half * second_half_[side];
        part.k = Spec::kIsMx ? padded(part.k, kMxDepth) : part.k;
        Factor<side>::load(problem.factors[side], dst, slabs.address(problem.factors[side]),
                           slabs.piece, part);
        if constexpr (Spec::kIsMx)
            Scales<side>::load(problem.extras[side], dst, scales.address(problem.extras[side]),
                               scales.piece, part);
    }

    AIC_API void load_step(const Request &request, Step &step) {
        CubeCore &core = CubeCore::get();
        Ticket freed = 0;
        step.half = core.l0.take(!doubles_l0_, freed);
        core.l0_freed.await(freed);
        load_side<kLeft>(request.problem, step, a_, a_scales_);
        load_side<kRight>(request.problem, step, b_, b_scales_);
        if (step.start == AIC_FROM_BIAS) {
            core.l0_freed.await(core.bias_table_freed);
            BiasSource<Spec>::load(0, bias_.address(request.problem.bias), bias_.piece,
                                   step.parts[kRight]);
        }
        order_pipes(HardEvent::MTE1_M);
    }

    AIC_API void add_product(const Request &request, const Step &step, const Sums &sums) {
        if (step.start == AIC_FROM_L0C &&
            parts(sums.rows, kSide) * parts(sums.columns, kSide) < kOrderedFractals)
            asc_sync_pipe(PIPE_M);
        uint32_t k = step.parts[kLeft].k;
        aic_mmad mmad = {.c = sums.address,
                         .a = step.half * second_half_[kLeft],
                         .b = step.half * second_half_[kRight],
                         .m = uint16_t(sums.rows),
                         .k = uint16_t(Spec::kIsMx ? padded(k, kMxDepth) : k),
                         .n = uint16_t(sums.columns),
                         .c_type = AIC_TYPE_OF(typename Spec::Sum),
                         .start = uint8_t(step.start),
                         .unit_flag = uint8_t(!sums.has_unit_flag ? 0
                                              : step.is_last      ? kFlipUnitFlag
                                                                  : kKeepUnitFlag),
                         .align_k = request.problem.factors[kLeft].has_k_rows};
        constexpr aic_type left = AIC_TYPE_OF(typename Spec::A::T),
                           right = AIC_TYPE_OF(typename Spec::B::T);
        if constexpr (Spec::kIsMx)
            AIC_CUBE_ISSUE(mmad_mx, left, right, mmad);
        else if constexpr (kIsSparse<typename Spec::B>)
            AIC_CUBE_ISSUE(mmad_sparse, left, right, mmad);
        else
            AIC_CUBE_ISSUE(mmad, left, right, mmad);

        CubeCore &core = CubeCore::get();
        Ticket freed = core.l0_freed.mark();
        core.l0.give_back(step.half, !doubles_l0_, freed);
        if (step.start == AIC_FROM_BIAS)
            core.bias_table_freed = freed;
    }

    AIC_API void close_slabs(const Step &step) {
        uint32_t k_next =
            step.is_last ? UINT32_MAX : step.parts[kLeft].k_start + step.parts[kLeft].k;
        Ticket freed = 0;
        for_each_stream([&](auto &slabs, Side) { slabs.close(k_next, freed); });
        if (step.start == AIC_FROM_BIAS)
            bias_.close(UINT32_MAX, freed);
    }

    Stream<Factor<kLeft>, kSlots> a_;
    Stream<Factor<kRight>, kSlots> b_;
    Stream<Scales<kLeft>, 2> a_scales_;
    Stream<Scales<kRight>, 2> b_scales_;
    Stream<BiasSource<Spec>, 1> bias_;
    uint32_t l1_bytes_ = 0, words_room_ = 0;
    uint32_t second_half_[2] = {}; /* of L0A and L0B */
    bool doubles_l0_ = false;
};

} // namespace aicsim::mm

#endif
