/* Which qualifiers are part of types. A file that mixes qualified and plain pointers gives up that
 * of GM, as host code that fills a kernel's struct must, and if that is not enough, all. */
#ifndef AIC_DIALECT_TYPING_H
#define AIC_DIALECT_TYPING_H

#include "sdk/compiler/dialect/tokens.h"

typedef enum { TYPES_ALL, TYPES_ON_CHIP, TYPES_NONE } typing;

/* The typing to try after these errors, which is `now` if no other would be right. */
typing looser_typing(typing now, const char *messages);

/* A qualifier that the user's code tests a type for and that `looser` gives up, or NULL. */
const token *tested_qualifier(const token_list *list, typing looser);

#endif
