/* A use of each of matmul's hooks: one expert of a mixture-of-experts layer.
 *
 *     c = relu(a[tokens] b[pages])
 *
 * Its rows of A are the tokens routed to it. Its weights lie in a pool of pages, each of some
 * rows of B. Neither is gathered into GM first, and the ReLU costs nothing. */
#include "matmul.h"

typedef struct {
    const __gm__ uint32_t *tokens, *pages;
    uint32_t page_rows;
} routing;

/* A row of an NZ matrix starts 32 bytes after the one above it, so rows can come one by one. */
static void gather_tokens(const matmul *mm, l1_bytes dst, uint32_t pitch, const window *from) {
    const routing *route = mm->user;
    uint64_t bytes = mm->plan->input_bytes, stride = mm->plan->k * bytes;
    for (uint32_t i = 0; i < from->rows; i++) {
        const __gm__ uint8_t *token = mm->a + route->tokens[from->row + i] * stride;
        copy_to_l1(dst + i * BLOCK_BYTES, pitch, token + from->column * bytes, stride, 1,
                   from->columns * bytes);
    }
}

/* A window may start and end anywhere in a page. */
static void follow_pages(const matmul *mm, l1_bytes dst, uint32_t pitch, const window *from) {
    const routing *route = mm->user;
    uint64_t bytes = mm->plan->input_bytes, stride = mm->plan->n * bytes;
    uint32_t page_rows = route->page_rows;
    for (uint32_t done = 0, rows; done < from->rows; done += rows) {
        uint32_t page = (from->row + done) / page_rows, row = (from->row + done) % page_rows;
        const __gm__ uint8_t *src =
            mm->b + ((uint64_t)route->pages[page] * page_rows + row) * stride;
        rows = smaller(page_rows - row, from->rows - done);
        copy_to_l1(dst + done * BLOCK_BYTES, pitch, src + from->column * bytes, stride, rows,
                   from->columns * bytes);
    }
}

static void store_with_relu(const matmul *mm, __cc__ void *tile, const window *to) {
    store_tile(mm->plan, place_in_c(mm, to), tile, to->rows, to->columns, 1);
}

__global__ __cube__ void expert_kernel(const __gm__ uint8_t *a, const __gm__ uint32_t *tokens,
                                       const __gm__ uint8_t *b, const __gm__ uint32_t *pages,
                                       __gm__ uint8_t *c, uint32_t page_rows, matmul_plan plan) {
    matmul_run(&(matmul){.plan = &plan,
                         .a = a,
                         .b = b,
                         .c = c,
                         .copy_out = store_with_relu,
                         .copy_a1 = gather_tokens,
                         .copy_b1 = follow_pages,
                         .user = &(routing){tokens, pages, page_rows}});
}
