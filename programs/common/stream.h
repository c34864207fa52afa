/* Runs tiles through a vector core, with two sets of buffers so that three pipes work at once:
 *
 *     GM --MTE2--> input buffers --V--> output buffers --MTE3--> GM */
#ifndef PROGRAMS_COMMON_STREAM_H
#define PROGRAMS_COMMON_STREAM_H

#include "programs/common/ub.h"

/* `slot` is 0 or 1, and says which set of buffers the tile has. */
typedef void tile_stage(const void *task, uint64_t tile, uint32_t slot);

/* The scalar unit only queues the work. The flags hold each pipe back until its buffers are ready.
 */
__attribute__((always_inline)) static inline void stream_tiles(const void *task, span tiles,
                                                               tile_stage *load_tile,
                                                               tile_stage *compute_tile,
                                                               tile_stage *store_tile) {
    for (uint32_t slot = 0; slot < 2; slot++) {
        asc_sync_notify(PIPE_V, PIPE_MTE2, slot);
        asc_sync_notify(PIPE_MTE3, PIPE_V, slot);
    }
    for (uint64_t tile = tiles.start; tile < tiles.end; tile++) {
        uint32_t slot = tile % 2;
        asc_sync_wait(PIPE_V, PIPE_MTE2, slot);
        load_tile(task, tile, slot);
        asc_sync_notify(PIPE_MTE2, PIPE_V, slot);

        asc_sync_wait(PIPE_MTE2, PIPE_V, slot);
        asc_sync_wait(PIPE_MTE3, PIPE_V, slot);
        compute_tile(task, tile, slot);
        asc_sync_notify(PIPE_V, PIPE_MTE2, slot);
        asc_sync_notify(PIPE_V, PIPE_MTE3, slot);

        asc_sync_wait(PIPE_V, PIPE_MTE3, slot);
        store_tile(task, tile, slot);
        asc_sync_notify(PIPE_MTE3, PIPE_V, slot);
    }
    for (uint32_t slot = 0; slot < 2; slot++) {
        asc_sync_wait(PIPE_V, PIPE_MTE2, slot);
        asc_sync_wait(PIPE_MTE3, PIPE_V, slot);
    }
}

static inline span own_share(uint64_t count) {
    return share_of(count, 1, asc_get_block_idx(), asc_get_block_num());
}

#endif
