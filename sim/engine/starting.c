/* Starts an instruction that works on data: finds its footprint, times it and counts it. */
#include "sim/engine/engine.h"
#include "sim/engine/simt_function.h"
#include "sim/engine/stand_in.h"
#include "sim/engine/start.h"
#include "sim/engine/unknown.h"
#include "sim/engine/vector_function.h"

/* The cycles over which a pipe's recent use is averaged. */
#define USE_WINDOW 4096.0

static void note_gm(aic_slot *slot, const aic_footprint *footprint) {
    AIC_FOR_EACH_ACCESS (access, footprint) {
        if (access->space != AIC_GM)
            continue;
        if (slot->gm_mode) {
            uint64_t start = aic_earlier(slot->gm.start, access->range.start);
            slot->gm = aic_run(start, aic_later(aic_range_end(&slot->gm), access->end) - start);
        } else {
            slot->gm = access->range;
        }
        slot->gm_mode |= access->mode;
    }
}

static bool shares_l1(aic_pipe pipe) {
    return pipe == AIC_PIPE_MTE1 || pipe == AIC_PIPE_MTE2;
}

AIC_INLINE void count(const aic_step *step, aic_lane *lane, const aic_form *form) {
    aic_totals *totals = &step->core->machine->totals;
    const aic_footprint *footprint = form->footprint;
    /* As in the vendor's profiler, waiting for the unit flag counts as being busy. */
    uint64_t from = step->stall == AIC_STALL_UNIT_FLAG ? step->ready : step->start;
    uint64_t busy = step->end - aic_later(from, lane->busy_until);
    step->core->counts.busy[step->pipe] += busy;
    if (shares_l1(step->pipe))
        lane->recent_use = (lane->recent_use * USE_WINDOW + (double)(int64_t)busy) /
                           (USE_WINDOW + (double)(int64_t)(step->end - lane->busy_until));
    lane->busy_until = step->end;
    totals->work[footprint->cost] += footprint->work;
    totals->useful[footprint->cost] += footprint->useful;
    totals->moved[form->from][form->to] += form->moved;
    totals->vector_bytes += form->vector_bytes;
}

AIC_INLINE void find_l1_rival(const aic_step *step, aic_timing_context *context) {
    const aic_lane *rival =
        &step->core->lanes[step->pipe == AIC_PIPE_MTE1 ? AIC_PIPE_MTE2 : AIC_PIPE_MTE1];
    /* Loads into L0 are timed ahead of the clock, so the rival may only be about to start. */
    bool is_active = rival->busy_until > step->start || rival->starts_at <= step->start;
    context->l1_rival = &rival->history;
    context->l1_rival_use = is_active ? rival->recent_use : 0;
}

AIC_INLINE void time_step(aic_step *step, aic_lane *lane, aic_slot *slot, const aic_form *form) {
    aic_core *core = step->core;
    aicsim *machine = core->machine;
    const aic_footprint *footprint = form->footprint;
    uint64_t partners_end = footprint->unit_flag ? aic_units_acquire(step) : 0;
    if (step->pipe == AIC_PIPE_V && slot->op.flags & AIC_AUTO_SYNC) {
        aic_note_spans(slot, form);
        step->start = aic_later(step->start, aic_auto_sync_vector(core, slot));
        if (step->start > step->ready)
            step->stall = AIC_STALL_AUTO_SYNC;
    }
    aic_timing_context context = {.pipe = step->pipe,
                                  .history = &lane->history,
                                  .l2 = &machine->l2,
                                  .pages = aic_pages_of(core),
                                  .pair = core->cluster};
    if (shares_l1(step->pipe))
        find_l1_rival(step, &context);
    aic_relief *relief = machine->relief;
    bool is_eased = relief && relief->eases && relief->eases(relief, step, form->footprint);
    aic_duration duration = aic_time_instruction(footprint, &form->needs, &context, step->start);
    step->conflict_cycles = duration.conflict_cycles;
    step->release =
        aic_later(duration.release - (is_eased ? duration.conflict_cycles : 0), partners_end);
    step->end = aic_later(step->release + (duration.end - duration.release), lane->last_end);
    if (footprint->unit_flag)
        step->end = aic_later(step->end, partners_end + 1);
}

