#include "sim/job/run/tiling.h"

#include "sim/job/run/arguments.h"
#include "sim/job/run/kernels.h"
#include "sim/util/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CHIP_SETTINGS 1024

/* The host's view of the block. The guest may change anything in it, so the host follows no pointer
 * and trusts no count that it finds there. */
typedef struct {
    uint64_t address;
    aic_tiling *header;
    aic_setting *parameters, *scalars, *chip;
    aic_tensor *tensors;
    uint8_t *data;
} block;

static void *guest_pointer(const block *b, const void *host) {
    return (void *)(b->address + ((const char *)host - (const char *)b->header));
}

/* Each list has a spare entry. Arguments keep their index, whatever their kind. */
static bool allocate_block(aic_job_run *run, block *b) {
    size_t parameters = run->parameters.count + 1, args = run->arg_count + 1;
    size_t bytes = sizeof(aic_tiling) + args * sizeof(aic_tensor) +
                   (parameters + args + MAX_CHIP_SETTINGS + 1) * sizeof(aic_setting);
    size_t data_offset = (bytes + 63) / 64 * 64;
    bytes = data_offset + AIC_MAX_TILING_BYTES;
    b->address = aicsim_alloc(run->machine, "the tiling data", bytes, 0, &run->error);
    if (!b->address)
        return false;
    b->header = aicsim_bytes_to_write(run->machine, b->address, bytes, &run->error);
    b->tensors = (aic_tensor *)(b->header + 1);
    b->parameters = (aic_setting *)(b->tensors + args);
    b->scalars = b->parameters + parameters;
    b->chip = b->scalars + args;
    b->data = (uint8_t *)b->header + data_offset;
    return true;
}

static uint32_t guest_type(aic_dtype dtype) {
    if (dtype == AIC_BOOL)
        return AIC_U8;
    return dtype < AIC_TYPE_COUNT ? dtype : AIC_NONE;
}

static void write_setting(aic_setting *setting, const char *name, aic_value value) {
    snprintf(setting->name, sizeof setting->name, "%s", name);
    snprintf(setting->text, sizeof setting->text, "%s", value.text ? value.text : "");
    setting->kind = value.kind;
    setting->real = value.real;
    if (value.kind == AIC_REAL)
        value = aic_number_value(value.real);
    setting->integer = value.kind == AIC_DTYPE ? guest_type(value.integer) : (int64_t)value.integer;
}

/* Numbers go by their path, and so do the names in lists. */
static size_t write_chip(aic_pool *pool, const cJSON *item, const char *path, aic_setting *settings,
                         size_t count) {
    if (cJSON_IsNumber(item) && count < MAX_CHIP_SETTINGS)
        write_setting(&settings[count++], path, aic_number_value(item->valuedouble));
    for (const cJSON *child = item->child; child; child = child->next) {
        const char *name = child->string ? child->string : child->valuestring;
        if (!name)
            continue;
        name = *path ? aic_pool_format(pool, "%s.%s", path, name) : name;
        if (child->string)
            count = write_chip(pool, child, name, settings, count);
        else if (count < MAX_CHIP_SETTINGS)
            write_setting(&settings[count++], name, aic_integer_value(1));
    }
    return count;
}

static size_t describe_chip(aic_job_run *run, aic_setting *settings) {
    cJSON *chip = cJSON_Parse(aic_pool_adopt(&run->pool, aicsim_chip_json(run->chip)));
    cJSON_DeleteItemFromObject(chip, "assumed");
    cJSON_DeleteItemFromObject(chip, "fitted");
    size_t count = chip ? write_chip(&run->pool, chip, "", settings, 0) : 0;
    cJSON_Delete(chip);
    return count;
}

static void write_tensor(aic_tensor *tensor, const aic_job_arg *arg) {
    *tensor = (aic_tensor){.data = (const void *)arg->address,
                           .elements = arg->is_present ? aic_shape_elements(&arg->layout.shape) : 0,
                           .rank = arg->layout.shape.rank,
                           .type = guest_type(arg->layout.dtype),
                           .is_present = arg->is_present};
    snprintf(tensor->name, sizeof tensor->name, "%s", arg->name);
    memcpy(tensor->shape, arg->layout.shape.sizes, sizeof tensor->shape);
}

static void write_block(aic_job_run *run, const block *b) {
    for (size_t i = 0; i < run->parameters.count; i++)
        write_setting(&b->parameters[i], run->parameters.items[i].name,
                      run->parameters.items[i].value);
    for (size_t i = 0; i < run->arg_count; i++) {
        if (run->args[i].kind == AIC_ARG_SCALAR)
            write_setting(&b->scalars[i], run->args[i].name, run->args[i].value);
        else if (aic_is_tensor(&run->args[i]))
            write_tensor(&b->tensors[i], &run->args[i]);
    }
    *b->header =
        (aic_tiling){.version = AIC_TILING_VERSION,
                     .blocks = run->launch.blocks,
                     .key = run->launch.tiling_key,
                     .parameters = {guest_pointer(b, b->parameters), run->parameters.count},
                     .scalars = {guest_pointer(b, b->scalars), run->arg_count},
                     .chip = {guest_pointer(b, b->chip), describe_chip(run, b->chip)},
                     .tensors = guest_pointer(b, b->tensors),
                     .tensor_count = run->arg_count,
                     .data = guest_pointer(b, b->data)};
}

