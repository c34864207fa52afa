/* A core lives in one mapping, so that the parts which a kernel never touches cost nothing. On a
 * busy machine, its state and its buffers move to the arena. */
#include "models/pages.h"
#include "sim/engine/engine.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PART_ALIGNMENT 256

static aic_core_kind kind_of(const aic_chip *chip, uint32_t id) {
    if (chip->coupled)
        return AIC_CORE_COUPLED;
    return id < chip->cube_cores ? AIC_CORE_CUBE : AIC_CORE_VECTOR;
}

static uint32_t pipes_of(aic_core_kind kind) {
    uint32_t pipes = 0;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        if ((kind & AIC_CORE_CUBE && aic_pipe_is(pipe, AIC_ON_CUBE)) ||
            (kind & AIC_CORE_VECTOR && aic_pipe_is(pipe, AIC_ON_VECTOR)))
            pipes |= 1U << pipe;
    return pipes;
}

static bool has_buffer(aic_core_kind kind, aic_space buffer) {
    return buffer == AIC_SSB || kind & (buffer == AIC_UB ? AIC_CORE_VECTOR : AIC_CORE_CUBE);
}

/* The next part of the mapping at `base`, which is NULL while its size is being found. */
static void *carve(uint8_t *base, size_t *used, size_t bytes) {
    void *part = base ? base + *used : NULL;
    *used += aic_padded(bytes, PART_ALIGNMENT);
    return part;
}

static size_t lay_out(aic_core *core, const aic_chip *chip, uint8_t *base) {
    size_t used = 0;
    carve(base, &used, sizeof *core);
    uint64_t slots = 1;
    while (slots < chip->queue_depth + chip->in_flight)
        slots *= 2;
    for (aic_pipe pipe = AIC_PIPE_S + 1; pipe < AIC_PIPE_COUNT; pipe++) {
        if (pipes_of(core->kind) >> pipe & 1)
            core->lanes[pipe].slots = carve(base, &used, slots * sizeof(aic_slot));
        core->lanes[pipe].slot_mask = slots - 1;
    }
    core->unit_count =
        core->kind & AIC_CORE_CUBE ? chip->buffer_bytes[AIC_L0C] / AIC_UNIT_BYTES + 1 : 0;
    core->units = carve(base, &used, core->unit_count * sizeof *core->units);
    core->dcache.line_count = chip->dcache_bytes / AIC_DCACHE_LINE;
    core->dcache.lines = carve(base, &used, core->dcache.line_count * sizeof(aic_dcache_line));
    return used;
}

static size_t lay_out_buffers(aic_core *core, const aic_chip *chip, uint8_t *base) {
    size_t used = 0;
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++)
        if (has_buffer(core->kind, buffer) && chip->buffer_bytes[buffer])
            core->memory.buffers[buffer] =
                carve(base, &used, chip->buffer_bytes[buffer] + AIC_SLACK_BYTES);
    return used;
}

static void *take_from_arena(aicsim *machine, size_t bytes) {
    return aic_is_busy(machine) ? aic_arena_take(&machine->arena, bytes) : NULL;
}

/* `pages` is their place in the mapping. */
static bool add_buffers(aic_core *core, aicsim *machine, uint8_t *pages, size_t bytes) {
    uint8_t *dense = machine->options.timing_only ? NULL : take_from_arena(machine, bytes);
    lay_out_buffers(core, &machine->chip, dense ? dense : pages);
    if (!dense)
        return aic_pages_blank(pages, aic_padded(bytes, AIC_PAGE_ALIGNMENT), &machine->blank_file);
    memset(dense, AIC_BLANK_BYTE, bytes);
    return true;
}

/* The buffers and the private memory come last, on pages of their own, since they start blank. */
static aic_core *map_core(aicsim *machine, aic_core_kind kind) {
    size_t state = lay_out(&(aic_core){.kind = kind}, &machine->chip, NULL);
    size_t buffers = lay_out_buffers(&(aic_core){.kind = kind}, &machine->chip, NULL);
    size_t buffers_at = aic_padded(state, AIC_PAGE_ALIGNMENT);
    size_t private_at = buffers_at + aic_padded(buffers, AIC_PAGE_ALIGNMENT);
    size_t bytes = private_at + (AIC_DATA_LIMIT - AIC_PRIVATE_BASE);
    uint8_t *mapping = aic_pages_map(bytes);
    if (!mapping)
        return NULL;
    aic_core *core = take_from_arena(machine, state);
    core = core ? core : (aic_core *)mapping;
    /* A page that is read before it is written faults twice, and interrupts other host threads. */
    *core = (aic_core){.kind = kind, .mapping = mapping, .mapped_bytes = bytes};
    lay_out(core, &machine->chip, (uint8_t *)core);
    core->hart.memory = mapping + private_at;
    uint8_t *stack_top = core->hart.memory + (AIC_ARGUMENTS_BASE - AIC_PRIVATE_BASE);
    if (add_buffers(core, machine, mapping + buffers_at, buffers) &&
        aic_pages_blank(stack_top - AIC_BLANK_STACK_BYTES, AIC_BLANK_STACK_BYTES,
                        &machine->blank_file))
        return core;
    aic_pages_unmap(mapping, bytes);
    return NULL;
}

