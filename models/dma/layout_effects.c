/* Data effects of the copies that change the layout. */
#include "models/dma/geometry.h"
#include "models/host/effect.h"
#include "models/host/simd.h"

#include <string.h>

/* Rows that are cut up together: enough to write whole host cache lines, and to keep several
 * reads from GM in flight. */
#define BAND_ROWS 8

/* Moves the whole blocks of `rows` rows, and fetches both ends of the next band meanwhile. */
AIC_INLINE void cut_band(uint8_t *dst, const uint8_t *src, uint64_t src_stride,
                         aic_nz_layout layout, unsigned rows) {
    for (uint32_t column = 0; column < layout.whole_columns; column++) {
#pragma GCC unroll 8
        for (uint64_t row = 0; row < rows; row++) {
            if (column % 2 == 0)
                __builtin_prefetch((const void *)((uintptr_t)src + (row + rows) * src_stride));
            if (row % 2 == 0)
                __builtin_prefetch((void *)((uintptr_t)dst + (row + rows) * layout.row_stride), 1);
            aic_copy_block(dst + row * layout.row_stride, src + row * src_stride);
        }
        src += AIC_BLOCK_BYTES;
        dst += layout.column_stride;
    }
}

static void nd_to_nz(uint8_t *dst, const uint8_t *src, const aic_nz_copy *copy,
                     aic_nz_layout layout) {
    uint64_t stride = copy->src_stride;
    uint64_t done = 0; /* columns */
    if (layout.cell == AIC_BLOCK_BYTES) {
        uint64_t row = 0;
        for (; row + BAND_ROWS <= copy->rows; row += BAND_ROWS)
            cut_band(dst + row * layout.row_stride, src + row * stride, stride, layout, BAND_ROWS);
        for (; row < copy->rows; row++)
            cut_band(dst + row * layout.row_stride, src + row * stride, stride, layout, 1);
        done = layout.whole_columns;
    }
    size_t rest = (size_t)copy->columns * layout.element - done * layout.cell;
    for (uint64_t row = 0; rest && row < copy->rows; row++) {
        uint8_t *cell = dst + done * layout.column_stride + row * layout.row_stride;
        memset(cell, 0, layout.cell);
        memcpy(cell, src + row * stride + done * layout.cell, rest);
    }
}

AIC_INLINE void copy_elements_of(size_t element, uint8_t *dst, uint64_t dst_stride,
                                 const uint8_t *src, uint64_t src_stride, uint64_t count) {
    for (uint64_t i = 0; i < count; i++)
        memcpy(dst + i * dst_stride, src + i * src_stride, element);
}

static void copy_elements(size_t element, uint8_t *dst, uint64_t dst_stride, const uint8_t *src,
                          uint64_t src_stride, uint64_t count) {
    if (dst_stride == element && src_stride == element)
        memcpy(dst, src, count * element);
    else if (element == 1)
        copy_elements_of(1, dst, dst_stride, src, src_stride, count);
    else if (element == 2)
        copy_elements_of(2, dst, dst_stride, src, src_stride, count);
    else if (element == 4)
        copy_elements_of(4, dst, dst_stride, src, src_stride, count);
    else
        copy_elements_of(8, dst, dst_stride, src, src_stride, count);
}

static void dn_to_nz(uint8_t *dst, const uint8_t *src, const aic_nz_copy *copy,
                     aic_nz_layout layout) {
    static const uint8_t zero[sizeof(uint64_t)];
    uint64_t per_cell = layout.cell / layout.element;
    uint64_t padded_columns = (layout.whole_columns + (layout.last_bytes > 0)) * per_cell;
    for (uint64_t column = 0; column < padded_columns; column++) {
        uint8_t *to =
            dst + column / per_cell * layout.column_stride + column % per_cell * layout.element;
        if (column < copy->columns)
            copy_elements(layout.element, to, layout.row_stride, src + column * copy->src_stride,
                          layout.element, copy->rows);
        else
            copy_elements(layout.element, to, layout.row_stride, zero, 0, copy->rows);
    }
}

typedef void matrix_copy(uint8_t *dst, const uint8_t *src, const aic_nz_copy *copy,
                         aic_nz_layout layout);

static void copy_matrices(const aic_op *op, aic_memory *memory, matrix_copy *copy_matrix) {
    const aic_nz_copy *copy = &op->operands.nz_copy;
    if (!copy->rows || !copy->columns)
        return;
    for (uint64_t i = 0; i < copy->matrices; i++)
        copy_matrix(aic_local(memory, AIC_L1, copy->dst) + i * copy->dst_matrix_stride,
                    aic_global(memory, copy->src) + i * copy->src_matrix_stride, copy,
                    aic_nz_layout_of(op));
}

AIC_EFFECT(copy_nd_to_nz) {
    copy_matrices(op, memory, nd_to_nz);
}

AIC_EFFECT(copy_dn_to_nz) {
    copy_matrices(op, memory, dn_to_nz);
}

typedef struct {
    aic_dimension dimensions[AIC_NDIM];
    size_t element;
    const uint8_t *constant; /* NULL to pad with the nearest element */
} ndim_walk;

/* In these two, a NULL source stands for a part that is all constant padding. */
static void copy_line(const ndim_walk *walk, uint8_t *dst, const uint8_t *src) {
    const aic_dimension *line = &walk->dimensions[0];
    uint64_t step = line->dst_stride;
    if (!src) {
        copy_elements(walk->element, dst, step, walk->constant, 0, aic_padded_size(line));
        return;
    }
    const uint8_t *last = src + (line->size - 1) * line->src_stride;
    copy_elements(walk->element, dst, step, walk->constant ? walk->constant : src, 0, line->left);
    copy_elements(walk->element, dst + line->left * step, step, src, line->src_stride, line->size);
    if (line->right)
        copy_elements(walk->element, dst + (line->left + line->size) * step, step,
                      walk->constant ? walk->constant : last, 0, line->right);
}

static void copy_dimension(const ndim_walk *walk, int level, uint8_t *dst, const uint8_t *src) {
    if (level == 0) {
        copy_line(walk, dst, src);
        return;
    }
    const aic_dimension *dimension = &walk->dimensions[level];
    for (int64_t i = 0; i < aic_padded_size(dimension); i++) {
        int64_t index = i - dimension->left;
        int64_t nearest = index < 0 ? 0 : index < dimension->size ? index : dimension->size - 1;
        bool is_constant = !src || (walk->constant && nearest != index);
        copy_dimension(walk, level - 1, dst + i * dimension->dst_stride,
                       is_constant ? NULL : src + nearest * dimension->src_stride);
    }
}

AIC_EFFECT(copy_ndim) {
    const aic_ndim_copy *copy = &op->operands.ndim_copy;
    uint64_t constant = aic_op_spr(op, AIC_SPR_NDDMA_PAD_VAL);
    ndim_walk walk = {.element = aic_type_bits(op->type) / 8,
                      .constant = copy->constant_pad ? (const uint8_t *)&constant : NULL};
    if (aic_dimensions_of(op, walk.dimensions))
        copy_dimension(&walk, AIC_NDIM - 1, aic_local(memory, AIC_UB, copy->dst),
                       aic_global(memory, copy->src));
}