static bool read_type(aic_job_run *run, int64_t type, aic_dtype *dtype) {
    *dtype = (aic_dtype)type;
    return (type > AIC_NONE && type < AIC_TYPE_COUNT) ||
           aic_fail(&run->error, "the tiling function chose %" PRId64 ", which is no type", type);
}

static bool read_setting(aic_job_run *run, const aic_setting *setting, aic_value *value) {
    aic_dtype dtype;
    if (setting->kind == AIC_DTYPE && !read_type(run, setting->integer, &dtype))
        return false;
    if (setting->kind == AIC_DTYPE)
        *value = aic_dtype_value(dtype);
    else if (setting->kind == AIC_REAL)
        *value = aic_real_value(setting->real);
    else
        *value = aic_integer_value(setting->integer);
    return true;
}

static bool read_tensor(aic_job_run *run, const aic_tensor *tensor, aic_job_arg *arg) {
    if (arg->address)
        return aic_fail(&run->error, "the tiling function cannot reshape an input");
    bool stays_bool = arg->layout.dtype == AIC_BOOL && tensor->type == AIC_U8;
    if (!stays_bool && !read_type(run, tensor->type, &arg->layout.dtype))
        return false;
    arg->layout.shape = (aic_shape){0};
    for (uint32_t i = 0; i < tensor->rank; i++)
        if (!aic_shape_append(&arg->layout.shape, tensor->shape[i % AIC_MAX_RANK], &run->error))
            return false;
    return true;
}

static bool read_argument(aic_job_run *run, const block *b, size_t index) {
    aic_job_arg *arg = &run->args[index];
    if (aic_is_tensor(arg) && (arg->is_chosen = aic_flag_at(&b->tensors[index].is_chosen)))
        return read_tensor(run, &b->tensors[index], arg);
    if (arg->kind != AIC_ARG_SCALAR ||
        !(arg->is_chosen = aic_flag_at(&b->scalars[index].is_chosen)))
        return true;
    if (arg->layout.dtype == AIC_U64 && b->scalars[index].kind == AIC_INTEGER) {
        arg->value = aic_integer_value((uint64_t)b->scalars[index].integer);
        return true;
    }
    return read_setting(run, &b->scalars[index], &arg->value);
}

static bool read_choices(aic_job_run *run, const block *b) {
    for (size_t i = 0; i < run->parameters.count; i++) {
        aic_value value;
        if (!aic_flag_at(&b->parameters[i].is_chosen))
            continue;
        if (!read_setting(run, &b->parameters[i], &value))
            return false;
        aic_parameter_settle(&run->parameters, &run->parameters.items[i], value, AIC_FROM_TILING);
    }
    for (size_t i = 0; i < run->arg_count; i++)
        if (!read_argument(run, b, i))
            return aic_blame(run, &run->args[i]);
    return aic_parameters_check(&run->parameters, &run->error);
}

static bool read_block(aic_job_run *run, const block *b) {
    const aic_tiling *header = b->header;
    if (aic_flag_at(&header->is_refused)) {
        const char *reason = aic_words_join(&run->pool, aic_whole_run(run)->refusal, "");
        size_t length = strlen(reason);
        return aic_fail(&run->error, "on chip %s: %.*s", aicsim_chip_name(run->chip),
                        (int)(length - (length && reason[length - 1] == '\n')), reason);
    }
    if (header->data_bytes > AIC_MAX_TILING_BYTES)
        return aic_fail(&run->error, "tiling data may take at most %d bytes", AIC_MAX_TILING_BYTES);
    run->tiling_bytes = header->data_bytes;
    run->tiling_data =
        memcpy(aic_pool_array(&run->pool, run->tiling_bytes, 1), b->data, run->tiling_bytes);
    run->launch.blocks = header->blocks;
    run->launch.tiling_key = header->key;
    if (*header->entry)
        run->launch.entry = aic_pool_format(&run->pool, "%.*s", AIC_ENTRY_BYTES, header->entry);
    return read_choices(run, b);
}

aicsim_status aic_run_tiling(aic_job_run *run) {
    aic_job_run *whole = aic_whole_run(run);
    block b;
    if (!run->spec.has_tiling)
        return AICSIM_OK;
    if (!aic_build_tiling_kernel(run) || !allocate_block(run, &b))
        return AICSIM_BAD_INPUT;
    write_block(run, &b);
    aicsim_launch_config launch = {
        .kernel = run->tiling_kernel,
        .entry = run->spec.tiling_function,
        .arguments = &(aicsim_argument){.data = &b.address, .bytes = sizeof b.address},
        .argument_count = 1,
        .is_untimed = true};
    whole->is_refused = &b.header->is_refused;
    aicsim_status status = aicsim_launch(run->machine, &launch, &run->error);
    whole->is_refused = NULL;
    if (status == AICSIM_BAD_INPUT)
        aic_fail_at(&run->error, "tiling");
    /* What a function does after refusing does not count. */
    if (status != AICSIM_OK && !aic_flag_at(&b.header->is_refused))
        return status;
    return aic_inputs_were_read(run) && read_block(run, &b) &&
                   aicsim_free(run->machine, b.address, &run->error)
               ? AICSIM_OK
               : AICSIM_BAD_INPUT;
}
