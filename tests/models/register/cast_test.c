/* Register casts: where the elements go, which mask bit counts, and who decides saturation. */
#include "tests/models/register/bench.h"

#include <math.h>

static unsigned wider(aic_type a, aic_type b) {
    return aic_type_bits(a) > aic_type_bits(b) ? aic_type_bits(a) : aic_type_bits(b);
}

/* The element that takes part in conversion `i`. Those of four bits go in twos. */
static unsigned element_for(unsigned i, aic_type type, unsigned wide_bits, unsigned part) {
    unsigned ratio = wide_bits / aic_type_bits(type);
    if (ratio == 1)
        return i;
    return aic_type_bits(type) == 4 ? i / 2 * 8 + 2 * part + i % 2 : i * ratio + part;
}

static bool is_selected(const uint8_t *mask, unsigned element, aic_type from, aic_type to) {
    bool goes_in_twos = aic_type_bits(from) == 4 || aic_type_bits(to) == 4;
    return is_on(mask, goes_in_twos ? element / 2 * 2 : element, aic_type_bits(from));
}

/* The cases that the plain model of numbers leaves to the tests of isa/numbers. */
static uint64_t converted(aic_type to, aic_type from, uint64_t bits, aic_rounding rounding,
                          bool saturates) {
    const uint32_t unusual = AIC_T(HIF8) | AIC_T(E8M0);
    if ((unusual >> to | unusual >> from) & 1)
        return aic_convert(to, from, bits, rounding, saturates ? AIC_SATURATE : AIC_OVERFLOW);
    bool widens_integer =
        !is_float(from) && !is_float(to) && aic_type_bits(to) > aic_type_bits(from);
    bool has_no_infinity = is_float(to) && aic_type_bits(to) == 4;
    return code_of(to, value_of(from, bits), rounding,
                   (saturates && to != AIC_F32) || widens_integer || has_no_infinity);
}

/* False if the pair of types is not legal. */
static bool check_cast(bench *b, aic_type from, aic_type to) {
    unsigned wide_bits = wider(from, to);
    unsigned ratio = wide_bits / (aic_type_bits(from) + aic_type_bits(to) - wide_bits);
    unsigned part = test_between(&b->seed, 0, ratio - 1);
    aic_rounding rounding = test_between(&b->seed, AIC_ROUND_RINT, AIC_ROUND_TRUNC);
    bool asks_to_saturate = test_random(&b->seed) % 2;
    const uint64_t modes[] = {0, AIC_CTRL_GLOBAL_SATURATION,
                              AIC_CTRL_GLOBAL_SATURATION | AIC_CTRL_KEEP_INF_NAN |
                                  AIC_CTRL_CAST_WRAPS};
    unsigned mode = test_between(&b->seed, 0, 2);
    b->op.ctrl = modes[mode];
    begin_function(b);
    draw_operands(b, AIC_OP_reg_cast, aic_type_bits(from) < 16 ? AIC_U8 : from);
    if (!try_row(b, asks_to_saturate ? AIC_OP_reg_cast_saturating : AIC_OP_reg_cast, from, to,
                 AIC_CAST_MODE(rounding, part)))
        return false;
    uint8_t expected[VL] = {0};
    for (unsigned i = 0; i < 8 * VL / wide_bits; i++) {
        unsigned source = element_for(i, from, wide_bits, part);
        if (is_selected(b->in[2], source, from, to))
            set_lane(expected, element_for(i, to, wide_bits, part), aic_type_bits(to),
                     converted(to, from, lane_of(b->in[1], source, aic_type_bits(from)), rounding,
                               mode == 0 ? asks_to_saturate : mode == 1));
    }
    expect(b, b->out[0], expected, VL);
    return true;
}

START_TEST(casts_place_each_element_by_their_mode) {
    ON_EVERY_HOST (b, "950pr") {
        unsigned legal = 0;
        for (aic_type from = AIC_F32; from < AIC_TYPE_COUNT; from++)
            for (aic_type to = AIC_F32; to < AIC_TYPE_COUNT; to++) {
                bool is_legal = check_cast(b, from, to);
                for (int round = 0; is_legal && round < 8; round++)
                    check_cast(b, from, to);
                legal += is_legal;
            }
        ck_assert_uint_eq(legal, 56);
    }
}
END_TEST

