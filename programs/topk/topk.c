/* The k largest or smallest elements of each row, best first, with their indices.
 *
 * A chunk is sorted in UB: Sort32, then rounds of four-way merges that keep the best k. A chunk of
 * short rows holds many of them, and rows of up to 32 need no merge at all. The chunks of a long
 * row go to a workspace instead, and all cores merge them from there in further rounds. */
#include "records.h"

typedef struct {
    const topk_plan *plan;
    const __gm__ uint8_t *x;
    __gm__ uint8_t *values;
    __gm__ uint32_t *indices;
    /* In UB, each for a chunk. */
    __ubuf__ uint8_t *scores[2];
    __ubuf__ uint32_t *columns;
    __ubuf__ record *records[2], *outgoing;
} task;

/* `length` elements from each of some rows. In UB they are `pitch` apart. */
typedef struct {
    uint64_t row;
    uint32_t rows, column, length, pitch;
} piece;

/* ---- Storing ---- */

/* Writes records as the results in a piece of values and indices. */
static void store_results(const task *t, __ubuf__ record *records, const piece *to) {
    const topk_plan *plan = t->plan;
    uint32_t bytes = plan->score_bytes, count = (to->rows - 1) * to->pitch + to->length;
    uint64_t first = to->row * plan->k + to->column;
    __ubuf__ uint32_t *indices = (__ubuf__ uint32_t *)t->outgoing, *scores = indices + plan->chunk;
    asc_sync_wait(PIPE_MTE3, PIPE_V, EVENT_ID0);
    split(plan, scores, indices, records, count);
    if (!plan->largest) {
        asc_sync_pipe(PIPE_V);
        negate(plan, scores, count);
    }
    asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID0);
    store_rows(t->values + first * bytes, (uint64_t)plan->k * bytes, scores, to->pitch * bytes,
               to->rows, to->length * bytes);
    store_rows(t->indices + first, plan->k * sizeof *indices, indices, to->pitch * sizeof *indices,
               to->rows, to->length * sizeof *indices);
    asc_sync_notify(PIPE_MTE3, PIPE_V, EVENT_ID0);
}

/* Writes records to the workspace, from a copy, so that sorting can go on meanwhile. */
static void store_run(const task *t, __ubuf__ record *records, __gm__ record *run, uint32_t count) {
    asc_sync_wait(PIPE_MTE3, PIPE_V, EVENT_ID0);
    asc_copy_ub2ub(t->outgoing, records, round_up(count * sizeof *run, BLOCK_BYTES));
    asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID0);
    store(run, t->outgoing, count * sizeof *run);
    asc_sync_notify(PIPE_MTE3, PIPE_V, EVENT_ID0);
}

/* ---- Sorting chunks ---- */

static piece chunk_at(const topk_plan *plan, uint64_t number) {
    uint64_t row = number / plan->chunks_per_row * plan->rows_per_chunk;
    uint32_t column = number % plan->chunks_per_row * plan->chunk;
    uint32_t length = smaller(plan->chunk, plan->n - column);
    return (piece){row, smaller(plan->rows_per_chunk, plan->rows - row), column, length,
                   round_up(length, SORTED)};
}

static void load_chunk(const task *t, uint64_t number, uint32_t slot) {
    piece chunk = chunk_at(t->plan, number);
    uint64_t bytes = t->plan->score_bytes, n = t->plan->n;
    asc_sync_wait(PIPE_V, PIPE_MTE2, slot);
    load_rows(t->scores[slot], chunk.pitch * bytes, t->x + (chunk.row * n + chunk.column) * bytes,
              n * bytes, chunk.rows, chunk.length * bytes);
    asc_sync_notify(PIPE_MTE2, PIPE_V, slot);
}

/* Numbers the columns of a chunk: one block by hand, then by doubling along the row and down. */
static void number_columns(const task *t) {
    const topk_plan *plan = t->plan;
    __ubuf__ int32_t *columns = (__ubuf__ int32_t *)t->columns;
    uint32_t pitch = round_up(smaller(plan->n, plan->chunk), SORTED), done = 0;
    for (; done < BLOCK_BYTES / sizeof *columns; done++)
        columns[done] = done;
    asc_sync_notify(PIPE_S, PIPE_V, EVENT_ID0);
    asc_sync_wait(PIPE_S, PIPE_V, EVENT_ID0);
    while (done < pitch * plan->rows_per_chunk) {
        bool along = done < pitch;
        uint32_t count = smaller(done, pitch * (along ? 1 : plan->rows_per_chunk) - done);
        asc_add_scalar(columns + done, columns, (int32_t)(along ? done : 0), count);
        asc_sync_pipe(PIPE_V);
        done += count;
    }
}

