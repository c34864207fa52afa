/* A burst that starts on a line takes a request for each line. Otherwise the lines at its two ends
 * go in pieces, of the size on whose multiples it starts. So the cost of a poor row pitch is
 * graded: on a 910B, 512 bytes into L1 take 1, 2, 4 or 8 requests, and 9 if they start anywhere. */
#include "models/memory/requests.h"

/* Starts repeat after this many bursts at most, to the nearest piece. */
#define SAMPLED_BURSTS 8

static uint64_t pieces_of(uint64_t offset, uint64_t bytes, uint64_t piece) {
    return bytes ? (((offset & (piece - 1)) + bytes - 1) >> __builtin_ctzll(piece)) + 1 : 0;
}

static uint64_t requests_of_burst(const aic_chip *chip, uint64_t start, uint64_t bytes,
                                  uint64_t least_piece) {
    uint64_t line = chip->l2_line, offset = start & (line - 1);
    if (offset == 0)
        return pieces_of(0, bytes, line);
    uint64_t alignment = offset & -offset;
    uint64_t piece = alignment > least_piece ? alignment : least_piece;
    uint64_t head = bytes < line - offset ? bytes : line - offset;
    uint64_t tail = (bytes - head) & (line - 1);
    return pieces_of(offset, head, piece) + pieces_of(0, bytes - head - tail, line) +
           pieces_of(0, tail, piece);
}

double aic_count_requests(const aic_chip *chip, const aic_range *range, bool is_vector) {
    uint64_t bits = aic_start_bits(range) | chip->l2_line, alignment = bits & -bits;
    double bursts = (double)aic_range_runs(range);
    if (alignment == chip->l2_line || range->bytes <= alignment)
        return bursts * (double)pieces_of(0, range->bytes, chip->l2_line);
    /* A vector core asks for whole sectors, unless it has to shift the bytes as well. */
    uint64_t least_piece =
        is_vector && alignment >= AIC_BLOCK_BYTES ? chip->l2_sector : chip->dma_piece_bytes;
    uint32_t sampled = range->count[0] < SAMPLED_BURSTS ? range->count[0] : SAMPLED_BURSTS;
    uint64_t requests = 0;
    for (uint32_t i = 0; i < sampled; i++)
        requests +=
            requests_of_burst(chip, range->start + i * range->stride[0], range->bytes, least_piece);
    return bursts * (double)requests / sampled;
}