START_TEST(rounding_keeps_the_type) {
    long double (*const roundings[])(long double) = {
        [AIC_ROUND_RINT] = rintl, floorl, ceill, roundl, truncl};
    ON_EVERY_HOST (b, "950pr")
        FOR_EACH_TYPE (type, AIC_OP_reg_round)
            for (aic_rounding rounding = AIC_ROUND_RINT; rounding <= AIC_ROUND_TRUNC; rounding++) {
                unsigned bits = aic_type_bits(type);
                uint8_t expected[VL] = {0};
                draw_operands(b, AIC_OP_reg_round, type);
                run_row(b, AIC_OP_reg_round, type, AIC_NONE, rounding);
                for (unsigned i = 0; i < 8 * VL / bits; i++) {
                    long double whole =
                        roundings[rounding](value_of(type, lane_of(b->in[1], i, bits)));
                    if (is_on(b->in[2], i, bits))
                        set_lane(expected, i, bits, code_of(type, whole, AIC_ROUND_RINT, false));
                }
                expect(b, b->out[0], expected, VL);
            }
}
END_TEST

static void expect_illegal(bench *b, aic_npu_instruction instruction, const char *reason) {
    begin_function(b);
    ck_assert(!issue_on(b, instruction));
    ck_assert_int_eq(b->rig->footprint.rejection, AIC_KIND_ILLEGAL);
    ck_assert_str_eq(b->rig->footprint.reason, reason);
}

START_TEST(illegal_types_and_modes_are_named) {
    ON_EVERY_HOST (b, "kirin-x90") {
        expect_illegal(b, ON(add, AIC_BF16, 0, 1),
                       "reg_add does not take type bf16 on chip kirin-x90");
        expect_illegal(b, ON(exp, AIC_I32, 0, 1),
                       "reg_exp does not take type i32 on chip kirin-x90");
        expect_illegal(b, ON(add, AIC_F32, AIC_REG_PAIR, 1), "reg_add has no mode 16 for type f32");
        expect_illegal(b, ON(store, AIC_U8, AIC_STORE_PACK, 1),
                       "reg_store has no mode 1 for type u8");
        expect_illegal(b, (aic_npu_instruction){AIC_OP_reg_cast, AIC_U32, AIC_F32, 0, {1}},
                       "reg_cast does not take u32 with f32 on chip kirin-x90");
        expect_illegal(b, (aic_npu_instruction){.operation = AIC_OP_set_flag},
                       "set_flag cannot be used inside a vector function");
    }
}
END_TEST

/* Under the sanitisers this shows that no encoding reaches outside the unit. */
START_TEST(any_encoding_runs_or_is_rejected) {
    ON_EVERY_HOST (b, "950pr") {
        unsigned ran = 0;
        for (int round = 0; round < 200000; round++) {
            aic_npu_instruction instruction = {
                test_between(&b->seed, AIC_OP_reg_return, AIC_OP_reg_histogram),
                test_between(&b->seed, 0, AIC_U64),
                round % 4 ? AIC_NONE : test_between(&b->seed, 0, AIC_TYPE_COUNT - 1),
                test_between(&b->seed, 0, round % 3 ? 3 : 31),
                {0}};
            if (!aic_table[instruction.operation].name)
                continue;
            for (int place = 0; place < AIC_OPERAND_WORDS; place++)
                instruction.registers[place] = test_random(&b->seed) % 32;
            b->unit->regs.hart.x[test_between(&b->seed, 1, 31)] =
                (test_random(&b->seed) >> test_between(&b->seed, 40, 63)) * (round % 2 ? 32 : 1);
            aic_register_port.issue(&b->unit->regs.hart, &instruction);
            ran += !b->rig->footprint.is_rejected;
            b->rig->footprint.is_rejected = false;
        }
        ck_assert_uint_gt(ran, 10000);
    }
}
END_TEST

TEST_SUITE("register_cast", casts_place_each_element_by_their_mode, rounding_keeps_the_type,
           illegal_types_and_modes_are_named, any_encoding_runs_or_is_rejected)
