#include "sim/observe/gdb/file.h"

#include "isa/arch.h"
#include "sim/engine/kernel/code_map.h"
#include "sim/observe/gdb/line_program.h"

#include <dwarf.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NESTING 1024
#define NO_LIST UINT64_MAX

/* How a line table of DWARF 5 starts. */
typedef struct __attribute__((packed)) {
    uint32_t bytes; /* after this member */
    uint16_t version;
    uint8_t address_bytes, segment_bytes;
    uint32_t header_bytes; /* likewise */
} table_start;

typedef struct {
    const aic_image *image;
    char *file; /* a copy, which is changed in place */
    Elf *elf;
    Elf64_Shdr lines, range_lists;
    aic_word_line *words;
    uint64_t range_base; /* of the unit being read */
} rewriting;

/* NULL unless the bytes are in the file, which is not trusted. */
static char *bytes_at(const rewriting *work, uint64_t offset, uint64_t bytes) {
    size_t size = work->image->elf_bytes;
    return offset <= size && bytes <= size - offset ? work->file + offset : NULL;
}

static void overwrite(const rewriting *work, uint64_t offset, const void *with, size_t bytes) {
    char *target = bytes_at(work, offset, bytes);
    if (target)
        memcpy(target, with, bytes);
}

/* Of an attribute in a form of four bytes. */
static void set_attribute(const rewriting *work, const Dwarf_Attribute *attribute, uint32_t value) {
    overwrite(work, (uintptr_t)attribute->valp - (uintptr_t)work->file, &value, sizeof value);
}

/* Returns the section's index, or 0. */
static size_t find_section(Elf *elf, const char *name, Elf64_Shdr *header) {
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *own =
            gelf_getshdr(section, header) ? elf_strptr(elf, names, header->sh_name) : NULL;
        if (own && strcmp(own, name) == 0)
            return elf_ndxscn(section);
    }
    *header = (Elf64_Shdr){0};
    return 0;
}

static aic_word_line *word_from(const rewriting *work, uint64_t address) {
    uint64_t index = address < AIC_CODE_BASE ? 0 : (address - AIC_CODE_BASE) / sizeof(uint32_t);
    return work->words + (index < work->image->code_words ? index : work->image->code_words);
}

static void read_row(const rewriting *work, Dwarf_Line *row, Dwarf_Line *next) {
    Dwarf_Addr start, end;
    Dwarf_Files *files;
    size_t file;
    bool ends_sequence, ends_prologue;
    int line;
    if (dwarf_lineendsequence(row, &ends_sequence) || ends_sequence ||
        dwarf_lineaddr(row, &start) || dwarf_lineaddr(next, &end) || dwarf_lineno(row, &line) ||
        dwarf_line_file(row, &files, &file) || dwarf_lineprologueend(row, &ends_prologue))
        return;
    for (aic_word_line *word = word_from(work, start); word < word_from(work, end); word++) {
        *word = (aic_word_line){true, ends_prologue, .own = {file, line}};
        ends_prologue = false;
    }
}

static void set_call(const rewriting *work, Dwarf_Die *die, aic_table_line call) {
    Dwarf_Addr base, start, end;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;)
        for (aic_word_line *word = word_from(work, start); word < word_from(work, end); word++)
            word->call = call;
}

static uint64_t range_list_of(Dwarf_Die *die) {
    Dwarf_Attribute attribute;
    Dwarf_Word index;
    bool has_list = dwarf_attr(die, DW_AT_ranges, &attribute) &&
                    attribute.form == DW_FORM_rnglistx && dwarf_formudata(&attribute, &index) == 0;
    return has_list ? index : NO_LIST;
}

/* gdb passes over a scope that has no code. A list that the parent shares must stay. */
static void hide(const rewriting *work, Dwarf_Die *die, Dwarf_Die *parent) {
    Dwarf_Attribute length;
    if (dwarf_attr(die, DW_AT_high_pc, &length) && length.form == DW_FORM_data4)
        set_attribute(work, &length, 0);
    uint64_t list = range_list_of(die), base = work->range_lists.sh_offset + work->range_base;
    uint32_t offset;
    const char *entry = bytes_at(work, base + list * sizeof offset, sizeof offset);
    if (list == NO_LIST || list == range_list_of(parent) || !entry)
        return;
    memcpy(&offset, entry, sizeof offset);
    overwrite(work, base + offset, &(uint8_t){DW_RLE_end_of_list}, 1);
}

static bool fold_children(const rewriting *work, Dwarf_Die *parent, aic_table_line call,
                          unsigned depth);

/* `call` is the line that the enclosing scope is folded into, if it is. Returns whether the scope
 * holds any of the user's code, as one that calls a lambda does. */
static bool fold_scope(const rewriting *work, Dwarf_Die *die, Dwarf_Die *parent,
                       aic_table_line call, unsigned depth) {
    bool is_ours =
        dwarf_tag(die) == DW_TAG_inlined_subroutine && aic_die_declaration(die).is_library;
    if (!is_ours)
        call = (aic_table_line){0};
    else if (call.number == 0)
        call = (aic_table_line){aic_die_number(die, DW_AT_call_file),
                                aic_die_number(die, DW_AT_call_line)};
    set_call(work, die, call);
    if (fold_children(work, die, call, depth + 1) || !is_ours)
        return true;
    hide(work, die, parent);
    return false;
}

