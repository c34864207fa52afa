/* Which bytes of an instruction's result depend on undefined ones. Where a rule cannot say exactly,
 * it takes the result as defined. */
#include "sim/engine/vector_function.h"
#include "sim/observe/checker/state.h"

#include <stdlib.h>

static aic_operand operand_at(const aic_footprint *footprint, uint32_t index) {
    aic_operand operand = {.accesses = footprint->accesses + index};
    for (; index < footprint->count; index++, operand.count++) {
        const aic_access *access = &footprint->accesses[index];
        if (access->mode != operand.accesses->mode ||
            strcmp(access->operand, operand.accesses->operand) != 0)
            break;
        operand.bytes += aic_range_bytes(&access->range);
    }
    return operand;
}

aic_operand aic_destination_of(const aic_footprint *footprint) {
    uint32_t index = 0;
    while (index < footprint->count && !(footprint->accesses[index].mode & AIC_WRITE))
        index++;
    return operand_at(footprint, index);
}

/* Each `from` bits of a source decide the next `to` bits of the result. */
typedef struct {
    uint64_t from, to;
    uint64_t element; /* bits, of which all must be undefined for the element to count */
} mapping;

typedef struct {
    aic_checked_core *core;
    const aic_op *op;
    aic_operand dst;
    bool is_doubtful;
} search;

static void add_taint(const search *in, uint64_t start, uint64_t end, aic_origin_id origin) {
    aic_checker *checker = in->core->checker;
    aic_taints *taints = &checker->taints;
    if (origin && in->is_doubtful && !checker->origins.list[origin].is_doubtful) {
        aic_origin doubted = checker->origins.list[origin];
        doubted.is_doubtful = true;
        origin = aic_origin_intern(&checker->origins, doubted);
    }
    if (taints->count == taints->capacity) {
        uint32_t capacity = taints->capacity ? 2 * taints->capacity : 64;
        aic_taint *list = realloc(taints->list, capacity * sizeof *list);
        if (!aic_has_memory(checker, list != NULL))
            return;
        *taints = (aic_taints){list, taints->count, capacity};
    }
    taints->list[taints->count++] = (aic_taint){start, end, origin};
}

static aic_origin_id origin_at(const search *in, const aic_access *access, uint64_t address) {
    return aic_origin_read(aic_owner_of(in->core, access), access->space, address,
                           aic_spot_at(in->core->order.core, in->op->site));
}

/* `first` is how far into the source the run at `at` starts. */
static void map_run(const search *in, const aic_access *access, uint64_t at, uint64_t first,
                    mapping map) {
    const aic_shadow *shadow = aic_shadow_at(aic_owner_of(in->core, access), access->space, at);
    uint64_t base = aic_space_base(access->space, at), end = at - base + access->range.bytes;
    for (aic_range run = aic_run(at - base, 0);
         shadow && (run = aic_next_undefined(shadow, run.start + run.bytes, end)).bytes;) {
        uint64_t bit = 8 * (first + base + run.start - at);
        uint64_t low = (bit + map.element - 1) / map.element * map.element;
        uint64_t high = (bit + 8 * run.bytes) / map.element * map.element;
        uint64_t start = (low / map.from * map.to + 7) / 8;
        uint64_t stop = (high + map.from - 1) / map.from * map.to / 8;
        if (low < high && start < stop)
            add_taint(in, start, stop, origin_at(in, access, base + run.start));
    }
}

static void map_operand(const search *in, aic_operand source, mapping map) {
    uint64_t first = 0;
    for (const aic_access *access = source.accesses; access < source.accesses + source.count;
         access++) {
        if (!aic_has_undefined(aic_owner_of(in->core, access), access->space, &access->range)) {
            first += aic_range_bytes(&access->range);
            continue;
        }
        AIC_FOR_EACH_RUN (at, &access->range) {
            map_run(in, access, at, first, map);
            first += access->range.bytes;
        }
    }
}

/* In counter mode the last repeat may be short, so equal shares can be a coincidence. */
static bool is_true_share(const aic_op *op, uint64_t share_bits, uint64_t element,
                          uint64_t results) {
    return results == 1 || !(op->ctrl & AIC_CTRL_COUNTER_MASK) || share_bits == 2 * element ||
           share_bits == 8 * AIC_BLOCK_BYTES || share_bits == 8 * AIC_REPEAT_BYTES;
}

