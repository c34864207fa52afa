/* The rows that only move bits, at every width. */
#include "tests/models/vector/reference.h"

#include <string.h>

#define TRIALS 24
#define DST (2 * REGION_BYTES)
#define CONTROL (3 * REGION_BYTES)

typedef struct {
    rig *rig;
    uint64_t seed;
    aic_type type;
    unsigned bits;
    uint8_t expected[TESTED_BYTES];
} trial;

static uint64_t draw(trial *test, uint64_t least, uint64_t most) {
    return test_between(&test->seed, least, most);
}

/* Positions are in bits. */
static void expect_move(trial *test, uint64_t to, uint64_t from) {
    write_bits(test->expected, to, test->bits, read_bits(ub_of(test->rig), from, test->bits));
}

static void check(trial *test, aic_op op) {
    must_run(test->rig, op);
    assert_ub(test->rig, test->expected, op);
}

/* The first `widths` of 16, 32, 8 and 64 bits. */
static void run_trials(void (*one)(trial *, int), int widths) {
    static const aic_type types[] = {AIC_U16, AIC_U32, AIC_U8, AIC_U64};
    static trial test;
    test.rig = small_rig("950pr", 1);
    for (int i = 0; i < TRIALS * widths; i++) {
        test.type = types[i % widths];
        test.bits = aic_type_bits(test.type);
        memcpy(test.expected, ub_of(test.rig), TESTED_BYTES);
        one(&test, i / widths);
    }
    rig_free(test.rig);
}

static void select_from(trial *test, aic_select_mode mode, bool by_register) {
    lane_choice choice = choose_lanes(test->rig, test->bits, &test->seed);
    operand a = choose_operand(0, 8, false, &test->seed);
    operand b = choose_operand(1, 8, false, &test->seed);
    operand dst = choose_operand(2, 8, true, &test->seed);
    uint64_t value = read_bits(test->expected, 8 * CONTROL, 64);
    for (unsigned repeat = 0; repeat < choice.repeats; repeat++)
        for (unsigned lane = 0; lane < choice.lanes; lane++) {
            bool takes_a =
                read_bits(test->expected + CONTROL, (mode ? repeat * choice.lanes : 0) + lane, 1);
            uint64_t from = takes_a || mode != AIC_SELECT_VALUE
                                ? lane_at(takes_a ? a : b, test->bits, repeat, lane)
                                : 8 * CONTROL;
            if (is_enabled(&choice, repeat, lane))
                expect_move(test, lane_at(dst, test->bits, repeat, lane), from);
        }
    aic_op op = RIG_OP(vsel, vector_select, test->type, AIC_NONE, value, dst.start, a.start,
                       b.start, CONTROL, choice.repeats, mode, 0, dst.block_stride, a.block_stride,
                       b.block_stride, dst.repeat_stride, a.repeat_stride, b.repeat_stride);
    if (by_register) {
        must_run(test->rig, RIG_OP(load_cmpmask, compare_mask, AIC_NONE, AIC_NONE, CONTROL));
        if (mode == AIC_SELECT_TENSOR)
            *aic_result(&test->rig->memory, AIC_SPR_CMPMASK0) = CONTROL;
        op.operation = AIC_OP_vsel_cmpmask;
        op.operands.vector_select.value = 0;
        op.operands.vector_select.bits = mode == AIC_SELECT_VALUE ? CONTROL : 0;
    }
    check(test, op);
}

static void select_trial(trial *test, int i) {
    select_from(test, i % 3, i % 2 && (test->bits == 16 || test->bits == 32));
}

static void compare_mask_trial(trial *test, int i) {
    aic_type type = test->bits == 16 ? AIC_F16 : AIC_F32;
    test->rig->sprs[AIC_SPR_MASK0] = test_random(&test->seed);
    memset(test->expected + DST, 0, 16);
    for (unsigned lane = 0; lane < 2048 / test->bits; lane++) {
        long double a =
            value_of(type, read_bits(test->expected + 32 * i, lane * test->bits, test->bits));
        long double b =
            value_of(type, read_bits(test->expected + CONTROL, lane * test->bits, test->bits));
        write_bits(test->expected + DST, lane, 1,
                   a < b && (lane >= 64 || test->rig->sprs[AIC_SPR_MASK0] >> lane & 1));
    }
    must_run(test->rig, RIG_OP(vcmp, vector_binary, type, AIC_NONE, 0, 32 * i, CONTROL, 1, AIC_LT,
                               0, 1, 1, 1));
    check(test, RIG_OP(store_cmpmask, compare_mask, AIC_NONE, AIC_NONE, DST));
}

static void broadcast_trial(trial *test, int repeats) {
    operand dst = choose_operand(2, 8, true, &test->seed);
    for (unsigned i = 0; i < repeats * 2048 / test->bits; i++)
        expect_move(test, lane_at(dst, test->bits, i * test->bits / 2048, i % (2048 / test->bits)),
                    i * test->bits / 256 * test->bits);
    check(test, RIG_OP(vbrcb, vector_broadcast, test->type, AIC_NONE, dst.start, 0,
                       dst.block_stride, dst.repeat_stride, repeats));
}

