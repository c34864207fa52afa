/* The rows that work lane by lane, for every type, under random masks and strides. */
#include "tests/models/vector/reference.h"

#include <math.h>
#include <string.h>

#define TRIALS 6
#define DEQ_SCALE 0.25F

typedef __int128 whole;

/* One lane's operands: b is src1 or the value, and d is what dst holds. */
typedef struct {
    long double a, b, d;
    unsigned bits;
    unsigned number;
    unsigned mode;
} lane;

static long double rectified(long double x) {
    return x <= 0 ? 0 : x;
}

/* The product is exact. A sum that is not moves a little towards the truth, to settle ties. */
static long double fused(long double a, long double b, long double c) {
    long double sum = a * b + c;
    long double error = fabsl(c) > fabsl(a * b) ? a * b - (sum - c) : c - (sum - a * b);
    return fabsl(error) > 0 ? nextafterl(sum, error * INFINITY) : sum;
}

static long double float_result(aic_operation row, lane in) {
    switch (row) {
    case AIC_OP_vadd:
    case AIC_OP_vadds:
        return in.a + in.b;
    case AIC_OP_vsub:
    case AIC_OP_vsubs:
        return in.a - in.b;
    case AIC_OP_vmul:
    case AIC_OP_vmuls:
        return in.a * in.b;
    case AIC_OP_vdiv:
    case AIC_OP_vdivs:
        return in.a / in.b;
    case AIC_OP_vmax:
    case AIC_OP_vmaxs:
        return larger(in.a, in.b);
    case AIC_OP_vmin:
    case AIC_OP_vmins:
        return -larger(-in.a, -in.b);
    case AIC_OP_vaddrelu:
        return rectified(in.a + in.b);
    case AIC_OP_vsubrelu:
        return rectified(in.a - in.b);
    case AIC_OP_vmla:
    case AIC_OP_vaxpy:
        return fused(in.a, in.b, in.d);
    case AIC_OP_vmadd:
        return fused(in.a, in.d, in.b);
    case AIC_OP_vmaddrelu:
        return rectified(fused(in.a, in.d, in.b));
    case AIC_OP_vabssub:
        return fabsl(in.a - in.b);
    case AIC_OP_vexpsub:
        return expl((float)(in.a - in.b));
    case AIC_OP_vprelu:
    case AIC_OP_vlrelu:
        return in.a > 0 ? in.a : in.a * in.b;
    case AIC_OP_vabs:
        return fabsl(in.a);
    case AIC_OP_vneg:
        return -in.a;
    case AIC_OP_vrelu:
        return rectified(in.a);
    case AIC_OP_vexp:
        return expl(in.a);
    case AIC_OP_vln:
        return logl(in.a);
    case AIC_OP_vsqrt:
        return sqrtl(in.a);
    case AIC_OP_vrsqrt:
        return 1 / sqrtl(in.a);
    case AIC_OP_vrec:
        return 1 / in.a;
    default:
        return in.b + in.number;
    }
}

static whole shifted_right(whole a, whole distance, unsigned bits) {
    return a >> (distance < 0 || distance > bits ? bits + 1 : distance);
}

