/* What makes or uses one bit per lane: comparison, selection and compaction. */
#include "models/lanes/float.h"
#include "models/lanes/lanes.h"

#include <string.h>

/* Every relation is one of these, with its operands swapped or its result inverted. */
typedef enum { BELOW, AT_MOST, EQUAL } test;

typedef struct {
    const uint8_t *data;
    size_t reach;
} source;

#define HOLDS(test, x, y, as_bits)           \
    ((test) == BELOW   ? as_bits((x) < (y))  \
     : (test) == EQUAL ? as_bits((x) == (y)) \
                       : as_bits((x) <= (y)))

/* As words that order the same way. */
AIC_INLINE aic_vi32 load_integers(aic_type type, const uint8_t *from) {
    switch (type) {
    case AIC_I8:
        return aic_load_i8(from);
    case AIC_U8:
        return aic_load_u8(from);
    case AIC_I16:
        return aic_load_i16(from);
    case AIC_U16:
        return aic_load_u16(from);
    default:
        return *(const aic_vi32 *)from ^ (type == AIC_U32 ? INT32_MIN : 0);
    }
}

AIC_INLINE uint32_t test_vector(test kind, aic_type type, const uint8_t *a, const uint8_t *b) {
    if (aic_is_integer(type)) {
        aic_vi32 x = load_integers(type, a);
        aic_vi32 y = load_integers(type, b);
        return HOLDS(kind, x, y, aic_mask_bits);
    }
    aic_vf32 x = aic_load_float(type, a);
    aic_vf32 y = aic_load_float(type, b);
    return HOLDS(kind, x, y, aic_mask_bits);
}

AIC_INLINE void test_lanes(uint32_t *words, test kind, aic_type type, source a, source b,
                           size_t count) {
    size_t size = aic_type_bits(type) / 8;
    for (size_t word = 0; word < count / 32; word++) {
        uint32_t bits = 0;
#pragma GCC unroll 2
        for (size_t lane = 0; lane < 32; lane += AIC_SIMD_LANES) {
            size_t at = (word * 32 + lane) * size;
            bits |= test_vector(kind, type, a.data + (at & a.reach), b.data + (at & b.reach))
                    << lane;
        }
        words[word] = bits;
    }
}

static void test_64_bit_lanes(uint32_t *words, test kind, aic_type type, source a, source b,
                              size_t count) {
    uint64_t sign = type == AIC_I64 ? UINT64_C(1) << 63 : 0;
    for (size_t word = 0; word < count / 32; word++) {
        uint32_t bits = 0;
        for (size_t lane = 0; lane < 32; lane++) {
            uint64_t x = aic_get_element(a.data, (word * 32 + lane) & a.reach, 64) ^ sign;
            uint64_t y = aic_get_element(b.data, (word * 32 + lane) & b.reach, 64) ^ sign;
            bits |= HOLDS(kind, x, y, (uint32_t)) << lane;
        }
        words[word] = bits;
    }
}

void aic_lanes_compare(void *bits, aic_relation relation, aic_type type, const void *a,
                       const void *b, size_t count, unsigned mode) {
    static const test tests[] = {[AIC_LT] = BELOW,   [AIC_GT] = BELOW,   [AIC_EQ] = EQUAL,
                                 [AIC_LE] = AT_MOST, [AIC_GE] = AT_MOST, [AIC_NE] = EQUAL};
    source sources[] = {{a, aic_lanes_reach(mode, AIC_LANES_SAME_A)},
                        {b, aic_lanes_reach(mode, AIC_LANES_SAME_B)}};
    bool swaps = relation == AIC_GT || relation == AIC_GE;
    source left = sources[swaps];
    source right = sources[!swaps];
    /* The commonest types get a loop of their own. */
    if (type == AIC_F32)
        test_lanes(bits, tests[relation], AIC_F32, left, right, count);
    else if (type == AIC_F16)
        test_lanes(bits, tests[relation], AIC_F16, left, right, count);
    else if (type == AIC_I32)
        test_lanes(bits, tests[relation], AIC_I32, left, right, count);
    else if (aic_type_bits(type) < 64)
        test_lanes(bits, tests[relation], type, left, right, count);
    else
        test_64_bit_lanes(bits, tests[relation], type, left, right, count);
    for (size_t word = 0; relation == AIC_NE && word < count / 32; word++)
        ((uint32_t *)bits)[word] ^= UINT32_MAX;
}

/* At least 57 bits from bit `first`, and 64 if that starts a byte. */
static uint64_t bits_from(const uint8_t *bits, size_t first) {
    uint64_t word;
    memcpy(&word, bits + first / 8, sizeof word);
    return word >> first % 8;
}

AIC_INLINE void select_lanes(uint8_t *dst, const uint8_t *bits, source a, source b, unsigned size,
                             size_t bytes) {
    for (size_t at = 0; at < bytes; at += AIC_SIMD_BYTES)
        *(aic_vu8 *)(dst + at) =
            aic_blend(bits_from(bits, at / size), size, *(const aic_vu8 *)(a.data + (at & a.reach)),
                      *(const aic_vu8 *)(b.data + (at & b.reach)));
}

void aic_lanes_select(void *dst, const void *bits, const void *a, const void *b, unsigned size,
                      size_t bytes, unsigned mode) {
    source if_set = {a, aic_lanes_reach(mode, AIC_LANES_SAME_A)};
    source if_clear = {b, aic_lanes_reach(mode, AIC_LANES_SAME_B)};
    AIC_WITH_CONSTANT_SIZE(size, select_lanes(dst, bits, if_set, if_clear, SIZE, bytes));
}

AIC_INLINE size_t compact_lanes(uint8_t *dst, const uint8_t *bits, const uint8_t *src,
                                unsigned size, size_t count) {
    size_t kept = 0;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t word = bits_from(bits, first);
        if (count - first < 64)
            word &= (UINT64_C(1) << (count - first)) - 1;
#ifdef AIC_HAS_COMPRESS
        for (size_t at = first * size; word && size <= 4;
             word >>= AIC_SIMD_LANES, at += AIC_SIMD_LANES * size)
            kept += aic_compress(dst + kept * size, word, src + at, size);
#endif
        for (; word; word &= word - 1)
            memcpy(dst + kept++ * size, src + (first + __builtin_ctzll(word)) * size, size);
    }
    return kept;
}

size_t aic_lanes_compact(void *dst, const void *bits, const void *src, unsigned size,
                         size_t count) {
    size_t kept = 0;
    AIC_WITH_CONSTANT_SIZE(size, kept = compact_lanes(dst, bits, src, SIZE, count));
    return kept;
}
