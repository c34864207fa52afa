/* Running the compiler and the linker, and the scratch folder that they work in. */
#ifndef AIC_DRIVER_PROCESS_H
#define AIC_DRIVER_PROCESS_H

#include "sdk/compiler/dialect/support.h"

typedef struct step step;

/* Has every command printed as it starts. */
void show_commands(void);

/* Starts a command in `folder`, or here if that is NULL. It runs beside those already started. */
step *start_in(const char *folder, aic_words command);
step *start(aic_words command);

/* These wait for the step. What it said stays unsaid. */
bool succeeds(step *s);
const char *messages_of(step *s);

/* Waits for the step, and passes on what it said. Exits if it failed. */
void finish(step *s);

/* A folder that is removed when the driver ends, and a new name in it. */
const char *scratch_folder(void);
const char *scratch_file(const char *suffix);

#endif
