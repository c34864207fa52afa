/* The Matmul library. kernel_operator.h leaves it out, since ASCENDC_CUBE_ONLY may be defined
 * later. */
#ifndef AICSIM_ASCENDC_MATMUL_H
#define AICSIM_ASCENDC_MATMUL_H

#include "ascendc/matmul/session.h"

namespace AscendC {

#define AIC_MATMUL_CLASS(name, isServed)                                                         \
    template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,                \
              const auto &MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,                 \
              MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>                                            \
    class name                                                                                   \
        : public aicsim::mm::BatchObject<                                                        \
              aicsim::mm::Spec<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB,                 \
                               aicsim::mm::kPolicyOf<MATMUL_POLICY<MM_CFG, void, A_TYPE, B_TYPE, \
                                                                   C_TYPE, BIAS_TYPE>>>,         \
              isServed> {                                                                        \
    public:                                                                                      \
        AIC_API name() {}                                                                        \
    }

/* The cube core drives a MatmulImpl itself. A Matmul is driven by the vector cores, unless the
 * kernel says that it has none. */
AIC_MATMUL_CLASS(MatmulImpl, false);
#ifdef ASCENDC_CUBE_ONLY
AIC_MATMUL_CLASS(Matmul, false);
#else
AIC_MATMUL_CLASS(Matmul, true);
#endif
#undef AIC_MATMUL_CLASS

/* The objects share L1 without being told, and the library clears its own workspace. */
template <typename... Arguments> AIC_API void InitShareBufStart(Arguments...) {}
AIC_API void InitShareBufEnd(TPipe *) {}
AIC_API void clearWorkspace(__gm__ uint8_t *) {}

} // namespace AscendC

/* The library's older namespace. */
namespace matmul {
using namespace AscendC;
} // namespace matmul

#endif
