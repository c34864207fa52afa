/* Lane arithmetic on dense arrays, shared by the memory and the register instructions. It is
 * compiled once per host, so only effect_files may include it.
 *
 * Nothing here knows of masks or strides. `bytes` is a multiple of AIC_LANES_STEP, and a
 * destination is either one of the sources or apart from them, unless stated otherwise. */
#ifndef AIC_MODELS_LANES_H
#define AIC_MODELS_LANES_H

#include "isa/numbers/numbers.h"
#include "isa/relation.h"
#include "models/host/effect.h"

#define AIC_LANES_STEP 64

typedef enum {
    AIC_LANE_ADD,
    AIC_LANE_SUB,
    AIC_LANE_MUL,
    AIC_LANE_DIV, /* an integer divided by zero has all bits set */
    AIC_LANE_MAX, /* NaN wins, and +0 is above -0 */
    AIC_LANE_MIN,
    AIC_LANE_ADD_RELU,
    AIC_LANE_SUB_RELU,
    AIC_LANE_ABS_SUB,
    AIC_LANE_FMA, /* a * b + c, rounded once */
    AIC_LANE_FMA_RELU,
    AIC_LANE_ABS,
    AIC_LANE_NEG,
    AIC_LANE_RELU,
    /* f32, f16 and bf16 only. */
    AIC_LANE_LEAKY_RELU, /* a > 0 ? a : a * b */
    AIC_LANE_EXP,
    AIC_LANE_EXP_SUB,
    AIC_LANE_LN,
    AIC_LANE_SQRT,
    AIC_LANE_RSQRT,
    AIC_LANE_RECIPROCAL,
    /* Integers only. A shift by b, taken as unsigned, of the width or more shifts all bits out. */
    AIC_LANE_AND,
    AIC_LANE_OR,
    AIC_LANE_XOR,
    AIC_LANE_NOT,
    AIC_LANE_SHL,
    AIC_LANE_SHR,       /* arithmetic for signed types */
    AIC_LANE_SHR_ROUND, /* adds the last bit shifted out */
    AIC_LANE_MUL_HIGH,
    AIC_LANE_OP_COUNT
} aic_lane_op;

/* Bits of `mode`. */
enum {
    AIC_LANES_SATURATE = 1, /* f16, bf16 and integer arithmetic clamps; NaN becomes 0 */
    AIC_LANES_FLUSH = 2,    /* DIV and EXP to RECIPROCAL take and give subnormals as zero */
    AIC_LANES_SAME_A = 4,   /* `a` is AIC_LANES_STEP bytes of one value, for all lanes */
    AIC_LANES_SAME_B = 8
};

/* What CTRL asks of arithmetic on `type`. */
static inline unsigned aic_lanes_mode(uint64_t ctrl, aic_type type) {
    bool saturates =
        aic_is_integer(type) ? ctrl & AIC_CTRL_SATURATE_INTEGERS : !(ctrl & AIC_CTRL_KEEP_INF_NAN);
    return saturates ? AIC_LANES_SATURATE : 0;
}

/* ANDed with an offset, it keeps a source of one value from advancing. */
static inline size_t aic_lanes_reach(unsigned mode, unsigned same) {
    return mode & same ? 0 : SIZE_MAX;
}

/* Runs a statement with SIZE as a constant equal to `size`, which is 1, 2, 4 or 8. */
#define AIC_WITH_CONSTANT_SIZE(size, statement) \
    do {                                        \
        if ((size) == 4) {                      \
            enum { SIZE = 4 };                  \
            statement;                          \
        } else if ((size) == 2) {               \
            enum { SIZE = 2 };                  \
            statement;                          \
        } else if ((size) == 1) {               \
            enum { SIZE = 1 };                  \
            statement;                          \
        } else {                                \
            enum { SIZE = 8 };                  \
            statement;                          \
        }                                       \
    } while (0)

