#include "sdk/compiler/dialect/diagnostics.h"

#include "sdk/compiler/dialect/support.h"

#include <stdlib.h>

static const struct {
    const char *shown, *keyword;
} spaces[] = {
    {"__global", "__gm__"},
#define SPACE(keyword, space, attribute, shown) {shown, #keyword},
#include "sdk/include/aicsim/buffers.def"
#undef SPACE
};

/* Takes ":NUMBER" off the end of the text. */
static unsigned take_number(char *text) {
    char *colon = strrchr(text, ':'), *end;
    unsigned long number = colon ? strtoul(colon + 1, &end, 10) : 0;
    if (!number || *end)
        return 0;
    *colon = '\0';
    return number;
}

/* "PATH:LINE:COLUMN: SEVERITY: TEXT" */
static diagnostic read_line(const char *line) {
    static const char *const severities[] = {"fatal error", "error", "warning", "note"};
    for (size_t i = 0; i < COUNT(severities); i++) {
        const char *mark = format(": %s: ", severities[i]), *found = strstr(line, mark);
        char *path = found ? format("%.*s", (int)(found - line), line) : NULL;
        unsigned column = path ? take_number(path) : 0, number = column ? take_number(path) : 0;
        if (number)
            return (diagnostic){path,
                                number,
                                column,
                                severities[i],
                                .is_error = i < 2,
                                .is_note = i == 3,
                                .text = found + strlen(mark)};
    }
    return (diagnostic){.text = line,
                        .is_note = aic_starts_with(line, "note: ") ||
                                   aic_starts_with(line, "In file included from ")};
}

const diagnostic *read_diagnostics(const char *messages) {
    const diagnostic *first = NULL, **link = &first;
    for (const char *line = messages, *end; *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        diagnostic *d = allocate(sizeof *d);
        *d = read_line(format("%.*s", (int)(end - line), line));
        *link = d;
        link = &d->next;
    }
    return first;
}

unsigned count_errors(const char *messages) {
    unsigned count = 0;
    for (const diagnostic *d = read_diagnostics(messages); d; d = d->next)
        count += d->is_error;
    return count;
}

static const char *in_a_type(const char *shown) {
    return format(*shown == '_' ? "%s " : "__attribute__((address_space(%s))) ", shown);
}

static const char *by_itself(const char *shown) {
    return format("address space '%s'", shown);
}

unsigned spaces_in(const char *text) {
    unsigned bits = 0;
    for (size_t i = 0; i < COUNT(spaces); i++)
        if (strstr(text, in_a_type(spaces[i].shown)) || strstr(text, by_itself(spaces[i].shown)))
            bits |= 1U << i;
    return bits;
}

static const char *replaced(const char *text, const char *old, const char *new) {
    const char *found = strstr(text, old);
    return found ? format("%.*s%s%s", (int)(found - text), text, new,
                          replaced(found + strlen(old), old, new))
                 : text;
}

const char *in_users_terms(const char *text) {
    for (size_t i = 0; i < COUNT(spaces); i++) {
        text = replaced(text, in_a_type(spaces[i].shown), format("%s ", spaces[i].keyword));
        text = replaced(text, by_itself(spaces[i].shown), spaces[i].keyword);
    }
    text = replaced(text, "generic address space", "unqualified memory");
    return replaced(text, "__generic ", "");
}
