/* Data effects of the matrix products.
 *
 * A slab of A's rows is unpacked once. Then each panel of B's columns is unpacked, transposed so
 * that a vector holds one step along K of several columns, and multiplied with the whole slab, a
 * block of registers at a time. Each sum has a lane to itself, so it goes along K in order. */
#include "isa/numbers/numbers.h"
#include "models/cube/transpose.h"
#include "models/cube/unpack.h"
#include "models/host/simd.h"

#include <float.h>
#include <sys/param.h>

#define SLAB_ROWS 128
/* With only 8 vectors of sums, any late operand leaves the multipliers idle. Short blocks are for
 * the rows left over, and for integers, whose products need registers too. */
#define BLOCK_ROWS (AIC_SIMD_BYTES == 64 ? 8 : 6)
#define SHORT_BLOCK_ROWS (AIC_SIMD_BYTES == 64 ? 8 : 4)
#define BLOCK_VECTORS 2
/* A block fetches this many lines of GM in so many steps: a little more than usual tiles need. The
 * smaller blocks of narrow vectors need no more for f32. */
#define FETCHED_LINES 12
#define FETCHED_LINES_OF_F32 (AIC_SIMD_BYTES == 64 ? 18 : FETCHED_LINES)
#define FETCH_STEPS 64

/* Rows are one cache line longer than they need be, so that they do not share cache sets. */
#define ROW_SPACING 16
#define MAX_PITCH (4096 + ROW_SPACING)

typedef struct {
    uint32_t slab[SLAB_ROWS * MAX_PITCH];
    uint32_t columns[AIC_GROUP_COLUMNS * MAX_PITCH];
    uint32_t panel[AIC_PANEL_GROUPS * AIC_GROUP_COLUMNS * MAX_PITCH];
    uint32_t wide_sums[AIC_PANEL_GROUPS * SLAB_ROWS * AIC_GROUP_COLUMNS]; /* when L0C holds f16 */
} workspace;
_Static_assert(sizeof(workspace) <= AIC_SCRATCH_BYTES, "Mmad's workspace must fit the scratch");

/* A slab times a panel. The panel and the sums are groups of 16 columns, each row by row. */
typedef struct {
    const uint32_t *slab;
    const uint32_t *panel;
    uint32_t *sums;
    size_t rows, groups, steps;
    size_t pitch;      /* words in a row of the slab, and rows in a group of the panel */
    size_t group_rows; /* rows in a group of the sums */
    aic_lookahead *ahead;
    unsigned fetched_lines;
} product;

/* The sum of the products of the two int16 in each lane. */
AIC_INLINE aic_vi32 multiply_pairs(aic_vi32 a, aic_vi32 b) {
#if AIC_SIMD_BYTES == 64
    return (aic_vi32)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif AIC_SIMD_BYTES == 32
    return (aic_vi32)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#else
    aic_vi32 low_a = (aic_vi32)((aic_vu32)a << 16) >> 16;
    aic_vi32 low_b = (aic_vi32)((aic_vu32)b << 16) >> 16;
    return low_a * low_b + (a >> 16) * (b >> 16);
#endif
}

AIC_INLINE aic_vi32 add_saturating(aic_vi32 a, aic_vi32 b) {
    aic_vi32 sum = (aic_vi32)((aic_vu32)a + (aic_vu32)b);
    aic_vi32 overflowed = ((a ^ sum) & (b ^ sum)) >> 31;
    return (overflowed & (a >> 31 ^ INT32_MAX)) | (~overflowed & sum);
}

/* An instruction's own integer products cannot overflow, so they join L0C's value at the end. */
AIC_INLINE aic_vf32 first_sum(const uint32_t *old, bool is_integer) {
    return is_integer ? (aic_vf32){0} : aic_load_f32(old);
}

AIC_INLINE aic_vf32 next_sum(aic_vf32 sum, const uint32_t *a, aic_vf32 b, bool is_integer) {
    if (is_integer)
        return (aic_vf32)((aic_vi32)sum + multiply_pairs(aic_splat_i32((int32_t)*a), (aic_vi32)b));
    return aic_fma(aic_splat(*(const float *)a), b, sum);
}

AIC_INLINE aic_vf32 last_sum(aic_vf32 sum, const uint32_t *old, bool is_integer) {
    return is_integer ? (aic_vf32)add_saturating(*(const aic_vi32 *)old, (aic_vi32)sum)
                      : aic_canonical(sum);
}

