/* Runs the casts of casts.inc, each from 256 bytes of input into 256 bytes of zeros. */
#include "c_api/asc_simd.h"

#define SOURCE(T) ((__ubuf__ T *)0)
#define RESULT(T) ((__ubuf__ T *)256)

#define IN_MEMORY(name, To, From, count) name(RESULT(To), SOURCE(From), count)
#define IN_REGISTERS(name, To, From, count)                         \
    __VEC_SCOPE__ {                                                 \
        vector_##From from;                                         \
        vector_##To to;                                             \
        vector_bool all = asc_create_mask_b8(PAT_ALL);              \
        asc_loadalign((vector_uint8_t &)from, SOURCE(uint8_t));     \
        name(to, from, all);                                        \
        asc_storealign(RESULT(uint8_t), (vector_uint8_t &)to, all); \
    }

__aicore__ static __attribute__((noinline)) void begin(__gm__ uint8_t *input) {
    asc_duplicate(RESULT(uint16_t), uint16_t(0), 128);
    asc_copy_gm2ub_sync(SOURCE(uint8_t), input, 256);
}

__aicore__ static __attribute__((noinline)) void end(__gm__ uint8_t *result) {
    asc_sync();
    asc_copy_ub2gm_sync(result, RESULT(uint8_t), 256);
}

extern "C" __global__ __vector__ void casts(__gm__ uint8_t *inputs, __gm__ uint8_t *results) {
#define CASE(form, ...) \
    begin(inputs);      \
    form(__VA_ARGS__);  \
    end(results);       \
    inputs += 256, results += 256;
#include "casts.inc"
}
