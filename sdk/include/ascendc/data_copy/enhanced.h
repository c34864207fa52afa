/* The older DataCopy with conversions on the way. Those apply only from L0C to UB on architectures
 * that we do not model, so every other path ignores them. */
#ifndef AICSIM_ASCENDC_DATA_COPY_ENHANCED_H
#define AICSIM_ASCENDC_DATA_COPY_ENHANCED_H

#include "ascendc/data_copy/blocks.h"
#include "builtins/l1.h"

namespace AscendC {

enum class BlockMode : uint8_t {
    BLOCK_MODE_NORMAL,
    BLOCK_MODE_MATRIX,
    BLOCK_MODE_VECTOR,
    BLOCK_MODE_SMALL_CHANNEL,
    BLOCK_MODE_DEPTHWISE
};

enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

struct DataCopyEnhancedParams {
    constexpr DataCopyEnhancedParams() {}
    constexpr DataCopyEnhancedParams(BlockMode mode, DeqScale scale, uint64_t value, uint8_t store,
                                     bool relu, pad_t padding, uint64_t paddingValue)
        : blockMode(mode), deqScale(scale), deqValue(value), sidStoreMode(store), isRelu(relu),
          padMode(padding), padValue(paddingValue) {}

    BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
    DeqScale deqScale = DeqScale::DEQ_NONE;
    uint64_t deqValue = 0;
    uint8_t sidStoreMode = 0;
    bool isRelu = false;
    pad_t padMode = PAD_NONE;
    uint64_t padValue = 0;
    uint64_t deqTensorAddr = 0;
};

template <typename Dst, typename Src>
AIC_API void DataCopy(const Dst &dst, const Src &src, const DataCopyParams &bursts,
                      const DataCopyEnhancedParams &enhanced) {
    if (enhanced.padMode != PAD_NONE)
        AIC_UNSUPPORTED("padMode in DataCopyEnhancedParams");
    DataCopy(dst, src, bursts);
}

} // namespace AscendC

#endif
