/* Which lines of GM are in L2. It costs one word for each line, and no search. */
#ifndef AIC_MODELS_CONTENTS_H
#define AIC_MODELS_CONTENTS_H

#include "models/footprint.h"

/* A line that has not been used for this many epochs is gone. */
#define AIC_L2_EPOCHS 1024

/* The lines whose last use fell in one stretch of time. */
typedef struct {
    uint64_t lines, dirty;
    double gone; /* the share of them that has been replaced */
} aic_epoch;

typedef struct {
    uint32_t *stamps; /* of each line: the epoch of its last use, and whether it is dirty */
    uint64_t lines;
    uint64_t bytes; /* of the allocation */
} aic_stamps;

typedef struct {
    unsigned line_bits;
    double capacity, spread;  /* in lines, and as a share of that */
    uint64_t lines_per_epoch; /* 0 on a chip with no L2 */

    aic_stamps *allocations; /* by GM allocation */
    uint32_t allocation_count;

    uint32_t epoch;
    double write_backs_per_line; /* what each line that joins this epoch pushes out */
    double misses_due, write_backs_due;
    aic_epoch epochs[AIC_L2_EPOCHS];
} aic_contents;

typedef struct {
    uint64_t touched, missed, written_back;
} aic_line_counts;

void aic_contents_init(aic_contents *l2, const aic_chip *chip);
void aic_contents_release(aic_contents *l2);

/* Starts or stops keeping the lines of a GM allocation. */
bool aic_contents_track(aic_contents *l2, uint32_t index, uint64_t bytes, bool starts_resident);
void aic_contents_forget(aic_contents *l2, uint32_t index);

/* Empties L2, at no cost. */
void aic_contents_clear(aic_contents *l2);
/* Gives an unused L2 the lines of another, perhaps of another size. False if out of memory. */
bool aic_contents_copy(aic_contents *to, const aic_contents *from);
/* Exchanges the contents of two L2s of the same chip. */
void aic_contents_swap(aic_contents *a, aic_contents *b);

/* Brings in the lines of a range that is in bounds, or only looks for them. */
aic_line_counts aic_contents_use(aic_contents *l2, const aic_range *range, bool writes);
aic_line_counts aic_contents_find(aic_contents *l2, const aic_range *range);

#endif
