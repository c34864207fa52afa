/* Address-space qualifiers. Each becomes one of clang's, and so part of a type. A local object with
 * one gets its room in that buffer when its declaration is first reached. */
#include "sdk/compiler/dialect/rewrite.h"

typedef struct {
    const char *keyword, *space, *attribute;
} buffer;

static const buffer *buffer_of(const token *qualifier) {
    static const buffer buffers[] = {
#define SPACE(keyword, space, attribute, shown) {#keyword, #space, #attribute},
#include "sdk/include/aicsim/buffers.def"
#undef SPACE
    };
    const buffer *found = buffers;
    while (!is(qualifier, found->keyword))
        found++;
    return found;
}

/* In `__gm__ T *__gm__ f()`, the second qualifies a value, which is in no memory. */
static bool qualifies_value(const token *qualifier) {
    return is(qualifier - 1, "*") && !IS_ANY(qualifier + 1, "*", "&");
}

static void become(token *qualifier, bool is_kept, const char *attribute) {
    replace(qualifier,
            is_kept && !qualifies_value(qualifier) ? format("__attribute__((%s))", attribute) : "");
}

void rewrite_any_qualifier(rewriter *r, token *qualifier) {
    become(qualifier, r->facts->typing != TYPES_NONE, "opencl_generic");
}

static bool is_for_device(const function *f, const token *end) {
    for (token *t = f->first; t < end; t = skip(t))
        if (IS_ANY(t, "__aicore__", "__global__", "__simt_vf__", "__simt_callee__", "constexpr") ||
            is_bracketed_qualifier(t))
            return true;
    return has_attribute(f, "device");
}

static bool starts_pointer_type(token *qualifier) {
    int angles = 0;
    for (token *t = qualifier; t->kind == TOKEN_WORD || IS_ANY(t, "::", "<", ">") || angles > 0;) {
        if ((angles += is(t, "<") - is(t, ">")) < 0 || t->kind == TOKEN_EDGE)
            return false;
        if (is(t = skip(t), "*") && angles == 0)
            return true;
    }
    return false;
}

static bool is_inline_variable(const function *f, token *qualifier) {
    bool is_inline = false;
    for (token *t = f->first; t < qualifier; t = skip(t))
        is_inline |= is(t, "inline");
    return is_inline && !f->parameters && f->first->parent == qualifier->parent &&
           !is_for_device(f, qualifier);
}

/* The vendor's const_cast may also change the space, as only a C cast does in clang. */
static void widen_const_cast(token *qualifier) {
    token *t = qualifier - 1;
    while (IS_ANY(t, "const", "volatile"))
        t--;
    if (is(t, "<") && is(t - 1, "const_cast"))
        replace(t - 1, "aic_cast_to");
}

/* To the host, GM's addresses are plain pointers. A string is in GM wherever a function wants it.
 */
void rewrite_gm_qualifier(rewriter *r, token *qualifier) {
    function around = declaration_around(qualifier);
    if (is_inline_variable(&around, qualifier))
        mark_device_variable(r, qualifier);
    widen_const_cast(qualifier);
    bool is_for_host = r->is_c ? r->pass == PASS_HOST
                               : around.parameters && !is_for_device(&around, around.parameters) &&
                                     starts_pointer_type(qualifier);
    bool is_text = is(qualifier + 1 + is(qualifier + 1, "const"), "char") &&
                   (is(qualifier + 1, "const") || is(qualifier - 1, "const"));
    become(qualifier, r->facts->typing == TYPES_ALL && !is_for_host,
           is_text ? "opencl_generic" : "opencl_global");
}

/* C has no references, so there the name is a pointer to the object, which each use follows. */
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

void place_object(const rewriter *r, token *name, const char *space) {
    if (has_initialiser(name))
        refuse(name, "an array in an on-chip buffer cannot have an initialiser");
    const char *word = spell(name, name + 1);
    const char *object = r->is_c ? format("(*%s)", word) : word;
    /* An array of no stated size starts after the others. */
    const char *bytes = is(name + 2, "]") ? "0" : format("sizeof %s", object);
    if (r->is_c)
        follow_pointer_in_scope(name);
    replace(name, format("(%c%s)", r->is_c ? '*' : '&', word));
    insert_before(item_end(name),
                  format(" = %s(__typeof__(&%s))({ static aic_placement aic_here; "
                         "%s(&aic_here, %s, %s); })",
                         r->is_c ? "" : "*", object,
                         is_in_thread_code(r, name) ? "aic_place_shared" : "aic_place",
                         space ? space : format("aic_space_of((__typeof__(&%s))0)", object),
                         bytes));
}

static void refuse_casts_to_alias(token *statement) {
    const token *name = is(statement, "using") ? statement + 1 : item_end(statement) - 1;
    const char *word = spell(name, name + 1);
    for (token *t = item_end(statement); t->kind != TOKEN_EDGE; t++)
        if (is(t, word) && (is(t - 2, "reinterpret_cast") || (is(t - 1, "(") && is(t + 1, ")"))))
            refuse(t, "a cast to an __ssbuf__ pointer cannot use an alias; write the qualifier");
}

/* The scalar unit reaches two buffers, and a bare offset means UB. So a cast to a pointer into the
 * other one has to add its window. */
static void cast_into_ssbuffer(token *qualifier) {
    static const char conversion[] = "(uintptr_t)(aic_ssbuffer_address)(uintptr_t)";
    token *statement = past_template_head(statement_start(qualifier));
    if (IS_ANY(statement, "using", "typedef") && !qualifier->file->is_library)
        refuse_casts_to_alias(statement);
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

static bool is_specifier_of(const token *qualifier, token *statement, const token *name) {
    int angles = 0;
    for (token *t = statement; t < qualifier; t = skip(t))
        angles += is(t, "<") - is(t, ">");
    return angles == 0 && qualifier < name && !is(qualifier - 1, "*");
}

static void place_objects(const rewriter *r, token *qualifier) {
    token *statement = statement_start(qualifier);
    while (is(statement + 1, ":"))
        statement += 2;
    token *name = first_object(statement);
    if (!name || !is_specifier_of(qualifier, statement, name) || is(name + 1, "("))
        return;
    if (!is_in_function(qualifier) && r->is_simt && is(statement, "extern") && is(name + 2, "]")) {
        /* The dynamic memory of a SIMT kernel is the start of UB. */
        replace(statement, "static constexpr");
        insert_before(name, "*");
        replace(name + 1, " = nullptr");
        replace(name + 2, "");
        return;
    }
    if (!is_in_function(qualifier))
        refuse(name, "an array in an on-chip buffer must be declared inside a function");
    for (token *t = statement; t < name; t = skip(t))
        if (IS_ANY(t, "static", "extern"))
            replace(t, "");
    for (; name; name = next_object(name))
        if (is(name + 1, "[") || !has_initialiser(name))
            place_object(r, name, buffer_of(qualifier)->space);
}

void rewrite_buffer_qualifier(rewriter *r, token *qualifier) {
    if (!r->is_c && is(qualifier, "__ssbuf__"))
        cast_into_ssbuffer(qualifier);
    widen_const_cast(qualifier);
    become(qualifier, r->facts->typing != TYPES_NONE && !(r->is_c && r->pass == PASS_HOST),
           buffer_of(qualifier)->attribute);
    if (!qualifier->parent || is(qualifier->parent, "{"))
        place_objects(r, qualifier);
}
