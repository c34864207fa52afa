/* Integer arithmetic: dense kernels for what is common, and one exact routine for the rest. */
#include "models/host/simd.h"
#include "models/lanes/lanes.h"

/* X(operation, type, what a, b and c are, sources, result). They are whole host vectors where every
 * host has the operation, and single lanes elsewhere. */
#define FOR_EVERY_WIDTH(X, n)                                                 \
    X(ADD, U##n, aic_vu##n, 2, a + b)                                         \
    X(SUB, U##n, aic_vu##n, 2, a - b)                                         \
    X(MUL, U##n, aic_vu##n, 2, (a * b))                                       \
    X(FMA, U##n, aic_vu##n, 3, (a * b) + c)                                   \
    X(NEG, U##n, aic_vu##n, 1, -a)                                            \
    X(MAX, U##n, aic_vu##n, 2, b ^ ((a ^ b) & (aic_vu##n)(a > b)))            \
    X(MIN, U##n, aic_vu##n, 2, b ^ ((a ^ b) & (aic_vu##n)(a < b)))            \
    X(MAX, I##n, aic_vi##n, 2, b ^ ((a ^ b) & (a > b)))                       \
    X(MIN, I##n, aic_vi##n, 2, b ^ ((a ^ b) & (a < b)))                       \
    X(ABS, I##n, aic_vi##n, 1, (aic_vu##n)(a ^ (a < 0)) - (aic_vu##n)(a < 0)) \
    X(RELU, I##n, aic_vi##n, 1, (a & (a > 0)))                                \
    X(DIV, U##n, uint##n##_t, 2, b ? a / b : UINT##n##_MAX)                   \
    X(DIV, I##n, int##n##_t, 2, b == 0 ? -1 : b == -1 ? (int64_t)(0 - (uint64_t)a) : a / b)

#define VECTOR_SHIFTS(X, n)                                               \
    X(SHL, U##n, aic_vu##n, 2, (a << (b & (n - 1))) & (aic_vu##n)(b < n)) \
    X(SHR, U##n, aic_vu##n, 2, (a >> (b & (n - 1))) & (aic_vu##n)(b < n)) \
    X(SHR, I##n, aic_vi##n, 2, a >> ((b | ((aic_vu##n)b >= n)) & (n - 1)))

/* Shifting all but the last bit out leaves a half to be rounded up. */
#define HALVED_UP(x) (((x) >> 1) + ((x) & 1))
#define ROUNDING_SHIFT(X, n)         \
    X(SHR_ROUND, I##n, aic_vi##n, 2, \
      (a & (b == 0)) |               \
          (HALVED_UP(a >> ((aic_vi##n)((aic_vu##n)b - 1) & (n - 1))) & ((aic_vu##n)b - 1 < n)))

/* A signed result that has wrapped becomes the limit with a's sign. */
#define LIMITED(n, result, has_wrapped) \
    ((result) ^                         \
     (((result) ^ ((a >> (n - 1)) + INT##n##_MAX)) & (aic_vu##n)((aic_vi##n)(has_wrapped) < 0)))
#define SATURATING(X, n)                                                              \
    X(SATURATED_ADD, U##n, aic_vu##n, 2, (a + b) | (aic_vu##n)(a + b < a))            \
    X(SATURATED_SUB, U##n, aic_vu##n, 2, (a - b) & (aic_vu##n)(a > b))                \
    X(SATURATED_ADD, I##n, aic_vu##n, 2, LIMITED(n, a + b, ~(a ^ b) & (a ^ (a + b)))) \
    X(SATURATED_SUB, I##n, aic_vu##n, 2, LIMITED(n, a - b, (a ^ b) & (a ^ (a - b))))

/* Each 64-bit lane holds two elements, whose products are taken one after the other. */
#define LOW_HALF(x, lanes) ((lanes)((aic_vu64)(x) << 32) >> 32)
#define HIGH_PRODUCTS(X, type, lanes)                             \
    X(MUL_HIGH, type, lanes, 2,                                   \
      (aic_vu64)(LOW_HALF(a, lanes) * LOW_HALF(b, lanes)) >> 32 | \
          (aic_vu64)((a >> 32) * (b >> 32)) >> 32 << 32)

#define ALL_KERNELS(X)                                                         \
    SATURATING(X, 8)                                                           \
    SATURATING(X, 16)                                                          \
    SATURATING(X, 32)                                                          \
    HIGH_PRODUCTS(X, U32, aic_vu64)                                            \
    HIGH_PRODUCTS(X, I32, aic_vi64)                                            \
    ROUNDING_SHIFT(X, 16)                                                      \
    ROUNDING_SHIFT(X, 32)                                                      \
    FOR_EVERY_WIDTH(X, 8)                                                      \
    FOR_EVERY_WIDTH(X, 16)                                                     \
    FOR_EVERY_WIDTH(X, 32)                                                     \
    FOR_EVERY_WIDTH(X, 64)                                                     \
    VECTOR_SHIFTS(X, 16)                                                       \
    VECTOR_SHIFTS(X, 32)                                                       \
    VECTOR_SHIFTS(X, 64)                                                       \
    X(SHL, U8, uint8_t, 2, b < 8 ? a << b : 0)                                 \
    X(SHR, U8, uint8_t, 2, b < 8 ? a >> b : 0)                                 \
    X(SHR, I8, uint8_t, 2, (int8_t)a >> (b < 8 ? b : 7))                       \
    X(ADD_RELU, I16, aic_vu16, 2, (a + b) & (aic_vu16)((aic_vi16)(a + b) > 0)) \
    X(SUB_RELU, I16, aic_vu16, 2, (a - b) & (aic_vu16)((aic_vi16)(a - b) > 0)) \
    X(AND, U8, aic_vu8, 2, (a & b))                                            \
    X(OR, U8, aic_vu8, 2, a | b)                                               \
    X(XOR, U8, aic_vu8, 2, a ^ b)                                              \
    X(NOT, U8, aic_vu8, 1, ~a)

#define X(op, type, lanes, sources, result)                                               \
    static void op##_##type(void *dst, const void *as, const void *bs, const void *cs,    \
                            size_t bytes, unsigned mode) {                                \
        size_t reach_a = aic_lanes_reach(mode, AIC_LANES_SAME_A);                         \
        size_t reach_b = aic_lanes_reach(mode, AIC_LANES_SAME_B);                         \
        _Pragma("GCC unroll 2") for (size_t i = 0; i < bytes / sizeof(lanes); i++) {      \
            lanes a = ((const lanes *)as)[i & reach_a];                                   \
            __attribute__((unused)) lanes b =                                             \
                (sources) > 1 ? ((const lanes *)bs)[i & reach_b] : a;                     \
            __attribute__((unused)) lanes c = (sources) > 2 ? ((const lanes *)cs)[i] : a; \
            ((lanes *)dst)[i] = (lanes)(result);                                          \
        }                                                                                 \
    }
ALL_KERNELS(X)
#undef X

enum { AIC_LANE_SATURATED_ADD = AIC_LANE_OP_COUNT, AIC_LANE_SATURATED_SUB, KERNEL_COUNT };

static aic_lane_kernel *const kernels[KERNEL_COUNT][AIC_U64 + 1] = {
#define X(op, type, ...) [AIC_LANE_##op][AIC_##type] = op##_##type,
    ALL_KERNELS(X)
#undef X
};

static aic_lane_kernel *wrapping_kernel(aic_lane_op op, aic_type type) {
    static const aic_type unsigned_twin[AIC_U64 + 1] = {
        [AIC_I8] = AIC_U8, [AIC_I16] = AIC_U16, [AIC_I32] = AIC_U32, [AIC_I64] = AIC_U64};
    if (op >= AIC_LANE_AND && op <= AIC_LANE_NOT)
        return kernels[op][AIC_U8];
    return kernels[op][type] ? kernels[op][type] : kernels[op][unsigned_twin[type]];
}

static aic_lane_kernel *saturating_kernel(aic_lane_op op, aic_type type) {
    if (op == AIC_LANE_ADD)
        return kernels[AIC_LANE_SATURATED_ADD][type];
    return op == AIC_LANE_SUB ? kernels[AIC_LANE_SATURATED_SUB][type] : NULL;
}

static bool can_saturate(aic_lane_op op) {
    return op <= AIC_LANE_NEG && op != AIC_LANE_MAX && op != AIC_LANE_MIN && op != AIC_LANE_DIV;
}

typedef __int128 wide;

/* Only a product of two u64 can be too large, and any large value with its low bits will do. */
static wide product(wide a, wide b) {
    wide result;
    return __builtin_mul_overflow(a, b, &result) ? (wide)1 << 100 | (uint64_t)result : result;
}

static wide exact(aic_lane_op op, unsigned bits, wide a, wide b, wide c) {
    switch (op) {
    case AIC_LANE_ADD:
    case AIC_LANE_ADD_RELU:
        return a + b;
    case AIC_LANE_SUB:
    case AIC_LANE_SUB_RELU:
        return a - b;
    case AIC_LANE_MUL:
        return product(a, b);
    case AIC_LANE_DIV:
        return b ? a / b : -1;
    case AIC_LANE_ABS_SUB:
        return a < b ? b - a : a - b;
    case AIC_LANE_FMA:
    case AIC_LANE_FMA_RELU:
        return product(a, b) + c;
    case AIC_LANE_ABS:
        return a < 0 ? -a : a;
    case AIC_LANE_NEG:
        return -a;
    case AIC_LANE_SHR_ROUND:
        return b == 0 ? a : ((a >> (b < 0 || b > bits ? bits : b - 1)) + 1) >> 1;
    case AIC_LANE_MUL_HIGH:
        return (wide)((unsigned __int128)a * (unsigned __int128)b >> bits);
    default:
        return a;
    }
}

static wide lane(aic_type type, const void *array, size_t index) {
    unsigned unused = 64 - aic_type_bits(type);
    uint64_t bits = array ? aic_get_element(array, index, aic_type_bits(type)) : 0;
    return aic_is_signed_integer(type) ? (wide)((int64_t)(bits << unused) >> unused) : (wide)bits;
}

static void exact_lanes(aic_lane_op op, aic_type type, void *dst, const void *a, const void *b,
                        const void *c, size_t bytes, unsigned mode) {
    unsigned bits = aic_type_bits(type);
    wide most = ((wide)1 << (bits - aic_is_signed_integer(type))) - 1;
    wide least = aic_is_signed_integer(type) ? -most - 1 : 0;
    bool saturates = mode & AIC_LANES_SATURATE && can_saturate(op);
    bool is_unary = op >= AIC_LANE_ABS && op <= AIC_LANE_RELU;
    bool is_fused = op == AIC_LANE_FMA || op == AIC_LANE_FMA_RELU;
    bool rectifies = op == AIC_LANE_ADD_RELU || op == AIC_LANE_SUB_RELU || op == AIC_LANE_FMA_RELU;
    for (size_t i = 0; i < bytes * 8 / bits; i++) {
        wide result =
            exact(op, bits, lane(type, a, i & aic_lanes_reach(mode, AIC_LANES_SAME_A)),
                  lane(type, is_unary ? NULL : b, i & aic_lanes_reach(mode, AIC_LANES_SAME_B)),
                  lane(type, is_fused ? c : NULL, i));
        if (saturates)
            result = result < least ? least : result > most ? most : result;
        aic_set_element(dst, i, bits, (uint64_t)result);
        if (rectifies && lane(type, dst, i) < 0)
            aic_set_element(dst, i, bits, 0);
    }
}

void aic_integer_lanes(aic_lane_op op, aic_type type, void *dst, const void *a, const void *b,
                       const void *c, size_t bytes, unsigned mode) {
    bool saturates = mode & AIC_LANES_SATURATE && can_saturate(op);
    aic_lane_kernel *kernel = saturates ? saturating_kernel(op, type) : wrapping_kernel(op, type);
    if (kernel)
        kernel(dst, a, b, c, bytes, mode);
    else
        exact_lanes(op, type, dst, a, b, c, bytes, mode);
}
