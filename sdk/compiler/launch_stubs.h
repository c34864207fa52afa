#ifndef AIC_DRIVER_LAUNCH_STUBS_H
#define AIC_DRIVER_LAUNCH_STUBS_H

#include "sdk/compiler/syntax.h"

/* Defines aclrtlaunch_NAME after the kernel, and declares it in `folder`/aclrtlaunch_NAME.h. */
void add_launch_stub(const function *kernel, const char *folder);

#endif
