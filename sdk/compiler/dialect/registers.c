/* Vector functions, and the address registers that follow their loops. */
#include "sdk/compiler/dialect/rewrite.h"

#define MAX_LOOPS 4

static token *next_semicolon(token *t) {
    while (!IS_ANY(t, ";", ")"))
        t = skip(t);
    return t;
}

/* The hardware runs loops of the form `for (T i = ...; i < n; ...)` where T is uint16_t. The
 * compiler may unroll them, so each is marked in the source, by a second variable. */
static void mark_hardware_loop(token *loop) {
    token *index = first_object(loop + 2), *test = next_semicolon(loop + 2) + 1;
    if (!index || !is(test - 1, ";") || test[-1].edit || !is(test + 1, "<") ||
        !is(test, spell(index, index + 1)))
        return;
    const char *name = spell(index, index + 1);
    insert_before(test - 1,
                  format(", *aic_loop_ __attribute__((unused)) = (_Generic(%s, unsigned short: 1, "
                         "default: 0) ? aic_start_loop(%s) : 0, (__typeof__(%s) *)0)",
                         name, spell(test, next_semicolon(test)), name));
}

static bool opens_block(const token *brace) {
    const token *before = brace - 1;
    if (is(before, ")"))
        return !IS_ANY(before->partner - 1, "__attribute__", "alignas");
    return IS_ANY(before, "{", "}", ";", ":", "else", "do", "__aic_vector_code__");
}

/* The hardware orders the loads and stores of one register, which to the programmer is a variable.
 * Every object is offered a number, and clang chooses the function that suits its type. */
static void number_objects(rewriter *r, token *statement) {
    const char *calls = "";
    token *end = NULL;
    for (token *name = first_object(statement); name; name = next_object(name)) {
        const char *word = spell(name, name + 1);
        if (name->edit || is(name + 1, "("))
            return;
        r->variable_count++;
        if (!r->is_c)
            calls = format("%s aic_number_variable(%s, %u);", calls, word, r->variable_count);
        else if (has_initialiser(name))
            calls = format("%s aic_number_variable(&%s, %u);", calls, word, r->variable_count);
        else
            calls = format("%s aic_number_variables(&%s, sizeof %s, __alignof__(%s), %u);", calls,
                           word, word, word, r->variable_count);
        for (end = item_end(name); is(end, ",");)
            end = item_end(end + 1);
    }
    if (end && is(end, ";"))
        insert_after(end, calls);
}

/* The last is the type that our macros hand to an instruction. */
static bool holds_no_register(const token *statement) {
    return IS_ANY(statement, "static", "extern", "class", "enum", "aic_operand");
}

void number_registers(rewriter *r, token *body) {
    for (token *t = body + 1; t < body->partner; t = skip(t)) {
        if (is(t, "{") && opens_block(t))
            number_registers(r, t);
        else if (IS_ANY(t - 1, "{", "}", ";") && !holds_no_register(t))
            number_objects(r, t);
    }
}

/* The brace that opens a statement's block, or the semicolon of one that has none. */
static token *statement_head_end(token *t) {
    while (!IS_ANY(t, "{", ";") && t->kind != TOKEN_EDGE)
        t = skip(t);
    return t;
}

static void mark_vector_code(rewriter *r, token *body) {
    if (r->pass == PASS_HOST || !r->has_vector_registers || !body || body < r->vector_code_end)
        return;
    token *end = statement_head_end(body);
    r->vector_code_end = skip(end);
    for (token *t = body; t < r->vector_code_end; t++)
        if (is(t, "for") && is(t + 1, "("))
            mark_hardware_loop(t);
    if (!r->is_c && !body->file->is_library && is(end, "{"))
        number_registers(r, end);
}

/* The rest of __VEC_SCOPE__ comes before its last word: `if (...) {} else for (...)`. */
static token *start_of_scope(token *word) {
    token *otherwise = word[-1].partner - 2;
    return otherwise[-1].partner[-1].partner - 1;
}

static bool is_in_vector_code(token *t) {
    for (const token *open = t->parent; open; open = open->parent)
        if (is(open - 1, "__aic_vector_code__"))
            return true;
    function around = declaration_around(t);
    return find_specifier(&around, "__simd_vf__") || find_specifier(&around, "__simd_callee__");
}

/* Whether the function around a token has calls nearby in its file, and all are in vector code. */
static bool is_vector_helper(token *word) {
    function around = declaration_around(word);
    if (word->file->is_library || !around.parameters)
        return false;
    token *name = around.parameters - 1, *t = name;
    while (t[-1].kind != TOKEN_EDGE && t[-1].file == word->file)
        t--;
    bool is_called = false;
    for (; t->kind != TOKEN_EDGE && t->file == word->file; t++) {
        if (t->length != name->length || memcmp(t->text, name->text, t->length) != 0 ||
            !is_in_function(t))
            continue;
        if (!is_in_vector_code(t))
            return false;
        is_called = true;
    }
    return is_called;
}

/* Within a vector function, it is only a block. */
void rewrite_vector_scope(rewriter *r, token *word) {
    bool is_nested = word < r->vector_function_end || is_vector_helper(word);
    erase(is_nested ? start_of_scope(word) : word, word + 1);
    mark_vector_code(r, word + 1);
    if (!is_nested)
        r->vector_function_end = skip(statement_head_end(word + 1));
}

void rewrite_vector_callee(rewriter *r, token *qualifier) {
    replace(qualifier, "__attribute__((always_inline))");
    mark_vector_code(r, function_around(qualifier).body);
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
    mark_vector_code(r, f.body);
    if (!f.body || r->pass == PASS_HOST)
        return;
    r->vector_function_end = f.body->partner;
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
    token *commas[MAX_LOOPS];
    int count = 0;
    for (token *t = word + 2; t < word[1].partner; t = skip(t)) {
        if (is(t, ",") && count == MAX_LOOPS)
            refuse(word, "an address register follows at most four loops");
        if (is(t, ","))
            commas[count++] = t;
    }
    /* A helper is inlined into loops that it cannot see. */
    function around = declaration_around(word);
    bool is_lost = !loop_around(word) && find_specifier(&around, "__simd_callee__");
    replace(word, is_lost && r->pass != PASS_HOST ? "aic_address_without_loop" : "aic_address");
    token *loop = word;
    for (int i = count - 1; i >= 0; i--) {
        loop = loop_around(loop);
        insert_after(commas[i], format(" %s,", loop ? index_of(loop) : "0"));
    }
    for (int unused = count; count > 0 && unused < MAX_LOOPS; unused++)
        insert_before(commas[0], ", 0, 0");
}
