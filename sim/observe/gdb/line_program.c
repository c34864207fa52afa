#include "sim/observe/gdb/line_program.h"

#include "isa/arch.h"
#include "isa/riscv/decode.h"

#include <dwarf.h>
#include <stdlib.h>

/* Words in a row that have one line. */
typedef struct {
    size_t start, end;
    aic_table_line line;
    bool acts; /* it has an NPU instruction, a tensor's element access or a call */
} stretch;

/* DWARF's line machine, as the program so far has left it. */
typedef struct {
    FILE *out;
    uint32_t line;
    bool is_statement;
    bool is_in_sequence;
} line_state;

static aic_table_line line_of(const aic_word_line *word) {
    return word->call.number ? word->call : word->own;
}

static int compare_lines(const void *left, const void *right) {
    const aic_table_line *a = left, *b = right;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static bool acts_at(const aic_image *image, size_t word) {
    aic_npu_instruction npu;
    aic_rv_instruction in = aic_rv_decode(image->code[word]);
    bool is_call = (in.id == AIC_RV_jal || in.id == AIC_RV_jalr) && in.rd == AIC_RV_RA;
    return is_call || in.id == AIC_RV_mark ||
           aic_npu_decode(image->code + word, image->code_words - word, &npu);
}

static stretch stretch_at(const aic_image *image, const aic_word_line *words, size_t start) {
    stretch found = {start, start + 1, line_of(&words[start]), acts_at(image, start)};
    for (; found.end < image->code_words; found.end++) {
        const aic_word_line *word = &words[found.end];
        aic_table_line line = line_of(word);
        if (word->is_in_unit != words[start].is_in_unit || word->ends_prologue ||
            (line.number && compare_lines(&line, &found.line) != 0))
            break;
        found.acts |= acts_at(image, found.end);
    }
    return found;
}

/* Signed LEB128. For a number from 0 up it is also a valid unsigned one. */
static void put_operation(FILE *out, int operation, int64_t operand) {
    fputc(operation, out);
    for (; operand < -64 || operand >= 64; operand >>= 7)
        fputc((int)(operand & 0x7f) | 0x80, out);
    fputc((int)(operand & 0x7f), out);
}

static void advance_to(line_state *state, size_t word) {
    uint64_t address = AIC_CODE_BASE + word * sizeof(uint32_t);
    fwrite((uint8_t[]){0, 1 + sizeof address, DW_LNE_set_address}, 1, 3, state->out);
    fwrite(&address, sizeof address, 1, state->out);
}

static void end_sequence(line_state *state, size_t word) {
    if (state->is_in_sequence) {
        advance_to(state, word);
        fwrite((uint8_t[]){0, 1, DW_LNE_end_sequence}, 1, 3, state->out);
    }
    *state = (line_state){.out = state->out, .line = 1, .is_statement = true};
}

static void put_row(line_state *state, const stretch *row, bool is_statement, bool ends_prologue) {
    advance_to(state, row->start);
    put_operation(state->out, DW_LNS_set_file, row->line.file);
    put_operation(state->out, DW_LNS_advance_line, (int64_t)row->line.number - state->line);
    if (is_statement != state->is_statement)
        fputc(DW_LNS_negate_stmt, state->out);
    if (ends_prologue)
        fputc(DW_LNS_set_prologue_end, state->out);
    fputc(DW_LNS_copy, state->out);
    *state = (line_state){state->out, row->line.number, is_statement, .is_in_sequence = true};
}

/* gdb stops only at statements. The compiler moves a line's arithmetic far from it, even out of its
 * loop, so where a line acts, only the stretches that do so are statements. */
bool aic_write_line_program(FILE *out, const aic_image *image, const aic_word_line *words) {
    aic_table_line *acting = calloc(image->code_words, sizeof *acting);
    size_t count = 0;
    if (!acting)
        return false;
    for (size_t word = 0; word < image->code_words; word++)
        if (words[word].is_in_unit && acts_at(image, word))
            acting[count++] = line_of(&words[word]);
    qsort(acting, count, sizeof *acting, compare_lines);

    line_state state = {.out = out};
    end_sequence(&state, 0);
    for (stretch row = {0}; row.end < image->code_words;) {
        row = stretch_at(image, words, row.end);
        bool is_statement =
            row.acts || !bsearch(&row.line, acting, count, sizeof *acting, compare_lines);
        if (words[row.start].is_in_unit)
            put_row(&state, &row, is_statement, words[row.start].ends_prologue);
        else
            end_sequence(&state, row.start);
    }
    end_sequence(&state, image->code_words);
    free(acting);
    return true;
}
