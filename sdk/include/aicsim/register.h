/* The register types, and the issue of register rows. The builtins, the C API and Ascend C
 * are all layers over this. Nothing here exists on architecture 2201. */
#ifndef AICSIM_REGISTER_H
#define AICSIM_REGISTER_H

#include "aicsim/intrinsics.h"

#if AIC_ARCH != 2201
#define AIC_HAS_REGISTERS 1

#include "isa/register_modes.h"
#include "isa/relation.h"
#include "isa/rounding.h"

/* The compiler allocates all the registers as those of RISC-V's vector extension. Only the first
 * of these types can be an operand of an instruction, and only the second a member. */
#ifdef AIC_DEVICE_PASS
typedef __rvv_uint8m1_t aic_operand;
typedef __rvv_uint8m1_t aic_bits __attribute__((riscv_rvv_vector_bits(8 * AIC_VREG_BYTES)));
#else
typedef struct {
    uint64_t words[AIC_VREG_BYTES / 8];
} aic_operand, aic_bits;
#endif

/* The compiler forgets variables, so each register carries a number: see aicsim/variables.h. */
#ifdef __cplusplus
/* Not a plain integer, or any count would convert to a register and make overloads ambiguous. */
enum aic_variable : uint64_t {};
#define AIC_DECLARED_HERE \
    aic_variable variable = aic_variable(__builtin_LINE() << 8 | __builtin_COLUMN())
#define AIC_REGISTER_MEMBERS(name) \
    aic_bits bits;                 \
    uint64_t variable;             \
    __host_aicore__ __forceinline__ name(AIC_DECLARED_HERE) : variable(variable) {}

template <typename T> struct aic_vector {
    using ActualT = T;
    AIC_REGISTER_MEMBERS(aic_vector)

    /* A cast keeps the bits. */
    template <typename U>
    __host_aicore__ __forceinline__ explicit aic_vector(const aic_vector<U> &other)
        : bits(other.bits), variable(other.variable) {}
};
#define AIC_VECTOR_TYPE(T) typedef aic_vector<T> vector_##T;
#else
#define AIC_REGISTER_MEMBERS(name)              \
    _Alignas(2 * AIC_VREG_BYTES) aic_bits bits; \
    uint64_t variable;
#define AIC_VECTOR_TYPE(T)      \
    typedef struct {            \
        AIC_REGISTER_MEMBERS(T) \
    } vector_##T;
#endif

/* The C API's names. */
#ifndef __AICSIM_VENDOR_HEADERS__
/* clang-format off */
#define AIC_VECTOR_ELEMENTS(X) \
    X(float) X(half) X(bfloat16_t) X(int8_t) X(uint8_t) X(int16_t) \
    X(uint16_t) X(int32_t) X(uint32_t) X(int64_t) X(uint64_t) X(int4x2_t) \
    X(fp8_e4m3fn_t) X(fp8_e5m2_t) X(fp8_e8m0_t) X(hifloat8_t) X(fp4x2_e2m1_t) X(fp4x2_e1m2_t)
/* clang-format on */
AIC_VECTOR_ELEMENTS(AIC_VECTOR_TYPE)
typedef vector_int4x2_t vector_int4b_t;
#endif

typedef struct vector_bool {
    AIC_REGISTER_MEMBERS(vector_bool)
} vector_bool;

typedef struct vector_align {
    AIC_REGISTER_MEMBERS(vector_align)
} vector_align, vector_load_unalign, vector_store_unalign;

/* In bytes. `step` is what the innermost loop adds. */
typedef struct vector_address {
    int32_t offset;
    uint32_t step;
} vector_address, addr_reg, iter_reg;

/* One constant that says all of an instruction but its operands. */
#define AIC_CODE(operation, type, type2, mode) \
    (AIC_IMM20(operation, type, type2) | (unsigned)(mode) << 20)
#define AIC_ROW(row, type, mode) AIC_CODE(AIC_OP_reg_##row, type, AIC_NONE, mode)

/* Operands: a register of any kind, a whole number or pointer, and the variable of a register. */
#define AIC_V(source) "vr"((aic_operand)(source).bits)
#define AIC_X(value) "rJ"((uint64_t)(value))
#define AIC_N(source) AIC_X((source).variable)

