#include "sim/observe/profile/histogram.h"

#include <string.h>

static uint64_t bin_end(const aic_histogram *histogram, uint64_t bin, uint64_t limit) {
    uint64_t end = (bin + 1) << histogram->shift;
    return end < limit ? end : limit;
}

uint64_t aic_histogram_cover(aic_histogram *histogram, uint64_t end) {
    double *bins = histogram->bins;
    for (; end > (uint64_t)AIC_BINS << histogram->shift; histogram->shift++) {
        for (int i = 0; i < AIC_BINS / 2; i++)
            bins[i] = bins[2 * i] + bins[2 * i + 1];
        memset(bins + AIC_BINS / 2, 0, sizeof histogram->bins / 2);
    }
    return end ? ((end - 1) >> histogram->shift) + 1 : 0;
}

void aic_histogram_add(aic_histogram *histogram, uint64_t from, uint64_t to, double amount) {
    aic_histogram_cover(histogram, to);
    double rate = amount / (double)(to - from);
    while (from < to) {
        uint64_t bin = from >> histogram->shift, end = bin_end(histogram, bin, to);
        histogram->bins[bin] += rate * (double)(end - from);
        from = end;
    }
}

double aic_histogram_rate(const aic_histogram *histogram, uint64_t bin, uint64_t end) {
    return histogram->bins[bin] /
           (double)(bin_end(histogram, bin, end) - (bin << histogram->shift));
}
