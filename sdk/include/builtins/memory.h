/* The scalar unit's view of memory: marked accesses, its caches and its atomics. */
#ifndef AICSIM_BUILTINS_MEMORY_H
#define AICSIM_BUILTINS_MEMORY_H

#include "builtins/special.h"

/* Loads and stores that carry the marks of isa/encoding.h. `bytes` and `marks` are constants. */
#define AIC_MARKED_LOAD(bits, pointer, bytes, marks)                          \
    AIC_ASM("slti x0, x0, %2\n\t.insn i 0x03, %3, %0, %1" : "=r"(bits) : "m"( \
                *(const char *)(pointer)),                                    \
            "i"(marks), "i"(__builtin_ctz(bytes)) : "memory")
#define AIC_MARKED_STORE(pointer, bits, bytes, marks)                                           \
    AIC_ASM(                                                                                    \
        "slti x0, x0, %2\n\t.insn s 0x23, %3, %z1, %0" : "=m"(*(char *)(pointer)) : "rJ"(bits), \
        "i"(marks), "i"(__builtin_ctz(bytes)) : "memory")

/* clang-format off */
#define AIC_WHOLE_NUMBERS(X) \
    X(int8_t) X(uint8_t) X(int16_t) X(uint16_t) X(int32_t) X(uint32_t) X(int64_t) X(uint64_t)
/* clang-format on */

/* These pass the data cache by. The offset counts bytes. */
#define AIC_UNCACHED_ACCESS(T)                                                          \
    AIC_API void st_dev(T value, __gm__ T *address, int64_t offset) {                   \
        AIC_MARKED_STORE(AIC_GLOBAL(address) + offset, value, sizeof(T), AIC_UNCACHED); \
    }                                                                                   \
    AIC_API T ld_dev(const __gm__ T *address, int64_t offset) {                         \
        uint64_t bits = 0;                                                              \
        AIC_MARKED_LOAD(bits, AIC_GLOBAL(address) + offset, sizeof(T), AIC_UNCACHED);   \
        return (T)bits;                                                                 \
    }
AIC_WHOLE_NUMBERS(AIC_UNCACHED_ACCESS)
#undef AIC_UNCACHED_ACCESS

typedef enum { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ } mem_dsb_t;

AIC_API void dsb(mem_dsb_t scope) {
    (void)scope;
    AIC_CONTROL(dsb, .unused = 0);
}

typedef enum { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE } cache_line_t;
typedef enum { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC } dcci_dst_t;

AIC_API void dcci(aic_pointer address, uint64_t extent) {
    AIC_CONTROL(dcci, .address = AIC_GLOBAL(address), .whole_cache = extent == ENTIRE_DATA_CACHE);
}

/* The data cache holds only GM, so UB needs no maintenance. */
AIC_API void dcci(aic_pointer address, uint64_t extent, uint64_t target) {
    if (target != CACHELINE_UB)
        dcci(address, extent);
}

#define __builtin_cce_dcci dcci

AIC_API void dc_preload(aic_pointer address, int64_t offset) {
    AIC_CONTROL(preload, .address = AIC_GLOBAL(address) + (uint64_t)offset);
}

/* Instruction fetch is never late here, so a preload is over at once. */
AIC_API void icache_preload(int64_t length) {
    (void)length;
}

AIC_API void preload(aic_pointer code, int64_t length) {
    (void)code;
    icache_preload(length);
}

AIC_API int64_t get_icache_prl_st(void) {
    return 0;
}

#define AIC_DIRECT_ATOMIC(T, name, operation, operand)        \
    AIC_API T name(__gm__ T *address, T value) {              \
        return aic_atomic(address, operation, operand, (T)0); \
    }

#define AIC_SCALAR_ATOMICS(T)                                                                    \
    AIC_API T aic_atomic(aic_pointer address, aic_atomic_op operation, T value, T expected) {    \
        uint64_t old = AIC_QUERY(atomic, AIC_TYPE_OF(T), .value = AIC_BITS(value),               \
                                 .address = AIC_GLOBAL(address), .expected = AIC_BITS(expected), \
                                 .operation = (uint8_t)operation);                               \
        __builtin_memcpy(&value, &old, sizeof value);                                            \
        return value;                                                                            \
    }                                                                                            \
    AIC_API T atomicCAS(__gm__ T *address, T expected, T value) {                                \
        return aic_atomic(address, AIC_ATOMIC_COMPARE_SWAP, value, expected);                    \
    }                                                                                            \
    AIC_DIRECT_ATOMIC(T, atomicAdd, AIC_ATOMIC_ADD, value)                                       \
    AIC_DIRECT_ATOMIC(T, atomicSub, AIC_ATOMIC_ADD, 0 - value)                                   \
    AIC_DIRECT_ATOMIC(T, atomicMax, AIC_ATOMIC_MAX, value)                                       \
    AIC_DIRECT_ATOMIC(T, atomicMin, AIC_ATOMIC_MIN, value)                                       \
    AIC_DIRECT_ATOMIC(T, atomicExch, AIC_ATOMIC_EXCHANGE, value)

#define AIC_INTEGER_ATOMICS(T)                             \
    AIC_SCALAR_ATOMICS(T)                                  \
    AIC_DIRECT_ATOMIC(T, atomicAnd, AIC_ATOMIC_AND, value) \
    AIC_DIRECT_ATOMIC(T, atomicOr, AIC_ATOMIC_OR, value)   \
    AIC_DIRECT_ATOMIC(T, atomicXOr, AIC_ATOMIC_XOR, value)

#define AIC_UNSIGNED_ATOMICS(T)                                  \
    AIC_INTEGER_ATOMICS(T)                                       \
    AIC_DIRECT_ATOMIC(T, atomicInc, AIC_ATOMIC_INCREMENT, value) \
    AIC_DIRECT_ATOMIC(T, atomicDec, AIC_ATOMIC_DECREMENT, value)

AIC_SCALAR_ATOMICS(float)
AIC_INTEGER_ATOMICS(int32_t)
AIC_INTEGER_ATOMICS(int64_t)
AIC_UNSIGNED_ATOMICS(uint32_t)
AIC_UNSIGNED_ATOMICS(uint64_t)

#ifdef __cplusplus
/* A store that adds, in the type that set_st_atomic_cfg named. The hardware adds when the line
 * leaves the data cache, and here it happens at once. */
template <typename T>
AIC_API void st_atomic(typename aic_undeduced<T>::type value, __gm__ T *address) {
    if (get_st_atomic_cfg() != (AIC_TYPE_OF(T) == AIC_F32 ? ATOMIC_F32 : ATOMIC_S32))
        AIC_UNSUPPORTED(
            "st_atomic of a type other than the 32-bit one that set_st_atomic_cfg named");
    AIC_QUERY(store_atomic, AIC_TYPE_OF(T), .value = AIC_BITS(value),
              .address = AIC_GLOBAL(address));
}
#endif

AIC_NOT_MODELLED(dci)

#endif
