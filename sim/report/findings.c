/* Keeps findings with their places as source lines, folds repeats and applies suppressions. */
#include "sim/engine/machine.h"
#include "sim/kernel/source.h"
#include "sim/report/stored_finding.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <stdlib.h>

static bool parse_suppression(aic_suppression *suppression, const char *text, aicsim_error *error) {
    const char *first = strchr(text, ':'), *last = strrchr(text, ':');
    char *end = NULL;
    unsigned long line = last ? strtoul(last + 1, &end, 10) : 0;
    if (line == 0 || line > UINT32_MAX || *end)
        return aic_fail(error, "expected KIND:LINE or KIND:FILE:LINE");
    char *kind = strndup(text, (size_t)(first - text));
    int index =
        aic_find_name(kind ? kind : "", aic_finding_kind_names, AIC_KIND_COUNT, "kind", error);
    free(kind);
    suppression->kind = (aic_finding_kind)index;
    suppression->line = (unsigned)line;
    suppression->file = first < last ? strndup(first + 1, (size_t)(last - first - 1)) : NULL;
    return index >= 0;
}

aic_findings *aic_findings_create(const aicsim_options *options, aicsim_error *error) {
    size_t count = 0;
    while (options->suppress && options->suppress[count])
        count++;
    aic_findings *findings = calloc(1, sizeof *findings + count * sizeof(aic_suppression));
    if (!findings) {
        aic_fail(error, "the host is out of memory");
        return NULL;
    }
    findings->is_strict = options->strict;
    while (findings->suppression_count < count) {
        const char *text = options->suppress[findings->suppression_count];
        if (!parse_suppression(&findings->suppressions[findings->suppression_count++], text,
                               error)) {
            aic_fail_at(error, "cannot suppress '%s'", text);
            aic_findings_free(findings);
            return NULL;
        }
    }
    return findings;
}

static void free_location(aic_location *location) {
    for (size_t i = 0; i < location->line_count; i++) {
        free(location->lines[i].file);
        free(location->lines[i].function);
    }
    free(location->note);
}

void aic_findings_free(aic_findings *findings) {
    if (!findings)
        return;
    for (aic_stored_finding *stored = findings->stored; stored < findings->stored + findings->count;
         stored++) {
        for (size_t i = 0; i < stored->location_count; i++)
            free_location(&stored->locations[i]);
        free(stored->locations);
        free(stored->message);
        free(stored->fix);
        free(stored->kernel);
    }
    for (size_t i = 0; i < findings->suppression_count; i++)
        free(findings->suppressions[i].file);
    free(findings);
}

static aic_frame user_frame(const aic_place *place) {
    return aic_source_user_frame(place->core->image->source, place->core->machine->launch.calls,
                                 place->site);
}

/* Whether `name` is the whole path or its last components. */
static bool names_file(const char *name, const char *path) {
    size_t name_length = strlen(name), path_length = strlen(path);
    const char *tail = path + path_length - aic_earlier(name_length, path_length);
    return strcmp(tail, name) == 0 && (tail == path || tail[-1] == '/');
}

static bool is_suppressed(const aic_findings *findings, const aic_finding *finding) {
    for (size_t i = 0; i < findings->suppression_count && !finding->stops_run; i++) {
        const aic_suppression *suppression = &findings->suppressions[i];
        for (size_t j = 0; j < finding->place_count && suppression->kind == finding->kind; j++) {
            aic_frame frame = user_frame(&finding->places[j]);
            if (frame.file && frame.line == suppression->line &&
                (!suppression->file || names_file(suppression->file, frame.file)))
                return true;
        }
    }
    return false;
}

static bool is_at(const aic_location *location, aic_frame frame) {
    if (location->line_count == 0 || !frame.file)
        return location->line_count == 0 && !frame.file;
    return location->lines[0].line == frame.line &&
           strcmp(location->lines[0].file, frame.file) == 0;
}

/* The same lines in any order make the same finding. */
static bool repeats(const aic_stored_finding *stored, const aic_finding *finding,
                    aic_severity severity) {
    if (stored->kind != finding->kind || stored->severity != severity ||
        stored->location_count != finding->place_count)
        return false;
    for (size_t i = 0; i < finding->place_count; i++) {
        aic_frame frame = user_frame(&finding->places[i]);
        bool is_known = false;
        for (size_t j = 0; j < stored->location_count; j++)
            is_known |= is_at(&stored->locations[j], frame);
        if (!is_known)
            return false;
    }
    return true;
}

static char *copy(const char *text) {
    return text ? strdup(text) : NULL;
}

static void locate(aic_location *location, const aic_place *place) {
    const aic_core *core = place->core;
    aic_frame frames[AIC_MAX_FRAMES];
    size_t count =
        aic_source_frames(core->image->source, core->machine->launch.calls, place->site, frames);
    for (size_t i = 0; i < count && location->line_count < AIC_CHAIN_LINES; i++)
        if (frames[i].file && !frames[i].is_library)
            location->lines[location->line_count++] = (aic_source_line){
                copy(frames[i].file), copy(frames[i].function), frames[i].line, frames[i].column};
    memcpy(location->core, core->name, sizeof location->core);
    location->block = core->sprs[AIC_SPR_BLOCK_IDX];
    location->pc = place->site.pc;
    location->note = copy(place->note);
}

static void store(aic_stored_finding *stored, const aic_finding *finding, aic_severity severity) {
    *stored =
        (aic_stored_finding){.severity = severity,
                             .kind = finding->kind,
                             .message = copy(finding->message),
                             .fix = copy(finding->fix),
                             .times = 1,
                             .locations = calloc(finding->place_count + 1, sizeof(aic_location))};
    if (finding->place_count)
        stored->kernel = copy(finding->places[0].core->machine->launch.entry->name);
    for (; stored->locations && stored->location_count < finding->place_count;
         stored->location_count++)
        locate(&stored->locations[stored->location_count],
               &finding->places[stored->location_count]);
}

/* The last entries are kept for errors, so that warnings cannot crowd out the one that matters. */
static bool has_room(const aic_findings *findings, const aic_finding *finding,
                     aic_severity severity) {
    size_t reserved = finding->stops_run ? 0 : severity == AIC_ERROR ? 1 : AIC_MAX_FINDINGS / 2;
    return findings->count + reserved < AIC_MAX_FINDINGS;
}

void aic_findings_add(aic_findings *findings, const aic_finding *finding) {
    if (is_suppressed(findings, finding))
        return;
    aic_severity severity = findings->is_strict ? AIC_ERROR : finding->severity;
    findings->errors += severity == AIC_ERROR;
    for (size_t i = 0; i < findings->count; i++) {
        if (!finding->stops_run && finding->place_count &&
            repeats(&findings->stored[i], finding, severity)) {
            findings->stored[i].times++;
            return;
        }
    }
    if (has_room(findings, finding, severity))
        store(&findings->stored[findings->count++], finding, severity);
    else
        findings->left_out++;
}

size_t aic_findings_count(const aic_findings *findings) {
    return findings->count;
}

uint64_t aic_findings_errors(const aic_findings *findings) {
    return findings->errors;
}
