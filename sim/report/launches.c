/* The report's row for each launch. */
#include "sim/engine/machine.h"
#include "sim/report/report.h"
#include "sim/util/json.h"

#include <math.h>

static void add_pipes(cJSON *pipes, const aicsim *machine, const aic_launch_record *record,
                      aic_side side) {
    uint64_t cycles = aic_later(record->end - record->start, 1);
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        if (!aic_pipe_is(pipe, side == AIC_CUBE_SIDE ? AIC_ON_CUBE : AIC_ON_VECTOR))
            continue;
        double busy = (double)record->busy[side][pipe] / record->cores[side];
        cJSON *entry = cJSON_AddObjectToObject(pipes, aic_pipe_names[pipe]);
        cJSON_AddNumberToObject(entry, "busy_cycles", round(busy));
        cJSON_AddNumberToObject(entry, "busy_us", busy / machine->chip.clock_mhz);
        cJSON_AddNumberToObject(entry, "use", busy / (double)cycles);
    }
}

static void describe(cJSON *row, const aicsim *machine, const aic_launch_record *record) {
    static const char *const side_names[AIC_SIDE_COUNT] = {"cube", "vector"};
    cJSON_AddStringToObject(row, "kernel", record->kernel);
    aic_add_count(row, "stream", record->stream);
    cJSON_AddNumberToObject(row, "start_us", aic_microseconds(machine, record->start));
    cJSON_AddNumberToObject(row, "time_us", aic_microseconds(machine, record->end - record->start));
    aic_add_count(row, "cycles", record->end - record->start);
    aic_add_count(row, "blocks", record->blocks);
    aic_add_count(row, "cube_cores", record->cores[AIC_CUBE_SIDE]);
    aic_add_count(row, "vector_cores", record->cores[AIC_VECTOR_SIDE]);
    cJSON *pipes = cJSON_AddObjectToObject(row, "pipes");
    for (aic_side side = 0; side < AIC_SIDE_COUNT; side++)
        if (record->cores[side])
            add_pipes(cJSON_AddObjectToObject(pipes, side_names[side]), machine, record, side);
}

cJSON *aic_launches_json(const aicsim *machine) {
    cJSON *list = cJSON_CreateArray();
    uint64_t count = aic_earlier(machine->totals.launches_begun, AIC_RECORDED_LAUNCHES);
    for (uint64_t index = 0; index < count; index++) {
        if (!machine->records[index].kernel)
            continue;
        cJSON *row = aic_append_object(list);
        aic_add_count(row, "launch", index + 1);
        describe(row, machine, &machine->records[index]);
    }
    return list;
}
