/* A kernel file's entry points: reading them, and finding one by name. */
#include "sim/engine/kernel/image.h"
#include "sim/engine/kernel/source.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ENTRIES 4096
#define MAX_TASK_TYPES 4096

static bool holds_kernels(const char *section) {
    return strncmp(section, AIC_SECTION_KERNELS, strlen(AIC_SECTION_KERNELS)) == 0;
}

static bool is_entry(const aic_image_reader *reader, const GElf_Sym *symbol) {
    uint64_t offset = symbol->st_value - AIC_CODE_BASE;
    if (GELF_ST_TYPE(symbol->st_info) != STT_FUNC || offset % 4 != 0 ||
        offset / 4 >= reader->image->code_words)
        return false;
    const char *section = aic_section_name(reader, symbol->st_shndx);
    return holds_kernels(section) ||
           (GELF_ST_BIND(symbol->st_info) != STB_LOCAL && strcmp(section, AIC_SECTION_UNUSED) != 0);
}

static aic_entry *entry_with_symbol(const aicsim_kernel *kernel, const char *symbol) {
    for (size_t i = 0; i < kernel->entry_count; i++)
        if (strcmp(kernel->entries[i].symbol, symbol) == 0)
            return &kernel->entries[i];
    return NULL;
}

static aic_entry *new_entry(aicsim_kernel *kernel, const char *symbol, const char *name) {
    aic_entry *entries = reallocarray(kernel->entries, kernel->entry_count + 1, sizeof *entries);
    if (!entries)
        return NULL;
    kernel->entries = entries;
    aic_entry *entry = &entries[kernel->entry_count++];
    *entry = (aic_entry){.name = strdup(name), .symbol = strdup(symbol)};
    return entry->name && entry->symbol ? entry : NULL;
}

static void read_declared_cores(aic_entry *entry, const char *section) {
    size_t length = strlen(AIC_SECTION_KERNELS);
    if (!holds_kernels(section))
        return;
    entry->is_kernel = true;
    if (section[length] > '0' && section[length] <= '0' + AICSIM_CORES_MIX_1_1)
        entry->cores = (aicsim_cores)(section[length] - '0');
}

static bool add_task_type(aic_entry *entry, aic_task_type type) {
    aic_task_type *types =
        reallocarray(entry->task_types, entry->task_type_count + 1, sizeof *types);
    if (!types)
        return false;
    entry->task_types = types;
    types[entry->task_type_count++] = type;
    return true;
}

static bool read_task_types(aic_entry *entry, const GElf_Sym *symbol, aic_section section) {
    for (size_t i = 0; i < section.bytes / sizeof(aic_task_type); i++) {
        aic_task_type type;
        memcpy(&type, section.data + i * sizeof type, sizeof type);
        if (type.pc - symbol->st_value >= symbol->st_size || type.cores > AICSIM_CORES_MIX_1_1)
            continue;
        if (type.scope == AIC_FOR_ANY_KEY)
            entry->cores = (aicsim_cores)type.cores;
        else if (!add_task_type(entry, type))
            return false;
    }
    return true;
}

static bool add_entry(aicsim_kernel *kernel, const aic_image_reader *reader, const GElf_Sym *symbol,
                      const char *name, aic_section task_types) {
    uint32_t pc = symbol->st_value;
    aic_entry *entry = entry_with_symbol(kernel, name);
    if (!entry &&
        !(entry = new_entry(kernel, name, aic_source_name(reader->image->source, name, pc))))
        return false;
    if (reader->header.cores & AIC_FOR_CUBE_CORES)
        entry->pc[AIC_IMAGE_CUBE] = pc;
    if (reader->header.cores & AIC_FOR_VECTOR_CORES)
        entry->pc[AIC_IMAGE_VECTOR] = pc;
    if (!entry->is_kernel)
        read_declared_cores(entry, aic_section_name(reader, symbol->st_shndx));
    return read_task_types(entry, symbol, task_types);
}

static Elf_Scn *find_symbol_table(Elf *elf, GElf_Shdr *header) {
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, header) && header->sh_type == SHT_SYMTAB)
            return section;
    return NULL;
}

bool aic_add_entries(aicsim_kernel *kernel, const aic_image_reader *reader, aicsim_error *error) {
    aic_section task_types = aic_section_named(reader, AIC_SECTION_TASK_TYPES);
    if (task_types.bytes / sizeof(aic_task_type) > MAX_TASK_TYPES)
        return aic_fail(error, "the file has more than %d task types", MAX_TASK_TYPES);
    GElf_Shdr table;
    Elf_Data *symbols = elf_getdata(find_symbol_table(reader->elf, &table), NULL);
    if (!symbols)
        return aic_fail(error, "the file has no symbols, so its kernels cannot be found");
    GElf_Sym symbol;
    for (int i = 0, found = 0; gelf_getsym(symbols, i, &symbol); i++) {
        const char *name = elf_strptr(reader->elf, table.sh_link, symbol.st_name);
        if (!name || !is_entry(reader, &symbol))
            continue;
        if (++found > MAX_ENTRIES)
            return aic_fail(error, "the file has more than %d entry points", MAX_ENTRIES);
        if (!add_entry(kernel, reader, &symbol, name, task_types))
            return aic_fail(error, "the host is out of memory");
    }
    return true;
}

/* "add" also stands for "add<float>". With no name, a file without kernels offers its functions. */
static bool answers_to(const aic_entry *entry, const char *name, bool has_kernels) {
    if (!name)
        return entry->is_kernel || !has_kernels;
    size_t length = strlen(name);
    return strncmp(entry->name, name, length) == 0 &&
           (entry->name[length] == '\0' || entry->name[length] == '<');
}

static void report_unknown(const aicsim_kernel *kernel, const char *name, aicsim_error *error) {
    const char *names[2 * MAX_ENTRIES];
    for (size_t i = 0; i < kernel->entry_count; i++)
        names[i] = kernel->entries[i].name;
    if (!name || kernel->entry_count == 0)
        aic_fail(error, "the file has no kernel; is a template kernel never instantiated?");
    else if (aic_find_name(name, names, kernel->entry_count, "entry", error) >= 0)
        aic_fail(error, "unknown entry '%s'; letter case matters", name);
}

const aic_entry *aic_kernel_entry(const aicsim_kernel *kernel, const char *name,
                                  aicsim_error *error) {
    const aic_entry *found = name ? entry_with_symbol(kernel, name) : NULL;
    if (found)
        return found;
    bool has_kernels = false;
    for (size_t i = 0; i < kernel->entry_count; i++)
        has_kernels |= kernel->entries[i].is_kernel;
    for (size_t i = 0; i < kernel->entry_count; i++) {
        const aic_entry *entry = &kernel->entries[i];
        if (!answers_to(entry, name, has_kernels))
            continue;
        if (found) {
            bool is_overload = strcmp(found->name, entry->name) == 0;
            aic_fail(error, "the file has several kernels; name the entry, such as '%s' or '%s'",
                     is_overload ? found->symbol : found->name,
                     is_overload ? entry->symbol : entry->name);
            return NULL;
        }
        found = entry;
    }
    if (!found)
        report_unknown(kernel, name, error);
    return found;
}

const char *aicsim_kernel_entry(const aicsim_kernel *kernel, size_t index) {
    for (size_t i = 0; i < kernel->entry_count; i++)
        if (kernel->entries[i].is_kernel && index-- == 0)
            return kernel->entries[i].name;
    return NULL;
}
