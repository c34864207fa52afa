/* The policies of a Matmul object. */
#ifndef AICSIM_ASCENDC_MATMUL_POLICY_H
#define AICSIM_ASCENDC_MATMUL_POLICY_H

#include <type_traits>

namespace aicsim::mm {

/* Which tiles of C are computed, and which vector cores get them. kOwnModules stops the run. */
enum class Policy { kPlain, kUpper, kLower, kSplitRows, kSplitColumns, kOwnModules };

/* The parts of the vendor's library that a policy can replace, which here is one piece. */
struct StockModules {
    using CopyCubeInA = void;
    using CopyCubeInB = void;
    using CubeInBufferA = void;
    using CubeInBufferB = void;
    using CopyCubeOut = void;
    using CubeOutBuffer = void;
    using Scheduler = void;
};

template <Policy policy> struct PolicyTag : StockModules {
    static constexpr Policy kPolicy = policy;
};

template <class... Modules> constexpr bool kAreStock = std::conjunction_v<std::is_void<Modules>...>;

template <class P>
constexpr Policy kPolicyOf =
    kAreStock<typename P::CopyCubeInA, typename P::CopyCubeInB, typename P::CubeInBufferA,
              typename P::CubeInBufferB, typename P::CopyCubeOut, typename P::CubeOutBuffer,
              typename P::Scheduler>
        ? P::kPolicy
        : Policy::kOwnModules;

} // namespace aicsim::mm

namespace AscendC::Impl::Detail {

#define AIC_MATMUL_POLICY(name, policy)                                       \
    template <const auto &, typename, typename, typename, typename, typename> \
    struct name : aicsim::mm::PolicyTag<aicsim::mm::Policy::policy> {}
AIC_MATMUL_POLICY(MatmulPolicy, kPlain);
AIC_MATMUL_POLICY(MatmulWithScalePolicy, kPlain);
AIC_MATMUL_POLICY(NBuffer33MatmulPolicy, kPlain);
AIC_MATMUL_POLICY(TrianUpperMatmulPolicy, kUpper);
AIC_MATMUL_POLICY(TrianLowerMatmulPolicy, kLower);
AIC_MATMUL_POLICY(SplitMMatmulPolicy, kSplitRows);
AIC_MATMUL_POLICY(SplitNMatmulPolicy, kSplitColumns);
#undef AIC_MATMUL_POLICY

} // namespace AscendC::Impl::Detail

#define MATMUL_POLICY_DEFAULT_OF(DEFAULT)         \
    template <const auto & = MM_CFG, typename...> \
    class MATMUL_POLICY = AscendC::Impl::Detail::DEFAULT

/* An operator may have modules of its own for a few of its tiling keys. They are never
 * instantiated, and these names let them parse, so that the other keys run. */
namespace AscendC {
enum class InputTypeTag { A, B, C };
template <class Type, typename Element> struct MatmulInputAType;
template <class Type, typename Element> struct MatmulInputBType;
namespace Impl::Detail {
template <class Impl, class Input, const auto &, class, template <class, const auto &> class>
class CopyCubeIn;
template <class Impl, class A, class B, class C, const auto &, auto, class,
          template <class, const auto &> class>
class CopyCubeOut;
template <class A, class C, const auto &, auto> struct FixpipeParamsUtil;
template <const auto &> class MatmulFeatureTrait;
} // namespace Impl::Detail
} // namespace AscendC

#define MATMUL_USE_MODULE(name) using name = typename IMPL::name
#define MATMUL_USE_MODULE_ON(name, ...) MATMUL_USE_MODULE(name)
#define MATMUL_MODULE(name) static_cast<name *>(static_cast<IMPL *>(this))
#define MATMUL_PARAM_VAR static_cast<IMPL *>(this)->var

#endif
