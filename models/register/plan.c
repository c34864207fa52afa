/* Checks a register instruction against the table and the chip, and works out how to run it. */
#include "isa/relation.h"
#include "isa/rounding.h"
#include "models/register/state.h"

#include <string.h>

#define T AIC_T
#define SMALL_FLOATS (T(E4M3) | T(E5M2) | T(HIF8))
#define FOUR_BIT_FLOATS (T(E2M1) | T(E1M2))

static const uint32_t cast_targets[AIC_TYPE_COUNT] = {
    [AIC_F32] = SMALL_FLOATS | T(F16) | T(BF16) | T(I16) | T(I32) | T(I64),
    [AIC_F16] = T(F32) | T(BF16) | T(HIF8) | T(I4) | T(I8) | T(U8) | T(I16) | T(I32),
    [AIC_BF16] = FOUR_BIT_FLOATS | T(E8M0) | T(F32) | T(F16) | T(I32),
    [AIC_I4] = T(F16) | T(BF16) | T(I16),
    [AIC_I8] = T(F16) | T(I16) | T(I32),
    [AIC_U8] = T(F16) | T(U16) | T(U32),
    [AIC_I16] = T(F32) | T(F16) | T(I4) | T(U8) | T(I32) | T(U32),
    [AIC_U16] = T(U8) | T(U32),
    [AIC_I32] = T(F32) | T(U8) | T(I16) | T(U16) | T(I64),
    [AIC_U32] = T(U8) | T(I16) | T(U16),
    [AIC_I64] = T(F32) | T(I32),
    [AIC_E4M3] = T(F32),
    [AIC_E5M2] = T(F32),
    [AIC_HIF8] = T(F32) | T(F16),
    [AIC_E8M0] = T(BF16),
    [AIC_E2M1] = T(BF16),
    [AIC_E1M2] = T(BF16),
};

static bool is_cast(const aic_npu_instruction *in) {
    return in->operation == AIC_OP_reg_cast || in->operation == AIC_OP_reg_cast_saturating;
}

static uint32_t legal_second_types(const aic_npu_instruction *in) {
    if (is_cast(in))
        return cast_targets[in->type];
    if (in->operation != AIC_OP_reg_gather && in->operation != AIC_OP_reg_scatter)
        return AIC_UNTYPED;
    unsigned bits = aic_type_bits(in->type);
    return (bits <= 16 ? T(U16) : 0) | (bits == 16 || bits == 32 ? T(U32) : 0) |
           (bits == 64 ? T(U64) : 0);
}

static const char *name_of(aic_type type) {
    return type ? aic_type_names[type] : "(unknown)";
}

static bool check_types(aic_register_unit *unit, const aic_npu_instruction *in) {
    const aic_row *row = &aic_table[in->operation];
    uint32_t on_chip = unit->chip->vector_types | AIC_UNTYPED;
    if (!((row->types & on_chip) >> in->type & 1))
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL, "%s does not take type %s on chip %s",
                   row->name, name_of(in->type), unit->chip->name);
    else if (!((legal_second_types(in) & on_chip) >> in->type2 & 1))
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL, "%s does not take %s with %s on chip %s",
                   row->name, name_of(in->type), name_of(in->type2), unit->chip->name);
    return !unit->footprint->is_rejected;
}

static bool is_on_pairs(const aic_npu_instruction *in) {
    return aic_is_on_pairs(in->operation, in->flags);
}

/* A cast's narrower element has as many places as fit in the wider one. */
static unsigned cast_parts(const aic_npu_instruction *in) {
    unsigned from = aic_type_bits(in->type);
    unsigned to = aic_type_bits(in->type2);
    return from > to ? from / to : to / from;
}

