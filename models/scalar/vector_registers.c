/* Clearing, copying, selecting and spilling vector registers. NPU rows do the arithmetic. */
#include "models/scalar/units.h"

#include <string.h>

#define MAX_ELEMENT_BYTES 8

typedef enum { LENGTH_IN_REGISTER, LENGTH_IN_WORD } length_source;
typedef enum { UNMASKED, MASKED } masking;

static unsigned element_bytes(uint32_t type) {
    return 1 << (type >> 3 & 7);
}

/* The bytes of a register group: from an eighth of a register to eight. 0 is reserved. */
static unsigned group_bytes(uint32_t type) {
    static const uint8_t eighths[8] = {8, 16, 32, 64, 0, 1, 2, 4};
    return eighths[type & 7] * AIC_VREG_BYTES / 8;
}

static uint64_t wanted_length(const aic_hart *hart, const aic_rv_instruction *in,
                              length_source source) {
    if (source == LENGTH_IN_WORD)
        return in->rs1;
    if (in->rs1 != 0)
        return hart->x[in->rs1];
    return in->rd == AIC_DISCARD ? hart->vector_length : UINT64_MAX;
}

static bool configure(aic_hart *hart, const aic_rv_instruction *in, length_source source) {
    uint32_t type = in->immediate;
    uint64_t most = group_bytes(type) / element_bytes(type);
    if (type > UINT8_MAX || element_bytes(type) > MAX_ELEMENT_BYTES || most == 0)
        return false;
    uint64_t wanted = wanted_length(hart, in, source);
    hart->vector_type = type;
    hart->x[in->rd] = hart->vector_length = wanted < most ? wanted : most;
    return true;
}

/* NULL unless the group is aligned to its size, which also keeps it inside the register file. */
static uint8_t *group(const aic_hart *hart, unsigned first, unsigned bytes) {
    return first * AIC_VREG_BYTES % bytes == 0 ? (uint8_t *)(hart->v + first) : NULL;
}

static bool fill(aic_hart *hart, const aic_rv_instruction *in, uint64_t value) {
    uint8_t *to = group(hart, in->rd, group_bytes(hart->vector_type));
    if (!to)
        return false;
    size_t size = element_bytes(hart->vector_type);
    size_t total = size * hart->vector_length;
    memcpy(to, &value, total ? size : 0);
    for (size_t done = size; done < total; done *= 2)
        memcpy(to + done, to, done < total - done ? done : total - done);
    return true;
}

/* Takes each element from rs1, or from rs2 where its bit of the mask is clear. */
static bool merge(aic_hart *hart, const aic_rv_instruction *in, masking mask) {
    unsigned bytes = group_bytes(hart->vector_type);
    uint8_t *to = group(hart, in->rd, bytes);
    const uint8_t *if_set = group(hart, in->rs1, bytes);
    const uint8_t *if_clear = group(hart, in->rs2, bytes);
    if (!to || !if_set || !if_clear)
        return false;
    size_t size = element_bytes(hart->vector_type);
    if (mask == UNMASKED) {
        memmove(to, if_set, size * hart->vector_length);
        return true;
    }
    for (size_t i = 0; i < hart->vector_length; i++) {
        const uint8_t *from = hart->v[0][i / 8] >> i % 8 & 1 ? if_set : if_clear;
        memmove(to + i * size, from + i * size, size);
    }
    return true;
}

static bool mark_unequal(aic_hart *hart, const aic_rv_instruction *in, uint64_t value) {
    const uint8_t *from = group(hart, in->rs2, group_bytes(hart->vector_type));
    if (!from)
        return false;
    size_t size = element_bytes(hart->vector_type);
    for (size_t i = 0; i < hart->vector_length; i++) {
        bool differs = memcmp(from + i * size, &value, size) != 0;
        uint8_t *bits = &hart->v[in->rd][i / 8];
        *bits = (*bits & ~(1 << i % 8)) | differs << i % 8;
    }
    return true;
}

static bool copy(aic_hart *hart, uint8_t *to, const uint8_t *from, unsigned bytes) {
    if (!to || !from)
        return false;
    memmove(to, from, bytes);
    for (unsigned at = 0; hart->port->copied && at < bytes; at += AIC_VREG_BYTES)
        hart->port->copied(hart, to + at, from + at);
    return true;
}

static bool load(aic_hart *hart, const aic_rv_instruction *in, unsigned registers) {
    unsigned bytes = registers * AIC_VREG_BYTES;
    return copy(hart, group(hart, in->rd, bytes), aic_private_bytes(hart, hart->x[in->rs1], bytes),
                bytes);
}

static bool store(aic_hart *hart, const aic_rv_instruction *in, unsigned registers) {
    unsigned bytes = registers * AIC_VREG_BYTES;
    return copy(hart, aic_private_bytes(hart, hart->x[in->rs1], bytes), group(hart, in->rd, bytes),
                bytes);
}

static bool move(aic_hart *hart, const aic_rv_instruction *in, unsigned registers) {
    unsigned bytes = registers * AIC_VREG_BYTES;
    return copy(hart, group(hart, in->rd, bytes), group(hart, in->rs2, bytes), bytes);
}

#define RS1 hart->x[in->rs1]
#define IMM in->immediate
#define ROW(name, match, syntax, kind, function, argument)                  \
    bool aic_execute_##name(aic_hart *hart, const aic_rv_instruction *in) { \
        return hart->v && function(hart, in, argument);                     \
    }
#include "isa/riscv/vector.def"
