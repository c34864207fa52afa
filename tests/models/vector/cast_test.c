#include "isa/numbers/numbers.h"
#include "tests/models/vector/reference.h"

#include <math.h>
#include <string.h>

#define CHUNK 4096

static const aic_type documented[][2] = {
    {AIC_I4, AIC_I16},    {AIC_I4, AIC_F16},    {AIC_I4, AIC_BF16},   {AIC_I8, AIC_I16},
    {AIC_I8, AIC_F16},    {AIC_I8, AIC_I32},    {AIC_U8, AIC_U16},    {AIC_U8, AIC_F16},
    {AIC_U8, AIC_U32},    {AIC_E2M1, AIC_BF16}, {AIC_E1M2, AIC_BF16}, {AIC_HIF8, AIC_F16},
    {AIC_HIF8, AIC_F32},  {AIC_E5M2, AIC_F32},  {AIC_E4M3, AIC_F32},  {AIC_I16, AIC_I4},
    {AIC_I16, AIC_U8},    {AIC_I16, AIC_F16},   {AIC_I16, AIC_I32},   {AIC_I16, AIC_U32},
    {AIC_I16, AIC_F32},   {AIC_U16, AIC_U8},    {AIC_U16, AIC_U32},   {AIC_F16, AIC_I4},
    {AIC_F16, AIC_I8},    {AIC_F16, AIC_U8},    {AIC_F16, AIC_HIF8},  {AIC_F16, AIC_I16},
    {AIC_F16, AIC_F16},   {AIC_F16, AIC_BF16},  {AIC_F16, AIC_I32},   {AIC_F16, AIC_F32},
    {AIC_BF16, AIC_E2M1}, {AIC_BF16, AIC_E1M2}, {AIC_BF16, AIC_F16},  {AIC_BF16, AIC_BF16},
    {AIC_BF16, AIC_I32},  {AIC_BF16, AIC_F32},  {AIC_I32, AIC_U8},    {AIC_I32, AIC_I16},
    {AIC_I32, AIC_U16},   {AIC_I32, AIC_F32},   {AIC_I32, AIC_I64},   {AIC_U32, AIC_U8},
    {AIC_U32, AIC_I16},   {AIC_U32, AIC_U16},   {AIC_F32, AIC_HIF8},  {AIC_F32, AIC_E5M2},
    {AIC_F32, AIC_E4M3},  {AIC_F32, AIC_I16},   {AIC_F32, AIC_F16},   {AIC_F32, AIC_BF16},
    {AIC_F32, AIC_I32},   {AIC_F32, AIC_F32},   {AIC_F32, AIC_I64},   {AIC_I64, AIC_I32},
    {AIC_I64, AIC_F32}};

static uint64_t expected_cast(aic_type to, aic_type from, uint64_t bits, aic_rounding rounding,
                              bool saturates) {
    long double value = value_of(from, bits);
    if (to == from && fabsl(value) < 0x1p24L)
        value = copysignl(value_of(AIC_I64, code_of(AIC_I64, value, rounding, true)), value);
    bool widens_integer =
        !is_float(to) && !is_float(from) && aic_type_bits(to) > aic_type_bits(from);
    return code_of(to, value, rounding, saturates || widens_integer);
}

static void cast_chunk(rig *rig, aic_type to, aic_type from, aic_rounding rounding,
                       bool saturates) {
    unsigned to_bits = aic_type_bits(to);
    unsigned from_bits = aic_type_bits(from);
    unsigned widest = to_bits > from_bits ? to_bits : from_bits;
    rig->sprs[AIC_SPR_CTRL] =
        AIC_CTRL_COUNTER_MASK | (saturates ? 0 : AIC_CTRL_KEEP_INF_NAN | AIC_CTRL_CAST_WRAPS);
    rig->sprs[AIC_SPR_MASK0] = CHUNK;
    must_run(rig,
             RIG_OP(vconv, vector_unary, from, to, .dst = TESTED_BYTES / 2, .dst_block_stride = 1,
                    .src_block_stride = 1, .dst_repeat_stride = 8 * to_bits / widest,
                    .src_repeat_stride = 8 * from_bits / widest, .mode = rounding));
}

