/* Footprints of the 2-D loads, the table loads and the fills. */
#include "models/cube/footprints.h"
#include "models/cube/load.h"

static uint16_t alignment_in(aic_space space) {
    switch (space) {
    case AIC_GM:
        return 0;
    case AIC_L0A:
    case AIC_L0B:
        return AIC_FRACTAL_BYTES;
    case AIC_BT:
        return 64;
    case AIC_FB:
        return AIC_FPC_UNIT;
    default:
        return AIC_BLOCK_BYTES;
    }
}

static void touch_source(aic_footprint *footprint, const char *operand, aic_range range) {
    aic_touch_offset(footprint,
                     (aic_access){operand, range, AIC_BLOCK_BYTES, AIC_L1, .mode = AIC_READ});
}

AIC_INLINE void touch_destination(aic_footprint *footprint, aic_space buffer, aic_range range) {
    aic_touch(footprint,
              (aic_access){"dst", range, alignment_in(buffer), buffer, .mode = AIC_WRITE});
    footprint->work += aic_range_bytes(&range);
}

static void expect_buffer(aic_footprint *footprint, aic_space buffer, aic_space expected) {
    if (buffer != expected)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has dst in %s, and it must be in %s",
                   aic_space_names[buffer], aic_space_names[expected]);
}

static void check_load_from_gm(aic_footprint *footprint, const aic_load *load) {
    if (load->to == AIC_L0A || load->to == AIC_L0B)
        aic_require(footprint, AIC_FEATURE_gm_to_l0, "the path from GM to L0A and L0B");
    else
        expect_buffer(footprint, load->to, AIC_L1);
    if (load->transposed_bits)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "cannot transpose on the way from GM");
}

AIC_INLINE void touch_load(aic_footprint *footprint, aic_load load, aic_l2_policy l2) {
    if (load.from == AIC_GM)
        check_load_from_gm(footprint, &load);
    else
        aic_expect_l0(footprint, load.to);
    aic_touch_offset(footprint,
                     (aic_access){"src", aic_walk_range(&load.src, load.count),
                                  alignment_in(load.from), load.from, AIC_READ, .l2 = l2});
    touch_destination(footprint, load.to, aic_walk_range(&load.dst, load.count));
}

static void charge_for_squares(aic_footprint *footprint) {
    if (footprint->cost == AIC_COST_l1_to_l0b)
        footprint->work = (uint64_t)((double)footprint->work * footprint->chip->l1_square_cost);
}

AIC_FOOTPRINT(fractal_line) {
    const aic_fractal_line *line = &op->operands.fractal_line;
    if (line->transpose && line->bits != 16)
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "transposes only 16-bit elements, not those of %u bits", line->bits);
    touch_load(footprint, aic_line_load(op), line->l2);
}

static bool holds_whole_squares(aic_footprint *footprint, const aic_fractal_block *block) {
    if (!aic_expect_width(footprint, block->bits))
        return false;
    uint32_t height = aic_square_height(block->bits);
    uint32_t width = aic_square_width(block->bits);
    if (block->m_step % height || block->k_step % width)
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "transposes %u-bit elements, so m_step and k_step must be multiples of %u and "
                   "%u, not %u and %u",
                   block->bits, height, width, block->m_step, block->k_step);
    return !footprint->is_rejected;
}

AIC_FOOTPRINT(fractal_block) {
    const aic_fractal_block *block = &op->operands.fractal_block;
    if (aic_load_source(op) == AIC_L1 && (block->m_step > UINT8_MAX || block->k_step > UINT8_MAX))
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "has m_step = %u and k_step = %u, and the most they may be is 255",
                   block->m_step, block->k_step);
    if (!block->transpose || holds_whole_squares(footprint, block))
        touch_load(footprint, aic_block_load(op), block->l2);
    if (block->transpose && block->bits != 16) /* a square of those is one fractal */
        charge_for_squares(footprint);
}

AIC_FOOTPRINT(square_line) {
    if (aic_expect_width(footprint, op->operands.square_line.bits))
        touch_load(footprint, aic_square_load(op), AIC_L2_NORMAL);
    charge_for_squares(footprint);
}

static aic_range run_of(uint32_t address, uint64_t start, uint64_t count, uint64_t unit) {
    return aic_run(AIC_OFFSET(address) + start * unit, count * unit);
}

AIC_FOOTPRINT(sparse_line) {
    const aic_sparse_line *line = &op->operands.sparse_line;
    touch_source(footprint, "src", run_of(line->src, line->start, line->repeat, AIC_FRACTAL_BYTES));
    touch_source(footprint, "indices",
                 run_of(line->indices, line->start, line->repeat, AIC_INDEX_FRACTAL_BYTES));
    touch_destination(footprint, AIC_L0B, run_of(line->dst, 0, line->repeat, AIC_FRACTAL_BYTES));
    touch_destination(
        footprint, AIC_IDX,
        run_of(AIC_OFFSET(line->dst) / AIC_INDEX_RATIO, 0, line->repeat, AIC_INDEX_FRACTAL_BYTES));
}

AIC_FOOTPRINT(table_bursts) {
    const aic_table_bursts *copy = &op->operands.table_bursts;
    if (op->operation == AIC_OP_load_scales)
        expect_buffer(footprint, copy->buffer, copy->buffer == AIC_MXB ? AIC_MXB : AIC_MXA);
    else
        expect_buffer(footprint, copy->buffer, op->operation == AIC_OP_load_bias ? AIC_BT : AIC_FB);
    bool widens = op->type != AIC_NONE;
    uint64_t bytes = (uint64_t)copy->blocks * AIC_BLOCK_BYTES;
    aic_range src = aic_rows(copy->src, bytes, copy->count, copy->src_stride * UINT64_C(32));
    aic_range dst =
        aic_rows(copy->dst, bytes << widens, copy->count, copy->dst_stride * UINT64_C(32));
    aic_touch(footprint, (aic_access){"src", src, AIC_BLOCK_BYTES, AIC_L1, AIC_READ,
                                      .element_bits = widens ? 16 : 8});
    aic_touch(footprint, (aic_access){"dst", dst, alignment_in(copy->buffer), copy->buffer,
                                      AIC_WRITE, .element_bits = widens ? 32 : 8});
    footprint->work = aic_range_bytes(&dst);
}

AIC_FOOTPRINT(cube_fill) {
    const aic_cube_fill *fill = &op->operands.cube_fill;
    if (op->operation == AIC_OP_fill_l1)
        expect_buffer(footprint, fill->buffer, AIC_L1);
    else
        aic_expect_l0(footprint, fill->buffer);
    footprint->cost = AIC_COST_fill;
    uint64_t unit = aic_fill_unit(fill);
    touch_destination(
        footprint, fill->buffer,
        aic_rows(fill->dst, fill->length * unit, fill->repeat, (fill->length + fill->gap) * unit));
}
