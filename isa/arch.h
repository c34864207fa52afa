/* The programming model that guest and host share: pipes, memory spaces and the address map. */
#ifndef AIC_ISA_ARCH_H
#define AIC_ISA_ARCH_H

#include <stdint.h>

typedef enum {
    AIC_ON_CUBE = 1, /* cores of that kind have the pipe */
    AIC_ON_VECTOR = 2,
    AIC_COPIES = 4, /* it moves bytes from one memory to another */
    AIC_REACHES_GM = 8
} aic_pipe_trait;

typedef enum {
#define PIPE(id, ...) AIC_PIPE_##id,
#include "isa/pipes.def"
#undef PIPE
    AIC_PIPE_COUNT,
    AIC_PIPE_ALL = AIC_PIPE_COUNT, /* only a barrier may name it */
    AIC_PIPE_OPERAND               /* in the table: the instruction's operands name its pipe */
} aic_pipe;

/* X(id, key in chip files, name in messages). The order is part of the kernel ABI. */
#define AIC_BUFFERS(X)                 \
    X(UB, "ub", "UB")                  \
    X(L1, "l1", "L1")                  \
    X(L0A, "l0a", "L0A")               \
    X(L0B, "l0b", "L0B")               \
    X(L0C, "l0c", "L0C")               \
    X(BT, "bias", "bias table")        \
    X(FB, "fixpipe", "fixpipe buffer") \
    X(MXA, "l0a_scale", "L0A scales")  \
    X(MXB, "l0b_scale", "L0B scales")  \
    X(SSB, "ssbuffer", "SSBuffer")     \
    X(IDX, "l0b_index", "L0B indices")

typedef enum {
#define X(id, key, name) AIC_##id,
    AIC_BUFFERS(X)
#undef X
        AIC_BUFFER_COUNT,
    AIC_GM = AIC_BUFFER_COUNT,
    AIC_SPACE_COUNT
} aic_space;

/* Each buffer has a window, and UB's starts at 0 because kernels cast offsets to pointers. An NPU
 * operand takes its buffer from the instruction and only its offset from the address. */
#define AIC_WINDOW_BITS 24
#define AIC_WINDOW_BYTES (UINT64_C(1) << AIC_WINDOW_BITS)
#define AIC_WINDOW(space) ((uint64_t)(space) << AIC_WINDOW_BITS)
#define AIC_OFFSET(address) ((uint32_t)((uint64_t)(address) & (AIC_WINDOW_BYTES - 1)))

/* Code cannot be read as data. A core's private memory is its stack, which grows down towards
 * AIC_PRIVATE_BASE, then the launch's arguments, then the image's constants and globals. */
#define AIC_CODE_BASE UINT64_C(0x10000000)
#define AIC_CODE_LIMIT UINT64_C(0x14000000)
#define AIC_PRIVATE_BASE UINT64_C(0x20000000)
#define AIC_ARGUMENTS_BASE UINT64_C(0x20100000)
#define AIC_DATA_BASE UINT64_C(0x20110000)
#define AIC_DATA_LIMIT UINT64_C(0x21000000)
/* A kernel returns to this address to end its block. */
#define AIC_EXIT_ADDRESS (AIC_CODE_BASE - 4)

/* Kernels use the LP64 calling convention. The arguments are also copied to AIC_ARGUMENTS_BASE,
 * where entry points written in C++ read them. Each starts at a multiple of 8 bytes, as on a
 * device, or of 64 if its size lets it be over-aligned. */
#define AIC_ARGUMENT_ALIGN(bytes) ((bytes) % 16 ? 8 : 64)
#define AIC_ARGUMENT_START(address, bytes) \
    (((address) + AIC_ARGUMENT_ALIGN(bytes) - 1) & -(uint64_t)AIC_ARGUMENT_ALIGN(bytes))

/* GM allocation n, counted from 1, starts at n << AIC_GM_SHIFT. */
#define AIC_GM_SHIFT 36
#define AIC_GM_MAX_BYTES (UINT64_C(1) << (AIC_GM_SHIFT - 1))
#define AIC_IS_GM(address) ((uint64_t)(address) >= AIC_GM_MAX_BYTES)

#define AIC_BLOCK_BYTES 32
#define AIC_REPEAT_BYTES 256
#define AIC_FRACTAL_BYTES 512
#define AIC_VREG_BYTES 256

/* How a GM access uses L2. */
typedef enum { AIC_L2_NORMAL, AIC_L2_BYPASS } aic_l2_policy;

/* X(id, name in reports). The order is part of the kernel ABI. */
#define AIC_FINDING_KINDS(X)          \
    X(ILLEGAL, "illegal")             \
    X(BOUNDS, "bounds")               \
    X(ALIGNMENT, "alignment")         \
    X(CAPACITY, "capacity")           \
    X(FLAG, "flag")                   \
    X(ASSERT, "assert")               \
    X(RACE, "race")                   \
    X(DEADLOCK, "deadlock")           \
    X(UNINITIALISED, "uninitialised") \
    X(COHERENCE, "coherence")         \
    X(TIMEOUT, "timeout")             \
    X(NUMERIC, "numeric")

typedef enum {
#define X(id, name) AIC_KIND_##id,
    AIC_FINDING_KINDS(X)
#undef X
        AIC_KIND_COUNT
} aic_finding_kind;

#endif
