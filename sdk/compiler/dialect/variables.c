/* Global variables of device code. The dialect has no mark for them, and clang needs one. */
#include "sdk/compiler/dialect/rewrite.h"

void mark_device_variable(const rewriter *r, token *inside) {
    token *first = past_template_head(statement_start(inside));
    first += is(first, "extern") && first[1].kind == TOKEN_LITERAL ? 2 : 0;
    if (!r->is_c && !(first->edit && strstr(first->edit, "(device)")))
        insert_before(first, "__attribute__((device)) ");
}

static bool is_device_mark(const token *t) {
    return is(t, "__aicore__") || is_bracketed_qualifier(t);
}

static bool has_device_members(token *open) {
    for (token *t = open + 1; t < open->partner; t = skip(t))
        if (is_device_mark(t))
            return true;
    return false;
}

static bool defines_template_constructor(token *mark) {
    token *head = mark->parent ? statement_start(mark->parent) : mark;
    token *key = past_template_head(head);
    function f = function_around(mark);
    return key > head && IS_ANY(key, "class", "struct") && f.body && !is(f.parameters - 2, "~") &&
           is(f.parameters - 1, spell(key + 1, key + 2)) && !find_specifier(&f, "constexpr");
}

/* The vendor's compiler runs a constant's constructor while it compiles, as clang does only if that
 * is constexpr. A template's may always be. */
static void make_constructors_constant(const token *member) {
    const char *path = member->file->path;
    for (token *t = member->parent; t->kind != TOKEN_EDGE; t--)
        if (t->edit && is_device_mark(t) && strcmp(t->file->path, path) == 0 &&
            !strstr(t->edit, "constexpr") && defines_template_constructor(t))
            insert_after(t, " constexpr");
}

/* `static const T name;` in a class of device code. Clang's errors would tell us too, but every
 * file that uses such a library would then be compiled twice. */
void rewrite_static_member(rewriter *r, token *word) {
    if (r->pass == PASS_HOST || !is(word + 1, "const") || !word->parent || !is(word->parent, "{") ||
        statement_start(word) != word)
        return;
    token *name = first_object(word);
    if (name && is(name + 1, ";") && !is_in_function(word) && has_device_members(word->parent)) {
        mark_device_variable(r, word);
        make_constructors_constant(word);
    }
}
