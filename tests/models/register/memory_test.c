/* Loads and stores: the bytes that move, and that the footprint has exactly those. */
#include "tests/models/register/bench.h"

#define SPAN 8192
#define ROUNDS 6

/* What the reference did to the first SPAN bytes of UB. */
typedef struct {
    uint8_t bytes[SPAN];
    uint8_t modes[SPAN]; /* aic_access_mode */
} shadow;

static void prepare(bench *b, shadow *ub, aic_operation operation, aic_type type) {
    begin_function(b);
    draw_operands(b, operation, type);
    memcpy(ub->bytes, ub_of(b->rig), SPAN);
    memset(ub->modes, 0, SPAN);
}

static void load(shadow *ub, uint8_t *to, uint64_t address, size_t bytes) {
    memcpy(to, ub->bytes + address, bytes);
    memset(ub->modes + address, AIC_READ, bytes);
}

static void store(shadow *ub, uint64_t address, const uint8_t *from, size_t bytes) {
    memcpy(ub->bytes + address, from, bytes);
    memset(ub->modes + address, AIC_WRITE, bytes);
}

static void expect_ub(bench *b, const shadow *ub) {
    uint8_t stated[SPAN] = {0};
    issue_on(b, ON(pack, AIC_U16, 0, 31, 1)); /* uses all that a load left in its register */
    end_function(b);
    const aic_footprint *footprint = &b->rig->footprint;
    for (const aic_access *access = footprint->accesses;
         access < footprint->accesses + footprint->count; access++)
        AIC_FOR_EACH_RUN (at, &access->range)
            memset(stated + at, access->mode, access->range.bytes);
    expect(b, ub_of(b->rig), ub->bytes, SPAN);
    expect(b, stated, ub->modes, SPAN);
}

static uint64_t some_address(bench *b, unsigned alignment) {
    return test_between(&b->seed, 0, 2048 / alignment) * alignment;
}

/* The element of UB that a lane gets, or -1 for zero. */
static int source_of(aic_load_mode mode, int lane, int per_block) {
    const int sources[] = {[AIC_LOAD_WHOLE] = lane,
                           [AIC_LOAD_UPSAMPLE] = lane / 2,
                           [AIC_LOAD_DOWNSAMPLE] = 2 * lane,
                           [AIC_LOAD_BROADCAST] = 0,
                           [AIC_LOAD_UNPACK] = lane % 2 ? -1 : lane / 2,
                           [AIC_LOAD_UNPACK4] = lane % 4 ? -1 : lane / 4,
                           [AIC_LOAD_BLOCK] = lane % per_block,
                           [AIC_LOAD_TO_BLOCKS] = lane / per_block};
    return sources[mode];
}

static void check_load(bench *b, aic_type type, aic_load_mode mode) {
    shadow ub;
    uint8_t expected[VL] = {0};
    int size = aic_size_of(type);
    prepare(b, &ub, AIC_OP_reg_load, type);
    b->x[1] = some_address(b, mode == AIC_LOAD_BROADCAST ? size : AIC_BLOCK_BYTES);
    run_row(b, AIC_OP_reg_load, type, AIC_NONE, mode);
    for (int lane = 0; lane < VL / size; lane++) {
        int source = source_of(mode, lane, AIC_BLOCK_BYTES / size);
        if (source >= 0)
            load(&ub, expected + lane * size, b->x[1] + source * size, size);
    }
    if (mode == AIC_LOAD_DOWNSAMPLE)
        memset(ub.modes + b->x[1], AIC_READ, 2 * VL);
    expect(b, b->out[0], expected, VL);
    expect_ub(b, &ub);
}

static void check_store(bench *b, aic_type type, aic_store_mode mode) {
    shadow ub;
    unsigned size = aic_size_of(type);
    unsigned kept = mode == AIC_STORE_PACK ? size / 2 : mode == AIC_STORE_PACK4 ? size / 4 : size;
    prepare(b, &ub, AIC_OP_reg_store, type);
    b->x[1] = some_address(b, mode == AIC_STORE_FIRST ? size : AIC_BLOCK_BYTES);
    run_row(b, AIC_OP_reg_store, type, AIC_NONE, mode);
    for (unsigned lane = 0; lane < VL / size; lane++)
        if (mode == AIC_STORE_FIRST ? lane == 0 : is_on(b->in[2], lane, 8 * size))
            store(&ub, b->x[1] + lane * kept, b->in[0] + lane * size, kept);
    expect_ub(b, &ub);
}

