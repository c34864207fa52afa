/* The calls that open and run jobs. */
#include "sim/job/library/request.h"
#include "sim/job/open.h"
#include "sim/job/run/arguments.h"
#include "sim/job/run/results.h"
#include "sim/util/error.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    aicsim_error *error;
    aic_job *job;
} opening;

static void open_job(void *context) {
    opening *call = context;
    call->job = aic_job_open(call->name, call->error);
}

aicsim_job *aicsim_job_open(const char *name, aicsim_error *error) {
    opening call = {name, error, NULL};
    if (!aic_guard_memory(open_job, &call))
        aic_fail(error, AIC_OUT_OF_MEMORY);
    return call.job;
}

void aicsim_job_close(aicsim_job *job) {
    aic_job_close(job);
}

const char *aicsim_job_case(const aicsim_job *job, size_t index) {
    return index < job->file.cases.count ? job->file.cases.items[index].name : NULL;
}

typedef struct {
    aicsim_result shown;
    aic_pool pool;
    aic_job *job;
    const aicsim_job_request *given;
    aic_request request;
    aic_job_run *run;
    char *diagnostics, *summary;
    size_t diagnostics_bytes, summary_bytes;
} result;

static aicsim_tensor export_tensor(aic_job_run *run, const aic_job_arg *arg) {
    const aic_layout *layout = &arg->layout;
    const void *data = aic_tensor_data(run, arg);
    if (aic_dtypes[layout->dtype].bits == 4) {
        int8_t *bytes = aic_pool_array(&run->pool, aic_shape_elements(&layout->shape), 1);
        aic_unpack_nibbles(layout, data, bytes);
        data = bytes;
    }
    return (aicsim_tensor){arg->name, aic_dtypes[layout->dtype].name, layout->shape.rank,
                           layout->shape.sizes, data};
}

static void export_run(result *r) {
    aic_job_run *run = r->run;
    aicsim_tensor *outputs = aic_pool_array(&r->pool, run->arg_count, sizeof *outputs);
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (arg->is_output && arg->address && !r->request.machine.timing_only)
            outputs[r->shown.output_count++] = export_tensor(run, arg);
    cJSON *report = aic_run_report(run);
    r->shown.report_json = aic_pool_adopt(&r->pool, cJSON_PrintUnformatted(report));
    cJSON_Delete(report);
    FILE *summary = aic_required(open_memstream(&r->summary, &r->summary_bytes));
    aic_print_run_summary(run, summary);
    fclose(summary);
    r->shown.summary = r->summary;
    r->shown.outputs = outputs;
    r->shown.machine = run->machine;
}

static const char *message_of(aic_job_run *run) {
    if (run->status == AICSIM_FAULT)
        return aic_pool_adopt(&run->pool, aicsim_report_findings(run->machine, 0));
    if (run->status == AICSIM_MISMATCH)
        return aic_words_join(&run->pool, run->mismatches, "\n");
    return run->status == AICSIM_OK ? "" : run->error.message;
}

static void run_job(void *context) {
    result *r = context;
    const aic_case *job_case;
    aicsim_error error;
    r->shown = (aicsim_result){.status = AICSIM_BAD_INPUT, .diagnostics = ""};
    if (!aic_import_request(r->given, r->job, &r->request, &job_case, &r->pool, &error)) {
        r->shown.message = aic_pool_text(&r->pool, error.message);
        return;
    }
    r->request.diagnostics = aic_required(open_memstream(&r->diagnostics, &r->diagnostics_bytes));
    r->run = aic_run_job(r->job, job_case, &r->request);
    fflush(r->request.diagnostics);
    if (r->run->has_started)
        export_run(r);
    r->shown.status = r->run->status;
    r->shown.message = message_of(r->run);
    r->shown.diagnostics = r->diagnostics;
}

aicsim_result *aicsim_job_run(aicsim_job *job, const aicsim_job_request *request) {
    result *r = calloc(1, sizeof *r);
    if (!r)
        return NULL;
    r->job = job;
    r->given = request;
    if (aic_guard_memory(run_job, r))
        return &r->shown;
    aicsim_result_close(&r->shown);
    return NULL;
}

void aicsim_result_close(aicsim_result *shown) {
    result *r = (result *)shown;
    if (!r)
        return;
    aic_job_run_free(r->run);
    if (r->request.diagnostics)
        fclose(r->request.diagnostics);
    aic_pool_free(&r->pool);
    free(r->diagnostics);
    free(r->summary);
    free(r);
}
