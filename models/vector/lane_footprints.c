/* Footprints of the rows that work lane by lane, and of the reductions. */
#include "models/vector/touch.h"

#define BYTES (AIC_T(I8) | AIC_T(U8))

/* The second types that a row takes for a first one: on every chip, and with extended types. */
typedef struct {
    aic_operation operation;
    aic_type from;
    uint32_t to;
    uint32_t extended;
} conversion;

static const conversion conversions[] = {
    {AIC_OP_vconv, AIC_F32,
     AIC_T(F32) | AIC_T(F16) | AIC_T(BF16) | AIC_T(I16) | AIC_T(I32) | AIC_T(I64),
     AIC_T(E4M3) | AIC_T(E5M2) | AIC_T(HIF8)},
    {AIC_OP_vconv, AIC_F16, AIC_T(F32) | AIC_T(I4) | BYTES | AIC_T(I16) | AIC_T(I32),
     AIC_T(F16) | AIC_T(BF16) | AIC_T(HIF8)},
    {AIC_OP_vconv, AIC_BF16, AIC_T(F32) | AIC_T(I32),
     AIC_T(F16) | AIC_T(BF16) | AIC_T(E2M1) | AIC_T(E1M2)},
    {AIC_OP_vconv, AIC_I32, AIC_T(F32) | AIC_T(F16) | AIC_T(I16) | AIC_T(I64),
     AIC_T(U8) | AIC_T(U16)},
    {AIC_OP_vconv, AIC_I16, AIC_T(F32) | AIC_T(F16),
     AIC_T(I4) | AIC_T(U8) | AIC_T(I32) | AIC_T(U32)},
    {AIC_OP_vconv, AIC_I64, AIC_T(F32) | AIC_T(I32), 0},
    {AIC_OP_vconv, AIC_I8, AIC_T(F16), AIC_T(I16) | AIC_T(I32)},
    {AIC_OP_vconv, AIC_U8, AIC_T(F16), AIC_BITS_16_32},
    {AIC_OP_vconv, AIC_I4, AIC_T(F16), AIC_T(BF16) | AIC_T(I16)},
    {AIC_OP_vconv, AIC_U16, 0, AIC_T(U8) | AIC_T(U32)},
    {AIC_OP_vconv, AIC_U32, 0, AIC_T(U8) | AIC_T(I16) | AIC_T(U16)},
    {AIC_OP_vconv, AIC_E4M3, 0, AIC_T(F32)},
    {AIC_OP_vconv, AIC_E5M2, 0, AIC_T(F32)},
    {AIC_OP_vconv, AIC_HIF8, 0, AIC_T(F32) | AIC_T(F16)},
    {AIC_OP_vconv, AIC_E2M1, 0, AIC_T(BF16)},
    {AIC_OP_vconv, AIC_E1M2, 0, AIC_T(BF16)},
    {AIC_OP_vdeq8, AIC_I16, BYTES, 0},
    {AIC_OP_vadddeqrelu, AIC_I32, AIC_T(F16), 0},
    {AIC_OP_vaddrelu, AIC_F32, AIC_T(F16), 0},
    {AIC_OP_vaddrelu, AIC_F16, AIC_T(I8), 0},
    {AIC_OP_vaddrelu, AIC_I16, AIC_T(I8), 0},
    {AIC_OP_vaddrelu, AIC_I64, 0, AIC_T(F32) | AIC_T(I32)},
    {AIC_OP_vmul, AIC_F16, BYTES, 0},
    {AIC_OP_vmul, AIC_I64, 0, AIC_T(F32) | AIC_T(I32)},
    {AIC_OP_vmuls, AIC_F32, 0, AIC_T(F16)},
    {AIC_OP_vmla, AIC_F16, AIC_T(F32), 0},
    {AIC_OP_vaxpy, AIC_F16, AIC_T(F32), 0},
    {AIC_OP_vexpsub, AIC_F16, AIC_T(F32), 0},
    {AIC_OP_vcadd, AIC_I16, 0, AIC_T(I32)},
    {AIC_OP_vcadd, AIC_U16, 0, AIC_T(U32)},
};

