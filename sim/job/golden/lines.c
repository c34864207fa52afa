#include "sim/job/golden/lines.h"

#include "sim/util/files.h"
#include "sim/util/map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SOURCE_BYTES ((size_t)16 << 20)
#define MAX_TEXT_BYTES 100
/* Shares of the run's cycles, and of the largest gain. */
#define WORTH_KEEPING 0.001
#define WORTH_SHOWING 0.1

static void add_cost(aic_line_costs *lines, aic_line_cost cost, aic_pool *pool) {
    for (aic_line_cost *each = lines->items; each < lines->items + lines->count; each++)
        if (each->line == cost.line && !strcmp(each->file, cost.file) &&
            !strcmp(each->text, cost.text)) {
            each->critical += cost.critical;
            each->waiting += cost.waiting;
            return;
        }
    lines->items = aic_pool_grow(pool, lines->items, lines->count, sizeof cost);
    lines->items[lines->count++] = cost;
}

static const aic_words *source_lines(aic_map *sources, const char *path, aic_pool *pool) {
    aic_words *lines = aic_map_get(sources, path);
    if (lines)
        return lines;
    lines = aic_pool_array(pool, 1, sizeof *lines);
    aic_map_put(pool, sources, path, lines);
    size_t bytes;
    char *text =
        aic_is_regular_file(path) ? aic_read_file(path, MAX_SOURCE_BYTES, &bytes, NULL) : NULL;
    for (text = text ? aic_pool_adopt(pool, text) : NULL; text;)
        aic_words_add(pool, lines, strsep(&text, "\n"));
    return lines;
}

/* Its code, up to any comment or byte that is not ASCII, since a source may be in any encoding. */
static const char *text_at(const aic_words *lines, unsigned number, aic_pool *pool) {
    const char *text = number && number <= lines->count ? lines->items[number - 1] : "";
    text += strspn(text, " \t");
    int length = 0;
    while (length < MAX_TEXT_BYTES &&
           (text[length] == '\t' || (text[length] >= ' ' && text[length] <= '~')))
        length++;
    const char *comment = memmem(text, length, " //", strlen(" //"));
    for (length = comment ? (int)(comment - text) : length; length && text[length - 1] == ' ';)
        length--;
    return aic_pool_format(pool, "%.*s", length, text);
}