static void publish_sizes(uint64_t *sprs, const aic_chip *chip) {
#define SIZE(buffer) sprs[AIC_SPR_##buffer##_BYTES] = chip->buffer_bytes[AIC_##buffer]
    SIZE(UB), SIZE(L1), SIZE(L0A), SIZE(L0B), SIZE(L0C);
    SIZE(BT), SIZE(FB), SIZE(MXA), SIZE(MXB), SIZE(IDX);
#undef SIZE
    sprs[AIC_SPR_UB_USABLE] = chip->buffer_bytes[AIC_UB] - chip->reserved_ub;
    sprs[AIC_SPR_UB_MESSAGES] = chip->reserved_ub_messages;
    sprs[AIC_SPR_L1_MESSAGES] = chip->reserved_l1_messages;
    sprs[AIC_SPR_UB_LIBRARY] = chip->reserved_ub_library;
}

static void reset_registers(aic_core *core, const aic_chip *chip, uint32_t number) {
#define SPR(name, bank, slot, reset, description) core->sprs[AIC_SPR_##name] = reset;
#include "isa/spr.def"
#undef SPR
    core->sprs[AIC_SPR_CTRL] |= chip->keep_inf_nan ? AIC_CTRL_KEEP_INF_NAN : 0;
    core->sprs[AIC_SPR_CORE_ID] = number;
    core->sprs[AIC_SPR_CORE_KIND] = core->kind;
    core->sprs[AIC_SPR_ARCH] = chip->arch;
    publish_sizes(core->sprs, chip);
}

static uint32_t legal_types(const aic_core *core, const aic_row *row) {
    const aic_chip *chip = &core->machine->chip;
    if (!row->name || row->kind == AIC_ROW_REGISTER || !aic_chip_has(chip, row->feature) ||
        (row->pipe != AIC_PIPE_OPERAND && !aic_core_has(core, row->pipe)))
        return 0;
    uint32_t types = row->types;
    if (aic_chip_has(chip, AIC_FEATURE_extended_types))
        types |= row->extended_types;
    if (row->pipe == AIC_PIPE_V)
        return types & chip->vector_types;
    return row->pipe == AIC_PIPE_M ? types & chip->cube_types : types;
}

/* The first core of each kind lists them. */
static const uint32_t *list_legal_types(const aic_core *core) {
    uint32_t *types = core->machine->legal_types[core->kind == AIC_CORE_VECTOR];
    if (!types[AIC_OP_set_spr])
        for (int operation = 0; operation < AIC_OPERATION_LIMIT; operation++)
            types[operation] = legal_types(core, &aic_table[operation]);
    return types;
}

aic_core *aic_core_create(aicsim *machine, uint32_t id) {
    static const char *const kind_names[] = {NULL, "cube core", "vector core", "core"};
    const aic_chip *chip = &machine->chip;
    aic_core_kind kind = kind_of(chip, id);
    aic_core *core = map_core(machine, kind);
    if (!core)
        return NULL;
    memset(core->units, 0, core->unit_count * sizeof *core->units);
    core->machine = machine;
    core->id = id;
    core->cluster = id < machine->chip.cube_cores ? id : (id - machine->chip.cube_cores) / 2;
    core->pipes = pipes_of(kind);
    core->legal_types = list_legal_types(core);
    uint32_t number = kind == AIC_CORE_VECTOR ? id - (uint32_t)chip->cube_cores : id;
    snprintf(core->name, sizeof core->name, "%s %u", kind_names[kind], number);
    core->memory.gm = &machine->gm;
    core->memory.chip = chip;
    core->hart.port = &aic_scalar_port;
    core->hart.owner = core;
    core->hart.ticks_per_instruction = (uint32_t)lround(chip->scalar_cycles * AIC_TICKS_PER_CYCLE);
    reset_registers(core, chip, number);
    return core;
}

void aic_core_destroy(aic_core *core) {
    if (!core)
        return;
    const aic_lane *lane = &core->lanes[AIC_PIPE_V];
    if (aic_chip_has(&core->machine->chip, AIC_FEATURE_register_vector) ||
        aic_chip_has(&core->machine->chip, AIC_FEATURE_simt))
        for (uint64_t slot = 0; lane->slots && slot <= lane->slot_mask; slot++)
            free(lane->slots[slot].arguments);
    aic_threads_free(core->threads);
    aic_pages_unmap(core->mapping, core->mapped_bytes);
}
