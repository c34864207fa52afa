/* Footprints of the sorts. */
#include "models/vector/merge.h"
#include "models/vector/touch.h"

AIC_FOOTPRINT(vector_sort) {
    const aic_vector_sort *in = &op->operands.vector_sort;
    unsigned bits = aic_type_bits(op->type);
    uint64_t count = in->repeat * AIC_SORT_RUN;
    aic_touch_range(footprint, aic_ub_use_of("scores", AIC_READ, AIC_BLOCK_BYTES, bits),
                    aic_run(in->scores, count * bits / 8));
    aic_touch_range(footprint, aic_ub_use_of("indices", AIC_READ, AIC_BLOCK_BYTES, 32),
                    aic_run(in->indices, count * sizeof(uint32_t)));
    aic_touch_range(footprint, aic_ub_use_of("dst", AIC_WRITE, AIC_BLOCK_BYTES, 64),
                    aic_run(in->dst, count * AIC_SORT_RECORD_BYTES));
    footprint->work = footprint->useful = count;
}

static void touch_lists(aic_footprint *footprint, const aic_merge_shape *shape) {
    static const char *const names[] = {"src0", "src1", "src2", "src3"};
    for (int list = 0; list < AIC_MERGE_LISTS; list++)
        aic_touch_range(footprint, aic_ub_use_of(names[list], AIC_READ, AIC_SORT_RECORD_BYTES, 64),
                        aic_rows(shape->starts[list], shape->lengths[list] * AIC_SORT_RECORD_BYTES,
                                 shape->repeats, shape->total * AIC_SORT_RECORD_BYTES));
}

AIC_FOOTPRINT(vector_merge) {
    const aic_vector_merge *in = &op->operands.vector_merge;
    if (in->valid != 3 && in->valid != 7 && in->valid != 15) {
        aic_reject(footprint, AIC_KIND_ILLEGAL, "needs valid to be 3, 7 or 15, not %u", in->valid);
        return;
    }
    aic_merge_shape shape = aic_merge_shape_of(op);
    uint64_t count = (uint64_t)shape.total * shape.repeats;
    touch_lists(footprint, &shape);
    if (op->operation == AIC_OP_vmerge_until_empty && count && aic_footprint_check(footprint)) {
        uint16_t used[AIC_MERGE_LISTS];
        count = aic_merge(op, &shape, aic_local(footprint->memory, AIC_UB, 0), NULL, used);
    }
    aic_touch_range(footprint, aic_ub_use_of("dst", AIC_WRITE, AIC_BLOCK_BYTES, 64),
                    aic_run(in->dst, count * AIC_SORT_RECORD_BYTES));
    footprint->sets_results = op->operation == AIC_OP_vmerge_until_empty;
    footprint->work = footprint->useful = count;
}