static double figure(const cJSON *item) {
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

aic_line_costs aic_profiled_lines(const cJSON *report, bool is_fresh, aic_pool *pool) {
    const cJSON *profile = aic_member(report, "profile"), *item;
    aic_line_costs lines = {0};
    aic_map sources = {0};
    cJSON_ArrayForEach (item, aic_member(profile, "lines")) {
        const char *file = aic_member_text(item, "file"), *pipe = aic_member_text(item, "pipe");
        if (!file || !pipe)
            continue;
        unsigned line = (unsigned)figure(aic_member(item, "line"));
        const cJSON *cores = aic_member(aic_member(aic_member(profile, "pipes"), pipe), "cores");
        add_cost(
            &lines,
            (aic_line_cost){aic_pool_text(pool, basename(file)), line,
                            is_fresh ? text_at(source_lines(&sources, file, pool), line, pool) : "",
                            figure(aic_member(item, "critical")),
                            figure(aic_member(item, "waiting")) / fmax(figure(cores), 1)},
            pool);
    }
    return lines;
}

cJSON *aic_lines_json(aic_line_costs lines, double cycles) {
    cJSON *list = cJSON_CreateArray();
    for (const aic_line_cost *each = lines.items; each < lines.items + lines.count; each++) {
        if (fmax(each->critical, each->waiting) < WORTH_KEEPING * cycles)
            continue;
        cJSON *row = cJSON_CreateArray();
        cJSON_AddItemToArray(row, cJSON_CreateString(each->file));
        cJSON_AddItemToArray(row, cJSON_CreateNumber(each->line));
        cJSON_AddItemToArray(row, cJSON_CreateString(each->text));
        cJSON_AddItemToArray(row, cJSON_CreateNumber(each->critical));
        cJSON_AddItemToArray(row, cJSON_CreateNumber(round(each->waiting)));
        cJSON_AddItemToArray(list, row);
    }
    return list;
}

aic_line_costs aic_lines_from_json(const cJSON *list, aic_pool *pool) {
    aic_line_costs lines = {aic_pool_array(pool, cJSON_GetArraySize(list), sizeof *lines.items), 0};
    const cJSON *row;
    cJSON_ArrayForEach (row, list) {
        aic_line_cost cost = {aic_pool_text(pool, cJSON_GetStringValue(cJSON_GetArrayItem(row, 0))),
                              (unsigned)figure(cJSON_GetArrayItem(row, 1)),
                              aic_pool_text(pool, cJSON_GetStringValue(cJSON_GetArrayItem(row, 2))),
                              figure(cJSON_GetArrayItem(row, 3)),
                              figure(cJSON_GetArrayItem(row, 4))};
        if (cost.file && cost.text)
            lines.items[lines.count++] = cost;
    }
    return lines;
}

typedef struct {
    size_t before, after;
    double distance;
} pairing;

/* Without their text, only lines at the same place are alike. */
static bool are_alike(const aic_line_cost *a, const aic_line_cost *b) {
    return *a->text && *b->text ? !strcmp(a->text, b->text)
                                : a->line == b->line && !strcmp(a->file, b->file);
}

static int by_distance(const void *a, const void *b) {
    const pairing *first = a, *second = b;
    double lead = first->distance - second->distance;
    return lead != 0 ? (lead > 0) - (lead < 0) : (int)first->after - (int)second->after;
}

/* The nearest come first. A file may have been renamed, which counts as far. */
static pairing *list_pairings(aic_line_costs before, aic_line_costs after, size_t *count,
                              aic_pool *pool) {
    const double other_file = 1e9;
    pairing *pairings = aic_pool_array(pool, 0, sizeof *pairings);
    for (size_t i = 0; i < before.count; i++)
        for (size_t j = 0; j < after.count; j++) {
            const aic_line_cost *a = &before.items[i], *b = &after.items[j];
            if (!are_alike(a, b))
                continue;
            pairings = aic_pool_grow(pool, pairings, *count, sizeof *pairings);
            pairings[(*count)++] = (pairing){i, j,
                                             fabs((double)a->line - b->line) +
                                                 (strcmp(a->file, b->file) ? other_file : 0)};
        }
    qsort(pairings, *count, sizeof *pairings, by_distance);
    return pairings;
}

void aic_add_line_gains(aic_line_costs *gains, aic_line_costs before, aic_line_costs after,
                        aic_pool *pool) {
    size_t count = 0;
    pairing *pairings = list_pairings(before, after, &count, pool);
    const aic_line_cost **became = aic_pool_array(pool, before.count, sizeof(aic_line_cost *));
    bool *is_taken = aic_pool_array(pool, after.count, sizeof *is_taken);
    for (const pairing *each = pairings; each < pairings + count; each++)
        if (!became[each->before] && !is_taken[each->after]) {
            became[each->before] = &after.items[each->after];
            is_taken[each->after] = true;
        }
    for (size_t j = 0; j < after.count; j++)
        add_cost(gains, after.items[j], pool);
    for (size_t i = 0; i < before.count; i++) {
        aic_line_cost loss = became[i] ? *became[i] : before.items[i];
        loss.critical = -before.items[i].critical;
        loss.waiting = -before.items[i].waiting;
        add_cost(gains, loss, pool);
    }
}

typedef struct {
    bool of_waiting;
    int sign;
} ranking;

static double gain_of(const aic_line_cost *line, const ranking *by) {
    return by->sign * (by->of_waiting ? line->waiting : line->critical);
}

static int by_gain(const void *a, const void *b, void *by) {
    double lead = gain_of(b, by) - gain_of(a, by);
    return lead != 0
               ? (lead > 0) - (lead < 0)
               : (int)((const aic_line_cost *)a)->line - (int)((const aic_line_cost *)b)->line;
}

static void describe(aic_line_costs gains, ranking by, size_t most, aic_words *text,
                     aic_pool *pool) {
    qsort_r(gains.items, gains.count, sizeof *gains.items, by_gain, &by);
    double least = fmax(1, WORTH_SHOWING * gain_of(gains.items, &by));
    for (size_t i = 0; i < gains.count && i < most && gain_of(&gains.items[i], &by) >= least; i++) {
        const aic_line_cost *line = &gains.items[i];
        aic_words_format(pool, text, "\n  %+9.0f %s  %s:%u%s%s", by.sign * gain_of(line, &by),
                         by.of_waiting ? "waiting " : "critical", line->file, line->line,
                         *line->text ? ": " : "", line->text);
    }
}

const char *aic_line_gains_text(aic_line_costs gains, int sign, size_t most, aic_pool *pool) {
    aic_words text = {0};
    if (gains.count) {
        describe(gains, (ranking){false, sign}, most, &text, pool);
        describe(gains, (ranking){true, sign}, most, &text, pool);
    }
    return aic_words_join(pool, text, "");
}