static void make_records(const task *t, const piece *chunk, uint32_t slot) {
    const topk_plan *plan = t->plan;
    uint32_t count = chunk->rows * chunk->pitch;
    asc_sync_wait(PIPE_MTE2, PIPE_V, slot);
    if (!plan->largest) {
        negate(plan, t->scores[slot], count);
        if (chunk->length < chunk->pitch)
            asc_sync_pipe(PIPE_V);
    }
    if (chunk->length < chunk->pitch)
        pad_rows(plan, t->scores[slot], chunk->rows, chunk->length, chunk->pitch);
    asc_sync_pipe(PIPE_V);
    sort32(plan, t->records[0], t->scores[slot], t->columns, count);
    asc_sync_notify(PIPE_V, PIPE_MTE2, slot);
}

/* Merges each four runs of a row into one, which starts where the first of them did. */
static void merge_row(const topk_plan *plan, __ubuf__ record *dst, __ubuf__ record *src,
                      uint32_t length, uint32_t run) {
    for (uint32_t start = 0; start < length; start += WAYS * run) {
        lists from = {0};
        for (uint32_t at = start; at < length && from.count < WAYS; at += run) {
            from.first[from.count] = src + at;
            from.length[from.count++] = smaller(smaller(run, length - at), plan->k);
        }
        merge(plan, dst + start, &from, false);
    }
}

/* Returns the buffer in which each row of the chunk starts with its best k. */
static __ubuf__ record *merge_in_ub(const task *t, const piece *chunk) {
    uint32_t side = 0;
    for (uint32_t run = SORTED; run < chunk->length; run *= WAYS, side ^= 1) {
        asc_sync_pipe(PIPE_V);
        for (uint32_t at = 0; at < chunk->rows * chunk->pitch; at += chunk->pitch)
            merge_row(t->plan, t->records[side ^ 1] + at, t->records[side] + at, chunk->length,
                      run);
    }
    asc_sync_pipe(PIPE_V);
    return t->records[side];
}

static void sort_chunks(const task *t, __gm__ record *runs, uint64_t chunks) {
    const topk_plan *plan = t->plan;
    __ubuf__ int32_t *columns = (__ubuf__ int32_t *)t->columns;
    span share = share_of(chunks, 1, asc_get_block_idx(), asc_get_block_num());
    uint32_t slot = 0, first_column = 0;
    load_chunk(t, share.start, slot);
    number_columns(t);
    for (uint64_t number = share.start; number < share.end; number++, slot ^= 1) {
        piece chunk = chunk_at(plan, number);
        if (number + 1 < share.end)
            load_chunk(t, number + 1, slot ^ 1);
        if (chunk.column != first_column)
            asc_add_scalar(columns, columns, (int32_t)(chunk.column - first_column), plan->chunk);
        first_column = chunk.column;
        make_records(t, &chunk, slot);
        __ubuf__ record *best = merge_in_ub(t, &chunk);
        chunk.length = smaller(chunk.length, plan->k);
        if (plan->chunks_per_row == 1)
            store_results(t, best, &chunk);
        else
            store_run(t, best, runs + number * plan->run, chunk.length);
    }
}

/* ---- Merging the chunks of long rows ---- */

/* What is left of a run in the workspace. */
typedef struct {
    const __gm__ record *first;
    uint32_t length;
} gm_run;

/* Merges the heads of the runs for as long as that is safe, and takes what it used off them.
 * Returns how many records that put into records[1], at most `wanted`. */
