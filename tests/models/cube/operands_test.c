/* Whatever its operands, an instruction is refused or stays within its footprint. */
#include "tests/models/cube/layouts.h"

/* Mostly small, since large values are refused at once. */
static uint64_t random_value(uint64_t *seed) {
    static const uint64_t masks[] = {0, 0, 1, 1, 1, 3, 3, 7, 0x30, 0x3c, 0xc00, 0x1f};
    uint64_t value = test_random(seed);
    return test_random(seed) % 40 ? value & masks[test_random(seed) % 12] : value;
}

static void randomise_field(const char *name, void *field, size_t bytes, uint64_t *seed) {
    uint64_t value = random_value(seed);
    bool is_address = strstr(" src dst a b c indices bias ", name) != NULL;
    if (is_address)
        value = value * 1024 + (bytes == sizeof value ? RIG_GM : 0);
    else if (strcmp(name, " bits ") == 0)
        value = 4U << value % 4;
    else if (strcmp(name, " buffer ") == 0 || strcmp(name, " space ") == 0)
        value = test_random(seed) % AIC_SPACE_COUNT;
    memcpy(field, &value, bytes);
}

static void randomise_operands(aic_op *op, uint64_t *seed) {
#define FIELD(type, name, largest) \
    randomise_field(" " #name " ", &fields->name, sizeof(type), seed);
#define FORMAT(name, bank, ...)                                     \
    if (strcmp(aic_table[op->operation].format_name, #name) == 0) { \
        aic_##name *fields = &op->operands.name;                    \
        __VA_ARGS__                                                 \
    }
#include "isa/formats/cube.def"
#undef FORMAT
#undef FIELD
}

static aic_op random_instruction(const rig *rig, aic_operation operation, uint64_t *seed) {
    const aic_row *row = &aic_table[operation];
    aic_op op = {.operation = operation};
    do
        op.type = test_random(seed) % AIC_TYPE_COUNT;
    while (!((row->types | row->extended_types) >> op.type & 1));
    randomise_operands(&op, seed);
    if (row->pipe == AIC_PIPE_M) {
        bool sums_in_f16 = aic_chip_has(&rig->chip, AIC_FEATURE_f16_accumulator);
        op.type2 = op.type;
        op.operands.mmad.c_type = aic_is_integer(op.type) ? AIC_I32
                                  : sums_in_f16           ? AIC_F16
                                                          : AIC_F32;
        op.operands.mmad.k *= operation == AIC_OP_mmad_mx ? 64 : 1;
    } else if (operation == AIC_OP_load_3d) {
        aic_convolution_window *window = &op.operands.convolution_window;
        window->channels *= 8;
        window->k_start *= 64;
        window->buffer = test_random(seed) % 2 ? AIC_L0A : AIC_L0B;
        window->stride_w++, window->stride_h++, window->filter_w++, window->filter_h++;
    }
    return op;
}

static void randomise_registers(rig *rig, uint64_t *seed) {
    for (aic_spr spr = AIC_SPR_PADDING; spr <= AIC_SPR_CHANNEL_PARA; spr++) {
        rig->sprs[spr] = 0;
        for (int shift = 0; shift < 64; shift += 16)
            rig->sprs[spr] |= (random_value(seed) & UINT16_MAX) << shift;
    }
    rig->sprs[AIC_SPR_L1_3D_SIZE] = random_value(seed) * 1024;
}

static unsigned run_at_random(const char *chip, aic_operation operation, uint64_t *seed) {
    rig *rig = rig_create(chip, *seed);
    unsigned moved = 0;
    for (int round = 0; round < 20000 && moved < 40; round++) {
        randomise_registers(rig, seed);
        aic_op op = random_instruction(rig, operation, seed);
        moved += rig_run(rig, op) && rig->footprint.count > 0;
    }
    rig_free(rig);
    return moved;
}

START_TEST(random_operands_stay_within_the_footprint) {
    uint64_t seed = 40;
    for (aic_operation operation = AIC_OP_load_2d; operation <= AIC_OP_fixpipe; operation++)
        if (aic_table[operation].name) {
            unsigned moved = run_at_random("910b1", operation, &seed) +
                             run_at_random("950pr", operation, &seed) +
                             run_at_random("kirin-9030", operation, &seed);
            ck_assert_msg(moved > 0, "%s never ran", aic_table[operation].name);
        }
}
END_TEST

TEST_SUITE("cube_operands", random_operands_stay_within_the_footprint)
