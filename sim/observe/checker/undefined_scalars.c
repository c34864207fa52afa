/* Follows an undefined value through the scalar unit's registers and stack, to see whether it
 * steers the kernel. The interpreter is slow while it is watched, so after a while a replay takes
 * over. */
#include "sim/observe/checker/undefined.h"

#define FOLLOWED_INSTRUCTIONS 2048
/* From one place in the code, on each core. */
#define FOLLOWED_BLANKS 4
/* A set of bytes can only be searched forwards, and a streak gives up after this many tries. */
#define HOLES_BEHIND 4

static const char a_branch[] = "a branch";

/* The last entry is kept for a value that is sure to steer. */
static void note_escape(aic_checked_core *core, aic_origin_id origin, const char *steers) {
    aic_checked_launch *launch = core->launch;
    const aic_core *own = core->order.core;
    aic_site site = aic_hart_site(&own->hart);
    const aic_origin *source = &core->checker->origins.list[origin];
    if (source->kind == AIC_FROM_WRAP && steers && steers != a_branch)
        aic_report_wrap(core, origin);
    /* Copies of structs carry their unset members along all the time. */
    if (source->kind >= AIC_FROM_WRAP ||
        (source->kind == AIC_FROM_STACK && (source->is_doubtful || !steers)))
        return;
    for (uint32_t i = 0; i < launch->escape_count; i++)
        if (aic_same_site(launch->escapes[i].spot.site, site) &&
            launch->escapes[i].origin == origin)
            return;
    bool is_sure = steers && !source->is_doubtful && source->kind != AIC_FROM_STACK;
    if (launch->escape_count + !is_sure >= AIC_MAX_ESCAPES)
        return;
    /* Our headers branch inside conversions, whose result may be only carried along. */
    is_sure = is_sure && !(steers == a_branch && aic_is_library_site(aic_spot_at(own, site)));
    if (launch->escape_count + !is_sure < AIC_MAX_ESCAPES)
        launch->escapes[launch->escape_count++] =
            (aic_escape){aic_spot_at(own, site), origin, steers, is_sure};
}

void aic_forget_scalar_values(aic_checked_core *core) {
    if (!core->taint.instructions_left)
        return;
    core->order.core->hart.watch = NULL;
    core->taint = (aic_scalar_taint){0};
}

/* The origin of any value that is still followed. */
static aic_origin_id any_origin(const aic_checked_core *core) {
    const aic_scalar_taint *taint = &core->taint;
    for (uint32_t i = 0; i < taint->slot_count; i++)
        if (taint->slots[i].start >= core->order.core->hart.x[AIC_RV_SP])
            return taint->slots[i].origin;
    for (int i = 0; i < AIC_DISCARD; i++)
        if (taint->x[i] || taint->f[i])
            return taint->x[i] ? taint->x[i] : taint->f[i];
    return AIC_NO_ORIGIN;
}

/* Where the current instruction is in the core's code. */
static size_t word_of(const aic_core *core) {
    return (core->hart.pc - AIC_CODE_BASE) / sizeof(uint32_t);
}

static uint64_t width_of(const aic_rv_instruction *in) {
    return UINT64_C(1) << (aic_rv_table[in->id].match >> 12 & 3);
}

static aic_origin_id load_private(aic_checked_core *core, uint64_t start, uint64_t end) {
    const aic_scalar_taint *taint = &core->taint;
    for (uint32_t i = taint->slot_count; i-- > 0;) {
        if (taint->slots[i].start >= end || start >= taint->slots[i].end)
            continue;
        bool is_whole = taint->slots[i].start <= start && end <= taint->slots[i].end;
        return is_whole ? taint->slots[i].origin
                        : aic_origin_doubted(core->launch, taint->slots[i].origin);
    }
    return AIC_NO_ORIGIN;
}

static void store_private(aic_checked_core *core, uint64_t start, uint64_t end,
                          aic_origin_id origin) {
    aic_scalar_taint *taint = &core->taint;
    for (uint32_t i = taint->slot_count; i-- > 0;) {
        if (start <= taint->slots[i].start && taint->slots[i].end <= end)
            taint->slots[i] = taint->slots[--taint->slot_count];
        else if (taint->slots[i].start < end && start < taint->slots[i].end)
            taint->slots[i].origin = aic_origin_doubted(core->launch, taint->slots[i].origin);
    }
    if (origin && taint->slot_count == AIC_TAINTED_SLOTS)
        note_escape(core, origin, NULL);
    else if (origin)
        taint->slots[taint->slot_count++] = (aic_tainted_slot){start, end, origin};
}

static bool is_variable(const aic_checked_core *core, aic_origin_id origin) {
    return core->checker->origins.list[origin].kind == AIC_FROM_STACK;
}