/* Exact, but for products beyond 127 bits, whose low bits are right. */
static whole integer_result(aic_operation row, lane in) {
    whole a = (whole)in.a;
    whole b = (whole)in.b;
    whole d = (whole)in.d;
    switch (row) {
    case AIC_OP_vadd:
    case AIC_OP_vadds:
    case AIC_OP_vaddrelu:
    case AIC_OP_vadddeqrelu:
        return a + b;
    case AIC_OP_vsub:
    case AIC_OP_vsubs:
    case AIC_OP_vsubrelu:
        return a - b;
    case AIC_OP_vmul:
    case AIC_OP_vmuls:
        return (whole)((unsigned __int128)a * b);
    case AIC_OP_vdiv:
    case AIC_OP_vdivs:
        return b ? a / b : -1;
    case AIC_OP_vmax:
    case AIC_OP_vmaxs:
        return a > b ? a : b;
    case AIC_OP_vmin:
    case AIC_OP_vmins:
        return a < b ? a : b;
    case AIC_OP_vand:
    case AIC_OP_vands:
        return a & b;
    case AIC_OP_vor:
    case AIC_OP_vors:
        return a | b;
    case AIC_OP_vmla:
    case AIC_OP_vaxpy:
        return (whole)((unsigned __int128)a * b + d);
    case AIC_OP_vmadd:
    case AIC_OP_vmaddrelu:
        return (whole)((unsigned __int128)a * d + b);
    case AIC_OP_vmulhi:
        return a * b >> in.bits;
    case AIC_OP_vshl:
    case AIC_OP_vshlv:
        return b < 0 || b >= in.bits ? 0 : (whole)((uint64_t)a << b);
    case AIC_OP_vshr:
    case AIC_OP_vshrv:
        return shifted_right(a, b, in.bits);
    case AIC_OP_vshr_round:
        return shifted_right(a, b, in.bits) + (b && shifted_right(a, b - 1, in.bits) & 1);
    case AIC_OP_vabs:
        return a < 0 ? -a : a;
    case AIC_OP_vneg:
        return -a;
    case AIC_OP_vrelu:
        return a < 0 ? 0 : a;
    case AIC_OP_vnot:
        return ~a;
    case AIC_OP_vdup:
        return b;
    case AIC_OP_vindex:
        return b + in.number;
    default:
        return a;
    }
}

typedef struct {
    aic_op op;
    aic_type to;
    bool saturates;
    bool is_binary;
    operand dst, src0, src1;
    lane_choice choice;
} trial;

static bool is_comparison(aic_operation row) {
    return row == AIC_OP_vcmpv || row == AIC_OP_vcmpvs;
}

static bool is_approximate(aic_operation row) {
    return row == AIC_OP_vexp || row == AIC_OP_vln || row == AIC_OP_vrsqrt || row == AIC_OP_vexpsub;
}

static bool is_tried_clamped(aic_operation row) {
    return row == AIC_OP_vadd || row == AIC_OP_vsub || row == AIC_OP_vmuls || row == AIC_OP_vabs;
}

static uint64_t expected_integer(const trial *test, lane in) {
    aic_operation row = test->op.operation;
    aic_type from = test->op.type;
    bool rectifies = row == AIC_OP_vaddrelu || row == AIC_OP_vsubrelu || row == AIC_OP_vmaddrelu;
    bool clamps = test->saturates && is_tried_clamped(row);
    whole exact = integer_result(row, in);
    long double value = value_of(
        from, clamps ? code_of(from, (long double)exact, AIC_ROUND_RINT, true) : (uint64_t)exact);
    if (row == AIC_OP_vadddeqrelu || row == AIC_OP_vconv)
        value = (float)value * DEQ_SCALE;
    return code_of(test->to, rectifies || row == AIC_OP_vadddeqrelu ? rectified(value) : value,
                   AIC_ROUND_RINT, test->saturates || !is_float(test->to));
}

static uint64_t expected_code(const trial *test, lane in) {
    aic_type from = test->op.type;
    if (is_comparison(test->op.operation))
        return holds(in.mode, in.a, in.b);
    if (!is_float(from))
        return expected_integer(test, in);
    long double value = float_result(test->op.operation, in);
    /* bf16 goes through f32, and a result that narrows is first rounded to its sources' type. */
    if (from == AIC_BF16)
        value = (float)value;
    if (aic_type_bits(test->to) < aic_type_bits(from))
        value = value_of(from, code_of(from, value, AIC_ROUND_RINT, test->saturates));
    return code_of(test->to, value, AIC_ROUND_RINT, test->saturates || !is_float(test->to));
}

