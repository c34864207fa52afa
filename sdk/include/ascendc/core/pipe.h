/* The allocators of on-chip memory: TPipe, TBufPool and LocalMemAllocator. */
#ifndef AICSIM_ASCENDC_CORE_PIPE_H
#define AICSIM_ASCENDC_CORE_PIPE_H

#include "ascendc/core/queue.h"
#include "ascendc/core/rules.h"
#include "c_api/dma/common.h"

namespace AscendC {
class TPipe;
} // namespace AscendC

namespace aicsim {

AIC_API AscendC::TPipe *&current_pipe() {
    static AscendC::TPipe *pipe;
    return pipe;
}

/* While a vector core is a client of the Matmul library, this has its cube core make a copy into
 * L1 for it: of bursts, or of rows that become NZ. */
using L1Courier = void (*)(const aic_block_copy *bursts, const aic_nz_copy *rows, bool is_from_ub);

AIC_API L1Courier &l1_courier() {
    static L1Courier courier;
    return courier;
}

/* What an allocator may hand out. */
AIC_API uint32_t capacity_of(Hardware hardware) {
    constexpr aic_spr sizes[] = {AIC_SPR_L1_BYTES,  AIC_SPR_L0A_BYTES, AIC_SPR_L0B_BYTES,
                                 AIC_SPR_L0C_BYTES, AIC_SPR_BT_BYTES,  AIC_SPR_FB_BYTES};
    if (hardware == Hardware::GM)
        return AIC_WINDOW_BYTES;
    if (hardware == Hardware::UB)
        return aic_usable_ub() - aic_ub_heap.late_array_bytes;
    return uint32_t(aic_get_spr(sizes[int(hardware) - int(Hardware::L1)]));
}

/* Arrays with a qualifier such as __ubuf__ come first. */
AIC_API uint32_t first_free_byte(Hardware hardware) {
    return aic_placed_bytes[space_of(hardware)];
}

/* Where an allocator starts. */
AIC_API uint32_t start_heap(Hardware hardware) {
    if (hardware == Hardware::UB)
        aic_ub_heap.is_started = true;
    return first_free_byte(hardware);
}

#define AIC_OVERHANG "allocating %u x %u bytes of %s at offset %u runs past its end at %u"

/* Takes `count` pieces of `bytes` bytes at `next`, and returns the address of the first. */
AIC_API uint32_t carve(Hardware hardware, uint32_t &next, uint32_t limit, uint64_t count,
                       uint64_t bytes) {
    uint32_t address = next;
    uint64_t end = address + count * aic_round_up_to_block(bytes);
    if (end > limit)
        AIC_FAIL(CAPACITY, AIC_OVERHANG, count, bytes, name_of(hardware), address, limit);
    next = uint32_t(end);
    return address;
}

/* A device does not refuse an allocation, and two kinds that do not fit can work there: one that
 * ends in the room for spilled registers, and a TBuf whose excess is never used. Returns the
 * address in the lower half, and that of the next allocation in the upper. */
__aicore__ __attribute__((noinline, cold)) inline uint64_t
place_overhang(Hardware hardware, uint32_t address, uint32_t count, uint32_t bytes, bool is_tbuf) {
    uint32_t limit = capacity_of(hardware);
    uint32_t whole = hardware == Hardware::UB ? uint32_t(aic_get_spr(AIC_SPR_UB_BYTES)) : limit;
    uint64_t end = address + count * aic_round_up_to_block(bytes);
    bool is_own = hardware == Hardware::UB ? kHasVector : kHasCube;
    if (end + AIC_UB_FOR_LIBRARY <= whole && !aic_ub_heap.late_array_bytes) {
        if (is_own)
            AIC_WARN(CAPACITY,
                     AIC_OVERHANG "\na device keeps the bytes after that for the registers that a "
                                  "vector function spills, which would overwrite the tensor",
                     count, bytes, name_of(hardware), address, limit);
        return end << 32 | address;
    }
    if (!is_tbuf)
        AIC_FAIL(CAPACITY, AIC_OVERHANG, count, bytes, name_of(hardware), address, limit);
    if (is_own)
        AIC_WARN(CAPACITY, AIC_OVERHANG "\nany use of %s is an error", count, bytes,
                 name_of(hardware), address, limit,
                 hardware == Hardware::UB ? "this TBuf" : "the excess");
    /* In UB the excess depends on a tiling, so any use is made a fault, past the real end. */
    return hardware == Hardware::UB ? uint64_t(address) << 32 | whole
                                    : uint64_t(limit) << 32 | address;
}

#undef AIC_OVERHANG

/* Carves from a whole buffer. */
AIC_API uint32_t carve_heap(Hardware hardware, uint32_t &next, uint64_t count, uint64_t bytes,
                            bool is_tbuf = false) {
    /* Libraries claim the whole fixpipe buffer, of which the chip file gives only the part that
     * holds scales. A use past that part is still a fault. */
    uint32_t limit = hardware == Hardware::FIXBUF ? AIC_WINDOW_BYTES : capacity_of(hardware);
    uint32_t address = next;
    uint64_t end = address + count * aic_round_up_to_block(bytes);
    if (end > limit) {
        uint64_t both = place_overhang(hardware, address, count, bytes, is_tbuf);
        address = uint32_t(both), end = both >> 32;
    }
    next = uint32_t(end);
    if (hardware == Hardware::UB)
        aic_ub_heap.end = next;
    return address;
}

AIC_RULE(
    OnePipe, ILLEGAL, kWarning, kWarning, (others), others != 0,
    "a TPipe is made while another is alive, so both hand out the same memory and events\ncall "
    "Destroy on the first one before");

/* Counts the TPipes that are alive. */
AIC_CHECKER void count_pipes(uint32_t *alive, const uint32_t *values) {
    if (values[0] == 1)
        rules::enforce<OnePipe>(*alive);
    *alive += values[0];
}
__BLOCK_LOCAL__ inline uint32_t pipes_alive;

/* The records of the buffers that one allocator has handed out. */
template <uint32_t capacity> class BufferTable {
public:
    /* Gives `owner` `count` buffers, the first at `address`. */
    template <typename Owner>
    AIC_API void assign(Owner &owner, uint8_t count, uint32_t address, uint32_t bytes) {
        AscendC::TBufHandle first = take(count);
        bytes = uint32_t(aic_round_up_to_block(bytes));
        owner.InitStartBufHandle(first, count, bytes);
        for (uint32_t i = 0; i < count; i++)
            owner.InitBufHandle(this, i, first, address + i * bytes, bytes);
    }

    AIC_API AscendC::TBufHandle take(uint32_t count) {
        if (used + count > capacity)
            AIC_FAIL(CAPACITY, "InitBuffer needs more than the %u buffers that its pool can track",
                     capacity);
        used += count;
        return handle(used - count);
    }

    AIC_API AscendC::TBufHandle handle(uint32_t index) {
        return reinterpret_cast<AscendC::TBufHandle>(&buffers_[index]);
    }

    AIC_API void release() {
        consume_free_events(buffers_, used);
        used = 0;
    }

    uint32_t used = 0;

private:
    Buffer buffers_[capacity];
};

/* A part of a buffer that is handed out again and again. */
template <TPosition position, uint32_t capacity> struct Pool {
    static constexpr Hardware hardware = AscendC::GetPhyType(position);

    AIC_API Pool() {}
    AIC_API ~Pool() { buffers.release(); }

    AIC_API void place(uint32_t address, uint32_t bytes) {
        buffers.release();
        start = next = address;
        end = address + uint32_t(aic_round_up_to_block(bytes));
    }

    template <typename Other> AIC_API void share(const Other &other, uint32_t bytes) {
        uint32_t address = other.start;
        place(carve(hardware, address, other.end, 1, bytes), bytes);
    }

    AIC_API void reset() {
        buffers.release();
        undeclare(hardware, start, next - start);
        next = start;
    }

    uint32_t start = 0, next = 0, end = 0;
    BufferTable<capacity> buffers;
};

} // namespace aicsim

