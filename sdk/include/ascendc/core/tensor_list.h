/* Reads an argument that is a list of tensors. In 64-bit words, it holds the byte offset of its
 * pointers, then for each tensor a word of rank [31:0] and index [63:32] and a word per dimension,
 * then the pointers. All tensors have the first one's rank, and one of rank 0 has a spare word. */
#ifndef AICSIM_ASCENDC_CORE_TENSOR_LIST_H
#define AICSIM_ASCENDC_CORE_TENSOR_LIST_H

#include "ascendc/core/tensor.h"

namespace AscendC {

template <typename T> class TensorDesc {
public:
    constexpr void SetShapeAddr(uint64_t *shape) { shape_ = shape; }
    constexpr uint64_t GetDim() const { return rank_; }
    constexpr uint64_t GetIndex() const { return index_; }
    constexpr uint64_t GetShape(uint32_t dimension) const { return shape_[dimension]; }
    constexpr __gm__ T *GetDataPtr() const { return data_; }

    constexpr GlobalTensor<T> GetDataObj() const {
        uint64_t elements = 1;
        for (uint32_t i = 0; i < rank_; i++)
            elements *= shape_[i];
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(data_, elements);
        return tensor;
    }

private:
    friend class ListTensorDesc;

    uint32_t rank_ = 0, index_ = 0;
    uint64_t *shape_ = nullptr;
    __gm__ T *data_ = nullptr;
};

class ListTensorDesc {
public:
    constexpr ListTensorDesc() {}
    AIC_API ListTensorDesc(__gm__ void *list, uint32_t = UINT32_MAX, uint32_t = UINT32_MAX) {
        Init(list);
    }

    AIC_API void Init(__gm__ void *list, uint32_t = UINT32_MAX, uint32_t = UINT32_MAX) {
        words_ = (const uint64_t *)list;
    }

    AIC_API uint32_t GetSize() const { return uint32_t((FirstPointer() - 1) / WordsPerTensor()); }

    template <typename T> AIC_API __gm__ T *GetDataPtr(uint32_t index) const {
        return reinterpret_cast<__gm__ T *>(words_[FirstPointer() + index]);
    }

    template <typename T> AIC_API void GetDesc(TensorDesc<T> &desc, uint32_t index) const {
        const uint64_t *entry = words_ + 1 + index * WordsPerTensor();
        desc.rank_ = uint32_t(entry[0]);
        desc.index_ = uint32_t(entry[0] >> 32);
        desc.data_ = GetDataPtr<T>(index);
        if (desc.rank_ > 0 && !desc.shape_)
            AIC_FAIL(ILLEGAL, "GetDesc needs TensorDesc::SetShapeAddr to be called first");
        for (uint32_t i = 0; i < desc.rank_; i++)
            desc.shape_[i] = entry[1 + i];
    }

private:
    AIC_API uint64_t FirstPointer() const { return words_[0] / sizeof(uint64_t); }
    AIC_API uint64_t WordsPerTensor() const { return 1 + Std::max(uint32_t(words_[1]), 1U); }

    const uint64_t *words_ = nullptr;
};

} // namespace AscendC

#endif
