/* The inside of the register unit, and what its data functions work with. */
#ifndef AIC_MODELS_REGISTER_STATE_H
#define AIC_MODELS_REGISTER_STATE_H

#include "models/register/accesses.h"
#include "models/register/timing.h"
#include "models/register/unit.h"

#define AIC_VECTOR_REGISTERS 32
/* Beyond those that instructions name: the halves of register pairs are worked on here. */
#define AIC_SPARE_REGISTERS 8
#define AIC_REGISTER_FILE (AIC_VECTOR_REGISTERS + AIC_SPARE_REGISTERS)
#define AIC_BLOCKS_PER_REGISTER (AIC_VREG_BYTES / AIC_BLOCK_BYTES)

#define AIC_PLANS 1024
#define AIC_SPILL_SLOTS 256
#define AIC_HELD_TAILS 16
#define AIC_RACES_SEEN 16

typedef void aic_register_effect(aic_register_unit *unit, const aic_npu_instruction *in);

/* Each register row has one, defined as AIC_REGISTER_EFFECT(row) { ... } in a file that is compiled
 * once per host. A destination may be any of the sources, the mask included. */
#define AIC_REGISTER_EFFECT(row) \
    void AIC_HOSTED(aic_effect_##row)(aic_register_unit * unit, const aic_npu_instruction *in)

typedef struct {
    aic_register_effect *rows[AIC_OPERATION_LIMIT];
    aic_register_effect *on_pairs; /* for any row in the mode AIC_REG_PAIR */
} aic_register_effects;

/* All that is worked out once about a legal instruction. Lists are padded with spare registers. */
typedef struct {
    aic_npu_instruction instruction;
    aic_register_effect *effect;
    aic_demand demand;
    char shape[AIC_OPERAND_WORDS + 1]; /* the row's format, with a pair's letters doubled */
    uint8_t source_count;
    uint8_t sources[AIC_OPERAND_WORDS];
    uint8_t destinations[2];
    int8_t mask_place;  /* of the mask beyond which its sources do not matter, or -1 */
    uint8_t lane_bytes; /* for its mask */
    uint8_t unaligned;  /* a destination that the next instruction can use at once */
} aic_plan;

/* Where a register's value comes from. */
typedef struct {
    uint64_t ready;       /* the cycle at which a dependent can issue */
    uint32_t newest_load; /* the number of the last UB access that it was computed from */
    /* Of a value straight from UB, until all of it has been used; else no blocks. */
    uint32_t address;
    uint32_t blocks;
} aic_provenance;

/* The end of an unaligned store, which has not reached UB. Its register holds the ticket. */
typedef struct {
    uint64_t ticket; /* 0 for a free entry */
    aic_ub_access access;
    uint8_t block[AIC_BLOCK_BYTES];
} aic_held_tail;

struct aic_register_unit {
    _Alignas(64) uint8_t v[AIC_REGISTER_FILE + 1][AIC_VREG_BYTES]; /* one more, as slack */
    aic_hart hart;
    const aic_register_effects *effects;
    const aic_chip *chip;

    const aic_register_job *job;
    aic_footprint *footprint;
    uint8_t *ub;
    uint64_t ub_bytes;
    uint64_t ctrl;
    bool has_entered, has_returned, has_spilled;
    int32_t squeezed_bytes; /* that await their store; -1 for none */
    uint64_t tickets;
    aic_held_tail tails[AIC_HELD_TAILS];
    uint64_t races_seen[AIC_RACES_SEEN];

    /* Of the running instruction. A load's or store's data function sets the last three. */
    aic_provenance sources;
    uint32_t address;
    uint32_t conflict_cycles;
    uint32_t unused_blocks;

    aic_provenance origins[AIC_REGISTER_FILE];
    aic_provenance spilled[AIC_SPILL_SLOTS];
    aic_register_timing timing;
    aic_accesses accesses;
    aic_plan plans[AIC_PLANS];
    uint8_t *saved_stack;
};

extern const aic_hart_port aic_register_port;

/* What comes before and after the instructions of a function. */
void aic_register_begin(aic_register_unit *unit, const aic_register_job *job,
                        aic_footprint *footprint);
void aic_register_end(aic_register_unit *unit);

/* False after a rejection. */
bool aic_make_plan(aic_register_unit *unit, const aic_npu_instruction *in, aic_plan *plan);

/* Runs a plan's data function and tells the client's `step` of it. */
void aic_run_observed(aic_register_unit *unit, const aic_plan *plan,
                      uint64_t (*run)(aic_register_unit *unit, const aic_plan *plan));

/* Operands, by their place in the row's format. */
static inline uint8_t *aic_vreg(aic_register_unit *unit, const aic_npu_instruction *in, int place) {
    return unit->v[in->registers[place]];
}

static inline uint64_t aic_xreg(const aic_register_unit *unit, const aic_npu_instruction *in,
                                int place) {
    return unit->hart.x[in->registers[place]];
}

static inline unsigned aic_size_of(aic_type type) {
    return aic_type_bits(type) / 8;
}

/* Notes as read what the instruction is about to use of the sources that come straight from UB. */
void aic_use_loaded_sources(aic_register_unit *unit, const aic_plan *plan);

/* These check an access, note it for the footprint, and report a missing barrier. They return its
 * bytes, or NULL after a rejection. `enabled` is as for aic_note_store. */
const uint8_t *aic_ub_load(aic_register_unit *unit, const aic_ub_access *load, unsigned alignment);
uint8_t *aic_ub_store(aic_register_unit *unit, const aic_ub_access *store, unsigned alignment,
                      const uint32_t *enabled);

static inline aic_ub_access aic_vector_access(const aic_register_unit *unit, aic_stream stream,
                                              uint64_t address, unsigned bytes, uint64_t variable) {
    return (aic_ub_access){.site = aic_hart_site(&unit->hart),
                           .variable = variable,
                           .address = AIC_OFFSET(address),
                           .ready = unit->sources.ready,
                           .bytes = bytes,
                           .stream = stream};
}

void aic_register_warn(aic_register_unit *unit, aic_site site, aic_finding_kind kind,
                       const char *message, const char *fix);

/* Frees the entry, with a warning. */
void aic_lose_tail(aic_register_unit *unit, aic_held_tail *tail);

#endif
