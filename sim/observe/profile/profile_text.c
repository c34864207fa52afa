/* The profile as a few lines for a terminal. */
#include "sim/engine/machine.h"
#include "sim/observe/profile/profile.h"
#include "sim/util/json.h"

#include <string.h>

#define HOT_LINES 12
/* Waits and lines below this percentage of the run are left out. */
#define LEAST_PERCENT 0.5

static void print_account(FILE *out, const cJSON *account, double cycles) {
    double percent = 100 / (cycles * aic_member_number(account, "cores"));
    const cJSON *causes = aic_member(account, "waiting"), *cause;
    double busy = aic_member_number(account, "busy"), waiting = 0;
    cJSON_ArrayForEach (cause, causes)
        waiting += cause->valuedouble;
    if (busy + waiting == 0)
        return;
    fprintf(out, "  %-7s %5.1f%% %5.1f%% %7.1f%%", account->string, busy * percent,
            aic_member_number(account, "idle") * percent, waiting * percent);
    const char *separator = "  ";
    cJSON_ArrayForEach (cause, causes) {
        if (cause->valuedouble * percent < LEAST_PERCENT)
            continue;
        fprintf(out, "%s%s %.1f%%", separator, cause->string, cause->valuedouble * percent);
        separator = ", ";
    }
    fputc('\n', out);
}

static void print_place(FILE *out, const cJSON *item) {
    const char *file = aic_member_text(item, "file");
    if (file)
        fprintf(out, "%s:%.0f", basename(file), aic_member_number(item, "line"));
    else
        fputs("(no source)", out);
    const cJSON *caller;
    cJSON_ArrayForEach (caller, aic_member(item, "called_from"))
        fprintf(out, " from %s:%.0f", basename(aic_member_text(caller, "file")),
                aic_member_number(caller, "line"));
}

static void print_critical_path(FILE *out, const cJSON *profile, double cycles) {
    const cJSON *path = aic_member(profile, "critical_path"), *part, *line;
    cJSON_ArrayForEach (part, path)
        fprintf(out, "%s%s %.1f%%", part == path->child ? "critical path: " : ", ", part->string,
                100 * part->valuedouble / cycles);
    fprintf(out, "\n  %12s %6s  %-7s %-18s %s\n", "cycles", "share", "pipe", "instruction", "line");
    int shown = 0;
    cJSON_ArrayForEach (line, aic_member(profile, "lines")) {
        double critical = aic_member_number(line, "critical");
        const char *instruction = aic_member_text(line, "instruction");
        if (shown++ == HOT_LINES || 100 * critical / cycles < LEAST_PERCENT)
            break;
        fprintf(out, "  %12.0f %5.1f%%  %-7s %-18s ", critical, 100 * critical / cycles,
                aic_member_text(line, "pipe"), instruction ? instruction : "");
        print_place(out, line);
        fputc('\n', out);
    }
}

static void print_function_lines(FILE *out, const cJSON *profile) {
    double whole = aic_member_number(aic_member(aic_member(profile, "pipes"), "vector"), "busy");
    const cJSON *line;
    int shown = 0;
    cJSON_ArrayForEach (line, aic_member(profile, "function_lines")) {
        double percent = 100 * aic_member_number(line, "busy") / whole;
        if (shown == HOT_LINES || percent < LEAST_PERCENT)
            break;
        fprintf(out, "%s  %5.1f%%  ",
                shown++ ? "" : "inside vector functions, as shares of the vector pipe's work:\n",
                percent);
        print_place(out, line);
        fputc('\n', out);
    }
}

static void print_resources(FILE *out, const cJSON *list, double cycles) {
    const cJSON *resource;
    cJSON_ArrayForEach (resource, list) {
        double gain = aic_member_number(resource, "cycles");
        fprintf(out, "%s  %-7s %12.0f %5.1f%%\n",
                resource == list->child ? "cycles gained with one resource twice as fast:\n" : "",
                aic_member_text(resource, "resource"), gain, 100 * gain / cycles);
    }
}

static void print_advice(FILE *out, const cJSON *list, double cycles) {
    const cJSON *advice;
    fputs(cJSON_GetArraySize(list) ? "advice:\n" : "advice: none\n", out);
    cJSON_ArrayForEach (advice, list) {
        double gain = aic_member_number(advice, "cycles");
        fputs("  ", out);
        print_place(out, advice);
        fprintf(out, ": %s: gains %.0f cycles (%.0f%%)\n    %s\n    fix: %s\n",
                aic_member_text(advice, "kind"), gain, 100 * gain / cycles,
                aic_member_text(advice, "message"), aic_member_text(advice, "fix"));
    }
}

static void print_profile(FILE *out, const cJSON *profile) {
    double cycles = aic_member_number(profile, "cycles");
    const cJSON *account;
    if (cycles == 0)
        return;
    fprintf(out, "stalls:\n  %-7s %6s %6s %8s  %s\n", "pipe", "busy", "idle", "waiting", "for");
    cJSON_ArrayForEach (account, aic_member(profile, "pipes"))
        print_account(out, account, cycles);
    print_critical_path(out, profile, cycles);
    print_function_lines(out, profile);
    print_resources(out, aic_member(profile, "resources"), cycles);
    print_advice(out, aic_member(profile, "advice"), cycles);
}

char *aic_profile_text(const aicsim *machine) {
    char *text = NULL;
    size_t length;
    FILE *out = machine->profile ? open_memstream(&text, &length) : NULL;
    if (!out)
        return NULL;
    cJSON *profile = aic_profile_json(machine->profile);
    print_profile(out, profile);
    cJSON_Delete(profile);
    fclose(out);
    return text;
}
