/* Atomics: the modes that apply to copies into GM, and the scalar unit's own. */
#ifndef AICSIM_ASCENDC_CORE_ATOMIC_H
#define AICSIM_ASCENDC_CORE_ATOMIC_H

#include "ascendc/core/traits.h"

namespace aicsim {

template <typename T> constexpr aic_atomic_type atomic_type_of() {
    switch (AIC_TYPE_OF(T)) {
    case AIC_F32:
        return AIC_ATOMIC_F32;
    case AIC_F16:
        return AIC_ATOMIC_F16;
    case AIC_BF16:
        return AIC_ATOMIC_BF16;
    case AIC_I32:
        return AIC_ATOMIC_I32;
    case AIC_I16:
        return AIC_ATOMIC_I16;
    case AIC_I8:
        return AIC_ATOMIC_I8;
    default:
        return AIC_ATOMIC_OFF;
    }
}

/* Kernels name other types on paths that they never take, so those fail only when they run. */
template <typename T> AIC_API void set_dma_atomic(aic_atomic_op operation) {
    if constexpr (atomic_type_of<T>() != AIC_ATOMIC_OFF)
        aic_set_dma_atomic(atomic_type_of<T>(), operation);
    else
        AIC_FAIL(ILLEGAL, "atomic copies take float, half, bfloat16_t, int32_t, int16_t or int8_t");
}

} // namespace aicsim

namespace AscendC {

template <typename T> AIC_API void SetAtomicAdd() {
    aicsim::set_dma_atomic<T>(AIC_ATOMIC_ADD);
}

template <typename T> AIC_API void SetAtomicMax() {
    aicsim::set_dma_atomic<T>(AIC_ATOMIC_MAX);
}

template <typename T> AIC_API void SetAtomicMin() {
    aicsim::set_dma_atomic<T>(AIC_ATOMIC_MIN);
}

template <typename T> AIC_API void SetAtomicType() {
    uint64_t operation =
        (aic_get_spr(AIC_SPR_CTRL) & AIC_CTRL_ATOMIC_OP) >> AIC_CTRL_ATOMIC_OP_SHIFT;
    aicsim::set_dma_atomic<T>(aic_atomic_op(operation));
}

AIC_API void SetAtomicNone() {
    asc_set_atomic_none();
}

AIC_API void DisableDmaAtomic() {
    asc_set_atomic_none();
}

enum class AtomicDtype {
    ATOMIC_NONE,
    ATOMIC_F32,
    ATOMIC_F16,
    ATOMIC_S16,
    ATOMIC_S32,
    ATOMIC_S8,
    ATOMIC_BF16
};
enum class AtomicOp { ATOMIC_SUM };

template <AtomicDtype type, AtomicOp operation> AIC_API void SetStoreAtomicConfig() {
    set_st_atomic_cfg(uint16_t(type), uint16_t(operation));
}

AIC_API void GetStoreAtomicConfig(uint16_t &type, uint16_t &operation) {
    asc_store_atomic_config config;
    asc_get_store_atomic_config(config);
    type = config.atomic_type;
    operation = config.atomic_op;
}

template <typename T> AIC_API T AtomicAdd(__gm__ T *address, Std::decay_t<T> value) {
    return asc_atomic_add(address, value);
}

template <typename T> AIC_API T AtomicMax(__gm__ T *address, Std::decay_t<T> value) {
    return asc_atomic_max(address, value);
}

template <typename T> AIC_API T AtomicMin(__gm__ T *address, Std::decay_t<T> value) {
    return asc_atomic_min(address, value);
}

template <typename T> AIC_API T AtomicExch(__gm__ T *address, Std::decay_t<T> value) {
    return asc_atomic_exch(address, value);
}

template <typename T>
AIC_API T AtomicCas(__gm__ T *address, Std::decay_t<T> expected, Std::decay_t<T> value) {
    return asc_atomic_cas(address, expected, value);
}

} // namespace AscendC

#endif
