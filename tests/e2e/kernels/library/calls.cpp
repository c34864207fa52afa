/* Runs the statements of cases.inc, each into a blank result of its own. */
#include "kernel_operator.h"

using namespace AscendC;

#include "sizes.inc"

/* Scratch space ends where UB does, so that writing past it is an error. */
__aicore__ inline LocalTensor<uint8_t> scratch(uint32_t bytes) {
    LocalTensor<uint8_t> spare;
    PopStackBuffer<uint8_t, TPosition::LCM>(spare);
    if (bytes > spare.GetSize())
        AIC_FAIL(CAPACITY, "this chip has no room for the case's scratch space");
    return {TPosition::VECCALC, aicsim::capacity_of(Hardware::UB) - bytes, bytes};
}

struct Bench {
    LocalTensor<uint8_t> inputs, result;
    GlobalTensor<uint8_t> results;

    template <typename T> __aicore__ LocalTensor<T> input(uint32_t at, uint32_t count) const {
        return {TPosition::VECCALC, uint32_t(inputs.GetPhyAddr(at)), count};
    }
    template <typename T> __aicore__ LocalTensor<T> out(uint32_t part = 0) const {
        return result[part * kPartBytes].template ReinterpretCast<T>();
    }

    /* Only V is ordered against the copies, as in a kernel that takes a call for a vector call. */
    __aicore__ __attribute__((noinline)) void begin() const {
        Duplicate(out<uint16_t>(), 0xffff, kResultBytes / 2);
        PipeBarrier<PIPE_V>();
    }
    __aicore__ __attribute__((noinline)) void end() {
        aicsim::order_pipes(HardEvent::V_MTE3);
        DataCopy(results, result, kResultBytes);
        aicsim::order_pipes(HardEvent::MTE3_V);
        results = results[kResultBytes];
    }

#include "cases.inc"
};

extern "C" __global__ __vector__ void calls(GM_ADDR inputs, GM_ADDR results) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> input_buffer, result_buffer;
    pipe.InitBuffer(input_buffer, kInputBytes);
    pipe.InitBuffer(result_buffer, kResultBytes);
    Bench bench = {input_buffer.Get<uint8_t>(), result_buffer.Get<uint8_t>()};
    bench.results.SetGlobalBuffer(results);
    GlobalTensor<uint8_t> source;
    source.SetGlobalBuffer(inputs);
    DataCopy(bench.inputs, source, kInputBytes);
    aicsim::order_pipes(HardEvent::MTE2_V);
    bench.run_all();
}
