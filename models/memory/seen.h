/* The pieces of code, or the pages, that a core has met since it was last cold. Its instruction
 * cache and its translations are taken never to overflow. */
#ifndef AIC_MODELS_SEEN_H
#define AIC_MODELS_SEEN_H

#include <stdbool.h>
#include <stdint.h>

#define AIC_SEEN_WORDS 64
/* A prime that keeps the pieces of different things apart. */
#define AIC_SEEN_SPACING 1021

typedef struct {
    uint64_t bits[AIC_SEEN_WORDS];
} aic_seen;

/* Notes a piece of a thing, and returns whether it is new. */
static inline bool aic_meets(aic_seen *seen, uint64_t thing, uint64_t piece) {
    uint64_t key = thing * AIC_SEEN_SPACING + piece;
    uint64_t *word = &seen->bits[key / 64 % AIC_SEEN_WORDS], bit = UINT64_C(1) << key % 64;
    bool is_new = !(*word & bit);
    *word |= bit;
    return is_new;
}

#endif
