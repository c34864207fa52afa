/* The instruction table as data, and the names of what it refers to. */
#ifndef AIC_ISA_TABLE_H
#define AIC_ISA_TABLE_H

#include "isa/operands.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum { AIC_ROW_CONTROL, AIC_ROW_QUEUED, AIC_ROW_EAGER, AIC_ROW_REGISTER } aic_row_kind;

typedef enum {
    AIC_UNDEFINED_NOTHING,  /* reads no data: what it writes is defined */
    AIC_UNDEFINED_COPY,     /* only moves bytes, so their state moves with them */
    AIC_UNDEFINED_LANEWISE, /* the nth element written depends on the nth of each source */
    AIC_UNDEFINED_REDUCE,   /* the nth element written depends on the nth equal share of a source */
    AIC_UNDEFINED_OWN       /* the checker has a rule for this row */
} aic_undefined_rule;

typedef enum {
#define FEATURE(name, description) AIC_FEATURE_##name,
#include "isa/features.def"
#undef FEATURE
    AIC_FEATURE_COUNT
} aic_feature;

typedef enum {
#define COST(name, unit, description) AIC_COST_##name,
#include "isa/costs.def"
#undef COST
    AIC_COST_COUNT,
    AIC_COST_none = AIC_COST_COUNT /* control rows */
} aic_cost_class;

typedef struct {
    const char *name;
    uint64_t value;
    uint64_t largest;
    unsigned bytes;
} aic_field;

#define AIC_MAX_FIELDS 40

typedef struct {
    const char *name;
    aic_spr_bank bank;
    unsigned bytes;
    /* Fills `fields` and returns how many there are. */
    size_t (*list_fields)(const aic_operands *operands, aic_field fields[AIC_MAX_FIELDS]);
    bool (*in_range)(const aic_operands *operands);
} aic_format;

typedef struct {
    const char *name; /* NULL for a number that has no row */
    aic_row_kind kind;
    const aic_format *format; /* NULL for register rows */
    const char *format_name;
    aic_pipe pipe;
    uint32_t types;
    uint32_t extended_types;
    aic_feature feature;
    aic_cost_class cost;
    aic_undefined_rule undefined;
    const char *summary;
} aic_row;

extern const aic_row aic_table[AIC_OPERATION_LIMIT];

extern const char *const aic_type_names[AIC_TYPE_COUNT];
extern const char *const aic_pipe_names[AIC_PIPE_COUNT];        /* "vector" */
extern const char *const aic_pipe_source_names[AIC_PIPE_COUNT]; /* "V" */
extern const char *const aic_space_keys[AIC_SPACE_COUNT];       /* "ub" */
extern const char *const aic_space_names[AIC_SPACE_COUNT];      /* "UB" */
extern const char *const aic_spr_names[AIC_SPR_LIMIT];          /* NULL where there is none */
extern const char *const aic_feature_names[AIC_FEATURE_COUNT];
extern const char *const aic_cost_names[AIC_COST_COUNT];
extern const char *const aic_finding_kind_names[AIC_KIND_COUNT];

static inline unsigned aic_type_bits(aic_type type) {
#define X(id, name, bits) bits,
    static const uint8_t widths[AIC_TYPE_COUNT] = {AIC_TYPES(X)};
#undef X
    return widths[type];
}

/* Whether a register row is in the mode AIC_REG_PAIR, and has it. */
bool aic_is_on_pairs(aic_operation operation, unsigned flags);

/* The letters of a register row's operands, with those of register pairs doubled. */
void aic_register_shape(aic_operation operation, unsigned flags, char shape[AIC_OPERAND_WORDS + 1]);

/* Writes the operands as "dst=0x40 repeat=2 ...", cut to fit. */
void aic_format_operands(const aic_format *format, const aic_operands *operands, char *text,
                         size_t size);

/* False for AIC_PIPE_ALL and AIC_PIPE_OPERAND. */
static inline bool aic_pipe_is(aic_pipe pipe, aic_pipe_trait trait) {
    static const uint8_t all[AIC_PIPE_OPERAND + 1] = {
#define PIPE(id, report_name, source_name, traits) traits,
#include "isa/pipes.def"
#undef PIPE
    };
    return all[pipe] & trait;
}

#endif
