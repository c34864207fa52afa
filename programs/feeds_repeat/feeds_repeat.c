/* Writes row i of feeds repeat_times[i] times into y, and zeros after the last.
 *
 * Batches of rows come into UB through two buffers. A wide row is stored from there once for each
 * copy. Short rows would make too many small stores, so the vector unit first repeats them into two
 * staging buffers. */
#include "plan.h"
#include "programs/common/ub.h"

enum { INPUT = 0, STAGE = 2, ZEROS = 4 }; /* the buffers in UB */
enum { CACHE_LINE_BYTES = 64, READ_AHEAD_BYTES = 512 };

typedef struct {
    feeds_plan plan;
    const __gm__ uint8_t *feeds;
    const __gm__ uint8_t *counts;
    __gm__ uint8_t *y;
    uint32_t buffer_bytes;
    uint64_t requested; /* the counts up to this byte are on their way into the scalar cache */
    uint64_t y_row;     /* the next to store */
    uint32_t staged;    /* rows from there on that wait in the staging buffer */
    uint32_t stage;     /* which staging buffer that is */
    uint32_t lanes;     /* that the vector mask lets through */
} task;

/* Rows of feeds, or the same piece of each if they are wider than a buffer. */
typedef struct {
    uint32_t row, rows;
    uint32_t byte, bytes, pitch;
    bool is_first; /* of those with this piece */
} batch;

static __ubuf__ uint8_t *buffer(const task *t, uint32_t number) {
    return ub_at(number * t->buffer_bytes);
}

static uint64_t count_offset(const task *t, uint64_t row) {
    return row * (t->plan.long_counts ? sizeof(int64_t) : sizeof(int32_t));
}

/* The scalar unit reads the counts straight from GM, and asks for them well before it needs them.
 */
static void request_counts(task *t, uint32_t row) {
    uint64_t wanted =
        smaller(count_offset(t, row) + READ_AHEAD_BYTES, count_offset(t, t->plan.feeds_end));
    for (; t->requested < wanted; t->requested += CACHE_LINE_BYTES)
        asc_datacache_preload((__gm__ uint64_t *)t->counts, t->requested);
}

static uint64_t count_of(const task *t, uint32_t row) {
    return t->plan.long_counts ? ((const __gm__ int64_t *)t->counts)[row]
                               : ((const __gm__ int32_t *)t->counts)[row];
}

/* ---- Loading ---- */

static batch batch_at(const task *t, uint32_t row, uint32_t byte, bool is_first) {
    if (byte >= t->plan.byte_end)
        return (batch){0};
    uint32_t bytes = smaller(t->buffer_bytes, t->plan.byte_end - byte);
    uint32_t pitch = round_up(bytes, BLOCK_BYTES);
    uint32_t rows = smaller(t->buffer_bytes / pitch, t->plan.feeds_end - row);
    return (batch){row, rows, byte, bytes, pitch, is_first};
}

/* A batch never starts with a row that is dropped. This also requests the last one's counts. */
static batch batch_after(task *t, const batch *last) {
    for (uint32_t row = last->row + last->rows;; row++) {
        request_counts(t, row);
        if (row == t->plan.feeds_end)
            return batch_at(t, t->plan.feeds_start, last->byte + last->bytes, true);
        if (count_of(t, row))
            return batch_at(t, row, last->byte, false);
    }
}

/* The pipe that reads the input buffers. */
static pipe_t reader(const task *t) {
    return t->plan.is_staged ? PIPE_V : PIPE_MTE3;
}

static void load_batch(const task *t, const batch *b, uint32_t slot) {
    asc_sync_wait(reader(t), PIPE_MTE2, slot);
    load_rows(buffer(t, INPUT + slot), b->pitch,
              t->feeds + (uint64_t)b->row * t->plan.row_bytes + b->byte, t->plan.row_bytes, b->rows,
              b->bytes);
    asc_sync_notify(PIPE_MTE2, reader(t), slot);
}

/* ---- Short rows ---- */

static void store_stage(task *t, const batch *b) {
    asc_sync_notify(PIPE_V, PIPE_MTE3, t->stage);
    asc_sync_wait(PIPE_V, PIPE_MTE3, t->stage);
    store_rows(t->y + t->y_row * t->plan.row_bytes + b->byte, t->plan.row_bytes,
               buffer(t, STAGE + t->stage), b->pitch, t->staged, b->bytes);
    asc_sync_notify(PIPE_MTE3, PIPE_V, t->stage);
    t->y_row += t->staged;
    t->staged = 0;
    t->stage ^= 1;
}

