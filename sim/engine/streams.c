/* Starts and ends tasks. A launch starts once all the cores that it will use are free. Among tasks
 * that could start, the one that was submitted first goes first. */
#include "sim/engine/machine.h"

#include <stdlib.h>

void aic_wake_streams(aicsim *machine, uint64_t cycle) {
    machine->streams.due = aic_earlier(machine->streams.due, cycle);
    aic_agenda_set(&machine->agenda, machine->core_count, machine->streams.due);
}

static void stop_awaiting(aicsim_task *task) {
    aic_let_go(task->awaited[0]);
    aic_let_go(task->awaited[1]);
    task->awaited[0] = task->awaited[1] = NULL;
}

/* Takes the task that `link` points to off the list. */
static void finish(aicsim *machine, aicsim_task **link) {
    aicsim_task *task = *link;
    if (task->launch && task->state == AIC_TASK_RUNNING)
        aic_end_launch(machine, task->launch);
    free(task->launch);
    task->launch = NULL;
    stop_awaiting(task);
    task->start = task->state == AIC_TASK_RUNNING ? task->start : machine->now;
    task->end = machine->now;
    task->state = AIC_TASK_DONE;
    task->status = machine->status;
    if (!(*link = task->next))
        machine->streams.end = link;
    machine->streams.outstanding--;
    machine->streams.busy -= machine->streams.list[task->position.stamp.stream].last == task;
    aic_let_go(task);
}

static bool is_done(const aicsim_task *task) {
    return !task || task->state == AIC_TASK_DONE;
}

static bool can_start(const aicsim *machine, const aicsim_task *task) {
    return task->state == AIC_TASK_QUEUED && is_done(task->awaited[0]) &&
           is_done(task->awaited[1]) &&
           (!task->launch || aic_has_free_cores(machine, task->launch));
}

static void start(aicsim *machine, aicsim_task *task) {
    if (task->kind == AIC_TASK_LAUNCH && !aic_begin_launch(machine, task->launch)) {
        aic_out_of_memory(machine);
        return;
    }
    stop_awaiting(task);
    task->state = AIC_TASK_RUNNING;
    task->start = task->due = machine->now;
    if (task->kind == AIC_TASK_COPY)
        aic_begin_copy(machine, task);
}

static uint64_t due_cycle(const aicsim_task *task) {
    if (task->state != AIC_TASK_RUNNING)
        return AIC_AGENDA_NEVER;
    if (task->kind != AIC_TASK_LAUNCH)
        return task->due;
    return task->launch->groups_at_work ? AIC_AGENDA_NEVER : task->launch->end;
}

static bool is_over(aicsim *machine, aicsim_task *task) {
    return due_cycle(task) <= machine->now &&
           (task->kind != AIC_TASK_COPY || aic_continue_copy(machine, task));
}

/* Only the first task of a stream can do anything, so it stops when it has passed all of those. */
static void sweep(aicsim *machine, bool starts_tasks) {
    aicsim_task **link = &machine->streams.first;
    for (uint32_t passed = 0; passed < machine->streams.busy && aic_is_running(machine);) {
        aicsim_task *task = *link;
        if (starts_tasks && can_start(machine, task))
            start(machine, task);
        if (is_over(machine, task)) {
            finish(machine, link);
            continue;
        }
        if (starts_tasks)
            machine->streams.due = aic_earlier(machine->streams.due, due_cycle(task));
        passed += is_done(task->awaited[0]);
        link = &task->next;
    }
}

void aic_serve_streams(aicsim *machine) {
    machine->streams.due = AIC_AGENDA_NEVER;
    sweep(machine, false);
    sweep(machine, true);
    aic_wake_streams(machine, AIC_AGENDA_NEVER);
}

void aic_drop_tasks(aicsim *machine) {
    AIC_INVARIANT(!aic_is_running(machine));
    while (machine->streams.first)
        finish(machine, &machine->streams.first);
    AIC_INVARIANT(!machine->running && !machine->streams.busy);
}
