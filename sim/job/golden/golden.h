/* Checks an output against its golden or digest, or records those. */
#ifndef AIC_JOB_GOLDEN_GOLDEN_H
#define AIC_JOB_GOLDEN_GOLDEN_H

#include "sim/job/golden/judge.h"
#include "sim/job/spec/spec.h"
#include "sim/job/tensor/compare.h"
#include "sim/job/tensor/file.h"

typedef enum { AIC_UNCHECKED, AIC_MATCHES, AIC_DIFFERS, AIC_RECORDED } aic_verdict;

/* What an output must be, and whether it is. */
typedef struct {
    const char *name;
    const aic_layout *layout; /* the output's */
    const char *path;         /* of its golden, or NULL */
    aic_tensor_file file;
    aic_layout file_layout;
    aic_tolerance tolerance;
    const char *digest; /* the expected one, or NULL */
    bool records_file, records_digest;
    aic_verdict verdict;
    aic_differences differences;
} aic_golden;

bool aic_read_tolerance(const aic_golden_spec *spec, aic_scope *scope, aic_tolerance *tolerance,
                        aicsim_error *error);

/* Before the launch, so that a missing or misshapen golden costs no time. */
bool aic_open_golden(aic_golden *golden, const aic_arg_spec *spec, const aic_layout *layout,
                     const aic_judge *judge);
/* Adds what differs to `mismatches`. */
bool aic_check_golden(aic_golden *golden, const void *data, const aic_judge *judge,
                      aic_words *mismatches);
bool aic_record_golden(aic_golden *golden, const void *data, const aic_judge *judge);

/* Parts of those, for a golden whose `file` is open. Fails unless it suits the output's layout. */
bool aic_fit_golden(aic_golden *golden, aicsim_error *error);
/* `text` stays as it is if they match. `source` is what it calls the golden. */
bool aic_compare_with_golden(aic_golden *golden, const void *data, const char *source,
                             const char **text, aic_pool *pool, aicsim_error *error);

#endif
