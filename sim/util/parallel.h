/* Independent pieces of work on several host threads. */
#ifndef AIC_UTIL_PARALLEL_H
#define AIC_UTIL_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t count;
    unsigned threads; /* 0 for one per CPU */
    void *context;
    /* `threads` is this item's share of the host's. */
    void (*work)(void *context, size_t index, unsigned threads);
    /* Called after each item's work, never two at once. False stops new work. May be NULL. */
    bool (*finish)(void *context, size_t index);
} aic_work_list;

void aic_run_in_parallel(const aic_work_list *list);

#endif
