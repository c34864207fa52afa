/* The register-based vector unit. It runs one vector function at a time, from start to end, and
 * keeps nothing from one to the next, so all the cores of a machine can share one. */
#ifndef AIC_MODELS_REGISTER_UNIT_H
#define AIC_MODELS_REGISTER_UNIT_H

#include "models/footprint.h"
#include "models/host/effect.h"
#include "models/scalar/hart.h"

typedef struct aic_register_unit aic_register_unit;

/* The arguments of a vector function: the scalar unit's registers and stack when it issued it. */
typedef struct aic_vector_call aic_vector_call;

/* Takes them from a hart that is at a vector_function instruction. It reuses `old`, which may be
 * NULL, and the result is released with free(). NULL, with `old` intact, if out of memory. */
aic_vector_call *aic_vector_call_capture(aic_vector_call *old, const aic_hart *scalar);

/* A fault that the function can run on from. */
typedef struct {
    aic_finding_kind kind;
    bool is_error;
    const char *message;
    const char *fix;
    aic_site site;
    const char *note;
    aic_site earlier_site; /* counts only with a note */
    const char *earlier_note;
} aic_register_finding;

/* A register instruction that has just run. */
typedef struct {
    const aic_npu_instruction *instruction;
    aic_site site;
    uint64_t issue; /* in cycles from the start of the function */
    /* Per operand: its letter in the row's format, its register, and that register's bytes before
     * and after. A scalar has 8 bytes, a vector AIC_VREG_BYTES and the others AIC_MASK_BYTES. */
    unsigned operand_count;
    struct {
        char letter;
        uint8_t number;
        const void *before, *after;
    } operands[AIC_OPERAND_WORDS];
    unsigned lanes, active_lanes; /* by its mask; both 0 if it has none */
} aic_register_step;

/* A vector function, from before its first instruction until after its last. */
typedef struct {
    const aic_op *op;
    aic_hart *hart;
    const uint8_t *scalar_stack; /* what the scalar unit has from its stack pointer up, put aside */
    const aic_footprint *footprint;
} aic_function_run;

typedef struct {
    void *owner;
    void (*report)(void *owner, const aic_register_finding *finding);
    /* Carries out a print or a raise, with the function's stack in place. False stops the run. */
    bool (*print)(void *owner, const aic_op *op);
    void (*step)(void *owner, const aic_register_step *step); /* may be NULL */
    /* Unless NULL, told when the function begins and when it has ended. */
    void (*turn)(void *owner, const aic_function_run *run, bool has_ended);
} aic_register_client;

typedef struct {
    const aic_op *op;
    const aic_vector_call *call;
    const aic_hart *scalar; /* lends its code and its private memory, which is left as it was */
    const uint64_t *sprs;   /* the core's */
    aic_memory *memory;
    uint64_t cycle_limit;
    aic_register_client client;
} aic_register_job;

/* NULL if the host is out of memory. */
aic_register_unit *aic_register_unit_create(const aic_chip *chip, const aic_host *host);
void aic_register_unit_free(aic_register_unit *unit);

/* Runs the function and gathers its footprint, whose work is its cycles. False after a rejection,
 * with `site` at the instruction that caused it. */
bool aic_register_unit_run(aic_register_unit *unit, const aic_register_job *job,
                           aic_footprint *footprint, aic_site *site);

#endif
