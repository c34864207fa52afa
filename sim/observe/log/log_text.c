#include "sim/observe/log/log_text.h"

#include "isa/numbers/numbers.h"
#include "isa/register_modes.h"
#include "isa/riscv/print.h"
#include "models/cube/fixpipe.h"
#include "sim/engine/engine.h"
#include "sim/observe/inspect/text.h"

#include <inttypes.h>
#include <string.h>

#define ROWS_PER_INSTRUCTION 16
#define UNSIGNED_TYPES (AIC_BITS_8_16_32 | AIC_T(U64))

static const char *pipe_name(unsigned pipe) {
    return pipe < AIC_PIPE_COUNT ? aic_pipe_source_names[pipe] : "ALL";
}

static void print_operands(FILE *out, const aic_core *core, const aic_op *op) {
    const aic_operands *in = &op->operands;
    char text[1024];
    switch (op->operation) {
    case AIC_OP_set_spr:
    case AIC_OP_get_spr:
        fputc(' ', out);
        aic_print_assignment(out, aic_spr_names[in->spr_access.spr],
                             aic_spr_value(core, &core->memory, in->spr_access.spr));
        break;
    case AIC_OP_set_flag:
    case AIC_OP_wait_flag:
        fprintf(out, " from=%s to=%s id=%d", pipe_name(in->flag.from), pipe_name(in->flag.to),
                in->flag.id);
        break;
    case AIC_OP_barrier:
        fprintf(out, " pipe=%s", pipe_name(in->barrier.pipe));
        break;
    case AIC_OP_vector_function:
        fputs(" is complete", out);
        break;
    default:
        aic_format_operands(aic_table[op->operation].format, in, text, sizeof text);
        fprintf(out, " %s", text);
    }
}

void aic_log_instruction(FILE *out, const aic_core *core, const aic_op *op,
                         const aic_footprint *footprint) {
    aic_print_mnemonic(out, op->operation, op->type, op->type2);
    print_operands(out, core, op);
    if (footprint && footprint->useful && aic_table[op->operation].pipe == AIC_PIPE_V)
        fprintf(out, " (%" PRIu64 " lanes)", footprint->useful);
    fputc('\n', out);
}

/* The buffer or tensor that holds an address, with the offset in it. */
static aic_values place_of(const aic_core *core, aic_space space, uint64_t address) {
    if (space != AIC_GM)
        return (aic_values){.name = aic_space_names[space], .offset = AIC_OFFSET(address)};
    return (aic_values){.name = aic_gm_nearest(&core->machine->gm, address)->name,
                        .offset = address % AIC_GM_MAX_BYTES};
}

void aic_log_scalar_access(FILE *out, const aic_scalar_event *event) {
    const aic_scalar_access *access = event->access;
    aic_values place = place_of(event->core, event->space, access->address);
    bool is_cached = event->route == AIC_VIA_CACHE_HIT || event->route == AIC_VIA_CACHE_MISS;
    fprintf(out, "%s.u%d %s+0x%" PRIx64, access->is_store ? "store" : "load", 8 * access->bytes,
            place.name, place.offset);
    aic_print_assignment(out, "", access->value);
    fputs(is_cached ? " in the data cache\n" : "\n", out);
}

static aic_type shown_type(unsigned operation, aic_type type, aic_type bits_type) {
    bool moves_bits = !(aic_table[operation].types & ~(UNSIGNED_TYPES | AIC_UNTYPED));
    bool is_copy = aic_table[operation].pipe != AIC_PIPE_V;
    if (type == AIC_NONE || (moves_bits && is_copy && bits_type != AIC_NONE))
        return bits_type;
    return moves_bits && aic_type_bits(type) == aic_type_bits(bits_type) ? bits_type : type;
}

