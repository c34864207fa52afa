/* Queues, which pass buffers from one pipe to another, and plain buffers. */
#ifndef AICSIM_ASCENDC_CORE_QUEUE_H
#define AICSIM_ASCENDC_CORE_QUEUE_H

#include "ascendc/core/events.h"
#include "ascendc/core/tensor.h"

namespace aicsim {

/* The position that a queue's buffers are in. */
constexpr TPosition queue_position(TPosition src, TPosition dst) {
    using AscendC::GetPhyType;
    bool is_outbound = dst == TPosition::GM || src == TPosition::CO1;
    return is_outbound || GetPhyType(src) == GetPhyType(dst) ? src : dst;
}

/* VECIN stands for the copy in, VECCALC for the vector unit and VECOUT for the copy out. */
constexpr HardEvent event_within_ub(TPosition src, TPosition dst) {
    if (src == TPosition::VECIN && dst == TPosition::VECCALC)
        return HardEvent::MTE2_V;
    if (src == TPosition::VECCALC && dst == TPosition::VECOUT)
        return HardEvent::V_MTE3;
    return HardEvent::MTE2_MTE3;
}

/* From the pipe that fills a queue's buffers to the one that empties them. */
constexpr HardEvent queue_event(TPosition src, TPosition dst) {
    Hardware from = AscendC::GetPhyType(src);
    if (from == Hardware::L0C)
        return HardEvent::M_FIX;
    switch (AscendC::GetPhyType(dst)) {
    case Hardware::GM:
        return from == Hardware::UB ? HardEvent::V_MTE3 : HardEvent::MTE2_MTE3;
    case Hardware::UB:
        if (from == Hardware::UB)
            return event_within_ub(src, dst);
        return from == Hardware::GM ? HardEvent::MTE2_V : HardEvent::MTE1_V;
    case Hardware::L1:
        return from == Hardware::UB ? HardEvent::MTE3_MTE1 : HardEvent::MTE2_MTE1;
    case Hardware::FIXBUF:
        return HardEvent::FIX_FIX;
    default:
        return from == Hardware::GM ? HardEvent::MTE2_M : HardEvent::MTE1_M;
    }
}

/* The two ends of the data path that a TQue at `position` is part of. */
constexpr TPosition queue_source(TPosition position) {
    switch (AscendC::GetPhyType(position)) {
    case Hardware::UB:
        return position == TPosition::VECIN ? TPosition::GM : position;
    case Hardware::L1:
        return TPosition::GM;
    case Hardware::L0C:
        return position;
    default:
        return TPosition::A1;
    }
}

constexpr TPosition queue_target(TPosition position) {
    if (position == TPosition::VECOUT || position == TPosition::CO2)
        return TPosition::GM;
    return position == TPosition::CO1 ? TPosition::CO2 : position;
}

/* Where the target has mutexes, its queues use them, and so may have more buffers than there are
 * event ids. */
constexpr bool kQueuesHaveMutexes = AIC_STRIDED_DMA;

AIC_API void order_by_mutex(HardEvent event) {
    constexpr uint8_t reserved = 31;
    if (!has_event(event))
        return;
    asc_lock(source_of(event), reserved);
    asc_unlock(source_of(event), reserved);
    asc_lock(target_of(event), reserved);
    asc_unlock(target_of(event), reserved);
}

/* Takes an id and sets its flag. */
AIC_API int8_t signal(HardEvent event) {
    if (kQueuesHaveMutexes && !IdPool::get().has_free_event(event)) {
        order_by_mutex(event);
        return Buffer::kNoEvent;
    }
    int8_t id = IdPool::get().take_event(event);
    if (has_event(event) && source_of(event) != target_of(event))
        set_chosen_event(event, id);
    return id;
}

/* Waits for the flag, if there is one, and gives its id back. */
AIC_API void consume(HardEvent event, int8_t &id) {
    if (id < 0)
        return;
    wait_event(event, id);
    IdPool::get().release_event(event, id);
    id = Buffer::kNoEvent;
}

/* Clears the flags that FreeTensor left for allocations that will not come. */
__aicore__ inline void consume_free_events(Buffer *buffers, uint32_t count) {
    for (Buffer *buffer = buffers; buffer < buffers + count; buffer++)
        consume(HardEvent(buffer->free_route), buffer->free_event);
}

/* Tells the checker of a tensor's bounds, or that those in a range have ended. */
AIC_API void declare(Hardware hardware, uint32_t address, uint32_t bytes) {
    if (has_buffer(hardware))
        AIC_CONTROL(declare, .address = AIC_WINDOW(space_of(hardware)) + address, .bytes = bytes);
}

AIC_API void undeclare(Hardware hardware, uint32_t address, uint32_t bytes) {
    if (has_buffer(hardware))
        AIC_CONTROL(undeclare, .address = AIC_WINDOW(space_of(hardware)) + address, .bytes = bytes);
}

/* What queues and TBufs share: the buffers that a pool gave them. */
template <TPosition position, HardEvent freed> class BufferOwner {
public:
    static constexpr Hardware bufferType = AscendC::GetPhyType(position);

    AIC_API void InitStartBufHandle(AscendC::TBufHandle first, uint8_t count, uint32_t) {
        buffers_ = reinterpret_cast<Buffer *>(first);
        count_ = count;
    }

    template <typename Pool>
    AIC_API void InitBufHandle(Pool *, uint32_t index, AscendC::TBufHandle first, uint32_t address,
                               uint32_t bytes) {
        reinterpret_cast<Buffer *>(first)[index] = {
            address, bytes, 0, false, Buffer::kNoEvent, Buffer::kNoEvent, uint8_t(freed)};
        declare(bufferType, address, bytes);
    }

    AIC_API AscendC::TBuffAddr GetBufferAddr(AscendC::TBufHandle handle) const {
        const Buffer *buffer = reinterpret_cast<Buffer *>(handle);
        return {buffer->bytes, buffer->address, handle, uint8_t(position)};
    }

protected:
    template <typename T> AIC_API LocalTensor<T> TensorIn(Buffer *buffer) const {
        return LocalTensor<T>(GetBufferAddr(reinterpret_cast<AscendC::TBufHandle>(buffer)));
    }

    Buffer *buffers_ = nullptr;
    uint8_t count_ = 0;
};

constexpr HardEvent reverse(HardEvent event) {
    return event_between(target_of(event), source_of(event));
}

} // namespace aicsim

