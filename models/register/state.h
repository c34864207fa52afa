/* The inside of the register unit. */
#ifndef AIC_MODELS_REGISTER_STATE_H
#define AIC_MODELS_REGISTER_STATE_H

#include "models/register/inputs.h"
#include "models/register/notes.h"
#include "models/register/timing.h"
#include "models/register/unit.h"

#define AIC_PLANS 1024
#define AIC_SPILL_SLOTS 256

/* Notes what the instruction is about to touch, or rejects it. */
typedef void aic_register_footprint(aic_register_unit *unit, const aic_npu_instruction *in);
extern aic_register_footprint *const aic_register_footprints[AIC_OPERATION_LIMIT];

/* All that is worked out once about a legal instruction. Lists are padded with spare registers. */
typedef struct {
    aic_npu_instruction instruction;
    aic_register_footprint *footprint; /* may be NULL */
    aic_register_effect *effect;
    aic_demand demand;
    char shape[AIC_OPERAND_WORDS + 1]; /* the row's format, with a pair's letters doubled */
    uint8_t source_count;
    uint8_t sources[AIC_OPERAND_WORDS];
    uint8_t destinations[2];
    int8_t mask_place;  /* of the mask beyond which its sources do not matter, or -1 */
    uint8_t lane_bytes; /* for its mask */
    uint8_t unaligned;  /* a destination that the next instruction can use at once */
    bool bounds_result; /* the result is zero beyond that mask */
    uint8_t steering;   /* a bit for each operand that its footprint or its time depends on */
} aic_plan;

/* Where a register's value comes from. */
typedef struct {
    uint64_t ready;       /* the cycle at which a dependent can issue */
    uint32_t newest_load; /* the number of the last UB access that it was computed from */
    /* Of a value straight from UB, until all of it has been used; else no blocks. */
    uint32_t address;
    uint16_t blocks;
    /* Of a mask: the bytes at its end that are disabled whatever the data, and whether it is made
     * of counts and patterns alone. */
    uint16_t unreached;
    bool is_counted;
} aic_provenance;

struct aic_register_unit {
    aic_registers regs;
    const aic_register_effects *effects;
    const aic_chip *chip;

    aic_register_job job;
    aic_function_run run;
    aic_footprint *footprint;
    uint64_t ub_bytes;
    bool has_entered, has_spilled;
    bool is_steered_by_data; /* or by anything else that `inputs` cannot list */

    /* Of the running instruction. A load's or store's footprint function sets the last three. */
    aic_provenance sources;
    uint32_t address;
    uint32_t conflict_cycles;
    uint32_t unused_blocks;

    aic_provenance origins[AIC_REGISTER_FILE];
    aic_provenance spilled[AIC_SPILL_SLOTS];
    aic_register_timing timing;
    aic_function_inputs inputs;
    aic_function_lines lines;
    aic_function_notes notes;
    aic_plan plans[AIC_PLANS];
    uint8_t *saved_stack;
};

extern const aic_hart_port aic_register_port;

static inline bool aic_is_access(const aic_plan *plan) {
    return plan->demand.kind == AIC_ISSUE_LOAD || plan->demand.kind == AIC_ISSUE_STORE;
}

/* What comes before and after the instructions of a function, whoever issues them. */
void aic_register_begin(aic_register_unit *unit, const aic_register_job *job,
                        aic_footprint *footprint);
void aic_register_end(aic_register_unit *unit);

/* False after a rejection. */
bool aic_make_plan(aic_register_unit *unit, const aic_npu_instruction *in, aic_plan *plan);

/* Runs a plan and tells the client's `step` of it. */
void aic_run_observed(aic_register_unit *unit, const aic_plan *plan,
                      uint64_t (*run)(aic_register_unit *unit, const aic_plan *plan));

/* False after a rejection. */
bool aic_note_scalar_access(aic_register_unit *unit, const aic_scalar_access *access);
void aic_note_lost_tail(aic_register_unit *unit, const aic_held_tail *tail);
/* `earlier` and `later` have a bit for each aic_stream. */
void aic_order_streams(aic_register_unit *unit, unsigned earlier, unsigned later);

#endif
