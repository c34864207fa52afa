#include "tests/models/vector/reference.h"

#include <math.h>
#include <string.h>

#define MOST_LANES (19 * 128)

typedef struct {
    aic_operation row;
    aic_type type;
    bool saturates;
} reduction;

static bool sums(aic_operation row) {
    return row == AIC_OP_vcadd || row == AIC_OP_vcgadd || row == AIC_OP_vcpadd;
}

static bool seeks_largest(aic_operation row) {
    return row == AIC_OP_vcmax || row == AIC_OP_vcgmax;
}

static long double combine(reduction how, long double a, long double b) {
    if (sums(how.row))
        return value_of(how.type, code_of(how.type, a + b, AIC_ROUND_RINT,
                                          how.saturates && is_float(how.type)));
    return isnan(a) || isnan(b) ? NAN : seeks_largest(how.row) ? fmaxl(a, b) : fminl(a, b);
}

static long double tree(reduction how, const long double *lanes, unsigned count) {
    return count == 1
               ? lanes[0]
               : combine(how, tree(how, lanes, count / 2), tree(how, lanes + count / 2, count / 2));
}

static unsigned first_position(const long double *lanes, long double value) {
    unsigned position = 0;
    while (lanes[position] != value && !(isnan(value) && isnan(lanes[position])))
        position++;
    return position;
}

/* Values with many ties, some that overflow f16 when added, and rarely a NaN. */
static void fill(rig *rig, aic_type type, uint64_t *seed) {
    unsigned bits = aic_type_bits(type);
    for (uint64_t bit = 0; bit < 8 * REGION_BYTES; bit += bits) {
        long double value = (long double)test_between(seed, 1, 200) * (bit % 1024 ? 1.7L : -300);
        write_bits(ub_of(rig), bit, bits,
                   code_of(type, bit == 4096 && is_float(type) ? NAN : value, AIC_ROUND_RINT,
                           !is_float(type)));
    }
}

typedef struct {
    reduction how;
    lane_choice choice;
    aic_vector_reduce in;
    long double lanes[MOST_LANES]; /* with a value that is ignored in the masked ones */
    uint8_t expected[TESTED_BYTES];
} trial;

static void begin_trial(trial *test, rig *rig, uint64_t *seed) {
    unsigned bits = aic_type_bits(test->how.type);
    rig->sprs[AIC_SPR_CTRL] = test->how.saturates ? 0 : AIC_CTRL_KEEP_INF_NAN;
    test->choice = choose_lanes(rig, bits, seed);
    operand src = choose_operand(0, 8, false, seed);
    test->in = (aic_vector_reduce){2 * REGION_BYTES,
                                   src.start,
                                   test_between(seed, 1, 3),
                                   src.block_stride,
                                   src.repeat_stride,
                                   test->choice.repeats,
                                   0,
                                   0};
    long double ignored = sums(test->how.row)            ? 0
                          : seeks_largest(test->how.row) ? -INFINITY
                                                         : INFINITY;
    for (unsigned i = 0; i < test->choice.repeats * test->choice.lanes; i++) {
        unsigned repeat = i / test->choice.lanes;
        unsigned lane = i % test->choice.lanes;
        test->lanes[i] =
            is_enabled(&test->choice, repeat, lane)
                ? value_of(test->how.type,
                           read_bits(ub_of(rig), lane_at(src, bits, repeat, lane), bits))
                : ignored;
    }
    memcpy(test->expected, ub_of(rig), TESTED_BYTES);
}

static void end_trial(const trial *test, rig *rig) {
    aic_op op = {
        .operation = test->how.row, .type = test->how.type, .operands.vector_reduce = test->in};
    must_run(rig, op);
    assert_ub(rig, test->expected, op);
}

static void expect(trial *test, uint64_t slot, unsigned bits, uint64_t code) {
    write_bits(test->expected + test->in.dst, slot * bits, bits, code);
}

static uint64_t code(const trial *test, long double value) {
    return code_of(test->how.type, value, AIC_ROUND_RINT, false);
}

