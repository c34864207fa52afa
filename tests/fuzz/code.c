/* Turns bytes into a program of scalar instructions, NPU instructions and vector functions. */
#include "sim/engine/kernel/kernel.h"
#include "sim/engine/kernel/source.h"
#include "sim/engine/machine.h"
#include "tests/fuzz/choice.h"
#include "tests/fuzz/targets.h"

#include <string.h>

#define MAX_STEPS 32
#define MAX_FUNCTION_STEPS 16
#define MAX_OPS (MAX_STEPS * (MAX_FUNCTION_STEPS + AIC_BANK_SLOTS + 4))
#define WORDS_PER_OP (AIC_OPERAND_WORDS + 5)
#define BASE_REGISTER 31
#define ALL_LANES 0 /* the vector register that starts as a full mask */
#define OPCODE_LOAD 0x03
#define OPCODE_LUI 0x37
#define RETURN 0x00008067

typedef struct {
    fuzz_bytes input;
    uint32_t code[MAX_OPS * WORDS_PER_OP];
    size_t words;
    aic_operands operands[MAX_OPS];
    size_t ops;
} builder;

static const uint8_t scalar_registers[AIC_OPERAND_WORDS] = {10, 11, 12, 13, 14, 15, 16, 17};

static uint32_t carrier(uint32_t opcode, const uint8_t *registers, uint32_t flags) {
    return opcode | registers[0] << 7 | (flags & 7) << 12 | registers[1] << 15 |
           registers[2] << 20 | (flags >> 3 & 3) << 25 | (uint32_t)registers[3] << 27;
}

/* Loads the operands into the scalar registers, and then issues the instruction. */
static void emit(builder *to, const aic_op *op, const uint8_t *registers) {
    uint32_t address = AIC_DATA_BASE + to->ops * sizeof(aic_operands);
    to->operands[to->ops++] = op->operands;
    to->code[to->words++] = OPCODE_LUI | BASE_REGISTER << 7 | ((address + 0x800) & ~0xfffU);
    for (uint32_t word = 0; word < AIC_OPERAND_WORDS; word++)
        to->code[to->words++] = OPCODE_LOAD | scalar_registers[word] << 7 | 3 << 12 |
                                BASE_REGISTER << 15 | (address + 8 * word) << 20;
    to->code[to->words++] = carrier(AIC_OPCODE_PREFIX, registers + 4, 0);
    to->code[to->words++] = carrier(AIC_OPCODE_MAIN, registers, op->flags);
    to->code[to->words++] = OPCODE_LUI | (uint32_t)AIC_IMM20(op->operation, op->type, op->type2)
                                             << 12;
}

static void set_register(builder *to, aic_spr spr, uint64_t value) {
    if (aic_spr_names[spr])
        emit(to, &(aic_op){.operation = AIC_OP_set_spr, .operands.spr_access = {value, spr}},
             scalar_registers);
}

static void add_npu_instruction(builder *to, const aic_op *op) {
    const aic_row *row = &aic_table[op->operation];
    aic_spr_bank bank = row->format->bank;
    for (unsigned slot = 0; slot < AIC_BANK_SLOTS && bank != AIC_BANK_CONTROL; slot++)
        set_register(to, bank * AIC_BANK_SLOTS + slot, op->bank[slot]);
    if (row->kind != AIC_ROW_CONTROL)
        set_register(to, AIC_SPR_CTRL, op->ctrl);
    emit(to, op, scalar_registers);
}

static void add_scalar_instruction(builder *to) {
    const aic_rv_row *row = &aic_rv_table[fuzz_take(&to->input, 1) % AIC_RV_ROW_COUNT];
    to->code[to->words++] = row->match | (fuzz_take(&to->input, 4) & aic_rv_operand_bits(row));
}

static void add_register_instruction(builder *to) {
    aic_op op = fuzz_row(&to->input, 1 << AIC_ROW_REGISTER);
    char shape[AIC_OPERAND_WORDS + 1];
    uint8_t registers[AIC_OPERAND_WORDS] = {0};
    op.flags = op.flags < 128 ? 0 : op.flags % (op.flags < 192 ? 4 : 32);
    aic_register_shape(op.operation, op.flags, shape);
    for (int place = 0; shape[place]; place++) {
        uint64_t choice = fuzz_take(&to->input, 1);
        if (!strchr("Xxn", shape[place])) {
            registers[place] = shape[place] == 'p' && choice < 128 ? ALL_LANES : 1 + choice % 4;
            continue;
        }
        registers[place] = scalar_registers[place];
        op.operands.words[place] =
            choice >= 240 ? fuzz_take(&to->input, 8) : choice % 64 * (choice < 160 ? 32 : 1);
    }
    emit(to, &op, registers);
}

