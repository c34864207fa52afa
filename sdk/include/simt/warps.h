/* How threads work together: barriers, fences, warp calls, atomics and hints to the data cache. */
#ifndef AICSIM_SIMT_WARPS_H
#define AICSIM_SIMT_WARPS_H

#include "simt/types.h"
#ifndef __AICSIM_VENDOR_HEADERS__
#include "c_api/system/memory.h"
#endif

namespace aic_simt {

AIC_API void asc_syncthreads() {
    AIC_CONTROL(simt_barrier, .unused = 0);
}

AIC_API void asc_threadfence() {
    AIC_CONTROL(simt_fence, .is_for_all = 1);
}

AIC_API void asc_threadfence_block() {
    AIC_CONTROL(simt_fence, .is_for_all = 0);
}

AIC_API uint32_t asc_ballot(int32_t predicate) {
    return AIC_THREAD_ROW(volatile, simt_vote, AIC_NONE, AIC_NONE, .value = uint64_t(predicate));
}

/* clang-format off */
AIC_API void __syncthreads() { asc_syncthreads(); }
AIC_API void __threadfence() { asc_threadfence(); }
AIC_API void __threadfence_block() { asc_threadfence_block(); }
AIC_API uint32_t asc_activemask() { return asc_ballot(1); }
AIC_API int32_t asc_any(int32_t predicate) { return asc_ballot(predicate) != 0; }
AIC_API int32_t asc_all(int32_t predicate) { return asc_ballot(!predicate) == 0; }
AIC_API int32_t laneid() { return aic_lane; }
AIC_API int32_t lanemask_eq() { return 1U << aic_lane; }
AIC_API int32_t lanemask_lt() { return (1U << aic_lane) - 1; }
AIC_API int32_t lanemask_le() { return (2U << aic_lane) - 1; }
AIC_API int32_t lanemask_gt() { return ~lanemask_le(); }
AIC_API int32_t lanemask_ge() { return ~lanemask_lt(); }
AIC_API void asc_dcci_entire(aic_pointer address) { dcci(address, ENTIRE_DATA_CACHE); }
AIC_API void asc_nop() { AIC_ASM("nop"); }
template <int = 0> AIC_API uint64_t clock() { return aic_get_spr(AIC_SPR_CYCLE); }
AIC_API uint64_t __cce_simt_get_CLOCK64() { return aic_get_spr(AIC_SPR_CYCLE); }
/* clang-format on */

/* Integers narrower than int travel as int, and all else as it is. */
template <typename T> using aic_promoted = decltype(+T());

#define AIC_SHUFFLE(name, older_name, how)                                                      \
    template <typename T> AIC_API T name(T value, uint32_t operand, int32_t width = warpSize) { \
        static_assert(sizeof(T) <= sizeof(uint64_t), "a shuffle moves at most 8 bytes");        \
        return aic_from_bits<T>(AIC_THREAD_ROW(volatile, simt_shuffle, AIC_NONE, AIC_NONE,      \
                                               .value = AIC_BITS(value), .operand = operand,    \
                                               .width = uint32_t(width), .mode = how));         \
    }                                                                                           \
    template <typename T>                                                                       \
    AIC_API T older_name(T value, uint32_t operand, int32_t width = warpSize) {                 \
        return name(value, operand, width);                                                     \
    }
AIC_SHUFFLE(asc_shfl, __shfl, AIC_SHUFFLE_INDEX)
AIC_SHUFFLE(asc_shfl_up, __shfl_up, AIC_SHUFFLE_UP)
AIC_SHUFFLE(asc_shfl_down, __shfl_down, AIC_SHUFFLE_DOWN)
AIC_SHUFFLE(asc_shfl_xor, __shfl_xor, AIC_SHUFFLE_XOR)
#undef AIC_SHUFFLE

#define AIC_WARP_REDUCE(name, how)                                                               \
    template <typename T, typename Wide = aic_promoted<T>> AIC_API Wide name(T value) {          \
        return aic_from_bits<Wide>(AIC_THREAD_ROW(volatile, simt_reduce, aic_element_type<Wide>, \
                                                  AIC_NONE, .value = AIC_BITS(Wide(value)),      \
                                                  .operation = how));                            \
    }
AIC_WARP_REDUCE(asc_reduce_add, AIC_ATOMIC_ADD)
AIC_WARP_REDUCE(asc_reduce_max, AIC_ATOMIC_MAX)
AIC_WARP_REDUCE(asc_reduce_min, AIC_ATOMIC_MIN)
#undef AIC_WARP_REDUCE

/* Loads that leave the data cache alone. Stores always go through to L2. */
template <typename P> AIC_API auto asc_ldcg(P *address) {
    using T = aic_plain<P>;
    constexpr size_t piece = sizeof(T) < 8 ? sizeof(T) : 8;
    uint64_t words[(sizeof(T) + 7) / 8] = {};
#pragma unroll
    for (size_t i = 0; i < sizeof(T) / piece; i++)
        AIC_MARKED_LOAD(words[i], AIC_GLOBAL(address) + i * piece, piece, AIC_UNCACHED);
    T value;
    __builtin_memcpy(&value, words, sizeof value);
    return value;
}

template <typename P> AIC_API auto asc_ldca(P *address) {
    return *(const aic_plain<P> *)AIC_GLOBAL(address);
}

template <typename P> AIC_API void asc_stwt(P *address, aic_plain<P> value) {
    *(aic_plain<P> *)AIC_GLOBAL(address) = value;
}

template <typename P> AIC_API void asc_stcg(P *address, aic_plain<P> value) {
    asc_stwt(address, value);
}

/* clang-format off */
AIC_API unsigned __isGlobal(aic_pointer address) { return AIC_IS_GM(AIC_GLOBAL(address)); }
AIC_API unsigned __isUbuf(aic_pointer address) { return AIC_GLOBAL(address) < AIC_WINDOW_BYTES; }
AIC_API unsigned __isLocal(aic_pointer address) { return !__isGlobal(address) && !__isUbuf(address); }
/* clang-format on */

/* An address is the same number in every space. */
#define AIC_SPACE_CONVERSIONS(space)                                \
    AIC_API size_t __cvta_generic_to_##space(aic_pointer address) { \
        return AIC_GLOBAL(address);                                 \
    }                                                               \
    AIC_API void *__cvta_##space##_to_generic(size_t address) {     \
        return (void *)address;                                     \
    }
