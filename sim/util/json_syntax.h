/* Why a text is not JSON. cJSON says only roughly where it gave up. */
#ifndef AIC_UTIL_JSON_SYNTAX_H
#define AIC_UTIL_JSON_SYNTAX_H

#include "sim/public/aicsim_types.h"

/* `text` has a NUL after its bytes, and the parser gave up at `stop`. */
void aic_explain_json(const char *text, size_t bytes, const char *stop, const char *name,
                      aicsim_error *error);

#endif
