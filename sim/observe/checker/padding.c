/* The ends of copies that are no whole number of blocks: what DataCopy leaves out, and what
 * DataCopyPad adds. */
#include "sim/observe/checker/replay.h"
#include "sim/observe/checker/undefined.h"

/* Only the call's other checks come between the note and its copy. */
#define MOST_ROWS_BETWEEN 16

void aic_note_truncation(aic_checked_core *core, const aic_op *op) {
    core->truncations[core->truncation_count++ % AIC_KEPT_TRUNCATIONS] =
        (aic_truncation){op->sequence, op->operands.region.bytes};
}

/* The bytes that the kernel asked for and the copy leaves out. */
static uint64_t take_shortfall(aic_checked_core *core, const aic_op *op) {
    for (uint64_t back = 1; back <= aic_earlier(core->truncation_count, AIC_KEPT_TRUNCATIONS);
         back++) {
        aic_truncation *noted =
            &core->truncations[(core->truncation_count - back) % AIC_KEPT_TRUNCATIONS];
        uint64_t bytes = noted->bytes;
        if (op->sequence - noted->sequence > MOST_ROWS_BETWEEN ||
            bytes / AIC_BLOCK_BYTES != op->operands.block_copy.blocks)
            continue;
        noted->sequence = noted->bytes = 0;
        return bytes % AIC_BLOCK_BYTES;
    }
    return 0;
}

/* Whether the kernel has put something there for the purpose, and not for an earlier tile. */
static bool is_prepared(const aic_checked_core *core, aic_range run) {
    const aic_history *history = &core->buffers[AIC_UB].history;
    aic_record bytes = {.range = run, .end = run.start + run.bytes};
    for (const aic_log *log = history->of_use[AIC_USE_WRITE]; log; log = log->next_of_use) {
        const aic_record *write = aic_log_find(log, core->first_sequence, &bytes, NULL);
        if (write && !aic_is_read_since(history, write, &bytes))
            return true;
    }
    return false;
}

static void leave_out_of_ub(aic_checked_core *core, aic_range run, aic_origin origin) {
    if (run.start + run.bytes > core->checker->machine->chip.buffer_bytes[AIC_UB] ||
        is_prepared(core, run))
        return;
    if (core->checker->replay)
        aic_fill_after(core->checker->replay, core, NULL, AIC_UB, &run);
    else
        aic_write_undefined(core, AIC_UB, run, aic_origin_intern(core->launch, origin),
                            origin.spots[0]);
}

static void leave_out_of_gm(aic_checked_core *core, aic_range run, aic_origin origin) {
    if (core->checker->replay ||
        !aic_gm_find(&core->checker->machine->gm, run.start, run.start + run.bytes))
        return;
    const aic_usage *usage = aic_usage_at(core->launch, run.start);
    if (!usage || (!aic_checked_gm(core->checker, run.start)->expects_writes &&
                   aic_has_defined(core, AIC_GM, &run)))
        return;
    uint64_t base = aic_gm_base(usage->index), start = run.start - base;
    AIC_FOR_EACH_STRETCH (left, &usage->written, start, start + run.bytes, false)
        aic_write_undefined(core, AIC_GM, aic_run(base + left.start, left.bytes),
                            aic_origin_intern(core->launch, origin), origin.spots[0]);
}

void aic_follow_truncation(aic_checked_core *core, const aic_step *step) {
    const aic_op *op = step->op;
    const aic_block_copy *copy = &op->operands.block_copy;
    bool is_store = op->operation == AIC_OP_copy_ub_to_gm;
    if (!is_store && op->operation != AIC_OP_copy_gm_to_ub && op->operation != AIC_OP_copy_ub_to_ub)
        return;
    uint64_t start = is_store ? copy->dst : AIC_OFFSET(copy->dst);
    aic_range run =
        aic_run(start + (uint64_t)copy->blocks * AIC_BLOCK_BYTES, take_shortfall(core, op));
    aic_origin origin = {.kind = AIC_FROM_TRUNCATION,
                         .spots = {aic_spot_at(step->core, op->site)},
                         .space = is_store ? AIC_GM : AIC_UB,
                         .address = run.start};
    if (run.bytes)
        (is_store ? leave_out_of_gm : leave_out_of_ub)(core, run, origin);
}

/* A burst of one element is how kernels spread a number over a block. */
void aic_follow_echo(aic_checked_core *core, const aic_step *step) {
    const aic_byte_copy *copy = &step->op->operands.byte_copy;
    if (copy->constant_pad || copy->left || copy->right ||
        copy->bytes < aic_later(2 * aic_type_bits(step->op->type) / 8, sizeof(float) + 1))
        return;
    AIC_FOR_EACH_ACCESS (access, step->footprint)
        if (strcmp(access->operand, "padding") == 0)
            aic_leave_undefined(core, step, access, (aic_origin){.kind = AIC_FROM_ECHO});
}

/* A store of whole blocks may mean to take the padding along, but an output has none. */
bool aic_exposes_echo(const aic_checker *checker, const aic_op *op, const aic_taint *stored) {
    if (stored->space == AIC_GM && aic_gm_nearest(&checker->machine->gm, stored->start)->is_output)
        return true;
    return op->operation == AIC_OP_copy_ub_to_gm_bytes &&
           op->operands.byte_copy.bytes % AIC_BLOCK_BYTES;
}
