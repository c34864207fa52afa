/* DataCopy of a slice of a tensor with several dimensions, one innermost line at a time. */
#ifndef AICSIM_ASCENDC_DATA_COPY_SLICE_H
#define AICSIM_ASCENDC_DATA_COPY_SLICE_H

#include "ascendc/data_copy/padded.h"

namespace AscendC {

/* Pieces from startIndex to endIndex, `stride` apart. They are burstLen blocks long in the first
 * dimension, which is the innermost, and one index long in the others. */
struct SliceInfo {
    constexpr SliceInfo() {}
    constexpr SliceInfo(uint32_t start, uint32_t end, uint32_t gap, uint32_t blocks,
                        uint32_t size = 0)
        : startIndex(start), endIndex(end), stride(gap), burstLen(blocks), shapeValue(size) {}

    uint32_t startIndex = 0;
    uint32_t endIndex = AIC_BLOCK_BYTES - 1;
    uint32_t stride = 0;
    uint32_t burstLen = AIC_BLOCK_BYTES;
    uint32_t shapeValue = 0; /* or 0 to use the tensor's ShapeInfo */
};

} // namespace AscendC

namespace aicsim {

using AscendC::SliceInfo;

constexpr uint32_t pieces_in(const SliceInfo &slice, uint32_t length) {
    return (slice.endIndex - slice.startIndex + 1 + slice.stride) / (length + slice.stride);
}

constexpr uint32_t lines_in(const SliceInfo slices[], uint32_t dimensions) {
    uint32_t lines = 1;
    for (uint32_t i = 1; i < dimensions; i++)
        lines *= pieces_in(slices[i], 1);
    return lines;
}

/* The tensor from the start of one of the slice's lines. */
template <typename Tensor>
AIC_API Tensor line_of(const Tensor &tensor, const SliceInfo slices[], uint32_t dimensions,
                       uint32_t line) {
    uint64_t offset = slices[0].startIndex, pitch = 1;
    for (uint32_t i = 1; i < dimensions; i++) {
        uint32_t inner = slices[i - 1].shapeValue;
        pitch *= inner ? inner : tensor.GetShapeInfo().shape[i - 1];
        uint32_t pieces = pieces_in(slices[i], 1);
        offset += (slices[i].startIndex + line % pieces * (1 + slices[i].stride)) * pitch;
        line /= pieces;
    }
    return tensor[offset];
}

template <typename T> AIC_API aic_byte_copy slice_line(const SliceInfo &gm, const SliceInfo &ub) {
    constexpr uint32_t element = sizeof(AscendC::PrimT<T>);
    uint32_t bytes = gm.burstLen * AIC_BLOCK_BYTES;
    return byte_copy(pieces_in(gm, bytes / element), bytes, bytes + gm.stride * element,
                     bytes + ub.stride * element);
}

} // namespace aicsim

namespace AscendC {

template <typename T>
__aicore__ void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                         const SliceInfo dstSlices[], const SliceInfo srcSlices[],
                         uint32_t dimensions = 1) {
    for (uint32_t line = 0; line < aicsim::lines_in(srcSlices, dimensions); line++)
        aicsim::load_bytes(aicsim::line_of(dst, dstSlices, dimensions, line),
                           aicsim::line_of(src, srcSlices, dimensions, line),
                           aicsim::slice_line<T>(srcSlices[0], dstSlices[0]));
}

template <typename T>
__aicore__ void DataCopy(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                         const SliceInfo dstSlices[], const SliceInfo srcSlices[],
                         uint32_t dimensions = 1) {
    for (uint32_t line = 0; line < aicsim::lines_in(srcSlices, dimensions); line++)
        aicsim::store_bytes(aicsim::line_of(dst, dstSlices, dimensions, line),
                            aicsim::line_of(src, srcSlices, dimensions, line),
                            aicsim::slice_line<T>(dstSlices[0], srcSlices[0]));
}

} // namespace AscendC

#endif
