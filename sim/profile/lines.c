#include "sim/profile/lines.h"

#include "sim/engine/machine.h"

#include <stdlib.h>
#include <string.h>

void aic_lines_init(aic_lines *lines) {
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        lines->items[AIC_UNKNOWN_LINES + pipe].pipe = pipe;
    lines->count = AIC_FIRST_LINE;
}

void aic_lines_release(aic_lines *lines) {
    for (aic_line *line = lines->items; line < lines->items + lines->count; line++)
        for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++)
            free(line->written[buffer]);
}

static uint32_t find_or_add(aic_lines *lines, aic_frame place, aic_pipe pipe) {
    for (uint32_t index = AIC_FIRST_LINE; place.file && index < lines->count; index++) {
        const aic_line *line = &lines->items[index];
        if (line->place.line == place.line && line->pipe == pipe &&
            !strcmp(line->place.file, place.file))
            return index;
    }
    if (!place.file || lines->count == AIC_MAX_LINES)
        return AIC_UNKNOWN_LINES + pipe;
    lines->items[lines->count] = (aic_line){.place = place, .pipe = pipe};
    return lines->count++;
}

uint32_t aic_line_at(aic_lines *lines, const aic_core *core, aic_pipe pipe, aic_site site) {
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    const aicsim *machine = core->machine;
    uint64_t key = ((uint64_t)site.context << 32 | site.pc) * AIC_PIPE_COUNT + pipe;
    aic_known_site *known =
        &lines->known[((key * golden_ratio >> 48) + core->kind) % AIC_KNOWN_SITES];
    if (known->image != core->image || known->launch != machine->totals.launches ||
        known->site.pc != site.pc || known->site.context != site.context ||
        lines->items[known->line].pipe != pipe) {
        aic_frame place = aic_source_user_frame(core->image->source, machine->launch.calls, site);
        *known = (aic_known_site){core->image, site, machine->totals.launches,
                                  find_or_add(lines, place, pipe)};
    }
    return known->line;
}

void aic_add_place(cJSON *object, const aic_line *line) {
    if (!line->place.file)
        return;
    cJSON_AddStringToObject(object, "file", line->place.file);
    cJSON_AddNumberToObject(object, "line", line->place.line);
    if (line->place.function)
        cJSON_AddStringToObject(object, "function", line->place.function);
}

uint64_t aic_cell_bytes(const aic_chip *chip, aic_space buffer) {
    uint64_t bytes = AIC_BLOCK_BYTES;
    while (bytes * AIC_BUFFER_CELLS < chip->buffer_bytes[buffer])
        bytes *= 2;
    return bytes;
}
