/* The grammar that the rewrites need. It rests on keywords and punctuation alone: what a name
 * stands for is left to clang. */
#ifndef AIC_DIALECT_SYNTAX_H
#define AIC_DIALECT_SYNTAX_H

#include "sdk/compiler/dialect/tokens.h"

typedef struct {
    token *first;      /* of the specifiers */
    token *parameters; /* the opening parenthesis; NULL if this is no function */
    token *body;       /* the opening brace; NULL if there is none */
} function;

/* The declaration that has this word among its specifiers. */
function function_around(token *specifier);

/* The declaration in a namespace or a class that holds this token, at any depth. */
function declaration_around(token *t);

/* The word among a function's specifiers, or NULL. */
token *find_specifier(const function *f, const char *word);

/* Whether an __attribute__ before the parameters, or else the end, holds the word. */
bool has_attribute(const function *f, const char *word);

/* Whether the token is, at any depth, in the body of a function. */
bool is_in_function(const token *t);

/* [aicore] or [host, aicore] */
bool is_bracketed_qualifier(const token *open);

/* The first token of the statement or declaration that holds this one, outside any brackets. */
token *statement_start(token *t);

/* The token after any `template <...>` that starts here. */
token *past_template_head(token *t);

/* If a statement declares objects, the name of its first that is no pointer or reference. */
token *first_object(token *statement);
token *next_object(token *name);
bool has_initialiser(token *name);

/* The comma, semicolon or closing bracket after the item of a list that starts here. */
token *item_end(token *t);

bool defines_main(const token_list *list);

#endif
