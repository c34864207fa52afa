/* Special registers: modes, block identity and counters. */
#ifndef AICSIM_BUILTINS_SPECIAL_H
#define AICSIM_BUILTINS_SPECIAL_H

#include "builtins/findings.h"

/* The vendor's tensors reach the hardware through the builtins, which then count as theirs. */
#ifdef __AICSIM_VENDOR_HEADERS__
#define AIC_BUILTIN_FLAGS AIC_TENSOR_FLAGS
#else
#define AIC_BUILTIN_FLAGS 0
#endif

AIC_API uint64_t aic_get_spr(aic_spr spr) {
    return AIC_QUERY(get_spr, AIC_NONE, .spr = (uint8_t)spr);
}

AIC_API void aic_set_spr(aic_spr spr, uint64_t value) {
    AIC_CONTROL(set_spr, .value = value, .spr = (uint8_t)spr);
}

/* Replaces the bits of CTRL that are set in `mask`. */
AIC_API void aic_update_ctrl(uint64_t mask, uint64_t bits) {
    aic_set_spr(AIC_SPR_CTRL, (aic_get_spr(AIC_SPR_CTRL) & ~mask) | (bits & mask));
}

#define AIC_REGISTER_READER(name, spr)              \
    AIC_API int64_t name(void) {                    \
        return (int64_t)aic_get_spr(AIC_SPR_##spr); \
    }
#define AIC_REGISTER_WRITER(name, spr)     \
    AIC_API void name(uint64_t value) {    \
        aic_set_spr(AIC_SPR_##spr, value); \
    }
AIC_REGISTER_READER(get_block_idx, BLOCK_IDX)
AIC_REGISTER_READER(get_block_num, BLOCK_NUM)
AIC_REGISTER_READER(get_subblockid, SUB_BLOCK_IDX)
AIC_REGISTER_READER(get_subblockdim, SUB_BLOCK_NUM)
AIC_REGISTER_READER(get_coreid, CORE_ID)
AIC_REGISTER_READER(get_sys_cnt, SYS_CNT)
AIC_REGISTER_READER(get_ctrl, CTRL)
AIC_REGISTER_READER(get_ffts_base_addr, FFTS_BASE)
AIC_REGISTER_READER(get_st_atomic_cfg, ST_ATOMIC_CFG)
AIC_REGISTER_READER(get_shmem_sz, UB_BYTES)
AIC_REGISTER_READER(get_lpcnt, LPCNT)
AIC_REGISTER_WRITER(set_ctrl, CTRL)
AIC_REGISTER_WRITER(set_ffts_base_addr, FFTS_BASE)
AIC_REGISTER_WRITER(set_st_atomic_cfg, ST_ATOMIC_CFG)
AIC_REGISTER_WRITER(set_lpcnt, LPCNT)

AIC_API int64_t get_status(void) {
    AIC_WARN(ILLEGAL,
             "STATUS reads as 0, because its overflow and invalid-input bits are not modelled");
    return (int64_t)aic_get_spr(AIC_SPR_STATUS);
}

AIC_API int64_t get_pc(void) {
    int64_t pc = 0;
    AIC_ASM("auipc %0, 0" : "=r"(pc));
    return pc;
}

AIC_API int64_t get_stack_phy_base(void) {
    return (int64_t)AIC_PRIVATE_BASE;
}

AIC_API int64_t get_sys_va_base(void) {
    return (int64_t)AIC_WINDOW(AIC_UB);
}

/* The kernel's arguments, as the launch laid them out. */
AIC_API uint64_t get_para_base(void) {
    return AIC_ARGUMENTS_BASE;
}

/* The version is read in hexadecimal: architecture 2201 gives 0x220. */
AIC_API uint32_t aic_arch_version(void) {
    uint32_t arch = (uint32_t)aic_get_spr(AIC_SPR_ARCH);
    return arch / 1000 << 8 | arch / 100 % 10 << 4 | arch / 10 % 10;
}

AIC_API int64_t get_arch_ver(void) {
    return (int64_t)aic_arch_version() << 32;
}

#define AIC_CTRL_ATOMIC_TYPE (UINT64_C(7) << AIC_CTRL_ATOMIC_TYPE_SHIFT)
#define AIC_CTRL_ATOMIC_OP (UINT64_C(3) << AIC_CTRL_ATOMIC_OP_SHIFT)

/* An atomic's type and its operation are set apart. */
#define AIC_ATOMIC_FIELD(name, field, value)                                              \
    AIC_API void set_atomic_##name(void) {                                                \
        aic_update_ctrl(AIC_CTRL_ATOMIC_##field,                                          \
                        (uint64_t)AIC_ATOMIC_##value << AIC_CTRL_ATOMIC_##field##_SHIFT); \
    }
AIC_ATOMIC_FIELD(none, TYPE, OFF)
AIC_ATOMIC_FIELD(f32, TYPE, F32)
AIC_ATOMIC_FIELD(f16, TYPE, F16)
AIC_ATOMIC_FIELD(bf16, TYPE, BF16)
AIC_ATOMIC_FIELD(s32, TYPE, I32)
AIC_ATOMIC_FIELD(s16, TYPE, I16)
AIC_ATOMIC_FIELD(s8, TYPE, I8)
AIC_ATOMIC_FIELD(add, OP, ADD)
AIC_ATOMIC_FIELD(max, OP, MAX)
AIC_ATOMIC_FIELD(min, OP, MIN)
#undef AIC_ATOMIC_FIELD

/* In the order of aic_atomic_type. */
typedef enum {
    ATOMIC_NONE,
    ATOMIC_F32,
    ATOMIC_F16,
    ATOMIC_S16,
    ATOMIC_S32,
    ATOMIC_S8,
    ATOMIC_BF16
} atomic_type_t;
typedef enum { ATOMIC_SUM } atomic_op_t;

AIC_API void set_st_atomic_cfg(unsigned type, unsigned operation) {
    set_st_atomic_cfg((type & 7) | (operation & 3) << 3);
}

AIC_NOT_MODELLED(get_condition_flag)
AIC_NOT_MODELLED(set_condition_flag)
AIC_NOT_MODELLED(get_overflow_status)
AIC_NOT_MODELLED(fake_overflow_status_1)
AIC_NOT_MODELLED(get_data_main_base)
AIC_NOT_MODELLED(get_l2_in_main)
AIC_NOT_MODELLED(get_l2_vaddr_base)
AIC_NOT_MODELLED(get_smmu_tag_ver)
AIC_NOT_MODELLED(get_thread_dim)
AIC_NOT_MODELLED(get_thread_id)
AIC_NOT_MODELLED(set_data_exp_0)
AIC_NOT_MODELLED(set_data_exp_1)
AIC_NOT_MODELLED(set_data_exp_2)
AIC_NOT_MODELLED(set_data_exp_3)

/* No simulated memory lies across PCIe, so there is nothing for this to control. */
AIC_API void set_pcie_rd_ctrl(uint64_t) {}

/* It tells the vendor's compiler how far a tensor reaches, and gives the address back. */
AIC_API uint32_t set_ub_addr_upper_bound(uint32_t address, uint32_t) {
    return address;
}

#endif
