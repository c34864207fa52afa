#include "sim/explore/table.h"

#include "sim/explore/csv.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/names.h"
#include "sim/util/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CSV_BYTES ((size_t)1 << 30)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define CASE_PREFIX "time_us:"
#define TRAILING_COLUMNS 2

const char *const aic_column_headings[] = {
#define X(id, heading) heading,
    AIC_FIRST_COLUMNS(X) AIC_LATER_COLUMNS(X)
#undef X
};

bool aic_is_number_column(aic_column column) {
    return column != AIC_COLUMN_STATUS && column != AIC_COLUMN_BOTTLENECK &&
           column != AIC_COLUMN_TILING && column != AIC_COLUMN_REASON &&
           column != AIC_COLUMN_WORK && column != AIC_COLUMN_BASE_CHIP;
}

bool aic_is_count_column(aic_column column) {
    return column == AIC_COLUMN_CYCLES || column == AIC_COLUMN_ON_CHIP_BYTES ||
           column == AIC_COLUMN_MULTIPLIERS;
}

/* AIC_RESULT_COLUMN_COUNT for any other heading. */
static aic_column column_named(const char *heading) {
    aic_column column = 0;
    while (column < AIC_RESULT_COLUMN_COUNT &&
           strcasecmp(heading, aic_column_headings[column]) != 0)
        column++;
    return column;
}

static void find_places(aic_results *table) {
    for (size_t i = table->key_count; i < table->header.count; i++)
        if (column_named(table->header.items[i]) < AIC_RESULT_COLUMN_COUNT)
            table->places[column_named(table->header.items[i])] = i;
}

void aic_results_init(aic_results *table, aic_words keys, aic_words case_names, const char *digest,
                      size_t point_count) {
    aic_pool *pool = &table->pool;
    aic_words_add_all(pool, &table->header, keys);
    for (size_t i = 0; i < AIC_FIRST_COLUMN_COUNT; i++)
        aic_words_add(pool, &table->header, aic_column_headings[i]);
    for (size_t i = 0; i < case_names.count; i++)
        aic_words_format(pool, &table->header, CASE_PREFIX "%s", case_names.items[i]);
    for (size_t i = AIC_FIRST_COLUMN_COUNT; i < AIC_RESULT_COLUMN_COUNT; i++)
        aic_words_add(pool, &table->header, aic_column_headings[i]);
    aic_words_add(pool, &table->header, "point");
    aic_words_add(pool, &table->header, "sweep");
    table->key_count = keys.count;
    find_places(table);
    table->identity = aic_pool_format(pool, "%s-%zu-points", digest, point_count);
    table->rows = aic_pool_array(pool, point_count, sizeof *table->rows);
    table->point_count = point_count;
}

aic_words aic_results_add(aic_results *table, size_t point, aic_words cells) {
    aic_words *row = &table->rows[point];
    aic_words_add_all(&table->pool, row, cells);
    aic_words_format(&table->pool, row, "%zu", point);
    aic_words_add(&table->pool, row, table->identity);
    return *row;
}

size_t aic_results_missing(const aic_results *table) {
    size_t missing = 0;
    for (size_t point = 0; point < table->point_count; point++)
        missing += !table->rows[point].count;
    return missing;
}

bool aic_point_ran(const aic_results *table, size_t point) {
    return table->rows[point].count && !strcmp(aic_result(table, point, AIC_COLUMN_STATUS), "ok");
}

bool aic_point_is_excluded(const aic_results *table, size_t point) {
    return table->rows[point].count &&
           !strcmp(aic_result(table, point, AIC_COLUMN_STATUS), AIC_EXCLUDED);
}

bool aic_point_failed(const aic_results *table, size_t point) {
    return table->rows[point].count && !aic_point_ran(table, point);
}

double aic_result_number(const aic_results *table, size_t point, aic_column column) {
    return strtod(aic_result(table, point, column), NULL);
}

