/* Inline assembly in the vendor's syntax. Its operands have the constraint "l", which RISC-V lacks.
 */
#include "sdk/compiler/dialect/rewrite.h"

#include <ctype.h>

/* Each instruction in capitals and without spaces, and the code before and after its operand. */
static const struct {
    const char *text, *before, *after;
} known[] = {
    {"\"MOV%0,SYS_CNT\"", "", " = get_sys_cnt()"},
    {"\"MOV%0,PC\"", "", " = get_pc()"},
    {"\"MOVEMASKMASK[0],%0\"", "aic_set_spr(AIC_SPR_MASK0, ", ")"},
    {"\"MOVEMASKMASK[1],%0\"", "aic_set_spr(AIC_SPR_MASK1, ", ")"},
};

static const char *normalised(const token *literal) {
    char *text = allocate(literal->length), *out = text;
    for (const char *c = literal->text; c < literal->text + literal->length; c++) {
        if (*c == '\\')
            c++;
        else if (!isspace((unsigned char)*c))
            *out++ = (char)toupper((unsigned char)*c);
    }
    return text;
}

static token *find_vendor_operand(token *open) {
    for (token *t = open + 2; t < open->partner; t = skip(t))
        if (IS_ANY(t, "\"l\"", "\"+l\"", "\"=l\"") && is(t + 1, "("))
            return t + 1;
    return NULL;
}

static const char *translated(token *open) {
    token *operand = find_vendor_operand(open);
    if (!operand && !aic_starts_with(open[1].text, "\"NOP"))
        return NULL;
    const char *text = normalised(open + 1);
    if (strcmp(text, "\"NOP\"") == 0)
        return "__asm__ volatile(\"nop\")";
    for (size_t i = 0; operand && i < COUNT(known); i++)
        if (strcmp(text, known[i].text) == 0)
            return format("%s%s%s", known[i].before, spell(operand, skip(operand)), known[i].after);
    return format("aic_refuse_assembly(%s)", text);
}

void rewrite_assembly(rewriter *r, token *word) {
    (void)r;
    token *open = word + 1 + (word[1].kind == TOKEN_WORD);
    const char *code = is(open, "(") && open[1].kind == TOKEN_LITERAL ? translated(open) : NULL;
    if (code) {
        erase(word, skip(open));
        replace(word, code);
    }
}
