/* The instructions that bring a factor from GM to L1, and from there to L0. Nothing here
 * synchronises. In L1 a matrix is NZ, and its pitch is the rows in a column of fractals. */
#ifndef AICSIM_ASCENDC_MATMUL_MOVES_H
#define AICSIM_ASCENDC_MATMUL_MOVES_H

#include "ascendc/matmul/request.h"

namespace aicsim::mm {

constexpr uint32_t kBlock = AIC_BLOCK_BYTES, kFractal = AIC_FRACTAL_BYTES;

/* ---- GM to L1 ---- */

AIC_API void copy_rows(uint32_t dst, uint32_t pitch, uint64_t src, uint64_t stride, uint32_t rows,
                       uint32_t bytes, uint8_t l2) {
    AIC_ISSUE(copy_nd_to_nz, AIC_U8, AIC_NONE, 0, .src = src, .src_stride = stride, .dst = dst,
              .columns = bytes, .rows = uint16_t(rows), .matrices = 1,
              .dst_column_stride = uint16_t(pitch), .dst_row_stride = 1, .l2 = l2);
}

/* Copies runs of whole blocks. Lengths and strides count blocks. */
__aicore__ inline void copy_runs(uint32_t dst, uint32_t dst_stride, uint64_t src,
                                 uint64_t src_stride, uint32_t count, uint32_t length, uint8_t l2) {
    uint32_t at_once = src_stride - length <= UINT16_MAX ? kMaxBursts : 1;
    for (uint64_t done = 0; done < count; done += at_once)
        AIC_COPY_BLOCKS(copy_gm_to_l1, 0, dst + done * dst_stride * kBlock,
                        src + done * src_stride * kBlock, lesser(count - done, at_once), length,
                        src_stride - length, dst_stride - length, .l2 = l2);
}

AIC_API void fill_l1(uint32_t dst, uint32_t bytes, uint32_t pattern) {
    constexpr uint32_t most = INT16_MAX * kBlock;
    for (uint32_t done = 0; done < bytes; done += most)
        AIC_CUBE_MOVE(fill_l1, .dst = dst + done, .pattern = pattern, .repeat = 1,
                      .length = uint16_t(lesser(bytes - done, most) / kBlock), .buffer = AIC_L1);
}

/* ---- L1 to L0 ---- */

/* One direction of a grid of fractals or squares. The steps count fractals. */
struct Axis {
    uint32_t count, src_step, dst_step;
};

/* How elements of some width fill fractals, and the squares in which they are transposed. */
template <uint32_t bits> struct Grain {
    static constexpr uint32_t kColumns = kBlock * 8 / bits;
    static constexpr uint32_t kSquare = greater(kSide, kColumns);
};

/* The older cube loads one line of a grid at a time, so this goes along the longer side. */
template <typename Load>
AIC_API void load_grid(uint32_t dst, uint32_t src, Axis one, Axis other, Load load) {
    Axis inner = one.count >= other.count ? one : other;
    Axis outer = one.count >= other.count ? other : one;
    if (one.count * one.src_step == other.src_step && one.count * one.dst_step == other.dst_step &&
        one.count * other.count <= UINT8_MAX) {
        inner = {one.count * other.count, one.src_step, one.dst_step};
        outer.count = 1;
    }
#pragma nounroll
    for (uint32_t i = 0; i < outer.count; i++)
        load(dst + i * outer.dst_step * kFractal, src + i * outer.src_step * kFractal, inner);
}

template <aic_space buffer, uint8_t transposed_bits>
AIC_API void load_line(uint32_t dst, uint32_t src, Axis line) {
    AIC_CUBE_MOVE(load_2d, .src = src, .dst = dst, .src_stride = uint16_t(line.src_step),
                  .dst_gap = uint16_t(line.dst_step - 1), .repeat = uint8_t(line.count),
                  .buffer = buffer, .bits = transposed_bits, .transpose = transposed_bits != 0);
}

template <aic_space buffer, uint8_t transposed_bits>
AIC_API void load_block(uint32_t dst, uint32_t dst_stride, uint32_t src, uint32_t pitch,
                        uint32_t down, uint32_t across) {
    AIC_CUBE_MOVE(load_block, .src = src, .dst = dst, .src_stride = int32_t(pitch / kSide),
                  .dst_stride = uint16_t(dst_stride), .m_step = uint16_t(down),
                  .k_step = uint16_t(across), .buffer = buffer, .bits = transposed_bits,
                  .transpose = transposed_bits != 0);
}

/* On the older cube, one instruction turns NZ into L0A's layout, or transposes 32-bit elements,
 * only if it takes the rows as the pixels of a feature map. */
template <aic_space buffer, uint8_t bits, bool transposes>
AIC_API void load_as_map(uint32_t dst, uint32_t src, uint32_t pitch, uint32_t rows,
                         uint32_t columns) {
    uint16_t channels = uint16_t(padded(columns, Grain<bits>::kColumns));
    aic_set_spr(AIC_SPR_FMATRIX, 1 << 16 | pitch);
    aic_set_spr(AIC_SPR_L3D_RPT, 1 << 16);
    AIC_CUBE_MOVE(load_3d, .dst = dst, .src = src, .k = channels, .m = uint16_t(rows),
                  .channels = channels, .filter_w = 1, .filter_h = 1, .stride_w = 1, .stride_h = 1,
                  .dilation_w = 1, .dilation_h = 1, .buffer = buffer, .bits = bits,
                  .transpose = transposes);
}

/* Loads a tile that is stored as [lines, K]. */
template <aic_space buffer, uint32_t bits>
AIC_API void load_straight(uint32_t dst, uint32_t src, uint32_t pitch, uint32_t lines, uint32_t k) {
    uint32_t down = parts(lines, kSide), across = parts(k, Grain<bits>::kColumns);
    if constexpr (AIC_NZ_CUBE)
        load_block<buffer, 0>(dst, down, src, pitch, down, across);
    else if constexpr (buffer == AIC_L0A)
        load_as_map<buffer, bits, false>(dst, src, pitch, lines, k);
    else
        load_grid(
            dst, src, {down, 1, 1}, {across, pitch / kSide, down},
            [](uint32_t to, uint32_t from, Axis line) { load_line<buffer, 0>(to, from, line); });
}

/* Loads a tile that is stored as [K, lines]. In L0, both of its sides are whole squares. */
template <aic_space buffer, uint32_t bits>
AIC_API void load_transposed(uint32_t dst, uint32_t src, uint32_t pitch, uint32_t lines,
                             uint32_t k) {
    constexpr uint32_t square = Grain<bits>::kSquare, height = square / kSide;
    uint32_t down = parts(k, square), across = parts(lines, square);
    if constexpr (AIC_NZ_CUBE) {
        load_block<buffer, bits>(dst, across * height, src, pitch, down * height,
                                 across * square / Grain<bits>::kColumns);
    } else if constexpr (bits == 32) {
        load_as_map<buffer, bits, true>(dst, src, pitch, k, lines);
    } else {
        uint32_t line_step = buffer == AIC_L0A ? down : 1,
                 k_step = buffer == AIC_L0A ? 1 : across * height;
        load_grid(dst, src, {down, height, k_step}, {across, pitch / kSide, line_step * height},
                  [=](uint32_t to, uint32_t from, Axis line) {
                      if constexpr (bits == 16)
                          load_line<buffer, bits>(to, from, line);
                      else
                          AIC_CUBE_MOVE(
                              load_transposed, .dst = to, .src = from, .src_stride = line.src_step,
                              .dst_gap = uint16_t(line.dst_step - 1),
                              .dst_inner_gap = uint16_t(line_step - 1),
                              .repeat = uint8_t(line.count), .buffer = buffer, .bits = bits);
                  });
    }
}

/* Loads a column of fractals at a time. The indices lie as the matrix does, at a quarter of its
 * offsets. */
AIC_API void load_sparse(uint32_t dst, uint32_t slab, uint32_t indices, uint32_t offset,
                         uint32_t pitch, uint32_t lines, uint32_t k) {
    uint32_t down = parts(lines, kSide);
    for (uint32_t column = 0; column < parts(k, kBlock); column++, offset += pitch * kBlock)
        AIC_CUBE_MOVE(load_sparse, .dst = dst + column * down * kFractal, .src = slab + offset,
                      .indices = indices + offset / AIC_INDEX_RATIO, .repeat = uint8_t(down));
}

} // namespace aicsim::mm

#endif
