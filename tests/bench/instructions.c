/* Times one instruction of each vector family, footprint included, beside the same loop in plain C
 * compiled for this CPU. Usage: bench-instructions [ELEMENTS [HOST]] */
#include "isa/vector_modes.h"
#include "models/footprint.h"
#include "models/host/effect.h"
#include "sim/engine/chip/chip_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The build's own level comes last on the command line. */
#pragma GCC optimize("O3")

/* Places in UB. They differ in their low bits too, so that the host's cache does not alias them. */
enum { A = 0, B = 33024, DST = 66048, CONTROL = 132096, MOST_ELEMENTS = 8192 };

static uint8_t *ub;
static size_t n = 4096;

typedef _Float16 f16;

/* A function that sets dst[i] to `result`, for i below `count`. */
#define PLAIN(name, To, From, count, result)                                                \
    static void name(void) {                                                                \
        To *restrict dst = (To *)(ub + DST);                                                \
        __attribute__((unused)) const From *a = (const From *)(ub + A);                     \
        __attribute__((unused)) const From *b = (const From *)(ub + B);                     \
        __attribute__((unused)) const uint32_t *control = (const uint32_t *)(ub + CONTROL); \
        for (size_t i = 0, end = (count); i < end; i++)                                     \
            dst[i] = (To)(result);                                                          \
    }

static inline float sum_of(const float *x, size_t count) {
    float sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += x[i];
    return sum;
}

static inline uint32_t position_of_largest(const float *x, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        best = x[i] > x[best] ? i : best;
    return best;
}

static inline uint32_t bits_where_less(const float *x, const float *y) {
    uint32_t bits = 0;
    for (unsigned i = 0; i < 32; i++)
        bits |= (uint32_t)(x[i] < y[i]) << i;
    return bits;
}

PLAIN(add_f32, float, float, n, a[i] + b[i])
PLAIN(add_f16, f16, f16, n, a[i] + b[i])
PLAIN(add_i32, uint32_t, uint32_t, n, a[i] + b[i])
PLAIN(add_leading, float, float, n, i % 64 < 40 ? a[i] + b[i] : dst[i])
PLAIN(add_alternate, float, float, n, i % 2 ? a[i] + b[i] : dst[i])
PLAIN(multiply_rows, float, float, n, a[i] * b[i / 64 * 8 + i % 8])
PLAIN(scale, float, float, n, a[i] * 2)
PLAIN(larger, float, float, n, a[i] > b[i] ? a[i] : b[i])
PLAIN(divide, float, float, n, a[i] / b[i])
PLAIN(fuse, float, float, n, fmaf(a[i], b[i], dst[i]))
PLAIN(exponential, float, float, n, expf(a[i]))
PLAIN(logarithm, float, float, n, logf(a[i]))
PLAIN(root, float, float, n, sqrtf(a[i]))
PLAIN(both, uint16_t, uint16_t, n, a[i] & b[i])
PLAIN(shift, int32_t, int32_t, n, a[i] >> 3)
PLAIN(shift_rounding, int32_t, int32_t, n, ((a[i] >> 2) + 1) >> 1)
PLAIN(to_f32, float, f16, n, a[i])
PLAIN(to_f16, f16, float, n, a[i])
PLAIN(to_bf16, uint16_t, uint32_t, n, (a[i] + 0x7fff + (a[i] >> 16 & 1)) >> 16)
PLAIN(to_bf16_away, uint16_t, uint32_t, n, (a[i] + 0x8000) >> 16)
PLAIN(floor_to_i32, int32_t, float, n, floorf(a[i]))
PLAIN(from_i8, f16, int8_t, n, a[i])
PLAIN(from_i64, int32_t, int64_t, n,
      a[i] > INT32_MAX   ? INT32_MAX
      : a[i] < INT32_MIN ? INT32_MIN
                         : a[i])
