#include "tests/models/vector/reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int exponent_bits, mantissa_bits, bias;
    uint32_t infinity, nan; /* 0 where there is none */
} layout;

static const layout layouts[AIC_TYPE_COUNT] = {
    [AIC_F32] = {8, 23, 127, 0x7f800000, 0x7fc00000},
    [AIC_F16] = {5, 10, 15, 0x7c00, 0x7e00},
    [AIC_BF16] = {8, 7, 127, 0x7f80, 0x7fc0},
    [AIC_E5M2] = {5, 2, 15, 0x7c, 0x7e},
    [AIC_E4M3] = {4, 3, 7, 0, 0x7f},
    [AIC_E2M1] = {2, 1, 1, 0, 0},
    [AIC_E1M2] = {1, 2, 1, 0, 0},
    [AIC_HIF8] = {1, 0, 0, 0x6f, 0x80},
};

bool is_float(aic_type type) {
    return layouts[type].exponent_bits;
}

static bool is_signed(aic_type type) {
    return aic_type_names[type][0] == 'i';
}

/* The HiF8 codes of positive values, from zero up to the one that stands for infinity. */
typedef struct {
    unsigned count;
    uint8_t codes[128];
    long double values[128];
} hif8_ladder;

static const hif8_ladder *hif8(void) {
    static const char *const prefixes[] = {"0001", "001", "01", "10", "11"};
    static hif8_ladder all;
    if (all.count)
        return &all;
    for (; all.count < 8; all.count++) {
        all.codes[all.count] = all.count;
        all.values[all.count] = all.count ? ldexpl(1, (int)all.count - 23) : 0;
    }
    for (int exponent = -15; exponent <= 15; exponent++) {
        int width = exponent ? 32 - __builtin_clz(abs(exponent)) : 0;
        int mantissa_bits = 7 - (int)strlen(prefixes[width]) - width;
        long head = strtol(prefixes[width], NULL, 2);
        if (width)
            head = (head * 2 + (exponent < 0)) * (1 << (width - 1)) + abs(exponent) -
                   (1 << (width - 1));
        for (int mantissa = 0; mantissa < 1 << mantissa_bits; mantissa++, all.count++) {
            all.codes[all.count] = head << mantissa_bits | mantissa;
            all.values[all.count] = ldexpl(1 + ldexpl(mantissa, -mantissa_bits), exponent);
        }
    }
    return &all;
}

/* The nth positive value, as if the format had no special codes. */
static long double rung(aic_type type, uint64_t n) {
    static long double scales[AIC_TYPE_COUNT][257];
    if (type == AIC_HIF8)
        return hif8()->values[n];
    const layout *format = &layouts[type];
    uint64_t one = UINT64_C(1) << format->mantissa_bits;
    uint64_t field = n >> format->mantissa_bits;
    if (scales[type][field] == 0)
        scales[type][field] =
            ldexpl(1, (field ? (int)field : 1) - format->bias - format->mantissa_bits);
    return (long double)(int64_t)(n < one ? n : one + (n & (one - 1))) * scales[type][field];
}

static uint64_t finite_rungs(aic_type type) {
    if (type == AIC_HIF8)
        return hif8()->count - 1;
    const layout *format = &layouts[type];
    return format->infinity ? format->infinity : format->nan ? format->nan : 8;
}

long double value_of(aic_type type, uint64_t bits) {
    uint64_t sign = UINT64_C(1) << (aic_type_bits(type) - 1);
    uint64_t code = bits & (sign - 1);
    if (!is_float(type))
        return (long double)code + (bits & sign ? (is_signed(type) ? -1.0L : 1.0L) * sign : 0);
    long double magnitude = NAN;
    if (code == layouts[type].infinity && code)
        magnitude = INFINITY;
    else if (type == AIC_HIF8 && (uint8_t)bits != layouts[type].nan)
        magnitude =
            rung(type, (const uint8_t *)memchr(hif8()->codes, (int)code, 128) - hif8()->codes);
    else if (type != AIC_HIF8 && code < finite_rungs(type))
        magnitude = rung(type, code);
    return bits & sign ? -magnitude : magnitude;
}

