/* Prints the dumps that the options ask for whenever a launch ends, by a fault or not. */
#include "sim/observe/inspect/debug.h"
#include "sim/observe/inspect/dump.h"
#include "sim/observe/inspect/text.h"
#include "sim/util/error.h"

#include <stdlib.h>
#include <string.h>

/* The last vector function of a core, as it ended. */
typedef struct {
    aic_hart hart;
    uint8_t v[AIC_REGISTERS_OF_A_KIND][AIC_VREG_BYTES];
    bool has_run, has_faulted;
} last_function;

typedef struct {
    aic_observer observer;
    aicsim *machine;
    aic_dump *dumps;
    size_t count;
    last_function *functions; /* by core */
    const aic_core *faulty_core;
} final_dumps;

static void launch_begun(aic_observer *self, const aic_launch *launch) {
    (void)launch;
    final_dumps *all = (final_dumps *)self;
    all->faulty_core = NULL;
    for (uint32_t id = 0; id < all->machine->core_count; id++)
        all->functions[id].has_run = all->functions[id].has_faulted = false;
}

static void function_ended(aic_observer *self, aic_core *core, const aic_function_run *run) {
    last_function *last = &((final_dumps *)self)->functions[core->id];
    last->hart = *run->hart;
    last->hart.v = memcpy(last->v, run->hart->v, sizeof last->v);
    last->has_run = true;
    last->has_faulted = run->footprint->is_rejected || !aic_is_running(core->machine);
}

static void note_fault(aic_observer *self, const aic_finding *finding, FILE *out) {
    (void)out;
    ((final_dumps *)self)->faulty_core = finding->place_count ? finding->places[0].core : NULL;
}

/* NULL if the dump names a core that the launch did not use. */
static const aic_core *core_for(const final_dumps *all, const aic_launch *launch,
                                const aic_dump *dump) {
    if (dump->core == AIC_ANY_CORE && all->faulty_core && all->faulty_core->launch == launch)
        return all->faulty_core;
    AIC_FOR_EACH_CORE (core, launch)
        if (dump->core == AIC_ANY_CORE || dump->core == core->id)
            return core;
    return NULL;
}

static void print_one(FILE *out, const final_dumps *all, const aic_launch *launch,
                      const aic_dump *dump) {
    const aic_core *core = core_for(all, launch, dump);
    char label[AIC_CORE_LABEL_BYTES];
    aic_core_label(&all->machine->chip, core ? core->id : dump->core, label);
    fprintf(out, "%s of %s %s:\n", dump->name, label,
            aic_is_running(all->machine) ? "at the end" : "at the fault");
    if (!core) {
        fputs("    nothing to show: the launch did not use this core\n", out);
        return;
    }
    last_function *last = &all->functions[core->id];
    aic_hart hart = last->has_faulted ? last->hart : core->hart;
    hart.v = last->has_run ? last->v : NULL;
    aic_print_dump(out, dump, &(aic_core_view){core, &hart, &core->memory});
}

static void launch_ended(aic_observer *self, const aic_launch *launch, bool completed) {
    final_dumps *all = (final_dumps *)self;
    (void)completed;
    FILE *out = aic_open_printer(all->machine);
    if (!out)
        return;
    for (size_t i = 0; i < all->count; i++)
        print_one(out, all, launch, &all->dumps[i]);
    fclose(out);
}

static void destroy(aic_observer *self) {
    final_dumps *all = (final_dumps *)self;
    free(all->dumps);
    free(all->functions);
    free(all);
}

bool aic_attach_dumps(aicsim *machine, aicsim_error *error) {
    const char *const *texts = machine->options.dumps;
    final_dumps *all = malloc(sizeof *all);
    if (!all)
        return aic_fail(error, "the host is out of memory");
    *all = (final_dumps){.observer = {.launch_begun = launch_begun,
                                      .launch_ended = launch_ended,
                                      .function_ended = function_ended,
                                      .explain = note_fault,
                                      .is_thorough = true,
                                      .destroy = destroy},
                         .machine = machine,
                         .count = 1};
    aic_add_observer(machine, &all->observer);
    while (texts[all->count])
        all->count++;
    all->dumps = calloc(all->count, sizeof *all->dumps);
    all->functions = calloc(machine->core_count, sizeof *all->functions);
    if (!all->dumps || !all->functions)
        return aic_fail(error, "the host is out of memory");
    for (size_t i = 0; i < all->count; i++)
        if (!aic_parse_dump(texts[i], &machine->chip, &all->dumps[i], error))
            return false;
    return true;
}
