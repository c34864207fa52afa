/* The geometry of a convolution load.
 *
 * The feature map is planes of height x width pixels of 32 bytes, then one narrower plane if
 * channels are left over. The image-to-column matrix has a row for each position of the filter,
 * and its columns run over planes, then the filter's taps, then the channels of a pixel. */
#ifndef AIC_MODELS_CUBE_CONVOLUTION_H
#define AIC_MODELS_CUBE_CONVOLUTION_H

#include "models/cube/load.h"

/* One side of the feature map. */
typedef struct {
    int32_t size, before, after; /* in pixels, the last two of padding */
    int32_t filter, stride, dilation;
} aic_window_axis;

static inline int32_t aic_axis_reach(const aic_window_axis *axis) {
    return (axis->filter - 1) * axis->dilation;
}

static inline int32_t aic_axis_positions(const aic_window_axis *axis) {
    int32_t room = axis->before + axis->size + axis->after - 1 - aic_axis_reach(axis);
    return room < 0 ? 0 : room / axis->stride + 1;
}

/* The rows or the 32-byte columns that are loaded: `repeat` runs, `stride` apart. Each run is
 * padded to whole fractals. */
typedef struct {
    uint32_t start, length, padded_length, repeat, stride;
} aic_matrix_part;

static inline uint32_t aic_part_size(const aic_matrix_part *selection) {
    return selection->padded_length * selection->repeat;
}

static inline uint32_t aic_selection_last(const aic_matrix_part *selection) {
    return selection->start + (selection->repeat - 1) * selection->stride + selection->length - 1;
}

typedef struct {
    aic_window_axis w, h;
    uint32_t planes;       /* of whole blocks */
    uint32_t narrow_bytes; /* in a pixel of the narrow plane */
    aic_matrix_part rows, columns;
    uint32_t boundary; /* the offset at which L1 wraps, or 0 */
    bool transposes;
    uint32_t square_height, square_width; /* in fractals, of what is moved at a time */
    aic_walk dst;                         /* over squares: down the rows, then across */
    uint32_t count[AIC_WALK_LEVELS];
} aic_convolution;

static inline void aic_read_feature_map(aic_convolution *load, const aic_op *op) {
    const aic_convolution_window *window = &op->operands.convolution_window;
    uint64_t map = aic_op_spr(op, window->second_map ? AIC_SPR_FMATRIX_B : AIC_SPR_FMATRIX);
    load->w = (aic_window_axis){(uint16_t)map,    (uint8_t)(map >> 32), (uint8_t)(map >> 40),
                                window->filter_w, window->stride_w,     window->dilation_w};
    load->h = (aic_window_axis){(uint16_t)(map >> 16), (uint8_t)(map >> 48), (uint8_t)(map >> 56),
                                window->filter_h,      window->stride_h,     window->dilation_h};
    uint32_t pixel_bytes = window->channels * window->bits / 8;
    load->planes = pixel_bytes / AIC_BLOCK_BYTES;
    load->narrow_bytes = pixel_bytes % AIC_BLOCK_BYTES;
    load->boundary = (uint32_t)aic_op_spr(op, AIC_SPR_L1_3D_SIZE);
}

static inline void aic_select_window(aic_convolution *load, const aic_op *op) {
    const aic_convolution_window *window = &op->operands.convolution_window;
    uint32_t per_block = aic_fractal_columns(window->bits);
    uint32_t blocks = aic_groups(window->k, per_block);
    load->rows = (aic_matrix_part){window->m_start, window->m,
                                   aic_padded(window->m, AIC_FRACTAL_ROWS), 1, 0};
    load->columns = (aic_matrix_part){window->k_start / per_block, blocks, blocks, 1, 0};
    uint64_t repeats = aic_op_spr(op, AIC_SPR_L3D_RPT);
    bool along_k = repeats >> 24 & 1;
    aic_matrix_part *repeated = along_k ? &load->columns : &load->rows;
    repeated->repeat = (uint8_t)(repeats >> 16);
    repeated->stride = (uint16_t)repeats * (along_k ? 1 : AIC_FRACTAL_ROWS);
}

