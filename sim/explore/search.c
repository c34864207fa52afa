/* A small space is searched whole. In a large one, the search changes one parameter at a time while
 * that helps, and then several at random, starting from the fastest few. */
#include "sim/explore/search.h"

#include "sim/explore/trials.h"
#include "sim/job/tensor/generate.h"
#include "sim/util/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_BUDGET 100000
#define PARENTS 4
#define FRUITLESS_ROUNDS 12

typedef struct {
    aic_search *search;
    const char **waiting[AIC_TRIALS_AT_ONCE];
    size_t waiting_count;
    uint64_t draws;
} proposer;

void aic_apply_values(const aic_search *search, const char *const *values, aic_request *request,
                      aic_pool *pool) {
    for (size_t i = 0; i < search->axis_count; i++)
        if (values[i])
            aic_request_set(request, search->axes[i].key, values[i], pool);
}

static bool is_spent(const aic_search *search) {
    return search->count == search->budget;
}

static void try_waiting(proposer *p) {
    if (p->waiting_count && !is_spent(p->search))
        aic_try_candidates(p->search, p->waiting, p->waiting_count, NULL);
    p->waiting_count = 0;
}

/* Returns a copy of `values` for the caller to change before it proposes another. */
static const char **propose(proposer *p, const char *const *values) {
    if (p->waiting_count == AIC_TRIALS_AT_ONCE)
        try_waiting(p);
    const char **copy = aic_pool_array(&p->search->pool, p->search->axis_count, sizeof *copy);
    memcpy(copy, values, p->search->axis_count * sizeof *copy);
    return p->waiting[p->waiting_count++] = copy;
}

static size_t draw(proposer *p, size_t below) {
    return aic_random_at(p->search->seed, p->draws++) % below;
}

static double combinations(const aic_search *search) {
    double count = 1;
    for (size_t i = 0; i < search->axis_count; i++)
        count *= (double)search->axes[i].values.count;
    return count;
}

static void try_everything(proposer *p) {
    const aic_search *search = p->search;
    for (size_t index = 0; (double)index < combinations(search); index++) {
        const char **values = propose(p, search->untuned.asked);
        for (size_t i = 0, rest = index; i < search->axis_count;
             rest /= search->axes[i++].values.count)
            values[i] = search->axes[i].values.items[rest % search->axes[i].values.count];
    }
    try_waiting(p);
}

/* Each value is tried with the other parameters held, and with those that are automatic left to
 * follow it. */
static void scan_axis(proposer *p, size_t axis) {
    aic_candidate best = p->search->count ? *p->search->ranked : p->search->untuned;
    aic_words values = p->search->axes[axis].values;
    for (size_t i = 0; i < values.count && !is_spent(p->search); i++) {
        propose(p, best.asked)[axis] = values.items[i];
        if (best.used)
            propose(p, best.used)[axis] = values.items[i];
    }
    try_waiting(p);
}

static size_t nearest_index(aic_words values, const char *value) {
    size_t nearest = 0;
    double wanted = value ? strtod(value, NULL) : 0;
    for (size_t i = 0; i < values.count; i++)
        if (fabs(strtod(values.items[i], NULL) - wanted) <
            fabs(strtod(values.items[nearest], NULL) - wanted))
            nearest = i;
    return nearest;
}

/* Mostly a neighbour of the present value, and sometimes any value or the automatic one. */
static const char *mutated(proposer *p, aic_words values, const char *present) {
    size_t kind = draw(p, 8), here = nearest_index(values, present), distance = 1 + draw(p, 2);
    if (kind == 0)
        return NULL;
    size_t neighbour = kind % 2 ? here + distance : here - distance;
    return values.items[kind > 2 && neighbour < values.count ? neighbour : draw(p, values.count)];
}

static void mutate(proposer *p) {
    const aic_search *search = p->search;
    for (size_t i = 0; i < AIC_TRIALS_AT_ONCE; i++) {
        size_t parents = search->count < PARENTS ? search->count : PARENTS;
        aic_candidate parent = parents ? search->ranked[draw(p, parents)] : search->untuned;
        const char **values = propose(p, parent.used && draw(p, 2) ? parent.used : parent.asked);
        for (size_t changes = 2 + draw(p, 2); changes > 0; changes--) {
            size_t axis = draw(p, search->axis_count);
            values[axis] =
                mutated(p, search->axes[axis].values, parent.used ? parent.used[axis] : NULL);
        }
    }
    try_waiting(p);
}

