/* What only clang can tell about a file, and does tell in its errors: that this kernel is called by
 * another, or that this array's type puts it in a buffer. The file is then rewritten with the fact
 * and compiled again. Few files need that, so the others are parsed only once. */
#ifndef AIC_DIALECT_FACTS_H
#define AIC_DIALECT_FACTS_H

#include "sdk/compiler/dialect/typing.h"

typedef enum {
    FACT_CALLED_KERNEL,    /* at its name */
    FACT_LIBRARY_NAME,     /* at the name of a kernel, which a function of the C library has too */
    FACT_OBJECT_IN_BUFFER, /* at its name, where an alias brought the qualifier */
    FACT_DEVICE_VARIABLE,  /* in the declaration of a global that device code uses */
    FACT_DEVICE_CONSTRUCTOR, /* at the name of one that has no __aicore__ */
    FACT_LOADED_OBJECT, /* at the start of an expression for a struct in a memory, which is read */
    FACT_STORED_OBJECT, /* at the = that assigns such a struct, or to one */
    FACT_UNTYPED_ARGUMENT /* at a void pointer that a launch passes for another pointer */
} fact_kind;

typedef struct fact {
    fact_kind kind;
    const token *place;
    const struct fact *next;
} fact;

typedef struct {
    const fact *list;
    size_t count;
    typing typing;
} file_facts;

/* `t` may be of another pass than the one that showed the fact. */
bool knows(const file_facts *facts, fact_kind kind, const token *t);

/* Reads clang's errors about the edited tokens. Returns whether they held any new fact. */
bool learn_facts(file_facts *facts, const token_list *list, const char *messages);

#endif