START_TEST(pairs_blocks_and_repeats_fold_as_trees) {
    static const aic_operation rows[] = {AIC_OP_vcpadd, AIC_OP_vcgadd, AIC_OP_vcgmax, AIC_OP_vcgmin,
                                         AIC_OP_vcadd};
    static trial test;
    uint64_t seed = 1;
    for (int setting = 0; setting < 4; setting++) {
        bool fills_masked = setting / 2;
        rig *rig = small_rig(fills_masked ? "950pr" : "910b1", 1);
        aic_type type = setting % 2 ? AIC_F16 : AIC_F32;
        fill(rig, type, &seed);
        for (int i = 0; i < 50; i++) {
            test.how = (reduction){rows[i % 5], type, i % 2 && sums(rows[i % 5])};
            begin_trial(&test, rig, &seed);
            unsigned lanes = test.choice.lanes;
            unsigned group = i % 5 == 0 ? 2 : i % 5 == 4 ? lanes : lanes / 8;
            for (unsigned first = 0; first < test.choice.repeats * lanes; first += group) {
                bool is_written = fills_masked;
                for (unsigned lane = first; lane < first + group; lane++)
                    is_written |= is_enabled(&test.choice, lane / lanes, lane % lanes);
                if (is_written)
                    expect(&test,
                           (first / lanes * test.in.dst_repeat_stride * lanes + first % lanes) /
                               group,
                           aic_type_bits(type),
                           code(&test, tree(test.how, test.lanes + first, group)));
            }
            end_trial(&test, rig);
        }
        rig_free(rig);
    }
}
END_TEST

static void expect_extreme(trial *test, uint64_t slot, long double value, unsigned index) {
    unsigned bits = aic_type_bits(test->how.type);
    if (test->in.order == AIC_ONLY_VALUE) {
        expect(test, slot, bits, code(test, value));
    } else if (test->in.order == AIC_ONLY_INDEX) {
        expect(test, slot, 32, index);
    } else {
        expect(test, 2 * slot + (test->in.order == AIC_INDEX_VALUE), bits, code(test, value));
        expect(test, 2 * slot + (test->in.order == AIC_VALUE_INDEX), bits, index);
    }
}

static void check_extremes(trial *test, rig *rig) {
    long double best = test->lanes[0];
    for (unsigned repeat = 0; repeat < test->choice.repeats; repeat++) {
        const long double *lanes = test->lanes + repeat * test->choice.lanes;
        long double value = tree(test->how, lanes, test->choice.lanes);
        best = combine(test->how, best, value);
        if (test->in.scope == AIC_EACH_REPEAT)
            expect_extreme(test, repeat * test->in.dst_repeat_stride, value,
                           first_position(lanes, value));
    }
    uint64_t index = first_position(test->lanes, best);
    if (test->in.scope == AIC_ALL_REPEATS)
        expect_extreme(test, 0, best, index);
    end_trial(test, rig);
    ck_assert_uint_eq(*aic_result(&rig->memory, AIC_SPR_MAX_MIN_CNT),
                      (uint32_t)code(test, best) | index << 32);
}

static void check_total(trial *test, rig *rig) {
    unsigned lanes = test->choice.lanes;
    long double running = 0;
    for (unsigned first = 0; first < test->choice.repeats * lanes; first += lanes) {
        running = combine(test->how, running, tree(test->how, test->lanes + first, lanes));
        for (unsigned lane = 0; lane < lanes && first; lane++)
            test->lanes[lane] = combine(test->how, test->lanes[lane], test->lanes[first + lane]);
    }
    if (test->in.scope == AIC_ALL_REPEATS)
        expect(test, 0, aic_type_bits(test->how.type),
               code(test, tree(test->how, test->lanes, lanes)));
    end_trial(test, rig);
    if (test->in.scope == AIC_INTO_ACC)
        ck_assert_uint_eq(*aic_result(&rig->memory, AIC_SPR_ACC_VAL), code(test, running));
}

START_TEST(extremes_and_totals_reach_ub_and_their_registers) {
    static const aic_type types[] = {AIC_F16, AIC_F32, AIC_I16, AIC_U32, AIC_I64};
    static trial test;
    rig *rig = small_rig("950pr", 2);
    uint64_t seed = 2;
    for (size_t t = 0; t < sizeof types / sizeof *types; t++) {
        fill(rig, types[t], &seed);
        for (int i = 0; i < 48; i++) {
            test.how = (reduction){AIC_OP_vcadd + i % 3, types[t], false};
            begin_trial(&test, rig, &seed);
            test.in.order = i % 4;
            test.in.scope = i >= 24              ? AIC_ALL_REPEATS
                            : sums(test.how.row) ? AIC_INTO_ACC
                                                 : AIC_EACH_REPEAT;
            (sums(test.how.row) ? check_total : check_extremes)(&test, rig);
        }
    }
    rig_free(rig);
}
END_TEST

TEST_SUITE("vector reductions", pairs_blocks_and_repeats_fold_as_trees,
           extremes_and_totals_reach_ub_and_their_registers)
