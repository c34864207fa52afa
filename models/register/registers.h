/* What the data functions of register rows work on. They hold no timing and no checks. */
#ifndef AIC_MODELS_REGISTER_REGISTERS_H
#define AIC_MODELS_REGISTER_REGISTERS_H

#include "isa/register_modes.h"
#include "models/host/effect.h"
#include "models/scalar/hart.h"

#include <string.h>

#define AIC_VECTOR_REGISTERS 32
/* Beyond those that instructions name: the halves of register pairs are worked on here. */
#define AIC_SPARE_REGISTERS 8
#define AIC_REGISTER_FILE (AIC_VECTOR_REGISTERS + AIC_SPARE_REGISTERS)
#define AIC_BLOCKS_PER_REGISTER (AIC_VREG_BYTES / AIC_BLOCK_BYTES)
#define AIC_HELD_TAILS 16

typedef struct aic_registers aic_registers;
typedef void aic_register_effect(aic_registers *regs, const aic_npu_instruction *in);

/* Each register row has one, defined as AIC_REGISTER_EFFECT(row) { ... } in a file that is compiled
 * once per host. A destination may be any of the sources, the mask included. */
#define AIC_REGISTER_EFFECT(row) \
    void AIC_HOSTED(aic_effect_##row)(aic_registers * regs, const aic_npu_instruction *in)

typedef struct {
    aic_register_effect *rows[AIC_OPERATION_LIMIT];
    aic_register_effect *on_pairs; /* for any row in the mode AIC_REG_PAIR */
} aic_register_effects;

/* The end of an unaligned store, which has not reached UB. Its register holds the ticket. */
typedef struct {
    uint64_t ticket; /* 0 for a free entry */
    aic_site site;
    uint32_t variable;
    uint32_t address, bytes;
    uint8_t block[AIC_BLOCK_BYTES];
} aic_held_tail;

struct aic_registers {
    _Alignas(64) uint8_t v[AIC_REGISTER_FILE + 1][AIC_VREG_BYTES]; /* one more, as slack */
    aic_hart hart;
    const aic_op *op; /* the function itself, with the special registers at its issue */
    aic_memory *memory;
    uint8_t *ub;
    bool has_returned;
    int32_t squeezed_bytes; /* that await their store; -1 for none */
    uint64_t tickets;
    aic_held_tail tails[AIC_HELD_TAILS];
};

/* Nothing is left from the last function, so results do not depend on which one that was. */
static inline void aic_registers_reset(aic_registers *regs, const aic_op *op, aic_memory *memory) {
    memset(regs->v, 0, AIC_VECTOR_REGISTERS * sizeof *regs->v);
    regs->hart.v = regs->v;
    regs->op = op;
    regs->memory = memory;
    regs->ub = memory->buffers[AIC_UB];
    regs->has_returned = false;
    regs->squeezed_bytes = -1;
    regs->tickets = 0;
    for (int i = 0; i < AIC_HELD_TAILS; i++)
        regs->tails[i].ticket = 0;
}

static inline aic_register_effect *aic_effect_of(const aic_register_effects *effects,
                                                 const aic_npu_instruction *in) {
    bool is_on_pairs = in->flags & AIC_REG_PAIR && aic_is_on_pairs(in->operation, in->flags);
    return is_on_pairs ? effects->on_pairs : effects->rows[in->operation];
}

/* Operands, by their place in the row's format. */
static inline uint8_t *aic_vreg(aic_registers *regs, const aic_npu_instruction *in, int place) {
    return regs->v[in->registers[place]];
}

static inline uint64_t aic_xreg(const aic_registers *regs, const aic_npu_instruction *in,
                                int place) {
    return regs->hart.x[in->registers[place]];
}

static inline void aic_set_xreg(aic_registers *regs, const aic_npu_instruction *in, int place,
                                uint64_t value) {
    regs->hart.x[in->registers[place] ? in->registers[place] : AIC_DISCARD] = value;
}

/* A load or store of the function's scalar unit. */
static inline void aic_move_scalar(aic_registers *regs, aic_scalar_access *access) {
    if (access->is_store)
        memcpy(regs->ub + access->address, &access->value, access->bytes);
    else
        memcpy(&access->value, regs->ub + access->address, access->bytes);
}

static inline unsigned aic_size_of(aic_type type) {
    return aic_type_bits(type) / 8;
}

#endif
