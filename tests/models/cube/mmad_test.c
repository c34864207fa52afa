#include "tests/models/cube/layouts.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#define A_AT 1024
#define B_AT 2048
#define C_AT 1024
#define BIAS_AT 64

static bool is_gemv(const aic_op *op) {
    return op->operands.mmad.m == 1 && !op->operands.mmad.no_gemv &&
           op->operation != AIC_OP_mmad_sparse;
}

static double mx_scale(rig *rig, aic_space buffer, size_t at, const aic_op *op, size_t line,
                       size_t k) {
    if (op->operation != AIC_OP_mmad_mx)
        return 1;
    size_t index =
        buffer == AIC_MXA && is_gemv(op) ? k / 32 : zz(line, k / 32, op->operands.mmad.k / 32, 2);
    return ldexp(1, (int)element_at(rig, buffer, at / 16, index, 8) - 127);
}

static double value_of(const rig *rig, const aic_op *op, aic_type type, uint64_t bits) {
    double value = aic_decode(op->ctrl & AIC_CTRL_HIF8 ? AIC_HIF8 : type, bits);
    if (!(op->ctrl & AIC_CTRL_HF32) || value == 0)
        return value;
    int shift = (int)rig->chip.hf32_mantissa - ilogb(value);
    double scaled = ldexp(value, shift);
    return ldexp(op->ctrl & AIC_CTRL_HF32_TIES_AWAY ? round(scaled) : rint(scaled), -shift);
}

static double a_value(rig *rig, const aic_op *op, size_t row, size_t k) {
    const aic_mmad *mmad = &op->operands.mmad;
    unsigned bits = aic_type_bits(op->type);
    size_t index = zz(row, k, mmad->align_k ? up(mmad->k, 16) : mmad->k, 256 / bits);
    if (is_gemv(op))
        index = k;
    else if (aic_chip_has(&rig->chip, AIC_FEATURE_nz_l0a))
        index = nz(row, k, mmad->m, 256 / bits);
    return value_of(rig, op, op->type, element_at(rig, AIC_L0A, A_AT, index, bits)) *
           mx_scale(rig, AIC_MXA, A_AT, op, row, k);
}

static double b_value(rig *rig, const aic_op *op, size_t k, size_t column) {
    unsigned bits = aic_type_bits(op->type2);
    size_t index = nz(column, k, op->operands.mmad.n, 256 / bits);
    return value_of(rig, op, op->type2, element_at(rig, AIC_L0B, B_AT, index, bits)) *
           mx_scale(rig, AIC_MXB, B_AT, op, column, k);
}

static double sparse_sum(rig *rig, const aic_op *op, size_t row, size_t column) {
    double sum = 0;
    for (size_t kept = 0; kept < up(op->operands.mmad.k, 4) / 2; kept++) {
        size_t at = nz(column, kept, op->operands.mmad.n, 32);
        size_t index = element_at(rig, AIC_IDX, B_AT / 4, at / 4, 8) >> at % 4 * 2 & 3;
        size_t k = kept / 2 * 4 + kept % 2 + index;
        sum += a_value(rig, op, row, k) * b_value(rig, op, kept, column);
    }
    return sum;
}

static uint64_t expected_sum(rig *rig, const aic_op *op, double first, size_t row, size_t column) {
    const aic_mmad *mmad = &op->operands.mmad;
    if (op->operation == AIC_OP_mmad_sparse)
        return aic_encode(AIC_I32, first + sparse_sum(rig, op, row, column), AIC_ROUND_RINT,
                          AIC_SATURATE);
    double sum = first;
    for (size_t k = 0; k < mmad->k; k++) {
        double a = a_value(rig, op, row, k), b = b_value(rig, op, k, column);
        sum = mmad->c_type == AIC_I32 ? sum + a * b : fmaf((float)a, (float)b, (float)sum);
    }
    if (mmad->c_type == AIC_I32)
        return aic_encode(AIC_I32, sum, AIC_ROUND_RINT, AIC_SATURATE);
    if (!(op->ctrl & AIC_CTRL_KEEP_INF_NAN))
        sum = isnan(sum) ? 0 : fmax(-FLT_MAX, fmin(sum, FLT_MAX));
    return aic_encode(mmad->c_type, sum, AIC_ROUND_RINT,
                      aic_ctrl_saturation(op->ctrl, mmad->c_type));
}

