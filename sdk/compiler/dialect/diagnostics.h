/* Clang's messages about a rewritten file. */
#ifndef AIC_DIALECT_DIAGNOSTICS_H
#define AIC_DIALECT_DIAGNOSTICS_H

#include <stdbool.h>

typedef struct diagnostic {
    const char *path; /* NULL if the line names no place */
    unsigned line, column;
    const char *severity; /* such as "error" */
    bool is_error, is_note;
    const char *text;
    const struct diagnostic *next;
} diagnostic;

/* One for each line. */
const diagnostic *read_diagnostics(const char *messages);
unsigned count_errors(const char *messages);

/* A bit for each address space that the text shows. */
unsigned spaces_in(const char *text);
#define GM_BIT 1U

/* With the dialect's qualifiers in place of clang's. */
const char *in_users_terms(const char *text);

#endif
