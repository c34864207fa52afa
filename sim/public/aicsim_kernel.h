/* Part of aicsim.h: compiled kernels. */
#ifndef AICSIM_KERNEL_H
#define AICSIM_KERNEL_H

#include "aicsim_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An ELF file from aicsim-cc. It must outlive the machines that have launched it. */
aicsim_kernel *aicsim_kernel_open(const char *path, aicsim_error *error);
aicsim_kernel *aicsim_kernel_from_memory(const void *elf, size_t bytes, aicsim_error *error);
void aicsim_kernel_close(aicsim_kernel *kernel);

unsigned aicsim_kernel_arch(const aicsim_kernel *kernel);
/* The name of its nth kernel, or NULL past the last. */
const char *aicsim_kernel_entry(const aicsim_kernel *kernel, size_t index);
/* The listing of its code, with symbols and source lines. The caller frees it. */
char *aicsim_kernel_disassemble(const aicsim_kernel *kernel);
/* The layout of one of its structs, or with no name of the one that GET_TILING_DATA reads, as JSON:
 * {"bytes", "fields": {NAME: {"offset", "bytes", ...}}}. A field has a "dtype", "fields" of its
 * own, or a "count", "stride" and "element". The caller frees it. */
char *aicsim_kernel_struct(const aicsim_kernel *kernel, const char *name, aicsim_error *error);
/* An entry's parameters, as a JSON list of such fields, each with its "name". A pointer to
 * numbers or to a struct also has what it "points_to". NULL if there is no
 * such entry or no debug information. The caller frees it. */
char *aicsim_kernel_parameters(const aicsim_kernel *kernel, const char *entry);
/* How many those are, or -1. */
int aicsim_kernel_parameter_count(const aicsim_kernel *kernel, const char *entry);

#ifdef __cplusplus
}
#endif

#endif
