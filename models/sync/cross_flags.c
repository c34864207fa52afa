#include "models/sync/cross_flags.h"

bool aic_has_cross_mode(const aic_chip *chip, unsigned mode) {
    return mode <= AIC_CROSS_BLOCK || mode == AIC_CROSS_BELL ||
           (mode == AIC_CROSS_PAIR && aic_chip_has(chip, AIC_FEATURE_paired_flags));
}

aic_cross_route aic_route_of(const aic_chip *chip, aic_cross_flag flag, bool is_cube,
                             uint32_t sub_block) {
    aic_cross_route route = {.senders = AIC_ITSELF,
                             .receivers = is_cube ? AIC_VECTORS_OF_BLOCK : AIC_CUBE_OF_BLOCK,
                             .received = flag,
                             .cycles = chip->block_flag_cycles};
    if (flag.mode == AIC_CROSS_ALL) {
        route.senders = route.receivers = AIC_ITS_KIND_IN_ALL_BLOCKS;
        route.cycles = chip->cross_flag_cycles;
    } else if (flag.mode == AIC_CROSS_VECTORS) {
        route.senders = route.receivers = AIC_VECTORS_OF_BLOCK;
    } else if (flag.mode == AIC_CROSS_BLOCK) {
        route.senders = is_cube ? AIC_ITSELF : AIC_VECTORS_OF_BLOCK;
    } else if (is_cube) {
        route.receivers = AIC_ONE_VECTOR_OF_BLOCK;
        route.vector = flag.id / AIC_CROSS_IDS % 2;
    } else {
        route.received.id = flag.id % AIC_CROSS_IDS + sub_block * AIC_CROSS_IDS;
    }
    return route;
}

aic_counter *aic_cross_counter(aic_core_sync *sync, const aic_chip *chip, aic_cross_flag flag,
                               bool is_cube) {
    if (flag.mode == AIC_CROSS_BELL)
        return &sync->received[AIC_CROSS_FIRST_BELL + flag.id % AIC_CROSS_IDS];
    if (flag.mode != AIC_CROSS_PAIR || !aic_has_cross_mode(chip, flag.mode))
        return &sync->received[flag.id % AIC_CROSS_IDS];
    return &sync->received[AIC_CROSS_IDS + flag.id % (is_cube ? 2 * AIC_CROSS_IDS : AIC_CROSS_IDS)];
}

aic_token_id aic_round_of(const aic_rendezvous *place, const aic_core_sync *sender,
                          aic_cross_flag flag) {
    const aic_counter *open = &place->open[flag.id % AIC_CROSS_IDS];
    unsigned round = sender->sent[flag.mode][flag.id % AIC_CROSS_IDS];
    return round < open->count ? aic_counter_at(open, round) : AIC_NO_TOKEN;
}

bool aic_join_round(aic_rendezvous *place, aic_core_sync *sender, aic_cross_flag flag,
                    aic_token_id token) {
    aic_counter *open = &place->open[flag.id % AIC_CROSS_IDS];
    uint8_t *round = &sender->sent[flag.mode][flag.id % AIC_CROSS_IDS];
    if (*round == open->count && !aic_counter_raise(open, token))
        return false;
    ++*round;
    return true;
}

void aic_leave_round(aic_core_sync *sender, aic_cross_flag flag) {
    sender->sent[flag.mode][flag.id % AIC_CROSS_IDS]--;
}

aic_token_id aic_close_round(aic_rendezvous *place, aic_cross_flag flag) {
    return aic_counter_lower(&place->open[flag.id % AIC_CROSS_IDS]);
}
