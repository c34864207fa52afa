/* The operands of the copies, decoded once for both their footprints and their effects. */
#ifndef AIC_MODELS_DMA_GEOMETRY_H
#define AIC_MODELS_DMA_GEOMETRY_H

#include "models/op.h"
#include "models/range.h"

/* One end of a transfer. */
typedef struct {
    aic_space space;
    aic_peer peer;
    uint64_t start;
    uint64_t stride[AIC_RANGE_LEVELS];
} aic_transfer_end;

/* Bytes that a transfer adds at its destination, whose start includes them. */
typedef struct {
    uint32_t left, right; /* around each burst */
    uint32_t tail;        /* after the last burst of each loop */
    unsigned element;     /* the size of what fills it */
    uint64_t value;
    bool repeats_first; /* the burst's first element stands in for `value` */
} aic_padding;

/* Bursts of `bytes` bytes, repeated at three levels: the burst count, then the two loops. */
typedef struct {
    aic_transfer_end src, dst;
    uint64_t bytes;
    uint32_t count[AIC_RANGE_LEVELS];
    aic_l2_policy l2;
    aic_padding padding;
} aic_transfer;

/* These fill it in place: a struct that is built and then copied stalls the host. */
void aic_block_transfer(aic_transfer *transfer, const aic_op *op);
void aic_byte_transfer(aic_transfer *transfer, const aic_op *op);
void aic_channel_transfer(aic_transfer *transfer, const aic_op *op);

static inline bool aic_transfer_is_empty(const aic_transfer *transfer) {
    return !transfer->bytes || !transfer->count[0] || !transfer->count[1] || !transfer->count[2];
}

/* Where an NZ copy puts its matrices. A row of a column is `cell` bytes. Strides are in bytes. */
typedef struct {
    unsigned element, cell;
    uint32_t whole_columns;
    unsigned last_bytes; /* of data in a final column that is partly zeros, or 0 */
    uint64_t row_stride, column_stride;
} aic_nz_layout;

aic_nz_layout aic_nz_layout_of(const aic_op *op);

#define AIC_NDIM 5

/* One dimension of an N-dimensional copy. Strides are in bytes. */
typedef struct {
    uint32_t size, left, right;
    uint64_t src_stride, dst_stride;
} aic_dimension;

/* Returns false if the copy is empty. */
bool aic_dimensions_of(const aic_op *op, aic_dimension dimensions[AIC_NDIM]);

static inline uint32_t aic_padded_size(const aic_dimension *dimension) {
    return dimension->left + dimension->size + dimension->right;
}

#endif
