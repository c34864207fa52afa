#include "sim/job/spec/model.h"

#include "sim/job/spec/reading.h"
#include "sim/util/error.h"

/* A model that also sees or hears keeps its language model's sizes apart. */
static const cJSON *look_up(const cJSON *config, aic_words keys) {
    const cJSON *places[] = {aic_member(config, "text_config"), config};
    for (size_t place = 0; place < sizeof places / sizeof(cJSON *); place++)
        for (size_t i = 0; i < keys.count; i++) {
            const cJSON *item = aic_member(places[place], keys.items[i]);
            if (cJSON_IsNumber(item) || cJSON_IsString(item) || cJSON_IsBool(item))
                return item;
        }
    return NULL;
}

/* A default that is a plain number belongs to some other model, so the file must replace it. */
static bool take_defaults(cJSON *job, const cJSON *config, aic_pool *pool, aicsim_error *error) {
    bool is_wanted = false;
    cJSON *declaration;
    cJSON_ArrayForEach (declaration, aic_member(job, "parameters")) {
        aic_words keys = aic_read_words(pool, declaration, "model");
        const cJSON *item = look_up(config, keys);
        is_wanted |= keys.count > 0;
        if (item)
            aic_set_member(declaration, "default", cJSON_Duplicate(item, false));
        else if (keys.count && cJSON_IsNumber(aic_member(declaration, "default")))
            return aic_fail(error, "it has no \"%s\", which the parameter %s comes from",
                            keys.items[0], declaration->string);
    }
    return is_wanted || aic_fail(error, "no parameter of this job comes from a model file");
}

bool aic_overlay_model(cJSON *job, const char *path, aic_pool *pool, aicsim_error *error) {
    if (path)
        aic_set_member(job, "model", cJSON_CreateString(path));
    if (!(path = aic_member_text(job, "model")))
        return true;
    cJSON *config = aic_json_read(path, error);
    bool ok = config && (take_defaults(job, config, pool, error) || aic_fail_at(error, "%s", path));
    cJSON_Delete(config);
    return ok;
}
