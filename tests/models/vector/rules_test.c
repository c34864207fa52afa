/* What chips differ in, what operands may overlap, and what is refused. */
#include "tests/models/vector/reference.h"

#include <string.h>

static aic_op dense_unary(aic_operation row, aic_type from, aic_type to, uint32_t dst, uint32_t src,
                          unsigned repeat) {
    aic_op op =
        RIG_OP(vabs, vector_unary, from, to, 0, dst, src, 1, 1, 8, to == AIC_F32 ? 4 : 8, repeat);
    op.operation = row;
    return op;
}

START_TEST(only_register_based_chips_flush_subnormals) {
    const char *const chips[] = {"910b1", "950pr"};
    for (int i = 0; i < 2; i++) {
        rig *rig = small_rig(chips[i], 1);
        float *x = rig_at(rig, AIC_UB, 0);
        x[0] = 0x1p127F;
        x[1] = 0x1p-127F;
        must_run(rig, dense_unary(AIC_OP_vrec, AIC_F32, AIC_NONE, 0, 0, 1));
        ck_assert(x[0] == (i ? 0 : 0x1p-127F) && x[1] == (i ? __builtin_inff() : 0x1p127F));
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_repeat_sees_what_earlier_ones_wrote) {
    rig *rig = small_rig("910b1", 2);
    int32_t *x = rig_at(rig, AIC_UB, 0);
    for (int i = 0; i < 64 * 41; i++)
        x[i] = i / 64;
    must_run(rig, RIG_OP(vadd, vector_binary, AIC_I32, AIC_NONE, .src0 = 256, .repeat = 40,
                         .dst_block_stride = 1, .src0_block_stride = 1, .src1_block_stride = 1,
                         .src0_repeat_stride = 8));
    ck_assert_int_eq(x[63], 40 * 41 / 2);
    rig_free(rig);
}
END_TEST

START_TEST(a_cast_may_widen_from_the_top_half_of_its_destination) {
    rig *rig = small_rig("910b1", 3);
    for (unsigned i = 0; i < 2048; i++)
        write_bits(ub_of(rig) + 4096, 16 * i, 16, code_of(AIC_F16, i, AIC_ROUND_RINT, false));
    must_run(rig, dense_unary(AIC_OP_vconv, AIC_F16, AIC_F32, 0, 4096, 32));
    for (unsigned i = 0; i < 2048; i++)
        if (((float *)ub_of(rig))[i] != (float)i)
            ck_abort_msg("element %u is wrong", i);
    for (unsigned i = 0; i < 512; i++)
        write_bits(ub_of(rig), 16 * i, 16, code_of(AIC_F16, i, AIC_ROUND_RINT, false));
    must_run(rig, dense_unary(AIC_OP_vconv, AIC_F16, AIC_F32, 0, 0, 8));
    for (unsigned i = 0; i < 512; i++)
        ck_assert_float_eq(((float *)ub_of(rig))[i], (float)i);
    must_reject(rig, dense_unary(AIC_OP_vconv, AIC_F16, AIC_F32, 0, 0, 9), AIC_KIND_ILLEGAL,
                "overwrites what the next one reads");
    rig_free(rig);
}
END_TEST

START_TEST(faults_are_refused_by_name) {
    rig *rig = small_rig("910b1", 4);
    must_reject(rig, dense_unary(AIC_OP_vabs, AIC_F32, AIC_NONE, 1028, 0, 1), AIC_KIND_ALIGNMENT,
                "dst at UB address 1028");
    must_reject(rig, dense_unary(AIC_OP_vabs, AIC_F32, AIC_NONE, 0, TESTED_BYTES - 256, 2),
                AIC_KIND_BOUNDS, "through src");
    must_reject(rig, dense_unary(AIC_OP_vconv, AIC_F16, AIC_BF16, 0, 0, 1), AIC_KIND_ILLEGAL,
                "f16 into bf16 on chip 910b1");
    must_reject(rig, RIG_OP(vcmpv, vector_binary, AIC_I32, AIC_NONE, .mode = AIC_LT),
                AIC_KIND_ILLEGAL, "other than equality");
    must_reject(rig, RIG_OP(vcadd, vector_reduce, AIC_F32, AIC_NONE, .repeat = 256),
                AIC_KIND_ILLEGAL, "repeat = 256");
    must_reject(rig, RIG_OP(vmerge, vector_merge, AIC_F32, AIC_NONE, .valid = 1), AIC_KIND_ILLEGAL,
                "3, 7 or 15");
    memset(ub_of(rig), 0, 256);
    ((int32_t *)ub_of(rig))[5] = -4;
    must_reject(rig, RIG_OP(vgather, vector_indexed, AIC_U32, AIC_NONE, .repeat = 1),
                AIC_KIND_BOUNDS, "offset -4 at position 5");
    rig->sprs[AIC_SPR_CTRL] |= AIC_CTRL_COUNTER_MASK;
    must_reject(rig, dense_unary(AIC_OP_vabs, AIC_F32, AIC_NONE, 0, 0, 1), AIC_KIND_BOUNDS,
                "count of -1");
    rig_free(rig);
}
END_TEST

START_TEST(masked_lanes_may_lie_outside_ub) {
    rig *rig = small_rig("910b1", 5);
    rig->sprs[AIC_SPR_MASK0] = 0xff;
    must_run(rig, RIG_OP(vabs, vector_unary, AIC_F32, AIC_NONE, 0, TESTED_BYTES - 32, 0, 60000,
                         60000, .repeat = 1));
    ck_assert_uint_eq(touched_bytes(rig, "src"), 32);
    rig->sprs[AIC_SPR_MASK0] = 0;
    must_run(rig, dense_unary(AIC_OP_vabs, AIC_F32, AIC_NONE, 1 << 23, 1 << 23, 9));
    ck_assert_uint_eq(rig->footprint.count, 0);
    rig_free(rig);
}
END_TEST

/* Small enough to be in bounds often, and overlapping freely. */
static void scramble(aic_op *op, uint64_t *seed) {
    aic_field fields[AIC_MAX_FIELDS];
    size_t count = aic_table[op->operation].format->list_fields(&op->operands, fields);
    for (size_t i = 0, at = 0; i < count; at += fields[i++].bytes) {
        uint64_t value =
            test_random(seed) % (fields[i].bytes >= 4 && fields[i].largest > 255 ? 64 : 16);
        if (fields[i].largest < 16)
            value %= fields[i].largest + 1;
        else if (fields[i].bytes >= 4 && fields[i].largest > 255)
            value = test_random(seed) % 8 ? value * 32 : TESTED_BYTES - value * 32;
        write_bits((uint8_t *)&op->operands, 8 * at, 8 * fields[i].bytes, value);
    }
}

START_TEST(any_operands_stay_in_their_footprint_and_agree_on_all_hosts) {
    rig *rig = small_rig("950pr", 6);
    uint64_t seed = 6;
    int accepted = 0;
    for (int trial = 0; trial < 30000; trial++) {
        aic_op op = {.operation = test_between(&seed, AIC_OP_vadd, AIC_OP_vmerge_until_empty),
                     .type = test_random(&seed) % AIC_TYPE_COUNT};
        const aic_row *row = &aic_table[op.operation];
        if (!row->name || !((row->types | row->extended_types) >> op.type & 1))
            continue;
        op.type2 = op.operation == AIC_OP_vconv || trial % 8 == 0
                       ? test_random(&seed) % AIC_TYPE_COUNT
                       : AIC_NONE;
        scramble(&op, &seed);
        choose_lanes(rig, 32, &seed);
        for (unsigned word = 0; word < 1024; word++)
            ((uint32_t *)ub_of(rig))[word] =
                test_random(&seed) & (row->kind == AIC_ROW_EAGER ? 0xfe0 : UINT32_MAX);
        accepted += rig_run(rig, op);
    }
    ck_assert_int_gt(accepted, 2000);
    rig_free(rig);
}
END_TEST

TEST_SUITE("vector rules", only_register_based_chips_flush_subnormals,
           a_repeat_sees_what_earlier_ones_wrote,
           a_cast_may_widen_from_the_top_half_of_its_destination, faults_are_refused_by_name,
           masked_lanes_may_lie_outside_ub,
           any_operands_stay_in_their_footprint_and_agree_on_all_hosts)