static void check_two_registers(bench *b, aic_operation operation, aic_type type) {
    shadow ub;
    uint8_t expected[2][VL];
    unsigned size = aic_size_of(type);
    prepare(b, &ub, operation, type);
    b->x[2] = some_address(b, AIC_BLOCK_BYTES);
    run_row(b, operation, type, AIC_NONE, 0);
    for (unsigned i = 0; i < 2 * VL / size; i++)
        if (operation == AIC_OP_reg_load_two)
            load(&ub, expected[i % 2] + i / 2 * size, b->x[2] + i * size, size);
        else
            store(&ub, b->x[2] + i * size, b->in[i % 2] + i / 2 * size, size);
    if (operation == AIC_OP_reg_load_two)
        expect(b, (const uint8_t *)b->out, (const uint8_t *)expected, sizeof expected);
    expect_ub(b, &ub);
}

START_TEST(aligned_accesses_distribute_their_elements) {
    ON_EVERY_HOST (b, "950pr")
        FOR_EACH_TYPE (type, AIC_OP_reg_load) {
            for (aic_load_mode mode = 0; mode < AIC_LOAD_MODE_COUNT; mode++)
                if ((mode != AIC_LOAD_UNPACK || type != AIC_U64) &&
                    (mode != AIC_LOAD_UNPACK4 || type == AIC_U8))
                    check_load(b, type, mode);
            for (int round = 0; round < ROUNDS * AIC_STORE_MODE_COUNT; round++) {
                aic_store_mode mode = round % AIC_STORE_MODE_COUNT;
                if ((mode != AIC_STORE_PACK || type != AIC_U8) &&
                    (mode != AIC_STORE_PACK4 || type == AIC_U32))
                    check_store(b, type, mode);
            }
            check_two_registers(b, AIC_OP_reg_load_two, type);
            check_two_registers(b, AIC_OP_reg_store_two, type);
        }
}
END_TEST

static void check_blocks(bench *b, aic_operation operation, aic_type type) {
    shadow ub;
    uint8_t expected[VL] = {0};
    unsigned size = type ? aic_size_of(type) : 4;
    prepare(b, &ub, operation, type);
    b->x[1] = some_address(b, AIC_BLOCK_BYTES);
    b->x[2] = test_between(&b->seed, operation == AIC_OP_reg_store_blocks, 17);
    for (int block = 0; block < 8; block++)
        set_lane(b->in[2], block, 32, some_address(b, AIC_BLOCK_BYTES));
    run_row(b, operation, type, AIC_NONE, 0);
    for (unsigned at = 0; at < VL; at += size) {
        unsigned block = at / AIC_BLOCK_BYTES;
        uint64_t start = b->x[1] + block * b->x[2] * AIC_BLOCK_BYTES;
        uint8_t *to = expected + block * AIC_BLOCK_BYTES;
        if (operation == AIC_OP_reg_gather_blocks && is_on(b->in[3], block, 32))
            load(&ub, to, b->x[1] + lane_of(b->in[2], block, 32), AIC_BLOCK_BYTES);
        if (operation == AIC_OP_reg_load_blocks && is_on(b->in[3], at, 8))
            load(&ub, to, start, AIC_BLOCK_BYTES);
        if (operation == AIC_OP_reg_store_blocks && is_on(b->in[3], at, 8))
            store(&ub, start + at % AIC_BLOCK_BYTES, b->in[0] + at, size);
    }
    if (operation != AIC_OP_reg_store_blocks)
        expect(b, b->out[0], expected, VL);
    expect_ub(b, &ub);
}

static void check_indexed(bench *b, aic_operation operation, aic_type type, aic_type index_type) {
    shadow ub;
    uint8_t expected[VL] = {0};
    unsigned size = aic_size_of(type);
    unsigned bits = aic_type_bits(index_type);
    prepare(b, &ub, operation, type);
    b->x[1] = some_address(b, size);
    for (unsigned lane = 0; lane < 8 * VL / bits; lane++)
        set_lane(b->in[2], lane, bits,
                 is_on(b->in[3], lane, bits) ? test_between(&b->seed, 0, 500) : UINT16_MAX);
    run_row(b, operation, type, index_type, 0);
    for (unsigned lane = 0; lane < 8 * VL / bits; lane++) {
        uint64_t address = b->x[1] + lane_of(b->in[2], lane, bits) * size;
        if (is_on(b->in[3], lane, bits) && operation == AIC_OP_reg_gather)
            load(&ub, expected + lane * bits / 8, address, size);
        else if (is_on(b->in[3], lane, bits))
            store(&ub, address, b->in[0] + lane * bits / 8, size);
    }
    if (operation == AIC_OP_reg_gather)
        expect(b, b->out[0], expected, VL);
    expect_ub(b, &ub);
}

