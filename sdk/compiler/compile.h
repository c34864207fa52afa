/* Compiling rewritten files, again and again while clang's errors teach us more about them. */
#ifndef AIC_DRIVER_COMPILE_H
#define AIC_DRIVER_COMPILE_H

#include "sdk/compiler/unit.h"

typedef struct {
    unit *unit;
    pass pass;
    aic_words command; /* without the action, the language and the files */
    aic_words late;    /* further options, which have no bearing on how the text is parsed */
    bool is_front_end; /* the command is `clang -cc1`, and not clang's own driver */
} compilation;

/* The start of a `clang -cc1` command, for the host or the device. */
aic_words front_end(void);

/* Runs them side by side, and sets each pass's object. Exits after errors. */
void compile_all(const compilation *all, size_t count);

#endif
