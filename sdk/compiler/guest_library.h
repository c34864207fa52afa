/* The C library and the compiler's support routines for device code, which are in sdk/guest. */
#ifndef AIC_DRIVER_GUEST_LIBRARY_H
#define AIC_DRIVER_GUEST_LIBRARY_H

#include "sdk/compiler/options.h"

/* Compiles the parts that the objects may need, if any, and adds them to a link command. */
void add_guest_library(aic_words *command, const options *o, const aic_words *objects);

#endif