/* The members of a pool that TPipe::InitBufPool can fill, for a class that allocates its own way.
 */
#define EXTERN_IMPL_BUFPOOL(Class, position, capacity)      \
public:                                                     \
    static constexpr AscendC::TPosition poolPos = position; \
    AIC_API void Init() {                                   \
        pool_.buffers.release();                            \
    }                                                       \
    AIC_API void Reset() {                                  \
        pool_.reset();                                      \
    }                                                       \
    AIC_API AscendC::TBufHandle GetBufHandle(uint8_t i) {   \
        return pool_.buffers.handle(i);                     \
    }                                                       \
    AIC_API void SetCurAddr(uint32_t address) {             \
        pool_.next = address;                               \
    }                                                       \
    AIC_API uint32_t GetCurAddr() const {                   \
        return pool_.next;                                  \
    }                                                       \
    AIC_API void SetCurBufSize(uint8_t count) {             \
        pool_.buffers.used = count;                         \
    }                                                       \
    AIC_API uint8_t GetCurBufSize() const {                 \
        return uint8_t(pool_.buffers.used);                 \
    }                                                       \
    aicsim::Pool<position, capacity> pool_

namespace AscendC {

AIC_API void InitSocState() {
    asc_init();
}

template <TPosition position, uint32_t capacity = 4> class TBufPool {
public:
    AIC_API TBufPool() {}

    template <typename Queue> AIC_API bool InitBuffer(Queue &queue, uint8_t count, uint32_t bytes) {
        pool_.buffers.assign(queue, count, Carve(count, bytes), bytes);
        return true;
    }
    template <TPosition at> AIC_API bool InitBuffer(TBuf<at> &buffer, uint32_t bytes) {
        return InitBuffer(buffer, 1, bytes);
    }

    template <typename Part> AIC_API bool InitBufPool(Part &part, uint32_t bytes) {
        part.pool_.place(Carve(1, bytes), bytes);
        return true;
    }
    template <typename Part, typename Shared>
    AIC_API bool InitBufPool(Part &part, uint32_t bytes, Shared &shared) {
        part.pool_.share(shared.pool_, bytes);
        return true;
    }

    EXTERN_IMPL_BUFPOOL(TBufPool, position, capacity);

private:
    AIC_API uint32_t Carve(uint8_t count, uint32_t bytes) {
        return aicsim::carve(pool_.hardware, pool_.next, pool_.end, count, bytes);
    }
};

class TPipe {
public:
    AIC_API TPipe() { Init(); }
    AIC_API ~TPipe() {
        if (is_live_)
            Destroy();
        if (aicsim::current_pipe() == this)
            aicsim::current_pipe() = nullptr;
    }

