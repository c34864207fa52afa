/* A form is an instruction with its operands and modes, whoever issues it and whenever. Kernels go
 * round a few buffers, on all cores alike, so a machine keeps what it has worked out for each. */
#ifndef AIC_SIM_FORMS_H
#define AIC_SIM_FORMS_H

#include "models/cost/duration.h"
#include "sim/engine/observer.h"

#define AIC_FORM_SPANS 4

/* The bounds of each operand. */
typedef struct {
    aic_span list[AIC_FORM_SPANS];
} aic_spans;

/* What follows from a footprint alone. */
typedef struct {
    aic_footprint *footprint;
    uint64_t number; /* from 1, and never used again; 0 unless it is kept */
    aic_needs needs;
    aic_space from, to; /* of a copy */
    uint64_t moved, vector_bytes;
    int8_t span_count;
    aic_spans spans;
} aic_form;

typedef struct aic_forms aic_forms;
typedef struct aic_kept_form aic_kept_form;

/* NULL if the host is out of memory. */
aic_forms *aic_forms_create(void);
void aic_forms_free(aic_forms *forms);

/* The form of a queued instruction, or NULL if it is rejected. Unless it was kept, its footprint is
 * stated in the machine's. It lasts until the next call. */
const aic_form *aic_form_of(aic_core *core, const aic_op *op, const aic_kept_form *guess);
/* One made at issue saves the start a wait for the host's memory. It may be NULL, or wrong. */
const aic_kept_form *aic_guess_form(const aic_forms *forms, const aic_op *op);
/* The same for any instruction on `pipe` whose footprint is already the machine's. */
const aic_form *aic_form_as_stated(aicsim *machine, aic_pipe pipe);

#endif
