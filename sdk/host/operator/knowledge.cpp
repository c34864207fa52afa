/* The vendor's toolkit keeps tilings that were tuned before. Operators declare these calls to it
 * themselves. Here it holds none, so they work out their own. */
#include "operator/contexts.h"

#include <functional>

namespace tuningtiling {

class TuningTilingDef;
using Found = std::shared_ptr<TuningTilingDef>;

struct TuningTilingClassFactory {
    static void RegisterTilingData(const ge::AscendString &, Found (*)());
    static Found CreateTilingDataInstance(const ge::AscendString &);
};
void TuningTilingClassFactory::RegisterTilingData(const ge::AscendString &, Found (*)()) {}
Found TuningTilingClassFactory::CreateTilingDataInstance(const ge::AscendString &) {
    return {};
}

using Key = std::shared_ptr<void>;
using Convert = std::function<bool(const gert::TilingContext *, Key &, size_t &)>;
using Write = std::function<bool(const Key &, size_t, ge::AscendString &)>;
using Read = std::function<bool(Key &, size_t &, const ge::AscendString &)>;

#define AIC_KEY_REGISTRY(Name)                                       \
    struct Name {                                                    \
        Name(const ge::AscendString &, const Convert &);             \
        Name(const ge::AscendString &, const Write &, const Read &); \
    };                                                               \
    Name::Name(const ge::AscendString &, const Convert &) {}         \
    Name::Name(const ge::AscendString &, const Write &, const Read &) {}
AIC_KEY_REGISTRY(OpBankKeyFuncRegistry)
AIC_KEY_REGISTRY(OpBankKeyFuncRegistryV2)

} // namespace tuningtiling

namespace RuntimeKb {
uint32_t QueryBank(const void *, size_t, const std::string &, const std::string &, uint32_t,
                   tuningtiling::Found &) {
    return ge::FAILED;
}
} // namespace RuntimeKb

namespace optiling {
bool TilingPrepareForOpCache(gert::TilingContext *) {
    return true;
}
bool TilingPrepareForOpCache(gert::TilingParseContext *) {
    return true;
}

struct WeightQuantBatchMatmulCacheTilingParas;
struct WeightQuantBatchMatmulCacheTilingData;
bool GenWqbmmTiling(const std::string &, const WeightQuantBatchMatmulCacheTilingParas &,
                    WeightQuantBatchMatmulCacheTilingData &) {
    return false;
}
} // namespace optiling
