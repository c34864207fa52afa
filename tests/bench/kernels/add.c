/* z = x + y in f16, double-buffered. */
#include "programs/common/ub.h"

enum { CHUNK = 12288 };

__global__ __vector__ void add(const __gm__ half *x, const __gm__ half *y, __gm__ half *z,
                               uint64_t n) {
    span share = share_of(n, LINE_BYTES, asc_get_block_idx(), asc_get_block_num());
    uint32_t slot = 0;
    asc_sync_notify(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
    asc_sync_notify(PIPE_MTE3, PIPE_MTE2, EVENT_ID1);
    for (uint64_t at = share.start; at < share.end; at += CHUNK, slot ^= 1) {
        uint32_t count = smaller(CHUNK, share.end - at);
        __ubuf__ half *left = (__ubuf__ half *)ub_at(0) + 2 * slot * CHUNK, *right = left + CHUNK;
        asc_sync_wait(PIPE_MTE3, PIPE_MTE2, slot);
        load(left, x + at, count * sizeof *x);
        load(right, y + at, count * sizeof *y);
        asc_sync_notify(PIPE_MTE2, PIPE_V, slot);
        asc_sync_wait(PIPE_MTE2, PIPE_V, slot);
        asc_add(left, left, right, count);
        asc_sync_notify(PIPE_V, PIPE_MTE3, slot);
        asc_sync_wait(PIPE_V, PIPE_MTE3, slot);
        store(z + at, left, count * sizeof *z);
        asc_sync_notify(PIPE_MTE3, PIPE_MTE2, slot);
    }
    asc_sync_wait(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
    asc_sync_wait(PIPE_MTE3, PIPE_MTE2, EVENT_ID1);
}
