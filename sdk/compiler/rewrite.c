#include "sdk/compiler/rewrite.h"

static void refuse_simt(rewriter *r, token *t) {
    (void)r;
    if (!t->file->is_library)
        refuse(t, format("SIMT kernels (%s) are not supported", spell(t, t + 1)));
}

static void refuse_communication(rewriter *r, token *t) {
    (void)r;
    if (!t->file->is_library)
        refuse(t, format("communication between chips (%s) is not supported", spell(t, t + 1)));
}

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
    {"__vector__", erase_core_type},
    {"__cube__", erase_core_type},
    {"__mix__", erase_core_type},
    {"__ubuf__", rewrite_buffer_qualifier},
    {"__cbuf__", rewrite_buffer_qualifier},
    {"__ca__", rewrite_buffer_qualifier},
    {"__cb__", rewrite_buffer_qualifier},
    {"__cc__", rewrite_buffer_qualifier},
    {"__biasbuf__", rewrite_buffer_qualifier},
    {"__fbuf__", rewrite_buffer_qualifier},
    {"__ssbuf__", rewrite_buffer_qualifier},
    {"__simd_vf__", rewrite_vector_function},
    {"__simd_callee__", rewrite_vector_callee},
    {"__aic_vector_code__", rewrite_vector_scope},
    {"__aic_with_loops__", rewrite_loop_address},
    {"__simt_vf__", refuse_simt},
    {"__simt_callee__", refuse_simt},
    {"__launch_bounds__", refuse_simt},
    {"GetHcclContext", refuse_communication},
    {"__aicpu__", refuse_aicpu},
};

/* [aicore] and [host, aicore] are older spellings of __aicore__ and __host_aicore__. */
static void rewrite_bracketed_qualifier(rewriter *r, token *open) {
    bool is_for_host = is(open + 1, "host");
    erase(open, open->partner + 1);
    replace(open, " ");
    if (!r->is_c)
        replace(open, is_for_host ? " __attribute__((host, device))" : " __attribute__((device))");
    for (token *t = open - 1; t->kind == TOKEN_WORD; t--)
        if (IS_ANY(t, "__global__", "constexpr"))
            replace(open, " ");
}

static bool is_bracketed_qualifier(const token *t) {
    return is(t, "aicore") && is(t + 1, "]") && (t[2].kind == TOKEN_WORD || is(t + 2, "~")) &&
           (is(t - 1, "[") || (is(t - 1, ",") && is(t - 2, "host")));
}

void rewrite(rewriter *r, const token_list *list) {
    for (const token *t = list->first; t < list->end; t++)
        r->mentions_block_variables |= !t->file->is_library && IS_ANY(t, "block_idx", "block_num");
    for (token *t = list->first; t < list->end; t++) {
        if (t->kind != TOKEN_WORD || t->edit)
            continue;
        if (is_bracketed_qualifier(t))
            rewrite_bracketed_qualifier(r, t->parent);
        for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
            if (*t->text == *rules[i].word && is(t, rules[i].word))
                rules[i].apply(r, t);
    }
}