static void check_product(rig *rig, aic_op op) {
    aic_mmad *mmad = &op.operands.mmad;
    mmad->a = A_AT, mmad->b = B_AT, mmad->c = C_AT, mmad->bias = BIAS_AT;
    op.ctrl = rig->sprs[AIC_SPR_CTRL];
    unsigned bits = aic_type_bits(mmad->c_type);
    size_t bytes = up(mmad->m, 16) * up(mmad->n, 16) * bits / 8;
    uint8_t *before = memcpy(malloc(bytes), rig_at(rig, AIC_L0C, C_AT), bytes);
    must_run(rig, op);
    for (size_t r = 0; r < mmad->m; r++)
        for (size_t c = 0; c < mmad->n; c++) {
            size_t at = nz(r, c, mmad->m, 16);
            uint64_t first = mmad->start == AIC_FROM_BIAS
                                 ? element_at(rig, AIC_BT, BIAS_AT, c, bits)
                             : mmad->start == AIC_FROM_L0C ? aic_get_element(before, at, bits)
                                                           : 0;
            EXPECT_ELEMENT(element_at(rig, AIC_L0C, C_AT, at, bits),
                           expected_sum(rig, &op, aic_decode(mmad->c_type, first), r, c), r, c);
        }
    free(before);
}

/* Random bits would make nearly every sum of floats infinite or NaN. */
static void fill_with_values(rig *rig, aic_space buffer, aic_type type, uint64_t *seed) {
    unsigned bits = aic_type_bits(type);
    if (aic_is_integer(type) || bits == 4)
        return;
    size_t bytes = rig->chip.buffer_bytes[buffer] < 40960 ? rig->chip.buffer_bytes[buffer] : 40960;
    for (size_t i = 0; i < bytes * 8 / bits; i++) {
        double value = type == AIC_E8M0 ? ldexp(1, (int)test_between(seed, 0, 8) - 4)
                                        : (int32_t)test_random(seed) * 0x1p-29;
        aic_set_element(rig_at(rig, buffer, 0), i, bits,
                        aic_encode(type, value, AIC_ROUND_RINT, AIC_SATURATE));
    }
}

typedef struct {
    const char *chip;
    aic_operation row;
    aic_type a, b, c;
    uint64_t ctrl;
} kind;

static const kind kinds[] = {
    {"910b1", AIC_OP_mmad, AIC_F16, AIC_F16, AIC_F32, 0},
    {"910b1", AIC_OP_mmad, AIC_BF16, AIC_BF16, AIC_F32, 0},
    {"910b1", AIC_OP_mmad, AIC_F32, AIC_F32, AIC_F32, 0},
    {"910b1", AIC_OP_mmad, AIC_F32, AIC_F32, AIC_F32, AIC_CTRL_HF32 | AIC_CTRL_HF32_TIES_AWAY},
    {"910b1", AIC_OP_mmad, AIC_I8, AIC_I8, AIC_I32, 0},
    {"910b1", AIC_OP_mmad, AIC_I4, AIC_I4, AIC_I32, 0},
    {"910b1", AIC_OP_mmad_sparse, AIC_I8, AIC_I8, AIC_I32, 0},
    {"950pr", AIC_OP_mmad, AIC_F16, AIC_F16, AIC_F32, 0},
    {"950pr", AIC_OP_mmad, AIC_F32, AIC_F32, AIC_F32, AIC_CTRL_HF32},
    {"950pr", AIC_OP_mmad, AIC_I8, AIC_I8, AIC_I32, 0},
    {"950pr", AIC_OP_mmad, AIC_E4M3, AIC_E5M2, AIC_F32, 0},
    {"950pr", AIC_OP_mmad, AIC_HIF8, AIC_HIF8, AIC_F32, 0},
    {"950pr", AIC_OP_mmad, AIC_E4M3, AIC_E4M3, AIC_F32, AIC_CTRL_HIF8},
    {"950pr", AIC_OP_mmad_mx, AIC_E5M2, AIC_E4M3, AIC_F32, 0},
    {"950pr", AIC_OP_mmad_mx, AIC_E2M1, AIC_E1M2, AIC_F32, 0},
    {"kirin-x90", AIC_OP_mmad, AIC_F16, AIC_F16, AIC_F16, 0},
};

