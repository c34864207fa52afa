/* A list of effects must leave the same bytes with aliases as when each is applied by itself. */
#include "models/cube/aliases.h"
#include "tests/models/cube/layouts.h"

#include <stdlib.h>

#define LISTS 40
#define LIST_LENGTH 120
/* Few places, so that the effects of a list keep meeting. */
#define PLACES 24

static const char *const chips[] = {"910b1", "950pr"};
static const char *const hosts[] = {"baseline", "avx2", "avx512"};

static uint32_t below(uint64_t *seed, uint32_t limit) {
    return test_random(seed) % limit;
}

static uint32_t fractal(uint64_t *seed) {
    return below(seed, PLACES) * AIC_FRACTAL_BYTES;
}

/* Mostly on a fractal. */
static uint32_t in_l1(uint64_t *seed) {
    return fractal(seed) + (below(seed, 8) ? 0 : AIC_BLOCK_BYTES * below(seed, 16));
}

static aic_op tile_from_gm(uint64_t *seed) {
    uint32_t rows = 16 * (1 + below(seed, 3));
    bool is_ragged = !below(seed, 8);
    return RIG_OP(copy_nd_to_nz, nz_copy, AIC_U8, AIC_NONE, .src = RIG_GM + below(seed, 8192),
                  .src_stride = 32 << below(seed, 4), .dst = in_l1(seed),
                  .columns = 32 * (1 + below(seed, 8)) - is_ragged, .rows = rows - is_ragged,
                  .matrices = 1, .dst_column_stride = rows, .dst_row_stride = 1);
}

static aic_op load(uint64_t *seed) {
    uint8_t buffer = below(seed, 2) ? AIC_L0A : AIC_L0B, bits = 8 << below(seed, 3);
    uint32_t src = in_l1(seed), dst = fractal(seed), count = 1 + below(seed, 6);
    bool transposes = below(seed, 2);
    switch (below(seed, 4)) {
    case 0:
        return RIG_OP(load_2d, fractal_line, AIC_NONE, AIC_NONE, .src = src, .dst = dst,
                      .src_stride = below(seed, 3), .repeat = 2 * count, .buffer = buffer,
                      .bits = 16, .transpose = transposes);
    case 1:
        return RIG_OP(load_transposed, square_line, AIC_NONE, AIC_NONE, .src = src, .dst = dst,
                      .src_stride = 2, .dst_gap = 1, .repeat = count, .buffer = buffer,
                      .bits = bits);
    case 2:
        return RIG_OP(load_block, fractal_block, AIC_NONE, AIC_NONE, .src = src, .dst = dst,
                      .src_stride = 3, .dst_stride = 4, .m_step = 2, .k_step = 4, .buffer = buffer,
                      .bits = bits, .transpose = transposes);
    default:
        return RIG_OP(load_3d, convolution_window, AIC_NONE, AIC_NONE, .src = src, .dst = dst,
                      .k = 32, .m = 8 * (1 + below(seed, 4)), .channels = 32, .filter_w = 1,
                      .filter_h = 1, .stride_w = 1, .stride_h = 1, .dilation_w = 1, .dilation_h = 1,
                      .buffer = buffer, .bits = bits, .transpose = transposes);
    }
}

static aic_op product(uint64_t *seed) {
    aic_type type = (aic_type[]){AIC_F16, AIC_BF16, AIC_F32, AIC_I8}[below(seed, 4)];
    return RIG_OP(mmad, mmad, type, type, .c = 8 * fractal(seed), .a = fractal(seed),
                  .b = fractal(seed), .m = below(seed, 8) ? 1 + below(seed, 40) : 1,
                  .k = 1 + below(seed, 48), .n = 8 * (1 + below(seed, 6)),
                  .c_type = type == AIC_I8 ? AIC_I32 : AIC_F32, .start = AIC_FROM_ZERO);
}

