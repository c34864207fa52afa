#include "sdk/driver/messages.h"

#include "sdk/driver/support.h"

#include <stdio.h>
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

/* Clang ends with a count that names the GPU it takes the device for. */
static size_t length_without_count(const char *messages) {
    const char *count = strstr(messages, " generated when compiling for");
    while (count && count > messages && count[-1] != '\n')
        count--;
    return count ? (size_t)(count - messages) : strlen(messages);
}

void pass_on_messages(const char *messages) {
    /* The passes over one file mostly say the same. */
    static words said;
    const char *text = format("%.*s", (int)length_without_count(messages), messages);
    if (has_word(&said, text))
        return;
    ADD(&said, text);
    fputs(text, stderr);
    explain(text);
}
