#include "sdk/compiler/guest_library.h"

#include "sdk/compiler/device.h"
#include "sdk/compiler/places.h"
#include "sdk/compiler/process.h"

#include <gelf.h>

typedef enum { PART_STRING, PART_SUPPORT, PART_MATH, PART_COUNT } part;

static part part_with(const char *symbol) {
    if (starts_with(symbol, "mem") || starts_with(symbol, "str") || starts_with(symbol, "bcmp"))
        return PART_STRING;
    return starts_with(symbol, "_") ? PART_SUPPORT : PART_MATH;
}

static void note_undefined_symbols(const char *object, bool is_needed[PART_COUNT]) {
    size_t bytes;
    char *contents = read_file(object, &bytes);
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(contents, bytes);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
            continue;
        GElf_Sym symbol;
        for (int i = 1; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name && symbol.st_shndx == SHN_UNDEF)
                is_needed[part_with(name)] = true;
        }
    }
    elf_end(elf);
}

/* Both images of a kernel file use the same object. */
static const char *object_of(const options *o, part p) {
    static const char *const names[] = {"string", "support", "math"};
    static const char *objects[PART_COUNT];
    if (!objects[p]) {
        objects[p] = scratch_file(".o");
        words command = device_compiler(o);
        ADD(&command, "-ffreestanding", "-fvisibility=hidden", "-I",
            format("%s/sdk/include", data_folder()),
            format("%s/sdk/compiler/guest/%s.c", data_folder(), names[p]), "-o", objects[p]);
        start(&command);
    }
    return objects[p];
}

void add_guest_library(words *command, const options *o, const words *objects) {
    bool is_needed[PART_COUNT] = {false};
    for (size_t i = 0; i < objects->count; i++)
        note_undefined_symbols(objects->items[i], is_needed);
    for (part p = 0; p < PART_COUNT; p++)
        if (is_needed[p])
            ADD(command, "--start-lib", object_of(o, p), "--end-lib");
    finish();
}
