/* Preprocessed source as tokens that can be edited. Edits never move a token to another line, so
 * diagnostics and debug information still point at the user's. */
#ifndef AIC_DIALECT_TOKENS_H
#define AIC_DIALECT_TOKENS_H

#include "sdk/compiler/dialect/support.h"

#include <stdio.h>
#include <string.h>

/* Punctuation is one character a token, except for "::" and "->". */
typedef enum { TOKEN_EDGE, TOKEN_WORD, TOKEN_LITERAL, TOKEN_PUNCTUATION } token_kind;

typedef struct {
    const char *path;
    bool is_library;  /* ours or the system's */
    unsigned section; /* the same for all that one #include of the user's brings from libraries */
} source_file;

typedef struct token {
    const char *text;
    unsigned length;
    unsigned line;
    token_kind kind;
    const source_file *file;
    struct token *partner; /* of a bracket: the one that matches it */
    struct token *parent;  /* the opening bracket around it; NULL at the top level */
    const char *edit;      /* what to write in its place; NULL for no change */
} token;

/* There is a TOKEN_EDGE before `first` and one at `end`, so a token's neighbours always exist. */
typedef struct {
    const char *text;
    token *first;
    token *end;
    aic_words files; /* every file that the preprocessor read */
} token_list;

/* Exits if brackets do not match. */
token_list read_tokens(const char *path);

/* Writes the tokens from `first` up to `end`, each with the space and directives before it. */
void write_tokens(FILE *out, const token_list *list, const token *first, const token *end);

/* Writes only the line markers and line ends before `end`, so that the text from there on can stand
 * alone. */
void write_line_markers(FILE *out, const token_list *list, const token *end);

/* The token at a place that clang named in the edited text, or NULL. */
token *token_at(const token_list *list, const char *path, unsigned line, unsigned column);

static inline bool is(const token *t, const char *text) {
    return t->length == strlen(text) && memcmp(t->text, text, t->length) == 0;
}

/* IS_ANY(t, "class", "struct") */
#define IS_ANY(t, ...) is_any(t, (const char *const[]){__VA_ARGS__, NULL})
bool is_any(const token *t, const char *const *texts);

/* The token after this one, or after the group that it opens. */
static inline token *skip(token *t) {
    return (t->partner > t ? t->partner : t) + 1;
}

/* The edited text of the tokens from `first` up to `end`, on one line. */
const char *spell(const token *first, const token *end);

void replace(token *t, const char *text);
void insert_before(token *t, const char *text);
void insert_after(token *t, const char *text);
void erase(token *first, const token *end);
/* Erases what is between a bracket and its partner, pragmas too. */
void erase_inside(token *open);

/* Reports an error at the token's line, and exits. */
__attribute__((noreturn)) void refuse(const token *t, const char *message);

#endif
