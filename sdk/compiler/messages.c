#include "sdk/compiler/messages.h"

#include "sdk/compiler/dialect/diagnostics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The vendor's headers that we lack on purpose, by how their paths start. */
static const struct {
    const char *path;
    const char *feature;
} unsupported[] = {
    {"hccl/", "communication between chips"},
    {"lib/hccl/", "communication between chips"},
    {"adv_api/hccl/", "communication between chips"},
    {"shmem", "communication between chips"},
    {"ge/", "graph plug-ins"},
    {"graph/", "graph plug-ins"},
    {"exe_graph/", "graph plug-ins"},
    {"acl/acl_mdl.h", "graphs and models"},
    {"torch_npu/", "framework plug-ins"},
    {"register/", "operator packages"},
    {"aclnn", "operator packages"},
    {"acl/acl_op", "operator packages"},
    {"acl/acl_rt_compile.h", "compiling at run time"},
    {"cpu_debug_launch.h", "the vendor's CPU build (ASCENDC_CPU_DEBUG)"},
    {"tikicpulib.h", "the vendor's CPU build (ASCENDC_CPU_DEBUG)"},
};

static void explain(const char *messages) {
    for (size_t i = 0; i < sizeof unsupported / sizeof *unsupported; i++)
        if (strstr(messages, format("fatal error: '%s", unsupported[i].path)))
            fprintf(stderr, "aicsim-cc: error: aicsim does not support %s\n",
                    unsupported[i].feature);
    if (strstr(messages, "tensor_api/") && strstr(messages, "' file not found"))
        fputs("aicsim-cc: note: the tensor API is a library of the vendor's; name a checkout of it "
              "with --vendor-headers\n",
              stderr);
    if (strstr(messages, "undefined hidden symbol"))
        fputs("aicsim-cc: note: to call device functions in another file, compile both with -dc\n",
              stderr);
}

static void quote_source_line(const char *path, unsigned long number) {
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    char *line = NULL;
    size_t room = 0;
    unsigned long count = 0;
    while (count < number && getline(&line, &room, file) >= 0)
        count++;
    if (line && count == number)
        fprintf(stderr, "%5lu | %.*s\n", number, (int)strcspn(line, "\r\n"), line);
    free(line);
    fclose(file);
}

/* Precompiled headers start from files that are not the user's. */
static bool is_included_by_nothing(const char *text) {
    return aic_starts_with(text, "In file included from ") &&
           (strstr(text, "<file>:") || strstr(text, "<built-in>:") || strstr(text, ".i:1:"));
}

/* Its column is in the rewritten line, so the user's line is quoted instead. */
static void print_message(const diagnostic *d) {
    if (is_included_by_nothing(d->text))
        return;
    if (!d->path) {
        fprintf(stderr, "%s\n", in_users_terms(d->text));
        return;
    }
    fprintf(stderr, "%s:%u: %s: %s\n", d->path, d->line, d->severity, in_users_terms(d->text));
    quote_source_line(d->path, d->line);
}

/* The passes over one file mostly say the same. */
static bool is_news(const char *text) {
    static aic_words said;
    if (aic_words_have(said, text))
        return false;
    ADD(&said, text);
    return true;
}

void pass_on_messages(const char *messages) {
    if (!is_news(messages))
        return;
    for (const diagnostic *d = read_diagnostics(messages); d; d = d->next)
        print_message(d);
    explain(messages);
}

void explain_typing(typing used, const char *errors, aic_words warning_flags) {
    bool is_hidden =
        aic_words_have(warning_flags, "-Wno-address-spaces") || aic_words_have(warning_flags, "-w");
    const diagnostic *first = read_diagnostics(errors);
    while (first && !first->is_error)
        first = first->next;
    if (is_hidden || !first || !is_news(format("%s:%u", first->path, first->line)))
        return;
    diagnostic warning = *first;
    warning.severity = "warning";
    warning.text = format("a plain pointer meets a qualified one here, so in this file overloads "
                          "and templates do not see %s [-Waddress-spaces]",
                          used == TYPES_NONE ? "address spaces" : "__gm__");
    print_message(&warning);
}

void explain_tested_qualifier(const token *qualifier) {
    print_message(&(diagnostic){
        qualifier->file->path, qualifier->line, .severity = "note",
        .text = format("this tests for %.*s, so the file cannot mix it with plain pointers; cast "
                       "them instead",
                       (int)qualifier->length, qualifier->text)});
}
