/* Flags, barriers and mutexes between pipes, and flags between cores. */
#ifndef AICSIM_BUILTINS_SYNC_H
#define AICSIM_BUILTINS_SYNC_H

#include "builtins/findings.h"

typedef enum {
    PIPE_S = AIC_PIPE_S,
    PIPE_V = AIC_PIPE_V,
    PIPE_M = AIC_PIPE_M,
    PIPE_MTE1 = AIC_PIPE_MTE1,
    PIPE_MTE2 = AIC_PIPE_MTE2,
    PIPE_MTE3 = AIC_PIPE_MTE3,
    PIPE_FIX = AIC_PIPE_FIX,
    PIPE_ALL = AIC_PIPE_ALL
} pipe_t;

/* Kernels cast -1 to it for "none", which needs a fixed type. */
typedef enum : int {
    EVENT_ID0,
    EVENT_ID1,
    EVENT_ID2,
    EVENT_ID3,
    EVENT_ID4,
    EVENT_ID5,
    EVENT_ID6,
    EVENT_ID7
} event_t;

/* Who takes part in a cross-core flag. */
enum {
    AIC_CROSS_SAME_KIND = 0,   /* all cube cores, or all vector cores */
    AIC_CROSS_VECTOR_PAIR = 1, /* the vector cores of one block */
    AIC_CROSS_WHOLE_BLOCK = 2, /* a cube core and all its vector cores */
    AIC_CROSS_ONE_TO_ONE = 4,  /* a cube core and one of its vector cores */
    AIC_CROSS_DOORBELL = 5     /* ours: the same on any chip, where the vector cores share ids */
};

AIC_API void set_flag(pipe_t from, pipe_t to, int id) {
    AIC_CONTROL(set_flag, .from = (uint8_t)from, .to = (uint8_t)to, .id = (uint8_t)id);
}

AIC_API void wait_flag(pipe_t from, pipe_t to, int id) {
    AIC_CONTROL(wait_flag, .from = (uint8_t)from, .to = (uint8_t)to, .id = (uint8_t)id);
}

/* Makes the later work of pipe `to` follow the earlier work of pipe `from`. */
AIC_API void aic_order_pipes(pipe_t from, pipe_t to, int id) {
    set_flag(from, to, id);
    wait_flag(from, to, id);
}

AIC_API void pipe_barrier(pipe_t pipe) {
    if (!AIC_HAS_CUBE_UNIT && pipe == PIPE_FIX &&
        !AIC_QUERY(get_spr, AIC_NONE, .spr = AIC_SPR_BLOCK_CUBE_CORES))
        AIC_FAIL(ILLEGAL, "a kernel with only vector cores has no PIPE_FIX to place a barrier on");
    AIC_CONTROL(barrier, .pipe = (uint8_t)pipe);
}

/* Flags that ride on the next access to a buffer. */
typedef enum { AIC_NO_MEMORY } mem_t;
AIC_NOT_MODELLED(hset_flag)
AIC_NOT_MODELLED(hwait_flag)

AIC_API void aic_cross_set(pipe_t pipe, int mode, int64_t id) {
    AIC_CONTROL(cross_set, .pipe = (uint8_t)pipe, .mode = (uint8_t)mode, .id = (uint8_t)id);
}

AIC_API void aic_cross_wait(pipe_t pipe, int mode, int64_t id) {
    AIC_CONTROL(cross_wait, .pipe = (uint8_t)pipe, .mode = (uint8_t)mode, .id = (uint8_t)id);
}

/* The mode is in bits 4 and 5 of `config`, and the id in bits 8 to 11. */
AIC_API void ffts_cross_core_sync(pipe_t pipe, uint64_t config) {
    aic_cross_set(pipe, config >> 4 & 3, config >> 8 & 15);
}

AIC_API void wait_flag_dev(pipe_t pipe, int64_t id) {
    aic_cross_wait(pipe, AIC_CROSS_SAME_KIND, id);
}

AIC_API void wait_flag_dev(int64_t id) {
    wait_flag_dev(PIPE_S, id);
}

AIC_API void set_intra_block(pipe_t pipe, int64_t id) {
    aic_cross_set(pipe, AIC_CROSS_ONE_TO_ONE, id);
}

AIC_API void wait_intra_block(pipe_t pipe, int64_t id) {
    aic_cross_wait(pipe, AIC_CROSS_ONE_TO_ONE, id);
}

/* A non-blocking holder does its work at once, and only its release queues behind the others'. */
AIC_API void get_buf(pipe_t pipe, uint8_t id, bool is_non_blocking) {
    if (!is_non_blocking)
        AIC_CONTROL(lock, .pipe = (uint8_t)pipe, .id = id);
}

AIC_API void rls_buf(pipe_t pipe, uint8_t id, bool is_non_blocking) {
    if (is_non_blocking)
        AIC_CONTROL(lock, .pipe = (uint8_t)pipe, .id = id);
    AIC_CONTROL(unlock, .pipe = (uint8_t)pipe, .id = id);
}

#endif
