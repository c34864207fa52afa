/* A tile goes from GM to L1 to L0 only to be multiplied. So within a list of effects such a copy
 * just makes each of its fractals an alias of the source, which products read through. The bytes
 * are moved if anything else needs them, if the source is about to change, and when the list ends.
 */
#ifndef AIC_MODELS_CUBE_ALIASES_H
#define AIC_MODELS_CUBE_ALIASES_H

#include "models/cube/fractal.h"
#include "models/footprint.h"

/* Larger buffers have no aliases. */
#define AIC_ALIASED_FRACTALS 4096

typedef struct {
    const uint8_t *rows;       /* the first of the source; NULL if the fractal is in its place */
    const uint8_t *right_half; /* of those rows, if they are words to transpose */
    uint32_t stride;
    uint32_t transposed_bits; /* the width of an element, or 0 */
} aic_alias;

typedef struct {
    uint32_t end; /* how many fractals the buffer has */
    aic_alias list[AIC_ALIASED_FRACTALS];
} aic_buffer_aliases;

/* It starts zeroed, and serves one list at a time. Its footprint has to be released. */
struct aic_aliases {
    aic_memory *cube;     /* NULL while there are none */
    uint64_t allocations; /* of GM that are sources, a bit for each, modulo 64 */
    bool has_sources_in_l1;
    bool needs_l1;           /* they have been of no use there */
    aic_footprint footprint; /* of an effect that cannot read through them */
    aic_buffer_aliases l1, l0a, l0b;
};

static inline const aic_buffer_aliases *aic_aliases_in(const aic_aliases *aliases,
                                                       aic_space buffer) {
    return buffer == AIC_L1 ? &aliases->l1 : buffer == AIC_L0A ? &aliases->l0a : &aliases->l0b;
}

/* The fractal at an offset in a buffer, wherever it is. `aliases` may be NULL. */
AIC_INLINE aic_alias aic_find_fractal(const aic_buffer_aliases *aliases, const uint8_t *buffer,
                                      size_t offset) {
    const aic_alias *alias = aliases ? &aliases->list[offset / AIC_FRACTAL_BYTES] : NULL;
    if (!alias || !alias->rows)
        return (aic_alias){buffer + offset, NULL, AIC_BLOCK_BYTES, 0};
    return (aic_alias){alias->rows, alias->right_half, alias->stride, alias->transposed_bits};
}

#endif
