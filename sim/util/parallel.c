#include "sim/util/parallel.h"

#include "sim/util/pool.h"
#include "sim/util/threads.h"
#include "sim/util/workers.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const aic_work_list *list;
    unsigned threads_each;
    pthread_mutex_t lock;
    atomic_bool is_stopped, lacks_memory;
} queue;

typedef struct {
    queue *queue;
    size_t index;
} item;

static void work(void *context) {
    const item *it = context;
    it->queue->list->work(it->queue->list->context, it->index, it->queue->threads_each);
}

static void finish(void *context) {
    const item *it = context;
    if (!it->queue->list->finish(it->queue->list->context, it->index))
        it->queue->is_stopped = true;
}

static void serve(void *context, uint32_t index, unsigned worker) {
    queue *q = context;
    item it = {q, index};
    (void)worker;
    if (q->is_stopped)
        return;
    bool ok = aic_guard_memory(work, &it);
    pthread_mutex_lock(&q->lock);
    if (!ok || (q->list->finish && !aic_guard_memory(finish, &it)))
        q->is_stopped = q->lacks_memory = true;
    pthread_mutex_unlock(&q->lock);
}

void aic_run_in_parallel(const aic_work_list *list) {
    unsigned threads = aic_usable_threads(list->threads);
    unsigned busy = list->count < threads ? list->count : threads;
    if (!busy)
        return;
    queue q = {list, threads / busy, PTHREAD_MUTEX_INITIALIZER, false, false};
    aic_workers *workers = aic_required(aic_workers_create(busy));
    aic_workers_start(workers, serve, &q, list->count);
    aic_workers_finish(workers);
    aic_workers_destroy(workers);
    if (q.lacks_memory)
        aic_required(NULL);
}
