/* Each scenario is a kernel with one bug, which it mends when `mended` is set. A comment that names
 * the scenario marks the line of its finding, and one that adds "other" a further line of it. */
#ifndef CHECKER_SCENARIO_H
#define CHECKER_SCENARIO_H

#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kWords = 1024; /* in x and in y */
constexpr uint32_t kTile = 128;
constexpr uint32_t kBytes = kWords * sizeof(int32_t);

using Global = GlobalTensor<int32_t>;
using Local = LocalTensor<int32_t>;

__aicore__ inline Global global(GM_ADDR address) {
    Global tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t *>(address), kWords);
    return tensor;
}

/* The nth stretch of kWords words in UB. */
__aicore__ inline Local local(uint32_t n) {
    return Local(TPosition::VECCALC, n * kBytes, kWords);
}

__aicore__ inline __ubuf__ int32_t *raw(const Local &tensor) {
    return reinterpret_cast<__ubuf__ int32_t *>(tensor.GetPhyAddr());
}

template <HardEvent event> __aicore__ inline void fence() {
    SetFlag<event>(0);
    WaitFlag<event>(0);
}

__aicore__ inline void clean(const Global &tensor) {
    DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(tensor);
}

#define SCENARIO(name)                                                             \
    __aicore__ inline void name##_body(Global x, Global y, bool mended);           \
    extern "C" __global__ __aicore__ void name(GM_ADDR x, GM_ADDR y, int mended) { \
        name##_body(global(x), global(y), mended);                                 \
    }                                                                              \
    __aicore__ inline void name##_body([[maybe_unused]] Global x, Global y, bool mended)

#endif
