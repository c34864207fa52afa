/* Global variables of device code. The dialect has no mark for them, and clang needs one. */
#include "sdk/compiler/dialect/rewrite.h"

/* With internal linkage, the optimiser can work out what the constructor leaves in a constant. */
void mark_device_variable(const rewriter *r, token *inside) {
    token *first = past_template_head(statement_start(inside));
    first += is(first, "extern") && first[1].kind == TOKEN_LITERAL ? 2 : 0;
    if (r->is_c || (first->edit && strstr(first->edit, "(device")))
        return;
    bool is_constant_member = is(first, "static") && is(first + 1, "const") && first->parent;
    if (!is_constant_member)
        insert_before(first, "__attribute__((device)) ");
    else if (r->pass != PASS_HOST)
        insert_before(first, "__attribute__((device, internal_linkage)) ");
}

static bool has_device_members(token *open) {
    for (token *t = open + 1; t < open->partner; t = skip(t))
        if (is(t, "__aicore__") || is_bracketed_qualifier(t))
            return true;
    return false;
}

/* `static const T name;` in a class of device code. Clang's errors would tell us too, but every
 * file that uses such a library would then be compiled twice. */
void rewrite_static_member(rewriter *r, token *word) {
    if (!is(word + 1, "const") || !word->parent || !is(word->parent, "{") ||
        !IS_ANY(word - 1, ";", "{", "}", ":"))
        return;
    token *name = first_object(word);
    if (name && is(name + 1, ";") && !is_in_function(word) && has_device_members(word->parent))
        mark_device_variable(r, word);
}
