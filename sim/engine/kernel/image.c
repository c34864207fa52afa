#include "sim/engine/kernel/image.h"

#include "isa/encoding.h"
#include "sim/engine/kernel/source.h"
#include "sim/util/error.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t *bytes_at(const aic_image *image, uint64_t offset, uint64_t bytes) {
    bool fits = offset <= image->elf_bytes && bytes <= image->elf_bytes - offset;
    return fits ? (const uint8_t *)image->elf + offset : NULL;
}

const char *aic_section_name(const aic_image_reader *reader, size_t index) {
    size_t names;
    GElf_Shdr header;
    const char *name = NULL;
    if (elf_getshdrstrndx(reader->elf, &names) == 0 &&
        gelf_getshdr(elf_getscn(reader->elf, index), &header))
        name = elf_strptr(reader->elf, names, header.sh_name);
    return name ? name : "";
}

aic_section aic_section_named(const aic_image_reader *reader, const char *name) {
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->elf, section));) {
        GElf_Shdr header;
        if (strcmp(aic_section_name(reader, elf_ndxscn(section)), name) != 0 ||
            !gelf_getshdr(section, &header))
            continue;
        const uint8_t *data = bytes_at(reader->image, header.sh_offset, header.sh_size);
        if (data && header.sh_size)
            return (aic_section){data, header.sh_size};
    }
    return (aic_section){0};
}

static bool read_header(aic_image_reader *reader, aicsim_error *error) {
    GElf_Ehdr elf;
    if (!reader->elf || !gelf_getehdr(reader->elf, &elf))
        return aic_fail(error, "not an ELF file");
    if (elf.e_ident[EI_CLASS] != ELFCLASS64 || elf.e_ident[EI_DATA] != ELFDATA2LSB ||
        elf.e_machine != EM_RISCV || elf.e_type != ET_EXEC)
        return aic_fail(error, "not a kernel file from aicsim-cc; run a host program with aicsim "
                               "exec, and rebuild another compiler's kernel from its source");
    aic_section section = aic_section_named(reader, AIC_SECTION_HEADER);
    if (section.bytes < sizeof reader->header)
        return aic_fail(error, "no kernel header: the file is damaged or not from aicsim-cc");
    memcpy(&reader->header, section.data, sizeof reader->header);
    if (reader->header.format > AIC_KERNEL_FORMAT)
        return aic_fail(error, "kernel format %u is newer than this aicsim's %d; upgrade aicsim",
                        reader->header.format, AIC_KERNEL_FORMAT);
    uint32_t cores = reader->header.cores;
    return (cores != 0 && cores <= (AIC_FOR_CUBE_CORES | AIC_FOR_VECTOR_CORES)) ||
           aic_fail(error, "the kernel header is damaged");
}

static bool take_code(aic_image *image, const GElf_Phdr *segment, const uint8_t *contents) {
    if (segment->p_filesz > AIC_CODE_LIMIT - AIC_CODE_BASE || segment->p_offset % 4 != 0)
        return false;
    image->code = (const uint32_t *)contents;
    image->code_words = segment->p_filesz / 4;
    return true;
}

static bool take_data(aic_image *image, const GElf_Phdr *segment, const uint8_t *contents) {
    image->data = contents;
    image->data_bytes = segment->p_filesz;
    image->data_span = segment->p_memsz;
    return segment->p_filesz <= segment->p_memsz &&
           segment->p_memsz <= AIC_DATA_LIMIT - AIC_DATA_BASE;
}

static bool read_segments(aic_image_reader *reader, aicsim_error *error) {
    aic_image *image = reader->image;
    image->data = image->elf;
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(reader->elf, i, &segment); i++) {
        if (segment.p_type != PT_LOAD || segment.p_memsz == 0)
            continue;
        const uint8_t *contents =
            bytes_at(image, segment.p_filesz ? segment.p_offset : 0, segment.p_filesz);
        bool is_taken = false;
        if (contents && segment.p_vaddr == AIC_CODE_BASE)
            is_taken = take_code(image, &segment, contents);
        else if (contents && segment.p_vaddr == AIC_DATA_BASE)
            is_taken = take_data(image, &segment, contents);
        if (!is_taken)
            return aic_fail(error, "segment %d is damaged or outside a core's memory", i);
    }
    size_t constants = aic_section_named(reader, AIC_SECTION_CONSTANTS).bytes;
    image->constant_bytes = constants <= image->data_bytes ? constants : 0;
    return true;
}

bool aic_image_read(aic_image_reader *reader, const void *file, size_t bytes, aicsim_error *error) {
    /* The copy follows the image in one allocation. */
    aic_image *image = reader->image = calloc(1, sizeof *image + bytes);
    if (!image)
        return aic_fail(error, "the host is out of memory");
    image->elf = memcpy(image + 1, file, bytes);
    image->elf_bytes = bytes;
    elf_version(EV_CURRENT);
    reader->elf = elf_memory((char *)(image + 1), bytes);
    if (!read_header(reader, error) || !read_segments(reader, error))
        return false;
    image->has_open_routes = aic_section_named(reader, AIC_SECTION_OPEN_ROUTES).bytes > 0;
    image->program = aic_program_decode(image->code, image->code_words);
    image->source = aic_source_open(image->elf, bytes);
    return (image->program && image->source) || aic_fail(error, "the host is out of memory");
}

void aic_image_free(aic_image *image) {
    if (!image)
        return;
    aic_program_free(image->program);
    aic_source_close(image->source);
    free(image);
}
