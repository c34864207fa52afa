/* The scalar unit's view of memory: marked accesses, its caches and its atomics. */
#ifndef AICSIM_C_API_SYSTEM_MEMORY_H
#define AICSIM_C_API_SYSTEM_MEMORY_H

#include "builtins/memory.h"

#define AIC_UNCACHED_ACCESS(T)                               \
    AIC_API void asc_store_dev(__gm__ T *address, T value) { \
        st_dev(value, address, 0);                           \
    }                                                        \
    AIC_API T asc_load_dev(const __gm__ T *address) {        \
        return ld_dev(address, 0);                           \
    }
AIC_WHOLE_NUMBERS(AIC_UNCACHED_ACCESS)
#undef AIC_UNCACHED_ACCESS

AIC_API void asc_sync_data_barrier(mem_dsb_t scope) {
    dsb(scope);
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

#define AIC_SCALAR_ATOMICS(T)                                                 \
    AIC_API T asc_atomic_cas(T *address, T expected, T value) {               \
        return aic_atomic(address, AIC_ATOMIC_COMPARE_SWAP, value, expected); \
    }                                                                         \
    AIC_DIRECT_ATOMIC(T, asc_atomic_add, AIC_ATOMIC_ADD, value)               \
    AIC_DIRECT_ATOMIC(T, asc_atomic_sub, AIC_ATOMIC_ADD, 0 - value)           \
    AIC_DIRECT_ATOMIC(T, asc_atomic_max, AIC_ATOMIC_MAX, value)               \
    AIC_DIRECT_ATOMIC(T, asc_atomic_min, AIC_ATOMIC_MIN, value)               \
    AIC_DIRECT_ATOMIC(T, asc_atomic_exch, AIC_ATOMIC_EXCHANGE, value)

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