#define AIC_REGISTER_WORDS                                                      \
    ".ifnc %z4%z5%z6%z7, zerozerozerozero\n\t"                                  \
    ".insn r4 0x2b, 0, 0, %z4, %z5, %z6, %z7\n\t"                               \
    ".endif\n\t"                                                                \
    ".insn r4 0x0b, (%[code] >> 20) & 7, %[code] >> 23, %z0, %z1, %z2, %z3\n\t" \
    "lui x0, %[code] & 0xfffff"
#define AIC_NO_OPERANDS "i"(0), "i"(0), "i"(0), "i"(0), "i"(0), "i"(0), "i"(0), "i"(0), "i"(0)
#define AIC_FIRST_EIGHT(a, b, c, d, e, f, g, h, ...) a, b, c, d, e, f, g, h
#define AIC_PADDED(...) AIC_FIRST_EIGHT(__VA_ARGS__)
#define AIC_INPUTS(constant, ...) AIC_PADDED(__VA_ARGS__, AIC_NO_OPERANDS), [code] "i"(constant)

/* These issue a row that writes no register, writes one or two, or also reads those. Its other
 * operands follow. They leave memory alone, since barriers order the accesses to UB. */
#define AIC_DO(code, ...) AIC_ASM(AIC_REGISTER_WORDS : : AIC_INPUTS(code, __VA_ARGS__))

#define AIC_ISSUE_ONE(constraint, initialiser, code, dst, ...)                               \
    do {                                                                                     \
        aic_operand aic_only_ initialiser;                                                   \
        AIC_ASM(AIC_REGISTER_WORDS : constraint(aic_only_) : AIC_INPUTS(code, __VA_ARGS__)); \
        (dst).bits = aic_only_;                                                              \
    } while (0)
#define AIC_WRITE(code, dst, ...) AIC_ISSUE_ONE("=vr", , code, dst, __VA_ARGS__)
#define AIC_UPDATE(code, dst, ...) AIC_ISSUE_ONE("+vr", = (dst).bits, code, dst, __VA_ARGS__)

#define AIC_ISSUE_TWO(constraint0, initialiser0, constraint1, initialiser1, code, dst0, dst1, ...) \
    do {                                                                                           \
        aic_operand aic_first_ initialiser0, aic_second_ initialiser1;                             \
        AIC_ASM(AIC_REGISTER_WORDS : constraint0(aic_first_),                                      \
                constraint1(aic_second_) : AIC_INPUTS(code, __VA_ARGS__));                         \
        (dst0).bits = aic_first_;                                                                  \
        (dst1).bits = aic_second_;                                                                 \
    } while (0)
#define AIC_WRITE2(code, dst0, dst1, ...) \
    AIC_ISSUE_TWO("=vr", , "=vr", , code, dst0, dst1, __VA_ARGS__)
#define AIC_UPDATE2(code, dst0, dst1, ...) \
    AIC_ISSUE_TWO("+vr", = (dst0).bits, "+vr", = (dst1).bits, code, dst0, dst1, __VA_ARGS__)
#define AIC_WRITE_UPDATE(code, dst0, dst1, ...) \
    AIC_ISSUE_TWO("=vr", , "+vr", = (dst1).bits, code, dst0, dst1, __VA_ARGS__)

/* `mask` gets the first `count` lanes, and `count` what is left. */
#define AIC_COUNT_DOWN(type, mask, count)                                          \
    do {                                                                           \
        aic_operand aic_only_;                                                     \
        AIC_ASM(AIC_REGISTER_WORDS : "=vr"(aic_only_),                             \
                "+r"(count) : AIC_INPUTS(AIC_ROW(mask_count, type, 0), AIC_X(0))); \
        (mask).bits = aic_only_;                                                   \
    } while (0)

/* The bits of a scalar, as an operand. */
#define AIC_SCALAR(value) AIC_X(AIC_BITS(value))

/* Any count too large for a lane shifts all bits out. */
AIC_API uint64_t aic_shift_count(int64_t count) {
    return (uint64_t)count < INT8_MAX ? count : INT8_MAX;
}

/* False on the scalar unit, which goes on at once. Later V starts from here, with the registers
 * and stack as they are now, and finds it true. What V changes in those stays its own.
 * A cube core skips the function. */
AIC_API bool aic_enter_vector_function(void) {
    return AIC_HAS_VECTOR_UNIT && AIC_QUERY(vector_function, AIC_NONE, .result = 0);
}

