/* Turns the factors of an Mmad into words that the host multiplies: an f32 for each element, or
 * a pair of int16 for every two integers. Scales, sparse indices and HF32 are applied here. */
#ifndef AIC_MODELS_CUBE_UNPACK_H
#define AIC_MODELS_CUBE_UNPACK_H

#include "models/cube/aliases.h"
#include "models/cube/mmad.h"
#include "models/host/effect.h"

/* The most words that one fractal adds to a line. */
#define AIC_MAX_FRACTAL_WORDS 64

typedef struct {
    aic_factor factor;
    uint32_t k;
    const uint8_t *buffer;
    const aic_buffer_aliases *aliases; /* may be NULL */
    const uint8_t *scales;             /* NULL unless it has MX scales */
    const uint8_t *indices;            /* NULL unless it is sparse */
    unsigned dropped_bits;             /* of an f32's mantissa, by HF32 */
    bool ties_away;
    float values[256]; /* by code, for HiF8 */
} aic_unpacker;

#define aic_unpacker_init AIC_HOSTED(aic_unpacker_init)
void aic_unpacker_init(aic_unpacker *unpacker, const aic_op *op, const aic_memory *memory,
                       aic_space buffer);

/* If the factor is an alias of GM, what follows it there along K, which the next product tends to
 * take. Otherwise it has no rows. */
#define aic_next_along_k AIC_HOSTED(aic_next_along_k)
aic_coming_read aic_next_along_k(const aic_unpacker *unpacker);

/* Unpacks the 16 lines from `first`, a multiple of 16, into rows that are `pitch` words apart.
 * A row needs room for whole fractals. */
#define aic_unpack_lines AIC_HOSTED(aic_unpack_lines)
void aic_unpack_lines(const aic_unpacker *unpacker, uint32_t first, uint32_t *rows, size_t pitch);

#define AIC_PANEL_GROUPS 2

/* Groups of 16 lines, transposed: each of `steps` rows has one word of every line of a group. */
typedef struct {
    uint32_t first; /* line */
    size_t groups, steps;
    size_t pitch; /* rows from a group to the next, with room for 15 more than the steps */
    uint32_t *rows;
    uint32_t *spare; /* room for 16 rows of `pitch` words */
} aic_panel;

#define aic_unpack_steps AIC_HOSTED(aic_unpack_steps)
void aic_unpack_steps(const aic_unpacker *unpacker, const aic_panel *panel);

#endif
