/* What the log says of an instruction, after its cycles, core and source line. Where an instruction
 * only moves bits, they are shown as `bits_type` if that has their width. */
#ifndef AIC_SIM_DEBUG_LOG_TEXT_H
#define AIC_SIM_DEBUG_LOG_TEXT_H

#include "sim/engine/core.h"

/* Each of these three ends the line. `footprint` is NULL for a control row. */
void aic_log_instruction(FILE *out, const aic_core *core, const aic_op *op,
                         const aic_footprint *footprint);
void aic_log_scalar_access(FILE *out, const aic_scalar_event *event);
/* With the registers that it wrote. */
void aic_log_register_step(FILE *out, const aic_register_step *step, aic_type bits_type);

/* Each thread's address, with what it stores or else finds there. These end the line too. */
void aic_log_warp_access(FILE *out, const aic_core *core, const aic_warp_access *access);
void aic_log_thread_event(FILE *out, const aic_thread_event *event);

/* The bytes that an instruction has just written. */
void aic_log_writes(FILE *out, const aic_core *core, const aic_op *op,
                    const aic_footprint *footprint, aic_type bits_type);

/* The blocks of UB that differ from `known`, which is brought up to date. */
void aic_log_changed_blocks(FILE *out, const aic_core *core, const aic_register_step *step,
                            uint8_t *known, aic_type bits_type);

/* Likewise, the special registers that V writes. */
void aic_log_changed_results(FILE *out, const aic_core *core, uint64_t known[AIC_BANK_SLOTS]);

#endif
