/* Flags, barriers and mutexes between pipes, and flags between cores. */
#ifndef AICSIM_C_API_SYSTEM_SYNC_H
#define AICSIM_C_API_SYSTEM_SYNC_H

#include "builtins/sync.h"

typedef enum ascMutexExecuteMode { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK } ascMutexExecuteMode;

AIC_API void asc_sync_notify(pipe_t from, pipe_t to, int id) {
    set_flag(from, to, id);
}

AIC_API void asc_sync_wait(pipe_t from, pipe_t to, int id) {
    wait_flag(from, to, id);
}

AIC_API void asc_sync_pipe(pipe_t pipe) {
    pipe_barrier(pipe);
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
    get_buf(pipe, id, false);
}

AIC_API void asc_unlock(pipe_t pipe, uint8_t id) {
    rls_buf(pipe, id, false);
}

AIC_API void asc_lock(pipe_t pipe, uint8_t id, ascMutexExecuteMode mode) {
    get_buf(pipe, id, mode == ASC_LOCK_NON_BLOCK);
}

AIC_API void asc_unlock(pipe_t pipe, uint8_t id, ascMutexExecuteMode mode) {
    rls_buf(pipe, id, mode == ASC_LOCK_NON_BLOCK);
}

#endif
