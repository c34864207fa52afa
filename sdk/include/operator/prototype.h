/* An operator's prototype for graphs. Host code includes it, but the definition says it all. */
#ifndef AICSIM_OPERATOR_PROTOTYPE_H
#define AICSIM_OPERATOR_PROTOTYPE_H

#include "operator/host.h"

namespace aicsim {
struct prototype {
    constexpr prototype next() const { return *this; }
};
} // namespace aicsim

#define REG_OP(type) [[maybe_unused]] constexpr auto aic_prototype_##type = aicsim::prototype()
#define INPUT(...) next()
#define OPTIONAL_INPUT(...) next()
#define DYNAMIC_INPUT(...) next()
#define OUTPUT(...) next()
#define DYNAMIC_OUTPUT(...) next()
#define ATTR(...) next()
#define REQUIRED_ATTR(...) next()
#define DATATYPE(...) next()
#define OP_END_FACTORY_REG(type) next();

#endif
