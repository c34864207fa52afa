/* Running the compiler and the linker, and the scratch folder that they work in. */
#ifndef AIC_DRIVER_PROCESS_H
#define AIC_DRIVER_PROCESS_H

#include "sdk/compiler/support.h"

/* Has every command printed as it starts. */
void show_commands(void);

/* Starts a command in `folder`, or here if that is NULL. It runs beside those already started. */
void start_in(const char *folder, const words *command);
void start(const words *command);

/* Waits for all that were started, and passes on what they said. Exits if one failed. */
void finish(void);

/* A folder that is removed when the driver ends, and a new name in it. */
const char *scratch_folder(void);
const char *scratch_file(const char *suffix);

#endif
