/* A chip's figures, as the models read them. sim/engine/chip fills this from a chip file. */
#ifndef AIC_MODELS_CHIP_H
#define AIC_MODELS_CHIP_H

#include "isa/table.h"

typedef struct {
    double per_cycle; /* units of work, as costs.def names them */
    double latency;   /* cycles from the end of the work to completion */
} aic_cost;

typedef struct {
    char name[64];
#define COUNT(member, ...) uint64_t member;
#define REAL(member, ...) double member;
#include "models/chips/parameters.def"
#undef COUNT
#undef REAL
    uint64_t buffer_bytes[AIC_BUFFER_COUNT];
    aic_cost costs[AIC_COST_COUNT];
    uint64_t features;     /* bit n is aic_feature n */
    uint64_t vector_types; /* sets of aic_type */
    uint64_t cube_types;
} aic_chip;

static inline bool aic_chip_has(const aic_chip *chip, aic_feature feature) {
    return chip->features >> feature & 1;
}

/* The bytes that a vector core's simplest arithmetic gives in a cycle. */
static inline double aic_vector_width(const aic_chip *chip) {
    return aic_chip_has(chip, AIC_FEATURE_register_vector)
               ? (double)(AIC_VREG_BYTES * chip->register_ports)
               : chip->costs[AIC_COST_vector_simple].per_cycle;
}

/* The multiply-adds of 16-bit types that a cube core does in a cycle. */
static inline double aic_cube_size(const aic_chip *chip) {
    return chip->costs[AIC_COST_mmad_16bit].per_cycle;
}

static inline double aic_cycles_of_ns(const aic_chip *chip, double ns) {
    return ns * chip->clock_mhz * 1e-3;
}

/* Unlike fmin and fmax, these are one instruction. */
static inline double aic_least(double a, double b) {
    return a < b ? a : b;
}

static inline double aic_most(double a, double b) {
    return a > b ? a : b;
}

#endif
