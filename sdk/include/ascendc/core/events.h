/* Order between the pipes of one core: flags, barriers and mutexes. */
#ifndef AICSIM_ASCENDC_CORE_EVENTS_H
#define AICSIM_ASCENDC_CORE_EVENTS_H

#include "ascendc/core/rules.h"

namespace AscendC {

using TEventID = int8_t;
using MutexID = uint8_t;

/* FROM_TO is the number of pipe FROM, times eight, plus that of pipe TO. */
#define AIC_EVENT(from, to) from##_##to = AIC_PIPE_##from * 8 + AIC_PIPE_##to
#define AIC_EVENTS_FROM(from)                                                          \
    AIC_EVENT(from, S), AIC_EVENT(from, V), AIC_EVENT(from, M), AIC_EVENT(from, MTE1), \
        AIC_EVENT(from, MTE2), AIC_EVENT(from, MTE3), AIC_EVENT(from, FIX)
enum class HardEvent : uint8_t {
    AIC_EVENTS_FROM(S),
    AIC_EVENTS_FROM(V),
    AIC_EVENTS_FROM(M),
    AIC_EVENTS_FROM(MTE1),
    AIC_EVENTS_FROM(MTE2),
    AIC_EVENTS_FROM(MTE3),
    AIC_EVENTS_FROM(FIX),
    MAX
};
#undef AIC_EVENTS_FROM
#undef AIC_EVENT

} // namespace AscendC

namespace aicsim {

using AscendC::HardEvent;

constexpr HardEvent event_between(pipe_t from, pipe_t to) {
    return HardEvent(from * 8 + to);
}

constexpr pipe_t source_of(HardEvent event) {
    return pipe_t(uint8_t(event) / 8);
}

constexpr pipe_t target_of(HardEvent event) {
    return pipe_t(uint8_t(event) % 8);
}

constexpr bool has_event(HardEvent event) {
    return has_pipe(source_of(event)) && has_pipe(target_of(event));
}

AIC_RULE(ScalarBarrier, ILLEGAL, kWarning, kError, (unused), true,
         "PipeBarrier does not take PIPE_S\nthe scalar unit keeps its own order");

/* Sets a flag, marked so that the checker knows that its id was not the kernel's choice. */
AIC_API void set_chosen_event(HardEvent event, uint8_t id) {
    AIC_ISSUE(set_flag, AIC_NONE, AIC_NONE, AIC_AUTO_SYNC, .from = uint8_t(source_of(event)),
              .to = uint8_t(target_of(event)), .id = id);
}

/* Which flag and mutex ids are handed out. As on the hardware, the lowest free one comes next. */
class IdPool {
public:
    AIC_API static IdPool &get() {
        static IdPool pool;
        return pool;
    }

    AIC_API void reset() {
        __builtin_memset_inline(events_, 0, sizeof events_);
        mutexes_ = 0;
        events_[uint8_t(HardEvent::M_MTE1)] = has_l0_flags_ ? kL0Flags : 0;
    }

    /* As on a device, a cube core's TPipe keeps the first three flags from M to MTE1 set, which
     * says that L0 is free. Kernels wait for them without setting them first. */
    AIC_API void hold_l0_flags(bool holds) {
        if (!kHasCube || holds == has_l0_flags_)
            return;
        has_l0_flags_ = holds;
        for (uint8_t id = 0; kL0Flags >> id; id++) {
            if (holds)
                set_chosen_event(HardEvent::M_MTE1, id);
            else
                asc_sync_wait(PIPE_M, PIPE_MTE1, id);
        }
        events_[uint8_t(HardEvent::M_MTE1)] &= ~kL0Flags;
    }

    AIC_API bool has_free_event(HardEvent event) const {
        return __builtin_ctz(~unsigned(events_[uint8_t(event)])) < kEventIds;
    }

