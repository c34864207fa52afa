/* How many host threads to use. */
#ifndef AIC_SIM_UTIL_THREADS_H
#define AIC_SIM_UTIL_THREADS_H

#include <sched.h>

#define AIC_MAX_THREADS 256

/* 0 stands for one on each CPU that the process may use. */
static inline unsigned aic_usable_threads(unsigned wanted) {
    cpu_set_t cpus;
    if (!wanted)
        wanted = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
    return wanted < AIC_MAX_THREADS ? wanted : AIC_MAX_THREADS;
}

#endif
