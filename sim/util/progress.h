/* A line on the terminal that shows how far a long run has come. */
#ifndef AIC_UTIL_PROGRESS_H
#define AIC_UTIL_PROGRESS_H

#include "sim/public/aicsim_types.h"

typedef struct {
    double began, due; /* in seconds */
    bool is_shown;
} aic_progress_line;

/* By a clock that only goes forwards. */
double aic_seconds(void);

/* Has machines made with `options` keep the line, if standard error is a terminal. */
void aic_show_progress(aic_progress_line *line, aicsim_options *options);

/* For the option gdb_waits. */
void aic_announce_gdb_port(unsigned port);

#endif
