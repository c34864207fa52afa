/* The little that the rewrites need to know about the syntax of declarations. */
#ifndef AIC_DRIVER_SYNTAX_H
#define AIC_DRIVER_SYNTAX_H

#include "sdk/compiler/tokens.h"

typedef struct {
    token *first;      /* of the specifiers */
    token *parameters; /* the opening parenthesis; NULL if this is no function */
    token *body;       /* the opening brace; NULL if there is none */
} function;

/* The declaration that has this word among its specifiers. */
function function_around(token *specifier);

/* The word among a function's specifiers, or NULL. */
token *find_specifier(const function *f, const char *word);

/* Whether the token is, at any depth, in the body of a function. */
bool is_in_function(const token *t);

bool defines_main(const token_list *list);

#endif