AIC_SPACE_CONVERSIONS(global)
AIC_SPACE_CONVERSIONS(local)
AIC_SPACE_CONVERSIONS(ubuf)
#undef AIC_SPACE_CONVERSIONS

template <typename T>
AIC_API T aic_thread_atomic(aic_pointer address, aic_atomic_op operation, T value, T expected) {
    constexpr aic_type pair = sizeof(T) == 4 && __is_class(T) ? AIC_U32 : AIC_NONE;
    static_assert(sizeof(T) > 2 ? aic_element_type<T> != AIC_NONE : !__is_integral(T),
                  "an atomic takes floats, and integers of 32 or 64 bits");
    __asm__ volatile("" : : : "memory");
    uint64_t old = AIC_THREAD_ROW(volatile, simt_atomic, aic_element_type<T>, pair,
                                  .value = AIC_BITS(value), .address = AIC_GLOBAL(address),
                                  .expected = AIC_BITS(expected), .operation = uint8_t(operation));
    __asm__ volatile("" : : : "memory");
    return aic_from_bits<T>(old);
}

} // namespace aic_simt

/* The scalar unit's atomics serve threads too. These add UB, and the types that it lacks. */
template <typename P, typename T = aic_simt::aic_plain<P>>
AIC_API T atomicCAS(P *address, aic_simt::aic_plain<P> expected, aic_simt::aic_plain<P> value) {
    return aic_simt::aic_thread_atomic(address, AIC_ATOMIC_COMPARE_SWAP, value, expected);
}

#define AIC_THREAD_ATOMIC(name, operation, operand)                              \
    template <typename P, typename T = aic_simt::aic_plain<P>>                   \
    AIC_API T name(P *address, aic_simt::aic_plain<P> value) {                   \
        return aic_simt::aic_thread_atomic<T>(address, operation, operand, T()); \
    }
AIC_THREAD_ATOMIC(atomicAdd, AIC_ATOMIC_ADD, value)
AIC_THREAD_ATOMIC(atomicSub, AIC_ATOMIC_ADD, -value)
AIC_THREAD_ATOMIC(atomicMax, AIC_ATOMIC_MAX, value)
AIC_THREAD_ATOMIC(atomicMin, AIC_ATOMIC_MIN, value)
AIC_THREAD_ATOMIC(atomicExch, AIC_ATOMIC_EXCHANGE, value)
AIC_THREAD_ATOMIC(atomicAnd, AIC_ATOMIC_AND, value)
AIC_THREAD_ATOMIC(atomicOr, AIC_ATOMIC_OR, value)
AIC_THREAD_ATOMIC(atomicXOr, AIC_ATOMIC_XOR, value)
AIC_THREAD_ATOMIC(atomicInc, AIC_ATOMIC_INCREMENT, value)
AIC_THREAD_ATOMIC(atomicDec, AIC_ATOMIC_DECREMENT, value)
#undef AIC_THREAD_ATOMIC

/* Threads share these with the C API. The vendor's has them for the scalar unit alone. */
#ifdef __AICSIM_VENDOR_HEADERS__
namespace aic_simt {
/* clang-format off */
#define AIC_SHARED_CALL(name, call) \
    template <typename... A> AIC_API auto asc_##name(A... arguments) { return call(arguments...); }
AIC_SHARED_CALL(atomic_add, atomicAdd) AIC_SHARED_CALL(atomic_sub, atomicSub)
AIC_SHARED_CALL(atomic_max, atomicMax) AIC_SHARED_CALL(atomic_min, atomicMin)
AIC_SHARED_CALL(atomic_cas, atomicCAS) AIC_SHARED_CALL(atomic_exch, atomicExch)
AIC_SHARED_CALL(atomic_inc, atomicInc) AIC_SHARED_CALL(atomic_dec, atomicDec)
AIC_SHARED_CALL(atomic_and, atomicAnd) AIC_SHARED_CALL(atomic_or, atomicOr)
AIC_SHARED_CALL(atomic_xor, atomicXOr)
#undef AIC_SHARED_CALL
template <typename T> AIC_API void asc_dcci_single(T *address) { dcci(address, SINGLE_CACHE_LINE); }
/* clang-format on */
} // namespace aic_simt
#endif

#endif
