#include "sdk/compiler/dialect/rewrite.h"

static void refuse_aicpu(rewriter *r, token *t) {
    (void)r;
    refuse(t, "AI CPU kernels (__aicpu__) are not supported");
}

/* A kernel's rule reads these, and then they have done their work. */
static void erase_core_type(rewriter *r, token *t) {
    (void)r;
    erase(t, is(t, "__mix__") ? skip(t + 1) : t + 1);
}

static const struct {
    const char *word;
    void (*apply)(rewriter *r, token *t);
} rules[] = {
    {"__global__", rewrite_kernel},
    {"__aicore__", rewrite_device_function},
    {"__aic_default_task_type__", rewrite_default_task_type},
    {"__aic_end_of_operator__", drop_launching_functions},
    {"__vector__", erase_core_type},
    {"__cube__", erase_core_type},
    {"__mix__", erase_core_type},
    {"__kfc_workspace__", erase_core_type},
    {"__gm__", rewrite_gm_qualifier},
    {"__aic_any__", rewrite_any_qualifier},
#define SPACE(keyword, space, attribute, shown) {#keyword, rewrite_buffer_qualifier},
#include "sdk/include/aicsim/buffers.def"
#undef SPACE
    {"__simd_vf__", rewrite_vector_function},
    {"__simd_callee__", rewrite_vector_callee},
    {"__aic_vector_code__", rewrite_vector_scope},
    {"__aic_with_loops__", rewrite_loop_address},
    {"static", rewrite_static_member},
    {"__asm__", rewrite_assembly},
    {"asm", rewrite_assembly},
    {"__simt_vf__", rewrite_thread_function},
    {"__simt_callee__", rewrite_thread_function},
    {"__launch_bounds__", rewrite_thread_bounds},
    {"__maxnreg__", rewrite_thread_bounds},
    {"__aicpu__", refuse_aicpu},
};

static bool may_be_keyword(const token *t) {
    return t->kind == TOKEN_WORD &&
           (memcmp(t->text, "__", 2) == 0 || is(t, "static") || is(t, "asm"));
}

void rewrite_range(rewriter *r, token *first, const token *end) {
    for (token *t = first; t < end; t++) {
        if (t->edit)
            continue;
        if (*t->text == '[' && is_bracketed_qualifier(t))
            rewrite_device_function(r, t);
        for (size_t i = 0; may_be_keyword(t) && i < COUNT(rules); i++)
            if (t->length > 2 && t->text[2] == rules[i].word[2] && is(t, rules[i].word))
                rules[i].apply(r, t);
    }
}

static void apply_facts(rewriter *r, const token_list *list) {
    for (token *t = list->first; t < list->end; t++) {
        if (knows(r->facts, FACT_OBJECT_IN_BUFFER, t))
            place_object(r, t, NULL);
        if (knows(r->facts, FACT_DEVICE_VARIABLE, t))
            mark_device_variable(r, t);
        if (knows(r->facts, FACT_DEVICE_CONSTRUCTOR, t))
            insert_before(t, " __attribute__((host, device)) ");
        if (knows(r->facts, FACT_LOADED_OBJECT, t))
            insert_before(t, " aic_load{} = ");
        if (knows(r->facts, FACT_STORED_OBJECT, t))
            replace(t, "|= aic_store{} =");
        if (knows(r->facts, FACT_UNTYPED_ARGUMENT, t)) {
            insert_before(t, "aic_any_pointer{");
            insert_before(item_end(t), "}");
        }
    }
}

/* C has no constructors, so any of the user's functions may declare registers that need numbers. */
static void number_registers_in_c(rewriter *r, const token_list *list) {
    for (token *t = list->first; t < list->end; t = skip(t))
        if (is(t, "{") && !t->file->is_library && is_in_function(t + 1))
            number_registers(r, t);
}

void rewrite(rewriter *r, const token_list *list) {
    rewrite_range(r, list->first, list->end);
    if (r->facts->count)
        apply_facts(r, list);
    if (!r->is_c && r->pass != PASS_HOST)
        check_narrowing(list);
    if (r->is_c && r->has_vector_registers && r->pass != PASS_HOST)
        number_registers_in_c(r, list);
}
