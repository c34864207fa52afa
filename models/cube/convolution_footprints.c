/* The footprint of a convolution load. */
#include "models/cube/convolution.h"
#include "models/cube/footprints.h"

#include <sys/param.h>

static void check_window(aic_footprint *footprint, const aic_convolution_window *window,
                         const aic_convolution *load) {
    uint32_t per_block = aic_fractal_columns(window->bits);
    uint32_t narrow = load->narrow_bytes;
    if (!window->stride_w || !window->stride_h)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "needs stride_w and stride_h of at least 1");
    else if (!aic_filter_positions(load))
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has a filter larger than the padded feature map");
    if (window->channels * window->bits % 32 || (narrow & (narrow - 1)))
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "has %u channels, and those past a multiple of %u must fill 4, 8 or 16 bytes",
                   window->channels, per_block);
    if (window->k_start % per_block)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "needs k_start to be a multiple of %u, not %u",
                   per_block, window->k_start);
    if (load->boundary % AIC_BLOCK_BYTES)
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "needs the L1 boundary to be a multiple of 32, not %u", load->boundary);
    if (load->transposes && window->bits < 16)
        aic_require(footprint, AIC_FEATURE_nz_l0a, "a transpose of elements narrower than 16 bits");
}

/* The number of the map's pixel that is nearest, in their order. */
static uint64_t nearest_pixel(const aic_convolution *load, int32_t h, int32_t w) {
    uint64_t width = (uint64_t)load->w.size;
    if (h < 0)
        return 0;
    if (h >= load->h.size)
        return (uint64_t)load->h.size * width - 1;
    return (uint64_t)h * width + (uint64_t)MAX(0, MIN(w, load->w.size - 1));
}

static void touch_map(aic_footprint *footprint, const aic_convolution *load, aic_range range) {
    uint64_t end = aic_range_end(&range);
    if (load->boundary && end > load->boundary) {
        aic_range wrapped = aic_run(0, MIN(end - load->boundary, load->boundary));
        aic_touch(footprint, (aic_access){"src", wrapped, .space = AIC_L1, .mode = AIC_READ});
        range = aic_run(range.start, load->boundary - MIN(range.start, load->boundary));
    }
    aic_touch_offset(footprint, (aic_access){"src", range, .space = AIC_L1, .mode = AIC_READ});
}

/* In each plane that is used, the pixels from the first that the filter covers to the last. */
static void touch_source(aic_footprint *footprint, const aic_convolution *load, uint32_t src) {
    uint64_t positions = aic_filter_positions(load);
    if (load->rows.start >= positions)
        return;
    aic_pixel head = aic_filter_corner(load, load->rows.start);
    aic_pixel tail = aic_filter_corner(load, MIN(aic_selection_last(&load->rows), positions - 1));
    uint64_t first = nearest_pixel(load, head.h, head.w);
    uint64_t last =
        nearest_pixel(load, tail.h + aic_axis_reach(&load->h), tail.w + aic_axis_reach(&load->w));
    uint64_t pixels = last - first + 1;

    uint32_t taps = (uint32_t)(load->w.filter * load->h.filter);
    uint32_t first_plane = MIN(load->columns.start / taps, load->planes);
    uint32_t end_plane = aic_selection_last(&load->columns) / taps + 1;
    uint64_t plane_bytes = aic_plane_bytes(load);
    if (first_plane < load->planes)
        touch_map(footprint, load,
                  aic_rows(src + first_plane * plane_bytes + first * AIC_BLOCK_BYTES,
                           pixels * AIC_BLOCK_BYTES, MIN(end_plane, load->planes) - first_plane,
                           plane_bytes));
    if (end_plane > load->planes && load->narrow_bytes)
        touch_map(footprint, load,
                  aic_run(src + load->planes * plane_bytes + first * load->narrow_bytes,
                          pixels * load->narrow_bytes));
}

AIC_FOOTPRINT(convolution_window) {
    const aic_convolution_window *window = &op->operands.convolution_window;
    aic_expect_l0(footprint, window->buffer);
    if (!aic_expect_width(footprint, window->bits))
        return;
    aic_convolution load = aic_convolution_of(op, footprint->chip);
    if (aic_convolution_is_empty(&load))
        return;
    check_window(footprint, window, &load);
    if (window->src % AIC_BLOCK_BYTES)
        aic_reject(footprint, AIC_KIND_ALIGNMENT,
                   "has src at L1 address %u, which must be a multiple of 32 bytes",
                   AIC_OFFSET(window->src));
    if (footprint->is_rejected)
        return;
    touch_source(footprint, &load, AIC_OFFSET(window->src));
    aic_range dst = aic_walk_range(&load.dst, load.count);
    aic_touch(footprint, (aic_access){"dst", dst, AIC_FRACTAL_BYTES, .space = window->buffer,
                                      .mode = AIC_WRITE});
    footprint->work = aic_range_bytes(&dst);
}
