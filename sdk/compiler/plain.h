/* As bisheng or ccec, the driver is also a build's compiler for plain C and C++. */
#ifndef AIC_DRIVER_PLAIN_H
#define AIC_DRIVER_PLAIN_H

/* Becomes clang if the command has one of those names and asks for nothing of the dialect. */
void run_clang_if_plain(char **arguments);

#endif
