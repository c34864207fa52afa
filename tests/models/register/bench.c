#include "tests/models/register/bench.h"

#include <stdlib.h>

static aic_npu_instruction last_issued;

static void judge_notes(void *owner, const aic_function_note *notes, uint32_t count,
                        uint32_t first_number) {
    bench *b = owner;
    for (const aic_function_note *note = notes; note < notes + count; note++) {
        aic_function_race race = aic_order_note(b->order, note, first_number++);
        b->mistakes += note->kind == AIC_NOTE_LOST_TAIL || note->kind == AIC_NOTE_UNPRIMED_LOAD;
        if (!race.earlier)
            continue;
        b->races++;
        b->earlier = race.earlier->site;
        b->later = note->site;
    }
}

void begin_function(bench *b) {
    aic_register_begin(b->unit, &b->job, &b->rig->footprint);
    b->unit->regs.hart.owner = b->unit;
    b->unit->regs.hart.pc = AIC_CODE_BASE;
    b->races = b->mistakes = 0;
}

uint64_t end_function(bench *b) {
    aic_register_end(b->unit);
    return b->rig->footprint.work - b->rig->chip.register_start_cycles;
}

bench *next_bench(bench *previous, const char *chip) {
    static const char *const hosts[] = {"baseline", "avx2", "avx512"};
    int host = previous ? previous->host + 1 : 0;
    if (previous) {
        aic_register_unit_free(previous->unit);
        aic_function_order_free(previous->order);
        rig_free(previous->rig);
        free(previous);
    }
    if (host == sizeof hosts / sizeof *hosts || !aic_choose_host(hosts[host]))
        return NULL;
    bench *b = calloc(1, sizeof *b);
    b->host = host;
    b->seed = host + 1;
    b->rig = small_rig(chip, b->seed);
    b->unit = aic_register_unit_create(&b->rig->chip, aic_choose_host(hosts[host]));
    b->order = aic_function_order_create(b->rig->chip.buffer_bytes[AIC_UB]);
    b->op = (aic_op){.operation = AIC_OP_vector_function, .ctrl = AIC_CTRL_KEEP_INF_NAN};
    b->job = (aic_register_job){
        .op = &b->op, .memory = &b->rig->memory, .client = {.owner = b, .noted = judge_notes}};
    begin_function(b);
    return b;
}

bool issue_on(bench *b, aic_npu_instruction instruction) {
    last_issued = instruction;
    b->unit->regs.hart.pc += 8;
    aic_register_port.issue(&b->unit->regs.hart, &instruction);
    rig_row_tested(instruction.operation);
    return !b->rig->footprint.is_rejected;
}

/* The register of a source, for the first result to share, or that result's own. */
static uint8_t register_to_share(bench *b, const char *shape) {
    unsigned place = test_between(&b->seed, 0, strlen(shape) - 1);
    return strchr("VP", *shape) && strchr("vp", shape[place]) ? place + 1 : 1;
}

bool try_row(bench *b, aic_operation operation, aic_type type, aic_type type2, unsigned flags) {
    char shape[AIC_OPERAND_WORDS + 1];
    aic_register_shape(operation, flags, shape);
    aic_npu_instruction instruction = {operation, type, type2, flags, {1, 2, 3, 4, 5, 6, 7, 8}};
    memcpy(b->unit->regs.v[1], b->in, sizeof b->in);
    memcpy(&b->unit->regs.hart.x[1], b->x, sizeof b->x);
    if (*shape)
        instruction.registers[0] = register_to_share(b, shape);
    bool ran = issue_on(b, instruction);
    for (int place = 0; shape[place]; place++)
        memcpy(b->out[place], b->unit->regs.v[instruction.registers[place]], VL);
    memcpy(b->x, &b->unit->regs.hart.x[1], sizeof b->x);
    return ran;
}

void run_row(bench *b, aic_operation operation, aic_type type, aic_type type2, unsigned flags) {
    if (!try_row(b, operation, type, type2, flags))
        ck_abort_msg("%s", b->rig->footprint.reason);
}

static void draw_mask(uint8_t *mask, uint64_t *seed) {
    unsigned density = test_between(seed, 0, 7);
    for (int word = 0; word < AIC_MASK_BYTES / 8; word++) {
        uint64_t bits = test_random(seed);
        if (density == 1)
            bits &= test_random(seed) >> 20;
        set_lane(mask, word, 64, density == 0 ? 0 : density > 5 ? UINT64_MAX : bits);
    }
}

void draw_operands(bench *b, aic_operation operation, aic_type type) {
    const char *shape = aic_table[operation].format_name;
    type = type == AIC_NONE ? AIC_U32 : type;
    for (int place = 0; shape[place]; place++) {
        fill_with_numbers(b->in[place], VL, type, &b->seed);
        b->x[place] = lane_of(b->in[place], 0, aic_type_bits(type));
        if (shape[place] == 'p')
            draw_mask(b->in[place], &b->seed);
    }
}

void expect(bench *b, const uint8_t *result, const uint8_t *expected, size_t bytes) {
    if (memcmp(result, expected, bytes) == 0)
        return;
    size_t at = 0;
    while (result[at] == expected[at])
        at++;
    ck_abort_msg("%s.%s.%s in mode %d on host %d: byte %zu is 0x%02x, not 0x%02x",
                 aic_table[last_issued.operation].name, aic_type_names[last_issued.type],
                 aic_type_names[last_issued.type2], last_issued.flags, b->host, at, result[at],
                 expected[at]);
}
