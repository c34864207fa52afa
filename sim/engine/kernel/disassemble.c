/* The listing of a kernel file: its code, with symbols and source lines. */
#include "isa/riscv/decode.h"
#include "isa/riscv/print.h"
#include "sim/engine/kernel/kernel.h"
#include "sim/engine/kernel/source.h"

#include <stdlib.h>

/* The user's line if the code is or was inlined into theirs, and otherwise the library's. */
static aic_frame line_at(aic_source *source, uint32_t pc) {
    aic_site site = {pc, AIC_ROOT_CONTEXT};
    aic_frame user = aic_source_user_frame(source, NULL, site);
    if (user.file)
        return user;
    aic_frame frames[AIC_MAX_FRAMES];
    return frames[aic_source_frames(source, NULL, site, frames) - 1];
}

/* The name of the function that starts at `pc`, or NULL. */
static const char *function_at(aic_source *source, uint32_t pc) {
    const char *symbol = aic_source_symbol(source, pc);
    return symbol ? aic_source_name(source, symbol, pc) : NULL;
}

static void print_callee(FILE *out, aic_source *source, uint32_t word, uint32_t pc) {
    aic_rv_instruction in = aic_rv_decode(word);
    const char *callee = in.id == AIC_RV_jal ? function_at(source, pc + in.immediate) : NULL;
    if (callee)
        fprintf(out, " <%s>", callee);
}

static void print_image(FILE *out, const aic_image *image) {
    aic_frame shown = {0};
    for (size_t i = 0; i < image->code_words;) {
        uint32_t pc = AIC_CODE_BASE + 4 * i;
        const char *symbol = function_at(image->source, pc);
        if (symbol)
            fprintf(out, "\n%s:\n", symbol);
        aic_frame line = line_at(image->source, pc);
        if (line.file && (symbol || line.file != shown.file || line.line != shown.line))
            fprintf(out, "; %s:%u\n", line.file, line.line);
        shown = line;

        fprintf(out, "  %08x  ", pc);
        unsigned length = aic_print_instruction(out, image->code + i, image->code_words - i, pc);
        print_callee(out, image->source, image->code[i], pc);
        fputc('\n', out);
        i += length;
    }
}

static void print_images(FILE *out, const aicsim_kernel *kernel) {
    const aic_image *cube = kernel->images[AIC_IMAGE_CUBE];
    const aic_image *vector = kernel->images[AIC_IMAGE_VECTOR];
    if (cube) {
        fprintf(out, "Code for %s cores\n", cube == vector ? "all" : "cube");
        print_image(out, cube);
    }
    if (vector && vector != cube) {
        fprintf(out, "%sCode for vector cores\n", cube ? "\n" : "");
        print_image(out, vector);
    }
}

char *aicsim_kernel_disassemble(const aicsim_kernel *kernel) {
    char *text = NULL;
    size_t bytes;
    FILE *out = open_memstream(&text, &bytes);
    if (!out)
        return NULL;
    print_images(out, kernel);
    if (fclose(out) == 0)
        return text;
    free(text);
    return NULL;
}
