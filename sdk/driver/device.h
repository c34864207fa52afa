/* Compiling and linking the code that runs on the simulated cores. */
#ifndef AIC_DRIVER_DEVICE_H
#define AIC_DRIVER_DEVICE_H

#include "sdk/driver/unit.h"

/* Builds the units into one kernel file, and returns its path in the scratch folder. */
const char *build_kernel_file(unit *units, size_t count);

/* Everything that `clang -cc1` needs to make an object file for the scalar unit. */
words device_compiler(const options *o);

/* Links objects into an image for `cores`, as in aic_file_header. If `cube_image` is not NULL,
 * the result carries it. Returns the path of the result. */
const char *link_image(const options *o, const words *objects, unsigned cores,
                       const char *cube_image);

#endif
