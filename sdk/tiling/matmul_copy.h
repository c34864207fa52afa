/* How long one copy of a matmul takes between GM and a core. */
#ifndef AIC_SDK_TILING_MATMUL_COPY_H
#define AIC_SDK_TILING_MATMUL_COPY_H

#include "sdk/tiling/matmul_work.h"

/* HBM's queues build up over about so many cycles, and no further than at this load. */
#define AIC_MATMUL_QUEUE_CYCLES 8192.0
#define AIC_MATMUL_MAX_LOAD 0.95

/* ---- What L2 is asked for ---- */

/* The windows that cut up a stored matrix. */
typedef struct {
    double rows, columns;             /* of the mean one */
    uint64_t full_rows, full_columns; /* they start on multiples of these */
    uint64_t all_rows, all_columns, bits;
} aic_mm_window;

typedef struct {
    double requests;
    double port;    /* the bytes that could pass a core's port in the time that they hold it */
    double carried; /* bytes, in whole sectors */
    double useful;  /* the share of the lines it touches that it wants */
    double paging;  /* HBM's time for those lines, against that of a plain stream */
} aic_mm_traffic;

/* The power of two, up to a line, on whose multiples in bytes every piece starts. Whole rows join
 * into one piece. */
static inline uint64_t aic_mm_alignment(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                        const aic_mm_window *window) {
    uint64_t starts = 8 * (uint64_t)chip->line;
    if (window->full_columns < window->all_columns)
        starts |= window->full_columns | (window->all_rows > 1 ? window->all_columns : 0);
    if (window->full_rows < window->all_rows)
        starts |= window->full_rows * window->all_columns;
    if (p->batch > 1)
        starts |= window->all_rows * window->all_columns;
    return aic_mm_min(aic_mm_max((starts & -starts) * window->bits / 8, 1), chip->line);
}

/* The mean number of units that a piece touches. */
static inline double aic_mm_touched(double bytes, uint64_t alignment, uint64_t unit) {
    return aic_mm_most((bytes + unit - alignment) / unit, 1);
}

/* The mean number of requests for a piece. Half of the pieces start on twice the alignment, half of
 * those on four times, and so on. The lines at the ends of each go in parts of that size. */
static inline double aic_mm_requests(const aic_matmul_chip *chip, double bytes,
                                     uint64_t alignment) {
    double ends = aic_mm_least(bytes, chip->line), share = 1, requests = 0;
    for (uint64_t start = alignment; start < chip->line; start *= 2) {
        share /= 2;
        requests += share * (aic_mm_touched(ends, start, aic_mm_max(start, chip->piece)) +
                             (bytes - ends) / chip->line);
    }
    return requests + share * aic_mm_parts((uint64_t)bytes + (bytes < 1), chip->line);
}

static inline aic_mm_traffic aic_mm_traffic_of(const aic_matmul_chip *chip,
                                               const aic_matmul_problem *p, const aic_mm_work *w,
                                               const aic_mm_window *window) {
    bool is_joined = window->full_columns >= window->all_columns;
    double pieces = is_joined ? 1 : window->rows;
    double bytes = window->rows * window->columns * window->bits / 8 / pieces;
    uint64_t alignment = aic_mm_alignment(chip, p, window);
    double lines = aic_mm_touched(bytes, alignment, chip->line);

    double askew = alignment < AIC_MATMUL_BLOCK_BYTES;
    /* A lone piece may start well by luck, which the unluckiest core has only over many blocks. */
    if (pieces == 1)
        askew *= 1 - (1 - 1 / w->blocks) * alignment / AIC_MATMUL_BLOCK_BYTES;
    double askew_sectors = askew * aic_mm_touched(bytes, 1, chip->sector);
    uint64_t full_bits = window->full_columns * window->bits;
    double in_row =
        aic_mm_parts(full_bits, 8 * chip->sector) * window->columns / window->full_columns;
    double sectors = is_joined ? aic_mm_touched(bytes, 1, chip->sector) : aic_mm_most(in_row, 1);
    double requests = aic_mm_requests(chip, bytes, alignment);

    aic_mm_traffic traffic;
    traffic.requests = pieces * aic_mm_most(lines * chip->line / chip->request, 1);
    double fewest = aic_mm_parts((uint64_t)bytes + (bytes < 1), chip->line);
    traffic.port = pieces * (bytes + aic_mm_most(requests - fewest, 0) * chip->line);
    traffic.carried = pieces * (askew_sectors + (1 - askew) * sectors) * chip->sector;
    traffic.useful = bytes / (lines * chip->line);
    double skipped = is_joined ? 0 : (window->all_columns - window->columns) * window->bits / 8;
    traffic.paging =
        1 + aic_mm_least(skipped / chip->page, 1) * chip->page_cost / (lines * chip->line);
    return traffic;
}

