/* Follows an undefined value through the scalar unit, to see whether it steers the kernel. The
 * interpreter is slow while it is watched, so a value is only followed for a while. */
#include "sim/engine/kernel/source.h"
#include "sim/observe/checker/state.h"

#define FOLLOWED_INSTRUCTIONS 256

void aic_forget_scalar_values(aic_checked_core *core) {
    if (core->taint.instructions_left)
        core->order.core->hart.watch = NULL;
    core->taint = (aic_scalar_taint){0};
}

/* Where the current instruction is in the core's code. */
static size_t word_of(const aic_core *core) {
    return (core->hart.pc - AIC_CODE_BASE) / sizeof(uint32_t);
}

static const char a_branch[] = "a branch";

static void report_steering(aic_checked_core *core, aic_origin_id origin, const char *what) {
    const aic_core *own = core->order.core;
    aic_severity severity;
    if (!aic_origin_counts(core->checker, origin, &severity))
        return;
    /* Our headers branch inside conversions, whose result may be only carried along. */
    aic_frame frames[AIC_MAX_FRAMES];
    if (aic_source_frames(own->image->source, NULL, (aic_site){own->hart.pc, AIC_ROOT_CONTEXT},
                          frames) &&
        frames[0].is_library && what == a_branch)
        severity = AIC_WARNING;
    aic_draft draft;
    aic_draft_begin(&draft, severity, AIC_KIND_UNINITIALISED);
    aic_draft_place(&draft, aic_spot_at(own, aic_hart_site(&own->hart)), NULL);
    aic_draft_say(&draft, "%s depends on an undefined value", what);
    aic_draft_origin(&draft, core->checker, origin);
    aic_draft_add(core->checker, &draft);
}

static aic_origin_id *private_slot(aic_scalar_taint *taint, uint64_t address) {
    for (int i = 0; i < AIC_TAINTED_SLOTS; i++)
        if (taint->slots[i].address == address)
            return &taint->slots[i].origin;
    return NULL;
}

static void follow_store(aic_scalar_taint *taint, uint64_t address, aic_origin_id origin) {
    taint->stored = origin;
    /* A wider store may cover narrower ones, so its neighbours are given up. */
    for (int i = 0; i < AIC_TAINTED_SLOTS; i++)
        if (taint->slots[i].address / sizeof(uint64_t) == address / sizeof(uint64_t))
            taint->slots[i].address = taint->slots[i].origin = 0;
    if (origin && address >= AIC_PRIVATE_BASE && address < AIC_DATA_LIMIT) {
        uint32_t slot = taint->next_slot++ % AIC_TAINTED_SLOTS;
        taint->slots[slot].address = address;
        taint->slots[slot].origin = origin;
    }
}

/* An operand of a copy is an address or a length, while one of V may be data for padding. */
static void follow_npu(aic_checked_core *core) {
    const aic_core *own = core->order.core;
    aic_npu_instruction npu;
    aic_npu_decode(own->image->code + word_of(own), own->image->code_words - word_of(own), &npu);
    const aic_row *row = &aic_table[npu.operation];
    bool is_copy = row->pipe == AIC_PIPE_MTE2 || row->pipe == AIC_PIPE_MTE3;
    for (int i = 0; i < AIC_OPERAND_WORDS && is_copy; i++)
        if (core->taint.x[npu.registers[i]])
            report_steering(core, core->taint.x[npu.registers[i]], "a copy's address or size");
    if (row->kind == AIC_ROW_CONTROL)
        core->taint.x[npu.registers[0]] = AIC_NO_ORIGIN;
}

static aic_origin_id origin_of_sources(const aic_scalar_taint *taint,
                                       const aic_rv_instruction *in) {
    aic_origin_id origin = AIC_NO_ORIGIN;
    for (const char *letter = aic_rv_table[in->id].syntax; *letter && !origin; letter++)
        origin = *letter == 's'   ? taint->x[in->rs1]
                 : *letter == 't' ? taint->x[in->rs2]
                 : *letter == 'S' ? taint->f[in->rs1]
                 : *letter == 'T' ? taint->f[in->rs2]
                 : *letter == 'R' ? taint->f[in->rs3]
                                  : AIC_NO_ORIGIN;
    return origin;
}

/* Compilers turn `a && b` and `a ? b : c` into arithmetic, in which a defined operand can decide
 * the result alone. */
