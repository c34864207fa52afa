/* Numbers of the special-purpose registers, and the fields of CTRL. */
#ifndef AIC_ISA_SPR_H
#define AIC_ISA_SPR_H

#include <stdint.h>

#define AIC_BANK_SLOTS 8

typedef enum {
    AIC_BANK_CONTROL,
    AIC_BANK_VECTOR,
    AIC_BANK_ADDRESS,
    AIC_BANK_DMA,
    AIC_BANK_NDDMA,
    AIC_BANK_LOAD,
    AIC_BANK_FIXPIPE,
    AIC_BANK_RESULT,
    AIC_BANK_IDENTITY,
    AIC_BANK_LAUNCH,
    AIC_BANK_BUFFERS,
    AIC_BANK_RESERVED,
    AIC_BANK_COUNT
} aic_spr_bank;

typedef enum {
#define SPR(name, bank, slot, reset, description) \
    AIC_SPR_##name = AIC_BANK_##bank * AIC_BANK_SLOTS + (slot),
#include "isa/spr.def"
#undef SPR
    AIC_SPR_LIMIT = AIC_BANK_COUNT * AIC_BANK_SLOTS
} aic_spr;

#define AIC_CTRL_ATOMIC_TYPE_SHIFT 6 /* three bits: an aic_atomic_type */
#define AIC_CTRL_ATOMIC_OP_SHIFT 9   /* two bits: an aic_atomic_op */
#define AIC_CTRL_HIF8 (UINT64_C(1) << 45)
#define AIC_CTRL_HF32 (UINT64_C(1) << 46)
#define AIC_CTRL_HF32_TIES_AWAY (UINT64_C(1) << 47)
#define AIC_CTRL_KEEP_INF_NAN (UINT64_C(1) << 48)
#define AIC_CTRL_FP8_KEEP_NAN (UINT64_C(1) << 50)
#define AIC_CTRL_MMAD_ROW_MAJOR (UINT64_C(1) << 51)
#define AIC_CTRL_SATURATE_INTEGERS (UINT64_C(1) << 53)
#define AIC_CTRL_COUNTER_MASK (UINT64_C(1) << 56)
#define AIC_CTRL_CAST_WRAPS (UINT64_C(1) << 59)
#define AIC_CTRL_GLOBAL_SATURATION (UINT64_C(1) << 60)

/* What MOV_PAD_VAL holds until a kernel sets it. Elements of up to 32 bits see zeros. */
#define AIC_NO_PAD_VALUE (UINT64_C(0xbad) << 48)

/* The DMA loop and NDDMA registers hold a GM stride below this bit, and an on-chip one from it. */
#define AIC_LOCAL_STRIDE_SHIFT 40

typedef enum {
    AIC_ATOMIC_OFF,
    AIC_ATOMIC_F32,
    AIC_ATOMIC_F16,
    AIC_ATOMIC_I16,
    AIC_ATOMIC_I32,
    AIC_ATOMIC_I8,
    AIC_ATOMIC_BF16
} aic_atomic_type;

/* DMA has the first three; the scalar unit has them all. */
typedef enum {
    AIC_ATOMIC_ADD,
    AIC_ATOMIC_MAX,
    AIC_ATOMIC_MIN,
    AIC_ATOMIC_EXCHANGE,
    AIC_ATOMIC_COMPARE_SWAP,
    AIC_ATOMIC_AND,
    AIC_ATOMIC_OR,
    AIC_ATOMIC_XOR,
    AIC_ATOMIC_INCREMENT, /* to zero once it has reached the operand */
    AIC_ATOMIC_DECREMENT  /* from zero, or above the operand, to the operand */
} aic_atomic_op;

#endif
