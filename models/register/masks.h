/* Masks. A mask register has a bit for each byte of a vector register, and a lane is enabled by
 * the bit of its first byte. */
#ifndef AIC_MODELS_REGISTER_MASKS_H
#define AIC_MODELS_REGISTER_MASKS_H

#include "models/register/registers.h"

#define AIC_MASK_WORDS 4

typedef union {
    uint64_t words[AIC_MASK_WORDS + 1]; /* the last is slack, which lane functions read */
    uint32_t blocks[AIC_BLOCKS_PER_REGISTER];
} aic_mask;

static inline aic_mask aic_mask_at(const void *bytes) {
    aic_mask mask = {{0}};
    memcpy(&mask, bytes, AIC_MASK_BYTES);
    return mask;
}

static inline aic_mask aic_preg(aic_registers *regs, const aic_npu_instruction *in, int place) {
    return aic_mask_at(aic_vreg(regs, in, place));
}

/* The rest of the register is cleared, so that nothing is left of the data that it held. */
static inline void aic_set_preg(aic_registers *regs, const aic_npu_instruction *in, int place,
                                aic_mask mask) {
    uint8_t *dst = aic_vreg(regs, in, place);
#pragma GCC unroll 8
    for (unsigned at = AIC_MASK_BYTES; at < AIC_VREG_BYTES; at += AIC_MASK_BYTES)
        memset(dst + at, 0, AIC_MASK_BYTES);
    memcpy(dst, &mask, AIC_MASK_BYTES);
}

static inline bool aic_mask_bit(const aic_mask *mask, unsigned bit) {
    return mask->words[bit / 64] >> bit % 64 & 1;
}

/* The bits that count for lanes of `size` bytes. */
static inline uint64_t aic_lane_bits(unsigned size) {
    static const uint64_t bits[] = {
        [1] = UINT64_MAX, [2] = UINT64_MAX / 3, [4] = UINT64_MAX / 15, [8] = UINT64_MAX / 255};
    return bits[size];
}

static inline bool aic_enables_all(const void *bytes, unsigned size) {
    const uint64_t *words = bytes;
    return !(~(words[0] & words[1] & words[2] & words[3]) & aic_lane_bits(size));
}

/* Without the bits that do not count. */
static inline aic_mask aic_mask_lanes(aic_mask mask, unsigned size) {
    for (int i = 0; i < AIC_MASK_WORDS; i++)
        mask.words[i] &= aic_lane_bits(size);
    return mask;
}

/* With the bits of all the bytes of each enabled lane. */
static inline aic_mask aic_mask_bytes(aic_mask mask, unsigned size) {
    for (int i = 0; i < AIC_MASK_WORDS; i++)
        mask.words[i] = (mask.words[i] & aic_lane_bits(size)) * ((1U << size) - 1);
    return mask;
}

static inline unsigned aic_mask_population(aic_mask mask) {
    unsigned count = 0;
    for (int i = 0; i < AIC_MASK_WORDS; i++)
        count += __builtin_popcountll(mask.words[i]);
    return count;
}

/* One past the last bit that is set. */
static inline unsigned aic_mask_extent(const aic_mask *mask) {
    for (int i = AIC_MASK_WORDS - 1; i >= 0; i--)
        if (mask->words[i])
            return 64 * (i + 1) - __builtin_clzll(mask->words[i]);
    return 0;
}

static inline uint32_t aic_even_bits(uint64_t x) {
    x &= 0x5555555555555555;
    x = (x | x >> 1) & 0x3333333333333333;
    x = (x | x >> 2) & 0x0f0f0f0f0f0f0f0f;
    x = (x | x >> 4) & 0x00ff00ff00ff00ff;
    x = (x | x >> 8) & 0x0000ffff0000ffff;
    return x | x >> 16;
}

static inline uint64_t aic_to_even_bits(uint64_t x) {
    x = (x | x << 16) & 0x0000ffff0000ffff;
    x = (x | x << 8) & 0x00ff00ff00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
    x = (x | x << 2) & 0x3333333333333333;
    return (x | x << 1) & 0x5555555555555555;
}

/* Keeps every `step`th bit, a power of two, and moves them to the front. */
static inline aic_mask aic_mask_dense(aic_mask mask, unsigned step) {
    for (; step > 1; step /= 2) {
        aic_mask half = {{0}};
        for (int i = 0; i < AIC_MASK_WORDS; i++)
            half.blocks[i] = aic_even_bits(mask.words[i]);
        mask = half;
    }
    return mask;
}

/* The reverse: the first bits go to every `step`th place. */
static inline aic_mask aic_mask_spread(aic_mask mask, unsigned step) {
    for (; step > 1; step /= 2) {
        aic_mask twice = {{0}};
        for (int i = 0; i < AIC_MASK_WORDS; i++)
            twice.words[i] = aic_to_even_bits(mask.blocks[i]);
        mask = twice;
    }
    return mask;
}

/* Each of the first bits, `size` times over. */
static inline aic_mask aic_mask_widen(aic_mask mask, unsigned size) {
    return aic_mask_bytes(aic_mask_spread(mask, size), size);
}

static inline aic_mask aic_mask_and(aic_mask a, aic_mask b) {
    for (int i = 0; i < AIC_MASK_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

/* Moves each bit down by less than its lane's size. */
static inline aic_mask aic_mask_shifted(aic_mask mask, unsigned bits) {
    for (int i = 0; i < AIC_MASK_WORDS; i++)
        mask.words[i] >>= bits;
    return mask;
}

#endif
