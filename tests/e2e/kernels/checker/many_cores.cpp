/* Bugs between cores, each run with 8 blocks. See scenario.h. */
#include "scenario.h"

namespace {

constexpr uint32_t kBlocks = kWords / kTile;

__aicore__ inline uint32_t own_tile() {
    return GetBlockIdx() * kTile;
}

__aicore__ inline uint32_t next_tile() {
    return (GetBlockIdx() + 1) % kBlocks * kTile;
}

__aicore__ inline void fetch(const Global &from) {
    DataCopy(local(0), from, kTile);
    PipeBarrier<PIPE_ALL>();
}

__aicore__ inline void fill_own_tile(const Global &x, const Global &y) {
    fetch(x[own_tile()]);
    DataCopy(y[own_tile()], local(0), kTile);
    PipeBarrier<PIPE_ALL>();
}

/* Replaces the core's tile by what it read, once all have read. */
__aicore__ inline void keep(const Global &y, const Local &read) {
    PipeBarrier<PIPE_ALL>();
    SyncAll();
    DataCopy(y[own_tile()], read, kTile);
}

} // namespace

SCENARIO(neighbour_read_early) {
    fetch(x[own_tile()]);
    DataCopy(y[own_tile()], local(0), kTile); /* neighbour_read_early other */
    if (mended)
        SyncAll();
    DataCopy(local(1), y[next_tile()], kTile); /* neighbour_read_early */
    keep(y, local(1));
}

/* A flag set on another pipe does not wait for the store. */
SCENARIO(signal_on_wrong_pipe) {
    fetch(x[own_tile()]);
    DataCopy(y[own_tile()], local(0), kTile); /* signal_on_wrong_pipe other */
    if (mended)
        CrossCoreSetFlag<0, PIPE_MTE3>(2);
    else
        CrossCoreSetFlag<0, PIPE_MTE2>(2);
    CrossCoreWaitFlag(2);
    DataCopy(local(1), y[next_tile()], kTile); /* signal_on_wrong_pipe */
    keep(y, local(1));
}

SCENARIO(tiles_overlap) {
    DataCopy(local(0), x, 2 * kTile);
    PipeBarrier<PIPE_ALL>();
    uint32_t words = mended || next_tile() == 0 ? kTile : kTile + 8;
    DataCopy(y[own_tile()], local(0), words); /* tiles_overlap */
}

SCENARIO(all_write_the_same) {
    DataCopy(local(0), x, kWords);
    PipeBarrier<PIPE_ALL>();
    if (!mended || GetBlockIdx() == 0)
        DataCopy(y, local(0), kWords); /* all_write_the_same */
}

SCENARIO(sum_before_zeroing) {
    Duplicate(local(1), 0, kWords);
    fetch(x);
    if (GetBlockIdx() == 0)
        DataCopy(y, local(1), kWords); /* sum_before_zeroing other */
    PipeBarrier<PIPE_ALL>();
    if (mended)
        SyncAll();
    SetAtomicAdd<int32_t>();
    DataCopy(y, local(0), kTile); /* sum_before_zeroing */
    SetAtomicNone();
}

SCENARIO(barrier_missed) {
    fill_own_tile(x, y);
    if (mended || GetBlockIdx() != 5)
        SyncAll(); /* barrier_missed */
}

SCENARIO(signal_left_over) {
    fill_own_tile(x, y);
    CrossCoreSetFlag<0, PIPE_MTE3>(3); /* signal_left_over */
    if (mended)
        CrossCoreWaitFlag(3);
}

SCENARIO(counter_overflows) {
    fill_own_tile(x, y);
    for (int turn = 0; turn < 20; turn++) {
        CrossCoreSetFlag<0, PIPE_MTE3>(3); /* counter_overflows */
        if (mended)
            CrossCoreWaitFlag(3);
    }
}

SCENARIO(cores_share_a_line) {
    fill_own_tile(x, y);
    SyncAll();
    y.SetValue(GetBlockIdx() * (mended ? 16 : 1), -1); /* cores_share_a_line */
}

SCENARIO(store_never_cleaned) {
    fill_own_tile(x, y);
    y.SetValue(own_tile(), -1); /* store_never_cleaned */
    if (mended)
        clean(y[own_tile()]);
    SyncAll();
    clean(y[next_tile()]);
    Duplicate(local(1), y.GetValue(next_tile()), 8); /* store_never_cleaned other */
}

/* x is the flags. The twin raises its flag only once its store is complete. */
SCENARIO(flag_in_gm_raised_early) {
    Duplicate(local(0), 1, kTile);
    fence<HardEvent::V_MTE3>();
    DataCopy(y[own_tile()], local(0), kTile); /* flag_in_gm_raised_early other */
    if (mended)
        fence<HardEvent::MTE3_S>();
    x.SetValue(own_tile(), -1);
    clean(x[own_tile()]);
    do
        clean(x[next_tile()]);
    while (x.GetValue(next_tile()) != -1);
    DataCopy(local(1), y[next_tile()], kTile); /* flag_in_gm_raised_early */
    keep(y, local(1));
}

/* The same with copies for flags. */
SCENARIO(copied_flag_raised_early) {
    if (GetBlockIdx() != 0) {
        do
            DataCopy(local(1), x, 8);
        while (local(1).GetValue(0) != -1);
        DataCopy(local(2), y, kTile); /* copied_flag_raised_early */
        keep(y, local(2));
        return;
    }
    Duplicate(local(0), -1, kWords);
    fence<HardEvent::V_MTE3>();
    if (!mended)
        DataCopy(x, local(0), 8);
    DataCopy(y, local(0), kWords); /* copied_flag_raised_early other */
    PipeBarrier<PIPE_MTE3>();
    DataCopy(x[mended ? 0 : 8], local(0), 8);
    keep(y, local(0));
}

/* x is the workspace of the barrier. */
SCENARIO(software_barrier_skipped) {
    Duplicate(local(0), 0, kTile);
    fence<HardEvent::V_MTE3>();
    DataCopy(x[GetBlockIdx() * 8], local(0), 8);
    SyncAll();
    fetch(x[kTile]);
    DataCopy(y[own_tile()], local(0), kTile); /* software_barrier_skipped other */
    if (mended)
        SyncAll(x, local(2));
    DataCopy(local(1), y[next_tile()], kTile); /* software_barrier_skipped */
    keep(y, local(1));
}
