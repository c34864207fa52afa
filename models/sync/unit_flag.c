#include "models/sync/unit_flag.h"

static void tally(aic_unit_state *unit, void *context) {
    ((uint32_t *)context)[unit->is_full]++;
}

bool aic_units_are(aic_unit_state *units, const aic_footprint *footprint, bool full) {
    uint32_t by_fullness[2] = {0};
    aic_visit_units(units, footprint, tally, by_fullness);
    return by_fullness[!full] == 0;
}

typedef struct {
    aic_unit_state state;
    aic_token_pool *tokens;
} change;

static void become(aic_unit_state *unit, void *context) {
    const change *to = context;
    to->tokens->tokens[to->state.token].holders++;
    aic_token_drop(to->tokens, unit->token);
    *unit = to->state;
}

void aic_units_become(aic_unit_state *units, const aic_footprint *footprint, aic_unit_state state,
                      aic_token_pool *tokens) {
    aic_visit_units(units, footprint, become, &(change){state, tokens});
}

void aic_units_empty(aic_unit_state *units, uint64_t count, aic_token_pool *tokens) {
    for (aic_unit_state *unit = units; unit < units + count; unit++) {
        aic_token_drop(tokens, unit->token);
        *unit = (aic_unit_state){0};
    }
}
