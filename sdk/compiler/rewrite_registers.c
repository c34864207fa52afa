/* Vector functions, and the address registers that follow their loops. */
#include "sdk/compiler/rewrite.h"
#include "sdk/compiler/syntax.h"

#define MAX_LOOPS 4

static token *next_semicolon(token *t) {
    while (!IS_ANY(t, ";", ")"))
        t = skip(t);
    return t;
}

/* The hardware runs loops of the form `for (uint16_t i = 0; i < n; ...)`. The compiler may unroll
 * them, so each is marked in the source, by a second variable. */
static void mark_hardware_loops(const rewriter *r, token *body) {
    if (r->pass == PASS_HOST || !body || !is(body, "{"))
        return;
    for (token *t = body; t < body->partner; t++) {
        if (!is(t, "for") || !is(t + 2, "uint16_t") || !is(t + 4, "="))
            continue;
        token *test = next_semicolon(t + 2) + 1;
        if (is(test - 1, ";") && !test[-1].edit && is(test, spell(t + 3, t + 4)) &&
            is(test + 1, "<"))
            insert_before(test - 1,
                          format(", aic_loop_ __attribute__((unused)) = aic_start_loop(%s)",
                                 spell(test, next_semicolon(test))));
    }
}

void rewrite_vector_scope(rewriter *r, token *word) {
    erase(word, word + 1);
    mark_hardware_loops(r, word + 1);
}

void rewrite_vector_callee(rewriter *r, token *qualifier) {
    replace(qualifier, "__attribute__((always_inline))");
    mark_hardware_loops(r, function_around(qualifier).body);
}

/* Calling the function issues it: see __VEC_SCOPE__ in aicsim/register.h. It is kept out of line
 * so that none of its vector code can be moved to where the scalar unit would run it. */
void rewrite_vector_function(rewriter *r, token *qualifier) {
    function f = function_around(qualifier);
    replace(qualifier, "__attribute__((noinline))");
    if (!f.parameters)
        return;
    token *last = f.parameters->partner;
    last += is(last + 1, "const");
    if (!r->is_c && !is(last + 1, "noexcept"))
        insert_after(last, " noexcept");
    mark_hardware_loops(r, f.body);
    if (!f.body || r->pass == PASS_HOST)
        return;
    if (!r->has_vector_registers)
        refuse(qualifier,
               "__simd_vf__ needs vector registers, which dav-2201 (the 910b chips) lacks");
    insert_after(
        f.body,
        " if (!aic_enter_vector_function()) return; __typeof__(aic_enter_vector_function()) "
        "aic_scope_ __attribute__((cleanup(aic_leave_vector_function))) = 1; ");
}

/* The `for` whose body starts at, or else holds, this token. */
static token *loop_around(token *t) {
    for (; t; t = t->parent)
        if (is(t - 1, ")") && is(t[-1].partner - 1, "for"))
            return t[-1].partner - 1;
    return NULL;
}

static const char *index_of(token *loop) {
    token *t = loop + 2;
    while (t < loop[1].partner && !IS_ANY(t, "=", ";", "{"))
        t = skip(t);
    if (t == loop[1].partner || is(t, ";") || t[-1].kind != TOKEN_WORD)
        refuse(loop, "a loop that an address register follows must start by setting its index");
    return spell(t - 1, t);
}

/* (size, stride, ...) becomes a call of aic_address. The last stride goes with the innermost loop.
 */
void rewrite_loop_address(rewriter *r, token *word) {
    (void)r;
    token *commas[MAX_LOOPS];
    int count = 0;
    for (token *t = word + 2; t < word[1].partner; t = skip(t)) {
        if (is(t, ",") && count == MAX_LOOPS)
            refuse(word, "an address register follows at most four loops");
        if (is(t, ","))
            commas[count++] = t;
    }
    replace(word, "aic_address");
    token *loop = word;
    for (int i = count - 1; i >= 0; i--) {
        loop = loop_around(loop);
        insert_after(commas[i], format(" %s,", loop ? index_of(loop) : "0"));
    }
    for (int unused = count; count > 0 && unused < MAX_LOOPS; unused++)
        insert_before(commas[0], ", 0, 0");
}
