/* The rows that fill registers or carry values between lanes. */
#include "tests/models/register/bench.h"

#include <math.h>

#define ROUNDS 8

static unsigned enabled_below(const uint8_t *mask, unsigned lane, unsigned bits) {
    unsigned count = 0;
    while (lane--)
        count += is_on(mask, lane, bits);
    return count;
}

static uint64_t kept_element(const bench *b, unsigned rank, unsigned bits) {
    for (unsigned lane = 0; lane < 8 * VL / bits; lane++)
        if (is_on(b->in[2], lane, bits) && rank-- == 0)
            return lane_of(b->in[1], lane, bits);
    return 0;
}

/* Lane `i` of the results, counted on through the second where there are two. */
static uint64_t moved_lane(const bench *b, aic_operation operation, aic_type type, bool is_second,
                           unsigned i) {
    unsigned bits = aic_type_bits(type);
    unsigned lanes = 8 * VL / bits;
    long double index = is_second ? lanes - 1 - i : i;
    switch (operation) {
    case AIC_OP_reg_select:
        return lane_of(b->in[is_on(b->in[3], i, bits) ? 1 : 2], i, bits);
    case AIC_OP_reg_fill:
        return b->x[1];
    case AIC_OP_reg_fill_masked:
        return b->x[1] * is_on(b->in[2], i, bits);
    case AIC_OP_reg_broadcast:
        return lane_of(b->in[1], is_second ? lanes - 1 : 0, bits) * is_on(b->in[2], i, bits);
    case AIC_OP_reg_arange:
        return is_float(type)
                   ? code_of(type, value_of(type, b->x[1]) + index, AIC_ROUND_RINT, false)
                   : b->x[1] + (uint64_t)index;
    case AIC_OP_reg_squeeze:
        return kept_element(b, i, bits);
    case AIC_OP_reg_unsqueeze:
        return enabled_below(b->in[1], i, bits);
    case AIC_OP_reg_permute:
        return lane_of(b->in[1], lane_of(b->in[2], i, bits) % lanes, bits);
    case AIC_OP_reg_interleave:
        return lane_of(b->in[2 + i % 2], i / 2, bits);
    default:
        return lane_of((const uint8_t *)(b->in + 2), 2 * (i % lanes) + i / lanes, bits);
    }
}

static void check_move(bench *b, aic_operation operation, aic_type type, bool is_second) {
    size_t bytes = aic_table[operation].format_name[1] == 'V' ? 2 * VL : VL;
    uint8_t expected[2 * VL];
    draw_operands(b, operation, type);
    run_row(b, operation, type, AIC_NONE, is_second);
    for (unsigned i = 0; i < bytes / aic_size_of(type); i++)
        set_lane(expected, i, aic_type_bits(type), moved_lane(b, operation, type, is_second, i));
    expect(b, (const uint8_t *)b->out, expected, bytes);
}

START_TEST(lanes_go_where_the_row_says) {
    static const aic_operation rows[] = {
        AIC_OP_reg_select,     AIC_OP_reg_fill,        AIC_OP_reg_fill_masked, AIC_OP_reg_broadcast,
        AIC_OP_reg_arange,     AIC_OP_reg_squeeze,     AIC_OP_reg_unsqueeze,   AIC_OP_reg_permute,
        AIC_OP_reg_interleave, AIC_OP_reg_deinterleave};
    ON_EVERY_HOST (b, "950pr")
        for (size_t row = 0; row < sizeof rows / sizeof *rows; row++)
            FOR_EACH_TYPE (type, rows[row])
                for (int round = 0; round < ROUNDS; round++)
                    check_move(b, rows[row], type, round % 2);
}
END_TEST

static void check_resize(bench *b, aic_operation operation, aic_type type, unsigned half) {
    unsigned bits = aic_type_bits(type);
    unsigned lanes = 8 * VL / bits;
    uint8_t expected[VL] = {0};
    draw_operands(b, operation, type);
    run_row(b, operation, type, AIC_NONE, half);
    for (unsigned i = 0; operation == AIC_OP_reg_pack && i < lanes; i++)
        set_lane(expected, half * lanes + i, bits / 2, lane_of(b->in[1], 2 * i, bits / 2));
    for (unsigned i = 0; operation == AIC_OP_reg_unpack && i < lanes / 2; i++)
        set_lane(expected, i, 2 * bits,
                 (int64_t)value_of(type, lane_of(b->in[1], half * lanes / 2 + i, bits)));
    expect(b, b->out[0], expected, VL);
}

START_TEST(packing_halves_and_unpacking_extends) {
    ON_EVERY_HOST (b, "950pr")
        for (aic_operation row = AIC_OP_reg_pack; row <= AIC_OP_reg_unpack; row++)
            FOR_EACH_TYPE (type, row)
                for (int round = 0; round < ROUNDS; round++)
                    check_resize(b, row, type, round % 2);
}
END_TEST

