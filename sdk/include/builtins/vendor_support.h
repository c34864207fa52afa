/* What the vendor's Ascend C headers expect of their compiler and runtime besides the builtins.
 * Only a build with --vendor-headers has this. */
#ifndef AICSIM_VENDOR_SUPPORT_H
#define AICSIM_VENDOR_SUPPORT_H

#include "builtins/dump.h"

/* The dialect has these already. */
#define __PLUGIN__KERNEL_META_TYPE_ENUME_DEFINED__
#define __PLUGIN__KERNEL_TASK_TYPE_DEFAULT_DEFINED__

/* They say which accesses the vendor's compiler synchronises, and may overlap. */
#define __sync_alias__
#define __sync_noalias__
#define __check_sync_alias__

/* Their interfaces name these on every architecture. */
#if AIC_ARCH == 2201
struct vector_bool;
struct vector_align;
struct vector_address;
/* Their host pass would declare the C API's register calls, which no kernel here can use. */
#define INCLUDE_C_API_REG_COMPUTE_REG_CONVERT_H
#define INCLUDE_C_API_REG_COMPUTE_REG_LOAD_H
#define INCLUDE_C_API_REG_COMPUTE_REG_STORE_H
#define INCLUDE_C_API_REG_COMPUTE_REG_VECTOR_H
#endif
struct hifloat4x2_t {
    uint8_t bits;
};
using __cce_scalar::dec;

AIC_API uint64_t get_repeat_ceiling(uint64_t count, uint64_t each) {
    return (count + each - 1) / each;
}

/* Their printing fills a ring in GM that only their runtime reads. These guards keep its headers
 * out, and what follows takes their place. */
#define INCLUDE_UTILS_DEBUG_ASC_ASSERT_H
#define INCLUDE_UTILS_DEBUG_ASC_DUMP_H
#define INCLUDE_UTILS_DEBUG_ASC_PRINTF_H
#define INCLUDE_UTILS_DEBUG_ASC_TIME_H
#define IMPL_UTILS_DEBUG_ASC_AICORE_ASSERT_IMPL_H
#define IMPL_UTILS_DEBUG_ASC_AICORE_DUMP_IMPL_H
#define IMPL_UTILS_DEBUG_ASC_AICORE_PRINTF_IMPL_H
#define IMPL_UTILS_DEBUG_ASC_AICORE_TIME_IMPL_H
#define IMPL_UTILS_DEBUG_ASC_DEBUG_UTILS_H
#define IMPL_UTILS_DEBUG_ASC_SIMD_DEBUG_ENABLE_H
#include "impl/utils/debug/asc_simd_debug_traits.h"

/* They print only if this is not null. */
#define g_sysPrintFifoSpace ((__gm__ uint8_t *)AIC_DATA_BASE)
AIC_NOT_MODELLED(AscVFDebugInitUb)
AIC_NOT_MODELLED(AscVFDebugTransferUb)

/* Marks for their profiler and their sanitiser, which change nothing on a device. */
#define TRACE_START(...)
#define TRACE_STOP(...)
#define __sync_all_stub(...)
#define __ib_set_stub(...)
#define __ib_wait_stub(...)

namespace __asc_aicore {

using ::printf;

#define AIC_PRINTER(name)                                                                    \
    template <typename... Words> AIC_API void name(const char *format, Words... arguments) { \
        aic_print(format, arguments...);                                                     \
    }
AIC_PRINTER(PRINTF)
AIC_PRINTER(printf_impl)
AIC_PRINTER(printf_impl_assert)
#undef AIC_PRINTER

/* A shape only says where the rows end. */
AIC_API void asc_dump_shape_impl(uint32_t, const uint32_t *) {}

#define AIC_DUMP_WITH_SHAPE(name, space, window)                                                \
    template <typename T>                                                                       \
    AIC_API void name(space T *elements, uint32_t label, uint32_t count, const uint32_t *shape, \
                      uint32_t dimensions) {                                                    \
        aicsim::dump((const T *)(AIC_GLOBAL(elements) | (window)), label, count,                \
                     dimensions > 1 ? shape[dimensions - 1] : 0);                               \
    }
AIC_DUMP_WITH_SHAPE(asc_dump_gm, __gm__, 0)
AIC_DUMP_WITH_SHAPE(asc_dump_ubuf, __ubuf__, AIC_WINDOW(AIC_UB))
AIC_DUMP_WITH_SHAPE(asc_dump_l1buf, __cbuf__, AIC_WINDOW(AIC_L1))
AIC_DUMP_WITH_SHAPE(asc_dump_cbuf, __cc__, AIC_WINDOW(AIC_L0C))
#undef AIC_DUMP_WITH_SHAPE
AIC_NOT_MODELLED(asc_dump)

AIC_REGISTER_READER(asc_capture_time_stamp_cycle, SYS_CNT)

AIC_API void asc_time_stamp_impl(uint32_t label, uint64_t) {
    asc_time_stamp(label);
}

} // namespace __asc_aicore

/* aicsim-cc has a kernel with such a parameter call clearWorkspace. Theirs comes with Matmul, and
 * wins over this one. */
#undef __kfc_workspace__
namespace AscendC {
template <typename... None> AIC_API void clearWorkspace(__gm__ uint8_t *, None...) {}
} // namespace AscendC

/* Where the library's part of the workspace is, if the kernel has said. */
__BLOCK_LOCAL__ inline uint64_t aic_chosen_workspace;

AIC_API void __set_kfc_workspace_addr(__gm__ uint8_t *workspace) {
    aic_chosen_workspace = AIC_GLOBAL(workspace);
}

AIC_API __gm__ uint8_t *__get_kfc_workspace_addr() {
    return (__gm__ uint8_t *)(aic_chosen_workspace ? aic_chosen_workspace
                                                   : aic_get_spr(AIC_SPR_WORKSPACE));
}

#endif
