/* What an image's symbols and debug information say about each word of its code. It is read in
 * one pass, because libdw's own look-ups walk a whole compilation unit each time. */
#ifndef AIC_SIM_CODE_MAP_H
#define AIC_SIM_CODE_MAP_H

#include "sim/engine/kernel/source.h"

#include <elfutils/libdw.h>

/* A function, or one inlined copy of a function. */
typedef struct aic_code_scope {
    aic_frame declaration;
    const struct aic_code_scope *caller; /* what it is inlined into, if anything */
    aic_frame call;
    struct aic_code_scope *next_allocated;
} aic_code_scope;

typedef struct {
    const aic_code_scope *scope; /* the innermost; NULL outside every function */
    aic_frame place;
    const char *symbol; /* of the function that starts here, if one does */
} aic_code_word;

/* Only a declaration names its function: `call` and `place` leave it NULL. */
typedef struct {
    aic_code_word *words; /* from AIC_CODE_BASE */
    size_t word_count;
    aic_code_scope *scopes;
    char *file; /* a copy, since libelf may write to it */
    Elf *elf;
    Dwarf *dwarf;
} aic_code_map;

/* Whatever cannot be read is left out. `map` must start zeroed. */
void aic_code_map_read(aic_code_map *map, const void *elf, size_t bytes);
void aic_code_map_free(aic_code_map *map);

/* An attribute of a debug entry, or 0 if it is missing. */
Dwarf_Word aic_die_number(Dwarf_Die *die, unsigned name);
/* Where a function, or the original of an inlined one, is declared. */
aic_frame aic_die_declaration(Dwarf_Die *die);

#endif
