/* The order between the cube core's pipes, and the buffers that all its Matmul objects share. */
#ifndef AICSIM_ASCENDC_MATMUL_FENCES_H
#define AICSIM_ASCENDC_MATMUL_FENCES_H

#include "ascendc/matmul/types.h"

namespace aicsim::mm {

/* Names a point in a pipe's work. Ticket 0 has always been reached. */
using Ticket = uint32_t;

/* Lets one pipe wait for any point in another's work. A pipe reaches its points in order, so a few
 * flags serve any number of buffers, and the rest of the ids stay free for the kernel. */
template <HardEvent event> class Fence {
public:
    AIC_API Ticket mark() {
        Ticket ticket = ++marked_;
        if (ticket - reached_ > kFlags)
            take(++reached_);
        ids_[ticket % kFlags] = signal(event);
        return ticket;
    }

    AIC_API void await(Ticket ticket) {
        Ticket reached = reached_;
        if (reached >= ticket)
            return;
        reached_ = ticket;
#pragma nounroll
        while (reached < ticket)
            take(++reached);
    }

    __aicore__ void drain() { await(marked_); }

private:
    /* L0 has two halves, and the TPipe holds three of those ids already. */
    static constexpr uint32_t kFlags = event == HardEvent::M_MTE1 ? 2 : 4;

    AIC_API void take(Ticket ticket) {
        int8_t id = ids_[ticket % kFlags];
        consume(event, id);
    }

    Ticket marked_ = 0, reached_ = 0;
    int8_t ids_[kFlags] = {};
};

/* Where the second half of a buffer starts. Tiles of every type may start there. */
constexpr uint32_t half_of(uint32_t bytes) {
    return bytes / 2 & -(2 * AIC_FRACTAL_BYTES);
}

AIC_API void require_room(const char *buffer, uint32_t bytes, uint32_t capacity) {
    if (bytes > capacity)
        AIC_FAIL(CAPACITY, "the Matmul tiling needs %u bytes of %s, which has %u", bytes, buffer,
                 capacity);
}

/* A buffer that is used whole, or in halves by turns. */
struct Halves {
    Ticket freed[2] = {};
    uint32_t turn = 0;

    /* Returns the half that the next use starts in, and the ticket that it must wait for. */
    AIC_API uint32_t take(bool whole, Ticket &ticket) {
        uint32_t half = whole ? 0 : turn;
        turn = half ^ 1;
        ticket = whole ? greater(freed[0], freed[1]) : freed[half];
        return half;
    }

    AIC_API void give_back(uint32_t half, bool whole, Ticket ticket) {
        freed[half] = ticket;
        if (whole)
            freed[1] = ticket;
    }
};

struct CubeCore {
    Fence<HardEvent::MTE1_MTE2> l1_freed;
    Fence<HardEvent::M_MTE1> l0_freed;
    Fence<HardEvent::FIX_M> l0c_freed;
    Fence<HardEvent::FIX_MTE2> words_freed;
    Halves l0, l0c;
    Ticket bias_table_freed = 0;
    const void *l1_user = nullptr;
    const void *l0c_holders[2] = {}; /* of tiles that have not been stored */
    bool used_unit_flag = false;     /* for the last tile */
    bool has_guessed_wrong = false;  /* that a tile would be stored next */

    AIC_API static CubeCore &get() {
        static CubeCore core;
        return core;
    }

    /* After this, MTE2 may write anywhere in L1. */
    __aicore__ void vacate_l1() {
        l1_freed.await(l1_freed.mark());
        words_freed.drain();
    }

    /* Only the first call finds any, since no tile is left with unit flags after that. */
    __aicore__ void clear_unit_flags() {
        if (!kHasUnitFlag || has_guessed_wrong)
            return;
        asc_sync();
        set_fpc(aic_get_spr(AIC_SPR_FPC) | AIC_FPC_CLEAR_UNIT_FLAGS);
        has_guessed_wrong = true;
        used_unit_flag = false;
    }

    /* Leaves no flag set. */
    __aicore__ void settle() {
        l1_freed.drain();
        l0_freed.drain();
        l0c_freed.drain();
        words_freed.drain();
    }
};

} // namespace aicsim::mm

#endif
