/* Findings as JSON, and as text that reads like a compiler's. */
#include "isa/table.h"
#include "sim/findings/stored_finding.h"
#include "sim/report/report.h"
#include "sim/util/files.h"
#include "sim/util/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const severity_names[] = {"warning", "error"};

static void add_text(cJSON *object, const char *key, const char *text) {
    if (text)
        cJSON_AddStringToObject(object, key, text);
}

static cJSON *line_json(const aic_source_line *line) {
    cJSON *object = cJSON_CreateObject();
    add_text(object, "file", line->file ? line->file : "");
    cJSON_AddNumberToObject(object, "line", line->line);
    add_text(object, "function", line->function);
    return object;
}

static cJSON *location_json(const aic_location *location) {
    cJSON *object = line_json(&location->lines[0]);
    add_text(object, "core", location->core);
    aic_add_count(object, "block", location->block);
    add_text(object, "note", location->note);
    cJSON *callers = cJSON_AddArrayToObject(object, "called_from");
    for (size_t i = 1; i < location->line_count; i++)
        cJSON_AddItemToArray(callers, line_json(&location->lines[i]));
    return object;
}

cJSON *aic_findings_json(const aic_findings *findings) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < findings->count; i++) {
        const aic_stored_finding *stored = &findings->stored[i];
        cJSON *object = aic_append_object(list);
        add_text(object, "severity", severity_names[stored->severity]);
        add_text(object, "kind", aic_finding_kind_names[stored->kind]);
        add_text(object, "message", stored->message);
        add_text(object, "fix", stored->fix);
        add_text(object, "kernel", stored->kernel);
        if (stored->launch)
            aic_add_count(object, "launch", stored->launch);
        aic_add_count(object, "count", stored->times);
        cJSON *locations = cJSON_AddArrayToObject(object, "locations");
        for (size_t j = 0; j < stored->location_count; j++)
            cJSON_AddItemToArray(locations, location_json(&stored->locations[j]));
    }
    return list;
}

static void print_source_text(FILE *out, const aic_source_line *line) {
    bool is_file = line->file && aic_is_regular_file(line->file);
    FILE *source = is_file ? fopen(line->file, "re") : NULL;
    if (!source)
        return;
    char *text = NULL;
    size_t size = 0;
    unsigned number = 0;
    while (number < line->line && getline(&text, &size, source) >= 0)
        number++;
    if (text && number == line->line)
        fprintf(out, "%5u | %.*s\n", number, (int)strcspn(text, "\r\n"), text);
    free(text);
    fclose(source);
}

static void print_position(FILE *out, const aic_location *location) {
    if (location->line_count)
        fprintf(out, "%s:%u: ", location->lines[0].file, location->lines[0].line);
    else
        fprintf(out, "0x%" PRIx32 ": ", location->pc);
}

/* `whole` is the finding, at its first location only. */
static void print_context(FILE *out, const aic_location *location,
                          const aic_stored_finding *whole) {
    print_source_text(out, &location->lines[0]);
    fprintf(out, "      on %s, block %" PRIu64, location->core, location->block);
    if (whole && whole->kernel)
        fprintf(out, " of kernel %s", whole->kernel);
    if (whole && whole->launch > 1)
        fprintf(out, " (launch %" PRIu64 ")", whole->launch);
    if (whole && location->note)
        fprintf(out, ": %s", location->note);
    fputc('\n', out);
    for (size_t i = 1; i < location->line_count; i++)
        fprintf(out, "      %s is called from %s:%u\n",
                location->lines[i - 1].function ? location->lines[i - 1].function : "this",
                location->lines[i].file, location->lines[i].line);
}

static void print_finding(FILE *out, const aic_stored_finding *stored) {
    const char *message = stored->message ? stored->message : "";
    int headline = (int)strcspn(message, "\n");
    if (stored->location_count)
        print_position(out, &stored->locations[0]);
    fprintf(out, "%s: %.*s [%s]", severity_names[stored->severity], headline, message,
            aic_finding_kind_names[stored->kind]);
    if (stored->times > 1)
        fprintf(out, " (%" PRIu64 " times)", stored->times);
    fputc('\n', out);
    if (stored->location_count)
        print_context(out, &stored->locations[0], stored);
    for (const char *line = message + headline; line[0] && line[1];
         line += 1 + strcspn(line + 1, "\n"))
        fprintf(out, "      %.*s\n", (int)strcspn(line + 1, "\n"), line + 1);
    for (size_t i = 1; i < stored->location_count; i++) {
        const aic_location *location = &stored->locations[i];
        print_position(out, location);
        fprintf(out, "note: %s\n", location->note ? location->note : "and here");
        print_context(out, location, NULL);
    }
    if (stored->fix)
        fprintf(out, "      fix: %s\n", stored->fix);
}

char *aic_findings_text(const aic_findings *findings, size_t first) {
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return NULL;
    for (size_t i = first; i < findings->count; i++)
        print_finding(out, &findings->stored[i]);
    if (findings->left_out && first < findings->count)
        fprintf(out, "%" PRIu64 " further findings are not shown\n", findings->left_out);
    fclose(out);
    return text;
}