/* An operand of a copy is an address or a length, while one of V may be data for padding. */
static void follow_npu(aic_checked_core *core) {
    const aic_core *own = core->order.core;
    aic_npu_instruction npu;
    aic_npu_decode(own->image->code + word_of(own), own->image->code_words - word_of(own), &npu);
    const aic_row *row = &aic_table[npu.operation];
    bool is_copy = row->pipe == AIC_PIPE_MTE2 || row->pipe == AIC_PIPE_MTE3;
    bool only_answers = npu.operation == AIC_OP_get_spr || npu.operation == AIC_OP_print;
    for (int i = 0; i < AIC_OPERAND_WORDS && !only_answers; i++)
        if (core->taint.x[npu.registers[i]])
            note_escape(core, core->taint.x[npu.registers[i]],
                        is_copy ? "a copy's address or size"
                        : is_variable(core, core->taint.x[npu.registers[i]]) ? "an operand"
                                                                             : NULL);
    if (npu.operation == AIC_OP_vector_function && any_origin(core))
        note_escape(core, any_origin(core), NULL);
    if (npu.operation == AIC_OP_get_spr || npu.operation == AIC_OP_atomic)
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
 * the result alone. They also pack fields into one register, which is then partly defined. */
static aic_origin_id origin_of_result(aic_checked_core *core, const aic_rv_instruction *in) {
    const aic_origin_id *origins = core->taint.x;
    const uint64_t *x = core->order.core->hart.x;
    aic_origin_id origin = origin_of_sources(&core->taint, in);
    bool first_is_zero = !origins[in->rs1] && x[in->rs1] == 0;
    bool second_is_zero = !origins[in->rs2] && x[in->rs2] == 0;
    switch (in->id) {
    case AIC_RV_and:
    case AIC_RV_mul:
    case AIC_RV_mulw:
        return first_is_zero || second_is_zero ? AIC_NO_ORIGIN : origin;
    case AIC_RV_or:
    case AIC_RV_orn:
    case AIC_RV_andn:
        return first_is_zero || second_is_zero ? origin : aic_origin_doubted(core->launch, origin);
    case AIC_RV_czero_eqz:
        return second_is_zero ? AIC_NO_ORIGIN : origin;
    case AIC_RV_czero_nez:
        return !origins[in->rs2] && !second_is_zero ? AIC_NO_ORIGIN : origin;
    default:
        return origin;
    }
}

static aic_origin_id *result_of(aic_scalar_taint *taint, const aic_rv_instruction *in) {
    char first = aic_rv_table[in->id].syntax[0];
    return first == 'D' ? &taint->f[in->rd]
                        : &taint->x[first == 'd' && in->rd ? in->rd : AIC_DISCARD];
}

/* Returns the origin of what a load gives. The port tells of those outside private memory. */
static aic_origin_id follow_access(aic_checked_core *core, const aic_rv_instruction *in,
                                   aic_origin_id stored) {
    uint64_t start = core->order.core->hart.x[in->rs1] + in->immediate, end = start + width_of(in);
    bool is_store = strchr(aic_rv_table[in->id].syntax, 'o');
    bool is_private = start >= AIC_PRIVATE_BASE && start < AIC_DATA_LIMIT;
    if (core->taint.x[in->rs1])
        note_escape(core, core->taint.x[in->rs1], "an address");
    if (is_store && is_private)
        store_private(core, start, end, stored);
    else if (is_store && core->checker->origins.list[stored].kind < AIC_FROM_WRAP)
        core->taint.stored =
            is_variable(core, stored) ? aic_origin_doubted(core->launch, stored) : stored;
    return is_private && !is_store ? load_private(core, start, end) : AIC_NO_ORIGIN;
}

static void follow(aic_checked_core *core, const aic_rv_instruction *in) {
    const char *syntax = aic_rv_table[in->id].syntax;
    aic_origin_id origin = origin_of_result(core, in);
    if (core->launch->watches_wraps)
        origin = aic_follow_wraps(core, in, origin);
    if (strchr(syntax, 'b') && origin)
        note_escape(core, origin, a_branch);
    if (strchr(syntax, '('))
        origin = follow_access(core, in, origin);
    *result_of(&core->taint, in) = origin;
}

static aic_port_result watch(aic_hart *hart, const aic_rv_instruction *in) {
    aic_core *own = hart->owner;
    aic_checked_core *core = aic_checked(own->machine->checker, own);
    uint32_t left = core->taint.instructions_left += core->launch->watches_wraps;
    core->taint.stored = AIC_NO_ORIGIN;
    if (left == 1 && any_origin(core))
        note_escape(core, any_origin(core), NULL);
    if (left == 1 || (left % 16 == 0 && !core->launch->watches_wraps && !any_origin(core))) {
        aic_forget_scalar_values(core);
        return AIC_PORT_DONE;
    }
    if (in->id == AIC_RV_NPU)
        follow_npu(core);
    else if (in->id < AIC_RV_ROW_COUNT)
        follow(core, in);
    core->taint.instructions_left--;
    return AIC_PORT_DONE;
}

bool aic_watch_scalar_unit(aic_checked_core *core) {
    aic_hart *hart = &core->order.core->hart;
    if (hart->watch && hart->watch != watch)
        return false;
    core->taint.instructions_left = FOLLOWED_INSTRUCTIONS;
    hart->watch = watch;
    return true;
}

/* The instruction under way is a load. */
static void taint_loaded(aic_checked_core *core, aic_origin_id origin) {
    const aic_core *own = core->order.core;
    aic_rv_instruction load = aic_rv_decode(own->image->code[word_of(own)]);
    if (aic_watch_scalar_unit(core))
        *result_of(&core->taint, &load) = origin;
    else
        note_escape(core, origin, NULL);
}

/* The value alone says that it was never set, so a replay has the last word. */
void aic_follow_blank(aic_checked_core *core) {
    const aic_core *own = core->order.core;
    uint8_t *count = &core->blank_loads[aic_mix(own->hart.context, own->hart.pc) % AIC_BLANK_LOADS];
    if (*count == FOLLOWED_BLANKS)
        return;
    ++*count;
    aic_rv_instruction load = aic_rv_decode(own->image->code[word_of(own)]);
    aic_origin origin = {.kind = AIC_FROM_STACK,
                         .spots = {aic_spot_at(own, aic_hart_site(&own->hart))},
                         .address = width_of(&load)};
    taint_loaded(core, aic_origin_intern(core->launch, origin));
}

/* A load of which some bytes are defined may be of a packed value. */
static void follow_load(aic_checked_core *core, const aic_scalar_event *scalar,
                        const aic_range *run) {
    const aic_shadow *shadow = aic_has_undefined(core, scalar->space, run)
                                   ? aic_shadow_at(core, scalar->space, run->start)
                                   : NULL;
    if (!shadow)
        return;
    uint64_t base = aic_space_base(scalar->space, run->start), start = run->start - base;
    aic_origin_id origin =
        aic_origin_read(core, scalar->space,
                        base + aic_set_find(&shadow->defined, start, start + run->bytes, false),
                        aic_spot_at(scalar->core, scalar->site));
    if (aic_has_defined(core, scalar->space, run) ||
        aic_is_idle_echo(&core->checker->origins.list[origin]))
        origin = aic_origin_doubted(core->launch, origin);
    taint_loaded(core, origin);
}

void aic_follow_result(aic_checked_core *core, const aic_op *op) {
    if (core->results_origin && op->operands.spr_access.spr / AIC_BANK_SLOTS == AIC_BANK_RESULT)
        note_escape(core, core->results_origin, NULL);
}

static void keep_replaced(aic_checked_core *core, const aic_scalar_event *scalar,
                          const aic_range *run) {
    bool has_landed = scalar->route < AIC_VIA_CACHE_HIT;
    aic_keep_old_bytes(core, run, has_landed ? scalar->replaced ^ scalar->access->value : 0);
}

void aic_follow_scalar_value(aic_checked_core *core, const aic_scalar_event *scalar) {
    const aic_scalar_access *access = scalar->access;
    uint64_t start = scalar->space == AIC_GM ? access->address : AIC_OFFSET(access->address);
    aic_range run = aic_run(start, access->bytes);
    if (scalar->space == AIC_GM && access->is_store)
        keep_replaced(core, scalar, &run);
    else if (scalar->space == AIC_GM && aic_checked_gm(core->checker, start)->is_paged)
        aic_undefine_past_end(core, &run, scalar->site);
    if (scalar->route == AIC_VIA_ATOMIC) {
        aic_check_cleared(core, &run, scalar->site);
        return;
    }
    bool is_defined =
        scalar->space == AIC_GM
            ? aic_is_all_defined(&aic_checked_gm(core->checker, start)->shadow)
            : aic_is_solid(&core->buffers[scalar->space].shadow, start, start + access->bytes);
    if (is_defined && !core->taint.stored)
        return;
    if (!access->is_store)
        follow_load(core, scalar, &run);
    else if (core->taint.stored)
        aic_write_undefined(core, scalar->space, run, core->taint.stored,
                            aic_spot_at(scalar->core, scalar->site));
    else
        aic_write_defined(core, scalar->space, &run);
}

void aic_keep_clear_of_undefined(const aic_checked_core *core, uint64_t address, aic_span *clear) {
    const aic_byte_set *defined = &core->buffers[AIC_UB].shadow.defined;
    if (!defined->whole || clear->end <= address || clear->start > address) {
        clear->end = 0;
        return;
    }
    uint64_t base = AIC_WINDOW(AIC_UB), at = address - base, start = clear->start - base, hole;
    for (int holes = 0; (hole = aic_set_find(defined, start, at, false)) < at; holes++)
        start = holes == HOLES_BEHIND ? at : aic_set_find(defined, hole, at, true);
    clear->start = base + start;
    clear->end = base + aic_set_find(defined, at, clear->end - base, false);
}