static bool can_convert(const aic_op *op, const aic_chip *chip) {
    aic_operation operation = op->operation == AIC_OP_vsubrelu ? AIC_OP_vaddrelu : op->operation;
    for (size_t i = 0; i < sizeof conversions / sizeof *conversions; i++) {
        const conversion *known = &conversions[i];
        uint32_t extended = aic_chip_has(chip, AIC_FEATURE_extended_types) ? known->extended : 0;
        if (known->operation == operation && known->from == op->type)
            return ((known->to | extended) & chip->vector_types) >> aic_result_type(op) & 1;
    }
    return false;
}

static bool check_types(const aic_op *op, aic_footprint *footprint) {
    bool converts = aic_result_type(op) != op->type || op->operation == AIC_OP_vconv ||
                    op->operation == AIC_OP_vdeq8 || op->operation == AIC_OP_vadddeqrelu;
    if (!converts || can_convert(op, footprint->chip))
        return true;
    aic_reject(footprint, AIC_KIND_ILLEGAL, "cannot turn %s into %s on chip %s",
               aic_type_names[op->type], aic_type_names[aic_result_type(op)],
               footprint->chip->name);
    return false;
}

static void check_rounding(const aic_op *op, aic_footprint *footprint, unsigned rounding) {
    aic_type to = aic_result_type(op);
    if ((rounding == AIC_ROUND_ODD && to != AIC_F16) ||
        (rounding == AIC_ROUND_HYBRID && to != AIC_HIF8))
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has no %s rounding into %s",
                   rounding == AIC_ROUND_ODD ? "odd" : "hybrid", aic_type_names[to]);
}

static void check_relation(const aic_op *op, aic_footprint *footprint, unsigned relation) {
    if (relation >= AIC_RELATION_COUNT)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has no relation %u", relation);
    else if (op->type == AIC_I32 && relation != AIC_EQ)
        aic_require(footprint, AIC_FEATURE_extended_types,
                    "a comparison of i32 other than equality");
}

/* A few repeats are all read before the first is written. How far ahead the reads stay after that
 * depends on timing. Other overlaps have one outcome, and kernels rely on them. */
static void check_overlap(aic_footprint *footprint, const aic_lane_shape *shape,
                          const aic_strided *source, const char *name) {
    if (aic_all_repeats(&shape->repeats) > AIC_READ_AHEAD_REPEATS && aic_overtakes(shape, source))
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "has dst at UB address %u overlapping %s at %u, so that a repeat overwrites "
                   "what the next one reads",
                   shape->dst.start, name, source->start);
}

static void touch_dst(aic_footprint *footprint, const aic_lane_shape *shape) {
    const aic_strided *dst = &shape->dst;
    aic_ub_use access = aic_ub_use_of("dst", shape->updates_dst ? AIC_UPDATE : AIC_WRITE,
                                      dst->block_bytes, dst->bits);
    if (dst->bits != 1) {
        aic_touch_lanes(footprint, access, dst, &shape->repeats);
        return;
    }
    /* A comparison writes zero for its masked lanes. */
    aic_touch_range(
        footprint, access,
        aic_run(dst->start, (uint64_t)aic_all_repeats(&shape->repeats) * dst->repeat_stride));
}

static void touch_shape(const aic_op *op, aic_footprint *footprint, const aic_lane_shape *shape) {
    bool has_two = shape->sources[1].bits || shape->sources[2].bits == 1;
    const char *names[] = {has_two ? "src0" : "src", "src1", "bits"};
    for (int i = 0; i < AIC_LANE_SOURCES - shape->updates_dst; i++) {
        const aic_strided *source = &shape->sources[i];
        if (!source->bits)
            continue;
        aic_touch_lanes(footprint, aic_ub_use_of(names[i], AIC_READ, AIC_BLOCK_BYTES, source->bits),
                        source, &shape->repeats);
        if (shape->dst.bits)
            check_overlap(footprint, shape, source, names[i]);
    }
    unsigned bits = aic_type_bits(op->type);
    if (shape->takes_value && shape->options & AIC_VALUE_IN_UB &&
        aic_require(footprint, AIC_FEATURE_register_vector, "a scalar operand held in UB"))
        aic_touch_range(footprint, aic_ub_use_of("value", AIC_READ, bits / 8, bits),
                        aic_run(shape->value, bits / 8));
    touch_dst(footprint, shape);
    aic_count_work(footprint, &shape->repeats);
}

