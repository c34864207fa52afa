#include "sim/job/run/structs.h"

#include "sim/job/run/arguments.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <string.h>

#define MAX_STRUCT_BYTES (1 << 20)

/* The layouts are those of aicsim_kernel_struct. They come from a file, so are not trusted. */
typedef struct {
    aic_job_run *run;
    uint8_t *data;
    double bytes;
} filler;

static bool fill(filler *f, const cJSON *layout, double offset, const aic_field_spec *given,
                 const char *path);

static bool fill_struct(filler *f, const cJSON *fields, double offset, const aic_field_spec *given,
                        const char *path) {
    aic_pool *pool = &f->run->pool;
    aic_words names = {0};
    const cJSON *field;
    cJSON_ArrayForEach (field, fields)
        aic_words_add(pool, &names, field->string);
    if (given->kind != AIC_FIELD_STRUCT)
        return aic_fail(&f->run->error, "%s: expected an object, since this is a struct", path);
    for (const aic_field_spec *member = given->parts; member < given->parts + given->part_count;
         member++) {
        int index = aic_find_name(member->name, names.items, names.count, "field", &f->run->error);
        if (index < 0)
            return aic_fail_at(&f->run->error, "%s", path);
        field = cJSON_GetArrayItem(fields, index);
        if (!fill(f, field, offset + aic_member_number(field, "offset"), member,
                  aic_pool_format(pool, "%s.%s", path, member->name)))
            return false;
    }
    return true;
}

static bool fill_array(filler *f, const cJSON *layout, double offset, const aic_field_spec *given,
                       const char *path) {
    if (given->kind != AIC_FIELD_ARRAY ||
        (double)given->part_count > aic_member_number(layout, "count"))
        return aic_fail(&f->run->error, "%s: expected a list of at most %.0f", path,
                        aic_member_number(layout, "count"));
    for (size_t i = 0; i < given->part_count; i++)
        if (!fill(f, aic_member(layout, "element"),
                  offset + (double)i * aic_member_number(layout, "stride"), &given->parts[i],
                  aic_pool_format(&f->run->pool, "%s[%zu]", path, i)))
            return false;
    return true;
}

/* A pointer is 0, or the name of a tensor argument. */
static bool read_pointer(aic_job_run *run, aic_formula given, uint64_t *address) {
    if (given.number == 0)
        return true;
    if (!given.text)
        return aic_fail(&run->error, "expected the name of a tensor, since this is a pointer");
    const char **names = aic_pool_array(&run->pool, run->arg_count, sizeof *names);
    for (size_t i = 0; i < run->arg_count; i++)
        names[i] = aic_is_tensor(&run->args[i]) ? run->args[i].name : NULL;
    int index = aic_find_name(given.text, names, run->arg_count, "tensor", &run->error);
    *address = index < 0 ? 0 : run->args[index].address;
    return index >= 0;
}

static bool fill_number(filler *f, const char *type, double offset, aic_formula given) {
    aic_job_run *run = f->run;
    bool is_pointer = type && !strcmp(type, "pointer");
    aic_dtype dtype = is_pointer ? AIC_U64 : aic_find_dtype(type ? type : "");
    unsigned bytes = aic_dtypes[dtype].bits / 8;
    if (!bytes || !(offset >= 0 && offset + bytes <= f->bytes))
        return aic_fail(&run->error, "a job cannot set a field of this type");
    aic_value value;
    uint64_t bits = 0;
    bool ok = is_pointer
                  ? read_pointer(run, given, &bits)
                  : aic_evaluate_formula(&run->parameters.scope, given, &value, &run->error) &&
                        aic_value_to_element(value, dtype, &bits, &run->error);
    memcpy(f->data + (size_t)offset, &bits, bytes);
    return ok;
}

static bool fill(filler *f, const cJSON *layout, double offset, const aic_field_spec *given,
                 const char *path) {
    if (aic_member(layout, "fields"))
        return fill_struct(f, aic_member(layout, "fields"), offset, given, path);
    if (aic_member(layout, "element"))
        return fill_array(f, layout, offset, given, path);
    return fill_number(f, aic_member_text(layout, "dtype"), offset, given->value) ||
           aic_fail_at(&f->run->error, "%s", path);
}

bool aic_make_struct(aic_job_run *run, const aic_job_arg *arg, aicsim_argument *out) {
    const char *name = arg->spec->struct_name;
    if (name && !(name = aic_expand_text(&run->parameters.scope, name, &run->error)))
        return false;
    char *text = aicsim_kernel_struct(run->kernel, name, &run->error);
    if (!text)
        return !name && aic_fail_at(&run->error, "it needs a \"struct\"");
    cJSON *layout = cJSON_Parse(aic_pool_adopt(&run->pool, text));
    filler f = {run, NULL, aic_member_number(layout, "bytes")};
    bool ok = f.bytes <= MAX_STRUCT_BYTES ||
              aic_fail(&run->error, "a struct may take at most %d bytes", MAX_STRUCT_BYTES);
    if (ok) {
        f.data = aic_pool_array(&run->pool, (size_t)f.bytes, 1);
        *out = (aicsim_argument){.data = f.data, .bytes = (size_t)f.bytes};
        ok = !arg->spec->fields.part_count || fill(&f, layout, 0, &arg->spec->fields, "fields");
    }
    cJSON_Delete(layout);
    return ok;
}
