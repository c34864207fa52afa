#include "sdk/compiler/objects.h"

#include <gelf.h>

static Elf *open_object(const char *object) {
    size_t bytes;
    char *contents = read_file(object, &bytes);
    elf_version(EV_CURRENT);
    return elf_memory(contents, bytes);
}

static Elf_Data *find_section(Elf *elf, const char *name) {
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &header) && !strcmp(elf_strptr(elf, names, header.sh_name), name))
            return elf_getdata(section, NULL);
    return NULL;
}

bool has_undefined_symbols(const char *object) {
    Elf *elf = open_object(object);
    Elf_Data *symbols = find_section(elf, ".symtab");
    bool found = false;
    GElf_Sym symbol;
    for (int i = 1; symbols && !found && gelf_getsym(symbols, i, &symbol); i++)
        found = symbol.st_shndx == SHN_UNDEF;
    elf_end(elf);
    return found;
}

const char *read_section(const char *object, const char *name, size_t *bytes) {
    Elf *elf = open_object(object);
    const Elf_Data *data = find_section(elf, name);
    *bytes = data ? data->d_size : 0;
    const char *contents = data ? memcpy(allocate(*bytes), data->d_buf, *bytes) : NULL;
    elf_end(elf);
    return contents;
}
