#include "models/cost/estimates.h"

#include <math.h>

#define MIB 1048576.0
#define PJ_PER_UJ 1e6
/* The cube uses each element that it reads for a fractal's side of products. */
#define OPERAND_REUSE 16

const char *aic_part_name(unsigned part) {
#define PART(id, key) [AIC_PART_##id] = (key),
    static const char *const names[AIC_PART_COUNT] = {AIC_OTHER_PARTS(PART)};
#undef PART
    return part < AIC_BUFFER_COUNT ? aic_space_keys[part] : names[part];
}

static aic_estimate added_up(aic_estimate estimate, double scale) {
    estimate.total = 0;
    for (unsigned part = 0; part < AIC_PART_COUNT; part++)
        estimate.total += estimate.parts[part] *= scale;
    return estimate;
}

aic_estimate aic_area_mm2(const aic_chip *chip) {
    double cubes = (double)chip->cube_cores, vectors = (double)chip->vector_cores;
    aic_estimate area = {0};
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++)
        if (chip->buffer_bytes[buffer])
            area.parts[buffer] = (buffer == AIC_UB ? vectors : cubes) * chip->area_sram *
                                 ((double)chip->buffer_bytes[buffer] + chip->area_sram_edge) / MIB;
    area.parts[AIC_PART_CUBE] = cubes * chip->area_macs * aic_cube_size(chip) / 1024;
    area.parts[AIC_PART_VECTOR] = vectors * chip->area_vector * aic_vector_width(chip) / 256;
    area.parts[AIC_PART_SCALAR] = (cubes + (chip->coupled ? 0 : vectors)) * chip->area_core;
    area.parts[AIC_PART_L2] = chip->area_sram * (double)chip->l2_bytes / MIB;
    area.parts[AIC_PART_HBM] = chip->area_hbm * chip->hbm_gb_per_s / 1000;
    area.parts[AIC_PART_REST] = chip->area_rest * added_up(area, 1).total;
    return added_up(area, 1);
}

static double sram_pj(const aic_chip *chip, double bytes) {
    return chip->energy_sram + chip->energy_sram_growth * sqrt(bytes / MIB);
}

/* Returns the bytes that it read of each operand. */
static double add_products(aic_estimate *energy, const aic_chip *chip, const uint64_t *macs) {
    const struct {
        aic_cost_class cost;
        double bytes, pj;
    } kinds[] = {{AIC_COST_mmad_4bit, 0.5, chip->energy_mac_8bit / 2},
                 {AIC_COST_mmad_8bit, 1, chip->energy_mac_8bit},
                 {AIC_COST_mmad_16bit, 2, chip->energy_mac_16bit},
                 {AIC_COST_mmad_hf32, 4, (chip->energy_mac_16bit + chip->energy_mac_f32) / 2},
                 {AIC_COST_mmad_f32, 4, chip->energy_mac_f32}};
    double operand_bytes = 0;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        energy->parts[AIC_PART_CUBE] += (double)macs[kinds[i].cost] * kinds[i].pj;
        operand_bytes += (double)macs[kinds[i].cost] * kinds[i].bytes / OPERAND_REUSE;
    }
    return operand_bytes;
}

/* L2 is banks of a MiB, on average half the die's side from a core. A byte from HBM passes it. */
aic_estimate aic_energy_uj(const aic_chip *chip, const aic_activity_counts *counts) {
    double area = aic_area_mm2(chip).total;
    aic_estimate energy = {0};
    double operand_bytes = add_products(&energy, chip, counts->useful);
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++)
        energy.parts[buffer] = sram_pj(chip, (double)chip->buffer_bytes[buffer]) *
                               ((double)counts->buffer_bytes[buffer] +
                                (buffer == AIC_L0A || buffer == AIC_L0B ? operand_bytes : 0));
    for (aic_cost_class cost = AIC_COST_vector_simple; cost <= AIC_COST_vector_function; cost++)
        energy.parts[AIC_PART_VECTOR] += (double)counts->useful[cost] * chip->energy_vector;
    energy.parts[AIC_PART_SCALAR] = (double)counts->scalar_instructions * chip->energy_scalar;
    energy.parts[AIC_PART_L2] = (double)(counts->l2_bytes + counts->hbm_bytes) *
                                (sram_pj(chip, MIB) + chip->energy_wire * sqrt(area) / 2);
    energy.parts[AIC_PART_HBM] = (double)counts->hbm_bytes * chip->energy_hbm;
    energy.parts[AIC_PART_STATIC] =
        chip->static_power * area * (double)counts->cycles / chip->clock_mhz * PJ_PER_UJ;
    return added_up(energy, 1 / PJ_PER_UJ);
}