static aic_type written_type(const aic_op *op, aic_type bits_type) {
    switch (op->operation) {
    case AIC_OP_mmad:
    case AIC_OP_mmad_mx:
    case AIC_OP_mmad_sparse:
        return op->operands.mmad.c_type;
    case AIC_OP_fixpipe:
        return aic_quant_of(op).to;
    case AIC_OP_load_bias:
        return op->type == AIC_NONE ? bits_type : AIC_F32;
    case AIC_OP_vcmpv: /* these write bits, or records of a score and an index */
    case AIC_OP_vcmpvs:
    case AIC_OP_vsort32:
    case AIC_OP_vmerge:
    case AIC_OP_vmerge_until_empty:
        return AIC_NONE;
    default:
        return shown_type(op->operation, op->type2 ? op->type2 : op->type, bits_type);
    }
}

/* Returns the bytes for which no rows were left. */
static uint64_t print_write(FILE *out, const aic_core *core, const aic_access *access,
                            aic_type type, uint64_t *rows_left) {
    uint64_t left_out = aic_range_bytes(&access->range);
    AIC_FOR_EACH_RUN (at, &access->range) {
        if (*rows_left == 0)
            return left_out;
        aic_values values = place_of(core, access->space, at);
        values.data = access->space == AIC_GM
                          ? aic_global(&core->memory, at)
                          : aic_local(core->memory.peers[access->peer], access->space, at);
        values.bytes = access->range.bytes;
        values.type = type;
        *rows_left -= aic_print_values(out, &values, *rows_left);
        left_out -= access->range.bytes - values.bytes;
    }
    return left_out;
}

void aic_log_writes(FILE *out, const aic_core *core, const aic_op *op,
                    const aic_footprint *footprint, aic_type bits_type) {
    uint64_t rows_left = ROWS_PER_INSTRUCTION, left_out = 0;
    for (uint32_t i = 0; i < footprint->count; i++)
        if (footprint->accesses[i].mode & AIC_WRITE && !footprint->accesses[i].is_filler)
            left_out += print_write(out, core, &footprint->accesses[i], written_type(op, bits_type),
                                    &rows_left);
    if (left_out)
        fprintf(out, "    and %" PRIu64 " more bytes\n", left_out);
}

void aic_log_changed_results(FILE *out, const aic_core *core, uint64_t known[AIC_BANK_SLOTS]) {
    for (unsigned slot = 0; slot < AIC_BANK_SLOTS; slot++) {
        uint64_t value = core->memory.results[slot];
        if (value != known[slot])
            aic_print_word(out, aic_spr_names[AIC_BANK_RESULT * AIC_BANK_SLOTS + slot], value);
        known[slot] = value;
    }
}

/* ---- Register rows ---- */

/* The integer type of the same kind that is `bits` wide. */
static aic_type resized(aic_type type, unsigned bits) {
    for (aic_type other = AIC_I8; other <= AIC_U64; other++)
        if (aic_type_bits(other) == bits &&
            aic_is_signed_integer(other) == aic_is_signed_integer(type))
            return other;
    return AIC_NONE;
}

static aic_type result_type(const aic_npu_instruction *in) {
    unsigned bits = aic_type_bits(in->type);
    if (aic_is_on_pairs(in->operation, in->flags))
        return AIC_U32;
    switch (in->operation) {
    case AIC_OP_reg_exp_sub:
        return AIC_F32;
    case AIC_OP_reg_muls_cast:
        return AIC_F16;
    case AIC_OP_reg_histogram:
        return AIC_U16;
    case AIC_OP_reg_pack:
        return resized(in->type, bits / 2);
    case AIC_OP_reg_unpack:
        return resized(in->type, bits * 2);
    case AIC_OP_reg_sum:
        return aic_is_integer(in->type) && bits == 16 ? resized(in->type, 32) : in->type;
    case AIC_OP_reg_scatter:
        return in->type;
    default:
        return in->type2 ? in->type2 : in->type;
    }
}

static bool is_enabled(const uint8_t *mask, unsigned bit) {
    return bit < AIC_VREG_BYTES && mask[bit / 8] >> bit % 8 & 1;
}

