/* A core's SIMT unit. A SIMT function is a sub-program of its core: its threads run the scalar
 * instruction set in warps, a while at a time, so that they keep in step with the other cores. */
#ifndef AIC_MODELS_SIMT_THREADS_H
#define AIC_MODELS_SIMT_THREADS_H

#include "isa/simt.h"
#include "models/memory/l2.h"
#include "models/register/call.h"
#include "models/register/lines.h"

typedef struct aic_threads aic_threads;
/* What the cores of a launch share. */
typedef struct aic_grid aic_grid;

/* A bit for each thread of a warp. */
typedef uint32_t aic_lanes_mask;

#define AIC_FOR_EACH_LANE(lane, lanes)                                                       \
    for (aic_lanes_mask left_ = (lanes), lane; left_ && (lane = __builtin_ctz(left_), true); \
         left_ &= left_ - 1)

typedef enum {
    AIC_THREAD_LOADS,
    AIC_THREAD_STORES,
    AIC_THREAD_UPDATES,  /* atomically */
    AIC_THREAD_EXCHANGES /* likewise, and perhaps only if the old value is right */
} aic_thread_use;

/* What one instruction of a warp is about to do in UB, or in one allocation. */
typedef struct {
    aic_site site;
    uint32_t first_thread;
    aic_lanes_mask lanes;
    uint64_t cycle;
    aic_thread_use use;
    aic_space space;
    unsigned bytes;
    uint64_t start, end; /* the bounds of all its addresses */
    uint8_t *data;       /* the byte at `start` */
    uint64_t addresses[AIC_WARP_THREADS];
    const uint64_t *values; /* of a store, by lane */
} aic_warp_access;

static inline uint8_t *aic_lane_data(const aic_warp_access *access, unsigned lane) {
    return access->data + (access->addresses[lane] - access->start);
}

typedef enum {
    AIC_THREADS_BEGIN,
    AIC_THREADS_FENCE_BLOCK,
    AIC_THREADS_FENCE,
    AIC_THREADS_MEET,
    AIC_THREADS_MEET_APART,   /* `other` is at another barrier */
    AIC_THREADS_MEET_WITHOUT, /* `other` has returned */
    AIC_THREADS_END
} aic_thread_order;

/* Something that orders threads. */
typedef struct {
    aic_thread_order kind;
    const aic_op *function;
    uint64_t cycle;
    aic_site site, other_site;
    uint32_t thread, other;
} aic_thread_event;

typedef struct {
    void *owner;
    void (*accessing)(void *owner, const aic_warp_access *access);
    void (*ordered)(void *owner, const aic_thread_event *event);
    /* Carries out a print or a raise, with the thread's stack in place. False stops the run. */
    bool (*print)(void *owner, const aic_op *op);
    /* Unless NULL, gets the cycles since its last call, by instruction. */
    void (*shared)(void *owner, const aic_function_share *shares, uint32_t count);
    /* Unless NULL, called before each instruction of each thread, as aic_show_thread shows it. */
    void (*stepping)(void *owner, aic_hart *thread);
} aic_threads_client;

typedef struct {
    const aic_op *op;
    const aic_vector_call *call;
    const aic_hart *scalar; /* lends its code and its globals */
    const uint64_t *sprs;
    aic_memory *memory;
    aic_l2 *l2;
    aic_grid *grid;
    uint32_t block, block_size[3], grid_size[3];
    uint32_t dynamic_ub, stack_bytes;
    uint64_t block_start; /* tells one block from the next */
    uint64_t start;
    aic_threads_client client;
} aic_threads_job;

typedef struct {
    bool has_ended;
    uint64_t cycle;                             /* at which it ended, or goes on */
    uint64_t instructions, thread_instructions; /* of warps and of threads, in this while */
    aic_site site;                              /* of a fault, or of `thread` */
    uint32_t thread;                            /* that goes on first */
} aic_threads_pause;

/* These return NULL if the host is out of memory. */
aic_grid *aic_grid_create(const aic_program *program);
aic_threads *aic_threads_create(const aic_chip *chip);
void aic_grid_free(aic_grid *grid);
void aic_threads_free(aic_threads *threads);

/* In both, a fault is a rejection of `faults`. */
void aic_threads_begin(aic_threads *threads, const aic_threads_job *job, aic_footprint *faults);
aic_threads_pause aic_threads_resume(aic_threads *threads, uint64_t now, aic_footprint *faults);

#define AIC_NO_THREAD UINT32_MAX

/* The thread that is at work or at fault, or AIC_NO_THREAD. */
uint32_t aic_current_thread(const aic_threads *threads);

/* "thread 5" or "thread (5, 1, 0)", by the shape of the latest function. */
typedef struct {
    char text[40];
} aic_thread_name;
aic_thread_name aic_name_thread(const aic_threads *threads, uint32_t thread);

/* What a thread finds at AIC_THREAD_IDS. */
aic_thread_ids aic_ids_of(const aic_threads *threads, uint32_t thread);

#endif
