/* The decoder and disassembler, against clang's assembler. */
#include "isa/riscv/print.h"
#include "isa/table.h"
#include "tests/support/guest.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define WORDS_PER_ROW 16

static const char *text_of(const uint32_t *words, size_t count) {
    static char text[128];
    FILE *out = fmemopen(text, sizeof text, "w");
    aic_print_instruction(out, words, count, AIC_CODE_BASE);
    fclose(out);
    return text;
}

/* Random operands, among those that the assembler takes. */
static uint32_t random_word(const aic_rv_row *row, uint64_t *seed) {
    uint32_t operands = test_random(seed) & aic_rv_operand_bits(row);
    if (strchr(row->syntax, 'm') && (operands >> 12 & 7) >= AIC_RV_ROUNDING_COUNT)
        operands |= AIC_RV_DYNAMIC << 12;
    if (strpbrk(row->syntax, "yY"))
        operands &= 0x0dbfffff; /* types that are not reserved */
    else if (strchr(row->syntax, 'V'))
        operands &= ~(7 << 7 | 7 << 20); /* groups of up to eight registers */
    if (strchr(row->syntax, 'M'))
        operands |= 8 << 7; /* the result may not overwrite the mask */
    return row->match | operands;
}

/* The assembler spells marks, checks, fences, targets and the default rounding mode differently. */
static void write_source(FILE *source, uint32_t word, aic_rv_id id) {
    const char *text = text_of(&word, 1);
    const char *last = strrchr(text, ' ');
    if (id == AIC_RV_mark)
        fprintf(source, "slti zero, zero, %s\n", last);
    else if (id == AIC_RV_check || id == AIC_RV_checked)
        fprintf(source, ".word %u\n", word);
    else if (id == AIC_RV_fence)
        fprintf(source, ".word %s << 20 | 0x0f\n", last);
    else if (strpbrk(aic_rv_table[id].syntax, "bj"))
        fprintf(source, "%.*s %s - 0x10000000\n", (int)(last - text), text, last);
    else if (aic_rv_decode(word).rounding == AIC_RV_DYNAMIC)
        fprintf(source, "%s, dyn\n", text);
    else
        fprintf(source, "%s\n", text);
}

START_TEST(listings_assemble_to_the_same_words) {
    enum { COUNT = WORDS_PER_ROW * AIC_RV_ROW_COUNT };
    static uint32_t words[COUNT];
    char *text;
    size_t bytes;
    FILE *source = open_memstream(&text, &bytes);
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        aic_rv_id id = i / WORDS_PER_ROW;
        words[i] = random_word(&aic_rv_table[id], &seed);
        write_source(source, words[i], id);
    }
    fclose(source);

    guest *g = guest_assemble(text);
    ck_assert_uint_eq(g->code_words, COUNT);
    for (int i = 0; i < COUNT; i++)
        if (g->code[i] != words[i])
            ck_abort_msg("%s is %08x, not %08x", text_of(words + i, 1), g->code[i], words[i]);
    guest_free(g);
    free(text);
}
END_TEST

START_TEST(only_the_mark_and_the_trap_overlap_other_rows) {
    for (aic_rv_id first = 0; first < AIC_RV_ROW_COUNT; first++) {
        for (aic_rv_id later = first + 1; later < AIC_RV_ROW_COUNT; later++) {
            const aic_rv_row *a = &aic_rv_table[first], *b = &aic_rv_table[later];
            bool overlap =
                !((a->match ^ b->match) & ~aic_rv_operand_bits(a) & ~aic_rv_operand_bits(b));
            bool is_meant = (first == AIC_RV_mark && later == AIC_RV_slti) ||
                            (first == AIC_RV_unimp && later == AIC_RV_csrrw);
            if (overlap != is_meant)
                ck_abort_msg("%s and %s", a->name, b->name);
        }
    }
}
END_TEST

START_TEST(other_words_are_illegal) {
    /* Zeros, ones, two compressed instructions, ecall, amoadd.w, and a reserved rounding mode. */
    const uint32_t words[] = {0, UINT32_MAX, 0x00010001, 0x00000073, 0x0000202f, 0x00005053};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        ck_assert_int_eq(aic_rv_decode(words[i]).id, AIC_RV_ILLEGAL);
    ck_assert_str_eq(text_of(words + 3, 1), ".word 0x00000073");
}
END_TEST

START_TEST(npu_instructions_are_decoded) {
    guest *g =
        guest_assemble(".insn r4 0x2b, 0, 0, x5, x6, x7, x31\n"
                       ".insn r4 0x0b, 1, 2, x10, x11, x0, x4; lui x0, 13 | 8 << 10 | 2 << 15");
    aic_npu_instruction npu;
    ck_assert_uint_eq(aic_npu_decode(g->code, 3, &npu), 3);
    ck_assert(npu.operation == AIC_OP_atomic && npu.type == AIC_I32 && npu.type2 == AIC_F16);
    ck_assert_uint_eq(npu.flags, 17);
    ck_assert_mem_eq(npu.registers, ((uint8_t[]){10, 11, 0, 4, 5, 6, 7, 31}), 8);
    ck_assert_uint_eq(aic_npu_decode(g->code + 1, 2, &npu), 2);
    ck_assert_mem_eq(npu.registers, ((uint8_t[]){10, 11, 0, 4, 0, 0, 0, 0}), 8);
    ck_assert_ptr_nonnull(strstr(text_of(g->code + 1, 2), "atomic.i32.f16 a0, a1"));
    ck_assert_ptr_nonnull(strstr(text_of(g->code + 1, 2), " auto_sync"));

    ck_assert_uint_eq(aic_npu_decode(g->code, 2, &npu), 0);
    /* No row, no such first type, no such second type, and a lui that is no hint. */
    const uint32_t endings[] = {0x00000037, 0x07c0d037, 0xf800d037, 0x0000d0b7};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        ck_assert_uint_eq(aic_npu_decode((uint32_t[]){g->code[1], endings[i]}, 2, &npu), 0);
    guest_free(g);
}
END_TEST

TEST_SUITE("riscv", listings_assemble_to_the_same_words,
           only_the_mark_and_the_trap_overlap_other_rows, other_words_are_illegal,
           npu_instructions_are_decoded)
