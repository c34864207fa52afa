/* Undefined bytes: where they arise, how instructions pass them on, and what they come to. */
#ifndef AIC_CHECKER_UNDEFINED_H
#define AIC_CHECKER_UNDEFINED_H

#include "sim/observe/checker/state.h"

/* ---- origins.c ---- */

/* The id of this origin, which is new unless the launch has had its like. */
aic_origin_id aic_origin_intern(aic_checked_launch *launch, aic_origin origin);
/* The same origin, for a result that may be determined after all. */
aic_origin_id aic_origin_doubted(aic_checked_launch *launch, aic_origin_id id);
/* Completes a finding about undefined bytes with where they came from. */
void aic_draft_origin(aic_draft *draft, const aic_checker *checker, aic_origin_id id);
/* Frees the launch's origins, but for those that hold a finding. */
void aic_close_origins(aic_checked_launch *launch);
/* False if the host is out of memory. */
bool aic_open_origins(aic_origins *origins);
void aic_release_origins(aic_origins *origins);

/* ---- undefined.c ---- */

/* The shadow of a buffer of `owner`, or of the allocation at a GM address. NULL after a fault. */
aic_shadow *aic_shadow_at(aic_checked_core *owner, aic_space space, uint64_t address);
aic_shadow *aic_gm_shadow(aic_checker *checker, uint32_t index);
/* The origin of the undefined byte at an address, for a read at `spot`. */
aic_origin_id aic_origin_read(aic_checked_core *owner, aic_space space, uint64_t address,
                              aic_spot spot);
bool aic_has_undefined(aic_checked_core *owner, aic_space space, const aic_range *range);
bool aic_has_defined(aic_checked_core *owner, aic_space space, const aic_range *range);
void aic_write_defined(aic_checked_core *owner, aic_space space, const aic_range *range);
/* Makes a run undefined, by a write at `spot`. */
void aic_write_undefined(aic_checked_core *owner, aic_space space, aic_range run,
                         aic_origin_id origin, aic_spot spot);
/* The instruction that is starting leaves bytes with no set value. */
void aic_leave_undefined(aic_checked_core *core, const aic_step *step, const aic_access *bytes,
                         aic_origin origin);
/* An atomic update of GM, which is about to be noted as a write. */
void aic_check_cleared(aic_checked_core *core, const aic_range *range, aic_site site);

void aic_pass_on_undefined(aic_checked_core *core, const aic_step *step);

/* ---- scratch.c ---- */

/* A library call is done with its scratch. */
void aic_spend_scratch(aic_checked_core *core, const aic_op *op);
/* An instruction on V has started while some scratch waits for one. */
void aic_undefine_spent(aic_checked_core *core, const aic_step *step);

/* ---- padding.c ---- */

void aic_note_truncation(aic_checked_core *core, const aic_op *op);
/* Leaves undefined what a copy that is starting was asked for and does not move. */
void aic_follow_truncation(aic_checked_core *core, const aic_step *step);
void aic_follow_echo(aic_checked_core *core, const aic_step *step);
/* Whether an instruction that writes these bytes takes them for data. */
bool aic_exposes_echo(const aic_checker *checker, const aic_op *op, const aic_taint *stored);

/* ---- undefined_rules.c and probes.c ---- */

/* Fills checker->taints with the bytes of the instruction's results that are undefined. `given` is
 * an origin that all of them may have, if any. */
void aic_find_taints(aic_checked_core *core, const aic_step *step, aic_origin_id given);
void aic_add_taint(aic_checker *checker, aic_taint taint);

/* Adds the taints of a queued instruction by trying its effect. False if that cannot be done. */
bool aic_probe_effect(aic_checked_core *core, const aic_step *step, aic_origin_id origin);
void aic_release_probes(struct aic_probes *probes);

/* ---- undefined_scalars.c ---- */

/* Shrinks a stretch of UB around `address` to bytes that are defined. */
void aic_keep_clear_of_undefined(const aic_checked_core *core, uint64_t address, aic_span *clear);
void aic_follow_scalar_value(aic_checked_core *core, const aic_scalar_event *scalar);
/* The scalar unit has read a special register. */
void aic_follow_result(aic_checked_core *core, const aic_op *op);
void aic_follow_blank(aic_checked_core *core);
/* False if a debugger already does. */
bool aic_watch_scalar_unit(aic_checked_core *core);
void aic_forget_scalar_values(aic_checked_core *core);

/* ---- wraps.c ---- */

bool aic_can_hide_wraps(const aic_gm *gm);
/* Gives an instruction's result another origin if it overflows. */
aic_origin_id aic_follow_wraps(aic_checked_core *core, const aic_rv_instruction *in,
                               aic_origin_id origin);
void aic_report_wrap(aic_checked_core *core, aic_origin_id id);

/* ---- undefined_trials.c and outputs.c ---- */

void aic_judge_undefined(aic_checked_launch *launch, bool completed);

/* Moves `run` on to the next undefined bytes that the launch stored. NULL after the last. */
const aic_origin *aic_next_stored_undefined(const aic_usage *usage, aic_range *run);
bool aic_would_be_error(const aic_usage *usage, aic_range run, const aic_origin *origin);
/* Reports the undefined bytes that the launch stored, or holds that back until they are read. */
void aic_report_undefined(const aic_usage *usage, bool is_settled);
/* An instruction that touches nothing has started. */
void aic_note_empty_store(aic_checked_core *core, const aic_op *op);
void aic_check_written(const aic_checked_launch *launch);
/* The place of the launch's latest write to a byte. */
aic_spot aic_writer_of(const aic_usage *usage, uint64_t offset);

/* ---- host_data.c ---- */

void aic_follow_host_write(aic_checker *checker, uint64_t address, uint64_t bytes);
void aic_follow_host_copy(aic_checker *checker, const aicsim_copy *copy);
void aic_check_host_read(aic_checker *checker, uint64_t address, uint64_t bytes);

#endif
