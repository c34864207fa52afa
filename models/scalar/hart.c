/* The interpreter's loop. Each row of isa/riscv/table.def becomes a label in it, which ends by
 * jumping straight to the next instruction's. */
#include "models/scalar/hart.h"

#include "models/scalar/integer.h"
#include "models/scalar/slot.h"
#include "models/scalar/units.h"

#include <string.h>

#define LIKELY(condition) __builtin_expect(condition, 1)

/* The state that changes with every instruction. The hart lags behind it until settle(). It stays
 * in host registers only if every function that takes it is inlined. */
typedef struct {
    aic_hart *hart;
    const aic_decoded_word *slot;
    /* Where `slot` would be if the hart had counted all that it has run. Going straight on then
     * needs no counting. */
    uintptr_t counted;
    uintptr_t slots;
    uint8_t *memory;
    uint64_t fast_bytes;         /* an access of any size at a lower offset is in private memory */
    const void *const *dispatch; /* the labels, by instruction */
    const void *const *watched;  /* those to use while the hart is watched */
} cursor;

void aic_hart_enter(aic_hart *hart, uint32_t pc, uint32_t context, uint64_t stack_pointer) {
    memset(hart->x, 0, sizeof hart->x);
    memset(hart->f, 0, sizeof hart->f);
    hart->x[AIC_RV_RA] = AIC_EXIT_ADDRESS;
    hart->x[AIC_RV_SP] = stack_pointer;
    hart->fcsr = 0;
    hart->pc = pc;
    hart->context = context;
    hart->vector_length = 0;
    hart->vector_type = 0;
    hart->call_depth = 0;
    if (hart->is_checking) /* the check found an error */
        hart->ticks_per_instruction = hart->before_check.ticks_per_instruction;
    hart->is_checking = false;
}

/* NULL for an address that is not code. */
AIC_INLINE const aic_decoded_word *slot_at(const aic_program *program, uint64_t address) {
    uint64_t index = (address - AIC_CODE_BASE) / 4;
    return address % 4 == 0 && index < program->count ? &program->slots[index] : NULL;
}

AIC_INLINE uint64_t address_of(const cursor *at) {
    return AIC_CODE_BASE + ((uintptr_t)at->slot - at->slots) / (sizeof *at->slot / 4);
}

AIC_INLINE uint64_t uncounted(const cursor *at) {
    return ((uintptr_t)at->slot - at->counted) / sizeof *at->slot;
}

/* Moves on, and counts so many instructions on the way. */
AIC_INLINE void go_to(cursor *at, const aic_decoded_word *target, unsigned retired) {
    at->counted += (uintptr_t)target - (uintptr_t)at->slot - retired * sizeof *target;
    at->slot = target;
}

AIC_INLINE uint64_t ticks_now(const cursor *at) {
    return at->hart->ticks + uncounted(at) * at->hart->ticks_per_instruction;
}

AIC_INLINE aic_hart *settle(cursor *at) {
    aic_hart *hart = at->hart;
    hart->pc = address_of(at);
    hart->ticks = ticks_now(at);
    hart->instructions += uncounted(at);
    at->counted = (uintptr_t)at->slot;
    return hart;
}

AIC_INLINE aic_hart_stop stop(cursor *at, aic_hart_stop reason) {
    settle(at);
    return reason;
}

AIC_INLINE bool access_slowly(aic_hart *hart, aic_scalar_access *access) {
    uint8_t *bytes = aic_private_bytes(hart, access->address, access->bytes);
    if (LIKELY(!bytes))
        return hart->port->access(hart, access) == AIC_PORT_DONE;
    if (access->is_store)
        memcpy(bytes, &access->value, access->bytes);
    else
        memcpy(&access->value, bytes, access->bytes);
    return true;
}

/* Carries out the current load or store on `value`. False if the port wants it tried again. */
AIC_INLINE bool access_memory(cursor *at, uint64_t *value, unsigned bytes, bool is_store) {
    const aic_rv_instruction *in = &at->slot->instruction;
    uint64_t address = at->hart->x[in->rs1] + in->immediate;
    if (LIKELY(address - AIC_PRIVATE_BASE < at->fast_bytes)) {
        uint8_t *memory = at->memory + (address - AIC_PRIVATE_BASE);
        memcpy(is_store ? (void *)memory : value, is_store ? (void *)value : memory, bytes);
        if (LIKELY(is_store || *value != UINT64_MAX / 0xff * AIC_STACK_BYTE >> (64 - 8 * bytes)))
            return true;
        if (at->hart->port->loaded_blank)
            at->hart->port->loaded_blank(settle(at));
        if (at->hart->watch)
            at->dispatch = at->watched;
        return true;
    }
    aic_scalar_access access = {address, *value, bytes, at->slot->marks, is_store};
    bool is_done = access_slowly(settle(at), &access);
    *value = access.value;
    if (at->hart->watch)
        at->dispatch = at->watched;
    return is_done;
}

