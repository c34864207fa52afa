/* A damaged job either gives its inputs or is refused with a reason. */
#include "sim/job/run.h"
#include "sim/job/shapes.h"
#include "tests/support/suite.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define ROUNDS 1500
#define MOST_BYTES 2048

static const char job_text[] =
    "{\"kernel\": \"k.c\", \"parameters\": {\"n\": {\"default\": \"min(4, 2K >> 3)\", \"min\": 1},"
    " \"t\": {\"default\": \"f16\", \"values\": [\"f16\", \"i4\"]}, \"b\": {}, \"chip.l2.size\": "
    "\"2x\"},"
    " \"args\": [{\"name\": \"x\", \"dtype\": \"t\", \"shape\": [\"b?\", \"n...\"],"
    " \"input\": [[1, 2.0], [3, -4]]}, {\"name\": \"l\", \"list\": [{\"dtype\": \"u64\", "
    "\"shape\": [2],"
    " \"input\": {\"random\": [0, 18446744073709551615]}, \"when\": \"has(b) ? 1 : 0\"}]},"
    " {\"name\": \"s\", \"dtype\": \"i8\", \"shape\": [\"n * 3\"], \"input\": {\"sequence\": [1, "
    "2]}}],"
    " \"cases\": [{\"name\": \"c\", \"parameters\": {\"n\": 2}, \"args\": {\"s\": {\"output\": "
    "true}}}]}";

/* A file that holds `text`, after the first round with a few bytes replaced by others of it. */
static int damaged_file(const char *text, size_t bytes, uint64_t round, char path[static 32]) {
    char copy[MOST_BYTES];
    memcpy(copy, text, bytes);
    for (uint64_t state = round, changes = round ? 1 + round % 3 : 0; changes > 0; changes--)
        copy[test_random(&state) % bytes] = text[test_random(&state) % bytes];
    int file = memfd_create("damaged", 0);
    ck_assert_int_eq(write(file, copy, bytes), (ssize_t)bytes);
    snprintf(path, 32, "/proc/self/fd/%d", file);
    return file;
}

static bool make_input(aic_job_run *run, aic_job_arg *arg) {
    const char *lacking = NULL;
    const aic_tensor_file *file = arg->input.file.is_npy ? &arg->input.file : NULL;
    if (!aic_evaluate_layout(&run->parameters, arg->spec, file, &arg->layout, &lacking,
                             &run->error))
        return false;
    if (lacking || aic_layout_bytes(&arg->layout) > MOST_BYTES)
        return true;
    return aic_input_prepare(&arg->input, aic_member(arg->spec, "input"), arg->name, &arg->layout,
                             &run->parameters.scope, &run->error) &&
           aic_input_fill(&arg->input, &arg->layout,
                          aic_pool_array(&run->pool, aic_layout_bytes(&arg->layout), 1),
                          &run->error);
}

static bool read_job(const char *path, aicsim_error *error) {
    aic_job *job = aic_job_open(path, error);
    if (!job)
        return false;
    aic_request request = {0};
    aic_job_run *run = aic_plan_job(job, cJSON_GetArrayItem(job->cases, 0), &request);
    bool ok = run->status == AICSIM_OK;
    for (size_t i = 0; ok && i < run->arg_count; i++)
        ok = run->args[i].input.kind == AIC_INPUT_NONE || make_input(run, &run->args[i]);
    *error = run->error;
    aic_job_run_free(run);
    aic_job_close(job);
    return ok;
}

START_TEST(damaged_jobs_are_explained) {
    unsigned refused = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        char path[32];
        int file = damaged_file(job_text, sizeof job_text - 1, round, path);
        aicsim_error error = {""};
        bool ok = read_job(path, &error);
        ck_assert_msg(ok || (round > 0 && *error.message), "round %lu: %s", round, error.message);
        refused += !ok;
        close(file);
    }
    ck_assert_uint_gt(refused, ROUNDS / 4);
}
END_TEST

TEST_SUITE("damaged_job", damaged_jobs_are_explained)