/* With a repeat stride of zero, every repeat reads the same source. */
static void repeat_in_ub(task *t, __ubuf__ uint8_t *dst, __ubuf__ uint8_t *row, uint32_t pitch,
                         uint32_t copies) {
    for (uint32_t byte = 0; byte < pitch; byte += REPEAT_BYTES) {
        uint32_t lanes = smaller(pitch - byte, REPEAT_BYTES) / sizeof(uint32_t);
        if (lanes != t->lanes)
            asc_set_vector_mask(0, UINT64_MAX >> (64 - lanes));
        t->lanes = lanes;
        asc_copy((__ubuf__ uint32_t *)(dst + byte), (__ubuf__ uint32_t *)(row + byte), copies, 1, 1,
                 pitch / BLOCK_BYTES, 0);
    }
}

static void stage_copies(task *t, const batch *b, __ubuf__ uint8_t *row, uint64_t copies) {
    uint32_t capacity = t->buffer_bytes / b->pitch;
    while (copies) {
        uint32_t now = smaller(smaller(copies, MAX_REPEATS), capacity - t->staged);
        if (t->staged == 0)
            asc_sync_wait(PIPE_MTE3, PIPE_V, t->stage);
        repeat_in_ub(t, buffer(t, STAGE + t->stage) + t->staged * b->pitch, row, b->pitch, now);
        t->staged += now;
        copies -= now;
        if (t->staged == capacity)
            store_stage(t, b);
    }
}

/* ---- Wide rows ---- */

static void store_copies(task *t, const batch *b, __ubuf__ uint8_t *row, uint64_t copies) {
    for (uint64_t i = 0; i < copies; i++)
        store(t->y + (t->y_row + i) * t->plan.row_bytes + b->byte, row, b->bytes);
    t->y_row += copies;
}

/* ---- The whole task ---- */

static void repeat_batch(task *t, const batch *b, __ubuf__ uint8_t *rows) {
    if (b->is_first)
        t->y_row = t->plan.y_start;
    for (uint32_t row = b->row; row < b->row + b->rows; row++, rows += b->pitch) {
        /* The first and last rows may be shared with other cores. */
        uint64_t copies = count_of(t, row) - (row == t->plan.feeds_start ? t->plan.skipped : 0);
        copies = smaller(copies, t->plan.y_end - t->y_row - t->staged);
        if (t->plan.is_staged)
            stage_copies(t, b, rows, copies);
        else
            store_copies(t, b, rows, copies);
    }
}

static void repeat_rows(task *t) {
    batch next = batch_at(t, t->plan.feeds_start, t->plan.byte_start, true), now;
    if (!next.rows)
        return;
    t->requested = round_down(count_offset(t, next.row), CACHE_LINE_BYTES);
    load_batch(t, &next, 0);
    for (uint32_t slot = 0; next.rows; slot ^= 1) {
        now = next;
        next = batch_after(t, &now);
        if (next.rows)
            load_batch(t, &next, slot ^ 1);
        asc_sync_wait(PIPE_MTE2, reader(t), slot);
        repeat_batch(t, &now, buffer(t, INPUT + slot));
        asc_sync_notify(reader(t), PIPE_MTE2, slot);
    }
    if (t->staged)
        store_stage(t, &now);
}

__global__ __vector__ void feeds_repeat(const __gm__ uint8_t *feeds,
                                        const __gm__ uint8_t *repeat_times, __gm__ uint8_t *y,
                                        const __gm__ feeds_plan *plans) {
    task t = {.plan = plans[asc_get_block_idx()], .feeds = feeds, .counts = repeat_times, .y = y};
    t.buffer_bytes = t.plan.buffer_blocks * BLOCK_BYTES;
    for (uint32_t slot = 0; slot < 2; slot++) { /* every buffer starts free */
        asc_sync_notify(reader(&t), PIPE_MTE2, slot);
        asc_sync_notify(PIPE_MTE3, PIPE_V, slot);
    }
    repeat_rows(&t);
    store_zeros(y, t.plan.copied_rows * t.plan.row_bytes, t.plan.y_rows * t.plan.row_bytes,
                buffer(&t, ZEROS), t.buffer_bytes);
    for (uint32_t slot = 0; slot < 2; slot++) { /* and no flag is left set */
        asc_sync_wait(reader(&t), PIPE_MTE2, slot);
        asc_sync_wait(PIPE_MTE3, PIPE_V, slot);
    }
}
