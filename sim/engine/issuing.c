/* The scalar unit meets an NPU instruction: it runs there, or joins a pipe's queue. */
#include "sim/engine/engine.h"
#include "sim/engine/simt_function.h"
#include "sim/engine/start.h"
#include "sim/engine/vector_function.h"

/* Each kind of row has a function of its own, so that none saves registers for another. */
#define OUT_OF_LINE __attribute__((noinline)) static

__attribute__((cold)) static aic_port_result
report_illegal(aic_core *core, const aic_npu_instruction *instruction) {
    const aic_row *row = &aic_table[instruction->operation];
    const aic_chip *chip = &core->machine->chip;
    aic_site site = aic_hart_site(&core->hart);
    if (!aic_chip_has(chip, row->feature))
        aic_fault(core, site, AIC_KIND_ILLEGAL,
                  "%s needs the feature %s, which chip %s does not have", row->name,
                  aic_feature_names[row->feature], chip->name);
    else if (row->kind == AIC_ROW_REGISTER)
        aic_fault(core, site, AIC_KIND_ILLEGAL, "%s can only be used inside a vector function",
                  row->name);
    else if (row->pipe != AIC_PIPE_OPERAND && !aic_core_has(core, row->pipe))
        aic_fault(core, site, AIC_KIND_ILLEGAL, "%s runs on pipe %s, which a %s core does not have",
                  row->name, aic_pipe_source_names[row->pipe],
                  core->kind == AIC_CORE_CUBE ? "cube" : "vector");
    else
        aic_fault(core, site, AIC_KIND_ILLEGAL, "%s does not take type %s on chip %s", row->name,
                  instruction->type ? aic_type_names[instruction->type] : "(unknown)", chip->name);
    return AIC_PORT_RETRY;
}

/* Describes the instruction that has the core's latest sequence number. */
AIC_INLINE void capture(aic_op *op, const aic_core *core, const aic_npu_instruction *instruction,
                        int words) {
    op->sequence = core->sequence;
    op->site = aic_hart_site(&core->hart);
    op->operation = instruction->operation;
    op->type = instruction->type;
    op->type2 = instruction->type2;
    op->flags = instruction->flags;
#pragma GCC unroll 8
    for (int word = 0; word < words; word++)
        op->operands.words[word] = core->hart.x[instruction->registers[word]];
}

/* The slot for a pipe's next instruction, or NULL while its queue is full. */
AIC_INLINE aic_slot *claim_slot(aic_core *core, aic_pipe pipe) {
    aic_lane *lane = &core->lanes[pipe];
    uint64_t depth = core->machine->chip.queue_depth;
    if (lane->issued - lane->started >= depth) {
        aic_settle(core);
        core->full_pipe = pipe;
        if (lane->issued - lane->started >= depth || !aic_is_running(core->machine))
            return NULL;
    }
    if (lane->issued >= depth)
        aic_stall_scalar(core, aic_lane_slot(lane, lane->issued - depth)->start,
                         AIC_STALL_QUEUE_FULL);
    return aic_lane_slot(lane, lane->issued);
}

/* Out of line, since runs without a profile should not pay for it. */
__attribute__((cold, noinline)) static void tell_issued(aic_core *core, aic_pipe pipe,
                                                        const aic_op *op) {
    AIC_NOTIFY(core->machine, issued, core, pipe, op);
}

AIC_INLINE aic_port_result enqueue(aic_core *core, aic_pipe pipe, aic_slot *slot, bool is_sync) {
    aic_lane *lane = &core->lanes[pipe];
    slot->issued = aic_scalar_cycle(core);
    slot->span_count = -1;
    slot->is_sync = is_sync;
    slot->has_effect = slot->is_watched = false;
    slot->gm_mode = 0;
    if (core->machine->profile)
        tell_issued(core, pipe, &slot->op);
    if (lane->issued++ == lane->started)
        aic_wake(core, pipe);
    /* What claim_slot will want next. */
    __builtin_prefetch(aic_lane_slot(lane, lane->issued - core->machine->chip.queue_depth));
    aic_prefetch_slot(aic_lane_slot(lane, lane->issued));
    return AIC_PORT_DONE;
}

static aic_port_result unless_stopped(const aic_core *core, aic_port_result outcome) {
    return aic_is_running(core->machine) ? outcome : AIC_PORT_RETRY;
}

/* False after a fault. */
static bool take_arguments(aic_core *core, aic_slot *slot) {
    return aic_is_vector_function(&slot->op) ? aic_vector_function_issue(core, slot)
           : aic_is_simt_function(&slot->op) ? aic_simt_function_issue(core, slot)
                                             : true;
}

