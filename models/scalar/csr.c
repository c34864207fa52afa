/* The control and status registers. */
#include "models/scalar/units.h"

#define FRM_MASK (7 << AIC_FRM_SHIFT)

/* Each register that may be written is a field of fcsr. 0 for any other. */
static uint32_t fcsr_field(int32_t csr) {
    switch (csr) {
    case AIC_CSR_FFLAGS:
        return AIC_FFLAGS_MASK;
    case AIC_CSR_FRM:
        return FRM_MASK;
    case AIC_CSR_FCSR:
        return FRM_MASK | AIC_FFLAGS_MASK;
    default:
        return 0;
    }
}

static uint64_t read_csr(const aic_hart *hart, int32_t csr) {
    uint32_t field = fcsr_field(csr);
    return field ? (hart->fcsr & field) >> __builtin_ctz(field) : AIC_VREG_BYTES;
}

static bool exchange(aic_hart *hart, const aic_rv_instruction *in, uint64_t value) {
    uint32_t field = fcsr_field(in->immediate);
    bool reads_vlenb = in->immediate == AIC_CSR_VLENB && in->id == AIC_RV_csrrs && in->rs1 == 0;
    if (!field && !reads_vlenb)
        return false;
    hart->x[in->rd] = read_csr(hart, in->immediate);
    if (field)
        hart->fcsr = (hart->fcsr & ~field) | (value << __builtin_ctz(field) & field);
    return true;
}

#define OLD read_csr(hart, in->immediate)
#define RS1 hart->x[in->rs1]
#define UIMM (uint64_t)in->rs1
#define ROW(name, match, syntax, kind, value)                               \
    bool aic_execute_##name(aic_hart *hart, const aic_rv_instruction *in) { \
        return exchange(hart, in, value);                                   \
    }
#include "isa/riscv/csr.def"
