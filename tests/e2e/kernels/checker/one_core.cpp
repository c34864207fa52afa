/* Bugs within a vector core. See scenario.h. */
#include "c_api/asc_simd.h"
#include "scenario.h"

namespace {

__aicore__ inline void load(const Local &to, const Global &from, uint32_t words = kWords) {
    DataCopy(to, from, words);
    PipeBarrier<PIPE_ALL>();
}

__aicore__ inline void finish(const Global &y, const Local &result) {
    PipeBarrier<PIPE_ALL>();
    DataCopy(y, result, kWords);
}

} // namespace

/* The next load is so slow that the data comes out right. */
SCENARIO(input_freed_early) {
    Local in = local(0), out = local(1);
    for (uint32_t turn = 0; turn < 2; turn++) {
        DataCopy(in, x[turn * kWords / 2], kWords / 2); /* input_freed_early */
        fence<HardEvent::MTE2_V>();
        if (!mended)
            fence<HardEvent::V_MTE2>();
        Adds(out[turn * kWords / 2], in, 1, kWords / 2); /* input_freed_early other */
        if (mended)
            fence<HardEvent::V_MTE2>();
    }
    finish(y, out);
}

/* GetValue is synchronised automatically, and a pointer is not. */
SCENARIO(raw_read_of_load) {
    DataCopy(local(0), x, kWords);                                    /* raw_read_of_load other */
    int32_t index = mended ? local(0).GetValue(3) : raw(local(0))[3]; /* raw_read_of_load */
    Duplicate(local(1), index, kWords);
    finish(y, local(1));
}

SCENARIO(raw_store_then_copy) {
    load(local(0), x);
    raw(local(0))[5] = 1; /* raw_store_then_copy other */
    if (mended)
        fence<HardEvent::S_MTE3>();
    DataCopy(y, local(0), kWords); /* raw_store_then_copy */
}

/* What the scalar unit has waited for is also behind all that it then issues. */
SCENARIO(order_through_the_scalar_unit) {
    Duplicate(local(0), 7, kWords); /* order_through_the_scalar_unit other */
    if (mended)
        local(0).GetValue(kWords - 1);
    DataCopy(y, local(0), kWords); /* order_through_the_scalar_unit */
}

SCENARIO(queue_skipped) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(queue, 2, kBytes);
    Local in = queue.AllocTensor<int32_t>();
    DataCopy(in, x, kWords); /* queue_skipped other */
    if (mended) {
        queue.EnQue(in);
        in = queue.DeQue<int32_t>();
    }
    Adds(local(4), in, 1, kWords); /* queue_skipped */
    queue.FreeTensor(in);
    finish(y, local(4));
}

SCENARIO(vector_after_vector) {
    load(local(0), x);
    asc_add(raw(local(1)), raw(local(0)), raw(local(0)), kWords); /* vector_after_vector other */
    if (mended)
        PipeBarrier<PIPE_V>();
    asc_add(raw(local(2)), raw(local(1)), raw(local(0)), kWords); /* vector_after_vector */
    finish(y, local(2));
}

SCENARIO(load_between_vectors) {
    asc_duplicate(raw(local(1)), 3, kWords); /* load_between_vectors other */
    DataCopy(local(0), x, kWords);
    fence<HardEvent::MTE2_V>();
    if (mended)
        PipeBarrier<PIPE_V>();
    asc_add(raw(local(2)), raw(local(1)), raw(local(0)), kWords); /* load_between_vectors */
    finish(y, local(2));
}

SCENARIO(store_then_reload) {
    load(local(0), x);
    DataCopy(y, local(0), kWords); /* store_then_reload other */
    if (mended)
        fence<HardEvent::MTE3_MTE2>();
    DataCopy(local(1), y, kWords); /* store_then_reload */
    finish(y, local(1));
}

