/* From words of code to instructions: RISC-V's own, and the NPU's in its custom opcodes. */
#ifndef AIC_ISA_RISCV_DECODE_H
#define AIC_ISA_RISCV_DECODE_H

#include "isa/encoding.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
#define ROW(name, ...) AIC_RV_##name,
#include "isa/riscv/table.def"
#undef ROW
    AIC_RV_ROW_COUNT,
    AIC_RV_ILLEGAL = AIC_RV_ROW_COUNT,
    AIC_RV_NPU,
    AIC_RV_ID_COUNT
} aic_rv_id;

/* The letters of a row's syntax. Other characters are punctuation.
 *
 *   d s t     integer registers rd, rs1 and rs2     i o   12-bit immediates, of type I and S
 *   D S T R   floating-point rd, rs1, rs2 and rs3   b j   offsets of a branch and of a jump
 *   V U W     vector registers rd, rs1 and rs2      h w   shift amounts of 6 and 5 bits
 *   z k       rs1 as a number, unsigned and signed  u     upper immediate
 *   y Y       vector types of 11 and 10 bits        c     CSR
 *   m         rounding mode                         f     what a fence orders
 *   M         the mask register, v0 */
typedef struct {
    const char *name;
    const char *syntax;
    uint32_t match;
} aic_rv_row;

extern const aic_rv_row aic_rv_table[AIC_RV_ROW_COUNT];

/* What a row's opcode says of its access to memory. */
static inline bool aic_rv_is_load(const aic_rv_row *row) {
    return (row->match & 0x7b) == 0x03;
}

static inline bool aic_rv_is_store(const aic_rv_row *row) {
    return (row->match & 0x7b) == 0x23;
}

/* Of a scalar load or store. */
static inline unsigned aic_rv_access_bytes(const aic_rv_row *row) {
    return 1U << (row->match >> 12 & 3);
}

/* How many whole vector registers a vector row loads, stores or moves; 0 if it goes by elements. */
static inline unsigned aic_rv_whole_registers(const aic_rv_row *row) {
    if (aic_rv_is_load(row) || aic_rv_is_store(row))
        return (row->match >> 29) + 1;
    return row->match >> 26 == 0x27 ? (row->match >> 15 & 7) + 1 : 0;
}

enum { AIC_RV_RA = 1, AIC_RV_SP = 2, AIC_RV_T0 = 5, AIC_RV_A0 = 10 };
enum { AIC_CSR_FFLAGS = 1, AIC_CSR_FRM = 2, AIC_CSR_FCSR = 3, AIC_CSR_VLENB = 0xc22 };

typedef enum {
    AIC_RV_NEAREST_EVEN,
    AIC_RV_TOWARD_ZERO,
    AIC_RV_DOWN,
    AIC_RV_UP,
    AIC_RV_NEAREST_AWAY,
    AIC_RV_ROUNDING_COUNT,
    AIC_RV_DYNAMIC = 7 /* as frm says */
} aic_rv_rounding;

/* Operands that the row lacks are zero. */
typedef struct {
    uint16_t id; /* aic_rv_id */
    uint8_t rd;
    uint8_t rs1;
    uint8_t rs2;
    uint8_t rs3;
    uint8_t rounding; /* aic_rv_rounding */
    int32_t immediate;
} aic_rv_instruction;

/* An NPU instruction as it is encoded. Registers that it does not carry are x0. */
typedef struct {
    uint16_t operation; /* always has a row */
    uint8_t type;       /* both below AIC_TYPE_COUNT */
    uint8_t type2;
    uint8_t flags;
    uint8_t registers[AIC_OPERAND_WORDS];
} aic_npu_instruction;

/* The bits of a row's word that its operands take. */
uint32_t aic_rv_operand_bits(const aic_rv_row *row);

/* The id is AIC_RV_ILLEGAL if no row fits. */
aic_rv_instruction aic_rv_decode(uint32_t word);

/* Returns the length in words of the NPU instruction that `words` start with, or 0 for none. */
unsigned aic_npu_decode(const uint32_t *words, size_t count, aic_npu_instruction *instruction);

#endif
