/* How `aicsim exec` hands its options to the runtime in the program that it starts. */
#ifndef AIC_COMMANDS_EXEC_H
#define AIC_COMMANDS_EXEC_H

/* This variable holds a JSON array: the folder that relative paths start from, then the words of
 * the options. */
#define AIC_EXEC_VARIABLE "AICSIM_EXEC"

#endif