START_TEST(strided_and_indexed_accesses_touch_only_enabled_lanes) {
    static const aic_type indexed[][2] = {{AIC_U8, AIC_U16},
                                          {AIC_U16, AIC_U16},
                                          {AIC_U16, AIC_U32},
                                          {AIC_U32, AIC_U32},
                                          {AIC_U64, AIC_U64}};
    ON_EVERY_HOST (b, "950pr")
        for (int round = 0; round < ROUNDS; round++) {
            FOR_EACH_TYPE (type, AIC_OP_reg_load_blocks) {
                check_blocks(b, AIC_OP_reg_load_blocks, type);
                check_blocks(b, AIC_OP_reg_store_blocks, type);
            }
            check_blocks(b, AIC_OP_reg_gather_blocks, AIC_NONE);
            for (size_t i = 0; i < sizeof indexed / sizeof *indexed; i++) {
                check_indexed(b, AIC_OP_reg_gather, indexed[i][0], indexed[i][1]);
                check_indexed(b, AIC_OP_reg_scatter, indexed[i][0], indexed[i][1]);
            }
        }
}
END_TEST

START_TEST(masks_load_and_store_at_three_densities) {
    shadow ub;
    uint8_t bytes[2 * AIC_MASK_BYTES];
    uint8_t expected[AIC_MASK_BYTES];
    ON_EVERY_HOST (b, "950pr") {
        for (aic_load_mode mode = 0; mode <= AIC_LOAD_DOWNSAMPLE; mode++) {
            prepare(b, &ub, AIC_OP_reg_load_mask, AIC_NONE);
            b->x[1] = some_address(b, AIC_BLOCK_BYTES);
            run_row(b, AIC_OP_reg_load_mask, AIC_NONE, AIC_NONE, mode);
            load(&ub, bytes, b->x[1], source_of(mode, AIC_MASK_BYTES, 1));
            for (int bit = 0; bit < VL; bit++)
                set_lane(expected, bit, 1, lane_of(bytes, source_of(mode, bit, 1), 1));
            expect(b, b->out[0], expected, sizeof expected);
            expect_ub(b, &ub);
        }
        for (unsigned round = 0; round < ROUNDS; round++) {
            unsigned step = 1 + round % 2;
            prepare(b, &ub, AIC_OP_reg_store_mask, AIC_NONE);
            b->x[1] = some_address(b, AIC_MASK_BYTES / step);
            run_row(b, AIC_OP_reg_store_mask, AIC_NONE, AIC_NONE, step == 2 ? AIC_STORE_PACK : 0);
            for (unsigned bit = 0; bit < VL / step; bit++)
                set_lane(expected, bit, 1, lane_of(b->in[0], bit * step, 1));
            store(&ub, b->x[1], expected, AIC_MASK_BYTES / step);
            expect_ub(b, &ub);
        }
    }
}
END_TEST

START_TEST(unaligned_loads_need_a_prepared_register) {
    ON_EVERY_HOST (b, "950pr") {
        b->x[1] = 70;
        b->x[3] = 102;
        run_row(b, AIC_OP_reg_load_prime, AIC_NONE, AIC_NONE, 0);
        memcpy(b->in[1], b->out[0], VL);
        for (int step = 0; step < 5; step++) {
            bool skips_ahead = step == 4;
            b->x[2] = 70 + step * 102 + skips_ahead * 2 * AIC_BLOCK_BYTES;
            run_row(b, AIC_OP_reg_load_unaligned, AIC_U16, AIC_NONE, 0);
            expect(b, b->out[0], ub_of(b->rig) + b->x[2], VL);
            memcpy(b->in[1], b->out[1], VL);
            end_function(b);
            ck_assert_uint_eq(b->mistakes, skips_ahead);
            begin_function(b);
        }
    }
}
END_TEST

