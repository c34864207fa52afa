/* Matrix products and their modes. */
#ifndef AICSIM_ASCENDC_CUBE_MMAD_H
#define AICSIM_ASCENDC_CUBE_MMAD_H

#include "ascendc/cube/common.h"

namespace AscendC {

struct MmadParams {
    constexpr MmadParams() {}
    constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t unit_flag,
                         bool from_bias, bool from_zero)
        : m(rows), n(columns), k(depth), unitFlag(unit_flag), cmatrixSource(from_bias),
          cmatrixInitVal(from_zero) {}
    constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool accumulates, int32_t,
                         bool, bool, bool)
        : m(rows), n(columns), k(depth), isBias(accumulates) {}

    uint16_t m = 0, n = 0, k = 0;
    uint8_t unitFlag = 0;
    bool cmatrixSource = false, cmatrixInitVal = true;
    bool isBias = false; /* the older way to accumulate */
    bool kDirectionAlign = false, disableGemv = false;
    /* The modelled chips ignore these. */
    int32_t fmOffset = 0;
    bool enSsparse = false, enWinogradA = false, enWinogradB = false;
};

enum class HF32Mode { DISABLE, ENABLE };
enum class HF32TransMode { NEAREST_EVEN, NEAREST_ZERO };

} // namespace AscendC

namespace aicsim {

/* A plain Mmad of these types uses the scales too. */
template <typename T>
constexpr bool kIsAlwaysScaled =
    AscendC::Std::is_one_of_v<T, mx_fp8_e4m3_t, mx_fp8_e5m2_t, fp4x2_e2m1_t, fp4x2_e1m2_t>;

template <aic_operation operation, typename C, typename A, typename B>
AIC_API void multiply(const LocalTensor<C> &c, const LocalTensor<A> &a, const LocalTensor<B> &b,
                      const AscendC::MmadParams &params, bool from_bias, uint64_t bias) {
    using AscendC::PrimT;
#define AIC_MULTIPLY(row)                                                                          \
    AIC_CUBE_ISSUE(row, AIC_TYPE_OF(PrimT<A>), AIC_TYPE_OF(PrimT<B>),                              \
                   .c = AIC_LOCAL(operand_in(Hardware::L0C, c, "Mmad's result")),                  \
                   .a = AIC_LOCAL(operand_in(Hardware::L0A, a, "Mmad's left matrix")),             \
                   .b = AIC_LOCAL(operand_in(Hardware::L0B, b, "Mmad's right matrix")),            \
                   .bias = uint32_t(bias), .m = params.m, .k = params.k, .n = params.n,            \
                   .c_type = AIC_TYPE_OF(PrimT<C>),                                                \
                   .start = aic_mmad_start_of(from_bias, params.cmatrixInitVal && !params.isBias), \
                   .unit_flag = params.unitFlag, .align_k = params.kDirectionAlign,                \
                   .no_gemv = params.disableGemv)
    constexpr bool is_scaled = operation == AIC_OP_mmad_mx || kIsAlwaysScaled<PrimT<A>>;
    if constexpr (is_scaled && kWidthOf<A> == 8)
        rules::check_limits<kScaledBytes, kHasCube>(a.GetPhyAddr(), b.GetPhyAddr());
    if constexpr (is_scaled)
        AIC_MULTIPLY(mmad_mx);
    else if constexpr (operation == AIC_OP_mmad_sparse)
        AIC_MULTIPLY(mmad_sparse);
    else
        AIC_MULTIPLY(mmad);
#undef AIC_MULTIPLY
}

} // namespace aicsim

namespace AscendC {

/* A bias that is not in the bias table is taken to be in L0C already. */
#define AIC_PRODUCT(name, row)                                                                   \
    template <typename T, typename U, typename S = U>                                            \
    AIC_API void name(const LocalTensor<T> &c, const LocalTensor<U> &a, const LocalTensor<S> &b, \
                      const MmadParams &params) {                                                \
        aicsim::multiply<AIC_OP_##row>(c, a, b, params, params.cmatrixSource, 0);                \
    }                                                                                            \
    template <typename T, typename U, typename S, typename V>                                    \
    AIC_API void name(const LocalTensor<T> &c, const LocalTensor<U> &a, const LocalTensor<S> &b, \
                      const LocalTensor<V> &bias, const MmadParams &params) {                    \
        aicsim::multiply<AIC_OP_##row>(                                                          \
            c, a, b, params, aicsim::hardware_of(bias) == Hardware::BIAS, bias.GetPhyAddr());    \
    }
AIC_PRODUCT(Mmad, mmad)
AIC_PRODUCT(MmadMx, mmad_mx)
AIC_PRODUCT(MmadWithSparse, mmad_sparse)
#undef AIC_PRODUCT

AIC_API void SetHF32Mode(bool on) {
    aic_set_cube_mode(AIC_CTRL_HF32, on);
}

AIC_API void SetHF32Mode(HF32Mode mode) {
    SetHF32Mode(mode == HF32Mode::ENABLE);
}

AIC_API void SetHF32TransMode(bool nearest_zero) {
    asc_enable_hf32_trans(nearest_zero);
}

AIC_API void SetHF32TransMode(HF32TransMode mode) {
    SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO);
}

AIC_API void SetMMLayoutTransform(bool row_major) {
    aic_set_cube_mode(AIC_CTRL_MMAD_ROW_MAJOR, row_major);
}

AIC_API void SetMMRowMajor() {
    SetMMLayoutTransform(true);
}

AIC_API void SetMMColumnMajor() {
    SetMMLayoutTransform(false);
}

AIC_ABSENT_CALL(Conv2D)
AIC_ABSENT_CALL(Gemm)

} // namespace AscendC

#endif
