#include "sdk/compiler/syntax.h"

/* Words whose parentheses are no parameter list. */
static bool takes_operands(const token *t) {
    return IS_ANY(t, "__attribute__", "decltype", "__decltype", "__typeof__", "typeof", "alignas",
                  "sizeof", "__mix__");
}

static token *first_specifier(token *t) {
    for (;;) {
        if (t[-1].kind == TOKEN_WORD)
            t--;
        else if (is(t - 1, ")") && takes_operands(t[-1].partner - 1))
            t = t[-1].partner;
        else
            return t;
    }
}

static bool ends_declaration(const token *t) {
    return t->kind == TOKEN_EDGE || is(t, ";") || (t->partner && t->partner < t);
}

static token *find_parameters(token *t) {
    int angles = 0;
    for (; !ends_declaration(t) && !is(t, "{"); t = skip(t)) {
        if (is(t, "operator")) {
            for (t = skip(t + 1); !is(t, "(") && !ends_declaration(t);)
                t = skip(t);
            return is(t, "(") ? t : NULL;
        }
        angles += is(t, "<") - is(t, ">");
        if (angles <= 0 && is(t, "="))
            break;
        if (angles <= 0 && is(t, "(") && !takes_operands(t - 1))
            return t;
    }
    return NULL;
}

static token *find_body(token *parameters) {
    bool has_initialisers = false;
    for (token *t = skip(parameters); !ends_declaration(t); t = skip(t)) {
        has_initialisers |= is(t, ":");
        bool is_initialiser = has_initialisers && (t[-1].kind == TOKEN_WORD || is(t - 1, ">"));
        if (is(t, "{") && !is_initialiser)
            return t;
    }
    return NULL;
}

function function_around(token *specifier) {
    function f = {.first = first_specifier(specifier), .parameters = find_parameters(specifier)};
    if (f.parameters)
        f.body = find_body(f.parameters);
    return f;
}

token *find_specifier(const function *f, const char *word) {
    for (token *t = f->first; f->parameters && t < f->parameters; t = skip(t))
        if (is(t, word))
            return t;
    return NULL;
}

/* Unlike that of a class or a namespace, the head of a function or lambda has parameters. */
static bool opens_function(const token *brace) {
    if (!is(brace, "{"))
        return false;
    if (IS_ANY(brace - 1, "]", "}"))
        return true;
    for (const token *t = brace - 1; t->kind != TOKEN_EDGE && !IS_ANY(t, ";", "{", "}"); t--) {
        if (is(t, ")") && !takes_operands(t->partner - 1))
            return true;
        if (is(t, ")"))
            t = t->partner;
    }
    return false;
}

bool is_in_function(const token *t) {
    for (const token *open = t->parent; open; open = open->parent)
        if (opens_function(open))
            return true;
    return false;
}

bool defines_main(const token_list *list) {
    for (token *t = list->first; t < list->end; t = skip(t))
        if (is(t, "main") && is(t + 1, "(") && find_body(t + 1))
            return true;
    return false;
}
