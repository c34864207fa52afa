/* Describes each register instruction to a client that asks. Nothing here runs otherwise. */
#include "models/register/masks.h"
#include "models/register/state.h"

#include <string.h>

static const void *bytes_of(const aic_register_unit *unit, char letter, uint8_t number) {
    return strchr("Xxn", letter) ? (const void *)&unit->regs.hart.x[number] : unit->regs.v[number];
}

/* The last mask that an instruction reads governs it. */
static void count_lanes(aic_register_step *step, const aic_plan *plan) {
    const char *mask = strrchr(plan->shape, 'p');
    if (!mask)
        return;
    aic_mask bits = aic_mask_at(step->operands[mask - plan->shape].before);
    step->lanes = AIC_VREG_BYTES / plan->lane_bytes;
    step->active_lanes = aic_mask_population(aic_mask_lanes(bits, plan->lane_bytes));
}

void aic_run_observed(aic_register_unit *unit, const aic_plan *plan,
                      uint64_t (*run)(aic_register_unit *unit, const aic_plan *plan)) {
    uint64_t before[AIC_OPERAND_WORDS][AIC_VREG_BYTES / sizeof(uint64_t)];
    aic_register_step step = {.instruction = &plan->instruction,
                              .site = aic_hart_site(&unit->regs.hart),
                              .operand_count = strlen(plan->shape)};
    for (unsigned place = 0; place < step.operand_count; place++) {
        char letter = plan->shape[place];
        uint8_t number = plan->instruction.registers[place];
        const void *bytes = bytes_of(unit, letter, number);
        step.operands[place].letter = letter;
        step.operands[place].number = number;
        step.operands[place].after = bytes;
        step.operands[place].before =
            memcpy(before[place], bytes, strchr("Xxn", letter) ? sizeof(uint64_t) : AIC_VREG_BYTES);
    }
    count_lanes(&step, plan);
    step.issue = run(unit, plan);
    if (!unit->footprint->is_rejected)
        unit->job.client.step(unit->job.client.owner, &step);
}