/* Sources that the operation does not take are not read, and may be NULL. */
typedef void aic_lane_kernel(void *dst, const void *a, const void *b, const void *c, size_t bytes,
                             unsigned mode);

#define aic_float_kernels AIC_HOSTED(aic_float_kernels)
#define aic_integer_lanes AIC_HOSTED(aic_integer_lanes)
#define aic_lanes_cast AIC_HOSTED(aic_lanes_cast)
#define aic_lanes_compare AIC_HOSTED(aic_lanes_compare)
#define aic_lanes_select AIC_HOSTED(aic_lanes_select)
#define aic_lanes_fill AIC_HOSTED(aic_lanes_fill)
#define aic_lanes_compact AIC_HOSTED(aic_lanes_compact)
#define aic_lanes_interleave AIC_HOSTED(aic_lanes_interleave)
#define aic_lanes_deinterleave AIC_HOSTED(aic_lanes_deinterleave)
#define aic_lanes_identity AIC_HOSTED(aic_lanes_identity)
#define aic_lanes_reduce AIC_HOSTED(aic_lanes_reduce)

extern aic_lane_kernel *const aic_float_kernels[AIC_LANE_OP_COUNT][AIC_BF16 + 1];
void aic_integer_lanes(aic_lane_op op, aic_type type, void *dst, const void *a, const void *b,
                       const void *c, size_t bytes, unsigned mode);

/* dst = op(a, b, c), lane by lane, on f32, f16, bf16 or integers of 8 to 64 bits. */
static inline void aic_lanes(aic_lane_op op, aic_type type, void *dst, const void *a, const void *b,
                             const void *c, size_t bytes, unsigned mode) {
    if (aic_is_integer(type))
        aic_integer_lanes(op, type, dst, a, b, c, bytes, mode);
    else
        aic_float_kernels[op][type](dst, a, b, c, bytes, mode);
}

/* aic_convert on `count` packed elements, a multiple of 16, between any two types. A float cast
 * to its own type is rounded to an integer. dst may be src unless it is wider. */
void aic_lanes_cast(void *dst, aic_type to, const void *src, aic_type from, size_t count,
                    aic_rounding rounding, aic_saturation saturation);

/* One bit per lane, lowest first. `count` is a multiple of 32. */
void aic_lanes_compare(void *bits, aic_relation relation, aic_type type, const void *a,
                       const void *b, size_t count, unsigned mode);

/* dst = bit ? a : b, with one bit per lane of `size` bytes. It reads up to 8 bytes past `bits`. */
void aic_lanes_select(void *dst, const void *bits, const void *a, const void *b, unsigned size,
                      size_t bytes, unsigned mode);

void aic_lanes_fill(void *dst, uint64_t value, unsigned size, size_t bytes);

/* Packs the lanes whose bit is set, of any `count`, and returns how many there are. It may read
 * 8 bytes past `bits`, and read past `src` and write past the kept lanes by AIC_LANES_STEP. */
size_t aic_lanes_compact(void *dst, const void *bits, const void *src, unsigned size, size_t count);

/* `both` has twice `bytes`: even[0], odd[0], even[1] and so on. The three are apart. */
void aic_lanes_interleave(void *both, const void *even, const void *odd, unsigned size,
                          size_t bytes);
void aic_lanes_deinterleave(void *even, void *odd, const void *both, unsigned size, size_t bytes);

/* The bits of the value that ADD, MAX or MIN ignores, to put in masked lanes. */
uint64_t aic_lanes_identity(aic_lane_op op, aic_type type);

#define AIC_LANES_REDUCE_BYTES 4096

/* Folds each `group` lanes, a power of two, into one by a tree over adjacent pairs that rounds at
 * every level. `bytes` is at most AIC_LANES_REDUCE_BYTES, and just bytes / group are written. */
void aic_lanes_reduce(aic_lane_op op, aic_type type, void *dst, const void *src, size_t bytes,
                      unsigned group, unsigned mode);

#endif