    AIC_API void Init() {
        if (!is_live_)
            AIC_CHECK(aicsim::count_pipes, &aicsim::pipes_alive, 1);
        is_live_ = true;
        aicsim::current_pipe() = this;
        aicsim::IdPool::get().hold_l0_flags(true);
        Restart();
    }
    AIC_API void Reset() {
        Release();
        Restart();
    }
    AIC_API void DestroyWithoutPipeAll() {
        Release();
        aicsim::IdPool::get().hold_l0_flags(false);
        if (is_live_)
            AIC_CHECK(aicsim::count_pipes, &aicsim::pipes_alive, -1);
        is_live_ = false;
    }
    AIC_API void Destroy() {
        DestroyWithoutPipeAll();
        PipeBarrier<PIPE_ALL>();
    }

    template <typename Queue> AIC_API bool InitBuffer(Queue &queue, uint8_t count, uint32_t bytes) {
        buffers_.assign(queue, count, Carve(Queue::bufferType, count, bytes), bytes);
        return true;
    }
    template <TPosition position> AIC_API bool InitBuffer(TBuf<position> &buffer, uint32_t bytes) {
        buffers_.assign(buffer, 1, Carve(GetPhyType(position), 1, bytes, true), bytes);
        return true;
    }
    /* Each tuple is the address and the length of one buffer. */
    template <typename Queue, typename Address, typename Length, typename... Rest>
    AIC_API bool InitBuffer(Queue &queue, const Std::tuple<Address, Length> &place,
                            const Rest &...rest) {
        const Std::tuple<uint32_t, uint32_t> places[] = {place, rest...};
        constexpr uint8_t count = 1 + sizeof...(rest);
        TBufHandle first = buffers_.take(count);
        queue.InitStartBufHandle(first, count, 0);
        for (uint32_t i = 0; i < count; i++)
            queue.InitBufHandle(this, i, first, Std::get<0>(places[i]), Std::get<1>(places[i]));
        return true;
    }

    template <typename Part> AIC_API bool InitBufPool(Part &part, uint32_t bytes) {
        part.pool_.place(Carve(part.pool_.hardware, 1, bytes), bytes);
        return true;
    }
    template <typename Part, typename Shared>
    AIC_API bool InitBufPool(Part &part, uint32_t bytes, Shared &shared) {
        part.pool_.share(shared.pool_, bytes);
        return true;
    }

    template <HardEvent event> AIC_API TEventID AllocEventID() {
        return aicsim::IdPool::get().take_event(event);
    }
    template <HardEvent event> AIC_API void ReleaseEventID(TEventID id) {
        aicsim::IdPool::get().release_event(event, id);
    }
    template <HardEvent event> AIC_API TEventID FetchEventID() { return FetchEventID(event); }
    AIC_API TEventID FetchEventID(HardEvent event) {
        return aicsim::IdPool::get().peek_event(event);
    }

    /* The offset of the first byte that is not allocated. */
    template <TPosition position> constexpr uint32_t GetQueueEndAddress() const {
        return next_[int(GetPhyType(position))];
    }

