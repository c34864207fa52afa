#include "sim/util/workers.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

struct aic_workers {
    pthread_mutex_t lock;
    pthread_cond_t has_work, is_done;
    aic_task *task;
    void *context;
    uint32_t count, taken, finished;
    bool is_closing;
    unsigned wanted, started, numbered; /* threads besides the caller's */
    pthread_t threads[];
};

/* Called and returns with the lock held. */
static void work(aic_workers *workers, unsigned worker) {
    while (workers->taken < workers->count) {
        uint32_t index = workers->taken++;
        pthread_mutex_unlock(&workers->lock);
        workers->task(workers->context, index, worker);
        pthread_mutex_lock(&workers->lock);
        if (++workers->finished == workers->count)
            pthread_cond_signal(&workers->is_done);
    }
}

static void *serve(void *context) {
    aic_workers *workers = context;
    pthread_mutex_lock(&workers->lock);
    unsigned worker = ++workers->numbered;
    while (!workers->is_closing) {
        work(workers, worker);
        pthread_cond_wait(&workers->has_work, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

aic_workers *aic_workers_create(unsigned threads) {
    aic_workers *workers = calloc(1, sizeof *workers + threads * sizeof(pthread_t));
    if (!workers)
        return NULL;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->has_work, NULL);
    pthread_cond_init(&workers->is_done, NULL);
    workers->wanted = threads - 1;
    return workers;
}

void aic_workers_destroy(aic_workers *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->is_closing = true;
    pthread_cond_broadcast(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    for (unsigned i = 0; i < workers->started; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->has_work);
    pthread_cond_destroy(&workers->is_done);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

void aic_workers_start(aic_workers *workers, aic_task *task, void *context, uint32_t count) {
    /* If the host refuses a thread, those that it gave do the work. */
    while (workers->started < workers->wanted && workers->started < count &&
           pthread_create(&workers->threads[workers->started], NULL, serve, workers) == 0)
        workers->started++;
    pthread_mutex_lock(&workers->lock);
    workers->task = task;
    workers->context = context;
    workers->count = count;
    workers->taken = workers->finished = 0;
    pthread_cond_broadcast(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
}

void aic_workers_finish(aic_workers *workers) {
    pthread_mutex_lock(&workers->lock);
    work(workers, 0);
    while (workers->finished < workers->count)
        pthread_cond_wait(&workers->is_done, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}