static uint32_t *set_offsets(trial *test, unsigned count, unsigned step, unsigned unit) {
    uint32_t *offsets = rig_at(test->rig, AIC_UB, REGION_BYTES);
    for (unsigned i = 0; i < count; i++)
        offsets[i] = i * step % (REGION_BYTES / 2 / unit) * unit;
    memcpy(test->expected, ub_of(test->rig), TESTED_BYTES);
    return offsets;
}

static void indexed_trial(trial *test, int i) {
    bool scatters = i % 2;
    lane_choice choice = choose_lanes(test->rig, test->bits, &test->seed);
    operand lanes = choose_operand(scatters ? 0 : 3, 8, true, &test->seed);
    uint32_t base = (scatters ? CONTROL : 0) + 64;
    uint32_t *offsets =
        set_offsets(test, choice.repeats * choice.lanes, draw(test, 0, 400) | 1, test->bits / 8);
    uint64_t moved = 0;
    uint64_t distinct = 0;
    bool is_named[REGION_BYTES] = {false};
    for (unsigned n = 0; n < choice.repeats * choice.lanes; n++) {
        uint64_t own = lane_at(lanes, test->bits, n / choice.lanes, n % choice.lanes);
        if (!is_enabled(&choice, n / choice.lanes, n % choice.lanes))
            continue;
        expect_move(test, scatters ? 8 * (base + offsets[n]) : own,
                    scatters ? own : 8 * (base + offsets[n]));
        moved += test->bits / 8;
        distinct += is_named[offsets[n]] ? 0 : test->bits / 8;
        is_named[offsets[n]] = true;
    }
    aic_op op = RIG_OP(vgather, vector_indexed, test->type, AIC_NONE, lanes.start, base,
                       REGION_BYTES, lanes.block_stride, lanes.repeat_stride, choice.repeats);
    op.operation = scatters ? AIC_OP_vscatter : AIC_OP_vgather;
    check(test, op);
    ck_assert_uint_eq(touched_bytes(test->rig, scatters ? "src" : "dst"), moved);
    ck_assert_uint_eq(touched_bytes(test->rig, scatters ? "dst" : "src"), distinct);
}

/* With offsets in no order, the engine's footprint has only the bounds of what they name. */
static void scattered_trial(trial *test, int repeats) {
    unsigned size = test->bits / 8, count = (repeats + 1) * 2048 / test->bits, base = 64;
    uint32_t *offsets = rig_at(test->rig, AIC_UB, REGION_BYTES);
    uint64_t least = UINT64_MAX, most = 0, distinct = 0;
    bool is_named[1000] = {false};
    if (count < 64)
        return;
    for (unsigned i = 0; i < count; i++) {
        unsigned element = draw(test, 100, 999);
        offsets[i] = element * size;
        least = offsets[i] < least ? offsets[i] : least;
        most = offsets[i] > most ? offsets[i] : most;
        distinct += !is_named[element];
        is_named[element] = true;
    }
    memcpy(test->expected, ub_of(test->rig), TESTED_BYTES);
    for (unsigned i = 0; i < count; i++)
        expect_move(test, 8 * DST + i * test->bits, 8 * (base + offsets[i]));
    test->rig->sprs[AIC_SPR_CTRL] = AIC_CTRL_COUNTER_MASK;
    test->rig->sprs[AIC_SPR_MASK0] = count;
    test->rig->footprint.bounds_scattered = true;
    aic_op op =
        RIG_OP(vgather, vector_indexed, test->type, AIC_NONE, DST, base, REGION_BYTES, 1, 8, 0);
    check(test, op);
    const aic_footprint *stated = &test->rig->footprint;
    ck_assert_uint_eq(stated->accesses[1].range.start, base + least);
    ck_assert_uint_eq(stated->accesses[1].end, base + most + size);
    ck_assert_uint_eq(touched_bytes(test->rig, "src") - stated->unread_bytes, distinct * size);
    offsets[count - 1] = test->rig->chip.buffer_bytes[AIC_UB];
    must_reject(test->rig, op, AIC_KIND_BOUNDS, "outside UB");
}

static void block_gather_trial(trial *test, int repeats) {
    operand dst = choose_operand(2, 8, true, &test->seed);
    uint32_t *offsets = set_offsets(test, 8 * repeats, draw(test, 0, 99), 32);
    for (int i = 0; i < 8 * repeats; i++)
        memcpy(test->expected + lane_at(dst, 256, i / 8, i % 8) / 8,
               test->expected + 96 + offsets[i], 32);
    check(test, RIG_OP(vgatherb, vector_indexed, AIC_NONE, AIC_NONE, dst.start, 96, REGION_BYTES,
                       dst.block_stride, dst.repeat_stride, repeats));
}

static bool pattern_keeps(unsigned pattern, unsigned lane) {
    return pattern == 7 || (pattern <= 2 ? lane % 2 == pattern - 1 : lane % 4 == pattern - 3);
}