static uint32_t merge_heads(const task *t, gm_run runs[WAYS], uint32_t wanted) {
    uint32_t room = t->plan->chunk / WAYS, merged = 0;
    gm_run *source[WAYS];
    lists heads = {0};
    bool has_more = false;
    for (gm_run *run = runs; run < runs + WAYS; run++) {
        uint32_t useful = smaller(run->length, wanted), i = heads.count;
        if (useful == 0)
            continue;
        has_more |= useful > room;
        source[heads.count++] = run;
        heads.first[i] = t->records[0] + i * room;
        heads.length[i] = smaller(useful, room);
        load(heads.first[i], run->first, heads.length[i] * sizeof(record));
    }
    asc_sync_notify(PIPE_MTE2, PIPE_V, EVENT_ID0);
    asc_sync_wait(PIPE_MTE2, PIPE_V, EVENT_ID0);
    asc_sync_pipe(PIPE_V); /* the last results are still being read */
    merge(t->plan, t->records[1], &heads, has_more);
    /* The scalar unit waits for the counts, so the next loads follow this merge too. */
    asc_sync_notify(PIPE_V, PIPE_S, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID0);
    if (has_more && heads.count > 1)
        asc_get_vms4_sr(heads.length);
    for (uint32_t i = 0; i < heads.count; i++) {
        source[i]->first += heads.length[i];
        source[i]->length -= heads.length[i];
        merged += heads.length[i];
    }
    return smaller(merged, wanted);
}

/* Merges the four runs from a chunk on, each made of `span` chunks. A null `dst` is the result. */
static void merge_runs(const task *t, __gm__ record *dst, const __gm__ record *src, uint64_t row,
                       uint64_t chunk, uint64_t span) {
    const topk_plan *plan = t->plan;
    uint64_t place = (row * plan->chunks_per_row + chunk) * plan->run, total = 0;
    gm_run runs[WAYS] = {0};
    for (uint32_t i = 0; i < WAYS && chunk + i * span < plan->chunks_per_row; i++) {
        uint64_t elements = smaller(span * plan->chunk, plan->n - (chunk + i * span) * plan->chunk);
        runs[i] = (gm_run){src + place + i * span * plan->run, smaller(elements, plan->k)};
        total = smaller(total + runs[i].length, plan->k);
    }
    for (uint32_t done = 0, count; done < total; done += count) {
        count = merge_heads(t, runs, total - done);
        if (dst)
            store_run(t, t->records[1], dst + place + done, count);
        else
            store_results(t, t->records[1], &(piece){row, 1, done, count, plan->chunk});
    }
}

static void merge_chunks(const task *t, __gm__ record *src, __gm__ record *dst) {
    const topk_plan *plan = t->plan;
    for (uint64_t span = 1; span < plan->chunks_per_row; span *= WAYS) {
        uint64_t groups = ceil_div(plan->chunks_per_row, WAYS * span);
        publish_stores();
        for (uint64_t i = asc_get_block_idx(); i < plan->rows * groups; i += asc_get_block_num())
            merge_runs(t, groups > 1 ? dst : NULL, src, i / groups, i % groups * WAYS * span, span);
        __gm__ record *spare = src;
        src = dst;
        dst = spare;
    }
}

__global__ __vector__ void topk(const __gm__ uint8_t *x, __gm__ uint8_t *values,
                                __gm__ uint32_t *indices, __gm__ record *runs, topk_plan plan) {
    uint64_t chunks = ceil_div(plan.rows, plan.rows_per_chunk) * plan.chunks_per_row;
    __ubuf__ record *records = (__ubuf__ record *)ub_at(12 * plan.chunk);
    task t = {&plan,
              x,
              values,
              indices,
              .scores = {ub_at(0), ub_at(4 * plan.chunk)},
              .columns = (__ubuf__ uint32_t *)ub_at(8 * plan.chunk),
              .records = {records, records + plan.chunk},
              .outgoing = records + 2 * plan.chunk};
    /* Every buffer starts free, and no flag is left set at the end. */
    asc_sync_notify(PIPE_V, PIPE_MTE2, EVENT_ID0);
    asc_sync_notify(PIPE_V, PIPE_MTE2, EVENT_ID1);
    asc_sync_notify(PIPE_MTE3, PIPE_V, EVENT_ID0);
    sort_chunks(&t, runs, chunks);
    merge_chunks(&t, runs, runs + chunks * plan.run);
    asc_sync_wait(PIPE_V, PIPE_MTE2, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_MTE2, EVENT_ID1);
    asc_sync_wait(PIPE_MTE3, PIPE_V, EVENT_ID0);
}
