/* Runs each statement of cases.inc on a cube core and its two vector cores. A statement leaves its
 * result in `y`, a slot of its own in GM. */
#include "c_api/asc_simd.h"
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kSlot = 2048;

template <typename T> __aicore__ inline __ubuf__ T *ub(uint32_t offset = 0) {
    return (__ubuf__ T *)asc_get_phy_buf_addr(offset);
}
template <typename T> __aicore__ inline __cbuf__ T *l1(uint32_t offset = 0) {
    return (__cbuf__ T *)asc_get_phy_buf_addr(offset);
}
template <typename T> __aicore__ inline __ca__ T *l0a() {
    return (__ca__ T *)asc_get_phy_buf_addr(0);
}
template <typename T> __aicore__ inline __cb__ T *l0b() {
    return (__cb__ T *)asc_get_phy_buf_addr(0);
}
template <typename T> __aicore__ inline __cc__ T *l0c() {
    return (__cc__ T *)asc_get_phy_buf_addr(0);
}
template <typename T> __aicore__ inline LocalTensor<T> at(TPosition place, uint32_t offset = 0) {
    return {place, offset, 512};
}

struct Bench {
    __gm__ uint8_t *inputs, *y;
    uint32_t put_count = 0;

    template <typename T> __aicore__ __gm__ T *in(uint32_t slot) const {
        return (__gm__ T *)(inputs + slot * kSlot);
    }
    template <typename T> __aicore__ __gm__ T *out() const { return (__gm__ T *)y; }

    /* Appends a whole number to the result. */
    __aicore__ void put(int64_t value) { asc_store_dev(out<int64_t>() + put_count++, value); }

    __aicore__ void store_ub(uint32_t bytes) const {
        asc_sync();
        asc_copy_ub2gm_sync(y, ub<void>(), bytes);
    }

    /* The first 512 bytes of the two slots become the cube's left and right matrices. */
    __aicore__ __attribute__((noinline)) void load_matrices(uint32_t left, uint32_t right) const {
        asc_sync();
        asc_copy_gm2l1(l1<void>(8192), in<void>(left), 512);
        asc_copy_gm2l1_sync(l1<void>(8192 + 512), in<void>(right), 512);
        LoadData(at<half>(TPosition::A2), at<half>(TPosition::A1, 8192), One());
        LoadData(at<half>(TPosition::B2), at<half>(TPosition::B1, 8192 + 512), One());
        asc_sync();
    }

    template <typename T = half>
    __aicore__ void multiply(uint16_t k = 32 / sizeof(T), bool with_bias = false) const {
        asc_sync();
        asc_mmad_sync(l0c<float>(), l0a<T>(), l0b<T>(), 16, k, 16, 0, false, with_bias, !with_bias);
    }

    template <typename T = float> __aicore__ void store_product() const {
        asc_sync();
        asc_set_l0c_copy_params(1, 0, 0);
        asc_copy_l0c2gm_sync(out<T>(), l0c<T>(), 16, 16, 16, 16, 0, NoQuant, 0, false, true);
    }

    /* The first 256 halves of L1, as floats: their product with the identity in slot 6. */
    __aicore__ __attribute__((noinline)) void store_l1() const {
        load_matrices(6, 6);
        LoadData(at<half>(TPosition::A2), at<half>(TPosition::A1), One());
        multiply();
        store_product();
    }

    __aicore__ __attribute__((noinline)) void end_case() {
        asc_sync();
        SyncAll<false>();
        y += kSlot;
        put_count = 0;
    }

    static __aicore__ LoadData2DParams One() { return {0, 1, 1, 0, 0, false, 0}; }
    static __aicore__ void Double(int *value) { *value *= 2; }

    __aicore__ void run_all() {
#define CASE(...)    \
    {                \
        __VA_ARGS__; \
    }                \
    end_case();
#include "cases.inc"
    }
};

extern "C" __global__ __mix__(1, 2) void statements(GM_ADDR inputs, GM_ADDR results) {
    Bench{inputs, results}.run_all();
}
