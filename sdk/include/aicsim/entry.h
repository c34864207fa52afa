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

/* Leaves an aic_task_type in the kernel file. Kernels may leave out the semicolon. */
#ifdef AIC_DEVICE_PASS
#define AIC_TASK_TYPE(scope, key, cores)                                                 \
    __asm__ volatile("1: .pushsection " AIC_SECTION_TASK_TYPES ", \"\"\n\t.balign 8\n\t" \
                     ".quad %0\n\t.word 1b\n\t.half %1, %2\n\t.popsection"               \
                     :                                                                   \
                     : "i"((uint64_t)(key)), "i"(scope), "i"(cores));
#else
#define AIC_TASK_TYPE(scope, key, cores) (void)(scope), (void)(cores);
#endif
#define KERNEL_TASK_TYPE(key, cores) AIC_TASK_TYPE(AIC_FOR_ONE_KEY, key, cores)
#define KERNEL_TASK_TYPE_DEFAULT(cores) \
    AIC_REWRITTEN(__aic_default_task_type__) AIC_TASK_TYPE(AIC_FOR_ANY_KEY, 0, cores)

/* In a file that mentions either variable, each kernel starts by setting both. */
__attribute__((weak)) __BLOCK_LOCAL__ int64_t block_idx, block_num;

__aicore__ static inline void aic_set_block_variables(void) {
    block_idx = (int64_t)AIC_QUERY(get_spr, AIC_NONE, .spr = AIC_SPR_BLOCK_IDX);
    block_num = (int64_t)AIC_QUERY(get_spr, AIC_NONE, .spr = AIC_SPR_BLOCK_NUM);
}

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

/* The second and third operands of <<<>>> may be numbers or pointers, and change nothing here. */
struct aic_launch_operand {
    aic_launch_operand() = default;
    template <typename T> aic_launch_operand(T) {}
};

/* How an aclrtlaunch_ function passes on its untyped arguments. */
struct aic_any_pointer {
    void *address;
    template <typename T> operator T *() const { return static_cast<T *>(address); }
};
struct aic_any_pointee {
    const void *address;
    template <typename T> operator T() const { return *static_cast<const T *>(address); }
};

/* Clang turns kernel<<<blocks, ...>>> into a call of this, and then one of the kernel's stub. */
extern "C" int hipConfigureCall(uint32_t blocks, aic_launch_operand = {}, aic_launch_operand = {});

#endif

#endif
