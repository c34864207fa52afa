/* What each register instruction asks of the engine, from its row and the chip's figures. */
#include "isa/numbers/numbers.h"
#include "models/register/timing.h"

#include <math.h>
#include <string.h>

#define MAX_GROUPS 64

static aic_cost_class cast_class(const aic_npu_instruction *in) {
    bool narrows = in->type == AIC_F32 && aic_is_half_width_float(in->type2);
    bool widens = in->type2 == AIC_F32 && aic_is_half_width_float(in->type);
    return narrows || widens ? AIC_COST_reg_add : AIC_COST_reg_convert;
}

/* The row's class, unless the type or mode takes a slower way through the hardware. */
static aic_cost_class class_of(const aic_npu_instruction *in) {
    aic_cost_class cost = aic_table[in->operation].cost;
    bool is_64_bit = aic_type_bits(in->type) == 64;
    if (aic_is_on_pairs(in->operation, in->flags))
        return cost == AIC_COST_reg_divide ? AIC_COST_reg_divide_pair : AIC_COST_reg_integer;
    switch (cost) {
    case AIC_COST_reg_exp:
    case AIC_COST_reg_divide:
        if (is_64_bit)
            return AIC_COST_reg_divide_64;
        if (aic_is_integer(in->type))
            return AIC_COST_reg_divide_integer;
        return in->flags ? AIC_COST_reg_routine : cost;
    case AIC_COST_reg_add:
    case AIC_COST_reg_multiply:
        if (is_64_bit)
            return AIC_COST_reg_simple_64;
        return aic_is_integer(in->type) ? AIC_COST_reg_integer : cost;
    case AIC_COST_reg_logic:
        return is_64_bit ? AIC_COST_reg_simple_64 : cost;
    case AIC_COST_reg_sum:
    case AIC_COST_reg_extreme:
        if (is_64_bit)
            return AIC_COST_reg_routine;
        return in->flags == AIC_FOLD_REGISTER ? cost : AIC_COST_reg_reduce_block;
    case AIC_COST_reg_convert:
        return cast_class(in);
    default:
        return cost;
    }
}

static bool moves_two_registers(const aic_npu_instruction *in) {
    return in->operation == AIC_OP_reg_load_two || in->operation == AIC_OP_reg_store_two ||
           (in->operation == AIC_OP_reg_load && in->flags == AIC_LOAD_DOWNSAMPLE);
}

static double work_of(const aic_npu_instruction *in, aic_cost_class cost) {
    if (cost == AIC_COST_reg_exp || cost == AIC_COST_reg_divide)
        return 8.0 * AIC_VREG_BYTES / aic_type_bits(in->type);
    bool is_pair = aic_is_on_pairs(in->operation, in->flags);
    return is_pair || moves_two_registers(in) ? 2 * AIC_VREG_BYTES : AIC_VREG_BYTES;
}

static aic_demand route_of(const aic_chip *chip, aic_cost_class cost) {
    switch (cost) {
    case AIC_COST_reg_mask:
        return (aic_demand){.kind = AIC_ISSUE_MASK};
    case AIC_COST_reg_load:
        return (aic_demand){.kind = AIC_ISSUE_LOAD, .ports = chip->register_ub_ports};
    case AIC_COST_reg_load_blocks:
    case AIC_COST_reg_gather:
        return (aic_demand){.kind = AIC_ISSUE_LOAD, .ports = 1};
    case AIC_COST_reg_store:
    case AIC_COST_reg_store_blocks:
    case AIC_COST_reg_scatter:
        return (aic_demand){.kind = AIC_ISSUE_STORE, .ports = 1};
    case AIC_COST_reg_exp:
    case AIC_COST_reg_divide:
        return (aic_demand){.kind = AIC_ISSUE_FUNCTION, .ports = chip->register_ports};
    case AIC_COST_reg_routine:
    case AIC_COST_reg_divide_integer:
    case AIC_COST_reg_divide_64:
    case AIC_COST_reg_divide_pair:
        return (aic_demand){.kind = AIC_ISSUE_ROUTINE};
    case AIC_COST_reg_logic:
    case AIC_COST_reg_add:
    case AIC_COST_reg_multiply:
    case AIC_COST_reg_integer:
    case AIC_COST_reg_convert:
    case AIC_COST_reg_simple_64:
        return (aic_demand){.kind = AIC_ISSUE_ARITHMETIC, .ports = chip->register_ports};
    default: /* only the first port moves data between lanes */
        return (aic_demand){.kind = AIC_ISSUE_ARITHMETIC, .ports = 1};
    }
}

aic_demand aic_demand_of(const aic_chip *chip, const aic_npu_instruction *in) {
    bool is_exp_sub = in->operation == AIC_OP_reg_exp_sub; /* always has the lanes of f32 */
    const aic_npu_instruction plain = {.operation = in->operation, .type = AIC_F32};
    aic_cost_class cost = class_of(is_exp_sub ? &plain : in);
    aic_demand demand = route_of(chip, cost);
    demand.cycles = ceil(work_of(is_exp_sub ? &plain : in, cost) / chip->costs[cost].per_cycle);
    demand.latency = chip->costs[cost].latency;
    return demand;
}

static bool repeats_earlier(const uint32_t *addresses, unsigned index) {
    for (unsigned i = 0; i < index; i++)
        if (addresses[i] == addresses[index])
            return true;
    return false;
}

/* A group gives one instruction one block in a cycle. */
uint32_t aic_block_conflicts(const aic_chip *chip, const uint32_t *addresses, unsigned count) {
    uint8_t loads[MAX_GROUPS] = {0};
    uint32_t most = 0;
    for (unsigned i = 0; i < count; i++) {
        uint8_t *load = &loads[addresses[i] / AIC_BLOCK_BYTES % (uint32_t)chip->ub_groups];
        *load += !repeats_earlier(addresses, i);
        most = *load > most ? *load : most;
    }
    return most;
}

/* The most different words that any one sub-bank has to give. */
static uint32_t busiest_sub_bank(const aic_chip *chip, const uint32_t *addresses, unsigned count) {
    enum { WORD_BYTES = 8, NONE = UINT8_MAX };
    uint8_t newest[AIC_VREG_BYTES]; /* lists of lanes with different words, by sub-bank */
    uint8_t older[AIC_VREG_BYTES];
    uint32_t sub_banks = chip->register_gather_span / WORD_BYTES;
    uint32_t most = 0;
    memset(newest, NONE, sizeof newest);
    for (unsigned lane = 0; lane < count; lane++) {
        uint32_t word = addresses[lane] / WORD_BYTES;
        uint8_t *list = &newest[word % sub_banks];
        uint32_t words = 1;
        unsigned other = *list;
        for (; other != NONE && addresses[other] / WORD_BYTES != word; other = older[other])
            words++;
        if (other != NONE)
            continue;
        older[lane] = *list;
        *list = lane;
        most = words > most ? words : most;
    }
    return most;
}

/* The lanes go in two turns. */
uint32_t aic_element_conflicts(const aic_chip *chip, const uint32_t *addresses, unsigned count) {
    return busiest_sub_bank(chip, addresses, count / 2) +
           busiest_sub_bank(chip, addresses + count / 2, count - count / 2);
}
