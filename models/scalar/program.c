#include "models/scalar/hart.h"
#include "models/scalar/slot.h"

#include <stdlib.h>
#include <string.h>

/* How far the vendor's compiler is taken to move a load up, in instructions. */
#define HOISTING_REACH 16

static aic_decoded_word decode_scalar(const uint32_t *words, size_t count, size_t index) {
    aic_decoded_word slot = {.instruction = aic_rv_decode(words[index])};
    aic_rv_instruction *instruction = &slot.instruction;
    if (instruction->id == AIC_RV_ILLEGAL)
        return slot;
    const char *syntax = aic_rv_table[instruction->id].syntax;
    if (syntax[0] == 'd' && instruction->rd == 0)
        instruction->rd = AIC_DISCARD;
    slot.has_target = strpbrk(syntax, "bj") && instruction->immediate % 4 == 0 &&
                      index + instruction->immediate / 4 < count;
    return slot;
}

aic_program *aic_program_decode(const uint32_t *words, size_t count) {
    aic_program *program = calloc(1, sizeof *program);
    if (!program)
        return NULL;
    program->count = count;
    program->slots = calloc(count + 1, sizeof *program->slots);
    /* Two of them may share their last two words, but none starts at its hint. */
    program->npu = calloc(count * 2 / 3 + 1, sizeof *program->npu);
    if (!program->slots || !program->npu) {
        aic_program_free(program);
        return NULL;
    }

    int32_t npu_count = 0;
    for (size_t i = 0; i < count; i++) {
        aic_decoded_word *slot = &program->slots[i];
        slot->npu_words = aic_npu_decode(words + i, count - i, &program->npu[npu_count]);
        if (slot->npu_words)
            slot->instruction = (aic_rv_instruction){.id = AIC_RV_NPU, .immediate = npu_count++};
        else
            *slot = decode_scalar(words, count, i);
        if (i > 0 && slot[-1].instruction.id == AIC_RV_mark)
            slot->marks = slot[-1].instruction.immediate;
    }
    program->slots[count].instruction.id = AIC_RV_ILLEGAL;
    return program;
}

void aic_program_free(aic_program *program) {
    if (!program)
        return;
    free(program->slots);
    free(program->npu);
    free(program);
}

bool aic_loads_overlap(const aic_program *program, uint32_t first, uint32_t second,
                       uint64_t instructions) {
    if (second <= first || instructions > HOISTING_REACH)
        return false;
    const aic_decoded_word *slot = &program->slots[(first - AIC_CODE_BASE) / 4];
    const aic_decoded_word *end = &program->slots[(second - AIC_CODE_BASE) / 4];
    uint64_t waiting = 0; /* a bit for each integer register that needs the first's value */
    for (const aic_decoded_word *at = slot; at < end; at++) {
        const aic_rv_instruction *in = &at->instruction;
        if (at->has_target || in->id >= AIC_RV_ROW_COUNT)
            return false;
        if (aic_rv_table[in->id].syntax[0] != 'd')
            continue;
        uint64_t needs = at == slot || (waiting >> in->rs1 | waiting >> in->rs2) & 1;
        waiting = (waiting & ~(UINT64_C(1) << in->rd)) | needs << in->rd;
    }
    return !(waiting >> end->instruction.rs1 & 1);
}
