#include "sim/job/parallel.h"

#include "sim/util/threads.h"

#include <pthread.h>

typedef struct {
    const aic_work_list *list;
    unsigned threads_each;
    pthread_mutex_t lock;
    size_t next;
} queue;

static void *serve(void *argument) {
    queue *q = argument;
    const aic_work_list *list = q->list;
    pthread_mutex_lock(&q->lock);
    while (q->next < list->count) {
        size_t index = q->next++;
        pthread_mutex_unlock(&q->lock);
        list->work(list->context, index, q->threads_each);
        pthread_mutex_lock(&q->lock);
        if (list->finish && !list->finish(list->context, index))
            q->next = list->count;
    }
    pthread_mutex_unlock(&q->lock);
    return NULL;
}

void aic_run_in_parallel(const aic_work_list *list) {
    unsigned threads = aic_usable_threads(list->threads);
    unsigned workers = list->count < threads ? list->count : threads, started = 0;
    if (!workers)
        return;
    queue q = {list, threads / workers, PTHREAD_MUTEX_INITIALIZER, 0};
    pthread_t helpers[AIC_MAX_THREADS];
    while (started + 1 < workers && pthread_create(&helpers[started], NULL, serve, &q) == 0)
        started++;
    serve(&q);
    while (started)
        pthread_join(helpers[--started], NULL);
}
