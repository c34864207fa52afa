/* The ELF file that gdb is given: an image, with debug information that shows the user's code.
 *
 * A line that only calls our inlined headers has no code of its own in the compiler's tables, so
 * gdb could neither break on it nor step by it. Here that code belongs to the calling line, and the
 * inlined calls are hidden. */
#ifndef AIC_SIM_DEBUG_GDB_FILE_H
#define AIC_SIM_DEBUG_GDB_FILE_H

#include "sim/engine/kernel/kernel.h"

/* The caller frees it. NULL if the host is out of memory. */
char *aic_file_for_gdb(const aic_image *image, size_t *bytes);

#endif
