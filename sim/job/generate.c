/* Users keep digests of what their kernels make of these numbers, so they must never change. */
#include "sim/job/generate.h"

#include "isa/numbers/numbers.h"

#include <math.h>
#include <string.h>

/* Narrow types take 16 random bits for each element, which are drawn a block at a time. */
#define DRAWS 65536
#define BLOCK 2048

__extension__ typedef unsigned __int128 wide_product;

static void draw_block(uint64_t seed, uint64_t first, uint16_t draws[BLOCK]) {
    for (size_t i = 0; i < BLOCK; i += 4) {
        uint64_t four = aic_random_at(seed, (first + i) / 4);
        memcpy(&draws[i], &four, sizeof four);
    }
}

static size_t block_length(uint64_t first, uint64_t count) {
    return count - first < BLOCK ? count - first : BLOCK;
}

static uint16_t narrow_float(const aic_random_rule *rule, aic_dtype dtype, unsigned draw) {
    double real = rule->least.real + (rule->most.real - rule->least.real) * draw / DRAWS;
    uint64_t below = aic_encode(dtype, real, AIC_ROUND_FLOOR, AIC_SATURATE);
    return aic_decode(dtype, below) >= rule->least.real
               ? below
               : aic_encode(dtype, real, AIC_ROUND_CEIL, AIC_SATURATE);
}

/* Turns draws into elements. `table` has narrow_float of every draw, or is NULL. */
static void shape_block(const aic_random_rule *rule, aic_dtype dtype, const uint16_t *table,
                        uint16_t *restrict draws, size_t length) {
    uint16_t least = rule->least.integer, span = rule->most.integer - rule->least.integer + 1;
    if (!aic_dtypes[dtype].is_float)
        for (size_t i = 0; i < length; i++)
            draws[i] = least + (uint16_t)((uint32_t)draws[i] * span >> 16);
    else if (table)
        for (size_t i = 0; i < length; i++)
            draws[i] = table[draws[i]];
    else
        for (size_t i = 0; i < length; i++)
            draws[i] = narrow_float(rule, dtype, draws[i]);
}

static void fill_narrow(const aic_random_rule *rule, aic_dtype dtype, uint64_t count, void *data) {
    unsigned bits = aic_dtypes[dtype].bits;
    bool has_table = aic_dtypes[dtype].is_float && count > DRAWS;
    uint16_t table[DRAWS], block[BLOCK] = {0};
    for (unsigned draw = 0; has_table && draw < DRAWS; draw++)
        table[draw] = narrow_float(rule, dtype, draw);
    for (uint64_t first = 0; first < count; first += BLOCK) {
        size_t length = block_length(first, count);
        if (rule->least.real != rule->most.real)
            draw_block(rule->seed, first, block);
        shape_block(rule, dtype, has_table ? table : NULL, block, length);
        if (bits == 16)
            memcpy((uint16_t *)data + first, block, length * sizeof *block);
        else if (bits == 8)
            for (size_t i = 0; i < length; i++)
                ((uint8_t *)data + first)[i] = block[i];
        else
            for (size_t i = 0; i < length; i++)
                aic_set_element(data, first + i, bits, block[i]);
    }
}

static float f32_element(uint32_t draw, float least, float step, float last) {
    float real = least + (float)(int32_t)(draw >> 8) * step;
    return real < last ? real : last;
}

static void fill_f32(const aic_random_rule *rule, uint64_t count, float *data) {
    float least = (float)rule->least.real, last = nextafterf((float)rule->most.real, least);
    float step = (float)((rule->most.real - rule->least.real) * 0x1p-24);
    uint64_t seed = rule->seed;
    for (uint64_t pair = 0; pair < count / 2; pair++) {
        uint64_t draws = aic_random_at(seed, pair);
        data[2 * pair] = f32_element(draws, least, step, last);
        data[2 * pair + 1] = f32_element(draws >> 32, least, step, last);
    }
    if (count % 2)
        data[count - 1] = f32_element(aic_random_at(seed, count / 2), least, step, last);
}

static void fill_f64(const aic_random_rule *rule, uint64_t count, double *data) {
    double step = (rule->most.real - rule->least.real) * 0x1p-53;
    for (uint64_t i = 0; i < count; i++)
        data[i] = rule->least.real + (double)(aic_random_at(rule->seed, i) >> 11) * step;
}

static void fill_bytes(uint64_t seed, uint64_t bytes, uint64_t *data) {
    for (uint64_t word = 0; word < bytes / 8; word++)
        data[word] = aic_random_at(seed, word);
    uint64_t last = aic_random_at(seed, bytes / 8);
    memcpy(data + bytes / 8, &last, bytes % 8);
}

static void fill_integers(const aic_random_rule *rule, unsigned bits, uint64_t count, void *data) {
    uint64_t least = rule->least.integer, span = rule->most.integer - rule->least.integer + 1;
    for (uint64_t i = 0, seed = rule->seed; i < count; i++)
        aic_set_element(data, i, bits, least + ((wide_product)aic_random_at(seed, i) * span >> 64));
}

static void thin_out(const aic_random_rule *rule, unsigned bits, uint64_t count, void *data) {
    uint16_t kept = (uint16_t)(rule->density * DRAWS), draws[BLOCK];
    for (uint64_t first = 0; first < count; first += BLOCK) {
        size_t length = block_length(first, count);
        draw_block(~rule->seed, first, draws);
        if (bits == 8) /* masks, which are worth a loop that the compiler can vectorise */
            for (size_t i = 0; i < length; i++)
                ((uint8_t *)data + first)[i] *= draws[i] < kept;
        else
            for (size_t i = 0; i < length; i++)
                aic_set_element(data, first + i, bits,
                                aic_get_element(data, first + i, bits) * (draws[i] < kept));
    }
}

void aic_generate_random(const aic_random_rule *rule, const aic_layout *layout, void *data) {
    const aic_dtype_info *info = &aic_dtypes[layout->dtype];
    uint64_t count = aic_shape_elements(&layout->shape);
    aic_whole span = rule->most.integer - rule->least.integer + 1;
    if (layout->dtype == AIC_F32)
        fill_f32(rule, count, data);
    else if (layout->dtype == AIC_F64)
        fill_f64(rule, count, data);
    else if (info->is_float || info->bits == 4 || (info->bits == 8 && span < 256))
        fill_narrow(rule, layout->dtype, count, data);
    else if (span == (aic_whole)1 << info->bits)
        fill_bytes(rule->seed, aic_layout_bytes(layout), data);
    else
        fill_integers(rule, info->bits, count, data);
    if (rule->density < 1)
        thin_out(rule, info->bits, count, data);
}

void aic_generate_sequence(aic_value start, aic_value step, const aic_layout *layout, void *data) {
    const aic_dtype_info *info = &aic_dtypes[layout->dtype];
    uint64_t count = aic_shape_elements(&layout->shape), bytes = aic_layout_bytes(layout);
    /* A constant is made once and then copied. */
    uint64_t made = step.real == 0 && count > DRAWS ? DRAWS : count;
    for (uint64_t i = 0; i < made; i++) {
        double real = step.real == 0 ? start.real : start.real + step.real * (double)i;
        aic_set_element(data, i, info->bits,
                        info->is_float ? aic_real_to_element(real, layout->dtype)
                                       : (uint64_t)start.integer + (uint64_t)step.integer * i);
    }
    uint64_t block = (made * info->bits + 7) / 8;
    for (uint64_t at = block; at < bytes; at += block)
        memcpy((char *)data + at, data, bytes - at < block ? bytes - at : block);
}
