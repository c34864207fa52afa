/* Compiling and linking the code that runs on the simulated cores. */
#ifndef AIC_DRIVER_DEVICE_H
#define AIC_DRIVER_DEVICE_H

#include "sdk/compiler/compile.h"

/* Builds the units into one kernel file, and returns its path in the scratch folder. */
const char *build_kernel_file(unit *units, size_t count);

/* Everything that `clang -cc1` needs for the scalar unit, whatever the file. */
compilation device_compilation(const options *o);
/* Has the debug information mark the libraries' files as such. */
void add_debug_paths(aic_words *command, const options *o);

compilation device_pass(unit *u, pass p);

/* Links each pass's objects into an image, unless it has none. Returns the kernel file's path. */
const char *link_kernel_file(const options *o, const aic_words objects[DEVICE_PASS_COUNT]);

#endif
