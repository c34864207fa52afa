/* The floating-point instructions. soft_float.h defines their results; the host's own arithmetic
 * stands in wherever IEEE 754 leaves it no way to differ. */
#include "isa/table.h"
#include "models/scalar/soft_float.h"
#include "models/scalar/units.h"

#include <math.h>

#define HALF ((aic_soft_format){16, 10})
#define BFLOAT ((aic_soft_format){16, 7})
#define SINGLE ((aic_soft_format){32, 23})
#define DOUBLE ((aic_soft_format){64, 52})

typedef enum { PLUS, MINUS } sign;
enum { UNORDERED = 0, LESS = 1, EQUAL = 2, GREATER = 4 };

/* An instruction under way. */
typedef struct {
    aic_hart *hart;
    const aic_rv_instruction *in;
    aic_rv_rounding rounding;
} step;

AIC_INLINE aic_soft_mode mode(step s, aic_soft_format format) {
    return (aic_soft_mode){format, s.rounding, &s.hart->fcsr};
}

/* A value that is not properly boxed reads as the canonical NaN. */
AIC_INLINE uint64_t operand(step s, aic_soft_format format, unsigned number) {
    uint64_t boxed = s.hart->f[number];
    uint64_t box = aic_nan_box(0, format.bits);
    return (boxed & box) == box ? boxed & ~box : aic_soft_canonical_nan(format);
}

AIC_INLINE void set_result(step s, aic_soft_format format, uint64_t value) {
    s.hart->f[s.in->rd] = aic_nan_box(value, format.bits);
}

AIC_INLINE void set_integer_result(step s, unsigned bits, uint64_t value) {
    s.hart->x[s.in->rd] = (int64_t)(value << (64 - bits)) >> (64 - bits);
}

AIC_INLINE uint64_t with_sign(aic_soft_format format, sign factor, uint64_t value) {
    return factor == MINUS ? value ^ aic_soft_sign(format) : value;
}

typedef union {
    uint64_t bits;
    double value;
} double_bits;

typedef union {
    uint32_t bits;
    float value;
} single_bits;

AIC_INLINE double on_host(aic_soft_format format, uint64_t bits) {
    return format.bits == 64 ? (double_bits){bits}.value : (single_bits){bits}.value;
}

/* Takes the host's result if it can have raised no new flag: inexact is already set, and it is far
 * from underflow and overflow. A double has so many bits that rounding a sum, product, quotient
 * or root of singles a second time does no harm. */
AIC_INLINE bool take_host_result(step s, aic_soft_format format, double result) {
    if (format.bits < 32 || s.rounding != AIC_RV_NEAREST_EVEN || !(s.hart->fcsr & AIC_SOFT_INEXACT))
        return false;
    uint64_t bits = format.bits == 64 ? (double_bits){.value = result}.bits
                                      : (single_bits){.value = (float)result}.bits;
    uint64_t magnitude = aic_soft_magnitude(format, bits);
    if (magnitude <= aic_soft_least_normal(format) || magnitude >= aic_soft_infinity(format))
        return false;
    set_result(s, format, bits);
    return true;
}

AIC_INLINE void add(step s, aic_soft_format format, sign second) {
    uint64_t a = operand(s, format, s.in->rs1);
    uint64_t b = with_sign(format, second, operand(s, format, s.in->rs2));
    if (!take_host_result(s, format, on_host(format, a) + on_host(format, b)))
        set_result(s, format, aic_soft_add(mode(s, format), a, b));
}

AIC_INLINE void multiply(step s, aic_soft_format format) {
    uint64_t a = operand(s, format, s.in->rs1);
    uint64_t b = operand(s, format, s.in->rs2);
    if (!take_host_result(s, format, on_host(format, a) * on_host(format, b)))
        set_result(s, format, aic_soft_multiply(mode(s, format), a, b));
}

AIC_INLINE void divide(step s, aic_soft_format format) {
    uint64_t a = operand(s, format, s.in->rs1);
    uint64_t b = operand(s, format, s.in->rs2);
    if (!take_host_result(s, format, on_host(format, a) / on_host(format, b)))
        set_result(s, format, aic_soft_divide(mode(s, format), a, b));
}

AIC_INLINE void square_root(step s, aic_soft_format format) {
    uint64_t a = operand(s, format, s.in->rs1);
    if (!take_host_result(s, format, sqrt(on_host(format, a))))
        set_result(s, format, aic_soft_square_root(mode(s, format), a));
}

AIC_INLINE void multiply_add(step s, aic_soft_format format, sign product, sign addend) {
    uint64_t a = with_sign(format, product, operand(s, format, s.in->rs1));
    uint64_t b = operand(s, format, s.in->rs2);
    uint64_t c = with_sign(format, addend, operand(s, format, s.in->rs3));
    double x = on_host(format, a), y = on_host(format, b), z = on_host(format, c);
    double fused = format.bits == 64 ? fma(x, y, z) : fmaf((float)x, (float)y, (float)z);
    if (!take_host_result(s, format, fused))
        set_result(s, format, aic_soft_multiply_add(mode(s, format), a, b, c));
}

