/* The host runtime's parts. A process has one simulated device. */
#ifndef AIC_RUNTIME_H
#define AIC_RUNTIME_H

#include "acl/acl.h"
#include "sim/api/aicsim.h"

/* The device, which is made on first use. Between these two calls it is this thread's alone. */
aicsim *aic_device_take(void);
void aic_device_release(void);
const aicsim_chip *aic_device_chip(void);

/* The architecture of the program's kernels, or 0 if it has none. */
unsigned aic_program_arch(void);

/* Few programs look at return codes, so this also prints the message. Returns `code`. */
__attribute__((format(printf, 2, 3))) aclError aic_acl_fail(aclError code, const char *format, ...);

/* Ends the program over something that it could not carry on from. */
__attribute__((noreturn)) void aic_acl_abort(const aicsim_error *error);

#endif
