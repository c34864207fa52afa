#include "tests/models/cube/layouts.h"

#define SRC 64
#define PADDING UINT64_C(0x55555555)

typedef struct {
    aic_convolution_window window;
    int width, height, left, right, top, bottom;
    size_t boundary;
} scene;

static size_t out_width(const scene *s) {
    int reach = (s->window.filter_w - 1) * s->window.dilation_w + 1;
    return (s->left + s->width + s->right - reach) / s->window.stride_w + 1;
}

static size_t out_height(const scene *s) {
    int reach = (s->window.filter_h - 1) * s->window.dilation_h + 1;
    return (s->top + s->height + s->bottom - reach) / s->window.stride_h + 1;
}

static void expect_stated_read(rig *rig, size_t byte) {
    aic_range one = aic_run(byte, 1);
    for (uint32_t i = 0; i < rig->footprint.count; i++)
        if (rig->footprint.accesses[i].space == AIC_L1 &&
            aic_ranges_overlap(&rig->footprint.accesses[i].range, &one, NULL))
            return;
    ck_abort_msg("L1 byte %zu is read outside the footprint", byte);
}

static uint64_t image_to_column(rig *rig, const scene *s, size_t row, size_t column) {
    const aic_convolution_window *w = &s->window;
    size_t c0 = 256 / w->bits, taps = (size_t)w->filter_w * w->filter_h;
    size_t plane = column / (taps * c0);
    size_t depth = plane < w->channels / c0 ? c0 : w->channels % c0;
    size_t tap = column % (taps * c0) / depth;
    int y = (int)(row / out_width(s) * w->stride_h + tap / w->filter_w * w->dilation_h) - s->top;
    int x = (int)(row % out_width(s) * w->stride_w + tap % w->filter_w * w->dilation_w) - s->left;
    if (y < 0 || y >= s->height || x < 0 || x >= s->width)
        return PADDING >> (32 - w->bits);
    size_t index = SRC * 8 / w->bits + plane * s->height * s->width * c0 +
                   (y * s->width + x) * depth + column % depth;
    if (s->boundary)
        index %= s->boundary * 8 / w->bits;
    expect_stated_read(rig, index * w->bits / 8);
    return element_at(rig, AIC_L1, 0, index, w->bits);
}

static void run_scene(rig *rig, const scene *s) {
    rig->sprs[s->window.second_map ? AIC_SPR_FMATRIX_B : AIC_SPR_FMATRIX] =
        (uint64_t)s->width | (uint64_t)s->height << 16 | (uint64_t)s->left << 32 |
        (uint64_t)s->right << 40 | (uint64_t)s->top << 48 | (uint64_t)s->bottom << 56;
    rig->sprs[AIC_SPR_PADDING] = PADDING;
    rig->sprs[AIC_SPR_L1_3D_SIZE] = s->boundary;
    must_run(rig, (aic_op){.operation = AIC_OP_load_3d, .operands.convolution_window = s->window});
}

static size_t place_of(const rig *rig, const aic_convolution_window *w, size_t r, size_t c) {
    size_t c0 = 256 / w->bits;
    bool is_zz = w->buffer == AIC_L0A && !aic_chip_has(&rig->chip, AIC_FEATURE_nz_l0a);
    if (w->transpose || w->buffer == AIC_L0B)
        return is_zz ? zz(c, r, up(w->m, 16), c0) : nz(c, r, up(w->k, c0), c0);
    return is_zz ? zz(r, c, w->k, c0) : nz(r, c, w->m, c0);
}

/* A matrix seen as a map under a 1 x 1 filter, which has a quicker way through the effect. */
static void make_plain(scene *s) {
    aic_convolution_window *w = &s->window;
    s->left = s->right = s->top = s->bottom = 0;
    w->filter_w = w->filter_h = w->stride_w = w->stride_h = 1;
}

