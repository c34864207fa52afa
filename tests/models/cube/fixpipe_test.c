#include "tests/models/cube/layouts.h"

#include <math.h>

#define DST (RIG_GM + 64)
#define FIXPIPE(source, ...) RIG_OP(fixpipe, fixpipe, source, AIC_NONE, __VA_ARGS__)

static uint64_t batch(uint64_t matrices, uint64_t src_stride, uint64_t dst_stride) {
    return matrices | src_stride << 16 | dst_stride << 32;
}

static uint64_t sum_at(rig *rig, size_t first_row, size_t r, size_t c, size_t rows) {
    return element_at(rig, AIC_L0C, first_row * 64, nz(r, c, rows, 16), 32);
}

/* The older cores count the stride between matrices in fractals, and that of NZ in blocks. */
static void check_nd_and_nz(const char *chip, bool is_newer) {
    rig *rig = rig_create(chip, 30);
    rig->sprs[AIC_SPR_ND_PARA] = batch(2, is_newer ? 96 : 6, 1000);
    must_run(rig, FIXPIPE(AIC_I32, .dst = DST, .dst_stride = 45, .src_stride = 32, .n = 37, .m = 19,
                          .space = AIC_GM, .layout = AIC_OUT_ND));
    ck_assert_uint_eq(rig->footprint.work, UINT64_C(2) * 37 * 19 * 4);
    for (size_t i = 0; i < 2; i++)
        for (size_t r = 0; r < 19; r++)
            for (size_t c = 0; c < 37; c++)
                EXPECT_ELEMENT(element_at(rig, AIC_GM, DST, i * 1000 + r * 45 + c, 32),
                               sum_at(rig, i * 96, r, c, 32), r, c);
    for (size_t c0 = 8; c0 <= 16; c0 += 8) {
        size_t n = 32 + c0;
        must_run(rig, FIXPIPE(AIC_F32, .dst = DST, .dst_stride = 48 * c0 / (is_newer ? 1 : 8),
                              .src_stride = 32, .n = n, .m = 19, .space = AIC_GM,
                              .layout = c0 == 8 ? AIC_OUT_NZ_SPLIT : AIC_OUT_NZ));
        for (size_t r = 0; r < 19; r++)
            for (size_t c = 0; c < n; c++)
                EXPECT_ELEMENT(element_at(rig, AIC_GM, DST, nz(r, c, 48, c0), 32),
                               sum_at(rig, 0, r, c, 32), r, c);
    }
    rig_free(rig);
}

START_TEST(results_leave_as_nd_and_nz) {
    check_nd_and_nz("910b1", false);
    check_nd_and_nz("950pr", true);
}
END_TEST

START_TEST(results_leave_as_dn) {
    rig *rig = rig_create("950pr", 31);
    rig->sprs[AIC_SPR_ND_PARA] = batch(1, 0, 0);
    rig->sprs[AIC_SPR_CHANNEL_PARA] = UINT64_C(2) << 48;
    must_run(rig, FIXPIPE(AIC_I32, .dst = 32, .dst_stride = 24, .src_stride = 48, .n = 21, .m = 16,
                          .space = AIC_L1, .layout = AIC_OUT_DN));
    ck_assert_int_eq(rig->footprint.cost, AIC_COST_l0c_to_chip);
    ck_assert_int_eq(rig->footprint.accesses[1].element_bits, 32);
    for (size_t r = 0; r < 16; r++)
        for (size_t c = 0; c < 21; c++)
            EXPECT_ELEMENT(element_at(rig, AIC_L1, 32, c * 24 + r, 32),
                           sum_at(rig, 0, 2 * r, c, 48), r, c);
    rig_free(rig);
}
END_TEST

/* The rig's two vector cores are one, so the second half is what stays. */
START_TEST(halves_go_to_the_two_vector_cores) {
    rig *rig = rig_create("950pr", 32);
    rig->sprs[AIC_SPR_ND_PARA] = batch(1, 0, 0);
    for (int targets = AIC_HALVE_ROWS; targets <= AIC_HALVE_COLUMNS; targets++) {
        must_run(rig, FIXPIPE(AIC_I32, .dst_stride = 64, .src_stride = 32, .n = 64, .m = 20,
                              .space = AIC_UB, .layout = AIC_OUT_ND, .targets = targets));
        ck_assert_int_eq(rig->footprint.accesses[1].peer, AIC_VECTOR_PEER0);
        ck_assert_int_eq(rig->footprint.accesses[2].peer, AIC_VECTOR_PEER1);
        size_t first_r = targets == AIC_HALVE_ROWS ? 10 : 0, first_c = first_r ? 0 : 32;
        for (size_t r = first_r; r < 20; r++)
            for (size_t c = first_c; c < 64; c++)
                EXPECT_ELEMENT(element_at(rig, AIC_UB, 0, (r - first_r) * 64 + c - first_c, 32),
                               sum_at(rig, 0, r, c, 32), r, c);
    }
    rig_free(rig);
}
END_TEST

