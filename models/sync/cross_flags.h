/* Flags between cores: whom a set reaches, when, and in which counter. */
#ifndef AIC_MODELS_CROSS_FLAGS_H
#define AIC_MODELS_CROSS_FLAGS_H

#include "models/chips/chip.h"
#include "models/sync/state.h"

/* Cores as seen from the one that sets a flag. */
typedef enum {
    AIC_ITSELF,
    AIC_ITS_KIND_IN_ALL_BLOCKS,
    AIC_VECTORS_OF_BLOCK,
    AIC_CUBE_OF_BLOCK,
    AIC_ONE_VECTOR_OF_BLOCK
} aic_cross_party;

/* When all the senders have set the flag, each receiver's counter rises. */
typedef struct {
    aic_cross_party senders, receivers;
    uint32_t vector;         /* for AIC_ONE_VECTOR_OF_BLOCK */
    aic_cross_flag received; /* the flag as the receivers name it */
    uint64_t cycles;         /* on the way */
} aic_cross_route;

bool aic_has_cross_mode(const aic_chip *chip, unsigned mode);
/* `sub_block` tells the vector cores of a block apart. */
aic_cross_route aic_route_of(const aic_chip *chip, aic_cross_flag flag, bool is_cube,
                             uint32_t sub_block);
aic_counter *aic_cross_counter(aic_core_sync *sync, const aic_chip *chip, aic_cross_flag flag,
                               bool is_cube);

/* A sender may be several rounds ahead of the others. This is the token of the round that its next
 * set belongs to, or AIC_NO_TOKEN if that set opens one. */
aic_token_id aic_round_of(const aic_rendezvous *place, const aic_core_sync *sender,
                          aic_cross_flag flag);
/* Adds the set. False if the sender is as far ahead as a counter goes. */
bool aic_join_round(aic_rendezvous *place, aic_core_sync *sender, aic_cross_flag flag,
                    aic_token_id token);
/* Once all have joined the oldest round, each sender leaves it, and then it is closed. */
void aic_leave_round(aic_core_sync *sender, aic_cross_flag flag);
aic_token_id aic_close_round(aic_rendezvous *place, aic_cross_flag flag);

#endif
