/* Users keep digests of what their kernels make of these numbers, so they must never change. */
#include "sim/job/tensor/generate.h"

#include "isa/numbers/numbers.h"
#include "sim/util/parallel.h"

#include <math.h>
#include <string.h>

/* Narrow types take 16 random bits for each element, which are drawn a block at a time. */
#define DRAWS 65536
#define BLOCK 2048
/* Threads share out a tensor in pieces of this many elements. */
#define PIECE (UINT64_C(1) << 21)

/* The loops over whole tensors are compiled for each width of vector. All give the same bits.
 * The loader picks one before ThreadSanitizer is ready, which would crash. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define FOR_EACH_HOST __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define FOR_EACH_HOST
#endif

__extension__ typedef unsigned __int128 wide_product;

/* The elements [first, end) of a random tensor. */
typedef struct {
    const aic_random_rule *rule;
    aic_dtype dtype;
    const uint16_t *table; /* narrow_float of every draw, or NULL */
    void *data;
    uint64_t first, end;
} stretch;

/* Stepping the seed, here and below, saves a multiplication that few vectors have. */
FOR_EACH_HOST static void draw_block(uint64_t seed, uint64_t first, uint16_t draws[BLOCK]) {
    for (size_t i = 0; i < BLOCK / 4; i++, seed += AIC_RANDOM_STEP) {
        uint64_t four = aic_random_at(seed, first / 4);
        memcpy(&draws[4 * i], &four, sizeof four);
    }
}

static size_t block_length(uint64_t first, uint64_t end) {
    return end - first < BLOCK ? end - first : BLOCK;
}

/* A draw is rounded down, unless that would leave the range. */
static uint16_t narrow_float(const aic_random_rule *rule, aic_dtype dtype, unsigned draw) {
    double real = rule->least.real + (rule->most.real - rule->least.real) * draw / DRAWS;
    uint64_t below = aic_encode(dtype, real, AIC_ROUND_FLOOR, AIC_SATURATE);
    return aic_decode(dtype, below) >= rule->least.real
               ? below
               : aic_encode(dtype, real, AIC_ROUND_CEIL, AIC_SATURATE);
}

static bool is_small_whole_number(double value) {
    return fabs(value) <= 128 && value == floor(value);
}

/* With such a range, as most are, f32 holds every draw's value and the type holds both ends. */
static bool is_exact_in_f32(const aic_random_rule *rule, aic_dtype dtype) {
    return (dtype == AIC_F16 || dtype == AIC_BF16) && is_small_whole_number(rule->least.real) &&
           is_small_whole_number(rule->most.real);
}

/* Once an f32 has the type's bias, its bits begin with the code, `shift` places from the top. */
typedef struct {
    float least, step, to_bias;
    int shift;
    uint32_t if_negative; /* rounds down, and brings back a sign that was shifted out */
} narrowing;

/* narrow_float, in the high half. */
static inline uint32_t narrowed(narrowing how, int32_t draw) {
    float biased = (how.least + how.step * (float)draw) * how.to_bias;
    uint32_t bits;
    memcpy(&bits, &biased, sizeof bits);
    return (bits << how.shift) + (bits > INT32_MAX ? how.if_negative : 0);
}

/* It takes the draws in pairs, so that they stay in their lanes of the host's vectors. */
FOR_EACH_HOST static void narrow_exact_floats(const aic_random_rule *rule, aic_dtype dtype,
                                              uint16_t draws[BLOCK]) {
    const aic_float_format *narrow = &aic_float_formats[dtype], *wide = &aic_float_formats[AIC_F32];
    float least = (float)rule->least.real;
    int shift = 16 + narrow->mantissa_bits - wide->mantissa_bits;
    narrowing how = {least, ((float)rule->most.real - least) / DRAWS,
                     ldexpf(1, narrow->bias - wide->bias), shift, shift ? 0x8000ffff : 0xffff};
    for (size_t i = 0; i < BLOCK; i += 2) {
        uint32_t pair;
        memcpy(&pair, &draws[i], sizeof pair);
        pair = narrowed(how, (int32_t)(pair & 0xffff)) >> 16 |
               (narrowed(how, (int32_t)(pair >> 16)) & 0xffff0000);
        memcpy(&draws[i], &pair, sizeof pair);
    }
}

/* Turns draws into elements. */
static void shape_block(stretch part, uint16_t *restrict draws, size_t length) {
    const aic_random_rule *rule = part.rule;
    uint16_t least = rule->least.integer, span = rule->most.integer - rule->least.integer + 1;
    if (!aic_dtypes[part.dtype].is_float)
        for (size_t i = 0; i < length; i++)
            draws[i] = least + (uint16_t)((uint32_t)draws[i] * span >> 16);
    else if (is_exact_in_f32(rule, part.dtype))
        narrow_exact_floats(rule, part.dtype, draws);
    else if (part.table)
        for (size_t i = 0; i < length; i++)
            draws[i] = part.table[draws[i]];
    else
        for (size_t i = 0; i < length; i++)
            draws[i] = narrow_float(rule, part.dtype, draws[i]);
}

