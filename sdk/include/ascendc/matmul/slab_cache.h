/* Which slabs of one matrix are in L1. A slab is what one copy from GM brings: a base tile under
 * the Norm template, and several under MDL. Slabs are numbered by line, and along K by column. */
#ifndef AICSIM_ASCENDC_MATMUL_SLAB_CACHE_H
#define AICSIM_ASCENDC_MATMUL_SLAB_CACHE_H

#include "ascendc/matmul/fences.h"

namespace aicsim::mm {

/* The part of L1 that a cache has. */
struct Room {
    uint32_t slots, slot_bytes;

    constexpr uint32_t bytes() const { return slots * slot_bytes; }
    constexpr bool operator!=(const Room &other) const {
        return slots != other.slots || slot_bytes != other.slot_bytes;
    }
};

struct Slot {
    static constexpr Ticket kInUse = UINT32_MAX;

    uint32_t pass, line, column; /* what it holds, if the pass is the current one */
    uint32_t address;
    Ticket filled, freed;
};

template <uint32_t capacity> class SlabCache {
public:
    AIC_API SlabCache() {}

    constexpr const Room &room() const { return room_; }

    /* Takes its room from below `end`, which nothing may be using. */
    __aicore__ void place(Room room, uint32_t &end) {
        room_ = room;
        end -= room.bytes();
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

    /* The slot that has a slab. If none has, copy(address) brings it, and the caller must then
     * give the slot its `filled` ticket. */
    template <typename Copy> AIC_API Slot &fetch(uint32_t line, uint32_t column, Copy copy) {
        Slot &slot = slot_for(line, column);
        if (!holds(slot, line, column)) {
            claim(slot, line, column);
            copy(slot.address);
        }
        return slot;
    }

    /* Whether fetching a slab would leave `current` alone. */
    AIC_API bool has_room_beside(const Slot &current, uint32_t line, uint32_t column) {
        return &slot_for(line, column) != &current;
    }

private:
    AIC_API bool holds(const Slot &slot, uint32_t line, uint32_t column) const {
        return slot.pass == pass_ && slot.line == line && slot.column == column;
    }

    constexpr uint32_t first_passing_slot() const {
        return banks_ >= group_ ? room_.slots : room_.slots - lesser(room_.slots, 2);
    }

    /* If a whole sweep fits, it stays. If not, its first slabs do, and the others pass through
     * the last two slots. */
    __aicore__ Slot &slot_for(uint32_t line, uint32_t column) {
        if (banks_ >= group_)
            return slots_[(first_bank_ + line) % banks_ * columns_ + column];
        uint32_t passing = first_passing_slot(), position = line % group_ * columns_ + column;
        if (position < passing)
            return slots_[position];
        if (holds(slots_[passing + (turn_ ^ (room_.slots > 1))], line, column))
            return slots_[passing + (turn_ ^ (room_.slots > 1))];
        return slots_[passing + turn_];
    }

    __aicore__ void claim(Slot &slot, uint32_t line, uint32_t column) {
        CubeCore &core = CubeCore::get();
        if (slot.freed == Slot::kInUse) {
            core.l1_filled.drain();
            slot.freed = core.l1_freed.mark();
        }
        core.l1_freed.await(slot.freed);
        if (&slot >= slots_ + first_passing_slot())
            turn_ ^= room_.slots > 1;
        slot = {pass_, line, column, slot.address, Slot::kInUse, Slot::kInUse};
    }

    Room room_ = {};
    uint32_t pass_ = 0, lines_ = 0, columns_ = 1, group_ = 1;
    uint32_t banks_ = 0, first_bank_ = 0; /* a bank holds one line's slabs */
    uint32_t turn_ = 0;
    Slot slots_[capacity];
};

} // namespace aicsim::mm

#endif
