#include "sim/job/golden/golden.h"

#include "sim/job/tensor/archive.h"
#include "sim/util/digest.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char *file_key(const aic_judge *judge, const char *path) {
    aic_pool *pool = judge->scope->pool;
    const char *folder = aic_folder_of(pool, judge->records->path);
    path += aic_starts_with(path, folder) ? strlen(folder) : 0;
    return judge->variant ? aic_pool_format(pool, "%s with %s", path, judge->variant) : path;
}

/* A golden that the user made or has changed is only compared. So is one that another variant has
 * recorded, that an earlier case has just written, or that this run reads. */
static bool may_replace(const aic_judge *judge, const char *path) {
    aic_pool *pool = judge->scope->pool;
    const char *identity = aic_file_identity(pool, path);
    if (!identity)
        return true;
    const char *recorded =
        cJSON_GetStringValue(aic_recorded(judge->records, "files", file_key(judge, path)));
    return recorded && !aic_map_get(&judge->records->written, identity) &&
           aic_check_target(path, *judge->files, NULL) &&
           !strcmp(recorded, aic_file_digest(pool, path));
}

static bool read_limit(aic_scope *scope, aic_formula formula, const char *key, aic_limit *limit,
                       aicsim_error *error) {
    limit->is_given = formula.is_given;
    return aic_evaluate_real(scope, formula, key, &limit->most, error);
}

bool aic_read_tolerance(const aic_golden_spec *spec, aic_scope *scope, aic_tolerance *tolerance,
                        aicsim_error *error) {
    *tolerance = (aic_tolerance){.is_given = spec->rtol.is_given || spec->atol.is_given};
    return aic_evaluate_real(scope, spec->rtol, "rtol", &tolerance->relative, error) &&
           aic_evaluate_real(scope, spec->atol, "atol", &tolerance->absolute, error) &&
           read_limit(scope, spec->max_mean_error, "max_mean_error", &tolerance->mean_error,
                      error) &&
           read_limit(scope, spec->max_differing, "max_differing", &tolerance->share, error) &&
           (tolerance->share.most < 1 ||
            aic_fail(error, "max_differing: expected a share below 1, such as 0.01"));
}

bool aic_fit_golden(aic_golden *golden, aicsim_error *error) {
    aic_dtype held = golden->file.has_header ? aic_npy_dtype(&golden->file.header) : AIC_NONE;
    const aic_dtype_info *ours = &aic_dtypes[golden->layout->dtype], *theirs = &aic_dtypes[held];
    bool is_wider = theirs->is_float == ours->is_float && theirs->bits > ours->bits &&
                    !aic_npy_holds(&golden->file.header, golden->layout->dtype);
    golden->file_layout =
        (aic_layout){is_wider ? held : golden->layout->dtype, golden->layout->shape};
    if (is_wider && ours->is_float && !aic_is_tolerant(golden->tolerance))
        return aic_fail(error, "expected %s, but %s holds %s, which needs \"rtol\" or \"atol\"",
                        ours->name, golden->path, theirs->name);
    return aic_tensor_file_check(&golden->file, &golden->file_layout, error);
}

static bool open_file(aic_golden *golden, aic_pool *pool, aicsim_error *error) {
    return aic_tensor_file_open(&golden->file, golden->path, golden->name, pool, error) &&
           aic_fit_golden(golden, error);
}

static bool open_named_file(aic_golden *golden, const char *name, const aic_judge *judge) {
    aic_pool *pool = judge->scope->pool;
    if (!(golden->path = aic_expand_text(judge->scope, name, judge->error)))
        return false;
    const char *archive = aic_archive_path(pool, golden->path);
    golden->records_file = judge->updates && !archive && may_replace(judge, golden->path);
    aic_words_add(pool, judge->files, archive ? archive : golden->path);
    if (golden->records_file && judge->variant && !strcmp(golden->path, name))
        return aic_fail(judge->error,
                        "%s is also that of the job without %s, so it is not recorded; make a case "
                        "of this variant, or put a parameter in the file's name",
                        golden->path, judge->variant);
    if (!golden->records_file && !archive && access(golden->path, F_OK) != 0)
        return aic_fail(judge->error, "%s does not exist" AIC_UPDATE_HINT, golden->path);
    return golden->records_file || open_file(golden, pool, judge->error);
}

