/* One source file, and its way through the preprocessor and the rewrites. */
#ifndef AIC_DRIVER_UNIT_H
#define AIC_DRIVER_UNIT_H

#include "sdk/compiler/dialect/rewrite.h"
#include "sdk/compiler/options.h"
#include "sdk/compiler/process.h"

typedef struct {
    step *preprocessor; /* NULL until the pass starts */
    const char *preprocessed;
    token_list tokens;
    bool is_rewritten;
    file_facts facts_used; /* by that rewrite */
    rewriter found;
    const char *object;
} unit_pass;

typedef struct {
    const options *options;
    const char *path;
    bool is_c;
    bool is_linked_with_others; /* in one kernel file */
    file_facts facts;
    unit_pass passes[PASS_COUNT];
} unit;

/* The pass whose text shows which passes the kernels need. */
pass first_device_pass(const unit *u);

/* Does nothing if the pass has started already. */
void start_preprocessing(unit *u, pass p);

/* Whether the file is a host program. */
bool has_main(unit *u);

/* With the facts that are known now. Waits for the preprocessor if need be. */
unit_pass *rewritten(unit *u, pass p);

/* The standard and the warnings. */
void add_language_flags(aic_words *command, const unit *u);

#endif
