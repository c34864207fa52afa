/* How the log and the dumps show data, cores and source lines. */
#ifndef AIC_SIM_DEBUG_TEXT_H
#define AIC_SIM_DEBUG_TEXT_H

#include "sim/engine/machine.h"

#define AIC_CORE_LABEL_BYTES 24

/* Bytes to show as values. */
typedef struct {
    const char *name; /* of their buffer, tensor or register */
    uint64_t offset;  /* within it */
    const uint8_t *data;
    uint64_t bytes;
    aic_type type;    /* AIC_NONE for words in hexadecimal */
    bool is_register; /* rows are then labelled by lane and not by offset */
} aic_values;

/* Prints indented rows, with long runs of one value folded, and stops after `most_rows`. Returns
 * how many it printed, and lowers values->bytes to those that it left out. */
uint64_t aic_print_values(FILE *out, aic_values *values, uint64_t most_rows);

/* "NAME = 20 (0x14)", and the same as an indented row. */
void aic_print_assignment(FILE *out, const char *name, uint64_t value);
void aic_print_word(FILE *out, const char *name, uint64_t value);

/* The type that a user names, or AIC_NONE for "hex". */
bool aic_find_value_type(const char *name, aic_type *type, aicsim_error *error);

/* "vector3", "cube0" or "core0". */
void aic_core_label(const aic_chip *chip, uint32_t id, char label[AIC_CORE_LABEL_BYTES]);

/* "kernel.c:12", or the address if the site has no line in the user's code. */
void aic_print_site(FILE *out, const aic_core *core, aic_site site);

/* A stream into the machine's `print` option. NULL if the host is out of memory. */
FILE *aic_open_printer(aicsim *machine);

#endif
