#include "register/op_def_registry.h"

namespace ops {
/* y = x[rows] + sum(addends), or with "mode", a host that goes wrong. */
class PickRows : public OpDef {
public:
    explicit PickRows(const char *name) : OpDef(name) {
        Input("x")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .FormatList({ge::FORMAT_ND});
        Input("unused").ParamType(OPTIONAL).DataTypeList({ge::DT_INT8}).FormatList({ge::FORMAT_ND});
        Input("rows")
            .DataTypeList({ge::DT_INT64})
            .FormatList({ge::FORMAT_ND})
            .ValueDepend(REQUIRED);
        Output("y").Follow("x", FollowType::DTYPE);
        Attr("addends").AttrType(OPTIONAL).ListFloat({0.5F});
        Attr("mode").AttrType(OPTIONAL).String("plain");
        AICore().AddConfig("ascend910b");
    }
};
OP_ADD(PickRows);
} // namespace ops
