/* The scalar unit's view of memory: marked accesses, its caches and its atomics. */
#ifndef AICSIM_C_API_SYSTEM_MEMORY_H
#define AICSIM_C_API_SYSTEM_MEMORY_H

#include "aicsim/intrinsics.h"

/* Loads and stores that carry the marks of isa/encoding.h. `bytes` and `marks` are constants. */
#define AIC_MARKED_LOAD(bits, pointer, bytes, marks)                          \
    AIC_ASM("slti x0, x0, %2\n\t.insn i 0x03, %3, %0, %1" : "=r"(bits) : "m"( \
                *(const char *)(pointer)),                                    \
            "i"(marks), "i"(__builtin_ctz(bytes)) : "memory")
#define AIC_MARKED_STORE(pointer, bits, bytes, marks)                                           \
    AIC_ASM(                                                                                    \
        "slti x0, x0, %2\n\t.insn s 0x23, %3, %z1, %0" : "=m"(*(char *)(pointer)) : "rJ"(bits), \
        "i"(marks), "i"(__builtin_ctz(bytes)) : "memory")

#define AIC_UNCACHED_ACCESS(T)                                     \
    AIC_API void asc_store_dev(T *address, T value) {              \
        AIC_MARKED_STORE(address, value, sizeof(T), AIC_UNCACHED); \
    }                                                              \
    AIC_API T asc_load_dev(const T *address) {                     \
        uint64_t bits = 0;                                         \
        AIC_MARKED_LOAD(bits, address, sizeof(T), AIC_UNCACHED);   \
        return (T)bits;                                            \
    }
AIC_UNCACHED_ACCESS(int8_t)
AIC_UNCACHED_ACCESS(uint8_t)
AIC_UNCACHED_ACCESS(int16_t)
AIC_UNCACHED_ACCESS(uint16_t)
AIC_UNCACHED_ACCESS(int32_t)
AIC_UNCACHED_ACCESS(uint32_t)
AIC_UNCACHED_ACCESS(int64_t)
AIC_UNCACHED_ACCESS(uint64_t)
#undef AIC_UNCACHED_ACCESS

typedef enum { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ } mem_dsb_t;

AIC_API void asc_sync_data_barrier(mem_dsb_t scope) {
    (void)scope;
    AIC_CONTROL(dsb, .unused = 0);
}

AIC_API void asc_dcci_single(const volatile void *address) {
    AIC_CONTROL(dcci, .address = AIC_GLOBAL(address));
}

AIC_API void asc_dcci_entire_all(void) {
    AIC_CONTROL(dcci, .whole_cache = 1);
}

AIC_API void asc_dcci_entire_out(void) {
    asc_dcci_entire_all();
}

AIC_API void asc_dcci_entire_atomic(void) {
    asc_dcci_entire_all();
}

/* The data cache holds only GM, so UB needs no maintenance. */
AIC_API void asc_ub_dcci_single(const volatile void *address) {
    (void)address;
}

AIC_API void asc_dcci_entire_ub(void) {}

AIC_API void asc_datacache_preload(const void *address, int64_t offset) {
    AIC_CONTROL(preload, .address = AIC_GLOBAL(address) + (uint64_t)offset);
}

/* Instruction fetch is never late here, so a preload is over at once. */
AIC_API void asc_icache_preload(const void *address, int64_t length) {
    (void)address;
    (void)length;
}

AIC_API int64_t asc_get_icache_preload_status(void) {
    return 0;
}

#define AIC_SCALAR_ATOMICS(T)                                                                    \
    AIC_API T aic_atomic(T *address, aic_atomic_op operation, T value, T expected) {             \
        uint64_t old = AIC_QUERY(atomic, AIC_TYPE_OF(T), .value = AIC_BITS(value),               \
                                 .address = AIC_GLOBAL(address), .expected = AIC_BITS(expected), \
                                 .operation = (uint8_t)operation);                               \
        __builtin_memcpy(&value, &old, sizeof value);                                            \
        return value;                                                                            \
    }                                                                                            \
    AIC_API T asc_atomic_cas(T *address, T expected, T value) {                                  \
        return aic_atomic(address, AIC_ATOMIC_COMPARE_SWAP, value, expected);                    \
    }                                                                                            \
    AIC_DIRECT_ATOMIC(T, add, AIC_ATOMIC_ADD, value)                                             \
    AIC_DIRECT_ATOMIC(T, sub, AIC_ATOMIC_ADD, 0 - value)                                         \
    AIC_DIRECT_ATOMIC(T, max, AIC_ATOMIC_MAX, value)                                             \
    AIC_DIRECT_ATOMIC(T, min, AIC_ATOMIC_MIN, value)                                             \
    AIC_DIRECT_ATOMIC(T, exch, AIC_ATOMIC_EXCHANGE, value)

#define AIC_DIRECT_ATOMIC(T, name, operation, operand)        \
    AIC_API T asc_atomic_##name(T *address, T value) {        \
        return aic_atomic(address, operation, operand, (T)0); \
    }

/* The other updates retry a compare-and-swap. `updated` is an expression in old and value. */
#define AIC_RETRIED_ATOMIC(T, name, updated)                                      \
    AIC_API T name(T *address, T value) {                                         \
        T old = 0;                                                                \
        for (T seen; (seen = asc_atomic_cas(address, old, (T)(updated))) != old;) \
            old = seen;                                                           \
        return old;                                                               \
    }

#define AIC_INTEGER_ATOMICS(T)                           \
    AIC_SCALAR_ATOMICS(T)                                \
    AIC_RETRIED_ATOMIC(T, asc_atomic_and, (old & value)) \
    AIC_RETRIED_ATOMIC(T, asc_atomic_or, (old | value))  \
    AIC_RETRIED_ATOMIC(T, asc_atomic_xor, (old ^ value))

#define AIC_UNSIGNED_ATOMICS(T)                                       \
    AIC_INTEGER_ATOMICS(T)                                            \
    AIC_RETRIED_ATOMIC(T, asc_atomic_inc, old >= value ? 0 : old + 1) \
    AIC_RETRIED_ATOMIC(T, asc_atomic_dec, old == 0 || old > value ? value : old - 1)

AIC_SCALAR_ATOMICS(float)
AIC_INTEGER_ATOMICS(int32_t)
AIC_INTEGER_ATOMICS(int64_t)
AIC_UNSIGNED_ATOMICS(uint32_t)
AIC_UNSIGNED_ATOMICS(uint64_t)

#endif
