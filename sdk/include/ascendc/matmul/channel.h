/* Gets an object's requests to the cube: at once where this core has one, and by message from a
 * vector core. Operands in UB pass through GM, and results do if Fixpipe cannot reach UB. */
#ifndef AICSIM_ASCENDC_MATMUL_CHANNEL_H
#define AICSIM_ASCENDC_MATMUL_CHANNEL_H

#include "ascendc/matmul/engine.h"

namespace aicsim::mm {

constexpr bool kFixpipeReachesUb = AIC_NZ_CUBE;

AIC_API uint32_t l1_taken() {
    AscendC::TPipe *pipe = GetTPipePtr();
    return greater(pipe ? pipe->GetQueueEndAddress<TPosition::A1>() : 0,
                   first_free_byte(Hardware::L1));
}

AIC_API Mailbox &staging() {
    if constexpr (!kHasVector)
        AIC_FAIL(ILLEGAL,
                 "a cube core has no path to this Matmul operand in UB; it needs a mixed kernel");
    if constexpr (kHasCube && kHasVector)
        Client::get().mailbox = Mailbox(GetSysWorkSpacePtr(), 0);
    return Client::get().mailbox;
}

/* Copies bytes of UB to GM, and returns where they are. The kernel may then reuse them. */
__aicore__ inline uint64_t stage(uint32_t offset, uint64_t bytes) {
    uint64_t address = staging().room_for_input(offset, bytes);
    if constexpr (kHasVector) {
        uint64_t control = aic_get_spr(AIC_SPR_CTRL);
        Client::get().await_consumed();
        asc_sync();
        asc_set_atomic_none();
        AIC_COPY_BLOCKS(copy_ub_to_gm, 0, address, offset, 1, parts(uint32_t(bytes), kBlock), 0, 0);
        asc_set_ctrl(control);
        order_pipes(HardEvent::MTE3_S);
    }
    return address;
}

/* Copies a window of the results at `address` to the same offsets from `dst` in UB. */
__aicore__ inline void fetch_window(uint32_t dst, uint64_t address, Window window) {
    if (window.stride % kBlock || window.stride == window.bytes) {
        uint64_t lead = window.offset % kBlock;
        window = {window.offset - lead, 0, 1, uint32_t(lead + window.span())};
    }
    GlobalTensor<uint8_t> src;
    src.SetGlobalBuffer((__gm__ uint8_t *)(address + window.offset));
    load_bytes(LocalTensor<uint8_t>(TPosition::VECIN, uint32_t(dst + window.offset), 0), src,
               byte_copy(window.count, window.bytes, window.stride, uint32_t(window.stride)));
}

/* With `isServed`, vector cores are clients. Without it, they skip the calls. */
template <class Spec, bool isServed, bool hasCube = kHasCube> class Channel {
public:
    static constexpr bool kIsRemote = isServed, kIsIdle = !isServed;

    AIC_API uint32_t submit(LongRequest &request, uint32_t replies) {
        return isServed ? Client::get().post(request, replies) : 0;
    }

    AIC_API void await(const Request &request, uint32_t reply) {
        if constexpr (isServed)
            Client::get().await_reply(request.object, reply);
    }
};

template <class Spec, bool isServed> class Channel<Spec, isServed, true> {
public:
    static constexpr bool kIsRemote = false, kIsIdle = false;

    AIC_API Channel() {}

    AIC_API uint32_t submit(LongRequest &request, uint32_t) {
        request.reply_every = 0;
        if constexpr (kHasVector)
            asc_sync();
        /* Both kinds of core run a dual master's calls, so the cube core knows when one comes. */
        if (isServed && Spec::kConfig.enableMixDualMaster && request.task != Task::kEnd &&
            Server::get().has_clients()) {
            LongRequest asked;
            Server::get().receive(asked);
            serve(asked);
        } else {
            run(request);
        }
        return 0;
    }

    AIC_API void await(const Request &, uint32_t) {
        if constexpr (kHasVector)
            asc_sync();
    }

    /* Returns whether a tile now waits in L0C for the client's next request. */
    AIC_API bool serve(const LongRequest &request) {
        run(request);
        if (request.tells_consumed)
            ring_askers(request, PIPE_MTE1, kConsumedBell);
        return engine_.holds_tile();
    }

private:
    static constexpr bool kHasBatches = Spec::A::layout != LayoutMode::NONE ||
                                        Spec::B::layout != LayoutMode::NONE ||
                                        Spec::C::layout != LayoutMode::NONE;

    AIC_API void run(const LongRequest &request) {
        switch (request.task) {
        case Task::kMultiply:
            return engine_.multiply(request);
        case Task::kStore:
            return engine_.store(request);
        case Task::kAll:
            return engine_.multiply_all(request);
        case Task::kBatch:
            if constexpr (kHasBatches)
                return engine_.multiply_batch(request);
            AIC_FAIL(ILLEGAL, "IterateBatch needs MatmulTypes with a LayoutMode other than NONE");
        default:
            return engine_.end();
        }
    }

    Engine<Spec> engine_;
};

} // namespace aicsim::mm

#endif
