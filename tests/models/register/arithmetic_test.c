/* The lane-wise register rows, against exact arithmetic rounded once. */
#include "tests/models/register/bench.h"

#include <math.h>

#define ROUNDS 6

typedef __int128 wide;

static wide integer_of(aic_type type, uint64_t bits) {
    return (wide)value_of(type, bits);
}

static uint64_t integer_result(aic_operation operation, unsigned bits, wide a, wide b, wide old) {
    wide count = b < 0 || b > bits ? bits : b;
    switch (operation) {
    case AIC_OP_reg_add:
    case AIC_OP_reg_adds:
        return a + b;
    case AIC_OP_reg_sub:
        return a - b;
    case AIC_OP_reg_mul:
    case AIC_OP_reg_muls:
        return (uint64_t)a * (uint64_t)b;
    case AIC_OP_reg_div:
        return b ? a / b : -1;
    case AIC_OP_reg_max:
    case AIC_OP_reg_maxs:
        return a > b ? a : b;
    case AIC_OP_reg_min:
    case AIC_OP_reg_mins:
        return a < b ? a : b;
    case AIC_OP_reg_and:
        return a & b;
    case AIC_OP_reg_or:
        return a | b;
    case AIC_OP_reg_xor:
        return a ^ b;
    case AIC_OP_reg_not:
        return ~a;
    case AIC_OP_reg_shl:
    case AIC_OP_reg_shls:
        return (unsigned __int128)a << count;
    case AIC_OP_reg_shr:
    case AIC_OP_reg_shrs:
        return a >> count;
    case AIC_OP_reg_abs_sub:
        return a > b ? a - b : b - a;
    case AIC_OP_reg_abs:
        return a < 0 ? -a : a;
    case AIC_OP_reg_neg:
        return -a;
    case AIC_OP_reg_relu:
        return a < 0 ? 0 : a;
    default:
        return (uint64_t)a * (uint64_t)b + (uint64_t)old;
    }
}

static long double float_result(aic_operation operation, unsigned flags, long double a,
                                long double b, long double old) {
    switch (operation) {
    case AIC_OP_reg_add:
    case AIC_OP_reg_adds:
        return a + b;
    case AIC_OP_reg_sub:
        return a - b;
    case AIC_OP_reg_mul:
    case AIC_OP_reg_muls:
        return a * b;
    case AIC_OP_reg_div:
        return a / b;
    case AIC_OP_reg_max:
    case AIC_OP_reg_maxs:
        return larger(a, b);
    case AIC_OP_reg_min:
    case AIC_OP_reg_mins:
        return -larger(-a, -b);
    case AIC_OP_reg_prelu:
    case AIC_OP_reg_leaky_relu:
        return a > 0 ? a : a * b;
    case AIC_OP_reg_abs_sub:
        return fabsl(a - b);
    case AIC_OP_reg_abs:
        return fabsl(a);
    case AIC_OP_reg_neg:
        return -a;
    case AIC_OP_reg_relu:
        return larger(a, 0);
    case AIC_OP_reg_exp:
        return expl(a);
    case AIC_OP_reg_sqrt:
        return sqrtl(a);
    case AIC_OP_reg_log:
        return flags & AIC_REG_BASE_2 ? log2l(a) : flags & AIC_REG_BASE_10 ? log10l(a) : logl(a);
    case AIC_OP_reg_mul_dst_add:
        return fmal(old, a, b);
    default:
        return fmal(a, b, old);
    }
}

static bool is_approximate(aic_operation operation) {
    return operation == AIC_OP_reg_exp || operation == AIC_OP_reg_log;
}

static long double flushed(long double x, aic_type type) {
    return fabsl(x) < (type == AIC_F16 ? 0x1p-14L : 0x1p-126L) ? copysignl(0, x) : x;
}

