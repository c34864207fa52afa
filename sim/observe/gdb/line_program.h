/* Writes the program of a DWARF line table, from a source line for each word of code. */
#ifndef AIC_SIM_DEBUG_LINE_PROGRAM_H
#define AIC_SIM_DEBUG_LINE_PROGRAM_H

#include "sim/engine/kernel/kernel.h"

#include <stdio.h>

typedef struct {
    uint32_t file;   /* its number in the table's header */
    uint32_t number; /* 0 for code that belongs to no line */
} aic_table_line;

typedef struct {
    bool is_in_unit;
    bool ends_prologue;
    aic_table_line own;
    aic_table_line call; /* counts instead, unless its number is 0 */
} aic_word_line;

/* False if the host is out of memory. */
bool aic_write_line_program(FILE *out, const aic_image *image, const aic_word_line *words);

#endif
