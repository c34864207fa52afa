/* The older way to launch: a function aclrtlaunch_NAME for each kernel, in a header of its own. It
 * takes pointers as void *, numbers as they are, and anything else by its address. */
#ifndef AIC_DIALECT_LAUNCH_STUBS_H
#define AIC_DIALECT_LAUNCH_STUBS_H

#include "sdk/compiler/dialect/syntax.h"

/* Defines aclrtlaunch_NAME after the kernel, and adds NAME to `names`. Clang works out the types
 * of its parameters, and leaves their names in the object's section ".aic.launch.NAME". */
void add_launch_stub(const function *kernel, aic_words *names);

/* Declares the function in `folder`/aclrtlaunch_NAME.h, given that section. */
void write_launch_header(const char *folder, const char *name, const char *types, size_t bytes);

#endif
