/* Submits tasks, and works out what each is sure to follow. That is known at once, since a task can
 * wait only for those that were submitted before it. */
#include "sim/engine/machine.h"
#include "sim/util/error.h"

#include <stdlib.h>

/* As on a device, the host waits while the queues are full. */
#define MAX_OUTSTANDING 1024

static bool add_stream(aic_streams *streams) {
    uint32_t count = streams->host.count;
    aic_task_queue *list = reallocarray(streams->list, count + 1, sizeof *list);
    streams->list = list ? list : streams->list;
    uint64_t *known = reallocarray(streams->host.known, count + 1, sizeof *known);
    streams->host.known = known ? known : streams->host.known;
    if (!list || !known)
        return false;
    list[count] = (aic_task_queue){0};
    known[count] = 0;
    streams->host.count++;
    return true;
}

bool aic_open_stream(aic_streams *streams, uint32_t *number) {
    if (!streams->end) {
        streams->end = &streams->first;
        streams->host.stamp.stream = AIC_HOST_PARTY;
    }
    for (*number = 0; *number < streams->host.count && streams->list[*number].is_open;)
        ++*number;
    if (*number == streams->host.count && !add_stream(streams))
        return false;
    streams->list[*number].is_open = true;
    return true;
}

void aic_streams_release(aic_streams *streams) {
    for (uint32_t number = 0; number < streams->host.count; number++)
        aic_let_go(streams->list[number].last);
    free(streams->list);
    free(streams->host.known);
}

aicsim_task *aic_submit_launch(aicsim *machine, uint32_t stream, const aicsim_launch_config *config,
                               aicsim_error *error) {
    aic_launch *launch = aic_launch_create(machine, config, error);
    aicsim_task *task = launch ? aic_append_task(machine, stream, NULL) : NULL;
    if (!task) {
        if (launch)
            aic_fail(error, "the host is out of memory");
        free(launch);
        return NULL;
    }
    task->kind = AIC_TASK_LAUNCH;
    task->launch = launch;
    launch->position = &task->position;
    return task;
}

void aic_let_go(aicsim_task *task) {
    if (task && --task->holders == 0)
        free(task);
}

static void learn(aic_position *position, const aic_position *other) {
    for (uint32_t stream = 0; stream < other->count; stream++)
        position->known[stream] = aic_later(position->known[stream], other->known[stream]);
}

static aicsim_task *follow(aicsim_task *task, aicsim_task *earlier) {
    if (earlier) {
        earlier->holders++;
        learn(&task->position, &earlier->position);
    }
    return earlier;
}

aicsim_task *aic_append_task(aicsim *machine, uint32_t stream, aicsim_task *after) {
    aic_streams *streams = &machine->streams;
    if (streams->outstanding == MAX_OUTSTANDING) {
        aicsim_task *oldest = streams->first;
        oldest->holders++;
        aic_run_clock(machine, oldest, AIC_AGENDA_NEVER);
        aic_let_go(oldest);
    }
    uint32_t count = streams->host.count;
    aicsim_task *task = calloc(1, sizeof *task + count * sizeof *task->known);
    if (!task)
        return NULL;
    task->holders = 3; /* the caller, its stream, and the list of those that are not done */
    task->position = (aic_position){{++streams->host.stamp.serial, stream}, count, task->known};
    learn(&task->position, &streams->host);
    task->awaited[0] = follow(task, streams->list[stream].last);
    task->awaited[1] = follow(task, after);
    task->known[stream] = task->position.stamp.serial;
    streams->busy += !task->awaited[0] || task->awaited[0]->state == AIC_TASK_DONE;
    aic_let_go(streams->list[stream].last);
    streams->list[stream].last = *streams->end = task;
    streams->end = &task->next;
    streams->outstanding++;
    return task;
}

const aic_position *aic_host_acts(aicsim *machine) {
    machine->streams.host.stamp.serial++;
    return &machine->streams.host;
}

void aic_host_has_waited(aicsim *machine, const aicsim_task *task) {
    aic_position *host = &machine->streams.host;
    if (task)
        learn(host, &task->position);
    for (uint32_t stream = 0; !task && stream < host->count; stream++)
        host->known[stream] = host->stamp.serial;
    AIC_NOTIFY(machine, synchronised, host);
}
