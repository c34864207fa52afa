/* Short vectors, and the conversion of one value. */
#ifndef AICSIM_SIMT_TYPES_H
#define AICSIM_SIMT_TYPES_H

#if AIC_ARCH == 2201 || !defined(__cplusplus)
#error "SIMT needs Ascend C and --npu-arch=dav-3510"
#endif

namespace aic_simt {

#define AIC_SHORT_VECTORS(name, T)                         \
    struct alignas(2 * sizeof(T)) name##2 {                \
        T x, y;                                            \
    };                                                     \
    struct alignas(4 * sizeof(T)) name##3 {                \
        T x, y, z;                                         \
    };                                                     \
    struct alignas(4 * sizeof(T)) name##4 {                \
        T x, y, z, w;                                      \
    };                                                     \
    constexpr name##2 make_##name##2(T x, T y) {           \
        return {x, y};                                     \
    }                                                      \
    constexpr name##3 make_##name##3(T x, T y, T z) {      \
        return {x, y, z};                                  \
    }                                                      \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { \
        return {x, y, z, w};                               \
    }
AIC_SHORT_VECTORS(char, signed char)
AIC_SHORT_VECTORS(uchar, unsigned char)
AIC_SHORT_VECTORS(short, short)
AIC_SHORT_VECTORS(ushort, unsigned short)
AIC_SHORT_VECTORS(int, int)
AIC_SHORT_VECTORS(uint, unsigned)
AIC_SHORT_VECTORS(long, long)
AIC_SHORT_VECTORS(ulong, unsigned long)
AIC_SHORT_VECTORS(longlong, long long)
AIC_SHORT_VECTORS(ulonglong, unsigned long long)
AIC_SHORT_VECTORS(float, float)
#undef AIC_SHORT_VECTORS

/* Two narrow floats. A copy moves both at once, as the device does. */
template <typename T> struct alignas(2 * sizeof(T)) aic_pair {
    T x, y;
};
using half2 = aic_pair<half>;
using bfloat16x2_t = aic_pair<bfloat16_t>;
using float8_e4m3x2_t = aic_pair<float8_e4m3_t>;
using float8_e5m2x2_t = aic_pair<float8_e5m2_t>;
using hifloat8x2_t = aic_pair<hifloat8_t>;

constexpr half2 make_half2(half x, half y) {
    return {x, y};
}

constexpr bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) {
    return {x, y};
}

#define AIC_PAIR_OPERATOR(op)                                                                    \
    template <typename T> constexpr aic_pair<T> operator op(aic_pair<T> a, aic_pair<T> b) {      \
        return {T(a.x op b.x), T(a.y op b.y)};                                                   \
    }                                                                                            \
    template <typename T> constexpr aic_pair<T> &operator op##=(aic_pair<T> &a, aic_pair<T> b) { \
        return a = a op b;                                                                       \
    }
AIC_PAIR_OPERATOR(+)
AIC_PAIR_OPERATOR(-)
AIC_PAIR_OPERATOR(*)
AIC_PAIR_OPERATOR(/)
#undef AIC_PAIR_OPERATOR

template <typename T> constexpr aic_pair<T> operator-(aic_pair<T> a) {
    return {-a.x, -a.y};
}

#define AIC_PAIR_STEP(step, op)                                                      \
    template <typename T> constexpr aic_pair<T> &operator step(aic_pair<T> &a) {     \
        return a = a op aic_pair<T>{1, 1};                                           \
    }                                                                                \
    template <typename T> constexpr aic_pair<T> operator step(aic_pair<T> &a, int) { \
        aic_pair<T> old = a;                                                         \
        step a;                                                                      \
        return old;                                                                  \
    }
AIC_PAIR_STEP(++, +)
AIC_PAIR_STEP(--, -)
#undef AIC_PAIR_STEP

/* A type without const, volatile or address space. */
template <typename T> __host_aicore__ T aic_unqualified(const volatile AIC_ANY T *);
template <typename T> using aic_plain = decltype(aic_unqualified((T *)nullptr));

template <typename T> inline constexpr aic_type aic_element_type = aic_type_of<T>;
template <typename T> inline constexpr aic_type aic_element_type<aic_pair<T>> = aic_type_of<T>;
template <> inline constexpr aic_type aic_element_type<long long> = AIC_I64;
template <> inline constexpr aic_type aic_element_type<unsigned long long> = AIC_U64;

/* Into its own type, a value is rounded to a whole number. */
template <typename To, aic_rounding rounding, bool saturates = false, typename From>
AIC_API To aic_convert(From value) {
    return aic_from_bits<To>(AIC_THREAD_ROW(, simt_convert, aic_element_type<From>,
                                            aic_element_type<To>, .value = AIC_BITS(value),
                                            .rounding = rounding, .saturates = saturates));
}

} // namespace aic_simt

#endif
