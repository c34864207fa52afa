/* Tasks, and the streams that order them. */
#ifndef AIC_ENGINE_STREAMS_H
#define AIC_ENGINE_STREAMS_H

#include "sim/engine/launch.h"

typedef enum { AIC_TASK_EVENT, AIC_TASK_LAUNCH, AIC_TASK_COPY } aic_task_kind;
typedef enum { AIC_TASK_QUEUED, AIC_TASK_RUNNING, AIC_TASK_DONE } aic_task_state;

struct aicsim_task {
    aic_task_kind kind;
    aic_task_state state;
    aicsim_status status;
    uint32_t holders; /* references; it is freed at 0 */
    aic_position position;
    uint64_t start, end;
    aicsim_task *awaited[2]; /* the one before it in its stream, and any other; until it starts */
    aicsim_task *next;       /* among those that are not done */

    aic_launch *launch; /* until it is done */
    aicsim_copy copy;
    uint64_t bytes_moved;
    uint64_t due; /* when those are across */

    uint64_t known[]; /* the storage of its position */
};

typedef struct {
    aicsim_task *last;
    bool is_open;
} aic_task_queue;

typedef enum { AIC_FROM_HOST, AIC_TO_HOST, AIC_LINK_COUNT } aic_host_link;

typedef struct {
    aic_task_queue *list;      /* as many as host.count */
    aic_position host;         /* its serial is the last that was given out */
    aicsim_task *first, **end; /* those that are not done, in the order of submission */
    uint32_t outstanding;
    uint32_t busy;    /* streams that have any of those */
    int device_error; /* of the last fault that dropped them */
    uint64_t due;
    double link_free_at[AIC_LINK_COUNT];
} aic_streams;

/* ---- tasks.c: the host's side ---- */

/* The first call opens stream 0. False if the host is out of memory. */
bool aic_open_stream(aic_streams *streams, uint32_t *number);
void aic_streams_release(aic_streams *streams);
/* A new event at the end of an open stream, which the caller holds, and may turn into another kind
 * of task before the clock next runs. NULL if the host is out of memory. */
aicsim_task *aic_append_task(aicsim *machine, uint32_t stream, aicsim_task *after);
/* The same for a launch. NULL on failure. */
aicsim_task *aic_submit_launch(aicsim *machine, uint32_t stream, const aicsim_launch_config *config,
                               aicsim_error *error);
void aic_let_go(aicsim_task *task);
/* The host's position for something that it does now. */
const aic_position *aic_host_acts(aicsim *machine);
/* Orders the host after a task that is done, or with NULL after all. */
void aic_host_has_waited(aicsim *machine, const aicsim_task *task);

/* ---- streams.c: the device's side ---- */

/* Ends the tasks that are over by now, and starts those that can. */
void aic_serve_streams(aicsim *machine);
/* Has the clock serve them again no later than `cycle`. */
void aic_wake_streams(aicsim *machine, uint64_t cycle);
/* Ends every task with the status that stopped the machine. */
void aic_drop_tasks(aicsim *machine);

/* ---- run.c ---- */

/* Runs until a task is done, a cycle is reached, no task is left or the machine stops. */
void aic_run_clock(aicsim *machine, const aicsim_task *awaited, uint64_t until);

/* ---- copies.c ---- */

/* The host's view of guest bytes, or NULL if they are not all in one allocation. */
uint8_t *aic_host_view(aicsim *machine, uint64_t address, size_t bytes, bool is_write,
                       aicsim_error *error);
bool aic_is_possible_copy(const aicsim *machine, const aicsim_copy *copy, aicsim_error *error);
void aic_begin_copy(aicsim *machine, aicsim_task *task);
/* Moves its data, and tells the observers. */
void aic_complete_copy(aicsim *machine, const aicsim_copy *copy, const aic_position *by);
/* Goes on at task->due. Returns whether the copy is complete. */
bool aic_continue_copy(aicsim *machine, aicsim_task *task);

#endif
