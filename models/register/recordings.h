/* Calls of vector functions that have been timed and checked. A call that repeats one takes its
 * footprint and cycles from here, and its data work becomes an effect like any other. */
#ifndef AIC_MODELS_REGISTER_RECORDINGS_H
#define AIC_MODELS_REGISTER_RECORDINGS_H

#include "models/register/inputs.h"

/* The inputs of a function. Those that do not steer it fit in an instruction's operands. */
typedef struct aic_signature {
    struct aic_signature *next; /* of the same site */
    uint32_t count;
    uint32_t key_bytes; /* of those that steer */
    aic_input inputs[];
} aic_signature;

/* It does not change, so host threads can read it. */
typedef struct aic_recording {
    struct aic_recording *next; /* with the same hash */
    const aic_signature *signature;
    const aic_program *program;
    uint64_t memory_bytes;
    uint32_t fcsr;
    uint64_t ctrl, masks[2];
    const uint8_t *key;

    uint64_t cycles, elements;
    bool sets_results;
    uint32_t access_count, share_count;
    const aic_function_share *shares;
    aic_access accesses[];
} aic_recording;

/* The operands of a vector_function instruction, once the engine has looked it up. */
typedef struct {
    aic_vector_function own;
    const aic_recording *recording; /* NULL if the call has to be run in full */
    uint8_t data[(AIC_OPERAND_WORDS - 2) * sizeof(uint64_t)];
} aic_repeat;

static inline aic_repeat *aic_repeat_in(const aic_op *op) {
    return (aic_repeat *)&op->operands;
}

/* The private memory that a repeated call can have, in the scratch of the thread that runs it. */
#define AIC_REPEAT_MEMORY_BYTES (AIC_SCRATCH_BYTES - 65536)

typedef struct aic_recordings aic_recordings;

/* NULL if the host is out of memory. They hold for one kernel, and must outlive its effects. */
aic_recordings *aic_recordings_create(void);
void aic_recordings_free(aic_recordings *recordings);

/* Fills in the instruction's aic_repeat, and returns whether it is one. The arguments are those of
 * `call`, or without one those that the scalar unit has now. */
bool aic_find_repeat(aic_recordings *recordings, aic_op *op, const aic_hart *scalar,
                     const aic_vector_call *call);

/* False for a site that data steers, and if `must_repeat` for one whose calls seldom repeat. */
bool aic_is_worth_recording(aic_recordings *recordings, aic_site site, bool must_repeat);
/* Keeps a call that has just been run to find its inputs, if it can repeat and there is room. */
void aic_record_call(aic_recordings *recordings, const aic_register_job *job,
                     const aic_function_end *end, const aic_footprint *footprint);

#endif
