/* Transposes small matrices with loops that compilers turn into vector shuffles.
 *
 * Interleaving the two halves of an array rotates each element's index left by one bit. So doing
 * that once for each bit of the row number transposes a matrix whose sides are powers of two. */
#ifndef AIC_MODELS_CUBE_TRANSPOSE_H
#define AIC_MODELS_CUBE_TRANSPOSE_H

#include "models/cube/fractal.h"

#include <string.h>

#define AIC_DEFINE_INTERLEAVE(bits)                                                     \
    __attribute__((always_inline)) static inline void aic_interleave_##bits(            \
        uint##bits##_t *restrict to, const uint##bits##_t *restrict from, size_t pairs, \
        size_t apart) {                                                                 \
        for (size_t i = 0; i < pairs; i++) {                                            \
            to[2 * i] = from[i];                                                        \
            to[2 * i + 1] = from[apart + i];                                            \
        }                                                                               \
    }
AIC_DEFINE_INTERLEAVE(8)
AIC_DEFINE_INTERLEAVE(16)
AIC_DEFINE_INTERLEAVE(32)

static inline void aic_transpose_16x16_halves(void *to, const void *from) {
    _Alignas(64) uint16_t odd[256], even[256];
    aic_interleave_16(odd, from, 128, 128);
    aic_interleave_16(even, odd, 128, 128);
    aic_interleave_16(odd, even, 128, 128);
    aic_interleave_16(to, odd, 128, 128);
}

/* The rows of `from` are `pitch` words apart. */
static inline void aic_transpose_16x16_words(uint32_t *to, const uint32_t *from, size_t pitch) {
    _Alignas(64) uint32_t odd[256], even[256];
    for (size_t row = 0; row < 8; row++)
        aic_interleave_32(odd + 32 * row, from + row * pitch, 16, 8 * pitch);
    aic_interleave_32(even, odd, 128, 128);
    aic_interleave_32(odd, even, 128, 128);
    aic_interleave_32(to, odd, 128, 128);
}

static inline void aic_transpose_32x32_bytes(uint8_t *to, const uint8_t *from) {
    _Alignas(64) uint8_t between[1024];
    aic_interleave_8(to, from, 512, 512);
    for (int round = 0; round < 2; round++) {
        aic_interleave_8(between, to, 512, 512);
        aic_interleave_8(to, between, 512, 512);
    }
}

static inline void aic_transpose_64x64_nibbles(uint8_t *to, const uint8_t *from) {
    for (size_t row = 0; row < 64; row += 2)
        for (size_t pair = 0; pair < 32; pair++) {
            uint8_t upper = from[row * 32 + pair];
            uint8_t lower = from[(row + 1) * 32 + pair];
            to[2 * pair * 32 + row / 2] = (uint8_t)((upper & 0x0f) | lower << 4);
            to[(2 * pair + 1) * 32 + row / 2] = (uint8_t)(upper >> 4 | (lower & 0xf0));
        }
}

/* Where the nth half of a row is, in two fractals of words that lie side by side. */
static inline size_t aic_half_row_offset(size_t nth) {
    return nth % 2 * AIC_FRACTAL_BYTES + nth / 2 * AIC_BLOCK_BYTES;
}

static inline void aic_transpose_word_fractals(uint8_t *to, const uint8_t *from) {
    _Alignas(64) uint32_t square[256], transposed[256];
    for (size_t half = 0; half < 32; half++)
        memcpy(square + 8 * half, from + aic_half_row_offset(half), AIC_BLOCK_BYTES);
    aic_transpose_16x16_words(transposed, square, 16);
    for (size_t half = 0; half < 32; half++)
        memcpy(to + aic_half_row_offset(half), transposed + 8 * half, AIC_BLOCK_BYTES);
}

/* Transposes a square whose fractals lie end to end, and writes them `step` bytes apart. */
static inline void aic_transpose_square(uint8_t *to, int64_t step, const uint8_t *from,
                                        unsigned bits) {
    if (bits == 16) {
        aic_transpose_16x16_halves(to, from);
        return;
    }
    _Alignas(64) uint8_t square[AIC_MAX_SQUARE_BYTES];
    if (bits == 32)
        aic_transpose_word_fractals(square, from);
    else if (bits == 8)
        aic_transpose_32x32_bytes(square, from);
    else
        aic_transpose_64x64_nibbles(square, from);
    for (int64_t f = 0; f < aic_square_fractals(bits); f++)
        memcpy(to + f * step, square + f * AIC_FRACTAL_BYTES, AIC_FRACTAL_BYTES);
}

#endif
