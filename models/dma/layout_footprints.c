/* Footprints of the copies that change the layout. Each side is given in its own address order,
 * which has the fewest runs, and not in the order in which the elements move. */
#include "models/dma/geometry.h"
#include "models/footprint.h"

AIC_FOOTPRINT(nz_copy) {
    const aic_nz_copy *copy = &op->operands.nz_copy;
    if (!copy->rows || !copy->columns || !copy->matrices)
        return;
    if (copy->small_c0)
        aic_require(footprint, AIC_FEATURE_extended_dma, "small C0 mode");
    aic_nz_layout layout = aic_nz_layout_of(op);
    uint64_t element = layout.element;
    aic_range src =
        op->operation == AIC_OP_copy_nd_to_nz
            ? aic_rows(copy->src, copy->columns * element, copy->rows, copy->src_stride)
            : aic_rows(copy->src, copy->rows * element, copy->columns, copy->src_stride);
    src = aic_repeated(src, copy->matrices, copy->src_matrix_stride);
    aic_range dst = aic_rows(copy->dst, layout.cell, copy->rows, layout.row_stride);
    dst = aic_repeated(dst, layout.whole_columns + (layout.last_bytes > 0), layout.column_stride);
    dst = aic_repeated(dst, copy->matrices, copy->dst_matrix_stride);
    aic_touch(footprint,
              (aic_access){"src", src, .space = AIC_GM, .mode = AIC_READ, .l2 = copy->l2});
    aic_touch(footprint,
              (aic_access){"dst", dst, AIC_BLOCK_BYTES, .space = AIC_L1, .mode = AIC_WRITE});
    footprint->work = aic_range_bytes(&dst);
}

typedef struct {
    uint32_t count;
    uint64_t stride;
} axis;

/* Drops the axes that reach nothing new, sorts the rest by stride, and returns how many remain. */
static int sort_axes(axis axes[AIC_NDIM]) {
    int kept = 0;
    for (int i = 0; i < AIC_NDIM; i++) {
        axis next = axes[i];
        if (next.count == 1 || next.stride == 0)
            continue;
        int at = kept++;
        for (; at > 0 && axes[at - 1].stride > next.stride; at--)
            axes[at] = axes[at - 1];
        axes[at] = next;
    }
    return kept;
}

/* Repeats an access along the axes. Those beyond a range's levels take an access for each step. */
static void touch_along(aic_footprint *footprint, aic_access access, const axis *axes, int count) {
    for (; count > 0 && access.range.count[AIC_RANGE_LEVELS - 1] == 1; count--, axes++)
        access.range = aic_repeated(access.range, axes->count, axes->stride);
    if (count == 0) {
        aic_touch(footprint, access);
        return;
    }
    for (uint32_t i = 0; i < axes->count; i++) {
        touch_along(footprint, access, axes + 1, count - 1);
        access.range.start += axes->stride;
        access.alignment = 0;
    }
}

AIC_FOOTPRINT(ndim_copy) {
    const aic_ndim_copy *copy = &op->operands.ndim_copy;
    aic_dimension dimensions[AIC_NDIM];
    if (!aic_dimensions_of(op, dimensions))
        return;
    axis src_axes[AIC_NDIM];
    axis dst_axes[AIC_NDIM];
    double elements = 1;
    for (int i = 0; i < AIC_NDIM; i++) {
        src_axes[i] = (axis){dimensions[i].size, dimensions[i].src_stride};
        dst_axes[i] = (axis){aic_padded_size(&dimensions[i]), dimensions[i].dst_stride};
        elements *= dst_axes[i].count;
    }
    if (elements > (double)footprint->chip->buffer_bytes[AIC_UB]) {
        aic_reject(footprint, AIC_KIND_BOUNDS, "writes %.0f elements, more than UB holds",
                   elements);
        return;
    }
    uint64_t element = aic_type_bits(op->type) / 8;
    aic_access src = {"src", aic_run(copy->src, element), .space = AIC_GM, .mode = AIC_READ,
                      .l2 = copy->l2};
    aic_access dst = {"dst", aic_run(copy->dst, element), element, .space = AIC_UB,
                      .mode = AIC_WRITE};
    touch_along(footprint, src, src_axes, sort_axes(src_axes));
    touch_along(footprint, dst, dst_axes, sort_axes(dst_axes));
    footprint->work = (uint64_t)elements * element;
}
