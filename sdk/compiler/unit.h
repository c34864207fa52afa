/* One source file on its way through the passes. */
#ifndef AIC_DRIVER_UNIT_H
#define AIC_DRIVER_UNIT_H

#include "sdk/compiler/options.h"
#include "sdk/compiler/rewrite.h"

typedef struct {
    const char *preprocessed; /* NULL until the pass starts */
    token_list tokens;
    bool is_rewritten;
    rewriter found;
    const char *object;
} unit_pass;

typedef struct {
    const options *options;
    const char *path;
    bool is_c;
    bool is_launched_by_host;
    unit_pass passes[PASS_COUNT];
} unit;

/* The pass whose text shows which passes the kernels need. */
pass first_device_pass(const unit *u);

/* Does nothing if the pass has started already. */
void start_preprocessing(unit *u, pass p);

/* These wait for the preprocessor if need be. */
const token_list *preprocessed(unit *u, pass p);
unit_pass *rewritten(unit *u, pass p);

/* Starts clang on the rewritten text. `command` has all but the language and the files. */
void start_compiling(unit *u, pass p, words *command);

/* The start of a `clang -cc1` command that makes an object file, for the host or the device. */
words front_end(const options *o);

#endif
