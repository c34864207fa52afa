/* The HTML report. The page carries its data as escaped JSON, and the scripts in page/ draw it. */
#include "sim/report/html/run_page.h"

#include "sim/observe/profile/state.h"
#include "sim/report/html/markup.h"
#include "sim/report/html/page.h"
#include "sim/report/report.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/json.h"

#include <stdlib.h>
#include <string.h>

/* Of all source files together. The hottest come first. */
#define MAX_SOURCE_BYTES ((size_t)2 << 20)

static const char style[] =
#include "profile_style.def"
    ;

static const char script[] =
#include "profile_script.def"
    ;

/* A file that cannot be read is null. */
static void add_source(cJSON *sources, const cJSON *place, size_t *room) {
    const char *path = aic_member_text(place, "file");
    if (!path || !*path || aic_member(sources, path))
        return;
    size_t bytes = 0;
    bool is_file = aic_is_regular_file(path);
    char *text = is_file ? aic_read_file(path, *room, &bytes, NULL) : NULL;
    cJSON_AddItemToObject(sources, path, text ? cJSON_CreateString(text) : cJSON_CreateNull());
    *room -= text ? bytes : 0;
    free(text);
}

static void add_sources(cJSON *sources, const cJSON *places, size_t *room) {
    const cJSON *place, *caller;
    cJSON_ArrayForEach (place, places) {
        add_source(sources, place, room);
        cJSON_ArrayForEach (caller, aic_member(place, "called_from"))
            add_source(sources, caller, room);
    }
}

static cJSON *sources_json(const cJSON *report) {
    cJSON *sources = cJSON_CreateObject();
    const cJSON *finding;
    size_t room = MAX_SOURCE_BYTES;
    cJSON_ArrayForEach (finding, aic_member(report, "findings"))
        add_sources(sources, aic_member(finding, "locations"), &room);
    add_sources(sources, aic_member(aic_member(report, "profile"), "lines"), &room);
    add_sources(sources, aic_member(aic_member(report, "profile"), "function_lines"), &room);
    return sources;
}

static void add_chip(cJSON *data, const aic_chip *chip) {
    cJSON *object = cJSON_AddObjectToObject(data, "chip");
    cJSON_AddNumberToObject(object, "clock_mhz", chip->clock_mhz);
    cJSON_AddNumberToObject(object, "hbm_gb_per_s", chip->hbm_gb_per_s);
    cJSON_AddNumberToObject(object, "l2_gb_per_s", chip->l2_gb_per_s);
}

/* The caller frees it. */
static char *page_data(const aicsim *machine, const cJSON *report) {
    cJSON *data = cJSON_CreateObject();
    cJSON_AddItemReferenceToObject(data, "report", (cJSON *)report);
    add_chip(data, &machine->chip);
    cJSON_AddItemToObject(data, "sources", sources_json(report));
    cJSON_AddItemToObject(data, "timeline", aic_timeline_json(machine->profile->timeline));
    char *text = cJSON_PrintUnformatted(data);
    cJSON_Delete(data);
    return text;
}

bool aic_write_run_page(const aicsim *machine, const cJSON *report, const char *path,
                        aicsim_error *error) {
    char title[256];
    const char *job = aic_member_text(report, "job");
    snprintf(title, sizeof title, "%s on %s", job ? job : "Run", machine->chip.name);
    char *data = page_data(machine, report), *summary = aic_summary(report);
    aic_output page;
    bool ok = data && summary ? aic_page_begin(&page, path, title, error)
                              : aic_fail(error, "the host is out of memory");
    if (ok) {
        fprintf(page.stream, "\n<style>\n%s</style>\n<noscript>", style);
        aic_write_element(page.stream, "pre", summary);
        fputs("</noscript>\n<main></main>\n<div id=\"data\" hidden>", page.stream);
        aic_write_escaped(page.stream, data);
        fprintf(page.stream, "</div>\n<script>\n%s</script>\n", script);
        ok = aic_page_end(&page, error);
    }
    free(data);
    free(summary);
    return ok;
}
