/* What SIMT threads and the simulator agree on. Guests include this too. */
#ifndef AIC_ISA_SIMT_H
#define AIC_ISA_SIMT_H

#include <stdint.h>

#define AIC_WARP_THREADS 32
#define AIC_MAX_SIMT_THREADS 2048

/* Each thread reads its own aic_thread_ids at this address. */
#define AIC_THREAD_IDS UINT64_C(0x1f000000)

typedef struct {
    uint32_t thread[3], block_size[3], block[3], grid_size[3];
    uint32_t lane;
} aic_thread_ids;

typedef enum {
    AIC_SHUFFLE_INDEX,
    AIC_SHUFFLE_UP,
    AIC_SHUFFLE_DOWN,
    AIC_SHUFFLE_XOR
} aic_shuffle_mode;

typedef enum {
#define FUNCTION(name, ...) AIC_MATH_##name,
#include "isa/simt_math.def"
#undef FUNCTION
    AIC_MATH_COUNT
} aic_math_function;

#endif
