/* The footprint of Fixpipe. */
#include "models/cube/fixpipe.h"
#include "models/cube/footprints.h"
#include "models/dma/atomic.h"

static void check_conversion(const aic_op *op, aic_footprint *footprint) {
    const aic_fixpipe *fix = &op->operands.fixpipe;
    aic_quant mode = aic_quant_of(op);
    if (op->type != AIC_F32 && op->type != AIC_I32 && op->type != AIC_F16)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "cannot read %s from L0C",
                   aic_type_names[op->type]);
    else if (!mode.name)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has quantisation mode %u, which is not modelled",
                   fix->quant);
    else if (mode.from != op->type)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has mode %s, which reads %s, but src is %s",
                   mode.name, aic_type_names[mode.from], aic_type_names[op->type]);
    else if (fix->dst_bits && fix->dst_bits != aic_type_bits(mode.to))
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "has mode %s, which writes %s, but the elements of dst have %u bits", mode.name,
                   aic_type_names[mode.to], fix->dst_bits);
    else if (mode.feature != AIC_FEATURE_base)
        aic_require(footprint, mode.feature, mode.name);
    if (fix->relu == AIC_RELU_LEAKY && mode.to == AIC_I32)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "cannot apply a leaky ReLU to i32 results");
    if (op->type == AIC_F16)
        aic_require(footprint, AIC_FEATURE_f16_accumulator, "f16 in L0C");
}

static void check_path(const aic_fixpipe *fix, aic_footprint *footprint) {
    if (fix->space == AIC_UB)
        aic_require(footprint, AIC_FEATURE_l0c_to_ub, "the path from L0C to UB");
    else if (fix->space != AIC_GM && fix->space != AIC_L1)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has dst in %s, and it must be in GM, L1 or UB",
                   aic_space_names[fix->space]);
    if (fix->layout == AIC_OUT_DN)
        aic_require(footprint, AIC_FEATURE_extended_dma, "the DN layout");
    if (fix->layout == AIC_OUT_ND && fix->space == AIC_L1)
        aic_require(footprint, AIC_FEATURE_extended_dma, "the ND layout in L1");
}

static void check_targets(const aic_fixpipe *fix, aic_footprint *footprint) {
    if (fix->targets == AIC_ONE_TARGET)
        return;
    if (fix->space != AIC_UB || fix->layout == AIC_OUT_DN || fix->quant != AIC_QUANT_NoQuant)
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "can have two destinations only in UB, as NZ or ND, and with NoQuant");
    else if (fix->targets == AIC_HALVE_ROWS && fix->m % 2)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "halves m, which must be even, not %u", fix->m);
    else if (fix->targets == AIC_HALVE_COLUMNS && fix->n % 32)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "halves n, which must be a multiple of 32, not %u",
                   fix->n);
}

static void check_shape(const aic_fixpipe *fix, const aic_fix_transfer *transfer,
                        aic_footprint *footprint) {
    bool splits = fix->layout == AIC_OUT_NZ_SPLIT;
    unsigned multiple = splits ? 8 : fix->layout == AIC_OUT_NZ ? AIC_GROUP_COLUMNS : 1;
    if (splits && transfer->bits != 32)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "can split channels only of 32-bit results");
    if (fix->n % multiple)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "writes NZ, so n must be a multiple of %u, not %u",
                   multiple, fix->n);
    if (transfer->bits == 4 && (fix->n % 2 || fix->layout == AIC_OUT_DN))
        aic_reject(footprint, AIC_KIND_ILLEGAL, "must write 4-bit results in pairs along a row");
    if (!transfer->src_row_step)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "writes DN with a source row stride of 0");
}