/* It changes what aliases may stand for. */
static aic_op disturbance(uint64_t *seed) {
    uint8_t buffer = (uint8_t[]){AIC_L1, AIC_L0A, AIC_L0B, AIC_GM}[below(seed, 4)];
    if (buffer == AIC_GM)
        return RIG_OP(fixpipe, fixpipe, AIC_I32, AIC_NONE,
                      .dst = RIG_GM + 4 * (uint64_t)below(seed, 4096), .dst_stride = 32,
                      .src_stride = 16, .n = 16, .m = 16, .space = AIC_GM, .dst_bits = 32);
    aic_op op = RIG_OP(fill_l1, cube_fill, AIC_NONE, AIC_NONE, .dst = fractal(seed),
                       .pattern = test_random(seed), .repeat = 1, .length = 1, .buffer = buffer);
    op.operation = buffer == AIC_L1 ? AIC_OP_fill_l1 : AIC_OP_fill_l0;
    return op;
}

/* One that the chip has. */
static aic_op any_effect(rig *rig, uint64_t *seed) {
    static aic_op (*const kinds[])(uint64_t *) = {tile_from_gm, tile_from_gm, load,    load,
                                                  load,         product,      product, disturbance};
    aic_op op = kinds[below(seed, sizeof kinds / sizeof *kinds)](seed);
    size_t bank = aic_table[op.operation].format->bank;
    memcpy(op.bank, &rig->sprs[bank * AIC_BANK_SLOTS], sizeof op.bank);
    op.ctrl = rig->sprs[AIC_SPR_CTRL] | (below(seed, 4) ? 0 : AIC_CTRL_HF32);
    return aic_footprint_of(&op, &rig->memory, &rig->footprint) ? op : any_effect(rig, seed);
}

static void assert_same_bytes(rig *a, rig *b) {
    ck_assert(!memcmp(rig_at(a, AIC_GM, RIG_GM), rig_at(b, AIC_GM, RIG_GM), RIG_GM_BYTES));
    for (aic_space space = 0; space < AIC_BUFFER_COUNT; space++)
        ck_assert_msg(!a->memory.buffers[space] || !memcmp(rig_at(a, space, 0), rig_at(b, space, 0),
                                                           a->chip.buffer_bytes[space]),
                      "%s differs", aic_space_names[space]);
}

static void run_lists(const char *chip, const aic_host *host) {
    rig *direct = rig_create(chip, 7), *aliased = rig_create(chip, 7);
    aic_aliases *aliases = calloc(1, sizeof *aliases);
    uint64_t seed = 1, postponed[AIC_PIPE_COUNT] = {0};
    direct->sprs[AIC_SPR_FMATRIX] = 1 << 16 | 32;
    for (int list = 0; list < LISTS; list++) {
        for (uint64_t left = LIST_LENGTH; left-- > 0;) {
            aic_op op = any_effect(direct, &seed);
            host->effects[op.operation](&op, &direct->memory);
            aliases->needs_l1 &= list % 2; /* or it would soon give up on GM */
            if (host->aliases->postpone(aliases, &op, &aliased->memory, left << 16))
                postponed[aic_table[op.operation].pipe]++;
            else
                host->effects[op.operation](&op, &aliased->memory);
        }
        host->aliases->resolve(aliases);
        assert_same_bytes(direct, aliased);
    }
    ck_assert_uint_gt(postponed[AIC_PIPE_MTE1], (uint64_t)LISTS * 10);
    ck_assert_uint_gt(postponed[AIC_PIPE_MTE2], (uint64_t)LISTS * 10);
    aic_footprint_release(&aliases->footprint);
    free(aliases);
    rig_free(direct);
    rig_free(aliased);
}

START_TEST(aliases_change_no_byte) {
    for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++)
        for (size_t k = 0; aic_choose_host(hosts[i]) && k < sizeof chips / sizeof *chips; k++)
            run_lists(chips[k], aic_choose_host(hosts[i]));
}
END_TEST

TEST_SUITE("cube_aliases", aliases_change_no_byte)