AIC_INLINE size_t column_offset(size_t column, size_t group_rows) {
    return column / AIC_GROUP_COLUMNS * group_rows * AIC_GROUP_COLUMNS + column % AIC_GROUP_COLUMNS;
}

AIC_INLINE void multiply_block(const product *p, size_t row, size_t rows, size_t column,
                               size_t vectors, bool is_integer) {
    const uint32_t *a = p->slab + row * p->pitch;
    const uint32_t *b[BLOCK_VECTORS];
    uint32_t *c[BLOCK_VECTORS];
    aic_vf32 sums[BLOCK_VECTORS][BLOCK_ROWS];
    AIC_UNROLLED for (size_t v = 0; v < vectors; v++) {
        size_t first = column + v * AIC_SIMD_LANES;
        b[v] = p->panel + column_offset(first, p->pitch);
        c[v] = p->sums + column_offset(first, p->group_rows) + row * AIC_GROUP_COLUMNS;
        AIC_UNROLLED for (size_t r = 0; r < rows; r++) {
            sums[v][r] = first_sum(c[v] + r * AIC_GROUP_COLUMNS, is_integer);
        }
    }
    for (size_t step = 0; step < p->steps;) {
        aic_look_ahead(p->ahead, p->fetched_lines);
        for (size_t end = MIN(p->steps, step + FETCH_STEPS); step < end; step++) {
            AIC_UNROLLED for (size_t r = 0; r < rows; r++) {
                AIC_UNROLLED for (size_t v = 0; v < vectors; v++) {
                    sums[v][r] =
                        next_sum(sums[v][r], a + r * p->pitch + step,
                                 aic_load_f32(b[v] + step * AIC_GROUP_COLUMNS), is_integer);
                }
            }
        }
    }
    AIC_UNROLLED for (size_t v = 0; v < vectors; v++) {
        AIC_UNROLLED for (size_t r = 0; r < rows; r++) {
            uint32_t *place = c[v] + r * AIC_GROUP_COLUMNS;
            aic_store_f32(place, last_sum(sums[v][r], place, is_integer));
        }
    }
}

AIC_INLINE void multiply_columns(const product *p, size_t column, size_t vectors, bool is_integer) {
    size_t row = 0, tall_rows = is_integer ? 0 : p->rows - p->rows % (2 * BLOCK_ROWS);
    for (; row < tall_rows; row += BLOCK_ROWS)
        multiply_block(p, row, BLOCK_ROWS, column, vectors, is_integer);
    for (; row < p->rows; row += SHORT_BLOCK_ROWS)
        multiply_block(p, row, SHORT_BLOCK_ROWS, column, vectors, is_integer);
}

AIC_INLINE void multiply_blocks(product p, bool is_integer) {
    size_t columns = p.groups * AIC_GROUP_COLUMNS;
    size_t column = 0;
    for (; column + BLOCK_VECTORS * AIC_SIMD_LANES <= columns;
         column += BLOCK_VECTORS * AIC_SIMD_LANES)
        multiply_columns(&p, column, BLOCK_VECTORS, is_integer);
    for (; column < columns; column += AIC_SIMD_LANES)
        multiply_columns(&p, column, 1, is_integer);
}

/* Out of line, so that the inner loops have the registers to themselves. */
__attribute__((noinline)) static void multiply_floats(const product *p) {
    multiply_blocks(*p, false);
}

__attribute__((noinline)) static void multiply_integers(const product *p) {
    multiply_blocks(*p, true);
}

/* Gives a group of sums their first values. `c` is where L0C has them. */
static void start_sums(const aic_mmad *mmad, const aic_memory *memory, size_t group, size_t rows,
                       uint32_t *sums, const uint8_t *c) {
    static const uint32_t zeros[AIC_GROUP_COLUMNS];
    size_t row_bytes = aic_l0c_row_bytes(mmad->c_type);
    const uint8_t *from = c;
    if (mmad->start == AIC_FROM_BIAS)
        from = aic_local(memory, AIC_BT, mmad->bias) + group * row_bytes;
    else if (mmad->start == AIC_FROM_ZERO)
        from = (const uint8_t *)zeros;
    if (from == (const uint8_t *)sums)
        return;
    size_t from_step = from == c ? row_bytes : 0;
    for (size_t row = 0; row < rows; row++, from += from_step)
        for (size_t i = 0; i < AIC_GROUP_COLUMNS; i += AIC_SIMD_LANES)
            aic_store_f32(sums + row * AIC_GROUP_COLUMNS + i, mmad->c_type == AIC_F16
                                                                  ? aic_load_f16(from + 2 * i)
                                                                  : aic_load_f32(from + 4 * i));
}