/* Stores a piece in one of three ways at `end`, and returns its length. */
static unsigned append_piece(bench *b, aic_operation operation, aic_type type, uint64_t start,
                             uint64_t end, uint8_t *piece) {
    uint8_t carry[VL];
    unsigned size = aic_size_of(type);
    unsigned bytes = test_between(&b->seed, 0, test_random(&b->seed) % 2 ? VL / size : 3) * size;
    memcpy(carry, b->out[0], VL);
    if (operation == AIC_OP_reg_store_squeezed) {
        draw_operands(b, AIC_OP_reg_squeeze, type);
        run_row(b, AIC_OP_reg_squeeze, type, AIC_NONE, AIC_SQUEEZE_COUNTS);
        bytes = 0;
        for (unsigned at = 0; at < VL; at += size)
            bytes += size * is_on(b->in[2], at, 8);
        ck_assert_uint_eq(*aic_result(&b->rig->memory, AIC_SPR_AR), end + bytes - start);
    }
    draw_operands(b, operation, type);
    memcpy(b->in[0], carry, VL);
    b->x[2] = operation == AIC_OP_reg_store_squeezed ? start : end;
    b->x[3] = bytes;
    run_row(b, operation, type, AIC_NONE, 0);
    memcpy(piece, b->in[1], VL);
    if (operation != AIC_OP_reg_store_mask_unaligned)
        return bytes;
    for (unsigned lane = 0; lane < VL / size; lane++)
        set_lane(piece, lane, 1, is_on(b->in[1], lane, 8 * size));
    return AIC_MASK_BYTES / size;
}

static void check_unaligned_stores(bench *b, aic_operation operation, aic_type type,
                                   bool finishes) {
    shadow ub;
    uint8_t stream[SPAN];
    uint64_t start = some_address(b, aic_size_of(type));
    uint64_t end = start;
    prepare(b, &ub, operation, type);
    run_row(b, AIC_OP_reg_clear_ar, AIC_NONE, AIC_NONE, 0);
    for (int piece = 0; piece < 9; piece++)
        end += append_piece(b, operation, type, start, end, stream + (end - start));
    memcpy(b->in[0], b->out[0], VL);
    if (finishes)
        run_row(b, AIC_OP_reg_store_tail, AIC_NONE, AIC_NONE, 0);
    uint64_t reached = finishes ? end : end - end % AIC_BLOCK_BYTES;
    store(&ub, start, stream, reached > start ? reached - start : 0);
    expect_ub(b, &ub);
    ck_assert_uint_eq(b->mistakes, reached != end);
}

START_TEST(unaligned_stores_hold_back_their_last_block) {
    ON_EVERY_HOST (b, "950pr")
        for (aic_operation row = AIC_OP_reg_store_unaligned; row < AIC_OP_reg_store_tail; row++)
            FOR_EACH_TYPE (type, row)
                for (int round = 0; round < ROUNDS; round++)
                    check_unaligned_stores(b, row, type, round % 3);
}
END_TEST

static void expect_rejection(bench *b, aic_operation operation, aic_type type2,
                             aic_finding_kind kind) {
    begin_function(b);
    ck_assert(!try_row(b, operation, AIC_U32, type2, 0));
    ck_assert_int_eq(b->rig->footprint.rejection, kind);
    ck_assert_ptr_eq(strstr(b->rig->footprint.reason, aic_table[operation].name),
                     b->rig->footprint.reason);
}

START_TEST(bad_addresses_are_rejected) {
    ON_EVERY_HOST (b, "950pr") {
        memset(b->in, 0xff, sizeof b->in);
        b->x[1] = 16;
        expect_rejection(b, AIC_OP_reg_load, AIC_NONE, AIC_KIND_ALIGNMENT);
        expect_rejection(b, AIC_OP_reg_store, AIC_NONE, AIC_KIND_ALIGNMENT);
        b->x[1] = TESTED_BYTES - AIC_BLOCK_BYTES;
        expect_rejection(b, AIC_OP_reg_load, AIC_NONE, AIC_KIND_BOUNDS);
        expect_rejection(b, AIC_OP_reg_store, AIC_NONE, AIC_KIND_BOUNDS);
        memset(b->in[2] + 4, 0, VL - 4);
        begin_function(b);
        run_row(b, AIC_OP_reg_store, AIC_U32, AIC_NONE, 0);
        b->x[1] = 0;
        set_lane(b->in[2], 0, 32, AIC_WINDOW_BYTES / 4);
        expect_rejection(b, AIC_OP_reg_gather, AIC_U32, AIC_KIND_BOUNDS);
        expect_rejection(b, AIC_OP_reg_scatter, AIC_U32, AIC_KIND_BOUNDS);
        expect_rejection(b, AIC_OP_reg_store_squeezed, AIC_NONE, AIC_KIND_ILLEGAL);
        b->x[3] = VL + 4;
        expect_rejection(b, AIC_OP_reg_store_unaligned, AIC_NONE, AIC_KIND_ILLEGAL);
    }
}
END_TEST

TEST_SUITE("register_memory", aligned_accesses_distribute_their_elements,
           strided_and_indexed_accesses_touch_only_enabled_lanes,
           masks_load_and_store_at_three_densities, unaligned_loads_need_a_prepared_register,
           unaligned_stores_hold_back_their_last_block, bad_addresses_are_rejected)
