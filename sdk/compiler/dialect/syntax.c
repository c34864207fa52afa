#include "sdk/compiler/dialect/syntax.h"

/* Words whose parentheses are no parameter list. */
static bool takes_operands(const token *t) {
    return IS_ANY(t, "__attribute__", "decltype", "__decltype", "__typeof__", "typeof", "alignas",
                  "_Alignas", "sizeof", "__mix__", "__launch_bounds__", "__maxnreg__");
}

bool is_bracketed_qualifier(const token *open) {
    if (!is(open, "[") || !is(open->partner - 1, "aicore"))
        return false;
    const token *next = open->partner + 1;
    return (next->kind == TOKEN_WORD || IS_ANY(next, "~", "::")) &&
           (is(open + 1, "aicore") || is(open + 1, "host"));
}

static token *first_specifier(token *t) {
    for (;;) {
        if (t[-1].kind == TOKEN_WORD)
            t--;
        else if ((is(t - 1, ")") && takes_operands(t[-1].partner - 1)) ||
                 (is(t - 1, "]") && is_bracketed_qualifier(t[-1].partner)))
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

bool has_attribute(const function *f, const char *word) {
    for (token *t = f->first; t != f->parameters && !ends_declaration(t); t = skip(t))
        for (token *inner = t; is(t - 1, "__attribute__") && inner < t->partner; inner++)
            if (is(inner, word))
                return true;
    return false;
}

/* Its template arguments may hold calls, and a function in C may return a struct. */
static bool opens_class(token *brace) {
    token *head = past_template_head(statement_start(brace));
    if (!IS_ANY(head, "class", "struct", "union"))
        return false;
    token *parameters = find_parameters(head);
    return !parameters || parameters > brace;
}

/* Unlike that of a class or a namespace, the head of a function or lambda has parameters. */
static bool opens_function(token *brace) {
    if (!is(brace, "{") || opens_class(brace))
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
    for (token *open = t->parent; open; open = open->parent)
        if (opens_function(open))
            return true;
    return false;
}

/* Braces that initialise a member come before a comma or the constructor's body. */
static bool ends_statement(const token *t) {
    return t->kind == TOKEN_EDGE || IS_ANY(t, ";", "{", "(", "[") ||
           (is(t, ":") && IS_ANY(t - 1, "public", "protected", "private")) ||
           (is(t, "}") && !IS_ANY(t + 1, ",", "{", ")", ">", ";"));
}

token *statement_start(token *t) {
    while (!ends_statement(t - 1))
        t = t[-1].partner ? t[-1].partner : t - 1;
    return t;
}

token *past_template_head(token *t) {
    while (is(t, "template") && is(t + 1, "<")) {
        int angles = 0;
        for (t++; (angles += is(t, "<") - is(t, ">")) > 0 && !ends_declaration(t);)
            t = skip(t);
        t += !ends_declaration(t);
    }
    return t;
}

static function declaration_at(token *first) {
    function f = {.first = first};
    token *rest = past_template_head(first);
    if (!IS_ANY(rest, "using", "typedef", "static_assert"))
        f.parameters = find_parameters(rest);
    if (f.parameters)
        f.body = find_body(f.parameters);
    return f;
}

function declaration_around(token *t) {
    for (token *open = t->parent; open; open = open->parent)
        if (!is(open, "{") || opens_function(open))
            t = open;
    return declaration_at(statement_start(t));
}

token *item_end(token *t) {
    int angles = 0;
    for (; !ends_declaration(t) && (angles > 0 || !is(t, ",")); t = skip(t))
        angles += is(t, "<") - (angles > 0 && is(t, ">"));
    return t;
}

bool has_initialiser(token *name) {
    token *t = name + 1;
    while (is(t, "[") || takes_operands(t))
        t = skip(t + !is(t, "["));
    return !IS_ANY(t, ",", ";");
}

static bool follows_name(const token *t) {
    return IS_ANY(t, ",", ";", "[", "=", "{", "(", "__attribute__");
}

token *next_object(token *name) {
    for (token *t = item_end(name); is(t, ","); t = item_end(t + 1))
        if (t[1].kind == TOKEN_WORD && follows_name(t + 2))
            return t + 1;
    return NULL;
}

static bool is_qualifier(const token *t) {
    return IS_ANY(t, "const", "volatile", "static", "extern", "typename", "struct", "class",
                  "union", "enum", "template", "__extension__", "__gm__", "__ubuf__", "__cbuf__",
                  "__ca__", "__cb__", "__cc__", "__biasbuf__", "__fbuf__", "__ssbuf__");
}

/* Two names in a row can only be a type and a declarator. */
token *first_object(token *statement) {
    if (IS_ANY(statement, "return", "goto", "else", "do", "case", "using", "typedef", "throw",
               "delete", "new", "namespace", "sizeof", "if", "asm", "__asm__", "constexpr",
               "register", "friend"))
        return NULL;
    bool has_type = false;
    int angles = 0;
    for (token *t = statement; !ends_declaration(t) && angles >= 0; t = skip(t)) {
        angles += is(t, "<") - is(t, ">");
        if (angles > 0 || IS_ANY(t, "::", ">") || is_qualifier(t))
            continue;
        if (IS_ANY(t, "typedef", "constexpr"))
            return NULL;
        if (takes_operands(t)) {
            has_type |= !IS_ANY(t, "__attribute__", "alignas", "_Alignas");
            t++;
        } else if (t->kind != TOKEN_WORD) {
            return has_type && IS_ANY(t, "*", "&") && !declaration_at(statement).body
                       ? next_object(t)
                       : NULL;
        } else if (has_type && !is(t - 1, "::") && follows_name(t + 1)) {
            return t;
        } else {
            has_type = true;
        }
    }
    return NULL;
}

bool defines_main(const token_list *list) {
    for (token *t = list->first; t < list->end; t = skip(t))
        if (is(t, "main") && is(t + 1, "(") && find_body(t + 1))
            return true;
    return false;
}
