/* How the parts of the engine call each other.
 *
 * Times are stamps, worked out as early as they can be: the scalar unit runs ahead, and a pipe
 * starts whatever depends only on stamps that it already has. Three things wait for the machine's
 * clock, and so happen in the order of their cycles: whatever is shared between cores, whatever
 * reads data, and the taking of effects, which is when an instruction completes. */
#ifndef AIC_SIM_ENGINE_H
#define AIC_SIM_ENGINE_H

#include "sim/engine/machine.h"

/* A cycle limit, and a limit on host work with no progress, for launches that give none. The
 * second is in scalar instructions, and anything that leaves the interpreter counts as many. */
#define AIC_DEFAULT_MAX_CYCLES UINT64_C(10000000000)
#define AIC_MAX_IDLE_EFFORT UINT64_C(5000000000)
#define AIC_EFFORT_OF_EVENT 40
#define AIC_EFFORT_OF_ACCESS 20

/* ---- run.c: the clock ---- */

void aic_tell_progress(const aicsim *machine, const aic_launch *launch, bool has_ended);
/* An access to GM is progress until its allocation has been gone through many times. */
void aic_note_progress(const aic_core *core, const aic_range *range);
/* Has a pipe, perhaps of another core, try again no later than `cycle`. */
void aic_wake_at(aic_core *core, aic_pipe pipe, uint64_t cycle);

static inline void aic_wake(aic_core *core, aic_pipe pipe) {
    core->runnable |= 1U << pipe;
}

/* ---- blocks.c ---- */

#define AIC_MAX_ARGUMENTS 256

void aic_begin_block(aic_group *group, uint64_t cycle);
void aic_end_block(aic_core *core);

/* ---- constants.c ---- */

/* If there is no room for them, a copy from them is a fault. */
void aic_mirror_constants(aicsim *machine, aic_launch *launch);
void aic_drop_constants(aicsim *machine, aic_launch *launch);
/* The address in GM that a copy reads, given the one that the kernel has. */
uint64_t aic_copy_source(const aic_core *core, uint64_t address);

/* ---- pipes.c ---- */

/* Does all that a core has to do at its cycle. */
void aic_visit(aic_core *core);
void aic_advance_pipes(aic_core *core);

/* Advances every pipe that can, but not the scalar unit. */
static inline void aic_settle(aic_core *core) {
    if (core->runnable & ~(1U << AIC_PIPE_S))
        aic_advance_pipes(core);
}

/* ---- starting.c ---- */

/* Times a data row at step->ready, and tells the observers. Otherwise it sets step->stall or the
 * lane's starts_at, or stops the machine. */
bool aic_start_data_row(aic_step *step, aic_slot *slot);

/* Whether the clock has reached the cycle at which the pipe's next instruction is ready. */
static inline bool aic_is_due(const aic_step *step) {
    if (step->start <= step->core->machine->now)
        return true;
    step->core->lanes[step->pipe].starts_at = step->start;
    return false;
}

static inline void aic_take_effect(aic_core *core, aic_slot *slot) {
    if (slot->has_effect)
        aic_defer_effect(core->machine->effects, core, slot);
    slot->has_effect = false;
}

/* ---- scalar.c: the scalar unit's place in time ---- */

extern const aic_hart_port aic_scalar_port;

void aic_run_scalar(aic_core *core);
/* Whether the core's pipes, or all cores, have reached the scalar unit's cycle. If not, it is
 * woken when they have. */
bool aic_pipes_caught_up(aic_core *core);
bool aic_machine_caught_up(aic_core *core);

static inline void aic_stall_scalar(aic_core *core, uint64_t until, aic_stall cause) {
    uint64_t from = aic_scalar_cycle(core);
    if (until <= from)
        return;
    core->counts.scalar_stalled += until - from;
    core->hart.ticks = until * AIC_TICKS_PER_CYCLE;
    AIC_NOTIFY(core->machine, scalar_stall, core, cause, from, until);
}

/* Puts the scalar unit to sleep until something wakes it. */
static inline aic_port_result aic_block_scalar(aic_core *core, aic_stall cause) {
    core->lanes[AIC_PIPE_S].stall = cause;
    return AIC_PORT_RETRY;
}

/* ---- issuing.c and scalar_rows.c ---- */