AIC_INLINE bool load(cursor *at, uint64_t *value, unsigned bytes) {
    *value = 0;
    return access_memory(at, value, bytes, false);
}

AIC_INLINE bool store(cursor *at, uint64_t value, unsigned bytes) {
    return access_memory(at, &value, bytes, true);
}

/* RISC-V tells calls and returns from other jumps by these two registers. */
AIC_INLINE bool is_link(unsigned number) {
    return number == AIC_RV_RA || number == AIC_RV_T0;
}

static void enter_call(aic_hart *hart, uint32_t pc) {
    if (hart->call_depth < AIC_TRACKED_CALLS) {
        hart->caller_contexts[hart->call_depth] = hart->context;
        hart->context = aic_calls_enter(hart->calls, (aic_site){pc, hart->context});
    }
    hart->call_depth++;
}

static void leave_call(aic_hart *hart) {
    if (hart->call_depth == 0)
        return;
    hart->call_depth--;
    if (hart->call_depth < AIC_TRACKED_CALLS)
        hart->context = hart->caller_contexts[hart->call_depth];
}

/* Writes a jump's return address, and follows the call or return that it makes. */
AIC_INLINE void link_jump(cursor *at) {
    const aic_rv_instruction *in = &at->slot->instruction;
    uint64_t pc = address_of(at);
    at->hart->x[in->rd] = pc + 4;
    if (is_link(in->rd))
        enter_call(at->hart, pc);
    else if (is_link(in->rs1))
        leave_call(at->hart);
}

AIC_INLINE aic_hart_stop leave_code(cursor *at, uint64_t target) {
    if (target != AIC_EXIT_ADDRESS)
        return stop(at, AIC_HART_BAD_JUMP);
    go_to(at, at->slot, 1);
    return stop(at, AIC_HART_EXITED);
}

static void enter_check(aic_hart *hart) {
    aic_hart_snapshot *before = &hart->before_check;
    memcpy(before->x, hart->x, sizeof before->x);
    memcpy(before->f, hart->f, sizeof before->f);
    before->ticks = hart->ticks;
    before->instructions = hart->instructions;
    before->pc = hart->pc;
    before->fcsr = hart->fcsr;
    before->ticks_per_instruction = hart->ticks_per_instruction;
    hart->ticks_per_instruction = 0;
    hart->is_checking = true;
    enter_call(hart, hart->pc);
}

static void leave_check(aic_hart *hart) {
    const aic_hart_snapshot *before = &hart->before_check;
    memcpy(hart->x, before->x, sizeof before->x);
    memcpy(hart->f, before->f, sizeof before->f);
    hart->ticks = before->ticks;
    hart->instructions = before->instructions;
    hart->pc = before->pc + 4;
    hart->fcsr = before->fcsr;
    hart->ticks_per_instruction = before->ticks_per_instruction;
    hart->is_checking = false;
    leave_call(hart);
}

AIC_INLINE bool is_watched(const aic_hart *hart) {
    return (hart->watch || hart->probe) && !hart->is_checking;
}

AIC_INLINE bool issue(cursor *at) {
    aic_hart *hart = settle(at);
    const aic_npu_instruction *npu = &hart->program->npu[at->slot->instruction.immediate];
    return hart->port->issue(hart, npu) == AIC_PORT_DONE;
}

/* The words that the table's rows use. */
#define IN (&at.slot->instruction)
#define RS1 hart->x[IN->rs1]
#define RS2 hart->x[IN->rs2]
#define IMM ((uint64_t)IN->immediate)
#define PC address_of(&at)

#define DISPATCH() goto *at.dispatch[IN->id]
#define RETIRE() \
    at.slot++;   \
    DISPATCH()
#define OR_STOP(succeeds, reason) \
    if (!LIKELY(succeeds))        \
    return stop(&at, reason)

