/* An object file compiled with -dc carries this in place of a kernel file. Linking the program
 * makes one kernel file of them all. */
#ifndef AIC_RUNTIME_DEFERRED_H
#define AIC_RUNTIME_DEFERRED_H

#include <stdint.h>

#define AIC_DEFERRED_MAGIC "\177aicsim dc 1"

/* The vector and the cube object file follow it. */
typedef struct {
    char magic[16];
    uint32_t arch;
    uint32_t has_kernels[2];
    uint32_t bytes[2];
} aic_deferred_code;

/* A program or library calls this with that kernel file before its objects register their code. */
void aclsimSetLinkedKernels(const void *elf);

#endif