OUT_OF_LINE aic_port_result issue_data_row(aic_core *core, const aic_npu_instruction *instruction,
                                           const aic_row *row) {
    aic_pipe pipe = row->pipe;
    aic_slot *slot = claim_slot(core, pipe);
    if (!slot)
        return aic_block_scalar(core, AIC_STALL_QUEUE_FULL);
    core->sequence++;
    capture(&slot->op, core, instruction, AIC_OPERAND_WORDS);
    slot->op.ctrl = core->sprs[AIC_SPR_CTRL];
    memcpy(slot->op.bank, &core->sprs[(size_t)row->format->bank * AIC_BANK_SLOTS],
           sizeof slot->op.bank);
    if (pipe == AIC_PIPE_MTE2) /* whose rows have any address in GM first */
        slot->op.operands.words[0] = aic_copy_source(core, slot->op.operands.words[0]);
    slot->guess =
        aic_pipe_is(pipe, AIC_REACHES_GM) ? NULL : aic_guess_form(core->machine->forms, &slot->op);
    if (row->kind == AIC_ROW_EAGER && !take_arguments(core, slot))
        return AIC_PORT_RETRY;
    return enqueue(core, pipe, slot, false);
}

static aic_step scalar_step(aic_core *core, const aic_op *op) {
    uint64_t cycle = aic_scalar_cycle(core);
    return (aic_step){.core = core,
                      .pipe = AIC_PIPE_S,
                      .op = op,
                      .issued = cycle,
                      .ready = cycle,
                      .start = cycle,
                      .release = cycle,
                      .end = cycle};
}

OUT_OF_LINE aic_port_result sync_on_scalar(aic_core *core, const aic_op *op) {
    bool is_shared = op->operation == AIC_OP_cross_set || op->operation == AIC_OP_cross_wait;
    aic_settle(core);
    if (is_shared && !aic_machine_caught_up(core))
        return AIC_PORT_RETRY;
    aic_step step = scalar_step(core, op);
    uint32_t ticket = 0;
    if (op->operation == AIC_OP_lock)
        ticket = core->sync.mutexes[op->operands.mutex.id].locks_issued;
    if (!aic_sync_try(&step, ticket))
        return aic_block_scalar(core, step.stall);
    aic_sync_issue(core, op);
    aic_stall_scalar(core, step.start, step.stall);
    return AIC_PORT_DONE;
}

OUT_OF_LINE aic_port_result barrier_all(aic_core *core, const aic_op *op) {
    if (op->flags & AIC_INSPECT && core->machine->holder) /* a replay prints nothing */
        return AIC_PORT_DONE;
    if (!aic_join_pipes(core, op, core->pipes, AIC_STALL_BARRIER))
        return AIC_PORT_RETRY;
    core->lanes[AIC_PIPE_V].history.fusion.lanes = 0; /* as after a barrier on V */
    aic_step step = scalar_step(core, op);
    AIC_NOTIFY(core->machine, step, &step);
    return AIC_PORT_DONE;
}

/* Libraries pair flags by an id from a variable that they never set, which works since a device
 * takes its low bits. A replay gives such a variable other values. */
__attribute__((cold)) static bool mend_blank_id(aic_core *core, aic_op *op) {
    aicsim *machine = core->machine;
    if ((op->operation != AIC_OP_set_flag && op->operation != AIC_OP_wait_flag) ||
        (op->operands.flag.id != AIC_STACK_BYTE && !machine->holder))
        return false;
    op->operands.flag.id %= AIC_FLAG_IDS;
    if (!machine->options.no_checks && op->operation == AIC_OP_set_flag)
        aic_findings_add(machine->findings,
                         &(aic_finding){.severity = AIC_WARNING,
                                        .kind = AIC_KIND_UNINITIALISED,
                                        .message = "this flag's id is from a variable that was "
                                                   "never set, so it may be any of the 8",
                                        .fix = "give the variable a value",
                                        .places = &(aic_place){core, op->site, NULL},
                                        .place_count = 1});
    return aic_table[op->operation].format->in_range(&op->operands);
}

__attribute__((cold)) static void report_fields(aic_core *core, const aic_op *op) {
    aic_footprint *footprint = &core->machine->footprint;
    aic_footprint_begin(footprint, op, &core->memory);
    aic_check_fields(op, footprint);
    aic_fault_rejected(core, op, op->site, footprint);
}

/* NULL after a fault. */
AIC_INLINE const aic_op *capture_control_row(aic_core *core, const aic_npu_instruction *instruction,
                                             const aic_row *row, int words) {
    aic_op *op = &core->blocked_op;
    core->sequence++;
    capture(op, core, instruction, words);
    if (row->format->in_range(&op->operands) || mend_blank_id(core, op))
        return op;
    report_fields(core, op);
    return NULL;
}

