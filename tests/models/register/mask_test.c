/* The rows that make and combine masks, bit by bit. */
#include "tests/models/register/bench.h"

#define BITS (8 * AIC_MASK_BYTES)

static bool in_pattern(aic_mask_pattern pattern, unsigned lane, unsigned lanes) {
    const bool results[] = {
        true,          lane < 1,      lane < 2,         lane < 3,        lane < 4,
        lane < 8,      lane < 16,     lane < 32,        lane < 64,       lane < 128,
        lane % 3 == 0, lane % 4 == 0, lane < lanes / 2, lane < lanes / 4};
    return pattern != AIC_PATTERN_NONE && results[pattern];
}

START_TEST(patterns_and_counts_enable_their_lanes) {
    uint8_t expected[AIC_MASK_BYTES];
    ON_EVERY_HOST (b, "950pr")
        FOR_EACH_TYPE (type, AIC_OP_reg_mask_pattern) {
            unsigned size = aic_size_of(type);
            for (aic_mask_pattern pattern = 0; pattern <= AIC_PATTERN_NONE;
                 pattern += pattern == AIC_PATTERN_QUARTER ? 2 : 1) {
                run_row(b, AIC_OP_reg_mask_pattern, type, AIC_NONE, pattern);
                for (unsigned bit = 0; bit < BITS; bit++)
                    set_lane(expected, bit, 1,
                             bit % size == 0 && in_pattern(pattern, bit / size, VL / size));
                expect(b, b->out[0], expected, sizeof expected);
            }
            for (uint32_t count = UINT32_MAX - 1; count != 300; count++) {
                b->x[1] = (int32_t)count;
                run_row(b, AIC_OP_reg_mask_count, type, AIC_NONE, 0);
                for (unsigned bit = 0; bit < BITS; bit++)
                    set_lane(expected, bit, 1, bit % size == 0 && bit / size < count);
                expect(b, b->out[0], expected, sizeof expected);
                ck_assert_uint_eq((uint32_t)b->x[1], count > VL / size ? count - VL / size : 0);
            }
        }
}
END_TEST

static bool bit_of(const bench *b, int place, unsigned bit) {
    return lane_of(b->in[place], bit, 1);
}

/* Bit `bit` of the result in operand `place`. */
static bool mask_result(const bench *b, aic_operation operation, unsigned size, bool is_upper,
                        int place, unsigned bit) {
    unsigned lane = (place * BITS + bit) / size;
    unsigned parted = (2 * (bit / size) + place) * size + bit % size;
    switch (operation) {
    case AIC_OP_reg_mask_and:
        return bit_of(b, 3, bit) && bit_of(b, 1, bit) && bit_of(b, 2, bit);
    case AIC_OP_reg_mask_or:
        return bit_of(b, 3, bit) && (bit_of(b, 1, bit) || bit_of(b, 2, bit));
    case AIC_OP_reg_mask_xor:
        return bit_of(b, 3, bit) && bit_of(b, 1, bit) != bit_of(b, 2, bit);
    case AIC_OP_reg_mask_not:
        return bit_of(b, 2, bit) && !bit_of(b, 1, bit);
    case AIC_OP_reg_mask_select:
        return bit_of(b, bit_of(b, 3, bit) ? 1 : 2, bit);
    case AIC_OP_reg_mask_pack:
        return bit / (BITS / 2) == is_upper && bit_of(b, 1, 2 * bit % BITS);
    case AIC_OP_reg_mask_unpack:
        return bit % 2 == 0 && bit_of(b, 1, (is_upper * BITS + bit) / 2);
    case AIC_OP_reg_mask_interleave:
        return bit_of(b, 2 + lane % 2, lane / 2 * size + bit % size);
    case AIC_OP_reg_mask_deinterleave:
        return bit_of(b, 2 + parted / BITS, parted % BITS);
    case AIC_OP_reg_mask_from_vector:
        return bit_of(b, 1, (b->x[2] * BITS + bit) / size);
    default:
        return lane_of((const uint8_t *)b->op.bank, bit / size, 1);
    }
}

static void check_masks(bench *b, aic_operation operation, aic_type type, bool is_upper) {
    uint8_t expected[AIC_MASK_BYTES];
    draw_operands(b, operation, type);
    b->x[2] = test_between(&b->seed, 0, 15);
    b->op.bank[AIC_SPR_MASK0 % AIC_BANK_SLOTS] = test_random(&b->seed);
    b->op.bank[AIC_SPR_MASK1 % AIC_BANK_SLOTS] = test_random(&b->seed);
    run_row(b, operation, type, AIC_NONE, is_upper);
    for (int place = 0; aic_table[operation].format_name[place] == 'P'; place++) {
        for (unsigned bit = 0; bit < BITS; bit++)
            set_lane(expected, bit, 1,
                     mask_result(b, operation, type ? aic_size_of(type) : 1, is_upper, place, bit));
        expect(b, b->out[place], expected, sizeof expected);
    }
}

START_TEST(masks_combine_and_regroup) {
    ON_EVERY_HOST (b, "950pr")
        for (aic_operation row = AIC_OP_reg_mask_from_spr; row <= AIC_OP_reg_mask_deinterleave;
             row++)
            FOR_EACH_TYPE (type, row)
                for (int round = 0; round < 12; round++)
                    check_masks(b, row, type, round % 2);
}
END_TEST

TEST_SUITE("register_mask", patterns_and_counts_enable_their_lanes, masks_combine_and_regroup)
