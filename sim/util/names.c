#include "sim/util/names.h"

#include "sim/util/error.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define COMPARED_LETTERS 64
#define MOST_LISTED 12

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, COMPARED_LETTERS), b_length = strnlen(b, COMPARED_LETTERS);
    size_t row[COMPARED_LETTERS + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            bool differs = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]);
            size_t replaced = diagonal + differs;
            diagonal = row[j + 1];
            row[j + 1] = least(replaced, least(row[j], row[j + 1]) + 1);
        }
    }
    return row[b_length];
}

static int index_of(const char *name, const char *const *names, size_t count,
                    int (*compare)(const char *, const char *)) {
    for (size_t i = 0; i < count; i++)
        if (names[i] && compare(name, names[i]) == 0)
            return (int)i;
    return -1;
}

/* A name that was cut short, or that lacks its group, is nearer than any that is merely as short.
 */
static size_t remoteness(const char *typed, const char *name) {
    const char *dot = strrchr(name, '.');
    bool is_part = (*typed && !strncasecmp(typed, name, strlen(typed))) ||
                   (dot && !strcasecmp(typed, dot + 1));
    return is_part ? least(2, edit_distance(typed, name)) : edit_distance(typed, name);
}

static const char *nearest_name(const char *name, const char *const *names, size_t count) {
    const char *nearest = NULL;
    for (size_t i = 0; i < count; i++)
        if (names[i] && (!nearest || remoteness(name, names[i]) < remoteness(name, nearest)))
            nearest = names[i];
    return nearest;
}

/* False if there are too many names to read. */
static bool list_names(char *list, size_t size, const char *const *names, size_t count) {
    size_t used = 0, listed = 0;
    for (size_t i = 0; i < count && used < size; i++)
        if (names[i])
            used += snprintf(list + used, size - used, "%s%s", listed++ ? ", " : "", names[i]);
    return used < size && listed <= MOST_LISTED;
}

static bool is_misspelling(const char *typed, const char *name) {
    return remoteness(typed, name) <= 2 || 2 * remoteness(typed, name) <= strlen(name);
}

int aic_find_name(const char *name, const char *const *names, size_t count, const char *what,
                  aicsim_error *error) {
    int index = index_of(name, names, count, strcmp);
    if (index < 0)
        index = index_of(name, names, count, strcasecmp);
    if (index >= 0 || !error)
        return index;
    const char *nearest = nearest_name(name, names, count);
    char list[160];
    if (nearest && !is_misspelling(name, nearest) && list_names(list, sizeof list, names, count))
        aic_fail(error, "unknown %s '%s'; choose from %s", what, name, list);
    else if (nearest)
        aic_fail(error, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);
    else
        aic_fail(error, "unknown %s '%s'; there are none", what, name);
    return -1;
}