typedef struct {
    aic_quant_mode number;
    aic_type from, to;
    aic_quant_scaling scaling;
} mode;

static double clamped(double x, double least, double most) {
    return fmax(least, fmin(x, most));
}

static float factor_in(uint64_t word) {
    return (float)aic_decode(AIC_F32, word >> 13 << 13);
}

static uint64_t converted(const rig *rig, const mode *mode, uint64_t sum, uint64_t word, int relu) {
    double x = aic_decode(mode->from, sum);
    bool only_shifts = mode->to == AIC_I16;
    if (only_shifts || (mode->from == AIC_I32 && rig->chip.arch == 2201 && word >> 36 & 1))
        x = clamped(floor(ldexp(x, -1 - (int)(word >> 32 & 15))), INT16_MIN, INT16_MAX);
    float y = (float)x * (mode->scaling == AIC_SCALE_NONE || only_shifts ? 1 : factor_in(word));
    if (x < 0 && relu)
        y = relu == AIC_RELU_PLAIN ? 0 : (float)x * factor_in(rig->sprs[AIC_SPR_LRELU_ALPHA]);
    if (only_shifts)
        return aic_encode(AIC_I16, y, AIC_ROUND_TRUNC, AIC_SATURATE);
    if (!aic_is_integer(mode->to)) {
        bool is_hybrid = mode->number == AIC_QUANT_QF322HIF8_PRE_HYBRID ||
                         mode->number == AIC_QUANT_VQF322HIF8_PRE_HYBRID;
        aic_rounding rounding = mode->to == AIC_HIF8 ? AIC_ROUND_AWAY : AIC_ROUND_RINT;
        return aic_convert(mode->to, AIC_F32, aic_encode(AIC_F32, y, AIC_ROUND_RINT, AIC_OVERFLOW),
                           is_hybrid ? AIC_ROUND_HYBRID : rounding,
                           aic_ctrl_saturation(rig->sprs[AIC_SPR_CTRL], mode->to));
    }
    int offset = (int)(word >> 37 & 255) - (int)(word >> 37 & 256);
    aic_type type = mode->to == AIC_I8 && !(word >> 46 & 1) ? AIC_U8 : mode->to;
    return aic_encode(type, clamped(rintf(y), -256, 255) + offset, AIC_ROUND_RINT, AIC_SATURATE);
}

static uint64_t random_word(uint64_t *seed) {
    double scale = ldexp((int32_t)test_random(seed), -(int)test_between(seed, 28, 40));
    return test_random(seed) << 32 | aic_encode(AIC_F32, scale, AIC_ROUND_RINT, AIC_OVERFLOW);
}

/* As NZ, with 80 columns: 8-bit and 4-bit results merge groups, and leave one of 16. */
static void check_mode(rig *rig, const mode *mode, int relu, uint64_t *seed) {
    enum { M = 5, N = 80 };
    for (size_t i = 0; i < (size_t)16 * N; i++) {
        double sum = ldexp((int32_t)test_random(seed), -(int)test_between(seed, 10, 30));
        aic_set_element(rig_at(rig, AIC_L0C, 0), i, 32,
                        aic_encode(mode->from, sum, AIC_ROUND_RINT, AIC_OVERFLOW));
    }
    uint64_t *words = rig_at(rig, AIC_FB, 256);
    for (size_t c = 0; c < N; c++)
        words[c] = random_word(seed);
    rig->sprs[AIC_SPR_FPC] = 2 << 8;
    rig->sprs[AIC_SPR_QUANT_PRE] = random_word(seed);
    rig->sprs[AIC_SPR_LRELU_ALPHA] = random_word(seed);
    rig->sprs[AIC_SPR_CTRL] = test_random(seed) & AIC_CTRL_KEEP_INF_NAN;
    unsigned bits = aic_type_bits(mode->to);
    size_t c0 = bits < 16 ? 256 / bits : 16;
    must_run(rig, FIXPIPE(mode->from, .dst = DST, .src_stride = 16, .n = N, .m = M, .space = AIC_GM,
                          .dst_stride = rig->chip.arch == 2201 ? 16 * c0 * bits / 256 : 16 * c0,
                          .quant = mode->number, .relu = relu));
    for (size_t r = 0; r < M; r++)
        for (size_t c = 0; c < N; c++) {
            size_t at = c < 64 ? nz(r, c, 16, c0) : 1024 + r * 16 + c % 16;
            uint64_t word =
                mode->scaling == AIC_SCALE_COLUMN ? words[c] : rig->sprs[AIC_SPR_QUANT_PRE];
            EXPECT_ELEMENT(element_at(rig, AIC_GM, DST, at, bits),
                           converted(rig, mode, sum_at(rig, 0, r, c, 16), word, relu), r, c);
        }
}

