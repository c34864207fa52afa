/* Why this run's time may be further from silicon than docs/accuracy.md says, and what to do. */
#include "sim/engine/chip/chip_file.h"
#include "sim/engine/machine.h"
#include "sim/report/report.h"

#include <stdarg.h>
#include <stdio.h>

/* A share of the run's time that is worth a caveat, and one that is most of it. */
#define NOTABLE 0.2
#define MOST 0.7

__attribute__((format(printf, 2, 3))) static void add(cJSON *caveats, const char *format, ...) {
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cJSON_AddItemToArray(caveats, cJSON_CreateString(text));
}

static double share_of(const aicsim *machine, double cycles) {
    return cycles / (double)machine->totals.cycles;
}

static void note_if_assumed(cJSON *caveats, const aicsim *machine, const char *path, double share) {
    if (share > NOTABLE && aic_is_listed(machine->chip_file->assumed, path))
        add(caveats,
            "about %.0f%% of the time rests on %s, which is a guess; --set chip.%s=2x shows how "
            "much that matters",
            100 * aic_least(share, 1), path, path);
}

static void note_assumed_rates(cJSON *caveats, const aicsim *machine) {
    static const char *const paths[AIC_COST_COUNT] = {
#define COST(name, ...) "costs." #name ".per_cycle",
#include "isa/costs.def"
#undef COST
    };
    const aic_chip *chip = &machine->chip;
    const aic_totals *totals = &machine->totals;
    double cores = (double)aic_later(totals->cube_cores, totals->vector_cores);
    for (aic_cost_class cost = 0; cost < AIC_COST_COUNT; cost++) {
        double cycles = (double)totals->work[cost] / chip->costs[cost].per_cycle;
        note_if_assumed(caveats, machine, paths[cost], share_of(machine, cycles / cores));
    }
    double bytes = (double)(machine->l2.traffic.hbm_read + machine->l2.traffic.hbm_written);
    note_if_assumed(caveats, machine, "hbm.gb_per_s",
                    share_of(machine, bytes * machine->l2.to_hbm.cycles_per_byte));
}

static void note_start(cJSON *caveats, const aicsim *machine) {
    double share = share_of(machine, (double)machine->totals.start_up);
    if (share > NOTABLE && machine->options.start != AICSIM_START_HOT)
        add(caveats,
            "%.0f%% of the time is a %s start, which varies on a card; --start hot times launches "
            "that run back to back",
            100 * aic_least(share, 1),
            machine->options.start == AICSIM_START_COLD ? "cold" : "warm");
}

static void note_scalar_code(cJSON *caveats, const aicsim *machine) {
    const aic_totals *totals = &machine->totals;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        if (totals->busiest[pipe] > totals->busiest[AIC_PIPE_S])
            return;
    if (share_of(machine, (double)totals->busiest[AIC_PIPE_S]) > MOST)
        add(caveats, "scalar code sets the time, and few measurements cover that; aicsim calibrate "
                     "fits it to your card");
}

cJSON *aic_caveats_json(const aicsim *machine) {
    cJSON *caveats = cJSON_CreateArray();
    if (machine->totals.cycles == 0)
        return caveats;
    if (aic_is_listed(machine->chip_file->assumed, "launch.cycles")) {
        add(caveats,
            "no time of chip %s is published, so only compare its runs with each other, or fit it "
            "to a card with aicsim calibrate",
            machine->chip.name);
        return caveats;
    }
    note_assumed_rates(caveats, machine);
    note_start(caveats, machine);
    note_scalar_code(caveats, machine);
    return caveats;
}
