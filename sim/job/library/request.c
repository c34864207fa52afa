#include "sim/job/library/request.h"

#include "sim/util/error.h"

bool aic_import_tensor(const aicsim_tensor *tensor, aic_tensor_file *file, aic_layout *layout,
                       aicsim_error *error) {
    const char *dtype = tensor->dtype ? tensor->dtype : "";
    *layout = (aic_layout){.dtype = aic_find_dtype(dtype)};
    if (!layout->dtype)
        return aic_fail(error, "its type '%s' is not one that aicsim has", dtype);
    for (unsigned i = 0; i < tensor->rank; i++)
        if (!aic_shape_append(&layout->shape, tensor->shape[i], error))
            return false;
    *file = aic_tensor_in_memory("the array", layout, tensor->data);
    return tensor->data || !file->data_bytes || aic_fail(error, "it has no data");
}

static bool import_inputs(const aicsim_job_request *given, aic_request *request, aic_pool *pool,
                          aicsim_error *error) {
    aic_tensor_file *files = aic_pool_array(pool, given->input_count, sizeof *files);
    request->supplied = files;
    for (size_t i = 0; i < given->input_count; i++) {
        const char *name = given->inputs[i].name ? given->inputs[i].name : "";
        aic_layout layout;
        aic_words_add(pool, &request->supplied_names, name);
        if (!aic_import_tensor(&given->inputs[i], &files[i], &layout, error))
            return aic_fail_at(error, "argument %s", name);
    }
    return true;
}

bool aic_import_request(const aicsim_job_request *given, const aic_job *job, aic_request *request,
                        const aic_case **job_case, aic_pool *pool, aicsim_error *error) {
    static const aicsim_job_request nothing;
    given = given ? given : &nothing;
    *request = (aic_request){
        .chip = given->chip, .model = given->model, .skips_goldens = given->no_goldens};
    if (given->options)
        request->machine = *given->options;
    aic_words_add_array(pool, &request->settings, given->settings);
    aic_words_add_array(pool, &request->inputs, given->input_files);
    *job_case = given->case_name ? aic_find_case(job->file.cases, given->case_name, error) : NULL;
    return (*job_case || !given->case_name) && import_inputs(given, request, pool, error);
}
