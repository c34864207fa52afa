#include "isa/table.h"

#include "isa/register_modes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define ANY UINT64_MAX

static inline bool at_most(uint64_t value, uint64_t largest) {
    return value <= largest;
}

#define FIELD(type, name, largest) \
    fields[count++] = (aic_field){#name, (uint64_t)typed->name, largest, sizeof(type)};
#define FORMAT(name, bank, ...)                                                                 \
    _Static_assert(sizeof(aic_##name) <= sizeof(uint64_t) * AIC_OPERAND_WORDS,                  \
                   #name " does not fit the operand registers");                                \
    static size_t list_##name(const aic_operands *operands, aic_field fields[AIC_MAX_FIELDS]) { \
        const aic_##name *typed = &operands->name;                                              \
        size_t count = 0;                                                                       \
        __VA_ARGS__ return count;                                                               \
    }
#include "isa/formats.def"
#undef FORMAT
#undef FIELD

#define FIELD(type, name, largest) legal &= at_most((uint64_t)typed->name, largest);
#define FORMAT(name, bank, ...)                                                          \
    static bool in_range_##name(const aic_operands *operands) {                          \
        const aic_##name *typed = &operands->name;                                       \
        bool legal = true;                                                               \
        __VA_ARGS__ return legal;                                                        \
    }                                                                                    \
    static const aic_format format_##name = {#name, AIC_BANK_##bank, sizeof(aic_##name), \
                                             list_##name, in_range_##name};
#include "isa/formats.def"
#undef FORMAT
#undef FIELD

#define FORMAT_CONTROL(name) &format_##name
#define FORMAT_QUEUED(name) &format_##name
#define FORMAT_EAGER(name) &format_##name
#define FORMAT_REGISTER(name) NULL

/* A number given twice fails the build, through -Woverride-init. */
const aic_row aic_table[AIC_OPERATION_LIMIT] = {
#define ROW(number, name, kind, format, pipe, types, extended, feature, cost, undefined, summary)  \
    [number] = {                                                                                   \
        #name,  AIC_ROW_##kind, FORMAT_##kind(format), #format,         AIC_PIPE_##pipe,           \
        types,  extended,       AIC_FEATURE_##feature, AIC_COST_##cost, AIC_UNDEFINED_##undefined, \
        summary},
#include "isa/table.def"
#undef ROW
};

#define SECOND(first, second, ...) second,
#define THIRD(first, second, third) third,
#define KIND_NAME(id, name) name,
const char *const aic_type_names[AIC_TYPE_COUNT] = {AIC_TYPES(SECOND)};
const char *const aic_pipe_names[AIC_PIPE_COUNT] = {
#define PIPE(id, report_name, source_name, traits) report_name,
#include "isa/pipes.def"
#undef PIPE
};
const char *const aic_pipe_source_names[AIC_PIPE_COUNT] = {
#define PIPE(id, report_name, source_name, traits) source_name,
#include "isa/pipes.def"
#undef PIPE
};
const char *const aic_space_keys[AIC_SPACE_COUNT] = {AIC_BUFFERS(SECOND) "gm"};
const char *const aic_space_names[AIC_SPACE_COUNT] = {AIC_BUFFERS(THIRD) "GM"};
const char *const aic_finding_kind_names[AIC_KIND_COUNT] = {AIC_FINDING_KINDS(KIND_NAME)};

const char *const aic_spr_names[AIC_SPR_LIMIT] = {
#define SPR(name, ...) [AIC_SPR_##name] = #name,
#include "isa/spr.def"
#undef SPR
};

const char *const aic_feature_names[AIC_FEATURE_COUNT] = {
#define FEATURE(name, description) #name,
#include "isa/features.def"
#undef FEATURE
};

const char *const aic_cost_names[AIC_COST_COUNT] = {
#define COST(name, unit, description) #name,
#include "isa/costs.def"
#undef COST
};

bool aic_is_on_pairs(aic_operation operation, unsigned flags) {
    bool is_lanewise = operation >= AIC_OP_reg_add && operation <= AIC_OP_reg_compares;
    return flags & AIC_REG_PAIR && is_lanewise &&
           strlen(aic_table[operation].format_name) <= AIC_OPERAND_WORDS / 2;
}

void aic_register_shape(aic_operation operation, unsigned flags,
                        char shape[AIC_OPERAND_WORDS + 1]) {
    for (const char *letter = aic_table[operation].format_name; *letter; letter++) {
        if (*letter != '_')
            *shape++ = *letter;
        if (aic_is_on_pairs(operation, flags) && strchr("VvA", *letter))
            *shape++ = *letter;
    }
    *shape = '\0';
}

void aic_format_operands(const aic_format *format, const aic_operands *operands, char *text,
                         size_t size) {
    aic_field fields[AIC_MAX_FIELDS];
    size_t count = format->list_fields(operands, fields);
    size_t used = 0;
    for (size_t i = 0; i < count && used < size; i++) {
        /* The wide fields are addresses and bit patterns, nearly always. */
        bool is_wide = fields[i].bytes >= sizeof(uint32_t) && fields[i].value > UINT8_MAX;
        used += (size_t)snprintf(text + used, size - used,
                                 is_wide ? "%s%s=0x%" PRIx64 : "%s%s=%" PRIu64, i ? " " : "",
                                 fields[i].name, fields[i].value);
    }
}