START_TEST(every_mode_scales_rounds_and_merges) {
    rig *older = rig_create("910b1", 33), *newer = rig_create("950pr", 34);
    static const struct {
        mode mode;
        aic_feature feature;
    } modes[] = {
#define X(name, number, from, to, scaling, feature) \
    {{number, AIC_##from, AIC_##to, AIC_SCALE_##scaling}, AIC_FEATURE_##feature},
        AIC_QUANT_MODES(X)
#undef X
    };
    static const mode unconverted = {AIC_QUANT_NoQuant, AIC_F32, AIC_F32, AIC_SCALE_NONE};
    uint64_t seed = 35;
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++)
        for (int relu = AIC_RELU_OFF; relu <= AIC_RELU_LEAKY; relu++) {
            const mode *mode = i ? &modes[i].mode : &unconverted;
            check_mode(newer, mode, relu, &seed);
            if (modes[i].feature == AIC_FEATURE_base)
                check_mode(older, mode, relu, &seed);
        }
    rig_free(older);
    rig_free(newer);
}
END_TEST

START_TEST(f16_sums_leave_the_kirin_cores) {
    rig *rig = rig_create("kirin-x90", 36);
    rig->sprs[AIC_SPR_ND_PARA] = batch(1, 0, 0);
    must_run(rig, FIXPIPE(AIC_F16, .dst = DST, .dst_stride = 20, .src_stride = 16, .n = 20, .m = 9,
                          .space = AIC_GM, .layout = AIC_OUT_ND));
    for (size_t r = 0; r < 9; r++)
        for (size_t c = 0; c < 20; c++) {
            double sum = aic_decode(AIC_F16, element_at(rig, AIC_L0C, 0, nz(r, c, 16, 16), 16));
            EXPECT_ELEMENT(element_at(rig, AIC_GM, DST, r * 20 + c, 16),
                           aic_encode(AIC_F16, sum, AIC_ROUND_RINT, AIC_SATURATE), r, c);
        }
    rig_free(rig);
}
END_TEST

START_TEST(a_store_may_be_atomic) {
    rig *rig = rig_create("910b1", 37);
    int32_t *sums = rig_at(rig, AIC_L0C, 0), *results = rig_at(rig, AIC_GM, DST);
    for (int32_t i = 0; i < 16; i++) {
        sums[i] = i - 8;
        results[i] = 100 * i;
    }
    rig->sprs[AIC_SPR_ND_PARA] = batch(1, 0, 0);
    rig->sprs[AIC_SPR_CTRL] |= AIC_ATOMIC_I32 << AIC_CTRL_ATOMIC_TYPE_SHIFT;
    must_run(rig, FIXPIPE(AIC_I32, .dst = DST, .dst_stride = 13, .n = 13, .m = 1, .space = AIC_GM,
                          .layout = AIC_OUT_ND, .relu = AIC_RELU_PLAIN));
    ck_assert_int_eq(rig->footprint.accesses[1].mode, AIC_ATOMIC);
    for (int32_t i = 0; i < 16; i++)
        ck_assert_int_eq(results[i], 100 * i + (i > 8 && i < 13 ? i - 8 : 0));
    rig_free(rig);
}
END_TEST

START_TEST(bad_fixpipes_are_refused) {
    rig *rig = rig_create("910b1", 38);
    must_reject(rig, FIXPIPE(AIC_F32, .space = AIC_GM, .dst_bits = 16), AIC_KIND_ILLEGAL,
                "NoQuant, which writes f32");
    must_reject(rig, FIXPIPE(AIC_F32, .space = AIC_GM, .quant = AIC_QUANT_DEQF16), AIC_KIND_ILLEGAL,
                "reads i32");
    must_reject(rig, FIXPIPE(AIC_F32, .space = AIC_GM, .quant = AIC_QUANT_QF322FP8_PRE),
                AIC_KIND_ILLEGAL, "910b1");
    must_reject(rig, FIXPIPE(AIC_F32, .space = AIC_GM, .quant = 7), AIC_KIND_ILLEGAL, "mode 7");
    must_reject(rig, FIXPIPE(AIC_F32, .space = AIC_UB), AIC_KIND_ILLEGAL, "L0C to UB");
    must_reject(rig, FIXPIPE(AIC_F32, .dst = DST, .n = 20, .m = 1, .space = AIC_GM),
                AIC_KIND_ILLEGAL, "multiple of 16");
    must_reject(
        rig, FIXPIPE(AIC_F32, .dst = RIG_GM + RIG_GM_BYTES - 32, .n = 16, .m = 1, .space = AIC_GM),
        AIC_KIND_BOUNDS, "'rig'");
    rig_free(rig);
}
END_TEST

TEST_SUITE("cube_fixpipe", results_leave_as_nd_and_nz, results_leave_as_dn,
           halves_go_to_the_two_vector_cores, every_mode_scales_rounds_and_merges,
           f16_sums_leave_the_kirin_cores, a_store_may_be_atomic, bad_fixpipes_are_refused)
