#include "sim/commands/suite.h"
#include "sim/job/run/results.h"
#include "sim/report/html/markup.h"
#include "sim/util/files.h"

static void write_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    aic_write_escaped(out, value);
    fputc('"', out);
}

static void write_totals(FILE *out, const aic_test *tests, size_t count) {
    size_t failures = 0, errors = 0;
    double seconds = 0;
    for (const aic_test *test = tests; test < tests + count; test++) {
        failures += test->status == AICSIM_MISMATCH || test->status == AICSIM_FAULT;
        errors += test->status == AICSIM_BAD_INPUT;
        seconds += test->seconds;
    }
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\">\n", count, failures,
            errors, seconds);
}

static void write_test(FILE *out, const aic_test *test) {
    static const char *const elements[] = {[AICSIM_OK] = "system-out",
                                           [AICSIM_MISMATCH] = "failure",
                                           [AICSIM_BAD_INPUT] = "error",
                                           [AICSIM_FAULT] = "failure"};
    fputs("    <testcase", out);
    write_attribute(out, "classname", test->job_name);
    write_attribute(out, "name", test->case_name ? test->case_name : test->job_name);
    fprintf(out, " time=\"%.3f\">\n", test->seconds);
    const char *element = elements[test->status];
    fprintf(out, "      <%s", element);
    if (test->status != AICSIM_OK) {
        write_attribute(out, "type", aic_status_name(test->status));
        write_attribute(out, "message", test->outcome);
    }
    fputc('>', out);
    aic_write_escaped(out, test->outcome);
    fputc('\n', out);
    aic_write_escaped(out, test->details ? test->details : "");
    fprintf(out, "</%s>\n    </testcase>\n", element);
}

bool aic_write_junit(const aic_suite *suite, const char *path, aicsim_error *error) {
    aic_output output;
    if (!aic_output_open(&output, path, error))
        return false;
    FILE *out = output.stream;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", out);
    write_totals(out, suite->tests, suite->count);
    fputs("  <testsuite name=\"aicsim\"", out);
    write_totals(out, suite->tests, suite->count);
    for (size_t i = 0; i < suite->count; i++)
        write_test(out, &suite->tests[i]);
    fputs("  </testsuite>\n</testsuites>\n", out);
    return aic_output_commit(&output, error);
}
