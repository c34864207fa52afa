#include "sim/observe/profile/lines.h"

#include "sim/engine/machine.h"
#include "sim/util/json.h"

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

/* An entry with the two innermost frames of the user's code. */
static aic_line locate(const aic_core *core, aic_pipe pipe, aic_site site) {
    aic_frame frames[AIC_MAX_FRAMES];
    size_t count = aic_source_frames(core->image->source, core->launch->calls, site, frames);
    aic_line line = {.pipe = pipe};
    for (size_t i = 0; i < count && !line.caller.file; i++)
        if (frames[i].file && !frames[i].is_library)
            *(line.place.file ? &line.caller : &line.place) = frames[i];
    return line;
}

static bool is_same(const aic_frame *a, const aic_frame *b) {
    return a->line == b->line &&
           (a->file == b->file || (a->file && b->file && !strcmp(a->file, b->file)));
}

bool aic_same_place(const aic_line *a, const aic_line *b) {
    return is_same(&a->place, &b->place) && is_same(&a->caller, &b->caller);
}

static uint32_t find_or_add(aic_lines *lines, aic_line wanted) {
    for (uint32_t index = AIC_UNKNOWN_LINES; index < lines->count; index++) {
        const aic_line *line = &lines->items[index];
        if (line->pipe == wanted.pipe && aic_same_place(line, &wanted))
            return index;
    }
    if (lines->count == AIC_MAX_LINES)
        return AIC_UNKNOWN_LINES + wanted.pipe;
    lines->items[lines->count] = wanted;
    return lines->count++;
}

uint32_t aic_line_like(aic_lines *lines, uint32_t other, aic_pipe pipe) {
    aic_line *line = &lines->items[other];
    if (!line->on_pipe[pipe])
        line->on_pipe[pipe] = find_or_add(
            lines, (aic_line){.place = line->place, .caller = line->caller, .pipe = pipe});
    return line->on_pipe[pipe];
}

uint32_t aic_line_at(aic_lines *lines, const aic_core *core, aic_pipe pipe, aic_site site) {
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t key = ((uint64_t)site.context << 32 | site.pc) * AIC_PIPE_COUNT + pipe;
    aic_known_site *known =
        &lines->known[((key * golden_ratio >> 48) + core->kind) % AIC_KNOWN_SITES];
    if (known->image != core->image || known->launch != core->launch->number ||
        !aic_same_site(known->site, site) || lines->items[known->line].pipe != pipe) {
        *known = (aic_known_site){core->image, site, core->launch->number,
                                  find_or_add(lines, locate(core, pipe, site))};
    }
    return known->line;
}

static void add_frame(cJSON *object, const aic_frame *frame) {
    cJSON_AddStringToObject(object, "file", frame->file);
    cJSON_AddNumberToObject(object, "line", frame->line);
    if (frame->function)
        cJSON_AddStringToObject(object, "function", frame->function);
}

/* The caller is in a list, as those of a finding are. */
void aic_add_place(cJSON *object, const aic_line *line) {
    if (line->place.file)
        add_frame(object, &line->place);
    if (line->caller.file)
        add_frame(aic_append_object(cJSON_AddArrayToObject(object, "called_from")), &line->caller);
}

uint64_t aic_cell_bytes(const aic_chip *chip, aic_space buffer) {
    uint64_t bytes = AIC_BLOCK_BYTES;
    while (bytes * AIC_BUFFER_CELLS < chip->buffer_bytes[buffer])
        bytes *= 2;
    return bytes;
}