bool aic_open_golden(aic_golden *golden, const aic_arg_spec *spec, const aic_layout *layout,
                     const aic_judge *judge) {
    *golden = (aic_golden){.name = spec->name, .layout = layout, .digest = spec->golden.digest};
    if (!aic_read_tolerance(&spec->golden, judge->scope, &golden->tolerance, judge->error))
        return false;
    if (spec->golden.path)
        return open_named_file(golden, spec->golden.path, judge);
    if (!spec->golden.is_recorded || golden->digest || (golden->records_digest = judge->updates))
        return true;
    golden->digest = cJSON_GetStringValue(aic_find_record(judge, "digests", spec->name));
    return golden->digest || aic_fail(judge->error, "there is no digest for %s" AIC_UPDATE_HINT,
                                      aic_record_key(judge, spec->name));
}

bool aic_compare_with_golden(aic_golden *golden, const void *data, const char *source,
                             const char **text, aic_pool *pool, aicsim_error *error) {
    aic_tensor_view view;
    bool ok = aic_tensor_file_view(&golden->file, &golden->file_layout, &view, error);
    if (ok)
        golden->differences =
            aic_compare((aic_elements){golden->layout->dtype, data},
                        (aic_elements){golden->file_layout.dtype, view.data},
                        aic_shape_elements(&golden->layout->shape), golden->tolerance);
    aic_tensor_view_close(&view);
    if (golden->differences.count)
        *text = aic_differences_text(pool, &golden->differences, golden->layout,
                                     golden->file_layout.dtype, source, golden->tolerance);
    return ok;
}

bool aic_check_golden(aic_golden *golden, const void *data, const aic_judge *judge,
                      aic_words *mismatches) {
    aic_pool *pool = judge->scope->pool;
    size_t before = mismatches->count;
    bool has_file = golden->path && !golden->records_file;
    const char *text = NULL;
    if (has_file && !aic_compare_with_golden(golden, data, golden->path, &text, pool, judge->error))
        return false;
    if (text)
        aic_words_format(pool, mismatches, "%s: %s", golden->name, text);
    const char *digest =
        golden->digest ? aic_digest(pool, data, aic_layout_bytes(golden->layout)) : NULL;
    if (digest && strcasecmp(digest, golden->digest) != 0)
        aic_words_format(pool, mismatches, "%s: its digest is %s, not %s", golden->name, digest,
                         golden->digest);
    if (has_file || digest)
        golden->verdict = mismatches->count > before ? AIC_DIFFERS : AIC_MATCHES;
    return true;
}

static void record_digest(const aic_golden *golden, const void *data, const aic_judge *judge) {
    aic_pool *pool = judge->scope->pool;
    const char *key = aic_record_key(judge, golden->name);
    const char *old = cJSON_GetStringValue(aic_recorded(judge->records, "digests", key));
    const char *digest = aic_digest(pool, data, aic_layout_bytes(golden->layout));
    if (old && strcmp(old, digest) != 0)
        aic_words_format(pool, judge->changes, "%s: its digest was %s, and is now %s", golden->name,
                         old, digest);
    aic_record(judge->records, "digests", key, cJSON_CreateString(digest));
}

/* How the file differs from the output, or NULL if it holds the same bits. */
static const char *change_of(aic_golden golden, const void *data, aic_pool *pool) {
    aicsim_error unlike;
    const char *text = NULL, *source = aic_pool_format(pool, "the old %s", golden.path);
    golden.tolerance = (aic_tolerance){0};
    return open_file(&golden, pool, &unlike) &&
                   aic_compare_with_golden(&golden, data, source, &text, pool, &unlike)
               ? text
               : aic_pool_format(pool, "the old golden is replaced: %s", unlike.message);
}

static bool record_file(const aic_golden *golden, const void *data, const aic_judge *judge) {
    aic_pool *pool = judge->scope->pool;
    aic_records *records = judge->records;
    bool exists = access(golden->path, F_OK) == 0;
    const char *change = exists ? change_of(*golden, data, pool) : NULL;
    if (change)
        aic_words_format(pool, judge->changes, "%s: %s", golden->name, change);
    if ((change || !exists) &&
        !(aic_make_folder(aic_folder_of(pool, golden->path), judge->error) &&
          aic_tensor_file_write(golden->path, golden->layout, data, judge->error)))
        return false;
    const char *identity = aic_file_identity(&records->pool, golden->path);
    if (identity)
        aic_map_put(&records->pool, &records->written, identity, identity);
    aic_record(records, "files", file_key(judge, golden->path),
               cJSON_CreateString(aic_file_digest(pool, golden->path)));
    return true;
}

bool aic_record_golden(aic_golden *golden, const void *data, const aic_judge *judge) {
    if (golden->records_digest || golden->records_file)
        golden->verdict = AIC_RECORDED;
    if (golden->records_digest)
        record_digest(golden, data, judge);
    return !golden->records_file || record_file(golden, data, judge);
}
