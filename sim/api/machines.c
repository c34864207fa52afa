/* Creates machines, with the observers that their options ask for. */
#include "sim/api/aicsim.h"
#include "sim/observe/checker/checker.h"
#include "sim/observe/inspect/debug.h"
#include "sim/observe/profile/profile.h"
#include "sim/util/error.h"

#include <stdlib.h>

const char *aicsim_version(void) {
    return PACKAGE_VERSION;
}

void aicsim_release(void *text) {
    free(text);
}

void aicsim_options_connect(aicsim_options *options, void (*print)(void *context, const char *text),
                            void *context, const volatile bool *interrupt) {
    options->print = print;
    options->print_context = context;
    options->interrupt = interrupt;
}

static bool attach_debugging(aicsim *machine, aicsim_error *error) {
    const aicsim_options *options = &machine->options;
    bool has_dumps = options->dumps && options->dumps[0];
    if (options->timing_only && (options->log || has_dumps || options->gdb))
        return aic_fail(error, "a log, a dump or gdb needs the data that a timing-only run skips");
    return (!has_dumps || aic_attach_dumps(machine, error)) &&
           (!options->log || aic_attach_log(machine, error)) &&
           (!options->gdb || aic_attach_gdb(machine, error));
}

static bool attach_observers(aicsim *machine, aicsim_error *error) {
    if (!machine->options.no_checks && !aic_attach_checker(machine))
        return aic_fail(error, "the host is out of memory");
    return aic_attach_profile(machine, error) && attach_debugging(machine, error);
}

aicsim *aicsim_create(const aicsim_chip *chip, const aicsim_options *options, aicsim_error *error) {
    aicsim *machine = aic_machine_create(chip, options, error);
    if (!machine || attach_observers(machine, error))
        return machine;
    aic_machine_destroy(machine);
    return NULL;
}

void aicsim_destroy(aicsim *machine) {
    aic_machine_destroy(machine);
}

bool aicsim_finish_debugging(aicsim *machine, aicsim_error *error) {
    if (machine->gdb)
        aic_finish_gdb(machine->gdb);
    return !machine->log || aic_finish_log(machine->log, error);
}