static bool is_decided(const aic_checked_core *core, const aic_rv_instruction *in) {
    const aic_origin_id *origins = core->taint.x;
    const uint64_t *x = core->order.core->hart.x;
    bool first_is_zero = !origins[in->rs1] && x[in->rs1] == 0;
    bool second_is_zero = !origins[in->rs2] && x[in->rs2] == 0;
    switch (in->id) {
    case AIC_RV_and:
    case AIC_RV_mul:
    case AIC_RV_mulw:
        return first_is_zero || second_is_zero;
    case AIC_RV_or:
    case AIC_RV_orn:
    case AIC_RV_andn:
        return !origins[in->rs1] || !origins[in->rs2] ? !first_is_zero && !second_is_zero : false;
    case AIC_RV_czero_eqz:
        return second_is_zero;
    case AIC_RV_czero_nez:
        return !origins[in->rs2] && !second_is_zero;
    default:
        return false;
    }
}

static aic_origin_id *result_of(aic_scalar_taint *taint, const aic_rv_instruction *in) {
    char first = aic_rv_table[in->id].syntax[0];
    return first == 'D' ? &taint->f[in->rd]
                        : &taint->x[first == 'd' && in->rd ? in->rd : AIC_DISCARD];
}

static void follow(aic_checked_core *core, const aic_rv_instruction *in) {
    aic_scalar_taint *taint = &core->taint;
    const char *syntax = aic_rv_table[in->id].syntax;
    aic_origin_id origin = is_decided(core, in) ? AIC_NO_ORIGIN : origin_of_sources(taint, in);
    if (strchr(syntax, 'b') && origin)
        report_steering(core, origin, a_branch);
    if (strchr(syntax, '(')) {
        uint64_t address = core->order.core->hart.x[in->rs1] + in->immediate;
        if (taint->x[in->rs1])
            report_steering(core, taint->x[in->rs1], "an address");
        if (strchr(syntax, 'o'))
            follow_store(taint, address, origin);
        const aic_origin_id *slot = private_slot(taint, address);
        origin = slot ? *slot : AIC_NO_ORIGIN;
    }
    *result_of(taint, in) = origin;
}

static aic_port_result watch(aic_hart *hart, const aic_rv_instruction *in) {
    aic_core *own = hart->owner;
    aic_checked_core *core = aic_checked(own->machine->checker, own);
    if (in->id == AIC_RV_NPU)
        follow_npu(core);
    else if (in->id < AIC_RV_ROW_COUNT)
        follow(core, in);
    if (core->taint.instructions_left == 1)
        aic_forget_scalar_values(core);
    else
        core->taint.instructions_left--;
    return AIC_PORT_DONE;
}

/* A load of which any byte is defined is taken as defined, since it may be of a packed value. */
static void follow_load(aic_checked_core *core, const aic_scalar_event *scalar,
                        const aic_range *run) {
    aic_hart *hart = &scalar->core->hart;
    if (!aic_has_undefined(core, scalar->space, run) || (hart->watch && hart->watch != watch))
        return;
    const aic_shadow *shadow = aic_shadow_at(core, scalar->space, run->start);
    if (!shadow || aic_set_finds_in_range(&shadow->defined, run,
                                          aic_space_base(scalar->space, run->start), true))
        return;
    aic_rv_instruction load = aic_rv_decode(scalar->core->image->code[word_of(scalar->core)]);
    *result_of(&core->taint, &load) =
        aic_origin_read(core, scalar->space, run->start, aic_spot_at(scalar->core, scalar->site));
    core->taint.instructions_left = FOLLOWED_INSTRUCTIONS;
    hart->watch = watch;
}

void aic_follow_scalar_value(aic_checked_core *core, const aic_scalar_event *scalar) {
    const aic_scalar_access *access = scalar->access;
    uint64_t start = scalar->space == AIC_GM ? access->address : AIC_OFFSET(access->address);
    bool is_defined =
        scalar->space == AIC_GM
            ? aic_is_all_defined(&aic_checked_gm(core->checker, start)->shadow)
            : aic_is_solid(&core->buffers[scalar->space].shadow, start, start + access->bytes);
    if (scalar->route == AIC_VIA_ATOMIC || (is_defined && !core->taint.stored))
        return;
    aic_range run = aic_run(start, access->bytes);
    if (!access->is_store)
        follow_load(core, scalar, &run);
    else if (core->taint.stored)
        aic_write_undefined(core, scalar->space, run, core->taint.stored,
                            aic_spot_at(scalar->core, scalar->site));
    else
        aic_write_defined(core, scalar->space, &run);
}
