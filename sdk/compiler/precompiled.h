/* Precompiled headers. Most of a rewritten file is the libraries' text, which is the same from one
 * edit to the next. Clang's reading of it is kept in the compile cache under a digest of that very
 * text, the command and the compiler, so it is never stale. */
#ifndef AIC_DRIVER_PRECOMPILED_H
#define AIC_DRIVER_PRECOMPILED_H

#include "sdk/compiler/dialect/tokens.h"
#include "sdk/compiler/process.h"

/* All zero for none. */
typedef struct {
    const char *path;
    const token *end; /* of the text that it stands for */
    step *builder;    /* NULL if the cache had it */
    const char *fresh;
} precompiled;

/* `command` is for `clang -cc1`, and lacks only the action and the files. */
precompiled start_precompiling(aic_words command, const token_list *tokens);

/* Writes the text that is left to compile, and returns its path. Adds what `command` needs. */
const char *write_rest(precompiled *headers, const token_list *tokens, aic_words *command);

/* Whether a compiler's failure may be due to the file, which is then no longer used. */
bool discard_if_damaged(precompiled *headers, const char *messages);

#endif
