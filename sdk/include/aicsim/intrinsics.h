/* Issues the instructions of isa/table.def. The C API and Ascend C are both layers over this. */
#ifndef AICSIM_INTRINSICS_H
#define AICSIM_INTRINSICS_H

#include "aicsim/qualifiers.h"
#include "isa/operands.h"

/* The bytes of a format without the padding at its end, which would reach the instruction as an
 * undefined value and make the checker run the kernel again. */
#define FIELD(type, name, largest) type name;
#define FORMAT(name, bank, ...)   \
    struct aic_ended_##name {     \
        __VA_ARGS__ char aic_end; \
    };                            \
    enum { aic_bytes_of_##name = __builtin_offsetof(struct aic_ended_##name, aic_end) };
#include "isa/formats.def"
#undef FORMAT
#undef FIELD

/* aic_<row>_operands is the row's operand struct. */
#define AIC_OPERANDS_CONTROL(name, format)      \
    typedef aic_##format aic_##name##_operands; \
    enum { aic_##name##_operand_bytes = aic_bytes_of_##format };
#define AIC_OPERANDS_QUEUED AIC_OPERANDS_CONTROL
#define AIC_OPERANDS_EAGER AIC_OPERANDS_CONTROL
#define AIC_OPERANDS_REGISTER(name, format)
#define ROW(number, name, kind, format, ...) AIC_OPERANDS_##kind(name, format)
#include "isa/table.def"
#undef ROW

/* The host pass of a file with both main and kernels parses device code but never emits it, and
 * would reject RISC-V's constraints. */
#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
#define AIC_ASM(...) __builtin_trap()
#else
#define AIC_ASM __asm__ volatile
#endif

#define AIC_PACK(row, ...)                                  \
    const aic_##row##_operands aic_fields_ = {__VA_ARGS__}; \
    uint64_t aic_words_[AIC_OPERAND_WORDS] = {0};           \
    __builtin_memcpy(aic_words_, &aic_fields_, aic_##row##_operand_bytes)

#define AIC_MAIN_WORDS ".insn r4 0x0b, %4 & 7, %4 >> 3, %z0, %z1, %z2, %z3\n\tlui x0, %5"
#define AIC_PREFIX_WORD ".insn r4 0x2b, 0, 0, %z6, %z7, %z8, %z9\n\t"
#define AIC_MAIN_INPUTS(row, type, type2, flags)                               \
    "rJ"(aic_words_[1]), "rJ"(aic_words_[2]), "rJ"(aic_words_[3]), "i"(flags), \
        "i"(AIC_IMM20(AIC_OP_##row, type, type2))

/* AIC_ISSUE(vadd, AIC_F16, AIC_NONE, 0, .dst = ..., .repeat = 4). The types and flags are
 * constants, and fields left out are zero. */
#define AIC_ISSUE(row, type, type2, flags, ...)                                                \
    do {                                                                                       \
        AIC_PACK(row, __VA_ARGS__);                                                            \
        if (sizeof aic_fields_ > sizeof aic_words_ / 2)                                        \
            AIC_ASM(AIC_PREFIX_WORD AIC_MAIN_WORDS : : "rJ"(aic_words_[0]),                    \
                    AIC_MAIN_INPUTS(row, type, type2, flags), "rJ"(aic_words_[4]),             \
                    "rJ"(aic_words_[5]), "rJ"(aic_words_[6]), "rJ"(aic_words_[7]) : "memory"); \
        else                                                                                   \
            AIC_ASM(AIC_MAIN_WORDS : : "rJ"(aic_words_[0]),                                    \
                    AIC_MAIN_INPUTS(row, type, type2, flags) : "memory");                      \
    } while (0)

/* The same for a row that has a result, which is the value of the expression. */
#define AIC_QUERY(row, type, ...)                                                           \
    __extension__({                                                                         \
        AIC_PACK(row, __VA_ARGS__);                                                         \
        AIC_ASM(AIC_MAIN_WORDS : "+r"(aic_words_[0]) : AIC_MAIN_INPUTS(row, type, AIC_NONE, \
                                                                       0) : "memory");      \
        aic_words_[0];                                                                      \
    })

#define AIC_CONTROL(row, ...) AIC_ISSUE(row, AIC_NONE, AIC_NONE, 0, __VA_ARGS__)

/* A pointer into any memory. */
typedef const volatile AIC_ANY void *aic_pointer;

#ifdef __cplusplus
template <typename T> struct aic_undeduced {
    using type = T;
};
#endif

/* A mode, which the vendor's compiler takes as a number or as any enumeration. */
#ifdef __cplusplus
struct aic_mode {
    uint8_t mode;
    template <typename T, typename = decltype(static_cast<uint8_t>(*(T *)nullptr))>
    constexpr aic_mode(T value) : mode(static_cast<uint8_t>(value)) {}
    constexpr operator uint8_t() const { return mode; }
};
#else
typedef uint8_t aic_mode;
#endif

/* Pointers as operand fields. */
#define AIC_LOCAL(pointer) ((uint32_t)(uintptr_t)(pointer))
#define AIC_GLOBAL(pointer) ((uint64_t)(uintptr_t)(pointer))

/* The bits of a value of up to 8 bytes, zero-extended. */
#define AIC_BITS(value)                                               \
    __extension__({                                                   \
        const __typeof__(value) aic_value_ = (value);                 \
        uint64_t aic_bits_ = 0;                                       \
        __builtin_memcpy(&aic_bits_, &aic_value_, sizeof aic_value_); \
        aic_bits_;                                                    \
    })

#endif
