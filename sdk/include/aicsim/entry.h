/* What kernels need in order to be entered, and what the code that aicsim-cc writes calls. */
#ifndef AICSIM_ENTRY_H
#define AICSIM_ENTRY_H

#include "aicsim/intrinsics.h"
#include "aicsim/qualifiers.h"
#include "isa/kernel_file.h"

/* The values are those of aicsim_cores. */
typedef enum {
    KERNEL_TYPE_AIV_ONLY = 1,
    KERNEL_TYPE_MIX_AIV_1_0 = 1,
    KERNEL_TYPE_AIC_ONLY = 2,
    KERNEL_TYPE_MIX_AIC_1_0 = 2,
    KERNEL_TYPE_MIX_AIC_1_2 = 3,
    KERNEL_TYPE_MIX_AIC_1_1 = 4,
    /* For vector kernels on chips whose AI cores have further vector cores beside them. */
    KERNEL_TYPE_MIX_VECTOR_CORE = 1,
    KERNEL_TYPE_VECTORCORE = 1,
    /* Whole AI cores. */
    KERNEL_TYPE_AICORE = 4,
    KERNEL_TYPE_MIX_AICORE = 4
} KernelMetaType;

typedef uint16_t aic_task_cores;

/* Leaves an aic_task_type in the kernel file. Kernels may leave out the semicolon. */
#ifdef AIC_DEVICE_PASS
#define AIC_TASK_TYPE(scope, key, cores)                                                 \
    __asm__ volatile("1: .pushsection " AIC_SECTION_TASK_TYPES ", \"\"\n\t.balign 8\n\t" \
                     ".quad %0\n\t.word 1b\n\t.half %1, %2\n\t.popsection"               \
                     :                                                                   \
                     : "i"((uint64_t)(key)), "i"(scope), "i"((aic_task_cores)(cores)));
#else
#define AIC_TASK_TYPE(scope, key, cores) (void)(scope), (void)(aic_task_cores)(cores);
#endif
#define KERNEL_TASK_TYPE(key, cores) AIC_TASK_TYPE(AIC_FOR_ONE_KEY, key, cores)
#define KERNEL_TASK_TYPE_DEFAULT(cores) \
    AIC_REWRITTEN(__aic_default_task_type__) AIC_TASK_TYPE(AIC_FOR_ANY_KEY, 0, cores)

/* A copy of a tensor whose position the compiler does not know has the code for every buffer, which
 * must not make a vector kernel look like a mix. Nothing of ours sees the vendor's tensors. */
#define AIC_NOTE_OPEN_ROUTE() \
    __asm__(".pushsection " AIC_SECTION_OPEN_ROUTES ", \"\"\n\t.byte 1\n\t.popsection")
#if defined(AIC_CUBE_PASS) && defined(__AICSIM_VENDOR_HEADERS__)
__aicore__ __attribute__((used, section(AIC_SECTION_UNUSED))) static void
aic_has_open_routes(void) {
    AIC_NOTE_OPEN_ROUTE();
}
#endif

#ifdef __cplusplus
__host_aicore__ __forceinline__ void aic_note_open_route() {
#ifdef AIC_CUBE_PASS
    AIC_NOTE_OPEN_ROUTE();
#endif
}

__attribute__((always_inline)) constexpr int aic_route_by(int position) {
    if (!__builtin_is_constant_evaluated() && !__builtin_constant_p(position))
        aic_note_open_route();
    return position;
}
#endif

/* Each kernel starts by setting these, which the optimiser undoes in a file that reads neither. */
#ifdef AIC_SEVERAL_FILES
__attribute__((weak)) __BLOCK_LOCAL__ int64_t block_idx, block_num;
#else
__attribute__((unused)) static __BLOCK_LOCAL__ int64_t block_idx, block_num;
#endif

/* Likewise, kernels that are declared __vector__ or __cube__ set this. */
__attribute__((unused)) static __BLOCK_LOCAL__ uint8_t aic_lacks_scheduler;

/* Unlike AIC_QUERY, this may be left out. */
#define AIC_READ_CONSTANT(variable, name)                           \
    do {                                                            \
        AIC_PACK(get_spr, .spr = AIC_SPR_##name);                   \
        __asm__(AIC_MAIN_WORDS                                      \
                : "+r"(aic_words_[0])                               \
                : AIC_MAIN_INPUTS(get_spr, AIC_NONE, AIC_NONE, 0)); \
        (variable) = (int64_t)aic_words_[0];                        \
    } while (0)

#ifdef AIC_DEVICE_PASS
AIC_API void aic_set_block_variables(void) {
    AIC_READ_CONSTANT(block_idx, BLOCK_IDX);
    AIC_READ_CONSTANT(block_num, BLOCK_NUM);
#ifdef __AICSIM_VENDOR_HEADERS__ /* nothing marks the accesses of their GetValue and SetValue */
    AIC_CONTROL(set_spr, .value = AIC_TENSOR_FLAGS, .spr = AIC_SPR_SYNC_SCALARS);
#endif
}
#endif

#ifdef __cplusplus

template <typename T> __aicore__ inline T &aic_next_argument(uintptr_t &address) {
    uintptr_t start = AIC_ARGUMENT_START(address, sizeof(T));
    address = start + sizeof(T);
    return *reinterpret_cast<T *>(start);
}

template <typename Body, typename... Parameters>
__aicore__ __forceinline__ void aic_enter(Body body, void (Body::*)(Parameters...) const) {
    /* Only a braced list is evaluated from left to right. */
    struct Call {
        __aicore__ __forceinline__ Call(Body body, Parameters &...arguments) { body(arguments...); }
    };
    [[maybe_unused]] uintptr_t address = AIC_ARGUMENTS_BASE;
    Call{body, aic_next_argument<Parameters>(address)...};
}

/* Calls a kernel's body, which is a lambda, with the arguments of the launch. */
template <typename Body> __aicore__ __forceinline__ void aic_enter(Body body) {
    aic_enter(body, &Body::operator());
}

namespace cce {
struct dim3 {
    constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
    uint32_t x, y, z;
};
} // namespace cce
using cce::dim3;

/* An operand of <<<>>> may be a number, a shape or a pointer. The last is the stream. */
struct aic_launch_operand {
    const void *address = nullptr;
    dim3 size = 0;
    bool is_given = false;

    aic_launch_operand() {}
    template <typename T> aic_launch_operand(T value) : is_given(true) {
        if constexpr (__is_convertible(T, const void *))
            address = value;
        else
            size = dim3(value);
    }
};

extern "C" int aclsimConfigureLaunch(const dim3 *blocks, const dim3 *threads, uint32_t dynamic_ub,
                                     const void *stream);

/* Clang turns kernel<<<blocks, ...>>> into a call of this, and then one of the kernel's stub. Only
 * a SIMT kernel takes four operands. */
inline int hipConfigureCall(aic_launch_operand blocks, aic_launch_operand second = {},
                            aic_launch_operand third = {}, aic_launch_operand fourth = {}) {
    if (fourth.is_given)
        return aclsimConfigureLaunch(&blocks.size, &second.size, third.size.x, fourth.address);
    return aclsimConfigureLaunch(&blocks.size, nullptr, second.size.x,
                                 (third.is_given ? third : second).address);
}

#endif

#endif
