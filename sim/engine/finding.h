/* A finding as the engine and its observers make it, with places in a running launch. */
#ifndef AIC_ENGINE_FINDING_H
#define AIC_ENGINE_FINDING_H

#include "models/op.h"
#include "sim/findings/findings.h"

typedef struct aic_core aic_core;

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

/* Copies the finding, with its places as source lines. Repeats are folded by those lines. */
void aic_findings_add(aic_findings *findings, const aic_finding *finding);

/* Whether this launch has had a finding of that kind and severity at those very sites. If so it is
 * counted again, and there is no need to write its message. */
bool aic_findings_fold(aic_findings *findings, const aic_finding *finding);

bool aic_findings_suppress(const aic_findings *findings, const aic_finding *finding);

/* For aic_findings_add_held. NULL if the host is out of memory. */
aic_held_finding *aic_findings_hold(const aic_finding *finding);

#endif
