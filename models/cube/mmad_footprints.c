/* The footprint of the matrix products. They read and write whole fractals. */
#include "models/cube/footprints.h"
#include "models/cube/mmad.h"

/* The hardware orders accumulations into a tile of at least this many fractals. */
#define ORDERED_FRACTALS 10

static bool may_multiply(aic_type a, aic_type b) {
    uint32_t both = UINT32_C(1) << a | UINT32_C(1) << b;
    return a == b || both == (AIC_T(E4M3) | AIC_T(E5M2)) || both == (AIC_T(E2M1) | AIC_T(E1M2));
}

static aic_type sum_type(const aic_chip *chip, aic_type factor) {
    if (factor == AIC_I8 || factor == AIC_I4)
        return AIC_I32;
    return aic_chip_has(chip, AIC_FEATURE_f16_accumulator) ? AIC_F16 : AIC_F32;
}

static void check_types(const aic_op *op, aic_footprint *footprint) {
    const aic_chip *chip = footprint->chip;
    const aic_row *row = &aic_table[op->operation];
    aic_type sum = sum_type(chip, op->type);
    aic_type c_type = op->operands.mmad.c_type;
    if (!(((row->types | row->extended_types) & chip->cube_types) >> op->type & 1))
        aic_reject(footprint, AIC_KIND_ILLEGAL, "cannot multiply %s on chip %s",
                   aic_type_names[op->type], chip->name);
    else if (!may_multiply(op->type, op->type2))
        aic_reject(footprint, AIC_KIND_ILLEGAL, "cannot multiply %s by %s",
                   aic_type_names[op->type], aic_type_names[op->type2]);
    else if (c_type != sum)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has c of type %s, but chip %s sums %s in %s",
                   aic_type_names[c_type], chip->name, aic_type_names[op->type],
                   aic_type_names[sum]);
}

static void check_modes(const aic_op *op, aic_footprint *footprint) {
    const aic_mmad *mmad = &op->operands.mmad;
    if (mmad->no_gemv && mmad->m == 1)
        aic_require(footprint, AIC_FEATURE_nz_l0a, "a one-row product without GEMV");
    if (aic_rounds_to_hf32(op))
        aic_require(footprint, AIC_FEATURE_hf32, "HF32");
    if (op->operation == AIC_OP_mmad_mx && mmad->k % AIC_MX_FRACTAL_K)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "needs k to be a multiple of 64, not %u", mmad->k);
    aic_state_unit_flag(footprint, mmad->unit_flag);
}

static aic_cost_class cost_of(const aic_op *op) {
    switch (aic_type_bits(op->type)) {
    case 4:
        return AIC_COST_mmad_4bit;
    case 8:
        return AIC_COST_mmad_8bit;
    case 16:
        return AIC_COST_mmad_16bit;
    default:
        return aic_rounds_to_hf32(op) ? AIC_COST_mmad_hf32 : AIC_COST_mmad_f32;
    }
}

static aic_range factor_range(const aic_factor *factor) {
    if (factor->is_vector)
        return aic_run(factor->offset, (uint64_t)factor->k_fractals * AIC_BLOCK_BYTES);
    aic_walk walk = {factor->offset, {0, factor->line_step, factor->k_step}};
    uint32_t count[] = {1, aic_groups(factor->lines, AIC_FRACTAL_ROWS), factor->k_fractals};
    return aic_walk_range(&walk, count);
}

static void touch_read(aic_footprint *footprint, const char *operand, aic_space buffer,
                       aic_range range, uint16_t alignment) {
    aic_touch(footprint, (aic_access){operand, range, alignment, buffer, .mode = AIC_READ});
}

static aic_range scale_range(const aic_factor *factor, uint32_t k) {
    uint64_t lines = factor->is_vector ? 1 : aic_padded(factor->lines, AIC_FRACTAL_ROWS);
    return aic_run(factor->offset / AIC_SCALE_RATIO, lines * k / AIC_MX_GROUP);
}

static void touch_factors(const aic_op *op, aic_footprint *footprint, const aic_factor *a,
                          const aic_factor *b) {
    bool is_mx = op->operation == AIC_OP_mmad_mx;
    uint16_t alignment = AIC_FRACTAL_BYTES << (is_mx && aic_type_bits(a->type) == 8);
    aic_range right = factor_range(b);
    touch_read(footprint, "a", AIC_L0A, factor_range(a), alignment);
    touch_read(footprint, "b", AIC_L0B, right, alignment);
    if (is_mx) {
        touch_read(footprint, "a's scales", AIC_MXA, scale_range(a, op->operands.mmad.k), 0);
        touch_read(footprint, "b's scales", AIC_MXB, scale_range(b, op->operands.mmad.k), 0);
    }
    if (op->operation == AIC_OP_mmad_sparse)
        touch_read(footprint, "b's indices", AIC_IDX,
                   aic_run(right.start / AIC_INDEX_RATIO, right.bytes / AIC_INDEX_RATIO), 0);
}

AIC_FOOTPRINT(mmad) {
    const aic_mmad *mmad = &op->operands.mmad;
    check_types(op, footprint);
    if (footprint->is_rejected || !mmad->m || !mmad->k || !mmad->n)
        return;
    check_modes(op, footprint);
    aic_factor a = aic_left_factor(op, footprint->chip);
    aic_factor b = aic_right_factor(op);
    touch_factors(op, footprint, &a, &b);

    uint64_t row_bytes = aic_l0c_row_bytes(mmad->c_type);
    uint64_t fractal_bytes = row_bytes * AIC_FRACTAL_ROWS;
    uint64_t across = aic_groups(mmad->n, AIC_FRACTAL_ROWS);
    uint64_t fractals = aic_groups(mmad->m, AIC_FRACTAL_ROWS) * across;
    bool accumulates = mmad->start == AIC_FROM_L0C;
    if (mmad->start == AIC_FROM_BIAS)
        touch_read(footprint, "bias", AIC_BT, aic_run(mmad->bias, across * row_bytes), 64);
    aic_touch(footprint,
              (aic_access){"c", aic_run(mmad->c, fractals * fractal_bytes), fractal_bytes, AIC_L0C,
                           .mode = accumulates ? AIC_UPDATE : AIC_WRITE});

    footprint->cost = cost_of(op);
    footprint->work = fractals * AIC_FRACTAL_ROWS * AIC_FRACTAL_ROWS * b.k_fractals *
                      aic_fractal_columns(aic_type_bits(b.type));
    footprint->useful =
        (uint64_t)mmad->m * mmad->n * mmad->k >> (op->operation == AIC_OP_mmad_sparse);
    footprint->is_small_tile = accumulates && fractals < ORDERED_FRACTALS;
}
