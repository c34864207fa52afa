/* Which bytes of an instruction's result depend on undefined ones. Copies and lane-wise rows have a
 * rule, and other rows are probed. Where the data decides, all that may depend on them is doubtful,
 * and a replay settles it if that reaches GM. */
#include "sim/observe/checker/undefined.h"

#include <stdlib.h>

/* The accesses that make up one operand. */
typedef struct {
    const aic_access *accesses;
    uint32_t count;
    uint64_t bytes;
} operand;

static operand operand_at(const aic_footprint *footprint, uint32_t index) {
    operand found = {.accesses = footprint->accesses + index};
    for (; index < footprint->count; index++, found.count++) {
        const aic_access *access = &footprint->accesses[index];
        if (access->mode != found.accesses->mode ||
            strcmp(access->operand, found.accesses->operand) != 0)
            break;
        found.bytes += aic_range_bytes(&access->range);
    }
    return found;
}

static operand destination_of(const aic_footprint *footprint) {
    uint32_t index = 0;
    while (index < footprint->count && !(footprint->accesses[index].mode & AIC_WRITE))
        index++;
    return operand_at(footprint, index);
}

void aic_add_taint(aic_checker *checker, aic_taint taint) {
    aic_taints *taints = &checker->taints;
    if (taints->count == taints->capacity) {
        uint32_t capacity = taints->capacity ? 2 * taints->capacity : 64;
        aic_taint *list = realloc(taints->list, capacity * sizeof *list);
        if (!aic_has_memory(checker, list != NULL))
            return;
        *taints = (aic_taints){list, taints->count, capacity};
    }
    taints->list[taints->count++] = taint;
}

typedef struct {
    aic_checked_core *core;
    const aic_step *step;
    operand dst;
    bool is_doubtful;
} search;

static aic_origin_id origin_at(const search *in, const aic_access *access, uint64_t address) {
    aic_origin_id id = aic_origin_read(aic_owner_of(in->core, access), access->space, address,
                                       aic_spot_at(in->step->core, in->step->op->site));
    return in->is_doubtful ? aic_origin_doubted(in->core->launch, id) : id;
}

/* The address of the byte that comes `offset` bytes into a range. */
static uint64_t address_in(const aic_range *range, uint64_t offset) {
    uint64_t address = range->start + offset % range->bytes, run = offset / range->bytes;
    for (int level = 0; level < AIC_RANGE_LEVELS && run; run /= range->count[level++])
        address += run % range->count[level] * range->stride[level];
    return address;
}

/* Bytes [start, end) of the destination, counted through its accesses. */
static void taint_destination(const search *in, uint64_t start, uint64_t end,
                              aic_origin_id origin) {
    uint64_t first = 0;
    for (const aic_access *access = in->dst.accesses;
         access < in->dst.accesses + in->dst.count && first < end; access++) {
        const aic_range *range = &access->range;
        uint64_t stop = aic_earlier(end, first + aic_range_bytes(range));
        for (uint64_t at = aic_later(start, first), bytes; at < stop; at += bytes) {
            bytes = aic_earlier(stop - at, range->bytes - (at - first) % range->bytes);
            aic_add_taint(in->core->checker,
                          (aic_taint){address_in(range, at - first), (uint32_t)bytes, origin,
                                      access->space, access->peer});
        }
        first += aic_range_bytes(range);
    }
}

static void taint_all(const search *in, aic_origin_id origin) {
    AIC_FOR_EACH_ACCESS (access, in->step->footprint)
        if (access->mode & AIC_WRITE && !access->is_filler)
            AIC_FOR_EACH_RUN (at, &access->range)
                aic_add_taint(in->core->checker, (aic_taint){at, (uint32_t)access->range.bytes,
                                                             origin, access->space, access->peer});
}

/* Each `from` bits of a source decide the next `to` bits of the result. */
typedef struct {
    uint64_t from, to;
} mapping;

/* `first` is how far into the source the run at `at` starts. */
static void map_run(const search *in, const aic_access *access, uint64_t at, uint64_t first,
                    mapping map) {
    const aic_shadow *shadow = aic_shadow_at(aic_owner_of(in->core, access), access->space, at);
    uint64_t base = aic_space_base(access->space, at), end = at - base + access->range.bytes;
    for (aic_range run = aic_run(at - base, 0);
         shadow && (run = aic_next_undefined(shadow, run.start + run.bytes, end)).bytes;) {
        uint64_t low = 8 * (first + base + run.start - at), high = low + 8 * run.bytes;
        uint64_t start = low / map.from * map.to, stop = aic_groups(high, map.from) * map.to;
        aic_origin_id origin = origin_at(in, access, base + run.start);
        /* Part of an element, or some bits of a byte, may be all that is used. */
        if (low % map.from || high % map.from || start % 8 || stop % 8)
            origin = aic_origin_doubted(in->core->launch, origin);
        taint_destination(in, start / 8, aic_groups(stop, 8), origin);
    }
}

