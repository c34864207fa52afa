/* Links an image as isa/arch.h and isa/kernel_file.h lay it out. */
#include "isa/arch.h"
#include "isa/encoding.h"
#include "isa/kernel_file.h"
#include "isa/simt.h"
#include "sdk/compiler/device.h"
#include "sdk/compiler/guest_library.h"
#include "sdk/compiler/process.h"

#include <inttypes.h>

static const char *kernel_sections(void) {
    const char *text = "";
    for (int cores = AICSIM_CORES_DEFAULT; cores <= AICSIM_CORES_MIX_1_1; cores++) {
        const char *name = format(AIC_SECTION_KERNELS "%d", cores);
        text = format("%s  %s : { KEEP(*(%s)) } >code :code\n", text, name, name);
    }
    return text;
}

/* The variables of builtins/simt.h. */
static const char *thread_symbols(void) {
#define SYMBOL(name, member)                            \
    format("PROVIDE_HIDDEN(" name " = %" PRIu64 ");\n", \
           AIC_THREAD_IDS + offsetof(aic_thread_ids, member))
    return format("%s%s%s%s%s", SYMBOL("aic_thread_index", thread),
                  SYMBOL("aic_block_size", block_size), SYMBOL("aic_block_index", block),
                  SYMBOL("aic_grid_size", grid_size), SYMBOL("aic_lane", lane));
#undef SYMBOL
}

static const char *write_script(const options *o, unsigned cores) {
    const char *script = format(
        "MEMORY {\n"
        "  code : ORIGIN = %" PRIu64 ", LENGTH = %" PRIu64 "\n"
        "  data : ORIGIN = %" PRIu64 ", LENGTH = %" PRIu64 "\n"
        "}\n"
        "PHDRS { code PT_LOAD FLAGS(1); data PT_LOAD FLAGS(6); }\n"
        "SECTIONS {\n"
        "  " AIC_SECTION_CUBE_IMAGE " 0 (INFO) : ALIGN(8) { KEEP(*.elf(.data)) }\n"
        "  " AIC_SECTION_HEADER " 0 (INFO) : ALIGN(4) { LONG(%d) LONG(%u) LONG(%u) }\n"
        "  .text : { *(.text .text.*) } >code :code\n"
        "%s"
        "  " AIC_SECTION_UNUSED " : { *(" AIC_SECTION_UNUSED ") } >code :code\n"
        "  " AIC_SECTION_CONSTANTS " : { *(.rodata .rodata.* .srodata .srodata.*) } >data :data\n"
        "  .data : { *(.data .data.* .sdata .sdata.*) } >data :data\n"
        "  .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) } >data :data\n"
        "  /DISCARD/ : { *(.eh_frame .gcc_except_table* .comment) }\n"
        "}\n%s",
        AIC_CODE_BASE, AIC_CODE_LIMIT - AIC_CODE_BASE, AIC_DATA_BASE,
        AIC_DATA_LIMIT - AIC_DATA_BASE, AIC_KERNEL_FORMAT, o->arch->number, cores,
        kernel_sections(), thread_symbols());
    const char *path = scratch_file(".ld");
    write_file(path, script, strlen(script));
    return path;
}

/* `cores` is as in aic_file_header. The result carries `cube_image` unless that is NULL. */
static const char *link_image(const options *o, const aic_words *objects, unsigned cores,
                              const char *cube_image) {
    const char *image = scratch_file(".elf");
    aic_words command = {0};
    ADD(&command, KERNEL_LLD, "--threads=1", "--nmagic", "--gc-sections", "--export-dynamic",
        "--entry=0", "--discard-locals", "-T", write_script(o, cores), "-o", image);
    ADD_ALL(&command, *objects);
    add_guest_library(&command, o, objects);
    /* The linker makes symbols of the image's path, so that must be the same in every build. */
    if (cube_image)
        ADD(&command, "--format=binary", strrchr(cube_image, '/') + 1);
    finish(start_in(scratch_folder(), command));
    return image;
}

const char *link_kernel_file(const options *o, const aic_words objects[DEVICE_PASS_COUNT]) {
    const aic_words *cube = &objects[PASS_CUBE], *vector = &objects[PASS_VECTOR];
    if (!o->arch->has_separate_cores)
        return link_image(o, vector, AIC_FOR_CUBE_CORES | AIC_FOR_VECTOR_CORES, NULL);
    const char *cube_image = cube->count ? link_image(o, cube, AIC_FOR_CUBE_CORES, NULL) : NULL;
    return vector->count ? link_image(o, vector, AIC_FOR_VECTOR_CORES, cube_image) : cube_image;
}
