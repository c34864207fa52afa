/* Keeps findings with their places as source lines, folds repeats and applies suppressions. */
#include "isa/table.h"
#include "sim/findings/stored_finding.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <stdlib.h>
#include <string.h>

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

static void release(aic_stored_finding *stored) {
    for (size_t i = 0; i < stored->location_count; i++)
        free_location(&stored->locations[i]);
    free(stored->locations);
    free(stored->message);
    free(stored->fix);
    free(stored->kernel);
}

void aic_findings_free(aic_findings *findings) {
    if (!findings)
        return;
    for (size_t i = 0; i < findings->count; i++)
        release(&findings->stored[i]);
    for (size_t i = 0; i < findings->suppression_count; i++)
        free(findings->suppressions[i].file);
    free(findings);
}

/* Whether `name` is the whole path or its last components. */
static bool names_file(const char *name, const char *path) {
    size_t name_length = strlen(name), path_length = strlen(path);
    const char *tail = name_length < path_length ? path + path_length - name_length : path;
    return strcmp(tail, name) == 0 && (tail == path || tail[-1] == '/');
}

static bool is_suppressed(const aic_findings *findings, const aic_stored_finding *finding) {
    for (size_t i = 0; i < findings->suppression_count && !finding->stops_run; i++) {
        const aic_suppression *suppression = &findings->suppressions[i];
        for (size_t j = 0; j < finding->location_count && suppression->kind == finding->kind; j++) {
            const aic_source_line *line = &finding->locations[j].lines[0];
            if (line->file && line->line == suppression->line &&
                (!suppression->file || names_file(suppression->file, line->file)))
                return true;
        }
    }
    return false;
}

bool aic_findings_would_drop(const aic_findings *findings, aic_stored_finding finding) {
    bool would = is_suppressed(findings, &finding);
    release(&finding);
    return would;
}

static bool has_line(const aic_stored_finding *finding, const aic_source_line *line) {
    for (size_t i = 0; i < finding->location_count; i++) {
        const aic_source_line *own = &finding->locations[i].lines[0];
        if (own->file && line->file ? own->line == line->line && strcmp(own->file, line->file) == 0
                                    : own->file == line->file)
            return true;
    }
    return false;
}

/* The same lines in any order make the same finding. */
static bool repeats(const aic_stored_finding *earlier, const aic_stored_finding *finding) {
    if (earlier->kind != finding->kind || earlier->severity != finding->severity ||
        earlier->location_count != finding->location_count)
        return false;
    for (size_t i = 0; i < finding->location_count; i++)
        if (!has_line(earlier, &finding->locations[i].lines[0]) ||
            !has_line(finding, &earlier->locations[i].lines[0]))
            return false;
    return finding->location_count > 0 && !finding->stops_run;
}

/* The last entries are kept for errors, so that warnings cannot crowd out the one that matters. */
static bool has_room(const aic_findings *findings, const aic_stored_finding *finding) {
    size_t reserved = finding->stops_run               ? 0
                      : finding->severity == AIC_ERROR ? 1
                                                       : AIC_MAX_FINDINGS / 2;
    return findings->count + reserved < AIC_MAX_FINDINGS;
}

/* Takes over what the finding points to. */
static aic_fate keep(aic_findings *findings, aic_stored_finding finding) {
    if (is_suppressed(findings, &finding)) {
        release(&finding);
        return (aic_fate){0};
    }
    finding.severity = findings->is_strict ? AIC_ERROR : finding.severity;
    aic_fate fate = {.is_error = finding.severity == AIC_ERROR};
    findings->errors += fate.is_error;
    for (size_t i = 0; i < findings->count && !fate.stored; i++)
        if (repeats(&findings->stored[i], &finding))
            fate.stored = &findings->stored[i];
    if (!fate.stored && has_room(findings, &finding)) {
        fate.stored = &findings->stored[findings->count++];
        *fate.stored = finding;
        return fate;
    }
    if (fate.stored)
        fate.stored->times++;
    else
        findings->left_out++;
    release(&finding);
    return fate;
}

bool aic_findings_count_again(aic_findings *findings, uint64_t key) {
    const aic_fate *fate = &findings->fates[key % AIC_FATES];
    if (!key || fate->key != key)
        return false;
    findings->errors += fate->is_error;
    if (fate->stored)
        fate->stored->times++;
    return true;
}

void aic_findings_keep(aic_findings *findings, aic_stored_finding finding, uint64_t key) {
    aic_fate fate = keep(findings, finding);
    fate.key = key;
    findings->fates[key % AIC_FATES] = fate;
}

void aic_findings_add_held(aic_findings *findings, aic_held_finding *held) {
    keep(findings, *held);
    free(held);
}

void aic_held_finding_free(aic_held_finding *held) {
    if (held)
        release(held);
    free(held);
}

size_t aic_findings_count(const aic_findings *findings) {
    return findings->count;
}

uint64_t aic_findings_errors(const aic_findings *findings) {
    return findings->errors;
}