static void finish_sums(const aic_op *op, size_t rows, const uint32_t *sums, uint8_t *c) {
    aic_type type = op->operands.mmad.c_type;
    bool saturates = !(op->ctrl & AIC_CTRL_KEEP_INF_NAN);
    if (type == AIC_F16) {
        for (size_t i = 0; i < rows * AIC_GROUP_COLUMNS; i += AIC_SIMD_LANES) {
            aic_vf32 sum = aic_load_f32(sums + i);
            aic_store_f16(c + 2 * i, saturates ? aic_saturate(sum, AIC_F16_MAX) : sum);
        }
    } else if (type == AIC_F32 && saturates) {
        for (size_t i = 0; i < rows * AIC_GROUP_COLUMNS; i += AIC_SIMD_LANES)
            aic_store_f32(c + 4 * i, aic_saturate(aic_load_f32(sums + i), FLT_MAX));
    }
}

static void multiply_slab(const aic_op *op, aic_memory *memory, const aic_unpacker *b,
                          size_t first_row, product p) {
    const aic_mmad *mmad = &op->operands.mmad;
    workspace *work = memory->scratch;
    size_t row_bytes = aic_l0c_row_bytes(mmad->c_type);
    size_t c_rows = aic_padded(mmad->m, AIC_FRACTAL_ROWS);
    size_t groups = aic_groups(mmad->n, AIC_GROUP_COLUMNS);
    bool sums_in_place = mmad->c_type != AIC_F16;
    p.group_rows = sums_in_place ? c_rows : SLAB_ROWS;
    for (size_t first = 0; first < groups; first += AIC_PANEL_GROUPS) {
        uint8_t *c = aic_local(memory, AIC_L0C, mmad->c) + (first * c_rows + first_row) * row_bytes;
        p.sums = sums_in_place ? (uint32_t *)c : work->wide_sums;
        p.groups = MIN(AIC_PANEL_GROUPS, groups - first);
        aic_unpack_steps(b, &(aic_panel){first * AIC_GROUP_COLUMNS, p.groups, p.steps, p.pitch,
                                         work->panel, work->columns});
        for (size_t g = 0; g < p.groups; g++) {
            start_sums(mmad, memory, first + g, p.rows,
                       p.sums + g * p.group_rows * AIC_GROUP_COLUMNS, c + g * c_rows * row_bytes);
        }
        (mmad->c_type == AIC_I32 ? multiply_integers : multiply_floats)(&p);
        for (size_t g = 0; g < p.groups; g++)
            finish_sums(op, p.rows, p.sums + g * p.group_rows * AIC_GROUP_COLUMNS,
                        c + g * c_rows * row_bytes);
    }
}

static void multiply(const aic_op *op, aic_memory *memory) {
    const aic_mmad *mmad = &op->operands.mmad;
    if (!mmad->m || !mmad->k || !mmad->n)
        return;
    aic_unpacker a, b;
    aic_unpacker_init(&a, op, memory, AIC_L0A);
    aic_unpacker_init(&b, op, memory, AIC_L0B);
    workspace *work = memory->scratch;
    product p = {.slab = work->slab, .panel = work->panel, .ahead = &memory->ahead};
    aic_coming_read next[] = {aic_next_along_k(&a), aic_next_along_k(&b)};
    aic_lookahead near = {next, next + 2};
    if (next[0].rows_left && next[1].rows_left)
        p.ahead = &near;
    p.steps = mmad->c_type == AIC_I32 ? aic_groups(mmad->k, 2) : mmad->k;
    p.pitch = aic_padded(p.steps, AIC_MAX_FRACTAL_WORDS) + ROW_SPACING;
    p.fetched_lines = op->type == AIC_F32 ? FETCHED_LINES_OF_F32 : FETCHED_LINES;
    uint32_t rows = aic_padded(mmad->m, AIC_FRACTAL_ROWS);
    for (uint32_t first = 0; first < rows; first += SLAB_ROWS) {
        p.rows = MIN(SLAB_ROWS, rows - first);
        for (uint32_t row = 0; row < p.rows; row += AIC_FRACTAL_ROWS)
            aic_unpack_lines(&a, first + row, work->slab + row * p.pitch, p.pitch);
        multiply_slab(op, memory, &b, first, p);
    }
}

AIC_EFFECT(mmad) {
    multiply(op, memory);
}

AIC_EFFECT(mmad_mx) {
    multiply(op, memory);
}

AIC_EFFECT(mmad_sparse) {
    multiply(op, memory);
}