/* ---- Any copy ---- */

typedef struct {
    double hold;     /* cycles until its pipe can start the next */
    double duration; /* until its last byte has arrived */
} aic_mm_copy;

/* Its bytes take `moving` cycles to pass the core's port. A pipe has only so many requests under
 * way, so their mean latency limits its rate too. */
static inline aic_mm_copy aic_mm_copy_of(const aic_matmul_chip *chip, double moving,
                                         double requests, double mean_latency,
                                         double longest_latency) {
    double waiting = requests * mean_latency / chip->requests;
    aic_mm_copy copy = {aic_mm_most(moving, waiting),
                        aic_mm_most(moving + longest_latency, waiting)};
    return copy;
}

/* A tile of C. All cores store theirs at about the same time. */
static inline aic_mm_copy aic_mm_store(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                       const aic_mm_work *w) {
    aic_mm_window window = {w->m.mean, w->n.mean, w->m.full, w->n.full, p->m, p->n, p->output_bits};
    aic_mm_traffic traffic = aic_mm_traffic_of(chip, p, w, &window);
    double moving =
        aic_mm_most(traffic.port / chip->l0c_to_gm, w->cores * traffic.carried / chip->l2_rate);
    aic_mm_copy store =
        aic_mm_copy_of(chip, moving, traffic.requests, chip->l2_latency, chip->l2_latency);
    store.duration += chip->l0c_to_gm_latency;
    return store;
}

/* ---- Slabs ---- */

/* The slabs of A, or of B. One is cold if it has to come from HBM, and otherwise warm. */
typedef struct {
    double slabs; /* in a tile */
    double uses;  /* the tiles in a row that one of them serves */
    double buffers;
    double first; /* the size of a full one, such as the first, against the mean */

    aic_mm_traffic traffic; /* of the mean one */
    double moving;          /* its cycles in the port of an idle L1 */
    double fresh;           /* bytes from HBM, when every core copies a cold one */
    double readers;         /* the cores that ask for the same address at the same time */
    double misses; /* the share of a cold one's requests that miss, for the first of them */

    /* Against the others, the size of a slab of the last block, and the requests that it takes.
     * Both are 1 unless that block is in work all the time. */
    double edge, edge_requests;

    aic_mm_copy opening, cold, warm;
} aic_mm_operand;

/* A slab that spans K stays while a core's tiles need it, even from one block to the next. */
static inline double aic_mm_uses(const aic_matmul_problem *p, const aic_matmul_tiling *t,
                                 const aic_mm_work *w, bool is_a) {
    const aic_mm_side *own = is_a ? &w->m : &w->n, *other = is_a ? &w->n : &w->m;
    if (own->tiles > 1)
        return is_a == (t->order == AIC_MATMUL_ACROSS) ? other->tiles : 1;
    double bands = aic_mm_parts(w->m.blocks, t->band);
    double visited; /* rows of blocks, or columns, that the core comes to in one matrix */
    if (is_a)
        visited = t->cores % t->band == 0 ? bands : w->blocks;
    else if (w->n.blocks == 1 || t->cores % (t->band * w->n.blocks) == 0)
        visited = 1;
    else
        visited = bands * w->n.blocks;
    return other->tiles * w->blocks / aic_mm_least(visited * p->batch, w->blocks);
}

/* Windows that lie side by side, and are narrow, have requests and lines in common. */
static inline void aic_mm_meet_neighbours(aic_mm_operand *o, const aic_matmul_chip *chip,
                                          const aic_mm_side *side, const aic_mm_window *window) {
    uint64_t block_bytes =
        aic_mm_parts((uint64_t)(side->tiles * window->columns) * window->bits, 8);
    double neighbours = aic_mm_least(aic_mm_parts(chip->request, block_bytes), side->at_once);
    o->readers *= neighbours;
    /* All wait for the first of them, which so stays ahead and takes their misses too. It seldom
     * keeps that up for four slabs in a row if these start at other places in a request. */
    double follows = 1 - 1 / neighbours;
    if (window->full_rows * window->all_columns * window->bits / 8 % chip->request)
        follows *= follows * follows * follows;
    o->misses += (1 - o->misses) * follows;
    /* If they are a core's own later tiles, the first brings in their lines. */
    if (side->tiles > 1 && o->uses == 1 && side->at_once * side->mean < side->whole) {
        o->fresh *= aic_mm_least(1 / o->traffic.useful, side->tiles);
        o->misses = 1;
    }
    o->edge_requests = 1 - (1 - o->edge) * o->traffic.useful;
}

