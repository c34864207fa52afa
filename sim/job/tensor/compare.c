#include "sim/job/tensor/compare.h"

#include "isa/numbers/numbers.h"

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

aic_differences aic_compare(aic_elements got, aic_elements expected, uint64_t count,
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
        if (!found.count++)
            found.first = here;
        if (excess > worst_excess) {
            worst_excess = excess;
            found.worst = here;
        }
    }
    return found;
}
