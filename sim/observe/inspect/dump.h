/* Buffers, tensors and registers as text, chosen by [CORE/]NAME[+OFFSET][:TYPE[:COUNT]]. */
#ifndef AIC_SIM_DEBUG_DUMP_H
#define AIC_SIM_DEBUG_DUMP_H

#include "sim/observe/inspect/registers.h"

#define AIC_DUMP_TEXT_BYTES 128
#define AIC_ANY_CORE UINT32_MAX

typedef enum {
    AIC_DUMP_BUFFER,
    AIC_DUMP_TENSOR,
    AIC_DUMP_REGISTER,
    AIC_DUMP_REGISTERS
} aic_dump_kind;

typedef struct {
    char name[AIC_DUMP_TEXT_BYTES];
    uint32_t core; /* an id, or AIC_ANY_CORE */
    aic_dump_kind kind;
    unsigned number; /* of the buffer or the register */
    uint64_t offset;
    aic_type type;
    uint64_t bytes; /* 0 for all from the offset on */
} aic_dump;

bool aic_parse_dump(const char *text, const aic_chip *chip, aic_dump *dump, aicsim_error *error);

/* The core's own buffer, or else that of the first core in its block which has one; or NULL. */
const uint8_t *aic_visible_buffer(const aic_memory *memory, aic_space buffer);

/* Prints the values, or why this core has none. */
void aic_print_dump(FILE *out, const aic_dump *dump, const aic_core_view *view);

#endif
