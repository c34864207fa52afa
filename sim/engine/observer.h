/* How the checker, the trace, the profile and the log watch a run. None may change its timing.
 *
 * Cycles count from the machine's creation. Each pipe's events come in that pipe's order, and a
 * release always comes before the acquires of its token. The scalar unit runs ahead of the other
 * pipes, so across pipes the order of calls is not the order of cycles. */
#ifndef AIC_SIM_OBSERVER_H
#define AIC_SIM_OBSERVER_H

#include "models/footprint.h"
#include "models/register/unit.h"
#include "models/scalar/hart.h"
#include "models/simt/threads.h"
#include "models/sync/token.h"
#include "sim/engine/finding.h"
#include "sim/engine/position.h"

#include <stdio.h>

typedef struct aic_launch aic_launch;

/* Why an instruction started later than it reached the head of its queue. */
typedef enum {
    AIC_STALL_NONE,
    AIC_STALL_FLAG,
    AIC_STALL_CROSS_CORE,
    AIC_STALL_MUTEX,
    AIC_STALL_BARRIER,
    AIC_STALL_UNIT_FLAG,
    AIC_STALL_AUTO_SYNC,
    AIC_STALL_QUEUE_FULL, /* for the scalar unit; for other pipes, too many in flight */
    AIC_STALL_RESULT,     /* the scalar unit reads a register that V writes */
    AIC_STALL_LIBRARY,    /* it stands for work in the vendor's form of a high-level call */
    AIC_STALL_BLOCK_END,  /* it has returned, and the other pipes are still at work */
    AIC_STALL_COUNT
} aic_stall;

/* One instruction's passage through a pipe: issued <= ready <= start <= release <= end. */
typedef struct {
    aic_core *core;
    aic_pipe pipe;
    const aic_op *op;
    const aic_footprint *footprint; /* NULL for control rows */
    uint64_t form;                  /* steps with the same one have the same footprint, unless 0 */
    uint64_t issued;
    uint64_t ready; /* at the head of the queue, with the pipe free */
    uint64_t start;
    uint64_t release; /* the pipe can start the next one */
    uint64_t end;
    aic_stall stall;
    uint64_t conflict_cycles; /* of its time, those lost to UB bank conflicts */
} aic_step;

/* One end of an edge of order. A token gathers one or more releases, each of which publishes the
 * work that its pipe has completed, and passes them all to each acquire. */
typedef struct {
    aic_core *core;
    aic_pipe pipe;
    const aic_op *op;
    uint64_t cycle;
    aic_token_id token; /* small, and used again after its last acquire */
    aic_stall means;    /* the mechanism: FLAG, CROSS_CORE, MUTEX, BARRIER, UNIT_FLAG or RESULT */
    bool is_first;      /* the release that opens the token */
} aic_signal;

typedef enum {
    AIC_VIA_BUFFER, /* on-chip */
    AIC_VIA_MEMORY, /* GM, past the data cache */
    AIC_VIA_ATOMIC,
    AIC_VIA_CACHE_HIT,
    AIC_VIA_CACHE_MISS /* the line was fetched for this access */
} aic_scalar_route;

typedef struct {
    aic_core *core;
    aic_site site;
    uint64_t sequence;
    uint64_t cycle;
    const aic_scalar_access *access; /* done: a load has its value */
    aic_space space;
    aic_scalar_route route;
    uint64_t replaced; /* by a store, unless it is cached */
    /* If not 0, this is a run of the bytes that a streak touched, up to that sequence number. It
     * has no cycle or value. */
    uint64_t streak_end;
} aic_scalar_event;

/* The bounds of what an operand touches, as guest addresses. */
typedef struct {
    uint64_t start, end;
    bool is_write;
} aic_span;

typedef enum { AIC_LINE_CLEANED, AIC_LINE_EVICTED, AIC_LINE_BLOCK_ENDED } aic_line_cause;

/* A line leaves a core's data cache. A dirty one has been written back whole. */
typedef struct {
    aic_core *core;
    aic_site site;
    uint64_t address;
    uint64_t dirty_bytes; /* a bit for each */
    aic_line_cause cause;
    uint64_t changed_bytes; /* in GM */
} aic_line_event;