SCENARIO(overlapping_stores) {
    load(local(0), x);
    DataCopy(y, local(0), kWords); /* overlapping_stores other */
    if (mended)
        PipeBarrier<PIPE_MTE3>();
    DataCopy(y[8], local(0), 8); /* overlapping_stores */
}

SCENARIO(same_bytes_stored_twice) {
    load(local(0), x);
    DataCopy(y, local(0), kWords); /* same_bytes_stored_twice other */
    if (!mended)
        DataCopy(y[8], local(0)[8], 8); /* same_bytes_stored_twice */
}

SCENARIO(rounded_rows_overlap) {
    load(local(0), x);
    DataCopy(y, local(0), 16); /* rounded_rows_overlap other */
    if (mended)
        PipeBarrier<PIPE_MTE3>();
    DataCopy(y[12], local(0), kWords - 16); /* rounded_rows_overlap */
    PipeBarrier<PIPE_MTE3>();
    DataCopy(y[kWords - 8], local(0), 8);
}

SCENARIO(padding_read_while_loaded) {
    load(local(0), x);
    load(local(1), x);
    DataCopy(local(0)[kTile - 8], x, 8);                     /* padding_read_while_loaded other */
    Adds(local(2), local(0), 1, mended ? kTile - 8 : kTile); /* padding_read_while_loaded */
    finish(y, local(1));
}

SCENARIO(overlapping_loads_unused) {
    DataCopy(local(0), x, kTile); /* overlapping_loads_unused other */
    if (mended)
        PipeBarrier<PIPE_MTE2>();
    DataCopy(local(0), x[kTile], kTile); /* overlapping_loads_unused */
    load(local(1), x);
    finish(y, local(1));
}

SCENARIO(overlapping_loads_used) {
    DataCopy(local(0), x, kWords); /* overlapping_loads_used other */
    if (mended)
        PipeBarrier<PIPE_MTE2>();
    DataCopy(local(0), x[kTile], kTile); /* overlapping_loads_used */
    finish(y, local(0));
}

SCENARIO(same_bytes_loaded_twice) {
    DataCopy(local(0), x, kWords); /* same_bytes_loaded_twice other */
    if (!mended)
        DataCopy(local(0), x, kTile); /* same_bytes_loaded_twice */
    finish(y, local(0));
}

SCENARIO(wait_without_set) {
    for (uint32_t turn = 0; turn < 2; turn++) {
        DataCopy(local(turn), x, kWords);
        if (turn == 0 || mended)
            SetFlag<HardEvent::MTE2_V>(1);
        WaitFlag<HardEvent::MTE2_V>(1); /* wait_without_set */
    }
    finish(y, local(1));
}

SCENARIO(id_never_set) {
    volatile int ids[2];
    ids[mended ? 0 : 1] = 1;
    load(local(0), x);
    int id = ids[0];                   // NOLINT(clang-analyzer-core.uninitialized.Assign)
    SetFlag<HardEvent::MTE3_MTE2>(id); /* id_never_set */
    WaitFlag<HardEvent::MTE3_MTE2>(id);
    finish(y, local(0));
}

SCENARIO(nested_fences) {
    load(local(0), x);
    int inner = mended ? 3 : 2;
    SetFlag<HardEvent::MTE3_V>(2);        /* nested_fences other */
    SetFlag<HardEvent::MTE3_MTE2>(inner); /* nested_fences */
    WaitFlag<HardEvent::MTE3_MTE2>(inner);
    WaitFlag<HardEvent::MTE3_V>(2);
    finish(y, local(0));
}

SCENARIO(double_set) {
    load(local(0), x);
    SetFlag<HardEvent::MTE2_V>(1);              /* double_set other */
    SetFlag<HardEvent::MTE2_V>(mended ? 2 : 1); /* double_set */
    WaitFlag<HardEvent::MTE2_V>(1);
    WaitFlag<HardEvent::MTE2_V>(mended ? 2 : 1);
    finish(y, local(0));
}

