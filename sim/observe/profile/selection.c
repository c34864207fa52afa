#include "sim/observe/profile/selection.h"

#include "sim/engine/machine.h"
#include "sim/util/error.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t first, last;
} interval;

static bool skip(const char **text, const char *word) {
    bool is_there = !strncmp(*text, word, strlen(word));
    *text += is_there ? strlen(word) : 0;
    return is_there;
}

static bool read_number(const char **text, uint64_t *number) {
    if (!isdigit((unsigned char)**text))
        return false;
    *number = strtoull(*text, (char **)text, 10);
    return true;
}

/* "N", or "FIRST..LAST" where either end may be left open. */
static bool read_interval(const char **text, interval *range) {
    *range = (interval){0, UINT64_MAX};
    bool has_first = read_number(text, &range->first);
    if (skip(text, ".."))
        return !read_number(text, &range->last) || range->first <= range->last;
    range->last = range->first;
    return has_first;
}

/* Marks those of `count` cores that are in range, and returns whether there was one. */
static bool mark(bool *cores, uint64_t count, interval range) {
    for (uint64_t number = range.first; number < count && number <= range.last; number++)
        cores[number] = true;
    return range.first < count;
}

static bool read_cores(bool *cores, const aic_chip *chip, const char *list, aicsim_error *error) {
    bool *vector_cores = chip->coupled ? cores : cores + chip->cube_cores;
    uint64_t vector_count = chip->coupled ? chip->cube_cores : chip->vector_cores;
    const char *text = list;
    do {
        bool is_cube = skip(&text, "cube"), is_vector = !is_cube && skip(&text, "vector");
        bool is_whole_kind = (is_cube || is_vector) && (!*text || *text == ',');
        interval range = {0, UINT64_MAX};
        if ((!is_whole_kind && !read_interval(&text, &range)) || (*text && *text != ','))
            return aic_fail(error,
                            "the cores to trace are a list such as 0..3 or cube0,vector0..1, "
                            "not '%s'",
                            list);
        bool has_cube = !is_vector && mark(cores, chip->cube_cores, range);
        bool has_vector = !is_cube && mark(vector_cores, vector_count, range);
        if (!has_cube && !has_vector)
            return aic_fail(error, "cannot trace cores '%s': chip %s has no such core %" PRIu64,
                            list, chip->name, range.first);
    } while (skip(&text, ","));
    return true;
}

bool aic_selection_read(aic_selection *selection, const aicsim *machine, aicsim_error *error) {
    const aicsim_options *options = &machine->options;
    const char *text = options->trace_cycles ? options->trace_cycles : "..";
    interval cycles;
    if (!strstr(text, "..") || !read_interval(&text, &cycles) || *text)
        return aic_fail(error, "the cycles to trace are a range such as 5000..9000, not '%s'",
                        options->trace_cycles);
    *selection =
        (aic_selection){calloc(machine->core_count, sizeof(bool)), cycles.first, cycles.last};
    if (!selection->cores)
        return aic_fail(error, "the host is out of memory");
    return read_cores(selection->cores, &machine->chip,
                      options->trace_cores ? options->trace_cores : "..", error);
}