/* Embed this first in a struct of your own. Any function may be NULL. */
typedef struct aic_observer aic_observer;
struct aic_observer {
    /* Launches of different streams overlap, on different cores. */
    void (*launch_begun)(aic_observer *self, const aic_launch *launch);
    void (*launch_ended)(aic_observer *self, const aic_launch *launch, bool completed);
    void (*block_begun)(aic_observer *self, aic_core *core, uint64_t cycle);
    void (*block_ended)(aic_observer *self, aic_core *core, uint64_t cycle);
    /* The scalar unit puts an instruction into a pipe's queue, as number lanes[pipe].issued.
     * Only a machine with a profile tells of this. */
    void (*issued)(aic_observer *self, aic_core *core, aic_pipe pipe, const aic_op *op);
    /* An instruction starts. Its acquires come before this, and its releases after. A row on the
     * scalar pipe has no duration of its own: see scalar_stall. */
    void (*step)(aic_observer *self, const aic_step *step);
    /* The scalar unit has written one, other than those of V's results. */
    void (*register_set)(aic_observer *self, aic_core *core, aic_spr spr, uint64_t value);
    void (*release)(aic_observer *self, const aic_signal *signal);
    void (*acquire)(aic_observer *self, const aic_signal *signal);
    /* The scalar unit stood still from one cycle to another, at the instruction it is now at. */
    void (*scalar_stall)(aic_observer *self, aic_core *core, aic_stall cause, uint64_t from,
                         uint64_t to);
    void (*scalar_access)(aic_observer *self, const aic_scalar_event *event);
    /* Shrinks the addresses around that access to those where a streak of its like needs no look.
     * An observer without this hears of every access by itself. */
    void (*keep_clear)(aic_observer *self, const aic_scalar_event *event, aic_span *clear);
    /* The scalar unit is loading from its stack what may never have been written. */
    void (*blank_loaded)(aic_observer *self, aic_core *core);
    void (*line_left)(aic_observer *self, const aic_line_event *event);
    /* These two come before the `step` of a vector function: what it does in UB, unless it repeats
     * an earlier call of the launch, and then its cycles by instruction. */
    void (*function_noted)(aic_observer *self, aic_core *core, const aic_function_note *notes,
                           uint32_t count, uint32_t first_number);
    void (*function_shared)(aic_observer *self, aic_core *core, const aic_function_share *shares,
                            uint32_t count);
    /* Each instruction inside one. With this or the next two set, every call is run in full. */
    void (*register_step)(aic_observer *self, aic_core *core, const aic_register_step *step);
    /* Around those. The function's hart lasts only from the one call to the other. */
    void (*function_begun)(aic_observer *self, aic_core *core, const aic_function_run *run);
    void (*function_ended)(aic_observer *self, aic_core *core, const aic_function_run *run);
    /* These come before the `step` of a SIMT function, as function_shared does. */
    void (*threads_access)(aic_observer *self, aic_core *core, const aic_warp_access *access);
    void (*threads_ordered)(aic_observer *self, aic_core *core, const aic_thread_event *event);
    /* Before each instruction of each thread. The hart lasts only for the call. */
    void (*thread_step)(aic_observer *self, aic_core *core, aic_hart *thread);
    /* With either of these set, effects run one at a time, in engine order. */
    void (*before_effect)(aic_observer *self, aic_core *core, const aic_op *op);
    void (*after_effect)(aic_observer *self, aic_core *core, const aic_op *op);
    /* GM allocation `index` was made, with aicsim_alloc's flags. */
    void (*allocated)(aic_observer *self, uint32_t index, unsigned flags);
    /* It is about to be freed. All tasks have run, though the host may not have waited for them. */
    void (*freeing)(aic_observer *self, const aic_position *by, uint32_t index);
    /* Accesses to GM by the host itself, or by a copy in a stream as that ends. With launches, they
     * come in an order that agrees with aic_precedes. */
    void (*host_wrote)(aic_observer *self, const aic_position *by, uint64_t address,
                       uint64_t bytes);
    void (*host_reads)(aic_observer *self, const aic_position *by, uint64_t address,
                       uint64_t bytes);
    void (*copied)(aic_observer *self, const aic_position *by, const aicsim_copy *within_gm);
    /* The host has waited. Whatever precedes it now precedes all that is submitted later. */
    void (*synchronised)(aic_observer *self, const aic_position *host);
    /* Before and after the effect of a slot that was marked is_watched, with memory up to date. */
    void (*watched_effect)(aic_observer *self, aic_core *core, const aic_op *op, bool is_done);
    /* May move a finding that stops the run to its cause. What it points to must last. */
    void (*blame)(aic_observer *self, aic_finding *finding);
    /* May add lines, each starting with a newline, to a finding that stops the run. */
    void (*explain)(aic_observer *self, const aic_finding *finding, FILE *out);
    void (*destroy)(aic_observer *self);
    /* Without this, it may miss the steps that only read or write a special register, and hear of
     * one core's work on chip before the earlier work of others. */
    bool is_thorough;
    aic_observer *next;
};

#endif
