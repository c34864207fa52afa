/* Block identity, workspaces, special registers and the scalar caches. */
#ifndef AICSIM_ASCENDC_CORE_SYSTEM_H
#define AICSIM_ASCENDC_CORE_SYSTEM_H

#include "ascendc/core/rules.h"
#include "ascendc/core/tensor.h"
#include "c_api/dma/common.h"

namespace aicsim {

/* Set by a kernel whose launch names no workspace for the library. */
AIC_API __gm__ uint8_t *&chosen_workspace() {
    static __gm__ uint8_t *workspace;
    return workspace;
}

template <int first, int last>
constexpr uint64_t kBitRange = UINT64_MAX >> (63 - last) & UINT64_MAX << first;

constexpr uint64_t kSettableBits =
    kBitRange<48, 48> |
    (rules::kIsOlder ? 0
                     : kBitRange<6, 10> | kBitRange<45, 45> | kBitRange<50, 50> |
                           kBitRange<53, 53> | kBitRange<59, 60>);
AIC_RULE(CtrlBits, ILLEGAL, kError, kError, (first, last), true,
         "a kernel cannot set bits %u to %u of CTRL", first, last);

template <int first, int last> AIC_API void set_ctrl_bits(uint64_t bits) {
    if constexpr ((kBitRange<first, last> & ~kSettableBits) != 0)
        rules::check<CtrlBits, true>(first, last);
    aic_update_ctrl(kBitRange<first, last>, bits);
}

} // namespace aicsim

AIC_API __gm__ uint8_t *GetSysWorkSpacePtr() {
    __gm__ uint8_t *chosen = aicsim::chosen_workspace();
    return chosen ? chosen : reinterpret_cast<__gm__ uint8_t *>(aic_get_spr(AIC_SPR_WORKSPACE));
}

