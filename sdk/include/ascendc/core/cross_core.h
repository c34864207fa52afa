/* Order between cores: hardware flags, and counters kept in GM. */
#ifndef AICSIM_ASCENDC_CORE_CROSS_CORE_H
#define AICSIM_ASCENDC_CORE_CROSS_CORE_H

#include "ascendc/core/events.h"
#include "ascendc/core/rules.h"
#include "ascendc/core/system.h"

namespace aicsim {

/* The hardware flags that SyncAll takes. */
enum { kCubesFlag = 11, kArrivedFlag = 12, kReleasedFlag = 13, kVectorsFlag = 14 };

AIC_RULE(SignallingPipe, ILLEGAL, kWarning, kWarning, (mode, pipe),
         pipe == PIPE_ALL || (pipe == PIPE_S && mode <= AIC_CROSS_WHOLE_BLOCK),
         "CrossCoreSetFlag in mode %u cannot be sent by %s", mode,
         pipe == PIPE_S ? "PIPE_S" : "PIPE_ALL");

AIC_RULE(
    Unscheduled, ILLEGAL, kWarning, kWarning, (unused), aic_lacks_scheduler,
    "a kernel that is declared __vector__ or __cube__ gets no scheduler for flags between cores\n"
    "declare it __mix__(0, 1) or __mix__(1, 0), and __schedmode__(1) if it may run beside another");

AIC_API void cross_barrier(pipe_t trigger, pipe_t waiter, int id) {
    aic_cross_set(trigger, AIC_CROSS_SAME_KIND, id);
    aic_cross_wait(waiter, AIC_CROSS_SAME_KIND, id);
}

/* Counters in GM, one to a block, that a vector core reads and writes through UB. */
class GmCounters {
public:
    /* Waits for all of the core's earlier work, so that a write publishes it. */
    AIC_API GmCounters(const GlobalTensor<int32_t> &gm, const LocalTensor<int32_t> &ub)
        : gm_(gm.GetPhyAddr()), ub_(reinterpret_cast<volatile int32_t *>(ub.GetPhyAddr())) {
        asc_sync();
    }

    AIC_API int32_t read(int64_t index) {
        fetch(index, 1);
        return ub_[0];
    }

    AIC_API bool all_reached(int64_t count, int32_t value) {
        fetch(0, count);
        for (int64_t i = 0; i < count; i++)
            if (ub_[i * kWords] < value)
                return false;
        return true;
    }

    AIC_API void write(int64_t index, int32_t value) {
        for (int i = 0; i < kWords; i++)
            ub_[i] = value;
        uint64_t ctrl = aic_get_spr(AIC_SPR_CTRL);
        asc_set_atomic_none();
        order_pipes(HardEvent::S_MTE3);
        AIC_COPY_BLOCKS(copy_ub_to_gm, AIC_ORDERING, gm_ + index * kWords, ub_, 1, 1, 0, 0);
        asc_set_ctrl(ctrl);
        asc_sync();
    }

private:
    static constexpr int kWords = AIC_BLOCK_BYTES / sizeof(int32_t);

    AIC_API void fetch(int64_t first, int64_t count) {
        order_pipes(HardEvent::S_MTE2);
        AIC_COPY_BLOCKS(copy_gm_to_ub, AIC_ORDERING, ub_, gm_ + first * kWords, 1, count, 0, 0);
        asc_sync();
    }

    __gm__ int32_t *gm_;
    volatile int32_t *ub_;
};

AIC_API int64_t vector_cores() {
    return AscendC::GetBlockNum() * AscendC::GetSubBlockNum();
}

/* Waits until the signal of IBSet and IBWait is `from`, and flips it. */
template <bool isVectorOnly>
AIC_API void flip_signal(const GlobalTensor<int32_t> &gm, const LocalTensor<int32_t> &ub,
                         int32_t block, int32_t event, int32_t from) {
    if constexpr (kHasVector) {
        int64_t index = AscendC::GetBlockNum() * (isVectorOnly ? 1 : 2) * event + block;
        GmCounters signals(gm, ub);
        while (signals.read(index) != from) {
        }
        signals.write(index, 1 - from);
    }
}

} // namespace aicsim

