#include "sim/job/spec/usage.h"

#include "sim/job/spec/reading.h"

#include <string.h>

static void print_line(FILE *out, const char *usage, const cJSON *item, const char *remark) {
    const char *description = aic_member_text(item, "description");
    fprintf(out, "  %-30s %s%s%s\n", usage, description ? description : "",
            description && *remark ? " " : "", remark);
}

/* A name with a space is that of a tensor which only the runtime deals with. */
static void print_tensors(aic_pool *pool, const cJSON *document, const char *side, FILE *out) {
    bool are_inputs = !strcmp(side, "input");
    const cJSON *arg;
    fprintf(out, are_inputs ? "\nInputs:\n" : "\nOutputs:\n");
    cJSON_ArrayForEach (arg, aic_member(document, "args")) {
        const cJSON *list = aic_member(arg, "list"), *tensor = list ? list->child : arg;
        const char *name = aic_member_text(arg, "name");
        if (!name || strchr(name, ' ') ||
            !aic_member_is_on(tensor ? tensor : aic_member(arg, "each"), side))
            continue;
        const char *remark = aic_member_is_on(arg, "optional") ? "(optional)" : "";
        print_line(out, are_inputs ? aic_pool_format(pool, "--in %s=FILE", name) : name, arg,
                   list ? "(a list)" : remark);
    }
}

static void print_parameters(aic_pool *pool, const cJSON *document, FILE *out) {
    const cJSON *parameter, *parameters = aic_member(document, "parameters");
    if (cJSON_GetArraySize(parameters))
        fprintf(out, "\n%s:\n",
                aic_member(aic_member(document, "operator"), "folder") ? "Attributes"
                                                                       : "Parameters");
    cJSON_ArrayForEach (parameter, parameters) {
        aic_formula usual =
            aic_read_formula(pool, parameter, aic_member(parameter, "value") ? "value" : "default");
        print_line(out, aic_pool_format(pool, "--set %s=VALUE", parameter->string), parameter,
                   usual.is_given
                       ? aic_pool_format(pool, "(default %s)", aic_formula_text(pool, usual))
                       : "");
    }
}

void aic_describe_job_file(const aic_job_file *job, FILE *out) {
    aic_pool pool = {0};
    const char *description = aic_member_text(job->document, "description");
    fprintf(out, "%s%s%s\n", job->name, description ? ": " : "", description ? description : "");
    print_tensors(&pool, job->document, "input", out);
    print_tensors(&pool, job->document, "output", out);
    print_parameters(&pool, job->document, out);
    fprintf(
        out,
        "\nIn place of a FILE, random:f16[8,64] gives random data. --set NAME.dtype=, NAME.shape=\n"
        "and NAME.format= describe a tensor.\n");
    aic_pool_free(&pool);
}
