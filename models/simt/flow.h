/* The order in which the paths of a divided warp take turns, so that they meet again as soon as
 * they can. Wherever the compiler has put it, code comes after all that leads to it, and a loop's
 * exits come after the whole loop. This is Bourdoncle's weak topological order. */
#ifndef AIC_MODELS_SIMT_FLOW_H
#define AIC_MODELS_SIMT_FLOW_H

#include "models/scalar/slot.h"

typedef struct {
    /* A bit for each integer register, and then for each floating-point one. */
    uint64_t reads, writes;
    uint32_t turn;      /* of its basic block; 0 until that has been reached */
    uint32_t next_pass; /* at the head of a loop, the turn of threads that have come round */
    uint32_t visit;
    bool starts_block;
} aic_word_facts;

typedef struct {
    const aic_program *program;
    aic_word_facts *words;
    uint32_t *stack;
    uint32_t stacked, visits, last_turn;
} aic_flow;

/* False if the host is out of memory. */
bool aic_flow_init(aic_flow *flow, const aic_program *program);
void aic_flow_release(aic_flow *flow);

/* Works out the facts of all the code that a word leads to without a call. */
void aic_flow_explore(aic_flow *flow, uint32_t word);

/* Whether the code after a word may read what that leaves in an integer register. */
bool aic_is_result_used(const aic_flow *flow, uint32_t word, unsigned number, bool may_be_returned);

static inline bool aic_is_link(unsigned number) {
    return number == AIC_RV_RA || number == AIC_RV_T0;
}

static inline uint32_t aic_word_after(const aic_program *program, uint32_t word) {
    return word + (program->slots[word].npu_words ? program->slots[word].npu_words : 1);
}

#endif