static void fill_narrow(stretch part) {
    unsigned bits = aic_dtypes[part.dtype].bits;
    uint16_t block[BLOCK] = {0};
    for (uint64_t first = part.first; first < part.end; first += BLOCK) {
        size_t length = block_length(first, part.end);
        uint16_t *draws = bits == 16 && length == BLOCK ? (uint16_t *)part.data + first : block;
        if (part.rule->least.real != part.rule->most.real)
            draw_block(part.rule->seed, first, draws);
        shape_block(part, draws, length);
        if (bits == 8)
            for (size_t i = 0; i < length; i++)
                ((uint8_t *)part.data + first)[i] = block[i];
        else if (draws == block)
            for (size_t i = 0; i < length; i++)
                aic_set_element(part.data, first + i, bits, block[i]);
    }
}

static float f32_element(uint32_t draw, float least, float step, float last) {
    float real = least + (float)(int32_t)(draw >> 8) * step;
    return real < last ? real : last;
}

FOR_EACH_HOST static void fill_f32(stretch part) {
    const aic_random_rule *rule = part.rule;
    float least = (float)rule->least.real, last = nextafterf((float)rule->most.real, least);
    float step = (float)((rule->most.real - rule->least.real) * 0x1p-24);
    float *data = part.data;
    uint64_t seed = rule->seed;
    for (uint64_t pair = part.first / 2; pair < part.end / 2; pair++, seed += AIC_RANDOM_STEP) {
        uint64_t draws = aic_random_at(seed, part.first / 2);
        data[2 * pair] = f32_element(draws, least, step, last);
        data[2 * pair + 1] = f32_element(draws >> 32, least, step, last);
    }
    if (part.end % 2)
        data[part.end - 1] =
            f32_element(aic_random_at(rule->seed, part.end / 2), least, step, last);
}

static void fill_f64(stretch part) {
    const aic_random_rule *rule = part.rule;
    double step = (rule->most.real - rule->least.real) * 0x1p-53;
    double *data = part.data;
    for (uint64_t i = part.first; i < part.end; i++)
        data[i] = rule->least.real + (double)(aic_random_at(rule->seed, i) >> 11) * step;
}

FOR_EACH_HOST static void fill_bytes(stretch part) {
    unsigned size = aic_dtypes[part.dtype].bits / 8;
    uint64_t seed = part.rule->seed, end = part.end * size;
    uint64_t *words = part.data;
    for (uint64_t word = part.first * size / 8; word < end / 8; word++)
        words[word] = aic_random_at(seed, word);
    uint64_t last = aic_random_at(seed, end / 8);
    memcpy(words + end / 8, &last, end % 8);
}

static void fill_integers(stretch part) {
    const aic_random_rule *rule = part.rule;
    unsigned bits = aic_dtypes[part.dtype].bits;
    uint64_t least = rule->least.integer, span = rule->most.integer - rule->least.integer + 1;
    for (uint64_t i = part.first, seed = rule->seed; i < part.end; i++)
        aic_set_element(part.data, i, bits,
                        least + ((wide_product)aic_random_at(seed, i) * span >> 64));
}

FOR_EACH_HOST static void thin_out(stretch part) {
    unsigned bits = aic_dtypes[part.dtype].bits;
    uint16_t kept = (uint16_t)(part.rule->density * DRAWS), draws[BLOCK];
    for (uint64_t first = part.first; first < part.end; first += BLOCK) {
        size_t length = block_length(first, part.end);
        draw_block(~part.rule->seed, first, draws);
        if (bits == 8) /* masks, which are worth a loop that the compiler can vectorise */
            for (size_t i = 0; i < length; i++)
                ((uint8_t *)part.data + first)[i] *= draws[i] < kept;
        else
            for (size_t i = 0; i < length; i++)
                aic_set_element(part.data, first + i, bits,
                                aic_get_element(part.data, first + i, bits) * (draws[i] < kept));
    }
}

static void fill_piece(void *whole, size_t index, unsigned threads) {
    (void)threads;
    stretch part = *(const stretch *)whole;
    part.first = index * PIECE;
    part.end = part.end - part.first < PIECE ? part.end : part.first + PIECE;
    const aic_dtype_info *info = &aic_dtypes[part.dtype];
    aic_whole span = part.rule->most.integer - part.rule->least.integer + 1;
    if (part.dtype == AIC_F32)
        fill_f32(part);
    else if (part.dtype == AIC_F64)
        fill_f64(part);
    else if (info->is_float || info->bits == 4 || (info->bits == 8 && span < 256))
        fill_narrow(part);
    else if (span == (aic_whole)1 << info->bits)
        fill_bytes(part);
    else
        fill_integers(part);
    if (part.rule->density < 1)
        thin_out(part);
}

void aic_generate_random(const aic_random_rule *rule, const aic_layout *layout, void *data,
                         unsigned threads) {
    const aic_dtype_info *info = &aic_dtypes[layout->dtype];
    uint64_t count = aic_shape_elements(&layout->shape);
    bool has_table = info->is_float && info->bits <= 16 && count > DRAWS &&
                     !is_exact_in_f32(rule, layout->dtype);
    uint16_t table[DRAWS];
    for (unsigned draw = 0; has_table && draw < DRAWS; draw++)
        table[draw] = narrow_float(rule, layout->dtype, draw);
    stretch whole = {rule, layout->dtype, has_table ? table : NULL, data, 0, count};
    aic_run_in_parallel(
        &(aic_work_list){(count + PIECE - 1) / PIECE, threads, &whole, fill_piece, NULL});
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
