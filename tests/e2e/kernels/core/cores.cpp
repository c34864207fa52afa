/* Order between cores. Each kernel's result is right only if that order holds. */
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kWords = 8;

class Core {
public:
    __aicore__ Core(GM_ADDR workspace, GM_ADDR output) {
        SetSysWorkspace(workspace);
        flags.SetGlobalBuffer((__gm__ int32_t *)GetSysWorkSpacePtr());
        y.SetGlobalBuffer((__gm__ int32_t *)output);
    }

    __aicore__ int32_t Read(int64_t slot) {
        DataCopy(value, y[slot * kWords], kWords);
        return value.GetValue(0);
    }

    __aicore__ void Write(int64_t slot, int32_t number) {
        for (uint32_t i = 0; i < kWords; i++)
            value.SetValue(i, number);
        DataCopy(y[slot * kWords], value, kWords);
        PipeBarrier<PIPE_ALL>();
    }

    /* The first cores are the last to arrive. */
    __aicore__ void Dawdle() {
        for (int64_t i = index * 500; i < count * 500; i++)
            Nop();
    }

    /* Each core posts its number, and then passes on its neighbour's. */
    template <typename Barrier> __aicore__ void Rotate(Barrier barrier) {
        Dawdle();
        if ASCEND_IS_AIV
            Write(index, index + 1);
        barrier();
        if ASCEND_IS_AIV
            Write(count + index, Read((index + 1) % count));
    }

    /* Each core appends its digit to the first slot. */
    __aicore__ void Append() { Write(0, (index ? Read(0) * 10 : 0) + index + 1); }

    int64_t index = GetBlockIdx(), count = GetBlockNum() * GetTaskRation();
    GlobalTensor<int32_t> flags, y;
    LocalTensor<int32_t> value{TPosition::VECCALC, 0, kWords};
    LocalTensor<int32_t> scratch{TPosition::VECCALC, 32, 256};
};

#define KERNEL(cores, name) extern "C" __global__ cores void name(GM_ADDR workspace, GM_ADDR output)

KERNEL(__mix__(0, 1), hardware_barrier) {
    Core(workspace, output).Rotate([] { SyncAll(); });
}

KERNEL(__mix__(1, 2), mixed_barrier) {
    Core(workspace, output).Rotate([] { SyncAll<false>(); });
}

KERNEL(__mix__(0, 1), raw_barrier) {
    Core(workspace, output).Rotate([] {
        ffts_cross_core_sync(PIPE_MTE3, 1 | 5 << 8);
        wait_flag_dev(5);
    });
}

KERNEL(__vector__, gm_barrier) {
    Core core(workspace, output);
    SyncAll(core.flags, core.scratch);
    core.Rotate([&] { SyncAll(core.flags, core.scratch); });
}

KERNEL(__vector__, group_barrier) {
    Core core(workspace, output);
    GroupBarrier<PipeMode::MTE3_MODE> barrier(workspace, core.count, core.count);
    core.Rotate([&] {
        barrier.Arrive(core.index);
        barrier.Wait(core.index);
    });
}

KERNEL(__vector__, signalled_turns) {
    Core core(workspace, output);
    core.Dawdle();
    if (core.index > 0)
        IBWait(core.flags, core.scratch, core.index - 1, 1);
    core.Append();
    IBSet(core.flags, core.scratch, core.index, 1);
}

KERNEL(__mix__(0, 1), ordered_turns) {
    Core core(workspace, output);
    InitDetermineComputeWorkspace(core.flags, core.scratch);
    core.Dawdle();
    WaitPreBlock(core.flags, core.scratch);
    core.Append();
    NotifyNextBlock(core.flags, core.scratch);
}

KERNEL(__vector__, atomic_copies) {
    Core core(workspace, output);
    SetAtomicAdd<int32_t>();
    core.Write(0, core.index + 1);
    SetAtomicMax<int32_t>();
    core.Write(1, core.index + 1);
    SetAtomicMin<int32_t>();
    core.Write(2, -core.index);
    SetAtomicNone();
    core.Write(3 + core.index, -1);
}

/* Each core has a cache line of its own, which it cleans before the barrier. */
KERNEL(__mix__(0, 1), cached_stores) {
    Core core(workspace, output);
    core.flags.SetValue(core.index * 16, core.index + 1);
    if (get_block_idx() % 2)
        dcci(core.flags.GetPhyAddr(core.index * 16), cache_line_t::SINGLE_CACHE_LINE);
    else
        DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_OUT>(
            core.flags[core.index * 16]);
    Barrier();
    DataSyncBarrier<MemDsbT::DDR>();
    core.Rotate([] { SyncAll(); });
    int32_t posted = ReadGmByPassDCache(core.flags.GetPhyAddr((core.index + 1) % core.count * 16));
    core.Write(core.count + core.index, posted);
}