PLAIN(i64_to_f32, float, int64_t, n, a[i])
PLAIN(count_up, int32_t, int32_t, n, i + 5)
PLAIN(from_bf16, uint32_t, uint16_t, n, (uint32_t)a[i] << 16)
PLAIN(to_i32, int32_t, float, n, rintf(a[i]))
PLAIN(from_i32, float, int32_t, n, a[i])
PLAIN(to_i64, int64_t, int32_t, n, a[i])
PLAIN(to_i8, int8_t, f16, n, rintf(a[i] > 127 ? 127 : a[i] < -128 ? -128 : a[i]))
PLAIN(compare, uint32_t, float, n / 32, bits_where_less(a + 32 * i, b + 32 * i))
PLAIN(choose, float, float, n, control[i / 32] >> i % 32 & 1 ? a[i] : b[i])
PLAIN(fill, float, float, n, 2)
PLAIN(copy, float, float, n, a[i])
PLAIN(broadcast, float, float, n / 4, a[i / 8])
PLAIN(sum_repeats, float, float, n / 64, sum_of(a + 64 * i, 64))
PLAIN(sum_blocks, float, float, n / 8, sum_of(a + 8 * i, 8))
PLAIN(search_repeats, uint32_t, float, n / 64, position_of_largest(a + 64 * i, 64))
PLAIN(gather, float, float, n, a[control[i] / 4])
PLAIN(transpose, uint16_t, uint16_t, 256, a[i % 16 * 16 + i / 16])

static void compact(void) {
    uint32_t *restrict dst = (uint32_t *)(ub + DST);
    const uint32_t *a = (const uint32_t *)(ub + A);
    const uint8_t *bits = ub + CONTROL;
    for (size_t i = 0, end = n; i < end; i++) {
        *dst = a[i];
        dst += bits[i / 8] >> i % 8 & 1;
    }
}

static int by_falling_score(const void *left, const void *right) {
    return (*(const float *)left < *(const float *)right) -
           (*(const float *)left > *(const float *)right);
}

static void sort_runs(size_t length) {
    for (size_t i = 0; i < n; i++)
        ((uint64_t *)(ub + DST))[i] = ((const uint32_t *)(ub + A))[i] | i << 32;
    for (size_t first = 0; first < n; first += length)
        qsort(ub + DST + 8 * first, length, 8, by_falling_score);
}

static void sort_32(void) {
    sort_runs(32);
}

static void merge_four(void) {
    uint64_t *restrict dst = (uint64_t *)(ub + DST);
    const float *scores = (const float *)(ub + A);
    size_t next[4] = {0, n / 4, n / 2, 3 * n / 4};
    for (size_t i = 0; i < n; i++) {
        size_t best = 4;
        for (size_t list = 0; list < 4; list++)
            if (next[list] < (list + 1) * n / 4 &&
                (best == 4 || scores[2 * next[list]] > scores[2 * next[best]]))
                best = list;
        dst[i] = ((const uint64_t *)scores)[next[best]++];
    }
}

typedef struct {
    const char *name;
    void (*plain)(void);
    aic_op op;
    uint64_t mask; /* 0 for counter mode */
} family;

#define OP(row, from, to, format, ...)                                    \
    {                                                                     \
        .operation = AIC_OP_##row, .type = AIC_##from, .type2 = AIC_##to, \
        .operands.vector_##format = {                                     \
            __VA_ARGS__                                                   \
        }                                                                 \
    }
