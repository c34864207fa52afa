/* Special registers: modes, block identity and counters. */
#ifndef AICSIM_C_API_SYSTEM_REGISTERS_H
#define AICSIM_C_API_SYSTEM_REGISTERS_H

#include "builtins/special.h"
#include "c_api/rules.h"
#include "c_api/system/debug.h"

AIC_REGISTER_READER(asc_get_block_idx, BLOCK_IDX)
AIC_REGISTER_READER(asc_get_block_num, BLOCK_NUM)
AIC_REGISTER_READER(asc_get_sub_block_id, SUB_BLOCK_IDX)
AIC_REGISTER_READER(asc_get_sub_block_num, SUB_BLOCK_NUM)
AIC_REGISTER_READER(asc_get_core_id, CORE_ID)
AIC_REGISTER_READER(asc_get_system_cycle, SYS_CNT)
AIC_REGISTER_READER(asc_get_ctrl, CTRL)

AIC_REGISTER_READER(asc_get_ffts_base_addr, FFTS_BASE)

#define AIC_READ_BY(name, builtin) \
    AIC_API int64_t name(void) {   \
        return builtin();          \
    }
AIC_READ_BY(asc_get_status, get_status)
AIC_READ_BY(asc_get_program_counter, get_pc)
AIC_READ_BY(asc_get_phy_stack_base, get_stack_phy_base)
AIC_READ_BY(asc_get_sys_virtual_base, get_sys_va_base)
#undef AIC_READ_BY
#define asc_get_smmu_tag_version get_smmu_tag_ver

AIC_API void asc_set_ctrl(uint64_t value) {
    aic_set_spr(AIC_SPR_CTRL, value);
}

AIC_OLDER_API void asc_set_ffts_base_addr(uint64_t address) {
    aic_set_spr(AIC_SPR_FFTS_BASE, address);
}

AIC_API uint64_t asc_get_phy_buf_addr(uint64_t offset) {
    return offset;
}

#ifdef __cplusplus
AIC_API void asc_get_arch_ver(uint32_t &version) {
    version = aic_arch_version();
}
#endif

/* Makes every later copy into GM combine its data with what is there. */
AIC_API void aic_set_dma_atomic(aic_atomic_type type, aic_atomic_op operation) {
    aic_update_ctrl(AIC_CTRL_ATOMIC_TYPE | AIC_CTRL_ATOMIC_OP,
                    (uint64_t)type << AIC_CTRL_ATOMIC_TYPE_SHIFT | (uint64_t)operation
                                                                       << AIC_CTRL_ATOMIC_OP_SHIFT);
}

AIC_API void asc_set_atomic_none(void) {
    aic_update_ctrl(AIC_CTRL_ATOMIC_TYPE, 0);
}

#define AIC_ATOMIC_SETTER(name, type, operation)                       \
    AIC_API void asc_set_atomic_##name(void) {                         \
        aic_set_dma_atomic(AIC_ATOMIC_##type, AIC_ATOMIC_##operation); \
    }
#define AIC_ATOMIC_SETTERS(suffix, type)       \
    AIC_ATOMIC_SETTER(add_##suffix, type, ADD) \
    AIC_ATOMIC_SETTER(max_##suffix, type, MAX) \
    AIC_ATOMIC_SETTER(min_##suffix, type, MIN)
AIC_ATOMIC_SETTERS(int8, I8)
AIC_ATOMIC_SETTERS(int16, I16)
AIC_ATOMIC_SETTERS(int, I32)
AIC_ATOMIC_SETTERS(bfloat, BF16)
AIC_ATOMIC_SETTERS(float16, F16)
AIC_ATOMIC_SETTERS(float, F32)
#undef AIC_ATOMIC_SETTERS
#undef AIC_ATOMIC_SETTER

#ifdef __cplusplus
#define AIC_ZEROED = 0
#else
#define AIC_ZEROED
#endif

typedef union asc_store_atomic_config {
    uint64_t config AIC_ZEROED;
    struct {
        uint64_t atomic_type : 3;
        uint64_t atomic_op : 2;
        uint64_t reserved1 : 59;
    };
} asc_store_atomic_config;

AIC_OLDER_API void asc_set_store_atomic_config_v1(uint16_t type, uint16_t operation) {
    set_st_atomic_cfg(type, operation);
}

AIC_NEWER_API void asc_set_store_atomic_config_v2(uint16_t type, uint16_t operation) {
    set_st_atomic_cfg(type, operation);
}

#ifdef __cplusplus
AIC_API void asc_get_store_atomic_config(asc_store_atomic_config &config) {
    config.config = aic_get_spr(AIC_SPR_ST_ATOMIC_CFG);
}
#endif

/* Clears the modes that an earlier kernel may have left on. Float saturation is kept. */
AIC_API void asc_init(void) {
    aic_update_ctrl(~AIC_CTRL_KEEP_INF_NAN, AIC_CTRL_GLOBAL_SATURATION);
    aic_set_spr(AIC_SPR_MASK0, UINT64_MAX);
    aic_set_spr(AIC_SPR_MASK1, UINT64_MAX);
    if (AIC_HAS_CUBE_UNIT) {
        aic_set_spr(AIC_SPR_PADDING, 0);
        aic_set_spr(AIC_SPR_L1_3D_SIZE, 0);
    }
}

#endif
