/* Refits a chip's unpublished figures to times that the user has measured. */
#ifndef AIC_EXPLORE_CALIBRATION_H
#define AIC_EXPLORE_CALIBRATION_H

#include "sim/explore/profiler_file.h"
#include "sim/job/run/run.h"

/* A job, and the file that holds its times on a card. */
typedef struct {
    const char *name;
    aic_job *job;
    const aic_case *job_case;
    const aic_profiler_file *file;
    aicsim_start start;
} aic_measured_job;

/* The mean time of one kernel of a job. */
typedef struct {
    const aic_measured_job *job;
    const char *kernel;
    double measured, simulated, refitted;
    double left_out; /* as a fit to the other jobs predicts it; 0 if there are none */
} aic_measured_kernel;

typedef struct {
    const char *path;
    double before, after;
} aic_fitted_figure;

typedef struct {
    aic_pool *pool;
    const aic_request *request;
    aic_measured_job *jobs;
    size_t job_count;
    bool infers_start; /* from the kind of each file, and not from the request */

    aicsim_chip *chip; /* the refitted one, for the caller to close */
    aic_measured_kernel *kernels;
    size_t kernel_count;
    aic_fitted_figure *figures;
    size_t figure_count;
} aic_calibration;

/* Fills in the second half of a calibration. */
aicsim_status aic_calibrate(aic_calibration *calibration, aicsim_error *error);

#endif