static uint64_t lane_result(const bench *b, aic_operation operation, aic_type type, unsigned flags,
                            const uint64_t lanes[3]) {
    if (!is_float(type))
        return integer_result(operation, aic_type_bits(type), integer_of(type, lanes[1]),
                              integer_of(type, lanes[2]), integer_of(type, lanes[0]));
    bool is_widened = type == AIC_F16 && flags & (AIC_REG_BASE_2 | AIC_REG_BASE_10);
    bool flushes =
        !(flags & AIC_REG_PRECISE) && !is_widened &&
        (is_approximate(operation) || operation == AIC_OP_reg_div || operation == AIC_OP_reg_sqrt);
    long double x = value_of(type, lanes[1]);
    long double y = value_of(type, lanes[2]);
    long double exact =
        flushes
            ? flushed(float_result(operation, flags, flushed(x, type), flushed(y, type), 0), type)
            : float_result(operation, flags, x, y, value_of(type, lanes[0]));
    if (type == AIC_BF16) /* the hardware computes it in f32 */
        exact = (float)exact;
    return code_of(type, exact, AIC_ROUND_RINT,
                   type != AIC_F32 && !(b->op.ctrl & AIC_CTRL_KEEP_INF_NAN));
}

static uint64_t if_near(uint64_t got, uint64_t exact, unsigned ulps) {
    return got - exact + ulps <= 2 * ulps ? got : exact;
}

static void check_lanewise(bench *b, aic_operation operation, aic_type type, unsigned flags) {
    const char *shape = aic_table[operation].format_name;
    unsigned bits = aic_type_bits(type);
    uint8_t expected[VL] = {0};
    draw_operands(b, operation, type);
    run_row(b, operation, type, AIC_NONE, flags);
    for (unsigned i = 0; i < 8 * VL / bits; i++) {
        uint64_t lanes[] = {lane_of(b->in[0], i, bits), lane_of(b->in[1], i, bits),
                            shape[2] == 'x' ? b->x[2] : lane_of(b->in[2], i, bits)};
        uint64_t result = lane_result(b, operation, type, flags, lanes);
        if (is_approximate(operation))
            result = if_near(lane_of(b->out[0], i, bits), result, flags >= AIC_REG_BASE_2 ? 2 : 1);
        if (is_on(b->in[strlen(shape) - 1], i, bits))
            set_lane(expected, i, bits, result);
    }
    expect(b, b->out[0], expected, VL);
}

static const aic_operation lanewise[] = {
    AIC_OP_reg_add,         AIC_OP_reg_sub,  AIC_OP_reg_mul,  AIC_OP_reg_div,
    AIC_OP_reg_max,         AIC_OP_reg_min,  AIC_OP_reg_and,  AIC_OP_reg_or,
    AIC_OP_reg_xor,         AIC_OP_reg_shl,  AIC_OP_reg_shr,  AIC_OP_reg_prelu,
    AIC_OP_reg_abs_sub,     AIC_OP_reg_adds, AIC_OP_reg_muls, AIC_OP_reg_maxs,
    AIC_OP_reg_mins,        AIC_OP_reg_shls, AIC_OP_reg_shrs, AIC_OP_reg_leaky_relu,
    AIC_OP_reg_abs,         AIC_OP_reg_neg,  AIC_OP_reg_relu, AIC_OP_reg_not,
    AIC_OP_reg_exp,         AIC_OP_reg_log,  AIC_OP_reg_sqrt, AIC_OP_reg_mul_add_dst,
    AIC_OP_reg_mul_dst_add, AIC_OP_reg_axpy};

START_TEST(lanewise_rows_match_exact_arithmetic) {
    ON_EVERY_HOST (b, "950pr")
        for (unsigned round = 0; round < ROUNDS; round++) {
            b->op.ctrl = round % 2 ? AIC_CTRL_KEEP_INF_NAN : 0;
            begin_function(b);
            for (size_t row = 0; row < sizeof lanewise / sizeof *lanewise; row++)
                FOR_EACH_TYPE (type, lanewise[row])
                    check_lanewise(b, lanewise[row], type, round % 3 ? 0 : AIC_REG_PRECISE);
            FOR_EACH_TYPE (type, AIC_OP_reg_log)
                check_lanewise(b, AIC_OP_reg_log, type,
                               round < 3 ? AIC_REG_BASE_2 : AIC_REG_BASE_10);
        }
}
END_TEST

