#include "register/op_def_registry.h"

namespace ops {
/* Adds SHIFT times "times" to each tensor of a list. */
class ShiftEach : public OpDef {
public:
    explicit ShiftEach(const char *name) : OpDef(name) {
        Input("x")
            .ParamType(DYNAMIC)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .FormatList({ge::FORMAT_ND});
        Output("y").ParamType(DYNAMIC).Follow("x");
        Attr("times").Int();
        AICore().AddConfig("ascend950");
    }
};
OP_ADD(ShiftEach);
} // namespace ops
