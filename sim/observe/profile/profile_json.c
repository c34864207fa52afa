/* The profile as JSON, which the text and the page are made from. */
#include "sim/observe/profile/state.h"
#include "sim/util/json.h"

#include <stdlib.h>

/* The account of one pipe, summed over the cores in [first, end) that ran and have it. */
static void add_account(cJSON *pipes, const aic_profile *profile, aic_pipe pipe, uint32_t first,
                        uint32_t end) {
    uint64_t cycles[AIC_ACTIVITY_COUNT] = {0}, cores = 0;
    for (uint32_t id = first; id < end; id++) {
        const aic_track *track = &profile->cores[id].tracks[pipe];
        if (!profile->cores[id].blocks || !aic_core_has(profile->machine->cores[id], pipe))
            continue;
        for (aic_activity activity = 0; activity < AIC_ACTIVITY_COUNT; activity++)
            cycles[activity] += track->cycles[activity];
        cycles[AIC_IDLE] += profile->end - track->accounted;
        cores++;
    }
    if (!cores)
        return;
    cJSON *account = cJSON_AddObjectToObject(pipes, aic_pipe_names[pipe]);
    aic_add_count(account, "cores", cores);
    aic_add_count(account, "busy", cycles[AIC_BUSY]);
    aic_add_count(account, "idle", cycles[AIC_IDLE]);
    cJSON *waiting = cJSON_AddObjectToObject(account, "waiting");
    for (aic_activity activity = AIC_AWAITS_PIPE; activity < AIC_ACTIVITY_COUNT; activity++)
        if (cycles[activity])
            aic_add_count(waiting, aic_activity_name(activity), cycles[activity]);
}

static void add_accounts(cJSON *object, const aic_profile *profile, uint32_t first, uint32_t end) {
    cJSON *pipes = cJSON_AddObjectToObject(object, "pipes");
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        add_account(pipes, profile, pipe, first, end);
}

static void add_cores(cJSON *object, const aic_profile *profile) {
    cJSON *cores = cJSON_AddArrayToObject(object, "cores");
    for (uint32_t id = 0; id < profile->machine->core_count; id++) {
        if (!profile->cores[id].blocks)
            continue;
        cJSON *core = aic_append_object(cores);
        cJSON_AddStringToObject(core, "name", profile->machine->cores[id]->name);
        aic_add_count(core, "blocks", profile->cores[id].blocks);
        aic_add_count(core, "active", profile->cores[id].active);
        add_accounts(core, profile, id, id + 1);
    }
}

static void add_critical_path(cJSON *object, const aic_lines *lines, const uint64_t *critical) {
    uint64_t of_pipe[AIC_PIPE_COUNT] = {0};
    for (uint32_t index = AIC_UNKNOWN_LINES; index < lines->count; index++)
        of_pipe[lines->items[index].pipe] += critical[index];
    cJSON *path = cJSON_AddObjectToObject(object, "critical_path");
    aic_add_count(path, "launch", critical[AIC_LAUNCH_LINE]);
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        if (of_pipe[pipe])
            aic_add_count(path, aic_pipe_names[pipe], of_pipe[pipe]);
}

static void add_line(cJSON *list, const aic_line *line, uint64_t critical) {
    cJSON *object = aic_append_object(list);
    aic_add_place(object, line);
    cJSON_AddStringToObject(object, "pipe", aic_pipe_names[line->pipe]);
    if (line->instruction) {
        cJSON_AddStringToObject(object, "instruction", line->instruction);
        aic_add_count(object, "instructions", line->instructions);
    }
    aic_add_count(object, "critical", critical);
    aic_add_count(object, "busy", line->busy);
    aic_add_count(object, "waiting", line->waiting);
    if (line->conflicts)
        aic_add_count(object, "conflicts", line->conflicts);
    if (line->copies.bursts) {
        aic_add_count(object, "gm_bytes", line->copies.bytes);
        aic_add_count(object, "gm_bursts", line->copies.bursts);
    }
}