SCENARIO(double_set_in_time) {
    DataCopy(local(0), x, kWords);
    SetFlag<HardEvent::MTE2_V>(1); /* double_set_in_time other */
    DataCopy(local(1), x, kWords);
    SetFlag<HardEvent::MTE2_V>(mended ? 2 : 1); /* double_set_in_time */
    WaitFlag<HardEvent::MTE2_V>(1);
    WaitFlag<HardEvent::MTE2_V>(mended ? 2 : 1);
    finish(y, local(0));
}

SCENARIO(fence_on_a_set_flag) {
    SetFlag<HardEvent::MTE3_V>(1); /* fence_on_a_set_flag other */
    load(local(0), x);
    SetFlag<HardEvent::MTE3_V>(mended ? 2 : 1); /* fence_on_a_set_flag */
    WaitFlag<HardEvent::MTE3_V>(mended ? 2 : 1);
    finish(y, local(0));
    WaitFlag<HardEvent::MTE3_V>(1);
}

SCENARIO(id_shared_with_a_queue) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(queue, 1, kBytes);
    queue.FreeTensor(queue.AllocTensor<int32_t>()); /* id_shared_with_a_queue other */
    int id = mended ? pipe.FetchEventID(HardEvent::V_MTE2) : 0;
    SetFlag<HardEvent::V_MTE2>(id); /* id_shared_with_a_queue */
    WaitFlag<HardEvent::V_MTE2>(id);
    load(local(1), x);
    finish(y, local(1));
}

SCENARIO(set_left_over) {
    load(local(0), x);
    SetFlag<HardEvent::V_MTE2>(4); /* set_left_over */
    if (mended)
        WaitFlag<HardEvent::V_MTE2>(4);
    finish(y, local(0));
}

SCENARIO(past_capacity) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> first, second;
    pipe.InitBuffer(first, 100 * 1024);
    pipe.InitBuffer(second, (mended ? 80 : 100) * 1024); /* past_capacity */
    load(second.Get<int32_t>(), x);
    finish(y, second.Get<int32_t>());
}

SCENARIO(past_tensor) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> small;
    pipe.InitBuffer(small, mended ? 64 : 32); /* past_tensor other */
    Duplicate(small.Get<int32_t>(), 0, 16);   /* past_tensor */
    load(local(1), x);
    finish(y, local(1));
}

/* Filling GM goes through whatever UB no allocator has handed out. */
SCENARIO(scratch_over_data) {
    LocalMemAllocator<Hardware::UB> allocator;
    Local data = mended ? allocator.Alloc<int32_t>(kWords) : local(0);
    DataCopy(data, x, kWords); /* scratch_over_data other */
    PipeBarrier<PIPE_ALL>();
    InitOutput(x, kWords, 0); /* scratch_over_data */
    finish(y, data);
}

SCENARIO(misaligned_operand) {
    load(local(0), x);
    Adds(local(1), local(0)[mended ? 8 : 1], 1, kTile); /* misaligned_operand */
    finish(y, local(0));
}

SCENARIO(overlapping_operands) {
    load(local(0), x);
    Adds(local(0)[mended ? 0 : 64], local(0), 1, 7 * kTile); /* overlapping_operands */
    finish(y, local(0));
}

SCENARIO(overlap_within_a_repeat) {
    load(local(0), x);
    Adds(local(0), local(0)[mended ? 64 : 8], 1, kTile); /* overlap_within_a_repeat */
    finish(y, local(0));
}

SCENARIO(past_allocation) {
    DataCopy(local(0), x[mended ? 0 : 8], kWords); /* past_allocation */
    finish(y, local(0));
}

SCENARIO(into_padding) {
    DataCopy(local(0), x[mended ? 0 : 7], kWords); /* into_padding */
    load(local(1), x);
    finish(y, local(1));
}

