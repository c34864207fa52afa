#include "models/dma/geometry.h"

#include "isa/table.h"

#define SMALL_C0_ELEMENTS 4
#define LAST_WIDENING_MODE 5

static uint64_t gm_stride_of(uint64_t strides) {
    return strides & ((UINT64_C(1) << AIC_LOCAL_STRIDE_SHIFT) - 1);
}

static uint64_t local_stride_of(uint64_t strides) {
    return strides >> AIC_LOCAL_STRIDE_SHIFT;
}

static uint32_t to_whole_block(uint64_t bytes) {
    return -bytes % AIC_BLOCK_BYTES;
}

/* Each direction has a register of counts, followed by the inner and the outer loop's strides. */
static void apply_loops(const aic_op *op, aic_transfer *transfer) {
    bool is_inbound = transfer->src.space == AIC_GM;
    aic_spr counts = is_inbound ? AIC_SPR_IN_LOOPS : AIC_SPR_OUT_LOOPS;
    aic_transfer_end *gm = is_inbound ? &transfer->src : &transfer->dst;
    aic_transfer_end *local = is_inbound ? &transfer->dst : &transfer->src;
    for (int loop = 1; loop <= 2; loop++) {
        uint64_t strides = aic_op_spr(op, counts + loop);
        transfer->count[loop] = (uint32_t)(aic_op_spr(op, counts) >> (loop - 1) * 32) + 1;
        gm->stride[loop] = gm_stride_of(strides);
        local->stride[loop] = local_stride_of(strides);
    }
}

static void set_end(aic_transfer_end *end, aic_space space, uint64_t start, uint64_t stride) {
    *end = (aic_transfer_end){space, AIC_OWN, start, {stride}};
}

static void set_bursts(aic_transfer *transfer, uint64_t bytes, uint32_t count, aic_l2_policy l2) {
    transfer->bytes = bytes;
    transfer->count[0] = count;
    transfer->count[1] = transfer->count[2] = 1;
    transfer->l2 = l2;
    transfer->padding = (aic_padding){0};
}

typedef struct {
    aic_space from, to;
} route;

static route block_route(aic_operation operation) {
    switch (operation) {
    case AIC_OP_copy_gm_to_ub:
        return (route){AIC_GM, AIC_UB};
    case AIC_OP_copy_ub_to_gm:
        return (route){AIC_UB, AIC_GM};
    case AIC_OP_copy_ub_to_ub:
        return (route){AIC_UB, AIC_UB};
    case AIC_OP_copy_gm_to_l1:
        return (route){AIC_GM, AIC_L1};
    case AIC_OP_copy_l1_to_gm:
        return (route){AIC_L1, AIC_GM};
    case AIC_OP_copy_ub_to_l1:
        return (route){AIC_UB, AIC_L1};
    default:
        return (route){AIC_L1, AIC_UB};
    }
}

void aic_block_transfer(aic_transfer *transfer, const aic_op *op) {
    const aic_block_copy *copy = &op->operands.block_copy;
    uint64_t blocks = copy->blocks;
    route way = block_route(op->operation);
    set_end(&transfer->src, way.from, copy->src, (blocks + copy->src_gap) * AIC_BLOCK_BYTES);
    set_end(&transfer->dst, way.to, copy->dst, (blocks + copy->dst_gap) * AIC_BLOCK_BYTES);
    set_bursts(transfer, blocks * AIC_BLOCK_BYTES, copy->count, copy->l2);
    if (op->operation == AIC_OP_copy_gm_to_ub || op->operation == AIC_OP_copy_ub_to_gm)
        apply_loops(op, transfer);
    else if (op->operation == AIC_OP_copy_ub_to_l1)
        transfer->dst.peer = AIC_CUBE_PEER;
    else if (op->operation == AIC_OP_copy_l1_to_ub)
        transfer->dst.peer = AIC_VECTOR_PEER0 + copy->sub_block;
}

static void add_padding(const aic_op *op, aic_padding *padding) {
    const aic_byte_copy *copy = &op->operands.byte_copy;
    if (copy->count > 1 && copy->local_stride == copy->bytes) {
        padding->tail = to_whole_block((uint64_t)copy->bytes * copy->count);
    } else {
        padding->left = copy->left;
        padding->right = copy->right + to_whole_block(copy->left + copy->bytes + copy->right);
    }
    padding->element = aic_type_bits(op->type) / 8;
    padding->value = aic_op_spr(op, AIC_SPR_MOV_PAD_VAL);
    padding->repeats_first = !copy->constant_pad && !copy->left && !copy->right;
}

