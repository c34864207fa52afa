/* Kernels keep tables in constant arrays and copy them in, since a device holds those in GM. Here
 * each core has its own, so for the length of a launch an allocation mirrors them. */
#include "sim/engine/engine.h"

static uint64_t constant_bytes(const aicsim_kernel *kernel, aic_image_kind kind) {
    return kernel->images[kind] ? kernel->images[kind]->constant_bytes : 0;
}

/* The cube cores' come first. */
static uint64_t offset_of(const aicsim_kernel *kernel, const aic_image *image) {
    uint64_t first = aic_padded(constant_bytes(kernel, AIC_IMAGE_CUBE), AIC_BLOCK_BYTES);
    return image == kernel->images[AIC_IMAGE_VECTOR] ? first : 0;
}

void aic_mirror_constants(aicsim *machine, aic_launch *launch) {
    const aicsim_kernel *kernel = launch->config->kernel;
    uint64_t bytes = offset_of(kernel, kernel->images[AIC_IMAGE_VECTOR]) +
                     constant_bytes(kernel, AIC_IMAGE_VECTOR);
    uint32_t index = bytes ? aic_gm_allocate(&machine->gm, "the kernel's constants", bytes) : 0;
    if (!index)
        return;
    if (!aic_l2_track(&machine->l2, index, bytes, false)) {
        aic_gm_free(&machine->gm, index);
        return;
    }
    for (aic_image_kind kind = 0; kind < AIC_IMAGE_COUNT; kind++) {
        const aic_image *image = kernel->images[kind];
        if (image)
            memcpy(machine->gm.allocations[index].data + offset_of(kernel, image), image->data,
                   image->constant_bytes);
    }
    launch->constants = index;
    AIC_NOTIFY(machine, allocated, index, AICSIM_INITIALISED);
}

void aic_drop_constants(aicsim *machine, aic_launch *launch) {
    if (!launch->constants)
        return;
    aic_l2_forget(&machine->l2, launch->constants);
    aic_gm_free(&machine->gm, launch->constants);
}

uint64_t aic_copy_source(const aic_core *core, uint64_t address) {
    const aic_launch *launch = core->launch;
    uint64_t offset = address - AIC_DATA_BASE;
    if (offset >= core->image->constant_bytes || !launch->constants)
        return address;
    return aic_gm_base(launch->constants) + offset_of(launch->config->kernel, core->image) + offset;
}
