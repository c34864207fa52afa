/* `aicsim compare`: whether a change helped, from the JSON reports of before and after. */
#include "sim/commands/compare.h"
#include "sim/commands/commands.h"
#include "sim/util/error.h"
#include "sim/util/json.h"

#include <math.h>
#include <string.h>

#define REPORT_FORMAT 1

/* The same part of both reports. Either may be NULL. */
typedef struct {
    const cJSON *before, *after;
} pair;

typedef void member_printer(const char *name, pair values);

static pair members(pair objects, const char *key) {
    return (pair){aic_member(objects.before, key), aic_member(objects.after, key)};
}

static void print_members(pair objects, member_printer *print) {
    const cJSON *member;
    cJSON_ArrayForEach (member, objects.before)
        if (member->string)
            print(member->string, members(objects, member->string));
    cJSON_ArrayForEach (member, objects.after)
        if (member->string && !aic_member(objects.before, member->string))
            print(member->string, members(objects, member->string));
}

static double number_or_zero(const cJSON *value) {
    return cJSON_IsNumber(value) ? value->valuedouble : 0;
}

static void print_figures(const char *name, pair values, int decimals) {
    double before = number_or_zero(values.before), after = number_or_zero(values.after);
    if (before == 0 && after == 0)
        return;
    printf("  %-18s %14.*f %14.*f", name, decimals, before, decimals, after);
    if (before != after && before != 0)
        printf(" %+8.1f%%", 100 * (after - before) / before);
    putchar('\n');
}

static void print_count(const char *name, pair values) {
    print_figures(name, values, 0);
}

static void print_pipe(const char *name, pair pipes) {
    print_count(name, members(pipes, "busy_cycles"));
}

static void print_value(const cJSON *value) {
    if (cJSON_IsNumber(value))
        printf(" %14.15g", value->valuedouble);
    else if (cJSON_IsBool(value))
        printf(" %14s", cJSON_IsTrue(value) ? "true" : "false");
    else
        printf(" %14s", cJSON_IsString(value) ? value->valuestring : "-");
}

static void print_if_changed(const char *name, pair values) {
    if (values.before == values.after || cJSON_Compare(values.before, values.after, true))
        return;
    printf("  %-18s", name);
    print_value(values.before);
    print_value(values.after);
    putchar('\n');
}

static void print_output(const char *name, pair outputs) {
    pair digests = members(outputs, "digest");
    if (digests.before && digests.after)
        printf("output %s: %s\n", name,
               cJSON_Compare(digests.before, digests.after, true) ? "the same bytes" : "differs");
}

static bool is_among(const cJSON *item, const cJSON *list) {
    const cJSON *other;
    cJSON_ArrayForEach (other, list)
        if (cJSON_Compare(aic_member(item, "kind"), aic_member(other, "kind"), true))
            return true;
    return false;
}

/* An edit moves lines, so advice and findings are matched by their kind. */
static void print_unmatched(const char *label, const cJSON *list, const cJSON *others) {
    const cJSON *item;
    cJSON_ArrayForEach (item, list) {
        const char *kind = aic_member_text(item, "kind"),
                   *message = aic_member_text(item, "message");
        if (kind && message && !is_among(item, others))
            printf("%s: %s: %.*s\n", label, kind, (int)strcspn(message, "\n"), message);
    }
}

static void print_verdict(pair reports) {
    double before = aic_member_number(reports.before, "time_us"),
           after = aic_member_number(reports.after, "time_us");
    const char *statuses[] = {aic_member_text(reports.before, "status"),
                              aic_member_text(reports.after, "status")};
    if (strcmp(statuses[0], "ok") != 0 || strcmp(statuses[1], "ok") != 0)
        printf("no verdict: the status was %s and is now %s\n", statuses[0], statuses[1]);
    else if (before == after)
        puts("no change in time");
    else
        printf("%.2fx %s\n", fmax(before, after) / fmin(before, after),
               after < before ? "faster" : "slower");
}

static void print_comparison(pair reports) {
    static const char *const settings[] = {"job",    "case",       "chip",         "launches",
                                           "blocks", "cube_cores", "vector_cores", "bottleneck"};
    pair profiles = members(reports, "profile"), findings = members(reports, "findings");
    print_verdict(reports);
    printf("  %-18s %14s %14s %9s\n", "", "before", "after", "change");
    print_count("cycles", members(reports, "cycles"));
    print_figures("time_us", members(reports, "time_us"), 2);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        print_if_changed(settings[i], members(reports, settings[i]));
    print_members(members(reports, "parameters"), print_if_changed);
    puts("busy cycles");
    print_members(members(reports, "pipes"), print_pipe);
    puts("bytes");
    print_members(members(reports, "bytes"), print_count);
    if (profiles.before && profiles.after) {
        pair advice = members(profiles, "advice");
        puts("cycles on the critical path");
        print_members(members(profiles, "critical_path"), print_count);
        print_unmatched("advice gone", advice.before, advice.after);
        print_unmatched("new advice", advice.after, advice.before);
    }
    aic_pool pool = {0};
    aic_line_costs gains = {0};
    if (aic_add_report_gains(&gains, reports.before, reports.after, &pool))
        aic_print_line_gains(gains, &pool);
    else
        puts("to compare source lines, write both reports with --profile");
    aic_pool_free(&pool);
    print_unmatched("finding gone", findings.before, findings.after);
    print_unmatched("new finding", findings.after, findings.before);
    print_members(members(reports, "outputs"), print_output);
}

static bool is_one_run(const cJSON *report) {
    return aic_member_number(report, "time_us") >= 0 && aic_member_text(report, "status") &&
           aic_member(report, "pipes");
}

static cJSON *read_report(const char *path, aicsim_error *error) {
    cJSON *report = aic_json_read(path, error);
    if (!report)
        return NULL;
    bool is_report = is_one_run(report) || cJSON_IsArray(aic_member(report, "tests"));
    if (aic_json_check_format(report, REPORT_FORMAT, "report", error) &&
        (is_report ||
         aic_fail(error, "this is not the report of a run or a check, as --json writes it")))
        return report;
    aic_fail_at(error, "%s", path);
    cJSON_Delete(report);
    return NULL;
}

aicsim_status aic_command_compare(aic_options *options, aicsim_error *error) {
    cJSON *before = read_report(options->operands.items[0], error);
    cJSON *after = before ? read_report(options->operands.items[1], error) : NULL;
    bool ok = after != NULL;
    if (ok && is_one_run(before) && is_one_run(after))
        print_comparison((pair){before, after});
    else if (ok && aic_member(before, "tests") && aic_member(after, "tests"))
        aic_compare_checks(before, after);
    else if (ok)
        ok = aic_fail(error, "one report is of a single run, and the other of a check of several");
    cJSON_Delete(before);
    cJSON_Delete(after);
    return ok ? AICSIM_OK : AICSIM_BAD_INPUT;
}
