/* Host threads that share out a list of tasks. */
#ifndef AIC_UTIL_WORKERS_H
#define AIC_UTIL_WORKERS_H

#include <stdint.h>

typedef struct aic_workers aic_workers;
/* `worker` is 0 on the calling thread, and always below the number of threads. */
typedef void aic_task(void *context, uint32_t index, unsigned worker);

/* `threads` includes the caller's. The others start when they are first needed. */
aic_workers *aic_workers_create(unsigned threads);
void aic_workers_destroy(aic_workers *workers);

/* Has the other threads begin to run task(context, i, ...) for each i below count. */
void aic_workers_start(aic_workers *workers, aic_task *task, void *context, uint32_t count);
/* Joins in, and returns when all those tasks are done. It must come before the next start. */
void aic_workers_finish(aic_workers *workers);

#endif
