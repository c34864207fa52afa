/* The bugs that a run has found. */
#ifndef AIC_SIM_FINDINGS_H
#define AIC_SIM_FINDINGS_H

#include "isa/arch.h"
#include "sim/public/aicsim_types.h"

typedef enum { AIC_WARNING, AIC_ERROR } aic_severity;

typedef struct aic_findings aic_findings;

aic_findings *aic_findings_create(const aicsim_options *options, aicsim_error *error);
void aic_findings_free(aic_findings *findings);

/* A finding that may be added once its launch is over. Adding one frees it. */
typedef struct aic_stored_finding aic_held_finding;
void aic_findings_add_held(aic_findings *findings, aic_held_finding *held);
void aic_held_finding_free(aic_held_finding *held);

size_t aic_findings_count(const aic_findings *findings);
/* How many errors were added, repeats included. */
uint64_t aic_findings_errors(const aic_findings *findings);

#endif
