/* What fuzzed jobs and chips run, and what fuzzed kernel files start from. */
#include "aicsim/tiling.h"
#include "c_api/asc_simd.h"

enum { MOST = 256 };

typedef struct {
    uint32_t count;
    struct {
        int16_t m;
        float scale;
    } tiles[2];
    uint8_t grid[2][2];
    void *result;
} plan;

/* y = 2x */
__global__ __vector__ void twice(const half *x, half *y, const plan *given) {
    half *buffer = (half *)0;
    uint32_t count = given->count < MOST ? given->count : MOST;
    asc_copy_gm2ub_align_sync(buffer, x, count * sizeof *x);
    asc_add_sync(buffer, buffer, buffer, count);
    asc_copy_ub2gm_align_sync(y, buffer, count * sizeof *y);
}

__global__ __vector__ void speak(uint64_t number) {
    printf("%lu\n", number);
}

__global__ void tile(aic_tiling *tiling) {
    const aic_tensor *x = aic_tensor_named(tiling, "x");
    if (x->elements > MOST) {
        aic_refuse(tiling, "%lu elements are too many", x->elements);
        return;
    }
    plan *made = aic_tiling_data(tiling, sizeof *made);
    made->count = aic_choose(tiling, "count", x->elements);
    aic_set_output(tiling, "y", aic_choose_type(tiling, "type", x->type), x->rank, x->shape);
    aic_set_workspace(tiling, "scratch", made->count);
    aic_set_integer(tiling, "last", made->count - 1);
    aic_set_entry(tiling, "twice");
}