#define BINARY(row, type) OP(row, type, NONE, binary, DST, A, B, n / 64, 0, 0, 1, 1, 1, 8, 8, 8)
#define UNARY(row, type, value) OP(row, type, NONE, unary, value, DST, A, 1, 1, 8, 8, 0, 0, 0)
#define CAST(from, to, src_stride, dst_stride) ROUND(from, to, src_stride, dst_stride, RINT)
#define ROUND(from, to, src_stride, dst_stride, mode) \
    OP(vconv, from, to, unary, 0, DST, A, 1, 1, dst_stride, src_stride, 0, AIC_ROUND_##mode, 0)
#define REDUCE(row) OP(row, F32, NONE, reduce, DST, A, 1, 1, 8, 0, 0, 0)

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void fill_operands(aic_type type) {
    for (size_t i = 0; i < (DST - A) / sizeof(float); i++) {
        float value = 0.5F + (float)drand48();
        if (type == AIC_I64)
            ((int64_t *)(ub + A))[i / 2] = lrand48();
        else if (type == AIC_F16)
            ((f16 *)(ub + A))[2 * i] = ((f16 *)(ub + A))[2 * i + 1] = (f16)value;
        else
            ((float *)(ub + A))[i] = value;
    }
    for (size_t i = 0; i < MOST_ELEMENTS; i++)
        ((uint32_t *)(ub + CONTROL))[i] = 4 * (lrand48() % n);
}

/* Seconds a call, the best of several rounds: of the instruction, or of the plain loop. */
static double seconds(const family *test, const aic_host *host, aic_memory *memory,
                      aic_footprint *footprint) {
    enum { ROUNDS = 15, CALLS = 100 };
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        for (int call = 0; call < CALLS; call++) {
            if (!host)
                test->plain();
            else if (aic_footprint_of(&test->op, memory, footprint))
                host->effects[test->op.operation](&test->op, memory);
        }
        best = fmin(best, (now() - start) / CALLS);
    }
    return best;
}

static bool measure(family test, const aic_host *host, aic_memory *memory) {
    aic_footprint footprint = {.bounds_scattered = true}; /* as the engine's */
    test.op.ctrl = AIC_CTRL_KEEP_INF_NAN | (test.mask ? 0 : AIC_CTRL_COUNTER_MASK);
    test.op.bank[AIC_SPR_MASK0 % AIC_BANK_SLOTS] = test.mask ? test.mask : n;
    fill_operands(test.op.type);
    if (test.op.operation == AIC_OP_vmerge) {
        sort_runs(n / 4);
        memcpy(ub + A, ub + DST, 8 * n);
    }
    double ours = seconds(&test, host, memory, &footprint);
    double plain = seconds(&test, NULL, memory, &footprint);
    double billions = (double)footprint.useful / 1e9;
    if (footprint.is_rejected)
        fprintf(stderr, "%s %s\n", test.name, footprint.reason);
    else
        printf("| %s | %.2f | %.2f | %.2fx |\n", test.name, billions / ours, billions / plain,
               ours / plain);
    bool ran = !footprint.is_rejected;
    aic_footprint_release(&footprint);
    return ran;
}

