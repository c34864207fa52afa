/* Findings as they are kept, once the launch that made them is over. */
#ifndef AIC_SIM_STORED_FINDING_H
#define AIC_SIM_STORED_FINDING_H

#include "sim/findings/findings.h"

#define AIC_MAX_FINDINGS 200
#define AIC_CHAIN_LINES 8

typedef struct {
    char *file;
    char *function;
    unsigned line;
} aic_source_line;

typedef struct {
    aic_source_line lines[AIC_CHAIN_LINES]; /* the user's calls, innermost first */
    size_t line_count;
    char core[24];
    uint64_t block;
    uint32_t pc;
    char *note;
} aic_location;

typedef struct aic_stored_finding {
    aic_severity severity;
    aic_finding_kind kind;
    char *message;
    char *fix;
    char *kernel;
    uint64_t launch; /* the first that it was in, from 1; 0 for none */
    uint64_t times;
    aic_location *locations;
    size_t location_count;
    bool stops_run;
} aic_stored_finding;

typedef struct {
    aic_finding_kind kind;
    char *file; /* NULL for any */
    unsigned line;
} aic_suppression;

/* What became of a finding at some sites. Looking up source lines again would be slow. */
typedef struct {
    uint64_t key;
    aic_stored_finding *stored; /* NULL if it was suppressed or left out */
    bool is_error;              /* and not suppressed */
} aic_fate;

#define AIC_FATES 1024

struct aic_findings {
    aic_fate fates[AIC_FATES];
    aic_stored_finding stored[AIC_MAX_FINDINGS];
    size_t count;
    uint64_t left_out;
    uint64_t errors;
    bool is_strict;
    size_t suppression_count;
    aic_suppression suppressions[];
};

/* Takes over what the finding points to. `key` stands for its sites, or is 0. */
void aic_findings_keep(aic_findings *findings, aic_stored_finding finding, uint64_t key);
/* Whether the user has suppressed it. This frees what the finding points to. */
bool aic_findings_would_drop(const aic_findings *findings, aic_stored_finding finding);
/* Whether a finding was kept under this key. If so, it is counted again. */
bool aic_findings_count_again(aic_findings *findings, uint64_t key);

#endif
