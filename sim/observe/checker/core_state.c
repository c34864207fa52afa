/* The special registers outlive a kernel, so one kernel's modes can change the next one's result.
 */
#include "sim/observe/checker/replay.h"

static const struct {
    aic_spr spr;
    uint64_t bits;
    const char *name;
    const char *undo; /* NULL if kernels are not expected to */
} modes[AIC_LASTING_MODES] = {
    {AIC_SPR_CTRL, UINT64_C(7) << AIC_CTRL_ATOMIC_TYPE_SHIFT, "the atomic mode", "SetAtomicNone"},
    {AIC_SPR_CTRL, AIC_CTRL_COUNTER_MASK, "the mask's counter mode", "SetMaskNorm and ResetMask"},
    {AIC_SPR_CTRL, AIC_CTRL_HF32, "the HF32 mode", "SetHF32Mode"},
    {AIC_SPR_IN_LOOPS, UINT64_MAX, "the loop mode of copies from GM", "ResetLoopModePara"},
    {AIC_SPR_OUT_LOOPS, UINT64_MAX, "the loop mode of copies to GM", "ResetLoopModePara"},
    {AIC_SPR_MASK0, UINT64_MAX, "the vector mask", NULL},
    {AIC_SPR_MASK1, UINT64_MAX, "the vector mask", NULL},
};

static const uint64_t reset_values[AIC_SPR_LIMIT] = {
#define SPR(name, bank, slot, reset, description) [AIC_SPR_##name] = reset,
#include "isa/spr.def"
#undef SPR
};

static bool is_changed(const uint64_t *sprs, int mode) {
    return (sprs[modes[mode].spr] ^ reset_values[modes[mode].spr]) & modes[mode].bits;
}

void aic_reset_modes(uint64_t *sprs, uint32_t which) {
    for (int mode = 0; mode < AIC_LASTING_MODES; mode++) {
        uint64_t *spr = &sprs[modes[mode].spr];
        if (which >> mode & 1)
            *spr ^= (*spr ^ reset_values[modes[mode].spr]) & modes[mode].bits;
    }
}

void aic_inherit_modes(aic_checked_core *core) {
    aic_core_modes *own = &core->modes;
    const uint64_t *sprs = core->order.core->sprs;
    memcpy(own->first_sprs, sprs, sizeof own->first_sprs);
    memset(own->is_set, 0, sizeof own->is_set);
    memset(own->changes, 0, sizeof own->changes);
    own->ctrl = sprs[AIC_SPR_CTRL];
    own->inherited = 0;
    for (int mode = 0; mode < AIC_LASTING_MODES; mode++)
        own->inherited |= (uint32_t)is_changed(sprs, mode) << mode;
}

/* CTRL is written whole to change one of its fields. */
void aic_follow_set_spr(aic_checked_core *core, const aic_op *op) {
    aic_core_modes *own = &core->modes;
    aic_spr spr = op->operands.spr_access.spr;
    uint64_t value = op->operands.spr_access.value;
    uint64_t touched = spr == AIC_SPR_CTRL ? value ^ own->ctrl : UINT64_MAX;
    own->is_set[spr] = true;
    own->ctrl = spr == AIC_SPR_CTRL ? value : own->ctrl;
#pragma GCC unroll 8
    for (int mode = 0; mode < AIC_LASTING_MODES; mode++) {
        if (modes[mode].spr == spr && touched & modes[mode].bits) {
            own->changes[mode] = op->site;
            own->inherited &= ~(1U << mode);
        }
    }
}

