/* Matrix products and their modes. */
#ifndef AICSIM_C_API_CUBE_MMAD_H
#define AICSIM_C_API_CUBE_MMAD_H

#include "c_api/cube/common.h"

/* These take the builtins' operands. */
#define asc_mmad mad
#define asc_mmad_mx mad_mx
#define asc_mmad_s4 mad_s4
#define asc_mmad_sparse mad_sp

#define asc_mmad_sync(...) AIC_THEN_SYNC(asc_mmad(__VA_ARGS__))
#define asc_mmad_s4_sync(...) AIC_THEN_SYNC(asc_mmad_s4(__VA_ARGS__))
#define asc_mmad_mx_sync(...) AIC_THEN_SYNC(asc_mmad_mx(__VA_ARGS__))
#define asc_mmad_sparse_sync(...) AIC_THEN_SYNC(asc_mmad_sparse(__VA_ARGS__))

AIC_API void aic_set_cube_mode(uint64_t ctrl_bit, bool on) {
    aic_update_ctrl(ctrl_bit, on ? ctrl_bit : 0);
}

AIC_API void asc_enable_hf32(void) {
    aic_set_cube_mode(AIC_CTRL_HF32, true);
}

AIC_API void asc_set_fp32_mode(void) {
    aic_set_cube_mode(AIC_CTRL_HF32, false);
}

AIC_API void asc_enable_hf32_trans(uint32_t mode) {
    aic_set_cube_mode(AIC_CTRL_HF32_TIES_AWAY, mode != 0);
}

AIC_NEWER_API void asc_enable_hif8(void) {
    aic_set_cube_mode(AIC_CTRL_HIF8, true);
}

AIC_NEWER_API void asc_enable_fp8(void) {
    aic_set_cube_mode(AIC_CTRL_HIF8, false);
}

AIC_API void asc_set_mmad_direction_m(void) {
    aic_set_cube_mode(AIC_CTRL_MMAD_ROW_MAJOR, false);
}

AIC_API void asc_set_mmad_direction_n(void) {
    aic_set_cube_mode(AIC_CTRL_MMAD_ROW_MAJOR, true);
}

#endif