static rig *rig_for(const kind *kind, uint64_t *seed) {
    rig *rig = rig_create(kind->chip, *seed);
    rig->sprs[AIC_SPR_CTRL] |= kind->ctrl | AIC_CTRL_KEEP_INF_NAN;
    fill_with_values(rig, AIC_L0A, kind->ctrl & AIC_CTRL_HIF8 ? AIC_HIF8 : kind->a, seed);
    fill_with_values(rig, AIC_L0B, kind->ctrl & AIC_CTRL_HIF8 ? AIC_HIF8 : kind->b, seed);
    fill_with_values(rig, AIC_L0C, kind->c, seed);
    fill_with_values(rig, AIC_BT, kind->c, seed);
    fill_with_values(rig, AIC_MXA, AIC_E8M0, seed);
    fill_with_values(rig, AIC_MXB, AIC_E8M0, seed);
    for (size_t i = 0; i < rig->chip.buffer_bytes[AIC_IDX]; i++) { /* an index is never 3 */
        uint8_t *indices = rig_at(rig, AIC_IDX, i);
        *indices &= ~(*indices >> 1 & 0x55);
    }
    return rig;
}

START_TEST(every_type_sums_along_k_in_order) {
    static const uint16_t shapes[][3] = {{1, 71, 50},  {1, 33, 3},   {17, 38, 33},
                                         {131, 5, 17}, {3, 131, 16}, {16, 1, 49}};
    uint64_t seed = 20;
    for (const kind *kind = kinds; kind < kinds + sizeof kinds / sizeof *kinds; kind++) {
        rig *rig = rig_for(kind, &seed);
        bool is_nz = aic_chip_has(&rig->chip, AIC_FEATURE_nz_l0a);
        size_t k_unit = kind->row == AIC_OP_mmad_mx ? 64 : kind->row == AIC_OP_mmad_sparse ? 4 : 1;
        for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
            check_product(rig, (aic_op){.operation = kind->row,
                                        .type = kind->a,
                                        .type2 = kind->b,
                                        .operands.mmad = {.m = shapes[i][0],
                                                          .k = up(shapes[i][1], k_unit),
                                                          .n = shapes[i][2],
                                                          .c_type = kind->c,
                                                          .start = (i + (kind - kinds)) % 3,
                                                          .align_k = !is_nz && kind->a == AIC_F32 &&
                                                                     i % 2 == 0,
                                                          .no_gemv = is_nz && i == 1}});
        rig_free(rig);
    }
}
END_TEST

#define PRODUCT(factor, sum, ...) RIG_OP(mmad, mmad, factor, factor, .c_type = (sum), __VA_ARGS__)

START_TEST(infinities_and_nan_follow_ctrl) {
    rig *rig = rig_create("910b1", 21);
    check_product(rig, PRODUCT(AIC_BF16, AIC_F32, .m = 20, .k = 9, .n = 40));
    rig->sprs[AIC_SPR_CTRL] |= AIC_CTRL_KEEP_INF_NAN;
    check_product(rig, PRODUCT(AIC_BF16, AIC_F32, .m = 40, .k = 9, .n = 40));
    rig_free(rig);
}
END_TEST

START_TEST(every_code_of_an_8_bit_float_has_its_value) {
    static const aic_type types[] = {AIC_E4M3, AIC_E5M2, AIC_HIF8};
    rig *rig = rig_create("950pr", 26);
    rig->sprs[AIC_SPR_CTRL] |= AIC_CTRL_KEEP_INF_NAN;
    for (size_t code = 0; code <= UINT8_MAX; code++)
        aic_set_element(rig_at(rig, AIC_L0A, A_AT), nz(code, 0, 256, 32), 8, code);
    for (const aic_type *type = types; type < types + sizeof types / sizeof *types; type++) {
        *(uint8_t *)rig_at(rig, AIC_L0B, B_AT) = aic_encode(*type, 1, AIC_ROUND_RINT, AIC_SATURATE);
        check_product(rig,
                      PRODUCT(*type, AIC_F32, .m = 256, .k = 1, .n = 1, .start = AIC_FROM_ZERO));
    }
    rig_free(rig);
}
END_TEST

