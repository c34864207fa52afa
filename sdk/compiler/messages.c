#include "sdk/compiler/messages.h"

#include "sdk/compiler/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The vendor's headers that we lack on purpose, by how their paths start. */
static const struct {
    const char *path;
    const char *feature;
} unsupported[] = {
    {"simt_api/", "SIMT"},
    {"tensor_api/", "the tensor API"},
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
    {"acl/acl_prof.h", "the vendor's profiler"},
    {"cpu_debug_launch.h", "the vendor's CPU build (ASCENDC_CPU_DEBUG)"},
    {"tikicpulib.h", "the vendor's CPU build (ASCENDC_CPU_DEBUG)"},
};

static void explain(const char *messages) {
    for (size_t i = 0; i < sizeof unsupported / sizeof *unsupported; i++)
        if (strstr(messages, format("fatal error: '%s", unsupported[i].path)))
            fprintf(stderr, "aicsim-cc: error: aicsim does not support %s\n",
                    unsupported[i].feature);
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

/* Follows "PATH:LINE: error: ..." and the like with that line. */
static void print_message(const char *message) {
    fprintf(stderr, "%s\n", message);
    const char *colon = strchr(message, ':');
    char *rest = NULL;
    unsigned long number = colon ? strtoul(colon + 1, &rest, 10) : 0;
    if (number && starts_with(rest, ": "))
        quote_source_line(format("%.*s", (int)(colon - message), message), number);
}

void pass_on_messages(const char *messages) {
    /* The passes over one file mostly say the same. */
    static words said;
    if (has_word(&said, messages))
        return;
    ADD(&said, messages);
    for (const char *line = messages, *end; *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        print_message(format("%.*s", (int)(end - line), line));
    }
    explain(messages);
}
