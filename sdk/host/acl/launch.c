/* Launches. Clang's HIP mode turns <<<>>> into calls of the three functions at the end. */
#include "sdk/host/acl/runtime.h"
#include "sim/util/pool.h"

#include <stdlib.h>
#include <string.h>

#define MAX_ARGUMENTS 256
#define LIBRARY_WORKSPACE_BYTES ((size_t)16 << 20)

static _Thread_local struct {
    aicsim_launch_config shape;
    aclrtStream stream;
    aicsim_argument arguments[MAX_ARGUMENTS + 1]; /* one too many, for the machine to refuse */
    size_t argument_count;
} next_launch;

/* Each stream has its own, since their launches overlap. 0 if there is no room. */
static uint64_t library_workspace(aicsim *machine, unsigned stream, aicsim_error *error) {
    static uint64_t *by_stream;
    static unsigned count;
    if (stream >= count)
        by_stream = aic_required(reallocarray(by_stream, stream + 1, sizeof *by_stream));
    while (count <= stream)
        by_stream[count++] = 0;
    if (!by_stream[stream])
        by_stream[stream] =
            aicsim_alloc(machine, "the library's workspace", LIBRARY_WORKSPACE_BYTES,
                         AICSIM_WORKSPACE | AICSIM_INITIALISED, error);
    return by_stream[stream];
}

/* <<<>>> returns nothing, so the stream's next wait returns the code too. */
static aclError refuse(aic_acl_stream *stream, const aicsim_error *why) {
    aic_note_refusal();
    return stream->refusal = aic_acl_fail(ACL_ERROR_INVALID_PARAM, "error: %s", why->message);
}

static aclError stream_for_launch(aclrtStream handle, aic_acl_stream **stream) {
    aclError code = aic_find_stream(handle, "a launch", stream);
    if (code != ACL_SUCCESS)
        aic_note_refusal();
    return code;
}

aclError aic_refuse_launch(aclrtStream handle, const aicsim_error *why) {
    aic_acl_stream *stream;
    aic_device_take();
    aclError code = stream_for_launch(handle, &stream);
    return aic_device_return(code ? code : refuse(stream, why));
}

static aclError submit(aicsim *machine, aicsim_launch_config *config, aclrtStream handle) {
    aicsim_error error;
    aic_acl_stream *stream;
    AIC_TRY(stream_for_launch(handle, &stream));
    config->thread_stack = aic_thread_stack_bytes();
    if (!config->workspace)
        config->workspace = library_workspace(machine, stream->number, &error);
    aicsim_task *task =
        config->workspace ? aicsim_submit(machine, stream->number, config, &error) : NULL;
    if (!task)
        return refuse(stream, &error);
    aic_stream_add(stream, task);
    for (size_t i = 0; i < config->argument_count; i++)
        aic_note_addresses(machine, stream, config->arguments[i].data, config->arguments[i].bytes);
    return ACL_SUCCESS;
}

aclError aic_acl_launch(aicsim_launch_config config, aclrtStream stream) {
    return aic_device_return(submit(aic_device_take(), &config, stream));
}

/* Only a SIMT kernel has `threads`. */
int aclsimConfigureLaunch(const unsigned blocks[3], const unsigned threads[3], uint32_t dynamic_ub,
                          aclrtStream stream) {
    double count = (double)blocks[0] * blocks[1] * blocks[2];
    aicsim_launch_config *shape = &next_launch.shape;
    *shape = (aicsim_launch_config){.blocks = count < UINT32_MAX ? (unsigned)count : UINT32_MAX,
                                    .dynamic_ub = dynamic_ub};
    memcpy(shape->grid, blocks, sizeof shape->grid);
    if (threads && threads[1] && threads[2])
        memcpy(shape->threads, threads, sizeof shape->threads);
    next_launch.stream = stream;
    next_launch.argument_count = 0;
    return 0;
}

/* For programs that an earlier release built. `second` is the stream if there is no third operand.
 */
int aclsimConfigureCall(uint32_t blocks, aclrtStream second, aclrtStream third) {
    return aclsimConfigureLaunch((unsigned[]){blocks, 1, 1}, NULL, 0,
                                 third == (aclrtStream)UINTPTR_MAX ? second : third);
}

int hipSetupArgument(const void *data, size_t bytes) {
    if (next_launch.argument_count <= MAX_ARGUMENTS)
        next_launch.arguments[next_launch.argument_count++] =
            (aicsim_argument){.data = data, .bytes = bytes};
    return 0;
}

int hipLaunchByPtr(const void *address) {
    aicsim_error error;
    aicsim_launch_config config = next_launch.shape;
    config.arguments = next_launch.arguments;
    config.argument_count = next_launch.argument_count;
    return aic_find_kernel(address, &config, &error)
               ? aic_acl_launch(config, next_launch.stream)
               : aic_refuse_launch(next_launch.stream, &error);
}
