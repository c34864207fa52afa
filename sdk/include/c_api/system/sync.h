/* Flags, barriers and mutexes between pipes, and flags between cores. */
#ifndef AICSIM_C_API_SYSTEM_SYNC_H
#define AICSIM_C_API_SYSTEM_SYNC_H

#include "aicsim/intrinsics.h"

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

typedef enum ascMutexExecuteMode { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK } ascMutexExecuteMode;

AIC_API void asc_sync_notify(pipe_t from, pipe_t to, int id) {
    AIC_CONTROL(set_flag, .from = (uint8_t)from, .to = (uint8_t)to, .id = (uint8_t)id);
}

AIC_API void asc_sync_wait(pipe_t from, pipe_t to, int id) {
    AIC_CONTROL(wait_flag, .from = (uint8_t)from, .to = (uint8_t)to, .id = (uint8_t)id);
}

/* Makes the later work of pipe `to` follow the earlier work of pipe `from`. */
AIC_API void aic_order_pipes(pipe_t from, pipe_t to, int id) {
    asc_sync_notify(from, to, id);
    asc_sync_wait(from, to, id);
}

AIC_API void asc_sync_pipe(pipe_t pipe) {
    AIC_CONTROL(barrier, .pipe = (uint8_t)pipe);
}

AIC_API void asc_sync(void) {
    asc_sync_pipe(PIPE_ALL);
}

/* A call's _sync form waits for every pipe afterwards. */
#define AIC_THEN_SYNC(call) (call, asc_sync())

AIC_API void asc_sync_vec(void) {
    asc_sync_pipe(PIPE_ALL);
}

/* These two hold back the scalar unit, and so everything issued later, until the pipe is done. */
AIC_API void asc_sync_mte2(int id) {
    aic_order_pipes(PIPE_MTE2, PIPE_S, id);
}

AIC_API void asc_sync_mte3(int id) {
    aic_order_pipes(PIPE_MTE3, PIPE_S, id);
}

AIC_API void aic_cross_set(pipe_t pipe, int mode, int64_t id) {
    AIC_CONTROL(cross_set, .pipe = (uint8_t)pipe, .mode = (uint8_t)mode, .id = (uint8_t)id);
}

AIC_API void aic_cross_wait(pipe_t pipe, int mode, int64_t id) {
    AIC_CONTROL(cross_wait, .pipe = (uint8_t)pipe, .mode = (uint8_t)mode, .id = (uint8_t)id);
}

#define AIC_CROSS_CORE_PAIR(scope, mode)                              \
    AIC_API void asc_sync_##scope##_arrive(pipe_t pipe, int64_t id) { \
        aic_cross_set(pipe, mode, id);                                \
    }                                                                 \
    AIC_API void asc_sync_##scope##_wait(pipe_t pipe, int64_t id) {   \
        aic_cross_wait(pipe, mode, id);                               \
    }
AIC_CROSS_CORE_PAIR(inter, AIC_CROSS_SAME_KIND)
AIC_CROSS_CORE_PAIR(subblock, AIC_CROSS_VECTOR_PAIR)
AIC_CROSS_CORE_PAIR(block, AIC_CROSS_WHOLE_BLOCK)
AIC_CROSS_CORE_PAIR(intra, AIC_CROSS_ONE_TO_ONE)
#undef AIC_CROSS_CORE_PAIR

AIC_API void asc_lock(pipe_t pipe, uint8_t id) {
    AIC_CONTROL(lock, .pipe = (uint8_t)pipe, .id = id);
}

AIC_API void asc_unlock(pipe_t pipe, uint8_t id) {
    AIC_CONTROL(unlock, .pipe = (uint8_t)pipe, .id = id);
}

/* A non-blocking holder does its work at once, and only its release queues behind the others'. */
AIC_API void asc_lock(pipe_t pipe, uint8_t id, ascMutexExecuteMode mode) {
    if (mode == ASC_LOCK_BLOCK)
        asc_lock(pipe, id);
}

AIC_API void asc_unlock(pipe_t pipe, uint8_t id, ascMutexExecuteMode mode) {
    if (mode == ASC_LOCK_NON_BLOCK)
        asc_lock(pipe, id);
    asc_unlock(pipe, id);
}

#endif
