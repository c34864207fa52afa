#include "tests/fuzz/choice.h"

#include "sim/engine/machine.h"
#include "tests/fuzz/targets.h"
#include "tests/support/random.h"

#include <string.h>

#define ATTEMPTS 200

uint64_t fuzz_take(fuzz_bytes *from, size_t bytes) {
    uint64_t value = 0;
    bytes = bytes < from->size ? bytes : from->size;
    memcpy(&value, from->data, bytes);
    from->data += bytes;
    from->size -= bytes;
    return value;
}

static aic_type type_among(uint32_t types, uint64_t choice) {
    for (choice %= types ? __builtin_popcount(types) : 1; choice; choice--)
        types &= types - 1;
    return types ? __builtin_ctz(types) : AIC_NONE;
}

static aic_type second_type(uint64_t choice, aic_type first) {
    return choice % 4 == 3 ? choice / 4 % AIC_TYPE_COUNT : choice % 4 == 2 ? first : AIC_NONE;
}

aic_op fuzz_row(fuzz_bytes *from, unsigned kinds) {
    uint16_t rows[AIC_OPERATION_LIMIT];
    size_t count = 0;
    for (uint16_t number = 0; number < AIC_OPERATION_LIMIT; number++)
        if (aic_table[number].name && kinds >> aic_table[number].kind & 1)
            rows[count++] = number;
    aic_op op = {.operation = rows[fuzz_take(from, 1) % count]};
    const aic_row *row = &aic_table[op.operation];
    op.type = type_among(row->types | row->extended_types, fuzz_take(from, 1));
    op.type2 = second_type(fuzz_take(from, 1), op.type);
    op.flags = fuzz_take(from, 1);
    return op;
}

static uint64_t small_number(uint64_t choice) {
    static const uint8_t numbers[] = {0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 4, 8, 16, 16, 32, 64};
    return numbers[choice % sizeof numbers];
}

static uint64_t field_value(fuzz_bytes *from, const aic_field *field) {
    uint64_t choice = fuzz_take(from, 1), small = small_number(choice);
    switch (choice >> 4) {
    case 15:
        return fuzz_take(from, field->bytes);
    case 14:
        return fuzz_take(from, 1);
    case 13:
        return field->bytes < sizeof(uint32_t) ? small : AIC_CODE_BASE + 4 * small;
    case 12:
        return small * AIC_BLOCK_BYTES;
    default:
        if (field->bytes < sizeof(uint32_t))
            return field->largest < UINT8_MAX ? small % (field->largest + 1) : small;
        if (field->bytes == sizeof(uint64_t) && choice & 0x20)
            return FUZZ_TENSOR + small * AIC_BLOCK_BYTES;
        return choice & 0x10 ? small * 2 * AIC_FRACTAL_BYTES : small;
    }
}

/* Special registers pack fields of 8 and 16 bits. */
static uint64_t register_value(fuzz_bytes *from, uint64_t usual) {
    uint64_t choice = fuzz_take(from, 1) % 8, value = 0;
    if (choice < 3)
        return usual;
    if (choice < 5)
        return fuzz_take(from, choice == 3 ? 1 : sizeof value);
    for (int shift = 0; shift < 64; shift += choice == 5 ? 8 : 16)
        value |= small_number(fuzz_take(from, 1)) << shift;
    return value;
}

void fuzz_operands(fuzz_bytes *from, aic_op *op) {
    static const uint64_t resets[AIC_SPR_LIMIT] = {
#define SPR(name, bank, slot, reset, description) [AIC_SPR_##name] = (reset),
#include "isa/spr.def"
#undef SPR
    };
    const aic_format *format = aic_table[op->operation].format;
    aic_field fields[AIC_MAX_FIELDS];
    size_t count = format->list_fields(&op->operands, fields), offset = 0;
    for (size_t i = 0; i < count; offset += fields[i++].bytes) {
        uint64_t value = field_value(from, &fields[i]);
        offset = aic_padded(offset, fields[i].bytes);
        memcpy((char *)&op->operands + offset, &value, fields[i].bytes);
    }
    op->ctrl =
        fuzz_take(from, 1) % 4 == 3 ? fuzz_take(from, sizeof op->ctrl) : resets[AIC_SPR_CTRL];
    for (unsigned slot = 0; slot < AIC_BANK_SLOTS; slot++)
        op->bank[slot] = register_value(from, resets[format->bank * AIC_BANK_SLOTS + slot]);
}

bool fuzz_legal_operands(fuzz_bytes *from, aic_op *op, const aic_core *core) {
    uint64_t seed = fuzz_take(from, sizeof(uint32_t)), dice[32];
    if (!(core->legal_types[op->operation] >> op->type & 1))
        return false;
    aic_footprint footprint = {0};
    bool is_legal = false;
    for (int attempt = 0; attempt < ATTEMPTS && !is_legal; attempt++) {
        for (size_t i = 0; i < sizeof dice / sizeof *dice; i++)
            dice[i] = test_random(&seed);
        fuzz_operands(&(fuzz_bytes){(const uint8_t *)dice, sizeof dice}, op);
        is_legal = aic_footprint_of(op, &core->memory, &footprint) && footprint.count;
        if (!is_legal)
            op->type2 = second_type(test_random(&seed), op->type);
    }
    aic_footprint_release(&footprint);
    return is_legal;
}
