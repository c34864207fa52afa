/* Races between threads. A table of fixed size keeps the last write and a read of each word.
 *
 * Barriers order a block's threads, and whatever orders two functions orders theirs. Threads also
 * pass data on with a fence and then a signal. A signal is an exchange, any atomic of a warp that
 * has fenced, or its first store after a fence. What was fenced may be used by a block that has
 * since made an atomic or read a signal. */
#include "models/pages.h"
#include "sim/observe/checker/threads.h"

#define WORD_BYTES 4
#define INDEX_BITS 20

typedef enum { PLAIN, UPDATE, SIGNAL } cell_kind;

typedef struct {
    uint32_t tag;
    uint32_t word : 24; /* of code */
    uint32_t bytes : 4; /* a bit for each */
    uint32_t kind : 2;
    uint32_t is_agreed : 1;  /* unordered writers have stored the same value */
    uint32_t has_second : 1; /* `second`, of another warp, has also read it */
    uint64_t epoch : 31, core : 11, thread : 11, second : 11;
} cell;

/* Two warps of a block have stored different values, and may yet come to store the same. */
typedef struct {
    cell sides[2]; /* the earlier store, and the later */
    uint64_t values[2], address;
    aic_space space;
    unsigned bytes;
} dispute;

#define MOST_DISPUTES 256

struct aic_word_history {
    dispute disputes[MOST_DISPUTES];
    uint32_t dispute_count;
    cell writes[1 << INDEX_BITS], reads[1 << INDEX_BITS];
};

typedef struct {
    aic_thread_checker *checker;
    aic_checked_threads *own;
    const aic_warp_access *access;
    bool has_raced; /* one finding is enough for an instruction */
} visit;

void aic_release_word_history(struct aic_word_history *words) {
    aic_pages_unmap(words, sizeof *words);
}

void aic_follow_fence(aic_checked_threads *own, const aic_thread_event *fence) {
    uint32_t warp = fence->thread / AIC_WARP_THREADS;
    own->fenced_for_block[warp] = ++own->epoch;
    own->has_fenced |= UINT64_C(1) << warp;
    own->is_signalling |= UINT64_C(1) << warp;
    if (fence->kind == AIC_THREADS_FENCE) {
        own->fenced[warp] = own->epoch;
        own->published = own->met;
    }
}

/* The oldest that is kept stands for those before it. */
static const aic_past_function *function_at(const aic_checked_threads *threads, uint32_t epoch) {
    uint64_t number = threads->function_count - 1;
    while (number > 0 && threads->function_count - number < AIC_KEPT_FUNCTIONS &&
           threads->functions[number % AIC_KEPT_FUNCTIONS].first_epoch > epoch)
        number--;
    return &threads->functions[number % AIC_KEPT_FUNCTIONS];
}

static bool is_ordered_across(const visit *in, const cell *earlier) {
    const aic_checked_threads *other = in->checker->cores[earlier->core];
    aic_order *order = &in->own->core->order;
    uint64_t known = aic_known(order, &order->clocks[AIC_PIPE_V], &other->core->order, AIC_PIPE_V);
    uint32_t fenced =
        aic_later(other->published, other->fenced[earlier->thread / AIC_WARP_THREADS]);
    return (in->own->has_heard && earlier->epoch < fenced) ||
           (known > other->core->first_sequence &&
            known >= function_at(other, earlier->epoch)->sequence);
}

AIC_INLINE bool is_same_warp(const cell *a, const cell *b) {
    return a->core == b->core && a->thread / AIC_WARP_THREADS == b->thread / AIC_WARP_THREADS;
}

AIC_INLINE bool is_ordered(const visit *in, const cell *earlier, const cell *now) {
    const aic_checked_threads *own = in->own;
    if (earlier->core != now->core)
        return is_ordered_across(in, earlier);
    return earlier->epoch < own->met || is_same_warp(earlier, now) ||
           (own->has_heard &&
            earlier->epoch < own->fenced_for_block[earlier->thread / AIC_WARP_THREADS]);
}

static const char *advice(const cell *earlier, const cell *now, bool both_write) {
    if (is_same_warp(earlier, now) || (both_write && earlier->word == now->word))
        return "give each thread bytes of its own, or update them with an atomic such as "
               "asc_atomic_add";
    return earlier->core == now->core
               ? "put asc_syncthreads between the two, or update the bytes with atomics"
               : "give each block bytes of its own, or use atomics, or have the first call "
                 "asc_threadfence and then signal with an atomic";
}

