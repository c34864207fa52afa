/* The instructions that the interpreter's loop hands to other files, and what those share. */
#ifndef AIC_MODELS_UNITS_H
#define AIC_MODELS_UNITS_H

#include "models/scalar/hart.h"

/* The fields of fcsr. */
#define AIC_FFLAGS_MASK 0x1f
#define AIC_FRM_SHIFT 5

/* Each returns false, having changed nothing, if the instruction is illegal as the hart stands. */
#define ROW(name, ...) bool aic_execute_##name(aic_hart *hart, const aic_rv_instruction *in);
#include "isa/riscv/csr.def"
#include "isa/riscv/float.def"
#include "isa/riscv/vector.def"
#undef ROW

/* A narrow value in a floating-point register has ones above it, which make it a NaN. */
static inline uint64_t aic_nan_box(uint64_t value, unsigned bits) {
    return bits == 64 ? value : value | UINT64_MAX << bits;
}

/* NULL unless all the bytes are in private memory. */
static inline uint8_t *aic_private_bytes(const aic_hart *hart, uint64_t address, uint64_t bytes) {
    uint64_t offset = address - AIC_PRIVATE_BASE;
    bool is_inside = offset < hart->memory_bytes && bytes <= hart->memory_bytes - offset;
    return is_inside ? hart->memory + offset : NULL;
}

#endif
