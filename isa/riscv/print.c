#include "isa/riscv/print.h"

#include "isa/riscv/decode.h"
#include "isa/table.h"

#include <string.h>

const char *const aic_integer_names[32] = {"zero", "ra", "sp",  "gp",  "tp", "t0", "t1", "t2",
                                           "s0",   "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
                                           "a6",   "a7", "s2",  "s3",  "s4", "s5", "s6", "s7",
                                           "s8",   "s9", "s10", "s11", "t3", "t4", "t5", "t6"};

const char *const aic_float_names[32] = {
    "ft0", "ft1", "ft2", "ft3", "ft4",  "ft5",  "ft6", "ft7", "fs0",  "fs1", "fa0",
    "fa1", "fa2", "fa3", "fa4", "fa5",  "fa6",  "fa7", "fs2", "fs3",  "fs4", "fs5",
    "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11"};

static void print_csr(FILE *out, int32_t csr) {
    static const char *const names[] = {
        [AIC_CSR_FFLAGS] = "fflags", [AIC_CSR_FRM] = "frm", [AIC_CSR_FCSR] = "fcsr"};
    if (csr >= AIC_CSR_FFLAGS && csr <= AIC_CSR_FCSR)
        fputs(names[csr], out);
    else if (csr == AIC_CSR_VLENB)
        fputs("vlenb", out);
    else
        fprintf(out, "0x%x", csr);
}

static void print_vector_type(FILE *out, int32_t type) {
    static const char *const groups[8] = {"m1", "m2", "m4", "m8", "reserved", "mf8", "mf4", "mf2"};
    fprintf(out, "e%d, %s, %s, %s", 8 << (type >> 3 & 7), groups[type & 7],
            type & 0x40 ? "ta" : "tu", type & 0x80 ? "ma" : "mu");
}

static void print_rounding(FILE *out, aic_rv_rounding rounding) {
    static const char *const names[AIC_RV_ROUNDING_COUNT] = {"rne", "rtz", "rdn", "rup", "rmm"};
    if (rounding != AIC_RV_DYNAMIC)
        fprintf(out, ", %s", names[rounding]);
}

static void print_immediate(FILE *out, char letter, int32_t value, uint32_t pc) {
    switch (letter) {
    case 'b':
    case 'j':
        fprintf(out, "0x%x", pc + value);
        break;
    case 'u':
        fprintf(out, "0x%x", value & 0xfffff);
        break;
    case 'f':
        fprintf(out, "0x%x", value);
        break;
    case 'c':
        print_csr(out, value);
        break;
    case 'y':
    case 'Y':
        print_vector_type(out, value);
        break;
    default:
        fprintf(out, "%d", value);
    }
}

/* NULL unless the letter stands for a scalar register, the mask or punctuation. */
static const char *fixed_text(const aic_rv_instruction *in, char letter) {
    switch (letter) {
    case 'd':
        return aic_integer_names[in->rd];
    case 's':
        return aic_integer_names[in->rs1];
    case 't':
        return aic_integer_names[in->rs2];
    case 'D':
        return aic_float_names[in->rd];
    case 'S':
        return aic_float_names[in->rs1];
    case 'T':
        return aic_float_names[in->rs2];
    case 'R':
        return aic_float_names[in->rs3];
    case 'M':
        return "v0";
    case ',':
        return ", ";
    case '(':
        return "(";
    case ')':
        return ")";
    default:
        return NULL;
    }
}

static void print_operand(FILE *out, const aic_rv_instruction *in, char letter, uint32_t pc) {
    const char *text = fixed_text(in, letter);
    if (text)
        fputs(text, out);
    else if (letter == 'V')
        fprintf(out, "v%d", in->rd);
    else if (letter == 'U' || letter == 'W')
        fprintf(out, "v%d", letter == 'U' ? in->rs1 : in->rs2);
    else if (letter == 'z')
        fprintf(out, "%d", in->rs1);
    else if (letter == 'm')
        print_rounding(out, in->rounding);
    else
        print_immediate(out, letter, in->immediate, pc);
}

static void print_scalar(FILE *out, const aic_rv_instruction *in, uint32_t pc) {
    const aic_rv_row *row = &aic_rv_table[in->id];
    for (const char *letter = row->name; *letter; letter++)
        fputc(*letter == '_' ? '.' : *letter, out);
    if (*row->syntax)
        fputc(' ', out);
    for (const char *letter = row->syntax; *letter; letter++)
        print_operand(out, in, *letter, pc);
}

static void print_packed_operands(FILE *out, const aic_npu_instruction *npu, unsigned bytes) {
    for (unsigned i = 0; i * sizeof(uint64_t) < bytes; i++)
        fprintf(out, "%s%s", i ? ", " : " ", aic_integer_names[npu->registers[i]]);
    if (npu->flags & AIC_AUTO_SYNC)
        fputs(" auto_sync", out);
    if (npu->flags & AIC_ORDERING)
        fputs(" ordering", out);
    if (npu->flags & AIC_UNCACHED)
        fputs(" uncached", out);
}

void aic_operand_register(char letter, uint8_t number, char text[AIC_REGISTER_TEXT_BYTES]) {
    const char *kind = strchr("Pp", letter) ? "p" : letter == 'U' ? "ureg" : "v";
    if (strchr("Xxn", letter))
        snprintf(text, AIC_REGISTER_TEXT_BYTES, "%s", aic_integer_names[number]);
    else
        snprintf(text, AIC_REGISTER_TEXT_BYTES, "%s%d", kind, number);
}

static void print_register_operands(FILE *out, const aic_npu_instruction *npu) {
    char shape[AIC_OPERAND_WORDS + 1];
    aic_register_shape(npu->operation, npu->flags, shape);
    for (unsigned i = 0; shape[i]; i++) {
        char name[AIC_REGISTER_TEXT_BYTES];
        aic_operand_register(shape[i], npu->registers[i], name);
        fprintf(out, "%s%s", i ? ", " : " ", name);
    }
    if (npu->flags)
        fprintf(out, " mode=%d", npu->flags);
}

void aic_print_mnemonic(FILE *out, unsigned operation, aic_type type, aic_type type2) {
    fputs(aic_table[operation].name, out);
    if (type != AIC_NONE)
        fprintf(out, ".%s", aic_type_names[type]);
    if (type2 != AIC_NONE)
        fprintf(out, ".%s", aic_type_names[type2]);
}

static void print_npu(FILE *out, const aic_npu_instruction *npu) {
    const aic_row *row = &aic_table[npu->operation];
    aic_print_mnemonic(out, npu->operation, npu->type, npu->type2);
    if (row->kind == AIC_ROW_REGISTER)
        print_register_operands(out, npu);
    else
        print_packed_operands(out, npu, row->format->bytes);
}

unsigned aic_print_instruction(FILE *out, const uint32_t *words, size_t count, uint32_t pc) {
    aic_npu_instruction npu;
    unsigned length = aic_npu_decode(words, count, &npu);
    if (length) {
        print_npu(out, &npu);
        return length;
    }
    aic_rv_instruction in = aic_rv_decode(words[0]);
    if (in.id == AIC_RV_ILLEGAL)
        fprintf(out, ".word 0x%08x", words[0]);
    else
        print_scalar(out, &in, pc);
    return 1;
}
