/* The kernels here include nothing of Ascend C. */
#pragma once

template <typename T> __aicore__ inline __ubuf__ T *in_ub(uint64_t offset) {
    return (__ubuf__ T *)get_imm(offset);
}

__aicore__ inline void order(pipe_t from, pipe_t to) {
    set_flag(from, to, EVENT_ID0);
    wait_flag(from, to, EVENT_ID0);
}

/* The word of a copy of one burst. */
constexpr uint64_t burst_of(uint64_t bytes) {
    return 1 << 4 | bytes / 32 << 16;
}
