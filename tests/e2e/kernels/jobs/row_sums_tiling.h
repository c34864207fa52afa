/* As an operator's host code has it, with what no kernel could include. */
#if __has_include("framework/of/the/host.h")
#include "framework/of/the/host.h"
#endif
#include "register/tilingdata_base.h"

#include <vector>

namespace optiling {

constexpr unsigned PAIRS = 1;
constexpr unsigned MAX_TENSORS = 2 * PAIRS + 1;

// BEGIN_TILING_DATA_DEF(Abandoned)
BEGIN_TILING_DATA_DEF(Layout)
TILING_DATA_FIELD_DEF(uint8_t, rows);
TILING_DATA_FIELD_DEF_ARR(uint16_t, MAX_TENSORS, lengths);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(LayoutOp, Layout)

BEGIN_TILING_DATA_DEF(RowSumsTiling)
TILING_DATA_FIELD_DEF(uint8_t, unused);
TILING_DATA_FIELD_DEF_STRUCT(Layout, layout);
TILING_DATA_FIELD_DEF(float, scale);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(RowSums, RowSumsTiling)

} // namespace optiling
