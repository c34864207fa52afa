/* The compiler's raw intrinsics: synchronisation, registers, caches and scalar operations. */
#ifndef AICSIM_RAW_SYSTEM_H
#define AICSIM_RAW_SYSTEM_H

#include "c_api/system.h"

AIC_API void set_flag(pipe_t from, pipe_t to, int id) {
    asc_sync_notify(from, to, id);
}

AIC_API void wait_flag(pipe_t from, pipe_t to, int id) {
    asc_sync_wait(from, to, id);
}

AIC_API void pipe_barrier(pipe_t pipe) {
    asc_sync_pipe(pipe);
}

/* The mode is in bits 4 and 5 of `config`, and the id in bits 8 to 11. */
AIC_API void ffts_cross_core_sync(pipe_t pipe, uint64_t config) {
    aic_cross_set(pipe, config >> 4 & 3, config >> 8 & 15);
}

AIC_API void wait_flag_dev(pipe_t pipe, int64_t id) {
    aic_cross_wait(pipe, AIC_CROSS_SAME_KIND, id);
}

AIC_API void wait_flag_dev(int64_t id) {
    wait_flag_dev(PIPE_S, id);
}

AIC_API void set_intra_block(pipe_t pipe, int64_t id) {
    asc_sync_intra_arrive(pipe, id);
}

AIC_API void wait_intra_block(pipe_t pipe, int64_t id) {
    asc_sync_intra_wait(pipe, id);
}

AIC_API void get_buf(pipe_t pipe, uint8_t id, bool mode) {
    asc_lock(pipe, id, (ascMutexExecuteMode)mode);
}

AIC_API void rls_buf(pipe_t pipe, uint8_t id, bool mode) {
    asc_unlock(pipe, id, (ascMutexExecuteMode)mode);
}

AIC_REGISTER_READER(get_block_idx, BLOCK_IDX)
AIC_REGISTER_READER(get_block_num, BLOCK_NUM)
AIC_REGISTER_READER(get_subblockid, SUB_BLOCK_IDX)
AIC_REGISTER_READER(get_subblockdim, SUB_BLOCK_NUM)
AIC_REGISTER_READER(get_coreid, CORE_ID)
AIC_REGISTER_READER(get_sys_cnt, SYS_CNT)
AIC_REGISTER_READER(get_ctrl, CTRL)
AIC_REGISTER_READER(get_ffts_base_addr, FFTS_BASE)
AIC_REGISTER_READER(get_st_atomic_cfg, ST_ATOMIC_CFG)

AIC_API int64_t get_status(void) {
    return asc_get_status();
}

AIC_API int64_t get_pc(void) {
    return asc_get_program_counter();
}

/* The kernel's arguments, as the launch laid them out. */
AIC_API uint64_t get_para_base(void) {
    return AIC_ARGUMENTS_BASE;
}

AIC_API void set_ctrl(uint64_t value) {
    asc_set_ctrl(value);
}

AIC_API void set_ffts_base_addr(uint64_t address) {
    asc_set_ffts_base_addr(address);
}

/* An atomic's type and its operation are set apart. */
#define AIC_ATOMIC_FIELD(name, field, value)                                              \
    AIC_API void set_atomic_##name(void) {                                                \
        aic_update_ctrl(AIC_CTRL_ATOMIC_##field,                                          \
                        (uint64_t)AIC_ATOMIC_##value << AIC_CTRL_ATOMIC_##field##_SHIFT); \
    }
AIC_ATOMIC_FIELD(none, TYPE, OFF)
AIC_ATOMIC_FIELD(f32, TYPE, F32)
AIC_ATOMIC_FIELD(f16, TYPE, F16)
AIC_ATOMIC_FIELD(bf16, TYPE, BF16)
AIC_ATOMIC_FIELD(s32, TYPE, I32)
AIC_ATOMIC_FIELD(s16, TYPE, I16)
AIC_ATOMIC_FIELD(s8, TYPE, I8)
AIC_ATOMIC_FIELD(add, OP, ADD)
AIC_ATOMIC_FIELD(max, OP, MAX)
AIC_ATOMIC_FIELD(min, OP, MIN)
#undef AIC_ATOMIC_FIELD

typedef enum { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE } cache_line_t;
typedef enum { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC } dcci_dst_t;

AIC_API void dcci(const volatile void *address, uint64_t extent) {
    AIC_CONTROL(dcci, .address = AIC_GLOBAL(address), .whole_cache = extent == ENTIRE_DATA_CACHE);
}

AIC_API void dcci(const volatile void *address, uint64_t extent, uint64_t target) {
    if (target != CACHELINE_UB)
        dcci(address, extent);
}

#define __builtin_cce_dcci dcci

AIC_API void dsb(mem_dsb_t scope) {
    asc_sync_data_barrier(scope);
}

AIC_API void dc_preload(const void *address, int64_t offset) {
    asc_datacache_preload(address, offset);
}

AIC_API void icache_preload(int64_t length) {
    asc_icache_preload(NULL, length);
}

#define ld_dev(address, offset) asc_load_dev(AIC_AT_BYTE(address, offset))
#define st_dev(value, address, offset) asc_store_dev(AIC_AT_BYTE(address, offset), value)
#define AIC_AT_BYTE(address, offset) ((__typeof__(&*(address)))((char *)(address) + (offset)))

AIC_API void trap(void) {
    __trap();
}

/* Kernels make on-chip pointers with this. */
AIC_API uint64_t get_imm(uint64_t value) {
    return value;
}

#define AIC_BIT_QUERY(name, same_as)       \
    AIC_API int64_t name(uint64_t value) { \
        return same_as(value);             \
    }
AIC_BIT_QUERY(clz, asc_clz)
AIC_BIT_QUERY(bcnt0, asc_zero_bits_cnt)
AIC_BIT_QUERY(bcnt1, asc_popc)
AIC_BIT_QUERY(sff0, asc_ffz)
AIC_BIT_QUERY(sff1, asc_ffs)
AIC_BIT_QUERY(sflbits, asc_sflbits)
#undef AIC_BIT_QUERY

AIC_API uint64_t sbitset0(uint64_t bits, int64_t index) {
    return asc_clear_nthbit(bits, index);
}

AIC_API uint64_t sbitset1(uint64_t bits, int64_t index) {
    return asc_set_nthbit(bits, index);
}

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

/* The empty pack makes these lose any tie with a kernel's own, or with the standard library's. */
#ifdef __cplusplus
template <typename A, typename B, typename... None, typename = char[sizeof...(None) == 0]>
AIC_API auto min(A a, B b, None...) -> decltype(a < b ? A() : B()) {
    return b < a ? b : a;
}

template <typename A, typename B, typename... None, typename = char[sizeof...(None) == 0]>
AIC_API auto max(A a, B b, None...) -> decltype(a < b ? A() : B()) {
    return a < b ? b : a;
}
#endif

#endif
