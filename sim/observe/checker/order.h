/* Happens-before: what each pipe knows to be complete.
 *
 * A core numbers its instructions and scalar accesses in program order, so one number says how much
 * of a pipe's work is known. Flags within a core pass on only that core's numbers. What the core
 * has learnt of others is kept apart, in views, and a clock just names the view that it has. */
#ifndef AIC_CHECKER_ORDER_H
#define AIC_CHECKER_ORDER_H

#include "sim/engine/machine.h"

/* An agent is a pipe, or this. Whatever the scalar unit issues follows its loads and its cached
 * stores, which count as pipe S, but may overtake its other stores. */
enum { AIC_STORE_AGENT = AIC_PIPE_COUNT, AIC_AGENT_COUNT };
typedef unsigned aic_agent;

typedef struct {
    uint64_t done[AIC_AGENT_COUNT]; /* the sequence number up to which each is complete */
    uint64_t view;                  /* how many of the core's views it has */
} aic_clock;

/* The clocks of the cores in seats [first, end). Nothing is known of the rest. */
typedef struct {
    aic_clock *clocks; /* by seat */
    uint32_t first, end;
} aic_view;

/* A clock that names an older view than these gets the oldest, which can only hide a race. */
#define AIC_KEPT_VIEWS 16

/* What the scalar unit knew when it issued an instruction, if that was news to the pipe. */
typedef struct {
    aic_clock clock;
    bool is_pending;
} aic_briefing;

typedef struct {
    aic_core *core;
    uint32_t seat; /* its place among the launch's cores, where a block's are neighbours */
    aic_clock clocks[AIC_PIPE_COUNT];
    uint64_t published[AIC_AGENT_COUNT]; /* the most that anyone may know of each agent */
    aic_briefing *briefings;             /* one for each slot of each pipe */
    uint64_t briefed[AIC_PIPE_COUNT];    /* each pipe's instructions from this one on have none */
    aic_view views[AIC_KEPT_VIEWS];      /* each holds all that the one before it does */
    uint64_t view_count;
    bool has_signalled; /* another core, in this launch */
} aic_order;

/* These return false if the host is out of memory. */
bool aic_order_init(aic_order *order, aic_core *core);
bool aic_view_init(aic_view *view, const aicsim *machine);
void aic_order_release(aic_order *order);

void aic_order_begin_launch(aic_order *order, uint32_t seat);
/* A block follows all that its cores did before. `scratch` is any view. */
void aic_order_begin_block(aic_order *order, aic_view *scratch);

/* Passes what the scalar unit knows to whatever it issues from now on. */
void aic_brief_pipes(aic_order *order);
void aic_take_briefing(aic_order *order, aic_pipe pipe);

/* Adds to a view all that a clock of `order` knows. */
void aic_view_add(aic_view *view, const aic_order *order, const aic_clock *clock);
/* Adds to one of the core's clocks all that a view knows. */
void aic_learn_view(aic_order *order, aic_clock *clock, const aic_view *view);

static inline void aic_clock_merge(aic_clock *clock, const aic_clock *other) {
#pragma GCC unroll 8
    for (aic_agent agent = 0; agent < AIC_AGENT_COUNT; agent++)
        clock->done[agent] = aic_later(clock->done[agent], other->done[agent]);
    clock->view = aic_later(clock->view, other->view);
}

/* The clock of a pipe that is starting an instruction. */
static inline aic_clock *aic_order_start(aic_order *order, aic_pipe pipe, uint64_t sequence) {
    aic_clock *clock = &order->clocks[pipe];
    if (pipe == AIC_PIPE_S)
        return clock;
    if (order->core->lanes[pipe].started < order->briefed[pipe])
        aic_take_briefing(order, pipe);
    clock->done[AIC_PIPE_S] = aic_later(clock->done[AIC_PIPE_S], sequence);
    return clock;
}

/* Tells a clock that an agent's work is complete up to `sequence`. */
static inline void aic_publish(aic_order *order, aic_clock *clock, aic_agent agent,
                               uint64_t sequence) {
    clock->done[agent] = aic_later(clock->done[agent], sequence);
    order->published[agent] = aic_later(order->published[agent], sequence);
}

static inline const aic_view *aic_view_of(const aic_order *order, const aic_clock *clock) {
    bool is_kept = order->view_count - clock->view < AIC_KEPT_VIEWS;
    return &order->views[(is_kept ? clock->view : order->view_count + 1) % AIC_KEPT_VIEWS];
}

/* How much of the work of an agent of `other` a clock of `order` knows to be complete. */
static inline uint64_t aic_known(const aic_order *order, const aic_clock *clock,
                                 const aic_order *other, aic_agent agent) {
    if (other == order)
        return clock->done[agent];
    const aic_view *view = aic_view_of(order, clock);
    bool is_in_view = other->seat >= view->first && other->seat < view->end;
    return is_in_view ? view->clocks[other->seat].done[agent] : 0;
}

static inline aic_pipe aic_agent_pipe(aic_agent agent) {
    return agent == AIC_STORE_AGENT ? AIC_PIPE_S : (aic_pipe)agent;
}

#endif
