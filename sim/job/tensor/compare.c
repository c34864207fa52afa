#include "sim/job/tensor/compare.h"

#include "isa/numbers/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Whole blocks are first screened by loops that the compiler turns into vector code. */
#define BLOCK 1024

static float f32_from_bits(uint32_t bits) {
    float real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* Infinity and NaN both come out as NaN, which the screen leaves to the full comparison. */
static float screened_f16(uint32_t bits) {
    int32_t magnitude = (int32_t)(bits & 0x7fff);
    uint32_t not_finite = magnitude >= 0x7c00 ? 0x7fc00000 : 0;
    return f32_from_bits((bits & 0x8000) << 16 | magnitude << 13 | not_finite) * 0x1p112F;
}

static void widen_block(aic_elements from, uint64_t first, double *restrict to) {
    if (from.dtype == AIC_F64)
        memcpy(to, (const double *)from.data + first, BLOCK * sizeof *to);
    else if (from.dtype == AIC_F32)
        for (size_t i = 0; i < BLOCK; i++)
            to[i] = ((const float *)from.data + first)[i];
    else if (from.dtype == AIC_F16)
        for (size_t i = 0; i < BLOCK; i++)
            to[i] = screened_f16(((const uint16_t *)from.data + first)[i]);
    else if (from.dtype == AIC_BF16)
        for (size_t i = 0; i < BLOCK; i++)
            to[i] = f32_from_bits((uint32_t)((const uint16_t *)from.data + first)[i] << 16);
    else
        for (size_t i = 0; i < BLOCK; i++)
            to[i] = aic_decode(from.dtype,
                               aic_get_element(from.data, first + i, aic_dtypes[from.dtype].bits));
}

static bool block_is_close(aic_elements got, aic_elements expected, uint64_t first,
                           aic_tolerance tolerance) {
    double a[BLOCK], b[BLOCK];
    widen_block(got, first, a);
    widen_block(expected, first, b);
    /* An infinite golden makes the margin NaN, so it is never close here. */
    for (size_t i = 0; i < BLOCK; i++)
        a[i] =
            tolerance.absolute + tolerance.relative * fabs(b[i]) - fabs(a[i] - b[i]) >= 0 ? 0 : 1;
    static const double all_close[BLOCK];
    return !memcmp((const char *)a, (const char *)all_close, sizeof a);
}

static bool block_matches(aic_elements got, aic_elements expected, uint64_t first,
                          aic_tolerance tolerance) {
    size_t bits = aic_dtypes[got.dtype].bits, offset = first * bits / 8;
    if (got.dtype == expected.dtype &&
        !memcmp((const char *)got.data + offset, (const char *)expected.data + offset,
                BLOCK * bits / 8))
        return true;
    return tolerance.is_given && aic_dtypes[got.dtype].is_float &&
           block_is_close(got, expected, first, tolerance);
}

static double distance(aic_value a, aic_value b) {
    if (a.kind == AIC_INTEGER)
        return fabs((double)(a.integer - b.integer));
    if (a.real == b.real || (isnan(a.real) && isnan(b.real)))
        return 0;
    return isfinite(a.real) && isfinite(b.real) ? fabs(a.real - b.real) : INFINITY;
}

static aic_differences compare_each(aic_elements got, aic_elements expected, uint64_t count,
                                    aic_tolerance tolerance) {
    aic_differences found = {0};
    bool is_bitwise = !tolerance.is_given && got.dtype == expected.dtype;
    double worst_excess = -1;
    for (uint64_t i = 0; i < count; i++) {
        if (i % BLOCK == 0 && count - i >= BLOCK && block_matches(got, expected, i, tolerance)) {
            i += BLOCK - 1;
            continue;
        }
        aic_difference here = {i, aic_get_element(got.data, i, aic_dtypes[got.dtype].bits),
                               aic_get_element(expected.data, i, aic_dtypes[expected.dtype].bits),
                               0};
        if (got.dtype == expected.dtype && here.got == here.expected)
            continue;
        aic_value golden = aic_element_value(expected.dtype, here.expected);
        here.error = distance(aic_element_value(got.dtype, here.got), golden);
        double scale = isfinite(golden.real) ? fabs(golden.real) : 0;
        double excess = here.error - (tolerance.absolute + tolerance.relative * scale);
        if (!is_bitwise && excess <= 0)
            continue;
        found.total_error += here.error;
        if (!found.count++)
            found.first = here;
        if (excess > worst_excess) {
            worst_excess = excess;
            found.worst = here;
        }
    }
    return found;
}

static bool passes(aic_limit limit, double total, uint64_t count) {
    return limit.is_given && total / (double)count > limit.most;
}

aic_differences aic_compare(aic_elements got, aic_elements expected, uint64_t count,
                            aic_tolerance tolerance) {
    aic_differences found = {0};
    if (tolerance.is_given || !aic_is_tolerant(tolerance))
        found = compare_each(got, expected, count, tolerance);
    if (found.count || !(tolerance.share.is_given || tolerance.mean_error.is_given))
        return found;
    found = compare_each(got, expected, count, (aic_tolerance){.is_given = true});
    found.is_of_whole = passes(tolerance.share, (double)found.count, count) ||
                        passes(tolerance.mean_error, found.total_error, count);
    return found.is_of_whole ? found : (aic_differences){0};
}

static const char *difference_text(aic_pool *pool, const aic_difference *difference,
                                   const aic_layout *got, aic_dtype expected) {
    const char *detail = difference->error > 0
                             ? aic_pool_format(pool, "off by %.3g", difference->error)
                             : aic_pool_format(pool, "bits 0x%" PRIx64 ", not 0x%" PRIx64,
                                               difference->got, difference->expected);
    return aic_pool_format(pool, "%s: got %s, expected %s (%s)",
                           aic_index_text(pool, &got->shape, difference->index),
                           aic_element_text(pool, got->dtype, difference->got),
                           aic_element_text(pool, expected, difference->expected), detail);
}

static const char *rule_text(aic_pool *pool, const aic_differences *found, uint64_t count,
                             aic_tolerance tolerance) {
    if (!found->is_of_whole)
        return tolerance.is_given ? aic_pool_format(pool, "rtol %g, atol %g", tolerance.relative,
                                                    tolerance.absolute)
                                  : "exact";
    if (passes(tolerance.share, (double)found->count, count))
        return aic_pool_format(pool, "a share of %.3g; max_differing is %g",
                               (double)found->count / (double)count, tolerance.share.most);
    return aic_pool_format(pool, "a mean error of %.3g; max_mean_error is %g",
                           found->total_error / (double)count, tolerance.mean_error.most);
}

const char *aic_differences_text(aic_pool *pool, const aic_differences *found,
                                 const aic_layout *got, aic_dtype expected, const char *source,
                                 aic_tolerance tolerance) {
    uint64_t count = aic_shape_elements(&got->shape);
    return aic_pool_format(pool,
                           "%" PRIu64 " of %" PRIu64
                           " elements differ from %s (%s)\n  first at %s\n  worst at %s",
                           found->count, count, source, rule_text(pool, found, count, tolerance),
                           difference_text(pool, &found->first, got, expected),
                           difference_text(pool, &found->worst, got, expected));
}