    AIC_API int8_t peek_event(HardEvent event) const {
        int id = __builtin_ctz(~unsigned(events_[uint8_t(event)]));
        if (id == kEventIds)
            AIC_FAIL(CAPACITY, "all 8 event ids between two pipes are in use; a queue holds one "
                               "for each buffer that is enqueued or freed");
        return int8_t(id);
    }

    AIC_API int8_t take_event(HardEvent event) {
        int8_t id = peek_event(event);
        events_[uint8_t(event)] |= 1U << id;
        return id;
    }

    AIC_API void release_event(HardEvent event, int id) {
        events_[uint8_t(event)] &= ~(1U << (id & 31));
    }

    AIC_API uint8_t take_mutex() {
        int id = __builtin_ctz(~mutexes_);
        if (id == kMutexIds)
            AIC_FAIL(CAPACITY, "all %d mutex ids are in use", kMutexIds);
        mutexes_ |= 1U << id;
        return uint8_t(id);
    }

    AIC_API void release_mutex(uint8_t id) { mutexes_ &= ~(1U << (id & 31)); }

private:
    static constexpr int kEventIds = 8, kL0Flags = 7;
    static constexpr int kMutexIds = 28; /* the last four are reserved */

    alignas(8) uint8_t events_[uint8_t(HardEvent::MAX) + 1] = {};
    uint32_t mutexes_ = 0;
    bool has_l0_flags_ = false;
};

/* Within one pipe, the pair of a flag amounts to a barrier. */
AIC_API void set_event(HardEvent event, int id) {
    if (has_event(event) && source_of(event) != target_of(event))
        asc_sync_notify(source_of(event), target_of(event), id);
}

AIC_API void wait_event(HardEvent event, int id) {
    if (!has_event(event))
        return;
    if (source_of(event) != target_of(event))
        asc_sync_wait(source_of(event), target_of(event), id);
    else if (source_of(event) != PIPE_S)
        asc_sync_pipe(source_of(event));
}

/* Sets and waits for a flag that nothing else holds. */
AIC_API void order_pipes(HardEvent event) {
    int8_t id = IdPool::get().peek_event(event);
    set_event(event, id);
    wait_event(event, id);
}

} // namespace aicsim

namespace AscendC {

template <HardEvent event> AIC_API void SetFlag(int32_t id) {
    aicsim::set_event(event, id);
}

template <HardEvent event> AIC_API void WaitFlag(int32_t id) {
    aicsim::wait_event(event, id);
}

template <pipe_t pipe> AIC_API void PipeBarrier() {
    if constexpr (pipe == PIPE_S)
        aicsim::rules::check<aicsim::ScalarBarrier, true>();
    if constexpr (aicsim::has_pipe(pipe))
        asc_sync_pipe(pipe);
}

template <pipe_t from, pipe_t to> class TQueSync {
public:
    AIC_API void SetFlag(TEventID id) { aicsim::set_event(aicsim::event_between(from, to), id); }
    AIC_API void WaitFlag(TEventID id) { aicsim::wait_event(aicsim::event_between(from, to), id); }
};

enum class MemDsbT { ALL = DSB_ALL, DDR = DSB_DDR, UB = DSB_UB, SEQ = DSB_SEQ };

template <MemDsbT scope> AIC_API void DataSyncBarrier() {
    asc_sync_data_barrier(mem_dsb_t(scope));
}

struct Mutex {
    template <pipe_t pipe> AIC_API static void Lock(MutexID id) {
        if constexpr (aicsim::has_pipe(pipe))
            asc_lock(pipe, id);
    }
    template <pipe_t pipe> AIC_API static void Unlock(MutexID id) {
        if constexpr (aicsim::has_pipe(pipe))
            asc_unlock(pipe, id);
    }
};

AIC_API MutexID AllocMutexID() {
    return aicsim::IdPool::get().take_mutex();
}

AIC_API void ReleaseMutexID(MutexID id) {
    aicsim::IdPool::get().release_mutex(id);
}

} // namespace AscendC

#endif