__attribute__((cold)) static void report(visit *in, const cell *earlier, const cell *now,
                                         bool was_write) {
    static const char *const verbs[] = {"reads", "writes", "updates", "updates"};
    const aic_warp_access *access = in->access;
    const aic_checked_threads *other = in->checker->cores[earlier->core];
    const aic_core *core = in->own->core->order.core, *other_core = other->core->order.core;
    aic_spot spot = {other_core,
                     {AIC_CODE_BASE + earlier->word * sizeof(uint32_t), AIC_ROOT_CONTEXT},
                     function_at(other, earlier->epoch)->block};
    if (in->has_raced)
        return;
    in->has_raced = in->own->core->launch->has_raced = true;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_ERROR, AIC_KIND_RACE);
    aic_draft_place(&draft, aic_spot_at(core, access->site), NULL);
    aic_draft_place(&draft, spot, was_write ? "they are written here" : "they are read here");
    if (aic_draft_is_repeat(in->checker->checker, &draft))
        return;
    aic_draft_say(&draft, "%s %s ", aic_name_thread(core->threads, now->thread).text,
                  verbs[access->use]);
    aic_draft_bytes(&draft, core->machine, access->space,
                    aic_run(access->addresses[now->thread % AIC_WARP_THREADS], access->bytes));
    aic_draft_say(&draft, " that %s", aic_name_thread(other_core->threads, earlier->thread).text);
    if (other_core != core)
        aic_draft_say(&draft, " of block %u", spot.block);
    aic_draft_say(&draft, " %s, and nothing orders the two",
                  !was_write                ? "reads"
                  : earlier->kind == UPDATE ? "updates"
                                            : "writes");
    aic_draft_fix(&draft, "%s", advice(earlier, now, was_write && access->use != AIC_THREAD_LOADS));
    aic_draft_add(in->checker->checker, &draft);
}

AIC_INLINE bool meets(const cell *earlier, const cell *now) {
    return earlier->tag == now->tag && earlier->bytes & now->bytes;
}

/* Threads of one warp may have the parts of a word between them. */
AIC_INLINE void replace(cell *kept, cell now) {
    if (now.bytes != 0xf && kept->tag == now.tag && kept->epoch == now.epoch &&
        is_same_warp(kept, &now))
        now.bytes |= kept->bytes;
    *kept = now;
}

AIC_INLINE void check_read(visit *in, const cell *write, cell *read, cell now) {
    if (write && meets(write, &now)) {
        in->own->has_heard |= write->kind == SIGNAL;
        if (write->kind != SIGNAL && !write->is_agreed && !is_ordered(in, write, &now))
            report(in, write, &now, true);
    }
    if (!meets(read, &now) || (!read->has_second && is_ordered(in, read, &now)) ||
        (read->core == now.core && read->epoch < in->own->met)) {
        replace(read, now);
    } else if (read->core == now.core && !is_same_warp(read, &now)) {
        read->has_second = true;
        read->second = now.thread;
    }
}

static bool changes(const aic_warp_access *access, unsigned lane) {
    return access->use != AIC_THREAD_STORES ||
           memcmp(aic_lane_data(access, lane), &access->values[lane], access->bytes) != 0;
}

/* Whether an earlier thread of this very instruction stores another value there. */
static bool clashes(const aic_warp_access *access, const cell *write, const cell *now) {
    unsigned lane = now->thread % AIC_WARP_THREADS, other = write->thread % AIC_WARP_THREADS;
    return access->use == AIC_THREAD_STORES && is_same_warp(write, now) && other < lane &&
           access->lanes >> other & 1 && access->addresses[other] == access->addresses[lane] &&
           memcmp(&access->values[other], &access->values[lane], access->bytes) != 0;
}

static void check_against_read(visit *in, cell read, const cell *now) {
    if (read.has_second && is_same_warp(&read, now))
        read.thread = read.second;
    if (!is_ordered(in, &read, now) && changes(in->access, now->thread % AIC_WARP_THREADS))
        report(in, &read, now, false);
}

static void judge(aic_thread_checker *checker, const dispute *open) {
    const cell *later = &open->sides[1];
    aic_warp_access store = {
        .site = {AIC_CODE_BASE + later->word * sizeof(uint32_t), AIC_ROOT_CONTEXT},
        .use = AIC_THREAD_STORES,
        .space = open->space,
        .bytes = open->bytes};
    store.addresses[later->thread % AIC_WARP_THREADS] = open->address;
    if (memcmp(&open->values[0], &open->values[1], open->bytes) != 0)
        report(&(visit){checker, checker->cores[later->core], &store, false}, open->sides, later,
               true);
}

void aic_judge_disputes(aic_thread_checker *checker, const aic_core *core) {
    struct aic_word_history *words = checker->words;
    for (uint32_t i = words ? words->dispute_count : 0; i-- > 0;) {
        if (words->disputes[i].sides[1].core != core->id)
            continue;
        judge(checker, &words->disputes[i]);
        words->disputes[i] = words->disputes[--words->dispute_count];
    }
}

