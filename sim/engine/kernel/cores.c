/* The cores that an entry runs on. Where its source does not say, the instructions that it can
 * reach do, as with the vendor's compiler. */
#include "isa/riscv/decode.h"
#include "isa/table.h"
#include "sim/engine/kernel/kernel.h"
#include "sim/engine/kernel/source.h"

#include <stdlib.h>

typedef bool (*row_test)(const aic_row *row);

/* A search of the functions that an entry calls. Places are counted in words. */
typedef struct {
    const aic_image *image;
    bool *is_seen;
    uint32_t *pending;
    size_t pending_count;
} search;

static bool needs_cube_core(const aic_row *row) {
    return row->pipe == AIC_PIPE_M || row->pipe == AIC_PIPE_MTE1 || row->pipe == AIC_PIPE_FIX ||
           row->cost == AIC_COST_gm_to_l1 || row->cost == AIC_COST_l1_to_gm ||
           row->cost == AIC_COST_fill;
}

static bool multiplies(const aic_row *row) {
    return row->pipe == AIC_PIPE_M;
}

static bool needs_vector_core(const aic_row *row) {
    return row->pipe == AIC_PIPE_V || row->cost == AIC_COST_gm_to_ub ||
           row->cost == AIC_COST_ub_to_gm || row->cost == AIC_COST_ub_to_l1;
}

static void add_function(search *s, uint64_t place) {
    if (place >= s->image->code_words || s->is_seen[place])
        return;
    s->is_seen[place] = true;
    s->pending[s->pending_count++] = place;
}

/* The compiler writes a direct call as auipc and jalr. */
static void follow_call(search *s, uint32_t place) {
    aic_rv_instruction upper = aic_rv_decode(s->image->code[place - 1]);
    aic_rv_instruction jump = aic_rv_decode(s->image->code[place]);
    if (upper.id == AIC_RV_auipc && jump.id == AIC_RV_jalr) {
        int32_t offset = (int32_t)(((uint32_t)upper.immediate << 12) + (uint32_t)jump.immediate);
        add_function(s, (int64_t)place - 1 + offset / 4);
    }
}

static bool function_has(search *s, uint32_t first, row_test test) {
    const aic_image *image = s->image;
    for (uint32_t place = first; place < image->code_words; place++) {
        if (place > first) {
            if (s->is_seen[place] || aic_source_symbol(image->source, AIC_CODE_BASE + 4 * place))
                break;
            s->is_seen[place] = true;
            follow_call(s, place);
        }
        aic_npu_instruction instruction;
        if (aic_npu_decode(image->code + place, image->code_words - place, &instruction) &&
            test(&aic_table[instruction.operation]))
            return true;
    }
    return false;
}

static bool reaches(const aic_image *image, uint32_t pc, row_test test) {
    search s = {image, calloc(image->code_words, sizeof *s.is_seen),
                calloc(image->code_words, sizeof *s.pending), 0};
    if (s.is_seen && s.pending)
        add_function(&s, (pc - AIC_CODE_BASE) / 4);
    bool found = false;
    while (!found && s.pending_count)
        found = function_has(&s, s.pending[--s.pending_count], test);
    free(s.is_seen);
    free(s.pending);
    return found;
}

static aicsim_cores infer_cores(const aicsim_kernel *kernel, const aic_entry *entry) {
    const aic_image *cube = kernel->images[AIC_IMAGE_CUBE];
    const aic_image *vector = kernel->images[AIC_IMAGE_VECTOR];
    uint32_t cube_pc = entry->pc[AIC_IMAGE_CUBE], vector_pc = entry->pc[AIC_IMAGE_VECTOR];
    if (cube == vector || !cube_pc || !vector_pc ||
        !reaches(cube, cube_pc, cube->has_open_routes ? multiplies : needs_cube_core))
        return AICSIM_CORES_DEFAULT;
    return reaches(vector, vector_pc, needs_vector_core) ? AICSIM_CORES_MIX : AICSIM_CORES_CUBE;
}

aicsim_cores aic_entry_cores(const aicsim_kernel *kernel, const aic_entry *entry,
                             uint64_t tiling_key) {
    for (size_t i = 0; i < entry->task_type_count; i++)
        if (entry->task_types[i].key == tiling_key)
            return (aicsim_cores)entry->task_types[i].cores;
    if (entry->cores)
        return entry->cores;
    if (!entry->inferred)
        kernel->entries[entry - kernel->entries].inferred = infer_cores(kernel, entry) + 1;
    return (aicsim_cores)(entry->inferred - 1);
}
