/* What SIMT code has with no #include: the indices of threads, their launch, and the instructions
 * that the API in simt/ rests on. */
#ifndef AICSIM_BUILTINS_SIMT_H
#define AICSIM_BUILTINS_SIMT_H

#include "aicsim/placement.h"
#include "builtins/memory.h"

#define LAUNCH_BOUND(threads) __launch_bounds__(threads)

/* AIC_QUERY with two types. `purity` is volatile, or nothing for a row that may be left out. */
#ifdef AIC_DEVICE_PASS
#define AIC_THREAD_ROW(purity, row, type, type2, ...)           \
    __extension__({                                             \
        AIC_PACK(row, __VA_ARGS__);                             \
        __asm__ purity(AIC_MAIN_WORDS                           \
                       : "+r"(aic_words_[0])                    \
                       : AIC_MAIN_INPUTS(row, type, type2, 0)); \
        aic_words_[0];                                          \
    })
#else
#define AIC_THREAD_ROW(...) uint64_t(0)
#endif

/* The linker puts these at AIC_THREAD_IDS. */
extern __BLOCK_LOCAL__ const dim3 threadIdx __asm__("aic_thread_index");
namespace aic_simt {
extern __BLOCK_LOCAL__ const dim3 blockDim __asm__("aic_block_size");
extern __BLOCK_LOCAL__ const dim3 blockIdx __asm__("aic_block_index");
extern __BLOCK_LOCAL__ const dim3 gridDim __asm__("aic_grid_size");
extern __BLOCK_LOCAL__ const int32_t aic_lane __asm__("aic_lane");
constexpr int32_t warpSize = AIC_WARP_THREADS;
} // namespace aic_simt

template <typename T> AIC_API T aic_from_bits(uint64_t bits) {
    T value;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

namespace aic_math {

template <aic_math_function function> AIC_API float evaluate(float x, float y = 0) {
    return aic_from_bits<float>(AIC_THREAD_ROW(, simt_math, AIC_NONE, AIC_NONE, .x = AIC_BITS(x),
                                               .function = function, .y = AIC_BITS(y)));
}

/* As templates, they lose any tie with a kernel's own. */
#define AIC_MATH_OF_0(name, id)
#define AIC_MATH_OF_1(name, id)                      \
    template <int = 0> AIC_API float name(float x) { \
        return evaluate<id>(x);                      \
    }
#define AIC_MATH_OF_2(name, id)                               \
    template <int = 0> AIC_API float name(float x, float y) { \
        return evaluate<id>(x, y);                            \
    }
#define FUNCTION(name, operands, ...) AIC_MATH_OF_##operands(name##f, AIC_MATH_##name)
#include "isa/simt_math.def"
#undef FUNCTION

} // namespace aic_math

/* ---- What the code that aicsim-cc writes calls ---- */

AIC_API void aic_bound_threads(uint32_t threads, uint32_t = 0) {
    AIC_CONTROL(simt_bound, .threads = threads);
}

constexpr uint32_t aic_threads_with_registers(uint32_t registers) {
    return registers <= 16 ? 2048 : registers <= 32 ? 1024 : registers <= 64 ? 512 : 256;
}

/* An array of no stated size is the launch's dynamic UB. */
AIC_API uintptr_t aic_place_shared(aic_placement *array, aic_space, uint32_t bytes) {
    if (bytes == 0)
        return aic_placed_bytes[AIC_UB];
    return AIC_THREAD_ROW(, simt_shared, AIC_NONE, AIC_NONE, .key = AIC_GLOBAL(array),
                          .bytes = bytes);
}

template <typename Body> __aicore__ __attribute__((noinline)) void aic_thread_entry(Body *body) {
    [[clang::always_inline]] (*body)();
}

/* Threads see the stack as it is now, and the body with it. */
template <bool is_kernel, typename Body> AIC_API void aic_start_threads(dim3 size, Body body) {
    AIC_ISSUE(simt_function, AIC_NONE, AIC_NONE, 0, .entry = AIC_LOCAL(&aic_thread_entry<Body>),
              .argument = AIC_LOCAL(&body), .x = size.x, .y = size.y, .z = size.z,
              .is_kernel = is_kernel, .usable_ub = aic_usable_ub(),
              .static_ub = aic_placed_bytes[AIC_UB], .late_ub = aic_ub_heap.late_array_bytes,
              .allocated_ub = aic_ub_heap.end);
}

/* The caller converts the arguments. The threads then read them from its stack. */
template <auto function, typename Result, typename... Parameters>
AIC_API void aic_call_threads(dim3 size, Result (*)(Parameters...),
                              typename aic_undeduced<Parameters>::type... arguments) {
    if constexpr ((__is_reference(Parameters) || ...))
        aic_start_threads<false>(size, [&]() __attribute__((device)) {
            [[clang::always_inline]] function(arguments...);
        });
    else
        aic_start_threads<false>(size, [=]() __attribute__((device)) {
            [[clang::always_inline]] function(arguments...);
        });
}

namespace cce {
template <auto function, typename... Arguments>
AIC_API void async_invoke(dim3 size, Arguments &&...arguments) {
    aic_call_threads<function>(size, function, static_cast<Arguments &&>(arguments)...);
}
} // namespace cce

template <auto function, typename... Arguments>
AIC_API void asc_vf_call(dim3 size, Arguments &&...arguments) {
    cce::async_invoke<function>(size, static_cast<Arguments &&>(arguments)...);
}

#endif