static scene random_scene(uint64_t *seed, bool transposes_bytes) {
    scene s = {.width = test_between(seed, 5, 11),
               .height = test_between(seed, 5, 11),
               .left = test_between(seed, 0, 3),
               .right = test_between(seed, 0, 3),
               .top = test_between(seed, 0, 3),
               .bottom = test_between(seed, 0, 3),
               .boundary = test_random(seed) % 4 ? 0 : 1024};
    aic_convolution_window *w = &s.window;
    *w = (aic_convolution_window){.dst = 512,
                                  .src = SRC,
                                  .filter_w = test_between(seed, 1, 3),
                                  .filter_h = test_between(seed, 1, 3),
                                  .stride_w = test_between(seed, 1, 2),
                                  .stride_h = test_between(seed, 1, 2),
                                  .dilation_w = test_between(seed, 1, 2),
                                  .dilation_h = test_between(seed, 1, 2),
                                  .bits = 4 << test_between(seed, 0, 3),
                                  .second_map = test_random(seed) % 2};
    if (test_random(seed) % 3 == 0)
        make_plain(&s);
    bool may_transpose = w->bits >= (transposes_bytes ? 8 : 16);
    w->buffer = may_transpose && test_random(seed) % 3 == 0 ? AIC_L0B : AIC_L0A;
    w->transpose = may_transpose && test_random(seed) % 2;
    size_t c0 = 256 / w->bits;
    w->channels = test_between(seed, 1, 2) * c0 +
                  (test_random(seed) % 2 ? 0 : c0 >> test_between(seed, 1, 2));
    size_t rows = out_width(&s) * out_height(&s);
    size_t columns = (size_t)w->channels * w->filter_w * w->filter_h;
    w->m_start = test_between(seed, 0, rows / 2);
    w->k_start = test_between(seed, 0, columns / 2) / c0 * c0;
    w->m = test_between(seed, 1, rows - w->m_start < 64 ? rows - w->m_start : 64);
    w->k = test_between(seed, 1, columns - w->k_start);
    return s;
}

static void check_random_windows(const char *chip, uint64_t seed) {
    rig *rig = rig_create(chip, seed);
    for (int round = 0; round < 250; round++) {
        scene s = random_scene(&seed, aic_chip_has(&rig->chip, AIC_FEATURE_nz_l0a));
        const aic_convolution_window *w = &s.window;
        run_scene(rig, &s);
        for (size_t r = 0; r < w->m; r++)
            for (size_t c = 0; c < w->k; c++)
                EXPECT_ELEMENT(element_at(rig, w->buffer, w->dst, place_of(rig, w, r, c), w->bits),
                               image_to_column(rig, &s, w->m_start + r, w->k_start + c), r, c);
    }
    rig_free(rig);
}

START_TEST(random_windows_match_image_to_column) {
    check_random_windows("910b1", 11);
    check_random_windows("950pr", 12);
}
END_TEST

static const scene plain = {{.src = SRC,
                             .k = 16,
                             .m = 16,
                             .channels = 96,
                             .filter_w = 1,
                             .filter_h = 1,
                             .stride_w = 1,
                             .stride_h = 1,
                             .buffer = AIC_L0A,
                             .bits = 16},
                            .width = 96,
                            .height = 1};

/* Three repeats that each skip a fractal, into a matrix with a pitch of four fractals. */
START_TEST(repeats_extend_the_matrix) {
    rig *rig = rig_create("950pr", 13);
    for (uint64_t along_k = 0; along_k < 2; along_k++) {
        rig->sprs[AIC_SPR_L3D_RPT] = 2 | 3 << 16 | along_k << 24 | UINT64_C(4) << 32;
        run_scene(rig, &plain);
        for (size_t r = 0; r < (along_k ? 16 : 48); r++)
            for (size_t c = 0; c < (along_k ? 48 : 16); c++)
                EXPECT_ELEMENT(element_at(rig, AIC_L0A, 0, nz(r, c, 64, 16), 16),
                               image_to_column(rig, &plain, r + r / 16 * 16, c + c / 16 * 16), r,
                               c);
    }
    rig_free(rig);
}
END_TEST

START_TEST(bad_windows_are_refused) {
    rig *rig = rig_create("910b1", 14);
    run_scene(rig, &plain);
    aic_op good = {.operation = AIC_OP_load_3d, .operands.convolution_window = plain.window};
    aic_op op = good;
    op.operands.convolution_window.stride_w = 0;
    must_reject(rig, op, AIC_KIND_ILLEGAL, "at least 1");
    op = good;
    op.operands.convolution_window.filter_h = op.operands.convolution_window.dilation_h = 2;
    must_reject(rig, op, AIC_KIND_ILLEGAL, "larger than");
    op = good;
    op.operands.convolution_window.channels = 19;
    must_reject(rig, op, AIC_KIND_ILLEGAL, "19 channels");
    op = good;
    op.operands.convolution_window.src = 524288 - 32;
    must_reject(rig, op, AIC_KIND_BOUNDS, "through src");
    rig_free(rig);
}
END_TEST

TEST_SUITE("cube_convolution", random_windows_match_image_to_column, repeats_extend_the_matrix,
           bad_windows_are_refused)
