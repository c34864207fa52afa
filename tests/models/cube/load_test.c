#include "tests/models/cube/layouts.h"

#define LOAD(row, format, ...) RIG_OP(row, format, AIC_NONE, AIC_NONE, __VA_ARGS__)

START_TEST(lines_keep_their_strides_and_gaps) {
    rig *rig = rig_create("910b1", 1);
    must_run(rig, LOAD(load_2d, fractal_line, .src = 96, .dst = 1024, .start = 2, .repeat = 5,
                       .src_stride = 3, .dst_gap = 1, .buffer = AIC_L0B));
    ck_assert_int_eq(rig->footprint.cost, AIC_COST_l1_to_l0b);
    ck_assert_uint_eq(rig->footprint.work, 2560);
    must_run(rig, LOAD(load_2d_gm, fractal_line, .src = RIG_GM + 7, .start = 8, .repeat = 5,
                       .src_stride = 2, .descending = 1, .buffer = AIC_L0A));
    for (uint64_t i = 0; i < 5; i++) {
        ck_assert_mem_eq(rig_at(rig, AIC_L0B, 1024 + i * 1024),
                         rig_at(rig, AIC_L1, 96 + (2 + 3 * i) * 512), 512);
        ck_assert_mem_eq(rig_at(rig, AIC_L0A, i * 512),
                         rig_at(rig, AIC_GM, RIG_GM + 7 + (8 - 2 * i) * 512), 512);
    }
    rig_free(rig);
}
END_TEST

START_TEST(a_line_transposes_each_fractal) {
    rig *rig = rig_create("910b1", 2);
    must_run(rig, LOAD(load_2d, fractal_line, .repeat = 3, .src_stride = 2, .buffer = AIC_L0A,
                       .bits = 16, .transpose = 1));
    for (size_t r = 0; r < 48; r++)
        for (size_t c = 0; c < 16; c++)
            EXPECT_ELEMENT(element_at(rig, AIC_L0A, 0, r * 16 + c, 16),
                           element_at(rig, AIC_L1, r / 16 * 1024, c * 16 + r % 16, 16), r, c);
    rig_free(rig);
}
END_TEST

/* 128 x 128 elements, from row 16 and two fractals into a matrix of 160 rows. */
START_TEST(blocks_move_or_transpose_every_width) {
    rig *rig = rig_create("950pr", 3);
    for (unsigned bits = 4; bits <= 32; bits *= 2)
        for (uint8_t transpose = 0; transpose < 2; transpose++) {
            size_t c0 = 256 / bits, columns = bits == 32 ? 48 : 128;
            must_run(rig, LOAD(load_block, fractal_block, .src = 64, .src_stride = 10,
                               .dst_stride = transpose && bits == 32 ? 4 : 9, .m_start = 1,
                               .k_start = 2, .m_step = 8, .k_step = columns / c0, .buffer = AIC_L0B,
                               .bits = bits, .transpose = transpose));
            for (size_t r = 0; r < 128; r++)
                for (size_t c = 0; c < columns; c++) {
                    size_t to = transpose ? nz(c, r, bits == 32 ? 64 : 144, c0) : nz(r, c, 144, c0);
                    size_t from = nz(16 + r, 2 * c0 + c, 160, c0);
                    EXPECT_ELEMENT(element_at(rig, AIC_L0B, 0, to, bits),
                                   element_at(rig, AIC_L1, 64, from, bits), r, c);
                }
        }
    rig_free(rig);
}
END_TEST

START_TEST(blocks_come_from_gm) {
    rig *rig = rig_create("950pr", 4);
    must_run(rig, LOAD(load_block_gm, fractal_block, .src = RIG_GM, .dst = 32, .src_stride = -5,
                       .dst_stride = 3, .m_start = 1, .k_start = 4, .m_step = 2, .k_step = 3,
                       .buffer = AIC_L1));
    for (uint64_t k = 0; k < 3; k++)
        ck_assert_mem_eq(rig_at(rig, AIC_L1, 32 + k * 3 * 512),
                         rig_at(rig, AIC_GM, RIG_GM + ((4 - k) * 5 + 1) * 512), 1024);
    rig_free(rig);
}
END_TEST

/* A square's element, when its fractals are `apart` fractals from each other. */
static size_t in_square(size_t r, size_t c, size_t c0, size_t apart) {
    return (r / 16 + c / c0) * apart * 16 * c0 + r % 16 * c0 + c % c0;
}

START_TEST(squares_are_transposed_across_their_gaps) {
    rig *rig = rig_create("910b1", 5);
    for (unsigned bits = 4; bits <= 32; bits *= 2) {
        size_t c0 = 256 / bits, side = c0 < 16 ? 16 : c0;
        must_run(rig,
                 LOAD(load_transposed, square_line, .start = 1, .src_stride = 9, .repeat = 3,
                      .src_inner_gap = 1, .dst_inner_gap = 2, .buffer = AIC_L0B, .bits = bits));
        for (size_t i = 0; i < 3; i++)
            for (size_t r = 0; r < side; r++)
                for (size_t c = 0; c < side; c++)
                    EXPECT_ELEMENT(
                        element_at(rig, AIC_L0B, i * 512, in_square(c, r, c0, 3), bits),
                        element_at(rig, AIC_L1, (1 + 9 * i) * 512, in_square(r, c, c0, 2), bits), r,
                        c);
    }
    rig_free(rig);
}
END_TEST

