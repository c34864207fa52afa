/* Runs a formula over tensors, in strips as long as the scratch space allows. */
#ifndef AICSIM_ASCENDC_LIBRARY_ELEMENTWISE_H
#define AICSIM_ASCENDC_LIBRARY_ELEMENTWISE_H

#include "ascendc/library/register_value.h"
#include "ascendc/library/strip.h"

namespace aicsim::formula {

enum Method {
    /* In the tensors' own type, reading the sources where they are and working in the destination.
     * Not for formulas that compare, since some chips compare whole repeats. */
    kDirect,
    /* In f32, on copies that are padded to whole repeats. */
    kStaged
};

template <typename T> constexpr Method kDirectIfWide = sizeof(T) == 4 ? kDirect : kStaged;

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

#ifdef AIC_HAS_REGISTERS
/* Each source is a tensor or a number. The formula is a generic lambda of constant references. */
template <Method method, typename T, typename Formula, typename... Sources>
AIC_API void evaluate(const Work &work, const LocalTensor<T> &dst, Formula formula,
                      const Sources &...sources) {
    using Element = std::conditional_t<method == kDirect && kIsHalfOrFloat<T>, T, float>;
    auto step = [=](uint32_t index, const Reg::MaskReg &mask) __attribute__((always_inline)) {
        formula(fetch<InRegister<Element>>(sources, index, mask)...).store(dst, index);
    };
    uint32_t count = work.count;
    if constexpr (kHasVector) {
        __VEC_SCOPE__ {
            for_each_register<Element>(count, step);
        }
    }
}
#else
template <typename T, typename Source>
constexpr bool is_same_place(const LocalTensor<T> &dst, const Source &source) {
    return offset_of(dst) == rules::address_of(source);
}

/* Each source is a tensor or a number. The formula is a generic lambda of constant references. */
template <Method method, typename T, typename Formula, typename... Sources>
AIC_API void evaluate(const Work &work, const LocalTensor<T> &dst, Formula formula,
                      const Sources &...sources) {
    if constexpr (kHasVector) {
        using Trial = Evaluation<method, T, false>;
        constexpr uint32_t bytes = sizeof(typename Trial::Element);
        Trial trial;
        formula(trial.load(sources)...); /* folds to a constant */
        bool uses_dst = method == kDirect && !(is_same_place(dst, sources) || ...);
        uint32_t slots = trial.slots.most - uses_dst, room = Scratch(work.scratch).left();
        uint32_t length = round_up(work.count, Trial::kUnit), base = offset_of(work.scratch);
        if (__builtin_expect(slots * length * bytes > room, 0))
            length = room / bytes / slots / Trial::kUnit * Trial::kUnit;
        if (__builtin_expect(length == 0, 0))
            return map_on_scalar_unit(
                dst, work.count, [=](auto... x) { return formula(float(x)...); }, sources...);
        Slots places = {base, uses_dst ? base : base + length * bytes, length * bytes};
#pragma nounroll
        for (uint32_t start = 0; start < work.count; start += length) {
            places.first = uses_dst ? offset_of(dst[start]) : base;
            Evaluation<method, T, true>{places, start, lesser(length, work.count - start)}.run(
                dst, formula, sources...);
        }
        vector_barrier();
    }
}
#endif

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

/* The first statement of such a call: (Name, options, source, other source) */
#define AIC_ELEMENTWISE_CALL(Name, options, source, ...)                 \
    const aicsim::Work work = AIC_WORK(source);                          \
    AIC_LIBRARY_CALL(Name, T, 1, work.count, options, work.scratch, dst, \
                     source __VA_OPT__(, ) __VA_ARGS__)

#endif