static bool fold_children(const rewriting *work, Dwarf_Die *parent, aic_table_line call,
                          unsigned depth) {
    Dwarf_Die die;
    bool has_user_code = false;
    if (depth == MAX_NESTING || dwarf_child(parent, &die) != 0)
        return false;
    do {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_namespace || tag == DW_TAG_lexical_block)
            has_user_code |= fold_children(work, &die, call, depth + 1);
        else if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)
            has_user_code |= fold_scope(work, &die, parent, call, depth);
    } while (dwarf_siblingof(&die, &die) == 0);
    return has_user_code;
}

static void read_unit(rewriting *work, Dwarf_Die *unit) {
    Dwarf_Lines *rows;
    size_t count;
    memset(work->words, 0, work->image->code_words * sizeof *work->words);
    if (dwarf_getsrclines(unit, &rows, &count) == 0)
        for (size_t i = 0; i + 1 < count; i++)
            read_row(work, dwarf_onesrcline(rows, i), dwarf_onesrcline(rows, i + 1));
    work->range_base = aic_die_number(unit, DW_AT_rnglists_base);
    fold_children(work, unit, (aic_table_line){0}, 0);
}

/* The new table keeps the old one's header, which lists the files. One that cannot be read is left
 * where it is. */
static bool add_table(rewriting *work, Dwarf_Die *unit, FILE *tables) {
    uint64_t offset = work->lines.sh_offset + aic_die_number(unit, DW_AT_stmt_list);
    const table_start *old = (const table_start *)bytes_at(work, offset, sizeof *old);
    Dwarf_Attribute pointer;
    if (!old || old->version != 5 || !bytes_at(work, offset + sizeof *old, old->header_bytes) ||
        !dwarf_attr(unit, DW_AT_stmt_list, &pointer) || pointer.form != DW_FORM_sec_offset)
        return true;
    read_unit(work, unit);
    char *program = NULL;
    size_t bytes;
    FILE *out = open_memstream(&program, &bytes);
    bool ok = out && aic_write_line_program(out, work->image, work->words);
    if (out && fclose(out) == 0 && ok) {
        table_start start = *old;
        start.bytes = sizeof start - sizeof start.bytes + start.header_bytes + bytes;
        set_attribute(work, &pointer, ftell(tables));
        fwrite(&start, sizeof start, 1, tables);
        fwrite(old + 1, 1, start.header_bytes, tables);
        fwrite(program, 1, bytes, tables);
    }
    free(program);
    return ok;
}

static bool write_tables(rewriting *work, FILE *tables) {
    Dwarf *dwarf = dwarf_begin_elf(work->elf, DWARF_C_READ, NULL);
    Dwarf_CU *cursor = NULL;
    Dwarf_Die unit;
    bool ok = true;
    fwrite(work->file + work->lines.sh_offset, 1, work->lines.sh_size, tables);
    while (ok && dwarf_get_units(dwarf, cursor, &cursor, NULL, NULL, &unit, NULL) == 0)
        ok = add_table(work, &unit, tables);
    dwarf_end(dwarf);
    return ok;
}

/* The section of line tables grows, so it moves to the end of the file. */
static bool write_file(rewriting *work, FILE *out) {
    size_t file_bytes = work->image->elf_bytes, table_bytes = 0;
    size_t index = find_section(work->elf, ".debug_line", &work->lines);
    find_section(work->elf, ".debug_rnglists", &work->range_lists);
    if (!index || !bytes_at(work, work->lines.sh_offset, work->lines.sh_size))
        return fwrite(work->file, file_bytes, 1, out) == 1;
    char *text = NULL;
    FILE *tables = open_memstream(&text, &table_bytes);
    bool ok = tables && write_tables(work, tables);
    ok = tables && fclose(tables) == 0 && ok;
    if (ok) {
        Elf64_Shdr moved = work->lines;
        moved.sh_offset = file_bytes;
        moved.sh_size = table_bytes;
        overwrite(work, elf64_getehdr(work->elf)->e_shoff + index * sizeof moved, &moved,
                  sizeof moved);
        fwrite(work->file, 1, file_bytes, out);
        fwrite(text, 1, table_bytes, out);
    }
    free(text);
    return ok;
}

char *aic_file_for_gdb(const aic_image *image, size_t *bytes) {
    char *result = NULL;
    FILE *out = open_memstream(&result, bytes);
    rewriting work = {.image = image,
                      .file = malloc(image->elf_bytes),
                      .words = calloc(image->code_words, sizeof *work.words)};
    if (work.file)
        work.elf = elf_memory(memcpy(work.file, image->elf, image->elf_bytes), image->elf_bytes);
    bool ok = out && work.elf && work.words && write_file(&work, out);
    ok = out && fclose(out) == 0 && ok;
    elf_end(work.elf);
    free(work.file);
    free(work.words);
    if (!ok)
        free(result);
    return ok ? result : NULL;
}
