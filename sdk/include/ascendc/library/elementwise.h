/* Runs a formula over tensors, in strips as long as the scratch space allows. */
#ifndef AICSIM_ASCENDC_LIBRARY_ELEMENTWISE_H
#define AICSIM_ASCENDC_LIBRARY_ELEMENTWISE_H

#include "ascendc/library/strip.h"

namespace aicsim::formula {

enum Method {
    /* In the tensors' own type, reading the sources where they are and working in the destination.
     * Not for formulas that compare, since some chips compare whole repeats. */
    kDirect,
    /* In f32, on copies that are padded to whole repeats. */
    kStaged
};

template <Method method, typename T, bool kIssues> struct Evaluation {
    using Element = std::conditional_t<method == kDirect, T, float>;
    using Value = Strip<Element, kIssues>;
    static constexpr uint32_t kUnit = method == kDirect ? kBlockLanes<T> : kRepeatLanes<float>;

    constexpr uint32_t lanes() const { return method == kDirect ? count : round_up(count, kUnit); }

    template <typename S> AIC_API Value load(const LocalTensor<S> &src) {
        if constexpr (method == kDirect)
            return Value(slots, offset_of(src[start]));
        Value copy(slots);
        if constexpr (kIssues && method == kStaged) {
            LocalTensor<float> staged(TPosition::VECCALC, copy.address(), lanes());
            vector_barrier();
            if (count != lanes()) {
                AscendC::Duplicate(staged[lanes() - kUnit], 1.0F, kUnit);
                vector_barrier();
            }
            convert(staged, src[start], count);
            aic_begin_count(lanes());
        }
        return copy;
    }
    AIC_API Value load(float value) { return Value::filled(slots, value); }

    template <typename D, typename S>
    AIC_API static void convert(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                                uint32_t count) {
        if constexpr (std::is_same_v<D, S>)
            AscendC::Copy(dst, src, count);
        else
            AscendC::Cast(dst, src,
                          sizeof(D) < sizeof(S) ? RoundMode::CAST_RINT : RoundMode::CAST_NONE,
                          count);
    }

    template <typename Formula, typename... Sources>
    AIC_API void run(const LocalTensor<T> &dst, Formula formula, const Sources &...sources) {
        uint64_t ctrl = aic_begin_count(lanes());
        uint32_t result = formula(load(sources)...).address();
        aic_end_count(ctrl);
        if (result != offset_of(dst[start])) {
            vector_barrier();
            convert(dst[start], LocalTensor<Element>(TPosition::VECCALC, result, count), count);
        }
    }

    Slots slots;
    uint32_t start = 0, count = 0;
};

template <typename T, typename Source>
constexpr bool overlaps(const LocalTensor<T> &dst, const Source &source, uint32_t count) {
    if constexpr (kIsTensor<Source>)
        return dst.GetPhyAddr() < source.GetPhyAddr(count) &&
               source.GetPhyAddr() < dst.GetPhyAddr(count);
    return false;
}

/* Each source is a tensor or a number. The formula is a generic lambda of constant references. */
template <Method method, typename T, typename Formula, typename... Sources>
__aicore__ void evaluate(const Work &work, const LocalTensor<T> &dst, Formula formula,
                         const Sources &...sources) {
    static_assert(kIsHalfOrFloat<T> || std::is_same_v<T, bfloat16_t>,
                  "this high-level call takes only floating-point tensors");
    if constexpr (kHasVector) {
        using Real = Evaluation<method, T, true>;
        Evaluation<method, T, false> trial;
        formula(trial.load(sources)...); /* folds to a constant */
        bool uses_dst = method == kDirect && !(overlaps(dst, sources, work.count) || ...);
        uint32_t slots = trial.slots.most - uses_dst;
        uint32_t length = round_up(work.count, Real::kUnit);
        if (slots > 0) {
            uint32_t room = Scratch(work.scratch).left() / sizeof(typename Real::Element) / slots;
            length = lesser(length, room / Real::kUnit * Real::kUnit);
        }
        if (length == 0)
            return map_on_scalar_unit(
                dst, work.count, [&](auto... x) { return formula(float(x)...); }, sources...);

        uint32_t base = offset_of(work.scratch), pitch = length * sizeof(typename Real::Element);
        for (uint32_t start = 0; start < work.count; start += length) {
            Slots places = uses_dst ? Slots{offset_of(dst[start]), base, pitch}
                                    : Slots{base, base + pitch, pitch};
            Real{places, start, lesser(length, work.count - start)}.run(dst, formula, sources...);
        }
        vector_barrier();
    }
}

} // namespace aicsim::formula

/* A function template of namespace `formula`, as the lambda that evaluate() takes. */
#define AIC_FORMULA(...) \
    [](const auto &...x) \
        __attribute__((always_inline)) { return aicsim::formula::__VA_ARGS__(x...); }

/* The parameters that stand for all four overloads, with and without a scratch tensor and a count,
 * and the Work that they give. */
#define AIC_SCRATCH_AND_COUNT \
    const aicsim::ScratchOrCount &first = {}, const aicsim::ScratchOrCount &second = {}
#define AIC_WORK(whole) aicsim::Work(first, second, (whole).GetSize())

#endif
