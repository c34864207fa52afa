/* The calls that describe a product, and how they become a request. */
#ifndef AICSIM_ASCENDC_MATMUL_INPUTS_H
#define AICSIM_ASCENDC_MATMUL_INPUTS_H

#include "ascendc/matmul/rules.h"

namespace aicsim::mm {

template <typename T> AIC_API Matrix matrix_at(const GlobalTensor<T> &tensor) {
    return {.address = AIC_GLOBAL(tensor.GetPhyAddr()),
            .place = Place::kGm,
            .l2 = tensor.GetL2Policy()};
}

template <typename T> AIC_API Matrix matrix_at(const LocalTensor<T> &tensor) {
    return {.address = tensor.GetPhyAddr(), .place = is_in_ub(tensor) ? Place::kUb : Place::kL1};
}

/* A batch's axes in the tiling. D is the length of a row. */
struct BatchAxes {
    uint32_t b, s, n, g, d;
};

/* What an object takes from its tiling. */
struct alignas(8) Tiled {
    Plan plan;
    uint32_t lines[2], k, whole_lines[2], whole_k[2], batches[2];
    BatchAxes axes[3];
};

template <class Spec> class Inputs {
    using A = typename Spec::A::T;
    using B = typename Spec::B::T;

public:
    AIC_API Inputs() {}

    /* What the config fixes comes first. With no tiling, it must fix the base and the shape. */
    __aicore__ void Init(const TCubeTiling *tiling, AscendC::TPipe * = nullptr) {
        if constexpr (Spec::kPolicy == Policy::kOwnModules)
            AIC_FAIL(
                ILLEGAL,
                "a Matmul policy with modules of its own, such as CopyCubeInA, is not supported");
        constexpr MatmulConfig config = Spec::kConfig;
        AIC_IGNORED("doMTE2Preload", config.doMTE2Preload != 0);
        AIC_IGNORED("ScheduleType::OUTER_PRODUCT",
                    config.scheduleType == ScheduleType::OUTER_PRODUCT);
        AIC_IGNORED("enableKdimReorderLoad", config.enableKdimReorderLoad);
        AIC_IGNORED("enableDoubleCache", config.enableDoubleCache);
        AIC_IGNORED("enableL1BankConflictOptimise", config.enableL1BankConflictOptimise);
        if (tiling)
            read_tiling(*tiling);
        else
            read_tiling(TCubeTiling());
        lacks_bias_ = tiling && !choose(Spec::kConstants.isBias, tiling->isBias, 0);
        restart();
    }

    AIC_API void SetOrgShape(int m, int n, int k) { SetOrgShape(m, n, k, k); }
    AIC_API void SetOrgShape(int m, int n, int ka, int kb, int resultColumns = 0) {
        whole_lines_[kLeft] = m;
        whole_lines_[kRight] = n;
        whole_k_[kLeft] = ka;
        whole_k_[kRight] = kb;
        result_columns_ = resultColumns;
    }

    AIC_API void SetSingleShape(int m, int n, int k) { SetTail(m, n, k); }
    AIC_API void SetTail(int m = -1, int n = -1, int k = -1) {
        lines_[kLeft] = m < 0 ? lines_[kLeft] : m;
        lines_[kRight] = n < 0 ? lines_[kRight] : n;
        k_ = k < 0 ? k_ : k;
        restart();
    }

    AIC_API void SetTensorA(const GlobalTensor<A> &a, bool isTransposed = false) {
        set_factor<kLeft>(matrix_at(a), isTransposed);
    }
    AIC_API void SetTensorA(const LocalTensor<A> &a, bool isTransposed = false) {
        set_factor<kLeft>(matrix_at(a), isTransposed);
    }
    AIC_API void SetTensorA(A value) { set_factor<kLeft>(constant(value), false); }
    AIC_API void SetTensorB(const GlobalTensor<B> &b, bool isTransposed = false) {
        set_factor<kRight>(matrix_at(b), isTransposed);
    }
    AIC_API void SetTensorB(const LocalTensor<B> &b, bool isTransposed = false) {
        set_factor<kRight>(matrix_at(b), isTransposed);
    }
    AIC_API void SetTensorB(B value) { set_factor<kRight>(constant(value), true); }

    template <typename Tensor>
    AIC_API void SetTensorScaleA(const Tensor &scales, bool isTransposed = false) {
        set(extras_[kLeft], matrix_at(scales), isTransposed);
    }
    template <typename Tensor>
    AIC_API void SetTensorScaleB(const Tensor &scales, bool isTransposed = true) {
        set(extras_[kRight], matrix_at(scales), !isTransposed);
    }
    AIC_API void SetSparseIndex(const GlobalTensor<uint8_t> &indices) {
        set(extras_[kRight], matrix_at(indices), false);
    }

    AIC_API void SetBias(const GlobalTensor<typename Spec::Bias::T> &bias) {
        set(bias_, matrix_at(bias), false);
    }
    AIC_API void SetBias(const LocalTensor<typename Spec::Bias::T> &bias) {
        set(bias_, matrix_at(bias), false);
    }
    AIC_API void DisableBias() { bias_.place = request_.problem.bias.place = Place::kNowhere; }
    AIC_API void ClearBias() { DisableBias(); }

    AIC_API void SetQuantScalar(uint64_t word) {
        set_quantisation({.address = word}, Scaling::kTile);
    }
    template <typename Tensor> AIC_API void SetQuantVector(const Tensor &words) {
        set_quantisation(matrix_at(words), Scaling::kColumn);
    }

    template <typename... Factors> AIC_API void SetAntiQuantScalar(Factors...) {
        AIC_UNSUPPORTED("SetAntiQuantScalar");
    }
    template <typename... Factors> AIC_API void SetAntiQuantVector(Factors...) {
        AIC_UNSUPPORTED("SetAntiQuantVector");
    }

    AIC_API void SetHF32(bool isOn = false, int32_t tiesAway = 0) {
        request_.problem.rounding = !isOn      ? Rounding::kFull
                                    : tiesAway ? Rounding::kHf32Away
                                               : Rounding::kHf32Even;
    }

    AIC_API void SetUserDefInfo(uint64_t info) { request_.problem.user_info = info; }
    template <typename T> AIC_API void SetSelfDefineData(const T &data) {
        uint64_t *words = request_.problem.user_data;
        static_assert(sizeof data <= sizeof request_.problem.user_data,
                      "SetSelfDefineData takes at most 32 bytes");
        if constexpr (std::is_class_v<T>)
            __builtin_memcpy(words, &data, sizeof data);
        else
            words[0] = uint64_t(data);
    }

    AIC_API void SetBatchNum(int32_t ofA, int32_t ofB) {
        batches_[kLeft] = ofA;
        batches_[kRight] = ofB;
    }

    template <typename T> AIC_API void SetWorkspace(const GlobalTensor<T> &gm, int = 0) {
        workspace_ = AIC_GLOBAL(gm.GetPhyAddr());
    }
    template <typename T> AIC_API void SetWorkspace(const __gm__ T *gm, int) {
        workspace_ = AIC_GLOBAL(gm);
    }
    AIC_API void SetLocalWorkspace(const LocalTensor<uint8_t> &) {}

    AIC_API void SetSubBlockIdx(uint8_t index) { sub_block_ = index; }
    AIC_API uint8_t GetSubBlockIdx() const { return sub_block_; }

protected:
    template <Side side>
    using TypeOf = std::conditional_t<side == kLeft, typename Spec::A, typename Spec::B>;

    AIC_API void restart() { has_started_ = false; }

    constexpr bool has_plan() const {
        const Plan &plan = request_.plan;
        return plan.base[kLeft] && plan.base[kRight] && plan.base_k;
    }

    AIC_API Tiled tiled() const {
        return {request_.plan,
                {lines_[kLeft], lines_[kRight]},
                k_,
                {whole_lines_[kLeft], whole_lines_[kRight]},
                {whole_k_[kLeft], whole_k_[kRight]},
                {batches_[kLeft], batches_[kRight]},
                {axes_[0], axes_[1], axes_[2]}};
    }

    AIC_API void adopt(const Tiled &t) {
        request_.plan = t.plan;
        SetTail(t.lines[kLeft], t.lines[kRight], t.k);
        SetOrgShape(t.whole_lines[kLeft], t.whole_lines[kRight], t.whole_k[kLeft],
                    t.whole_k[kRight]);
        __builtin_memcpy(batches_, t.batches, sizeof batches_);
        __builtin_memcpy(axes_, t.axes, sizeof axes_);
    }

    /* Fills in the request's problem. A matrix in UB is still there. */
    __aicore__ void describe() {
        if (!has_plan())
            AIC_FAIL(ILLEGAL, "a Matmul has no tiling, or one whose baseM, baseN or baseK is 0");
        Problem &problem = request_.problem;
        problem.k = k_;
        describe_side<kLeft>();
        describe_side<kRight>();
        problem.bias = bias_;
        problem.quant = quant_;
        request_.pass++;
        if constexpr (Spec::kConfig.enableSetBias)
            rules::check<BiasInTiling, true>(lacks_bias_ && bias_.place != Place::kNowhere);
        check_tiling<Spec>(request_);
    }

    /* The pitch and the bytes of a factor that has just the shape of the product. */
    template <Side side> constexpr uint32_t own_pitch(const Matrix &matrix) const {
        uint32_t pitch = pitch_of<side>(matrix, lines_[side], k_);
        bool has_whole_blocks = AIC_NZ_CUBE && matrix.place == Place::kUb && !kIsNz<side>;
        return has_whole_blocks ? padded(pitch, kBlockColumns<side>) : pitch;
    }

    template <Side side> constexpr uint64_t own_bytes(const Matrix &matrix) const {
        uint32_t rows = matrix.has_k_rows ? k_ : lines_[side],
                 columns = matrix.has_k_rows ? lines_[side] : k_;
        uint64_t others = kIsNz<side> ? padded(columns, kBlockColumns<side>) : rows;
        return bytes_of<typename TypeOf<side>::T>(others * own_pitch<side>(matrix));
    }

    template <Side side> constexpr uint64_t scale_bytes(const Matrix &scales) const {
        uint32_t others = TypeOf<side>::scaleFormat == CubeFormat::NZ ? padded(lines_[side], kSide)
                          : scales.has_k_rows                         ? parts(k_, kMxDepth)
                                                                      : lines_[side];
        return 2 * others * scales.pitch;
    }

    LongRequest request_ = {};
    BatchAxes axes_[3] = {}; /* of A, B and C */
    uint32_t lines_[2] = {}, k_ = 0;
    uint32_t whole_lines_[2] = {}, whole_k_[2] = {}, result_columns_ = 0;
    uint32_t batches_[2] = {1, 1};
    uint64_t workspace_ = 0;
    uint8_t sub_block_ = 0;
    bool has_started_ = false;

private:
    template <Side side> static constexpr bool kIsNz = TypeOf<side>::format == CubeFormat::NZ;
    template <Side side>
    static constexpr uint32_t kBlockColumns =
        elements_in<typename TypeOf<side>::T>(uint32_t(AIC_BLOCK_BYTES));

    template <typename T> AIC_API static Matrix constant(T value) {
        return {.address = aic_pattern_of(&value, sizeof value), .place = Place::kConstant};
    }

    AIC_API void set(Matrix &matrix, const Matrix &value, bool has_k_rows) {
        matrix = value;
        matrix.has_k_rows = has_k_rows;
        restart();
    }

    template <Side side> AIC_API void set_factor(const Matrix &matrix, bool is_transposed) {
        if constexpr (!TypeOf<side>::isTrans && sizeof(A) != 2) /* it works for 16-bit types */
            rules::check<DeclaredTransposed, true>(side, is_transposed &&
                                                             matrix.place != Place::kConstant);
        is_transposed ^= TypeOf<side>::format == CubeFormat::COLUMN_MAJOR;
        set(factors_[side], matrix, is_transposed == (side == kLeft));
    }

    AIC_API void set_quantisation(const Matrix &words, Scaling scaling) {
        request_.problem.scaling = scaling;
        set(quant_, words, false);
    }

    static constexpr uint32_t choose(int32_t constant, int32_t given, uint32_t least = 1) {
        return constant >= 0 ? greater(constant, least) : given > 0 ? given : least;
    }

    AIC_API void read_tiling(const TCubeTiling &t) {
        constexpr MatmulApiStaticTiling c = Spec::kConstants;
        uint32_t factors = choose(c.mxTypePara, t.mxTypePara);
        request_.plan = {
            .base = {uint16_t(choose(c.baseM, t.baseM, 0)), uint16_t(choose(c.baseN, t.baseN, 0))},
            .base_k = uint16_t(choose(c.baseK, t.baseK, 0)),
            .depth = {uint16_t(choose(c.depthA1, t.depthA1)),
                      uint16_t(choose(c.depthB1, t.depthB1))},
            .step = {uint16_t(choose(c.stepM, t.stepM)), uint16_t(choose(c.stepN, t.stepN))},
            .step_k = {uint16_t(choose(c.stepKa, t.stepKa)), uint16_t(choose(c.stepKb, t.stepKb))},
            .scale_factor = {uint8_t(greater(factors & 0x7f, 1)),
                             uint8_t(greater(factors >> 8 & 0x7f, 1))},
            .moves_across = choose(c.iterateOrder, t.iterateOrder, 0) == 1,
            .doubles_l0 = choose(c.dbL0A, t.dbL0A, 0) != 1 && choose(c.dbL0B, t.dbL0B, 0) != 1,
            .doubles_l0c = choose(c.dbL0C, t.dbL0C) == 2};
        lines_[kLeft] = choose(c.singleCoreM, t.singleCoreM, 0);
        lines_[kRight] = choose(c.singleCoreN, t.singleCoreN, 0);
        k_ = choose(c.singleCoreK, t.singleCoreK, 0);
        auto whole = [](int32_t constant, int32_t given, uint32_t single) {
            return constant > 0 ? constant : given > 0 ? given : int32_t(single);
        };
        SetOrgShape(whole(c.M, t.M, lines_[kLeft]), whole(c.N, t.N, lines_[kRight]),
                    whole(c.Ka, t.Ka, k_), whole(c.Kb, t.Kb, k_));
        if constexpr (Spec::A::layout != LayoutMode::NONE || Spec::C::layout != LayoutMode::NONE) {
            __builtin_memcpy(axes_, &t.ALayoutInfoB, sizeof axes_);
            SetBatchNum(choose(c.BatchNum, t.BatchNum), choose(c.BatchNum, t.BatchNum));
        }
    }

    template <Side side>
    static constexpr uint32_t pitch_of(const Matrix &matrix, uint32_t lines, uint32_t k) {
        k = kIsSparse<TypeOf<side>> ? k / 2 : k;
        if (!kIsNz<side> && matrix.place != Place::kL1)
            return matrix.has_k_rows ? lines : k;
        /* In L1, the rows of a transposed matrix make whole squares. */
        bool has_squares = matrix.has_k_rows && matrix.place == Place::kL1;
        return padded(matrix.has_k_rows ? k : lines,
                      has_squares ? greater(kSide, kBlockColumns<side>) : kSide);
    }

    template <Side side> AIC_API void describe_side() {
        Problem &problem = request_.problem;
        Matrix &factor = problem.factors[side] = factors_[side];
        Matrix &extra = problem.extras[side] = extras_[side];
        problem.lines[side] = lines_[side];
        bool is_in_whole = factor.place == Place::kGm ||
                           (factor.place == Place::kL1 && AIC_NZ_CUBE && Spec::kLoadsSlabs);
        factor.pitch = is_in_whole ? pitch_of<side>(factor, whole_lines_[side], whole_k_[side])
                                   : own_pitch<side>(factor);
        if constexpr (kIsSparse<TypeOf<side>>) {
            extra.pitch = padded(whole_lines_[side], kSide);
        } else if constexpr (Spec::kIsMx) {
            if (extra.place == Place::kNowhere)
                AIC_FAIL(ILLEGAL, "an MX Matmul iterates before SetTensorScale%s was called",
                         side == kLeft ? "A" : "B");
            constexpr bool is_nz = TypeOf<side>::scaleFormat == CubeFormat::NZ;
            bool is_in_gm = extra.place == Place::kGm;
            extra.pitch = extra.has_k_rows && !is_nz
                              ? (is_in_gm ? whole_lines_ : lines_)[side]
                              : parts(is_in_gm ? whole_k_[side] : k_, kMxDepth);
            if (extra.place == Place::kUb && !is_nz)
                extra.pitch = padded(extra.pitch, AIC_BLOCK_BYTES / (extra.has_k_rows ? 1 : 2));
        }
    }

    Matrix factors_[2] = {}, extras_[2] = {}, bias_ = {}, quant_ = {};
    bool lacks_bias_ = false; /* in its tiling */
};

} // namespace aicsim::mm

#endif
