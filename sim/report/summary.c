/* The report as a few lines for a terminal. */
#include "sim/report/report.h"
#include "sim/util/json.h"

#include <stdio.h>
#include <string.h>

#define UNEVEN 1.5
#define BAR_WIDTH 30

static void print_bytes(FILE *out, double bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1024;
    fprintf(out, "%9.*f %s\n", unit ? 1 : 0, bytes, units[unit]);
}

static void print_heading(FILE *out, const cJSON *report) {
    fprintf(out,
            "%.0f cycles, %.2f us on %s (blocks: %.0f, cube cores: %.0f, vector cores: %.0f)\n",
            aic_member_number(report, "cycles"), aic_member_number(report, "time_us"),
            aic_member_text(report, "chip"), aic_member_number(report, "blocks"),
            aic_member_number(report, "cube_cores"), aic_member_number(report, "vector_cores"));
}

static void print_pipes(FILE *out, const cJSON *report) {
    const cJSON *pipe;
    fprintf(out, "  %-14s %12s %6s\n", "pipe", "busy cycles", "use");
    cJSON_ArrayForEach (pipe, aic_member(report, "pipes")) {
        if (aic_member_number(pipe, "busy_cycles") == 0)
            continue;
        fprintf(out, "  %-14s %12.0f %5.1f%% ", pipe->string,
                aic_member_number(pipe, "busy_cycles"), 100 * aic_member_number(pipe, "use"));
        for (int i = 0; i < BAR_WIDTH && i < (int)(aic_member_number(pipe, "use") * BAR_WIDTH); i++)
            fputc('#', out);
        /* A mixed kernel's cube cores and vector cores use a pipe very differently. */
        double most = aic_member_number(pipe, "most_busy_cycles");
        if (most > UNEVEN * aic_member_number(pipe, "busy_cycles"))
            fprintf(out, " (mean; %.1f%% on the busiest core)",
                    100 * most / aic_member_number(report, "cycles"));
        fputc('\n', out);
    }
}

static void print_traffic(FILE *out, const cJSON *report) {
    const cJSON *path;
    cJSON_ArrayForEach (path, aic_member(report, "bytes")) {
        if (path->valuedouble == 0)
            continue;
        fprintf(out, "  %-17s ", path->string);
        print_bytes(out, path->valuedouble);
    }
}

static void print_rates(FILE *out, const cJSON *report) {
    const cJSON *rate;
    cJSON_ArrayForEach (rate, aic_member(report, "rates")) {
        double achieved = aic_member_number(rate, "achieved"),
               peak = aic_member_number(rate, "peak");
        fprintf(out, "  %-14s %12.1f of %.0f %s at peak (%.1f%%)\n", rate->string, achieved, peak,
                aic_member_text(rate, "unit"), peak > 0 ? 100 * achieved / peak : 0);
    }
    fprintf(out, "  bottleneck: %s\n", aic_member_text(report, "bottleneck"));
    if (aic_member(report, "energy_uj"))
        fprintf(out, "  estimates: %.1f uJ, on a chip of %.0f mm2\n",
                aic_member_number(report, "energy_uj"), aic_member_number(report, "area_mm2"));
}

static void print_caveats(FILE *out, const cJSON *report) {
    const cJSON *caveat;
    cJSON_ArrayForEach (caveat, aic_member(report, "caveats"))
        fprintf(out, "  caveat: %s\n", cJSON_GetStringValue(caveat));
}

char *aic_summary(const cJSON *report) {
    char *summary = NULL;
    size_t length;
    FILE *out = open_memstream(&summary, &length);
    if (!out)
        return NULL;
    print_heading(out, report);
    print_pipes(out, report);
    print_traffic(out, report);
    print_rates(out, report);
    print_caveats(out, report);
    fclose(out);
    return summary;
}