static void check_comparison(bench *b, aic_operation operation, aic_type type,
                             aic_relation relation) {
    unsigned bits = aic_type_bits(type);
    uint8_t expected[AIC_MASK_BYTES] = {0};
    draw_operands(b, operation, type);
    memcpy(b->in[1], b->in[2], AIC_BLOCK_BYTES);
    run_row(b, operation, type, AIC_NONE, relation);
    for (unsigned i = 0; i < 8 * VL / bits; i++) {
        uint64_t other = operation == AIC_OP_reg_compares ? b->x[2] : lane_of(b->in[2], i, bits);
        if (is_on(b->in[3], i, bits))
            set_lane(
                expected, i * bits / 8, 1,
                holds(relation, value_of(type, lane_of(b->in[1], i, bits)), value_of(type, other)));
    }
    expect(b, b->out[0], expected, sizeof expected);
}

START_TEST(comparisons_set_the_first_bit_of_each_lane) {
    ON_EVERY_HOST (b, "950pr")
        FOR_EACH_TYPE (type, AIC_OP_reg_compare)
            for (aic_relation relation = 0; relation < AIC_RELATION_COUNT; relation++) {
                check_comparison(b, AIC_OP_reg_compare, type, relation);
                check_comparison(b, AIC_OP_reg_compares, type, relation);
            }
}
END_TEST

static uint64_t pair_lane(uint8_t (*pair)[VL], unsigned lane) {
    return lane_of(pair[0], lane, 32) | lane_of(pair[1], lane, 32) << 32;
}

static void check_pairs(bench *b, aic_operation operation, aic_type type) {
    char shape[AIC_OPERAND_WORDS + 1];
    aic_register_shape(operation, AIC_REG_PAIR, shape);
    uint8_t *mask = b->in[strlen(shape) - 1];
    uint8_t expected[2][VL] = {0};
    fill_with_numbers(b->in[0], sizeof b->in, AIC_I32, &b->seed);
    b->x[4] = test_between(&b->seed, 1, 63);
    run_row(b, operation, type, AIC_NONE, AIC_REG_PAIR);
    for (unsigned i = 0; i < VL / 4; i++) {
        uint64_t lanes[] = {pair_lane(b->in, i), pair_lane(b->in + 2, i),
                            shape[4] == 'x' ? b->x[4] : pair_lane(b->in + 4, i)};
        uint64_t result = is_on(mask, i, 32) ? lane_result(b, operation, type, 0, lanes) : 0;
        set_lane(expected[0], i, 32, (uint32_t)result);
        set_lane(expected[1], i, 32, result >> 32);
    }
    expect(b, b->out[0], expected[0], sizeof expected);
}

START_TEST(pairs_hold_the_low_and_high_words_of_64_lanes) {
    ON_EVERY_HOST (b, "950pr") {
        for (size_t row = 0; row < sizeof lanewise / sizeof *lanewise; row++)
            FOR_EACH_TYPE (type, lanewise[row])
                if (aic_type_bits(type) == 64)
                    check_pairs(b, lanewise[row], type);
        uint8_t expected[AIC_MASK_BYTES] = {0};
        run_row(b, AIC_OP_reg_compare, AIC_I64, AIC_NONE, AIC_REG_PAIR | AIC_LT);
        for (unsigned i = 0; i < VL / 4; i++)
            set_lane(expected, 4 * i, 1,
                     is_on(b->in[5], i, 32) &&
                         (int64_t)pair_lane(b->in + 1, i) < (int64_t)pair_lane(b->in + 3, i));
        expect(b, b->out[0], expected, sizeof expected);
    }
}
END_TEST

static void check_long_product(bench *b, aic_type type) {
    uint8_t expected[2][VL] = {0};
    draw_operands(b, AIC_OP_reg_mul_long, type);
    run_row(b, AIC_OP_reg_mul_long, type, AIC_NONE, 0);
    for (unsigned i = 0; i < VL / 4; i++) {
        uint64_t product = integer_of(type, lane_of(b->in[2], i, 32)) *
                           integer_of(type, lane_of(b->in[3], i, 32)) * is_on(b->in[4], i, 32);
        set_lane(expected[0], i, 32, (uint32_t)product);
        set_lane(expected[1], i, 32, product >> 32);
    }
    expect(b, b->out[0], expected[0], sizeof expected);
}

