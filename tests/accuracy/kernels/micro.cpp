// Loops of one instruction.
#include "kernel_operator.h"

using namespace AscendC;

// Each block steps through a region of its own in whole lines, and wraps round.
extern "C" __global__ __vector__ void ladder(__gm__ uint8_t *data, uint32_t bytes,
                                             uint32_t copies) {
    constexpr uint32_t kRegion = 32 << 20, kLine = 512;
    GlobalTensor<uint8_t> region;
    region.SetGlobalBuffer(data + uint64_t(GetBlockIdx()) * kRegion);
    LocalTensor<uint8_t> to(TPosition::VECIN, 0, bytes < 32 ? 32 : bytes);
    uint32_t step = (bytes + kLine - 1) / kLine * kLine;
    for (uint32_t i = 0; i < copies; i++)
        DataCopyPad(to, region[i * step % kRegion], DataCopyExtParams(1, bytes, 0, 0, 0),
                    DataCopyPadExtParams<uint8_t>());
}

// The destination makes each add wait for the last.
extern "C" __global__ __vector__ void banks(uint32_t src0, uint32_t src1, uint32_t dst,
                                            uint8_t block_stride, uint8_t repeat_stride) {
    constexpr uint32_t kLanes = 64, kRepeats = 64;
    LocalTensor<float> a(TPosition::VECCALC, src0, kLanes * kRepeats);
    LocalTensor<float> b(TPosition::VECCALC, src1, kLanes * kRepeats);
    LocalTensor<float> sum(TPosition::VECCALC, dst, kLanes * kRepeats);
    for (int i = 0; i < 1000; i++)
        Add(sum, a, b, kLanes, kRepeats, {1, block_stride, 1, 8, repeat_stride, 8});
}

// Raw instructions get no barriers, so these stream.
extern "C" __global__ __vector__ void strides(uint16_t stride) {
    for (int i = 0; i < 20000; i++)
        vadds((__ubuf__ half *)0x10000, (__ubuf__ half *)0, half(1), 1, 1, stride, 8, 8);
}

extern "C" __global__ __vector__ void empty() {}