static void check_chunk(rig *rig, aic_type to, aic_type from, aic_rounding rounding,
                        bool saturates) {
    unsigned to_bits = aic_type_bits(to);
    unsigned from_bits = aic_type_bits(from);
    cast_chunk(rig, to, from, rounding, saturates);
    for (uint64_t i = 0; i < CHUNK; i++) {
        uint64_t bits = read_bits(ub_of(rig), i * from_bits, from_bits);
        uint64_t expected = expected_cast(to, from, bits, rounding, saturates);
        uint64_t got = read_bits(ub_of(rig) + TESTED_BYTES / 2, i * to_bits, to_bits);
        uint64_t alone = to == from ? got
                                    : aic_convert(to, from, bits, rounding,
                                                  saturates ? AIC_SATURATE : AIC_OVERFLOW);
        if (got != expected || alone != expected)
            ck_abort_msg("%s %#lx to %s, mode %d, saturation %d: %#lx and %#lx, not %#lx",
                         aic_type_names[from], bits, aic_type_names[to], rounding, saturates, got,
                         alone, expected);
    }
}

/* Every value of a narrow type. Of a wide one: small values, then ties, then any. */
static void fill_chunk(rig *rig, aic_type type, uint64_t chunk, uint64_t *seed) {
    unsigned bits = aic_type_bits(type);
    for (uint64_t i = 0; i < CHUNK; i++) {
        uint64_t code = test_random(seed);
        if (bits <= 16)
            code = chunk * CHUNK + i;
        else if (chunk == 0)
            code = code_of(type, ldexpl((int32_t)code, -(int)(i % 48)), AIC_ROUND_RINT, false);
        else if (chunk == 1)
            code = code >> i % 24 << i % 24 >> (is_float(type) ? 0 : i % 41);
        write_bits(ub_of(rig), i * bits, bits, code);
    }
}

START_TEST(every_cast_rounds_and_saturates) {
    rig *rig = small_rig("950pr", 1);
    uint64_t seed = 1;
    for (size_t pair = 0; pair < sizeof documented / sizeof *documented; pair++) {
        aic_type from = documented[pair][0];
        aic_type to = documented[pair][1];
        unsigned bits = aic_type_bits(from);
        bool is_exact =
            bits <= 8 || (bits == 16 && to == AIC_F32) || (!is_float(from) && !is_float(to));
        aic_rounding last = is_exact                           ? AIC_ROUND_RINT
                            : from == AIC_F32 && to == AIC_F16 ? AIC_ROUND_ODD
                                                               : AIC_ROUND_TRUNC;
        for (uint64_t chunk = 0; chunk < (bits <= 8    ? 1
                                          : bits == 16 ? 65536 / CHUNK
                                                       : 3);
             chunk++) {
            fill_chunk(rig, from, chunk, &seed);
            for (aic_rounding rounding = AIC_ROUND_RINT; rounding <= last; rounding++)
                for (int saturates = 0;
                     saturates < 2 && (to != AIC_HIF8 || rounding == AIC_ROUND_AWAY); saturates++)
                    check_chunk(rig, to, from, rounding, saturates);
        }
    }
    rig_free(rig);
}
END_TEST

static void check_hif8_chunk(rig *rig, aic_type from, aic_rounding rounding, bool saturates) {
    unsigned from_bits = aic_type_bits(from);
    cast_chunk(rig, AIC_HIF8, from, rounding, saturates);
    for (uint64_t i = 0; i < CHUNK; i++) {
        uint64_t bits = read_bits(ub_of(rig), i * from_bits, from_bits);
        if (ub_of(rig)[TESTED_BYTES / 2 + i] !=
            aic_convert(AIC_HIF8, from, bits, rounding, saturates ? AIC_SATURATE : AIC_OVERFLOW))
            ck_abort_msg("%s %#lx, mode %d", aic_type_names[from], bits, rounding);
    }
}

START_TEST(hif8_lanes_round_as_single_values_do) {
    rig *rig = small_rig("950pr", 1);
    uint64_t seed = 2;
    for (aic_type from = AIC_F32; from <= AIC_F16; from++)
        for (uint64_t chunk = 0; chunk < 65536 / CHUNK; chunk++) {
            fill_chunk(rig, from, from == AIC_F16 ? chunk : chunk % 3, &seed);
            for (aic_rounding rounding = AIC_ROUND_RINT; rounding < AIC_ROUND_COUNT; rounding++)
                if (rounding != AIC_ROUND_ODD)
                    check_hif8_chunk(rig, from, rounding, chunk % 2);
        }
    rig_free(rig);
}
END_TEST

