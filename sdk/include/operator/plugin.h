/* An operator project's plugin for TensorFlow, ONNX or Caffe models. Projects build it with the
 * rest, but no model is read here, so it only has to compile. */
#ifndef AICSIM_OPERATOR_PLUGIN_H
#define AICSIM_OPERATOR_PLUGIN_H

#include "operator/host.h"

namespace domi {

enum FrameworkType { CAFFE, MINDSPORE, TENSORFLOW, ANDROID_NN, ONNX };
enum class ImplyType { BUILDIN, TVM, CUSTOM, AI_CPU };
using ge::FAILED, ge::Status, ge::SUCCESS;

inline Status AutoMappingByOpFn(const ge::Operator &, ge::Operator &) {
    return FAILED;
}

struct OpRegistrationData {
    AIC_WITHOUT_EFFECT(FrameworkType)
    AIC_WITHOUT_EFFECT(OriginOpType)
    AIC_WITHOUT_EFFECT(ParseParamsFn)
    AIC_WITHOUT_EFFECT(ParseParamsByOperatorFn)
    AIC_WITHOUT_EFFECT(ImplyType)
};

} // namespace domi

#define REGISTER_CUSTOM_OP(type) \
    static auto AIC_UNIQUE(aic_plugin_, __COUNTER__) VAR_UNUSED = domi::OpRegistrationData()

#endif
