#include "models/range.h"

static int levels_of(const aic_range *range) {
    return (range->count[0] > 1) + (range->count[1] > 1) + (range->count[2] > 1);
}

static uint64_t outer_stride(const aic_range *range) {
    int levels = levels_of(range);
    return levels ? range->stride[levels - 1] : 0;
}

/* The range without its outermost level. */
static aic_range first_slice(aic_range range) {
    range.count[levels_of(&range) - 1] = 1;
    return range;
}

/* Rows of one pitch whose columns differ never meet, however many there are: the usual case of
 * two tiles of a matrix. */
static bool columns_differ(const aic_range *a, const aic_range *b) {
    uint64_t pitch = a->stride[0];
    if (levels_of(a) != 1 || levels_of(b) != 1 || pitch != b->stride[0] || pitch == 0)
        return false;
    uint64_t a_to_b = (b->start % pitch + pitch - a->start % pitch) % pitch;
    return a_to_b >= a->bytes && a_to_b + b->bytes <= pitch;
}

/* Slices are taken where the strides are widest, unless taking them from the deeper range leads to
 * rows of one pitch. */
static bool is_better_sliced(const aic_range *a, const aic_range *b) {
    if (levels_of(a) == 0 || levels_of(b) == 0)
        return levels_of(a) > 0;
    if (levels_of(a) != levels_of(b) && a->stride[0] == b->stride[0])
        return levels_of(a) > levels_of(b);
    return outer_stride(a) >= outer_stride(b);
}

/* Tries the slices of `sliced` that lie within the span of `other`. */
static bool slices_overlap(const aic_range *sliced, const aic_range *other, aic_range *shared) {
    int level = levels_of(sliced) - 1;
    uint64_t stride = sliced->stride[level];
    uint64_t count = stride ? sliced->count[level] : 1;
    aic_range slice = first_slice(*sliced);
    uint64_t slice_end = aic_range_end(&slice), other_end = aic_range_end(other);
    uint64_t index =
        stride && slice_end <= other->start ? (other->start - slice_end) / stride + 1 : 0;
    for (slice.start += index * stride; index < count && slice.start < other_end;
         index++, slice.start += stride)
        if (aic_ranges_overlap(&slice, other, shared))
            return true;
    return false;
}

bool aic_ranges_overlap(const aic_range *a, const aic_range *b, aic_range *shared) {
    uint64_t a_end = aic_range_end(a), b_end = aic_range_end(b);
    if (a->start >= b_end || b->start >= a_end || columns_differ(a, b))
        return false;
    if (is_better_sliced(a, b))
        return slices_overlap(a, b, shared);
    if (levels_of(b) > 0)
        return slices_overlap(b, a, shared);
    if (shared) {
        uint64_t start = a->start > b->start ? a->start : b->start;
        *shared = aic_run(start, (a_end < b_end ? a_end : b_end) - start);
    }
    return true;
}

/* Whether the innermost `levels` levels agree. */
static inline bool same_levels(const aic_range *a, const aic_range *b, int levels) {
    for (int level = 0; level < levels; level++)
        if (a->count[level] != b->count[level] ||
            (a->count[level] > 1 && a->stride[level] != b->stride[level]))
            return false;
    return true;
}

/* Whether `next` would be the slice after the last of `range`. */
static bool is_next_slice(const aic_range *range, const aic_range *next) {
    int level = levels_of(range) - 1;
    if (level < 0 || range->count[level] == UINT32_MAX)
        return false;
    return next->start == range->start + range->count[level] * range->stride[level] &&
           next->bytes == range->bytes && next->count[level] == 1 &&
           same_levels(range, next, level);
}

bool aic_range_absorb(aic_range *range, const aic_range *next) {
    if (is_next_slice(range, next)) {
        range->count[levels_of(range) - 1]++;
        return true;
    }
    if (next->start < range->start || !same_levels(range, next, AIC_RANGE_LEVELS))
        return false;
    uint64_t shift = next->start - range->start;
    if (shift <= range->bytes) {
        if (shift + next->bytes > range->bytes)
            range->bytes = shift + next->bytes;
        return true;
    }
    if (next->bytes != range->bytes || levels_of(range) == AIC_RANGE_LEVELS)
        return false;
    *range = aic_repeated(*range, 2, shift);
    return true;
}
