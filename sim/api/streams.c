/* Submits tasks, and waits for them. */
#include "sim/api/aicsim.h"
#include "sim/engine/machine.h"
#include "sim/util/error.h"

static bool is_open(const aicsim *machine, unsigned stream, aicsim_error *error) {
    const aic_streams *streams = &machine->streams;
    return (stream < streams->host.count && streams->list[stream].is_open) ||
           aic_fail(error, "there is no stream %u", stream);
}

unsigned aicsim_stream_open(aicsim *machine, aicsim_error *error) {
    uint32_t number;
    return aic_open_stream(&machine->streams, &number)
               ? number
               : aic_fail(error, "the host is out of memory");
}

aicsim_status aicsim_stream_close(aicsim *machine, unsigned stream, aicsim_error *error) {
    if (!is_open(machine, stream, error))
        return AICSIM_BAD_INPUT;
    aic_task_queue *closing = &machine->streams.list[stream];
    aicsim_status status = closing->last ? aicsim_wait(machine, closing->last, error) : AICSIM_OK;
    aic_let_go(closing->last);
    *closing = (aic_task_queue){.is_open = stream == 0};
    return status;
}

aicsim_task *aicsim_submit_event(aicsim *machine, unsigned stream, aicsim_task *after,
                                 aicsim_error *error) {
    if (!is_open(machine, stream, error))
        return NULL;
    aicsim_task *task = aic_append_task(machine, stream, after);
    if (!task)
        aic_fail(error, "the host is out of memory");
    return task;
}

aicsim_task *aicsim_submit(aicsim *machine, unsigned stream, const aicsim_launch_config *launch,
                           aicsim_error *error) {
    if (!launch->is_untimed)
        return is_open(machine, stream, error) ? aic_submit_launch(machine, stream, launch, error)
                                               : NULL;
    aic_fail(error, "an untimed launch belongs to no stream; use aicsim_launch");
    return NULL;
}

aicsim_task *aicsim_submit_copy(aicsim *machine, unsigned stream, const aicsim_copy *copy,
                                aicsim_error *error) {
    if (!aic_is_possible_copy(machine, copy, error))
        return NULL;
    aicsim_task *task = aicsim_submit_event(machine, stream, NULL, error);
    if (task) {
        task->kind = AIC_TASK_COPY;
        task->copy = *copy;
    }
    return task;
}

aicsim_task *aicsim_task_share(aicsim_task *task) {
    task->holders++;
    return task;
}

void aicsim_task_close(aicsim_task *task) {
    aic_let_go(task);
}

static aicsim_status explain(const aicsim *machine, aicsim_status status, aicsim_error *error) {
    if (status == AICSIM_FAULT && machine->faulty_kernel)
        aic_fail(error, "kernel %s is faulty; see the findings", machine->faulty_kernel);
    else if (status == AICSIM_FAULT)
        aic_fail(error, "a kernel is faulty; see the findings");
    else if (status == AICSIM_NEEDS_DATA)
        aic_fail(error, "the kernel's timing depends on its data, so it needs a full run");
    else if (status == AICSIM_CANCELLED)
        aic_fail(error, "the run was cancelled");
    else if (status == AICSIM_BAD_INPUT)
        aic_fail(error, "the host is out of memory");
    return status;
}

/* Whatever stopped the machine is told once, and then it takes work again. */
static aicsim_status run(aicsim *machine, const aicsim_task *task, uint64_t until,
                         aicsim_error *error) {
    uint64_t errors = aic_findings_errors(machine->findings);
    if (aic_is_running(machine))
        machine->faulty_kernel = task && task->launch ? task->launch->entry->name : NULL;
    aic_run_clock(machine, task, until);
    aicsim_status status = machine->status == AICSIM_OK && task ? task->status : machine->status;
    machine->status = AICSIM_OK;
    machine->was_stopped = status == AICSIM_FAULT;
    if (status == AICSIM_OK && aic_findings_errors(machine->findings) > errors)
        status = AICSIM_FAULT;
    return explain(machine, status, error);
}

aicsim_status aicsim_wait(aicsim *machine, aicsim_task *task, aicsim_error *error) {
    aicsim_status status = run(machine, task, AIC_AGENDA_NEVER, error);
    aic_host_has_waited(machine, task);
    return status;
}

aicsim_status aicsim_advance(aicsim *machine, uint64_t cycles, aicsim_error *error) {
    return run(machine, NULL, machine->now + aic_earlier(cycles, AIC_AGENDA_NEVER - machine->now),
               error);
}

void aicsim_cancel(aicsim *machine) {
    aicsim_status untold = machine->status;
    machine->status = AICSIM_CANCELLED;
    aic_drop_tasks(machine);
    machine->status = untold;
}

static aicsim_status launch_and_wait(aicsim *machine, const aicsim_launch_config *launch,
                                     aicsim_error *error) {
    machine->was_stopped = false;
    aicsim_task *task = aic_submit_launch(machine, 0, launch, error);
    aicsim_status status = task ? aicsim_wait(machine, task, error) : AICSIM_BAD_INPUT;
    aic_let_go(task);
    return status;
}

/* It has the machine to itself, unwatched, and the clock is put back afterwards. */
static aicsim_status launch_untimed(aicsim *machine, const aicsim_launch_config *launch,
                                    aicsim_error *error) {
    aicsim_status status = aicsim_wait(machine, NULL, error);
    if (status != AICSIM_OK)
        return status;
    uint64_t now = machine->now;
    machine->watching = NULL;
    status = launch_and_wait(machine, launch, error);
    machine->watching = machine->observers;
    machine->now = now;
    return status;
}

aicsim_status aicsim_launch(aicsim *machine, const aicsim_launch_config *launch,
                            aicsim_error *error) {
    return launch->is_untimed ? launch_untimed(machine, launch, error)
                              : launch_and_wait(machine, launch, error);
}

bool aicsim_was_stopped(const aicsim *machine) {
    return machine->was_stopped;
}

bool aicsim_task_is_done(const aicsim_task *task) {
    return task->state == AIC_TASK_DONE;
}

uint64_t aicsim_task_start(const aicsim_task *task) {
    return task->start;
}

uint64_t aicsim_task_end(const aicsim_task *task) {
    return task->end;
}

bool aicsim_task_was_awaited(const aicsim *machine, const aicsim_task *task) {
    return aic_precedes(task->position.stamp, &machine->streams.host);
}

int aicsim_device_error(const aicsim *machine) {
    return machine->streams.device_error;
}
