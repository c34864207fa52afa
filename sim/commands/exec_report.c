#include "sim/commands/exec_report.h"

#include "sim/util/json.h"

#include <math.h>

/* A forked child's report starts from its parent's, which is `before`. */
typedef struct {
    cJSON *sum;
    const cJSON *own, *before;
} reports;

static double number(const cJSON *object, const char *key) {
    return cJSON_IsNumber(aic_member(object, key)) ? aic_member_number(object, key) : 0;
}

static void set_number(cJSON *object, const char *key, double value) {
    aic_set_member(object, key, cJSON_CreateNumber(value));
}

static reports within(reports all, const char *key) {
    return (reports){aic_member_object(all.sum, key), aic_member(all.own, key),
                     aic_member(all.before, key)};
}

static double gain(reports all, const char *key) {
    return number(all.own, key) - number(all.before, key);
}

static void add(reports all, const char *key) {
    if (cJSON_IsNumber(aic_member(all.own, key)))
        set_number(all.sum, key, number(all.sum, key) + gain(all, key));
}

static void add_all(reports all) {
    const cJSON *item;
    cJSON_ArrayForEach (item, all.own)
        add(all, item->string);
}

static void take_most(reports all, const char *key) {
    set_number(all.sum, key, fmax(number(all.sum, key), number(all.own, key)));
}

/* Each report's figure counts by that report's `weight` in `weights`. */
static void average(reports all, const char *key, reports weights, const char *weight) {
    double total = number(weights.sum, weight) + gain(weights, weight);
    double amount = number(all.sum, key) * number(weights.sum, weight) +
                    number(all.own, key) * number(weights.own, weight) -
                    number(all.before, key) * number(weights.before, weight);
    set_number(all.sum, key, total > 0 ? amount / total : 0);
}

static void add_pipes_and_rates(reports all) {
    const cJSON *item;
    cJSON_ArrayForEach (item, aic_member(all.own, "pipes")) {
        reports pipe = within(within(all, "pipes"), item->string);
        average(pipe, "use", all, "cycles");
        add(pipe, "busy_cycles");
        add(pipe, "busy_us");
        add(pipe, "most_busy_cycles");
        add(pipe, "instructions");
    }
    cJSON *rates = aic_member_object(all.sum, "rates");
    cJSON_ArrayForEach (item, aic_member(all.own, "rates")) {
        if (aic_member(rates, item->string))
            continue;
        set_number(aic_set_member(rates, item->string, cJSON_Duplicate(item, true)), "achieved", 0);
    }
    cJSON_ArrayForEach (item, rates)
        average(within(within(all, "rates"), item->string), "achieved", all, "cycles");
}

static void append(reports all, const char *key, unsigned process) {
    const cJSON *item;
    int inherited = cJSON_GetArraySize(aic_member(all.before, key));
    cJSON_ArrayForEach (item, aic_member(all.own, key)) {
        if (inherited-- > 0)
            continue;
        cJSON *copy = cJSON_Duplicate(item, true);
        aic_add_count(copy, "process", process);
        cJSON_AddItemToArray(aic_member(all.sum, key), copy);
    }
}

cJSON *aic_add_process_report(cJSON *sum, const cJSON *result, unsigned process) {
    static const char *const additive[] = {"cycles", "time_us", "launches", "blocks"};
    reports all = {sum, aic_member(result, "report"), aic_member(result, "inherited")};
    if (!sum)
        return cJSON_Duplicate(all.own, true);
    /* These two describe one machine, and cannot be added up. */
    cJSON_DeleteItemFromObject(sum, "profile");
    if (gain(all, "cycles") > number(sum, "cycles"))
        aic_set_member(sum, "bottleneck", cJSON_Duplicate(aic_member(all.own, "bottleneck"), true));
    add_pipes_and_rates(all);
    average(all, "l2_hit_rate", within(all, "bytes"), "l2_read");
    add_all(within(all, "bytes"));
    for (size_t i = 0; i < sizeof additive / sizeof *additive; i++)
        add(all, additive[i]);
    take_most(all, "cube_cores");
    take_most(all, "vector_cores");
    append(all, "findings", process);
    append(all, "per_launch", process);
    return sum;
}