namespace AscendC {

constexpr uint32_t ONE_BLK_SIZE = AIC_BLOCK_BYTES;
#if AIC_ARCH != 2201 /* where kernels define it themselves */
constexpr uint32_t ONE_BLOCK_SIZE = AIC_BLOCK_BYTES;
#endif
constexpr uint32_t VECTOR_REG_WIDTH = AIC_VREG_BYTES;
constexpr uint32_t VECTOR_REG_WIDTH_2XVL = 2 * AIC_VREG_BYTES;
/* The library's part of a workspace, which comes before the user's. */
constexpr uint64_t RESERVED_WORKSPACE = 16 << 20;

/* As the architecture defines it. GetRuntimeUBSize follows the chip file. */
#if AIC_STRIDED_DMA
constexpr uint32_t TOTAL_UB_SIZE = 248 << 10;
#elif AIC_ARCH == 3003 || AIC_ARCH == 3113
constexpr uint32_t TOTAL_UB_SIZE = 128 << 10;
#else
constexpr uint32_t TOTAL_UB_SIZE = 192 << 10;
#endif

constexpr uint32_t GetUBSizeInBytes() {
    return TOTAL_UB_SIZE;
}

constexpr int16_t GetDataBlockSizeInBytes() {
    return AIC_BLOCK_BYTES;
}

constexpr uint32_t GetVecLen() {
    return AIC_VREG_BYTES;
}

AIC_API uint32_t GetRuntimeUBSize() {
    return aic_usable_ub();
}

AIC_REGISTER_READER(GetBlockNum, BLOCK_NUM)
AIC_REGISTER_READER(GetSubBlockIdx, SUB_BLOCK_IDX)
AIC_REGISTER_READER(GetSubBlockNum, SUB_BLOCK_NUM)
AIC_REGISTER_READER(GetTaskRatio, SUB_BLOCK_NUM)
AIC_REGISTER_READER(GetTaskRation, SUB_BLOCK_NUM)
AIC_REGISTER_READER(GetSystemCycle, SYS_CNT)

/* The vector cores of a mixed launch are numbered across its blocks. */
AIC_API int64_t GetBlockIdx() {
    if constexpr (aicsim::kHasCube)
        return asc_get_block_idx();
    else
        return asc_get_block_idx() * GetSubBlockNum() + GetSubBlockIdx();
}

AIC_API int64_t GetProgramCounter() {
    return asc_get_program_counter();
}

AIC_API void GetArchVersion(uint32_t &version) {
    version = aic_arch_version();
}

AIC_API __ssbuf__ void *GetSsbufBaseAddr() {
    return (__ssbuf__ void *)0;
}

enum class EngineType : int32_t { AIC = 1, AIV = 2 };

template <EngineType engine, auto function, typename... Arguments>
AIC_API void Async(Arguments... arguments) {
    if constexpr (engine == EngineType::AIC ? aicsim::kHasCube : aicsim::kHasVector)
        function(arguments...);
}

using ::GetSysWorkSpacePtr;

/* An operator is given the user's part already, and may still pass it to either of these. */
AIC_API __gm__ uint8_t *GetUserWorkspace(__gm__ uint8_t *workspace) {
    if (!workspace)
        workspace = (__gm__ uint8_t *)aic_get_spr(AIC_SPR_WORKSPACE);
    bool is_users = AIC_GLOBAL(workspace) == aic_get_spr(AIC_SPR_WORKSPACE) + RESERVED_WORKSPACE;
    return is_users ? workspace : workspace + RESERVED_WORKSPACE;
}

AIC_API void SetSysWorkspace(__gm__ uint8_t *workspace) {
    aicsim::chosen_workspace() = GetUserWorkspace(workspace) - RESERVED_WORKSPACE;
}

AIC_API void SetSysWorkSpace(__gm__ uint8_t *workspace) {
    SetSysWorkspace(workspace);
}

AIC_API void SetSysWorkspaceForce(__gm__ uint8_t *workspace) {
    SetSysWorkspace(workspace);
}

template <int8_t first, int8_t last> AIC_API int64_t GetCtrlSpr() {
    return int64_t((aic_get_spr(AIC_SPR_CTRL) & aicsim::kBitRange<first, last>) >> first);
}

template <int8_t first, int8_t last> AIC_API void SetCtrlSpr(int64_t value) {
    aicsim::set_ctrl_bits<first, last>(uint64_t(value) << first);
}

template <int8_t first, int8_t last> AIC_API void ResetCtrlSpr() {
    aicsim::set_ctrl_bits<first, last>(AIC_CTRL_GLOBAL_SATURATION);
}

enum class SaturationMode : uint8_t { FLOAT, CAST };

/* CTRL's bits say when a result does not saturate. */
template <SaturationMode mode>
constexpr uint64_t aic_unsaturated_bit =
    mode == SaturationMode::FLOAT ? AIC_CTRL_KEEP_INF_NAN : AIC_CTRL_CAST_WRAPS;

template <SaturationMode mode> AIC_API void SetSaturationFlag(bool saturates) {
    aic_update_ctrl(aic_unsaturated_bit<mode>, saturates ? 0 : UINT64_MAX);
}

template <SaturationMode mode> AIC_API bool GetSaturationFlag() {
    return !(aic_get_spr(AIC_SPR_CTRL) & aic_unsaturated_bit<mode>);
}

enum class OverrideStrategy : uint8_t { USE_API, USE_GLOBAL };

template <OverrideStrategy strategy> AIC_API void SetSaturationStrategy() {
    aic_update_ctrl(AIC_CTRL_GLOBAL_SATURATION,
                    strategy == OverrideStrategy::USE_API ? 0 : UINT64_MAX);
}

AIC_API OverrideStrategy GetSaturationStrategy() {
    return OverrideStrategy((aic_get_spr(AIC_SPR_CTRL) & AIC_CTRL_GLOBAL_SATURATION) != 0);
}

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <typename T, CacheLine extent, DcciDst target = DcciDst::CACHELINE_OUT>
AIC_API void DataCacheCleanAndInvalid(const GlobalTensor<T> &tensor) {
    if constexpr (target != DcciDst::CACHELINE_UB)
        AIC_CONTROL(dcci, .address = AIC_GLOBAL(tensor.GetPhyAddr()),
                    .whole_cache = extent == CacheLine::ENTIRE_DATA_CACHE);
}

/* The data cache holds only GM. */
template <typename T, CacheLine extent, DcciDst target>
AIC_API void DataCacheCleanAndInvalid(const LocalTensor<T> &) {
    if constexpr (extent == CacheLine::ENTIRE_DATA_CACHE && target != DcciDst::CACHELINE_UB)
        asc_dcci_entire_all();
}

template <typename Offset>
AIC_API void DataCachePreload(const GlobalTensor<uint64_t> &tensor, Offset byteOffset) {
    asc_datacache_preload(tensor.GetPhyAddr(), byteOffset);
}

AIC_API void ICachePreLoad(int64_t length) {
    asc_icache_preload(nullptr, length);
}

AIC_API int64_t GetICachePreloadStatus() {
    return asc_get_icache_preload_status();
}

template <typename T> AIC_API std::remove_cv_t<T> ReadGmByPassDCache(__gm__ T *address) {
    return aicsim::load<AIC_UNCACHED>(address);
}

template <typename T> AIC_API void WriteGmByPassDCache(__gm__ T *address, Std::decay_t<T> value) {
    aicsim::store<AIC_UNCACHED>(address, value);
}

} // namespace AscendC

#endif
