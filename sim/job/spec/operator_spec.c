#include "sim/job/spec/reading.h"
#include "sim/job/spec/schema.h"

const aic_key aic_operator_keys[] = {
    {"tiling_header", AIC_PATHS_KEY},
    {"tiling_struct", AIC_TEXT_KEY},
    {"template", cJSON_String | AIC_SWITCH, "its arguments or true", AIC_AS_IS, NULL},
    {"folder", cJSON_String, "a path", AIC_PLACE, NULL},
    {"type", AIC_TEXT_KEY},
    {"socs", AIC_WORDS_KEY},
    {0}};

aic_operator_spec aic_read_operator_spec(aic_pool *pool, const cJSON *document) {
    const cJSON *item = aic_member(document, "operator"), *tiling = aic_member(document, "tiling");
    return (aic_operator_spec){.is_on = aic_member_is_on(document, "operator"),
                               .tiling_headers = aic_read_words(pool, item, "tiling_header"),
                               .tiling_struct = aic_read_text(pool, item, "tiling_struct"),
                               .is_template = aic_member_is_on(item, "template"),
                               .template_arguments = aic_read_text(pool, item, "template"),
                               .folder = aic_read_text(pool, item, "folder"),
                               .type = aic_read_text(pool, item, "type"),
                               .socs = aic_read_words(pool, item, "socs"),
                               .tiles_on_host =
                                   aic_member(item, "folder") || aic_member_is_on(tiling, "host"),
                               .host_function = aic_read_text(pool, tiling, "function"),
                               .host_sources = aic_read_words(pool, tiling, "source")};
}
