/* The checks of SIMT threads. Against pipes and the scalar unit, a function's threads count as one
 * instruction on V. Against each other they count by warp, since a warp's threads keep in step. */
#ifndef AIC_CHECKER_THREADS_H
#define AIC_CHECKER_THREADS_H

#include "sim/observe/checker/state.h"

#define AIC_KEPT_FUNCTIONS 1024
#define AIC_OPEN_RECORDS 16
#define AIC_WARPS (AIC_MAX_SIMT_THREADS / AIC_WARP_THREADS)

typedef struct {
    uint32_t first_epoch, block;
    uint64_t sequence;
} aic_past_function;

/* A core's epoch rises with each function, barrier and fence. */
typedef struct {
    aic_checked_core *core;
    uint64_t launch; /* its number */
    const aic_op *function;
    aic_past_function functions[AIC_KEPT_FUNCTIONS];
    uint64_t function_count;
    uint32_t epoch;
    uint32_t met; /* the epoch that began when its threads last met */
    /* Accesses before these epochs have been fenced: by a warp, for its block or for all, and for
     * all by any warp that a barrier had ordered after them. */
    uint32_t fenced_for_block[AIC_WARPS], fenced[AIC_WARPS], published;
    uint64_t has_fenced, is_signalling; /* a bit for each warp: ever, and since its last write */
    bool has_heard;                     /* a thread has read what may be another's signal */
    aic_event open[AIC_OPEN_RECORDS];   /* accesses that are still being joined, by a hash of pc */
} aic_checked_threads;

typedef struct aic_thread_checker {
    aic_checker *checker;
    struct aic_word_history *words;
    uint32_t core_count;
    aic_checked_threads *cores[]; /* by id */
} aic_thread_checker;

/* ---- threads.c ---- */

/* False if the host is out of memory. */
bool aic_open_thread_checker(aic_checker *checker);
void aic_close_thread_checker(aic_thread_checker *checker);
void aic_check_threads_access(aic_observer *self, aic_core *core, const aic_warp_access *access);
void aic_check_threads_order(aic_observer *self, aic_core *core, const aic_thread_event *event);

/* ---- thread_races.c ---- */

void aic_check_thread_races(aic_thread_checker *checker, aic_checked_threads *own,
                            const aic_warp_access *access);
/* The threads of a core have ended. */
void aic_judge_disputes(aic_thread_checker *checker, const aic_core *core);
void aic_follow_fence(aic_checked_threads *own, const aic_thread_event *fence);
void aic_release_word_history(struct aic_word_history *words);

#endif
