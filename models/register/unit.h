/* The register-based vector unit. A vector function is a sub-program of its core: it is begun,
 * resumed until it has ended, and finished. The unit keeps nothing from one function to the next,
 * so all the cores of a machine can share one. */
#ifndef AIC_MODELS_REGISTER_UNIT_H
#define AIC_MODELS_REGISTER_UNIT_H

#include "models/footprint.h"
#include "models/host/effect.h"
#include "models/register/call.h"
#include "models/register/lines.h"

typedef struct aic_register_unit aic_register_unit;
typedef struct aic_function_inputs aic_function_inputs;
typedef struct aic_function_note aic_function_note;

typedef void aic_note_receiver(void *owner, const aic_function_note *notes, uint32_t count,
                               uint32_t first_number);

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

/* Any function may be NULL. */
typedef struct {
    void *owner;
    aic_note_receiver *noted;
    /* Carries out a print or a raise, with the function's stack in place. False stops the run. */
    bool (*print)(void *owner, const aic_op *op);
    void (*step)(void *owner, const aic_register_step *step);
} aic_register_client;

typedef struct {
    const aic_op *op;
    const aic_vector_call *call;
    const aic_hart *scalar; /* lends its code and its private memory, which is left as it was */
    const uint64_t *sprs;   /* the core's */
    aic_memory *memory;
    uint64_t cycle_limit;
    bool finds_inputs;
    bool shares_cycles;
    aic_register_client client;
} aic_register_job;

/* It lasts until the next function begins. */
typedef struct {
    bool has_returned; /* else it was rejected at `site`, or its client stopped it */
    aic_site site;
    const aic_function_inputs *inputs; /* NULL unless they were asked for, and alone steer it */
    const aic_function_lines *lines;   /* empty unless they were asked for */
} aic_function_end;

/* NULL if the host is out of memory. */
aic_register_unit *aic_register_unit_create(const aic_chip *chip, const aic_host *host);
void aic_register_unit_free(aic_register_unit *unit);

/* The function's footprint gathers in `footprint`, whose work is its cycles. */
const aic_function_run *aic_function_begin(aic_register_unit *unit, const aic_register_job *job,
                                           aic_footprint *footprint);
/* Runs it for a while. Returns whether there is more to run. */
bool aic_function_resume(aic_register_unit *unit);
aic_function_end aic_function_finish(aic_register_unit *unit);

#endif