SCENARIO(over_a_neighbour) {
    load(local(0), x);
    finish(y, local(0));
    PipeBarrier<PIPE_ALL>();
    DataCopy(y[y.GetSize() - (mended ? 8 : 5)], local(0), 8); /* over_a_neighbour */
}

SCENARIO(size_never_given) {
    Global unsized;
    if (mended)
        unsized = x;
    else
        unsized.SetGlobalBuffer(const_cast<__gm__ int32_t *>(x.GetPhyAddr()));
    Duplicate(local(0), int32_t(unsized.GetSize()), kWords); /* size_never_given */
    finish(y, local(0));
}

SCENARIO(padding_copied_out) {
    load(local(0), x);
    DataCopy(y[8], local(0), kWords - 8);
    Duplicate(local(1), 0, mended ? 8 : 5);
    Adds(local(2), local(1), 1, 8); /* padding_copied_out other */
    fence<HardEvent::V_MTE3>();
    DataCopy(y, local(2), 8); /* padding_copied_out */
}

/* The twin also computes on undefined padding, but leaves it behind. */
SCENARIO(padding_summed) {
    LocalTensor<float> values = local(1).ReinterpretCast<float>();
    load(local(0), x);
    Duplicate(values, 1.0f, 60);
    Adds(values, values, 1.0f, 64); /* padding_summed other */
    WholeReduceSum(local(0).ReinterpretCast<float>(), values, mended ? 60 : 64, 1, 1, 1, 8);
    fence<HardEvent::V_MTE3>();
    DataCopy(y, local(0), kWords); /* padding_summed */
}

/* The twin only moves the undefined value. */
SCENARIO(undefined_steers) {
    load(local(0), x);
    int32_t value = local(1).GetValue(9); /* undefined_steers other */
    if (mended)
        local(2).SetValue(0, value);
    else if (value > 0) /* undefined_steers */
        Duplicate(local(0), 1, kTile);
    finish(y, local(0));
}

/* These loops are harmless for a long way, which must not hide where they stop being so. */
SCENARIO(walk_into_a_load) {
    load(local(0), x, kWords / 2);
    DataCopy(local(0)[kWords / 2], x[kWords / 2], kWords / 2); /* walk_into_a_load other */
    int32_t sum = 0;
#pragma nounroll
    for (uint32_t i = kWords / 2 - 8; i < kWords; i++)
        sum += mended ? local(0).GetValue(i) : raw(local(0))[i]; /* walk_into_a_load */
    Duplicate(local(1), sum, kWords);
    finish(y, local(1));
}

SCENARIO(walk_into_unwritten) {
    load(local(0), x, mended ? kWords : kWords - 8);
    int32_t sum = 0;
#pragma nounroll
    for (uint32_t i = 0; i < kWords; i++)
        local(1).SetValue(i, sum += local(0).GetValue(i)); /* walk_into_unwritten other */
    PipeBarrier<PIPE_ALL>();
    DataCopy(y, local(1), kWords); /* walk_into_unwritten */
}

SCENARIO(walk_over_a_store) {
    load(local(0), x);
    DataCopy(y[8], local(0)[8], kWords - 8); /* walk_over_a_store other */
    if (mended)
        fence<HardEvent::MTE3_S>();
#pragma nounroll
    for (uint32_t i = 0; i < kWords; i++)
        raw(local(0))[i] = -static_cast<int32_t>(i); /* walk_over_a_store */
    PipeBarrier<PIPE_ALL>();
    DataCopy(y, local(0), 8);
}

/* It counts into every other word, out of order, and the copy takes only the last of them. */
SCENARIO(scattered_counts_copied) {
    load(local(0), x);
    Duplicate(local(1), 0, kWords);
    DataCopy(y, local(0), kWords);
    PipeBarrier<PIPE_ALL>();
#pragma nounroll
    for (uint32_t i = 0; i < kWords / 2; i++)
        raw(local(1))[i * 14 % kWords] += 1; /* scattered_counts_copied other */
    if (mended)
        fence<HardEvent::S_MTE3>();
    DataCopy(y, local(1)[kWords - 8], 8); /* scattered_counts_copied */
}

