#include "sim/observe/profile/experiments.h"

#include "sim/engine/chip/chip_file.h"
#include "sim/engine/chip/scaling.h"
#include "sim/util/json.h"

#include <math.h>
#include <stdlib.h>

/* A changed launch may go wrong, since it does not wait where it should. */
#define SLOWEST_CHANGE 64

/* A pipe that is busy for less of the run than this is not worth an experiment. */
#define LEAST_USE 0.02

static const struct {
    const char *name;
    aic_pipe pipe;
    const char *figures;
} resources[] = {
    {"scalar", AIC_PIPE_S, "/scalar.cycles_per_instruction /scalar.ub_cycles /scalar.dcache.hit_*"},
    {"vector", AIC_PIPE_V, AIC_VECTOR_RATES},
    {"cube", AIC_PIPE_M, AIC_CUBE_RATES},
    {"mte1", AIC_PIPE_MTE1, "costs.l1_to_[lt]*.per_cycle"},
    {"mte2", AIC_PIPE_MTE2, "costs.gm_to_*.per_cycle dma.*requests dma.*copies dma.pair_*"},
    {"mte3", AIC_PIPE_MTE3, "costs.ub_to_[gl]*.per_cycle costs.l1_to_gm.per_cycle"},
    {"fix", AIC_PIPE_FIX, "costs.l0c_*.per_cycle"},
    {"l2", AIC_PIPE_S, "l2.gb_per_s"},
    {"hbm", AIC_PIPE_S, "hbm.gb_per_s"},
    {"launch", AIC_PIPE_S, "/launch.*"},
};

/* Returns the stand-in once the launch has ended well on it, or else NULL. */
static aicsim *run(aic_subject *subject, const aicsim_chip *chip, aic_relief *relief,
                   bool is_profiled) {
    const aicsim *real = subject->machine;
    aicsim *stand_in = aic_stand_in_create(real, chip, subject->timing_only);
    if (!stand_in)
        return NULL;
    stand_in->relief = relief;
    stand_in->options.start = real->options.start == AICSIM_START_HOT ? AICSIM_START_HOT : 0;
    stand_in->options.profile = stand_in->options.skips_advice = is_profiled;
    if (subject->cycles)
        stand_in->options.max_cycles = (uint64_t)(SLOWEST_CHANGE * subject->cycles);
    aicsim_status status = AICSIM_BAD_INPUT;
    if (aic_contents_copy(&stand_in->l2.contents, &real->l2.contents) &&
        aic_attach_profile(stand_in, NULL))
        status = aic_stand_in_run(stand_in, subject->launch);
    if (status == AICSIM_OK)
        return stand_in;
    aic_machine_destroy(stand_in);
    if (status != AICSIM_NEEDS_DATA || !subject->timing_only)
        return NULL;
    subject->timing_only = false;
    return run(subject, chip, relief, is_profiled);
}

double aic_time_change(aic_subject *subject, aic_change change) {
    aicsim_chip chip = *subject->machine->chip_file;
    if (change.figures)
        aic_scale_figures(&chip.figures, change.figures, change.factor);
    aic_relief *relief = change.relief ? aic_relief_create(change) : NULL;
    aicsim *stand_in = run(subject, &chip, relief, false);
    double cycles = stand_in ? (double)stand_in->totals.cycles : subject->cycles;
    aic_machine_destroy(stand_in);
    free(relief);
    return cycles;
}

static cJSON *measure_resources(aic_subject *subject) {
    const aic_totals *totals = &subject->profile->machine->totals;
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < sizeof resources / sizeof *resources; i++) {
        if (resources[i].pipe != AIC_PIPE_S &&
            (double)totals->busiest[resources[i].pipe] < LEAST_USE * subject->cycles)
            continue;
        double cycles = aic_time_change(subject, (aic_change){resources[i].figures, .factor = 2});
        cJSON *item = aic_append_object(list);
        cJSON_AddStringToObject(item, "resource", resources[i].name);
        cJSON_AddNumberToObject(item, "cycles", fmax(subject->cycles - cycles, 0));
    }
    return list;
}