static lane read_lane(const trial *test, const uint8_t *ub, unsigned repeat, unsigned index) {
    aic_type from = test->op.type;
    unsigned bits = aic_type_bits(from);
    unsigned to_bits = aic_type_bits(test->to);
    const aic_vector_unary *unary = &test->op.operands.vector_unary;
    long double a = value_of(from, read_bits(ub, lane_at(test->src0, bits, repeat, index), bits));
    long double b = value_of(
        from, test->is_binary ? read_bits(ub, lane_at(test->src1, bits, repeat, index), bits)
                              : unary->value);
    bool swaps = !test->is_binary && unary->options & AIC_VALUE_FIRST;
    return (lane){
        swaps ? b : a,
        swaps ? a : b,
        value_of(test->to, read_bits(ub, lane_at(test->dst, to_bits, repeat, index), to_bits)),
        bits,
        repeat * test->choice.lanes + index,
        test->is_binary ? test->op.operands.vector_binary.mode : unary->mode};
}

static void check_trial(rig *rig, const trial *test) {
    uint8_t expected[TESTED_BYTES];
    memcpy(expected, ub_of(rig), sizeof expected);
    must_run(rig, test->op);
    bool compares = is_comparison(test->op.operation);
    unsigned width = compares ? 1 : aic_type_bits(test->to);
    uint64_t enabled = 0;
    for (unsigned repeat = 0; repeat < test->choice.repeats; repeat++)
        for (unsigned index = 0; index < test->choice.lanes; index++) {
            bool runs = is_enabled(&test->choice, repeat, index);
            if (!runs && !compares)
                continue;
            enabled += runs;
            uint64_t at = compares ? 8 * test->dst.start + repeat * test->choice.lanes + index
                                   : lane_at(test->dst, width, repeat, index);
            uint64_t code =
                runs ? expected_code(test, read_lane(test, expected, repeat, index)) : 0;
            uint64_t got = read_bits(ub_of(rig), at, width);
            write_bits(expected, at, width,
                       is_approximate(test->op.operation) && got - code + 1 <= 2 ? got : code);
        }
    assert_ub(rig, expected, test->op);
    if (rig->footprint.useful != enabled ||
        (!compares && touched_bytes(rig, "dst") != enabled * width / 8) ||
        (test->is_binary &&
         touched_bytes(rig, "src1") != enabled * aic_type_bits(test->op.type) / 8))
        ck_abort_msg("the footprint of %s is not exact", aic_table[test->op.operation].name);
}

static void set_operands(trial *test, uint64_t value, uint64_t *seed) {
    aic_operation row = test->op.operation;
    unsigned mode = is_comparison(row) ? test_random(seed) % AIC_RELATION_COUNT : 0;
    unsigned repeat = test->choice.counts ? 0 : test->choice.repeats;
    bool may_swap = row == AIC_OP_vsubs || row == AIC_OP_vdivs || row == AIC_OP_vcmpvs;
    unsigned options =
        AIC_KEEP_SUBNORMALS | (may_swap && test_random(seed) % 2 ? AIC_VALUE_FIRST : 0);
    operand dst = test->dst;
    operand a = test->src0;
    operand b = test->src1;
    if (test->is_binary)
        test->op.operands.vector_binary = (aic_vector_binary){
            dst.start,      a.start,           b.start,          repeat,
            mode,           options,           dst.block_stride, a.block_stride,
            b.block_stride, dst.repeat_stride, a.repeat_stride,  b.repeat_stride};
    else
        test->op.operands.vector_unary = (aic_vector_unary){value,
                                                            dst.start,
                                                            a.start,
                                                            dst.block_stride,
                                                            a.block_stride,
                                                            dst.repeat_stride,
                                                            a.repeat_stride,
                                                            repeat,
                                                            mode,
                                                            options};
}

