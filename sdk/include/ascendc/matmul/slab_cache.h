/* Which slabs of one matrix are in L1. A slab is what one copy from GM brings: a base tile under
 * the Norm template, and several under MDL. Slabs are numbered by line, and along K by column. */
#ifndef AICSIM_ASCENDC_MATMUL_SLAB_CACHE_H
#define AICSIM_ASCENDC_MATMUL_SLAB_CACHE_H

#include "ascendc/matmul/fences.h"

namespace aicsim::mm {

/* The part of L1 that a cache has. */
struct Room {
    uint32_t slots, slot_bytes;

    constexpr uint64_t bytes() const { return uint64_t(slots) * slot_bytes; }
    constexpr bool operator!=(const Room &other) const {
        return slots != other.slots || slot_bytes != other.slot_bytes;
    }
};

struct Slot {
    uint32_t pass, line, column; /* what it holds, if the pass is the current one */
    uint32_t address;
    Ticket freed;
};

template <uint32_t capacity> class SlabCache {
public:
    AIC_API SlabCache() {}

    constexpr const Room &room() const { return room_; }

    /* Takes its room from below `end`, which nothing may be using. */
    __aicore__ void place(Room room, uint32_t &end) {
        room_ = room;
        end -= uint32_t(room.bytes());
        for (uint32_t i = 0; i < room.slots; i++)
            slots_[i] = {.address = end + i * room.slot_bytes};
        turn_ = first_bank_ = 0;
    }

    /* Forgets all slabs. Each `group` of lines in the matrix is swept along K again and again. */
    __aicore__ void begin_pass(uint32_t lines, uint32_t columns, uint32_t group) {
        pass_++;
        first_bank_ += lines_; /* so that the new slabs need not wait for the last ones */
        lines_ = lines;
        columns_ = columns;
        group_ = lesser(group, lines);
        banks_ = room_.slots / columns;
    }

    /* The slot that has a slab. If none has, copy(address) brings it. The caller renews the slot's
     * ticket when it is done, before it fetches another. */
    template <typename Copy> AIC_API Slot &fetch(uint32_t line, uint32_t column, Copy copy) {
        Slot &slot = slot_for(line, column);
        if (slot.pass != pass_ || slot.line != line || slot.column != column) {
            CubeCore::get().l1_freed.await(slot.freed);
            slot = {pass_, line, column, slot.address};
            copy(slot.address);
        }
        return slot;
    }

private:
    /* If a whole sweep fits, it stays. If not, its first slabs do, and the others pass through
     * the last two slots. */
    AIC_API Slot &slot_for(uint32_t line, uint32_t column) {
        if (banks_ >= group_)
            return slots_[(first_bank_ + line) % banks_ * columns_ + column];
        uint32_t staying = room_.slots - lesser(room_.slots, 2);
        uint32_t position = line % group_ * columns_ + column;
        if (position < staying)
            return slots_[position];
        const Slot &last = slots_[staying + turn_];
        if (last.pass != pass_ || last.line != line || last.column != column)
            turn_ ^= room_.slots > 1;
        return slots_[staying + turn_];
    }

    Room room_ = {};
    uint32_t pass_ = 0, lines_ = 0, columns_ = 1, group_ = 1;
    uint32_t banks_ = 0, first_bank_ = 0; /* a bank holds one line's slabs */
    uint32_t turn_ = 0;
    Slot slots_[capacity];
};

} // namespace aicsim::mm

#endif
