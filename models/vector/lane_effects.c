/* Data effects of the rows that work lane by lane. Each function sees one batch of packed lanes. */
#include "models/lanes/float.h"
#include "models/vector/driver.h"

#include <string.h>

#define BATCH_FUNCTION(name)                                                        \
    static void name(const aic_lane_job *job, const aic_batch *batch, uint8_t *dst, \
                     const uint8_t *const sources[AIC_LANE_SOURCES])

static size_t lanes_in(const aic_batch *batch) {
    return batch->count * batch->lanes;
}

static size_t bytes_in(const aic_batch *batch, aic_type type) {
    return lanes_in(batch) * aic_type_bits(type) / 8;
}

static void cast_batch(const aic_lane_job *job, const aic_batch *batch, uint8_t *dst, aic_type to,
                       const uint8_t *src, aic_type from, aic_rounding rounding) {
    aic_lanes_cast(dst, to, src, from, lanes_in(batch), rounding,
                   aic_ctrl_saturation(job->op->ctrl, to));
}

static void widen_then_compute(const aic_lane_job *job, const aic_batch *batch, uint8_t *dst,
                               const uint8_t *const sources[AIC_LANE_SOURCES]) {
    aic_type to = job->op->type2;
    aic_batch_room wide[2];
    for (int i = 0; i < 2; i++) {
        bool is_value = job->mode & (i ? AIC_LANES_SAME_B : AIC_LANES_SAME_A);
        size_t count = is_value ? AIC_LANES_STEP * 8 / aic_type_bits(to) : lanes_in(batch);
        aic_lanes_cast(wide[i].bytes, to, sources[i], job->op->type, count, AIC_ROUND_NONE,
                       AIC_OVERFLOW);
    }
    aic_lanes(job->lane_op, to, dst, wide[0].bytes, wide[1].bytes, sources[2], bytes_in(batch, to),
              job->mode);
}

static void compute_then_narrow(const aic_lane_job *job, const aic_batch *batch, uint8_t *dst,
                                const uint8_t *const sources[AIC_LANE_SOURCES]) {
    aic_type from = job->op->type;
    aic_batch_room wide;
    aic_lanes(job->lane_op, from, wide.bytes, sources[0], sources[1], NULL, bytes_in(batch, from),
              job->mode);
    cast_batch(job, batch, dst, job->op->type2, wide.bytes, from, job->shape->mode);
}

BATCH_FUNCTION(arithmetic) {
    aic_type from = job->op->type;
    aic_type to = aic_result_type(job->op);
    if (to == from)
        aic_lanes(job->lane_op, from, dst, sources[0], sources[1], sources[2],
                  bytes_in(batch, from), job->mode);
    else if (aic_type_bits(to) > aic_type_bits(from))
        widen_then_compute(job, batch, dst, sources);
    else
        compute_then_narrow(job, batch, dst, sources);
}

BATCH_FUNCTION(multiply_dst) {
    aic_lanes(job->lane_op, job->op->type, dst, sources[0], sources[2], sources[1],
              bytes_in(batch, job->op->type), job->mode);
}

static void dequantise_words(const aic_lane_job *job, const aic_batch *batch, uint8_t *dst,
                             const uint8_t *words, bool rectifies) {
    float scale = (float)aic_decode(AIC_F16, aic_op_spr(job->op, AIC_SPR_DEQSCALE));
    bool saturates = aic_ctrl_saturation(job->op->ctrl, AIC_F16) != AIC_OVERFLOW;
    for (size_t lane = 0, lanes = lanes_in(batch); lane < lanes; lane += AIC_SIMD_LANES) {
        aic_vf32 x =
            __builtin_convertvector(*(const aic_vi32 *)(words + 4 * lane), aic_vf32) * scale;
        aic_store_float(AIC_F16, dst + 2 * lane, rectifies ? aic_relu(x) : x, saturates);
    }
}

BATCH_FUNCTION(add_and_dequantise) {
    aic_batch_room sums;
    aic_lanes(AIC_LANE_ADD, AIC_I32, sums.bytes, sources[0], sources[1], NULL,
              bytes_in(batch, AIC_I32), job->mode);
    dequantise_words(job, batch, dst, sums.bytes, true);
}

BATCH_FUNCTION(convert) {
    aic_type from = job->op->type;
    aic_type to = aic_result_type(job->op);
    if (from == AIC_I32 && to == AIC_F16)
        dequantise_words(job, batch, dst, sources[0], false);
    else if (from == to && job->shape->mode == AIC_ROUND_NONE)
        memmove(dst, sources[0], bytes_in(batch, from));
    else
        cast_batch(job, batch, dst, to, sources[0], from, job->shape->mode);
}

/* The fields of one quantisation word for each lane of a block. */
typedef struct {
    float scales[AIC_DEQ_TABLE_WORDS];
    float offsets[AIC_DEQ_TABLE_WORDS];
    float least[AIC_DEQ_TABLE_WORDS];
} quantisers;

