/* Each set of L2 replaces its least recently used line, and addresses are hashed over the sets. So
 * a line lasts until about a capacity's worth of other lines have been used, but some sets fill
 * early and some late. The model counts those other lines by epochs, and says what share of an
 * epoch's lines is gone, not which. */
#include "models/memory/contents.h"

#include "models/gm.h"
#include "models/pages.h"

#include <stdlib.h>
#include <string.h>

#define DIRTY 1U
#define LANES 4 /* stamps that are looked at together */
#define EPOCHS_PER_CAPACITY 64

void aic_contents_init(aic_contents *l2, const aic_chip *chip) {
    double capacity = (double)chip->l2_bytes * chip->l2_usable / (double)chip->l2_line;
    *l2 = (aic_contents){.line_bits = (unsigned)__builtin_ctzll(chip->l2_line),
                         .capacity = capacity,
                         .spread = chip->l2_spread,
                         .lines_per_epoch = (uint64_t)(capacity / EPOCHS_PER_CAPACITY),
                         .epoch = AIC_L2_EPOCHS /* so that a stamp of 0 is too old */};
}

void aic_contents_release(aic_contents *l2) {
    for (uint32_t index = 0; index < l2->allocation_count; index++)
        aic_contents_forget(l2, index);
    free(l2->allocations);
}

void aic_contents_forget(aic_contents *l2, uint32_t index) {
    aic_stamps *kept = &l2->allocations[index];
    aic_pages_unmap(kept->stamps, kept->lines * sizeof *kept->stamps);
    *kept = (aic_stamps){0};
}

bool aic_contents_track(aic_contents *l2, uint32_t index, uint64_t bytes, bool starts_resident) {
    if (index >= l2->allocation_count) {
        aic_stamps *grown = realloc(l2->allocations, (index + 1) * sizeof *grown);
        if (!grown)
            return false;
        memset(grown + l2->allocation_count, 0, (index + 1 - l2->allocation_count) * sizeof *grown);
        l2->allocations = grown;
        l2->allocation_count = index + 1;
    }
    aic_stamps *kept = &l2->allocations[index];
    kept->bytes = bytes;
    kept->lines = ((bytes + AIC_GM_READ_MARGIN) >> l2->line_bits) + LANES;
    kept->stamps = aic_pages_map_huge(kept->lines * sizeof *kept->stamps);
    uint64_t step = l2->lines_per_epoch << l2->line_bits, end = bytes + AIC_SLACK_BYTES;
    for (uint64_t at = 0; kept->stamps && starts_resident && step && at < end; at += step) {
        aic_range piece = aic_run(aic_gm_base(index) + at, end - at < step ? end - at : step);
        aic_contents_use(l2, &piece, false);
    }
    return kept->stamps != NULL;
}

void aic_contents_clear(aic_contents *l2) {
    l2->epoch += AIC_L2_EPOCHS;
    l2->write_backs_per_line = l2->misses_due = l2->write_backs_due = 0;
    memset(l2->epochs, 0, sizeof l2->epochs);
}

bool aic_contents_copy(aic_contents *to, const aic_contents *from) {
    to->epoch = from->epoch;
    memcpy(to->epochs, from->epochs, sizeof to->epochs);
    for (uint32_t index = 0; index < from->allocation_count; index++) {
        const aic_stamps *kept = &from->allocations[index];
        if (kept->stamps && !aic_contents_track(to, index, kept->bytes, false))
            return false;
        if (kept->stamps)
            memcpy(to->allocations[index].stamps, kept->stamps, kept->lines * sizeof *kept->stamps);
    }
    return true;
}

void aic_contents_swap(aic_contents *a, aic_contents *b) {
    aic_contents held = *a;
    *a = *b;
    *b = held;
}

static aic_epoch *epoch_ago(aic_contents *l2, uint32_t age) {
    return &l2->epochs[(l2->epoch - age) % AIC_L2_EPOCHS];
}

static double share_gone(const aic_contents *l2, double others) {
    double past_first = others / l2->capacity - (1 - l2->spread);
    return aic_least(aic_most(past_first / (2 * l2->spread), 0), 1);
}

static void begin_epoch(aic_contents *l2) {
    double later = 0, written_back = 0;
    for (uint32_t age = 0; age < AIC_L2_EPOCHS && epoch_ago(l2, age)->gone < 1; age++) {
        aic_epoch *epoch = epoch_ago(l2, age);
        later += (double)epoch->lines;
        double gone = age == AIC_L2_EPOCHS - 1 ? 1 : aic_most(share_gone(l2, later), epoch->gone);
        written_back += (gone - epoch->gone) * (double)epoch->dirty;
        epoch->gone = gone;
    }
    l2->epoch++;
    *epoch_ago(l2, 0) = (aic_epoch){0};
    l2->write_backs_per_line = written_back / (double)l2->lines_per_epoch;
}

/* NULL if it is too long ago. */
static aic_epoch *epoch_of(aic_contents *l2, uint32_t stamp) {
    uint32_t age = ((l2->epoch << 1) - (stamp & ~DIRTY)) >> 1;
    return age < AIC_L2_EPOCHS ? epoch_ago(l2, age) : NULL;
}

/* Successive lines that have the same stamp, as most of a copy's do. */
typedef struct {
    uint32_t stamp, new_stamp;
    uint64_t count;
    aic_epoch *epoch;
} streak;