START_TEST(scales_and_hybrid_rounding_follow_their_rules) {
    ck_assert_double_eq(aic_decode(AIC_E8M0, 130), 8);
    ck_assert_uint_eq(aic_encode(AIC_E8M0, -9, AIC_ROUND_TRUNC, AIC_OVERFLOW), 130);
    ck_assert_uint_eq(aic_encode(AIC_E8M0, 9, AIC_ROUND_CEIL, AIC_OVERFLOW), 131);
    ck_assert_uint_eq(aic_encode(AIC_E8M0, INFINITY, AIC_ROUND_CEIL, AIC_OVERFLOW), 0xfe);
    ck_assert_uint_eq(aic_encode(AIC_E4M3, NAN, AIC_ROUND_RINT, AIC_SATURATE_KEEP_NAN), 0x7f);
    /* 17 is a quarter of the way from 16 to 20, and its low 14 bits are the threshold. */
    ck_assert_double_eq(aic_decode(AIC_HIF8, aic_convert(AIC_HIF8, AIC_F32, 0x41880800,
                                                         AIC_ROUND_HYBRID, AIC_OVERFLOW)),
                        20);
    ck_assert_double_eq(aic_decode(AIC_HIF8, aic_convert(AIC_HIF8, AIC_F32, 0x41882000,
                                                         AIC_ROUND_HYBRID, AIC_OVERFLOW)),
                        16);
}
END_TEST

START_TEST(masked_4_bit_lanes_keep_their_bytes) {
    rig *rig = small_rig("910b1", 2);
    uint8_t expected[TESTED_BYTES];
    memcpy(expected, ub_of(rig), sizeof expected);
    rig->sprs[AIC_SPR_MASK0] = rig->sprs[AIC_SPR_MASK1] = 0x3c3c3c3c3c3c3c3c;
    for (unsigned i = 0; i < 256; i++)
        if (0x3c >> i % 8 & 1)
            write_bits(expected + 4096, 4 * i, 4,
                       expected_cast(AIC_I4, AIC_F16, read_bits(expected, 16 * i, 16),
                                     AIC_ROUND_RINT, true));
    aic_op op = RIG_OP(vconv, vector_unary, AIC_F16, AIC_I4, 0, 4096, 0, 1, 1, 2, 8, .repeat = 2);
    must_run(rig, op);
    assert_ub(rig, expected, op);
    rig_free(rig);
}
END_TEST

static uint64_t quantised(long double value, uint64_t word) {
    float scaled = (float)value * (float)value_of(AIC_F32, word & 0xffffe000);
    long double offset = value_of(AIC_I16, (word >> 37 & 511) << 7) / 128;
    return code_of(word >> 46 & 1 ? AIC_I8 : AIC_U8,
                   fminl(fmaxl(rintf(scaled), -256), 255) + offset, AIC_ROUND_RINT, true);
}

START_TEST(quantisation_fills_half_of_each_block) {
    rig *rig = small_rig("910b1", 3);
    uint64_t seed = 3;
    uint64_t *table = rig_at(rig, AIC_UB, 2 * REGION_BYTES);
    for (int i = 0; i < 16; i++)
        table[i] = (test_random(&seed) & 0x7fe080ffffff) | 0x3b000000;
    for (unsigned mode = 0; mode < 4; mode++) {
        uint8_t expected[TESTED_BYTES];
        memcpy(expected, ub_of(rig), sizeof expected);
        rig->sprs[AIC_SPR_DEQSCALE] = mode & AIC_DEQ_TABLE ? 2 * REGION_BYTES / 32 : table[mode];
        lane_choice choice = choose_lanes(rig, 16, &seed);
        for (unsigned i = 0; i < choice.repeats * 128; i++)
            if (is_enabled(&choice, i / 128, i % 128))
                expected[REGION_BYTES + i / 16 * 32 + (mode & AIC_DEQ_HIGH_HALF) * 16 + i % 16] =
                    quantised(value_of(AIC_I16, read_bits(expected, 16 * i, 16)),
                              table[mode & AIC_DEQ_TABLE ? i % 16 : mode]);
        aic_op op = RIG_OP(vdeq8, vector_unary, AIC_I16, AIC_I8, 0, REGION_BYTES, 0, 1, 1, 8, 8,
                           choice.repeats, mode);
        must_run(rig, op);
        assert_ub(rig, expected, op);
    }
    rig_free(rig);
}
END_TEST

TEST_SUITE("vector casts", every_cast_rounds_and_saturates, hif8_lanes_round_as_single_values_do,
           scales_and_hybrid_rounding_follow_their_rules, masked_4_bit_lanes_keep_their_bytes,
           quantisation_fills_half_of_each_block)