/* For a difference, the carry says that nothing was borrowed. */
static void check_carries(bench *b, aic_operation operation, aic_type type, unsigned flags) {
    bool adds = operation == AIC_OP_reg_add_carry;
    uint8_t carries[AIC_MASK_BYTES] = {0};
    uint8_t words[VL] = {0};
    draw_operands(b, operation, type);
    run_row(b, operation, type, AIC_NONE, flags);
    for (unsigned i = 0; i < VL / 4; i++) {
        int64_t x = lane_of(b->in[2], i, 32);
        int64_t y = lane_of(b->in[3], i, 32);
        bool carry = flags ? is_on(b->in[4], i, 32) : !adds;
        int64_t exact = adds ? x + y + carry : x - y - !carry;
        if (!is_on(b->in[5], i, 32))
            continue;
        set_lane(words, i, 32, (uint32_t)exact);
        set_lane(carries, 4 * i, 1, adds ? exact > UINT32_MAX : exact >= 0);
    }
    expect(b, b->out[0], carries, sizeof carries);
    expect(b, b->out[1], words, sizeof words);
}

START_TEST(long_products_and_carries_are_exact) {
    ON_EVERY_HOST (b, "950pr")
        for (unsigned round = 0; round < ROUNDS; round++)
            FOR_EACH_TYPE (type, AIC_OP_reg_mul_long) {
                check_long_product(b, type);
                check_carries(b, AIC_OP_reg_add_carry, type, round % 2);
                check_carries(b, AIC_OP_reg_sub_carry, type, round % 2);
            }
}
END_TEST

static float as_f32(aic_type type, uint64_t bits) {
    return (float)flushed(value_of(type, bits), AIC_F32);
}

static void check_exp_sub(bench *b, aic_type type, unsigned part) {
    unsigned bits = aic_type_bits(type);
    uint8_t expected[VL] = {0};
    draw_operands(b, AIC_OP_reg_exp_sub, type);
    run_row(b, AIC_OP_reg_exp_sub, type, AIC_NONE, part);
    for (unsigned i = 0; i < VL / 4; i++) {
        unsigned lane = type == AIC_F16 ? 2 * i + part : i;
        float difference = as_f32(type, lane_of(b->in[1], lane, bits)) -
                           as_f32(type, lane_of(b->in[2], lane, bits));
        uint64_t exact =
            code_of(AIC_F32, flushed(expl(difference), AIC_F32), AIC_ROUND_RINT, false);
        if (is_on(b->in[3], lane, bits))
            set_lane(expected, i, 32, if_near(lane_of(b->out[0], i, 32), exact, 1));
    }
    expect(b, b->out[0], expected, VL);
}

static void check_muls_cast(bench *b, unsigned part) {
    uint8_t expected[VL] = {0};
    draw_operands(b, AIC_OP_reg_muls_cast, AIC_F32);
    run_row(b, AIC_OP_reg_muls_cast, AIC_F32, AIC_NONE, part);
    for (unsigned i = 0; i < VL / 4; i++) {
        float product =
            (float)value_of(AIC_F32, lane_of(b->in[1], i, 32)) * (float)value_of(AIC_F32, b->x[2]);
        if (is_on(b->in[3], i, 32))
            set_lane(expected, 2 * i + part, 16, code_of(AIC_F16, product, AIC_ROUND_AWAY, false));
    }
    expect(b, b->out[0], expected, VL);
}

START_TEST(fused_rows_take_or_give_the_even_or_odd_halves) {
    ON_EVERY_HOST (b, "950pr")
        for (unsigned round = 0; round < ROUNDS; round++) {
            check_exp_sub(b, AIC_F32, round % 2);
            check_exp_sub(b, AIC_F16, round % 2);
            check_muls_cast(b, round % 2);
        }
}
END_TEST

TEST_SUITE("register_arithmetic", lanewise_rows_match_exact_arithmetic,
           comparisons_set_the_first_bit_of_each_lane,
           pairs_hold_the_low_and_high_words_of_64_lanes, long_products_and_carries_are_exact,
           fused_rows_take_or_give_the_even_or_odd_halves)
