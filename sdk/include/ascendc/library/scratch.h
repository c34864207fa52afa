/* The work space of a high-level call. */
#ifndef AICSIM_ASCENDC_LIBRARY_SCRATCH_H
#define AICSIM_ASCENDC_LIBRARY_SCRATCH_H

#include "ascendc/core.h"
#include "ascendc/library/rules.h"
#include "ascendc/vector.h"

namespace aicsim {

using AscendC::RoundMode;
using Bytes = LocalTensor<uint8_t>;

/* Keeps a parameter out of deduction, so that any number converts to it. */
template <typename T> using Scalar = std::enable_if_t<true, T>;

template <typename T> constexpr bool kIsHalfOrFloat = AscendC::Std::is_one_of_v<T, half, float>;
template <typename T> constexpr uint32_t kBlockLanes = AIC_BLOCK_BYTES / sizeof(T);

constexpr uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

constexpr uint32_t round_up(uint32_t count, uint32_t unit) {
    return (count + unit - 1) / unit * unit;
}

template <typename T> constexpr uint32_t whole_blocks(uint32_t elements) {
    return round_up(elements, kBlockLanes<T>);
}

template <typename U, typename T> constexpr LocalTensor<U> as(const LocalTensor<T> &tensor) {
    return tensor.template ReinterpretCast<U>();
}

/* For the overloads that take no scratch tensor. */
AIC_API Bytes spare_ub() {
    Bytes spare;
    if (kHasVector)
        AscendC::PopStackBuffer<uint8_t, TPosition::LCM>(spare);
    return spare;
}

/* For calls that kernels reserve nothing for. Only a TPipe knows what is really free. */
AIC_API Bytes unreserved_ub() {
    return current_pipe() ? spare_ub() : Bytes();
}

/* Hands out whole blocks of a scratch tensor. */
class Scratch {
public:
    /* A tensor that starts past the end of its buffer has a negative length. */
    constexpr Scratch(const Bytes &space)
        : next_(offset_of(space)),
          left_(int32_t(space.GetLength()) < 0 ? 0 : space.GetLength() & -AIC_BLOCK_BYTES) {}

    constexpr uint32_t left() const { return left_; }

    template <typename T> AIC_API LocalTensor<T> take(uint32_t elements) {
        uint32_t bytes = round_up(elements * sizeof(T), AIC_BLOCK_BYTES);
        LocalTensor<T> taken(TPosition::VECCALC, next_, elements);
        next_ += bytes;
        left_ -= bytes;
        return taken;
    }

    AIC_API void require(const char *call, uint32_t bytes) const {
        if (kHasVector && left_ < bytes)
            AIC_FAIL(CAPACITY, "%s needs %u bytes of scratch space, and has %u", call, bytes,
                     left_);
    }

private:
    uint32_t next_, left_;
};

/* The trailing arguments of most calls: a scratch tensor, a count, both or neither. */
struct ScratchOrCount {
    constexpr ScratchOrCount() {}
    constexpr ScratchOrCount(const Bytes &scratch) : scratch(scratch), has_scratch(true) {}
    constexpr ScratchOrCount(uint32_t count) : count(count), has_count(true) {}

    Bytes scratch;
    uint32_t count = 0;
    bool has_scratch = false, has_count = false;
};

struct Work {
    constexpr Work(const Bytes &scratch, uint32_t count) : scratch(scratch), count(count) {}
    AIC_API Work(const ScratchOrCount &first, const ScratchOrCount &second, uint32_t whole)
        : scratch(first.has_scratch ? first.scratch : spare_ub()),
          count(first.has_count    ? first.count
                : second.has_count ? second.count
                                   : whole) {}

    Bytes scratch;
    uint32_t count;
};

/* Lets the scalar unit stand in for V while it lasts: what the caller ordered before or after V is
 * ordered before or after it too. */
struct ScalarSection {
    AIC_API ScalarSection() { order_pipes(HardEvent::V_S); }
    AIC_API ~ScalarSection() { order_pipes(HardEvent::S_V); }
};

/* An operand that is either a tensor or one value for every element. */
template <typename Operand> AIC_API auto element_of(const Operand &operand, uint32_t index) {
    if constexpr (kIsTensor<Operand>)
        return operand.GetValue(index);
    else
        return operand;
}

/* The first of two operands that is a tensor. */
template <typename A, typename B> constexpr const auto &either_tensor(const A &a, const B &b) {
    if constexpr (kIsTensor<A>)
        return a;
    else
        return b;
}

template <typename T, typename Function, typename... Operands>
__aicore__ __attribute__((noinline)) void
map_on_scalar_unit(LocalTensor<T> dst, uint32_t count, Function function, Operands... operands) {
    if (!kHasVector)
        return;
    ScalarSection section;
    for (uint32_t i = 0; i < count; i++)
        dst.SetValue(i, function(element_of(operands, i)...));
}

} // namespace aicsim

#endif