static int by_time(const void *a, const void *b, void *table) {
    size_t first = *(const size_t *)a, second = *(const size_t *)b;
    double lead = aic_result_number(table, first, AIC_COLUMN_TIME) -
                  aic_result_number(table, second, AIC_COLUMN_TIME);
    return lead != 0 ? (lead > 0) - (lead < 0) : (first > second) - (first < second);
}

size_t *aic_results_by_time(const aic_results *table, aic_pool *pool, size_t *count) {
    size_t *points = aic_pool_array(pool, table->point_count, sizeof *points);
    *count = 0;
    for (size_t point = 0; point < table->point_count; point++)
        if (aic_point_ran(table, point))
            points[(*count)++] = point;
    qsort_r(points, *count, sizeof *points, by_time, (void *)table);
    return points;
}

/* Where the results start, or 0 if this is no sweep's header. */
static size_t count_keys(aic_words header) {
    for (size_t keys = 1; keys + AIC_FIRST_COLUMN_COUNT + TRAILING_COLUMNS <= header.count;
         keys++) {
        size_t matching = 0;
        while (matching < AIC_FIRST_COLUMN_COUNT &&
               !strcasecmp(header.items[keys + matching], aic_column_headings[matching]))
            matching++;
        if (matching == AIC_FIRST_COLUMN_COUNT)
            return keys;
    }
    return 0;
}

/* The number of points that an identity names, or 0 if it is not a whole one. */
static size_t points_in(const char *identity) {
    const char *hyphen = strchr(identity, '-');
    char *end;
    size_t count = hyphen ? strtoull(hyphen + 1, &end, 10) : 0;
    return count && count <= AIC_MAX_POINTS && !strcmp(end, "-points") ? count : 0;
}

static bool is_whole(const aic_results *table, aic_words row) {
    return row.count == table->header.count && points_in(row.items[row.count - 1]);
}

/* Where cells are not parted by commas, a spreadsheet may write 1200.5 as 1200,5. */
static void restore_points(aic_words row) {
    for (size_t i = 0; i < row.count; i++) {
        char *cell = (char *)row.items[i], *comma = cell + strspn(cell, "-0123456789");
        if (*comma == ',' && comma > cell && comma[1] &&
            !comma[1 + strspn(comma + 1, "0123456789Ee+-")])
            *comma = '.';
    }
}

/* A count with a fraction is one whose thousands were set apart. */
static bool has_plain_number(const aic_results *table, aic_words row, size_t index, bool is_count,
                             aicsim_error *error) {
    char *end;
    double number = strtod(row.items[index], &end);
    bool has_fraction = strchr(row.items[index], '.') && !strpbrk(row.items[index], "Ee");
    return (!*end && isfinite(number) && !(is_count && has_fraction && number != floor(number))) ||
           aic_fail(error,
                    "%s is '%s'; save numbers in the General format, with no thousands "
                    "separators or units",
                    table->header.items[index], row.items[index]);
}

static bool has_plain_numbers(const aic_results *table, aic_words row, aicsim_error *error) {
    for (size_t i = table->key_count + AIC_COLUMN_CYCLES; i + 1 < row.count; i++) {
        aic_column column = column_named(table->header.items[i]);
        bool is_count = aic_is_count_column(column) || i + TRAILING_COLUMNS == row.count;
        if (aic_is_number_column(column) && !has_plain_number(table, row, i, is_count, error))
            return false;
    }
    return true;
}

static bool has_an_outcome(const aic_results *table, aic_words row, aicsim_error *error) {
    static const char *const statuses[] = {"ok", "mismatch", "error", "fault", AIC_EXCLUDED};
    const char **status = &row.items[table->places[AIC_COLUMN_STATUS]];
    int index =
        aic_find_name(*status, statuses, sizeof statuses / sizeof *statuses, "status", error);
    if (index < 0)
        return false;
    *status = statuses[index];
    return index > 0 || *row.items[table->places[AIC_COLUMN_TIME]] ||
           aic_fail(error, "its status is ok, but it has no time_us");
}

