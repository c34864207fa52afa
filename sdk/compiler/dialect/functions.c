/* Kernels and device functions. */
#include "isa/kernel_file.h"
#include "sdk/compiler/dialect/launch_stubs.h"
#include "sdk/compiler/dialect/rewrite.h"

static aicsim_cores cores_of_mix(const token *ratio) {
    const token *cubes = ratio + 1, *vectors = ratio + 3;
    bool is_pair = ratio->partner == ratio + 4;
    if (is_pair && is(cubes, "1") && IS_ANY(vectors, "0", "1", "2"))
        return is(vectors, "2")   ? AICSIM_CORES_MIX
               : is(vectors, "1") ? AICSIM_CORES_MIX_1_1
                                  : AICSIM_CORES_CUBE;
    if (!is_pair || !is(cubes, "0") || !is(vectors, "1"))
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

/* The simulator reads a task type's value from the kernel file. This only spares the pass for the
 * other kind of core, where the type is written as one of the dialect's constants. */
static aicsim_cores cores_of_task_type(const token *open) {
    const token *type = open->partner == open + 2 ? open + 1 : open;
    if (IS_ANY(type, "KERNEL_TYPE_AIC_ONLY", "KERNEL_TYPE_MIX_AIC_1_0"))
        return AICSIM_CORES_CUBE;
    return IS_ANY(type, "KERNEL_TYPE_AIV_ONLY", "KERNEL_TYPE_MIX_AIV_1_0",
                  "KERNEL_TYPE_MIX_VECTOR_CORE", "KERNEL_TYPE_VECTORCORE")
               ? AICSIM_CORES_VECTOR
               : AICSIM_CORES_MIX;
}

/* The cores that every task type among the tokens comes to. Where they differ, that is a mix. */
static aicsim_cores cores_of_task_types(const token *first, const token *end,
                                        aicsim_cores otherwise) {
    bool on_vector = false, on_cube = false, has_default = false;
    for (const token *t = first; t < end; t++) {
        has_default |= is(t, "AIC_FOR_ANY_KEY");
        if (is(t, "aic_task_cores")) {
            on_vector |= cores_of_task_type(t + 2) != AICSIM_CORES_CUBE;
            on_cube |= cores_of_task_type(t + 2) != AICSIM_CORES_VECTOR;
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

/* The host passes plain pointers, and a kernel has one symbol whatever is part of types. */
static void erase_gm_from_signature(const function *kernel) {
    for (token *t = kernel->parameters; t < kernel->parameters->partner; t++)
        if (is(t, "__gm__"))
            replace(t, "");
}

/* The body becomes a lambda that aic_enter calls with the launch's arguments, so that any struct
 * arrives intact. */
static void read_arguments_from_memory(rewriter *r, const function *kernel) {
    token *end = kernel->parameters->partner + 1;
    rewrite_range(r, kernel->parameters, end);
    insert_after(kernel->body, format(" aic_enter([]%s __attribute__((device, always_inline)) {",
                                      spell(kernel->parameters, end)));
    insert_before(kernel->body->partner, "}); ");
}

/* Operators have names such as sqrt and index. As C++ functions they only overload the library's.
 */
static void give_cpp_linkage(const function *kernel) {
    if (is(kernel->first - 1, "\"C\""))
        replace(kernel->first - 1, "\"C++\"");
    else
        insert_before(kernel->first, "extern \"C++\" ");
}

/* The vendor's Matmul passes messages through it, which must first be cleared. */
static bool takes_message_workspace(const function *kernel) {
    for (const token *t = kernel->parameters; t < kernel->parameters->partner; t++)
        if (is(t, "__kfc_workspace__"))
            return true;
    return false;
}

static void define_kernel(rewriter *r, token *global, const function *kernel) {
    aicsim_cores declared = declared_cores(kernel);
    const char *for_threads = r->is_simt && !declared ? begin_thread_kernel(r, kernel) : NULL;
    declared = for_threads ? AICSIM_CORES_VECTOR : declared;
    aicsim_cores otherwise = r->outer_task_type ? r->outer_cores : r->default_cores;
    aicsim_cores cores =
        declared ? declared : cores_of_task_types(kernel->body, kernel->body->partner, otherwise);
    r->has_kernels = true;
    r->has_open_kernels |= cores == AICSIM_CORES_DEFAULT;
    for (pass p = 0; p < PASS_COUNT; p++)
        r->is_needed[p] |= runs_in(r, cores, p);

    bool runs_here = runs_in(r, cores, r->pass);
    if (r->pass != PASS_HOST)
        insert_after(global,
                     runs_here ? format(" __attribute__((used, section(\"%s%d\")))",
                                        AIC_SECTION_KERNELS, declared ? declared : r->default_cores)
                               : " __attribute__((section(\"" AIC_SECTION_UNUSED "\")))");
    if (r->pass == PASS_HOST && r->writes_launch_stubs && !r->is_c)
        add_launch_stub(kernel, &r->launch_stubs);
    if (!runs_here) {
        drop_body(r, kernel, "");
        return;
    }
    insert_after(kernel->body, " aic_set_block_variables();");
    if (declared && !find_specifier(kernel, "__mix__"))
        insert_after(kernel->body, " aic_lacks_scheduler = 1;");
    if (declared != AICSIM_CORES_CUBE && takes_message_workspace(kernel))
        insert_after(kernel->body, " AscendC::clearWorkspace(__get_kfc_workspace_addr());");
    if (r->outer_task_type && !declared)
        insert_after(kernel->body, r->outer_task_type);
    if (for_threads)
        insert_after(kernel->body, " aic_start_threads<true>(0, []() __attribute__((device)) {");
    if (!r->is_c)
        read_arguments_from_memory(r, kernel);
    if (for_threads) {
        insert_after(kernel->body, for_threads);
        insert_before(kernel->body->partner, "}); ");
    }
}

/* Operators that share an entry point mark it as a kernel, and call it from their own. */
static void demote_kernel(rewriter *r, token *global, const function *kernel) {
    replace(global, "__attribute__((device, always_inline))");
    if (r->pass == PASS_HOST && kernel->body)
        drop_body(r, kernel, "");
}

void rewrite_kernel(rewriter *r, token *global) {
    function kernel = function_around(global);
    replace(global, r->is_c ? "" : "__attribute__((global))");
    if (!kernel.parameters)
        return;
    if (knows(r->facts, FACT_LIBRARY_NAME, kernel.parameters - 1))
        give_cpp_linkage(&kernel);
    if (knows(r->facts, FACT_CALLED_KERNEL, kernel.parameters - 1)) {
        demote_kernel(r, global, &kernel);
        return;
    }
    if (kernel.body)
        define_kernel(r, global, &kernel);
    if (!r->is_c)
        erase_gm_from_signature(&kernel);
}

static bool starts_launch(const token *t) {
    return is(t, "<") && t->text[1] == '<' && t->text[2] == '<' && is_in_function(t);
}

/* An operator's kernel file often ends with a host function that launches it. The vendor's build
 * does not compile that, and so it may be wrong. */
void drop_launching_functions(rewriter *r, token *end) {
    erase(end, end + 1);
    for (token *t = end; t->kind != TOKEN_EDGE; t--) {
        function f = starts_launch(t) ? declaration_around(t) : (function){0};
        if (f.body) {
            drop_body(r, &f, "__builtin_trap();");
            t = f.body;
        }
    }
}

static bool states_task_type(const function *f) {
    for (const token *t = f->body; t && t < f->body->partner; t++)
        if (is(t, "aic_task_cores"))
            return true;
    return false;
}

static bool deduces_result(const function *f) {
    if (!find_specifier(f, "auto") && !find_specifier(f, "decltype"))
        return false;
    for (const token *t = f->body; t < f->body->partner; t++)
        if (is(t, "return") && !is(t + 1, ";"))
            return true;
    return false;
}

/* `aicore` is __aicore__, or the bracket of its older spellings [aicore] and [host, aicore]. */
void rewrite_device_function(rewriter *r, token *aicore) {
    function f = function_around(aicore);
    bool is_for_host = is(aicore, "[") && is(aicore + 1, "host");
    erase(aicore, skip(aicore));
    replace(aicore, " ");
    if (r->is_simt && !aicore->file->is_library && !find_specifier(&f, "__global__"))
        give_thread_names(r, &f);
    /* Clang lets both sides call a constexpr function unless it is marked. */
    bool is_for_both = find_specifier(&f, "constexpr") && !has_attribute(&f, "host");
    if (r->is_c || is_for_both || find_specifier(&f, "__global__"))
        return;
    replace(aicore, is_for_host ? " __attribute__((host, device))" : " __attribute__((device))");
    /* The record of a task type counts for the kernel in whose code it lies. */
    if (!aicore->file->is_library && states_task_type(&f))
        insert_after(aicore, " __attribute__((always_inline))");
    if (r->pass != PASS_HOST || !f.body || is_for_host)
        return;
    if (!deduces_result(&f) && !has_attribute(&f, "host") && !is_in_function(aicore))
        drop_body(r, &f, "__builtin_trap();");
}