static void test_row(rig *rig, aic_operation row, aic_type from, aic_type to, uint64_t *seed) {
    unsigned from_bits = aic_type_bits(from);
    unsigned to_bits = aic_type_bits(to);
    for (int i = 0; i < TRIALS; i++) {
        trial test = {.op = {.operation = row, .type = from, .type2 = to == from ? AIC_NONE : to},
                      .to = to,
                      .saturates = i % 2,
                      .is_binary = strcmp(aic_table[row].format_name, "vector_binary") == 0};
        bool clamps = test.saturates && from != AIC_U64 && is_tried_clamped(row);
        test.saturates &= from != AIC_U64;
        rig->sprs[AIC_SPR_CTRL] = (test.saturates ? 0 : AIC_CTRL_KEEP_INF_NAN) |
                                  (clamps ? AIC_CTRL_SATURATE_INTEGERS : 0);
        test.choice = choose_lanes(rig, from_bits > to_bits ? from_bits : to_bits, seed);
        test.src0 = choose_operand(0, test.choice.lanes * from_bits / 256, false, seed);
        test.src1 = choose_operand(1, test.choice.lanes * from_bits / 256, false, seed);
        test.dst = choose_operand(2, test.choice.lanes * to_bits / 256, true, seed);
        memcpy(ub_of(rig) + 2 * REGION_BYTES, ub_of(rig) + 64, REGION_BYTES);
        if (i >= TRIALS - 2 && to == from && !is_comparison(row))
            test.src0 = test.dst;
        set_operands(&test, read_bits(ub_of(rig), test_random(seed) % 256 * from_bits, from_bits),
                     seed);
        check_trial(rig, &test);
    }
}

static bool is_plain_lane_row(aic_operation row) {
    return (aic_table[row].undefined == AIC_UNDEFINED_LANEWISE ||
            (row >= AIC_OP_vdup && row <= AIC_OP_vcopy)) &&
           row != AIC_OP_vconv && row != AIC_OP_vdeq8 && row != AIC_OP_vcmp &&
           row != AIC_OP_vadddeqrelu;
}

START_TEST(every_row_and_type_matches_the_reference) {
    rig *rig = small_rig("950pr", 1);
    uint64_t seed = 1;
    for (aic_type type = AIC_F32; type <= AIC_U64; type++) {
        fill_with_numbers(ub_of(rig), 2 * REGION_BYTES, type, &seed);
        for (aic_operation row = AIC_OP_vadd; row <= AIC_OP_vcmp; row++)
            if (is_plain_lane_row(row) &&
                (aic_table[row].types | aic_table[row].extended_types) >> type & 1)
                test_row(rig, row, type, type, &seed);
    }
    rig_free(rig);
}
END_TEST

START_TEST(results_of_another_type_match_the_reference) {
    static const struct {
        aic_operation row;
        aic_type from, to;
    } cases[] = {{AIC_OP_vaddrelu, AIC_F32, AIC_F16}, {AIC_OP_vaddrelu, AIC_F16, AIC_I8},
                 {AIC_OP_vsubrelu, AIC_I16, AIC_I8},  {AIC_OP_vsubrelu, AIC_I64, AIC_F32},
                 {AIC_OP_vmul, AIC_F16, AIC_U8},      {AIC_OP_vmul, AIC_I64, AIC_I32},
                 {AIC_OP_vmuls, AIC_F32, AIC_F16},    {AIC_OP_vmla, AIC_F16, AIC_F32},
                 {AIC_OP_vaxpy, AIC_F16, AIC_F32},    {AIC_OP_vexpsub, AIC_F16, AIC_F32},
                 {AIC_OP_vconv, AIC_I32, AIC_F16},    {AIC_OP_vadddeqrelu, AIC_I32, AIC_F16}};
    rig *rig = small_rig("950pr", 2);
    uint64_t seed = 2;
    rig->sprs[AIC_SPR_DEQSCALE] = code_of(AIC_F16, DEQ_SCALE, AIC_ROUND_RINT, false);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fill_with_numbers(ub_of(rig), 2 * REGION_BYTES, cases[i].from, &seed);
        test_row(rig, cases[i].row, cases[i].from, cases[i].to, &seed);
    }
    rig_free(rig);
}
END_TEST

TEST_SUITE("vector lanes", every_row_and_type_matches_the_reference,
           results_of_another_type_match_the_reference)
