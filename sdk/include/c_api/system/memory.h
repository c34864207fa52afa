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

AIC_API void asc_dcci_single(aic_pointer address) {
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

#define asc_dci() AIC_UNSUPPORTED("asc_dci")

/* The data cache holds only GM, so UB needs no maintenance. */
AIC_API void asc_ub_dcci_single(aic_pointer address) {
    (void)address;
}

AIC_API void asc_dcci_entire_ub(void) {}

AIC_API void asc_datacache_preload(aic_pointer address, int64_t offset) {
    AIC_CONTROL(preload, .address = AIC_GLOBAL(address) + (uint64_t)offset);
}

/* Instruction fetch is never late here, so a preload is over at once. */
AIC_API void asc_icache_preload(aic_pointer address, int64_t length) {
    (void)address;
    (void)length;
}

AIC_API int64_t asc_get_icache_preload_status(void) {
    return 0;
}

#define asc_atomic_cas atomicCAS
#define asc_atomic_add atomicAdd
#define asc_atomic_sub atomicSub
#define asc_atomic_max atomicMax
#define asc_atomic_min atomicMin
#define asc_atomic_exch atomicExch
#define asc_atomic_and atomicAnd
#define asc_atomic_or atomicOr
#define asc_atomic_xor atomicXOr
#define asc_atomic_inc atomicInc
#define asc_atomic_dec atomicDec

#endif
