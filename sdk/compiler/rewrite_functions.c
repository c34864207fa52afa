/* Kernels and device functions. */
#include "isa/kernel_file.h"
#include "sdk/compiler/launch_stubs.h"
#include "sdk/compiler/rewrite.h"
#include "sdk/compiler/syntax.h"

static aicsim_cores cores_of_mix(const token *ratio) {
    const char *text =
        ratio->partner == ratio + 4 ? format("%c:%c", *ratio[1].text, *ratio[3].text) : "";
    if (strcmp(text, "1:2") == 0)
        return AICSIM_CORES_MIX;
    if (strcmp(text, "1:1") == 0)
        return AICSIM_CORES_MIX_1_1;
    if (strcmp(text, "1:0") == 0)
        return AICSIM_CORES_CUBE;
    if (strcmp(text, "0:1") != 0)
        refuse(ratio, "__mix__ takes (1, 2), (1, 1), (1, 0) or (0, 1)");
    return AICSIM_CORES_VECTOR;
}

static aicsim_cores declared_cores(const function *kernel) {
    const token *mix = find_specifier(kernel, "__mix__");
    if (mix)
        return cores_of_mix(mix + 1);
    if (find_specifier(kernel, "__vector__"))
        return AICSIM_CORES_VECTOR;
    return find_specifier(kernel, "__cube__") ? AICSIM_CORES_CUBE : AICSIM_CORES_DEFAULT;
}

/* The cores that every task type among the tokens comes to. Where they differ, that is a mix. */
static aicsim_cores cores_of_task_types(const token *first, const token *end,
                                        aicsim_cores otherwise) {
    bool on_vector = false, on_cube = false, has_default = false;
    for (const token *t = first; t < end; t++) {
        has_default |= is(t, "AIC_FOR_ANY_KEY");
        if (t->kind == TOKEN_WORD && starts_with(t->text, "KERNEL_TYPE_")) {
            on_vector |= !IS_ANY(t, "KERNEL_TYPE_AIC_ONLY", "KERNEL_TYPE_MIX_AIC_1_0");
            on_cube |= !IS_ANY(t, "KERNEL_TYPE_AIV_ONLY", "KERNEL_TYPE_MIX_AIV_1_0",
                               "KERNEL_TYPE_MIX_VECTOR_CORE", "KERNEL_TYPE_VECTORCORE");
        }
    }
    if (!on_vector && !on_cube)
        return otherwise;
    if (!has_default) {
        on_vector |= otherwise != AICSIM_CORES_CUBE;
        on_cube |= otherwise != AICSIM_CORES_VECTOR;
    }
    if (on_vector == on_cube)
        return AICSIM_CORES_MIX;
    return on_cube ? AICSIM_CORES_CUBE : AICSIM_CORES_VECTOR;
}

/* One that stands outside any function is for the kernels after it, and moves into them. */
void rewrite_default_task_type(rewriter *r, token *word) {
    replace(word, "");
    if (is_in_function(word))
        return;
    token *end = word;
    while (!is(end, ";"))
        end = skip(end);
    r->outer_task_type = spell(word, end + 1);
    r->outer_cores = cores_of_task_types(word, end, r->default_cores);
    erase(word, end + 1);
}

static bool runs_in(const rewriter *r, aicsim_cores cores, pass where) {
    if (!r->has_separate_cores)
        return where == PASS_VECTOR;
    return (where == PASS_VECTOR && cores != AICSIM_CORES_CUBE) ||
           (where == PASS_CUBE && cores != AICSIM_CORES_VECTOR);
}

/* What cannot run in this pass need not be parsed, and templates that it uses are never made. */
static void drop_body(rewriter *r, const function *f, const char *instead) {
    r->has_dropped_code |= !f->body->file->is_library;
    erase_inside(f->body);
    insert_after(f->body, instead);
}

/* The body becomes a lambda that aic_enter calls with the launch's arguments, so that any struct
 * arrives intact. */
static void read_arguments_from_memory(rewriter *r, const function *kernel) {
    token *end = kernel->parameters->partner + 1;
    rewrite(r, &(token_list){.first = kernel->parameters, .end = end});
    insert_after(kernel->body, format(" aic_enter([]%s __attribute__((device, always_inline)) {",
                                      spell(kernel->parameters, end)));
    insert_before(kernel->body->partner, "}); ");
}

static bool has_c_linkage(const token *t) {
    return t->parent && is(t->parent - 1, "\"C\"");
}

/* Whether the system's headers or ours have declared a global function of this name. */
static bool is_library_function(const token *name) {
    const char *word = spell(name, name + 1);
    for (const token *t = name - 1; t->kind != TOKEN_EDGE; t--)
        if (t->file->is_library && is(t, word) && is(t + 1, "(") &&
            (!t->parent || has_c_linkage(t)))
            return true;
    return false;
}

