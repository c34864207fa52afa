#include "tests/models/dma/reference.h"

#define TRIALS 64
#define DIMENSIONS 5

static aic_nz_copy random_matrices(uint64_t *seed, unsigned element, bool is_dn, bool is_small) {
    aic_nz_copy copy = {.src = RIG_GM + test_between(seed, 0, 9), .dst = 96, .small_c0 = is_small};
    copy.rows = test_between(seed, 1, 37);
    copy.columns = test_between(seed, 1, is_small ? 4 : 150 / element);
    copy.matrices = test_between(seed, 1, 3);
    copy.src_stride = ((is_dn ? copy.rows : copy.columns) + test_between(seed, 0, 3)) * element;
    copy.src_matrix_stride = test_between(seed, 0, 9000);
    copy.dst_row_stride = test_between(seed, 1, 2);
    copy.dst_column_stride = copy.rows * copy.dst_row_stride + test_between(seed, 0, 3);
    copy.dst_matrix_stride = copy.dst_column_stride * 32U * 5;
    return copy;
}

static void expect_matrix(uint8_t *dst, const uint8_t *src, const aic_nz_copy *copy, size_t element,
                          bool is_dn) {
    size_t c0 = copy->small_c0 ? 4 : 32 / element;
    size_t row_pitch = copy->small_c0 ? 4 * element : copy->dst_row_stride * 32U;
    for (size_t r = 0; r < copy->rows; r++) {
        for (size_t c = 0; c < copy->columns || c % c0; c++) {
            uint8_t *to =
                dst + c / c0 * copy->dst_column_stride * 32 + r * row_pitch + c % c0 * element;
            size_t from =
                is_dn ? c * copy->src_stride + r * element : r * copy->src_stride + c * element;
            if (c < copy->columns)
                memcpy(to, src + from, element);
            else
                memset(to, 0, element);
        }
    }
}

START_TEST(matrices_become_nz) {
    uint64_t seed = 1;
    rig *rig = rig_create("950pr", 1);
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        unsigned element = 1U << trial % 4;
        bool is_dn = trial / 4 % 2;
        aic_nz_copy copy = random_matrices(&seed, element, is_dn, trial / 8 % 4 == 0);
        reference *wanted = reference_start(rig, AIC_L1);
        for (uint64_t i = 0; i < copy.matrices; i++)
            expect_matrix(wanted->expected + copy.dst + i * copy.dst_matrix_stride,
                          rig_at(rig, AIC_GM, copy.src + i * copy.src_matrix_stride), &copy,
                          element, is_dn);
        reference_check(wanted,
                        (aic_op){.operation = is_dn ? AIC_OP_copy_dn_to_nz : AIC_OP_copy_nd_to_nz,
                                 .type = type_of_width(element),
                                 .operands.nz_copy = copy});
    }
    rig_free(rig);
}
END_TEST

typedef struct {
    int64_t size, left, right, src_stride, dst_stride;
} dimension;

/* Fills the registers too, and returns the padded elements. */
static int64_t random_dimensions(uint64_t *seed, rig *rig, dimension all[DIMENSIONS]) {
    int64_t elements = 1;
    int64_t reach = 1;
    rig->sprs[AIC_SPR_NDDMA_PADS] = 0;
    for (int i = 0; i < DIMENSIONS; i++) {
        dimension *next = &all[i];
        next->size = test_between(seed, 1, 3);
        next->left = test_between(seed, 0, 3) / 3;
        next->right = test_between(seed, 0, 3) / 3;
        next->src_stride = test_between(seed, 0, 40);
        next->dst_stride = reach + test_between(seed, 0, 1);
        elements *= next->left + next->size + next->right;
        reach = next->dst_stride * (next->left + next->size + next->right);
        rig->sprs[AIC_SPR_NDDMA_STRIDE0 + i] = next->src_stride | next->dst_stride
                                                                      << AIC_LOCAL_STRIDE_SHIFT;
        if (i > 0)
            rig->sprs[AIC_SPR_NDDMA_PADS] |= (next->left | next->right << 8) << (16 * (i - 1));
    }
    return elements;
}

static void expect_element(reference *wanted, const dimension all[DIMENSIONS], int64_t number,
                           size_t element, bool is_constant) {
    int64_t src = 0;
    int64_t dst = 0;
    bool is_padding = false;
    for (const dimension *at = all; at < all + DIMENSIONS; at++) {
        int64_t index = number % (at->left + at->size + at->right);
        number /= at->left + at->size + at->right;
        dst += index * at->dst_stride;
        index -= at->left;
        is_padding |= index < 0 || index >= at->size;
        src += (index < 0 ? 0 : index >= at->size ? at->size - 1 : index) * at->src_stride;
    }
    memcpy(wanted->expected + dst * element,
           is_padding && is_constant ? (uint8_t *)&wanted->rig->sprs[AIC_SPR_NDDMA_PAD_VAL]
                                     : bytes_of(wanted->rig, AIC_GM) + src * element,
           element);
}

START_TEST(five_dimensions_are_strided_and_padded) {
    uint64_t seed = 2;
    rig *rig = rig_create("950pr", 2);
    for (int trial = 0; trial < TRIALS; trial++) {
        unsigned element = 1U << trial % 4;
        bool is_constant = trial / 4 % 2;
        dimension all[DIMENSIONS];
        int64_t elements = random_dimensions(&seed, rig, all);
        rig->sprs[AIC_SPR_NDDMA_PAD_VAL] = test_random(&seed);
        reference *wanted = reference_start(rig, AIC_UB);
        for (int64_t number = 0; number < elements; number++)
            expect_element(wanted, all, number, element, is_constant);
        reference_check(wanted,
                        RIG_OP(copy_ndim, ndim_copy, type_of_width(element), AIC_NONE, RIG_GM, 0,
                               all[0].size, all[1].size, all[2].size, all[3].size, all[4].size,
                               all[0].left, all[0].right, is_constant, AIC_L2_NORMAL));
    }
    must_reject(rig,
                RIG_OP(copy_ndim, ndim_copy, AIC_U8, AIC_NONE, .src = RIG_GM, .size0 = 999999,
                       .size1 = 999999, .size2 = 999999, .size3 = 999999, .size4 = 999999),
                AIC_KIND_BOUNDS, "more than UB holds");
    rig_free(rig);
}
END_TEST

TEST_SUITE("dma_layout", matrices_become_nz, five_dimensions_are_strided_and_padded)
