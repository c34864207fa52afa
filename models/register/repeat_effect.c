/* The data work of a vector function that repeats an earlier call. It goes the same way through the
 * same places of UB, so nothing is timed or checked again. */
#include "models/register/effects.h"
#include "models/register/recordings.h"

/* No return climbs back from here to the calls whose sites are kept, which threads would share. */
#define UNTRACKED_DEPTH (UINT64_C(1) << 62)

_Static_assert(sizeof(aic_registers) + AIC_REPEAT_MEMORY_BYTES <= AIC_SCRATCH_BYTES, "");
_Static_assert(sizeof(aic_repeat) <= sizeof(aic_operands), "");

static aic_port_result issue(aic_hart *hart, const aic_npu_instruction *in) {
    aic_registers *regs = hart->owner;
    if (__builtin_expect(in->operation == AIC_OP_vector_function, false))
        aic_set_xreg(regs, in, 0, 1);
    else
        aic_effect_of(&AIC_HOSTED(aic_register_effects), in)(regs, in);
    return regs->has_returned ? AIC_PORT_RETRY : AIC_PORT_DONE;
}

static aic_port_result load_or_store(aic_hart *hart, aic_scalar_access *access) {
    aic_move_scalar(hart->owner, access);
    return AIC_PORT_DONE;
}

static void pass_arguments(aic_hart *hart, const aic_repeat *repeat) {
    const aic_signature *signature = repeat->recording->signature;
    const uint8_t *key = repeat->recording->key, *data = repeat->data;
    for (uint32_t i = 0; i < signature->count; i++) {
        const aic_input *input = &signature->inputs[i];
        const uint8_t **from = input->steers ? &key : &data;
        if (input->kind == AIC_INPUT_MEMORY)
            memcpy(hart->memory + input->place, *from, input->bytes);
        else
            memcpy((input->kind == AIC_INPUT_X ? hart->x : hart->f) + input->place, *from,
                   sizeof(uint64_t));
        *from += input->bytes;
    }
}

AIC_EFFECT(vector_function) {
    static const aic_hart_port port = {.access = load_or_store, .issue = issue};
    const aic_repeat *repeat = aic_repeat_in(op);
    aic_registers *regs = memory->scratch;
    aic_hart *hart = &regs->hart;
    aic_registers_reset(regs, op, memory);
    aic_hart_enter(hart, op->site.pc, op->site.context, 0);
    hart->fcsr = repeat->recording->fcsr;
    hart->call_depth = UNTRACKED_DEPTH;
    hart->ticks = hart->ticks_per_instruction = hart->tick_limit = 0;
    hart->memory = (uint8_t *)(regs + 1);
    hart->memory_bytes = repeat->recording->memory_bytes;
    hart->program = repeat->recording->program;
    hart->port = &port;
    hart->watch = NULL;
    hart->probe = NULL;
    hart->owner = regs;
    pass_arguments(hart, repeat);
    aic_hart_run(hart);
}