/* No such row has more than one word of operands. */
OUT_OF_LINE aic_port_result issue_sync_row(aic_core *core, const aic_npu_instruction *instruction,
                                           const aic_row *row) {
    const aic_op *op = capture_control_row(core, instruction, row, 1);
    if (!op)
        return AIC_PORT_RETRY;
    core->hears_others |= op->operation == AIC_OP_cross_wait;
    aic_pipe pipe = aic_sync_pipe(core, op);
    if (pipe == AIC_PIPE_OPERAND)
        return AIC_PORT_DONE;
    if (pipe == AIC_PIPE_ALL || pipe == AIC_PIPE_S)
        return unless_stopped(core, (pipe == AIC_PIPE_S ? sync_on_scalar : barrier_all)(core, op));
    aic_slot *slot = claim_slot(core, pipe);
    if (!slot)
        return aic_block_scalar(core, AIC_STALL_QUEUE_FULL);
    capture(&slot->op, core, instruction, 0);
    slot->op.operands.words[0] = op->operands.words[0];
    if (op->operation == AIC_OP_lock || op->operation == AIC_OP_unlock)
        slot->ticket = aic_sync_issue(core, op);
    /* Only a queue marks the flags that it sets. */
    if (op->operation == AIC_OP_set_flag && op->flags & AIC_AUTO_SYNC)
        core->hart.ticks += core->machine->chip.queue_call_cycles * AIC_TICKS_PER_CYCLE;
    return unless_stopped(core, enqueue(core, pipe, slot, true));
}

static void give_result(aic_core *core, const aic_npu_instruction *instruction, uint64_t result) {
    if (instruction->registers[0] != 0)
        core->hart.x[instruction->registers[0]] = result;
}

OUT_OF_LINE aic_port_result issue_scalar_row(aic_core *core, const aic_npu_instruction *instruction,
                                             const aic_row *row) {
    const aic_op *op = capture_control_row(core, instruction, row, AIC_OPERAND_WORDS);
    uint64_t result = core->blocked_op.operands.words[0];
    if (!op || aic_run_scalar_row(core, op, &result) != AIC_PORT_DONE)
        return AIC_PORT_RETRY;
    give_result(core, instruction, result);
    aic_step step = scalar_step(core, op);
    AIC_NOTIFY(core->machine, step, &step);
    return unless_stopped(core, AIC_PORT_DONE);
}

/* Libraries set the mask and the modes around every call, and none of those has to wait. */
AIC_INLINE bool is_plain_access(const aic_core *core, const aic_npu_instruction *instruction) {
    return (instruction->operation == AIC_OP_set_spr || instruction->operation == AIC_OP_get_spr) &&
           aic_is_plain_mode((uint8_t)core->hart.x[instruction->registers[1]]) &&
           !core->machine->is_closely_watched;
}

OUT_OF_LINE aic_port_result access_mode(aic_core *core, const aic_npu_instruction *instruction) {
    const uint64_t *x = core->hart.x;
    aic_spr spr = (uint8_t)x[instruction->registers[1]];
    core->sequence++;
    if (instruction->operation == AIC_OP_set_spr)
        aic_set_mode(core, spr, x[instruction->registers[0]]);
    else
        give_result(core, instruction, core->sprs[spr]);
    return AIC_PORT_DONE;
}

/* Looking only at NPU instructions keeps the instruction cache out of the interpreter, and few
 * pieces of a kernel have none. */
static void fetch_code(aic_core *core) {
    uint32_t pc = core->hart.pc, bytes = core->machine->chip.icache_fetch_bytes,
             start = pc - pc % bytes;
    if (start + bytes == core->code_start || start == core->code_start + core->code_bytes) {
        core->code_start = aic_earlier(start, core->code_start);
        core->code_bytes += bytes;
    } else {
        core->code_start = start;
        core->code_bytes = bytes;
    }
    if (aic_misses_code(core, pc))
        core->hart.ticks += aic_fetch_cycles(core->machine) * AIC_TICKS_PER_CYCLE;
}

static bool is_legal(const aic_core *core, const aic_npu_instruction *instruction) {
    return core->legal_types[instruction->operation] >> instruction->type & 1;
}

static bool has_code(const aic_core *core) {
    return core->hart.pc - core->code_start < core->code_bytes;
}

AIC_INLINE aic_port_result issue_by_kind(aic_core *core, const aic_npu_instruction *instruction) {
    const aic_row *row = &aic_table[instruction->operation];
    if (row->kind != AIC_ROW_CONTROL)
        return issue_data_row(core, instruction, row);
    if (row->pipe == AIC_PIPE_OPERAND)
        return issue_sync_row(core, instruction, row);
    return is_plain_access(core, instruction) ? access_mode(core, instruction)
                                              : issue_scalar_row(core, instruction, row);
}

OUT_OF_LINE aic_port_result prepare_and_issue(aic_core *core,
                                              const aic_npu_instruction *instruction) {
    aic_end_streaks(&core->machine->streaks, core);
    if (!aic_is_running(core->machine))
        return AIC_PORT_RETRY;
    if (!is_legal(core, instruction))
        return report_illegal(core, instruction);
    if (!has_code(core))
        fetch_code(core);
    return issue_by_kind(core, instruction);
}

aic_port_result aic_issue(aic_hart *hart, const aic_npu_instruction *instruction) {
    aic_core *core = aic_core_with(hart);
    core->launch->idle_effort += AIC_EFFORT_OF_EVENT;
    if (core->machine->streaks.live || !aic_is_running(core->machine) ||
        !is_legal(core, instruction) || !has_code(core))
        return prepare_and_issue(core, instruction);
    return issue_by_kind(core, instruction);
}