static quantisers read_quantisers(const aic_lane_job *job) {
    quantisers all;
    for (int lane = 0; lane < AIC_DEQ_TABLE_WORDS; lane++) {
        uint64_t word = aic_op_spr(job->op, AIC_SPR_DEQSCALE);
        if (job->shape->mode & AIC_DEQ_TABLE)
            word =
                aic_get_element(aic_local(job->memory, AIC_UB, aic_deq_table(job->op)), lane, 64);
        uint32_t scale = word & AIC_DEQ_SCALE_BITS;
        memcpy(&all.scales[lane], &scale, sizeof scale);
        all.offsets[lane] = (float)((int)((word >> AIC_DEQ_OFFSET_SHIFT & 511) ^ 256) - 256);
        all.least[lane] = word >> AIC_DEQ_SIGNED_SHIFT & 1 ? INT8_MIN : 0;
    }
    return all;
}

BATCH_FUNCTION(quantise_to_bytes) {
    quantisers all = read_quantisers(job);
    for (size_t lane = 0, lanes = lanes_in(batch); lane < lanes; lane += AIC_SIMD_LANES) {
        size_t in_block = lane % AIC_DEQ_TABLE_WORDS;
        aic_vf32 least = aic_load_f32(&all.least[in_block]);
        aic_vf32 x = __builtin_convertvector(aic_load_i16(sources[0] + 2 * lane), aic_vf32);
        x = aic_saturate(aic_rint(x * aic_load_f32(&all.scales[in_block])), 256);
        x = aic_min_of_numbers(x, aic_splat(255)) + aic_load_f32(&all.offsets[in_block]);
        x = aic_min_of_numbers(aic_max_of_numbers(x, least), least + UINT8_MAX);
        aic_store_low8(dst + lane, __builtin_convertvector(x, aic_vi32));
    }
}

BATCH_FUNCTION(duplicate) {
    (void)sources;
    aic_lanes_fill(dst, job->value, aic_type_bits(job->op->type) / 8,
                   bytes_in(batch, job->op->type));
}

BATCH_FUNCTION(copy) {
    memmove(dst, sources[0], bytes_in(batch, job->op->type));
}

BATCH_FUNCTION(count_up) {
    aic_type type = job->op->type;
    _Alignas(AIC_LANES_STEP) int32_t numbers[AIC_BATCH_BYTES];
    uint32_t *words = type == AIC_I32 || type == AIC_U32 ? (uint32_t *)dst : (uint32_t *)numbers;
    uint32_t first = batch->first * batch->lanes + (words == (uint32_t *)dst ? job->value : 0);
    for (size_t lane = 0, lanes = lanes_in(batch); lane < lanes; lane += AIC_SIMD_LANES)
        *(aic_vu32 *)&words[lane] = (aic_vu32)aic_lane_numbers() + (uint32_t)(first + lane);
    if (!aic_is_integer(type)) {
        float start = (float)aic_decode(type, job->value);
        for (size_t lane = 0, lanes = lanes_in(batch); lane < lanes; lane += AIC_SIMD_LANES)
            aic_store_float(type, dst + lane * aic_type_bits(type) / 8,
                            __builtin_convertvector(*(aic_vi32 *)&numbers[lane], aic_vf32) + start,
                            job->mode & AIC_LANES_SATURATE);
    } else if (words != (uint32_t *)dst) {
        aic_lanes_cast(dst, type, numbers, AIC_I32, lanes_in(batch), AIC_ROUND_NONE, AIC_OVERFLOW);
        aic_lanes(AIC_LANE_ADD, type, dst, dst, sources[1], NULL, bytes_in(batch, type),
                  AIC_LANES_SAME_B);
    }
}

BATCH_FUNCTION(compare) {
    aic_lanes_compare(dst, job->shape->mode, job->op->type, sources[0], sources[1], lanes_in(batch),
                      job->mode);
    if (batch->mask.is_prefix && batch->mask.span == batch->lanes)
        return;
    uint64_t mask[AIC_LANE_MASK_WORDS];
    aic_mask_words(mask, &batch->mask);
    for (size_t at = 0; at < lanes_in(batch) / 8; at++)
        dst[at] &= ((const uint8_t *)mask)[at & (batch->lanes / 8 - 1)];
}

BATCH_FUNCTION(compare_into_register) {
    compare(job, batch, dst, sources);
    uint64_t *mask = aic_result(job->memory, AIC_SPR_CMPMASK0);
    mask[1] = 0;
    memcpy(mask, dst, batch->lanes / 8);
}

BATCH_FUNCTION(select_lanes) {
    const uint8_t *bits = sources[2];
    uint8_t repeated[AIC_BATCH_BYTES / 8 + sizeof(uint64_t)];
    if (!job->shape->sources[2].bits) {
        for (size_t at = 0; at < lanes_in(batch) / 8; at += batch->lanes / 8)
            memcpy(repeated + at, aic_result(job->memory, AIC_SPR_CMPMASK0), batch->lanes / 8);
        bits = repeated;
    }
    aic_lanes_select(dst, bits, sources[0], sources[1], aic_type_bits(job->op->type) / 8,
                     bytes_in(batch, job->op->type), job->mode);
}

