/* The data effect of Fixpipe. */
#include "models/cube/quantise.h"
#include "models/dma/atomic.h"

#include <string.h>
#include <sys/param.h>

typedef struct {
    aic_quantiser quantiser;
    _Alignas(64) uint8_t row[AIC_MAX_COLUMNS * sizeof(uint32_t)];
} workspace;

/* Only a store to GM can be atomic. */
static void store(const aic_op *op, uint8_t *dst, const uint8_t *src, size_t bytes) {
    aic_store_to_gm(op->operands.fixpipe.space == AIC_GM ? op->ctrl : 0, dst, src, bytes);
}

static void place_row(const aic_op *op, const aic_fix_transfer *transfer, uint8_t *matrix,
                      size_t nth, const uint8_t *row) {
    size_t bits = transfer->bits;
    switch (op->operands.fixpipe.layout) {
    case AIC_OUT_ND:
        store(op, matrix + nth * transfer->dst_step, row, transfer->n * bits / 8);
        break;
    case AIC_OUT_DN:
        for (size_t column = 0; column < transfer->n; column++)
            store(op, matrix + column * transfer->dst_step + nth * bits / 8,
                  row + column * bits / 8, bits / 8);
        break;
    default:
        for (size_t column = 0; column < transfer->n; column += transfer->group) {
            size_t bytes = MIN(transfer->group, transfer->n - column) * bits / 8;
            store(op, matrix + column / transfer->group * transfer->dst_step + nth * bytes,
                  row + column * bits / 8, bytes);
        }
    }
}

static void write_matrix(const aic_op *op, const aic_fix_transfer *transfer, workspace *work,
                         uint8_t *dst, const uint8_t *src) {
    for (size_t nth = 0; nth < transfer->m; nth++) {
        aic_quantise_row(&work->quantiser, work->row, src + nth * transfer->src_row_step,
                         transfer->src_group_step, transfer->n);
        place_row(op, transfer, dst, nth, work->row);
    }
}

AIC_EFFECT(fixpipe) {
    const aic_fixpipe *fix = &op->operands.fixpipe;
    aic_fix_transfer transfer = aic_transfer_of(op, memory->chip);
    if (!transfer.m || !transfer.n || !transfer.matrices)
        return;
    workspace *work = memory->scratch;
    aic_quantiser_init(&work->quantiser, op, memory);
    for (uint32_t target = 0; target < transfer.targets; target++) {
        const uint8_t *src =
            aic_local(memory, AIC_L0C, fix->src) + target * transfer.src_target_step;
        uint8_t *dst = fix->space == AIC_GM ? aic_global(memory, fix->dst)
                                            : aic_local(memory->peers[aic_target_peer(fix, target)],
                                                        fix->space, fix->dst);
        for (size_t matrix = 0; matrix < transfer.matrices; matrix++)
            write_matrix(op, &transfer, work, dst + matrix * transfer.dst_matrix_step,
                         src + matrix * transfer.src_matrix_step);
    }
}
