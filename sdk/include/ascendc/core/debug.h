/* Printing tensors, assertions and time stamps. */
#ifndef AICSIM_ASCENDC_CORE_DEBUG_H
#define AICSIM_ASCENDC_CORE_DEBUG_H

#include "ascendc/core/dump.h"
#include "ascendc/core/tensor.h"

namespace aicsim {

AIC_API uint32_t row_length(const AscendC::ShapeInfo &shape) {
    return shape.shapeDim > 1 ? shape.shape[shape.shapeDim - 1] : 0;
}

} // namespace aicsim

namespace AscendC {

using ::printf;

template <typename... Arguments> AIC_API void PRINTF(const char *format, Arguments... arguments) {
    printf(format, arguments...);
}

template <typename T>
AIC_API void DumpTensor(const LocalTensor<T> &tensor, uint32_t label, uint32_t count,
                        const ShapeInfo &shape = {}) {
    Hardware hardware = aicsim::hardware_of(tensor);
    uint64_t address = AIC_WINDOW(aicsim::space_of(hardware)) + tensor.GetPhyAddr();
    if (aicsim::has_buffer(hardware))
        aicsim::dump(reinterpret_cast<PrimT<T> *>(address), label, count,
                     aicsim::row_length(shape));
}

template <typename T>
AIC_API void DumpTensor(const GlobalTensor<T> &tensor, uint32_t label, uint32_t count,
                        const ShapeInfo &shape = {}) {
    aicsim::dump(tensor.GetPhyAddr(), label, count, aicsim::row_length(shape));
}

template <typename T, template <typename> class Tensor>
AIC_API void DumpAccChkPoint(const Tensor<T> &tensor, uint32_t label, uint32_t first,
                             uint32_t count) {
    DumpTensor(tensor[first], label, count);
}

AIC_API void PrintTimeStamp(uint32_t label) {
    asc_time_stamp(label);
}

AIC_API void Trap() {
    __trap();
}

/* These steer the vendor's profiler. Our reports always cover the whole run. */
AIC_API void MetricsProfStart() {}
AIC_API void MetricsProfStop() {}
template <pipe_t, uint16_t> AIC_API void MarkStamp() {}
template <pipe_t> AIC_API void MarkStamp(uint16_t) {}

} // namespace AscendC

/* Printing needs no setting up here. */
#define ENABLE_PRINTF()
#define ENABLE_PRINTF_DUMP_SIZE()
#define ENABLE_ASSERT()
#define ENABLE_ASSERT_DUMP_SIZE()

/* On a device these exist only in the vendor's CPU build, so their arguments need not compile. */
#ifndef ASSERT
#define ASSERT(...)
#endif
#define ASSERT_MSG(...)
#define ASCENDC_ASSERT(...)
#define ASCENDC_DEBUG_ASSERT(...)
#define KERNEL_LOG(...)
#define TRACE_START(...)
#define TRACE_STOP(...)

#endif