static bool has_undefined(const search *in, const aic_access *access) {
    return aic_has_undefined(aic_owner_of(in->core, access), access->space, &access->range);
}

static void map_operand(const search *in, operand source, mapping map) {
    uint64_t first = 0;
    for (const aic_access *access = source.accesses; access < source.accesses + source.count;
         access++) {
        if (!has_undefined(in, access)) {
            first += aic_range_bytes(&access->range);
            continue;
        }
        AIC_FOR_EACH_RUN (at, &access->range) {
            map_run(in, access, at, first, map);
            first += access->range.bytes;
        }
    }
}

static bool selects(const aic_op *op) {
    return op->operation == AIC_OP_vsel || op->operation == AIC_OP_vsel_cmpmask;
}

static bool find_mapping(const search *in, operand source, mapping *map) {
    const aic_op *op = in->step->op;
    aic_undefined_rule rule = aic_table[op->operation].undefined;
    if (rule == AIC_UNDEFINED_COPY) {
        /* Loads of fractals state their accesses in address order, and may transpose. */
        aic_space space = in->dst.accesses->space;
        *map = (mapping){8, 8};
        return source.bytes == in->dst.bytes && (space == AIC_UB || space == AIC_GM);
    }
    *map = (mapping){source.accesses->element_bits, in->dst.accesses->element_bits};
    return (rule == AIC_UNDEFINED_LANEWISE || selects(op)) && map->from && map->to &&
           8 * source.bytes / map->from == 8 * in->dst.bytes / map->to;
}

/* Whether the result may be determined although a source is not, as in x & 0. A float's product
 * is not, since the source may be NaN. */
static bool can_cancel(const aic_op *op) {
    bool is_float = op->type == AIC_F32 || op->type == AIC_F16 || op->type == AIC_BF16;
    switch (op->operation) {
    case AIC_OP_vsub:
    case AIC_OP_vcmpv:
        return op->operands.vector_binary.src0 == op->operands.vector_binary.src1;
    case AIC_OP_vmul:
    case AIC_OP_vmuls:
    case AIC_OP_vmla:
    case AIC_OP_vmadd:
    case AIC_OP_mmad:
    case AIC_OP_mmad_sparse:
        return !is_float;
    case AIC_OP_vand:
    case AIC_OP_vor:
    case AIC_OP_vands:
    case AIC_OP_vors:
    case AIC_OP_vshl:
    case AIC_OP_vshr:
        return true;
    default:
        return selects(op);
    }
}

/* Whether the values decide where each of them goes. */
static bool is_steered_by_data(const aic_step *step) {
    return aic_table[step->op->operation].kind != AIC_ROW_QUEUED || selects(step->op) ||
           step->footprint->cost == AIC_COST_vector_sort;
}

static aic_origin_id first_origin(const search *in, operand source) {
    for (const aic_access *access = source.accesses; access < source.accesses + source.count;
         access++) {
        if (!has_undefined(in, access))
            continue;
        const aic_shadow *shadow =
            aic_shadow_at(aic_owner_of(in->core, access), access->space, access->range.start);
        uint64_t base = aic_space_base(access->space, access->range.start);
        AIC_FOR_EACH_RUN (at, &access->range) {
            uint64_t end = at - base + access->range.bytes;
            uint64_t found = shadow ? aic_set_find(&shadow->defined, at - base, end, false) : end;
            if (found < end)
                return origin_at(in, access, base + found);
        }
    }
    return AIC_NO_ORIGIN;
}

void aic_find_taints(aic_checked_core *core, const aic_step *step, aic_origin_id given) {
    const aic_footprint *footprint = step->footprint;
    search in = {core, step, destination_of(footprint), can_cancel(step->op)};
    aic_origin_id unmapped = given, any = given;
    core->checker->taints.count = 0;
    operand source;
    for (uint32_t index = 0; index < footprint->count; index += source.count) {
        source = operand_at(footprint, index);
        aic_origin_id origin =
            source.accesses->mode == AIC_READ ? first_origin(&in, source) : AIC_NO_ORIGIN;
        mapping map;
        any = any ? any : origin;
        if (origin && in.dst.count && find_mapping(&in, source, &map))
            map_operand(&in, source, map);
        else if (origin && !unmapped)
            unmapped = origin;
    }
    if (any && footprint->sets_results) {
        core->results_origin = aic_origin_doubted(core->launch, any);
        core->results_writer = step->op->operation;
    }
    if (aic_is_idle_echo(&core->checker->origins.list[unmapped]))
        unmapped = aic_origin_doubted(core->launch, unmapped);
    if (unmapped && in.dst.count &&
        (given || is_steered_by_data(step) || !aic_probe_effect(core, step, unmapped)))
        taint_all(&in, aic_origin_doubted(core->launch, unmapped));
}
