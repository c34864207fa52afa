/* Memory and registers, as the thread that gdb has selected sees them. */
#include "sim/observe/gdb/session.h"
#include "sim/observe/inspect/dump.h"

#include <stdlib.h>
#include <string.h>

void aic_print_hex(FILE *out, const void *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        fprintf(out, "%02x", ((const uint8_t *)data)[i]);
}

/* With all that the thread has issued complete. A vector function's instructions are so already. */
static const aic_memory *settled_memory(aic_gdb *gdb) {
    const aic_core *core = gdb->selected->core;
    aic_drain_all(gdb->machine->effects);
    if (core->runs_threads || (gdb->function_core && gdb->function_core->group == core->group))
        return &core->memory;
    if (!gdb->preview || !aic_preview_memory(gdb->preview, core)) {
        aic_preview_free(gdb->preview);
        gdb->preview = aic_preview_create(core->group);
    }
    return gdb->preview ? aic_preview_memory(gdb->preview, core) : &core->memory;
}

/* A vector function borrows the addresses of the scalar unit's stack. */
static const uint8_t *private_byte(const aic_gdb *gdb, uint64_t address) {
    const aic_gdb_thread *thread = gdb->selected;
    uint64_t stack = thread->hart->x[AIC_RV_SP];
    bool is_put_aside = gdb->function_core == thread->core && thread->hart == &thread->core->hart;
    if (is_put_aside && stack >= AIC_PRIVATE_BASE && address >= stack &&
        address < AIC_ARGUMENTS_BASE)
        return gdb->function->scalar_stack + (address - stack);
    return thread->hart->memory + (address - AIC_PRIVATE_BASE);
}

/* What the core has stored in its data cache counts. */
static const uint8_t *global_byte(aic_gdb *gdb, uint64_t address) {
    aic_allocation *real = aic_gm_find(&gdb->machine->gm, address, address + 1);
    if (!real)
        return NULL;
    aic_gm_materialise(real);
    const aic_dcache_line *line = aic_dcache_way(&gdb->selected->core->dcache, address);
    unsigned offset = address % AIC_DCACHE_LINE;
    if (line->address == aic_line_address(address) && line->dirty >> offset & 1)
        return &line->data[offset];
    return aic_global(settled_memory(gdb), address);
}

static const uint8_t *byte_at(aic_gdb *gdb, uint64_t address) {
    uint64_t buffer = address >> AIC_WINDOW_BITS;
    if (AIC_IS_GM(address))
        return global_byte(gdb, address);
    if (address - AIC_PRIVATE_BASE < gdb->selected->hart->memory_bytes)
        return private_byte(gdb, address);
    if (address - AIC_CODE_BASE < gdb->image->code_words * sizeof(uint32_t))
        return (const uint8_t *)gdb->image->code + (address - AIC_CODE_BASE);
    if (buffer >= AIC_BUFFER_COUNT ||
        AIC_OFFSET(address) >= gdb->machine->chip.buffer_bytes[buffer])
        return NULL;
    const uint8_t *data = aic_visible_buffer(settled_memory(gdb), buffer);
    return data ? data + AIC_OFFSET(address) : NULL;
}

void aic_gdb_read_memory(aic_gdb *gdb, const char *request, FILE *out) {
    char *rest;
    uint64_t address = strtoull(request, &rest, 16), done = 0;
    uint64_t bytes =
        *rest ? aic_earlier(strtoull(rest + 1, NULL, 16), AIC_GDB_PACKET_BYTES / 2) : 0;
    for (const uint8_t *byte; done < bytes && (byte = byte_at(gdb, address + done)); done++)
        aic_print_hex(out, byte, 1);
    if (done == 0)
        fputs("E01", out);
}

static void print_register(aic_gdb *gdb, unsigned number, FILE *out) {
    const aic_gdb_thread *thread = gdb->selected;
    aic_core_view view = {thread->core, thread->hart,
                          number >= AIC_REGISTER_SPR0 ? settled_memory(gdb) : NULL};
    uint8_t bytes[AIC_VREG_BYTES];
    bool is_known = aic_read_register(&view, number, bytes);
    if (number == AIC_REGISTER_PC && thread->shown_pc)
        memcpy(bytes, &thread->shown_pc, sizeof thread->shown_pc);
    if (is_known)
        aic_print_hex(out, bytes, aic_register_bytes(number));
    for (unsigned i = 0; !is_known && i < aic_register_bytes(number); i++)
        fputs("xx", out);
}

void aic_gdb_read_register(aic_gdb *gdb, const char *request, FILE *out) {
    unsigned long number = strtoul(request, NULL, 16);
    if (number < AIC_REGISTER_COUNT)
        print_register(gdb, number, out);
    else
        fputs("E01", out);
}

/* gdb asks for the others one by one, when it wants them. */
void aic_gdb_read_registers(aic_gdb *gdb, const char *request, FILE *out) {
    (void)request;
    for (unsigned number = 0; number <= AIC_REGISTER_PC; number++)
        print_register(gdb, number, out);
}

void aic_gdb_monitor(aic_gdb *gdb, const char *command, FILE *out) {
    const aic_gdb_thread *thread = gdb->selected;
    aic_dump dump;
    aicsim_error error;
    if (strncmp(command, "dump ", strlen("dump ")) != 0)
        fputs("The one command is: monitor dump NAME[+OFFSET][:TYPE[:COUNT]]\n", out);
    else if (!aic_parse_dump(command + strlen("dump "), &gdb->machine->chip, &dump, &error))
        fprintf(out, "%s\n", error.message);
    else if (dump.core != AIC_ANY_CORE)
        fputs("Choose the core with gdb's thread command.\n", out);
    else
        aic_print_dump(out, &dump,
                       &(aic_core_view){thread->core, thread->hart, settled_memory(gdb)});
}