namespace AscendC {

/* Hints for the vendor's compiler. None changes what a queue does. */
struct TQueConfig {
    bool nd2nz = false;
    bool nz2nd = false;
    bool scmBlockGroup = false;
    uint32_t bufferLen = 0;
    uint32_t bufferNumber = 0;
    uint32_t consumerSize = 0;
    TPosition consumer[8] = {};
    bool enableStaticEvtId = false;
    bool enableLoopQueue = false;
};

/* EnQue and DeQue set and wait for a flag from the filling pipe to the emptying one, and
 * FreeTensor and AllocTensor for one the other way. With depth 0, tensors are passed in place. */
template <TPosition src, TPosition dst, int32_t depth, auto mask = 0>
class TQueBind : public aicsim::BufferOwner<aicsim::queue_position(src, dst),
                                            aicsim::reverse(aicsim::queue_event(src, dst))> {
    using Buffer = aicsim::Buffer;

public:
    static constexpr TPosition srcPosition = src;
    static constexpr TPosition dstPosition = dst;
    static constexpr HardEvent enQueEvt = aicsim::queue_event(src, dst);
    static constexpr HardEvent freeBufEvt = aicsim::reverse(enQueEvt);

    constexpr TQueBind() {}

    AIC_API void InitStartBufHandle(TBufHandle first, uint8_t count, uint32_t bytes) {
        TQueBind::BufferOwner::InitStartBufHandle(first, count, bytes);
        next_ = head_ = queued_ = 0;
    }

    template <typename T> AIC_API LocalTensor<T> AllocTensor() {
        Buffer *buffer = NextIdleBuffer();
        buffer->is_taken = true;
        aicsim::consume(freeBufEvt, buffer->free_event);
        return this->template TensorIn<T>(buffer);
    }
    template <typename T> AIC_API void AllocTensor(LocalTensor<T> &tensor) {
        tensor = AllocTensor<T>();
    }

    template <typename T> AIC_API void FreeTensor(const LocalTensor<T> &tensor) {
        Buffer *buffer = BufferOf(tensor);
        if (!buffer->is_taken) {
            AIC_WARN(FLAG, "FreeTensor was given a tensor that is not allocated");
            return;
        }
        buffer->is_taken = false;
        buffer->free_event = aicsim::signal(freeBufEvt);
    }

    template <typename T> AIC_API bool EnQue(const LocalTensor<T> &tensor) {
        return Push(enQueEvt, BufferOf(tensor));
    }
    template <TPosition from, TPosition to, typename T>
    AIC_API bool EnQue(const LocalTensor<T> &tensor) {
        return Push(aicsim::queue_event(from, to), BufferOf(tensor));
    }

    template <typename T> AIC_API LocalTensor<T> DeQue() { return DeQue<src, dst, T>(); }
    template <TPosition from, TPosition to, typename T> AIC_API LocalTensor<T> DeQue() {
        Buffer *buffer = Pop();
        aicsim::consume(aicsim::queue_event(from, to), buffer->ready_event);
        return this->template TensorIn<T>(buffer);
    }
    AIC_API TBufHandle DeQue() { return DeQue<uint8_t>().GetBufferHandle(); }
    template <typename T> AIC_API void DeQue(LocalTensor<T> &tensor) {
        if constexpr (depth == 0)
            aicsim::consume(enQueEvt, BufferOf(tensor)->ready_event);
        else
            tensor = DeQue<T>();
    }

    constexpr bool VacantInQue() const { return queued_ < depth; }
    constexpr bool HasTensorInQue() const { return queued_ > 0; }
    constexpr int32_t GetTensorCountInQue() const { return queued_; }

    AIC_API bool HasIdleBuffer() const {
        for (int i = 0; i < this->count_; i++)
            if (!this->buffers_[i].is_taken)
                return true;
        return false;
    }

    AIC_API void FreeAllEvent() { aicsim::consume_free_events(this->buffers_, this->count_); }

private:
    template <typename T> AIC_API static Buffer *BufferOf(const LocalTensor<T> &tensor) {
        if (!tensor.GetBufferHandle())
            AIC_FAIL(ILLEGAL, "a queue was given a tensor that no queue allocated");
        return reinterpret_cast<Buffer *>(tensor.GetBufferHandle());
    }

    /* Buffers take turns, so that the one freed longest ago is used first. */
    AIC_API Buffer *NextIdleBuffer() {
        for (int tried = 0; tried < this->count_; tried++) {
            Buffer *buffer = &this->buffers_[next_];
            next_ = next_ + 1 == this->count_ ? 0 : next_ + 1;
            if (__builtin_expect(!buffer->is_taken, 1))
                return buffer;
        }
        AIC_FAIL(DEADLOCK,
                 "AllocTensor would wait for ever: InitBuffer gave the queue %u buffers, and "
                 "FreeTensor has returned none of them",
                 this->count_);
    }

    AIC_API bool Push(HardEvent event, Buffer *buffer) {
        if constexpr (depth > 0) {
            if (queued_ == depth) {
                AIC_WARN(CAPACITY, "EnQue fails, because the queue of depth %d is full", depth);
                return false;
            }
            ring_[unsigned(head_ + queued_++) % depth] = buffer;
        }
        buffer->ready_event = aicsim::signal(event);
        return true;
    }

    AIC_API Buffer *Pop() {
        static_assert(depth > 0, "a queue of depth 0 is used in place: call DeQue(tensor)");
        if (__builtin_expect(queued_ == 0, 0)) {
            if (depth > 1 || !ring_[0])
                AIC_FAIL(ILLEGAL, "DeQue was called on an empty queue");
            AIC_WARN(ILLEGAL,
                     "DeQue was called on an empty queue, and gives its last tensor again");
            return ring_[0];
        }
        Buffer *buffer = ring_[depth == 1 ? 0 : head_];
        head_ = (head_ + 1U) % depth;
        queued_--;
        return buffer;
    }

    uint8_t next_ = 0, head_ = 0, queued_ = 0;
    Buffer *ring_[depth > 0 ? depth : 1] = {};
};

template <TPosition position, int32_t depth, auto mask = 0>
class TQue
    : public TQueBind<aicsim::queue_source(position), aicsim::queue_target(position), depth, mask> {
};

template <TPosition position, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<position, TPosition::TSCM, depth, mask>;

template <TPosition position = TPosition::LCM>
class TBuf : public aicsim::BufferOwner<position, HardEvent::MAX> {
public:
    constexpr TBuf() {}

