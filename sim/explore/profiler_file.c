#include "sim/explore/profiler_file.h"

#include "sim/explore/csv.h"
#include "sim/util/error.h"
#include "sim/util/files.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_BYTES ((size_t)256 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
    size_t name, time, clock;
} columns;

/* Headings end in a unit, which is spelt in several ways. Past the last if there is none. */
static size_t column_of(aic_words headings, const char *start) {
    size_t i = 0;
    while (i < headings.count && strncasecmp(headings.items[i], start, strlen(start)) != 0)
        i++;
    return i;
}

/* 0 unless it is a number above zero. A spreadsheet may have saved it with a decimal comma. */
static double number_in(aic_words cells, size_t column, aic_pool *pool) {
    char *text = aic_pool_text(pool, column < cells.count ? cells.items[column] : ""), *end;
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    double number = strtod(text, &end);
    return end[strspn(end, " \t")] == '\0' && isfinite(number) && number > 0 ? number : 0;
}

static bool add_task(aic_profiler_file *file, aic_words cells, columns at, aic_pool *pool) {
    aic_profiled_task task = {at.name < cells.count ? cells.items[at.name] : "",
                              number_in(cells, at.time, pool)};
    file->tasks = aic_pool_grow(pool, file->tasks, file->count, sizeof task);
    file->tasks[file->count++] = task;
    file->clock_mhz = number_in(cells, at.clock, pool);
    return task.time_us > 0;
}

static char *next_line(char **rest) {
    char *line = strsep(rest, "\n");
    line[strcspn(line, "\r")] = '\0';
    return line;
}

bool aic_read_profiler_file(aic_profiler_file *file, const char *path, aic_pool *pool,
                            aicsim_error *error) {
    size_t bytes;
    char *rest = aic_read_file(path, MAX_BYTES, &bytes, error);
    if (!rest)
        return false;
    aic_pool_adopt(pool, rest);
    rest += strncmp(rest, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) ? 0 : strlen(BYTE_ORDER_MARK);
    char *first = next_line(&rest), separator = aic_csv_separator(first);
    aic_words headings = aic_csv_split(first, separator, pool);
    columns at = {column_of(headings, "Op Name"), column_of(headings, "Task Duration"),
                  column_of(headings, "Current Freq")};
    if (at.name == headings.count || at.time == headings.count)
        return aic_fail(error,
                        "%s: expected the columns 'Op Name' and 'Task Duration(us)', as in the "
                        "profiler's op_summary_*.csv or OpBasicInfo.csv",
                        path);
    at.clock = at.clock < headings.count ? at.clock : SIZE_MAX;
    *file = (aic_profiler_file){
        .path = path, .is_timeline = column_of(headings, "Task Start Time") < headings.count};
    for (size_t number = 2; rest; number++) {
        aic_words cells = aic_csv_split(next_line(&rest), separator, pool);
        if (cells.count > 0 && !add_task(file, cells, at, pool))
            return aic_fail(error, "%s:%zu: the task's duration is not a number above zero", path,
                            number);
    }
    return file->count > 0 || aic_fail(error, "%s lists no task", path);
}

typedef enum { NAMED_SO, MANGLED, WITH_SUFFIX, LIKENESS_COUNT } likeness;

/* `add<float>` may be `add`, `_Z3addIfEvPh` or `add_0_mix_aic`. */
static bool is_like(const char *task, const char *kernel, likeness how) {
    size_t length = strcspn(kernel, "<");
    if (how != MANGLED)
        return !strncmp(task, kernel, length) &&
               (how == NAMED_SO ? task[length] != '_' && !isalnum((unsigned char)task[length])
                                : task[length] == '_');
    char mangled[256];
    snprintf(mangled, sizeof mangled, "%zu%.*s", length, (int)length, kernel);
    return !strncmp(task, "_Z", 2) && strstr(task, mangled);
}

size_t aic_profiled_times(const aic_profiler_file *file, const char *kernel, double **times,
                          aic_pool *pool) {
    size_t count = 0;
    *times = aic_pool_array(pool, file->count, sizeof **times);
    for (likeness how = NAMED_SO; how < LIKENESS_COUNT && count == 0; how++)
        for (size_t i = 0; i < file->count; i++)
            if (is_like(file->tasks[i].kernel, kernel, how))
                (*times)[count++] = file->tasks[i].time_us;
    return count;
}

aic_words aic_profiled_kernels(const aic_profiler_file *file, aic_pool *pool) {
    const size_t enough = 8;
    aic_words names = {0};
    for (size_t i = 0; i < file->count && names.count < enough; i++)
        if (!aic_words_have(names, file->tasks[i].kernel))
            aic_words_add(pool, &names, file->tasks[i].kernel);
    return names;
}
