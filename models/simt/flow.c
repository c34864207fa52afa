#include "models/simt/flow.h"

#include <stdlib.h>
#include <string.h>

#define DONE UINT32_MAX
/* Blocks further on than this get their turns when a thread comes to them. */
#define MAX_DEPTH 4096
/* The instructions that are searched for a use of a result. */
#define SEARCH_LENGTH 256

static bool is_jump(const aic_decoded_word *slot) {
    return slot->instruction.id == AIC_RV_jal || slot->instruction.id == AIC_RV_jalr;
}

static bool is_dead_end(const aic_decoded_word *slot) {
    unsigned id = slot->instruction.id;
    return id == AIC_RV_ebreak || id == AIC_RV_unimp || id == AIC_RV_ILLEGAL;
}

/* Threads skip checks. */
static bool branches(const aic_decoded_word *slot) {
    return slot->has_target && slot->instruction.id != AIC_RV_check;
}

static uint32_t target_of(const aic_flow *flow, uint32_t word) {
    return word + flow->program->slots[word].instruction.immediate / 4;
}

bool aic_flow_init(aic_flow *flow, const aic_program *program) {
    *flow = (aic_flow){.program = program,
                       .words = calloc(program->count + 1, sizeof *flow->words),
                       .stack = malloc((program->count + 1) * sizeof *flow->stack),
                       .last_turn = DONE};
    for (uint32_t word = 0; flow->words && word < program->count; word++) {
        const aic_decoded_word *slot = &program->slots[word];
        if (branches(slot))
            flow->words[target_of(flow, word)].starts_block = true;
        if (branches(slot) || is_jump(slot) || is_dead_end(slot))
            flow->words[word + 1].starts_block = true;
    }
    return flow->words && flow->stack;
}

void aic_flow_release(aic_flow *flow) {
    free(flow->words);
    free(flow->stack);
}

/* Where a word goes on within its function. Returns how many places there are. */
static unsigned successors(const aic_flow *flow, uint32_t word, uint32_t next[2]) {
    const aic_decoded_word *slot = &flow->program->slots[word];
    bool is_call = is_jump(slot) && aic_is_link(slot->instruction.rd);
    unsigned count = 0;
    if (branches(slot) && !is_call)
        next[count++] = target_of(flow, word);
    if (is_call || !(is_jump(slot) || is_dead_end(slot)))
        next[count++] = aic_word_after(flow->program, word);
    return count;
}

static uint32_t last_of_block(const aic_flow *flow, uint32_t word) {
    for (uint32_t next; word < flow->program->count; word = next)
        if (flow->words[next = aic_word_after(flow->program, word)].starts_block)
            break;
    return word;
}

static void note_registers(aic_word_facts *facts, const aic_program *program, uint32_t word) {
    const aic_rv_instruction *in = &program->slots[word].instruction;
    for (int i = 0; in->id == AIC_RV_NPU && i < AIC_OPERAND_WORDS; i++)
        facts->reads |= UINT64_C(1) << program->npu[in->immediate].registers[i];
    if (in->id >= AIC_RV_ROW_COUNT)
        return;
    const char *syntax = aic_rv_table[in->id].syntax;
#define IF_NAMED(letter, bit) (strchr(syntax, letter) ? UINT64_C(1) << (bit) : 0)
    facts->reads = IF_NAMED('s', in->rs1) | IF_NAMED('t', in->rs2) | IF_NAMED('S', 32 + in->rs1) |
                   IF_NAMED('T', 32 + in->rs2) | IF_NAMED('R', 32 + in->rs3);
    facts->writes = IF_NAMED('d', in->rd % 32) | IF_NAMED('D', 32 + in->rd);
#undef IF_NAMED
}

/* Turns are given from the last to the first. */
static void give_turn(aic_flow *flow, uint32_t first, uint32_t last) {
    flow->last_turn--;
    for (uint32_t word = first; word <= last; word = aic_word_after(flow->program, word)) {
        flow->words[word].turn = flow->last_turn;
        note_registers(&flow->words[word], flow->program, word);
    }
}

/* Returns the earliest visit that the block leads back to. */
static uint32_t visit(aic_flow *flow, uint32_t block, unsigned depth) {
    aic_word_facts *facts = &flow->words[block];
    if (facts->visit || depth == MAX_DEPTH)
        return facts->visit ? facts->visit : DONE;
    uint32_t next[2], last = last_of_block(flow, block), head = DONE;
    unsigned count = successors(flow, last, next);
    flow->stack[flow->stacked++] = block;
    facts->visit = ++flow->visits;
    for (unsigned i = 0; i < count; i++) {
        uint32_t reached = visit(flow, next[i], depth + 1);
        head = reached < head ? reached : head;
    }
    if (head < facts->visit)
        return head;
    bool is_loop = head == facts->visit;
    facts->visit = DONE;
    for (uint32_t member; (member = flow->stack[--flow->stacked]) != block;)
        flow->words[member].visit = 0;
    if (is_loop)
        facts->next_pass = --flow->last_turn;
    for (unsigned i = 0; is_loop && i < count; i++)
        visit(flow, next[i], depth + 1);
    give_turn(flow, block, last);
    return DONE;
}

void aic_flow_explore(aic_flow *flow, uint32_t word) {
    if (!flow->words[word].turn)
        visit(flow, word, 0);
}

bool aic_is_result_used(const aic_flow *flow, uint32_t word, unsigned number,
                        bool may_be_returned) {
    uint32_t found[SEARCH_LENGTH + 2] = {aic_word_after(flow->program, word)}, count = 1;
    for (uint32_t i = 0; i < count && count <= SEARCH_LENGTH; i++) {
        const aic_word_facts *facts = &flow->words[found[i]];
        const aic_rv_instruction *in = &flow->program->slots[found[i]].instruction;
        if (facts->reads >> number & 1 ||
            (in->id == AIC_RV_jalr && (may_be_returned || aic_is_link(in->rd))))
            return true;
        uint32_t next[2];
        for (unsigned n = facts->writes >> number & 1 ? 0 : successors(flow, found[i], next);
             n--;) {
            uint32_t seen = 0;
            while (seen < count && found[seen] != next[n])
                seen++;
            if (seen == count)
                found[count++] = next[n];
        }
    }
    return false;
}
