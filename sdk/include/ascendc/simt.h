/* AscendC::Simt, the C++ names of the SIMT API. */
#ifndef AICSIM_ASCENDC_SIMT_H
#define AICSIM_ASCENDC_SIMT_H

#include "ascendc/core.h"
#include "simt/constants.h"
#include "simt/conversions.h"
#include "simt/math.h"
#include "simt/warps.h"

namespace AscendC::Simt {

using Dim3 = dim3;

template <auto function, typename... Arguments>
AIC_API void VF_CALL(Dim3 size, Arguments &&...arguments) {
    cce::async_invoke<function>(size, static_cast<Arguments &&>(arguments)...);
}

template <int32_t axis> AIC_API uint32_t aic_along(const dim3 &size) {
    static_assert(axis >= 0 && axis < 3, "the axis is 0, 1 or 2");
    return axis == 0 ? size.x : axis == 1 ? size.y : size.z;
}

/* `magic` and `shift` stand for the divisor. */
template <typename T>
AIC_API T UintDiv(T dividend, typename aic_undeduced<T>::type magic,
                  typename aic_undeduced<T>::type shift) {
    static_assert(sizeof(T) >= sizeof(uint32_t), "UintDiv takes 32 or 64 bits");
    if constexpr (sizeof(T) == sizeof(uint32_t))
        return (uint32_t(dividend) + aic_simt::__umulhi(dividend, magic)) >> shift;
    else
        return (uint64_t(dividend) + aic_simt::__umul64hi(dividend, magic)) >> shift;
}

enum class SatMode { SAT, NO_SAT };

template <typename To, typename From, RoundMode mode, SatMode saturation = SatMode::SAT>
AIC_API To Cast(From value) {
    return aic_simt::aic_convert < To, aic_rounding(mode), saturation == SatMode::SAT > (value);
}

/* clang-format off */
template <int32_t axis = 0> AIC_API uint32_t GetThreadIdx() { return aic_along<axis>(threadIdx); }
template <int32_t axis = 0> AIC_API uint32_t GetThreadNum() { return aic_along<axis>(aic_simt::blockDim); }
AIC_API uint32_t GetBlockIdx() { return aic_simt::blockIdx.x; }
AIC_API uint32_t GetBlockNum() { return aic_simt::gridDim.x; }
AIC_API int32_t GetWarpSize() { return AIC_WARP_THREADS; }
template <typename T> AIC_API T Min(T x, T y) { return x != x || y < x ? y : x; }
template <typename T> AIC_API T Max(T x, T y) { return x != x || y > x ? y : x; }
template <typename T> AIC_API T Abs(T x) { return x <= 0 ? 0 - x : x; }

#define AIC_ALIAS(name, call) \
    template <typename... A> AIC_API auto name(A... arguments) { return call(arguments...); }
#define AIC_TYPED_ALIAS(name, call) \
    template <typename T = void, typename P, typename... A> AIC_API auto name(P *address, A... arguments) { return call(address, arguments...); }
#define AIC_OF_FLOAT(name, call) \
    template <typename T, typename... A> AIC_API T name(T x, A... others) { return T(call(float(x), float(others)...)); }
AIC_ALIAS(ThreadBarrier, aic_simt::asc_syncthreads) AIC_ALIAS(ThreadFence, aic_simt::asc_threadfence)
AIC_ALIAS(AllSync, aic_simt::asc_all) AIC_ALIAS(AnySync, aic_simt::asc_any)
AIC_ALIAS(BallotSync, aic_simt::asc_ballot) AIC_ALIAS(ActiveMask, aic_simt::asc_activemask)
AIC_ALIAS(WarpShflSync, aic_simt::asc_shfl) AIC_ALIAS(WarpShflXorSync, aic_simt::asc_shfl_xor)
AIC_ALIAS(WarpShflUpSync, aic_simt::asc_shfl_up) AIC_ALIAS(WarpShflDownSync, aic_simt::asc_shfl_down)
AIC_ALIAS(WarpReduceAddSync, aic_simt::asc_reduce_add)
AIC_ALIAS(WarpReduceMaxSync, aic_simt::asc_reduce_max) AIC_ALIAS(WarpReduceMinSync, aic_simt::asc_reduce_min)
AIC_ALIAS(IsNan, aic_simt::isnan) AIC_ALIAS(IsInf, aic_simt::isinf) AIC_ALIAS(IsFinite, aic_simt::isfinite)
AIC_TYPED_ALIAS(AtomicAdd, ::atomicAdd) AIC_TYPED_ALIAS(AtomicSub, ::atomicSub)
AIC_TYPED_ALIAS(AtomicMax, ::atomicMax) AIC_TYPED_ALIAS(AtomicMin, ::atomicMin)
AIC_TYPED_ALIAS(AtomicExch, ::atomicExch) AIC_TYPED_ALIAS(AtomicCas, ::atomicCAS)
AIC_TYPED_ALIAS(AtomicAnd, ::atomicAnd) AIC_TYPED_ALIAS(AtomicOr, ::atomicOr) AIC_TYPED_ALIAS(AtomicXor, ::atomicXOr)
AIC_TYPED_ALIAS(AtomicInc, ::atomicInc) AIC_TYPED_ALIAS(AtomicDec, ::atomicDec)
AIC_OF_FLOAT(Sin, aic_math::sinf) AIC_OF_FLOAT(Cos, aic_math::cosf) AIC_OF_FLOAT(Tan, aic_math::tanf)
AIC_OF_FLOAT(Exp, aic_math::expf) AIC_OF_FLOAT(Log, aic_math::logf) AIC_OF_FLOAT(Pow, aic_math::powf)
AIC_OF_FLOAT(Tanh, aic_math::tanhf) AIC_OF_FLOAT(Erf, aic_math::erff) AIC_OF_FLOAT(Rsqrt, aic_math::rsqrtf)
AIC_OF_FLOAT(Sqrt, __builtin_sqrtf) AIC_OF_FLOAT(Floor, __builtin_floorf) AIC_OF_FLOAT(Ceil, __builtin_ceilf)
AIC_OF_FLOAT(Rint, __builtin_rintf) AIC_OF_FLOAT(Round, __builtin_roundf) AIC_OF_FLOAT(Trunc, __builtin_truncf)
AIC_OF_FLOAT(Fma, __builtin_fmaf)
/* clang-format on */

#undef AIC_OF_FLOAT
#undef AIC_TYPED_ALIAS
#undef AIC_ALIAS

} // namespace AscendC::Simt

#endif