static inline void aic_place_window(aic_convolution *load, const aic_op *op, const aic_chip *chip) {
    const aic_convolution_window *window = &op->operands.convolution_window;
    load->transposes = window->transpose || window->buffer == AIC_L0B;
    uint32_t height = load->square_height = load->transposes ? aic_square_height(window->bits) : 1;
    uint32_t width = load->square_width = load->transposes ? aic_square_width(window->bits) : 1;
    uint32_t down = aic_groups(aic_part_size(&load->rows), AIC_FRACTAL_ROWS * height);
    uint32_t across = aic_groups(aic_part_size(&load->columns), width);
    load->count[0] = height * width;
    load->count[1] = down;
    load->count[2] = across;

    /* Fractals between neighbours in the destination, along its rows and along K. */
    int64_t row_step = 1;
    int64_t k_step = load->transposes ? across * height : down;
    uint16_t stated_k_step = aic_op_spr(op, AIC_SPR_L3D_RPT) >> 32;
    if (aic_chip_has(chip, AIC_FEATURE_nz_l0a)) {
        k_step = stated_k_step ? stated_k_step : k_step;
    } else if (window->buffer == AIC_L0A) {
        row_step = load->transposes ? down * width : across;
        k_step = 1;
    }
    uint32_t dst = AIC_OFFSET(window->dst);
    load->dst = load->transposes ? aic_walk_from(dst, 0, width > 1 ? k_step : row_step,
                                                 width * k_step, height * row_step)
                                 : aic_walk_from(dst, 0, 0, row_step, k_step);
}

static inline aic_convolution aic_convolution_of(const aic_op *op, const aic_chip *chip) {
    aic_convolution load;
    aic_read_feature_map(&load, op);
    aic_select_window(&load, op);
    aic_place_window(&load, op, chip);
    return load;
}

static inline bool aic_convolution_is_empty(const aic_convolution *load) {
    return !load->w.size || !load->h.size || !load->w.filter || !load->h.filter ||
           !(load->planes || load->narrow_bytes) || !load->count[1] || !load->count[2];
}

static inline uint64_t aic_plane_bytes(const aic_convolution *load) {
    return (uint64_t)load->w.size * (uint64_t)load->h.size * AIC_BLOCK_BYTES;
}

/* The pixel under the filter's first tap. It may lie in the padding. */
typedef struct {
    int32_t h, w;
} aic_pixel;

static inline aic_pixel aic_filter_corner(const aic_convolution *load, uint32_t row) {
    uint32_t per_line = (uint32_t)aic_axis_positions(&load->w);
    return (aic_pixel){(int32_t)(row / per_line) * load->h.stride - load->h.before,
                       (int32_t)(row % per_line) * load->w.stride - load->w.before};
}

static inline uint64_t aic_filter_positions(const aic_convolution *load) {
    return (uint64_t)aic_axis_positions(&load->w) * (uint64_t)aic_axis_positions(&load->h);
}

#define AIC_NOT_SELECTED UINT32_MAX

static inline uint32_t aic_selected(const aic_matrix_part *selection, uint32_t nth) {
    uint32_t run = nth / selection->padded_length;
    uint32_t within = nth % selection->padded_length;
    return run < selection->repeat && within < selection->length
               ? selection->start + run * selection->stride + within
               : AIC_NOT_SELECTED;
}

/* Under a 1 x 1 filter the matrix is the map itself, which is how libraries load plain tiles. */
static inline bool aic_is_identity(const aic_window_axis *axis) {
    return axis->filter == 1 && axis->stride == 1 && !axis->before && !axis->after;
}

/* The first of these rows, if they are successive pixels and every column is a whole plane. */
static inline uint32_t aic_plain_rows(const aic_convolution *load, uint32_t first, uint32_t count) {
    uint32_t row = aic_selected(&load->rows, first);
    bool is_plain = aic_is_identity(&load->w) && aic_is_identity(&load->h) && !load->boundary &&
                    load->columns.repeat == 1 && load->columns.length % load->square_width == 0 &&
                    aic_selection_last(&load->columns) < load->planes &&
                    first % load->rows.padded_length + count <= load->rows.length &&
                    (uint64_t)row + count <= aic_filter_positions(load);
    return is_plain ? row : AIC_NOT_SELECTED;
}

/* Whether all of its rows are such, so that it does what a 2-D load would. */
static inline bool aic_is_plain_load(const aic_op *op, const aic_chip *chip, aic_load *load) {
    const aic_convolution_window *window = &op->operands.convolution_window;
    aic_convolution whole = aic_convolution_of(op, chip);
    int64_t band = (int64_t)whole.square_height * AIC_FRACTAL_ROWS,
            plane = (int64_t)aic_plane_bytes(&whole);
    if (aic_convolution_is_empty(&whole) || whole.rows.repeat != 1 ||
        aic_plain_rows(&whole, 0, band * whole.count[1]) == AIC_NOT_SELECTED)
        return false;
    aic_walk src = {AIC_OFFSET(window->src) + (int64_t)whole.rows.start * AIC_BLOCK_BYTES +
                        whole.columns.start * plane,
                    {whole.square_width > 1 ? plane : AIC_FRACTAL_BYTES, band * AIC_BLOCK_BYTES,
                     whole.square_width * plane}};
    *load = (aic_load){AIC_L1,
                       window->buffer,
                       src,
                       whole.dst,
                       {whole.count[0], whole.count[1], whole.count[2]},
                       whole.transposes ? window->bits : 0};
    return true;
}

#endif