    /* A place in GM to spill UB to. The copies are in ascendc/data_copy/spill.h. */
    template <typename T> AIC_API void InitSpmBuffer(const GlobalTensor<T> &workspace, int32_t) {
        spill_ = (uint8_t *)workspace.GetPhyAddr();
    }
    template <typename T, typename Extent>
    AIC_API void WriteSpmBuffer(const LocalTensor<T> &src, const Extent &extent,
                                int32_t offset = 0);
    template <typename T, typename Extent>
    AIC_API void ReadSpmBuffer(const LocalTensor<T> &dst, const Extent &extent, int32_t offset = 0);

private:
    static constexpr uint32_t kMaxBuffers = 64;

    AIC_API uint32_t Carve(Hardware hardware, uint8_t count, uint32_t bytes, bool is_tbuf = false) {
        /* The clients of one cube core each get a part of its L1. */
        bool is_shared = !aicsim::kHasCube && hardware == Hardware::L1 && aicsim::l1_courier();
        uint32_t parts = is_shared ? uint32_t(aic_get_spr(AIC_SPR_SUB_BLOCK_NUM)) : 1;
        uint32_t part = is_shared ? uint32_t(aic_get_spr(AIC_SPR_SUB_BLOCK_IDX)) : 0;
        return aicsim::carve_heap(hardware, next_[int(hardware)], parts * count, bytes, is_tbuf) +
               part * count * uint32_t(aic_round_up_to_block(bytes));
    }

    AIC_API void Restart() {
        InitSocState();
        aicsim::IdPool::get().reset();
        for (uint32_t &next : next_)
            next = 0;
        next_[int(Hardware::UB)] = aicsim::start_heap(Hardware::UB);
    }

    AIC_API void Release() {
        buffers_.release();
        for (int i = int(Hardware::UB); i < int(Hardware::MAX); i++)
            aicsim::undeclare(Hardware(i), 0, AIC_WINDOW_BYTES);
    }

    uint32_t next_[int(Hardware::MAX)];
    uint8_t *spill_ = nullptr;
    bool is_live_ = false;
    aicsim::BufferTable<kMaxBuffers> buffers_;
};

template <Hardware hardware = Hardware::UB> class LocalMemAllocator {
public:
    AIC_API LocalMemAllocator() { aicsim::undeclare(hardware, 0, AIC_WINDOW_BYTES); }

    constexpr uint32_t GetCurAddr() const { return next_; }

    template <TPosition position, typename T> AIC_API LocalTensor<T> Alloc(uint32_t elements) {
        static_assert(GetPhyType(position) == hardware, "the position is in another buffer");
        uint64_t bytes = aicsim::bytes_of<PrimT<T>>(uint64_t(elements));
        uint32_t address = aicsim::carve_heap(hardware, next_, 1, bytes);
        aicsim::declare(hardware, address, next_ - address);
        return LocalTensor<T>(position, address, elements);
    }
    template <TPosition position, typename T, uint32_t elements> AIC_API LocalTensor<T> Alloc() {
        return Alloc<position, T>(elements);
    }
    template <typename T> AIC_API LocalTensor<T> Alloc(uint32_t elements) {
        return Alloc<aicsim::default_position(hardware), T>(elements);
    }
    template <typename T, uint32_t elements> AIC_API LocalTensor<T> Alloc() {
        return Alloc<T>(elements);
    }
    template <typename Trait> AIC_API LocalTensor<Trait> Alloc() {
        return Alloc<Trait::tPos, Trait>(aicsim::size_of(Trait().GetLayout().GetShape()));
    }

private:
    uint32_t next_ = aicsim::start_heap(hardware);
};

} // namespace AscendC

AIC_API AscendC::TPipe *GetTPipePtr() {
    return aicsim::current_pipe();
}

namespace AscendC {

using ::GetTPipePtr;

/* Lends all that is not allocated, until the next call. */
template <typename T, TPosition position> AIC_API bool PopStackBuffer(LocalTensor<T> &tensor) {
    const TPipe *pipe = GetTPipePtr();
    uint32_t start = pipe ? pipe->GetQueueEndAddress<position>()
                          : Std::max(aic_ub_heap.end, aicsim::first_free_byte(Hardware::UB));
    uint32_t bytes = Std::max(aicsim::capacity_of(GetPhyType(position)), start) - start;
    tensor = LocalTensor<T>(position, start, aicsim::elements_in<PrimT<T>>(bytes));
    /* The mark tells the checker that this is a loan and no tensor. */
    if (GetPhyType(position) == Hardware::UB)
        AIC_ISSUE(declare, AIC_NONE, AIC_NONE, AIC_AUTO_SYNC, .address = start, .bytes = bytes);
    return bytes > 0;
}

} // namespace AscendC

#endif
