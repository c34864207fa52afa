#include "sdk/compiler/dialect/facts.h"

#include "sdk/compiler/dialect/diagnostics.h"
#include "sdk/compiler/dialect/syntax.h"

#include <stdlib.h>

static size_t place_in_line(const token *t) {
    const token *first = t;
    while (first[-1].kind != TOKEN_EDGE && first[-1].line == t->line)
        first--;
    return t - first;
}

static bool is_same_place(const token *a, const token *b) {
    return a->line == b->line && a->length == b->length &&
           memcmp(a->text, b->text, a->length) == 0 && strcmp(a->file->path, b->file->path) == 0 &&
           place_in_line(a) == place_in_line(b);
}

bool knows(const file_facts *facts, fact_kind kind, const token *t) {
    for (const fact *f = facts->list; f; f = f->next)
        if (f->kind == kind && is_same_place(f->place, t))
            return true;
    return false;
}

static void add_fact(file_facts *facts, fact_kind kind, const token *t) {
    if (!t || knows(facts, kind, t))
        return;
    fact *added = allocate(sizeof *added);
    *added = (fact){kind, t, facts->list};
    facts->list = added;
    facts->count++;
}

static token *token_of(const token_list *list, const diagnostic *d) {
    return d->path ? token_at(list, d->path, d->line, d->column) : NULL;
}

static bool names_kernel(token *t) {
    function f = declaration_around(t);
    return f.parameters == t + 1 && find_specifier(&f, "__global__");
}

/* No other function's declaration starts with its name. */
static bool names_unmarked_constructor(const token *t) {
    return IS_ANY(t - 1, ";", "{", "}", ":") && is(t + 1, "(") && !t->file->is_library;
}

static bool starts_launch_argument(const token *t) {
    const token *open = t->parent;
    return open && IS_ANY(t - 1, "(", ",") && is(open, "(") && is(open - 1, ">") &&
           is(open - 2, ">") && is(open - 3, ">");
}

/* The next note of the same error, or NULL. */
static const diagnostic *note_after(const diagnostic *d) {
    for (d = d->next; d && d->is_note; d = d->next)
        if (d->path)
            return d;
    return NULL;
}

static bool is_in_device_code(token *t) {
    function caller = declaration_around(t);
    return find_specifier(&caller, "__global__") || find_specifier(&caller, "__aicore__");
}

/* The start of the argument that a note's "in 2nd argument" means. */
static token *argument_named(token *callee, const char *note) {
    token *t = callee;
    while (!IS_ANY(t, "(", "{", ";") && t->kind != TOKEN_EDGE)
        t++;
    const char *place = note;
    while (strstr(place, " in "))
        place = strstr(place, " in ") + strlen(" in ");
    for (long count = strtol(place, NULL, 10); count > 1 && IS_ANY(t, "(", "{", ","); count--)
        t = item_end(t + 1);
    return IS_ANY(t, "(", "{", ",") ? t + 1 : NULL;
}

/* Clang's copy constructors and assignments take only objects in no named memory. */
static void learn_of_copy(file_facts *facts, const diagnostic *error, token *at, const char *note) {
    bool is_read = strstr(note, "cannot bind reference in") != NULL;
    bool is_declared = is(at - 1, ">") || (at[-1].kind == TOKEN_WORD && !is(at - 1, "return"));
    if (is(at, "=") && !is(at + 1, "{") && (is_read || strstr(note, "'this' object is in")))
        add_fact(facts, FACT_STORED_OBJECT, at);
    else if (!is_read)
        return;
    else if (strstr(error->text, "function for call") || (is_declared && IS_ANY(at + 1, "(", "{")))
        add_fact(facts, FACT_LOADED_OBJECT, argument_named(at, note));
    else if (is_declared && is(at + 1, "="))
        add_fact(facts, FACT_LOADED_OBJECT, at + 2);
    else if (IS_ANY(at - 1, "return", "(", ",", "{"))
        add_fact(facts, FACT_LOADED_OBJECT, at);
}

/* A kernel's signature has lost its __gm__, so a call to a template may fail on that first. */
static bool refuses_gm_argument(token *at, const diagnostic *note, const token *kernel) {
    return strstr(note->text, "cannot pass pointer to") &&
           declaration_around(at).parameters != kernel + 1;
}

static void learn_from_note(file_facts *facts, const diagnostic *error, token *at,
                            const diagnostic *note, token *other) {
    bool is_declaration = strstr(note->text, "declared here") != NULL;
    if (names_kernel(at) && other->file->is_library)
        add_fact(facts, FACT_LIBRARY_NAME, at);
    else if (names_kernel(other) && is_in_device_code(at) &&
             (strstr(note->text, "__global__ function") || refuses_gm_argument(at, note, other) ||
              (is_declaration && strstr(error->text, "global"))))
        add_fact(facts, FACT_CALLED_KERNEL, other);
    else if (is_declaration && aic_starts_with(error->text, "reference to __host__ variable"))
        add_fact(facts, FACT_DEVICE_VARIABLE, other);
    else if (names_unmarked_constructor(other) &&
             strstr(is_declaration ? error->text : note->text, "to __host__ function"))
        add_fact(facts, FACT_DEVICE_CONSTRUCTOR, other);
}

static void learn_from_error(file_facts *facts, const token_list *list, const diagnostic *error) {
    token *at = token_of(list, error), *other;
    if (!at)
        return;
    if (aic_starts_with(error->text, "automatic variable qualified") && !note_after(error) &&
        is(at->parent, "{") && !has_initialiser(at))
        add_fact(facts, FACT_OBJECT_IN_BUFFER, at);
    if (strstr(error->text, "of type 'void *'") && starts_launch_argument(at))
        add_fact(facts, FACT_UNTYPED_ARGUMENT, at);
    if (strstr(error->text, "__device__ function") && strstr(error->text, "in global initializer"))
        add_fact(facts, FACT_DEVICE_VARIABLE, declaration_around(at).first);
    for (const diagnostic *note = note_after(error); note; note = note_after(note)) {
        learn_of_copy(facts, error, at, note->text);
        if ((other = token_of(list, note)))
            learn_from_note(facts, error, at, note, other);
    }
}

bool learn_facts(file_facts *facts, const token_list *list, const char *messages) {
    size_t before = facts->count;
    for (const diagnostic *d = read_diagnostics(messages); d; d = d->next)
        if (d->is_error)
            learn_from_error(facts, list, d);
    return facts->count > before;
}