/* For a magnitude strictly between `below` and `above`. */
static bool goes_up(long double value, long double below, long double above, bool below_is_odd,
                    aic_rounding rounding) {
    long double middle = (below + above) / 2;
    switch (rounding) {
    case AIC_ROUND_FLOOR:
        return value < 0;
    case AIC_ROUND_CEIL:
        return value > 0;
    case AIC_ROUND_TRUNC:
        return false;
    case AIC_ROUND_AWAY:
        return fabsl(value) >= middle;
    case AIC_ROUND_ODD:
        return !below_is_odd;
    default:
        return fabsl(value) > middle || (fabsl(value) == middle && below_is_odd);
    }
}

static uint64_t rung_below(aic_type type, long double magnitude) {
    uint64_t low = 0;
    uint64_t high = finite_rungs(type) - 1;
    if (type == AIC_F32) {
        float near = (float)magnitude;
        uint32_t bits;
        memcpy(&bits, &near, sizeof bits);
        low = bits ? bits - 1 : 0;
        high = bits < high ? bits : high;
    }
    while (low < high) {
        uint64_t middle = (low + high + 1) / 2;
        if (rung(type, middle) <= magnitude)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static uint64_t float_code(aic_type type, long double value, aic_rounding rounding,
                           bool saturates) {
    const layout *format = &layouts[type];
    uint64_t sign = signbit(value) ? UINT64_C(1) << (aic_type_bits(type) - 1) : 0;
    if (isnan(value))
        return saturates ? 0 : format->nan;
    uint64_t n = isinf(value) ? finite_rungs(type) : rung_below(type, fabsl(value));
    if (isfinite(value) && rung(type, n) != fabsl(value))
        n += goes_up(value, rung(type, n), rung(type, n + 1), n % 2, rounding);
    if (n == finite_rungs(type) && (saturates || !format->nan))
        n--;
    if (type == AIC_HIF8)
        return n ? hif8()->codes[n] | sign : 0;
    return n == finite_rungs(type) && !format->infinity ? format->nan : n | sign;
}

static uint64_t integer_code(aic_type type, long double value, aic_rounding rounding,
                             bool saturates) {
    uint64_t all = UINT64_MAX >> (64 - aic_type_bits(type));
    long double least = is_signed(type) ? -((long double)all + 1) / 2 : 0;
    if (isnan(value))
        return 0;
    long double whole = fabsl(value) < 0x1p63L ? (long double)(int64_t)fabsl(value) : fabsl(value);
    if (whole != fabsl(value))
        whole += goes_up(value, whole, whole + 1, (int64_t)whole % 2, rounding);
    whole = value < 0 ? -whole : whole;
    if (saturates || isinf(value))
        whole = whole < least ? least : whole > least + all ? least + all : whole;
    uint64_t low = (uint64_t)(fabsl(whole) < 0x1p64L ? fabsl(whole) : fmodl(fabsl(whole), 0x1p64L));
    return (whole < 0 ? -low : low) & all;
}

uint64_t code_of(aic_type type, long double value, aic_rounding rounding, bool saturates) {
    return is_float(type) ? float_code(type, value, rounding, saturates && type != AIC_F32)
                          : integer_code(type, value, rounding, saturates);
}

long double larger(long double a, long double b) {
    if (isnan(a) || isnan(b))
        return NAN;
    return a > b || (a == b && signbit(b)) ? a : b;
}

bool holds(aic_relation relation, long double a, long double b) {
    const bool results[] = {[AIC_LT] = (a < b), [AIC_GT] = (a > b), [AIC_EQ] = a == b,
                            [AIC_LE] = a <= b,  [AIC_GE] = a >= b,  [AIC_NE] = a != b};
    return results[relation];
}

uint64_t read_bits(const uint8_t *memory, uint64_t bit, unsigned width) {
    uint64_t word = 0;
    memcpy(&word, memory + bit / 8, (width + 7) / 8);
    return word >> bit % 8 & UINT64_MAX >> (64 - width);
}

void write_bits(uint8_t *memory, uint64_t bit, unsigned width, uint64_t value) {
    if (width >= 8) {
        memcpy(memory + bit / 8, &value, width / 8);
        return;
    }
    unsigned field = ((1U << width) - 1) << bit % 8;
    memory[bit / 8] = (memory[bit / 8] & ~field) | (value << bit % 8 & field);
}

void fill_with_numbers(uint8_t *memory, size_t bytes, aic_type type, uint64_t *seed) {
    static const long double extremes[] = {0, -0.0L, INFINITY, -INFINITY, NAN, 1, -1, 0x1p31L};
    unsigned width = aic_type_bits(type);
    for (uint64_t bit = 0; bit < bytes * 8; bit += width) {
        uint64_t random = test_random(seed);
        long double small = (long double)(int16_t)random / (is_float(type) ? 4096 : 1024);
        if (random >> 60 == 0)
            write_bits(memory, bit, width,
                       code_of(type, extremes[random % 8], AIC_ROUND_RINT, false));
        else if (random >> 62 == 1)
            write_bits(memory, bit, width, test_random(seed));
        else
            write_bits(memory, bit, width, code_of(type, small, AIC_ROUND_RINT, false));
    }
}

lane_choice choose_lanes(rig *rig, unsigned widest_bits, uint64_t *seed) {
    lane_choice choice = {
        2048 / widest_bits, test_between(seed, 1, 19), false, {UINT64_MAX, UINT64_MAX}};
    unsigned leading = test_between(seed, 1, 127);
    switch (test_random(seed) % 5) {
    case 0:
        choice.mask[0] = leading < 64 ? (UINT64_C(1) << leading) - 1 : UINT64_MAX;
        choice.mask[1] = leading > 64 ? (UINT64_C(1) << (leading - 64)) - 1 : 0;
        break;
    case 1:
        choice.mask[0] = test_random(seed) | 1;
        choice.mask[1] = test_random(seed);
        break;
    case 2:
        choice.mask[0] = choice.mask[1] = 0x0c0c0c0c0c0c0c0c;
        break;
    case 3:
        choice.counts = true;
        choice.mask[0] = choice.repeats * choice.lanes - test_random(seed) % choice.lanes;
        break;
    }
    if (!choice.counts && choice.lanes > 128)
        choice.lanes = 128;
    rig->sprs[AIC_SPR_MASK0] = choice.mask[0];
    rig->sprs[AIC_SPR_MASK1] = choice.mask[1];
    rig->sprs[AIC_SPR_CTRL] &= ~AIC_CTRL_COUNTER_MASK;
    rig->sprs[AIC_SPR_CTRL] |= choice.counts ? AIC_CTRL_COUNTER_MASK : 0;
    return choice;
}

bool is_enabled(const lane_choice *choice, unsigned repeat, unsigned lane) {
    return choice->counts ? repeat * choice->lanes + lane < choice->mask[0]
                          : choice->mask[lane / 64] >> lane % 64 & 1;
}

operand choose_operand(unsigned region, unsigned blocks, bool is_written, uint64_t *seed) {
    operand chosen = {region * REGION_BYTES + 32 * test_between(seed, 0, 7), 1, blocks};
    if (test_random(seed) % 2)
        return chosen;
    chosen.block_stride = test_between(seed, is_written, 2);
    chosen.repeat_stride = test_between(seed, is_written ? blocks * chosen.block_stride : 0, 20);
    return chosen;
}

uint64_t lane_at(operand where, unsigned bits, unsigned repeat, unsigned lane) {
    unsigned per_block = 256 / bits;
    uint64_t block = repeat * where.repeat_stride + lane / per_block * where.block_stride;
    return 8 * (where.start + 32 * block) + lane % per_block * bits;
}

rig *small_rig(const char *chip, uint64_t seed) {
    rig *rig = rig_create(chip, seed);
    rig->chip.buffer_bytes[AIC_UB] = TESTED_BYTES;
    rig->sprs[AIC_SPR_CTRL] |= AIC_CTRL_KEEP_INF_NAN;
    return rig;
}

void assert_ub(rig *rig, const uint8_t *expected, aic_op op) {
    if (memcmp(ub_of(rig), expected, TESTED_BYTES) == 0)
        return;
    size_t at = 0;
    while (ub_of(rig)[at] == expected[at])
        at++;
    char fields[256];
    aic_format_operands(aic_table[op.operation].format, &op.operands, fields, sizeof fields);
    ck_abort_msg("%s.%s.%s %s: UB byte %zu is %#x, not %#x", aic_table[op.operation].name,
                 aic_type_names[op.type], aic_type_names[op.type2], fields, at, ub_of(rig)[at],
                 expected[at]);
}

uint64_t touched_bytes(const rig *rig, const char *name) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < rig->footprint.count; i++)
        if (strcmp(rig->footprint.accesses[i].operand, name) == 0)
            bytes += aic_range_bytes(&rig->footprint.accesses[i].range);
    return bytes;
}