static void run(const aic_op *op, aic_memory *memory, const aic_lane_shape *shape,
                aic_batch_function *compute, aic_lane_op lane_op) {
    aic_lane_job job = {op, memory, shape, compute, lane_op, aic_lanes_mode(op->ctrl, op->type),
                        0,  false};
    job.needs_room = (aic_result_type(op) != op->type && compute != convert) ||
                     compute == count_up || op->operation == AIC_OP_vsel_cmpmask;
    if (aic_chip_has(memory->chip, AIC_FEATURE_register_vector) &&
        !(shape->options & AIC_KEEP_SUBNORMALS))
        job.mode |= AIC_LANES_FLUSH;
    if (aic_all_repeats(&shape->repeats))
        aic_drive_lanes(&job);
}

#define LANE_EFFECT(row, format, compute, lane_op) \
    AIC_EFFECT(row) {                              \
        aic_lane_shape shape;                      \
        aic_##format##_shape(&shape, op, memory);  \
        run(op, memory, &shape, compute, lane_op); \
    }
#define ARITHMETIC(row, format, lane_op) LANE_EFFECT(row, format, arithmetic, AIC_LANE_##lane_op)
#define SPECIAL(row, format, compute) LANE_EFFECT(row, format, compute, AIC_LANE_OP_COUNT)

ARITHMETIC(vadd, binary, ADD)
ARITHMETIC(vsub, binary, SUB)
ARITHMETIC(vmul, binary, MUL)
ARITHMETIC(vdiv, binary, DIV)
ARITHMETIC(vmax, binary, MAX)
ARITHMETIC(vmin, binary, MIN)
ARITHMETIC(vand, binary, AND)
ARITHMETIC(vor, binary, OR)
ARITHMETIC(vaddrelu, binary, ADD_RELU)
ARITHMETIC(vsubrelu, binary, SUB_RELU)
ARITHMETIC(vmla, binary, FMA)
ARITHMETIC(vabssub, binary, ABS_SUB)
ARITHMETIC(vexpsub, binary, EXP_SUB)
ARITHMETIC(vprelu, binary, LEAKY_RELU)
ARITHMETIC(vmulhi, binary, MUL_HIGH)
ARITHMETIC(vshlv, binary, SHL)
ARITHMETIC(vshrv, binary, SHR)
LANE_EFFECT(vmadd, binary, multiply_dst, AIC_LANE_FMA)
LANE_EFFECT(vmaddrelu, binary, multiply_dst, AIC_LANE_FMA_RELU)
SPECIAL(vadddeqrelu, binary, add_and_dequantise)

ARITHMETIC(vabs, unary, ABS)
ARITHMETIC(vrelu, unary, RELU)
ARITHMETIC(vexp, unary, EXP)
ARITHMETIC(vln, unary, LN)
ARITHMETIC(vsqrt, unary, SQRT)
ARITHMETIC(vrsqrt, unary, RSQRT)
ARITHMETIC(vrec, unary, RECIPROCAL)
ARITHMETIC(vnot, unary, NOT)
ARITHMETIC(vneg, unary, NEG)

ARITHMETIC(vadds, unary, ADD)
ARITHMETIC(vsubs, unary, SUB)
ARITHMETIC(vmuls, unary, MUL)
ARITHMETIC(vdivs, unary, DIV)
ARITHMETIC(vmaxs, unary, MAX)
ARITHMETIC(vmins, unary, MIN)
ARITHMETIC(vlrelu, unary, LEAKY_RELU)
ARITHMETIC(vaxpy, unary, FMA)
ARITHMETIC(vshl, unary, SHL)
ARITHMETIC(vshr, unary, SHR)
ARITHMETIC(vshr_round, unary, SHR_ROUND)
ARITHMETIC(vands, unary, AND)
ARITHMETIC(vors, unary, OR)

SPECIAL(vconv, unary, convert)
SPECIAL(vdeq8, unary, quantise_to_bytes)
SPECIAL(vdup, unary, duplicate)
SPECIAL(vindex, unary, count_up)
SPECIAL(vcopy, unary, copy)

SPECIAL(vcmpv, binary, compare)
SPECIAL(vcmpvs, unary, compare)
SPECIAL(vcmp, binary, compare_into_register)
SPECIAL(vsel, select, select_lanes)
SPECIAL(vsel_cmpmask, select, select_lanes)

AIC_EFFECT(load_cmpmask) {
    memcpy(aic_result(memory, AIC_SPR_CMPMASK0),
           aic_local(memory, AIC_UB, op->operands.compare_mask.address), AIC_COMPARE_MASK_BYTES);
}

AIC_EFFECT(store_cmpmask) {
    memcpy(aic_local(memory, AIC_UB, op->operands.compare_mask.address),
           aic_result(memory, AIC_SPR_CMPMASK0), AIC_COMPARE_MASK_BYTES);
}
