/* Every register of a core in one numbering, which is also gdb's. */
#ifndef AIC_SIM_DEBUG_REGISTERS_H
#define AIC_SIM_DEBUG_REGISTERS_H

#include "sim/engine/core.h"

enum {
    AIC_REGISTERS_OF_A_KIND = 32,
    AIC_REGISTER_X0 = 0,
    AIC_REGISTER_PC = 32,
    AIC_REGISTER_F0 = 33,
    AIC_REGISTER_FFLAGS = 65,
    AIC_REGISTER_FRM = 66,
    AIC_REGISTER_FCSR = 67,
    AIC_REGISTER_V0 = 68,
    AIC_REGISTER_SPR0 = 100,
    AIC_REGISTER_COUNT = AIC_REGISTER_SPR0 + AIC_SPR_LIMIT,
    AIC_REGISTER_NAME_BYTES = 24
};

/* A core as somebody looks at it. */
typedef struct {
    const aic_core *core;
    const aic_hart *hart;     /* its scalar unit's or a vector function's */
    const aic_memory *memory; /* its own, or a preview of that */
} aic_core_view;

/* In lower case. False for a number that has no register. */
bool aic_register_name(unsigned number, char name[AIC_REGISTER_NAME_BYTES]);

unsigned aic_register_bytes(unsigned number);

/* False for a vector register, unless the hart is a vector function's. */
bool aic_read_register(const aic_core_view *view, unsigned number, uint8_t bytes[AIC_VREG_BYTES]);

#endif