/* The kinds of row. */
#define COMPUTE(name, result) hart->x[IN->rd] = (result)
#define WORD(name, result) hart->x[IN->rd] = (int32_t)(result)
#define BRANCH(name, condition) \
    if (condition)              \
    goto take_branch
#define CONTROL(name, label) goto label
#define LOAD(name, type)                                      \
    OR_STOP(load(&at, &value, sizeof(type)), AIC_HART_RETRY); \
    hart->x[IN->rd] = (uint64_t)(type)value
#define FLOAT_LOAD(name, type)                                \
    OR_STOP(load(&at, &value, sizeof(type)), AIC_HART_RETRY); \
    hart->f[IN->rd] = aic_nan_box(value, 8 * sizeof(type))
#define STORE(name, type) OR_STOP(store(&at, (type)RS2, sizeof(type)), AIC_HART_RETRY)
#define FLOAT_STORE(name, type) \
    OR_STOP(store(&at, (type)hart->f[IN->rs2], sizeof(type)), AIC_HART_RETRY)
#define FLOAT(name, ...) OR_STOP(aic_execute_##name(hart, IN), AIC_HART_ILLEGAL)
#define CSR FLOAT
#define VECTOR FLOAT

/* NOLINTNEXTLINE(readability-function-size): the table's rows count as its statements */
aic_hart_stop aic_hart_run(aic_hart *hart) {
    static const void *const labels[AIC_RV_ID_COUNT] = {
#define ROW(name, ...) &&row_##name,
#include "isa/riscv/table.def"
#undef ROW
        [AIC_RV_ILLEGAL] = &&illegal,
        [AIC_RV_NPU] = &&npu,
    };
    static const void *const watched[AIC_RV_ID_COUNT] = {[0 ... AIC_RV_ID_COUNT - 1] = &&watch};

    cursor at = {
        .hart = hart,
        .slot = slot_at(hart->program, hart->pc),
        .slots = (uintptr_t)hart->program->slots,
        .memory = hart->memory,
        .fast_bytes = hart->memory_bytes < 8 ? 0 : hart->memory_bytes - 7,
        .dispatch = is_watched(hart) ? watched : labels,
        .watched = watched,
    };
    const aic_decoded_word *target;
    uint64_t value;
    if (!at.slot)
        return AIC_HART_BAD_JUMP;
    at.counted = (uintptr_t)at.slot;
    DISPATCH();

#define ROW(name, match, syntax, kind, ...) \
    row_##name : kind(name, __VA_ARGS__);   \
    RETIRE();
#include "isa/riscv/table.def"
#undef ROW

jump_indirect:
    value = (RS1 + IMM) & ~UINT64_C(1);
    target = slot_at(hart->program, value);
    if (!target)
        return leave_code(&at, value);
    link_jump(&at);
    goto arrive;

jump_relative:
    if (at.slot->has_target)
        link_jump(&at);
take_branch:
    if (!LIKELY(at.slot->has_target))
        return leave_code(&at, PC + IMM);
    target = at.slot + (IN->immediate >> 2);
arrive:
    go_to(&at, target, 1);
    OR_STOP(ticks_now(&at) <= hart->tick_limit, AIC_HART_LIMIT);
    DISPATCH();

npu:
    OR_STOP(issue(&at), AIC_HART_RETRY);
    go_to(&at, at.slot + at.slot->npu_words, 1);
    DISPATCH();

retire:
    RETIRE();

begin_check:
    OR_STOP(at.slot->has_target && !hart->is_checking, AIC_HART_ILLEGAL);
    enter_check(settle(&at));
    go_to(&at, at.slot + (IN->immediate >> 2), 0);
    at.dispatch = labels;
    DISPATCH();

end_check:
    OR_STOP(hart->is_checking, AIC_HART_ILLEGAL);
    leave_check(settle(&at));
    go_to(&at, slot_at(hart->program, hart->pc), 0);
    at.dispatch = is_watched(hart) ? watched : labels;
    DISPATCH();

skip_hint:
    go_to(&at, at.slot + 1, 0);
    DISPATCH();

watch:
    if (hart->probe)
        hart->probe->look(hart->probe, settle(&at));
    else if (!hart->watch)
        at.dispatch = labels;
    OR_STOP(!hart->watch || hart->watch(settle(&at), IN) == AIC_PORT_DONE, AIC_HART_RETRY);
    goto *labels[IN->id];

trap:
    return stop(&at, AIC_HART_TRAPPED);

illegal:
    return stop(&at, AIC_HART_ILLEGAL);
}