/* NOLINTNEXTLINE(misc-no-recursion) */
static uint64_t tree_sum(const bench *b, aic_type type, unsigned first, unsigned count) {
    unsigned bits = aic_type_bits(type);
    if (count == 1) {
        uint64_t lane = lane_of(b->in[1], first, bits) * is_on(b->in[2], first, bits);
        return type == AIC_I16 ? (uint64_t)(int16_t)lane : lane;
    }
    uint64_t left = tree_sum(b, type, first, count / 2);
    uint64_t right = tree_sum(b, type, first + count / 2, count / 2);
    return is_float(type)
               ? code_of(type, value_of(type, left) + value_of(type, right), AIC_ROUND_RINT, false)
               : left + right;
}

/* The bits of the extreme, and the first lane that has it. `sign` is 1 for the maximum. */
static uint64_t extreme(const bench *b, aic_type type, int sign, unsigned first, unsigned count,
                        unsigned *index) {
    unsigned bits = aic_type_bits(type);
    long double best =
        value_of(type, code_of(type, -sign * INFINITY, AIC_ROUND_RINT, !is_float(type)));
    bool has_any = false;
    for (unsigned lane = first; lane < first + count && !isnan(best); lane++) {
        long double value = value_of(type, lane_of(b->in[1], lane, bits));
        if (!is_on(b->in[2], lane, bits))
            continue;
        if (!has_any || !(sign * value <= sign * best))
            *index = lane;
        if (!(sign * value <= sign * best) || (value == best && !signbit(sign * value)))
            best = value;
        has_any = true;
    }
    return code_of(type, best, AIC_ROUND_RINT, false);
}

static void check_reduction(bench *b, aic_operation operation, aic_type type, aic_fold fold) {
    unsigned bits = aic_type_bits(type);
    unsigned lanes = 8 * VL / bits;
    unsigned group = fold == AIC_FOLD_REGISTER ? lanes : fold == AIC_FOLD_BLOCK ? lanes / 8 : 2;
    bool is_sum = operation == AIC_OP_reg_sum;
    unsigned index = 0;
    uint8_t expected[VL] = {0};
    draw_operands(b, operation, type);
    /* Without this nearly every result would be NaN. */
    for (unsigned i = test_random(&b->seed) % 4 ? 0 : lanes; is_float(type) && i < lanes; i++)
        set_lane(b->in[1], i, bits,
                 code_of(type, test_between(&b->seed, 0, 200) / 7.0L - 14, AIC_ROUND_RINT, false));
    run_row(b, operation, type, AIC_NONE, fold);
    for (unsigned i = 0; i < lanes / group; i++)
        set_lane(expected, i, is_sum && !is_float(type) && bits == 16 ? 32 : bits,
                 is_sum ? tree_sum(b, type, i * group, group)
                        : extreme(b, type, operation == AIC_OP_reg_reduce_max ? 1 : -1, i * group,
                                  group, &index));
    if (!is_sum && fold == AIC_FOLD_REGISTER)
        set_lane(expected, 1, bits, index);
    expect(b, b->out[0], expected, VL);
}

START_TEST(reductions_fold_by_a_tree_and_give_the_first_index) {
    ON_EVERY_HOST (b, "950pr")
        for (aic_operation row = AIC_OP_reg_sum; row <= AIC_OP_reg_reduce_min; row++)
            FOR_EACH_TYPE (type, row)
                for (int round = 0; round < 3 * ROUNDS; round++)
                    check_reduction(b, row, type, round % 3);
}
END_TEST

START_TEST(histograms_add_to_their_counters) {
    ON_EVERY_HOST (b, "950pr")
        for (unsigned mode = 0; mode < ROUNDS; mode++) {
            uint8_t expected[VL];
            draw_operands(b, AIC_OP_reg_histogram, AIC_U8);
            run_row(b, AIC_OP_reg_histogram, AIC_U8, AIC_NONE, mode % 4);
            for (unsigned bin = 0; bin < VL / 2; bin++) {
                unsigned value = bin + (mode & AIC_REG_SECOND) * VL / 2;
                uint16_t count = lane_of(b->in[0], bin, 16);
                for (unsigned i = 0; i < VL; i++)
                    count += is_on(b->in[2], i, 8) &&
                             (mode & AIC_HISTOGRAM_CUMULATIVE ? b->in[1][i] <= value
                                                              : b->in[1][i] == value);
                set_lane(expected, bin, 16, count);
            }
            expect(b, b->out[0], expected, VL);
        }
}
END_TEST

TEST_SUITE("register_shuffle", lanes_go_where_the_row_says, packing_halves_and_unpacking_extends,
           reductions_fold_by_a_tree_and_give_the_first_index, histograms_add_to_their_counters)