static int by_falling_cycles(const void *a, const void *b, void *cycles) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    const uint64_t *of = cycles;
    if (of[first] != of[second])
        return of[first] < of[second] ? 1 : -1;
    return first < second ? -1 : 1;
}

static void add_lines(cJSON *object, const aic_lines *lines, uint64_t *critical) {
    uint32_t order[AIC_MAX_LINES], count = 0;
    for (uint32_t index = AIC_UNKNOWN_LINES; index < lines->count; index++)
        if (critical[index] || lines->items[index].busy || lines->items[index].waiting)
            order[count++] = index;
    qsort_r(order, count, sizeof *order, by_falling_cycles, critical);
    cJSON *list = cJSON_AddArrayToObject(object, "lines");
    for (uint32_t i = 0; i < count; i++)
        add_line(list, &lines->items[order[i]], critical[order[i]]);
}

static void add_function_lines(cJSON *object, const aic_lines *lines) {
    uint32_t order[AIC_MAX_LINES], count = 0;
    uint64_t inside[AIC_MAX_LINES];
    for (uint32_t index = 0; index < lines->count; index++)
        if ((inside[index] = lines->items[index].inside))
            order[count++] = index;
    qsort_r(order, count, sizeof *order, by_falling_cycles, inside);
    cJSON *list = cJSON_AddArrayToObject(object, "function_lines");
    for (uint32_t i = 0; i < count; i++) {
        cJSON *item = aic_append_object(list);
        aic_add_place(item, &lines->items[order[i]]);
        aic_add_count(item, "busy", inside[order[i]]);
        aic_add_count(item, "instructions", lines->items[order[i]].inside_runs);
    }
}

static void add_ranges(cJSON *writer, const uint8_t *cells, uint64_t cell_bytes, uint64_t top) {
    cJSON *ranges = cJSON_AddArrayToObject(writer, "ranges");
    for (uint64_t first = 0, end; first < AIC_BUFFER_CELLS; first = end) {
        for (end = first + 1;
             cells[first] && end < AIC_BUFFER_CELLS && cells[end] == AIC_CELL_WRITTEN;)
            end++;
        int range[] = {(int)(first * cell_bytes), (int)aic_earlier(end * cell_bytes, top)};
        if (cells[first])
            cJSON_AddItemToArray(ranges, cJSON_CreateIntArray(range, 2));
    }
}

static void add_buffer(cJSON *buffers, const aic_profile *profile, aic_space buffer) {
    const aic_chip *chip = &profile->machine->chip;
    const aic_lines *lines = &profile->lines;
    cJSON *object = cJSON_AddObjectToObject(buffers, aic_space_keys[buffer]);
    aic_add_count(object, "size", chip->buffer_bytes[buffer]);
    aic_add_count(object, "top", profile->buffer_tops[buffer]);
    cJSON *writers = cJSON_AddArrayToObject(object, "writers");
    for (const aic_line *line = lines->items; line < lines->items + lines->count; line++) {
        if (!line->written[buffer])
            continue;
        cJSON *writer = aic_append_object(writers);
        aic_add_place(writer, line);
        cJSON_AddStringToObject(writer, "pipe", aic_pipe_names[line->pipe]);
        add_ranges(writer, line->written[buffer], aic_cell_bytes(chip, buffer),
                   profile->buffer_tops[buffer]);
    }
}

cJSON *aic_profile_json(const aic_profile *profile) {
    uint64_t critical[AIC_MAX_LINES] = {0};
    aic_tally_sum(profile->critical, critical);
    cJSON *object = cJSON_CreateObject();
    aic_add_count(object, "cycles", profile->end);
    add_accounts(object, profile, 0, profile->machine->core_count);
    add_critical_path(object, &profile->lines, critical);
    aic_add_studies(object, profile);
    add_function_lines(object, &profile->lines);
    add_lines(object, &profile->lines, critical);
    cJSON *buffers = cJSON_AddObjectToObject(object, "buffers");
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++)
        if (profile->buffer_tops[buffer])
            add_buffer(buffers, profile, buffer);
    add_cores(object, profile);
    return object;
}
