/* A set of bytes, as a bitmap with a summary. Work on long runs touches only the summary, which
 * has a bit for every 64 bytes. */
#ifndef AIC_CHECKER_BYTE_SET_H
#define AIC_CHECKER_BYTE_SET_H

#include "models/range.h"

#define AIC_SET_WORD_BYTES 64

typedef struct {
    uint64_t *whole;   /* a bit for each word whose bytes are all members */
    uint64_t *partial; /* a bit for each word that has some; only those words are valid */
    uint64_t *words;
    uint64_t bytes;
} aic_byte_set;

/* The set starts empty. False if the host is out of memory. */
bool aic_set_init(aic_byte_set *set, uint64_t bytes);
void aic_set_release(aic_byte_set *set);

/* Makes [start, end) members, or not. */
void aic_set_put(aic_byte_set *set, uint64_t start, uint64_t end, bool are_members);
/* The first byte of [start, end) that is a member, or is not; `end` if there is none. */
uint64_t aic_set_find(const aic_byte_set *set, uint64_t start, uint64_t end, bool is_member);
/* The first run of such bytes, which is empty if there is none. */
aic_range aic_set_next_run(const aic_byte_set *set, uint64_t start, uint64_t end, bool is_member);
/* Mixes into a hash which bytes in and around [start, end) are members. */
uint64_t aic_set_digest(const aic_byte_set *set, uint64_t start, uint64_t end, uint64_t hash);

/* Runs the statement that follows with `run` at each run of [from, to) that is in the set, or not.
 */
#define AIC_FOR_EACH_STRETCH(run, set, from, to, is_member) \
    for (aic_range run = aic_run(from, 0);                  \
         (run = aic_set_next_run(set, run.start + run.bytes, to, is_member)).bytes;)

static inline uint64_t aic_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

/* Putting and finding for a range, whose start is counted from `base`. */
void aic_set_put_range(aic_byte_set *set, const aic_range *range, uint64_t base, bool are_members);
bool aic_set_finds_in_range(const aic_byte_set *set, const aic_range *range, uint64_t base,
                            bool is_member);

#endif
