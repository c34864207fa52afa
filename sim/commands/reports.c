#include "sim/commands/reports.h"

#include "sim/util/files.h"

bool aic_write_json(const char *path, const cJSON *document, aicsim_error *error) {
    aic_pool pool = {0};
    aic_output output;
    if (!aic_output_open(&output, path, error))
        return false;
    fprintf(output.stream, "%s\n", (char *)aic_pool_adopt(&pool, cJSON_Print(document)));
    aic_pool_free(&pool);
    return aic_output_commit(&output, error);
}

bool aic_write_reports(const aic_options *options, const cJSON *report, aicsim_error *error) {
    fflush(stdout);
    return !options->json || aic_write_json(options->json, report, error);
}
