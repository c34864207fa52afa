/* The vector instructions of topk, for both types of score.
 *
 * The hardware sorts records from the largest score down. A NaN lies beyond the infinity of its
 * sign, and equal scores keep their order. */
#ifndef PROGRAMS_TOPK_RECORDS_H
#define PROGRAMS_TOPK_RECORDS_H

#include "plan.h"
#include "programs/common/ub.h"

typedef struct {
    uint32_t score, index;
} record;

typedef struct {
    __ubuf__ record *first[WAYS];
    uint16_t length[WAYS];
    uint32_t count;
} lists;

/* Flips the sign bits with an integer add, which wraps, so NaN and infinity come back unharmed. */
static inline void negate(const topk_plan *plan, __ubuf__ void *scores, uint32_t count) {
    if (plan->score_bytes == 2)
        asc_add_scalar((__ubuf__ int16_t *)scores, (__ubuf__ int16_t *)scores, (int16_t)INT16_MIN,
                       count);
    else
        asc_add_scalar((__ubuf__ int32_t *)scores, (__ubuf__ int32_t *)scores, INT32_MIN, count);
}

/* Fills each row up to its pitch with a negative NaN. That loses even to itself, coming later. */
static inline void pad_rows(const topk_plan *plan, __ubuf__ void *scores, uint32_t rows,
                            uint32_t length, uint32_t pitch) {
    uint32_t stride = rows > 1 ? pitch * plan->score_bytes / BLOCK_BYTES : 0;
    asc_set_vector_mask(0, (uint32_t)(UINT32_MAX << length % SORTED));
    if (plan->score_bytes == 2)
        asc_duplicate((__ubuf__ int16_t *)scores + pitch - SORTED, (int16_t)-1, rows, 1, stride);
    else
        asc_duplicate((__ubuf__ int32_t *)scores + pitch - SORTED, -1, rows, 1, stride);
}

/* Makes records, sorted in runs of 32. */
static inline void sort32(const topk_plan *plan, __ubuf__ record *dst, __ubuf__ void *scores,
                          __ubuf__ uint32_t *indices, uint32_t count) {
    if (plan->score_bytes == 2)
        asc_bitsort((__ubuf__ half *)dst, (__ubuf__ half *)scores, indices, count / SORTED);
    else
        asc_bitsort((__ubuf__ float *)dst, (__ubuf__ float *)scores, indices, count / SORTED);
}

/* Merges one to four lists. With `stop_early` it stops as soon as one of them runs out. */
static inline void merge(const topk_plan *plan, __ubuf__ record *dst, lists *from,
                         bool stop_early) {
    const uint16_t *length = from->length;
    uint8_t valid = (1 << from->count) - 1;
    if (from->count == 1)
        asc_copy_ub2ub(dst, from->first[0], round_up(length[0] * sizeof *dst, BLOCK_BYTES));
    else if (plan->score_bytes == 2)
        asc_mrgsort4((__ubuf__ half *)dst, (__ubuf__ half **)from->first, 1, length[0], length[1],
                     length[2], length[3], stop_early, valid);
    else
        asc_mrgsort4((__ubuf__ float *)dst, (__ubuf__ float **)from->first, 1, length[0], length[1],
                     length[2], length[3], stop_early, valid);
}

/* Parts records into scores and indices, with GatherMask's built-in patterns. */
static inline void split(const topk_plan *plan, __ubuf__ void *scores, __ubuf__ uint32_t *indices,
                         __ubuf__ record *records, uint32_t count) {
    enum { EVEN = 1, ODD = 2, FIRST_OF_FOUR = 3 };
    uint32_t repeats = ceil_div(count * sizeof *records, REPEAT_BYTES);
    __ubuf__ uint32_t *words = (__ubuf__ uint32_t *)records;
    if (plan->score_bytes == 2)
        asc_reduce((__ubuf__ uint16_t *)scores, (__ubuf__ uint16_t *)records,
                   (__ubuf__ uint16_t *)NULL, repeats, 1, FIRST_OF_FOUR, 8, 0);
    else
        asc_reduce((__ubuf__ uint32_t *)scores, words, (__ubuf__ uint32_t *)NULL, repeats, 1, EVEN,
                   8, 0);
    asc_reduce(indices, words, (__ubuf__ uint32_t *)NULL, repeats, 1, ODD, 8, 0);
}

#endif