static void compact_trial(trial *test, int i) {
    unsigned pattern = i % 2 ? 0 : i / 2 % 7 + 1;
    unsigned lanes = i % 3 ? draw(test, 1, 40000 / test->bits) : 2048 / test->bits;
    unsigned repeats = draw(test, 1, 3);
    unsigned bits_stride = draw(test, 0, 3);
    operand src = choose_operand(0, 8, false, &test->seed);
    test->rig->sprs[AIC_SPR_CTRL] = i % 3 ? AIC_CTRL_COUNTER_MASK : 0;
    test->rig->sprs[AIC_SPR_MASK0] = lanes;
    uint64_t kept = 0;
    for (unsigned repeat = 0; repeat < repeats; repeat++)
        for (unsigned lane = 0; lane < lanes; lane++)
            if (pattern ? pattern_keeps(pattern, lane)
                        : read_bits(test->expected + CONTROL, repeat * bits_stride * 256 + lane, 1))
                expect_move(test, 8 * DST + kept++ * test->bits,
                            lane_at(src, test->bits, repeat, lane));
    aic_op op = RIG_OP(vcompact, vector_compact, test->type, AIC_NONE, DST, src.start, CONTROL,
                       repeats, src.repeat_stride, src.block_stride, bits_stride, pattern);
    op.operation = pattern ? AIC_OP_vcompact_fixed : AIC_OP_vcompact;
    check(test, op);
    ck_assert_uint_eq(*aic_result(&test->rig->memory, AIC_SPR_RSVD_CNT), kept);
    ck_assert_uint_eq(touched_bytes(test->rig, "dst"), kept * test->bits / 8);
}

static void transpose_trial(trial *test, int i) {
    unsigned rows = i % 2 ? 16 : draw(test, 1, 40);
    unsigned columns = i % 2 ? 256 / test->bits : draw(test, 1, 40);
    uint32_t dst = i % 3 ? DST : 0;
    for (unsigned n = 0; n < rows * columns; n++)
        expect_move(test, 8 * dst + (n % columns * rows + n / columns) * test->bits,
                    n * test->bits);
    check(test, RIG_OP(vtranspose, vector_transpose, test->type, AIC_NONE, dst, 0, rows, columns));
}

static void list_trial(trial *test, int i) {
    unsigned repeats = 1 + i % 3;
    unsigned dst_high = test->bits == 8 && i % 2;
    unsigned src_high = test->bits == 8 && i / 2 % 2;
    uint16_t lists[2][16];
    for (unsigned n = 0; n < 16; n++) {
        lists[0][n] = DST / 32 + (n * 5 + i) % 16;
        lists[1][n] = draw(test, 0, 400);
    }
    memcpy(&test->rig->sprs[AIC_SPR_VA0], lists, sizeof lists);
    unsigned columns = test->bits == 32 ? 8 : 16;
    for (unsigned n = 0; n < repeats * 16 * columns; n++) {
        unsigned step = repeats == 1 ? 1 : n / (16 * columns);
        unsigned row = n % 16;
        unsigned column = n / 16 % columns;
        unsigned place = column * 16 + row;
        expect_move(test,
                    256 * (lists[0][place / columns] + 20 * step) + 128 * dst_high +
                        place % columns * test->bits,
                    256 * (lists[1][row] + 3 * step) + 128 * src_high + column * test->bits);
    }
    check(test, RIG_OP(vnchwconv, vector_block_lists, test->type, AIC_NONE, 20, 3, repeats,
                       dst_high, src_high));
}

static void pairs_trial(trial *test, int i) {
    unsigned count = 2 * draw(test, 1, 300);
    for (unsigned n = 0; n < 2 * count; n++) {
        uint64_t woven = n / count * 8 * REGION_BYTES + n % count * test->bits;
        uint64_t apart = n % 2 * 8 * REGION_BYTES + n / 2 * test->bits;
        expect_move(test, 8 * DST + (i % 2 ? apart : woven), i % 2 ? woven : apart);
    }
    aic_op op = RIG_OP(vinterleave, vector_pairs, test->type, AIC_NONE, DST, DST + REGION_BYTES, 0,
                       REGION_BYTES, count);
    op.operation = i % 2 ? AIC_OP_vdeinterleave : AIC_OP_vinterleave;
    check(test, op);
}

START_TEST(selection_follows_its_bits) {
    run_trials(select_trial, 4);
    run_trials(compare_mask_trial, 2);
}
END_TEST

START_TEST(elements_and_blocks_go_to_their_offsets) {
    run_trials(broadcast_trial, 4);
    run_trials(indexed_trial, 4);
    run_trials(scattered_trial, 2);
    run_trials(block_gather_trial, 1);
}
END_TEST

START_TEST(compaction_packs_across_repeats) {
    run_trials(compact_trial, 3);
}
END_TEST

START_TEST(transposes_and_interleaves_move_every_element) {
    run_trials(transpose_trial, 3);
    run_trials(list_trial, 3);
    run_trials(pairs_trial, 4);
}
END_TEST

TEST_SUITE("vector moves", selection_follows_its_bits, elements_and_blocks_go_to_their_offsets,
           compaction_packs_across_repeats, transposes_and_interleaves_move_every_element)