static void measure(aic_study *study, const aicsim *machine, const aic_launch *launch) {
    aic_subject subject = {.machine = machine, .launch = launch, .timing_only = true};
    aicsim *as_it_is = run(&subject, machine->chip_file, NULL, true);
    if (!as_it_is)
        return;
    subject.profile = as_it_is->profile;
    subject.cycles = (double)as_it_is->totals.cycles;
    study->resources = measure_resources(&subject);
    study->advice = aic_measure_advice(&subject);
    aic_machine_destroy(as_it_is);
}

/* With no room for another study, the last one of the same kernel stands in. */
void aic_study_launch(aic_profile *profile, const aic_launch *launch) {
    uint64_t likeness = aic_launch_likeness(launch);
    bool is_full = profile->study_count == AIC_MAX_STUDIES;
    aic_study *study = NULL;
    for (aic_study *one = profile->studies; one < profile->studies + profile->study_count; one++)
        if (one->entry == launch->entry && (is_full || one->likeness == likeness))
            study = one;
    if (!study && !is_full) {
        study = &profile->studies[profile->study_count++];
        *study = (aic_study){.entry = launch->entry, .likeness = likeness};
        measure(study, profile->machine, launch);
    }
    if (study)
        study->launches++;
}

static bool is_same_item(const cJSON *a, const cJSON *b) {
    static const char *const keys[] = {"resource", "kind", "file", "line"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (aic_member(a, keys[i]) &&
            !cJSON_Compare(aic_member(a, keys[i]), aic_member(b, keys[i]), true))
            return false;
    return true;
}

static void add_up(cJSON *sums, const cJSON *items, uint64_t launches) {
    const cJSON *item;
    cJSON_ArrayForEach (item, items) {
        cJSON *sum = sums->child;
        while (sum && !is_same_item(sum, item))
            sum = sum->next;
        double cycles = aic_member_number(item, "cycles") * (double)launches;
        if (sum)
            cycles += aic_member_number(sum, "cycles");
        else
            cJSON_AddItemToArray(sums, sum = cJSON_Duplicate(item, true));
        aic_set_member(sum, "cycles", cJSON_CreateNumber(round(cycles)));
    }
}

/* Takes over a list, and returns its items that gain at least `least`, the greatest first. */
static cJSON *by_gain(cJSON *list, double least) {
    cJSON *in_order = cJSON_CreateArray(), *item;
    while (list->child) {
        cJSON *most = list->child;
        cJSON_ArrayForEach (item, list)
            if (aic_member_number(item, "cycles") > aic_member_number(most, "cycles"))
                most = item;
        if (aic_member_number(most, "cycles") < least)
            break;
        cJSON_AddItemToArray(in_order, cJSON_DetachItemViaPointer(list, most));
    }
    cJSON_Delete(list);
    return in_order;
}

void aic_add_studies(cJSON *object, const aic_profile *profile) {
    cJSON *advice = cJSON_CreateArray(), *gains = cJSON_CreateArray();
    /* Half a run says little about how to make the whole faster. */
    for (uint32_t i = 0; i < profile->study_count && !profile->was_cut_short; i++) {
        add_up(advice, profile->studies[i].advice, profile->studies[i].launches);
        add_up(gains, profile->studies[i].resources, profile->studies[i].launches);
    }
    cJSON_AddItemToObject(object, "resources", by_gain(gains, 0));
    cJSON_AddItemToObject(object, "advice", by_gain(advice, AIC_LEAST_GAIN * (double)profile->end));
}

void aic_drop_studies(aic_profile *profile) {
    for (uint32_t i = 0; i < profile->study_count; i++) {
        cJSON_Delete(profile->studies[i].advice);
        cJSON_Delete(profile->studies[i].resources);
    }
}
