/* The data effect of a convolution load. */
#include "models/cube/convolution.h"
#include "models/cube/transpose.h"
#include "models/host/effect.h"

/* No tap of a filter with this corner reaches the map. */
#define NOWHERE ((aic_pixel){INT32_MIN / 2, INT32_MIN / 2})

typedef struct {
    aic_convolution load;
    const uint8_t *l1;
    uint32_t src;
    uint32_t padding[AIC_BLOCK_BYTES / sizeof(uint32_t)];
} feature_map;

static void find_corners(const aic_convolution *load, uint32_t first, uint32_t count,
                         aic_pixel corners[]) {
    uint64_t positions = aic_filter_positions(load);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = aic_selected(&load->rows, first + i);
        corners[i] =
            row != AIC_NOT_SELECTED && row < positions ? aic_filter_corner(load, row) : NOWHERE;
    }
}

/* Copies the pixel under one tap into each row of a fractal. */
AIC_INLINE void gather_tap(const feature_map *map, const aic_pixel corners[], uint32_t plane,
                           int32_t tap, size_t pixel_bytes, uint8_t *restrict fractal) {
    const aic_convolution *load = &map->load;
    int32_t down = tap / load->w.filter * load->h.dilation;
    int32_t across = tap % load->w.filter * load->w.dilation;
    uint32_t height = load->h.size, width = load->w.size;
    uint64_t plane_start = map->src + plane * aic_plane_bytes(load), boundary = load->boundary;
    for (size_t row = 0; row < AIC_FRACTAL_ROWS; row++) {
        uint32_t h = (uint32_t)(corners[row].h + down);
        uint32_t w = (uint32_t)(corners[row].w + across);
        const void *pixel = map->padding;
        if (h < height && w < width) {
            uint64_t at = plane_start + ((uint64_t)h * width + w) * pixel_bytes;
            pixel = map->l1 + (boundary && at >= boundary ? at % boundary : at);
        }
        memcpy(fractal + row * AIC_BLOCK_BYTES, pixel, pixel_bytes);
    }
}

static void gather_fractal(const feature_map *map, const aic_pixel corners[], uint32_t column,
                           uint8_t *fractal) {
    const aic_convolution *load = &map->load;
    uint32_t taps = (uint32_t)(load->w.filter * load->h.filter);
    if (column != AIC_NOT_SELECTED && column / taps < load->planes) {
        gather_tap(map, corners, column / taps, (int32_t)(column % taps), AIC_BLOCK_BYTES, fractal);
        return;
    }
    memset(fractal, 0, AIC_FRACTAL_BYTES);
    if (column == AIC_NOT_SELECTED || !load->narrow_bytes)
        return;
    uint32_t tap = (column - load->planes * taps) * (AIC_BLOCK_BYTES / load->narrow_bytes);
    for (size_t at = 0; at < AIC_BLOCK_BYTES && tap < taps; at += load->narrow_bytes, tap++)
        gather_tap(map, corners, load->planes, (int32_t)tap, load->narrow_bytes, fractal + at);
}

static void gather_square(const feature_map *map, const aic_pixel corners[], uint32_t across,
                          uint8_t *square) {
    const aic_convolution *load = &map->load;
    for (size_t i = 0; i < load->square_height; i++)
        for (uint32_t j = 0; j < load->square_width; j++)
            gather_fractal(map, corners + i * AIC_FRACTAL_ROWS,
                           aic_selected(&load->columns, across * load->square_width + j),
                           square + (i + j) * AIC_FRACTAL_BYTES);
}

static void copy_square(const feature_map *map, uint32_t row, uint32_t across, uint8_t *square) {
    const aic_convolution *load = &map->load;
    const uint8_t *src = map->l1 + map->src + (size_t)row * AIC_BLOCK_BYTES;
    uint32_t plane = load->columns.start + across * load->square_width;
    for (size_t i = 0; i < load->square_height; i++)
        for (size_t j = 0; j < load->square_width; j++)
            aic_copy_fractal(square + (i + j) * AIC_FRACTAL_BYTES,
                             src + (plane + j) * aic_plane_bytes(load) + i * AIC_FRACTAL_BYTES);
}

static uint32_t padding_pattern(const aic_op *op) {
    uint32_t value = (uint32_t)aic_op_spr(op, AIC_SPR_PADDING);
    unsigned bits = op->operands.convolution_window.bits;
    uint32_t element_mask = UINT32_MAX >> (32 - bits);
    return (value & element_mask) * (UINT32_MAX / element_mask);
}

AIC_EFFECT(load_3d) {
    const aic_convolution_window *window = &op->operands.convolution_window;
    feature_map map = {aic_convolution_of(op, memory->chip), memory->buffers[AIC_L1],
                       .src = AIC_OFFSET(window->src)};
    const aic_convolution *load = &map.load;
    if (aic_convolution_is_empty(load))
        return;
    for (size_t i = 0; i < sizeof map.padding / sizeof *map.padding; i++)
        map.padding[i] = padding_pattern(op);

    uint8_t *dst = aic_local(memory, window->buffer, window->dst);
    uint32_t rows = load->square_height * AIC_FRACTAL_ROWS;
    aic_pixel corners[AIC_MAX_SQUARE_BYTES / AIC_BLOCK_BYTES];
    _Alignas(64) uint8_t square[AIC_MAX_SQUARE_BYTES];
    for (uint32_t down = 0; down < load->count[1]; down++) {
        uint32_t row = aic_plain_rows(load, down * rows, rows);
        if (row == AIC_NOT_SELECTED)
            find_corners(load, down * rows, rows, corners);
        for (uint32_t across = 0; across < load->count[2]; across++) {
            uint8_t *place = dst + down * load->dst.step[1] + across * load->dst.step[2];
            if (row == AIC_NOT_SELECTED)
                gather_square(&map, corners, across, load->transposes ? square : place);
            else
                copy_square(&map, row, across, load->transposes ? square : place);
            if (load->transposes)
                aic_transpose_square(place, load->dst.step[0], square, window->bits);
        }
    }
}
