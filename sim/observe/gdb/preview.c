#include "sim/observe/gdb/preview.h"

#include "models/pages.h"
#include "sim/engine/simt_function.h"
#include "sim/engine/vector_function.h"

#include <stdlib.h>
#include <string.h>

#define MAX_GROUP_CORES 3
/* A function that takes longer is taken never to end. */
#define FUNCTION_CYCLE_LIMIT 10000000

typedef struct {
    void *start;
    size_t bytes;
} mapping;

struct aic_preview {
    const aic_group *group;
    aicsim *machine;
    aic_memory memories[MAX_GROUP_CORES];
    aic_gm gm; /* shares each allocation with the machine until it is written */
    aic_footprint footprint;
    aic_register_unit *unit;
    mapping *mappings;
    size_t mapping_count;
    bool has_failed; /* for lack of memory */
};

/* A copy with `spare` zeroed bytes after it, which lasts as long as the preview. */
static void *copy_of(aic_preview *preview, const void *data, size_t bytes, size_t spare) {
    mapping *more = reallocarray(preview->mappings, preview->mapping_count + 1, sizeof *more);
    preview->mappings = more ? more : preview->mappings;
    void *copy = more ? aic_pages_map(bytes + spare) : NULL;
    preview->has_failed |= !copy;
    if (!copy)
        return NULL;
    more[preview->mapping_count++] = (mapping){copy, bytes + spare};
    return bytes ? memcpy(copy, data, bytes) : copy;
}

static aic_memory *memory_like(aic_preview *preview, const aic_memory *real) {
    for (uint32_t i = 0; i < preview->group->core_count; i++)
        if (&preview->group->cores[i]->memory == real)
            return &preview->memories[i];
    return NULL;
}

static void copy_memory(aic_preview *preview, const aic_memory *real, void *scratch) {
    aic_memory *copy = memory_like(preview, real);
    *copy = *real;
    copy->gm = &preview->gm;
    copy->scratch = scratch;
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++)
        if (real->buffers[buffer])
            copy->buffers[buffer] = copy_of(preview, real->buffers[buffer],
                                            real->chip->buffer_bytes[buffer], AIC_SLACK_BYTES);
    for (aic_peer peer = 0; peer < AIC_PEER_COUNT; peer++)
        copy->peers[peer] = memory_like(preview, real->peers[peer]);
}

static void prepare_gm(aic_preview *preview, const aic_access *access) {
    uint32_t last = aic_gm_index(aic_range_end(&access->range) - 1);
    for (uint32_t index = aic_gm_index(access->range.start); index <= last; index++) {
        const aic_allocation *real = &preview->machine->gm.allocations[index];
        aic_allocation *own = &preview->gm.allocations[index];
        if (access->mode & AIC_WRITE && real->data && own->data == real->data)
            own->data =
                copy_of(preview, real->data, real->bytes, AIC_GM_READ_MARGIN + AIC_SLACK_BYTES);
    }
}

static bool run_function(aic_preview *preview, const aic_core *core, const aic_slot *slot,
                         const aic_hart *scalar) {
    aicsim *machine = preview->machine;
    if (!preview->unit)
        preview->unit = aic_register_unit_create(&machine->chip, machine->host);
    aic_register_job job = {.op = &slot->op,
                            .call = slot->arguments,
                            .scalar = scalar,
                            .sprs = core->sprs,
                            .memory = memory_like(preview, &core->memory),
                            .cycle_limit = FUNCTION_CYCLE_LIMIT};
    preview->has_failed |= !preview->unit;
    if (!preview->unit)
        return false;
    aic_function_begin(preview->unit, &job, &preview->footprint);
    while (aic_function_resume(preview->unit))
        continue;
    return aic_function_finish(preview->unit).has_returned;
}

