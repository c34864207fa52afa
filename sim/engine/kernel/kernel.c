/* Opening and closing kernel files. */
#include "sim/engine/kernel/image.h"
#include "sim/util/error.h"
#include "sim/util/files.h"

#include <stdlib.h>

#define MAX_FILE_BYTES ((size_t)256 << 20)

/* `inner` receives the cube image that this one carries, if any. */
static bool add_image(aicsim_kernel *kernel, aic_section file, aic_section *inner,
                      aicsim_error *error) {
    aic_image_reader reader = {0};
    bool ok = aic_image_read(&reader, file.data, file.bytes, error);
    if (ok && !inner &&
        (reader.header.cores != AIC_FOR_CUBE_CORES || reader.header.arch != kernel->arch))
        ok = aic_fail(error, "the cube image does not belong with the vector image");
    if (ok && aic_add_entries(kernel, &reader, error)) {
        kernel->arch = reader.header.arch;
        if (reader.header.cores & AIC_FOR_CUBE_CORES)
            kernel->images[AIC_IMAGE_CUBE] = reader.image;
        else if (inner)
            *inner = aic_section_named(&reader, AIC_SECTION_CUBE_IMAGE);
        if (reader.header.cores & AIC_FOR_VECTOR_CORES)
            kernel->images[AIC_IMAGE_VECTOR] = reader.image;
        elf_end(reader.elf);
        return true;
    }
    elf_end(reader.elf);
    aic_image_free(reader.image);
    return false;
}

/* One image is empty when the only kernels for its cores are templates that nothing uses. */
static bool has_code(const aicsim_kernel *kernel, aicsim_error *error) {
    for (aic_image_kind kind = 0; kind < AIC_IMAGE_COUNT; kind++)
        if (kernel->images[kind] && kernel->images[kind]->code_words > 0)
            return true;
    return aic_fail(error, "the file has no code; is a template kernel never instantiated?");
}

aicsim_kernel *aicsim_kernel_from_memory(const void *elf, size_t bytes, aicsim_error *error) {
    aicsim_kernel *kernel = calloc(1, sizeof *kernel);
    aic_section cube = {0};
    if (!kernel)
        aic_fail(error, "the host is out of memory");
    else if (add_image(kernel, (aic_section){elf, bytes}, &cube, error) &&
             (!cube.data || add_image(kernel, cube, NULL, error)) && has_code(kernel, error))
        return kernel;
    aicsim_kernel_close(kernel);
    return NULL;
}

aicsim_kernel *aicsim_kernel_open(const char *path, aicsim_error *error) {
    size_t bytes;
    char *contents = aic_read_file(path, MAX_FILE_BYTES, &bytes, error);
    if (!contents)
        return NULL;
    aicsim_kernel *kernel = aicsim_kernel_from_memory(contents, bytes, error);
    free(contents);
    if (!kernel)
        aic_fail_at(error, "%s", path);
    return kernel;
}

void aicsim_kernel_close(aicsim_kernel *kernel) {
    if (!kernel)
        return;
    for (size_t i = 0; i < kernel->entry_count; i++) {
        free(kernel->entries[i].name);
        free(kernel->entries[i].symbol);
        free(kernel->entries[i].task_types);
    }
    free(kernel->entries);
    if (kernel->images[AIC_IMAGE_CUBE] != kernel->images[AIC_IMAGE_VECTOR])
        aic_image_free(kernel->images[AIC_IMAGE_CUBE]);
    aic_image_free(kernel->images[AIC_IMAGE_VECTOR]);
    free(kernel);
}

unsigned aicsim_kernel_arch(const aicsim_kernel *kernel) {
    return kernel->arch;
}
