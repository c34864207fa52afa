/* The functions of numbers that are not rows of isa/simt_math.def, and those rows for 16-bit
 * floats. Names that the host's C library has too are templates, which lose any tie with it. */
#ifndef AICSIM_SIMT_MATH_H
#define AICSIM_SIMT_MATH_H

#include "simt/types.h"

namespace aic_simt {

#define AIC_SHARE_0(name)
#define AIC_SHARE_1(name) using aic_math::name;
#define AIC_SHARE_2 AIC_SHARE_1
#define FUNCTION(name, operands, ...) AIC_SHARE_##operands(name##f)
#include "isa/simt_math.def"
#undef FUNCTION

/* clang-format off */
#define AIC_F template <int = 0> AIC_API
#define AIC_OF_P template <typename P> AIC_API
AIC_F float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
AIC_F float fdimf(float x, float y) { return x <= y ? 0 : x - y; }
AIC_F float fdividef(float x, float y) { return x / y; }
AIC_F float __fdividef(float x, float y) { return x / y; }
AIC_F float __saturatef(float x) { return x > 0 ? __builtin_fminf(x, 1) : 0; }
AIC_F float __expf(float x) { return aic_math::expf(x); }
AIC_F float __logf(float x) { return aic_math::logf(x); }
AIC_F float __powf(float x, float y) { return aic_math::powf(x, y); }
AIC_F float __sqrtf(float x) { return __builtin_sqrtf(x); }
AIC_F float __fabsf(float x) { return __builtin_fabsf(x); }
AIC_F float __floorf(float x) { return __builtin_floorf(x); }
AIC_F float __ceilf(float x) { return __builtin_ceilf(x); }
AIC_F float __rintf(float x) { return __builtin_rintf(x); }
AIC_F float __roundf(float x) { return __builtin_roundf(x); }
AIC_F long lrintf(float x) { return aic_convert<long, AIC_ROUND_RINT>(x); }
AIC_F long lroundf(float x) { return aic_convert<long, AIC_ROUND_AWAY>(x); }
AIC_F long long llrintf(float x) { return lrintf(x); }
AIC_F long long llroundf(float x) { return lroundf(x); }
AIC_F bool isnan(float x) { return __builtin_isnan(x); }
AIC_F bool isinf(float x) { return __builtin_isinf(x); }
AIC_F bool isfinite(float x) { return __builtin_isfinite(x); }
AIC_F int signbit(float x) { return __builtin_bit_cast(unsigned, x) >> 31; }
AIC_F float jnf(int n, float x) { return aic_math::evaluate<AIC_MATH_jn>(n, x); }
AIC_F float ynf(int n, float x) { return aic_math::evaluate<AIC_MATH_yn>(n, x); }
AIC_F int ilogbf(float x) { return __builtin_isnan(x) ? INT32_MIN : aic_convert<int, AIC_ROUND_TRUNC>(aic_math::logbf(x)); }
AIC_F float scalblnf(float x, long n) { return x * __builtin_bit_cast(double, (1023 + (n < -400 ? -400 : n > 400 ? 400 : n)) << 52); }
AIC_F float scalbnf(float x, int n) { return scalblnf(x, n); }
template <typename S, typename C> AIC_API void sincosf(float x, S *sine, C *cosine) { *sine = aic_math::sinf(x), *cosine = aic_math::cosf(x); }
template <typename S, typename C> AIC_API void sincospif(float x, S *sine, C *cosine) { *sine = aic_math::sinpif(x), *cosine = aic_math::cospif(x); }
AIC_OF_P float modff(float x, P *whole) { *whole = __builtin_truncf(x); return __builtin_copysignf(__builtin_isinf(x) ? 0 : x - __builtin_truncf(x), x); }
AIC_OF_P float frexpf(float x, P *exponent) { int e = x != 0 && __builtin_isfinite(x) ? ilogbf(x) + 1 : 0; *exponent = e; return scalbnf(x, -e); }
AIC_OF_P float remquof(float x, float y, P *quotient) { *quotient = int(aic_math::evaluate<AIC_MATH_quotient_bits>(x, y)); return aic_math::remainderf(x, y); }
/* clang-format on */

/* An infinity wins over a NaN. */
AIC_OF_P double aic_norm(int count, const P *values) {
    double sum = 0;
    bool is_infinite = false;
    for (int i = 0; i < count; i++) {
        sum += double(values[i]) * values[i];
        is_infinite |= __builtin_isinf(values[i]);
    }
    return is_infinite ? __builtin_inf() : __builtin_sqrt(sum);
}

/* clang-format off */
AIC_OF_P float normf(int count, P *values) { return aic_norm(count, values); }
AIC_OF_P float rnormf(int count, P *values) { return 1 / aic_norm(count, values); }
AIC_F float norm4df(float a, float b, float c, float d) { float all[] = {a, b, c, d}; return normf(4, all); }
AIC_F float rnorm4df(float a, float b, float c, float d) { float all[] = {a, b, c, d}; return rnormf(4, all); }
AIC_F float norm3df(float a, float b, float c) { return norm4df(a, b, c, 0); }
AIC_F float rnorm3df(float a, float b, float c) { return rnorm4df(a, b, c, 0); }
#undef AIC_F
#undef AIC_OF_P

/* ---- Integers ---- */

#define AIC_BIT_COUNTS(T, Unsigned, suffix, reverse)                                             \
    constexpr int __popc(T x) { return __builtin_popcount##suffix(x); }                          \
    constexpr int __ffs(T x) { return __builtin_ffs##suffix(x); }                                \
    constexpr int __clz(T x) { return x ? __builtin_clz##suffix(x) : 8 * sizeof x; }             \
    constexpr Unsigned __brev(T x) { return reverse(x); }
#define AIC_EITHER_SIGN(T, suffix, reverse) \
    AIC_BIT_COUNTS(T, unsigned T, suffix, reverse) AIC_BIT_COUNTS(unsigned T, unsigned T, suffix, reverse)
AIC_EITHER_SIGN(int, , __builtin_bitreverse32)
AIC_EITHER_SIGN(long, l, __builtin_bitreverse64)
AIC_EITHER_SIGN(long long, ll, __builtin_bitreverse64)
#undef AIC_EITHER_SIGN
#undef AIC_BIT_COUNTS

constexpr int __hadd(int x, int y) { return (int64_t(x) + y) >> 1; }
constexpr int __rhadd(int x, int y) { return (int64_t(x) + y + 1) >> 1; }
constexpr unsigned __uhadd(unsigned x, unsigned y) { return (uint64_t(x) + y) >> 1; }
constexpr unsigned __urhadd(unsigned x, unsigned y) { return (uint64_t(x) + y + 1) >> 1; }
constexpr long long __mul_i32toi64(int x, int y) { return int64_t(x) * y; }
constexpr unsigned long long __mul_i32toi64(unsigned x, unsigned y) { return uint64_t(x) * y; }
constexpr int __mulhi(int x, int y) { return int64_t(x) * y >> 32; }
constexpr unsigned __umulhi(unsigned x, unsigned y) { return uint64_t(x) * y >> 32; }
constexpr long long __mul64hi(long long x, long long y) { return __int128(x) * y >> 64; }
constexpr unsigned long long __umul64hi(unsigned long long x, unsigned long long y) { return __uint128_t(x) * y >> 64; }
constexpr int __mul24(int x, int y) { return int64_t(int(unsigned(x) << 8) >> 8) * (int(unsigned(y) << 8) >> 8); }
constexpr unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
constexpr unsigned __usad(unsigned x, unsigned y, unsigned z) { return (x > y ? x - y : y - x) + z; }
constexpr unsigned __sad(int x, int y, unsigned z) { return (x > y ? unsigned(x) - y : unsigned(y) - x) + z; }

#define AIC_EXTREMES(prefix, T)                                 \
    constexpr T prefix##max(T x, T y) { return x > y ? x : y; } \
    constexpr T prefix##min(T x, T y) { return x < y ? x : y; }
AIC_EXTREMES(u, unsigned)
AIC_EXTREMES(ll, long long)
AIC_EXTREMES(ull, unsigned long long)
#undef AIC_EXTREMES
/* clang-format on */

constexpr unsigned __byte_perm(unsigned x, unsigned y, unsigned selectors) {
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= ((uint64_t(y) << 32 | x) >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

/* ---- half and bfloat16_t, alone and in pairs ---- */

template <typename T, typename Result = T>
using aic_short_float =
    std::enable_if_t<std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>, Result>;

/* clang-format off */
#define AIC_H template <typename T> AIC_API
#define AIC_H_UNARY(name, pair_name, value)                                       \
    AIC_H aic_short_float<T> name(T narrow) { float x = narrow; return T(value); } \
    AIC_H aic_pair<T> pair_name(aic_pair<T> a) { return {name(a.x), name(a.y)}; }
#define AIC_H_ROW(name) AIC_H_UNARY(h##name, h2##name, aic_math::name##f(x))
#define AIC_H_BUILTIN(name) AIC_H_UNARY(h##name, h2##name, __builtin_##name##f(x))
AIC_H_ROW(exp) AIC_H_ROW(exp2) AIC_H_ROW(exp10) AIC_H_ROW(log) AIC_H_ROW(log2) AIC_H_ROW(log10)
AIC_H_ROW(sin) AIC_H_ROW(cos) AIC_H_ROW(tanh) AIC_H_ROW(rsqrt)
AIC_H_BUILTIN(sqrt) AIC_H_BUILTIN(floor) AIC_H_BUILTIN(ceil) AIC_H_BUILTIN(trunc) AIC_H_BUILTIN(rint)
AIC_H_UNARY(hrcp, h2rcp, 1 / x)
AIC_H_UNARY(__habs, __habsx2, __builtin_fabsf(x))
AIC_H_UNARY(__hneg, __hnegx2, -x)

#define AIC_H_BINARY(name, pair_name, value)                                      \
    AIC_H aic_short_float<T> name(T a, aic_short_float<T> b) { float x = a, y = b; return T(value); } \
    AIC_H aic_pair<T> pair_name(aic_pair<T> a, aic_pair<T> b) { return {name(a.x, b.x), name(a.y, b.y)}; }
AIC_H_BINARY(__hadd, __haddx2, x + y)
AIC_H_BINARY(__hsub, __hsubx2, x - y)
AIC_H_BINARY(__hmul, __hmulx2, x * y)
AIC_H_BINARY(__hdiv, __hdivx2, x / y)
AIC_H_BINARY(__hmax, __hmaxx2, __builtin_fmaxf(x, y))
AIC_H_BINARY(__hmin, __hminx2, __builtin_fminf(x, y))
AIC_H_BINARY(__hmax_nan, __hmaxx2_nan, __builtin_isunordered(x, y) ? x + y : __builtin_fmaxf(x, y))
AIC_H_BINARY(__hmin_nan, __hminx2_nan, __builtin_isunordered(x, y) ? x + y : __builtin_fminf(x, y))

#define AIC_H_TERNARY(name, pair_name, value)                                     \
    AIC_H aic_short_float<T> name(T a, aic_short_float<T> b, aic_short_float<T> c) { double sum = double(a) * double(b) + double(c); return T(value); } \
    AIC_H aic_pair<T> pair_name(aic_pair<T> a, aic_pair<T> b, aic_pair<T> c) { return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)}; }
AIC_H_TERNARY(__hfma, __hfmax2, sum)
AIC_H_TERNARY(__hfma_relu, __hfmax2_relu, sum < 0 ? 0 : sum)
AIC_H aic_pair<T> __hcmadd(aic_pair<T> a, aic_pair<T> b, aic_pair<T> c) { return {__hfma(T(-a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))}; }

#define AIC_TEST(name, holds)                                                   \
    AIC_H aic_short_float<T, bool> __h##name(T a, aic_short_float<T> b) { float x = a, y = b; return holds; } \
    AIC_H aic_pair<T> __h##name##x2(aic_pair<T> a, aic_pair<T> b) { return {T(float(__h##name(a.x, b.x))), T(float(__h##name(a.y, b.y)))}; } \
    AIC_H unsigned __h##name##x2_mask(aic_pair<T> a, aic_pair<T> b) { return __h##name(a.x, b.x) * 0xffffU | __h##name(a.y, b.y) * 0xffff0000U; } \
    AIC_H bool __hb##name##x2(aic_pair<T> a, aic_pair<T> b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
#define AIC_TESTS(name, holds) AIC_TEST(name, holds) AIC_TEST(name##u, __builtin_isunordered(x, y) || (holds))
AIC_TESTS(eq, x == y) AIC_TESTS(ne, x < y || x > y)
AIC_TESTS(lt, x < y) AIC_TESTS(le, x <= y) AIC_TESTS(gt, x > y) AIC_TESTS(ge, x >= y)
AIC_H aic_short_float<T, bool> __hisnan(T a) { return __builtin_isnan(float(a)); }
AIC_H aic_short_float<T, bool> __hisinf(T a) { return __builtin_isinf(float(a)); }
AIC_H aic_pair<T> __isnanx2(aic_pair<T> a) { return {T(float(__hisnan(a.x))), T(float(__hisnan(a.y)))}; }
/* clang-format on */

#undef AIC_TESTS
#undef AIC_TEST
#undef AIC_H_TERNARY
#undef AIC_H_BINARY
#undef AIC_H_BUILTIN
#undef AIC_H_ROW
#undef AIC_H_UNARY
#undef AIC_H

} // namespace aic_simt

#endif
