#include "tests/models/dma/reference.h"

#define TRIALS 24

static const struct {
    aic_operation operation;
    aic_space from, to;
    const char *chip;
} routes[] = {{AIC_OP_copy_gm_to_ub, AIC_GM, AIC_UB, "910b1"},
              {AIC_OP_copy_ub_to_gm, AIC_UB, AIC_GM, "910b1"},
              {AIC_OP_copy_ub_to_ub, AIC_UB, AIC_UB, "910b1"},
              {AIC_OP_copy_gm_to_l1, AIC_GM, AIC_L1, "910b1"},
              {AIC_OP_copy_l1_to_gm, AIC_L1, AIC_GM, "910b1"},
              {AIC_OP_copy_ub_to_l1, AIC_UB, AIC_L1, "950pr"},
              {AIC_OP_copy_l1_to_ub, AIC_L1, AIC_UB, "950pr"}};

static uint64_t random_start(uint64_t *seed, aic_space space) {
    return test_between(seed, 0, 63) * (space == AIC_GM ? 1 : 32);
}

static void check_block_copy(rig *rig, size_t route, uint64_t *seed) {
    aic_space from = routes[route].from;
    aic_space to = routes[route].to;
    uint64_t src = random_start(seed, from);
    uint64_t dst = random_start(seed, to) + 8192;
    aic_op op = {.operation = routes[route].operation};
    aic_block_copy *copy = &op.operands.block_copy;
    *copy = (aic_block_copy){.src = address_in(from, src), .dst = address_in(to, dst)};
    copy->count = test_between(seed, 0, 9);
    copy->blocks = test_between(seed, 0, 5);
    copy->src_gap = test_between(seed, 0, 2);
    copy->dst_gap = test_between(seed, 0, 2);
    reference *wanted = reference_start(rig, to);
    for (unsigned burst = 0; burst < copy->count; burst++) {
        for (unsigned i = 0; i < copy->blocks * 32U; i++)
            wanted->expected[dst++] = bytes_of(rig, from)[src++];
        src += copy->src_gap * 32ULL;
        dst += copy->dst_gap * 32ULL;
    }
    reference_check(wanted, op);
}

START_TEST(blocks_move_along_every_route) {
    uint64_t seed = 1;
    for (size_t route = 0; route < sizeof routes / sizeof *routes; route++) {
        rig *rig = rig_create(routes[route].chip, route);
        for (int trial = 0; trial < TRIALS; trial++)
            check_block_copy(rig, route, &seed);
        rig_free(rig);
    }
}
END_TEST

static aic_byte_copy random_padded_copy(uint64_t *seed, unsigned element) {
    aic_byte_copy copy = {.gm = RIG_GM + test_between(seed, 0, 99), .local = 64};
    copy.bytes = test_between(seed, 1, 40) * element;
    copy.count = test_between(seed, 1, 5);
    copy.gm_stride = test_between(seed, 0, 400);
    copy.constant_pad = test_between(seed, 0, 3) == 0;
    if (test_between(seed, 0, 1)) {
        copy.left = test_between(seed, 0, 32 / element) * element;
        copy.right = test_between(seed, 0, 32 / element) * element;
    }
    copy.local_stride =
        ((copy.left + copy.bytes + copy.right) / 32 + test_between(seed, 1, 2)) * 32;
    return copy;
}

static void expect_padded(reference *wanted, const aic_byte_copy *copy, unsigned element) {
    bool is_constant = copy->constant_pad || copy->left || copy->right;
    for (uint64_t burst = 0; burst < copy->count; burst++) {
        const uint8_t *src = rig_at(wanted->rig, AIC_GM, copy->gm + burst * copy->gm_stride);
        const void *filler = is_constant ? (void *)&wanted->rig->sprs[AIC_SPR_MOV_PAD_VAL] : src;
        uint8_t *dst = wanted->expected + copy->local + burst * copy->local_stride;
        for (unsigned at = 0; at < copy->left + copy->bytes + copy->right || at % 32; at += element)
            memcpy(dst + at, filler, element);
        memcpy(dst + copy->left, src, copy->bytes);
    }
}

START_TEST(loads_of_any_length_are_padded) {
    uint64_t seed = 2;
    rig *rig = rig_create("950pr", 2);
    for (int trial = 0; trial < 4 * TRIALS; trial++) {
        unsigned element = 1U << trial % 4;
        bool is_l1 = trial / 4 % 2;
        rig->sprs[AIC_SPR_MOV_PAD_VAL] = test_random(&seed);
        aic_op op = {.operation = is_l1 ? AIC_OP_copy_gm_to_l1_bytes : AIC_OP_copy_gm_to_ub_bytes,
                     .type = type_of_width(element),
                     .operands.byte_copy = random_padded_copy(&seed, element)};
        reference *wanted = reference_start(rig, is_l1 ? AIC_L1 : AIC_UB);
        expect_padded(wanted, &op.operands.byte_copy, element);
        reference_check(wanted, op);
    }
    rig_free(rig);
}
END_TEST

static void set_loops(rig *rig, aic_spr counts) {
    rig->sprs[counts] = 2 | UINT64_C(1) << 32; /* three inner passes and two outer */
    rig->sprs[counts + 1] = 101 | UINT64_C(128) << AIC_LOCAL_STRIDE_SHIFT;
    rig->sprs[counts + 2] = 1000 | UINT64_C(512) << AIC_LOCAL_STRIDE_SHIFT;
}