/* False if the race must be reported at once. */
static bool open_dispute(const visit *in, const cell *write, const cell *now) {
    struct aic_word_history *words = in->checker->words;
    const aic_warp_access *access = in->access;
    unsigned lane = now->thread % AIC_WARP_THREADS;
    if (write->core != now->core || write->kind != PLAIN || now->kind != PLAIN ||
        write->bytes != now->bytes || words->dispute_count == MOST_DISPUTES)
        return false;
    dispute *open = &words->disputes[words->dispute_count++];
    *open = (dispute){{*write, *now},
                      {0, access->values[lane]},
                      access->addresses[lane],
                      access->space,
                      access->bytes};
    memcpy(&open->values[0], aic_lane_data(access, lane), access->bytes);
    return true;
}

/* A side's own store changes its value. Any other access sees one of the two. */
__attribute__((cold)) static void follow_disputes(const visit *in, const cell *now) {
    const aic_warp_access *access = in->access;
    unsigned lane = now->thread % AIC_WARP_THREADS;
    uint64_t address = access->addresses[lane];
    struct aic_word_history *words = in->checker->words;
    for (dispute *open = words->disputes; open < words->disputes + words->dispute_count; open++) {
        if (open->space != access->space || open->address >= address + access->bytes ||
            address >= open->address + open->bytes ||
            (open->space == AIC_UB && open->sides[1].core != now->core))
            continue;
        int side = is_same_warp(&open->sides[1], now);
        if (access->use == AIC_THREAD_STORES && access->bytes == open->bytes &&
            is_same_warp(&open->sides[side], now))
            open->values[side] = access->values[lane];
        else if (access->use != AIC_THREAD_STORES)
            judge(in->checker, open);
    }
}

/* A store of the value that is there already does no harm in either order. */
AIC_INLINE void check_write(visit *in, cell *write, const cell *read, cell now) {
    bool has_rival = meets(write, &now) && write->kind != SIGNAL && now.kind != SIGNAL &&
                     !(write->kind == UPDATE && now.kind == UPDATE);
    if (has_rival && !is_ordered(in, write, &now)) {
        now.is_agreed = write->kind == PLAIN && !changes(in->access, now.thread % AIC_WARP_THREADS);
        if (!now.is_agreed && !open_dispute(in, write, &now))
            report(in, write, &now, true);
    } else if (has_rival && clashes(in->access, write, &now)) {
        report(in, write, &now, true);
    } else if (has_rival && write->is_agreed && write->epoch == now.epoch) {
        now.is_agreed = !changes(in->access, now.thread % AIC_WARP_THREADS);
    }
    if (meets(read, &now) && now.kind != SIGNAL)
        check_against_read(in, *read, &now);
    replace(write, now);
}

static cell_kind kind_of(aic_checked_threads *own, const aic_warp_access *access) {
    uint64_t warp = UINT64_C(1) << access->first_thread / AIC_WARP_THREADS;
    if (access->use == AIC_THREAD_LOADS)
        return PLAIN;
    bool is_first = own->is_signalling & warp;
    own->is_signalling &= ~warp;
    if (access->use == AIC_THREAD_STORES)
        return is_first ? SIGNAL : PLAIN;
    own->has_heard = true;
    return access->use == AIC_THREAD_EXCHANGES || own->has_fenced & warp ? SIGNAL : UPDATE;
}

void aic_check_thread_races(aic_thread_checker *checker, aic_checked_threads *own,
                            const aic_warp_access *access) {
    if (!checker->words &&
        !aic_has_memory(checker->checker, (checker->words = aic_pages_map(sizeof *checker->words))))
        return;
    visit in = {checker, own, access, false};
    uint32_t id = own->core->order.core->id;
    /* Each core's UB gets addresses of its own, below those of GM. */
    uint64_t base = access->space == AIC_UB ? (id + UINT64_C(1)) << AIC_WINDOW_BITS : 0;
    const aic_usage *usage =
        base ? NULL : aic_find_usage(own->core->launch, aic_gm_index(access->start));
    bool is_load = access->use == AIC_THREAD_LOADS,
         may_be_written = base || (usage && usage->written.bytes);
    cell now = {.word = (access->site.pc - AIC_CODE_BASE) / sizeof(uint32_t),
                .kind = kind_of(own, access),
                .epoch = own->epoch,
                .core = id};
    AIC_FOR_EACH_LANE(lane, access->lanes) {
        uint64_t address = base + access->addresses[lane], word = address / WORD_BYTES;
        now.thread = access->first_thread + lane;
        if (checker->words->dispute_count)
            follow_disputes(&in, &now);
        for (unsigned bytes = ((1U << access->bytes) - 1) << address % WORD_BYTES; bytes;
             bytes >>= WORD_BYTES, word++) {
            uint64_t hash = aic_mix(own->launch << 48, word >> INDEX_BITS);
            size_t index = (word + (hash >> 40)) % (1 << INDEX_BITS);
            cell *write = &checker->words->writes[index], *read = &checker->words->reads[index];
            now.tag = (uint32_t)hash | 1;
            now.bytes = bytes;
            if (is_load)
                check_read(&in, may_be_written ? write : NULL, read, now);
            else
                check_write(&in, write, read, now);
        }
    }
}
