/* The report's estimates of energy and area. */
#include "models/cost/estimates.h"

#include "sim/engine/machine.h"
#include "sim/report/report.h"

static aic_estimate energy_of(const aicsim *machine) {
    const aic_totals *totals = &machine->totals;
    const aic_traffic *traffic = &machine->l2.traffic;
    aic_activity_counts counts = {.cycles = totals->cycles,
                                  .scalar_instructions = totals->instructions[AIC_PIPE_S],
                                  .useful = totals->useful,
                                  .buffer_bytes[AIC_UB] = totals->vector_bytes,
                                  .l2_bytes = traffic->l2_read + traffic->l2_written,
                                  .hbm_bytes = traffic->hbm_read + traffic->hbm_written};
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++)
        for (aic_space other = 0; other < AIC_SPACE_COUNT; other++)
            counts.buffer_bytes[buffer] +=
                totals->moved[buffer][other] + totals->moved[other][buffer];
    return aic_energy_uj(&machine->chip, &counts);
}

double aic_total_energy_uj(const aicsim *machine) {
    return energy_of(machine).total;
}

static void add_estimate(cJSON *report, const char *key, cJSON *by_part, aic_estimate estimate) {
    cJSON *parts = cJSON_AddObjectToObject(by_part, key);
    cJSON_AddNumberToObject(report, key, estimate.total);
    for (unsigned part = 0; part < AIC_PART_COUNT; part++)
        if (estimate.parts[part] > 0)
            cJSON_AddNumberToObject(parts, aic_part_name(part), estimate.parts[part]);
}

void aic_add_estimates(cJSON *report, const aicsim *machine) {
    cJSON *by_part = cJSON_CreateObject();
    cJSON_AddStringToObject(by_part, "note",
                            "Energy and area are estimates for comparing designs.");
    add_estimate(report, "energy_uj", by_part, energy_of(machine));
    add_estimate(report, "area_mm2", by_part, aic_area_mm2(&machine->chip));
    cJSON_AddItemToObject(report, "estimates", by_part);
}
