/* The kernel file, which aicsim-cc writes and the simulator loads. It is a RISC-V executable with
 * one segment at AIC_CODE_BASE, at most one at AIC_DATA_BASE, and the sections below. Its entry
 * points are its kernels and its global functions. */
#ifndef AIC_ISA_KERNEL_FILE_H
#define AIC_ISA_KERNEL_FILE_H

#include <stdint.h>

/* One aic_file_header. Later formats may add to its end. */
#define AIC_SECTION_HEADER ".aic.header"
/* In a vector image, the cube image of the same source as a whole file of its own. */
#define AIC_SECTION_CUBE_IMAGE ".aic.cube_image"
/* The code of kernels. A digit follows the name: the aicsim_cores that they are declared with. */
#define AIC_SECTION_KERNELS ".aic.kernels."
/* Empty stand-ins for kernels that run on the other kind of core. They are no entry points. */
#define AIC_SECTION_UNUSED ".aic.unused"
/* The start of the data, which nothing writes. Copies may read it as GM. */
#define AIC_SECTION_CONSTANTS ".rodata"
/* Any number of aic_task_type. */
#define AIC_SECTION_TASK_TYPES ".aic.task_types"
/* Not empty in a cube image that has copies of tensors whose buffer is known only at run time. */
#define AIC_SECTION_OPEN_ROUTES ".aic.open_routes"

enum { AIC_FOR_CUBE_CORES = 1, AIC_FOR_VECTOR_CORES = 2 };

typedef struct {
    uint32_t format; /* AIC_KERNEL_FORMAT */
    uint32_t arch;
    uint32_t cores; /* AIC_FOR_CUBE_CORES, AIC_FOR_VECTOR_CORES or both */
} aic_file_header;

enum { AIC_FOR_ONE_KEY, AIC_FOR_ANY_KEY };

/* What KERNEL_TASK_TYPE or KERNEL_TASK_TYPE_DEFAULT said. */
typedef struct {
    uint64_t key;
    uint32_t pc;    /* somewhere in the kernel */
    uint16_t scope; /* AIC_FOR_ONE_KEY or AIC_FOR_ANY_KEY */
    uint16_t cores; /* an aicsim_cores */
} aic_task_type;

#endif
