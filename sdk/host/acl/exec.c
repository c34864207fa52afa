#include "sdk/host/acl/exec.h"

#include "sim/api/exec_folder.h"
#include "sim/public/aicsim_jobs.h"
#include "sim/util/error.h"
#include "sim/util/json.h"
#include "sim/util/pool.h"
#include "sim/util/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    aic_pool pool;
    const char *folder; /* NULL without exec */
    cJSON *request;
    aicsim_options *options;
    aic_progress_line progress;
    unsigned number;  /* of this process; 0 until it has one */
    cJSON *inherited; /* NULL unless it was forked with a machine */
} exec;

static bool read_request(aicsim_error *error) {
    const char *folder = getenv(AIC_EXEC_VARIABLE);
    if (!folder || !*folder)
        return true;
    exec.folder = aic_pool_format(&exec.pool, "%s", folder);
    exec.request = aic_json_read(aic_pool_format(&exec.pool, AIC_EXEC_REQUEST, folder), error);
    return exec.request ||
           aic_fail_at(error, "the `aicsim exec` that started this program is over");
}

aicsim_chip *aic_exec_chip(const char *fallback, aicsim_error *error) {
    if (!read_request(error))
        return NULL;
    aic_words settings = {0};
    const cJSON *setting;
    cJSON_ArrayForEach (setting, aic_member(exec.request, "settings"))
        aic_words_add(&exec.pool, &settings, cJSON_GetStringValue(setting));
    const char *chip = aic_member_text(exec.request, "chip");
    return aicsim_chip_configure(chip ? chip : fallback, settings.items, error);
}

/* The file stays open, since closing it would give up the lock. */
static bool take_number(aicsim_error *error) {
    for (unsigned number = exec.number + 1;; number++) {
        const char *path = aic_pool_format(&exec.pool, AIC_EXEC_LOCK, exec.folder, number);
        int lock = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (lock >= 0) {
            fcntl(lock, F_SETLKW, &(struct flock){.l_type = F_WRLCK});
            exec.number = number;
            return true;
        }
        if (errno != EEXIST)
            return aic_fail(error, "cannot write %s: %s", path, strerror(errno));
    }
}

/* The second process writes trace.json as trace.2.json. Devices and pipes are shared. */
static const char *own_path(const char *path) {
    if (!path || exec.number == 1 || *path != '/' || strncmp(path, "/dev/", strlen("/dev/")) == 0)
        return path;
    const char *dot = strrchr(strrchr(path, '/'), '.');
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    return aic_pool_format(&exec.pool, "%.*s.%u%s", stem, path, exec.number, path + stem);
}

static void print_text(void *context, const char *text) {
    (void)context;
    fputs(text, stdout);
}

aicsim *aic_exec_machine(const aicsim_chip *chip, aicsim_error *error) {
    if (!exec.folder)
        return aicsim_create(
            chip, &(aicsim_options){.print = print_text, .start = AICSIM_START_COLD}, error);
    const char *json = aic_member_text(exec.request, "machine");
    if (!take_number(error) || !(exec.options = aicsim_options_parse(json ? json : "", error)))
        return NULL;
    aicsim_options *options = exec.options;
    options->trace = own_path(options->trace);
    options->log = own_path(options->log);
    options->print = print_text;
    options->gdb_waits = aic_announce_gdb_port;
    aic_show_progress(&exec.progress, options);
    return aicsim_create(chip, options, error);
}

static cJSON *report_of(const aicsim *machine) {
    char *text = aicsim_report_json(machine);
    cJSON *report = cJSON_Parse(text);
    free(text);
    return report;
}

bool aic_exec_adopt(const aicsim *machine, aicsim_error *error) {
    if (!exec.folder)
        return true;
    cJSON_Delete(exec.inherited);
    exec.inherited = report_of(machine);
    return take_number(error);
}

bool aic_exec_tell(const aicsim *machine, aicsim_status status, bool has_ended,
                   aicsim_error *error) {
    if (!exec.request)
        return true;
    if (!exec.number && !take_number(error))
        return false;
    cJSON *result = cJSON_CreateObject();
    cJSON_AddNumberToObject(result, "status", status);
    cJSON_AddBoolToObject(result, "has_ended", has_ended);
    if (machine)
        cJSON_AddItemToObject(result, "report", report_of(machine));
    if (exec.inherited)
        cJSON_AddItemReferenceToObject(result, "inherited", exec.inherited);
    const char *path = aic_pool_format(&exec.pool, AIC_EXEC_RESULT, exec.folder, exec.number);
    bool ok = aic_json_write(path, result, error);
    cJSON_Delete(result);
    return ok;
}

static void print_and_free(char *text) {
    fputs(text ? text : "", stdout);
    free(text);
}

/* A forked child shares its parent's open files, so it leaves them to the parent. */
bool aic_exec_present(aicsim *machine, aicsim_error *error) {
    if (!exec.folder || exec.inherited)
        return true;
    const char *html = own_path(aic_member_text(exec.request, "html"));
    print_and_free(aicsim_report_summary(machine));
    if (exec.options->profile)
        print_and_free(aicsim_report_profile(machine));
    fflush(stdout);
    return (!exec.options->trace || aicsim_finish_trace(machine, error)) &&
           (!html || aicsim_write_html(machine, NULL, html, error)) &&
           aicsim_finish_debugging(machine, error);
}