SCENARIO(tail_never_written) {
    load(local(0), x);
    DataCopy(y, local(0), mended ? kWords : kWords - 8); /* tail_never_written */
}

SCENARIO(stale_line) {
    load(local(0), x);
    int32_t sum = y.GetValue(0);
    DataCopy(y, local(0), kWords); /* stale_line other */
    PipeBarrier<PIPE_ALL>();
    if (mended)
        clean(y);
    Duplicate(local(1), sum + y.GetValue(1), 8); /* stale_line */
}

SCENARIO(store_and_copy_share_a_line) {
    load(local(0), x);
    for (uint32_t i = 0; i < 8; i++)
        y.SetValue(i, 1); /* store_and_copy_share_a_line */
    if (mended)
        clean(y);
    PipeBarrier<PIPE_ALL>();
    DataCopy(y[8], local(0), kWords - 8); /* store_and_copy_share_a_line other */
}

/* The buffer still holds the first tile, so nothing that is read was never written. */
SCENARIO(last_load_rounded_down) {
    for (uint32_t count = kWords; count; count = count == kWords ? 12 : 0) {
        if (mended)
            DataCopyPad(local(0), x, DataCopyExtParams(1, count * 4, 0, 0, 0), {});
        else
            DataCopy(local(0), x, count); /* last_load_rounded_down other */
        PipeBarrier<PIPE_ALL>();
        Adds(local(1), local(0), 1, count);
        PipeBarrier<PIPE_ALL>();
    }
    DataCopy(y, local(1), kWords); /* last_load_rounded_down */
}

SCENARIO(store_rounded_down) {
    load(local(0), x);
    DataCopy(y, local(0), mended ? kWords : kWords - 2); /* store_rounded_down */
}

/* A maximum may take in padding that repeats the first element. A sum may not. */
SCENARIO(repeated_padding_summed) {
    LocalTensor<float> row = local(0).ReinterpretCast<float>();
    load(local(1), x);
    DataCopyExtParams five(1, 20, 0, 0, 0);
    DataCopyPad(local(0), x, five, {}); /* repeated_padding_summed other */
    PipeBarrier<PIPE_ALL>();
    Cast(row, local(0), RoundMode::CAST_NONE, 8);
    if (mended)
        WholeReduceMax(local(1).ReinterpretCast<float>(), row, 8, 1, 1, 1, 8,
                       ReduceOrder::ORDER_ONLY_VALUE);
    else
        WholeReduceSum(local(1).ReinterpretCast<float>(), row, 8, 1, 1, 1, 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(y, local(1), kWords); /* repeated_padding_summed */
}

SCENARIO(repeated_padding_stored) {
    load(local(0), x);
    DataCopyExtParams all(1, mended ? kBytes : kBytes - 4, 0, 0, 0);
    DataCopyPad(local(0), x, all, {}); /* repeated_padding_stored other */
    PipeBarrier<PIPE_ALL>();
    DataCopy(y, local(0), kWords); /* repeated_padding_stored */
}

/* The weights have been used once, and are needed again. */
SCENARIO(neighbour_changed_in_place) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> first, second;
    pipe.InitBuffer(first, kBytes);
    pipe.InitBuffer(second, kBytes);
    Local data = first.Get<int32_t>(), weights = second.Get<int32_t>();
    load(data, x);
    load(weights, x);
    Add(data, data, weights, kWords);
    Muls(data, data, 3, kWords + (mended ? 0 : 8)); /* neighbour_changed_in_place other */
    Add(data, data, weights, kWords);
    PipeBarrier<PIPE_ALL>();
    DataCopy(y, data, kWords); /* neighbour_changed_in_place */
}

