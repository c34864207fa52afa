/* Reading the object files that clang made. */
#ifndef AIC_DRIVER_OBJECTS_H
#define AIC_DRIVER_OBJECTS_H

#include "sdk/compiler/dialect/support.h"

/* Whether the object uses a symbol that it does not define. */
bool has_undefined_symbols(const char *object);

/* A section's contents, or NULL. */
const char *read_section(const char *object, const char *name, size_t *bytes);

#endif