START_TEST(loops_repeat_packed_loads_and_fill_only_their_ends) {
    rig *rig = rig_create("950pr", 3);
    set_loops(rig, AIC_SPR_IN_LOOPS);
    rig->sprs[AIC_SPR_MOV_PAD_VAL] = 0xee;
    reference *wanted = reference_start(rig, AIC_UB);
    for (size_t pass = 0; pass < 6; pass++) {
        uint8_t *dst = wanted->expected + pass % 3 * 128 + pass / 3 * 512;
        const uint8_t *src = bytes_of(rig, AIC_GM) + pass % 3 * 101 + pass / 3 * 1000;
        memcpy(dst, src, 40);
        memcpy(dst + 40, src + 45, 40);
        memset(dst + 80, 0xee, 16);
    }
    reference_check(wanted, RIG_OP(copy_gm_to_ub_bytes, byte_copy, AIC_U8, AIC_NONE, .gm = RIG_GM,
                                   .gm_stride = 45, .local_stride = 40, .bytes = 40, .count = 2,
                                   .constant_pad = 1));
    rig_free(rig);
}
END_TEST

START_TEST(looped_stores_write_exactly_their_bytes) {
    rig *rig = rig_create("950pr", 4);
    set_loops(rig, AIC_SPR_OUT_LOOPS);
    reference *wanted = reference_start(rig, AIC_GM);
    for (size_t pass = 0; pass < 6; pass++)
        for (size_t burst = 0; burst < 2; burst++)
            memcpy(wanted->expected + 3 + burst * 50 + pass % 3 * 101 + pass / 3 * 1000,
                   bytes_of(rig, AIC_UB) + 32 + burst * 64 + pass % 3 * 128 + pass / 3 * 512, 47);
    reference_check(wanted, RIG_OP(copy_ub_to_gm_bytes, byte_copy, AIC_NONE, AIC_NONE,
                                   .gm = RIG_GM + 3, .gm_stride = 50, .local = 32,
                                   .local_stride = 64, .bytes = 47, .count = 2));
    rig_free(rig);
}
END_TEST

START_TEST(channels_are_widened_and_stripped) {
    rig *rig = rig_create("910b1", 5);
    const uint8_t *gm = bytes_of(rig, AIC_GM);
    rig->sprs[AIC_SPR_PADDING] = 0xbbaa;
    for (unsigned mode = 1; mode <= 8; mode++) {
        reference *wanted = reference_start(rig, AIC_L1);
        size_t group = mode <= 5 ? 1U << (mode - 1) : 4U << (mode - 6);
        for (size_t burst = 0; burst < 3; burst++) {
            for (size_t i = 0; mode <= 5 && i < 32; i++)
                wanted->expected[burst * 96 + i] = i < group           ? gm[burst * group + i]
                                                   : mode > 1 && i % 2 ? 0xbb
                                                                       : 0xaa;
            for (size_t block = 0; mode > 5 && block < 2; block++)
                memcpy(wanted->expected + (burst * 2 + block) * group, gm + burst * 96 + block * 32,
                       group);
        }
        reference_check(wanted,
                        RIG_OP(copy_channels, channel_copy, AIC_NONE, AIC_NONE, .src = RIG_GM,
                               .stride = 3, .count = 3, .blocks = 2, .mode = mode));
    }
    rig_free(rig);
}
END_TEST

#define LOAD_BLOCKS(...) RIG_OP(copy_gm_to_ub, block_copy, AIC_NONE, AIC_NONE, __VA_ARGS__)

START_TEST(bad_copies_are_refused) {
    rig *rig = rig_create("910b1", 6);
    must_reject(rig, LOAD_BLOCKS(.src = RIG_GM, .dst = 16, .count = 1, .blocks = 1),
                AIC_KIND_ALIGNMENT, "dst at UB address 16");
    must_reject(rig,
                LOAD_BLOCKS(.src = RIG_GM + RIG_GM_BYTES + AIC_GM_READ_MARGIN - 31, .count = 1,
                            .blocks = 1),
                AIC_KIND_BOUNDS, "reads");
    must_reject(rig, LOAD_BLOCKS(.src = RIG_GM, .count = 2, .blocks = 1, .dst_gap = 9000),
                AIC_KIND_BOUNDS, "writes UB");
    must_reject(rig,
                RIG_OP(copy_ub_to_gm_bytes, byte_copy, AIC_NONE, AIC_NONE, .gm = RIG_GM,
                       .local_stride = 40, .bytes = 8, .count = 2),
                AIC_KIND_ALIGNMENT, "by 40 bytes");
    ck_assert(rig_run(rig, LOAD_BLOCKS(.src = UINT64_MAX, .count = 1, .blocks = 0)));
    set_loops(rig, AIC_SPR_IN_LOOPS);
    must_reject(rig, LOAD_BLOCKS(.src = RIG_GM, .count = 1, .blocks = 1), AIC_KIND_ILLEGAL,
                "loop mode");
    rig_free(rig);
}
END_TEST

TEST_SUITE("copy", blocks_move_along_every_route, loads_of_any_length_are_padded,
           loops_repeat_packed_loads_and_fill_only_their_ends,
           looped_stores_write_exactly_their_bytes, channels_are_widened_and_stripped,
           bad_copies_are_refused)