SCENARIO(scale_never_set) {
    load(local(0), x);
    load(local(1), x);
    if (mended)
        SetDeqScale(half(1));
    Cast(local(1).ReinterpretCast<half>(), local(0), RoundMode::CAST_NONE, 8); /* scale_never_set */
    finish(y, local(1));
}

SCENARIO(plain_store_meant_as_atomic) {
    load(local(0), x);
    finish(y, local(0));
    PipeBarrier<PIPE_ALL>();
    if (mended)
        set_st_atomic_cfg(0x24); /* the value after a reset */
    else
        SetStoreAtomicConfig<AtomicDtype::ATOMIC_S32, AtomicOp::ATOMIC_SUM>();
    y.SetValue(0, 1); /* plain_store_meant_as_atomic */
}

/* The store races with the load too, but the one missing flag mends both. */
SCENARIO(one_flag_for_two_races) {
    DataCopy(local(0), x, kWords); /* one_flag_for_two_races other */
    if (mended)
        fence<HardEvent::MTE2_V>();
    Adds(local(0), local(0), 1, kWords); /* one_flag_for_two_races */
    fence<HardEvent::V_MTE3>();
    DataCopy(y, local(0), kWords);
}

/* The odd words of a table of 512, in no order, and at one place perhaps an even one. */
__aicore__ inline LocalTensor<uint32_t> scattered_offsets(const Local &room, bool strays) {
    LocalTensor<uint32_t> offsets = room.ReinterpretCast<uint32_t>();
    for (uint32_t i = 0; i < kWords; i++)
        offsets.SetValue(i, (i * i * i / 7 % 256 * 2 + !(strays && i == 900)) * sizeof(int32_t));
    return offsets;
}

SCENARIO(gather_from_a_gap) {
    for (uint32_t i = 1; i < 512; i += 2)
        local(0).SetValue(i, 1);
    Gather(local(1), local(0), scattered_offsets(local(2), !mended), 0, kWords);
    PipeBarrier<PIPE_ALL>();
    DataCopy(y, local(1), kWords); /* gather_from_a_gap */
}

SCENARIO(table_refilled_early) {
    LocalTensor<uint32_t> offsets = scattered_offsets(local(2), false);
    load(local(0), x);
    Gather(local(1), local(0), offsets, 0, kWords); /* table_refilled_early other */
    if (mended)
        fence<HardEvent::V_MTE2>();
    DataCopy(local(0)[256], x, 256); /* table_refilled_early */
    finish(y, local(1));
}

/* Gathers the first and the third quarter of a table, in no order. */
__aicore__ inline void gather_round_a_gap(const Global &x) {
    LocalTensor<uint32_t> offsets = local(2).ReinterpretCast<uint32_t>();
    for (uint32_t i = 0; i < kWords; i++)
        offsets.SetValue(i, (i * i * i / 7 & 0x2ff) * sizeof(int32_t));
    load(local(0), x);
    Gather(local(1), local(0), offsets, 0, kWords);
}

SCENARIO(gap_refilled) {
    gather_round_a_gap(x);
    DataCopy(local(0)[256], x, mended ? 256 : 512); /* gap_refilled */
    finish(y, local(1));
}

SCENARIO(gap_cleared) {
    gather_round_a_gap(x);
    asc_duplicate(raw(local(0)) + 256, 0, mended ? 256 : 512); /* gap_cleared */
    finish(y, local(1));
}

/* The very same instruction fits its tensor at first. */
SCENARIO(tensor_shrinks) {
    TPipe pipe;
#pragma nounroll
    for (uint32_t turn = 0; turn < 2; turn++) {
        TBuf<TPosition::VECCALC> room;
        pipe.InitBuffer(room, turn == 0 || mended ? 64 : 32); /* tensor_shrinks other */
        Duplicate(room.Get<int32_t>(), 0, 16);                /* tensor_shrinks */
        PipeBarrier<PIPE_ALL>();
        pipe.Reset();
    }
    load(local(1), x);
    finish(y, local(1));
}
