#include "sim/observe/checker/byte_set.h"

#include "models/basics.h"
#include "models/pages.h"

#define BITS 64

static uint64_t summary_words(uint64_t bytes) {
    return bytes / AIC_SET_WORD_BYTES / BITS + 1;
}

static size_t storage_bytes(uint64_t bytes) {
    return (2 + BITS) * summary_words(bytes) * sizeof(uint64_t);
}

bool aic_set_init(aic_byte_set *set, uint64_t bytes) {
    uint64_t *storage = aic_pages_map(storage_bytes(bytes)), summaries = summary_words(bytes);
    if (storage)
        *set = (aic_byte_set){storage, storage + summaries, storage + 2 * summaries, bytes};
    return storage != NULL;
}

void aic_set_release(aic_byte_set *set) {
    aic_pages_unmap(set->whole, storage_bytes(set->bytes));
    *set = (aic_byte_set){0};
}

static uint64_t bits_from(uint64_t position) {
    return UINT64_MAX << position % BITS;
}

/* Of the word that holds bit `end - 1`. */
static uint64_t bits_before(uint64_t end) {
    return UINT64_MAX >> -end % BITS;
}

static uint64_t with_bits(uint64_t word, uint64_t bits, bool value) {
    return value ? word | bits : word & ~bits;
}

static uint64_t word_at(const aic_byte_set *set, uint64_t index) {
    if (set->whole[index / BITS] >> index % BITS & 1)
        return UINT64_MAX;
    return set->partial[index / BITS] >> index % BITS & 1 ? set->words[index] : 0;
}

static void put_in_word(aic_byte_set *set, uint64_t index, uint64_t bits, bool value) {
    uint64_t word = with_bits(word_at(set, index), bits, value);
    uint64_t *whole = &set->whole[index / BITS], *partial = &set->partial[index / BITS];
    uint64_t bit = UINT64_C(1) << index % BITS;
    bool is_partial = word != 0 && word != UINT64_MAX;
    *whole = with_bits(*whole, bit, word == UINT64_MAX);
    *partial = with_bits(*partial, bit, is_partial);
    if (is_partial)
        set->words[index] = word;
}

static void put_words(aic_byte_set *set, uint64_t first, uint64_t end, bool value) {
    uint64_t bits = bits_from(first), last = (end - 1) / BITS;
    for (uint64_t i = first / BITS; i <= last; i++, bits = UINT64_MAX) {
        if (i == last)
            bits &= bits_before(end);
        set->whole[i] = with_bits(set->whole[i], bits, value);
        if (set->partial[i] & bits)
            set->partial[i] &= ~bits;
    }
}

void aic_set_put(aic_byte_set *set, uint64_t start, uint64_t end, bool are_members) {
    uint64_t first = aic_groups(start, BITS), past = end / BITS;
    if (first > past) {
        if (start < end)
            put_in_word(set, past, bits_from(start) & bits_before(end), are_members);
        return;
    }
    if (start % BITS)
        put_in_word(set, first - 1, bits_from(start), are_members);
    if (first < past)
        put_words(set, first, past, are_members);
    if (end % BITS)
        put_in_word(set, past, bits_before(end), are_members);
}

/* The first word in [first, end) that may hold such a byte, or one at or past `end`. */
static uint64_t next_candidate(const aic_byte_set *set, uint64_t first, uint64_t end,
                               bool is_member) {
    uint64_t bits = bits_from(first);
    for (uint64_t i = first / BITS; i * BITS < end; i++, bits = UINT64_MAX) {
        bits &= is_member ? set->whole[i] | set->partial[i] : ~set->whole[i];
        if (bits)
            return i * BITS + __builtin_ctzll(bits);
    }
    return end;
}

uint64_t aic_set_find(const aic_byte_set *set, uint64_t start, uint64_t end, bool is_member) {
    uint64_t past = aic_groups(end, BITS);
    for (uint64_t index = start / BITS;
         (index = next_candidate(set, index, past, is_member)) < past; index++) {
        uint64_t bits = is_member ? word_at(set, index) : ~word_at(set, index);
        if (index == start / BITS)
            bits &= bits_from(start);
        if (bits) {
            uint64_t found = index * BITS + __builtin_ctzll(bits);
            return found < end ? found : end;
        }
    }
    return end;
}

aic_range aic_set_next_run(const aic_byte_set *set, uint64_t start, uint64_t end, bool is_member) {
    if (start >= end || !set->whole) /* a set without storage is empty */
        return aic_run(start, start >= end || is_member ? 0 : end - start);
    start = aic_set_find(set, start, end, is_member);
    return aic_run(start, aic_set_find(set, start, end, !is_member) - start);
}

uint64_t aic_set_digest(const aic_byte_set *set, uint64_t start, uint64_t end, uint64_t hash) {
    uint64_t past = aic_groups(end, BITS);
    for (uint64_t index = start / BITS; (index = next_candidate(set, index, past, false)) < past;
         index++)
        hash = aic_mix(hash + index, word_at(set, index));
    return hash;
}

void aic_set_put_range(aic_byte_set *set, const aic_range *range, uint64_t base, bool are_members) {
    AIC_FOR_EACH_RUN (at, range)
        aic_set_put(set, at - base, at - base + range->bytes, are_members);
}

bool aic_set_finds_in_range(const aic_byte_set *set, const aic_range *range, uint64_t base,
                            bool is_member) {
    uint64_t start = range->start - base, span = aic_range_end(range) - range->start;
    /* A look at the whole span is cheaper than one at each run, unless the runs are far apart. */
    if (span / ((uint64_t)BITS * AIC_SET_WORD_BYTES) / 8 < aic_range_runs(range) &&
        aic_set_find(set, start, start + span, is_member) == start + span)
        return false;
    AIC_FOR_EACH_RUN (at, range) {
        uint64_t end = at - base + range->bytes;
        if (aic_set_find(set, at - base, end, is_member) < end)
            return true;
    }
    return false;
}