/* Operators have names such as sqrt and index. As C++ functions they only overload the library's.
 */
static void avoid_library_name(const function *kernel) {
    if (!kernel->parameters || !is_library_function(kernel->parameters - 1))
        return;
    if (is(kernel->first - 1, "\"C\""))
        replace(kernel->first - 1, "\"C++\"");
    else if (has_c_linkage(kernel->first))
        insert_before(kernel->first, "extern \"C++\" ");
}

static size_t count_commas(token *open) {
    size_t count = 0;
    for (token *t = open + 1; t < open->partner; t = skip(t))
        count += is(t, ",");
    return count;
}

/* Whether the name starts a call with as many arguments as the kernel takes. */
static bool starts_call(token *name, const function *kernel) {
    token *t = name + 1;
    for (int angles = 0; t->kind != TOKEN_EDGE && (angles > 0 || is(t, "<")); t = skip(t))
        angles += is(t, "<") - is(t, ">");
    return !IS_ANY(name - 1, ".", "->", "::") && is(t, "(") &&
           count_commas(t) == count_commas(kernel->parameters);
}

/* Operators that share an entry point mark it as a kernel, and call it from their own. */
static bool is_called_by_kernel(const function *kernel) {
    token *name = kernel->parameters - 1;
    const char *word = spell(name, name + 1);
    for (token *t = name; t->kind != TOKEN_EDGE; t++) {
        if (!is(t, "__global__"))
            continue;
        function caller = function_around(t);
        if (!caller.body || is(caller.parameters - 1, word))
            continue;
        for (token *use = caller.body; use < caller.body->partner; use++)
            if (is(use, word) && starts_call(use, kernel))
                return !is_library_function(name);
    }
    return false;
}

void rewrite_kernel(rewriter *r, token *global) {
    function kernel = function_around(global);
    if (!r->is_c && kernel.parameters && is_called_by_kernel(&kernel)) {
        replace(global, "__attribute__((device, always_inline))");
        if (r->pass == PASS_HOST && kernel.body)
            drop_body(r, &kernel, "");
        return;
    }
    replace(global, r->is_c ? "" : "__attribute__((global))");
    if (!r->is_c)
        avoid_library_name(&kernel);
    if (!kernel.body)
        return;
    aicsim_cores declared = declared_cores(&kernel);
    aicsim_cores otherwise = r->outer_task_type ? r->outer_cores : r->default_cores;
    aicsim_cores cores =
        declared ? declared : cores_of_task_types(kernel.body, kernel.body->partner, otherwise);
    r->has_kernels = true;
    r->has_open_kernels |= cores == AICSIM_CORES_DEFAULT;
    for (pass p = 0; cores != AICSIM_CORES_DEFAULT && p < PASS_COUNT; p++)
        r->is_needed[p] |= runs_in(r, cores, p);

    bool runs_here = runs_in(r, cores, r->pass);
    if (r->pass != PASS_HOST)
        insert_after(global,
                     runs_here ? format(" __attribute__((used, section(\"%s%d\")))",
                                        AIC_SECTION_KERNELS, declared ? declared : r->default_cores)
                               : " __attribute__((section(\"" AIC_SECTION_UNUSED "\")))");
    if (r->pass == PASS_HOST && r->launch_headers && !r->is_c)
        add_launch_stub(&kernel, r->launch_headers);
    if (runs_here && r->mentions_block_variables)
        insert_after(kernel.body, " aic_set_block_variables();");
    if (runs_here && r->outer_task_type && !declared)
        insert_after(kernel.body, r->outer_task_type);
    if (!runs_here)
        drop_body(r, &kernel, "");
    else if (!r->is_c)
        read_arguments_from_memory(r, &kernel);
}

static bool states_task_type(const function *f) {
    for (const token *t = f->body; t && t < f->body->partner; t++)
        if (IS_ANY(t, "AIC_FOR_ANY_KEY", "AIC_FOR_ONE_KEY"))
            return true;
    return false;
}

void rewrite_device_function(rewriter *r, token *aicore) {
    function f = function_around(aicore);
    /* Clang lets both sides call a constexpr function unless it is marked. */
    if (r->is_c || find_specifier(&f, "constexpr") || find_specifier(&f, "__global__")) {
        replace(aicore, "");
        return;
    }
    replace(aicore, "__attribute__((device))");
    /* The record of a task type counts for the kernel in whose code it lies. */
    if (!aicore->file->is_library && states_task_type(&f))
        insert_after(aicore, " __attribute__((always_inline))");
    bool host_needs_body = find_specifier(&f, "auto") || find_specifier(&f, "decltype") ||
                           find_specifier(&f, "__host__") || is_in_function(aicore);
    if (r->pass == PASS_HOST && f.body && !host_needs_body)
        drop_body(r, &f, "__builtin_trap();");
}
