/* Runs each statement of cases.inc on a fresh copy of the inputs, and keeps the first SLOT bytes of
 * its destination. The file that includes this defines VIEW(T, address), an operand in UB. */
enum { SLOT = 2048, INPUT_SLOTS = 10 };

#define OPERAND(T, name, slot) __attribute__((unused)) __auto_type name = VIEW(T, (slot) * SLOT)
#define OPERANDS                   \
    OPERAND(float, a, 0);          \
    OPERAND(float, b, 1);          \
    OPERAND(half, ha, 2);          \
    OPERAND(half, hb, 3);          \
    OPERAND(int32_t, ia, 4);       \
    OPERAND(int32_t, ib, 5);       \
    OPERAND(int16_t, sa, 6);       \
    OPERAND(uint32_t, offsets, 7); \
    OPERAND(uint8_t, bits, 8);     \
    OPERAND(float, d, 9);          \
    OPERAND(half, hd, 9);          \
    OPERAND(int32_t, id, 9);       \
    OPERAND(int16_t, sd, 9);       \
    OPERAND(uint8_t, bd, 9);       \
    OPERAND(int8_t, cd, 9);        \
    OPERAND(float, t, 10);         \
    OPERAND(half, ht, 10);         \
    OPERAND(uint32_t, ut, 10);     \
    OPERAND(uint64_t, lt, 10);     \
    OPERAND(uint8_t, bt, 10)

__aicore__ static __attribute__((noinline)) void begin_case(uint8_t *inputs) {
    asc_set_mask_norm();
    asc_set_vector_mask(UINT64_MAX, UINT64_MAX);
    asc_copy_gm2ub_sync((void *)0, inputs, INPUT_SLOTS * SLOT);
}

__aicore__ static __attribute__((noinline)) void end_case(uint8_t *result) {
    asc_sync();
    asc_copy_ub2gm_sync(result, (void *)((INPUT_SLOTS - 1) * SLOT), SLOT);
}

__global__ __vector__ void calls(__gm__ uint8_t *inputs, __gm__ uint8_t *results) {
    OPERANDS;
#define CASE(...)       \
    begin_case(inputs); \
    {                   \
        __VA_ARGS__;    \
    }                   \
    end_case(results);  \
    results += SLOT;
#include "cases.inc"
}