/* A mask has a bit for each byte, and the first of a lane's counts. */
static void print_mask(FILE *out, const uint8_t *mask, unsigned lane_bytes) {
    unsigned lanes = AIC_VREG_BYTES / lane_bytes, stretches = 0;
    for (unsigned lane = 0; lane < lanes; lane++) {
        if (!is_enabled(mask, lane * lane_bytes))
            continue;
        unsigned first = lane;
        while (is_enabled(mask, (lane + 1) * lane_bytes))
            lane++;
        fprintf(out, "%s %u", stretches++ ? "" : " lanes", first);
        if (lane > first)
            fprintf(out, "..%u", lane);
    }
    fprintf(out, "%s of %u\n", stretches ? "" : " no lanes", lanes);
}

static void print_result(FILE *out, const aic_register_step *step, unsigned place, aic_type type) {
    char letter = step->operands[place].letter, name[AIC_REGISTER_TEXT_BYTES];
    const void *bytes = step->operands[place].after;
    aic_operand_register(letter, step->operands[place].number, name);
    if (letter == 'X') {
        aic_print_word(out, name, *(const uint64_t *)bytes);
    } else if (letter == 'P') {
        fprintf(out, "    %s:", name);
        print_mask(out, bytes, aic_later(aic_type_bits(type) / 8, 1));
    } else if (letter == 'V' || letter == 'A') {
        aic_values values = {name, 0, bytes, AIC_VREG_BYTES, type, .is_register = true};
        aic_print_values(out, &values, UINT64_MAX);
    }
}

/* Scalars are shown by their values. The one that names a variable is for the checker alone. */
static void print_register_operands(FILE *out, const aic_register_step *step) {
    for (unsigned place = 0; place < step->operand_count; place++) {
        char letter = step->operands[place].letter, name[AIC_REGISTER_TEXT_BYTES];
        if (letter == 'n')
            continue;
        aic_operand_register(letter, step->operands[place].number, name);
        fprintf(out, "%s%s", place ? ", " : " ", name);
        if (letter == 'x' || letter == 'X')
            fprintf(out, "=0x%" PRIx64, *(const uint64_t *)step->operands[place].before);
    }
}

void aic_log_register_step(FILE *out, const aic_register_step *step, aic_type bits_type) {
    const aic_npu_instruction *in = step->instruction;
    aic_print_mnemonic(out, in->operation, in->type, in->type2);
    print_register_operands(out, step);
    if (in->flags)
        fprintf(out, " mode=%d", in->flags);
    if (step->lanes)
        fprintf(out, " (%u of %u lanes)", step->active_lanes, step->lanes);
    fputc('\n', out);
    aic_type type = shown_type(in->operation, result_type(in), bits_type);
    for (unsigned place = 0; place < step->operand_count; place++)
        print_result(out, step, place,
                     step->operands[place].letter == 'P' && !in->type ? AIC_NONE : type);
}

static bool block_differs(const uint8_t *ub, const uint8_t *known, uint64_t at) {
    return memcmp(ub + at, known + at, AIC_BLOCK_BYTES) != 0;
}

void aic_log_changed_blocks(FILE *out, const aic_core *core, const aic_register_step *step,
                            uint8_t *known, aic_type bits_type) {
    const aic_npu_instruction *in = step->instruction;
    const uint8_t *ub = core->memory.buffers[AIC_UB];
    uint64_t size = core->machine->chip.buffer_bytes[AIC_UB];
    aic_type type = shown_type(in->operation, result_type(in), bits_type);
    for (uint64_t at = 0; at < size; at += AIC_BLOCK_BYTES) {
        uint64_t start = at;
        while (at < size && block_differs(ub, known, at))
            at += AIC_BLOCK_BYTES;
        if (at == start)
            continue;
        memcpy(known + start, ub + start, at - start);
        aic_values values = {aic_space_names[AIC_UB], start, ub + start, at - start, type, false};
        aic_print_values(out, &values, UINT64_MAX);
    }
}
