/* The special registers outlive a kernel, so one kernel's modes can change the next one's result.
 */
#include "sim/observe/checker/replay.h"

#define STORE_ATOMIC_TYPE 7
/* What the vendor's TPipe resets the register to on dav-3510. It names a type, and asks for
 * nothing. */
#define STORE_ATOMIC_RESET 0x24

/* It makes a large number of any type. */
#define LEFTOVER UINT64_C(0x4545454545454545)

static bool is_on_vector(const aic_step *step) {
    return step->pipe == AIC_PIPE_V;
}

static bool multiplies(const aic_step *step) {
    return step->pipe == AIC_PIPE_M;
}

static bool loads(const aic_step *step) {
    return step->pipe == AIC_PIPE_MTE2;
}

static bool stores(const aic_step *step) {
    return step->pipe == AIC_PIPE_MTE3 || step->pipe == AIC_PIPE_FIX;
}

static bool dequantises(const aic_step *step) {
    const aic_op *op = step->op;
    return op->operation == AIC_OP_vdeq8 || op->operation == AIC_OP_vadddeqrelu ||
           (op->operation == AIC_OP_vconv && op->type == AIC_I32 && op->type2 == AIC_F16);
}

/* The upper half of a feature map's register holds its four paddings. */
static bool pads_feature_map(const aic_step *step) {
    const aic_op *op = step->op;
    return op->operation == AIC_OP_load_3d &&
           aic_op_spr(op, op->operands.convolution_window.second_map ? AIC_SPR_FMATRIX_B
                                                                     : AIC_SPR_FMATRIX) >>
               32;
}

static const struct {
    aic_spr spr;
    uint64_t bits;
    bool (*applies)(const aic_step *step);
    const char *name;
    const char *undo;   /* NULL if kernels are not expected to */
    const char *setter; /* only for a parameter, which has no default */
} modes[AIC_LASTING_MODES] = {
    {AIC_SPR_CTRL, UINT64_C(7) << AIC_CTRL_ATOMIC_TYPE_SHIFT, stores, "the atomic mode",
     "SetAtomicNone", NULL},
    {AIC_SPR_CTRL, AIC_CTRL_COUNTER_MASK, is_on_vector, "the mask's counter mode",
     "SetMaskNorm and ResetMask", NULL},
    {AIC_SPR_CTRL, AIC_CTRL_HF32, multiplies, "the HF32 mode", "SetHF32Mode", NULL},
    {AIC_SPR_IN_LOOPS, UINT64_MAX, loads, "the loop mode of copies from GM", "ResetLoopModePara",
     NULL},
    {AIC_SPR_OUT_LOOPS, UINT64_MAX, stores, "the loop mode of copies to GM", "ResetLoopModePara",
     NULL},
    {AIC_SPR_MASK0, UINT64_MAX, is_on_vector, "the vector mask", NULL, NULL},
    {AIC_SPR_MASK1, UINT64_MAX, is_on_vector, "the vector mask", NULL, NULL},
    {AIC_SPR_DEQSCALE, UINT64_MAX, dequantises, "the scale of casts", NULL, "SetDeqScale"},
    {AIC_SPR_PADDING, UINT64_MAX, pads_feature_map, "the padding value of convolution loads", NULL,
     "SetLoadDataPaddingValue"},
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
        uint64_t other = modes[mode].setter ? *spr ^ LEFTOVER : reset_values[modes[mode].spr];
        if (which >> mode & 1)
            *spr ^= (*spr ^ other) & modes[mode].bits;
    }
}

void aic_inherit_modes(aic_checked_core *core) {
    aic_core_modes *own = &core->modes;
    const uint64_t *sprs = core->order.core->sprs;
    memcpy(own->first_sprs, sprs, sizeof own->first_sprs);
    memset(own->changes, 0, sizeof own->changes);
    own->ctrl = sprs[AIC_SPR_CTRL];
    own->inherited = 0;
    own->wants_atomic_stores = false;
    for (int mode = 0; mode < AIC_LASTING_MODES; mode++)
        own->inherited |= (uint32_t)(modes[mode].setter || is_changed(sprs, mode)) << mode;
}

/* CTRL is written whole to change one of its fields. */
void aic_follow_set_spr(aic_checked_core *core, aic_spr spr, uint64_t value) {
    aic_core_modes *own = &core->modes;
    uint64_t touched = spr == AIC_SPR_CTRL ? value ^ own->ctrl : UINT64_MAX;
    if (spr == AIC_SPR_ST_ATOMIC_CFG)
        own->wants_atomic_stores = value & STORE_ATOMIC_TYPE && value != STORE_ATOMIC_RESET;
    own->ctrl = spr == AIC_SPR_CTRL ? value : own->ctrl;
#pragma GCC unroll 16
    for (int mode = 0; mode < AIC_LASTING_MODES; mode++) {
        if (modes[mode].spr == spr && touched & modes[mode].bits) {
            own->changes[mode] = aic_hart_site(&core->order.core->hart);
            own->inherited &= ~(1U << mode);
        }
    }
}

void aic_note_inherited(aic_checked_core *core, const aic_step *step) {
    aic_spot *heirs = core->launch->heirs;
    for (uint32_t left = core->modes.inherited; left; left &= left - 1) {
        int mode = __builtin_ctz(left);
        if (!heirs[mode].core && modes[mode].applies(step))
            heirs[mode] = aic_spot_at(step->core, step->op->site);
    }
}

void aic_refuse_atomic_store(aic_checked_core *core, aic_site site) {
    aic_draft draft;
    aic_draft_begin(&draft, AIC_ERROR, AIC_KIND_ILLEGAL);
    aic_draft_place(&draft, aic_spot_at(core->order.core, site), NULL);
    aic_draft_say(&draft, "a plain store to GM under SetStoreAtomicConfig is not supported");
    aic_draft_fix(&draft, "add with st_atomic or AtomicAdd, or set the type to ATOMIC_NONE first");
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
        if (modes[mode].setter)
            aic_draft_fix(&draft, "call %s first, in this kernel", modes[mode].setter);
        else
            aic_draft_fix(&draft, "start this kernel with InitSocState or a TPipe, and have the "
                                  "earlier one put the mode back");
        aic_draft_add(launch->checker, &draft);
        return;
    }
}