static inline void aic_mm_find_operand(aic_mm_operand *o, const aic_matmul_chip *chip,
                                       const aic_matmul_problem *p, const aic_matmul_tiling *t,
                                       const aic_mm_work *w, bool is_a) {
    const aic_mm_side *own = is_a ? &w->m : &w->n, *other = is_a ? &w->n : &w->m;
    uint64_t full = aic_mm_min((uint64_t)(is_a ? t->step_ka : t->step_kb) * t->base_k, t->block_k);
    o->slabs = aic_mm_parts(t->block_k, full);
    o->uses = o->slabs == 1 ? aic_mm_uses(p, t, w, is_a) : 1;
    o->buffers = is_a ? t->a_buffers : t->b_buffers;
    double depth = t->block_k / o->slabs;
    o->first = (double)(full * own->full) / (depth * own->mean);

    aic_mm_window along = {own->mean, depth, own->full, full, own->whole, p->k, p->input_bits};
    aic_mm_window down = {depth, own->mean, full, own->full, p->k, own->whole, p->input_bits};
    bool k_is_along_rows = is_a ? !p->trans_a : p->trans_b;
    const aic_mm_window *window = k_is_along_rows ? &along : &down;
    uint64_t in_l1 = aic_mm_round_up((uint64_t)window->columns, aic_mm_in_block(p));
    o->traffic = aic_mm_traffic_of(chip, p, w, window);
    o->moving =
        aic_mm_most(window->rows * in_l1 * p->input_bits / 8, o->traffic.port) / chip->gm_to_l1;
    o->fresh =
        w->planes * aic_mm_least(own->at_once * own->mean, own->whole) * depth * p->input_bits / 8;
    o->readers = other->at_once;
    o->misses = o->traffic.useful;
    o->edge = own->at_once == own->blocks ? aic_mm_least(own->last / own->mean, 1) : 1;
    o->edge_requests = o->edge;
    if (!k_is_along_rows)
        aic_mm_meet_neighbours(o, chip, own, window);
}

/* What a miss adds when all cores ask for so many bytes at once. */
static inline double aic_mm_miss_latency(const aic_matmul_chip *chip, double bytes) {
    double load =
        aic_mm_least(bytes / chip->hbm_rate / AIC_MATMUL_QUEUE_CYCLES, AIC_MATMUL_MAX_LOAD);
    return chip->hbm_latency + chip->hbm_queue_latency * load / (1 - load);
}

/* Readers of one address are served in turn: the first waits for HBM if a share of its requests
 * miss, and the last for those that are `ahead` of it. */
static inline aic_mm_copy aic_mm_read(const aic_matmul_chip *chip, double moving, double requests,
                                      double misses, double miss_latency, double ahead) {
    double queueing = ahead * chip->same_address_latency;
    double mean = chip->l2_latency + aic_mm_most(queueing, misses * miss_latency);
    double longest = chip->l2_latency + aic_mm_most(queueing, miss_latency);
    aic_mm_copy copy = aic_mm_copy_of(chip, moving, requests, mean, longest);
    copy.duration += chip->gm_to_l1_latency;
    return copy;
}

/* The cores open in step, with nothing in L2 or L1. Then they drift apart, so that about half of
 * the other readers are in the way, and L1 is being read for a share of the time. */
static inline void aic_mm_time_operand(aic_mm_operand *o, const aic_matmul_chip *chip,
                                       double reading) {
    double requests = o->traffic.requests, others = o->readers - 1;
    double moving = o->moving * (1 + reading * chip->l1_write_slowdown);
    double miss = aic_mm_miss_latency(chip, o->first * o->fresh);
    o->opening = aic_mm_read(chip, o->first * o->moving, o->first * requests, 1, miss, others);
    o->cold = aic_mm_read(chip, moving, requests, o->misses, chip->hbm_latency, others / 2);
    o->warm = aic_mm_read(chip, moving, requests, 0, 0, others / 2);
}

#endif
