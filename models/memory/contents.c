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
    kept->lines = ((bytes + AIC_GM_READ_MARGIN) >> l2->line_bits) + 1;
    kept->stamps = aic_pages_map(kept->lines * sizeof *kept->stamps);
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

AIC_INLINE aic_line_counts walk(aic_contents *l2, const aic_range *whole, bool moves, bool writes) {
    const aic_range range = *whole;
    const unsigned line_bits = l2->line_bits;
    uint32_t *stamps = l2->allocations[range.start >> AIC_GM_SHIFT].stamps;
    streak now = begin_streak(l2, stamps[range.start % AIC_GM_MAX_BYTES >> line_bits], writes);
    uint64_t touched = 0;
    AIC_FOR_EACH_RUN (at, &range) {
        uint64_t offset = at % AIC_GM_MAX_BYTES, last = (offset + range.bytes - 1) >> line_bits;
        for (uint64_t line = offset >> line_bits; line <= last; line++) {
            if (stamps[line] != now.stamp) {
                end_streak(l2, &now, moves);
                touched += now.count;
                now = begin_streak(l2, stamps[line], writes);
            }
            now.count++;
            if (moves)
                stamps[line] = now.new_stamp;
        }
    }
    end_streak(l2, &now, moves);
    return (aic_line_counts){.touched = touched + now.count, .missed = take_whole(&l2->misses_due)};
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
