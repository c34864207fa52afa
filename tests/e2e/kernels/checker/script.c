/* Carries out a list of steps, so that one kernel can stand for any pattern of synchronisation. */
#include "c_api/asc_simd.h"

#define SLOT 256 /* bytes */
#define GM_SLOTS 4

enum { LOAD, STORE, MOVE, PEEK, POKE, FLAG, BARRIER, MEET };

typedef struct {
    int32_t action, a, b;
} step;

static void take(step next, uint8_t *gm) {
    uint64_t in_gm = AIC_GLOBAL(gm + (next.b + asc_get_block_idx()) % GM_SLOTS * SLOT);
    uint32_t a = next.a * SLOT, b = next.b * SLOT;
    volatile int32_t *word = (int32_t *)(uintptr_t)(a + 4);
    switch (next.action) {
    case LOAD:
        AIC_CONTROL(copy_gm_to_ub, .src = in_gm, .dst = a, .count = 1, .blocks = SLOT / 32);
        break;
    case STORE:
        AIC_CONTROL(copy_ub_to_gm, .src = a, .dst = in_gm, .count = 1, .blocks = SLOT / 32);
        break;
    case MOVE:
        AIC_CONTROL(copy_ub_to_ub, .src = b, .dst = a, .count = 1, .blocks = SLOT / 32);
        break;
    case PEEK:
        (void)*word;
        break;
    case POKE:
        *word = 1;
        break;
    case FLAG:
        aic_order_pipes(next.a, next.b, 0);
        break;
    case BARRIER:
        asc_sync_pipe(next.a);
        break;
    default:
        asc_sync_inter_arrive(next.a, 0);
        asc_sync_inter_wait(PIPE_S, 0);
    }
}

__global__ void script(__gm__ const step *steps, uint32_t count, __gm__ uint8_t *gm) {
    for (uint32_t i = 0; i < count; i++)
        take(steps[i], gm);
}