void aic_byte_transfer(aic_transfer *transfer, const aic_op *op) {
    const aic_byte_copy *copy = &op->operands.byte_copy;
    bool is_inbound = op->operation != AIC_OP_copy_ub_to_gm_bytes;
    aic_space buffer = op->operation == AIC_OP_copy_gm_to_l1_bytes ? AIC_L1 : AIC_UB;
    set_end(is_inbound ? &transfer->src : &transfer->dst, AIC_GM, copy->gm, copy->gm_stride);
    set_end(is_inbound ? &transfer->dst : &transfer->src, buffer, copy->local, copy->local_stride);
    set_bursts(transfer, copy->bytes, copy->count, copy->l2);
    apply_loops(op, transfer);
    if (is_inbound)
        add_padding(op, &transfer->padding);
}

void aic_channel_transfer(aic_transfer *transfer, const aic_op *op) {
    static const uint8_t group_bytes[] = {0, 1, 2, 4, 8, 16, 4, 8, 16};
    const aic_channel_copy *copy = &op->operands.channel_copy;
    uint64_t group = group_bytes[copy->mode];
    uint64_t stride = (uint64_t)copy->stride * AIC_BLOCK_BYTES;
    if (copy->mode > LAST_WIDENING_MODE)
        *transfer =
            (aic_transfer){.src = {AIC_GM, AIC_OWN, copy->src, {AIC_BLOCK_BYTES, stride}},
                           .dst = {AIC_L1, AIC_OWN, copy->dst, {group, group * copy->blocks}},
                           .bytes = group,
                           .count = {copy->blocks, copy->count, 1}};
    else
        *transfer = (aic_transfer){.src = {AIC_GM, AIC_OWN, copy->src, {group}},
                                   .dst = {AIC_L1, AIC_OWN, copy->dst, {stride}},
                                   .bytes = group,
                                   .count = {copy->count, 1, 1},
                                   .padding = {.right = AIC_BLOCK_BYTES - group,
                                               .element = group == 1 ? 1 : 2,
                                               .value = aic_op_spr(op, AIC_SPR_PADDING)}};
}

aic_nz_layout aic_nz_layout_of(const aic_op *op) {
    const aic_nz_copy *copy = &op->operands.nz_copy;
    unsigned element = aic_type_bits(op->type) / 8;
    bool is_small = copy->small_c0 && copy->columns <= SMALL_C0_ELEMENTS;
    unsigned cell = is_small ? SMALL_C0_ELEMENTS * element : AIC_BLOCK_BYTES;
    return (aic_nz_layout){.element = element,
                           .cell = cell,
                           .whole_columns = copy->columns * element / cell,
                           .last_bytes = copy->columns * element % cell,
                           .row_stride =
                               is_small ? cell : (uint64_t)copy->dst_row_stride * AIC_BLOCK_BYTES,
                           .column_stride = (uint64_t)copy->dst_column_stride * AIC_BLOCK_BYTES};
}

bool aic_dimensions_of(const aic_op *op, aic_dimension dimensions[AIC_NDIM]) {
    const aic_ndim_copy *copy = &op->operands.ndim_copy;
    const uint32_t sizes[AIC_NDIM] = {copy->size0, copy->size1, copy->size2, copy->size3,
                                      copy->size4};
    unsigned element = aic_type_bits(op->type) / 8;
    bool has_elements = true;
    for (int i = 0; i < AIC_NDIM; i++) {
        uint64_t strides = aic_op_spr(op, AIC_SPR_NDDMA_STRIDE0 + i);
        uint16_t pads = i ? aic_op_spr(op, AIC_SPR_NDDMA_PADS) >> 16 * (i - 1)
                          : (uint64_t)(copy->left0 | copy->right0 << 8);
        dimensions[i] = (aic_dimension){.size = sizes[i],
                                        .left = pads & 0xff,
                                        .right = pads >> 8,
                                        .src_stride = gm_stride_of(strides) * element,
                                        .dst_stride = local_stride_of(strides) * element};
        has_elements &= sizes[i] > 0;
    }
    return has_elements;
}
