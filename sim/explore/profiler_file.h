/* The CSV files of the vendor's profiler: op_summary_*.csv and OpBasicInfo.csv. */
#ifndef AIC_EXPLORE_PROFILER_FILE_H
#define AIC_EXPLORE_PROFILER_FILE_H

#include "sim/public/aicsim_types.h"
#include "sim/util/pool.h"

typedef struct {
    const char *kernel;
    double time_us;
} aic_profiled_task;

typedef struct {
    const char *path;
    aic_profiled_task *tasks; /* in the order in which they ran */
    size_t count;
    bool is_timeline; /* of a whole program's tasks, and not of one operator that was replayed */
    double clock_mhz; /* 0 if it does not say */
} aic_profiler_file;

bool aic_read_profiler_file(aic_profiler_file *file, const char *path, aic_pool *pool,
                            aicsim_error *error);

/* The times of a kernel's tasks, whose names may be mangled or have a suffix. Returns how many. */
size_t aic_profiled_times(const aic_profiler_file *file, const char *kernel, double **times,
                          aic_pool *pool);

/* The first few different names of its tasks. */
aic_words aic_profiled_kernels(const aic_profiler_file *file, aic_pool *pool);

#endif
