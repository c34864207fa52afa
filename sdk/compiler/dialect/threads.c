/* SIMT: the functions that threads run, and the kernels that are nothing else. */
#include "sdk/compiler/dialect/rewrite.h"

#define DEFAULT_BOUND "1024"

/* Kernels use names such as blockIdx for their own variables, so only threads get ours. The C
 * library's functions that threads have as instructions are hidden. */
static const char thread_names[] =
    " using namespace aic_simt; using aic_math::expf, aic_math::exp2f, aic_math::logf, "
    "aic_math::log2f, aic_math::log10f, aic_math::powf, aic_math::tanhf, aic_math::fmodf;";

static bool has_threads(const rewriter *r) {
    return r->has_vector_registers && !r->is_c;
}

static const char *operand_of(token *specifier) {
    return spell(specifier + 1, skip(specifier + 1));
}

/* The check of the most threads that a function may have. */
static const char *bound_of(const function *f) {
    token *bounds = find_specifier(f, "__launch_bounds__"),
          *registers = find_specifier(f, "__maxnreg__");
    return format(" aic_bound_threads(%s);",
                  bounds      ? operand_of(bounds)
                  : registers ? format("aic_threads_with_registers%s", operand_of(registers))
                              : DEFAULT_BOUND);
}

static void erase_bounds(const function *f) {
    for (token *t = f->first; t < f->parameters; t = skip(t))
        if (IS_ANY(t, "__launch_bounds__", "__maxnreg__"))
            erase(t, skip(t + 1));
}

/* One that comes first in its declaration is left for the rule of what follows. */
void rewrite_thread_bounds(rewriter *r, token *word) {
    function f = function_around(word);
    bool is_read_later = false;
    for (token *t = word; f.parameters && t < f.parameters; t = skip(t))
        is_read_later |= is(t, "__simt_vf__") || (r->is_simt && is(t, "__global__"));
    if (!is_read_later)
        erase(word, skip(word + 1));
}

/* Libraries hold SIMT functions that most kernels never use, so only one that is emitted fails. */
static void refuse_when_used(const rewriter *r, token *qualifier, const function *f) {
    if (find_specifier(f, "constexpr"))
        return;
    replace(qualifier, r->is_c ? "" : "__attribute__((device))");
    if (f->body && !find_specifier(f, "auto")) {
        erase_inside(f->body);
        replace(f->body, "{ aic_refuse_simt(); __builtin_trap();");
    }
}

void give_thread_names(rewriter *r, const function *f) {
    if (f->body && !(f->body->edit && strstr(f->body->edit, thread_names)))
        insert_after(f->body, thread_names);
    r->has_threads |= f->body && !f->body->file->is_library;
}

void rewrite_thread_function(rewriter *r, token *qualifier) {
    function f = function_around(qualifier);
    bool is_entry = is(qualifier, "__simt_vf__");
    const char *bound = is_entry ? bound_of(&f) : "";
    erase_bounds(&f);
    replace(qualifier, "");
    if (!has_threads(r)) {
        refuse_when_used(r, qualifier, &f);
        return;
    }
    give_thread_names(r, &f);
    if (f.body && r->pass != PASS_HOST)
        insert_after(f.body, bound);
    if (!find_specifier(&f, "__aicore__"))
        rewrite_device_function(r, qualifier);
}

const char *begin_thread_kernel(rewriter *r, const function *kernel) {
    if (!has_threads(r))
        refuse(kernel->first, "SIMT kernels need Ascend C and --npu-arch=dav-3510");
    const char *bound = bound_of(kernel);
    erase_bounds(kernel);
    r->has_threads = true;
    return format("%s%s", thread_names, bound);
}

bool is_in_thread_code(const rewriter *r, token *t) {
    function around = declaration_around(t);
    if (find_specifier(&around, "__simt_vf__") || find_specifier(&around, "__simt_callee__"))
        return has_threads(r);
    return r->is_simt && !t->file->is_library && !find_specifier(&around, "__vector__") &&
           !find_specifier(&around, "__cube__") && !find_specifier(&around, "__mix__");
}
