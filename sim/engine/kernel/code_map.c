#include "sim/engine/kernel/code_map.h"

#include <dwarf.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>

/* Far beyond real code; it keeps a damaged file from exhausting the host's stack. */
#define MAX_NESTING 1024

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The compiler driver maps the folder that holds sdk/ and isa/ to <aicsim>. */
static bool is_library(const char *file) {
    return strstr(file, "<aicsim>/sdk/") || strstr(file, "<aicsim>/isa/") ||
           starts_with(file, "/usr/include/") || starts_with(file, "/usr/lib/") ||
           strstr(file, "/include/c++/") || strstr(file, "/lib/clang/");
}

static aic_frame place_in(const char *file, unsigned line) {
    return (aic_frame){.file = file, .line = line, .is_library = file && is_library(file)};
}

/* The first word at or after an address. Code that the linker dropped lies below all of them. */
static aic_code_word *word_from(const aic_code_map *map, uint64_t address) {
    uint64_t index = address < AIC_CODE_BASE ? 0 : (address - AIC_CODE_BASE + 3) / 4;
    return map->words + (index < map->word_count ? index : map->word_count);
}

static aic_code_scope *add_scope(aic_code_map *map) {
    aic_code_scope *scope = calloc(1, sizeof *scope);
    if (scope) {
        scope->next_allocated = map->scopes;
        map->scopes = scope;
    }
    return scope;
}

static void cover(aic_code_map *map, uint64_t start, uint64_t end, const aic_code_scope *scope) {
    for (aic_code_word *word = word_from(map, start); word < word_from(map, end); word++)
        word->scope = scope;
}

static size_t count_code_words(Elf *elf, size_t file_bytes) {
    uint64_t bytes = 0;
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        uint64_t end = segment.p_vaddr + segment.p_filesz - AIC_CODE_BASE;
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) && end > bytes &&
            end <= file_bytes)
            bytes = end;
    }
    return bytes / 4;
}

static void read_symbol(aic_code_map *map, const GElf_Sym *symbol, const char *name) {
    aic_code_word *first = word_from(map, symbol->st_value);
    if (GELF_ST_TYPE(symbol->st_info) != STT_FUNC || symbol->st_value < AIC_CODE_BASE ||
        first == map->words + map->word_count)
        return;
    first->symbol = name;
    aic_code_scope *scope = add_scope(map);
    if (!scope)
        return;
    scope->declaration.function = name;
    cover(map, symbol->st_value, symbol->st_value + symbol->st_size, scope);
}

static void read_symbols(aic_code_map *map) {
    for (Elf_Scn *section = NULL; (section = elf_nextscn(map->elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
            continue;
        Elf_Data *table = elf_getdata(section, NULL);
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(table, i, &symbol); i++)
            read_symbol(map, &symbol, elf_strptr(map->elf, header.sh_link, symbol.st_name));
    }
}

static void read_line(aic_code_map *map, Dwarf_Line *row, Dwarf_Line *next) {
    Dwarf_Addr start, end;
    bool ends_sequence;
    int line;
    if (dwarf_lineendsequence(row, &ends_sequence) || ends_sequence ||
        dwarf_lineaddr(row, &start) || dwarf_lineaddr(next, &end) || dwarf_lineno(row, &line))
        return;
    /* Rows come in the order of addresses, so the last one of dropped code is next to live code. */
    if (start < AIC_CODE_BASE)
        return;
    aic_frame place = place_in(dwarf_linesrc(row, NULL, NULL), line);
    for (aic_code_word *word = word_from(map, start); word < word_from(map, end); word++)
        word->place = place;
}

static void read_lines(aic_code_map *map, Dwarf_Die *unit) {
    Dwarf_Lines *lines;
    size_t count;
    if (dwarf_getsrclines(unit, &lines, &count) != 0)
        return;
    for (size_t i = 0; i + 1 < count; i++)
        read_line(map, dwarf_onesrcline(lines, i), dwarf_onesrcline(lines, i + 1));
}

Dwarf_Word aic_die_number(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &value) == 0 ? value : 0;
}

/* dwarf_decl_file will not do: older releases take DWARF 5's file 0 for no file. */
static const char *file_in(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Die unit;
    Dwarf_Files *files;
    if (!dwarf_attr_integrate(die, name, &attribute) ||
        !dwarf_cu_die(attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) ||
        dwarf_getsrcfiles(&unit, &files, NULL) != 0)
        return NULL;
    return dwarf_filesrc(files, aic_die_number(die, name), NULL, NULL);
}

aic_frame aic_die_declaration(Dwarf_Die *die) {
    aic_frame frame = place_in(file_in(die, DW_AT_decl_file), aic_die_number(die, DW_AT_decl_line));
    frame.function = dwarf_diename(die);
    return frame;
}

/* NULL for a function with no code of its own. */
static const aic_code_scope *read_scope(aic_code_map *map, Dwarf_Die *die,
                                        const aic_code_scope *caller) {
    Dwarf_Addr base, start, end;
    ptrdiff_t next = dwarf_ranges(die, 0, &base, &start, &end);
    aic_code_scope *scope = next > 0 ? add_scope(map) : NULL;
    if (!scope)
        return NULL;
    scope->declaration = aic_die_declaration(die);
    scope->caller = caller;
    if (caller)
        scope->call = place_in(file_in(die, DW_AT_call_file), aic_die_number(die, DW_AT_call_line));
    for (; next > 0; next = dwarf_ranges(die, next, &base, &start, &end))
        cover(map, start, end, scope);
    return scope;
}

/* Outer scopes come first, so each word is left with its innermost. */
static void read_scopes(aic_code_map *map, Dwarf_Die *parent, const aic_code_scope *enclosing,
                        unsigned depth) {
    Dwarf_Die die;
    if (depth == MAX_NESTING || dwarf_child(parent, &die) != 0)
        return;
    do {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_namespace || tag == DW_TAG_lexical_block) {
            read_scopes(map, &die, enclosing, depth + 1);
        } else if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
            const aic_code_scope *caller = tag == DW_TAG_inlined_subroutine ? enclosing : NULL;
            const aic_code_scope *scope = read_scope(map, &die, caller);
            if (scope)
                read_scopes(map, &die, scope, depth + 1);
        }
    } while (dwarf_siblingof(&die, &die) == 0);
}

static void read_debug_information(aic_code_map *map) {
    map->dwarf = dwarf_begin_elf(map->elf, DWARF_C_READ, NULL);
    Dwarf_CU *cursor = NULL;
    Dwarf_Die unit;
    while (dwarf_get_units(map->dwarf, cursor, &cursor, NULL, NULL, &unit, NULL) == 0) {
        read_lines(map, &unit);
        read_scopes(map, &unit, NULL, 0);
    }
}

void aic_code_map_read(aic_code_map *map, const void *elf, size_t bytes) {
    map->file = malloc(bytes);
    if (!map->file)
        return;
    elf_version(EV_CURRENT);
    map->elf = elf_memory(memcpy(map->file, elf, bytes), bytes);
    size_t count = count_code_words(map->elf, bytes);
    map->words = count ? calloc(count, sizeof *map->words) : NULL;
    if (!map->words)
        return;
    map->word_count = count;
    read_symbols(map);
    read_debug_information(map);
}

void aic_code_map_free(aic_code_map *map) {
    while (map->scopes) {
        aic_code_scope *scope = map->scopes;
        map->scopes = scope->next_allocated;
        free(scope);
    }
    dwarf_end(map->dwarf);
    elf_end(map->elf);
    free(map->file);
    free(map->words);
}
