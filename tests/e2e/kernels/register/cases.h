/* Runs each statement of cases.inc as a vector function on a fresh copy of the inputs, and keeps
 * the SLOT bytes at `out`. The file that includes this defines REGISTER(T), a register of that
 * type. */
enum { SLOT = 1024, INPUT_SLOTS = 8 };

#define POINTER(T, name, slot) __attribute__((unused)) T *name = (T *)(uintptr_t)((slot) * SLOT)
#define OPERAND(T, name, slot)                                              \
    POINTER(T, name##_in, slot);                                            \
    POINTER(T, name##_out, INPUT_SLOTS - 1);                                \
    __attribute__((unused)) REGISTER(T) name##0, name##1, name##2, name##3; \
    LOAD(name##0, name##_in);                                               \
    LOAD(name##1, name##_in + AIC_VREG_BYTES / sizeof(T))

/* `all` enables every lane, and `some` the first 100 bytes. */
#define OPERANDS                                                                 \
    OPERAND(float, f, 0);                                                        \
    OPERAND(half, h, 1);                                                         \
    OPERAND(int32_t, i, 2);                                                      \
    OPERAND(uint32_t, u, 3);                                                     \
    OPERAND(uint16_t, w, 4);                                                     \
    OPERAND(uint8_t, b, 5);                                                      \
    OPERAND(int64_t, l, 6);                                                      \
    uint32_t left = 100;                                                         \
    __attribute__((unused)) vector_bool all = asc_create_mask_b8(PAT_ALL),       \
                                        some = asc_update_mask_b8(left), m0, m1; \
    __attribute__((unused)) vector_align carry

__aicore__ static __attribute__((noinline)) void begin_case(uint8_t *inputs) {
    asc_copy_gm2ub_sync((void *)0, inputs, INPUT_SLOTS * SLOT);
}

__aicore__ static __attribute__((noinline)) void end_case(uint8_t *result) {
    asc_sync();
    asc_copy_ub2gm_sync(result, (void *)((INPUT_SLOTS - 1) * SLOT), SLOT);
}

__global__ __vector__ void cases(__gm__ uint8_t *inputs, __gm__ uint8_t *results) {
#define CASE(...)       \
    begin_case(inputs); \
    __VEC_SCOPE__ {     \
        OPERANDS;       \
        __VA_ARGS__;    \
    }                   \
    end_case(results);  \
    results += SLOT;
#include "cases.inc"
}
