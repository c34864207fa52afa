/* Compiling and linking the code that runs on the host. */
#ifndef AIC_DRIVER_HOST_H
#define AIC_DRIVER_HOST_H

#include "sdk/compiler/unit.h"

/* Makes each unit's host object, which carries the kernels that the file defines. */
void make_host_objects(unit *units, size_t count);

/* Links the options' inputs, where the units' objects stand for the sources, with the runtime. */
void link_host(const options *o, const unit *units, const char *output);

#endif
