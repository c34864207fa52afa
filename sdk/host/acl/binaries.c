/* Kernel files that a program loads as it runs. */
#include "sdk/host/acl/runtime.h"
#include "sim/util/json.h"

#include <stdlib.h>
#include <string.h>

#define MAX_ARGUMENTS 256

typedef struct {
    const aicsim_kernel *kernel;
    size_t argument_count;
    size_t sizes[MAX_ARGUMENTS];
    char entry[];
} function;

static aclError load(aicsim_kernel *kernel, const aicsim_error *error, aclrtBinHandle *binary) {
    if (!(*binary = kernel))
        return aic_acl_fail(ACL_ERROR_INVALID_FILE, "cannot load the binary: %s", error->message);
    aic_suggest_arch(aicsim_kernel_arch(kernel));
    return ACL_SUCCESS;
}

/* The options say which cores the file is for, and ours say that themselves. */
aclError aclrtBinaryLoadFromData(const void *data, size_t bytes,
                                 const aclrtBinaryLoadOptions *options, aclrtBinHandle *binary) {
    (void)options;
    AIC_TRY(aic_acl_needs(data ? binary : NULL, __func__));
    aicsim_error error;
    return load(aicsim_kernel_from_memory(data, bytes, &error), &error, binary);
}

aclError aclrtBinaryLoadFromFile(const char *path, aclrtBinaryLoadOptions *options,
                                 aclrtBinHandle *binary) {
    (void)options;
    AIC_TRY(aic_acl_needs(path ? binary : NULL, __func__));
    aicsim_error error;
    return load(aicsim_kernel_open(path, &error), &error, binary);
}

/* The kernel stays open, because the machine's reports may refer to it. */
aclError aclrtBinaryUnLoad(aclrtBinHandle binary) {
    return aic_acl_needs(binary, __func__);
}

/* NULL if the file has no such kernel. */
static function *describe(const aicsim_kernel *kernel, const char *entry) {
    char *text = aicsim_kernel_parameters(kernel, entry);
    cJSON *parameters = cJSON_Parse(text);
    free(text);
    bool fits = parameters && cJSON_GetArraySize(parameters) <= MAX_ARGUMENTS;
    function *found = fits ? calloc(1, sizeof *found + strlen(entry) + 1) : NULL;
    if (found) {
        const cJSON *parameter;
        found->kernel = kernel;
        memcpy(found->entry, entry, strlen(entry) + 1);
        cJSON_ArrayForEach (parameter, parameters)
            found->sizes[found->argument_count++] = (size_t)aic_member_number(parameter, "bytes");
    }
    cJSON_Delete(parameters);
    return found;
}

aclError aclrtBinaryGetFunction(aclrtBinHandle binary, const char *name, aclrtFuncHandle *handle) {
    AIC_TRY(aic_acl_needs(binary && name ? handle : NULL, __func__));
    *handle = describe(binary, name);
    return *handle ? ACL_SUCCESS
                   : aic_acl_fail(ACL_ERROR_INVALID_PARAM, "the binary has no kernel '%s'", name);
}

aclError aclrtLaunchKernelWithArgsArray(aclrtFuncHandle handle, uint32_t blocks, aclrtStream stream,
                                        aclrtLaunchKernelCfg *config, void **values) {
    const function *target = handle;
    AIC_TRY(aic_acl_needs(target, __func__));
    if (config)
        return aic_refuse_launch(stream,
                                 &(aicsim_error){"a launch's attributes are not supported"});
    aicsim_argument arguments[MAX_ARGUMENTS];
    for (size_t i = 0; i < target->argument_count; i++) {
        if (!values || !values[i])
            return aic_refuse_launch(stream, &(aicsim_error){"the launch lacks an argument"});
        arguments[i] = (aicsim_argument){.data = values[i], .bytes = target->sizes[i]};
    }
    return aic_acl_launch((aicsim_launch_config){.kernel = target->kernel,
                                                 .entry = target->entry,
                                                 .blocks = blocks,
                                                 .arguments = arguments,
                                                 .argument_count = target->argument_count},
                          stream);
}
