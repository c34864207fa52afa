/* The bugs that a run has found. */
#ifndef AIC_SIM_FINDINGS_H
#define AIC_SIM_FINDINGS_H

#include "models/op.h"
#include "sim/api/aicsim.h"

#include <cjson/cJSON.h>

typedef struct aic_core aic_core;

typedef enum { AIC_WARNING, AIC_ERROR } aic_severity;

/* A place in the running kernel. `note` says what happened there, and may be NULL. */
typedef struct {
    const aic_core *core;
    aic_site site;
    const char *note;
} aic_place;

typedef struct {
    aic_severity severity;
    aic_finding_kind kind;
    const char *message; /* a first line, and perhaps more of detail */
    const char *fix;     /* one sentence, or NULL */
    const aic_place *places;
    size_t place_count;
    const uint32_t *blocks; /* of each place, or NULL for those that their cores now run */
    bool stops_run;         /* the kernel cannot go on, so this cannot be suppressed */
} aic_finding;

typedef struct aic_findings aic_findings;

aic_findings *aic_findings_create(const aicsim_options *options, aicsim_error *error);
void aic_findings_free(aic_findings *findings);

/* Copies the finding, with its places as source lines. Repeats are folded by those lines. */
void aic_findings_add(aic_findings *findings, const aic_finding *finding);

/* Whether this launch has had a finding of that kind and severity at those very sites. If so it is
 * counted again, and there is no need to write its message. */
bool aic_findings_fold(aic_findings *findings, const aic_finding *finding);

/* A finding that may be added once its launch is over. NULL if the host is out of memory. Adding
 * one frees it. */
typedef struct aic_stored_finding aic_held_finding;
aic_held_finding *aic_findings_hold(const aic_finding *finding);
void aic_findings_add_held(aic_findings *findings, aic_held_finding *held);
void aic_held_finding_free(aic_held_finding *held);

size_t aic_findings_count(const aic_findings *findings);
/* How many errors were added, repeats included. */
uint64_t aic_findings_errors(const aic_findings *findings);

cJSON *aic_findings_json(const aic_findings *findings);
char *aic_findings_text(const aic_findings *findings, size_t first);

#endif