void aic_note_inherited(aic_checked_core *core, const aic_step *step) {
    aic_checked_launch *launch = core->launch;
    for (int mode = 0; mode < AIC_LASTING_MODES; mode++) {
        bool is_of_vector = modes[mode].bits == AIC_CTRL_COUNTER_MASK || !modes[mode].undo;
        bool applies = is_of_vector                        ? step->pipe == AIC_PIPE_V
                       : modes[mode].bits == AIC_CTRL_HF32 ? step->pipe == AIC_PIPE_M
                       : modes[mode].spr == AIC_SPR_IN_LOOPS
                           ? step->pipe == AIC_PIPE_MTE2
                           : step->pipe == AIC_PIPE_MTE3 || step->pipe == AIC_PIPE_FIX;
        if (applies && core->modes.inherited >> mode & 1 && !launch->heirs[mode].core)
            launch->heirs[mode] = aic_spot_at(step->core, step->op->site);
    }
}

/* The register that gives the instruction a parameter, and has no useful value until it is set. */
static aic_spr parameter_of(const aic_op *op, const char **call) {
    *call = "SetDeqScale";
    if (op->operation == AIC_OP_vdeq8 || op->operation == AIC_OP_vadddeqrelu ||
        (op->operation == AIC_OP_vconv && op->type == AIC_I32 && op->type2 == AIC_F16))
        return AIC_SPR_DEQSCALE;
    return AIC_SPR_CTRL;
}

void aic_check_parameters(aic_checked_core *core, const aic_op *op) {
    const char *call;
    aic_spr spr = parameter_of(op, &call);
    if (spr == AIC_SPR_CTRL || core->modes.is_set[spr])
        return;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_UNINITIALISED);
    aic_draft_place(&draft, aic_spot_at(core->order.core, op->site), NULL);
    aic_draft_say(&draft, "%s uses the special register %s, which this kernel has not set",
                  aic_table[op->operation].name, aic_spr_names[spr]);
    aic_draft_fix(&draft, "call %s first; on a device it holds what the last kernel left", call);
    aic_draft_add(core->checker, &draft);
}

void aic_check_modes_left(aic_checked_core *core) {
    const aic_core *own = core->order.core;
    for (int mode = 0; mode < AIC_LASTING_MODES; mode++) {
        if (!modes[mode].undo || !core->modes.changes[mode].pc || !is_changed(own->sprs, mode))
            continue;
        aic_draft draft;
        aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_UNINITIALISED);
        aic_draft_place(&draft, aic_spot_at(own, core->modes.changes[mode]), NULL);
        aic_draft_say(&draft,
                      "%s is still on when the kernel ends, and the core keeps it for the next",
                      modes[mode].name);
        aic_draft_fix(&draft, "turn it off before the kernel returns, with %s", modes[mode].undo);
        aic_draft_add(core->checker, &draft);
    }
}

static bool changes_result(aic_checked_launch *launch, int mode) {
    aic_replay *replay = aic_replay_run(launch, (aic_experiment){.modes_to_reset = 1U << mode});
    bool does = replay && replay->has_stopped;
    if (replay && !does)
        aic_find_differences(replay);
    aic_replay_close(replay);
    for (const aic_usage *usage = launch->usages; usage; usage = usage->next_of_launch)
        does |= usage->differing.whole && !aic_memory_of(usage)->is_workspace;
    aic_forget_differences(launch);
    return does;
}

void aic_judge_modes(aic_checked_launch *launch) {
    if (launch->checker->machine->options.timing_only || !aic_can_replay(launch))
        return;
    for (int mode = 0; mode < AIC_LASTING_MODES; mode++) {
        if (!launch->heirs[mode].core || !changes_result(launch, mode))
            continue;
        aic_draft draft;
        aic_draft_begin(&draft, AIC_ERROR, AIC_KIND_UNINITIALISED);
        aic_draft_place(&draft, launch->heirs[mode], NULL);
        aic_draft_say(&draft, "the result depends on %s, as an earlier kernel left it",
                      modes[mode].name);
        aic_draft_fix(&draft, "start this kernel with InitSocState or a TPipe, and have the "
                              "earlier one put the mode back");
        aic_draft_add(launch->checker, &draft);
        return;
    }
}
