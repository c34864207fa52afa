/* The RISC-V interpreter's context. A core's scalar unit is one, and so is a vector function. */
#ifndef AIC_MODELS_HART_H
#define AIC_MODELS_HART_H

#include "isa/riscv/decode.h"
#include "models/scalar/calls.h"
#include "models/scalar/program.h"

/* A hart keeps time in fractions of a cycle. */
#define AIC_TICKS_PER_CYCLE 16
/* Calls nested deeper than this keep their caller's context. */
#define AIC_TRACKED_CALLS 128
/* The register that takes writes to x0. */
#define AIC_DISCARD 32

/* What the top of the stack holds when a launch begins. Unlike 0xff, it makes no common number. */
#define AIC_STACK_BYTE 0xfb
#define AIC_MARKED_STACK_BYTES 16384

typedef struct aic_hart aic_hart;

/* A load or store outside private memory. */
typedef struct {
    uint64_t address;
    uint64_t value; /* what to store, or what was loaded, zero-extended */
    uint32_t bytes;
    uint8_t marks; /* AIC_AUTO_SYNC and the like */
    bool is_store;
} aic_scalar_access;

typedef enum {
    AIC_PORT_DONE,
    AIC_PORT_RETRY /* stop, and start from this instruction next time */
} aic_port_result;

/* The world outside a hart. During a call its pc, context and ticks are current, and the callee
 * may add to ticks, lower tick_limit and write registers. */
typedef struct {
    aic_port_result (*access)(aic_hart *hart, aic_scalar_access *access);
    aic_port_result (*issue)(aic_hart *hart, const aic_npu_instruction *instruction);
    /* Unless NULL, told of each vector register's worth that is moved, spilled or reloaded. */
    void (*copied)(aic_hart *hart, const uint8_t *to, const uint8_t *from);
    /* Unless NULL, told of a load from private memory that gives only AIC_STACK_BYTE. */
    void (*loaded_blank)(aic_hart *hart);
} aic_hart_port;

typedef enum {
    AIC_HART_LIMIT,   /* ticks passed tick_limit */
    AIC_HART_RETRY,   /* the port said so */
    AIC_HART_EXITED,  /* it jumped to AIC_EXIT_ADDRESS */
    AIC_HART_TRAPPED, /* ebreak, or the compiler's trap */
    AIC_HART_ILLEGAL, /* pc is at a word that is no instruction */
    AIC_HART_BAD_JUMP /* pc is at a jump to an address that is not code */
} aic_hart_stop;

/* Looks at a hart before each instruction, and again when one is retried. It changes nothing. Embed
 * this first in a struct of your own. */
typedef struct aic_probe aic_probe;
struct aic_probe {
    void (*look)(aic_probe *self, const aic_hart *hart);
};

/* What a hart returns to after a check. */
typedef struct {
    uint64_t x[AIC_DISCARD], f[32];
    uint64_t ticks, instructions;
    uint32_t pc, fcsr, ticks_per_instruction;
} aic_hart_snapshot;

struct aic_hart {
    uint64_t x[AIC_DISCARD + 1];
    uint64_t f[32];
    uint32_t pc; /* apart from `context`: reading both at once would stall on the store to it */
    uint32_t fcsr;
    uint32_t context;

    uint64_t ticks;
    uint64_t tick_limit; /* looked at on jumps and taken branches */
    uint32_t ticks_per_instruction;
    uint64_t instructions;

    uint8_t *memory; /* private memory, from AIC_PRIVATE_BASE */
    uint64_t memory_bytes;
    uint8_t (*v)[AIC_VREG_BYTES]; /* 32 vector registers, or NULL: using one is then illegal */

    const aic_program *program;
    aic_calls *calls;
    const aic_hart_port *port;
    /* Unless NULL, called like the port before each instruction. An rd of x0 is AIC_DISCARD. A load
     * or store's port may set it, and anything may clear it. */
    aic_port_result (*watch)(aic_hart *hart, const aic_rv_instruction *instruction);
    aic_probe *probe; /* set only while the hart is not running; may be cleared at any time */
    void *owner;      /* for the port's functions */

    uint32_t vector_length; /* in elements, as vsetvli set it */
    uint32_t vector_type;
    uint64_t call_depth;
    uint32_t caller_contexts[AIC_TRACKED_CALLS];

    bool is_checking; /* time stands still, and neither `watch` nor `probe` is called */
    aic_hart_snapshot before_check;
};

/* Clears the registers and points the hart at a function that returns to AIC_EXIT_ADDRESS. */
void aic_hart_enter(aic_hart *hart, uint32_t pc, uint32_t context, uint64_t stack_pointer);

aic_hart_stop aic_hart_run(aic_hart *hart);

static inline uint8_t *aic_marked_stack(const aic_hart *hart) {
    return hart->memory + (AIC_ARGUMENTS_BASE - AIC_PRIVATE_BASE - AIC_MARKED_STACK_BYTES);
}

static inline aic_site aic_hart_site(const aic_hart *hart) {
    return (aic_site){hart->pc, hart->context};
}

#endif
