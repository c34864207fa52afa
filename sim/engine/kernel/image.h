/* Reading one image of a kernel file. Nothing in the file is trusted. */
#ifndef AIC_SIM_IMAGE_H
#define AIC_SIM_IMAGE_H

#include "isa/kernel_file.h"
#include "sim/engine/kernel/kernel.h"

#include <gelf.h>

/* An image that is being loaded. */
typedef struct {
    aic_image *image;
    Elf *elf;
    aic_file_header header;
} aic_image_reader;

typedef struct {
    const uint8_t *data; /* NULL if there is no such section */
    size_t bytes;
} aic_section;

/* Copies and checks the file. The caller frees the image, and ends `elf`, even after a failure. */
bool aic_image_read(aic_image_reader *reader, const void *file, size_t bytes, aicsim_error *error);
void aic_image_free(aic_image *image);

/* Empty if the file gives none. */
const char *aic_section_name(const aic_image_reader *reader, size_t index);
aic_section aic_section_named(const aic_image_reader *reader, const char *name);

/* Adds the image's entry points and task types to the kernel's. */
bool aic_add_entries(aicsim_kernel *kernel, const aic_image_reader *reader, aicsim_error *error);

#endif