AIC_FOOTPRINT(vector_unary) {
    if (!aic_check_count(op, footprint) || !check_types(op, footprint))
        return;
    aic_lane_shape shape;
    aic_unary_shape(&shape, op, footprint->memory);
    if (op->operation == AIC_OP_vconv)
        check_rounding(op, footprint, shape.mode);
    if (op->operation == AIC_OP_vcmpvs)
        check_relation(op, footprint, shape.mode);
    touch_shape(op, footprint, &shape);
    if (op->operation == AIC_OP_vdeq8 && shape.mode & AIC_DEQ_TABLE)
        aic_touch_range(footprint, aic_ub_use_of("scales", AIC_READ, 0, 64),
                        aic_run(aic_deq_table(op), AIC_DEQ_TABLE_WORDS * sizeof(uint64_t)));
}

AIC_FOOTPRINT(vector_binary) {
    if (!aic_check_count(op, footprint) || !check_types(op, footprint))
        return;
    aic_lane_shape shape;
    aic_binary_shape(&shape, op, footprint->memory);
    if (op->operation == AIC_OP_vcmpv)
        check_relation(op, footprint, shape.mode);
    footprint->sets_results = op->operation == AIC_OP_vcmp;
    touch_shape(op, footprint, &shape);
}

AIC_FOOTPRINT(vector_select) {
    if (!aic_check_count(op, footprint) || !check_types(op, footprint))
        return;
    aic_lane_shape shape;
    aic_select_shape(&shape, op, footprint->memory);
    touch_shape(op, footprint, &shape);
}

AIC_FOOTPRINT(compare_mask) {
    bool loads = op->operation == AIC_OP_load_cmpmask;
    aic_touch_range(footprint,
                    aic_ub_use_of(loads ? "src" : "dst", loads ? AIC_READ : AIC_WRITE,
                                  AIC_COMPARE_MASK_BYTES, 1),
                    aic_run(op->operands.compare_mask.address, AIC_COMPARE_MASK_BYTES));
    footprint->sets_results = loads;
    footprint->work = AIC_REPEAT_BYTES;
}

static bool check_scope(const aic_op *op, aic_footprint *footprint) {
    const aic_vector_reduce *in = &op->operands.vector_reduce;
    bool is_by_repeat = footprint->cost == AIC_COST_vector_reduce_repeat;
    if (in->repeat > UINT8_MAX && in->scope != AIC_ALL_REPEATS)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has repeat = %u, and the most it may be is 255",
                   in->repeat);
    if ((in->scope == AIC_INTO_ACC && op->operation != AIC_OP_vcadd) ||
        (in->scope == AIC_ALL_REPEATS && !is_by_repeat))
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has no scope %u", in->scope);
    return !footprint->is_rejected;
}

AIC_FOOTPRINT(vector_reduce) {
    if (!aic_check_count(op, footprint) || !check_types(op, footprint) ||
        !check_scope(op, footprint))
        return;
    aic_reduce_shape shape = aic_reduce_shape_of(op, footprint->chip);
    unsigned bytes = aic_lane_bytes(&shape.dst, shape.results.lanes);
    aic_touch_lanes(footprint, aic_ub_use_of("src", AIC_READ, AIC_BLOCK_BYTES, shape.src.bits),
                    &shape.src, &shape.repeats);
    aic_touch_lanes(footprint,
                    aic_ub_use_of("dst", AIC_WRITE,
                                  bytes < AIC_BLOCK_BYTES ? bytes : AIC_BLOCK_BYTES,
                                  shape.dst.bits),
                    &shape.dst, &shape.results);
    footprint->sets_results = op->operation == AIC_OP_vcmax || op->operation == AIC_OP_vcmin ||
                              op->operands.vector_reduce.scope == AIC_INTO_ACC ||
                              aic_keeps_last_sum(op, footprint->chip);
    /* The sixteen lanes of a block take the same path as a whole repeat. */
    if (shape.src.bits == 16 && op->operation != AIC_OP_vcpadd)
        footprint->cost = AIC_COST_vector_reduce_repeat;
    aic_count_work(footprint, &shape.repeats);
}
