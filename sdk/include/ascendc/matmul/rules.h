/* What the reference asks of a Matmul's tiling. Our library could multiply these too, but a
 * device's gives other data or faults. */
#ifndef AICSIM_ASCENDC_MATMUL_RULES_H
#define AICSIM_ASCENDC_MATMUL_RULES_H

#include "ascendc/matmul/request.h"

namespace aicsim::mm {

AIC_RULE(
    BiasInTiling, ILLEGAL, kError, kError, (is_refused), is_refused,
    "a Matmul has a bias, but its tiling's isBias is 0\ncall EnableBias(true) before GetTiling");
AIC_RULE(WholeFractals, ALIGNMENT, kError, kError, (axis, base, whole, unit),
         base < whole && base % unit != 0, "a Matmul's base%c is %u, and must be a multiple of %u",
         axis, base, unit);
AIC_RULE(WideSlab, ILLEGAL, kError, kError, (side, step, tiles, step_k, steps),
         step > 1 && tiles > 1 && step_k < steps,
         "under MDL, step%c must be 1, not %u, unless stepK%c covers all of K", "MN"[side], step,
         "ab"[side]);
AIC_RULE(
    SlabsInStep, ILLEGAL, kError, kError, (a, b, steps),
    a < steps && b < steps && a % b != 0 && b % a != 0,
    "under MDL, one of stepKa and stepKb must be a multiple of the other, and they are %u and %u",
    a, b);
AIC_RULE(DoubleBuffered, CAPACITY, kError, kError, (side, is_double, bytes, whole),
         is_double &&bytes > whole / 2,
         "a Matmul's tiling has dbL0A and dbL0B of 2, but two tiles of %u bytes do not fit in L0%c",
         bytes, "AB"[side]);
AIC_RULE(LongRows, ILLEGAL, kError, kFine, (side, pitch, rows), pitch > UINT16_MAX && rows > 1,
         "the rows of a Matmul's %c are %u elements apart\nmore than 65535 need intrinsicsCheck in "
         "its MatmulConfig",
         "AB"[side], pitch);
AIC_RULE(DeclaredTransposed, ILLEGAL, kWarning, kWarning, (side, is_transposed), is_transposed,
         "SetTensor%c transposes, but its MatmulType has ISTRANS false", "AB"[side]);

template <class Spec, Side side> AIC_API void check_factor(const Request &request) {
    using Type = std::conditional_t<side == kLeft, typename Spec::A, typename Spec::B>;
    using Callbacks = typename Spec::Callbacks;
    constexpr bool is_copied_here =
        side == kLeft ? !is_given<Callbacks::CopyA1Ptr>() : !is_given<Callbacks::CopyB1Ptr>();
    const Plan &plan = request.plan;
    const Matrix &matrix = request.problem.factors[side];
    uint32_t lines = request.problem.lines[side], k = request.problem.k;
    rules::enforce<WholeFractals>("MN"[side], plan.base[side], lines, kSide);
    if constexpr (Spec::kLoadsSlabs)
        if (matrix.place == Place::kGm)
            rules::enforce<WideSlab>(side, plan.step[side], tiles_along(request, side),
                                     plan.step_k[side], parts(k, plan.base_k));
    if constexpr (!Spec::kConfig.intrinsicsCheck && Type::format == CubeFormat::ND &&
                  is_copied_here)
        if (matrix.place == Place::kGm)
            rules::enforce<LongRows>(side,
                                     parts(matrix.pitch, kWidthOf<typename Type::T> == 4 ? 2 : 1),
                                     matrix.has_k_rows ? k : lines);
}

template <class Spec> AIC_CHECKER void check_request(const void *, const uint32_t *values) {
    const Request &request =
        *reinterpret_cast<const Request *>(values[0] | uint64_t(values[1]) << 32);
    const Plan &plan = request.plan;
    const Problem &problem = request.problem;
    check_factor<Spec, kLeft>(request);
    check_factor<Spec, kRight>(request);
    rules::enforce<WholeFractals>('K', plan.base_k, problem.k,
                                  kWidthOf<typename Spec::A::T> == 32 ? kSide / 2 : kSide);
    if constexpr (Spec::kLoadsSlabs)
        if (problem.factors[kLeft].place == Place::kGm &&
            problem.factors[kRight].place == Place::kGm)
            rules::enforce<SlabsInStep>(plan.step_k[kLeft], plan.step_k[kRight],
                                        parts(problem.k, plan.base_k));
}

template <class Spec> AIC_API void check_tiling(const Request &request) {
    uint64_t address = reinterpret_cast<uint64_t>(&request);
    __asm__ volatile("" : : : "memory"); /* the check reads the request */
    AIC_CHECK(check_request<Spec>, &rules::open_calls, uint32_t(address), uint32_t(address >> 32));
}

} // namespace aicsim::mm

#endif
