/* Advice by experiment. A launch is timed on a stand-in as it is, and then again with one thing
 * changed. Only what was measured to gain is reported. */
#ifndef AIC_PROFILE_EXPERIMENTS_H
#define AIC_PROFILE_EXPERIMENTS_H

#include "sim/engine/stand_in.h"
#include "sim/observe/profile/state.h"

/* The share of a run that advice must gain to be worth reading. */
#define AIC_LEAST_GAIN 0.05

typedef enum {
    AIC_RELIEVE_NOTHING,
    AIC_RELIEVE_BUFFER_WAITS,
    AIC_RELIEVE_BARRIERS,
    AIC_RELIEVE_SCALAR_WAITS,
    AIC_RELIEVE_CONFLICTS,
    AIC_RELIEVE_SHORT_BURSTS,
    AIC_RELIEVE_UNALIGNED_BURSTS,
} aic_relief_kind;

typedef struct {
    const char *figures; /* of the chip, as aic_scale_figures takes them; or NULL */
    double factor;
    aic_relief_kind relief;
    const aic_line *only_at; /* for barriers and conflicts; NULL for every line */
} aic_change;

/* A launch under study. */
typedef struct {
    const aicsim *machine;
    const aic_launch *launch;
    bool timing_only;
    const aic_profile *profile; /* of the launch as it is */
    double cycles;
} aic_subject;

/* The launch's cycles after a change. They are as before if the changed launch fails. */
double aic_time_change(aic_subject *subject, aic_change change);

/* ---- advice.c ---- */

cJSON *aic_measure_advice(aic_subject *subject);

/* ---- reliefs.c ---- */

/* It is released with free(). NULL if the host is out of memory. */
aic_relief *aic_relief_create(aic_change change);
/* Whether this is a flag by which the consumer of a buffer gives it back to its producer. */
bool aic_frees_buffer(const aic_op *op);

#endif