/* The unit flag works on whole fractals, so with it the padding rows count as read. */
static void touch_source(const aic_op *op, const aic_fix_transfer *transfer,
                         aic_footprint *footprint) {
    const aic_fixpipe *fix = &op->operands.fixpipe;
    uint64_t row_bytes = aic_l0c_row_bytes(op->type);
    uint32_t rows = fix->unit_flag ? aic_padded(fix->m, AIC_FRACTAL_ROWS) : fix->m;
    aic_range range = aic_rows(fix->src, row_bytes, rows, transfer->src_row_step);
    range = aic_repeated(range, aic_groups(fix->n, AIC_GROUP_COLUMNS), transfer->src_group_step);
    range = aic_repeated(range, transfer->matrices, transfer->src_matrix_step);
    aic_touch(footprint, (aic_access){"src", range, row_bytes, AIC_L0C, .mode = AIC_READ});
    if (aic_quant_of(op).scaling == AIC_SCALE_COLUMN)
        aic_touch(footprint, (aic_access){"its quantisation words",
                                          aic_run(aic_quant_words_offset(op), fix->n * UINT64_C(8)),
                                          .space = AIC_FB, .mode = AIC_READ});
}

static void touch_written(const aic_op *op, aic_footprint *footprint, aic_range range,
                          uint32_t target, uint16_t alignment) {
    const aic_fixpipe *fix = &op->operands.fixpipe;
    footprint->work += aic_range_bytes(&range);
    if (fix->space == AIC_GM)
        aic_touch_store(footprint, op->ctrl, range, fix->l2);
    else
        aic_touch_offset(footprint, (aic_access){"dst", range, alignment, fix->space, AIC_WRITE,
                                                 .peer = aic_target_peer(fix, target)});
}

static void touch_target(const aic_op *op, const aic_fix_transfer *transfer, uint32_t target,
                         aic_footprint *footprint) {
    const aic_fixpipe *fix = &op->operands.fixpipe;
    uint64_t dst = fix->space == AIC_GM ? fix->dst : AIC_OFFSET(fix->dst);
    uint64_t bits = transfer->bits;
    if (fix->layout == AIC_OUT_ND || fix->layout == AIC_OUT_DN) {
        uint32_t length = fix->layout == AIC_OUT_ND ? transfer->n : transfer->m;
        uint32_t lines = fix->layout == AIC_OUT_ND ? transfer->m : transfer->n;
        aic_range matrix = aic_rows(dst, length * bits / 8, lines, transfer->dst_step);
        touch_written(op, footprint,
                      aic_repeated(matrix, transfer->matrices, transfer->dst_matrix_step), target,
                      AIC_BLOCK_BYTES);
        return;
    }
    uint32_t groups = transfer->n / transfer->group;
    uint64_t column_bits = transfer->m * bits;
    touch_written(op, footprint,
                  aic_rows(dst, transfer->group * column_bits / 8, groups, transfer->dst_step),
                  target, AIC_BLOCK_BYTES);
    if (transfer->n % transfer->group)
        touch_written(op, footprint,
                      aic_run(dst + groups * transfer->dst_step,
                              transfer->n % transfer->group * column_bits / 8),
                      target, groups ? 0 : AIC_BLOCK_BYTES);
}

AIC_FOOTPRINT(fixpipe) {
    const aic_fixpipe *fix = &op->operands.fixpipe;
    check_conversion(op, footprint);
    check_path(fix, footprint);
    check_targets(fix, footprint);
    if (footprint->is_rejected)
        return;
    aic_fix_transfer transfer = aic_transfer_of(op, footprint->chip);
    if (!transfer.m || !transfer.n || !transfer.matrices)
        return;
    check_shape(fix, &transfer, footprint);
    aic_state_unit_flag(footprint, fix->unit_flag);
    touch_source(op, &transfer, footprint);
    uint32_t written = footprint->count;
    for (uint32_t target = 0; target < transfer.targets; target++)
        touch_target(op, &transfer, target, footprint);
    for (; written < footprint->count; written++)
        footprint->accesses[written].element_bits = transfer.bits;
    footprint->cost = fix->space == AIC_GM ? AIC_COST_l0c_to_gm : AIC_COST_l0c_to_chip;
}
