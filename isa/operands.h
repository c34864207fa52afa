/* The operation numbers and operand structs, as guest and host both see them. */
#ifndef AIC_ISA_OPERANDS_H
#define AIC_ISA_OPERANDS_H

#include "isa/arch.h"
#include "isa/cube.h"
#include "isa/encoding.h"
#include "isa/rounding.h"
#include "isa/simt.h"
#include "isa/spr.h"
#include "isa/types.h"

#define FIELD(type, name, largest) type name;
#define FORMAT(name, bank, ...) \
    typedef struct {            \
        __VA_ARGS__             \
    } aic_##name;
#include "isa/formats.def"
#undef FORMAT
#undef FIELD

typedef union {
    uint64_t words[AIC_OPERAND_WORDS];
#define FORMAT(name, bank, ...) aic_##name name;
#include "isa/formats.def"
#undef FORMAT
} aic_operands;

typedef enum {
#define ROW(number, name, ...) AIC_OP_##name = (number),
#include "isa/table.def"
#undef ROW
} aic_operation;

#endif
