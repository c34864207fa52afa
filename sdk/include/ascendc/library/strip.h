/* Values that formulas compute with. A Strip is a run of elements in UB, and each operator on it
 * is one vector instruction. The same operations on `float` let a formula run on the scalar unit.
 */
#ifndef AICSIM_ASCENDC_LIBRARY_STRIP_H
#define AICSIM_ASCENDC_LIBRARY_STRIP_H

#include "ascendc/library/scratch.h"

namespace aicsim::formula {

/* Equal slots of scratch space, for the values that are alive. The first may lie elsewhere. */
struct Slots {
    AIC_API uint32_t take() {
        uint32_t slot = __builtin_ctz(~taken);
        taken |= 1U << slot;
        most = slot < most ? most : slot + 1;
        return slot;
    }
    constexpr uint32_t address(uint32_t slot) const {
        return slot == 0 ? first : second + (slot - 1) * pitch;
    }

    uint32_t first = 0, second = 0, pitch = 0;
    uint32_t taken = 0, most = 0;
};

/* The mask must be a count already. Without `kIssues` it only takes slots, to find how many. */
template <typename T, bool kIssues> class Strip {
public:
    AIC_API explicit Strip(Slots &slots)
        : slots_(&slots), slot_(slots.take()), address_(slots.address(slot_)) {}
    /* Elements that the caller owns, which are only read. */
    AIC_API Strip(Slots &slots, uint32_t address) : slots_(&slots), address_(address) {}
    AIC_API Strip(Strip &&other) noexcept { *this = static_cast<Strip &&>(other); }
    AIC_API ~Strip() { release(); }
    AIC_API Strip &operator=(Strip &&other) noexcept {
        release();
        slots_ = other.slots_;
        slot_ = other.slot_;
        address_ = other.address_;
        other.slot_ = kNoSlot;
        return *this;
    }

    constexpr uint32_t address() const { return address_; }

    AIC_API static Strip filled(Slots &slots, float value) {
        Strip result(slots);
        result.write({AIC_OP_vdup, kBitsOf<T>, AIC_NONE, 0, 0, AIC_BITS(T(value))}, 0);
        return result;
    }

private:
    /* An operand. A temporary gives up its slot, so that the result can take it. */
    struct Use {
        constexpr Use(const Strip &strip) : slots(*strip.slots_), address(strip.address_) {}
        constexpr Use(Strip &&strip)
            : slots(*strip.slots_), address(strip.address_), temporary(&strip) {}
        AIC_API void release() const {
            if (temporary)
                temporary->release();
        }

        Slots &slots;
        uint32_t address;
        Strip *temporary = nullptr;
    };

    friend AIC_API Strip operator+(Use a, Use b) { return binary(AIC_OP_vadd, a, b); }
    friend AIC_API Strip operator-(Use a, Use b) { return binary(AIC_OP_vsub, a, b); }
    friend AIC_API Strip operator*(Use a, Use b) { return binary(AIC_OP_vmul, a, b); }
    friend AIC_API Strip operator/(Use a, Use b) { return binary(AIC_OP_vdiv, a, b); }
    friend AIC_API Strip larger(Use a, Use b) { return binary(AIC_OP_vmax, a, b); }
    friend AIC_API Strip smaller(Use a, Use b) { return binary(AIC_OP_vmin, a, b); }

    friend AIC_API Strip operator+(Use a, float b) { return unary(AIC_OP_vadds, a, b); }
    friend AIC_API Strip operator-(Use a, float b) { return unary(AIC_OP_vadds, a, -b); }
    friend AIC_API Strip operator*(Use a, float b) { return unary(AIC_OP_vmuls, a, b); }
    friend AIC_API Strip larger(Use a, float b) { return unary(AIC_OP_vmaxs, a, b); }
    friend AIC_API Strip smaller(Use a, float b) { return unary(AIC_OP_vmins, a, b); }
    friend AIC_API Strip operator/(float a, Use b) {
        return binary(AIC_OP_vdiv, filled(b.slots, a), b);
    }

    friend AIC_API Strip operator-(Use a) { return unary(AIC_OP_vmuls, a, -1); }
    friend AIC_API Strip magnitude(Use a) { return unary(AIC_OP_vabs, a); }
    friend AIC_API Strip exponential(Use a) { return unary(AIC_OP_vexp, a); }
    friend AIC_API Strip logarithm(Use a) { return unary(AIC_OP_vln, a); }
    friend AIC_API Strip root(Use a) { return unary(AIC_OP_vsqrt, a); }
    friend AIC_API Strip integral(Use a, RoundMode mode) {
        return unary(AIC_OP_vconv, a, 0, uint8_t(mode));
    }

    /* For an integer from -126 to 127. The cast to i32 gives the result's bits. */
    friend AIC_API Strip power_of_two(Use exponent) {
        Strip result = (exponent + 127.0F) * 0x1p23F;
        result.write(conversion<int32_t, T>(RoundMode::CAST_RINT), result.address_);
        return result;
    }

    /* a * b + sum, rounded once. */
    friend AIC_API Strip fused(Use a, float b, Use sum) {
        Strip result = writable(sum);
        result.write(with_value(AIC_OP_vaxpy, b), a.address);
        a.release();
        return result;
    }
    friend AIC_API Strip fused(Use a, Use b, Use sum) {
        Strip result = writable(sum);
        result.write(arithmetic<T>(AIC_OP_vmla), a.address, b.address);
        a.release();
        b.release();
        return result;
    }

    /* Comparisons give a bit for each element, which only choose() takes. */
    friend AIC_API Strip operator<(Use a, float b) { return compare(AIC_LT, a, b); }
    friend AIC_API Strip operator>(Use a, float b) { return compare(AIC_GT, a, b); }
    friend AIC_API Strip operator==(Use a, float b) { return compare(AIC_EQ, a, b); }

    friend AIC_API Strip choose(Use bits, Use chosen, Use otherwise) {
        otherwise.release();
        return select(AIC_SELECT_TENSOR, bits, chosen, otherwise.address, 0);
    }
    friend AIC_API Strip choose(Use bits, Use chosen, float otherwise) {
        return select(AIC_SELECT_VALUE, bits, chosen, 0, otherwise);
    }
    friend AIC_API Strip choose(Use bits, float chosen, Use otherwise) {
        Strip filling = filled(bits.slots, chosen);
        return choose(bits, static_cast<Strip &&>(filling), otherwise);
    }

    static constexpr uint32_t kNoSlot = UINT32_MAX;
    static constexpr Lanes preset() { return Lanes::masked(0, 1, false); }

    AIC_API void release() {
        if (slot_ != kNoSlot)
            slots_->taken &= ~(1U << slot_);
        slot_ = kNoSlot;
    }

    AIC_API static VectorOp with_value(aic_operation row, float value, uint8_t mode = 0) {
        return {row, kTypeOf<T>, AIC_NONE, mode, 0, AIC_BITS(T(value))};
    }

    AIC_API void write(VectorOp op, uint32_t src) const {
        if constexpr (kIssues) {
            vector_barrier();
            issue(op, preset(), address_, src, UnaryRepeatParams());
        }
    }
    AIC_API void write(VectorOp op, uint32_t src0, uint32_t src1) const {
        if constexpr (kIssues) {
            vector_barrier();
            issue(op, preset(), address_, src0, src1, BinaryRepeatParams());
        }
    }

    AIC_API static Strip unary(aic_operation row, Use a, float value = 0, uint8_t mode = 0) {
        a.release();
        Strip result(a.slots);
        result.write(with_value(row, value, mode), a.address);
        return result;
    }

    /* A copy that may be overwritten. A temporary already is one. */
    AIC_API static Strip writable(Use a) {
        return a.temporary ? static_cast<Strip &&>(*a.temporary) : unary(AIC_OP_vmuls, a, 1);
    }

    AIC_API static Strip binary(aic_operation row, Use a, Use b) {
        a.release();
        b.release();
        Strip result(a.slots);
        result.write(arithmetic<T>(row), a.address, b.address);
        return result;
    }

    AIC_API static Strip compare(aic_relation relation, Use a, float value) {
        Strip bits(a.slots);
        bits.write(with_value(AIC_OP_vcmpvs, value, relation), a.address);
        a.release();
        return bits;
    }

    AIC_API static Strip select(uint8_t mode, Use bits, Use chosen, uint32_t other, float value) {
        chosen.release();
        Strip result(bits.slots);
        if constexpr (kIssues) {
            vector_barrier();
            issue_select({AIC_OP_vsel, kBitsOf<T>, AIC_NONE, mode, 0, AIC_BITS(T(value))}, preset(),
                         result.address_, bits.address, chosen.address, other, {});
        }
        bits.release();
        return result;
    }

    Slots *slots_ = nullptr;
    uint32_t slot_ = kNoSlot, address_ = 0;
};

/* These two pass NaN on, as the vector unit does. */
AIC_API float larger(float a, float b) {
    return a > b || is_nan(a) ? a : b;
}

AIC_API float smaller(float a, float b) {
    return a < b || is_nan(a) ? a : b;
}

AIC_API float magnitude(float a) {
    return __builtin_fabsf(a);
}

AIC_API float exponential(float a) {
    return expf(a);
}

AIC_API float logarithm(float a) {
    return logf(a);
}

AIC_API float root(float a) {
    return sqrtf(a);
}

AIC_API float integral(float a, RoundMode mode) {
    return mode == RoundMode::CAST_FLOOR   ? floorf(a)
           : mode == RoundMode::CAST_CEIL  ? ceilf(a)
           : mode == RoundMode::CAST_TRUNC ? truncf(a)
                                           : rintf(a);
}

AIC_API float power_of_two(float exponent) {
    return ldexpf(1.0F, int(exponent));
}

AIC_API float fused(float a, float b, float sum) {
    return __builtin_fmaf(a, b, sum);
}

AIC_API float choose(bool condition, float chosen, float otherwise) {
    return condition ? chosen : otherwise;
}

} // namespace aicsim::formula

#endif
