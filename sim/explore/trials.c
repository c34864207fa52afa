/* Many proposals come to one tiling, so all are tiled first and only new ones are simulated. */
#include "sim/explore/trials.h"

#include "sim/job/run/results.h"
#include "sim/util/error.h"
#include "sim/util/parallel.h"

#include <string.h>

/* A candidate this much slower than the best is stopped. */
#define WORTH_FINISHING 1.25

typedef struct {
    aic_request request;
    aic_job_run *run;
    aic_candidate candidate;
    bool is_new;
} trial;

typedef struct {
    aic_search *search;
    trial trials[AIC_TRIALS_AT_ONCE];
} round_of_trials;

static void tile(void *context, size_t index, unsigned threads) {
    round_of_trials *round = context;
    trial *t = &round->trials[index];
    t->request.machine.threads = threads;
    t->run = aic_build_job(round->search->job, round->search->job_case, &t->request);
}

/* The machine goes at once, since that of a run with data may be large. */
static void simulate(void *context, size_t index, unsigned threads) {
    trial *t = &((round_of_trials *)context)->trials[index];
    (void)threads;
    if (!t->is_new)
        return;
    t->run = aic_launch_job(t->run);
    if (t->run->status == AICSIM_OK)
        t->candidate.cycles = aicsim_cycles(t->run->machine);
    if (t->run->status == AICSIM_OK || index > 0) {
        aic_job_run_free(t->run);
        t->run = NULL;
    }
}

static void describe(aic_search *search, trial *t) {
    aic_pool *pool = &search->pool;
    t->candidate.used = aic_pool_array(pool, search->axis_count, sizeof(char *));
    for (size_t i = 0; i < search->axis_count; i++) {
        aic_value value =
            aic_parameter_named(&t->run->parameters, search->axes[i].key, NULL)->value;
        if (value.kind != AIC_UNSET)
            t->candidate.used[i] = aic_pool_format(pool, "%s", aic_value_text(pool, value));
    }
    t->candidate.tiling = aic_pool_format(pool, "%s %s", aic_parameters_text(t->run, false),
                                          aic_parameters_text(t->run, true));
}

static bool is_new(const round_of_trials *round, const trial *t) {
    for (size_t i = 0; i < round->search->count; i++)
        if (!strcmp(round->search->ranked[i].tiling, t->candidate.tiling))
            return false;
    for (const trial *earlier = round->trials; earlier < t; earlier++)
        if (earlier->is_new && !strcmp(earlier->candidate.tiling, t->candidate.tiling))
            return false;
    return true;
}

/* Of two that are equally fast, the earlier stays ahead. */
static void rank(aic_search *search, aic_candidate candidate) {
    size_t place = search->count++;
    for (; place > 0 && search->ranked[place - 1].cycles > candidate.cycles; place--)
        search->ranked[place] = search->ranked[place - 1];
    search->ranked[place] = candidate;
}

static uint64_t cycle_limit(const aic_search *search) {
    uint64_t given = search->request->machine.max_cycles;
    if (!search->count || search->ranked->cycles == UINT64_MAX)
        return given;
    uint64_t limit = (uint64_t)((double)search->ranked->cycles * WORTH_FINISHING);
    return given && given < limit ? given : limit;
}

static void pick_new(round_of_trials *round, size_t count) {
    aic_search *search = round->search;
    size_t room = search->budget - search->count;
    for (trial *t = round->trials; t < round->trials + count; t++) {
        search->refused += t->run->status != AICSIM_OK;
        if (t->run->status != AICSIM_OK)
            continue;
        describe(search, t);
        t->is_new = room > 0 && is_new(round, t);
        room -= t->is_new;
    }
}

void aic_try_candidates(aic_search *search, const char **const *proposals, size_t count,
                        aicsim_error *reason) {
    round_of_trials round = {.search = search};
    aic_pool pool = {0};
    for (size_t i = 0; i < count; i++) {
        trial *t = &round.trials[i];
        t->candidate = (aic_candidate){.asked = proposals[i], .cycles = UINT64_MAX};
        t->request = aic_trial_request(search->request, &pool);
        t->request.machine.max_cycles = cycle_limit(search);
        t->request.diagnostics = reason ? search->request->diagnostics : NULL;
        aic_apply_values(search, proposals[i], &t->request, &pool);
    }
    unsigned threads = search->request->machine.threads;
    aic_run_in_parallel(&(aic_work_list){count, threads, &round, tile, NULL});
    pick_new(&round, count);
    aic_run_in_parallel(&(aic_work_list){count, threads, &round, simulate, NULL});
    if (reason && round.trials->run)
        aic_fail(reason, "%s", aic_failure_text(round.trials->run, &pool));
    for (trial *t = round.trials; t < round.trials + count; t++) {
        if (t->is_new)
            rank(search, t->candidate);
        aic_job_run_free(t->run);
    }
    aic_pool_free(&pool);
}