/* It has a parameter, and in C no overloads, so as to serve as a variable's clean-up. */
__attribute__((always_inline, unused)) __aicore__ static inline void
aic_leave_vector_function(bool *scope) {
    (void)scope;
    AIC_ASM(AIC_REGISTER_WORDS : : AIC_INPUTS(AIC_ROW(return, AIC_NONE, 0), AIC_X(0)) : "memory");
    __builtin_unreachable();
}

/* The statement that follows is a vector function. aicsim-cc starts those marked __simd_vf__ alike.
 */
#define __VEC_SCOPE__                                                                    \
    if (!aic_enter_vector_function()) {                                                  \
    } else                                                                               \
        for (bool aic_scope_ __attribute__((cleanup(aic_leave_vector_function))) = true; \
             aic_scope_; aic_scope_ = false)                                             \
        AIC_REWRITTEN(__aic_vector_code__)

/* aicsim-cc calls this before each loop that the hardware would run, with its first test. */
AIC_API uint16_t aic_start_loop(bool runs) {
    if (runs)
        AIC_DO(AIC_ROW(loop, AIC_NONE, 0), AIC_X(0));
    return 0;
}

/* Both have a bit for each aic_stream. */
AIC_API void aic_order_streams(unsigned earlier, unsigned later) {
    AIC_ASM(AIC_REGISTER_WORDS : : AIC_INPUTS(AIC_ROW(barrier, AIC_NONE, 0), AIC_X(earlier),
                                              AIC_X(later)) : "memory");
}

/* Two sets of streams, with a bit for each aic_stream. */
#define AIC_STREAMS(earlier, later) ((earlier) << AIC_STREAM_COUNT | (later))
enum {
    AIC_VLD = 1 << AIC_VECTOR_LOADS,
    AIC_VST = 1 << AIC_VECTOR_STORES,
    AIC_LD = 1 << AIC_SCALAR_LOADS,
    AIC_ST = 1 << AIC_SCALAR_STORES
};

typedef enum {
    VV_ALL = AIC_STREAMS(AIC_VLD | AIC_VST, AIC_VLD | AIC_VST),
    VST_VLD = AIC_STREAMS(AIC_VST, AIC_VLD),
    VLD_VST = AIC_STREAMS(AIC_VLD, AIC_VST),
    VST_VST = AIC_STREAMS(AIC_VST, AIC_VST),
    VS_ALL = AIC_STREAMS(AIC_VLD | AIC_VST, AIC_LD | AIC_ST),
    VST_LD = AIC_STREAMS(AIC_VST, AIC_LD),
    VLD_ST = AIC_STREAMS(AIC_VLD, AIC_ST),
    VST_ST = AIC_STREAMS(AIC_VST, AIC_ST),
    SV_ALL = AIC_STREAMS(AIC_LD | AIC_ST, AIC_VLD | AIC_VST),
    ST_VLD = AIC_STREAMS(AIC_ST, AIC_VLD),
    LD_VST = AIC_STREAMS(AIC_LD, AIC_VST),
    ST_VST = AIC_STREAMS(AIC_ST, AIC_VST),
    SS_ALL = AIC_STREAMS(AIC_LD | AIC_ST, AIC_LD | AIC_ST),
    ST_LD = AIC_STREAMS(AIC_ST, AIC_LD),
    LD_ST = AIC_STREAMS(AIC_LD, AIC_ST),
    ST_ST = AIC_STREAMS(AIC_ST, AIC_ST)
} MEM_TYPE;

AIC_API void mem_bar(MEM_TYPE streams) {
    aic_order_streams(streams >> AIC_STREAM_COUNT, streams % (1 << AIC_STREAM_COUNT));
}

AIC_API vector_address aic_address(uint32_t size, uint32_t index0, uint32_t stride0,
                                   uint32_t index1, uint32_t stride1, uint32_t index2,
                                   uint32_t stride2, uint32_t index3, uint32_t stride3) {
    uint32_t offset = index0 * stride0 + index1 * stride1 + index2 * stride2 + index3 * stride3;
    vector_address address = {(int32_t)(offset * size), stride3 * size};
    return address;
}

/* How much an unaligned store through an address register moves. */
AIC_API uint32_t aic_bytes_stored(vector_address address) {
    return address.step - 1 < AIC_VREG_BYTES ? address.step : AIC_VREG_BYTES;
}

#define AIC_AT(pointer, bytes) AIC_X((uintptr_t)(pointer) + (bytes))

#endif
#endif
