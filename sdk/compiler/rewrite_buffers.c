/* Address-space qualifiers. A pointer's address says which memory it is in, so on pointers they
 * are dropped. A local array with one gets its room in that buffer when it is first reached. */
#include "sdk/compiler/rewrite.h"
#include "sdk/compiler/syntax.h"

static const char *space_of(const token *qualifier) {
    static const char *const spaces[][2] = {
        {"__cbuf__", "AIC_L1"},   {"__ca__", "AIC_L0A"},  {"__cb__", "AIC_L0B"},
        {"__cc__", "AIC_L0C"},    {"__fbuf__", "AIC_FB"}, {"__biasbuf__", "AIC_BT"},
        {"__ssbuf__", "AIC_SSB"},
    };
    for (size_t i = 0; i < sizeof spaces / sizeof *spaces; i++)
        if (is(qualifier, spaces[i][0]))
            return spaces[i][1];
    return "AIC_UB";
}

static bool is_attribute(const token *t) {
    return IS_ANY(t, "__attribute__", "alignas", "_Alignas");
}

static bool is_array_name(const token *t) {
    return t->kind == TOKEN_WORD && is(t + 1, "[");
}

/* The name of the array that the qualifier's declaration starts with, or NULL. */
static token *find_array_name(token *qualifier) {
    if (qualifier->parent && !is(qualifier->parent, "{"))
        return NULL;
    int angles = 0;
    for (token *t = qualifier + 1; t->kind != TOKEN_EDGE && angles >= 0; t = skip(t)) {
        if (angles == 0 && is_array_name(t))
            return t;
        angles += is(t, "<") - is(t, ">");
        bool is_of_type = t->kind == TOKEN_WORD || IS_ANY(t, "::", ">") ||
                          (is(t, "(") && (is_attribute(t - 1) || is(t - 1, "decltype")));
        if (is(t, ";") || (angles == 0 && !is_of_type))
            break;
    }
    return NULL;
}

/* C has no references, so there the name is a pointer to the array, which each use follows. */
static void follow_pointer_in_scope(token *name) {
    const char *word = spell(name, name + 1);
    for (token *t = name + 1; t < name->parent->partner; t++) {
        if (!is(t, word) || IS_ANY(t - 1, ".", "->"))
            continue;
        if (t[-1].kind == TOKEN_WORD && !IS_ANY(t - 1, "return", "sizeof", "else", "do"))
            refuse(t, format("'%s' hides an array in an on-chip buffer; rename it", word));
        replace(t, format("(*%s)", word));
    }
}

/* Returns the token after the declarator. */
static token *place_array(const rewriter *r, token *name, const char *space) {
    token *end = name + 1;
    while (is(end, "[") || is_attribute(end) || is(end, "("))
        end = skip(end);
    if (!IS_ANY(end, ";", ","))
        refuse(name, "an array in an on-chip buffer cannot have an initialiser");

    const char *word = spell(name, name + 1);
    const char *array = r->is_c ? format("(*%s)", word) : word;
    /* An array of no stated size starts after the others. */
    const char *bytes = is(name + 2, "]") ? "0" : format("sizeof %s", array);
    if (r->is_c)
        follow_pointer_in_scope(name);
    replace(name, format("(%c%s)", r->is_c ? '*' : '&', word));
    insert_before(end, format(" = %s(__typeof__(&%s))({ static aic_placement aic_here; "
                              "aic_place(&aic_here, %s, %s); })",
                              r->is_c ? "" : "*", array, space, bytes));
    return end;
}

/* The scalar unit reaches two buffers, and a bare offset means UB. So a cast to a pointer into the
 * other one has to add its window. */
static void cast_into_ssbuffer(token *qualifier) {
    static const char conversion[] = "(void *)(aic_ssbuffer_address)(uintptr_t)";
    token *open = qualifier - 1, *close = qualifier;
    while (IS_ANY(open, "const", "volatile"))
        open--;
    while (close->kind == TOKEN_WORD || IS_ANY(close, "::", "*"))
        close++;
    if (!is(close - 1, "*"))
        return;
    if (is(open - 1, "reinterpret_cast") && is(close + 1, "(")) {
        insert_before(close + 1, format("(%s", conversion));
        insert_after(close[1].partner, ")");
    } else if (open->partner == close && (open[-1].kind != TOKEN_WORD || is(open - 1, "return")) &&
               !IS_ANY(close + 1, ";", ",", ")", ">", "=", "{")) {
        insert_after(close, conversion);
    }
}

void rewrite_buffer_qualifier(rewriter *r, token *qualifier) {
    if (!r->is_c && is(qualifier, "__ssbuf__"))
        cast_into_ssbuffer(qualifier);
    token *name = find_array_name(qualifier);
    replace(qualifier, "");
    if (!name || is(qualifier - 1, "typedef"))
        return;
    if (!is_in_function(qualifier))
        refuse(name, "an array in an on-chip buffer must be declared inside a function");
    if (IS_ANY(qualifier - 1, "static", "extern"))
        replace(qualifier - 1, "");
    for (;;) {
        token *end = place_array(r, name, space_of(qualifier));
        name = end + 1;
        if (is(end, ";") || !is_array_name(name))
            return;
    }
}
