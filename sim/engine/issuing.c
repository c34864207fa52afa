/* The scalar unit meets an NPU instruction: it runs there, or joins a pipe's queue. */
#include "sim/engine/engine.h"
#include "sim/engine/simt_function.h"
#include "sim/engine/start.h"
#include "sim/engine/vector_function.h"

static void report_illegal(aic_core *core, const aic_npu_instruction *instruction) {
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
}

static bool is_legal(const aic_core *core, const aic_npu_instruction *instruction) {
    const aic_row *row = &aic_table[instruction->operation];
    return (core->machine->legal_types[instruction->operation] >> instruction->type & 1) &&
           row->kind != AIC_ROW_REGISTER &&
           (row->pipe == AIC_PIPE_OPERAND || aic_core_has(core, row->pipe));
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

static void capture_special_registers(aic_op *op, const aic_core *core) {
    size_t bank = aic_table[op->operation].format->bank;
    op->ctrl = core->sprs[AIC_SPR_CTRL];
    memcpy(op->bank, &core->sprs[bank * AIC_BANK_SLOTS], sizeof op->bank);
}

/* The slot for a pipe's next instruction, or NULL while its queue is full. */
static aic_slot *claim_slot(aic_core *core, aic_pipe pipe) {
    aic_lane *lane = &core->lanes[pipe];
    uint64_t depth = core->machine->chip.queue_depth;
    if (lane->issued - lane->started >= depth)
        aic_settle(core);
    if (lane->issued - lane->started >= depth || !aic_is_running(core->machine))
        return NULL;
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

static aic_port_result enqueue(aic_core *core, aic_pipe pipe, aic_slot *slot) {
    aic_lane *lane = &core->lanes[pipe];
    slot->issued = aic_scalar_cycle(core);
    slot->span_count = -1;
    slot->has_effect = slot->is_watched = false;
    if (core->machine->profile)
        tell_issued(core, pipe, &slot->op);
    if (lane->issued++ == lane->started)
        aic_wake(core, pipe);
    /* What claim_slot will want next. */
    __builtin_prefetch(aic_lane_slot(lane, lane->issued - core->machine->chip.queue_depth));
    aic_prefetch_slot(aic_lane_slot(lane, lane->issued));
    return AIC_PORT_DONE;
}

static aic_port_result issue_data_row(aic_core *core, const aic_npu_instruction *instruction) {
    aic_pipe pipe = aic_table[instruction->operation].pipe;
    aic_slot *slot = claim_slot(core, pipe);
    if (!slot)
        return aic_block_scalar(core, AIC_STALL_QUEUE_FULL);
    core->sequence++;
    capture(&slot->op, core, instruction, AIC_OPERAND_WORDS);
    capture_special_registers(&slot->op, core);
    if (pipe == AIC_PIPE_MTE2) /* whose rows have any address in GM first */
        slot->op.operands.words[0] = aic_copy_source(core, slot->op.operands.words[0]);
    if (aic_is_vector_function(&slot->op) && !aic_vector_function_issue(core, slot))
        return AIC_PORT_RETRY;
    if (aic_is_simt_function(&slot->op) && !aic_simt_function_issue(core, slot))
        return AIC_PORT_RETRY;
    return enqueue(core, pipe, slot);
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

static aic_port_result sync_on_scalar(aic_core *core, const aic_op *op) {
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

static aic_port_result barrier_all(aic_core *core, const aic_op *op) {
    if (op->flags & AIC_INSPECT && core->machine->holder) /* a replay prints nothing */
        return AIC_PORT_DONE;
    if (!aic_join_pipes(core, op, core->pipes, AIC_STALL_BARRIER))
        return AIC_PORT_RETRY;
    core->lanes[AIC_PIPE_V].history.fusion.lanes = 0; /* as after a barrier on V */
    aic_step step = scalar_step(core, op);
    AIC_NOTIFY(core->machine, step, &step);
    return AIC_PORT_DONE;
}

static aic_port_result issue_sync_row(aic_core *core, const aic_npu_instruction *instruction) {
    const aic_op *op = &core->blocked_op;
    aic_pipe pipe = aic_sync_pipe(core, op);
    if (pipe == AIC_PIPE_OPERAND)
        return AIC_PORT_DONE;
    if (pipe == AIC_PIPE_ALL)
        return barrier_all(core, op);
    if (pipe == AIC_PIPE_S)
        return sync_on_scalar(core, op);
    aic_slot *slot = claim_slot(core, pipe);
    if (!slot)
        return aic_block_scalar(core, AIC_STALL_QUEUE_FULL);
    capture(&slot->op, core, instruction, 0);
    memcpy(&slot->op.operands, &op->operands, sizeof(uint64_t)); /* no such row has more */
    slot->ticket = aic_sync_issue(core, op);
    /* Only a queue marks the flags that it sets. */
    if (op->operation == AIC_OP_set_flag && op->flags & AIC_AUTO_SYNC)
        core->hart.ticks += core->machine->chip.queue_call_cycles * AIC_TICKS_PER_CYCLE;
    return enqueue(core, pipe, slot);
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

static aic_port_result issue_control_row(aic_core *core, const aic_npu_instruction *instruction) {
    aic_op *op = &core->blocked_op;
    const aic_row *row = &aic_table[instruction->operation];
    core->sequence++;
    capture(op, core, instruction, AIC_OPERAND_WORDS);
    if (!row->format->in_range(&op->operands) && !mend_blank_id(core, op)) {
        aic_footprint *footprint = &core->machine->footprint;
        aic_footprint_begin(footprint, op, &core->memory);
        aic_check_fields(op, footprint);
        aic_fault_rejected(core, op, op->site, footprint);
        return AIC_PORT_RETRY;
    }
    if (row->pipe == AIC_PIPE_OPERAND)
        return issue_sync_row(core, instruction);

    uint8_t first = instruction->registers[0];
    uint64_t result = core->hart.x[first];
    aic_port_result outcome = aic_run_scalar_row(core, op, &result);
    if (outcome == AIC_PORT_DONE && first != 0)
        core->hart.x[first] = result;
    if (outcome == AIC_PORT_DONE && core->machine->watching) {
        aic_step step = scalar_step(core, op);
        AIC_NOTIFY(core->machine, step, &step);
    }
    return outcome;
}

/* Looking only at NPU instructions keeps the instruction cache out of the interpreter, and few
 * pieces of a kernel have none. */
static void fetch_code(aic_core *core) {
    if (aic_misses_code(core, core->hart.pc))
        core->hart.ticks += aic_fetch_cycles(core->machine) * AIC_TICKS_PER_CYCLE;
}

aic_port_result aic_issue(aic_hart *hart, const aic_npu_instruction *instruction) {
    aic_core *core = hart->owner;
    core->launch->idle_effort += AIC_EFFORT_OF_EVENT;
    aic_end_streaks(&core->machine->streaks, core);
    if (!is_legal(core, instruction)) {
        report_illegal(core, instruction);
        return AIC_PORT_RETRY;
    }
    fetch_code(core);
    aic_port_result outcome = aic_table[instruction->operation].kind == AIC_ROW_CONTROL
                                  ? issue_control_row(core, instruction)
                                  : issue_data_row(core, instruction);
    return aic_is_running(core->machine) ? outcome : AIC_PORT_RETRY;
}
