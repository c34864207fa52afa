/* What the matmul tiling function takes and gives. Kernels need only this file. */
#ifndef AIC_SDK_TILING_MATMUL_TYPES_H
#define AIC_SDK_TILING_MATMUL_TYPES_H

#include <stdbool.h>
#include <stdint.h>

/* C[m, n] = A[m, k] B[k, n], `batch` times. */
typedef struct {
    uint32_t m, n, k, batch;
    uint32_t input_bits, output_bits;
    bool trans_a, trans_b;   /* A is stored as [k, m]; B as [n, k] */
    bool bias;               /* a row of bias values passes through L1 and the bias table */
    bool one_block_per_core; /* the kernel computes one block, and does not loop over several */
    bool may_split_k;        /* the kernel can sum the parts of K that several cores computed */
} aic_matmul_problem;

/* The figures of a chip that matter here. Lower `cores` or a buffer's size to leave some unused.
 * Sizes are in bytes, rates per cycle, and times in cycles. */
typedef struct {
    uint32_t cores;
    uint32_t l1, l0a, l0b, l0c, bias_table;
    uint32_t accumulator_bytes; /* of one element of L0C */
    bool nz_l0a;                /* one instruction loads a whole tile into L0 */
    double start_per_core;      /* what each core in use adds to the launch */
    double scalar_cycles;       /* of one instruction */
    double macs, mmad_gap, mmad_latency;
    double l1_to_l0a, l1_to_l0b, l0_gap, l0_latency;
    double square_cost; /* of a load that transposes squares of fractals, against a plain one */
    double l1_read_slowdown, l1_write_slowdown; /* of each while the other is going on */
    double gm_to_l1, gm_to_l1_latency, l0c_to_gm, l0c_to_gm_latency;
    double copies, requests; /* to GM, that one pipe has under way */
    uint32_t line, sector, request, piece;
    /* L2 and HBM are shared by all cores. */
    double l2, l2_rate, l2_latency, same_address_latency;
    double l2_fill_cost; /* of a byte from HBM, in bytes read by cores */
    double hbm_rate, hbm_latency, hbm_queue_latency, hbm_turnaround;
    double page, page_cost; /* opening a page of HBM takes the time of so many bytes */
} aic_matmul_chip;

/* The way that a core moves from one tile of its block to the next. */
enum { AIC_MATMUL_DOWN = 1, AIC_MATMUL_ACROSS = 2 };

/* C is cut into blocks, which are dealt to the cores in turn, and each block into tiles. A tile
 * stays in L0C while slabs of A and B come through L1, and steps of those slabs through L0.
 * A slab that spans all of K stays in L1 for as long as the next tile needs it too.
 *
 * X(field): every one is at least 1 in a finished tiling. */
#define AIC_MATMUL_CHOICES(X)                                                             \
    X(base_m)      /* rows of a tile */                                                   \
    X(base_n)      /* columns of a tile */                                                \
    X(base_k)      /* depth of a step, which is one Mmad */                               \
    X(step_ka)     /* steps in a slab of A */                                             \
    X(step_kb)     /* steps in a slab of B */                                             \
    X(a_buffers)   /* slabs of A in L1: 1 or 2 */                                         \
    X(b_buffers)   /* slabs of B in L1: 1 or 2 */                                         \
    X(l0_buffers)  /* steps in each of L0A and L0B: 1 or 2 */                             \
    X(l0c_buffers) /* tiles in L0C: 1 or 2 */                                             \
    X(block_m)     /* rows of a block */                                                  \
    X(block_n)     /* columns of a block */                                               \
    X(block_k)     /* depth of a block: all of K unless the problem may split it */       \
    X(order)       /* AIC_MATMUL_DOWN or AIC_MATMUL_ACROSS */                             \
    X(band)        /* blocks are dealt down bands of this many, to share A and B in L2 */ \
    X(cores)       /* cores used */

typedef struct {
#define AIC_MATMUL_FIELD(field) uint32_t field;
    AIC_MATMUL_CHOICES(AIC_MATMUL_FIELD)
#undef AIC_MATMUL_FIELD
} aic_matmul_tiling;

#endif