AIC_INLINE void commit(aic_step *step, aic_slot *slot, const aic_form *form, bool is_skipped) {
    aicsim *machine = step->core->machine;
    aic_lane *lane = &step->core->lanes[step->pipe];
    machine->form = form;
    step->footprint = form->footprint;
    step->form = form->number;
    time_step(step, lane, slot, form);
    count(step, lane, form);
    if (slot->gm_mode)
        aic_note_progress(step->core, &slot->gm);
    if (is_skipped)
        aic_mark_unknown(step->core, form->footprint);
    AIC_NOTIFY(machine, step, step);
    if (form->footprint->unit_flag == AIC_UNIT_FLAG_FLIP)
        aic_units_flip(step);
}

static void settle_pages(const aic_gm *gm, const aic_footprint *footprint) {
    AIC_FOR_EACH_ACCESS (access, footprint)
        if (access->space == AIC_GM)
            aic_gm_settle(aic_gm_nearest(gm, access->range.start), &access->range,
                          access->mode == AIC_WRITE);
}

static bool start_queued(aic_step *step, aic_slot *slot) {
    aic_core *core = step->core;
    aicsim *machine = core->machine;
    if (aic_pipe_is(step->pipe, AIC_REACHES_GM) && !aic_is_due(step))
        return false;
    const aic_form *form = aic_form_of(core, &slot->op, slot->guess);
    if (!form) {
        aic_fault_rejected(core, &slot->op, slot->op.site, &machine->footprint);
        return false;
    }
    const aic_footprint *footprint = step->footprint = form->footprint;
    if (footprint->unit_flag && !aic_units_ready(step)) {
        step->stall = AIC_STALL_UNIT_FLAG;
        return false;
    }
    bool is_skipped = machine->options.timing_only;
    slot->has_effect = !is_skipped && (footprint->count > 0 || footprint->sets_results);
    if (form->needs.reaches_gm)
        note_gm(slot, footprint);
    if (slot->gm_mode && slot->has_effect)
        settle_pages(&machine->gm, footprint);
    commit(step, slot, form, is_skipped);
    /* A poll must not see a write that came after observers were told of it. */
    if (slot->gm_mode == AIC_READ && slot->op.flags & AIC_ORDERING)
        aic_take_effect(core, slot);
    return true;
}

/* An eager instruction sees all that its pipe has started before it. */
static void take_earlier_effects(aic_core *core, aic_pipe pipe) {
    aic_lane *lane = &core->lanes[pipe];
    for (uint64_t number = lane->retired; number < lane->started; number++)
        aic_take_effect(core, aic_lane_slot(lane, number));
}

static bool find_eager_footprint(aic_core *core, const aic_op *op, aic_footprint *footprint) {
    aic_drain_group(core);
    bool is_legal = aic_footprint_of(op, &core->memory, footprint);
    if (aic_meets_unknown(core, footprint))
        core->machine->status = AICSIM_NEEDS_DATA;
    else if (!is_legal)
        aic_fault_rejected(core, op, op->site, footprint);
    return aic_is_running(core->machine);
}

/* Its effect is taken as it starts. */
static bool start_eager(aic_step *step, aic_slot *slot) {
    aic_core *core = step->core;
    aic_footprint *footprint = &core->machine->footprint;
    bool is_function = aic_is_vector_function(&slot->op);
    if (!(is_function ? aic_vector_function_start(core, slot, footprint)
                      : find_eager_footprint(core, &slot->op, footprint)))
        return false;
    const aic_form *form = aic_form_as_stated(core->machine, step->pipe);
    aic_note_spans(slot, form);
    commit(step, slot, form, false);
    slot->start = step->start;
    slot->end = step->end;
    if (is_function)
        aic_take_effect(core, slot);
    else
        aic_run_effect(core->machine->effects, core, &slot->op);
    return true;
}

static bool start_threads(aic_step *step, aic_slot *slot) {
    aicsim *machine = step->core->machine;
    if (!aic_simt_function_run(step, slot, &machine->footprint))
        return false;
    slot->span_count = 0;
    commit(step, slot, aic_form_as_stated(machine, step->pipe), false);
    return true;
}

__attribute__((noinline)) static bool start_on_data(aic_step *step, aic_slot *slot) {
    if (!aic_is_due(step))
        return false;
    take_earlier_effects(step->core, step->pipe);
    return aic_is_simt_function(&slot->op) ? start_threads(step, slot) : start_eager(step, slot);
}

bool aic_start_data_row(aic_step *step, aic_slot *slot) {
    return aic_table[slot->op.operation].kind == AIC_ROW_QUEUED ? start_queued(step, slot)
                                                                : start_on_data(step, slot);
}