AIC_INLINE void copy_sign(step s, aic_soft_format format, sign factor) {
    uint64_t magnitude = aic_soft_magnitude(format, operand(s, format, s.in->rs1));
    uint64_t b = with_sign(format, factor, operand(s, format, s.in->rs2));
    set_result(s, format, magnitude | (b & aic_soft_sign(format)));
}

AIC_INLINE void multiply_signs(step s, aic_soft_format format) {
    uint64_t b = operand(s, format, s.in->rs2);
    set_result(s, format, operand(s, format, s.in->rs1) ^ (b & aic_soft_sign(format)));
}

/* An integer that sorts as the number does, and is 0 for both zeros. */
AIC_INLINE int64_t rank(aic_soft_format format, uint64_t value) {
    int64_t magnitude = (int64_t)aic_soft_magnitude(format, value);
    return value & aic_soft_sign(format) ? -magnitude : magnitude;
}

AIC_INLINE unsigned order(step s, aic_soft_format format, uint64_t a, uint64_t b) {
    if (aic_soft_is_nan(format, a) || aic_soft_is_nan(format, b)) {
        if (aic_soft_is_signalling(format, a) || aic_soft_is_signalling(format, b))
            s.hart->fcsr |= AIC_SOFT_INVALID;
        return UNORDERED;
    }
    if (rank(format, a) == rank(format, b))
        return EQUAL;
    return rank(format, a) < rank(format, b) ? LESS : GREATER;
}

AIC_INLINE void compare(step s, aic_soft_format format, unsigned accepted) {
    unsigned found = order(s, format, operand(s, format, s.in->rs1), operand(s, format, s.in->rs2));
    if (found == UNORDERED && accepted != EQUAL)
        s.hart->fcsr |= AIC_SOFT_INVALID;
    s.hart->x[s.in->rd] = (found & accepted) != 0;
}

/* A number wins over a NaN, and -0 is less than +0. */
AIC_INLINE void choose(step s, aic_soft_format format, unsigned wanted) {
    uint64_t a = operand(s, format, s.in->rs1);
    uint64_t b = operand(s, format, s.in->rs2);
    unsigned found = order(s, format, a, b);
    if (found == EQUAL)
        set_result(s, format, wanted == LESS ? a | b : a & b);
    else if (aic_soft_is_nan(format, b))
        set_result(s, format, aic_soft_is_nan(format, a) ? aic_soft_canonical_nan(format) : a);
    else
        set_result(s, format, found == wanted ? a : b);
}

/* Classes 0 to 7 run from -infinity to +infinity; 8 and 9 are signalling and quiet NaNs. */
AIC_INLINE void classify(step s, aic_soft_format format) {
    uint64_t a = operand(s, format, s.in->rs1);
    uint64_t magnitude = aic_soft_magnitude(format, a);
    unsigned size = (magnitude > 0) + (magnitude >= aic_soft_least_normal(format)) +
                    (magnitude == aic_soft_infinity(format));
    unsigned class = a == magnitude ? 4 + size : 3 - size;
    if (aic_soft_is_nan(format, a))
        class = aic_soft_is_signalling(format, a) ? 8 : 9;
    s.hart->x[s.in->rd] = 1U << class;
}

AIC_INLINE void to_integer(step s, aic_soft_format format, aic_type type) {
    uint64_t a = operand(s, format, s.in->rs1);
    set_integer_result(s, aic_type_bits(type), aic_soft_to_integer(mode(s, format), type, a));
}

AIC_INLINE void from_integer(step s, aic_soft_format format, aic_type type) {
    set_result(s, format, aic_soft_from_integer(mode(s, format), type, s.hart->x[s.in->rs1]));
}

AIC_INLINE void convert(step s, aic_soft_format to, aic_soft_format from) {
    set_result(s, to, aic_soft_convert(mode(s, to), from, operand(s, from, s.in->rs1)));
}

AIC_INLINE void move_to_integer(step s, aic_soft_format format) {
    set_integer_result(s, format.bits, s.hart->f[s.in->rs1]);
}

AIC_INLINE void move_from_integer(step s, aic_soft_format format) {
    set_result(s, format, s.hart->x[s.in->rs1]);
}

static inline aic_rv_rounding rounding_of(const aic_hart *hart, const aic_rv_instruction *in) {
    return in->rounding == AIC_RV_DYNAMIC ? hart->fcsr >> AIC_FRM_SHIFT : in->rounding;
}

#define ROW(name, match, syntax, kind, function, ...)                       \
    bool aic_execute_##name(aic_hart *hart, const aic_rv_instruction *in) { \
        step s = {hart, in, rounding_of(hart, in)};                         \
        if (s.rounding >= AIC_RV_ROUNDING_COUNT)                            \
            return false;                                                   \
        function(s, __VA_ARGS__);                                           \
        return true;                                                        \
    }
#include "isa/riscv/float.def"
