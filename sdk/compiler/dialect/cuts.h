/* Where a file's headers can be cut off, as text that other builds will have too. */
#ifndef AIC_DIALECT_CUTS_H
#define AIC_DIALECT_CUTS_H

#include "sdk/compiler/dialect/tokens.h"

/* Less is parsed as quickly as it is loaded. */
#define LEAST_TOKENS 10000

/* The last cut before the main file's text, or before any of the user's. */
token *last_cut(const token_list *tokens, bool is_all_library);

/* A cut before any of the user's text. It leaves out small headers at the end, in which kernels
 * differ. */
const token *shared_cut(const token_list *tokens);

/* Files that give the text nothing but blank lines become one with no name, so that other kernels
 * and later edits have the same text. Those are the main file, or else all of the user's. */
void write_nameless(FILE *out, const char *text, bool is_all_library);

#endif
