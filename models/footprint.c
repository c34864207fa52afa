#include "models/footprint.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Far above any legal instruction's, and few enough that a walk over them ends promptly. */
#define MAX_BYTES_PER_ACCESS (UINT64_C(1) << 32)

static aic_footprint_function *const functions[AIC_OPERATION_LIMIT] = {
#define ENTRY_CONTROL(number, format)
#define ENTRY_QUEUED(number, format) [number] = aic_footprint_##format,
#define ENTRY_EAGER ENTRY_QUEUED
#define ENTRY_REGISTER(number, format)
#define ROW(number, name, kind, format, ...) ENTRY_##kind(number, format)
#include "isa/table.def"
#undef ROW
};

void aic_reject(aic_footprint *footprint, aic_finding_kind kind, const char *reason, ...) {
    if (footprint->is_rejected)
        return;
    footprint->is_rejected = true;
    footprint->rejection = kind;
    va_list arguments;
    va_start(arguments, reason);
    vsnprintf(footprint->reason, sizeof footprint->reason, reason, arguments);
    va_end(arguments);
}

bool aic_require(aic_footprint *footprint, aic_feature feature, const char *what) {
    bool has_it = aic_chip_has(footprint->chip, feature);
    if (!has_it)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "uses %s, which chip %s does not have", what,
                   footprint->chip->name);
    return has_it;
}

bool aic_footprint_grow(aic_footprint *footprint) {
    uint32_t capacity = footprint->capacity ? 2 * footprint->capacity : 16;
    aic_access *accesses = realloc(footprint->accesses, capacity * sizeof *accesses);
    if (!accesses) {
        aic_reject(footprint, AIC_KIND_CAPACITY, "makes more accesses than the host has room for");
        return false;
    }
    footprint->accesses = accesses;
    footprint->capacity = capacity;
    return true;
}

static const char *verb(const aic_access *access) {
    return access->mode & AIC_WRITE ? "writes" : "reads";
}

AIC_INLINE void check_local(aic_footprint *footprint, const aic_access *access, uint64_t end) {
    const aic_memory *owner = footprint->memory->peers[access->peer];
    const char *buffer = aic_space_names[access->space];
    uint64_t size = footprint->chip->buffer_bytes[access->space];
    if (!owner)
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "%s the %s of a core that this launch does not include", verb(access), buffer);
    else if (!owner->buffers[access->space])
        aic_reject(footprint, AIC_KIND_ILLEGAL, "%s %s, which this core of chip %s does not have",
                   verb(access), buffer, footprint->chip->name);
    else if (end > size)
        aic_reject(footprint, AIC_KIND_BOUNDS,
                   "%s %s bytes [%" PRIu64 ", %" PRIu64 ") through %s, but %s has %" PRIu64,
                   verb(access), buffer, access->range.start, end, access->operand, buffer, size);
}

AIC_INLINE void check_global(aic_footprint *footprint, const aic_access *access, uint64_t end) {
    const aic_gm *gm = footprint->memory->gm;
    uint64_t start = access->range.start;
    const aic_allocation *nearest = aic_gm_nearest(gm, start);
    uint64_t base = aic_gm_base(aic_gm_index(start));
    if (nearest && start >= base && end >= start &&
        end - base <= aic_gm_reach(nearest, access->mode & AIC_WRITE))
        return;
    if (nearest)
        aic_reject(footprint, AIC_KIND_BOUNDS,
                   "%s bytes [%" PRId64 ", %" PRId64 ") of '%s', which has %" PRIu64, verb(access),
                   (int64_t)(start - base), (int64_t)(end - base), nearest->name, nearest->bytes);
    else
        aic_reject(footprint, AIC_KIND_BOUNDS,
                   "%s GM address 0x%" PRIx64 " through %s, which is in no allocation",
                   verb(access), start, access->operand);
}

static bool is_too_large(const aic_range *range) {
    double runs = (double)range->count[0] * range->count[1] * range->count[2];
    return runs * (double)range->bytes > (double)MAX_BYTES_PER_ACCESS;
}

AIC_INLINE void check_access(aic_footprint *footprint, const aic_access *access, uint64_t end) {
    if (access->alignment && (access->range.start & (access->alignment - 1U)))
        aic_reject(footprint, AIC_KIND_ALIGNMENT,
                   "has %s at %s address %" PRIu64 ", which must be a multiple of %u bytes",
                   access->operand, aic_space_names[access->space],
                   access->range.start % AIC_GM_MAX_BYTES, access->alignment);
    if (access->space == AIC_GM)
        check_global(footprint, access, end);
    else
        check_local(footprint, access, end);
    if (access->range.count[0] > 1 && is_too_large(&access->range))
        aic_reject(footprint, AIC_KIND_ILLEGAL, "moves more than 4 GiB through %s",
                   access->operand);
}

bool aic_check_access(aic_footprint *footprint, const aic_access *access) {
    check_access(footprint, access, aic_range_end(&access->range));
    return !footprint->is_rejected;
}

bool aic_check_fields(const aic_op *op, aic_footprint *footprint) {
    const aic_format *format = aic_table[op->operation].format;
    if (format->in_range(&op->operands))
        return true;
    aic_field fields[AIC_MAX_FIELDS];
    size_t count = format->list_fields(&op->operands, fields);
    for (size_t i = 0; i < count; i++)
        if (fields[i].value > fields[i].largest)
            aic_reject(footprint, AIC_KIND_ILLEGAL,
                       "has %s = %" PRIu64 ", and the most it may be is %" PRIu64, fields[i].name,
                       fields[i].value, fields[i].largest);
    return false;
}

void aic_footprint_begin(aic_footprint *footprint, const aic_op *op, const aic_memory *memory) {
    footprint->chip = memory->chip;
    footprint->memory = memory;
    footprint->count = 0;
    footprint->cost = aic_table[op->operation].cost;
    footprint->work = footprint->useful = footprint->unread_bytes = 0;
    footprint->unit_flag = AIC_UNIT_FLAG_OFF;
    footprint->sets_results = footprint->is_small_tile = footprint->is_rejected = false;
}

bool aic_footprint_check(aic_footprint *footprint) {
    for (uint32_t i = 0; i < footprint->count && !footprint->is_rejected; i++)
        check_access(footprint, &footprint->accesses[i], footprint->accesses[i].end);
    return !footprint->is_rejected;
}

bool aic_footprint_of(const aic_op *op, const aic_memory *memory, aic_footprint *footprint) {
    aic_footprint_begin(footprint, op, memory);
    if (aic_check_fields(op, footprint))
        functions[op->operation](op, footprint);
    return aic_footprint_check(footprint);
}

void aic_footprint_release(aic_footprint *footprint) {
    free(footprint->accesses);
    *footprint = (aic_footprint){0};
}