static bool find_mapping(const search *in, aic_operand source, mapping *map) {
    aic_undefined_rule rule = aic_table[in->op->operation].undefined;
    aic_space space = in->dst.accesses->space;
    if (rule == AIC_UNDEFINED_COPY) {
        /* Loads of fractals state their accesses in address order, and may transpose. */
        *map = (mapping){8, 8, 8};
        return source.bytes == in->dst.bytes && (space == AIC_UB || space == AIC_GM);
    }
    uint64_t from = source.accesses->element_bits, to = in->dst.accesses->element_bits;
    if (!from || !to)
        return false;
    uint64_t elements = 8 * source.bytes / from, results = 8 * in->dst.bytes / to;
    *map = (mapping){from, to, from};
    if (in->op->operation == AIC_OP_vbrcb) {
        map->to = 8 * AIC_BLOCK_BYTES;
        return true;
    }
    if (rule != AIC_UNDEFINED_REDUCE || !results)
        return rule == AIC_UNDEFINED_LANEWISE && elements == results;
    map->from *= elements / results;
    return elements % results == 0 && is_true_share(in->op, map->from, from, results);
}

static bool is_wholly_undefined(const search *in, aic_operand source) {
    for (const aic_access *access = source.accesses; access < source.accesses + source.count;
         access++) {
        const aic_range *range = &access->range;
        aic_checked_core *owner = aic_owner_of(in->core, access);
        if (!aic_has_undefined(owner, access->space, range))
            return false;
        const aic_shadow *shadow = aic_shadow_at(owner, access->space, range->start);
        if (!shadow || aic_set_finds_in_range(&shadow->defined, range,
                                              aic_space_base(access->space, range->start), true))
            return false;
    }
    return true;
}

/* Whether the result may be determined although a source is not, as in x * 0. */
static bool can_cancel(const aic_op *op) {
    switch (op->operation) {
    case AIC_OP_vmuls:
        return op->operands.vector_unary.value == 0;
    case AIC_OP_vsub:
    case AIC_OP_vcmpv:
        return op->operands.vector_binary.src0 == op->operands.vector_binary.src1;
    case AIC_OP_vmul:
    case AIC_OP_vmla:
    case AIC_OP_vmadd:
    case AIC_OP_vand:
    case AIC_OP_vor:
    case AIC_OP_vands:
    case AIC_OP_vors:
    case AIC_OP_vshl:
    case AIC_OP_vshr:
        return true;
    default:
        return aic_is_vector_function(op);
    }
}

/* Whether every part of the result depends on each of the sources. */
static bool needs_every_source(const aic_step *step) {
    aic_operation operation = step->op->operation;
    return step->pipe == AIC_PIPE_M || step->pipe == AIC_PIPE_FIX || operation == AIC_OP_vgather ||
           operation == AIC_OP_vgatherb || operation == AIC_OP_vcompact;
}

void aic_find_taints(aic_checked_core *core, const aic_step *step) {
    const aic_footprint *footprint = step->footprint;
    search in = {core, step->op, aic_destination_of(footprint), can_cancel(step->op)};
    core->checker->taints.count = 0;
    if (!in.dst.count || aic_table[step->op->operation].undefined == AIC_UNDEFINED_NOTHING)
        return;
    const aic_access *undefined = NULL;
    bool are_all_undefined = true;
    aic_operand source;
    for (uint32_t index = 0; index < footprint->count; index += source.count) {
        source = operand_at(footprint, index);
        mapping map;
        if (source.accesses->mode != AIC_READ)
            continue;
        bool is_mapped = find_mapping(&in, source, &map);
        if (is_mapped)
            map_operand(&in, source, map);
        if (!is_mapped && is_wholly_undefined(&in, source))
            undefined = source.accesses;
        else
            are_all_undefined = false;
    }
    if (undefined && (are_all_undefined || needs_every_source(step)))
        add_taint(&in, 0, in.dst.bytes, origin_at(&in, undefined, undefined->range.start));
}