static bool run_effect(aic_preview *preview, const aic_op *op, aic_memory *memory) {
    aic_footprint *footprint = &preview->footprint;
    if (!aic_footprint_of(op, memory, footprint))
        return false;
    for (uint32_t i = 0; i < footprint->count; i++)
        if (footprint->accesses[i].space == AIC_GM)
            prepare_gm(preview, &footprint->accesses[i]);
    if (!preview->has_failed && (footprint->count > 0 || footprint->sets_results))
        preview->machine->host->effects[op->operation](op, memory);
    return !preview->has_failed;
}

/* The pipe whose next instruction was issued first, or S if there is none. */
static aic_pipe oldest_pipe(const aic_core *core, const uint64_t next[AIC_PIPE_COUNT]) {
    aic_pipe oldest = AIC_PIPE_S;
    uint64_t least = UINT64_MAX;
    for (aic_pipe pipe = AIC_PIPE_S + 1; pipe < AIC_PIPE_COUNT; pipe++) {
        const aic_lane *lane = &core->lanes[pipe];
        if (next[pipe] < lane->issued && aic_lane_slot(lane, next[pipe])->op.sequence < least) {
            least = aic_lane_slot(lane, next[pipe])->op.sequence;
            oldest = pipe;
        }
    }
    return oldest;
}

/* Goes as far as a faulty instruction, or a wait for another core. */
static void empty_queues(aic_preview *preview, const aic_core *core) {
    aic_hart scalar = core->hart;
    scalar.memory = copy_of(preview, scalar.memory, scalar.memory_bytes, AIC_SLACK_BYTES);
    uint64_t next[AIC_PIPE_COUNT];
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        next[pipe] = core->lanes[pipe].retired;
    bool goes_on = !preview->has_failed;
    for (aic_pipe pipe; goes_on && (pipe = oldest_pipe(core, next)) != AIC_PIPE_S; next[pipe]++) {
        const aic_slot *slot = aic_lane_slot(&core->lanes[pipe], next[pipe]);
        if (next[pipe] < core->lanes[pipe].started && !slot->has_effect)
            continue;
        if (aic_table[slot->op.operation].kind == AIC_ROW_CONTROL)
            goes_on = slot->op.operation != AIC_OP_cross_wait;
        else if (aic_is_simt_function(&slot->op))
            goes_on = false;
        else if (aic_is_vector_function(&slot->op))
            goes_on = run_function(preview, core, slot, &scalar);
        else
            goes_on = run_effect(preview, &slot->op, memory_like(preview, &core->memory));
    }
}

aic_preview *aic_preview_create(const aic_group *group) {
    aicsim *machine = group->cores[0]->machine;
    aic_preview *preview = malloc(sizeof *preview);
    if (!preview)
        return NULL;
    *preview = (aic_preview){.group = group, .machine = machine, .gm = machine->gm};
    for (uint32_t index = 1; index < machine->gm.count; index++)
        aic_gm_materialise(&machine->gm.allocations[index]);
    preview->gm.allocations = copy_of(preview, machine->gm.allocations,
                                      machine->gm.count * sizeof(aic_allocation), AIC_SLACK_BYTES);
    void *scratch = copy_of(preview, NULL, 0, AIC_SCRATCH_BYTES);
    for (uint32_t i = 0; i < group->core_count; i++)
        copy_memory(preview, &group->cores[i]->memory, scratch);
    for (uint32_t i = 0; i < group->core_count; i++)
        empty_queues(preview, group->cores[i]);
    if (!preview->has_failed)
        return preview;
    aic_preview_free(preview);
    return NULL;
}

void aic_preview_free(aic_preview *preview) {
    if (!preview)
        return;
    for (size_t i = 0; i < preview->mapping_count; i++)
        aic_pages_unmap(preview->mappings[i].start, preview->mappings[i].bytes);
    free(preview->mappings);
    aic_footprint_release(&preview->footprint);
    aic_register_unit_free(preview->unit);
    free(preview);
}

const aic_memory *aic_preview_memory(const aic_preview *preview, const aic_core *core) {
    return memory_like((aic_preview *)preview, &core->memory);
}
