/* How an NPU instruction is laid out in RISC-V's custom opcodes.
 *
 *   custom-1  rd, rs1, rs2, rs3   registers 4 to 7; only for formats of more than 32 bytes
 *   custom-0  rd, rs1, rs2, rs3   registers 0 to 3; funct3 and funct2 hold the flags
 *   lui x0    imm20               operation and types; a hint, so stock disassemblers stay in step
 *
 * The registers, end to end, are the bytes of the operand format's struct. A result replaces
 * register 0. Rows of kind REGISTER instead give each of their operands a register of its own. */
#ifndef AIC_ISA_ENCODING_H
#define AIC_ISA_ENCODING_H

#define AIC_OPCODE_MAIN 0x0b
#define AIC_OPCODE_PREFIX 0x2b
#define AIC_OPERAND_WORDS 8

#define AIC_OPERATION_BITS 10
#define AIC_TYPE_BITS 5
#define AIC_OPERATION_LIMIT (1 << AIC_OPERATION_BITS)
#define AIC_IMM20(operation, type, type2) \
    ((operation) | (type) << AIC_OPERATION_BITS | (type2) << (AIC_OPERATION_BITS + AIC_TYPE_BITS))

/* Flags on an NPU instruction, and marks on a scalar load or store. A marked access is the one
 * that follows the hint `slti x0, x0, marks`. Register rows use the five bits for their modes. */
enum {
    AIC_AUTO_SYNC = 1, /* the vendor's compiler would synchronise this access */
    AIC_ORDERING = 2,  /* a GM access that a synchronisation call uses to pass on order */
    AIC_UNCACHED = 4,  /* a scalar GM access that skips the data cache */
    AIC_REFERENCE = 8, /* no access: plain ones to this address are AIC_AUTO_SYNC for a while */
    AIC_INSPECT = 16   /* a load for printing: it reaches every buffer, and is never checked */
};

/* The version of the kernel ELF format, which covers everything in isa/. */
#define AIC_KERNEL_FORMAT 1

#endif
