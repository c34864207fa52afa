/* An issued NPU instruction, and the memory that its data effect works on. */
#ifndef AIC_MODELS_OP_H
#define AIC_MODELS_OP_H

#include "models/basics.h"
#include "models/chips/chip.h"
#include "models/gm.h"
#include "models/lookahead.h"

/* A place in the guest's code: an address, and the chain of calls that led to it. */
typedef struct {
    uint32_t pc;
    uint32_t context; /* see models/scalar/calls.h */
} aic_site;

static inline bool aic_same_site(aic_site a, aic_site b) {
    return a.pc == b.pc && a.context == b.context;
}

typedef struct {
    uint64_t sequence; /* rises with each instruction and each scalar access of its core */
    aic_site site;
    uint16_t operation; /* aic_operation */
    uint8_t type;       /* aic_type; the source's, where there are two */
    uint8_t type2;
    uint8_t flags;
    aic_operands operands;
    /* The special registers as they were at issue. Control rows have none. */
    uint64_t ctrl;
    uint64_t bank[AIC_BANK_SLOTS]; /* that of the format */
} aic_op;

/* `spr` must be in the bank that the instruction's format names. */
static inline uint64_t aic_op_spr(const aic_op *op, aic_spr spr) {
    return op->bank[spr % AIC_BANK_SLOTS];
}

/* Whose buffer an access names, seen from the core that issued it. On a coupled core all are the
 * same. */
typedef enum {
    AIC_OWN,
    AIC_CUBE_PEER,
    AIC_VECTOR_PEER0,
    AIC_VECTOR_PEER1,
    AIC_PEER_COUNT
} aic_peer;

#define AIC_SCRATCH_BYTES (UINT64_C(4) << 20)
/* Host memory after each buffer and allocation that may be read, so that loops need no tails. */
#define AIC_SLACK_BYTES 256

typedef struct aic_aliases aic_aliases;

typedef struct aic_memory {
    uint8_t *buffers[AIC_BUFFER_COUNT]; /* NULL for those that the core lacks */
    struct aic_memory *peers[AIC_PEER_COUNT];
    uint64_t results[AIC_BANK_SLOTS]; /* the special registers of AIC_BANK_RESULT */
    const aic_gm *gm;
    const aic_chip *chip;
    void *scratch; /* AIC_SCRATCH_BYTES, page-aligned, the running thread's own */
    aic_lookahead ahead;
    const aic_aliases *aliases; /* NULL unless some of its fractals lie elsewhere */
} aic_memory;

static inline uint64_t *aic_result(aic_memory *memory, aic_spr spr) {
    return &memory->results[spr % AIC_BANK_SLOTS];
}

/* These do not check: an effect runs only after its footprint was found to be in bounds. */
static inline uint8_t *aic_local(const aic_memory *memory, aic_space buffer, uint64_t address) {
    return memory->buffers[buffer] + AIC_OFFSET(address);
}

static inline uint8_t *aic_global(const aic_memory *memory, uint64_t address) {
    return memory->gm->allocations[address >> AIC_GM_SHIFT].data + address % AIC_GM_MAX_BYTES;
}

#endif
