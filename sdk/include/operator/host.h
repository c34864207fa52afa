/* The interface that an operator's host code is written against. Every path by which that code
 * includes a part of it leads here. The rest is in libaicsim_operator. */
#ifndef AICSIM_OPERATOR_HOST_H
#define AICSIM_OPERATOR_HOST_H

/* A kernel, which has the macros of kernel_type.h, may share a header with its host code. */
#ifdef DT_FLOAT
#include "register/tilingdata_base.h"
namespace gert {
struct TilingContext;
}
namespace ge {
using graphStatus = uint32_t;
}
#else

#ifndef AIC_OPERATOR_HOST
#define AIC_OPERATOR_HOST
#endif

/* Host code counts on the interface to bring these. */
#include <algorithm>
#include <array>
#include <cassert>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "operator/contexts.h"
#include "operator/definition.h"
#include "operator/logging.h"
#include "operator/platform.h"
#include "operator/registry.h"
#include "operator/tiling_data.h"
#include "securec.h"

namespace AscendC {
constexpr uint32_t BLOCK_CUBE = 16, ONE_BLK_SIZE = 32;
}

using std::map;
using std::string;
using std::vector;

#endif
#endif