namespace AscendC {

template <uint8_t mode, pipe_t pipe> AIC_API void CrossCoreSetFlag(uint16_t id) {
    aicsim::rules::check<aicsim::SignallingPipe, true>(mode, pipe);
    aicsim::rules::check<aicsim::Unscheduled, true>();
    aic_cross_set(pipe, mode, id);
}

template <uint8_t mode = 0, pipe_t pipe = PIPE_S> AIC_API void CrossCoreWaitFlag(uint16_t id) {
    aic_cross_wait(pipe, mode, id);
}

/* The older names. */
template <pipe_t pipe> AIC_API void NotifyEvent(uint16_t id) {
    CrossCoreSetFlag<AIC_CROSS_WHOLE_BLOCK, pipe>(id);
}

AIC_API void WaitEvent(uint16_t id) {
    CrossCoreWaitFlag(id);
}

AIC_API void SetSyncBaseAddr(uint64_t address) {
    set_ffts_base_addr(address);
}

struct SyncAllConfig {
    pipe_t triggerPipe;
    pipe_t waitPipe;
};
inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG = {PIPE_ALL, PIPE_ALL};

template <bool isVectorOnly = true, const SyncAllConfig &config = DEFAULT_SYNC_ALL_CONFIG>
AIC_API void SyncAll() {
    using namespace aicsim;
    constexpr pipe_t trigger = config.triggerPipe;
    constexpr pipe_t waiter = config.waitPipe == PIPE_ALL ? PIPE_S : config.waitPipe;
    rules::check<Unscheduled, true>();
    if constexpr (trigger == PIPE_ALL || !isVectorOnly)
        asc_sync();
    if constexpr (kHasVector && (isVectorOnly || kHasCube)) {
        cross_barrier(trigger == PIPE_ALL ? PIPE_MTE3 : trigger, waiter, kVectorsFlag);
    } else if constexpr (kHasVector) {
        asc_sync_block_arrive(PIPE_MTE3, kArrivedFlag);
        asc_sync_block_wait(PIPE_S, kReleasedFlag);
    } else if constexpr (!isVectorOnly) {
        asc_sync_block_wait(PIPE_S, kArrivedFlag);
        cross_barrier(PIPE_FIX, PIPE_S, kCubesFlag);
        asc_sync_block_arrive(PIPE_MTE3, kReleasedFlag);
    }
}

/* Each core counts its arrivals in gm. It keeps writing its count, because the reference lets a
 * core that starts late zero the whole workspace. */
template <bool isVectorOnly = true>
__aicore__ void SyncAll(const GlobalTensor<int32_t> &gm, const LocalTensor<int32_t> &ub,
                        int32_t usedCores = 0) {
    if constexpr (aicsim::kHasVector) {
        int64_t cores = usedCores ? usedCores : aicsim::vector_cores();
        aicsim::GmCounters arrivals(gm, ub);
        int32_t round = arrivals.read(GetBlockIdx()) + 1;
        do
            arrivals.write(GetBlockIdx(), round);
        while (!arrivals.all_reached(cores, round));
    }
}

template <bool isVectorOnly = true>
__aicore__ void IBSet(const GlobalTensor<int32_t> &gm, const LocalTensor<int32_t> &ub,
                      int32_t block, int32_t event) {
    aicsim::flip_signal<isVectorOnly>(gm, ub, block, event, 0);
}

template <bool isVectorOnly = true>
__aicore__ void IBWait(const GlobalTensor<int32_t> &gm, const LocalTensor<int32_t> &ub,
                       int32_t block, int32_t event) {
    aicsim::flip_signal<isVectorOnly>(gm, ub, block, event, 1);
}

/* These three let the vector cores take turns in order. Each counts its finished turns in gm. */
__aicore__ inline void InitDetermineComputeWorkspace(const GlobalTensor<int32_t> &gm,
                                                     const LocalTensor<int32_t> &ub) {
    if constexpr (aicsim::kHasVector) {
        aicsim::GmCounters(gm, ub).write(GetBlockIdx(), 0);
        SyncAll();
    }
}

__aicore__ inline void WaitPreBlock(const GlobalTensor<int32_t> &gm,
                                    const LocalTensor<int32_t> &ub) {
    if constexpr (aicsim::kHasVector) {
        aicsim::GmCounters turns(gm, ub);
        int64_t core = GetBlockIdx();
        int64_t previous = (core ? core : aicsim::vector_cores()) - 1;
        int32_t awaited = turns.read(core) + (core > 0);
        while (turns.read(previous) < awaited) {
        }
    }
}

__aicore__ inline void NotifyNextBlock(const GlobalTensor<int32_t> &gm,
                                       const LocalTensor<int32_t> &ub) {
    if constexpr (aicsim::kHasVector) {
        aicsim::GmCounters turns(gm, ub);
        turns.write(GetBlockIdx(), turns.read(GetBlockIdx()) + 1);
    }
}

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

/* Lets one group of vector cores wait for another. The workspace starts as zeros. */
template <PipeMode mode> class GroupBarrier {
public:
    AIC_API GroupBarrier(__gm__ uint8_t *workspace, uint32_t arrivers, uint32_t waiters)
        : workspace_(workspace), arrivers_(arrivers), waiters_(waiters) {}

    AIC_API void Arrive(uint32_t index) {
        if constexpr (aicsim::kHasVector) {
            aicsim::order_pipes(HardEvent::MTE3_S);
            aicsim::store<kMarks>(Counter(index), ++arrivals_);
        }
    }

    AIC_API void Wait(uint32_t) {
        if constexpr (aicsim::kHasVector) {
            waits_++;
            for (uint32_t i = 0; i < arrivers_; i++)
                while (aicsim::load<kMarks>(Counter(i)) < waits_) {
                }
            asc_sync();
        }
    }

    constexpr uint64_t GetWorkspaceLen() const { return Std::max(arrivers_, waiters_) * kPitch; }

private:
    static constexpr int kMarks = AIC_ORDERING | AIC_UNCACHED;
    static constexpr uint64_t kPitch = 512;

    AIC_API uint32_t *Counter(uint32_t index) const {
        return (uint32_t *)(workspace_ + index * kPitch);
    }

    __gm__ uint8_t *workspace_;
    uint32_t arrivers_, waiters_;
    uint32_t arrivals_ = 0, waits_ = 0;
};

/* These let fused kernels overlap. Launches never do here, so there is nothing to order. */
template <pipe_t = PIPE_MTE3, pipe_t = PIPE_FIX, bool = false> AIC_API void SetNextTaskStart() {}
template <bool = false> AIC_API void WaitPreTaskEnd() {}

} // namespace AscendC

#endif
