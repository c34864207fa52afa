/* The arithmetic of fractals: 16 rows of 32 bytes. */
#ifndef AIC_MODELS_CUBE_FRACTAL_H
#define AIC_MODELS_CUBE_FRACTAL_H

#include "models/basics.h"
#include "models/op.h"

/* L0C holds a matrix in groups of this many columns. */
#define AIC_GROUP_COLUMNS AIC_FRACTAL_ROWS

static inline bool aic_is_element_width(unsigned bits) {
    return bits == 4 || bits == 8 || bits == 16 || bits == 32;
}

static inline uint32_t aic_fractal_columns(unsigned bits) {
    return AIC_BLOCK_BYTES * 8 / bits;
}

/* The smallest square of whole fractals is this many of them high, and this many wide. */
static inline uint32_t aic_square_height(unsigned bits) {
    return bits < 16 ? 16 / bits : 1;
}

static inline uint32_t aic_square_width(unsigned bits) {
    return bits > 16 ? 2 : 1;
}

static inline uint32_t aic_square_fractals(unsigned bits) {
    return aic_square_height(bits) * aic_square_width(bits);
}

#define AIC_MAX_SQUARE_BYTES (4 * AIC_FRACTAL_BYTES)
#define AIC_WALK_LEVELS 3

/* The fractals at start + f*step[0] + i*step[1] + j*step[2], where f counts within a square. */
typedef struct {
    int64_t start;
    int64_t step[AIC_WALK_LEVELS];
} aic_walk;

static inline aic_walk aic_walk_from(uint64_t address, int64_t start, int64_t within_square,
                                     int64_t inner, int64_t outer) {
    return (aic_walk){
        (int64_t)(address + (uint64_t)start * AIC_FRACTAL_BYTES),
        {within_square * AIC_FRACTAL_BYTES, inner * AIC_FRACTAL_BYTES, outer * AIC_FRACTAL_BYTES}};
}

#endif
