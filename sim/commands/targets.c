/* A report that cannot be written should be refused before the run, which may be long. */
#include "sim/commands/commands.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool can_write_in(const char *folder, aicsim_error *error) {
    return aic_make_folder(folder, error) &&
           (access(folder, W_OK) == 0 ||
            aic_fail(error, "cannot write in %s: %s", folder, strerror(errno)));
}

static bool prepare(aic_options *options, const char *target, aicsim_error *error) {
    if (!strcmp(target, "-"))
        return target == options->request.machine.log ||
               aic_fail(error, "only --log takes - for the standard output; name a file");
    if (aic_is_folder(target))
        return aic_fail(error, "cannot write %s: it is a folder", target);
    const char *folder = aic_folder_of(&options->pool, target);
    return access(target, F_OK) == 0 || can_write_in(*folder ? folder : ".", error);
}

/* A device such as /dev/null may take several. */
static bool is_repeated(aic_words targets, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (!strcmp(targets.items[i], targets.items[index]))
            return strncmp(targets.items[i], "/dev/", strlen("/dev/")) != 0;
    return false;
}

bool aic_prepare_targets(aic_options *options, aicsim_error *error) {
    const aic_request *request = &options->request;
    for (size_t i = 0; i < request->targets.count; i++) {
        if (is_repeated(request->targets, i))
            return aic_fail(error, "two options would write %s", request->targets.items[i]);
        if (!prepare(options, request->targets.items[i], error))
            return false;
    }
    return !request->out_folder || request->machine.timing_only ||
           can_write_in(request->out_folder, error);
}
