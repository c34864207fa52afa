#include "sdk/compiler/dialect/typing.h"

#include "sdk/compiler/dialect/diagnostics.h"
#include "sdk/compiler/dialect/syntax.h"

/* In rising order of how much a looser typing could help. */
typedef enum { MIXES_NOTHING, MIXES_TWO_MEMORIES, MIXES_PLAIN } mixing;

/* Where the second starts, in a text that compares two types. NULL in any other. */
static const char *second_type(const char *text) {
    static const char *const links[] = {" to '", " against '", " with an lvalue of type '",
                                        " with an rvalue of type '"};
    for (size_t i = 0; i < COUNT(links); i++)
        if (strstr(text, links[i]))
            return strstr(text, links[i]);
    return NULL;
}

/* Whether the two types that the text compares would differ without their qualifiers too. */
static bool differs_otherwise(const char *text) {
    const char *second = second_type(text);
    if (!second)
        return false;
    const char *first = format("%.*s", (int)(second - text), text);
    return spaces_in(first) == spaces_in(second) || !strpbrk(first, "*[") != !strpbrk(second, "*[");
}

static mixing mixing_in_line(const char *text) {
    unsigned spaces = spaces_in(text);
    if (aic_starts_with(text, "in instantiation") || aic_starts_with(text, "static assertion"))
        return MIXES_NOTHING;
    if (spaces & (spaces - 1) && !strstr(text, "_cast from"))
        return MIXES_TWO_MEMORIES;
    bool mixes = strstr(text, "address space") || strstr(text, "__generic") ||
                 (spaces && !differs_otherwise(text));
    return mixes ? MIXES_PLAIN : MIXES_NOTHING;
}

/* An error's notes are the conversions that were tried. */
static mixing mixing_in(const diagnostic *error, unsigned *plain_spaces) {
    mixing most = MIXES_NOTHING;
    for (const diagnostic *d = error; d && (d == error || d->is_note); d = d->next) {
        mixing own = mixing_in_line(d->text);
        *plain_spaces |= own == MIXES_PLAIN ? spaces_in(d->text) : 0;
        most = own > most ? own : most;
    }
    return most;
}

typing looser_typing(typing now, const char *messages) {
    bool may_help = false;
    unsigned spaces = 0;
    for (const diagnostic *d = read_diagnostics(messages); d; d = d->next) {
        mixing found = d->is_error ? mixing_in(d, &spaces) : MIXES_NOTHING;
        if (found == MIXES_TWO_MEMORIES)
            return now;
        may_help |= found == MIXES_PLAIN;
    }
    if (!may_help)
        return now;
    return now == TYPES_ALL && spaces & GM_BIT ? TYPES_ON_CHIP : TYPES_NONE;
}

/* The bracket that closes the template arguments of which the qualifier is part, or NULL. */
static const token *end_of_arguments(const token *t) {
    for (int angles = 0; t->kind == TOKEN_WORD || t->kind == TOKEN_LITERAL ||
                         IS_ANY(t, "::", "*", "&", ",", "<", ">");
         t++)
        if ((angles += is(t, "<") - is(t, ">")) < 0)
            return t;
    return NULL;
}

/* In a specialisation or a trait, that is, and not in a cast, a call or the type of a name. */
static bool is_tested(token *qualifier) {
    const token *end = end_of_arguments(qualifier);
    if (!end || end[1].kind == TOKEN_WORD || IS_ANY(end + 1, "(", "*"))
        return false;
    if (is(end + 1, ";"))
        return !is(past_template_head(statement_start(qualifier)), "using");
    return !is(end + 1, "&") || is(end + 2, "&");
}

static bool is_given_up(const token *t, typing looser) {
    static const char *const buffers[] = {
#define SPACE(keyword, ...) #keyword,
#include "sdk/include/aicsim/buffers.def"
#undef SPACE
        NULL};
    return is(t, "__gm__") || (looser == TYPES_NONE && is_any(t, buffers));
}

const token *tested_qualifier(const token_list *list, typing looser) {
    for (token *t = list->first; t < list->end; t++)
        if (!t->file->is_library && is_given_up(t, looser) && is_tested(t))
            return t;
    return NULL;
}