aic_port_result aic_issue(aic_hart *hart, const aic_npu_instruction *instruction);
/* Carries out a control row whose pipe is always S. */
aic_port_result aic_run_scalar_row(aic_core *core, const aic_op *op, uint64_t *result);
/* Carries out a print or a raise for a function that runs on V of core `owner`. False stops it. */
bool aic_print_for_function(void *owner, const aic_op *op);
/* Whether a special register only holds a mode for later instructions to take. */
static inline bool aic_is_plain_mode(aic_spr spr) {
    return spr < AIC_BANK_RESULT * AIC_BANK_SLOTS && spr != AIC_SPR_FPC &&
           spr != AIC_SPR_ST_ATOMIC_CFG && aic_spr_names[spr];
}

static inline void aic_set_mode(aic_core *core, aic_spr spr, uint64_t value) {
    core->sprs[spr] = value;
    AIC_NOTIFY(core->machine, register_set, core, spr, value);
}

/* What a special register holds now, with the results of V taken from `memory`. */
uint64_t aic_spr_value(const aic_core *core, const aic_memory *memory, unsigned spr);

/* ---- scalar_memory.c ---- */

aic_port_result aic_scalar_load_store(aic_hart *hart, aic_scalar_access *access);
aic_port_result aic_run_dcci(aic_core *core, const aic_op *op);
aic_port_result aic_run_preload(aic_core *core, const aic_op *op);
aic_port_result aic_run_atomic(aic_core *core, const aic_op *op, uint64_t *result);
void aic_flush_dcache(aic_core *core, aic_line_cause cause);

/* ---- guest_text.c ---- */

/* Formats the message of a print or raise row. The caller frees it. NULL after a fault. */
char *aic_guest_text(aic_core *core, const aic_op *op);

/* ---- sync.c, cross_core.c and unit_flag.c ---- */

/* The pipe that a synchronisation row runs on, or AIC_PIPE_OPERAND if it names one that the core
 * lacks, in which case it is for the other kind of core and does nothing here. */
aic_pipe aic_sync_pipe(const aic_core *core, const aic_op *op);
/* Gives a lock its ticket, and checks that unlocks pair with locks. */
uint32_t aic_sync_issue(aic_core *core, const aic_op *op);
/* Tries a synchronisation row at step->ready. On success it sets step->start. Otherwise it sets
 * step->stall, and the pipe is woken when it is worth trying again. */
bool aic_sync_try(aic_step *step, uint32_t ticket);
bool aic_cross_set(aic_step *step);
bool aic_cross_wait(aic_step *step);
/* Whether the scalar unit can go on, with all the work of the pipes in `pipes` behind it. */
bool aic_join_pipes(aic_core *core, const aic_op *op, uint32_t pipes, aic_stall means);
/* Drop what a block left set within its core, and what a launch left set between cores. */
void aic_sync_reset(aic_core *core);
void aic_sync_end_launch(aicsim *machine, aic_launch *launch);

/* Starts and ends a synchronisation row, and tells the observers. */
void aic_sync_step(aic_step *step, uint64_t not_before, aic_stall cause);
/* When the work that a pipe started before this step is complete. */
uint64_t aic_work_done(const aic_step *step);
/* Adds a pipe's work up to `cycle` to a token, or to a new one if `token` is AIC_NO_TOKEN. */
aic_token_id aic_release(const aic_step *step, aic_token_id token, uint64_t cycle, aic_stall means);
/* Orders a step after a token. Returns the token's cycle. */
uint64_t aic_acquire(const aic_step *step, aic_token_id token, aic_stall means);

/* Whether the L0C fractals of a unit-flag instruction are as it needs them. */
bool aic_units_ready(const aic_step *step);
/* Moves step->start after its partners' starts. Returns the latest of their ends. */
uint64_t aic_units_acquire(aic_step *step);
void aic_units_flip(aic_step *step);
void aic_units_clear(aic_core *core);

/* ---- auto_sync.c ---- */

static inline void aic_note_spans(aic_slot *slot, const aic_form *form) {
    slot->span_count = form->span_count;
    slot->spans = form->spans;
}

/* When the marked instructions on V that conflict with this one are complete. */
uint64_t aic_auto_sync_vector(aic_core *core, aic_slot *slot);
/* Whether a marked instruction that conflicts with a marked scalar access is still to complete. */
bool aic_auto_sync_blocks(aic_core *core, const aic_scalar_access *access);
/* Shrinks a stretch of UB around such an access, which was not blocked, to where none would be. */
void aic_auto_sync_keep_clear(aic_core *core, uint64_t address, aic_span *clear);
/* An access through a C++ reference to a tensor's element cannot carry a mark of its own. */
void aic_note_reference(aic_core *core, uint64_t address);
bool aic_is_referenced(aic_core *core, uint64_t address);

/* ---- hangs.c ---- */

void aic_report_deadlock(aicsim *machine, const aic_launch *launch);
void aic_report_timeout(aic_core *core);

#endif