AIC_INLINE streak begin_streak(aic_contents *l2, uint32_t stamp, bool writes) {
    aic_epoch *epoch = epoch_of(l2, stamp);
    bool stays_dirty = stamp & DIRTY && epoch && epoch->gone < 0.5;
    return (streak){stamp, l2->epoch << 1 | (writes || stays_dirty), 0, epoch};
}

AIC_INLINE void end_streak(aic_contents *l2, const streak *ended, bool moves) {
    l2->misses_due += (double)ended->count * (ended->epoch ? ended->epoch->gone : 1);
    if (!moves)
        return;
    if (ended->epoch) {
        ended->epoch->lines -= ended->count;
        ended->epoch->dirty -= ended->stamp & DIRTY ? ended->count : 0;
    }
    epoch_ago(l2, 0)->lines += ended->count;
    epoch_ago(l2, 0)->dirty += ended->new_stamp & DIRTY ? ended->count : 0;
}

static uint64_t take_whole(double *due) {
    uint64_t whole = (uint64_t)*due;
    *due -= (double)whole;
    return whole;
}

/* A walk goes through the lines of a range, and may move them to the present epoch. */
typedef struct {
    aic_contents *l2;
    bool moves, writes;
    streak now;
    uint64_t touched;
} walker;

AIC_INLINE void pass_line(walker *at, uint32_t *stamp) {
    if (*stamp != at->now.stamp) {
        end_streak(at->l2, &at->now, at->moves);
        at->touched += at->now.count;
        at->now = begin_streak(at->l2, *stamp, at->writes);
    }
    at->now.count++;
    if (at->moves)
        *stamp = at->now.new_stamp;
}

typedef uint32_t stamp_lanes __attribute__((vector_size(LANES * sizeof(uint32_t)), aligned(4)));

/* Up to LANES lines of each row, which mostly go on with the streak. */
AIC_INLINE void pass_rows(walker *at, uint32_t *stamps, uint32_t lines, uint32_t rows,
                          uint64_t pitch) {
    stamp_lanes used = (stamp_lanes)((stamp_lanes){0, 1, 2, 3} < lines);
    while (rows) {
        stamp_lanes change = used & (at->now.stamp ^ at->now.new_stamp);
        uint32_t before = rows;
        for (; rows; rows--, stamps += pitch) {
            stamp_lanes found = *(stamp_lanes *)stamps, odd = (found ^ at->now.stamp) & used;
            if (((uint64_t *)&odd)[0] | ((uint64_t *)&odd)[1])
                break;
            if (at->moves)
                *(stamp_lanes *)stamps = found ^ change;
        }
        at->now.count += (uint64_t)(before - rows) * lines;
        for (uint32_t line = 0; rows && line < lines; line++)
            pass_line(at, stamps + line);
        stamps += pitch;
        rows -= rows > 0;
    }
}

AIC_INLINE void pass_run(walker *at, uint32_t *stamps, uint64_t lines) {
    uint64_t whole = lines / LANES * LANES;
    pass_rows(at, stamps, LANES, whole / LANES, LANES);
    for (; whole < lines; whole++)
        pass_line(at, stamps + whole);
}

static uint64_t lines_of(uint64_t offset, uint64_t bytes, unsigned line_bits) {
    return ((offset + bytes - 1) >> line_bits) - (offset >> line_bits) + 1;
}

AIC_INLINE aic_line_counts walk(aic_contents *l2, const aic_range *whole, bool moves, bool writes) {
    aic_range range = *whole;
    const unsigned line_bits = l2->line_bits;
    uint32_t *stamps = l2->allocations[range.start >> AIC_GM_SHIFT].stamps;
    range.start %= AIC_GM_MAX_BYTES;
    walker at = {l2, moves, writes, begin_streak(l2, stamps[range.start >> line_bits], writes), 0};
    /* Rows that are whole lines apart all lie alike. */
    uint64_t pitch = range.stride[0] >> line_bits;
    uint32_t rows = pitch << line_bits == range.stride[0] ? range.count[0] : 1;
    range.count[0] /= rows;
    AIC_FOR_EACH_RUN (offset, &range) {
        uint64_t count = lines_of(offset, range.bytes, line_bits);
        uint32_t *first = stamps + (offset >> line_bits);
        if (count <= LANES && rows > 1)
            pass_rows(&at, first, count, rows, pitch);
        else
            for (uint32_t row = 0; row < rows; row++)
                pass_run(&at, first + row * pitch, count);
    }
    end_streak(l2, &at.now, moves);
    return (aic_line_counts){.touched = at.touched + at.now.count,
                             .missed = take_whole(&l2->misses_due)};
}

aic_line_counts aic_contents_find(aic_contents *l2, const aic_range *range) {
    return walk(l2, range, false, false);
}

aic_line_counts aic_contents_use(aic_contents *l2, const aic_range *range, bool writes) {
    const aic_epoch *present = epoch_ago(l2, 0);
    uint64_t before = present->lines;
    aic_line_counts counts = walk(l2, range, true, writes);
    l2->write_backs_due += l2->write_backs_per_line * (double)(present->lines - before);
    counts.written_back = take_whole(&l2->write_backs_due);
    if (present->lines >= l2->lines_per_epoch)
        begin_epoch(l2);
    return counts;
}
