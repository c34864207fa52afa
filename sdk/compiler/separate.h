/* Separate compilation (-dc), which lets kernels call device functions in other files. */
#ifndef AIC_DRIVER_SEPARATE_H
#define AIC_DRIVER_SEPARATE_H

#include "sdk/compiler/unit.h"

/* Compiles the unit's device code, and returns the path of a file with it as aic_deferred_code. */
const char *build_deferred_code(unit *u);

/* Links the deferred code in the objects and archives among `inputs`. Returns the path of a C file
 * that carries the result, or NULL if there is none. */
const char *link_deferred_code(const options *o, const aic_words *inputs);

#endif