static bool has_legal_mode(const aic_npu_instruction *in) {
    unsigned size = aic_size_of(in->type);
    if (is_on_pairs(in) && size != sizeof(uint64_t))
        return false;
    switch (in->operation) {
    case AIC_OP_reg_mask_pattern:
        return in->flags <= AIC_PATTERN_QUARTER || in->flags == AIC_PATTERN_NONE;
    case AIC_OP_reg_load:
        return in->flags < AIC_LOAD_MODE_COUNT && (in->flags != AIC_LOAD_UNPACK || size <= 4) &&
               (in->flags != AIC_LOAD_UNPACK4 || size == 1);
    case AIC_OP_reg_load_mask:
        return in->flags <= AIC_LOAD_DOWNSAMPLE;
    case AIC_OP_reg_store:
        return in->flags < AIC_STORE_MODE_COUNT && (in->flags != AIC_STORE_PACK || size >= 2) &&
               (in->flags != AIC_STORE_PACK4 || size == 4);
    case AIC_OP_reg_store_mask:
        return in->flags <= AIC_STORE_PACK;
    case AIC_OP_reg_compare:
    case AIC_OP_reg_compares:
        return (in->flags & ~AIC_REG_PAIR) < AIC_RELATION_COUNT;
    case AIC_OP_reg_round:
        return in->flags < AIC_ROUND_COUNT;
    case AIC_OP_reg_sum:
    case AIC_OP_reg_reduce_max:
    case AIC_OP_reg_reduce_min:
        return in->flags <= AIC_FOLD_PAIR;
    default:
        return !is_cast(in) || in->flags >> AIC_CAST_PART_SHIFT < cast_parts(in);
    }
}

static void list_registers(aic_plan *plan) {
    unsigned written = 0;
    for (unsigned place = 0; plan->shape[place]; place++) {
        char letter = plan->shape[place];
        uint8_t number = plan->instruction.registers[place];
        if (strchr("vpAU", letter))
            plan->sources[plan->source_count++] = number;
        if (strchr("VPA", letter))
            plan->destinations[written++] = number;
        if (letter == 'U')
            plan->unaligned = number;
    }
}

static unsigned lane_bytes(const aic_npu_instruction *in) {
    if (is_on_pairs(in) || in->operation == AIC_OP_reg_gather_blocks)
        return sizeof(uint32_t);
    bool is_indexed = in->operation == AIC_OP_reg_gather || in->operation == AIC_OP_reg_scatter;
    unsigned size = aic_size_of(is_indexed ? in->type2 : in->type);
    return size ? size : 1;
}

/* A bit for each operand that decides where the instruction goes in UB, or what it costs. */
static uint8_t steering_places(const aic_plan *plan) {
    const aic_npu_instruction *in = &plan->instruction;
    bool is_access = aic_is_access(plan);
    bool counts =
        plan->demand.kind == AIC_ISSUE_MASK || in->operation == AIC_OP_reg_mask_from_vector;
    bool ignores_mask = in->operation == AIC_OP_reg_store && in->flags == AIC_STORE_FIRST;
    uint8_t places = 0;
    for (unsigned place = 0; plan->shape[place]; place++) {
        char letter = plan->shape[place];
        bool is_scalar = strchr("Xxn", letter);
        /* What a store stores comes before its address. */
        bool follows_address = strcspn(plan->shape, "x") < place && letter != 'U' && !ignores_mask;
        if (is_access ? is_scalar || follows_address : is_scalar && counts)
            places |= 1 << place;
    }
    return places;
}

/* Whether the row makes a mask that enables nothing which its own mask does not. */
static bool bounds_mask(const aic_npu_instruction *in) {
    switch (in->operation) {
    case AIC_OP_reg_compare:
    case AIC_OP_reg_compares:
    case AIC_OP_reg_mask_and:
    case AIC_OP_reg_mask_or:
    case AIC_OP_reg_mask_xor:
    case AIC_OP_reg_mask_not:
        return true;
    default:
        return false;
    }
}

bool aic_make_plan(aic_register_unit *unit, const aic_npu_instruction *in, aic_plan *plan) {
    const aic_row *row = &aic_table[in->operation];
    if (!check_types(unit, in))
        return false;
    if (!has_legal_mode(in)) {
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL, "%s has no mode %u for type %s", row->name,
                   in->flags, name_of(in->type));
        return false;
    }
    *plan = (aic_plan){.instruction = *in,
                       .effect = aic_effect_of(unit->effects, in),
                       .footprint = aic_register_footprints[in->operation],
                       .demand = aic_demand_of(unit->chip, in),
                       .lane_bytes = lane_bytes(in),
                       .destinations = {AIC_VECTOR_REGISTERS, AIC_VECTOR_REGISTERS},
                       .unaligned = AIC_VECTOR_REGISTERS};
    aic_register_shape(in->operation, in->flags, plan->shape);
    list_registers(plan);
    const char *mask = strrchr(plan->shape, 'p');
    bool is_masked = mask && in->operation != AIC_OP_reg_broadcast;
    plan->mask_place = is_masked ? mask - plan->shape : -1;
    plan->bounds_result = is_masked && bounds_mask(in);
    plan->steering = steering_places(plan);
    return true;
}
