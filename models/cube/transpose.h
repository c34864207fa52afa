/* Transposes small matrices in the host's vector registers.
 *
 * Interleaving the two halves of an array rotates each element's index left by one bit. So doing
 * that once for each bit of the row number transposes a matrix whose sides are powers of two. */
#ifndef AIC_MODELS_CUBE_TRANSPOSE_H
#define AIC_MODELS_CUBE_TRANSPOSE_H

#include "models/cube/aliases.h"
#include "models/host/simd.h"

#include <string.h>

/* The shuffle indices that interleave lanes from i up of two vectors of n lanes. */
#define AIC_ZIP_2(i, n) (i), (i) + (n)
#define AIC_ZIP_4(i, n) AIC_ZIP_2(i, n), AIC_ZIP_2((i) + 1, n)
#define AIC_ZIP_8(i, n) AIC_ZIP_4(i, n), AIC_ZIP_4((i) + 2, n)
#define AIC_ZIP_16(i, n) AIC_ZIP_8(i, n), AIC_ZIP_8((i) + 4, n)
#define AIC_ZIP_32(i, n) AIC_ZIP_16(i, n), AIC_ZIP_16((i) + 8, n)

#if AIC_SIMD_BYTES == 64
#define AIC_ZIP_WORDS AIC_ZIP_16
#define AIC_ZIP_HALVES AIC_ZIP_32
#elif AIC_SIMD_BYTES == 32
#define AIC_ZIP_WORDS AIC_ZIP_8
#define AIC_ZIP_HALVES AIC_ZIP_16
#else
#define AIC_ZIP_WORDS AIC_ZIP_4
#define AIC_ZIP_HALVES AIC_ZIP_8
#endif

#define AIC_UNROLLED _Pragma("GCC unroll 16")

AIC_INLINE void aic_copy_fractal(uint8_t *to, const uint8_t *from) {
    AIC_UNROLLED for (size_t at = 0; at < AIC_FRACTAL_BYTES; at += AIC_SIMD_BYTES) {
        *(aic_vu8 *)(to + at) = *(const aic_vu8 *)(from + at);
    }
}

#define AIC_DEFINE_INTERLEAVE(name, vector, zip)                                       \
    AIC_INLINE void name(vector *to, const vector *from, size_t vectors) {             \
        enum { lanes = sizeof *from / sizeof(*from)[0] };                              \
        AIC_UNROLLED for (size_t i = 0; i < vectors / 2; i++) {                        \
            vector low = from[i], high = from[vectors / 2 + i];                        \
            to[2 * i] = __builtin_shufflevector(low, high, zip(0, lanes));             \
            to[2 * i + 1] = __builtin_shufflevector(low, high, zip(lanes / 2, lanes)); \
        }                                                                              \
    }
AIC_DEFINE_INTERLEAVE(aic_interleave_halves, aic_vu16, AIC_ZIP_HALVES)
AIC_DEFINE_INTERLEAVE(aic_interleave_words, aic_vu32, AIC_ZIP_WORDS)

/* Wide byte shuffles are slow, and compilers find the best ones for this loop. */
AIC_INLINE void aic_interleave_bytes(uint8_t *restrict to, const uint8_t *restrict from,
                                     size_t bytes) {
    for (size_t i = 0; i < bytes / 2; i++) {
        to[2 * i] = from[i];
        to[2 * i + 1] = from[bytes / 2 + i];
    }
}

AIC_INLINE void aic_transpose_16x16_halves(void *to, const void *from) {
    enum { vectors = AIC_FRACTAL_BYTES / AIC_SIMD_BYTES };
    aic_vu16 odd[vectors], even[vectors];
    aic_interleave_halves(odd, from, vectors);
    aic_interleave_halves(even, odd, vectors);
    aic_interleave_halves(odd, even, vectors);
    aic_interleave_halves(to, odd, vectors);
}

/* The rows of `from` are `pitch` words apart. */
static inline void aic_transpose_16x16_words(uint32_t *to, const uint32_t *from, size_t pitch) {
    enum { per_row = 16 / AIC_SIMD_LANES, vectors = 16 * per_row };
    aic_vu32 odd[vectors], even[vectors];
    AIC_UNROLLED for (size_t i = 0; i < vectors; i++) {
        even[i] = ((const aic_vu32 *)(from + i / per_row * pitch))[i % per_row];
    }
    aic_interleave_words(odd, even, vectors);
    aic_interleave_words(even, odd, vectors);
    aic_interleave_words(odd, even, vectors);
    aic_interleave_words((aic_vu32 *)to, odd, vectors);
}

/* From 16 rows of 8 words, `stride` bytes apart, to 8 rows of 16. */
static inline void aic_transpose_word_fractal(uint32_t *to, const uint8_t *from, size_t stride) {
    enum { vectors = AIC_FRACTAL_BYTES / AIC_SIMD_BYTES };
    aic_vu32 odd[vectors], even[vectors];
    const aic_vu32 *rows = (const aic_vu32 *)from;
    if (stride != AIC_BLOCK_BYTES) {
        AIC_UNROLLED for (size_t row = 0; row < AIC_FRACTAL_ROWS; row++) {
            aic_copy_block((uint8_t *)to + row * AIC_BLOCK_BYTES, from + row * stride);
        }
        rows = (const aic_vu32 *)to;
    }
    aic_interleave_words(odd, rows, vectors);
    aic_interleave_words(even, odd, vectors);
    aic_interleave_words(odd, even, vectors);
    aic_interleave_words((aic_vu32 *)to, odd, vectors);
}

static inline void aic_transpose_32x32_bytes(uint8_t *to, const uint8_t *from) {
    _Alignas(64) uint8_t between[1024];
    aic_interleave_bytes(to, from, 1024);
    for (int round = 0; round < 2; round++) {
        aic_interleave_bytes(between, to, 1024);
        aic_interleave_bytes(to, between, 1024);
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
#pragma GCC unroll 32
    for (size_t half = 0; half < 32; half++)
        aic_copy_block(square + 8 * half, from + aic_half_row_offset(half));
    aic_transpose_16x16_words(transposed, square, 16);
#pragma GCC unroll 32
    for (size_t half = 0; half < 32; half++)
        aic_copy_block(to + aic_half_row_offset(half), transposed + 8 * half);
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
        aic_copy_fractal(to + f * step, square + f * AIC_FRACTAL_BYTES);
}

/* Copies the fractal that an alias stands for. If that is a transpose, it may be in place. */
static inline void aic_gather_fractal(uint8_t *to, const aic_alias *from) {
    if (from->transposed_bits == 32) {
        for (size_t k = 0; k < AIC_FRACTAL_ROWS / 2; k++)
            for (size_t line = 0; line < AIC_FRACTAL_ROWS; line++)
                memcpy(to + line * AIC_BLOCK_BYTES + 4 * k,
                       (line < 8 ? from->rows : from->right_half) + k * from->stride + line % 8 * 4,
                       4);
        return;
    }
    const uint8_t *rows = from->rows;
    if (from->stride != AIC_BLOCK_BYTES || !from->transposed_bits) {
        AIC_UNROLLED for (size_t row = 0; row < AIC_FRACTAL_ROWS; row++) {
            aic_copy_block(to + row * AIC_BLOCK_BYTES, from->rows + row * from->stride);
        }
        rows = to;
    }
    if (from->transposed_bits)
        aic_transpose_16x16_halves(to, rows);
}

#endif