START_TEST(sparse_fractals_bring_their_indices) {
    rig *rig = rig_create("910b1", 6);
    must_run(rig, LOAD(load_sparse, sparse_line, .dst = 2048, .src = 32, .indices = 8192,
                       .start = 1, .repeat = 3));
    ck_assert_mem_eq(rig_at(rig, AIC_L0B, 2048), rig_at(rig, AIC_L1, 32 + 512), 1536);
    ck_assert_mem_eq(rig_at(rig, AIC_IDX, 512), rig_at(rig, AIC_L1, 8192 + 128), 384);
    rig_free(rig);
}
END_TEST

START_TEST(tables_take_bursts) {
    static const struct {
        aic_operation row;
        aic_space buffer;
    } tables[] = {{AIC_OP_load_bias, AIC_BT},
                  {AIC_OP_load_quant, AIC_FB},
                  {AIC_OP_load_scales, AIC_MXA},
                  {AIC_OP_load_scales, AIC_MXB}};
    rig *rig = rig_create("950pr", 7);
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        aic_op op = LOAD(load_bias, table_bursts, .dst = 128, .src = 32, .blocks = 4,
                         .src_stride = 5, .dst_stride = 8, .count = 3, .buffer = tables[i].buffer);
        op.operation = tables[i].row;
        must_run(rig, op);
        for (uint64_t burst = 0; burst < 3; burst++)
            ck_assert_mem_eq(rig_at(rig, tables[i].buffer, 128 + burst * 256),
                             rig_at(rig, AIC_L1, 32 + burst * 160), 128);
    }
    rig_free(rig);
}
END_TEST

START_TEST(the_bias_is_widened) {
    rig *rig = rig_create("950pr", 8);
    for (aic_type type = AIC_F16; type <= AIC_BF16; type++) {
        must_run(rig, RIG_OP(load_bias, table_bursts, type, AIC_NONE, .blocks = 5, .count = 1,
                             .buffer = AIC_BT));
        for (size_t i = 0; i < 80; i++)
            EXPECT_ELEMENT(element_at(rig, AIC_BT, 0, i, 32),
                           aic_convert(AIC_F32, type, element_at(rig, AIC_L1, 0, i, 16),
                                       AIC_ROUND_RINT, AIC_OVERFLOW),
                           0, i);
    }
    rig_free(rig);
}
END_TEST

START_TEST(fills_use_their_buffers_units) {
    rig *rig = rig_create("910b1", 9);
    must_run(rig, LOAD(fill_l1, cube_fill, .dst = 32, .pattern = 0x12345678, .repeat = 3,
                       .length = 2, .gap = 1, .buffer = AIC_L1));
    for (size_t i = 0; i < 72; i++)
        ck_assert((element_at(rig, AIC_L1, 32, i, 32) == 0x12345678) == (i % 24 < 16));
    must_run(rig, LOAD(fill_l0, cube_fill, .pattern = 7, .repeat = 2, .length = 1, .gap = 1,
                       .buffer = AIC_L0B));
    for (size_t i = 0; i < 512; i++)
        ck_assert((element_at(rig, AIC_L0B, 0, i, 32) == 7) == (i % 256 < 128));
    rig_free(rig);
}
END_TEST

START_TEST(bad_loads_are_refused) {
    rig *rig = rig_create("950pr", 10);
    must_reject(rig, LOAD(load_2d, fractal_line, .repeat = 1, .buffer = AIC_UB), AIC_KIND_ILLEGAL,
                "L0A or L0B");
    must_reject(rig, LOAD(load_2d, fractal_line, .dst = 32, .repeat = 1, .buffer = AIC_L0A),
                AIC_KIND_ALIGNMENT, "512");
    must_reject(rig, LOAD(load_2d, fractal_line, .start = 32768, .repeat = 1, .buffer = AIC_L0A),
                AIC_KIND_BOUNDS, "outside L1");
    must_reject(rig,
                LOAD(load_2d, fractal_line, .src_stride = 1, .repeat = 2, .descending = 1,
                     .buffer = AIC_L0A),
                AIC_KIND_BOUNDS, "-512");
    must_reject(rig, LOAD(load_2d, fractal_line, .buffer = AIC_L0A, .bits = 8, .transpose = 1),
                AIC_KIND_ILLEGAL, "only 16-bit");
    must_reject(rig, LOAD(load_2d_gm, fractal_line, .src = RIG_GM, .buffer = AIC_L0A),
                AIC_KIND_ILLEGAL, "950pr");
    must_reject(rig,
                LOAD(load_block, fractal_block, .m_step = 3, .k_step = 1, .buffer = AIC_L0A,
                     .bits = 8, .transpose = 1),
                AIC_KIND_ILLEGAL, "multiples of 2 and 1");
    must_reject(rig, LOAD(load_transposed, square_line, .buffer = AIC_L0B), AIC_KIND_ILLEGAL,
                "0 bits");
    rig_free(rig);
}
END_TEST

TEST_SUITE("cube_load", lines_keep_their_strides_and_gaps, a_line_transposes_each_fractal,
           blocks_move_or_transpose_every_width, blocks_come_from_gm,
           squares_are_transposed_across_their_gaps, sparse_fractals_bring_their_indices,
           tables_take_bursts, the_bias_is_widened, fills_use_their_buffers_units,
           bad_loads_are_refused)
