#ifndef AIC_DRIVER_DEPENDENCIES_H
#define AIC_DRIVER_DEPENDENCIES_H

#include "sdk/compiler/unit.h"

/* If the options ask for it, writes a make rule with every file that the units' passes read. */
void write_dependencies(const unit *units, size_t count, const char *output);

/* The path with another suffix, such as ".d". */
const char *with_suffix(const char *path, const char *suffix);

#endif