    template <typename T> AIC_API LocalTensor<T> Get() const {
        if (!this->buffers_)
            return Unallocated<T>();
        return this->template TensorIn<T>(this->buffers_);
    }
    template <typename T> AIC_API LocalTensor<T> Get(uint32_t elements) const {
        return GetWithOffset<T>(elements, 0);
    }
    template <typename T>
    AIC_API LocalTensor<T> GetWithOffset(uint32_t elements, uint32_t byteOffset) const {
        LocalTensor<T> tensor = Get<T>();
        tensor.address_.bufferAddr += byteOffset;
        tensor.SetSize(elements);
        return tensor;
    }

    /* A TBuf accepts a queue's calls, and they synchronise nothing. */
    template <typename T> AIC_API LocalTensor<T> AllocTensor() const { return Get<T>(); }
    template <typename T> AIC_API LocalTensor<T> DeQue() const { return Get<T>(); }
    template <typename T> constexpr void EnQue(const LocalTensor<T> &) const {}
    template <typename T> constexpr void FreeTensor(const LocalTensor<T> &) const {}

private:
    /* Kernels often take tensors that only some of their paths allocate and use. This one lies
     * past the end of every buffer, so using it is a fault. */
    template <typename T> static constexpr LocalTensor<T> Unallocated() {
        return LocalTensor<T>(position, AIC_WINDOW_BYTES / 2, 0);
    }
};

} // namespace AscendC

#endif