static uint64_t best_cycles(const aic_search *search) {
    return search->count ? search->ranked->cycles : UINT64_MAX;
}

static void descend(proposer *p) {
    aic_search *search = p->search;
    uint64_t scanned_from = 0;
    for (int fruitless = 0; !is_spent(search) && fruitless < FRUITLESS_ROUNDS;) {
        size_t before = search->count;
        if (best_cycles(search) != scanned_from) {
            scanned_from = best_cycles(search);
            for (size_t axis = 0; axis < search->axis_count; axis++)
                scan_axis(p, axis);
        }
        mutate(p);
        fruitless = search->count == before ? fruitless + 1 : 0;
    }
}

static bool read_varied(aic_search *search, aic_job_run *run, aic_axis *by_parameter,
                        aicsim_error *error) {
    for (size_t i = 0; i < search->varied.count; i++) {
        const char *text,
            *key = aic_split_pair(&search->pool, search->varied.items[i], "--vary", &text, error);
        aic_job_parameter *parameter =
            key ? aic_parameter_named(&run->parameters, key, error) : NULL;
        if (!parameter || !aic_axis_parse(&by_parameter[parameter - run->parameters.items], text,
                                          &run->parameters.scope, &search->pool, error))
            return false;
    }
    return true;
}

/* A parameter that has been given a value stays at it. */
static bool find_axes(aic_search *search, aic_job_run *run, aicsim_error *error) {
    const aic_job_parameter *parameters = run->parameters.items;
    aic_axis *axes = search->axes =
        aic_pool_array(&search->pool, run->parameters.count, sizeof *axes);
    for (size_t i = 0; i < run->parameters.count; i++)
        axes[i].key = aic_pool_format(&search->pool, "%s", parameters[i].name);
    if (!read_varied(search, run, axes, error))
        return false;
    for (size_t i = 0; i < run->parameters.count; i++) {
        if (!axes[i].values.count && aic_parameter_is_open(&parameters[i]) &&
            !aic_axis_read(&axes[i], parameters[i].spec->tune, &run->parameters.scope,
                           &search->pool, error))
            return false;
        if (axes[i].values.count)
            axes[search->axis_count++] = axes[i];
    }
    return search->axis_count ||
           aic_fail(error, "no parameter is left to tune; give one a \"tune\" list, or use --vary");
}

bool aic_can_tune(const aic_workload *workload, const aic_request *request) {
    bool can_tune = false;
    for (size_t i = 0; i < workload->count && !can_tune; i++) {
        aic_search search = {0};
        aic_job_run *plan = aic_plan_job(workload->job, workload->cases[i], request);
        can_tune = plan->status != AICSIM_OK || find_axes(&search, plan, NULL);
        aic_job_run_free(plan);
        aic_pool_free(&search.pool);
    }
    return can_tune;
}

bool aic_run_search(aic_search *search, aicsim_error *error) {
    if (search->budget > MAX_BUDGET)
        return aic_fail(error, "--budget may be at most %d", MAX_BUDGET);
    aic_job_run *plan = aic_plan_job(search->job, search->job_case, search->request);
    bool ok = plan->status == AICSIM_OK ? find_axes(search, plan, error)
                                        : aic_fail(error, "%s", plan->error.message);
    aic_job_run_free(plan);
    if (!ok)
        return false;
    search->budget = search->budget ? search->budget : AIC_DEFAULT_BUDGET;
    search->ranked = aic_pool_array(&search->pool, search->budget, sizeof *search->ranked);
    search->untuned.asked = aic_pool_array(&search->pool, search->axis_count, sizeof(char *));
    search->untuned.cycles = UINT64_MAX;
    aicsim_error reason = {""};
    aic_try_candidates(search, &search->untuned.asked, 1, &reason);
    if (search->count)
        search->untuned = *search->ranked;
    proposer p = {.search = search};
    if (combinations(search) < search->budget)
        try_everything(&p);
    else
        descend(&p);
    return best_cycles(search) != UINT64_MAX || aic_fail(error, "%s", reason.message);
}