static bool take_row(aic_results *table, aic_words row, aicsim_error *error) {
    if (!is_whole(table, row))
        return aic_fail(error,
                        "this row is damaged: it should have %zu cells, the last of which "
                        "names the sweep",
                        table->header.count);
    if (!has_plain_numbers(table, row, error) || !has_an_outcome(table, row, error))
        return false;
    const char *identity = row.items[row.count - 1];
    if (!table->identity) {
        table->identity = identity;
        table->point_count = points_in(identity);
        table->rows = aic_pool_array(&table->pool, table->point_count, sizeof *table->rows);
    }
    size_t point = strtoull(row.items[row.count - TRAILING_COLUMNS], NULL, 10);
    if (strcmp(identity, table->identity) != 0 || point >= table->point_count)
        return aic_fail(error, "this row is from another sweep, or the job, its files or aicsim "
                               "have changed since");
    table->rows[point] = row;
    return true;
}

static bool take_header(aic_results *table, aic_words header, aicsim_error *error) {
    if (!count_keys(header))
        return aic_fail(
            error, "this is not the header of a sweep's results, with its columns in their order");
    for (size_t i = count_keys(header); i < header.count; i++) {
        const char *name = header.items[i];
        if (column_named(name) == AIC_RESULT_COLUMN_COUNT && strcasecmp(name, "point") != 0 &&
            strcasecmp(name, "sweep") != 0 &&
            strncasecmp(name, CASE_PREFIX, strlen(CASE_PREFIX)) != 0)
            return aic_fail(error, "a sweep has no column '%s'; remove it", name);
    }
    if (!table->header.count) {
        table->header = header;
        table->key_count = count_keys(header);
        find_places(table);
    }
    return !strcasecmp(aic_words_join(&table->pool, header, "\n"),
                       aic_words_join(&table->pool, table->header, "\n")) ||
           aic_fail(error, "this is the header of another sweep");
}

static char *next_line(char **text) {
    char *line = *text, *end = line + strcspn(line, "\r\n");
    *text = *end ? end + 1 + aic_starts_with(end, "\r\n") : NULL;
    *end = '\0';
    return line;
}

bool aic_results_read(aic_results *table, const char *path, aicsim_error *error) {
    size_t bytes;
    char *text = aic_read_file(path, MAX_CSV_BYTES, &bytes, error), separator = 0;
    if (!text)
        return false;
    aic_pool_adopt(&table->pool, text);
    if (strlen(text) < bytes && strlen(text) < 5)
        return aic_fail(error, "%s is %s; save it as CSV in UTF-8", path,
                        aic_starts_with(text, "PK") ? "a workbook" : "in UTF-16");
    text += aic_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    for (size_t number = 1; text; number++) {
        char *line = next_line(&text);
        bool is_header = !separator;
        if (!line[strspn(line, " \t,;\"\x1a")] || (is_header && aic_starts_with(line, "sep=")))
            continue;
        if (is_header)
            separator = aic_csv_separator(line);
        aic_words row = aic_csv_split(line, separator, &table->pool);
        if (separator != ',')
            restore_points(row);
        if (!is_header && !text && !is_whole(table, row))
            break;
        if (!(is_header ? take_header(table, row, error) : take_row(table, row, error)))
            return aic_fail_at(error, "%s:%zu", path, number);
    }
    return true;
}

void aic_results_print(const aic_results *table, FILE *out) {
    aic_csv_print(table->header, out);
    for (size_t point = 0; point < table->point_count; point++)
        aic_csv_print(table->rows[point], out);
}

bool aic_results_write(const aic_results *table, const char *path, aicsim_error *error) {
    aic_output output;
    if (!aic_output_open(&output, path, error))
        return false;
    aic_results_print(table, output.stream);
    return aic_output_commit(&output, error);
}
