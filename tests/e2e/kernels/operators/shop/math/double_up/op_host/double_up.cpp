/* y holds the bits of x twice. Only the operator's caller knows y's shape, type and format. */
#include "selling.h"

namespace ops {
struct DoubleUp : OpDef {
    explicit DoubleUp(const char *name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT}).FormatList({ge::FORMAT_ND});
        Output("y").DataType({ge::DT_FLOAT, ge::DT_INT32}).FormatList({ge::FORMAT_ND});
        Attr("dst_type").AttrType(OPTIONAL).Int(ge::DT_INT32);
        Attr("data_format").AttrType(OPTIONAL).String("NHWC");
        AICore().AddConfig("ascend910b");
    }
};
SHOP_SELLS(DoubleUp);
} // namespace ops