static bool measure_all(const aic_host *host, aic_memory *memory) {
    const family families[] = {
        {"add f32", add_f32, BINARY(vadd, F32), 0},
        {"add f16", add_f16, BINARY(vadd, F16), 0},
        {"add i32", add_i32, BINARY(vadd, I32), 0},
        {"add, 40 lanes of 64", add_leading, BINARY(vadd, F32), (UINT64_C(1) << 40) - 1},
        {"add, alternate lanes", add_alternate, BINARY(vadd, F32), 0xaaaaaaaaaaaaaaaa},
        {"multiply by a block", multiply_rows,
         OP(vmul, F32, NONE, binary, DST, A, B, 0, 0, 0, 1, 1, 0, 8, 8, 1), 0},
        {"multiply by a scalar", scale, UNARY(vmuls, F32, 0x40000000), 0},
        {"maximum", larger, BINARY(vmax, F32), 0},
        {"divide", divide, BINARY(vdiv, F32), 0},
        {"fused multiply-add", fuse, BINARY(vmla, F32), 0},
        {"exp", exponential, UNARY(vexp, F32, 0), 0},
        {"ln", logarithm, UNARY(vln, F32, 0), 0},
        {"square root", root, UNARY(vsqrt, F32, 0), 0},
        {"and", both, BINARY(vand, U16), 0},
        {"shift", shift, UNARY(vshr, I32, 3), 0},
        {"shift, rounding", shift_rounding, UNARY(vshr_round, I32, 3), 0},
        {"cast f16 to f32", to_f32, CAST(F16, F32, 4, 8), 0},
        {"cast f32 to f16", to_f16, CAST(F32, F16, 8, 4), 0},
        {"cast bf16 to f32", from_bf16, CAST(BF16, F32, 4, 8), 0},
        {"cast f32 to bf16", to_bf16, CAST(F32, BF16, 8, 4), 0},
        {"cast f32 to bf16, away", to_bf16_away, ROUND(F32, BF16, 8, 4, AWAY), 0},
        {"cast f32 to i32, floor", floor_to_i32, ROUND(F32, I32, 8, 8, FLOOR), 0},
        {"cast i8 to f16", from_i8, CAST(I8, F16, 4, 8), 0},
        {"cast i64 to i32", from_i64, CAST(I64, I32, 8, 4), 0},
        {"cast i64 to f32", i64_to_f32, CAST(I64, F32, 8, 4), 0},
        {"cast f32 to i32", to_i32, CAST(F32, I32, 8, 8), 0},
        {"cast i32 to f32", from_i32, CAST(I32, F32, 8, 8), 0},
        {"cast i32 to i64", to_i64, CAST(I32, I64, 4, 8), 0},
        {"cast f16 to i8", to_i8, CAST(F16, I8, 8, 4), 0},
        {"compare", compare, BINARY(vcmpv, F32), 0},
        {"select", choose,
         OP(vsel, U32, NONE, select, 0, DST, A, B, CONTROL, 0, AIC_SELECT_TENSOR, 0, 1, 1, 1, 8, 8,
            8),
         0},
        {"duplicate", fill, UNARY(vdup, U32, 2), 0},
        {"index", count_up, UNARY(vindex, I32, 5), 0},
        {"copy", copy, UNARY(vcopy, U32, 0), 0},
        {"broadcast to blocks", broadcast, OP(vbrcb, U32, NONE, broadcast, DST, A, 1, 8, n / 256),
         0},
        {"sum of repeats", sum_repeats, REDUCE(vcadd), 0},
        {"sum of blocks", sum_blocks, REDUCE(vcgadd), 0},
        {"maximum with index", search_repeats, REDUCE(vcmax), 0},
        {"gather", gather, OP(vgather, U32, NONE, indexed, DST, A, CONTROL, 1, 8, 0), 0},
        {"compact", compact, OP(vcompact, U32, NONE, compact, DST, A, CONTROL, 1, 8, 1, 0, 0), 0},
        {"transpose 16 x 16", transpose, OP(vtranspose, U16, NONE, transpose, DST, A, 16, 16), 0},
        {"sort 32", sort_32, OP(vsort32, F32, NONE, sort, DST, A, CONTROL, n / 32), 0},
        {"merge 4", merge_four,
         OP(vmerge, F32, NONE, merge, A, A + 2 * n, A + 4 * n, A + 6 * n, n / 4, n / 4, n / 4,
            n / 4, DST, 1, 15),
         0},
    };
    printf("| Family | aicsim | Plain C | Time |\n|---|---|---|---|\n");
    bool all_ran = true;
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        all_ran &= measure(families[i], host, memory);
    return all_ran;
}

int main(int argc, char **argv) {
    n = argc > 1 ? strtoul(argv[1], NULL, 10) : n;
    const aic_host *host = aic_choose_host(argc > 2 ? argv[2] : NULL);
    aicsim_error error;
    aicsim_chip *chip = aicsim_chip_open("910b1", &error);
    if (!chip || !host || n == 0 || n % 256 || n >= MOST_ELEMENTS) {
        fprintf(stderr, "usage: %s [a multiple of 256 below %d [avx512|avx2|baseline]]\n", argv[0],
                MOST_ELEMENTS);
        return 2;
    }
    size_t bytes = chip->figures.buffer_bytes[AIC_UB] + AIC_SLACK_BYTES;
    ub = memset(aligned_alloc(64, bytes), 0, bytes);
    aic_memory memory = {.buffers[AIC_UB] = ub,
                         .chip = &chip->figures,
                         .scratch = aligned_alloc(4096, AIC_SCRATCH_BYTES)};
    memory.peers[AIC_OWN] = &memory;
    bool all_ran = measure_all(host, &memory);
    free(memory.scratch);
    free(ub);
    aicsim_chip_close(chip);
    return !all_ran;
}
