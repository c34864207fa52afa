/* AscendC::Simt, the C++ names of the SIMT API. It follows the rest of Ascend C, which is ours or
 * the vendor's. */
#ifndef AICSIM_ASCENDC_SIMT_H
#define AICSIM_ASCENDC_SIMT_H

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
#define AIC_SIMT_MATH(name, call) AIC_OF_FLOAT(name, aic_simt::call##f)
#define AIC_SIMT_BUILTIN(name, call) AIC_OF_FLOAT(name, __builtin_##call##f)
AIC_ALIAS(ThreadBarrier, aic_simt::asc_syncthreads) AIC_ALIAS(ThreadFence, aic_simt::asc_threadfence)
AIC_ALIAS(WarpAllSync, aic_simt::asc_all) AIC_ALIAS(WarpAnySync, aic_simt::asc_any)
AIC_ALIAS(WarpBallotSync, aic_simt::asc_ballot) AIC_ALIAS(WarpActiveMask, aic_simt::asc_activemask)
AIC_API int32_t Uni(int32_t predicate) { return WarpAllSync(predicate) || !WarpAnySync(predicate); }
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
AIC_SIMT_MATH(Sin, sin) AIC_SIMT_MATH(Cos, cos) AIC_SIMT_MATH(Tan, tan) AIC_SIMT_MATH(Sinpi, sinpi)
AIC_SIMT_MATH(Cospi, cospi) AIC_SIMT_MATH(Tanpi, tanpi) AIC_SIMT_MATH(Asin, asin) AIC_SIMT_MATH(Acos, acos)
AIC_SIMT_MATH(Atan, atan) AIC_SIMT_MATH(Atan2, atan2) AIC_SIMT_MATH(Sinh, sinh) AIC_SIMT_MATH(Cosh, cosh)
AIC_SIMT_MATH(Tanh, tanh) AIC_SIMT_MATH(Asinh, asinh) AIC_SIMT_MATH(Acosh, acosh) AIC_SIMT_MATH(Atanh, atanh)
AIC_SIMT_MATH(Exp, exp) AIC_SIMT_MATH(Exp2, exp2) AIC_SIMT_MATH(Exp10, exp10) AIC_SIMT_MATH(Expm1, expm1)
AIC_SIMT_MATH(Log, log) AIC_SIMT_MATH(Log2, log2) AIC_SIMT_MATH(Log10, log10) AIC_SIMT_MATH(Log1p, log1p)
AIC_SIMT_MATH(Logb, logb) AIC_SIMT_MATH(Pow, pow) AIC_SIMT_MATH(Rsqrt, rsqrt) AIC_SIMT_MATH(Cbrt, cbrt)
AIC_SIMT_MATH(Rcbrt, rcbrt) AIC_SIMT_MATH(Hypot, hypot) AIC_SIMT_MATH(Rhypot, rhypot) AIC_SIMT_MATH(Norm3d, norm3d)
AIC_SIMT_MATH(Norm4d, norm4d) AIC_SIMT_MATH(Rnorm3d, rnorm3d) AIC_SIMT_MATH(Rnorm4d, rnorm4d) AIC_SIMT_MATH(Erf, erf)
AIC_SIMT_MATH(Erfc, erfc) AIC_SIMT_MATH(Erfinv, erfinv) AIC_SIMT_MATH(Erfcinv, erfcinv) AIC_SIMT_MATH(Erfcx, erfcx)
AIC_SIMT_MATH(Normcdf, normcdf) AIC_SIMT_MATH(Tgamma, tgamma) AIC_SIMT_MATH(Lgamma, lgamma) AIC_SIMT_MATH(J0, j0)
AIC_SIMT_MATH(J1, j1) AIC_SIMT_MATH(Y0, y0) AIC_SIMT_MATH(Y1, y1) AIC_SIMT_MATH(Fdim, fdim)
AIC_SIMT_MATH(Remainder, remainder) AIC_SIMT_MATH(NextAfter, nextafter) AIC_SIMT_MATH(Mod, fmod)
AIC_SIMT_MATH(CylBesselI0, cyl_bessel_i0) AIC_SIMT_MATH(CylBesselI1, cyl_bessel_i1)
AIC_SIMT_BUILTIN(Sqrt, sqrt) AIC_SIMT_BUILTIN(Floor, floor) AIC_SIMT_BUILTIN(Ceil, ceil) AIC_SIMT_BUILTIN(Rint, rint)
AIC_SIMT_BUILTIN(Round, round) AIC_SIMT_BUILTIN(Trunc, trunc) AIC_SIMT_BUILTIN(Fma, fma)
AIC_SIMT_BUILTIN(CopySign, copysign) AIC_SIMT_BUILTIN(NearbyInt, rint)
AIC_ALIAS(Brev, aic_simt::__brev) AIC_ALIAS(Popc, aic_simt::__popc) AIC_ALIAS(Ffs, aic_simt::__ffs)
AIC_ALIAS(BytePerm, aic_simt::__byte_perm) AIC_ALIAS(Jn, aic_simt::jnf) AIC_ALIAS(Yn, aic_simt::ynf)
AIC_ALIAS(Ilogb, aic_simt::ilogbf) AIC_ALIAS(Ldexp, aic_simt::scalblnf)
AIC_ALIAS(ScaLbn, aic_simt::scalblnf) AIC_ALIAS(Norm, aic_simt::normf)
AIC_ALIAS(Rnorm, aic_simt::rnormf) AIC_ALIAS(RemQuo, aic_simt::remquof)
template <typename T> AIC_API int32_t Clz(T x) { return aic_simt::__clz(uint64_t(x) & UINT64_MAX >> (64 - 8 * sizeof x)) - (64 - 8 * sizeof x); }
template <typename T> AIC_API T MulHi(T x, T y) { return __uint128_t(x) * __uint128_t(y) >> 8 * sizeof x; }
template <typename T> AIC_API void Sincos(T x, T &sine, T &cosine) { aic_simt::sincosf(x, &sine, &cosine); }
template <typename T> AIC_API void Sincospi(T x, T &sine, T &cosine) { aic_simt::sincospif(x, &sine, &cosine); }
template <typename T, typename U> AIC_API T Frexp(T x, U &exponent) { return aic_simt::frexpf(x, &exponent); }
/* clang-format on */

#undef AIC_SIMT_BUILTIN
#undef AIC_SIMT_MATH
#undef AIC_OF_FLOAT
#undef AIC_TYPED_ALIAS
#undef AIC_ALIAS

} // namespace AscendC::Simt

#endif
