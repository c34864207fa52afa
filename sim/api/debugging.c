#include "sim/observe/inspect/debug.h"

#include "sim/util/error.h"

bool aic_attach_debugging(aicsim *machine, aicsim_error *error) {
    const aicsim_options *options = &machine->options;
    bool has_dumps = options->dumps && options->dumps[0];
    if (options->timing_only && (options->log || has_dumps || options->gdb))
        return aic_fail(error, "a log, a dump or gdb needs the data that a timing-only run skips");
    return (!has_dumps || aic_attach_dumps(machine, error)) &&
           (!options->log || aic_attach_log(machine, error)) &&
           (!options->gdb || aic_attach_gdb(machine, error));
}

bool aicsim_finish_debugging(aicsim *machine, aicsim_error *error) {
    if (machine->gdb)
        aic_finish_gdb(machine->gdb);
    return !machine->log || aic_finish_log(machine->log, error);
}
