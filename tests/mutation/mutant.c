/* Makes `aicsim-mutant` of `aicsim`: it damages chosen instructions as they are issued, so that one
 * compiled kernel serves for all of its mutants. See mutate.py.
 *
 * AICSIM_MUTANT lists the keys of the places to damage. A copy is shortened, and anything else is
 * left out. Without it, each instruction that could be damaged is printed. */
#include "sim/engine/engine.h"
#include "sim/engine/kernel/source.h"
#include "sim/observe/checker/byte_set.h"

#include <stdlib.h>

#define KNOWN_PLACES 4096
#define ELEMENT_BYTES 4

aic_port_result real_issue(aic_hart *, const aic_npu_instruction *) __asm__("__real_aic_issue");
aic_port_result mutant_issue(aic_hart *, const aic_npu_instruction *) __asm__("__wrap_aic_issue");

typedef struct {
    uint64_t site;
    char key[20];
    aic_frame frame;
} place;

/* NULL for an instruction that is left alone. */
static const char *role_of(aic_operation operation) {
    switch (operation) {
    case AIC_OP_set_flag:
    case AIC_OP_wait_flag:
        return "flag";
    case AIC_OP_cross_set:
    case AIC_OP_cross_wait:
        return "cross-core";
    case AIC_OP_barrier:
        return "barrier";
    case AIC_OP_vdup:
        return "fill";
    case AIC_OP_copy_gm_to_ub:
    case AIC_OP_copy_gm_to_ub_bytes:
        return "load";
    case AIC_OP_copy_ub_to_gm:
    case AIC_OP_copy_ub_to_gm_bytes:
        return "store";
    default:
        return NULL;
    }
}

/* The key comes from the chain of source lines, since a site's number depends on timing. */
static const place *place_of(const aic_core *core, const aic_op *op) {
    static place known[KNOWN_PLACES];
    bool is_flag = op->operation == AIC_OP_set_flag || op->operation == AIC_OP_wait_flag;
    uint64_t key = aic_mix(op->operation, is_flag ? (uint16_t)op->operands.words[0] : 0);
    uint64_t site = aic_mix(aic_mix(key + core->kind, op->site.pc), op->site.context);
    place *found = &known[site % KNOWN_PLACES];
    if (found->site == site)
        return found;
    aic_frame frames[AIC_MAX_FRAMES];
    aic_source *source = core->image->source;
    for (size_t i = aic_source_frames(source, core->launch->calls, op->site, frames); i-- > 0;)
        key = aic_mix(key, frames[i].line);
    *found = (place){site, "", aic_source_user_frame(source, core->launch->calls, op->site)};
    snprintf(found->key, sizeof found->key, "%016llx", (unsigned long long)key);
    return found;
}

/* The nth set of a channel and its nth wait belong together. */
static void print(const aic_core *core, const aic_op *op, const char *role, const place *at) {
    const aic_flag *flag = &op->operands.flag;
    char channel[64] = "-";
    if (strcmp(role, "flag") == 0)
        snprintf(channel, sizeof channel, "%s_%s/%u/%u", aic_pipe_source_names[flag->from],
                 aic_pipe_source_names[flag->to], flag->id, core->id);
    else if (strcmp(role, "cross-core") == 0)
        snprintf(channel, sizeof channel, "%u", op->operands.cross_flag.id % AIC_CROSS_IDS);
    else if (op->operation == AIC_OP_barrier)
        snprintf(channel, sizeof channel, "%s", aic_pipe_source_names[op->operands.barrier.pipe]);
    printf("place %s %s %s %u %s %s:%u\n", at->key, role, channel, core->id,
           aic_table[op->operation].name, at->frame.file ? at->frame.file : "?", at->frame.line);
}

/* Each burst loses its end, and starts where it did. */
static void shorten(aic_op *op) {
    aic_block_copy *blocks = &op->operands.block_copy;
    aic_byte_copy *bytes = &op->operands.byte_copy;
    if (op->operation == AIC_OP_copy_gm_to_ub_bytes ||
        op->operation == AIC_OP_copy_ub_to_gm_bytes) {
        bytes->bytes -= aic_earlier(bytes->bytes, ELEMENT_BYTES);
    } else if (blocks->blocks) {
        blocks->blocks--;
        blocks->src_gap++;
        blocks->dst_gap++;
    }
}

static aic_port_result issue_with(aic_hart *hart, aic_npu_instruction instruction,
                                  const aic_operands *operands) {
    uint64_t saved[AIC_OPERAND_WORDS];
    for (int word = 0; word < AIC_OPERAND_WORDS; word++) {
        instruction.registers[word] = word + 1;
        saved[word] = hart->x[word + 1];
        hart->x[word + 1] = operands->words[word];
    }
    aic_port_result result = real_issue(hart, &instruction);
    memcpy(hart->x + 1, saved, sizeof saved);
    return result;
}

aic_port_result mutant_issue(aic_hart *hart, const aic_npu_instruction *instruction) {
    const aic_core *core = hart->owner;
    const char *role = role_of(instruction->operation), *keys = getenv("AICSIM_MUTANT");
    if (!role)
        return real_issue(hart, instruction);
    aic_op op = {.operation = instruction->operation, .site = aic_hart_site(hart)};
    for (int word = 0; word < AIC_OPERAND_WORDS; word++)
        op.operands.words[word] = hart->x[instruction->registers[word]];
    const place *at = place_of(core, &op);
    if (!keys || !strstr(keys, at->key)) {
        aic_port_result result = real_issue(hart, instruction);
        if (!keys && result == AIC_PORT_DONE && !core->machine->holder)
            print(core, &op, role, at);
        return result;
    }
    if (strcmp(role, "load") != 0 && strcmp(role, "store") != 0)
        return AIC_PORT_DONE;
    shorten(&op);
    return issue_with(hart, *instruction, &op.operands);
}
