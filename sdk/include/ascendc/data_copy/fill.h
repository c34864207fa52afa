/* Fills GM with a value, through the part of UB that is not allocated. */
#ifndef AICSIM_ASCENDC_DATA_COPY_FILL_H
#define AICSIM_ASCENDC_DATA_COPY_FILL_H

#include "ascendc/data_copy/padded.h"

namespace aicsim {

namespace rules {
AIC_TYPES_OF(Fill, kFloats | kShorts | kWords, kPlain, 0, kAnyType, kAnyType)
}

/* Every architecture can duplicate 32-bit words, so the value is spread over one where it fits. */
template <typename T> AIC_API void spread(const LocalTensor<T> &dst, T value, uint32_t count) {
    /* Depends on T, so that Duplicate need only be declared by the time that this is used. */
    using Word = std::conditional_t<sizeof(T) != 0, uint32_t, T>;
    uint64_t pattern = AIC_BITS(value) * (UINT64_MAX / Bits<T>(UINT64_MAX));
    LocalTensor<Word> words = dst.template ReinterpretCast<Word>();
    uint32_t word_count = AscendC::DivCeil(count * sizeof(T), sizeof(Word));
    if (Word(pattern) == pattern >> 32) {
        Duplicate(words, Word(pattern), word_count);
        order_pipes(HardEvent::V_MTE3);
        return;
    }
    order_pipes(HardEvent::V_S);
    for (uint32_t i = 0; i < count; i++)
        dst.SetValue(i, value);
    order_pipes(HardEvent::S_MTE3);
}

} // namespace aicsim

namespace AscendC {

/* As on the hardware, the caller orders its later use of UB after these copies. */
template <typename T>
__aicore__ void Fill(const GlobalTensor<T> &dst, uint64_t count, Std::decay_t<T> value) {
    AIC_COUNTED_FORM(Fill, T);
    if constexpr (aicsim::kHasVector) {
        constexpr uint64_t kMostAtOnce = (sizeof(T) == 8 ? 8 << 10 : 32 << 10) / sizeof(T);
        if (count == 0)
            return;
        LocalTensor<T> source;
        if (!PopStackBuffer<T, TPosition::LCM>(source))
            AIC_FAIL(CAPACITY, "filling GM needs some UB that InitBuffer has not allocated");
        uint64_t piece = Std::min(Std::min(count, kMostAtOnce), uint64_t(source.GetSize()));
        aicsim::order_pipes(HardEvent::MTE3_V);
        aicsim::spread(source, value, uint32_t(piece));
        for (uint64_t done = 0; done < count; done += piece) {
            uint32_t bytes = uint32_t(Std::min(piece, count - done) * sizeof(T));
            DataCopyPad(dst[done], source, DataCopyExtParams(1, bytes, 0, 0, 0));
        }
    }
}

/* The older names. */
template <typename T>
AIC_API void InitGlobalMemory(const GlobalTensor<T> &dst, uint64_t count, Std::decay_t<T> value) {
    Fill(dst, count, value);
}

template <typename T>
AIC_API void InitOutput(const GlobalTensor<T> &dst, uint64_t count, Std::decay_t<T> value = T()) {
    Fill(dst, count, value);
}

} // namespace AscendC

#endif
