/* Cooperative groups: a block, and groups of threads within one warp. */
#ifndef AICSIM_SIMT_GROUPS_H
#define AICSIM_SIMT_GROUPS_H

#include "simt/api.h"

namespace cooperative_groups {

/* clang-format off */
struct thread_block {
    AIC_API static void sync() { asc_syncthreads(); }
    AIC_API static dim3 group_index() { return blockIdx; }
    AIC_API static dim3 thread_index() { return threadIdx; }
    AIC_API static dim3 dim_threads() { return blockDim; }
    AIC_API static dim3 group_dim() { return blockDim; }
    AIC_API static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
    AIC_API static unsigned size() { return num_threads(); }
    AIC_API static unsigned thread_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
};

/* A warp's threads keep in step, so sync has only their accesses to order. */
struct coalesced_group {
    uint32_t lanes, place = 0, places = 1;

    AIC_API void sync() const { asc_ballot(1); __asm__ volatile("" : : : "memory"); }
    AIC_API unsigned long long num_threads() const { return __popc(lanes); }
    AIC_API unsigned long long size() const { return num_threads(); }
    AIC_API unsigned long long thread_rank() const { return __popc(lanes & lanemask_lt()); }
    AIC_API unsigned long long meta_group_rank() const { return place; }
    AIC_API unsigned long long meta_group_size() const { return places; }
    AIC_API int any(int predicate) const { return (asc_ballot(predicate) & lanes) != 0; }
    AIC_API int all(int predicate) const { return !any(!predicate); }
    template <typename T> AIC_API T shfl(T value, int rank) const { return asc_shfl(value, lane_of(unsigned(rank) % size())); }
    template <typename T> AIC_API T shfl_up(T value, unsigned delta) const { return from(value, thread_rank() - delta); }
    template <typename T> AIC_API T shfl_down(T value, unsigned delta) const { return from(value, thread_rank() + delta); }
    template <typename T> AIC_API T shfl_xor(T value, unsigned mask) const { return from(value, thread_rank() ^ mask); }
    /* clang-format on */

    AIC_API unsigned ballot(int predicate) const {
        unsigned ayes = asc_ballot(predicate), packed = 0, rank = 0;
        for (uint32_t left = lanes; left; left &= left - 1)
            packed |= (ayes >> __builtin_ctz(left) & 1) << rank++;
        return packed;
    }

    AIC_API uint32_t lanes_from(uint64_t rank) const {
        uint32_t left = lanes;
        for (; rank > 0 && left; rank--)
            left &= left - 1;
        return left;
    }

    AIC_API unsigned lane_of(uint64_t rank) const { return __builtin_ctz(lanes_from(rank)); }

    template <typename T> AIC_API T from(T value, uint64_t rank) const {
        return shfl(value, rank < size() ? rank : thread_rank());
    }
};

using thread_group = coalesced_group;

template <unsigned Size, typename Parent = void> struct thread_block_tile : coalesced_group {
    static_assert(Size <= AIC_WARP_THREADS, "tiles of more than one warp are not supported");
    static_assert(__builtin_popcount(Size) == 1, "the size of a tile is a power of two");
    AIC_API thread_block_tile(const coalesced_group &group) : coalesced_group(group) {}
};

AIC_API thread_block this_thread_block() {
    return {};
}

AIC_API coalesced_group coalesced_threads() {
    return {asc_activemask()};
}

AIC_API coalesced_group tiled_partition(const thread_block &block, unsigned size) {
    return {UINT32_MAX >> (AIC_WARP_THREADS - size) << (laneid() & -size),
            block.thread_rank() / size, (block.size() + size - 1) / size};
}

AIC_API coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
    uint32_t place = parent.thread_rank() / size;
    return {parent.lanes_from(place * size) & ~parent.lanes_from((place + 1) * size), place,
            uint32_t((parent.size() + size - 1) / size)};
}

template <unsigned Size, typename Parent>
AIC_API thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return tiled_partition(parent, Size);
}

AIC_API coalesced_group binary_partition(const coalesced_group &parent, bool predicate) {
    uint32_t ayes = asc_ballot(predicate);
    return {parent.lanes & (predicate ? ayes : ~ayes), predicate, 2};
}

} // namespace cooperative_groups

#endif