START_TEST(integer_sums_saturate) {
    rig *rig = rig_create("910b1", 22);
    int32_t *sums = rig_at(rig, AIC_L0C, C_AT);
    for (size_t i = 0; i < 256; i++)
        sums[i] = i % 2 ? INT32_MAX - 5 : INT32_MIN + 5;
    check_product(rig, PRODUCT(AIC_I8, AIC_I32, .m = 16, .k = 64, .n = 16));
    rig_free(rig);
}
END_TEST

START_TEST(hf32_ties_follow_ctrl) {
    rig *rig = rig_create("950pr", 23);
    *(float *)rig_at(rig, AIC_L0A, 0) = 1 + 0x1p-11F;
    *(float *)rig_at(rig, AIC_L0B, 0) = 1;
    aic_op op = PRODUCT(AIC_F32, AIC_F32, .m = 1, .k = 1, .n = 1, .start = AIC_FROM_ZERO);
    rig->sprs[AIC_SPR_CTRL] |= AIC_CTRL_HF32;
    must_run(rig, op);
    ck_assert_float_eq(*(float *)rig_at(rig, AIC_L0C, 0), 1);
    ck_assert_int_eq(rig->footprint.cost, AIC_COST_mmad_hf32);
    rig->sprs[AIC_SPR_CTRL] |= AIC_CTRL_HF32_TIES_AWAY;
    must_run(rig, op);
    ck_assert_float_eq(*(float *)rig_at(rig, AIC_L0C, 0), 1 + 0x1p-10F);
    rig_free(rig);
}
END_TEST

START_TEST(work_counts_padding_and_small_tiles_are_marked) {
    rig *rig = rig_create("910b1", 24);
    must_run(rig, PRODUCT(AIC_I8, AIC_I32, .m = 30, .k = 70, .n = 40, .unit_flag = 3));
    ck_assert_uint_eq(rig->footprint.work, UINT64_C(32) * 96 * 48);
    ck_assert_uint_eq(rig->footprint.useful, UINT64_C(30) * 70 * 40);
    ck_assert_int_eq(rig->footprint.cost, AIC_COST_mmad_8bit);
    ck_assert_int_eq(rig->footprint.unit_flag, AIC_UNIT_FLAG_FLIP);
    ck_assert(rig->footprint.is_small_tile);
    must_run(rig, PRODUCT(AIC_I8, AIC_I32, .m = 32, .k = 1, .n = 80));
    ck_assert(!rig->footprint.is_small_tile);
    must_run(rig, PRODUCT(AIC_I8, AIC_I32, .m = 32, .k = 0, .n = 80));
    ck_assert_uint_eq(rig->footprint.count, 0);
    rig_free(rig);
}
END_TEST

START_TEST(bad_products_are_refused) {
    rig *rig = rig_create("910b1", 25);
    must_reject(rig, PRODUCT(AIC_F16, AIC_F16, .m = 1), AIC_KIND_ILLEGAL, "sums f16 in f32");
    must_reject(rig, PRODUCT(AIC_E4M3, AIC_F32, .m = 1), AIC_KIND_ILLEGAL, "e4m3 on chip 910b1");
    must_reject(rig, RIG_OP(mmad, mmad, AIC_F16, AIC_I8, .c_type = AIC_F32), AIC_KIND_ILLEGAL,
                "f16 by i8");
    must_reject(rig, PRODUCT(AIC_F16, AIC_F32, .m = 256, .k = 16, .n = 256), AIC_KIND_BOUNDS,
                "L0C");
    must_reject(rig, PRODUCT(AIC_F16, AIC_F32, .c = 512, .m = 1, .k = 1, .n = 1),
                AIC_KIND_ALIGNMENT, "1024");
    must_reject(rig, PRODUCT(AIC_F16, AIC_F32, .m = 1, .k = 1, .n = 1, .unit_flag = 1),
                AIC_KIND_ILLEGAL, "0, 2 or 3");
    rig_free(rig);
}
END_TEST

TEST_SUITE("cube_mmad", every_type_sums_along_k_in_order, infinities_and_nan_follow_ctrl,
           every_code_of_an_8_bit_float_has_its_value, integer_sums_saturate, hf32_ties_follow_ctrl,
           work_counts_padding_and_small_tiles_are_marked, bad_products_are_refused)
