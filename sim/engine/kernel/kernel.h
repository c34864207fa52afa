/* A loaded kernel file: an image for each kind of core, and the entry points. */
#ifndef AIC_SIM_KERNEL_H
#define AIC_SIM_KERNEL_H

#include "isa/kernel_file.h"
#include "models/scalar/program.h"
#include "sim/public/aicsim_kernel.h"

typedef struct aic_source aic_source;

/* A coupled core runs the vector image, or the cube image if there is only that. */
typedef enum { AIC_IMAGE_CUBE, AIC_IMAGE_VECTOR, AIC_IMAGE_COUNT } aic_image_kind;

typedef struct {
    const void *elf; /* the image as an ELF file of its own, for symbols and source lines */
    size_t elf_bytes;
    const uint32_t *code; /* from AIC_CODE_BASE */
    size_t code_words;
    aic_program *program;
    const uint8_t *data; /* initial contents, from AIC_DATA_BASE */
    size_t data_bytes;
    size_t constant_bytes; /* the first of those */
    size_t data_span;      /* with the zeroed part; it ends below AIC_DATA_LIMIT */
    bool has_open_routes;  /* see AIC_SECTION_OPEN_ROUTES */
    aic_source *source;
} aic_image;

typedef struct {
    char *name;                   /* as the user wrote it */
    char *symbol;                 /* as the linker has it */
    uint32_t pc[AIC_IMAGE_COUNT]; /* 0 where that image lacks it */
    aicsim_cores cores;           /* AICSIM_CORES_DEFAULT if the source does not say */
    _Atomic unsigned inferred;    /* then one more than the cores that its code needs, once known */
    bool is_kernel;               /* marked __global__ */
    aic_task_type *task_types;    /* for single tiling keys */
    size_t task_type_count;
} aic_entry;

struct aicsim_kernel {
    unsigned arch;
    aic_image *images[AIC_IMAGE_COUNT]; /* both may be the same, and either NULL */
    aic_entry *entries;
    size_t entry_count;
};

/* By symbol or by name. NULL as the name picks the only kernel of the file. */
const aic_entry *aic_kernel_entry(const aicsim_kernel *kernel, const char *name,
                                  aicsim_error *error);

/* The cores that an entry asks for when it runs with a tiling key, or else those that its
 * instructions need. AICSIM_CORES_DEFAULT if any will do. */
aicsim_cores aic_entry_cores(const aicsim_kernel *kernel, const aic_entry *entry,
                             uint64_t tiling_key);

#endif