/* The scalar unit gets 0 from vector_function, and branches past the function's code. */
static void add_vector_function(builder *to) {
    emit(to, &(aic_op){.operation = AIC_OP_vector_function}, scalar_registers);
    size_t branch = to->words++;
    emit(to, &(aic_op){.operation = AIC_OP_reg_mask_pattern, .type = AIC_U8},
         (uint8_t[AIC_OPERAND_WORDS]){ALL_LANES});
    for (uint64_t steps = 1 + fuzz_take(&to->input, 1) % MAX_FUNCTION_STEPS;
         steps && to->input.size; steps--) {
        if (fuzz_take(&to->input, 1) < 224)
            add_register_instruction(to);
        else
            add_scalar_instruction(to);
    }
    emit(to, &(aic_op){.operation = AIC_OP_reg_return}, scalar_registers);
    uint32_t offset = 4 * (to->words - branch); /* below 2048 */
    to->code[branch] = aic_rv_table[AIC_RV_beq].match | scalar_registers[0] << 15 |
                       (offset & 0x1e) << 7 | offset >> 5 << 25;
}

static void add_step(builder *to, const aic_core *core) {
    const unsigned on_pipes = 1 << AIC_ROW_QUEUED | 1 << AIC_ROW_EAGER;
    uint64_t kind = fuzz_take(&to->input, 1) % 16;
    if (kind == 0) {
        to->code[to->words++] = fuzz_take(&to->input, sizeof(uint32_t));
    } else if (kind < 4) {
        add_scalar_instruction(to);
    } else if (kind < 7) {
        add_vector_function(to);
    } else if (kind < 11) {
        aic_op op = fuzz_row(&to->input, kind < 9 ? 1 << AIC_ROW_CONTROL : on_pipes);
        fuzz_operands(&to->input, &op);
        add_npu_instruction(to, &op);
    } else {
        aic_op op = fuzz_row(&to->input, on_pipes);
        if (fuzz_legal_operands(&to->input, &op, core))
            add_npu_instruction(to, &op);
    }
}

static aic_image build(builder *program, fuzz_bytes input, aicsim *machine, uint32_t core_id) {
    aic_core *core = aic_core_create(machine, core_id);
    core->memory.peers[AIC_OWN] = &core->memory;
    program->input = input;
    program->words = program->ops = 0;
    for (size_t step = 0; step < MAX_STEPS && program->input.size; step++)
        add_step(program, core);
    program->code[program->words++] = RETURN;
    aic_core_destroy(core);
    return (aic_image){.code = program->code,
                       .code_words = program->words,
                       .program = aic_program_decode(program->code, program->words),
                       .data = (const uint8_t *)program->operands,
                       .data_bytes = program->ops * sizeof(aic_operands),
                       .data_span = sizeof program->operands,
                       .source = aic_source_open("", 0)};
}

bool fuzz_code(const uint8_t *data, size_t size) {
    static const struct {
        unsigned arch;
        aicsim_cores cores;
    } machines[] = {{2201, AICSIM_CORES_VECTOR}, {2201, AICSIM_CORES_CUBE},
                    {2201, AICSIM_CORES_MIX},    {3510, AICSIM_CORES_VECTOR},
                    {3510, AICSIM_CORES_CUBE},   {3510, AICSIM_CORES_MIX},
                    {5102, AICSIM_CORES_MIX},    {3003, AICSIM_CORES_MIX}};
    static const aicsim_options modes[] = {
        {0}, {.host = "baseline"}, {.profile = true, .timeline = true}, {.timing_only = true}};
    static builder programs[2];
    fuzz_bytes input = {data, size};
    size_t choice = fuzz_take(&input, 1) % (sizeof machines / sizeof *machines);
    aicsim *machine = fuzz_machine(fuzz_builtin_chip(machines[choice].arch),
                                   modes[fuzz_take(&input, 1) % (sizeof modes / sizeof *modes)]);
    aic_image images[] = {[AIC_IMAGE_CUBE] = build(&programs[0], input, machine, 0),
                          [AIC_IMAGE_VECTOR] =
                              build(&programs[1], input, machine, machine->core_count - 1)};
    char name[] = "fuzzed";
    aic_entry entry = {.name = name,
                       .symbol = name,
                       .pc = {AIC_CODE_BASE, AIC_CODE_BASE},
                       .cores = machines[choice].cores};
    aicsim_kernel kernel = {.arch = machines[choice].arch,
                            .images = {&images[0], &images[1]},
                            .entries = &entry,
                            .entry_count = 1};
    bool ran = fuzz_launch(machine, &kernel, name);
    for (size_t i = 0; i < sizeof images / sizeof *images; i++) {
        aic_source_close(images[i].source);
        aic_program_free(images[i].program);
    }
    return ran;
}
