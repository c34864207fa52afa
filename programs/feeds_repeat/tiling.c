/* Checks the counts, and gives each core an even share of the output. */
#include "programs/common/tiling.h"
#include "plan.h"

enum {
    BUFFER_BYTES = 32768,
    LEAST_SHARE = 16384, /* fewer bytes are not worth starting a core for */
    ROW_COST = 512,      /* a core could store this much in the time it takes to read a count */
    COPY_COST = 64,      /* and this much, at least, in the time it takes to repeat a row */
};

static int64_t count_at(const aic_tensor *counts, uint64_t row) {
    return counts->type == AIC_I64 ? ((const int64_t *)counts->data)[row]
                                   : ((const int32_t *)counts->data)[row];
}

/* Finds how many rows of y are copies, and how many there are in all. */
static bool count_rows(aic_tiling *tiling, const aic_tensor *counts, feeds_plan *plan) {
    const uint64_t most = INT64_C(1) << 35;
    for (uint64_t row = 0; row < counts->elements; row++) {
        int64_t count = count_at(counts, row);
        if (count < 0)
            return aic_refuse(tiling, "repeat_times[%lu] is negative: %ld", row, count);
        plan->copied_rows += count;
        if (plan->copied_rows > most)
            return aic_refuse(tiling,
                              "repeat_times adds up to more than %lu rows, which is more "
                              "than any output_feeds_size",
                              most);
    }
    plan->y_rows = aic_choose(tiling, "output_feeds_size", plan->copied_rows);
    return plan->copied_rows <= plan->y_rows ||
           aic_refuse(tiling, "repeat_times adds up to %lu, more than output_feeds_size (%lu)",
                      plan->copied_rows, plan->y_rows);
}

static bool choose_buffers(aic_tiling *tiling, uint64_t rows, feeds_plan *plan) {
    uint64_t ub = usable_ub(tiling);
    uint64_t bytes = smaller(round_down(ub / FEEDS_BUFFERS, LINE_BYTES), BUFFER_BYTES);
    plan->buffer_blocks = bytes / BLOCK_BYTES;
    /* Staging a row takes an instruction for each repeat of its width, and storing it directly
     * takes one for each copy. */
    uint64_t repeats = ceil_div(plan->row_bytes, REPEAT_BYTES);
    plan->is_staged = plan->row_bytes <= smaller(MAX_STAGED_BYTES, bytes) &&
                      (repeats == 1 || repeats * rows < plan->copied_rows);
    return bytes > 0 || aic_refuse(tiling, "feeds_repeat needs a larger UB than %lu bytes", ub);
}

/* Few and wide rows are cut into strips as well. This many leave a core the least to move. */
static uint32_t choose_strips(const feeds_plan *plan, uint64_t rows, uint32_t cores) {
    uint64_t lines = ceil_div(plan->row_bytes, LINE_BYTES), best = 1, least = UINT64_MAX;
    for (uint64_t strips = 1; strips <= smaller(cores, lines / 8); strips++) {
        uint64_t stored = ceil_div(plan->copied_rows, cores / strips);
        uint64_t loaded = smaller(ceil_div(rows, cores / strips), stored);
        uint64_t share = (loaded + stored) * ceil_div(lines, strips);
        if (share < least - least / 16) {
            least = share;
            best = strips;
        }
    }
    return best;
}

/* A place in y, and the work that comes before it. */
typedef struct {
    uint64_t row, copies; /* so many copies of this row of feeds are behind */
    uint64_t y_row, work;
    uint64_t used_rows; /* none of the rows from this one on has been copied yet */
} cursor;

static void advance(cursor *at, const aic_tensor *counts, uint64_t copy_cost, uint64_t work) {
    for (; at->row < counts->elements; at->row++, at->copies = 0, at->work += ROW_COST) {
        uint64_t left = count_at(counts, at->row) - at->copies;
        uint64_t taken = smaller(left, ceil_div(work - smaller(work, at->work), copy_cost));
        at->used_rows = taken ? at->row + 1 : at->used_rows;
        at->copies += taken;
        at->y_row += taken;
        at->work += taken * copy_cost;
        if (taken < left)
            return;
    }
}

static void divide(const aic_tensor *counts, const feeds_plan *whole, uint32_t parts,
                   uint32_t strips, feeds_plan *plans) {
    uint64_t copy_cost = larger(whole->row_bytes / strips, COPY_COST);
    uint64_t work = counts->elements * ROW_COST + whole->copied_rows * copy_cost;
    cursor at = {0};
    advance(&at, counts, copy_cost, 0);
    for (uint32_t part = 0; part < parts; part++) {
        feeds_plan plan = *whole;
        plan.y_start = at.y_row;
        plan.feeds_start = at.row;
        plan.skipped = at.copies;
        advance(&at, counts, copy_cost, ceil_div(work, parts) * (part + 1));
        plan.y_end = at.y_row;
        plan.feeds_end = plan.y_end == plan.y_start ? plan.feeds_start : at.used_rows;
        for (uint32_t strip = 0; strip < strips; strip++) {
            span bytes = share_of(plan.row_bytes, LINE_BYTES, strip, strips);
            plan.byte_start = bytes.start;
            plan.byte_end = bytes.end;
            *plans++ = plan;
        }
    }
}

__global__ void feeds_repeat_tiling(aic_tiling *tiling) {
    const aic_tensor *feeds = aic_tensor_named(tiling, "feeds");
    const aic_tensor *counts = aic_tensor_named(tiling, "repeat_times");
    uint64_t rows = counts->elements;
    feeds_plan whole = {.row_bytes = parameter(tiling, "cols") * bytes_of(feeds->type),
                        .long_counts = counts->type == AIC_I64};
    if (!require_type(tiling, "vector", feeds->type) || !count_rows(tiling, counts, &whole) ||
        !choose_buffers(tiling, rows, &whole))
        return;

    uint64_t work = rows * ROW_COST + whole.y_rows * larger(whole.row_bytes, COPY_COST);
    uint32_t cores = smaller(aic_chip_number(tiling, "vector_cores"), ceil_div(work, LEAST_SHARE));
    uint32_t strips = choose_strips(&whole, rows, cores), parts = cores / strips;
    tiling->blocks = parts * strips;
    divide(counts, &whole, parts, strips, aic_tiling_data(tiling, tiling->blocks * sizeof whole));
    /* The vendor's operator numbers its six variants so. Here they share one kernel. */
    tiling->key = 100 * whole.long_counts + (feeds->type == AIC_F32   ? 1
                                             : feeds->type == AIC_F16 ? 2
                                                                      : 3);
}
