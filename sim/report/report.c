#include "sim/report/report.h"

#include "sim/engine/chip/chip_file.h"
#include "sim/engine/machine.h"
#include "sim/observe/profile/profile.h"
#include "sim/util/json.h"

#include <math.h>
#include <stdio.h>

double aic_microseconds(const aicsim *machine, uint64_t cycles) {
    return (double)cycles / machine->chip.clock_mhz;
}

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

static void add_pipes(cJSON *report, const aicsim *machine) {
    const aic_totals *totals = &machine->totals;
    cJSON *pipes = cJSON_AddObjectToObject(report, "pipes");
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        cJSON *entry = cJSON_AddObjectToObject(pipes, aic_pipe_names[pipe]);
        cJSON_AddNumberToObject(entry, "busy_cycles", round(totals->busy[pipe]));
        cJSON_AddNumberToObject(entry, "busy_us", totals->busy[pipe] / machine->chip.clock_mhz);
        cJSON_AddNumberToObject(entry, "use", ratio(totals->busy[pipe], (double)totals->cycles));
        aic_add_count(entry, "most_busy_cycles", totals->busiest[pipe]);
        aic_add_count(entry, "instructions", totals->instructions[pipe]);
    }
}

static void add_traffic(cJSON *report, const aicsim *machine) {
    const aic_traffic *traffic = &machine->l2.traffic;
    cJSON *bytes = cJSON_AddObjectToObject(report, "bytes");
    aic_add_count(bytes, "hbm_read", traffic->hbm_read);
    aic_add_count(bytes, "hbm_written", traffic->hbm_written);
    aic_add_count(bytes, "l2_read", traffic->l2_read);
    aic_add_count(bytes, "l2_written", traffic->l2_written);
    for (int step = 0; step < AIC_SPACE_COUNT; step++) {
        aic_space from = (AIC_GM + step) % AIC_SPACE_COUNT;
        for (aic_space to = 0; to < AIC_SPACE_COUNT; to++) {
            char path[32];
            snprintf(path, sizeof path, "%s_to_%s", aic_space_keys[from], aic_space_keys[to]);
            if (machine->totals.moved[from][to])
                aic_add_count(bytes, path, machine->totals.moved[from][to]);
        }
    }
    cJSON_AddNumberToObject(
        report, "l2_hit_rate",
        ratio((double)traffic->hit_lines, (double)(traffic->hit_lines + traffic->missed_lines)));
}

static void add_rate(cJSON *rates, const char *key, const char *unit, double achieved,
                     double peak) {
    cJSON *rate = cJSON_AddObjectToObject(rates, key);
    cJSON_AddStringToObject(rate, "unit", unit);
    cJSON_AddNumberToObject(rate, "achieved", achieved);
    cJSON_AddNumberToObject(rate, "peak", peak);
}

/* The work of a vector function is its own cycles, so its peak is a register of f32 on each port.
 */
static double cycles_at_peak(const aicsim *machine, aic_cost_class cost) {
    const aic_chip *chip = &machine->chip;
    if (cost == AIC_COST_vector_function)
        return (double)machine->totals.useful[cost] * sizeof(float) /
               (double)(AIC_VREG_BYTES * chip->register_ports);
    return (double)machine->totals.work[cost] / chip->costs[cost].per_cycle;
}

/* The peak is that of the whole chip, for the run's own mix of instructions. */
static void add_unit_rate(cJSON *rates, const aicsim *machine, const char *key, const char *unit,
                          aic_cost_class first, aic_cost_class last, uint64_t cores) {
    const aic_totals *totals = &machine->totals;
    double amount = 0, useful = 0, cycles = 0;
    for (aic_cost_class cost = first; cost <= last; cost++) {
        useful += (double)totals->useful[cost];
        amount += (double)(first >= AIC_COST_mmad_4bit ? totals->work : totals->useful)[cost];
        cycles += cycles_at_peak(machine, cost);
    }
    double giga_per_s = machine->chip.clock_mhz / 1e3;
    if (useful > 0)
        add_rate(rates, key, unit, ratio(useful, (double)totals->cycles) * giga_per_s,
                 ratio(amount, cycles) * (double)cores * giga_per_s);
}

static double gb_per_s(const aicsim *machine, uint64_t bytes) {
    return ratio((double)bytes, aic_microseconds(machine, machine->totals.cycles) * 1e3);
}

static double hbm_gb_per_s(const aicsim *machine) {
    return gb_per_s(machine, machine->l2.traffic.hbm_read + machine->l2.traffic.hbm_written);
}

static void add_rates(cJSON *report, const aicsim *machine) {
    const aic_chip *chip = &machine->chip;
    cJSON *rates = cJSON_AddObjectToObject(report, "rates");
    add_unit_rate(rates, machine, "cube", "GMAC/s", AIC_COST_mmad_4bit, AIC_COST_mmad_f32,
                  chip->cube_cores);
    add_unit_rate(rates, machine, "vector", "G elements/s", AIC_COST_vector_simple,
                  AIC_COST_vector_function, chip->vector_cores);
    add_rate(rates, "hbm", "GB/s", hbm_gb_per_s(machine), chip->hbm_gb_per_s);
}

cJSON *aic_report(const aicsim *machine) {
    const aic_totals *totals = &machine->totals;
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "format", AIC_REPORT_FORMAT);
    cJSON_AddStringToObject(report, "status",
                            aic_findings_errors(machine->findings) ? "fault" : "ok");
    cJSON_AddStringToObject(report, "chip", machine->chip.name);
    aic_add_count(report, "cycles", totals->cycles);
    cJSON_AddNumberToObject(report, "time_us", aic_microseconds(machine, machine->totals.cycles));
    aic_add_count(report, "launches", totals->launches);
    aic_add_count(report, "blocks", totals->blocks);
    aic_add_count(report, "cube_cores", totals->cube_cores);
    aic_add_count(report, "vector_cores", totals->vector_cores);
    add_pipes(report, machine);
    if (totals->warp_instructions) {
        aic_add_count(report, "warp_instructions", totals->warp_instructions);
        aic_add_count(report, "thread_instructions", totals->thread_instructions);
    }
    add_traffic(report, machine);
    add_rates(report, machine);
    cJSON_AddStringToObject(report, "bottleneck", aic_bottleneck(machine));
    aic_add_estimates(report, machine);
    cJSON_AddItemToObject(report, "per_launch", aic_launches_json(machine));
    cJSON_AddItemToObject(report, "assumed", cJSON_Duplicate(machine->chip_file->assumed, true));
    cJSON_AddItemToObject(report, "caveats", aic_caveats_json(machine));
    cJSON_AddItemToObject(report, "findings", aic_findings_json(machine->findings));
    if (machine->profile)
        cJSON_AddItemToObject(report, "profile", aic_profile_json(machine->profile));
    return report;
}
